//! The game without its window: an endless world, its bodies and a hero.

mod ground;
mod old_save;
mod room;
mod save;
mod script;
mod stage;
#[cfg(test)]
mod tests;

use std::ops::{Deref, DerefMut};

use anyhow::Result;
use lite_automata::{Brush, Chunk, Explosion, MaterialId, Materials, Shape, Streamer, World, WorldOptions};
use lite_automata_physics::{
    Bodies, BodiesOptions, Body, BodyId, BodyOptions, BodyShape, CharacterOptions, Controls, GameSnapshot,
};
use serde::{Deserialize, Serialize};

use self::ground::EDITION;
pub(crate) use self::ground::{Ground, SEA_LEVEL};
#[cfg(not(target_arch = "wasm32"))]
pub(crate) use self::save::MAX_SAVE_BYTES;
pub(crate) use self::save::{MAGIC_BYTES, is_save};
pub(crate) use self::script::play_script;

/// The part of the world that is simulated.
const GRID: [u32; 2] = [768, 512];
/// How far the view goes from the origin, in cells. Bodies are placed in `f32`.
pub(crate) const MAX_DISTANCE: f64 = 500_000.0;
/// How far the view may stray from the middle of the grid before the grid is moved, in cells.
pub(crate) const MAX_OFF_CENTER: f64 = Streamer::SLACK as f64;
/// The most cells that explosions can have in flight.
const DEBRIS_CAPACITY: u32 = 16_384;

/// A change to the cells, which either back end can make.
#[derive(Clone, Copy, Debug)]
#[expect(clippy::large_enum_variant, reason = "edits are made one at a time, and nearly all are paint")]
pub(crate) enum Edit {
    Paint(Shape, Brush),
    Explode(Explosion),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Prop {
    Crate,
    Plank,
    Ball,
    Weight,
}

impl Prop {
    const fn options(self) -> BodyOptions {
        match self {
            Self::Crate => BodyOptions::new(BodyShape::Box([0.75; 2])).with_density(500.0),
            Self::Plank => BodyOptions::new(BodyShape::Box([2.5, 0.25])).with_density(400.0),
            Self::Ball => BodyOptions::new(BodyShape::Circle(0.34)).with_density(250.0).with_bounce(0.6),
            Self::Weight => BodyOptions::new(BodyShape::Box([0.625; 2])).with_density(7800.0),
        }
    }
}

/// What the sandbox keeps beside the world and its bodies. A change to it needs a new `save::STATE_VERSION`.
#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct State {
    pub(crate) hero: BodyId,
    /// Of the land.
    edition: u32,
}

/// All that changes in a game, and a snapshot of it.
type Parts = lite_automata_physics::Game<State>;
pub(crate) type Moment = GameSnapshot<State>;

/// The library's game, with the sandbox's land and rules.
pub(crate) struct Game {
    parts: Parts,
    /// A copy of the streamer's generator, from which the backdrop is drawn.
    pub(crate) ground: Ground,
}

impl Deref for Game {
    type Target = Parts;

    fn deref(&self) -> &Parts {
        &self.parts
    }
}

impl DerefMut for Game {
    fn deref_mut(&mut self) -> &mut Parts {
        &mut self.parts
    }
}

fn options(seed: u64) -> WorldOptions {
    WorldOptions::lifelike().with_seed(seed).with_debris_capacity(DEBRIS_CAPACITY)
}

impl Game {
    pub(crate) fn new(seed: u64) -> Result<Self> {
        Self::with_materials(seed, Materials::lifelike())
    }

    fn with_materials(seed: u64, mut materials: Materials) -> Result<Self> {
        let options = options(seed);
        let ground = Ground::new(EDITION, &options, &mut materials)?;
        let mut world = World::with_materials(GRID, options, materials)?;
        let mut bodies = Bodies::new(&mut world, BodiesOptions::default())?;
        let [x, y] = ground.landing();
        let landing = world.units().center_of([x, y]);
        let streamer = Streamer::new(&mut world, ground.clone(), landing)?;

        // The cell of the grid that is `across` from the hero, and `up` from the ground or the water there.
        let above = |across: i32, up: i32| {
            let place = [x + across, ground.land.ground(x + across).max(SEA_LEVEL) + up];
            [0, 1].map(|axis| place[axis] - world.offset()[axis] * Chunk::SIDE as i32)
        };
        let start = above(0, 10);
        let heap = above(-150, 75);
        let props = [(Prop::Crate, above(36, 14)), (Prop::Crate, above(39, 40)), (Prop::Plank, above(-112, 30))];
        let hero =
            bodies.add_character(world.units().center_of(start), CharacterOptions::default().with_max_slope(2.5))?;
        world.paint(Shape::circle(heap, 14), Brush::new(MaterialId::SAND).only_replacing(MaterialId::AIR))?;
        let parts = Parts::new(world, bodies, State { hero, edition: EDITION }).with_streamer(streamer);
        let mut game = Self::of(parts, ground)?;
        props.into_iter().try_for_each(|(prop, place)| game.drop_prop(prop, place))?;
        Ok(game)
    }

    /// Readies a new game or a loaded one.
    fn of(mut parts: Parts, ground: Ground) -> Result<Self> {
        parts.streamer.set_generator(ground.clone());
        // A page has no threads.
        #[cfg(not(target_arch = "wasm32"))]
        parts.streamer.run_ahead()?;
        Ok(Self { parts, ground })
    }

    /// The cell of the endless world that is at the bottom left of the grid.
    pub(crate) fn corner(&self) -> [f64; 2] {
        self.world.offset().map(|chunks| f64::from(chunks) * f64::from(Chunk::SIDE))
    }

    /// The middle of a body, in cells of the endless world.
    pub(crate) fn middle_of(&self, body: &Body) -> [f64; 2] {
        body.position().map(|units| f64::from(units) * f64::from(self.world.options().cells_per_unit))
    }

    /// The cells to add to the places of [`Body::bounds`] and [`Body::covers`] to get where the body is now.
    ///
    /// Those places are from the last step. While the game is paused, the grid or the body may have been moved since.
    pub(crate) fn drift_of(&self, body: &Body) -> [i32; 2] {
        let bounds = body.bounds();
        let side = f64::from(Chunk::SIDE);
        [0, 1].map(|axis| {
            let stepped = f64::from(bounds.origin[axis]) + f64::from(bounds.size[axis]) / 2.0;
            let drift = self.middle_of(body)[axis] - self.corner()[axis] - stepped;
            // Nearly a whole number of chunks means that only the grid has moved; the rest is rounding.
            // Anything else means that the body was put elsewhere.
            let shift = (drift / side).round() * side;
            (if (drift - shift).abs() < 2.0 { shift } else { drift.round() }) as i32
        })
    }

    pub(crate) fn hero(&self) -> &Body {
        self.bodies.get(self.state.hero).expect("the hero is never removed, and a save without one is refused")
    }

    fn hero_mut(&mut self) -> &mut Body {
        self.parts.bodies.get_mut(self.parts.state.hero).expect("as in `hero`")
    }

    pub(crate) fn step(&mut self, controls: Controls) -> Result<()> {
        self.hero_mut().set_controls(controls)?;
        Ok(self.parts.step()?)
    }

    pub(crate) fn apply(&mut self, edit: Edit) -> Result<()> {
        match edit {
            Edit::Paint(shape, brush) => _ = self.world.paint(shape, brush)?,
            Edit::Explode(explosion) => _ = self.explode(explosion)?,
        }
        Ok(())
    }

    /// It goes exactly there. [`Self::room_for_prop`] finds a place that is free.
    pub(crate) fn drop_prop(&mut self, prop: Prop, place: [i32; 2]) -> Result<()> {
        let point = self.world.units().center_of(place);
        self.bodies.add(point, prop.options())?;
        Ok(())
    }

    /// Removes the prop that covers `place`, if any does.
    pub(crate) fn remove_prop(&mut self, place: [i32; 2]) {
        let covers =
            |body: &Body| body.covers([0, 1].map(|axis| place[axis].saturating_sub(self.drift_of(body)[axis])));
        let found = self.bodies.iter().find(|&(id, body)| id != self.state.hero && covers(body)).map(|(id, _)| id);
        if let Some(id) = found {
            _ = self.bodies.remove(id);
        }
    }

    /// He goes exactly there. [`Self::room_for_hero`] finds a place that is free.
    pub(crate) fn put_hero(&mut self, place: [i32; 2]) -> Result<()> {
        let point = self.world.units().center_of(place);
        self.hero_mut().set_velocity([0.0; 2])?;
        Ok(self.hero_mut().set_position(point)?)
    }

    /// A cell of the endless world as a point in world units.
    fn point_of(&self, cell: [f64; 2]) -> [f32; 2] {
        cell.map(|cells| (cells / f64::from(self.world.options().cells_per_unit)) as f32)
    }

    /// Whether the grid must move to be around `middle`, a cell of the endless world.
    pub(crate) fn must_follow(&self, middle: [f64; 2]) -> bool {
        Streamer::shift_towards(&self.world, self.point_of(middle)) != Ok([0; 2])
    }

    pub(crate) fn follow(&mut self, middle: [f64; 2]) -> Result<()> {
        self.parts.follow(self.point_of(middle))?;
        Ok(())
    }

    /// This moment, in the memory of an `old` one if there is one.
    pub(crate) fn moment(&self, old: Option<Moment>) -> Result<Moment> {
        let Some(mut moment) = old else { return Ok(self.snapshot()) };
        self.take_snapshot(&mut moment)?;
        Ok(moment)
    }
}
