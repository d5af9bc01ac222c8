//! What `lite-automata-wgpu` and `lite-automata-physics` need of this crate's insides. Like the hidden methods of
//! `World`, it is no part of the public interface, so those two depend on exactly their own version of this crate.

use crate::debris::{FRACTION_BITS, Particle};
use crate::dice::{MIX, Purpose};
pub use crate::fast::{ChunkVersion, RowMasks, Scanner};
pub use crate::hash::state_hash;
use crate::{
    Blast, Cell, Debris, Event, Explosion, Material, MaterialId, Materials, Shape, Temperature, World, WorldError,
    color, rules,
};

/// The numbers in the rules, by the names that shaders know them by.
pub const NUMBERS: &[(&str, u32)] = &[
    ("LIQUID_START_SPEED", rules::LIQUID_START_SPEED as u32),
    ("SPEED_IN_GAS", rules::SPEED_IN_GAS as u32),
    ("SPLASH_SPEED", rules::SPLASH_SPEED as u32),
    ("CLIFF_TOP_KICK", rules::CLIFF_TOP_KICK as u32),
    ("REACH", rules::REACH as u32),
    ("MAX_DISPERSION", Material::MAX_DISPERSION as u32),
    ("BLAST_MOMENTUM", rules::BLAST_MOMENTUM as u32),
    ("DEBRIS_GRAVITY", rules::DEBRIS_GRAVITY as u32),
    ("DEBRIS_TOP_SPEED", rules::DEBRIS_TOP_SPEED as u32),
    ("DEBRIS_CLIMB", rules::DEBRIS_CLIMB),
    ("FRACTION_BITS", FRACTION_BITS),
    ("FADE_STEPS", color::FADE_STEPS as u32),
    ("BEDROCK", MaterialId::BEDROCK.0 as u32),
    ("FIRE", MaterialId::FIRE.0 as u32),
    ("MIX_FIRST", MIX[0]),
    ("MIX_SECOND", MIX[1]),
    ("FOR_FALL", Purpose::Fall as u32),
    ("FOR_SLIDE", Purpose::Slide as u32),
    ("FOR_GROUND", Purpose::Ground as u32),
    ("FOR_ROW_ORDER", Purpose::RowOrder as u32),
    ("FOR_FLOW_RIGHT", Purpose::FlowRight as u32),
    ("FOR_FLOW_LEFT", Purpose::FlowLeft as u32),
    ("FOR_TURN_ORDER", Purpose::TurnOrder as u32),
    ("FOR_VARIANT", Purpose::Variant as u32),
    ("FOR_REACT", Purpose::React as u32),
    ("FOR_DEBRIS", Purpose::Debris as u32),
    ("FOR_BLAST", Purpose::Blast as u32),
];

/// A material's properties as the rules use them.
#[derive(Clone, Copy, Debug)]
pub struct Properties {
    pub drag: u8,
    pub grip: u8,
    pub viscosity: u8,
    pub conductance: u8,
    pub odds_of_igniting: u32,
    pub blast_strength: f32,
}

pub fn properties(material: &Material) -> Properties {
    Properties {
        drag: material.drag(),
        grip: material.grip(),
        viscosity: material.viscosity(),
        conductance: material.conductance(),
        odds_of_igniting: rules::odds(material.flammability),
        blast_strength: material.blast_strength(),
    }
}

pub fn sinks_through(upper: &Material, lower: &Material) -> bool {
    upper.sinks_through(lower)
}

pub fn top_speed(max_fall: u8) -> u8 {
    rules::top_speed(max_fall)
}

/// The odds that an actor acts on a target, and what they become at a roll of 0.
pub fn meeting(materials: &Materials, pair: [MaterialId; 2]) -> (u32, [Cell; 2]) {
    (materials.odds(pair[0], pair[1]), materials.products(pair.map(|id| Cell::still(id, 0, 0)), 0))
}

pub fn shades(material: &Material) -> [[u8; 4]; color::SHADES] {
    core::array::from_fn(|shade| material.shade(shade as u8))
}

/// Differs between any two worlds, and changes with a world's materials.
pub fn identity(world: &World) -> usize {
    world.identity.0
}

/// Changes whenever the dirty rectangles are cleared.
pub fn clearings(world: &World) -> u32 {
    world.clearings
}

/// The centre of an explosion, its radius rounded down, and the cells that it reaches.
pub fn reach(explosion: &Explosion) -> ([i32; 2], u32, Shape) {
    let &Explosion { center, radius_squared, .. } = explosion;
    (center, crate::shape::root(radius_squared) as u32, Shape::stroke([center; 2], radius_squared))
}

/// The speed of debris at the centre of an explosion, before chance.
pub fn launch_speed(explosion: &Explosion) -> u32 {
    explosion.launch_speed()
}

/// A piece of debris as it is hashed: x, y, velocity, cell and temperature.
pub type Piece = [u32; 5];

pub fn piece(debris: &Debris) -> Piece {
    bytemuck::cast(debris.0)
}

pub fn reaction_event(places: [[i32; 2]; 2], reactants: [MaterialId; 2], products: [MaterialId; 2]) -> Event {
    Event::Reaction { places, reactants, products }
}

pub fn explosion_event([x, y, radius, power]: [f32; 4], [carved, thrown, ignited]: [u32; 3]) -> Event {
    Event::Explosion(Blast { center: [x, y], radius, power, carved, thrown, ignited })
}

/// A world of air with the options, materials, tick and offset of `world`.
///
/// # Errors
/// As [`World::new`].
pub fn blank_like(world: &World, size: [u32; 2]) -> Result<World, WorldError> {
    let mut blank = World::with_materials(size, world.options, world.materials.clone())?;
    blank.fate = world.fate;
    Ok(blank)
}

pub fn set_moment(world: &mut World, tick: u64, offset: [i32; 2]) {
    (world.fate.tick, world.fate.offset) = (tick, offset);
}

/// Writes a cell that a stepper made, as it is.
pub fn put(world: &mut World, place: [i32; 2], cell: Cell, temperature: Temperature) {
    world.engine.set(place, cell);
    world.engine.set_temperature(place, temperature);
}

pub fn push_piece(world: &mut World, piece: Piece) {
    world.debris.push(Debris(bytemuck::cast::<_, Particle>(piece)));
}

pub fn push_events(world: &mut World, events: impl Iterator<Item = Event>, missed: u64) {
    events.for_each(|event| world.events.push(event));
    world.events.missed += missed;
}

/// Says whether a chunk is awake, once all of its cells are [`put`].
pub fn resume(world: &mut World, chunk: [usize; 2], is_awake: bool) {
    world.engine.resume(chunk, is_awake);
}
