//! Finds room for a body, so that none is put inside the land or another body.

use anyhow::{Context, Result};
use lite_automata::{Archetype, Rect};
use lite_automata_physics::{BodyId, BodyShape};

use super::{Game, Prop, SEA_LEVEL};

/// How many cells a body may end up from where it was asked for, each way. A tap on the ground then stands it there.
const REACH: i32 = 12;
/// How high over the land the hero is dropped where he has no room, which clears any slope.
const DROP_HEIGHT: i32 = 24;
const NO_ROOM: &str = "there is no room for it there; dig a hole first, or choose an open place";

impl Game {
    /// The free place of the grid that is nearest to `place`.
    pub(crate) fn room_for_prop(&self, prop: Prop, place: [i32; 2]) -> Result<[i32; 2]> {
        self.room_for(prop.options().shape, None, place).context(NO_ROOM)
    }

    /// As [`Self::room_for_prop`].
    pub(crate) fn room_for_hero(&self, place: [i32; 2]) -> Result<[i32; 2]> {
        self.room_for(self.hero().options().shape, Some(self.state.hero), place).context(NO_ROOM)
    }

    /// Takes the grid and the hero to a cell of the endless world, or to the surface over it if it is in rock.
    pub(crate) fn travel_to(&mut self, cell: [f64; 2]) -> Result<()> {
        let surface = self.ground.land.ground(cell[0] as i32).max(SEA_LEVEL) + DROP_HEIGHT;
        for goal in [cell, [cell[0], f64::from(surface)]] {
            self.follow(goal)?;
            let place = [0, 1].map(|axis| (goal[axis] - self.corner()[axis]).floor() as i32);
            if let Ok(room) = self.room_for_hero(place) {
                return self.put_hero(room);
            }
        }
        // He stays where he was.
        self.follow(self.middle_of(self.hero()))
    }

    fn room_for(&self, shape: BodyShape, moved: Option<BodyId>, [x, y]: [i32; 2]) -> Option<[i32; 2]> {
        let mut offsets: Vec<_> = Rect::new([-REACH; 2], [2 * REACH as u32 + 1; 2]).places().collect();
        // Of two that are as near, the higher.
        offsets.sort_by_key(|&[across, up]| (across * across + up * up, -up));
        let half = self.half_size(shape);
        let mut places = offsets.into_iter().map(|[across, up]| [x + across, y + up]);
        places.find(|&place| self.is_clear_of_land(place, half) && self.is_clear_of_bodies(place, half, moved))
    }

    /// The cells that a body reaches beyond its middle one, however its position is rounded.
    fn half_size(&self, shape: BodyShape) -> [i32; 2] {
        let size = match shape {
            BodyShape::Box(size) => size,
            BodyShape::Circle(radius) => [2.0 * radius; 2],
            // The sandbox makes no other.
            _ => [1.0; 2],
        };
        size.map(|units| (units * self.world.options().cells_per_unit).round() as i32 / 2)
    }

    fn is_clear_of_land(&self, [x, y]: [i32; 2], half: [i32; 2]) -> bool {
        let area = Rect::new([x - half[0], y - half[1]], half.map(|cells| 2 * cells as u32 + 1));
        area.places().all(|place| {
            let Some(cell) = self.world.cell(place) else { return false };
            let archetype = self.world.materials().get(cell.material).map(|material| material.archetype);
            // While the game is paused, the cells of a body show where it was, so bodies are checked apart.
            cell.material == self.bodies.material() || !matches!(archetype, Some(Archetype::Solid | Archetype::Powder))
        })
    }

    fn is_clear_of_bodies(&self, place: [i32; 2], half: [i32; 2], moved: Option<BodyId>) -> bool {
        self.bodies.iter().filter(|&(id, _)| Some(id) != moved).all(|(_, body)| {
            let other_half = self.half_size(body.options().shape);
            (0..2).any(|axis| {
                let middle = (self.middle_of(body)[axis] - self.corner()[axis]).floor();
                (middle - f64::from(place[axis])).abs() > f64::from(half[axis] + other_half[axis])
            })
        })
    }
}
