// The two rounds of slides, and the search for the open ends that flow after them. A workgroup has a tile of
// CHUNK x SLIDE_ROWS cells, and copies it to the spread textures as the slides leave it.
//
// Whether a slide happens depends only on the plans of three cells to either side. So no thread moves a cell: each
// works out what arrives at its own place.

// `is_near_activity` looks one chunk each way. Only flows see further along a row.
const_assert SPREAD_WAKES_ABOVE <= CHUNK && SPREAD_WAKES_BELOW <= CHUNK;

const PLAN_MARGIN = 3;
const PLANS_WIDE = CHUNK + 2 * PLAN_MARGIN;
const PLANS = PLANS_WIDE * SLIDE_ROWS;
// A plan looks one cell aside, two down and one up.
const SEEN_CORNER = vec2i(-PLAN_MARGIN - 1, -2);
const SEEN_WIDE = PLANS_WIDE + 2;
const SEEN = SEEN_WIDE * (SLIDE_ROWS + 3);
const TILE_CELLS = CHUNK * SLIDE_ROWS;
const TILE_SEGMENTS = TILE_CELLS / SEGMENT;
const_assert TILE_CELLS % THREADS == 0;

// The bits of a cell's roll. The top five size a kick, and so do those of the ground.
const ROLL_GOES_LEFT = 1u;
const ROLL_GAS_WAITS = 2u;
const KICK_SHIFT = 3u;

// A plan is the side that a cell steps to, as a signed byte, and above that its momentum afterwards.
const NO_PLAN = 0;
const MOMENTUM_SHIFT = 8u;

struct Masks {
    open_left: atomic<u32>,
    open_right: atomic<u32>,
    moved: atomic<u32>,
}

// The traits of the cells in and around the tile. An `at` is an index into it.
var<workgroup> seen: array<u32, SEEN>;
var<workgroup> plans: array<i32, PLANS>;
// The tile's segments are gathered here, where atomics are cheap.
var<workgroup> masks: array<Masks, TILE_SEGMENTS>;

fn seen_index(in_tile: vec2i) -> i32 {
    return dot(in_tile - SEEN_CORNER, vec2i(1, SEEN_WIDE));
}

// Whether a cell could displace what is to one side and `depth` rows down.
fn gives_way(at: i32, side: i32, depth: i32) -> bool {
    return sinks_through(seen[at], seen[at + side - depth * SEEN_WIDE]);
}

// Whether a cell could step to a side. Gas moves only into air.
fn is_open(at: i32, side: i32) -> bool {
    return select(gives_way(at, side, 0), is_air(seen[at + side]), has(seen[at], GAS));
}

// A rough place holds a grain over a drop of one cell, which makes heaps steeper.
fn has_drop(at: i32, side: i32, is_rough: bool) -> bool {
    return gives_way(at, side, 0) & gives_way(at, side, 1) & (!is_rough | gives_way(at, side, 2));
}

fn plan_slide(at: i32, place: vec2i) -> i32 {
    // Most cells are shut in, and leave here without reading a texture.
    let traits = seen[at];
    if !has(traits, FALLS | GAS) || is_blown(traits) || !(is_open(at, 1) | is_open(at, -1)) {
        return NO_PLAN;
    }
    let cell = cell_at(place);
    let is_gas = has(traits, GAS);
    let is_resting_grain = !has(traits, FLUID) & (speed_of(cell) == 0u);
    if !is_gas & !is_resting_grain & (vx_of(cell) == 0) {
        return NO_PLAN;
    }
    let material = material_of(cell);
    let roll = roll_byte(state.keys[FOR_SLIDE], place);
    let ground = roll_byte(state.keys[FOR_GROUND], place);
    let is_rough = ground < rules.grip[material];
    let coin = select(1, -1, has(roll, ROLL_GOES_LEFT));

    // 1. A cell with momentum goes on while the way is open.
    var side = sign(vx_of(cell));
    var momentum = abs(vx_of(cell)) - i32(rules.drag[material]);
    if momentum <= 0 || !is_open(at, side) {
        // 2. Otherwise a grain topples, to the side of its coin if it can, and gas sets off to that side.
        side = select(-coin, coin, is_gas | has_drop(at, coin, is_rough));
        momentum = select(0, i32(rules.dispersion[material]), is_gas);
        let topples = is_resting_grain & has_drop(at, side, is_rough);
        let wanders = (momentum > 0) & !has(roll, ROLL_GAS_WAITS) & is_open(at, side);
        if !topples & !wanders {
            return NO_PLAN;
        }
    }
    // 3. A grain that topples into air gains momentum, and more off a cliff. Without it a pour would build a tower.
    if is_resting_grain & has_drop(at, side, is_rough) & is_air(seen[at + side]) {
        let is_on_top = is_air(seen[at + SEEN_WIDE]);
        let is_cliff = !is_rough & gives_way(at, side, 2);
        let cliff_kick = select(roll >> KICK_SHIFT, CLIFF_TOP_KICK, is_on_top);
        momentum = max(momentum, i32((ground >> KICK_SHIFT) + select(0u, cliff_kick, is_cliff)));
    }
    return (side & i32(BYTE)) | (momentum << MOMENTUM_SHIFT);
}

fn side_of(plan: i32) -> i32 {
    // Shifting up and back down spreads the sign.
    return (plans[plan] << 24u) >> 24u;
}

fn with_planned_vx(cell: u32, plan: i32) -> u32 {
    return with_vx(cell, side_of(plan) * (plans[plan] >> MOMENTUM_SHIFT));
}

// Whether a cell plans a step to `side`, and the one behind it does not want its place.
fn may_step(plan: i32, side: i32) -> bool {
    return (side_of(plan) == side) & (side_of(plan - side) != side);
}

// The side of the cell that this one trades places with, or 0. The first round steps to `first`.
fn partner_side(plan: i32, first: i32) -> i32 {
    // In the first round it steps, or the cell behind steps into it.
    if may_step(plan, first) {
        return first;
    }
    if may_step(plan - first, first) {
        return -first;
    }
    // This cell is still free for the second round, if the other is too.
    if may_step(plan, -first) & !may_step(plan - 2 * first, first) {
        return -first;
    }
    return select(0, first, may_step(plan + first, -first));
}

fn is_open_end(at: i32, side: i32) -> bool {
    let beyond = seen[at + side];
    // A bubble is no gap: it fills from above.
    let is_bubble = is_heavier_liquid(seen[at + side + SEEN_WIDE], beyond);
    return is_heavier_liquid(seen[at], beyond) & !is_bubble;
}

// Writes what arrives at one place of the tile, and returns whether the cell there changed or could have.
fn gather(index: i32, in_tile: vec2i, place: vec2i) -> bool {
    let plan = in_tile.y * PLANS_WIDE + in_tile.x + PLAN_MARGIN;
    let side = partner_side(plan, first_side(place.y));
    let source = place + vec2i(side, 0);
    textureStore(spread_cells, place, vec4u(with_planned_vx(cell_at(source), plan + side)));
    for (var plane = 0u; plane < PLANE_COUNT; plane++) {
        if moves_with_cells(plane) {
            textureStore(spread_planes, place, layer_of(plane), textureLoad(planes, source, layer_of(plane)));
        }
    }

    // The flows plan on the grid as it was before the slides, so they need the open ends of that.
    let cell = cell_at(place);
    let at = seen_index(in_tile);
    let rests = speed_of(cell) == 0u;
    let segment = index / SEGMENT;
    let bit = 1u << u32(index % SEGMENT);
    if rests & is_open_end(at, -1) {
        atomicOr(&masks[segment].open_left, bit);
    }
    if rests & is_open_end(at, 1) {
        atomicOr(&masks[segment].open_right, bit);
    }
    if side != 0 {
        atomicOr(&masks[segment].moved, bit);
    }

    // Gas that waits by chance may move in the next step, so it must not sleep.
    let gas_has_room = has(seen[at], GAS) & !has_air() & (is_air(seen[at - 1]) | is_air(seen[at + 1]));
    return gas_has_room | (side != 0) | (plans[plan] != NO_PLAN) | (vx_of(cell) != 0);
}

@compute @workgroup_size(THREADS)
fn slide(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) thread: u32) {
    let corner = tile_near_activity(group, vec2i(CHUNK, SLIDE_ROWS));
    if !is_inside(corner) {
        return;
    }

    // 1. Look up each cell's traits once, as many plans read them.
    for (var first = 0; first < SEEN; first += THREADS) {
        let at = first + i32(thread);
        if at < SEEN {
            seen[at] = traits_of(cell_at(corner + SEEN_CORNER + vec2i(at % SEEN_WIDE, at / SEEN_WIDE)));
        }
    }
    if thread < TILE_SEGMENTS {
        atomicStore(&masks[thread].open_left, 0u);
        atomicStore(&masks[thread].open_right, 0u);
        atomicStore(&masks[thread].moved, 0u);
    }
    workgroupBarrier();

    // 2. Plan, in the margin too. The neighbouring workgroup makes the same plans there.
    for (var first = 0; first < PLANS; first += THREADS) {
        let plan = first + i32(thread);
        if plan < PLANS {
            let in_tile = vec2i(plan % PLANS_WIDE - PLAN_MARGIN, plan / PLANS_WIDE);
            plans[plan] = plan_slide(seen_index(in_tile), corner + in_tile);
        }
    }
    workgroupBarrier();

    // 3. Move.
    var is_restless = false;
    for (var first = 0; first < TILE_CELLS; first += THREADS) {
        let index = first + i32(thread);
        let in_tile = vec2i(index % CHUNK, index / CHUNK);
        if is_inside(corner + in_tile) {
            is_restless |= gather(index, in_tile, corner + in_tile);
        }
    }
    if workgroup_any(thread, is_restless) && thread == 0u {
        wake(corner);
    }

    // 4. Hand the masks to the flows. The question above was the barrier that completed them.
    let first_cell = i32(thread) * SEGMENT;
    let start = corner + vec2i(first_cell % CHUNK, first_cell / CHUNK);
    if thread < TILE_SEGMENTS && is_inside(start) {
        let segment = segment_index(start);
        let open_left = atomicLoad(&masks[thread].open_left);
        let open_right = atomicLoad(&masks[thread].open_right);
        segments[segment].open_ends = array(open_left, open_right);
        atomicStore(&segments[segment].moved, atomicLoad(&masks[thread].moved));
    }
}
