//! The sums of the field, for one face or one node. Nothing here leaves 16 bits; the wrapping forms only keep checks out
//! of the loops, so that they run in vectors.

use super::{
    BREEZE_DIVISOR, CELL_A_STEP, DRAG_DIVISOR, FAINT_PRESSURE, FULL_WIND, LEAK_DIVISOR, PRESSURE_LIMIT, SPEED_LIMIT,
    VISCOSITY,
};

/// A face next to the one that is being carried.
#[derive(Clone, Copy)]
pub(crate) struct Nearby {
    pub(crate) speed: i16,
    /// All ones if air can pass between the two faces, or 0.
    pub(crate) is_joined: i16,
}

/// The speeds through a face and those round it.
#[derive(Clone, Copy)]
pub(crate) struct Faces {
    pub(crate) own: i16,
    /// The faces before and after it, along its axis and across it.
    pub(crate) along: [Nearby; 2],
    pub(crate) across: [Nearby; 2],
    /// The sum of the speeds through the four nearest faces of the other axis.
    pub(crate) crossing: i16,
}

/// `a * b / 65,536`, rounded to the nearest. Rounding down would push all air one way for ever.
#[inline(always)]
fn scaled(a: i16, b: i16) -> i16 {
    let high = (i32::from(a).wrapping_mul(i32::from(b)) >> 16) as i16;
    high.wrapping_add((a.wrapping_mul(b).cast_unsigned() >> 15).cast_signed())
}

/// What a speed gains from the flow along one axis, by Lax and Wendroff's scheme. Taking the speed from upwind would be
/// simpler, but blurs so much that smoke would not curl. `flow` is four times the speed of that flow.
#[inline(always)]
fn brought(own: i16, [before, after]: [Nearby; 2], flow: i16) -> i16 {
    // Where there is no neighbour, as at an open edge, air comes in still and leaves as it is. Any other choice lets a
    // draught feed itself for ever.
    let speed_of = |other: Nearby, is_upwind: bool| {
        (other.speed & other.is_joined) | (if is_upwind { 0 } else { own } & !other.is_joined)
    };
    let [before, after] = [speed_of(before, flow > 0), speed_of(after, flow < 0)];
    let slope = before.wrapping_sub(after);
    let bend = before.wrapping_sub(own).wrapping_add(after.wrapping_sub(own));
    // The scheme's own smoothing is doubled, because both axes act at once.
    let smoothing = (scaled(flow, flow) << 2).wrapping_add(VISCOSITY);
    scaled(flow, slope).wrapping_add(scaled(smoothing, bend))
}

/// The speed through an open face, once the flow has carried it and `force` has pushed it.
#[inline(always)]
pub(crate) fn carried(faces: Faces, force: i16, breeze: i16) -> i16 {
    let Faces { own, along, across, crossing } = faces;
    let flow = brought(own, along, own << 2).wrapping_add(brought(own, across, crossing));
    let from_sky = if breeze == 0 { 0 } else { breeze.wrapping_sub(own) / BREEZE_DIVISOR };
    limited(own.wrapping_add(flow).wrapping_add(force).wrapping_add(from_sky), SPEED_LIMIT)
}

/// A node's pressure once it has gained its inflow, and the pressure that its faces feel. That one looks a little ahead,
/// which damps short waves of sound and leaves the flow alone.
#[inline(always)]
pub(crate) fn pressed(pressure: i16, inflow: i16) -> [i16; 2] {
    let pressure = limited(pressure.wrapping_add(inflow), PRESSURE_LIMIT);
    [pressure, pressure.wrapping_add(inflow / 4)]
}

/// The speed through an open face, once it has gained the difference in what the nodes on its two sides feel.
#[inline(always)]
pub(crate) fn pushed(speed: i16, [before, after]: [i16; 2]) -> i16 {
    limited(speed.wrapping_add(before.wrapping_sub(after) / 4), SPEED_LIMIT)
}

#[inline(always)]
pub(crate) fn dragged(speed: i16) -> i16 {
    speed.wrapping_sub(speed / DRAG_DIVISOR).wrapping_sub(speed.signum())
}

#[inline(always)]
pub(crate) fn leaked(pressure: i16) -> i16 {
    // Rounding could keep a pressure of a few units ringing for ever.
    if pressure.wrapping_abs() < FAINT_PRESSURE {
        0
    } else {
        pressure.wrapping_sub(pressure / LEAK_DIVISOR).wrapping_sub(pressure.signum())
    }
}

/// The wind between two opposite faces, in 128ths of a cell a step.
#[inline(always)]
pub(crate) fn wind_in_node(before: i16, after: i16) -> i16 {
    limited(before.wrapping_add(after) / (2 * CELL_A_STEP / 128), FULL_WIND)
}

#[inline(always)]
fn limited(number: i16, limit: i16) -> i16 {
    number.max(limit.wrapping_neg()).min(limit)
}
