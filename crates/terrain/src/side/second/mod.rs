//! The second edition of the side view: biomes, caves that all lead to the sky, and rooms.

mod biome;
mod biome_map;
mod carve;
mod network;
mod prefab;
mod room;

use alloc::vec::Vec;

use lite_noise::Noise2;

pub use self::biome::SideBiome;
use self::biome_map::BiomeMap;
use self::network::Lattice;
use self::prefab::Prefab;
pub use self::room::{Room, RoomSite};
use super::land::{Bare, EXPOSED, Land};
use super::{AREA, Layer, SideOptions, SideView, WIDTH};
use crate::chance::Dice;
use crate::error::check_option;
use crate::math::{fbm, max, noise};
use crate::rect::Rect;
use crate::window::Window;
use crate::{Region, TerrainError};

/// In cells: the most that lumps and the grain widen a cave by. They never narrow it, so the character always fits.
/// They also change by less than a cell for each cell, so they leave no bubbles in its walls.
const LUMP_WIDENING: f32 = 7.0;
const GRAIN_WIDENING: f32 = 2.4;
const WIDENING: f32 = LUMP_WIDENING + GRAIN_WIDENING;
const LUMP_WAVELENGTH: f64 = 64.0;
/// In cells: the mean thickness of a lining, and the rock between a pocket and a cave or a room.
const LINING: f32 = 2.5;
const POCKET_WALL: f32 = 6.0;
/// A cell that is this far from every stroke is plain rock.
const MAX_GAP: f32 = WIDENING + POCKET_WALL + 1.0;
/// What is added to the half diagonal of the character's box, which can only stand on whole cells.
const RADIUS_TO_SPARE: f32 = 1.5;
/// In widths of a biome: the wavelength of the noise that bends their borders, and how far it does. In cells: how far
/// the grain frays them.
const BORDER_WAVELENGTH: f32 = 0.4;
const BORDER_BEND: f32 = 0.08;
const BORDER_FRAY: f32 = 14.0;

#[derive(Clone, Debug)]
pub(super) struct Second {
    map: BiomeMap,
    prefabs: Vec<Prefab>,
    lattice: Lattice,
    /// The least radius of a tunnel.
    radius: f32,
    lumps: Noise2,
    borders: Noise2,
    /// For the shapes of caves.
    dice: Dice,
}

impl Second {
    pub(super) fn new(dice: Dice, options: &SideOptions) -> Result<Self, TerrainError> {
        check_option("biome_width", options.biome_width, [100.0, 1e6])?;
        let width = check_option("clearance[0]", options.clearance[0], [1, 256])? as f32;
        let height = check_option("clearance[1]", options.clearance[1], [1, 256])? as f32;
        check_option("cave_spacing", options.cave_spacing, [4.0 * max(width, height), 1e5])?;
        let map = BiomeMap::new(dice.named("biomes"), options)?;
        let seed = dice.named("second edition").0;
        Ok(Self {
            prefabs: Prefab::all(options, &map.biomes)?,
            map,
            lattice: Lattice::new(dice.named("nodes"), options.cave_spacing),
            radius: 0.5 * libm::sqrtf(width * width + height * height) + RADIUS_TO_SPARE,
            lumps: noise(seed, 0, fbm(LUMP_WAVELENGTH, 1)),
            borders: noise(seed, 1, fbm((options.biome_width * BORDER_WAVELENGTH).into(), 3)),
            dice: dice.named("caves"),
        })
    }

    pub(super) fn top(&self, land: &Land, x: i64) -> i32 {
        let [hill, crag] = land.hill_and_crag(x).map(|height| height * land.options.relief);
        libm::floorf(self.map.ground(x, hill, crag)) as i32
    }

    /// The index of a cell's biome.
    fn biome_at(&self, land: &Land, place: [i64; 2]) -> usize {
        // A grid of one sample has the bits that `fill_bare` gets, which a single point need not.
        let [mut border, mut grain] = [[0.0]; 2];
        Window::new(place, [1, 1]).sample(&self.borders, &mut border);
        Window::new(place, [1, 1]).sample(&land.grain, &mut grain);
        self.map.patch_at(bent(land, place, border[0], grain[0])).1
    }

    /// Writes all but the pockets.
    pub(super) fn fill_bare(&self, land: &Land, piece: Window, tops: &[i64; WIDTH], bare: &mut Bare) {
        // 1. Sample the noises, and find how far each cell is from a cave.
        let [width, height] = piece.size;
        let [mut folds, mut grain, mut lumps, mut borders] = [[0.0; AREA]; 4];
        piece.sample(&land.folds, &mut folds);
        piece.sample(&land.grain, &mut grain);
        piece.sample(&self.lumps, &mut lumps);
        piece.sample(&self.borders, &mut borders);
        let mut gaps = [MAX_GAP; AREA];
        let has_caves = land.options.caves > 0.0;
        if has_caves {
            self.carve(land, piece, &mut gaps);
        }

        // 2. Choose each cell's layer. Neighbours mostly share their patch of biome, so the last one is kept.
        let shallowest = land.shallowest_pocket();
        let mut patch = self.map.patch_at(piece.origin);
        for (x, y) in (0..height).flat_map(|y| (0..width).map(move |x| (x, y))) {
            let n = y * width + x;
            let place = piece.place([x, y]);
            let in_map = bent(land, place, borders[n], grain[n]);
            if !patch.0.holds(&Rect::point(in_map)) {
                patch = self.map.patch_at(in_map);
            }
            let biome = &self.map.biomes[patch.1];
            let depth = (tops[x] - place[1]) as f32;
            // How far the cell is inside the wall of the nearest cave.
            let wall = gaps[n] - 0.5 * (LUMP_WIDENING * (1.0 + lumps[n]) + GRAIN_WIDENING * (1.0 + grain[n]));
            let lining = biome.lining.filter(|_| wall < LINING * (1.0 - grain[n]));
            (bare.layers[n], bare.is_rock[n]) = if depth < 0.0 {
                (Layer::SKY, false)
            } else if wall < 0.0 {
                (Layer::CAVE, false)
            } else if let Some(cover) = land.cover(depth, grain[n], [biome.turf, biome.soil]) {
                (cover, false)
            } else if let Some(lining) = lining {
                (lining, false)
            } else {
                (land.rock(place[1], folds[n], grain[n], &biome.rocks), true)
            };
            bare.sealed[n] = if depth > shallowest && wall > POCKET_WALL { depth } else { EXPOSED };
        }

        // 3. Build the rooms.
        if has_caves && !self.prefabs.is_empty() {
            self.build_rooms(land, piece, &gaps, bare);
        }
    }

    fn build_rooms(&self, land: &Land, piece: Window, gaps: &[f32; AREA], bare: &mut Bare) {
        let [wide, high] = land.options.clearance.map(i64::from);
        self.for_each_node(land, piece, &mut |node, part, start| {
            let Some((prefab, rect)) = node.room else { return };
            // A level passage leads from each door to the end of its tunnels.
            let passages = [0, 1].map(|side| {
                let floor = rect.min[1] + i64::from(prefab.doors[side]);
                let door = [[rect.min[0], rect.max[0]][side], floor];
                let [x, y] = self.port(node, side);
                Rect::point(door).including([x + [-wide, wide][side] / 2, y.max(floor + high)])
            });
            let whole =
                passages.iter().fold(rect, |whole, passage| whole.including(passage.min).including(passage.max));
            let Some([columns, rows]) = part.within(&whole.grown(POCKET_WALL as i64)) else { return };
            for (x, y) in rows.flat_map(|y| columns.clone().map(move |x| (x, y))) {
                let n = start + y * piece.size[0] + x;
                let place = part.place([x, y]);
                let cell = Rect::point(place);
                bare.sealed[n] = EXPOSED;
                // Should a stroke cross the room after all, it stays open.
                if rect.holds(&cell) && gaps[n] >= 0.0 {
                    bare.layers[n] = prefab.layer([place[0] - rect.min[0], place[1] - rect.min[1]]);
                    bare.is_rock[n] = false;
                } else if passages.iter().any(|passage| passage.holds(&cell)) && bare.layers[n] != Layer::SKY {
                    bare.layers[n] = Layer::CAVE;
                    bare.is_rock[n] = false;
                }
            }
        });
    }
}

/// The place in the map of biomes that a cell takes its own from.
fn bent(land: &Land, [x, y]: [i64; 2], border: f32, grain: f32) -> [i64; 2] {
    let by = (land.options.biome_width * BORDER_BEND * border + BORDER_FRAY * grain) as i64;
    [x + by, y + by]
}

impl SideView {
    /// The biome of a cell. The sky has that of the surface, and the first edition has none.
    #[must_use]
    pub fn biome(&self, place: [i32; 2]) -> Option<&SideBiome> {
        let second = self.second.as_ref()?;
        Some(&second.map.biomes[second.biome_at(&self.land, place.map(i64::from))])
    }

    /// Calls `visit` once with each room that overlaps the rectangle of a region, without allocating.
    ///
    /// # Errors
    /// Fails if the stride is 0, or the region reaches past the limits of an `i32`.
    pub fn rooms<'a>(&'a self, region: Region, mut visit: impl FnMut(RoomSite<'a>)) -> Result<(), TerrainError> {
        let bounds = region.window()?.bounds();
        let second = self.second.as_ref().filter(|_| region.count() > 0 && self.land.options.caves > 0.0);
        let Some(second) = second else { return Ok(()) };
        for index in second.lattice.indices_near(bounds) {
            if let Some((prefab, rect)) = second.node(&self.land, index).room.filter(|room| room.1.meets(&bounds)) {
                visit(RoomSite { room: &prefab.room, origin: rect.min.map(|at| at as i32), size: prefab.size });
            }
        }
        Ok(())
    }
}
