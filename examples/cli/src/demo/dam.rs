//! A reservoir at the left of the world, behind a wall that leaks and then breaks.

use anyhow::Result;
use lite_automata::{Brush, Explosion, MaterialId, Rect, Shape, World};

/// The reservoir's width, which is also the wall's first column, and the row of its surface.
const RESERVOIR_WIDTH: u32 = 104;
const WATER_LEVEL: i32 = 244;
const WALL_THICKNESS: u32 = 6;
/// How far the wall rises above the water.
const FREEBOARD: i32 = 6;
/// Caves are walled up for so many rows under the reservoir, or they would drain it.
const SEALED_DEPTH: i32 = 8;
/// The height of the hole that the wall springs.
const LEAK_HEIGHT: u32 = 4;
/// The charges that break the wall: their radius, and a power that breaks stone.
const CHARGE_RADIUS: u32 = 9;
const CHARGE_POWER: f32 = 2.0;

pub(super) struct Dam {
    /// The lowest row of the wall that stands clear of the ground.
    foot: i32,
}

impl Dam {
    /// Builds the wall on `ground`, the height of each column, and fills the reservoir.
    pub(super) fn build(world: &mut World, ground: &[i32]) -> Result<Self> {
        let ground = &ground[..(RESERVOIR_WIDTH + WALL_THICKNESS) as usize];
        for (x, &top) in (0..).zip(ground) {
            let mut fill_air = |from: i32, to: i32, material| {
                let column = Rect::new([x, from], [1, (to - from).max(0) as u32]);
                world.paint(Shape::rect(column), Brush::new(material).only_replacing(MaterialId::AIR))
            };
            fill_air(top - SEALED_DEPTH, top + 1, MaterialId::STONE)?;
            if x < RESERVOIR_WIDTH as i32 {
                fill_air(top, WATER_LEVEL, MaterialId::WATER)?;
            } else {
                fill_air(top, WATER_LEVEL + FREEBOARD, MaterialId::STONE)?;
            }
        }
        let under_wall = &ground[RESERVOIR_WIDTH as usize..];
        Ok(Self { foot: under_wall.iter().max().map_or(0, |top| top + 1) })
    }

    /// Opens a hole halfway up, where a jet reaches furthest.
    pub(super) fn leak(&self, world: &mut World) -> Result<()> {
        let hole = Rect::new([RESERVOIR_WIDTH as i32, self.foot.midpoint(WATER_LEVEL)], [WALL_THICKNESS, LEAK_HEIGHT]);
        world.paint(Shape::rect(hole), Brush::ERASE)?;
        Ok(())
    }

    /// Blows up the whole wall, with charges that overlap.
    pub(super) fn burst(&self, world: &mut World) -> Result<()> {
        let middle = (RESERVOIR_WIDTH + WALL_THICKNESS / 2) as i32;
        let lowest = self.foot + CHARGE_RADIUS as i32;
        for y in (lowest..WATER_LEVEL + FREEBOARD + CHARGE_RADIUS as i32).step_by(CHARGE_RADIUS as usize) {
            world.explode(Explosion::new([middle, y], CHARGE_RADIUS).with_power(CHARGE_POWER))?;
        }
        Ok(())
    }
}
