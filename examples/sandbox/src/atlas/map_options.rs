//! What the panel sets and the address keeps of the map.

use std::ops::RangeInclusive;

use eframe::egui::Ui;
use lite_terrain::{Config, Landscape};

use crate::address::{AddressReader, AddressWriter};
use crate::widgets;

#[derive(Clone, Copy, PartialEq)]
enum Preset {
    Continents,
    Island,
    Archipelago,
    Desert,
}

const PRESETS: [(Preset, &str); 4] = [
    (Preset::Continents, "Continents"),
    (Preset::Island, "Island"),
    (Preset::Archipelago, "Archipelago"),
    (Preset::Desert, "Desert"),
];

impl Preset {
    fn landscape(self) -> Landscape {
        match self {
            Self::Continents => Landscape::second(),
            Self::Island => Landscape::island(),
            Self::Archipelago => Landscape::archipelago(),
            Self::Desert => Landscape::desert(),
        }
    }

    /// What tells `lite terrain` of it.
    const fn flags(self) -> &'static str {
        match self {
            Self::Continents => "--edition 2",
            Self::Island => "--preset island",
            Self::Archipelago => "--preset archipelago",
            Self::Desert => "--preset desert",
        }
    }
}

const CONTINENT_SIZES: RangeInclusive<f64> = 2000.0..=100_000.0;

/// An option's name, its range, and where it is in a landscape.
type Amount = (&'static str, RangeInclusive<f32>, fn(&mut Landscape) -> &mut f32);
/// Under their headings.
const AMOUNTS: [(&str, &[Amount]); 3] = [
    (
        "Relief",
        &[
            ("land", -1.0..=1.0, |landscape| &mut landscape.land),
            ("mountains", 0.0..=2.0, |landscape| &mut landscape.mountains),
            ("erosion", 0.0..=2.0, |landscape| &mut landscape.erosion),
            ("rivers", 0.0..=2.0, |landscape| &mut landscape.rivers),
        ],
    ),
    (
        "Climate",
        &[
            ("temperature", -2.0..=2.0, |landscape| &mut landscape.temperature),
            ("moisture", -2.0..=2.0, |landscape| &mut landscape.moisture),
        ],
    ),
    (
        "Kinds of land",
        &[
            ("plains", 0.0..=2.0, |landscape| &mut landscape.plains),
            ("dunes", 0.0..=2.0, |landscape| &mut landscape.dunes),
            ("mesas", 0.0..=2.0, |landscape| &mut landscape.mesas),
            ("fjords", 0.0..=2.0, |landscape| &mut landscape.fjords),
            ("volcanoes", 0.0..=2.0, |landscape| &mut landscape.volcanoes),
        ],
    ),
];

fn amounts() -> impl Iterator<Item = &'static Amount> {
    AMOUNTS.into_iter().flat_map(|(_, amounts)| amounts)
}

#[derive(Clone, PartialEq)]
pub(super) struct MapOptions {
    pub(super) seed: u64,
    /// What the sliders started from. It also sets options that have no slider.
    preset: Preset,
    landscape: Landscape,
}

impl MapOptions {
    pub(super) fn of_address(seed: u64, address: &mut AddressReader) -> Self {
        let preset = address.choice("preset", &PRESETS).unwrap_or(Preset::Continents);
        let mut landscape = preset.landscape();
        landscape.continent_size = address.number("size", CONTINENT_SIZES).unwrap_or(landscape.continent_size);
        for (name, range, field) in amounts() {
            if let Some(amount) = address.number(name, range.clone()) {
                *field(&mut landscape) = amount;
            }
        }
        Self { seed, preset, landscape }
    }

    pub(super) fn write_address(&self, address: &mut AddressWriter) {
        let mut landscape = self.landscape.clone();
        let mut preset = self.preset.landscape();
        address.choice("preset", self.preset, Preset::Continents, &PRESETS);
        address.changed("size", landscape.continent_size, preset.continent_size);
        for (name, _, field) in amounts() {
            address.changed(name, *field(&mut landscape), *field(&mut preset));
        }
    }

    pub(super) fn config(&self) -> Config {
        Config::default().with_seed(self.seed).with_model(self.landscape.clone())
    }

    /// The command has flags for the presets, and none for the sliders.
    pub(super) fn flags(&self) -> Option<String> {
        (self.landscape == self.preset.landscape()).then(|| self.preset.flags().into())
    }

    pub(super) fn is_island(&self) -> bool {
        self.preset == Preset::Island
    }

    /// Returns whether one was pressed, which also resets the sliders.
    pub(super) fn preset_controls(&mut self, ui: &mut Ui) -> bool {
        let is_pressed = widgets::choice(ui, &mut self.preset, &PRESETS);
        if is_pressed {
            self.landscape = self.preset.landscape();
        }
        is_pressed
    }

    pub(super) fn sliders(&mut self, ui: &mut Ui) {
        widgets::heading(ui, "Continents");
        widgets::slider_with(ui, &mut self.landscape.continent_size, CONTINENT_SIZES, |slider| {
            slider.logarithmic(true).integer().text("size")
        });
        for (heading, amounts) in AMOUNTS {
            widgets::heading(ui, heading);
            for (name, range, field) in amounts {
                widgets::slider(ui, field(&mut self.landscape), range.clone(), name);
            }
        }
    }
}
