//! `lite-automata-physics`, without rapier. The probe `world` is subtracted, which leaves what bodies add to a game.

use alloc::boxed::Box;

use lite_automata::{World, WorldOptions};
use lite_automata_physics::{Bodies, BodiesOptions, BodyId, BodyOptions, BodyShape, CharacterOptions, Controls};

/// Builds a world and steps it.
#[cfg_attr(any(probe = "world", probe = "platformer"), unsafe(no_mangle))]
pub extern "C" fn stepped_world(width: u32, height: u32) -> Option<Box<World>> {
    let mut world = Box::new(World::new([width, height], WorldOptions::default()).ok()?);
    world.update();
    Some(world)
}

/// Builds a set with a crate and a character.
#[cfg_attr(probe = "platformer", unsafe(no_mangle))]
pub extern "C" fn bodies_new(world: &mut World, &[x, y]: &[f32; 2], hero: &mut BodyId) -> Option<Box<Bodies>> {
    let mut bodies = Bodies::new(world, BodiesOptions::default()).ok()?;
    bodies.add([x, y], BodyOptions::new(BodyShape::Box([x, y]))).ok()?;
    *hero = bodies.add_character([y, x], CharacterOptions::default()).ok()?;
    Some(Box::new(bodies))
}

/// Steers the character, steps, and returns its height.
#[cfg_attr(probe = "platformer", unsafe(no_mangle))]
pub extern "C" fn bodies_frame(world: &mut World, bodies: &mut Bodies, hero: &BodyId, walk: f32, jump: bool) -> f32 {
    let mut frame = || {
        bodies.get_mut(*hero)?.set_controls(Controls::default().with_walk(walk).with_jump(jump)).ok()?;
        bodies.step(world).ok()?;
        Some(bodies.get(*hero)?.position()[1])
    };
    frame().unwrap_or(f32::NAN)
}
