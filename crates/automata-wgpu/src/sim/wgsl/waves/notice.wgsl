// Sees what edits and the other phases have done, once a step and in the chunks near activity, and starts timers there.

// Whether a place holds liquid that the field has not seen.
fn is_new(place: vec2i) -> bool {
    return is_liquid(traits_at(place)) && surface_at(place).seen == 0u;
}

// A fluid, as far as its pressure goes. Air has neither pressure nor weight.
struct Fluid {
    pressure: i32,
    weight: i32,
}

fn fluid_at(place: vec2i) -> Fluid {
    let cell = cell_at(place);
    if !is_liquid(traits_of(cell)) {
        return Fluid();
    }
    return Fluid(signed_at(PLANE_PRESSURE, place), weight_in_row(cell, place.y));
}

// The pressure that would hold a fluid up.
fn pressure_under(fluid: Fluid) -> i32 {
    return fluid.pressure + min(fluid.weight, max(WEIGHTLESS_PRESSURE - fluid.pressure, 0));
}

// A column of new liquid that stands on something starts with the pressure of its depth. Its top thread does that.
@compute @workgroup_size(SEGMENT, TILE_ROWS)
fn admit_columns(thread: Thread) {
    let top = place_in(LIST_NEAR, thread);
    if !is_inside(top) || !is_new(top) || is_new(top + UP) {
        return;
    }
    var ground = top - UP;
    while is_new(ground) {
        ground -= UP;
    }
    if is_airy(traits_at(ground)) {
        return;
    }
    var above = fluid_at(top + UP);
    for (var place = top; place.y > ground.y; place -= UP) {
        var own = fluid_at(place);
        own.pressure = min(max(own.pressure, pressure_under(above)), PRESSURE_LIMIT);
        put_signed(PLANE_PRESSURE, place, own.pressure);
        above = own;
    }
}

// Whether the pressure of the liquid at a place is out of balance with that of a fluid on one side of it.
fn presses_on(place: vec2i, side: i32) -> bool {
    let other_place = beside(place, side);
    if !has(traits_at(other_place), FLUID) {
        return false;
    }
    let own = fluid_at(place);
    let other = fluid_at(other_place);
    let own_pressure = select(own.pressure, pressure_under(own), side == BELOW);
    let other_pressure = select(other.pressure, pressure_under(other), side == ABOVE);
    // At a surface, the fill accounts for up to the weight of a cell.
    let is_surface = material_of(cell_at(place)) != material_of(cell_at(other_place));
    let allowance = select(0, max(own.weight, other.weight), is_surface);
    return abs(own_pressure - other_pressure) >= IMBALANCE + allowance;
}

fn presses_on_another_chunk(place: vec2i) -> bool {
    var presses = false;
    for (var side = 0; side < SIDES; side++) {
        if any(beside(place, side) / CHUNK != place / CHUNK) {
            presses |= presses_on(place, side);
        }
    }
    return presses;
}

fn has_motion(cell: u32) -> bool {
    return (vx_of(cell) != 0) | (speed_of(cell) != 0u);
}

// Four bits that change when a cell of liquid is replaced, or when air comes or goes beside it or above it.
fn signature(place: vec2i, cell: u32) -> u32 {
    let left = u32(is_airy(traits_at(place - RIGHTWARD)));
    let right = u32(is_airy(traits_at(place + RIGHTWARD)));
    let above = u32(is_airy(traits_at(place + UP)));
    let air = left | (right << 1u) | (above << 2u);
    return 8u | ((material_of(cell) ^ air) & 7u);
}

// Starts the timer of liquid that is new, has new surroundings or lies on a lighter fluid. Returns whether its
// timer runs.
fn notice_liquid(place: vec2i, cell: u32) -> bool {
    let surface = surface_at(place);
    let seen = signature(place, cell);
    let below = traits_at(place - UP);
    let is_top_heavy = !is_powder(below) & sinks_through(traits_of(cell), below);
    if (seen != surface.seen) | is_top_heavy | has_motion(cell) {
        put_surface(place, Surface(select(surface.fill, 0, surface.seen == 0u), seen, FULL_TIMER));
        wake(place);
        return true;
    }
    return surface.timer > 0u;
}

// Forgets liquid that has gone, and likewise returns whether a timer runs.
fn notice_dry(place: vec2i, cell: u32) -> bool {
    let surface = surface_at(place);
    if surface.seen == 0u {
        return surface.timer > 0u;
    }
    put_surface(place, Surface());
    // What is solid keeps the pressure, for the liquid that may come back in its place.
    if is_airy(traits_of(cell)) {
        put_signed(PLANE_PRESSURE, place, 0);
    }
    return false;
}

@compute @workgroup_size(SEGMENT, TILE_ROWS)
fn notice(thread: Thread) {
    let place = place_in(LIST_NEAR, thread);
    if !is_inside(place) {
        return;
    }
    let cell = cell_at(place);
    var has_timer: bool;
    if is_liquid(traits_of(cell)) {
        has_timer = notice_liquid(place, cell);
    } else {
        has_timer = notice_dry(place, cell);
    }
    // Asking first spares a whole lake a queue at one word.
    if has_timer && !is_marked(place, HAS_TIMER) {
        atomicOr(&marks[flags_index(place / CHUNK)], HAS_TIMER);
    }
}

// Pressure can build up with no motion against a chunk that sleeps, as in a pipe. That keeps a chunk without a timer
// awake, and now and then starts one.
@compute @workgroup_size(SEGMENT, TILE_ROWS)
fn feel_borders(thread: Thread) {
    let place = place_in(LIST_NEAR, thread);
    let is_at_border = any((place + 1) % CHUNK < vec2i(2));
    if !is_at_border || !is_inside(place) || is_marked(place, HAS_TIMER) {
        return;
    }
    if is_liquid(traits_at(place)) && presses_on_another_chunk(place) {
        wake(place);
        if is_every(STIRRING_STEPS) {
            start_timer(place);
            atomicOr(&marks[flags_index(place / CHUNK)], STIRRED);
        }
    }
}

// The field takes over the motion that an edit or a blast has given to a cell of liquid.
fn take_motion(place: vec2i) {
    let cell = cell_at(place);
    if is_liquid(traits_of(cell)) & has_motion(cell) {
        push_face(PLANE_FLOWX, place, vx_of(cell) * SPEED_PER_VX);
        push_face(PLANE_FLOWY, place, -i32(speed_of(cell)) * SPEED_PER_FALL);
        put_cell(place, still(material_of(cell), life_of(cell), variant_of(cell)));
    }
}

// Where the field runs it takes the cells' motion. Elsewhere, what speed is left is dropped.
@compute @workgroup_size(SEGMENT, TILE_ROWS)
fn start_or_still(thread: Thread) {
    let place = place_in(LIST_NEAR, thread);
    if !is_inside(place) {
        return;
    }
    if is_marked(place, RUNS) {
        take_motion(place);
        return;
    }
    put_signed(PLANE_FLOWX, place, 0);
    put_signed(PLANE_FLOWY, place, 0);
    if is_marked(place, RAN) {
        for (var layer = 0u; layer < FIELD_LAYERS; layer++) {
            put_word(layer, place, 0u);
        }
    }
}
