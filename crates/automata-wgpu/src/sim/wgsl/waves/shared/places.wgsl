// Lifelike liquid as the world keeps it, in cells and planes. `rules/waves` in lite-automata explains the words, and
// most functions here have the names of their twins there.
//
// The files of this folder come before every kernel of the waves. Most of those have a thread for each place.

// Axes, as indices into a vector.
const X = 0;
const Y = 1;

// Sides. The opposite of one differs in the lowest bit.
const LEFT = 0;
const RIGHT = 1;
const BELOW = 2;
const ABOVE = 3;
const SIDES = 4;
const NO_SIDE = 4;

const UP = vec2i(0, 1);
const RIGHTWARD = vec2i(1, 0);

// One step along an axis. The face of a place on that axis lies between it and the place one step on.
fn unit(axis: i32) -> vec2i {
    return vec2i(1 - axis, axis);
}

fn beside(place: vec2i, side: i32) -> vec2i {
    return place + unit(side >> 1u) * select(-1, 1, (side & 1) == 1);
}

// Air or gas.
fn is_airy(traits: u32) -> bool {
    return (traits & (FLUID | FALLS)) == FLUID;
}

fn traits_at(place: vec2i) -> u32 {
    return traits_of(cell_at(place));
}

// A weight's share in one pass of sound.
fn weight_in_row(cell: u32, y: i32) -> i32 {
    return (i32(rules.weight[material_of(cell)]) + (y & 3)) >> 2u;
}

// The value of a plane less its value at rest. That is how planes store numbers below 0.
fn signed_at(plane: u32, place: vec2i) -> i32 {
    return i32(value_at(plane, place)) - i32(setup.planes[plane].at_rest);
}

fn put_signed(plane: u32, place: vec2i, value: i32) {
    put_value(plane, place, u32(value + i32(setup.planes[plane].at_rest)));
}

// Adds to the speed through a face.
fn push_face(plane: u32, place: vec2i, push: i32) {
    put_signed(plane, place, clamp(signed_at(plane, place) + push, -SPEED_LIMIT, SPEED_LIMIT));
}

// The three numbers in the plane `Surface`, from the low bits: nine, four and three.
struct Surface {
    fill: i32,
    seen: u32,
    timer: u32,
}

const SEEN_SHIFT = 9u;
const TIMER_SHIFT = 13u;
const_assert MOST_FILL - LEAST_FILL == 0x1FF;

fn surface_at(place: vec2i) -> Surface {
    let bits = value_at(PLANE_SURFACE, place);
    return Surface(i32(bits & 0x1FFu) + LEAST_FILL, (bits >> SEEN_SHIFT) & 0xFu, bits >> TIMER_SHIFT);
}

fn put_surface(place: vec2i, surface: Surface) {
    let bits = u32(surface.fill - LEAST_FILL) | (surface.seen << SEEN_SHIFT) | (surface.timer << TIMER_SHIFT);
    put_value(PLANE_SURFACE, place, bits);
}

fn start_timer(place: vec2i) {
    let surface = surface_at(place);
    put_surface(place, Surface(surface.fill, surface.seen, FULL_TIMER));
}

// Liquid that the field has just moved here. It is not new, and has yet to get its signature.
fn arrived(fill: i32) -> Surface {
    return Surface(fill, 1u, FULL_TIMER);
}

// The marks of a chunk in this step. It has a timer that runs.
const HAS_TIMER = 1u;
// It had none, but the pressure at its border has just started one.
const STIRRED = 2u;
// The field runs in it. The rules call such a chunk active.
const RUNS = 4u;
// The field ran in it in the last step.
const RAN = 8u;

// Whether a place is in the world, and in a chunk with one of these marks.
fn is_marked(place: vec2i, mark: u32) -> bool {
    return is_inside(place) && has(atomicLoad(&marks[flags_index(place / CHUNK)]), mark);
}

// What a kernel with a thread for each place is told.
struct Thread {
    @builtin(workgroup_id) group: vec3u,
    @builtin(local_invocation_id) in_tile: vec3u,
}

// A thread's place in a chunk of a list, or one outside the world if it has none.
fn place_in(list: u32, thread: Thread) -> vec2i {
    return listed_tile(list, thread.group, vec2i(CHUNK), vec2i(SEGMENT, TILE_ROWS)) + vec2i(thread.in_tile.xy);
}
