//! Reading a sand world.

use lite_automata::{Cell, Event, MaterialId, Rect, World};
use lite_automata_physics::BodyId;

use super::LiteSand;
use super::materials::filter_of;
use crate::pointers::{given, grouped_mut, list, slice_mut};
use crate::status::{LiteStatus, guard};

/// The kinds of `LiteEvent`. Skip any that you do not know: later versions add more.
const LITE_REACTION: u32 = 1;
const LITE_EXPLOSION: u32 = 2;
/// Only a material that is defined with `version = 2` and `reports = "everything"` gives these two.
const LITE_IGNITION: u32 = 3;
const LITE_PHASE_CHANGE: u32 = 4;

/// What is at a point. Outside the world it is air.
#[repr(C)]
struct LiteCell {
    /// The cell's column, and its row from the bottom.
    column: i32,
    row: i32,
    /// 1 inside the world, else 0.
    is_inside: u32,
    material: u32,
    /// What is left of its lifetime. 0 is for ever.
    life: u32,
    /// Its sideways momentum, -128 to 127 and positive to the right.
    vx: i32,
    /// In degrees Celsius. Without `heat` it is the ambient one.
    temperature: f32,
    /// Of the liquid, in cells a step. Without `waves` it is 0.
    flow_x: f32,
    flow_y: f32,
    /// Of the air, likewise. Without `air` it is 0.
    wind_x: f32,
    wind_y: f32,
}

/// Where a ray stopped.
#[repr(C)]
#[derive(Default)]
struct LiteSandHit {
    /// The body that was hit, or 0.
    body: u64,
    /// -1 if nothing was hit. All else is then 0.
    material: i32,
    column: i32,
    row: i32,
    x: f32,
    y: f32,
    normal_x: f32,
    normal_y: f32,
    distance: f32,
}

/// Something that happened, to add sound, light or score to. Fields that its kind does not have are 0.
#[repr(C)]
#[derive(Default)]
struct LiteEvent {
    kind: u32,
    x: f32,
    y: f32,
    /// The two materials of a reaction, and what they became. The actor is also what caught fire, changed its phase
    /// or went off.
    actor: u32,
    target: u32,
    actor_product: u32,
    target_product: u32,
    /// Of an explosion.
    radius: f32,
    power: f32,
}

/// The light of the glowing cells in one chunk.
#[repr(C)]
struct LiteLight {
    x: f32,
    y: f32,
    radius: f32,
    /// 0xRRGGBBAA.
    color: u32,
}

/// What is at a point.
#[unsafe(no_mangle)]
extern "C" fn lite_sand_sample(sand: Option<&LiteSand>, x: f32, y: f32, out: Option<&mut LiteCell>) -> LiteStatus {
    guard(|| {
        let world = &given(sand, "sand")?.game.world;
        let sample = world.sample([x, y])?;
        let [flow_x, flow_y] = world.flow(sample.place).unwrap_or_default();
        let [wind_x, wind_y] = world.wind(sample.place).unwrap_or_default();
        *given(out, "out")? = LiteCell {
            column: sample.place[0],
            row: sample.place[1],
            is_inside: sample.is_inside.into(),
            material: sample.cell.material.0.into(),
            life: sample.cell.life.into(),
            vx: sample.cell.vx.into(),
            temperature: world.temperature(sample.place).unwrap_or(world.options().ambient).to_celsius(),
            flow_x,
            flow_y,
            wind_x,
            wind_y,
        };
        Ok(())
    })
}

/// Counts the cells that pass `filter`, from the cell that holds one corner to the cell that holds the opposite one,
/// both included. The corners may lie outside the world. Debris that a blast has thrown is left out until it lands.
#[unsafe(no_mangle)]
extern "C" fn lite_sand_count_rect(
    sand: Option<&LiteSand>,
    x0: f32,
    y0: f32,
    x1: f32,
    y1: f32,
    filter: u32,
    out: Option<&mut u32>,
) -> LiteStatus {
    guard(|| {
        let game = &given(sand, "sand")?.game;
        let world = &game.world;
        let filter = filter_of(filter, game)?;

        let a = world.units().place_of([x0, y0])?;
        let b = world.units().place_of([x1, y1])?;
        let origin = [0, 1].map(|axis| a[axis].min(b[axis]));
        let size = [0, 1].map(|axis| a[axis].abs_diff(b[axis]).saturating_add(1));

        *given(out, "out")? = world.count(Rect::new(origin, size), filter) as u32;
        Ok(())
    })
}

/// Copies all cells, bottom row first. Each is four bytes: material, life, vx and flags.
#[unsafe(no_mangle)]
unsafe extern "C" fn lite_sand_copy_cells(sand: Option<&LiteSand>, out: *mut u8, length: usize) -> LiteStatus {
    guard(|| {
        let world = &given(sand, "sand")?.game.world;
        // SAFETY: the caller promises this length.
        let bytes = grouped_mut::<_, 4>(unsafe { slice_mut(out, length, "out") }?, "out")?;
        // SAFETY: a `Cell` is four bytes in C's layout, each of which may have any value.
        let cells = unsafe { slice_mut(bytes.as_mut_ptr().cast::<Cell>(), bytes.len(), "out") }?;
        Ok(world.copy_cells(world.bounds(), cells)?)
    })
}

/// The first cell that passes the filter `stops_at`, from one point to another. It passes through `ignored_body`,
/// which may be 0.
#[unsafe(no_mangle)]
extern "C" fn lite_sand_raycast(
    sand: Option<&LiteSand>,
    x0: f32,
    y0: f32,
    x1: f32,
    y1: f32,
    stops_at: u32,
    ignored_body: u64,
    out: Option<&mut LiteSandHit>,
) -> LiteStatus {
    guard(|| {
        let game = &given(sand, "sand")?.game;
        let stops_at = filter_of(stops_at, game)?;
        let ignored = (ignored_body != 0).then(|| BodyId::from_bits(ignored_body));
        *given(out, "out")? = match game.bodies.raycast(&game.world, [x0, y0], [x1, y1], stops_at, ignored)? {
            None => LiteSandHit { material: -1, ..LiteSandHit::default() },
            Some(found) => LiteSandHit {
                body: found.body.map_or(0, BodyId::to_bits),
                material: found.hit.cell.material.0.into(),
                column: found.hit.place[0],
                row: found.hit.place[1],
                x: found.hit.point[0],
                y: found.hit.point[1],
                normal_x: found.hit.normal[0],
                normal_y: found.hit.normal[1],
                distance: found.hit.distance,
            },
        };
        Ok(())
    })
}

fn plain_event(world: &World, event: &Event) -> Option<LiteEvent> {
    let at = |kind, [x, y]: [f32; 2], actor: MaterialId| LiteEvent {
        kind,
        x,
        y,
        actor: actor.0.into(),
        ..LiteEvent::default()
    };
    let center = |place| world.units().center_of(place);
    Some(match *event {
        Event::Reaction { places, reactants, products, .. } => LiteEvent {
            target: reactants[1].0.into(),
            actor_product: products[0].0.into(),
            target_product: products[1].0.into(),
            ..at(LITE_REACTION, center(places[0]), reactants[0])
        },
        Event::Explosion(blast) => LiteEvent {
            radius: blast.radius,
            power: blast.power,
            ..at(LITE_EXPLOSION, blast.center, blast.cause.unwrap_or(MaterialId::AIR))
        },
        Event::Ignition { place, material, .. } => at(LITE_IGNITION, center(place), material),
        Event::PhaseChange { place, from, into, .. } => {
            LiteEvent { actor_product: into.0.into(), ..at(LITE_PHASE_CHANGE, center(place), from) }
        }
        _ => return None,
    })
}

/// The events of the last step and of the edits since. It writes at most `capacity`, and counts them all.
#[unsafe(no_mangle)]
unsafe extern "C" fn lite_sand_events(
    sand: Option<&LiteSand>,
    out: *mut LiteEvent,
    capacity: usize,
    count: Option<&mut usize>,
) -> LiteStatus {
    guard(|| {
        let world = &given(sand, "sand")?.game.world;
        // SAFETY: the caller promises this capacity.
        let out = unsafe { slice_mut(out, capacity, "out") }?;
        list(world.events().iter().filter_map(|event| plain_event(world, event)), out, count)
    })
}

/// A light for each chunk that has glowing cells. It writes at most `capacity`, and counts them all.
#[unsafe(no_mangle)]
unsafe extern "C" fn lite_sand_lights(
    sand: Option<&mut LiteSand>,
    out: *mut LiteLight,
    capacity: usize,
    count: Option<&mut usize>,
) -> LiteStatus {
    guard(|| {
        // SAFETY: the caller promises this capacity.
        let out = unsafe { slice_mut(out, capacity, "out") }?;
        let lights = given(sand, "sand")?.game.world.lights().map(|light| LiteLight {
            x: light.center[0],
            y: light.center[1],
            radius: light.radius,
            color: u32::from_be_bytes(light.color),
        });
        list(lights, out, count)
    })
}
