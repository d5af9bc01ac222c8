//! A busy world and a nearly quiet one, each under both sets of rules.

use lite_automata::{Chunk, MaterialId as M, Rect, Shape, World, WorldOptions};

use crate::Result;

#[derive(Clone, Copy)]
pub(crate) struct Scene {
    pub(crate) name: &'static str,
    is_lifelike: bool,
    is_quiet: bool,
    /// It ends here if it is not asleep by then.
    pub(crate) most_steps: u32,
}

pub(crate) const MIXED: Scene =
    Scene { name: "classic mixed", is_lifelike: false, is_quiet: false, most_steps: u32::MAX };
/// Its box comes to rest soon after its last step.
pub(crate) const QUIET: Scene = Scene { name: "classic quiet", is_quiet: true, most_steps: 100, ..MIXED };
pub(crate) const LIFELIKE_MIXED: Scene = Scene { name: "lifelike mixed", is_lifelike: true, ..MIXED };
pub(crate) const LIFELIKE_QUIET: Scene = Scene { name: "lifelike quiet", is_lifelike: true, ..QUIET };
pub(crate) const ALL: [Scene; 4] = [MIXED, QUIET, LIFELIKE_MIXED, LIFELIKE_QUIET];

impl Scene {
    pub(crate) fn build(self, side: u32) -> Result<World> {
        let size = [side; 2];
        let mut world =
            if self.is_lifelike { World::lifelike(size) } else { World::new(size, WorldOptions::default()) }?;
        let mut busy = world.bounds();
        if self.is_quiet {
            // The lower half is stone, and all that moves is shut in a box of one chunk.
            world.paint(Shape::rect(Rect::new([0, 0], [side, side / 2])), M::STONE)?;
            let corner = (side / 2).next_multiple_of(Chunk::SIDE) as i32;
            world.paint(Shape::rect(Rect::new([corner; 2], [Chunk::SIDE; 2])), M::STONE)?;
            busy = Rect::new([corner + 2; 2], [Chunk::SIDE - 4; 2]);
        }
        for place in busy.places() {
            let material = match world.roll(place, 0) % 100 {
                0..25 => M::SAND,
                25..50 => M::WATER,
                50..60 => M::OIL,
                // Fire sets heat and air to work.
                60 if self.is_lifelike && !self.is_quiet => M::FIRE,
                _ => M::AIR,
            };
            world.set(place, material)?;
        }
        Ok(world)
    }
}
