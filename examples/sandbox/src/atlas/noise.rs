//! An endless field of noise through a colour map.

use std::sync::Arc;

use anyhow::Result;
use eframe::egui::{self, Align2, Color32, Ui};
use lite_color::{ColorMap, Gradient};
use lite_noise::{Noise2, Region};

use super::Atlas;
use super::camera::Camera;
use super::export::{Exports, Recipe};
use super::noise_settings::NoiseSettings;
use super::painter::{SIDE, Sheet, Source};
use crate::address::{AddressReader, AddressWriter};
use crate::app::{Canvas, View};
use crate::notice::Notice;
use crate::platform::Files;
use crate::widgets::{self, SeedField};

/// The first view. The widest has 16 units along a pixel.
const START: Camera = Camera { middle: [0.0; 2], scale: 1.0, max_level: 4 };

pub(crate) struct NoiseView {
    atlas: Atlas,
    seed_field: SeedField,
    settings: NoiseSettings,
    noise: Noise2,
}

fn build(settings: NoiseSettings) -> Result<(Noise2, Source)> {
    let noise = Noise2::new(settings.seed, settings.options())?;
    let field = noise.clone();
    let map = ColorMap::new(&Gradient::preset(settings.colors)).with_range(noise.range())?;
    let source: Source = Arc::new(move || {
        let field = field.clone();
        let map = map.clone();
        let mut values = vec![0.0; (SIDE * SIDE) as usize];
        Box::new(move |sheet: Sheet| {
            let region = Region::new(sheet.origin().map(i64::from), [SIDE; 2]).with_stride(1 << sheet.level);
            field.fill(region, &mut values)?;
            let mut pixels = vec![Color32::BLACK; values.len()];
            map.paint(&values, bytemuck::cast_slice_mut(&mut pixels))?;
            Ok(Some(pixels))
        })
    });
    Ok((noise, source))
}

fn recipe(settings: NoiseSettings) -> Result<Recipe> {
    Ok(Recipe {
        command: format!("lite noise --seed {} --colors {}", settings.seed, settings.colors),
        flags: settings.flags(),
        toml: toml::to_string(&lite_noise::recipe::Recipe::new(settings.options().into()))?,
        file_flag: "--recipe",
    })
}

impl NoiseView {
    pub(crate) fn new(ctx: &egui::Context, files: Files, seed: u64, address: &mut AddressReader) -> Result<Self> {
        let mut settings = NoiseSettings::of_address(seed, address);
        // Options that are each within their range can still be refused together.
        let (noise, source) = build(settings).or_else(|error| {
            address.refuse(&error);
            settings = NoiseSettings::new(seed);
            build(settings)
        })?;
        let mut camera = START;
        camera.read_address(address);
        let atlas = Atlas::new(ctx, source, camera, Exports::new("noise", files));
        Ok(Self { atlas, seed_field: SeedField::new(seed), settings, noise })
    }
}

impl View for NoiseView {
    fn controls(&mut self, ui: &mut Ui, notice: &mut Notice) {
        let mut settings = self.settings;
        widgets::heading(ui, "Noise");
        self.seed_field.show(ui);
        settings.seed = self.seed_field.seed().unwrap_or(settings.seed);
        self.atlas.export_controls(ui, notice, "The recipe", || recipe(self.settings));
        settings.controls(ui);
        // Settings that are refused are not kept, so the controls spring back.
        if settings != self.settings {
            match build(settings) {
                Ok((noise, source)) => {
                    self.settings = settings;
                    self.noise = noise;
                    self.atlas.change(source);
                }
                Err(error) => notice.set(Err(error)),
            }
        }
        widgets::hint(ui, "Drag to pan. Scroll or pinch to zoom.");
    }

    fn canvas(&mut self, ui: &Ui, canvas: &Canvas, _: &mut Notice) -> Result<()> {
        if let Some(place @ [x, y]) = self.atlas.show(ui.ctx(), canvas)? {
            let text = format!("{x}, {y}: {:.3}", self.noise.sample(place.map(f64::from)));
            widgets::caption(ui, canvas.rect, Align2::LEFT_BOTTOM, &text, Color32::WHITE);
        }
        Ok(())
    }

    fn status(&self) -> String {
        format!("noise, {}", self.atlas.status())
    }

    fn work(&mut self, ctx: &egui::Context, notice: &mut Notice) {
        self.atlas.exports.work(ctx, notice);
    }

    fn seed(&self) -> u64 {
        self.settings.seed
    }

    fn write_address(&self, address: &mut AddressWriter) {
        self.atlas.camera.write_address(address, START);
        self.settings.write_address(address);
    }
}
