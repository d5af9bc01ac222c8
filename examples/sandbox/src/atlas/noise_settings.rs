//! What the panel sets and the address keeps of the noise.

use std::ops::RangeInclusive;

use eframe::egui::Ui;
use lite_color::Preset;
use lite_noise::{CellValue, Fractal, Kind, Metric, NoiseOptions, Warp};

use crate::address::{AddressReader, AddressWriter};
use crate::widgets;

/// The length makes a new kind fail to compile until it is listed.
const KINDS: [(Kind, &str); Kind::ALL.len()] =
    [(Kind::Simplex, "Simplex"), (Kind::Perlin, "Perlin"), (Kind::Value, "Value"), (Kind::Cellular, "Cellular")];
const CELL_VALUES: [(CellValue, &str); 4] = [
    (CellValue::Nearest, "Nearest"),
    (CellValue::Second, "Second"),
    (CellValue::Difference, "Difference"),
    (CellValue::Id, "Id"),
];
const METRICS: [(Metric, &str); 2] = [(Metric::Euclidean, "Euclidean"), (Metric::Manhattan, "Manhattan")];
const FRACTALS: [(Fractal, &str); 4] = [
    (Fractal::Fbm, "Fbm"),
    (Fractal::Ridged, "Ridged"),
    (Fractal::Billow, "Billow"),
    (Fractal::SlopeDamped, "Slope-damped"),
];

const FREQUENCIES: RangeInclusive<f64> = 0.0005..=0.5;
const OCTAVES: RangeInclusive<u32> = 1..=10;
const LACUNARITIES: RangeInclusive<f64> = 1.0..=3.0;
const SHARES: RangeInclusive<f32> = 0.0..=1.0;
const WARPS: RangeInclusive<f64> = 0.0..=200.0;
const PERIODS: RangeInclusive<u32> = 0..=1024;

fn color_maps() -> Vec<(Preset, &'static str)> {
    Preset::ALL.iter().map(|&preset| (preset, preset.name())).collect()
}

#[derive(Clone, Copy, PartialEq)]
pub(super) struct NoiseSettings {
    pub(super) seed: u64,
    pub(super) colors: Preset,
    /// All but the warp and the period.
    shape: NoiseOptions,
    /// For these two, zero turns the option off.
    warp: f64,
    period: u32,
}

impl NoiseSettings {
    pub(super) fn new(seed: u64) -> Self {
        let shape = NoiseOptions::default().with_frequency(0.004).with_octaves(6);
        Self { seed, colors: Preset::Relief, shape, warp: 0.0, period: 0 }
    }

    pub(super) fn of_address(seed: u64, address: &mut AddressReader) -> Self {
        let Self { colors, mut shape, warp, period, .. } = Self::new(seed);
        shape.kind = address.choice("kind", &KINDS).unwrap_or(shape.kind);
        shape.frequency = address.number("frequency", FREQUENCIES).unwrap_or(shape.frequency);
        shape.cell_value = address.choice("cell", &CELL_VALUES).unwrap_or(shape.cell_value);
        shape.metric = address.choice("metric", &METRICS).unwrap_or(shape.metric);
        shape.jitter = address.number("jitter", SHARES).unwrap_or(shape.jitter);
        shape.fractal = address.choice("fractal", &FRACTALS).unwrap_or(shape.fractal);
        shape.octaves = address.number("octaves", OCTAVES).unwrap_or(shape.octaves);
        shape.lacunarity = address.number("lacunarity", LACUNARITIES).unwrap_or(shape.lacunarity);
        shape.gain = address.number("gain", SHARES).unwrap_or(shape.gain);
        Self {
            seed,
            shape,
            warp: address.number("warp", WARPS).unwrap_or(warp),
            period: address.number("period", PERIODS).unwrap_or(period),
            colors: address.choice("colors", &color_maps()).unwrap_or(colors),
        }
    }

    pub(super) fn write_address(self, address: &mut AddressWriter) {
        let start = Self::new(self.seed);
        address.choice("kind", self.shape.kind, start.shape.kind, &KINDS);
        address.changed("frequency", self.shape.frequency, start.shape.frequency);
        address.choice("cell", self.shape.cell_value, start.shape.cell_value, &CELL_VALUES);
        address.choice("metric", self.shape.metric, start.shape.metric, &METRICS);
        address.changed("jitter", self.shape.jitter, start.shape.jitter);
        address.choice("fractal", self.shape.fractal, start.shape.fractal, &FRACTALS);
        address.changed("octaves", self.shape.octaves, start.shape.octaves);
        address.changed("lacunarity", self.shape.lacunarity, start.shape.lacunarity);
        address.changed("gain", self.shape.gain, start.shape.gain);
        address.changed("warp", self.warp, start.warp);
        address.changed("period", self.period, start.period);
        address.choice("colors", self.colors, start.colors, &color_maps());
    }

    pub(super) fn options(self) -> NoiseOptions {
        let mut options = self.shape.with_period([f64::from(self.period); 2]);
        let warp = Warp::default().with_strength(self.warp).with_frequency(options.frequency);
        options.warp = (self.warp > 0.0).then_some(warp);
        options
    }

    /// As `lite noise` takes them. It has no flags for the jitter, a period or this kind of warp.
    pub(super) fn flags(self) -> Option<String> {
        let NoiseOptions { kind, frequency, fractal, octaves, lacunarity, gain, cell_value, metric, jitter, .. } =
            self.shape;
        let is_cellular = kind == Kind::Cellular;
        if self.warp > 0.0 || self.period > 0 || (is_cellular && jitter != NoiseOptions::default().jitter) {
            return None;
        }
        let cells = if is_cellular { format!(" --cell-value {cell_value} --metric {metric}") } else { String::new() };
        let layers = format!("--fractal {fractal} --octaves {octaves} --lacunarity {lacunarity} --gain {gain}");
        Some(format!("--kind {kind}{cells} --frequency {frequency} {layers}"))
    }

    pub(super) fn controls(&mut self, ui: &mut Ui) {
        let shape = &mut self.shape;
        widgets::heading(ui, "Kind");
        widgets::choice(ui, &mut shape.kind, &KINDS);
        widgets::slider_with(ui, &mut shape.frequency, FREQUENCIES, |slider| {
            slider.logarithmic(true).text("frequency")
        });
        if shape.kind == Kind::Cellular {
            widgets::choice(ui, &mut shape.cell_value, &CELL_VALUES);
            widgets::choice(ui, &mut shape.metric, &METRICS);
            widgets::slider(ui, &mut shape.jitter, SHARES, "jitter");
        }
        widgets::heading(ui, "Octaves");
        widgets::choice(ui, &mut shape.fractal, &FRACTALS);
        widgets::slider(ui, &mut shape.octaves, OCTAVES, "octaves");
        widgets::slider(ui, &mut shape.lacunarity, LACUNARITIES, "lacunarity");
        widgets::slider(ui, &mut shape.gain, SHARES, "gain");
        widgets::heading(ui, "Space");
        widgets::slider(ui, &mut self.warp, WARPS, "warp");
        widgets::slider_with(ui, &mut self.period, PERIODS, |slider| slider.step_by(64.0).text("repeats after"));
        widgets::heading(ui, "Colours");
        widgets::choice(ui, &mut self.colors, &color_maps());
    }
}
