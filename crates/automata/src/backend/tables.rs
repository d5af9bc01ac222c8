//! The rules' numbers and answers, for a stepper that works them into tables of its own.

use crate::drawing::{FADE_STEPS, SHADES};
use crate::rules::debris::FRACTION_BITS;
use crate::rules::dice::{MIX, Purpose};
use crate::space::shape::root;
use crate::{Cell, Explosion, Material, MaterialId, Materials, Shape, rules};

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
    ("FADE_STEPS", FADE_STEPS as u32),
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
    ("FOR_WAVES", Purpose::Waves as u32),
];

/// Likewise the numbers in the rules of lifelike liquids, which are signed.
pub const WAVE_NUMBERS: &[(&str, i16)] = rules::waves::numbers::ALL;

/// A material's properties as the rules use them.
#[derive(Clone, Copy, Debug)]
pub struct Properties {
    pub drag: u8,
    pub grip: u8,
    pub viscosity: u8,
    pub conductance: u8,
    pub weight: u8,
    pub thickness: u8,
}

pub fn properties(material: &Material) -> Properties {
    Properties {
        drag: material.drag(),
        grip: material.grip(),
        viscosity: material.viscosity(),
        conductance: material.plain_conductance(),
        weight: material.weight(),
        thickness: material.thickness(),
    }
}

pub fn sinks_through(upper: &Material, lower: &Material) -> bool {
    upper.sinks_through(lower)
}

pub fn top_speed(max_fall: u8) -> u8 {
    rules::top_speed(max_fall)
}

/// What happens where an actor touches a target.
#[derive(Clone, Copy, Debug)]
pub struct Meeting {
    /// The odds that it acts, out of 2^24.
    pub odds: u32,
    /// What the actor and the target become at a roll of 0.
    pub products: [Cell; 2],
}

impl Meeting {
    pub fn of(materials: &Materials, actor: MaterialId, target: MaterialId) -> Self {
        let cells = [actor, target].map(|id| Cell::still(id, 0, 0));
        Self { odds: materials.odds(actor, target), products: materials.products(cells, 0) }
    }
}

/// An explosion as the rules use it.
#[derive(Clone, Copy, Debug)]
pub struct BlastNumbers {
    pub center: [i32; 2],
    /// In cells, rounded down.
    pub radius: u32,
    pub radius_squared: u64,
    /// The cells that it reaches.
    pub shape: Shape,
    /// The speed of debris at the centre, before chance.
    pub launch_speed: u32,
}

impl BlastNumbers {
    pub fn of(explosion: &Explosion) -> Self {
        Self {
            center: explosion.center,
            radius: root(explosion.radius_squared) as u32,
            radius_squared: explosion.radius_squared,
            shape: Shape::stroke([explosion.center; 2], explosion.radius_squared),
            launch_speed: explosion.launch_speed(),
        }
    }
}

/// The colour of each of a material's shades.
pub fn shades(material: &Material) -> [[u8; 4]; SHADES] {
    core::array::from_fn(|shade| material.shade(shade as u8))
}
