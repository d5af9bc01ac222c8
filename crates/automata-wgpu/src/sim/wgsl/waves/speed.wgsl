// Speed and pressure, as in `rules/reference/waves/flow.rs`, which credits the methods. A shift to the right rounds
// down, also below 0.

fn thickness_at(axis: i32, place: vec2i) -> i32 {
    return max(thickness_of(site_at(place)), thickness_of(site_at(place + unit(axis))));
}

// How much faster than `own` another face is, in 32s. Only a wet one counts.
fn difference(layer: u32, axis: i32, other: vec2i, own: i32) -> i32 {
    return select(0, (pair_at(layer, other)[axis] - own + 15 + parity()) >> 5u, is_wet(axis, other));
}

// The speed of a face, once it has taken a share from the faces before and after it in `direction`.
fn carried_speed(layer: u32, axis: i32, place: vec2i, direction: i32) -> i32 {
    let own = pair_at(layer, place)[axis];
    if !is_wet(axis, place) {
        return own;
    }
    let ahead = unit(direction);

    // 1. How fast the flow passes this face in that direction, in 64ths of a cell.
    var pace = (own + 31 + parity()) >> 6u;
    if direction != axis {
        let next = place + unit(axis);
        let near = pair_at(layer, place) + pair_at(layer, next);
        let corners = near + pair_at(layer, place - ahead) + pair_at(layer, next - ahead);
        pace = (corners[direction] + 127 + parity()) >> 8u;
    }

    // 2. The face upstream gets that share. Both get the share of viscosity.
    let viscosity = min(thickness_at(axis, place), MOST_VISCOSITY);
    let most = 64 - 2 * viscosity;
    let from_before = difference(layer, axis, place - ahead, own) * (viscosity + clamp(pace, 0, most));
    let from_after = difference(layer, axis, place + ahead, own) * (viscosity + clamp(-pace, 0, most));
    return own + ((from_before + from_after + parity()) >> 1u);
}

// Speed travels with the flow, and evens out between neighbours. It runs once for each axis.
@compute @workgroup_size(SEGMENT, TILE_ROWS)
fn carry_speed(thread: Thread) {
    let place = place_in(LIST_RUNNING, thread);
    if !is_inside(place) {
        return;
    }
    let layer = SPEEDS + beat.turn;
    let speeds = vec2i(carried_speed(layer, X, place, sweep_axis()), carried_speed(layer, Y, place, sweep_axis()));
    put_pair(SPEEDS + 1u - beat.turn, place, speeds);
}

// Slows a wet face, and stops any other.
fn dragged(axis: i32, place: vec2i, speed: i32) -> i32 {
    if !is_wet(axis, place) {
        return 0;
    }
    let size = abs(speed);
    var lost = (size + (dither() >> 3u)) >> 9u;
    lost += max(size - CRUISING_SPEED, 0) >> 3u;
    // A thick liquid oozes sideways and upward, but it falls like any other.
    if axis == X || speed > 0 {
        let drag = max(thickness_at(axis, place) - MOST_VISCOSITY, 0);
        lost += (((size + (dither() >> 6u)) >> 6u) * drag) >> 2u;
    }
    return sign(speed) * max(size - lost, 0);
}

// What pushes from a site toward a lighter kind beside it.
fn outward_force(heavy: vec2i, light: vec2i) -> i32 {
    let weight = weight_of(site_at(heavy)) - weight_of(site_at(light));
    let support = kind_at(heavy - UP);
    if (support == OPEN_AIR) | (weight <= 0) | (kind_at(heavy) == kind_at(light)) {
        return 0;
    }
    // A site that is partly drained has less pressure. This keeps it from sucking in what is beside it.
    let drained = (weight * max(fill_at(CONTENTS, heavy), 0) + 128) >> 8u;
    // The last cell on a ledge has no pressure, and would stay there.
    let is_at_brink = (support == WALL) & (kind_at(light - UP) == OPEN_AIR);
    return drained + select(0, weight, is_at_brink);
}

// What pushes a face to the right in each pass, besides pressure.
fn sideways_force(left: vec2i) -> i32 {
    let right = left + RIGHTWARD;
    return outward_force(left, right) - outward_force(right, left);
}

// What pushes a face upward in each pass, besides pressure. It is mostly the weight of the site above.
fn upward_force(lower: vec2i, speed: i32) -> i32 {
    let upper = lower + UP;
    let lower_weight = weight_of(site_at(lower));
    let upper_weight = weight_of(site_at(upper));
    // The fills say how far the true surface is above the face. That sliver weighs too.
    let height = fill_at(CONTENTS, upper) - fill_at(CONTENTS, lower);
    let sliver = ((lower_weight - upper_weight) * height + 128) >> 8u;

    if upper_weight > 0 {
        let load = min(upper_weight, max(WEIGHTLESS_PRESSURE - pressure_at(CONTENTS, upper), 0));
        let is_between_liquids = has(kind_at(lower), LIQUID) & (kind_at(lower) != kind_at(upper));
        return -load - select(0, sliver, is_between_liquids);
    }
    if kind_at(lower - UP) == OPEN_AIR || abs(speed) > FLIGHT_SPEED {
        return -lower_weight;
    }
    return -sliver - clamp((speed + 2) >> 2u, -SURFACE_FRICTION, SURFACE_FRICTION);
}

// A site that liquid has all but filled, and that has found no trade, pushes back.
fn push_back(invader: vec2i, invaded: vec2i) -> i32 {
    return select(0, max(fill_at(CONTENTS, invaded) - HOLLOW_FILL, 0) >> 1u, has(kind_at(invader), LIQUID));
}

// What holds back a slow face between two kinds. Without it, liquid could seep through for ever.
fn resistance(axis: i32, place: vec2i, speed: i32) -> i32 {
    let next = place + unit(axis);
    if abs(speed) > STILL_SURFACE_SPEED || kind_at(place) == kind_at(next) {
        return 0;
    }
    // It never pushes along with the flow.
    return select(0, push_back(next, place), speed <= 0) - select(0, push_back(place, next), speed >= 0);
}

// Slows the faces, and finds the forces on them. A thread needs no speeds but its own, so it changes them in place.
@compute @workgroup_size(SEGMENT, TILE_ROWS)
fn drag(thread: Thread) {
    let place = place_in(LIST_RUNNING, thread);
    if !is_inside(place) {
        return;
    }
    let before = pair_at(SPEEDS, place);
    let speeds = vec2i(dragged(X, place, before.x), dragged(Y, place, before.y));
    put_pair(SPEEDS, place, speeds);
    let rightward = sideways_force(place) + resistance(X, place, speeds.x);
    let upward = upward_force(place, speeds.y) + resistance(Y, place, speeds.y) - burden_of(site_at(place + UP));
    put_pair(FORCES, place, vec2i(rightward, upward));
}

struct Compressed {
    pressure: i32,
    // As the faces feel it: a little ahead of its change, which damps the sound.
    felt: i32,
}

// Pressure rises where more flows in than out. `source` is 0 or 1, and says which layers to read.
fn compressed(source: u32, place: vec2i) -> Compressed {
    if is_airy_site(site_at(place)) {
        return Compressed();
    }
    let inflow = dot(inflows_at(SPEEDS + source, place), vec4i(1));
    // Five sixteenths. Halves round up and down by turns, or a lake would never rest.
    let half = 1 + i32(beat.turn % 2u);
    let risen = pressure_at(CONTENTS + source, place) + ((inflow + ((inflow + half) >> 2u) + half) >> 2u);
    let pressure = clamp(risen, -SUCTION_LIMIT, PRESSURE_LIMIT);
    return Compressed(pressure, pressure + ((inflow + 8) >> 4u));
}

// Only wet faces have any speed since the drag.
fn pressed(source: u32, axis: i32, place: vec2i, felt: i32) -> i32 {
    if !is_wet(axis, place) {
        return 0;
    }
    let push = felt - compressed(source, place + unit(axis)).felt + pair_at(FORCES, place)[axis];
    return clamp(pair_at(SPEEDS + source, place)[axis] + push, -SPEED_LIMIT, SPEED_LIMIT);
}

// One pass of sound. A thread works out the pressures beyond its two faces too, which saves a dispatch.
@compute @workgroup_size(SEGMENT, TILE_ROWS)
fn sound(thread: Thread) {
    let place = place_in(LIST_RUNNING, thread);
    if !is_inside(place) {
        return;
    }
    let source = beat.turn % 2u;
    let own = compressed(source, place);
    let speeds = vec2i(pressed(source, X, place, own.felt), pressed(source, Y, place, own.felt));
    put_pair(SPEEDS + 1u - source, place, speeds);
    put_pair(CONTENTS + 1u - source, place, vec2i(own.pressure, fill_at(CONTENTS + source, place)));
}
