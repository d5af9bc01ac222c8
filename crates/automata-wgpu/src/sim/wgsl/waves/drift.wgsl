// What a current carries besides the surface: grains, and heat.

// A place's currents have a bit for each side to which its liquid flows on. Above those is a side for a grain to go to.
const NUDGED_LEFT = 1u << 4u;
const NUDGED_RIGHT = 1u << 5u;

// A current that is faster than this carries things by one cell in this step. The beat is the first round's.
fn drift_speed() -> i32 {
    return max(dither() / ROUNDS, STILL_SPEED);
}

// Whether the liquid at a place flows into more of the same on one side.
fn flows_on(place: vec2i, cell: u32, side: i32) -> bool {
    let next = beside(place, side);
    let plane = select(u32(PLANE_FLOWX), u32(PLANE_FLOWY), side >= BELOW);
    let speed = signed_at(plane, min(place, next)) * dot(next - place, vec2i(1));
    return speed > drift_speed() && material_of(cell) == material_of(cell_at(next)) && is_marked(next, RUNS);
}

@compute @workgroup_size(SEGMENT, TILE_ROWS)
fn find_currents(thread: Thread) {
    let place = place_in(LIST_RUNNING, thread);
    if !is_inside(place) {
        return;
    }
    let cell = cell_at(place);
    var currents = 0u;
    if is_liquid(traits_of(cell)) {
        for (var side = 0; side < SIDES; side++) {
            currents |= u32(flows_on(place, cell, side)) << u32(side);
        }
    } else if is_powder(traits_of(cell)) && is_liquid(traits_at(place - UP)) {
        let sum = signed_at(PLANE_FLOWX, place - UP) + signed_at(PLANE_FLOWX, place - UP - RIGHTWARD);
        currents = select(0u, select(NUDGED_LEFT, NUDGED_RIGHT, sum > 0), abs(sum) > 2 * drift_speed());
    }
    put_word(CURRENTS, place, currents);
}

// A grain on a current gets just the momentum to slide by one cell.
@compute @workgroup_size(SEGMENT, TILE_ROWS)
fn nudge_grains(thread: Thread) {
    let place = place_in(LIST_RUNNING, thread);
    if !is_inside(place) {
        return;
    }
    let currents = word_at(CURRENTS, place);
    if has(currents, NUDGED_LEFT | NUDGED_RIGHT) {
        let cell = cell_at(place);
        let momentum = i32(rules.drag[material_of(cell)]) + 1;
        put_cell(place, with_vx(cell, select(-momentum, momentum, has(currents, NUDGED_RIGHT))));
    }
}

fn heat_at(place: vec2i) -> i32 {
    return i32(value_at(PLANE_HEAT, place));
}

// The temperatures of a run move one cell downstream, and the last goes back to the start. The thread at the start of a
// run has all of it. The kernel runs four times: to the right, to the left, upward and downward.
@compute @workgroup_size(SEGMENT, TILE_ROWS)
fn carry_heat(thread: Thread) {
    let first = place_in(LIST_RUNNING, thread);
    let side = i32(beat.turn) ^ 1;
    let bit = 1u << u32(side);
    let downstream = beside(vec2i(0), side);
    if !is_inside(first) {
        return;
    }
    let starts_a_run = has(word_at(CURRENTS, first), bit) && !has(word_at(CURRENTS, first - downstream), bit);
    if !starts_a_run {
        return;
    }

    // 1. Find its end, and whether it is worth moving.
    var length = 1;
    var heat = heat_at(first);
    var has_step = false;
    for (var place = first; has(word_at(CURRENTS, place), bit); place += downstream) {
        let next = heat_at(place + downstream);
        has_step |= abs(next - heat) >= HEAT_STEP;
        heat = next;
        length++;
    }
    if !has_step || abs(heat - heat_at(first)) > ALIKE_HEAT {
        return;
    }

    // 2. Move the temperatures, beginning with the last, which is in hand.
    for (var count = 0; count < length; count++) {
        let place = first + count * downstream;
        let own = heat_at(place);
        textureStore(planes, place, layer_of(PLANE_HEAT), vec4u(u32(heat)));
        heat = own;
    }
}
