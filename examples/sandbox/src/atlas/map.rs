//! The endless terrain from above.

use std::sync::Arc;

use anyhow::Result;
use eframe::egui::{self, Align2, Color32, Ui};
use lite_kit::map;
use lite_terrain::{Planes, Reader, Region, Terrain, Tile};

use super::Atlas;
use super::camera::Camera;
use super::export::{Exports, Recipe};
use super::map_options::MapOptions;
use super::painter::{SIDE, Sheet, Source};
use crate::address::{AddressReader, AddressWriter};
use crate::app::{Canvas, View};
use crate::notice::Notice;
use crate::platform::Files;
use crate::widgets::{self, SeedField};

/// The first view. The widest has 64 tiles along a pixel.
const START: Camera = Camera { middle: [-5000.0, -4500.0], scale: 8.0, max_level: 6 };

pub(crate) struct MapView {
    atlas: Atlas,
    seed_field: SeedField,
    options: MapOptions,
    /// For the tile under the pointer.
    reader: Reader,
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

fn recipe(options: &MapOptions) -> Result<Recipe> {
    Ok(Recipe {
        command: format!("lite terrain --approximate --seed {}", options.seed),
        flags: options.flags(),
        toml: toml::to_string(&options.config())?,
        file_flag: "--config",
    })
}

impl MapView {
    pub(crate) fn new(ctx: &egui::Context, files: Files, seed: u64, address: &mut AddressReader) -> Result<Self> {
        let options = MapOptions::of_address(seed, address);
        let mut camera = START;
        camera.read_address(address);
        let terrain = Terrain::new(&options.config())?;
        let reader = terrain.reader();
        let atlas = Atlas::new(ctx, source(terrain), camera, Exports::new("map", files));
        Ok(Self { atlas, seed_field: SeedField::new(seed), options, reader })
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
        let mut options = self.options.clone();
        widgets::heading(ui, "World");
        self.seed_field.show(ui);
        options.seed = self.seed_field.seed().unwrap_or(options.seed);
        // The island lies at the origin.
        if options.preset_controls(ui) && options.is_island() {
            self.atlas.camera.middle = [0.0; 2];
        }
        self.atlas.export_controls(ui, notice, "The config", || recipe(&self.options));
        options.sliders(ui);
        // Options that are refused are not kept, so the controls spring back.
        if options != self.options {
            match Terrain::new(&options.config()) {
                Ok(terrain) => {
                    self.options = options;
                    self.reader = terrain.reader();
                    self.atlas.change(source(terrain));
                }
                Err(error) => notice.set(Err(error.into())),
            }
        }
        widgets::hint(ui, "Drag to pan. Scroll or pinch to zoom, down to single trees and houses.");
    }

    fn canvas(&mut self, ui: &Ui, canvas: &Canvas, _: &mut Notice) -> Result<()> {
        if let Some(place) = self.atlas.show(ui.ctx(), canvas)? {
            widgets::caption(ui, canvas.rect, Align2::LEFT_BOTTOM, &self.describe(place)?, Color32::WHITE);
        }
        Ok(())
    }

    fn status(&self) -> String {
        format!("map, {}", self.atlas.status())
    }

    fn work(&mut self, ctx: &egui::Context, notice: &mut Notice) {
        self.atlas.exports.work(ctx, notice);
    }

    fn seed(&self) -> u64 {
        self.options.seed
    }

    fn write_address(&self, address: &mut AddressWriter) {
        self.atlas.camera.write_address(address, START);
        self.options.write_address(address);
    }
}
