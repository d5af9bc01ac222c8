//! Materials that explode by themselves, and what a blast does beyond the classic rules.
//!
//! An explosive cell waits in the grid for its turn. So the queue needs no room of its own, none is ever lost, and
//! saves, snapshots and shifts keep it without knowing.

use super::shielding::Reach;
use crate::planes::Plane;
use crate::rules::behaviour::IGNITION_MARGIN;
use crate::rules::dice::mix;
use crate::rules::{beats, odds};
use crate::storage::{SIDE, ones};
use crate::{Archetype, Blast, Explosion, MaterialId, World};

/// The most explosives that go off in a step.
pub const BLASTS_PER_STEP: usize = 4;

impl World {
    /// Sets off the first explosives, row by row from the bottom left.
    pub(crate) fn set_off_explosives(&mut self) {
        for [y, x] in self.first_explosives().into_iter().flatten() {
            // No blast harms an explosive, so each is still there.
            let cell = self.storage.get([x, y]);
            let Some(explosive) = self.materials.of(cell.material).behaviour.explosive else { continue };
            self.create([x, y], self.materials.decayed(cell));
            let explosion = Explosion::new([x, y], explosive.radius.into()).with_power(explosive.power);
            let blast = self.set_off(explosion.with_is_shielded(true), Some(cell.material));
            self.latest_blasts.push(blast);
        }
    }

    /// The row and the column of each, in order.
    fn first_explosives(&self) -> [Option<[i32; 2]>; BLASTS_PER_STEP] {
        let explosives = &self.storage.ranking.explosives;
        let mut first = [None; BLASTS_PER_STEP];
        if !self.storage.presence.contains_any(&self.storage.ranking.makes_explosives) {
            return first;
        }
        // An explosive keeps its chunk awake.
        for chunk @ [strip, band] in self.chunk_places().filter(|&chunk| self.storage.chunk(chunk).is_awake()) {
            let rows = self.storage.find_in_table(chunk, explosives).into_iter().enumerate();
            let cells = rows.flat_map(|(row, columns)| ones(columns).map(move |column| [row, column]));
            for [row, column] in cells.take(BLASTS_PER_STEP) {
                // Each slot keeps the earlier of two places, and hands on the later.
                let mut place = Some([(band * SIDE + row) as i32, (strip * SIDE + column) as i32]);
                for slot in &mut first {
                    if slot.is_none_or(|kept| place.is_some_and(|place| place < kept)) {
                        core::mem::swap(slot, &mut place);
                    }
                }
            }
        }
        first
    }

    /// Does to one place all that an explosion does, and counts it in `blast`. A shielded one has a `reach`.
    pub(super) fn blast_with_behaviours(
        &mut self,
        place: [i32; 2],
        roll: u32,
        explosion: &Explosion,
        reach: Option<&Reach>,
        blast: &mut Blast,
    ) {
        // 1. It swells the air, and spares explosives and what is shielded.
        let reaches = |place| reach.is_none_or(|reach| reach.contains(place));
        #[cfg(feature = "air")]
        self.swell_air(place, explosion, reaches);
        let material = self.materials.of(self.storage.get(place).material);
        if !reaches(place) || material.is_explosive() {
            return;
        }

        // 2. It lights fuel by the chance of its flammability: just hot enough that it is seen to catch in the next step.
        if let Some(fuel) = material.behaviour.fuel.filter(|_| beats(roll, odds(material.flammability))) {
            blast.ignited += 1;
            let just_alight = material.ignites_at.map_or(0, |at| at.0 + IGNITION_MARGIN / 2);
            let heat = self.storage.value(Plane::Heat, place).unwrap_or(0);
            self.storage.set_value(Plane::Heat, place, heat.max(just_alight));
            // A fuel that needs no air is not thrown, so that a charge of gunpowder goes off where it lies.
            if !fuel.needs_air {
                return;
            }
        }

        // 3. It does what a classic blast does, and adds flames.
        let is_wet = material.archetype == Archetype::Liquid;
        self.blast(place, roll, explosion, blast);
        if !is_wet {
            self.add_to_fireball(place, mix(roll), explosion);
        }
    }

    /// Where fire is a flame, a blast turns a third of the air within half its radius into a ball of it. A
    /// place that held liquid is left out.
    fn add_to_fireball(&mut self, place: [i32; 2], luck: u32, explosion: &Explosion) {
        let is_near = 4 * explosion.distance_squared(place) <= explosion.radius_squared;
        let is_air = self.storage.get(place).material == MaterialId::AIR;
        if is_near && is_air && (luck >> 8).is_multiple_of(3) && self.materials.of(MaterialId::FIRE).is_flame() {
            self.create(place, crate::Cell::still(MaterialId::FIRE, crate::rules::ignited_life(luck), luck as u8));
        }
    }

    /// A blast swells the air of each node that it wholly reaches. One that it reaches in part may have a wall in it.
    #[cfg(feature = "air")]
    fn swell_air(&mut self, place: [i32; 2], explosion: &Explosion, reaches: impl Fn([i32; 2]) -> bool) {
        use crate::rules::air::{LONGEST_BLAST, NODE};
        if !self.options.air || place.iter().any(|at| at % NODE != 0) {
            return;
        }
        let is_reached =
            |at| self.contains(at) && explosion.distance_squared(at) <= explosion.radius_squared && reaches(at);
        if crate::Rect::new(place, [NODE as u32; 2]).places().all(is_reached) {
            let node = place.map(|at| at / NODE);
            let mut numbers = self.storage.grid.air.get(node);
            let steps =
                explosion.launch_speed() as i32 * i32::from(LONGEST_BLAST) / i32::from(crate::rules::DEBRIS_TOP_SPEED);
            numbers.blast = numbers.blast.max(steps as i16);
            self.storage.set_air(node, numbers);
        }
    }
}

impl Explosion {
    fn distance_squared(&self, place: [i32; 2]) -> u64 {
        (0..2).map(|axis| u64::from(place[axis].abs_diff(self.center[axis])).pow(2)).sum()
    }
}
