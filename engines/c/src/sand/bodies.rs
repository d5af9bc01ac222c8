//! Boxes, circles and characters in a sand world. An id is never 0, and stays valid through a rollback and a save.

use lite_automata_physics::{Body, BodyId, BodyShape, Contact, Controls};

use super::LiteSand;
use super::materials::filter_of;
use super::options::GivenBody;
use crate::pointers::{given, list, slice_mut};
use crate::status::{Failure, LiteStatus, Outcome, guard};
use crate::text::Text;

/// A body after the last step.
#[repr(C)]
struct LiteBody {
    /// Its centre.
    x: f32,
    y: f32,
    /// In units a second.
    velocity_x: f32,
    velocity_y: f32,
    /// The share of it that is in liquid, from 0 to 1.
    submerged: f32,
    /// The material that stopped it on each side, or -1 for none.
    ground: i32,
    wall: i32,
    ceiling: i32,
    /// 1 or 0 each.
    is_buried: u32,
    is_outside: u32,
    /// As it was made. A circle's are its diameter.
    width: f32,
    height: f32,
    /// How fast it ran into the ground in this step, in units a second. 0 if it has no ground.
    landing_speed: f32,
}

/// Cells that share a side with a body, or are inside it.
#[repr(C)]
struct LiteTouch {
    /// How many there are.
    cells: u32,
    /// Of the hottest, in degrees Celsius. With no cells it is the ambient one.
    temperature: f32,
}

fn missing() -> Failure {
    Failure::value("the world has no such body; it was removed, or added after the moment that was restored")
}

fn body_mut(sand: Option<&mut LiteSand>, body: u64) -> Outcome<&mut Body> {
    given(sand, "sand")?.game.bodies.get_mut(BodyId::from_bits(body)).ok_or_else(missing)
}

/// Adds a box or a circle. `options` give a `size` or a `radius`, and may give `density`, `friction`, `bounce` and
/// `step_height`.
#[unsafe(no_mangle)]
extern "C" fn lite_sand_add_body(
    sand: Option<&mut LiteSand>,
    x: f32,
    y: f32,
    options: Text,
    out: Option<&mut u64>,
) -> LiteStatus {
    guard(|| {
        let out = given(out, "out")?;
        let options: GivenBody = options.require("the body's options")?;
        *out = given(sand, "sand")?.game.bodies.add([x, y], options.of_body()?)?.to_bits();
        Ok(())
    })
}

/// Adds a character. `options` may be null, or give those of a body and `max_slope`, `walk_speed`, `acceleration`,
/// `jump_speed`, `swim_speed` and `dig_speed`.
#[unsafe(no_mangle)]
extern "C" fn lite_sand_add_character(
    sand: Option<&mut LiteSand>,
    x: f32,
    y: f32,
    options: Text,
    out: Option<&mut u64>,
) -> LiteStatus {
    guard(|| {
        let out = given(out, "out")?;
        let options: GivenBody = options.read("the character's options")?.unwrap_or_default();
        let game = &mut given(sand, "sand")?.game;
        let options = options.of_character(game.world.options().cells_per_unit)?;
        *out = game.bodies.add_character([x, y], options)?.to_bits();
        Ok(())
    })
}

/// Removes a body. Its cells become air in the next step.
#[unsafe(no_mangle)]
extern "C" fn lite_sand_remove_body(sand: Option<&mut LiteSand>, body: u64) -> LiteStatus {
    guard(|| given(sand, "sand")?.game.bodies.remove(BodyId::from_bits(body)).then_some(()).ok_or_else(missing))
}

/// The ids of the bodies. It writes at most `capacity`, and counts them all.
#[unsafe(no_mangle)]
unsafe extern "C" fn lite_sand_bodies(
    sand: Option<&LiteSand>,
    out: *mut u64,
    capacity: usize,
    count: Option<&mut usize>,
) -> LiteStatus {
    guard(|| {
        // SAFETY: the caller promises this capacity.
        let out = unsafe { slice_mut(out, capacity, "out") }?;
        list(given(sand, "sand")?.game.bodies.iter().map(|(id, _)| id.to_bits()), out, count)
    })
}

/// Where a body is, and what has stopped it.
#[unsafe(no_mangle)]
extern "C" fn lite_sand_body(sand: Option<&LiteSand>, body: u64, out: Option<&mut LiteBody>) -> LiteStatus {
    guard(|| {
        let body = given(sand, "sand")?.game.bodies.get(BodyId::from_bits(body)).ok_or_else(missing)?;
        let material = |contact: Option<Contact>| contact.map_or(-1, |contact| contact.material.0.into());
        let contacts = body.contacts();
        let [width, height] = match body.options().shape {
            BodyShape::Box(size) => size,
            BodyShape::Circle(radius) => [2.0 * radius; 2],
            _ => return Err(Failure::value("the body is neither a box nor a circle; remove it")),
        };
        *given(out, "out")? = LiteBody {
            x: body.position()[0],
            y: body.position()[1],
            velocity_x: body.velocity()[0],
            velocity_y: body.velocity()[1],
            submerged: body.submerged(),
            ground: material(contacts.ground),
            wall: material(contacts.wall),
            ceiling: material(contacts.ceiling),
            is_buried: contacts.is_buried.into(),
            is_outside: body.is_outside().into(),
            width,
            height,
            landing_speed: contacts.ground.map_or(0.0, |ground| ground.speed),
        };
        Ok(())
    })
}

/// The cells that pass `filter` and touch a body, where the last step left it. Nothing harms a body, so a game asks this.
#[unsafe(no_mangle)]
extern "C" fn lite_sand_body_touches(
    sand: Option<&LiteSand>,
    body: u64,
    filter: u32,
    out: Option<&mut LiteTouch>,
) -> LiteStatus {
    guard(|| {
        let game = &given(sand, "sand")?.game;
        let filter = filter_of(filter, game)?;
        let body = game.bodies.get(BodyId::from_bits(body)).ok_or_else(missing)?;
        let mut cells = 0;
        let mut hottest = None;
        for touch in body.touches(&game.world).filter(|touch| filter.matches(touch.material, game.world.materials())) {
            cells += touch.cells;
            hottest = hottest.max(Some(touch.temperature));
        }
        let temperature = hottest.unwrap_or(game.world.options().ambient).to_celsius();
        *given(out, "out")? = LiteTouch { cells, temperature };
        Ok(())
    })
}

/// Writes 1 if the world has this body, and else 0.
#[unsafe(no_mangle)]
extern "C" fn lite_sand_has_body(sand: Option<&LiteSand>, body: u64, out: Option<&mut u32>) -> LiteStatus {
    guard(|| {
        *given(out, "out")? = given(sand, "sand")?.game.bodies.get(BodyId::from_bits(body)).is_some().into();
        Ok(())
    })
}

/// Puts a body's centre at a point.
#[unsafe(no_mangle)]
extern "C" fn lite_sand_set_body_position(sand: Option<&mut LiteSand>, body: u64, x: f32, y: f32) -> LiteStatus {
    guard(|| Ok(body_mut(sand, body)?.set_position([x, y])?))
}

/// Sets a body's velocity, in units a second.
#[unsafe(no_mangle)]
extern "C" fn lite_sand_set_body_velocity(sand: Option<&mut LiteSand>, body: u64, x: f32, y: f32) -> LiteStatus {
    guard(|| Ok(body_mut(sand, body)?.set_velocity([x, y])?))
}

/// Sets what a character's player holds down, until the next call. `walk` is -1 to 1; the others are on unless 0.
#[unsafe(no_mangle)]
extern "C" fn lite_sand_set_body_controls(
    sand: Option<&mut LiteSand>,
    body: u64,
    walk: f32,
    jump: u32,
    dive: u32,
) -> LiteStatus {
    let controls = Controls::default().with_walk(walk).with_jump(jump != 0).with_dive(dive != 0);
    guard(|| Ok(body_mut(sand, body)?.set_controls(controls)?))
}
