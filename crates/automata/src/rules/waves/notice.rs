//! Where the field meets the rest of the world: edits, the other phases, and chunks that sleep.

use super::numbers::{
    FULL_TIMER, IMBALANCE, PRESSURE_LIMIT, SPEED_LIMIT, SPEED_PER_FALL, SPEED_PER_VX, WEIGHTLESS_PRESSURE,
    weight_in_row,
};
use super::{Places, Round, Side, Surface};
use crate::planes::Plane;
use crate::storage::SIDE;
use crate::{Archetype, Cell};

/// Starts the timer of liquid that is new, has new surroundings or lies on a lighter fluid. The places of a column
/// must be noticed from the bottom up.
pub(crate) fn notice(places: &mut impl Places, place: [i32; 2]) {
    if !places.is_liquid(place) {
        if places.surface(place).seen != 0 {
            places.set_surface(place, Surface::AT_REST);
            // What is solid keeps the pressure, for the liquid that may come back in its place.
            if places.is_airy(place) {
                places.set_signed(Plane::Pressure, place, 0);
            }
        }
        return;
    }
    if is_new(places, place) {
        admit_column(places, place);
    }

    let cell = places.cell(place);
    let surface = places.surface(place);
    let air = [Side::Left, Side::Right, Side::Above].map(|side| places.is_airy(side.of(place)));
    let seen = Surface::signature(cell.material, air);
    let below = places.material(Side::Below.of(place));
    let is_top_heavy = below.archetype != Archetype::Powder && places.material(place).sinks_through(below);
    let has_motion = cell.vx != 0 || cell.fall_speed() != 0;
    if seen != surface.seen || is_top_heavy || has_motion {
        places.set_surface(place, Surface { seen, timer: FULL_TIMER as u8, ..surface });
        places.wake(place);
    }
    if has_motion {
        take_motion(places, place, cell);
    }
}

/// Whether a place holds liquid that the field has not seen.
fn is_new(places: &impl Places, place: [i32; 2]) -> bool {
    places.is_liquid(place) && places.surface(place).seen == 0
}

/// Takes in a column of new liquid. If it stands on something, it starts with the pressure of its depth: from 0, a deep
/// lake would ring and froth.
fn admit_column(places: &mut impl Places, [x, bottom]: [i32; 2]) {
    let is_supported = !places.is_airy([x, bottom - 1]);
    let height = (bottom..).take_while(|&y| is_new(places, [x, y])).count() as i32;
    for y in (bottom..bottom + height).rev() {
        places.set_surface([x, y], Surface::arrived(0));
        if is_supported {
            let above = [x, y + 1];
            let of_depth = if places.is_liquid(above) { pressure_under(places, above) } else { 0 };
            let pressure = places.signed(Plane::Pressure, [x, y]).max(of_depth);
            places.set_signed(Plane::Pressure, [x, y], pressure.min(PRESSURE_LIMIT.into()));
        }
    }
}

/// The field takes over the motion that an edit or a blast has given to a cell.
fn take_motion(places: &mut impl Places, place: [i32; 2], cell: Cell) {
    let rightward = i32::from(cell.vx) * i32::from(SPEED_PER_VX);
    let upward = -i32::from(cell.fall_speed()) * i32::from(SPEED_PER_FALL);
    for (plane, push) in [(Plane::FlowX, rightward), (Plane::FlowY, upward)] {
        let speed = places.signed(plane, place) + push;
        places.set_signed(plane, place, speed.clamp((-SPEED_LIMIT).into(), SPEED_LIMIT.into()));
    }
    places.set_cell(place, Cell::still(cell.material, cell.life, cell.variant()));
}

/// The pressure of a fluid. That of air is 0.
fn pressure(places: &impl Places, place: [i32; 2]) -> i32 {
    if places.is_liquid(place) { places.signed(Plane::Pressure, place) } else { 0 }
}

fn weight(places: &impl Places, place: [i32; 2]) -> i32 {
    if places.is_liquid(place) { weight_in_row(places.material(place).weight().into(), place[1]).into() } else { 0 }
}

/// The pressure that would hold up the fluid at a place.
fn pressure_under(places: &impl Places, place: [i32; 2]) -> i32 {
    let own = pressure(places, place);
    own + weight(places, place).min((i32::from(WEIGHTLESS_PRESSURE) - own).max(0))
}

/// Pressure can build up with no motion against a chunk that sleeps, as in a pipe. This looks for that along one side
/// of a chunk that has no timer, and returns whether it has started one. `corner` is the chunk's bottom left place.
pub(crate) fn feel_border(places: &mut impl Places, corner: [i32; 2], side: Side, round: &Round) -> bool {
    const LAST: i32 = SIDE as i32 - 1;
    let mut has_started = false;
    for along in 0..=LAST {
        let [x, y] = [[0, along], [LAST, along], [along, 0], [along, LAST]][side as usize];
        let place = [corner[0] + x, corner[1] + y];
        if presses_on(places, place, side) {
            places.wake(place);
            if round.stirs {
                places.set_surface(place, Surface { timer: FULL_TIMER as u8, ..places.surface(place) });
                has_started = true;
            }
        }
    }
    has_started
}

/// Whether a place holds liquid whose pressure is out of balance with that of a fluid on one side of it.
fn presses_on(places: &impl Places, place: [i32; 2], side: Side) -> bool {
    let other = side.of(place);
    if !places.is_liquid(place) || !(places.is_liquid(other) || places.is_airy(other)) {
        return false;
    }
    let difference = match side {
        Side::Left | Side::Right => pressure(places, place) - pressure(places, other),
        Side::Below => pressure_under(places, place) - pressure(places, other),
        Side::Above => pressure(places, place) - pressure_under(places, other),
    };
    // At a surface, the fill accounts for up to the weight of a cell.
    let is_surface = places.cell(place).material != places.cell(other).material;
    let allowance = if is_surface { weight(places, place).max(weight(places, other)) } else { 0 };
    difference.abs() >= i32::from(IMBALANCE) + allowance
}

/// A grain on liquid that flows faster than `least_speed` gets just the momentum to slide by one cell.
pub(crate) fn nudge_grain(places: &mut impl Places, place: [i32; 2], least_speed: i32) {
    let below = Side::Below.of(place);
    if places.archetype(place) != Archetype::Powder || !places.is_liquid(below) {
        return;
    }
    let sum = places.signed(Plane::FlowX, below) + places.signed(Plane::FlowX, Side::Left.of(below));
    if sum.abs() > 2 * least_speed {
        let vx = sum.signum() as i8 * (places.material(place).drag() + 1) as i8;
        places.set_cell(place, Cell { vx, ..places.cell(place) });
    }
}
