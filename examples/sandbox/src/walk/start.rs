//! Finds a first view in any seed's world: over a village, towards mountains.

use anyhow::{Context, Result};
use glam::{DVec3, IVec2, Vec2};
use lite_terrain::{Planes, Reader, Region, Tile};

use super::land::Land;
use super::walker::Camera;

/// The survey has this many samples each way, this many tiles apart.
const SIDE: i32 = 128;
const STRIDE: i32 = 192;
/// Places and their views are judged by the samples this far around them.
const SURROUNDINGS: i32 = 8;
/// How many of the best places are searched for a village, and how far, in tiles.
const PLACES_TRIED: usize = 40;
const VILLAGE_WITHIN: u32 = 400;
const HEADINGS: u32 = 24;
/// Where the eye is from the village, in metres, and how far it looks down, in radians.
const BEHIND: f32 = 85.0;
const ABOVE: f64 = 30.0;
const PITCH: f32 = -0.1;

/// A coarse map of the land.
struct Survey<'a> {
    land: &'a Land,
    corner: IVec2,
    tiles: Vec<Tile>,
    scale: f32,
}

impl Survey<'_> {
    fn at(&self, place: IVec2) -> &Tile {
        let sample = ((place - self.corner + STRIDE / 2) / STRIDE).clamp(IVec2::ZERO, IVec2::splat(SIDE - 1));
        &self.tiles[(sample.y * SIDE + sample.x) as usize]
    }

    /// High ground and some water nearby count for a place, and so does being low and green.
    fn charm(&self, place: IVec2) -> f32 {
        let steps = || (-SURROUNDINGS..=SURROUNDINGS).step_by(2);
        let around = steps().flat_map(|y| steps().map(move |x| self.at(place + IVec2::new(x, y) * STRIDE)));
        let (peak, wet) = around.fold((0.0_f32, 0_u8), |(peak, wet), tile| {
            (peak.max(tile.height), wet + u8::from(tile.water_level > tile.height))
        });
        let here = self.at(place);
        let harshness = (here.moisture - 0.25).abs() + (here.temperature - 0.1).abs();
        (peak - 3.0 * here.height) * self.scale + 12.0 * f32::from(wet.min(12)) - 250.0 * harshness
    }
}

fn forward(heading: f32) -> Vec2 {
    Vec2::new(heading.sin(), -heading.cos())
}

/// A good view has water and low woods in front, and mountains behind that.
fn beauty(survey: &Survey<'_>, place: IVec2, heading: f32) -> f32 {
    let along = |turn: f32, metres: f32| survey.at(place + (forward(heading + turn) * metres).as_ivec2());
    let of_line = |turn: f32| {
        let near = [200.0, 400.0, 600.0].map(|metres| along(turn, metres));
        let far = [1200.0, 1600.0, 2000.0, 2600.0].map(|metres| along(turn, metres).height);
        let water = near.iter().filter(|tile| tile.water_level > tile.height).count().min(2) as f32;
        let woods: f32 = near.iter().map(|tile| survey.land.look(tile.biome).canopy).sum();
        let hill = near.iter().map(|tile| tile.water_level).fold(0.0, f32::max);
        (far.into_iter().fold(0.0, f32::max) - 2.5 * hill) * survey.scale + 70.0 * water + 110.0 * woods.min(1.5)
    };
    [-0.4, -0.2, 0.0, 0.2, 0.4].map(of_line).iter().sum()
}

fn survey<'a>(land: &'a Land, reader: &mut Reader) -> Result<Survey<'a>> {
    let middle = reader.spawn([0, 0], 100_000)?.context("this world has no land near its middle; try another seed")?;
    let corner = IVec2::from(middle) - SIDE * STRIDE / 2;
    let mut tiles = vec![Tile::default(); (SIDE * SIDE) as usize];
    let region = Region::new(corner.into(), [SIDE as u32; 2]).with_stride(STRIDE as u32);
    reader.fill_approximate(region, Planes::default().with_tiles(&mut tiles))?;
    Ok(Survey { land, corner, tiles, scale: reader.terrain().height_scale() })
}

pub(super) fn find(land: &Land) -> Result<Camera> {
    // 1. Rank the dry places of the survey.
    let reader = &mut land.terrain.reader();
    let survey = survey(land, reader)?;
    let steps = || (0..SIDE).step_by(3);
    let places = steps().flat_map(|y| steps().map(move |x| survey.corner + IVec2::new(x, y) * STRIDE));
    let dry = places.filter(|&place| survey.at(place).water_level <= survey.at(place).height);
    let mut ranked: Vec<_> = dry.map(|place| (survey.charm(place), place)).collect();
    ranked.sort_by(|a, b| b.0.total_cmp(&a.0));

    // 2. Take the best view from any village near the best of them. A world without one starts in the open.
    let village = land.terrain.id("village").context("the landscape has no villages")?;
    let mut spots = Vec::new();
    for &(_, place) in ranked.iter().take(PLACES_TRIED) {
        let found = reader.nearest_structure(village, place.into(), VILLAGE_WITHIN)?;
        spots
            .extend(found.map(|found| IVec2::from(found.origin) + IVec2::from(found.size.map(|side| side as i32 / 2))));
    }
    if spots.is_empty() {
        spots.push(ranked.first().map_or(survey.corner + SIDE * STRIDE / 2, |best| best.1));
    }
    let headings = (0..HEADINGS).map(|n| std::f32::consts::TAU * n as f32 / HEADINGS as f32);
    let views = headings.flat_map(|heading| spots.iter().map(move |&spot| (spot, heading)));
    let views = views.map(|(spot, heading)| (beauty(&survey, spot, heading), spot, heading));
    let (_, spot, heading) = views.max_by(|a, b| a.0.total_cmp(&b.0)).context("there is no view")?;

    // 3. Step back from it, and rise above both places.
    let behind = spot - (forward(heading) * BEHIND).as_ivec2();
    let [here, there] = [behind, spot].map(|place| f64::from(reader.tile(place.into()).water_level * survey.scale));
    let eye = DVec3::new(behind.x.into(), (there + ABOVE).max(here + ABOVE / 2.0), behind.y.into());
    Ok(Camera { eye, heading, pitch: PITCH })
}
