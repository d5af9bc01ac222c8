// The two rounds of slides, and the search for the open ends that flow after them. Whether a slide happens depends
// only on the plans of three cells to either side, so each thread works out what arrives in its own cell.

const PLAN_MARGIN = 3;
const PLANS_WIDE = CHUNK + 2 * PLAN_MARGIN;
// A plan looks one cell aside, two down and one up.
const SEEN_WIDE = PLANS_WIDE + 2;
const SEEN_HIGH = SLIDE_ROWS + 3;
const LINES = SLIDE_ROWS * CHUNK / 32;

// The traits of the cells around the tile.
var<workgroup> seen: array<u32, SEEN_WIDE * SEEN_HIGH>;
// The side that a cell steps to, plus 256 times its momentum.
var<workgroup> plans: array<i32, PLANS_WIDE * SLIDE_ROWS>;
// For each line: the open ends to the left and to the right, and what has moved.
var<workgroup> masks: array<array<atomic<u32>, 3>, LINES>;

fn seen_index(within: vec2i) -> i32 {
    return (within.y + 2) * SEEN_WIDE + within.x + PLAN_MARGIN + 1;
}

fn gives_way(at: i32, side: i32, depth: i32) -> bool {
    return sinks_through(seen[at], seen[at + side - depth * SEEN_WIDE]);
}

fn is_open(at: i32, side: i32) -> bool {
    return select(gives_way(at, side, 0), is_air(seen[at + side]), has(seen[at], GAS));
}

fn has_drop(at: i32, side: i32, is_rough: bool) -> bool {
    return gives_way(at, side, 0) & gives_way(at, side, 1) & (!is_rough | gives_way(at, side, 2));
}

fn plan_slide(at: i32, place: vec2i) -> i32 {
    let traits = seen[at];
    if !has(traits, FALLS | GAS) || !(is_open(at, 1) | is_open(at, -1)) {
        return 0;
    }
    let cell = cell_at(place);
    let is_gas = has(traits, GAS);
    let is_resting_grain = !has(traits, FLUID) & (speed_of(cell) == 0u);
    if !is_gas & !is_resting_grain & (vx_of(cell) == 0) {
        return 0;
    }
    let material = material_of(cell);
    let roll = roll_byte(state.keys[FOR_SLIDE], place);
    let ground = roll_byte(state.keys[FOR_GROUND], place);
    let is_rough = ground < rules.grip[material];
    let coin = select(1, -1, has(roll, 1u));

    var side = sign(vx_of(cell));
    var momentum = abs(vx_of(cell)) - i32(rules.drag[material]);
    if momentum <= 0 || !is_open(at, side) {
        side = select(-coin, coin, is_gas | has_drop(at, coin, is_rough));
        momentum = select(0, i32(rules.dispersion[material]), is_gas);
        let topples = is_resting_grain & has_drop(at, side, is_rough);
        let wanders = (momentum > 0) & !has(roll, 2u) & is_open(at, side);
        if !topples & !wanders {
            return 0;
        }
    }
    if is_resting_grain & has_drop(at, side, is_rough) & is_air(seen[at + side]) {
        let kick = select(roll >> 3u, CLIFF_TOP_KICK, is_air(seen[at + SEEN_WIDE]));
        momentum = max(momentum, i32((ground >> 3u) + select(0u, kick, !is_rough & gives_way(at, side, 2))));
    }
    return (side & 255) + 256 * momentum;
}

fn side_of(at: i32) -> i32 {
    return (plans[at] << 24u) >> 24u;
}

fn as_planned(cell: u32, at: i32) -> u32 {
    return with_vx(cell, side_of(at) * (plans[at] >> 8u));
}

// Whether a cell plans a step to `side`, and the one behind it does not want its place.
fn leads(at: i32, side: i32) -> bool {
    return (side_of(at) == side) & (side_of(at - side) != side);
}

// The side of the cell that this one trades places with, or 0.
fn partner(at: i32, first: i32) -> i32 {
    if leads(at, first) {
        return first;
    }
    if leads(at - first, first) {
        return -first;
    }
    // This cell is still free for the second round, if the other is too.
    if leads(at, -first) & !leads(at - 2 * first, first) {
        return -first;
    }
    return select(0, first, leads(at + first, -first));
}

fn is_open_end(at: i32, side: i32) -> bool {
    let beyond = seen[at + side];
    return is_heavier_liquid(seen[at], beyond) & !is_heavier_liquid(seen[at + side + SEEN_WIDE], beyond);
}

@compute @workgroup_size(THREADS)
fn slide(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) thread: u32) {
    let corner = vec2i(group.xy) * vec2i(CHUNK, SLIDE_ROWS);
    if !is_due(thread, corner) {
        return;
    }
    for (var at = i32(thread); at < SEEN_WIDE * SEEN_HIGH; at += THREADS) {
        seen[at] = traits_of(cell_at(corner + vec2i(at % SEEN_WIDE - PLAN_MARGIN - 1, at / SEEN_WIDE - 2)));
    }
    if thread < 3 * LINES {
        atomicStore(&masks[thread / 3u][thread % 3u], 0u);
    }
    workgroupBarrier();
    for (var at = i32(thread); at < PLANS_WIDE * SLIDE_ROWS; at += THREADS) {
        let within = vec2i(at % PLANS_WIDE - PLAN_MARGIN, at / PLANS_WIDE);
        plans[at] = plan_slide(seen_index(within), corner + within);
    }
    workgroupBarrier();

    var is_restless = false;
    for (var index = i32(thread); index < CHUNK * SLIDE_ROWS; index += THREADS) {
        let within = vec2i(index % CHUNK, index / CHUNK);
        let place = corner + within;
        if !is_inside(place) {
            continue;
        }
        let planned = within.y * PLANS_WIDE + within.x + PLAN_MARGIN;
        let side = partner(planned, first_side(place.y));
        let source = place + vec2i(side, 0);
        textureStore(spread_cells, place, vec4u(as_planned(cell_at(source), planned + side)));
        if setup.has_heat != 0u {
            textureStore(spread_temperatures, place, textureLoad(temperatures, source));
        }

        let cell = cell_at(place);
        let at = seen_index(within);
        let gas_has_room = has(seen[at], GAS) & (is_air(seen[at - 1]) | is_air(seen[at + 1]));
        is_restless |= gas_has_room | (side != 0) | (plans[planned] != 0) | (vx_of(cell) != 0);
        let rests = speed_of(cell) == 0u;
        let bits = vec3(rests & is_open_end(at, -1), rests & is_open_end(at, 1), side != 0);
        for (var mask = 0; mask < 3; mask++) {
            if bits[mask] {
                atomicOr(&masks[index / 32][mask], 1u << u32(index % 32));
            }
        }
    }
    if anyone(thread, is_restless) && thread == 0u {
        stir(corner);
    }
    let start = corner + vec2i(i32(thread) * 32 % CHUNK, i32(thread) * 32 / CHUNK);
    if thread < LINES && is_inside(start) {
        let line = line_index(start);
        lines[line].open_ends = array(atomicLoad(&masks[thread][0]), atomicLoad(&masks[thread][1]));
        atomicStore(&lines[line].moved, atomicLoad(&masks[thread][2]));
    }
}
