//! The laws of fire, wind, blasts, electricity and latent heat. Most run on a scene, and again on one that is mirrored
//! and moved, so that no law leans on a side or on where chunks and nodes meet.

mod air;
mod blasts;
mod circuits;
mod fire;
mod heat;
mod reactions;
mod state;

use lite_automata::MaterialId as M;

use crate::waves::{Scene, both_ways};

impl Scene {
    fn count(&self, material: M) -> usize {
        crate::support::count(&self.world, material)
    }

    /// The highest row that has a material, or -1.
    fn top_of(&self, material: M) -> i32 {
        self.places_of(material).last().map_or(-1, |&[_, y]| y)
    }

    fn celsius(&self, place: [i32; 2]) -> f32 {
        self.world.temperature(self.place(place)).unwrap().to_celsius()
    }

    /// As the scene was written, to the right and upward.
    fn wind(&self, place: [i32; 2]) -> [f32; 2] {
        let [x, y] = self.world.wind(self.place(place)).unwrap();
        [x * self.rightward(), y]
    }
}
