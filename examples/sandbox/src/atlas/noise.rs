//! An endless field of noise through a colour map.

use std::sync::Arc;

use anyhow::Result;
use eframe::egui::{self, Align2, Color32, Slider, Ui};
use lite_color::{ColorMap, Gradient, Preset};
use lite_noise::recipe::Recipe;
use lite_noise::{CellValue, Fractal, Kind, Metric, Noise2, NoiseOptions, Region, Warp};

use super::Atlas;
use super::painter::{SIDE, Sheet, Source};
use crate::app::{Notice, View};
use crate::widgets::{self, SeedField};

/// The widest view has 16 units along a pixel.
const MAX_LEVEL: u32 = 4;

#[derive(Clone, Copy, PartialEq)]
struct Settings {
    seed: u64,
    options: NoiseOptions,
    colors: Preset,
}

impl Settings {
    fn build(self) -> Result<(Noise2, Source)> {
        let noise = Noise2::new(self.seed, self.options)?;
        let field = noise.clone();
        let map = ColorMap::new(&Gradient::preset(self.colors)).with_range(noise.range())?;
        let source: Source = Arc::new(move || {
            let field = field.clone();
            let map = map.clone();
            let mut values = vec![0.0; (SIDE * SIDE) as usize];
            Box::new(move |sheet: Sheet| {
                field.fill(
                    Region::new(sheet.origin().map(i64::from), [SIDE; 2]).with_stride(1 << sheet.level),
                    &mut values,
                )?;
                let mut pixels = vec![Color32::BLACK; values.len()];
                map.paint(&values, bytemuck::cast_slice_mut(&mut pixels))?;
                Ok(Some(pixels))
            })
        });
        Ok((noise, source))
    }
}

pub(crate) struct NoiseView {
    atlas: Atlas,
    seed_field: SeedField,
    settings: Settings,
    noise: Noise2,
}

impl NoiseView {
    pub(crate) fn new(ctx: &egui::Context, seed: u64) -> Result<Self> {
        let options = NoiseOptions::default().with_frequency(0.004).with_octaves(6);
        let settings = Settings { seed, options, colors: Preset::Relief };
        let (noise, source) = settings.build()?;
        Ok(Self {
            atlas: Atlas::new(ctx, "lite-noise", source, MAX_LEVEL),
            seed_field: SeedField::new(seed),
            settings,
            noise,
        })
    }
}

fn option_controls(ui: &mut Ui, options: &mut NoiseOptions) {
    use {CellValue::*, Fractal::*, Kind::*, Metric::*};
    // The length makes a new kind fail to compile until it is listed.
    let kinds: [_; Kind::ALL.len()] =
        [(Simplex, "Simplex"), (Perlin, "Perlin"), (Value, "Value"), (Cellular, "Cellular")];
    widgets::choice(ui, &mut options.kind, &kinds);
    ui.add(Slider::new(&mut options.frequency, 0.0005..=0.5).logarithmic(true).text("frequency"));
    if options.kind == Cellular {
        widgets::choice(
            ui,
            &mut options.cell_value,
            &[(Nearest, "Nearest"), (Second, "Second"), (Difference, "Difference"), (Id, "Id")],
        );
        widgets::choice(ui, &mut options.metric, &[(Euclidean, "Euclidean"), (Manhattan, "Manhattan")]);
        ui.add(Slider::new(&mut options.jitter, 0.0..=1.0).text("jitter"));
    }
    widgets::heading(ui, "Octaves");
    widgets::choice(
        ui,
        &mut options.fractal,
        &[(Fbm, "Fbm"), (Ridged, "Ridged"), (Billow, "Billow"), (SlopeDamped, "Slope-damped")],
    );
    ui.add(Slider::new(&mut options.octaves, 1..=10).text("octaves"));
    ui.add(Slider::new(&mut options.lacunarity, 1.0..=3.0).text("lacunarity"));
    ui.add(Slider::new(&mut options.gain, 0.0..=1.0).text("gain"));

    widgets::heading(ui, "Space");
    // On these sliders, zero turns the option off.
    let mut strength = options.warp.map_or(0.0, |warp| warp.strength);
    let mut period = options.period[0];
    ui.add(Slider::new(&mut strength, 0.0..=200.0).text("warp"));
    ui.add(Slider::new(&mut period, 0.0..=1024.0).step_by(64.0).integer().text("repeats after"));
    options.warp = (strength > 0.0).then(|| Warp::default().with_strength(strength).with_frequency(options.frequency));
    *options = options.with_period([period; 2]);
}

impl View for NoiseView {
    fn controls(&mut self, ui: &mut Ui, notice: &mut Notice) {
        let mut settings = self.settings;
        widgets::heading(ui, "Noise");
        settings.seed = self.seed_field.show(ui).unwrap_or(settings.seed);
        option_controls(ui, &mut settings.options);
        widgets::heading(ui, "Colours");
        widgets::choice(
            ui,
            &mut settings.colors,
            &Preset::ALL.iter().map(|&preset| (preset, preset.name())).collect::<Vec<_>>(),
        );
        // Settings that are refused are not kept, so the controls spring back.
        if settings != self.settings {
            match settings.build() {
                Ok((noise, source)) => {
                    self.settings = settings;
                    self.noise = noise;
                    self.atlas.sheet_painter.change(source);
                }
                Err(error) => notice.set(Err(error)),
            }
        }
        self.atlas.export_controls(ui, notice, "The recipe", &Recipe::new(self.settings.options.into()));
        widgets::hint(ui, "With that recipe and the seed, lite noise bakes the field at any size.");
        widgets::hint(ui, &format!("Now {}.", self.atlas.status()));
        widgets::hint(ui, "Drag to pan. Scroll or pinch to zoom.");
    }

    fn canvas(&mut self, ui: &mut Ui, notice: &mut Notice) -> Result<()> {
        let canvas = ui.max_rect();
        if let Some(place @ [x, y]) = self.atlas.show(ui, notice)? {
            let text = format!("{x}, {y}: {:.3}", self.noise.sample(place.map(f64::from)));
            widgets::caption(ui, canvas, Align2::LEFT_BOTTOM, &text, Color32::WHITE);
        }
        Ok(())
    }

    fn status(&self) -> String {
        format!("noise, {}", self.atlas.status())
    }
}
