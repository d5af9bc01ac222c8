//! The endless terrain from above.

use std::sync::Arc;

use anyhow::Result;
use eframe::egui::{self, Align2, Color32, Slider, Ui};
use lite_kit::map;
use lite_terrain::{Config, Landscape, Planes, Reader, Region, Terrain, Tile};

use super::Atlas;
use super::painter::{SIDE, Sheet, Source};
use crate::app::{Notice, View};
use crate::widgets::{self, SeedField};

/// The widest view has 64 tiles along a pixel.
const MAX_LEVEL: u32 = 6;
/// The first view: its middle in tiles, and the tiles along a point.
const START_MIDDLE: [f64; 2] = [-5000.0, -4500.0];
const START_SCALE: f64 = 8.0;

type Preset = (&'static str, fn() -> Landscape);
const PRESETS: [Preset; 4] = [
    ("Island", Landscape::island),
    ("Archipelago", Landscape::archipelago),
    ("Desert", Landscape::desert),
    ("Reset the options", Landscape::second),
];

pub(crate) struct MapView {
    atlas: Atlas,
    seed_field: SeedField,
    seed: u64,
    landscape: Landscape,
    /// For the tile under the pointer.
    reader: Reader,
}

fn config(seed: u64, landscape: &Landscape) -> Config {
    Config::default().with_seed(seed).with_model(landscape.clone())
}

fn source(terrain: Terrain) -> Source {
    Arc::new(move || {
        let mut reader = terrain.reader();
        let mut tiles = Vec::new();
        Box::new(move |sheet: Sheet| {
            let region = Region::new(sheet.origin(), [SIDE; 2]).with_stride(1 << sheet.level);
            let wide = map::with_margin(region);
            let done = tiles.len();
            // Each call makes a few rows of tiles, and the call after the last of them shades the sheet.
            if done as u64 == wide.count() {
                let pixels = map::paint(&mut reader, region, &std::mem::take(&mut tiles))?;
                return Ok(Some(
                    pixels.into_iter().map(|[red, green, blue]| Color32::from_rgb(red, green, blue)).collect(),
                ));
            }
            // The further apart the samples, the more channels lie under a row, so the fewer rows fit in a call.
            let row = done as u32 / wide.size[0];
            let rows = (384 >> sheet.level).clamp(12, 48).min(wide.size[1] - row);
            let band = Region::new([wide.origin[0], wide.origin[1] + (row * wide.stride) as i32], [wide.size[0], rows]);
            tiles.resize(done + band.count() as usize, Tile::default());
            let filled = reader
                .fill_approximate(band.with_stride(wide.stride), Planes::default().with_tiles(&mut tiles[done..]));
            filled.inspect_err(|_| tiles.clear())?;
            Ok(None)
        })
    })
}

impl MapView {
    pub(crate) fn new(ctx: &egui::Context, seed: u64) -> Result<Self> {
        let landscape = Landscape::second();
        let terrain = Terrain::new(&config(seed, &landscape))?;
        let reader = terrain.reader();
        let mut atlas = Atlas::new(ctx, "lite-map", source(terrain), MAX_LEVEL);
        atlas.middle = START_MIDDLE;
        atlas.scale = START_SCALE;
        Ok(Self { atlas, seed_field: SeedField::new(seed), seed, landscape, reader })
    }

    fn describe(&mut self, place: [i32; 2]) -> Result<String> {
        let mut tile = [Tile::default()];
        self.reader.fill(Region::new(place, [1, 1]), Planes::default().with_tiles(&mut tile))?;
        let [tile] = tile;
        let terrain = self.reader.terrain();
        let names: Vec<_> = [tile.biome, tile.structure.or(tile.item), tile.entity]
            .into_iter()
            .flatten()
            .map(|id| terrain.name(id))
            .collect();
        let [x, y] = place;
        let height = tile.height * terrain.height_scale();
        Ok(format!("{x}, {y}: {}, at a height of {height:.0} tiles", names.join(", ").replace('_', " ")))
    }
}

impl View for MapView {
    fn controls(&mut self, ui: &mut Ui, notice: &mut Notice) {
        let old_seed = self.seed;
        let old_landscape = self.landscape.clone();
        let landscape = &mut self.landscape;
        widgets::heading(ui, "World");
        self.seed = self.seed_field.show(ui).unwrap_or(self.seed);
        ui.add(
            Slider::new(&mut landscape.continent_size, 2000.0..=100_000.0)
                .logarithmic(true)
                .integer()
                .text("continent size"),
        );
        ui.add(Slider::new(&mut landscape.land, -1.0..=1.0).text("land"));
        widgets::heading(ui, "Relief");
        ui.add(Slider::new(&mut landscape.mountains, 0.0..=2.0).text("mountains"));
        ui.add(Slider::new(&mut landscape.erosion, 0.0..=2.0).text("erosion"));
        ui.add(Slider::new(&mut landscape.rivers, 0.0..=2.0).text("rivers"));
        widgets::heading(ui, "Climate");
        ui.add(Slider::new(&mut landscape.temperature, -2.0..=2.0).text("temperature"));
        ui.add(Slider::new(&mut landscape.moisture, -2.0..=2.0).text("moisture"));
        widgets::heading(ui, "Kinds of land");
        ui.add(Slider::new(&mut landscape.plains, 0.0..=2.0).text("plains"));
        ui.add(Slider::new(&mut landscape.dunes, 0.0..=2.0).text("dunes"));
        ui.add(Slider::new(&mut landscape.mesas, 0.0..=2.0).text("mesas"));
        ui.add(Slider::new(&mut landscape.fjords, 0.0..=2.0).text("fjords"));
        ui.add(Slider::new(&mut landscape.volcanoes, 0.0..=2.0).text("volcanoes"));
        ui.horizontal_wrapped(|ui| {
            for (name, preset) in PRESETS {
                if ui.button(name).clicked() {
                    *landscape = preset();
                    // The island lies at the origin.
                    if landscape.island_radius.is_some() {
                        self.atlas.middle = [0.0; 2];
                    }
                }
            }
        });
        let config = config(self.seed, landscape);
        if self.seed != old_seed || *landscape != old_landscape {
            match Terrain::new(&config) {
                Ok(terrain) => {
                    self.reader = terrain.reader();
                    self.atlas.sheet_painter.change(source(terrain));
                }
                Err(error) => notice.set(Err(error.into())),
            }
        }
        self.atlas.export_controls(ui, notice, "The config", &config);
        widgets::hint(ui, "With that config, lite terrain exports the region as tables, meshes or Tiled maps.");
        widgets::hint(ui, &format!("Now {}.", self.atlas.status()));
        widgets::hint(ui, "Drag to pan. Scroll or pinch to zoom, down to single trees and houses.");
    }

    fn canvas(&mut self, ui: &mut Ui, notice: &mut Notice) -> Result<()> {
        let canvas = ui.max_rect();
        if let Some(place) = self.atlas.show(ui, notice)? {
            widgets::caption(ui, canvas, Align2::LEFT_BOTTOM, &self.describe(place)?, Color32::WHITE);
        }
        Ok(())
    }

    fn status(&self) -> String {
        format!("map, {}", self.atlas.status())
    }
}
