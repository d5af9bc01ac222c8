//! What `cargo xtask bench-wasm` times. It is built for speed, so it has no budget of size.

use alloc::boxed::Box;

use lite_automata::{MaterialId, Rect, Shape, World};

/// A lifelike world of the sandbox's size. A third of it is a block of water in a corner.
#[cfg_attr(probe = "sloshing", unsafe(no_mangle))]
pub extern "C" fn sloshing_new() -> Option<Box<World>> {
    let mut world = World::lifelike([768, 512]).ok()?;
    world.paint(Shape::rect(Rect::new([0, 0], [328, 400])), MaterialId::WATER).ok()?;
    Some(Box::new(world))
}

/// Takes a step, and counts the chunks that are awake.
#[cfg_attr(probe = "sloshing", unsafe(no_mangle))]
pub extern "C" fn sloshing_step(world: &mut World) -> usize {
    world.step();
    world.awake_chunks()
}
