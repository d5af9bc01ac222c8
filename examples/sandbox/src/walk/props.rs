//! Places what stands on a chunk: trees, houses and grass.

use std::f32::consts::{FRAC_PI_2, PI, TAU};

use anyhow::Result;
use glam::{IVec2, Vec2, Vec3};
use lite_terrain::{Building, Chance, Entity, Planes, Reader, Region, Tile};

use super::chunk::{Relief, Samples};
use super::land::{Item, Land};
use super::models::{HOUSE_SIZE, Model};
use super::place::{CELLS, Place};
use super::splat;
use super::workers::pause;

/// How many of the trees stand at each level. The fewer, the wider they are. Beyond these a forest is only its colour.
const SHARES_OF_TREES: [f32; 5] = [1.0, 1.0, 1.0, 0.6, 0.3];
/// The rows of cells whose trees are listed in one step.
const CELLS_PER_STEP: u32 = 8;
const TUFTS_PER_TILE: usize = 3;
const WHEAT: u32 = 0xD2_B4_5C;
const ROOFS: [u32; 4] = [0xB4_52_34, 0xA0_44_30, 0xC0_6C_3E, 0x6E_62_60];

/// One instance of a model, as the shader reads it.
#[derive(Clone, Copy, Debug, PartialEq, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C)]
pub(super) struct Prop {
    /// From the chunk's corner.
    pub(super) position: [f32; 3],
    /// About the vertical, anticlockwise from above.
    pub(super) angle: f32,
    pub(super) scale: [f32; 3],
    /// The sRGB of its leaves or its roof.
    tint: [u8; 4],
}

struct Placer<'a> {
    land: &'a Land,
    place: Place,
    relief: &'a Relief,
    props: Vec<(Model, Prop)>,
}

pub(super) async fn place(
    land: &Land,
    reader: &mut Reader,
    place: Place,
    samples: &Samples,
    relief: &Relief,
) -> Result<Vec<(Model, Prop)>> {
    if place.level as usize >= SHARES_OF_TREES.len() {
        return Ok(Vec::new());
    }
    let mut placer = Placer { land, place, relief, props: Vec::new() };
    for band in 0..CELLS / CELLS_PER_STEP {
        let origin = place.origin() + IVec2::Y * ((band * CELLS_PER_STEP) << place.level) as i32;
        let vertices = Region::new(origin.into(), [CELLS + 1, CELLS_PER_STEP + 1]).with_stride(1 << place.level);
        reader.entities_approximate(vertices, |entity| placer.grow(entity))?;
        pause().await;
    }
    // The last row and column belong to the next chunks.
    for y in (0..samples.side - 1).filter(|_| samples.stride == 1) {
        for x in 0..samples.side - 1 {
            placer.furnish(samples.at(x, y), IVec2::new(x as i32, y as i32));
        }
    }
    pause().await;
    let mut buildings = Vec::new();
    reader.buildings(Region::new(place.origin().into(), [place.size(); 2]), |building| buildings.push(building))?;
    for building in buildings {
        pause().await;
        placer.build(reader, building)?;
    }
    placer.props.sort_by_key(|&(model, _)| model);
    Ok(placer.props)
}

fn between(chance: &mut Chance, low: f32, high: f32) -> f32 {
    low + (high - low) * chance.next_f64() as f32
}

fn bytes(color: Vec3) -> [u8; 4] {
    color.extend(1.0).to_array().map(|channel| (channel * 255.0) as u8)
}

impl Placer<'_> {
    /// The same at every level, so that a tree keeps its shape as the walker comes near.
    fn chance(&self, within: IVec2) -> Chance {
        self.land.terrain.chance((self.place.origin() + within).into(), 0)
    }

    fn grow(&mut self, entity: Entity) {
        let Some((model, leaves)) = self.land.look(Some(entity.id)).plant else { return };
        let within = IVec2::from(entity.place) - self.place.origin();
        let chance = &mut self.chance(within);
        let share = SHARES_OF_TREES[self.place.level as usize];
        if between(chance, 0.0, 1.0) < share && (model != Model::Bush || share == 1.0) {
            self.plant(model, within.as_vec2(), share.powf(-0.35), leaves, chance);
        }
    }

    /// Adds what belongs to one tile: a piece of a bridge, or grass.
    fn furnish(&mut self, tile: &Tile, within: IVec2) {
        let biome = self.land.look(tile.biome);
        if self.land.look(tile.item).item == Some(Item::Bridge) {
            let position = [within.x as f32, tile.water_level * self.land.terrain.height_scale(), within.y as f32];
            self.props.push((Model::Deck, Prop { position, angle: 0.0, scale: [1.0; 3], tint: [0; 4] }));
        } else if self.place.level == 0 && tile.water_level <= tile.height {
            let (color, size) = match self.land.look(tile.item).item {
                Some(Item::Field) => (splat::color(WHEAT), 1.7),
                None if biome.soil.is_none() && biome.rock + biome.snow == 0.0 => (splat::grass(tile), 1.0),
                _ => return,
            };
            let chance = &mut self.chance(within);
            for _ in 0..TUFTS_PER_TILE {
                let spot = within.as_vec2() + Vec2::from([0; 2].map(|_| between(chance, -0.5, 0.5)));
                self.plant(Model::Grass, spot, size, color, chance);
            }
        }
    }

    fn plant(&mut self, model: Model, spot: Vec2, size: f32, color: Vec3, chance: &mut Chance) {
        let width = size * between(chance, 0.75, 1.25);
        // A tree that stands in for several is wider, and hardly taller.
        let height = width * between(chance, 0.85, 1.2) / if model == Model::Grass { 1.0 } else { size.sqrt() };
        let warmth = between(chance, 0.88, 1.18);
        let color = color * Vec3::new(warmth, 1.0, 1.0) * between(chance, 0.86, 1.12);
        let position = [spot.x, self.relief.ground_at(spot.x, spot.y), spot.y];
        let angle = between(chance, 0.0, TAU);
        self.props.push((model, Prop { position, angle, scale: [width, height, width], tint: bytes(color) }));
    }

    /// Puts a house on each rectangle of walls in a building's plan.
    fn build(&mut self, reader: &mut Reader, building: Building) -> Result<()> {
        let region = Region::new(building.origin, building.size);
        let mut tiles = vec![Tile::default(); region.count() as usize];
        reader.fill(region, Planes::default().with_tiles(&mut tiles))?;
        let size = IVec2::from(building.size.map(|side| side as i32));
        let tile = |at: IVec2| &tiles[(at.y * size.x + at.x) as usize];
        let is_within = |at: IVec2| at.min_element() >= 0 && at.cmplt(size).all();
        let item = |at: IVec2| is_within(at).then(|| self.land.look(tile(at).item).item).flatten();
        let cells = |size: IVec2| (0..size.x * size.y).map(move |n| IVec2::new(n % size.x, n / size.x));

        for first in cells(size) {
            let model = |at: IVec2| item(at).and_then(Item::model);
            let Some(kind) = model(first) else { continue };
            if model(first - IVec2::X) == Some(kind) || model(first - IVec2::Y) == Some(kind) {
                continue;
            }
            let length = |step: IVec2| (1..).take_while(|&n| model(first + step * n) == Some(kind)).count() as i32 + 1;
            let extent = IVec2::new(length(IVec2::X), length(IVec2::Y));
            // It belongs to the chunk that its middle is in.
            let corner = IVec2::from(building.origin) + first - self.place.origin();
            let middle = corner.as_vec2() + 0.5 * (extent - 1).as_vec2();
            if middle.min_element() < 0.0 || middle.max_element() >= self.place.size() as f32 {
                continue;
            }

            // The model's door faces +z.
            let door = cells(extent).find(|&cell| item(first + cell) == Some(Item::Door));
            let (angle, plan) = match door {
                Some(door) if door.y == 0 => (PI, extent.as_vec2()),
                Some(door) if door.x == 0 => (-FRAC_PI_2, extent.as_vec2().perp().abs()),
                Some(door) if door.x == extent.x - 1 => (FRAC_PI_2, extent.as_vec2().perp().abs()),
                _ => (0.0, extent.as_vec2()),
            };
            let chance = &mut self.chance(corner);
            let stretch = if kind == Model::House { plan / HOUSE_SIZE } else { Vec2::ONE };
            let scale = [stretch.x, between(chance, 0.95, 1.15) * stretch.max_element().sqrt(), stretch.y];
            let roof = splat::color(ROOFS[chance.below(ROOFS.len() as u32) as usize]);
            // The lowest tile under it, so that it comes down into a crater and does not hang over it.
            let lowest = cells(extent).map(|cell| tile(first + cell).height).fold(f32::MAX, f32::min);
            let position = [middle.x, lowest * self.land.terrain.height_scale(), middle.y];
            self.props.push((kind, Prop { position, angle, scale, tint: bytes(roof) }));
        }
        Ok(())
    }
}
