// One round of flows. A workgroup has a row, or a window of a long one, and moves the cells that start in it.
//
// In one round no two swaps have the same destination, since each end has a gap of its own. So the only contest is
// for a cell that two ends would move, and the longer swap wins it. Windows need not wait for each other: all that
// another window can mark as moved is a destination, and a destination never moves itself.

// How far from a window an end can be that moves a cell from it or into it.
const END_MARGIN = REACH + MAX_DISPERSION;
// And how many chunks away a change can free such an end.
const CHUNK_MARGIN = (END_MARGIN + REACH) / CHUNK + 1;
const WATCHED = FLOW_WINDOW / CHUNK + 2 * CHUNK_MARGIN;
const_assert 3 * WATCHED <= THREADS;
// The cells whose ends one thread plans.
const SHARE = 8;
// A claim that beats every other: the cell is a destination.
const WANTED = 0xFFFFu;

// How far each cell of the window is to move, or 0.
var<workgroup> claims: array<atomic<u32>, FLOW_WINDOW>;
var<private> window: i32;

fn has_moved(place: vec2i) -> bool {
    return has(atomicLoad(&lines[line_index(place)].moved), 1u << u32(place.x & 31));
}

fn mark_moved(place: vec2i) {
    atomicOr(&lines[line_index(place)].moved, 1u << u32(place.x & 31));
    stir(place);
}

fn claim(start: vec2i, goal: vec2i) {
    if u32(goal.x - window) < FLOW_WINDOW {
        atomicMax(&claims[goal.x - window], WANTED);
    }
    if u32(start.x - window) < FLOW_WINDOW && !has_moved(goal) {
        atomicMax(&claims[start.x - window], u32(abs(goal.x - start.x)));
    }
}

// Claims the swaps of the run that ends at `end`, and returns whether any roll would let it flow.
fn plan_flow(end: vec2i, side: i32) -> bool {
    let ahead = vec2i(side, 0);
    let up = vec2i(0, 1);
    let material = material_of(cell_at(end));
    let beyond = material_of(cell_at(end + ahead));
    let fluid = traits_of(beyond);
    let roll = roll_word(state.keys[select(FOR_FLOW_LEFT, FOR_FLOW_RIGHT, side > 0)], end);
    let flows = (roll & 255u) >= rules.viscosity[material];
    let stride = i32(max(rules.dispersion[material], 1u));

    var run = 1;
    while run < REACH && is_heavier_liquid(traits_of(cell_at(end - run * ahead)), fluid) {
        run++;
    }
    let first = i32(((roll >> 16u) * u32(run)) >> 16u);
    var taken = 0;
    for (var turn = first; turn < first + run; turn++) {
        let place = end - select(turn, turn - run, turn >= run) * ahead;
        if (speed_of(cell_at(place)) == 0u) & is_heavier_liquid(traits_of(cell_at(place + up)), fluid) {
            taken++;
            if !flows || taken > stride || material_of(cell_at(end + taken * ahead)) != beyond {
                break;
            }
            claim(place, end + taken * ahead);
        }
    }
    if taken > 0 {
        return true;
    }

    for (var away = 1; away <= REACH && material_of(cell_at(end + away * ahead)) == beyond; away++) {
        if sinks_through(traits_of(material), traits_of(cell_at(end + away * ahead - up))) {
            if flows && has(roll >> 8u, 3u) {
                claim(end, end + min(away, stride) * ahead);
            }
            return true;
        }
    }
    return false;
}

fn swap(a: vec2i, b: vec2i) {
    let cell = textureLoad(spread_cells, a);
    textureStore(spread_cells, a, textureLoad(spread_cells, b));
    textureStore(spread_cells, b, cell);
    if setup.has_heat != 0u {
        let temperature = textureLoad(spread_temperatures, a);
        textureStore(spread_temperatures, a, textureLoad(spread_temperatures, b));
        textureStore(spread_temperatures, b, temperature);
    }
    mark_moved(a);
    mark_moved(b);
}

fn flow(group: vec2i, thread: u32, turn: i32) {
    window = group.x * FLOW_WINDOW;
    let y = group.y;
    let watched = vec2i(window, y) / CHUNK + vec2i(i32(thread % WATCHED) - CHUNK_MARGIN, i32(thread / WATCHED) - 1);
    if !anyone(thread, thread < 3 * WATCHED && is_recent(watched)) {
        return;
    }
    let width = min(FLOW_WINDOW, setup.size.x - window);
    for (var at = i32(thread); at < width; at += THREADS) {
        atomicStore(&claims[at], 0u);
    }
    workgroupBarrier();

    let side = turn * first_side(y);
    var has_planned = false;
    let past = min(window + FLOW_WINDOW + END_MARGIN, setup.size.x);
    for (var x = max(window - END_MARGIN, 0) / SHARE * SHARE + i32(thread) * SHARE; x < past; x += THREADS * SHARE) {
        var ends = extractBits(lines[line_index(vec2i(x, y))].open_ends[i32(side > 0)], u32(x & 31), SHARE);
        var can_flow = false;
        for (; ends != 0u; ends &= ends - 1u) {
            can_flow |= plan_flow(vec2i(x + i32(firstTrailingBit(ends)), y), side);
        }
        if can_flow {
            stir(vec2i(x, y));
            has_planned = true;
        }
    }
    if !anyone(thread, has_planned) {
        return;
    }

    for (var at = i32(thread); at < width; at += THREADS) {
        let length = atomicLoad(&claims[at]);
        let place = vec2i(window + at, y);
        if length != 0u && length != WANTED && !has_moved(place) {
            swap(place, place + vec2i(side * i32(length), 0));
        }
    }
}

@compute @workgroup_size(THREADS)
fn flow_first(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) thread: u32) {
    flow(vec2i(group.xy), thread, 1);
}

@compute @workgroup_size(THREADS)
fn flow_second(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) thread: u32) {
    flow(vec2i(group.xy), thread, -1);
}
