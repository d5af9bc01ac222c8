//! `lite-automata`.

use alloc::boxed::Box;
use alloc::vec::Vec;

use lite_automata::{MaterialId, Rect, Shape, World, WorldOptions};

/// Builds a world.
#[cfg_attr(
    any(probe = "game", probe = "everything", probe = "saves", probe = "waves", probe = "lifelike"),
    unsafe(no_mangle)
)]
pub extern "C" fn world_new(width: u32, height: u32, seed: u64) -> Option<Box<World>> {
    World::new([width, height], WorldOptions::default().with_seed(seed)).ok().map(Box::new)
}

/// Paints a circle, a line or a rectangle.
#[cfg_attr(
    any(probe = "game", probe = "everything", probe = "saves", probe = "waves", probe = "lifelike"),
    unsafe(no_mangle)
)]
pub extern "C" fn world_paint(
    world: &mut World,
    kind: u8,
    &[x, y, a, b]: &[i32; 4],
    radius: u32,
    material: u8,
) -> bool {
    let shape = match kind {
        0 => Shape::circle([x, y], radius),
        1 => Shape::line([x, y], [a, b], radius),
        _ => Shape::rect(Rect::new([x, y], [a as u32, b as u32])),
    };
    world.paint(shape, MaterialId(material)).is_ok()
}

/// Steps and draws.
#[cfg_attr(
    any(probe = "game", probe = "everything", probe = "saves", probe = "waves", probe = "lifelike"),
    unsafe(no_mangle)
)]
pub extern "C" fn world_frame(world: &mut World, rgba: &mut [[u8; 4]; 1 << 18]) -> bool {
    world.update();
    world.render_dirty(rgba).is_ok()
}

/// Saves.
#[cfg_attr(
    any(probe = "game", probe = "everything", probe = "saves", probe = "waves", probe = "lifelike"),
    unsafe(no_mangle)
)]
pub extern "C" fn world_save(world: &World) -> Box<Vec<u8>> {
    Box::new(world.save())
}

/// Loads.
#[cfg_attr(
    any(probe = "game", probe = "everything", probe = "saves", probe = "waves", probe = "lifelike"),
    unsafe(no_mangle)
)]
pub extern "C" fn world_load(bytes: &&[u8]) -> Option<Box<World>> {
    World::load(bytes).ok().map(Box::new)
}

/// Explodes, casts a ray, and hashes.
#[cfg(feature = "automata-everything")]
#[cfg_attr(any(probe = "everything", probe = "saves", probe = "waves", probe = "lifelike"), unsafe(no_mangle))]
pub extern "C" fn world_fight(world: &mut World, from: &[f32; 2], to: &[f32; 2]) -> u64 {
    if let Ok(Some(hit)) = world.raycast(*from, *to, MaterialId::STONE) {
        _ = world.explode(lite_automata::Explosion::new(hit.place, 9));
    }
    world.state_hash()
}

/// Copies one chunk to another, by way of its bytes.
#[cfg(feature = "automata-saves")]
#[cfg_attr(any(probe = "saves", probe = "waves", probe = "lifelike"), unsafe(no_mangle))]
pub extern "C" fn world_copy_chunk(world: &mut World, from: &Rect, to: &Rect, bytes: &mut Vec<u8>) -> bool {
    world.export_chunk(*from, bytes).is_ok() && world.import_chunk(*to, bytes).is_ok()
}

/// Builds a world with waves.
#[cfg(feature = "automata-waves")]
#[cfg_attr(any(probe = "waves", probe = "lifelike"), unsafe(no_mangle))]
pub extern "C" fn world_with_waves(width: u32, height: u32) -> Option<Box<World>> {
    World::new([width, height], WorldOptions::default().with_waves(true)).ok().map(Box::new)
}

/// Pushes the liquid in an area against its flow.
#[cfg(feature = "automata-waves")]
#[cfg_attr(any(probe = "waves", probe = "lifelike"), unsafe(no_mangle))]
pub extern "C" fn world_paddle(world: &mut World, area: &Rect) -> bool {
    world.flow(area.origin).is_some_and(|[x, y]| world.push_liquid(*area, [-x, -y]).is_ok())
}

/// Builds a world with every lifelike part, and their materials.
#[cfg(feature = "automata-lifelike")]
#[cfg_attr(probe = "lifelike", unsafe(no_mangle))]
pub extern "C" fn world_lifelike(width: u32, height: u32) -> Option<Box<World>> {
    World::lifelike([width, height]).ok().map(Box::new)
}

/// Pushes the air in an area against its wind.
#[cfg(feature = "automata-lifelike")]
#[cfg_attr(probe = "lifelike", unsafe(no_mangle))]
pub extern "C" fn world_puff(world: &mut World, area: &Rect) -> bool {
    world.wind(area.origin).is_some_and(|[x, y]| world.push_air(*area, [-x, -y]).is_ok())
}
