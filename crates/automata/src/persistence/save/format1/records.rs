//! The parts of format 1 that have a fixed size.
//!
//! They can never grow. A new option, property or field is stored by format 2 alone: where the compiler asks for it
//! here, give it the value that stands for "as before".

use alloc::borrow::Cow;

use bytemuck::{Pod, Zeroable};

use crate::planes::{Carried, Plane};
use crate::rules::debris::Particle;
use crate::{
    Archetype, Cell, Edge, Edges, Light, Material, MaterialId, Palette, RULES_VERSION, Reaction, Temperature,
    Transition, World, WorldOptions,
};

/// What follows the envelope.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Header {
    seed: u64,
    pub(super) tick: u64,
    pub(super) rules_version: u32,
    pub(super) size: [u32; 2],
    pub(super) offset: [i32; 2],
    origin: [f32; 2],
    cells_per_unit: f32,
    debris_capacity: u32,
    event_capacity: u32,
    pub(super) debris: u32,
    pub(super) materials: u16,
    pub(super) reactions: u16,
    ambient: u16,
    sub_steps: u8,
    max_fall: u8,
    /// Left, right, bottom, top.
    open_edges: [u8; 4],
    heat: u8,
    reserved: [u8; 7],
}

impl Header {
    pub(super) fn of(world: &World) -> Self {
        let options = &world.options;
        let Edges { left, right, bottom, top } = options.edges;
        Self {
            seed: options.seed,
            tick: world.moment.tick,
            rules_version: RULES_VERSION,
            size: world.size,
            offset: world.moment.offset,
            origin: options.origin,
            cells_per_unit: options.cells_per_unit,
            debris_capacity: options.debris_capacity,
            event_capacity: options.event_capacity,
            debris: world.debris().len() as u32,
            materials: world.materials.count() as u16,
            reactions: world.materials.reactions().len() as u16,
            ambient: options.ambient.0,
            sub_steps: options.sub_steps,
            max_fall: options.max_fall,
            open_edges: [left as u8, right as u8, bottom as u8, top as u8],
            heat: options.heat.into(),
            reserved: [0; 7],
        }
    }

    pub(super) fn options(&self) -> WorldOptions {
        let edge = |side: usize| if self.open_edges[side] == 0 { Edge::Wall } else { Edge::Open };
        WorldOptions {
            seed: self.seed,
            sub_steps: self.sub_steps,
            max_fall: self.max_fall,
            edges: Edges { left: edge(0), right: edge(1), bottom: edge(2), top: edge(3) },
            heat: self.heat != 0,
            waves: false,
            air: false,
            electricity: false,
            shielded_blasts: false,
            ambient: Temperature::from_raw(self.ambient),
            origin: self.origin,
            cells_per_unit: self.cells_per_unit,
            debris_capacity: self.debris_capacity,
            event_capacity: self.event_capacity,
        }
    }
}

/// Stands for a temperature that is not set.
const NO_TEMPERATURE: u16 = u16::MAX;
/// Stands for a strength or a light that is not set.
const NO_NUMBER: f32 = -1.0;

/// The name follows it.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct MaterialRecord {
    pub(super) id: MaterialId,
    pub(super) name_length: u8,
    archetype: u8,
    dispersion: u8,
    lifetime: u8,
    holds_temperature: u8,
    color_count: u8,
    reserved: u8,
    decays_into: MaterialId,
    rubble: MaterialId,
    hotter_into: MaterialId,
    colder_into: MaterialId,
    temperature: u16,
    ignites_at: u16,
    hotter_at: u16,
    colder_at: u16,
    density: f32,
    friction: f32,
    flammability: f32,
    conductivity: f32,
    strength: f32,
    light_radius: f32,
    light_color: [u8; 4],
    colors: [[u8; 4]; Palette::MAX_COLORS],
}

impl MaterialRecord {
    pub(super) fn of(id: MaterialId, material: &Material) -> Self {
        let raw = |temperature: Option<Temperature>| temperature.map_or(NO_TEMPERATURE, Temperature::to_raw);
        let parts = |change: Option<Transition>| match change {
            Some(change) => (change.at.to_raw(), change.into),
            None => (NO_TEMPERATURE, MaterialId::AIR),
        };
        let (hotter_at, hotter_into) = parts(material.when_hotter);
        let (colder_at, colder_into) = parts(material.when_colder);
        let light = material.light.unwrap_or(Light::new([0; 4], NO_NUMBER));
        Self {
            id,
            name_length: material.name.len() as u8,
            archetype: material.archetype as u8,
            dispersion: material.dispersion,
            lifetime: material.lifetime,
            holds_temperature: material.holds_temperature.into(),
            color_count: material.palette.len,
            reserved: 0,
            decays_into: material.decays_into,
            rubble: material.rubble,
            hotter_into,
            colder_into,
            temperature: raw(material.temperature),
            ignites_at: raw(material.ignites_at),
            hotter_at,
            colder_at,
            density: material.density,
            friction: material.friction,
            flammability: material.flammability,
            conductivity: material.conductivity,
            strength: material.strength.unwrap_or(NO_NUMBER),
            light_radius: light.radius,
            light_color: light.color,
            colors: material.palette.colors,
        }
    }

    /// `None` if the archetype or the count of colours is out of range. The registry checks the rest.
    pub(super) fn material(&self, name: Cow<'static, str>) -> Option<Material> {
        let temperature = |raw: u16| (raw <= Temperature::MAX.0).then_some(Temperature(raw));
        let change = |at, into| Some(Transition::new(temperature(at)?, into));
        Some(Material {
            archetype: *Archetype::ALL.get(usize::from(self.archetype))?,
            palette: Palette::from_colors(self.colors.get(..self.color_count.into())?)?,
            name,
            density: self.density,
            friction: self.friction,
            dispersion: self.dispersion,
            flammability: self.flammability,
            lifetime: self.lifetime,
            decays_into: self.decays_into,
            light: (self.light_radius != NO_NUMBER).then_some(Light::new(self.light_color, self.light_radius)),
            strength: (self.strength != NO_NUMBER).then_some(self.strength),
            rubble: self.rubble,
            conductivity: self.conductivity,
            temperature: temperature(self.temperature),
            holds_temperature: self.holds_temperature != 0,
            ignites_at: temperature(self.ignites_at),
            when_hotter: change(self.hotter_at, self.hotter_into),
            when_colder: change(self.colder_at, self.colder_into),
            #[cfg(feature = "behaviours")]
            behaviour: crate::Behaviour::NONE,
            #[cfg(feature = "behaviours")]
            tags: Default::default(),
            #[cfg(feature = "behaviours")]
            symbol: None,
            #[cfg(feature = "behaviours")]
            custom: Default::default(),
        })
    }
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct ReactionRecord {
    reactants: [MaterialId; 2],
    products: [MaterialId; 2],
    chance: f32,
    life: u8,
    reserved: [u8; 3],
}

impl ReactionRecord {
    pub(super) const fn of(&Reaction { reactants, products, chance, life, .. }: &Reaction) -> Self {
        Self { reactants, products, chance, life, reserved: [0; 3] }
    }

    pub(super) const fn reaction(self) -> Reaction {
        Reaction::new(self.reactants, self.products).with_chance(self.chance).with_life(self.life)
    }
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct DebrisRecord {
    position: [i32; 2],
    velocity: [i16; 2],
    cell: Cell,
    temperature: u16,
    reserved: u16,
}

impl DebrisRecord {
    pub(super) fn of(&Particle { position, velocity, cell, carried }: &Particle) -> Self {
        Self { position, velocity, cell, temperature: carried.get(Plane::Heat), reserved: 0 }
    }

    pub(super) fn particle(self, options: &WorldOptions) -> Option<Particle> {
        let mut carried = Carried::at_rest(options);
        carried.set(Plane::Heat, self.temperature);
        (self.reserved == 0).then_some(Particle {
            position: self.position,
            velocity: self.velocity,
            cell: self.cell,
            carried,
        })
    }
}
