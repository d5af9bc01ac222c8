//! The fields of each table, by the names that they are stored under.
//!
//! Each function takes its record apart without `..`, so a new field does not compile until it has a line here. Give
//! it one of [`Fields::unless`], and a row in `docs/reference/sand-formats.md`. A name can never change.

use super::table::Fields;
use crate::planes::Plane;
use crate::rules::debris::Particle;
use crate::{Edges, Material, MaterialId, Reaction, WorldOptions};

/// What a world has one of, besides its options.
#[derive(Clone, Copy, Default)]
pub(super) struct Header {
    pub(super) rules_version: u32,
    pub(super) size: [u32; 2],
    pub(super) tick: u64,
    pub(super) offset: [i32; 2],
}

pub(super) fn header(header: &mut Header, fields: &mut impl Fields) {
    let Header { rules_version, size, tick, offset } = header;
    fields.always("rules_version", rules_version);
    fields.always("size", size);
    fields.always("tick", tick);
    fields.always("offset", offset);
}

pub(super) fn options(options: &mut WorldOptions, fields: &mut impl Fields) {
    let WorldOptions {
        seed,
        sub_steps,
        max_fall,
        edges: Edges { left, right, bottom, top },
        heat,
        waves,
        air,
        electricity,
        shielded_blasts,
        ambient,
        origin,
        cells_per_unit,
        debris_capacity,
        event_capacity,
    } = options;
    fields.always("seed", seed);
    fields.always("sub_steps", sub_steps);
    fields.always("max_fall", max_fall);
    fields.always("left_edge", left);
    fields.always("right_edge", right);
    fields.always("bottom_edge", bottom);
    fields.always("top_edge", top);
    fields.always("ambient", ambient);
    fields.always("origin", origin);
    fields.always("cells_per_unit", cells_per_unit);
    fields.always("debris_capacity", debris_capacity);
    fields.always("event_capacity", event_capacity);
    fields.unless("heat", heat, false);
    fields.unless("waves", waves, false);
    // A build without them refuses these sections by name, as it does any that it does not know.
    if cfg!(feature = "behaviours") {
        fields.unless("air", air, false);
        fields.unless("electricity", electricity, false);
        fields.unless("shielded_blasts", shielded_blasts, false);
    }
}

/// A new field that names another material must also be renumbered in `merge.rs`.
pub(super) fn material((id, material): &mut (MaterialId, Material), fields: &mut impl Fields) {
    let Material {
        name,
        archetype,
        density,
        friction,
        dispersion,
        flammability,
        lifetime,
        decays_into,
        palette,
        light,
        strength,
        rubble,
        conductivity,
        temperature,
        holds_temperature,
        ignites_at,
        when_hotter,
        when_colder,
        #[cfg(feature = "behaviours")]
        behaviour,
        #[cfg(feature = "behaviours")]
        tags,
        #[cfg(feature = "behaviours")]
        symbol,
        #[cfg(feature = "behaviours")]
        custom,
    } = material;
    fields.always("id", id);
    fields.always("name", name);
    fields.always("archetype", archetype);
    fields.always("density", density);
    fields.always("friction", friction);
    fields.always("dispersion", dispersion);
    fields.always("flammability", flammability);
    fields.always("lifetime", lifetime);
    fields.always("decays_into", decays_into);
    fields.always("palette", palette);
    fields.always("rubble", rubble);
    fields.always("conductivity", conductivity);
    fields.unless("light", light, None);
    fields.unless("strength", strength, None);
    fields.unless("temperature", temperature, None);
    fields.unless("holds_temperature", holds_temperature, false);
    fields.unless("ignites_at", ignites_at, None);
    fields.unless("when_hotter", when_hotter, None);
    fields.unless("when_colder", when_colder, None);
    #[cfg(feature = "behaviours")]
    super::behaviours::behaviour(behaviour, fields);
    #[cfg(feature = "behaviours")]
    super::labels::of_material(tags, symbol, custom, fields);
}

pub(super) fn reaction(reaction: &mut Reaction, fields: &mut impl Fields) {
    let Reaction {
        reactants,
        products,
        chance,
        life,
        #[cfg(feature = "behaviours")]
        keeps,
        #[cfg(feature = "behaviours")]
        conditions,
    } = reaction;
    fields.always("reactants", reactants);
    fields.always("products", products);
    fields.always("chance", chance);
    fields.unless("life", life, 0);
    #[cfg(feature = "behaviours")]
    super::behaviours::of_reaction(keeps, conditions, fields);
}

pub(super) fn debris(piece: &mut Particle, options: &WorldOptions, fields: &mut impl Fields) {
    let Particle { position, velocity, cell, carried } = piece;
    fields.always("position", position);
    fields.always("velocity", velocity);
    fields.always("cell", cell);
    for plane in Plane::carried().filter(|plane| plane.is_on(options)) {
        let mut value = carried.get(plane);
        fields.unless(plane.name(), &mut value, plane.at_rest(options));
        carried.set(plane, value);
    }
}
