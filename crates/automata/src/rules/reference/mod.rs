//! The definition of the rules: one cell at a time, with no chunks, vectors or threads.
//!
//! Every other stepper must give the same cells, planes, events and awake chunks as this one. Read [`Reference::step`],
//! then a file for each phase. A place is `[x, y]`, and y points up.

mod age;
#[cfg(feature = "air")]
mod air;
#[cfg(feature = "behaviours")]
mod behaviours;
#[cfg(feature = "air")]
mod blow;
mod conduct;
mod fall;
mod flow;
mod react;
mod sheet;
mod slide;
mod spread;
mod waves;

use alloc::vec::Vec;

use self::sheet::Sheet;
use super::Phase;
use super::dice::Moment;
use crate::{Event, Materials, World, WorldOptions};

impl World {
    /// Takes one step with the plain stepper that defines the rules. It gives the same world as
    /// [`step`](Self::step), but is hundreds of times slower and allocates.
    pub fn step_reference(&mut self) {
        let mut reference = Reference {
            sheet: Sheet::copy_of(&self.storage, self.bounds(), &self.materials, &self.options),
            events: Vec::new(),
            #[cfg(feature = "behaviours")]
            habits: &super::behaviour::HabitTable::new(&self.materials),
            #[cfg(feature = "air")]
            air: air::Field::copy_of(&self.storage),
            materials: &self.materials,
            options: &self.options,
            moment: self.moment,
        };
        reference.step();
        reference.sheet.write_back(&mut self.storage);
        #[cfg(feature = "air")]
        reference.air.write_back(&mut self.storage);
        for event in reference.events {
            self.events.push(event);
        }
        // Open edges, explosives and debris are plain code already, which the fast stepper shares.
        self.drain_edges();
        self.forget_blasts();
        self.finish_step();
    }
}

/// One step under way.
struct Reference<'a> {
    sheet: Sheet<'a>,
    events: Vec<Event>,
    #[cfg(feature = "air")]
    air: air::Field,
    materials: &'a Materials,
    #[cfg(feature = "behaviours")]
    habits: &'a super::behaviour::HabitTable,
    options: &'a WorldOptions,
    /// Gives the dice.
    moment: Moment,
}

impl Reference<'_> {
    fn step(&mut self) {
        for phase in Phase::ALL {
            match phase {
                #[cfg(feature = "electricity")]
                Phase::Circuit => self.circuit(),
                Phase::Waves => self.waves(),
                #[cfg(feature = "air")]
                Phase::Air => self.move_air(),
                #[cfg(feature = "air")]
                Phase::Blow => self.blow(),
                #[cfg(feature = "behaviours")]
                Phase::Soak => self.soak(),
                #[cfg(feature = "behaviours")]
                Phase::Act => self.act(),
                #[cfg(not(feature = "electricity"))]
                Phase::Circuit => {}
                #[cfg(not(feature = "air"))]
                Phase::Air | Phase::Blow => {}
                #[cfg(not(feature = "behaviours"))]
                Phase::Soak | Phase::Act => {}
                Phase::Fall => {
                    self.age();
                    self.fall();
                }
                Phase::Spread => self.spread(),
                Phase::React => self.react(),
                Phase::Conduct => self.conduct(),
            }
        }
    }
}
