// One round of flows. A workgroup has a row, or a window of a long one, and moves the cells that start in it. It plans
// on `cells`, as the fall left them, and swaps in the spread textures.
//
// In one round no two swaps have the same destination, since each open end has a gap of its own. So the only contest
// is for a cell that two ends would move, and the longer swap wins it. Windows need not wait for each other: all that
// another window can mark as moved is a destination, and a destination never moves itself.

// So threads can share a window without a check for its end.
const_assert FLOW_WINDOW % THREADS == 0;
// The neighbouring cells whose ends one thread plans.
const CELLS_PER_THREAD = 8;
// A claim that beats every other: the cell is a destination.
const DESTINATION = 0xFFFFu;

// The bits of an end's roll. The low byte is set against viscosity, and the high half picks a place in the run. The
// end walks unless both of these are 0, which is three times in four.
const ROLL_WALKS = 0x300u;

const UP = vec2i(0, 1);

// How far each cell of the window is to move, or 0.
var<workgroup> claims: array<atomic<u32>, FLOW_WINDOW>;

fn bit_in_segment(place: vec2i) -> u32 {
    return 1u << (u32(place.x) % SEGMENT);
}

fn has_moved(place: vec2i) -> bool {
    return has(atomicLoad(&segments[segment_index(place)].moved), bit_in_segment(place));
}

fn mark_moved(place: vec2i) {
    atomicOr(&segments[segment_index(place)].moved, bit_in_segment(place));
    wake(place);
}

// Asks for a swap, as far as it concerns the window that starts at the column `window`.
fn claim(window: i32, start: vec2i, goal: vec2i) {
    // As unsigned numbers, columns left of the window are out of range too.
    if u32(goal.x - window) < FLOW_WINDOW {
        atomicMax(&claims[goal.x - window], DESTINATION);
    }
    if u32(start.x - window) < FLOW_WINDOW && !has_moved(goal) {
        atomicMax(&claims[start.x - window], u32(abs(goal.x - start.x)));
    }
}

// Claims the swaps of the run that ends at `end`, and returns whether any roll would let it flow.
fn plan_flow(window: i32, end: vec2i, side: i32) -> bool {
    let ahead = vec2i(side, 0);
    let material = material_of(cell_at(end));
    let gap_material = material_of(cell_at(end + ahead));
    let fluid = traits_of(gap_material);
    let roll = roll_word(state.keys[select(FOR_FLOW_LEFT, FOR_FLOW_RIGHT, side > 0)], end);
    let flows = (roll & BYTE) >= rules.viscosity[material];
    let stride = i32(max(rules.dispersion[material], 1u));

    // 1. Measure the run: all liquids that outweigh the fluid in the gap.
    var run = 1;
    while run < REACH && is_heavier_liquid(traits_of(cell_at(end - run * ahead)), fluid) {
        run++;
    }

    // 2. Up to `stride` pressed cells jump into the gap, from a random place in the run onward and round to the end.
    let first = i32(roll_below(roll, u32(run)));
    var pressed = 0;
    for (var count = first; count < first + run; count++) {
        let place = end - select(count, count - run, count >= run) * ahead;
        let is_pressed = (speed_of(cell_at(place)) == 0u) & is_heavier_liquid(traits_of(cell_at(place + UP)), fluid);
        if is_pressed {
            pressed++;
            let goal = end + pressed * ahead;
            if !flows || pressed > stride || material_of(cell_at(goal)) != gap_material {
                break;
            }
            claim(window, place, goal);
        }
    }
    if pressed > 0 {
        return true;
    }

    // 3. Without pressure the end walks toward the nearest drop. With none in sight, the liquid is level.
    for (var away = 1; away <= REACH && material_of(cell_at(end + away * ahead)) == gap_material; away++) {
        if sinks_through(traits_of(material), traits_of(cell_at(end + away * ahead - UP))) {
            // If it always walked, a cell and the hole that it seeks could trade places for ever.
            if flows && has(roll, ROLL_WALKS) {
                claim(window, end, end + min(away, stride) * ahead);
            }
            return true;
        }
    }
    return false;
}

// Plans each open end among CELLS_PER_THREAD cells from `start`, and returns whether one could flow.
fn plan_flows(window: i32, start: vec2i, side: i32) -> bool {
    let ends_in_segment = segments[segment_index(start)].open_ends[i32(side > 0)];
    var ends = extractBits(ends_in_segment, u32(start.x) % SEGMENT, CELLS_PER_THREAD);
    var can_flow = false;
    while ends != 0u {
        can_flow |= plan_flow(window, start + vec2i(i32(firstTrailingBit(ends)), 0), side);
        // Clears the lowest bit.
        ends &= ends - 1u;
    }
    return can_flow;
}

fn swap(a: vec2i, b: vec2i) {
    let cell = textureLoad(spread_cells, a);
    textureStore(spread_cells, a, textureLoad(spread_cells, b));
    textureStore(spread_cells, b, cell);
    for (var plane = 0u; plane < PLANE_COUNT; plane++) {
        if moves_with_cells(plane) {
            let layer = layer_of(plane);
            let value = textureLoad(spread_planes, a, layer);
            textureStore(spread_planes, a, layer, textureLoad(spread_planes, b, layer));
            textureStore(spread_planes, b, layer, value);
        }
    }
    mark_moved(a);
    mark_moved(b);
}

// `way` is 1 in the first round, and -1 in the second.
fn flow(group: vec3u, thread: u32, way: i32) {
    let corner = listed_tile(LIST_WINDOWS, group, WINDOW, vec2i(FLOW_WINDOW, 1));
    if !is_inside(corner) {
        return;
    }
    let window = corner.x;
    let y = corner.y;
    let side = way * first_side(y);
    let width = min(FLOW_WINDOW, setup.size.x - window);
    for (var first = 0; first < width; first += THREADS) {
        atomicStore(&claims[first + i32(thread)], 0u);
    }
    workgroupBarrier();

    // 1. Every end in or near the window claims its swaps. A thread's cells must not straddle two segments.
    let left = max(window - END_MARGIN, 0) / CELLS_PER_THREAD * CELLS_PER_THREAD;
    let right = min(window + FLOW_WINDOW + END_MARGIN, setup.size.x);
    var can_flow = false;
    for (var first = left; first < right; first += THREADS * CELLS_PER_THREAD) {
        let start = vec2i(first + i32(thread) * CELLS_PER_THREAD, y);
        if start.x < right && plan_flows(window, start, side) {
            wake(start);
            can_flow = true;
        }
    }
    // The searches above differ by thread. FXC accepts this barrier as long as no branch after them leads to one.
    if !workgroup_any(thread, can_flow) {
        return;
    }

    // 2. Make the swaps that won. Columns past `width` have no claims.
    for (var first = 0; first < width; first += THREADS) {
        let at = first + i32(thread);
        let length = atomicLoad(&claims[at]);
        let place = vec2i(window + at, y);
        if length != 0u && length != DESTINATION && !has_moved(place) {
            swap(place, place + vec2i(side * i32(length), 0));
        }
    }
}

@compute @workgroup_size(THREADS)
fn flow_first(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) thread: u32) {
    flow(group, thread, 1);
}

@compute @workgroup_size(THREADS)
fn flow_second(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) thread: u32) {
    flow(group, thread, -1);
}
