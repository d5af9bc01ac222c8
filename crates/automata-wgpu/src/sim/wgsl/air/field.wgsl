// The field of air, as in `rules/reference/air.rs`, with the sums of `rules/air/field.rs`. A workgroup has a chunk, and
// a thread a node. The passes write the nodes and their copies in `air_sites` by turns.

const_assert AIR_WAKES_SIDEWAYS <= CHUNK;
// `step.rs` lists the passes of sound.
const_assert SOUND_PASSES == 4;
const NODES = CHUNK / NODE;
const_assert NODES * NODES == THREADS;

// Sets of a node's cells.
const COLUMN = 0x1111u;
const ROW = 0xFu;
const MIDDLE = 0x0660u;

// Whether this kernel reads the copies, and writes the nodes.
var<private> reads_copies: bool;

fn old_node(node: vec2i) -> AirNode {
    if !is_node(node) {
        return AirNode();
    }
    if reads_copies {
        return air_sites[node_index(node)].copy;
    }
    return air[node_index(node)];
}

fn old_speed(node: vec2i, axis: i32) -> i32 {
    let old = old_node(node);
    return select(old.speeds[0], old.speeds[1], axis == 1);
}

// This thread's node, or one beyond the world if it has nothing to do.
fn own_node(group: vec3u, thread: u32) -> vec2i {
    let corner = tile_near_activity(group, vec2i(CHUNK));
    return select(vec2i(-1), corner / NODE + vec2i(i32(thread) % NODES, i32(thread) / NODES), is_inside(corner));
}

fn room_of(open: u32) -> u32 {
    let choices = select(open, open & MIDDLE, has(open, MIDDLE));
    var room = choices & (0u - choices);
    // No way through 16 cells is longer.
    for (var turn = 0; turn < NODE * NODE; turn++) {
        room = (room | ((room & ~(COLUMN << 3u)) << 1u) | ((room & ~COLUMN) >> 1u) | (room << 4u) | (room >> 4u)) & open;
    }
    return room;
}

// The column or the row of a node's cells that lies at a coordinate of the world, if it has one.
fn line_at(node: i32, cell: i32, first: u32, stride: i32) -> u32 {
    return select(0u, first << u32(cell % NODE * stride), cell / NODE == node);
}

fn warmth_at(place: vec2i) -> i32 {
    let above = place + vec2i(0, 1);
    if !is_air_or_gas(cell_at(place)) || !is_air_or_gas(cell_at(above)) {
        return 0;
    }
    return clamp(i32(value_at(PLANE_HEAT, place) >> 8u) - i32(value_at(PLANE_HEAT, above) >> 8u) - 1, 0, MOST_WARMTH);
}

@compute @workgroup_size(THREADS)
fn find_rooms(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) thread: u32) {
    let node = own_node(group, thread);
    if !is_node(node) {
        return;
    }
    var open = 0u;
    // The two forces and the swell.
    var stirs = vec3i(0);
    for (var at = 0; at < NODE * NODE; at++) {
        let place = node * NODE + vec2i(at % NODE, at / NODE);
        if is_inside(place) {
            let material = material_of(cell_at(place));
            open |= u32(is_kind(material, PASSES_AIR)) << u32(at);
            stirs += vec3i(vec3u(rules.habits[material].fan_x, rules.habits[material].fan_y, rules.habits[material].swell));
            stirs.y += warmth_at(place);
        }
    }
    let room = room_of(open);
    // Where a wall parts the node, what stirs its air may be on the far side.
    stirs = select(vec3i(0), stirs, room == open);

    let top = line_at(node.y, setup.size.y - 1, ROW, NODE);
    let vents = select(0u, line_at(node.x, 0, COLUMN, 1), is_edge_open(OPEN_LEFT))
        | select(0u, line_at(node.x, setup.size.x - 1, COLUMN, 1), is_edge_open(OPEN_RIGHT))
        | select(0u, line_at(node.y, 0, ROW, NODE), is_edge_open(OPEN_BOTTOM))
        | select(0u, top, is_edge_open(OPEN_TOP));
    let index = node_index(node);
    air_sites[index].room = room
        | select(0u, IS_VENTED, has(room, vents))
        | select(0u, IS_UNDER_SKY, has(room, top))
        | select(0u, IS_STIRRED, any(stirs != vec3i(0)) || !is_still(air[index]));
    air_sites[index].force = array(stirs.x, stirs.y);
    air_sites[index].swell = stirs.z;
}

// Whether air passes between a node and the next along an axis.
fn is_open(node: vec2i, axis: i32) -> bool {
    let room = room_at(node);
    let next = room_at(node + way_of(axis));
    return select(has((room >> 3u) & COLUMN, next), has(room >> 12u, next), axis == 1);
}

// A face may have closed since the last step.
fn open_speed(node: vec2i, axis: i32) -> i32 {
    return select(0, old_speed(node, axis), is_open(node, axis));
}

fn scaled(a: i32, b: i32) -> i32 {
    return (a * b + 32768) >> 16u;
}

fn brought(own: i32, before: i32, after: i32, flow: i32) -> i32 {
    return scaled(flow, before - after) + scaled(4 * scaled(flow, flow) + VISCOSITY, before + after - 2 * own);
}

fn limited(number: i32, limit: i32) -> i32 {
    return clamp(number, -limit, limit);
}

fn carried_speed(node: vec2i, axis: i32) -> i32 {
    if !is_open(node, axis) {
        return 0;
    }
    let ahead = way_of(axis);
    // Along an open edge there is no pressure to hold a flow in check, so there is no flow.
    if has(air_sites[node_index(node)].room & air_sites[node_index(node + ahead)].room, IS_VENTED) {
        return 0;
    }
    let aside = way_of(1 - axis);
    let own = old_speed(node, axis);
    let crossing = open_speed(node, 1 - axis) + open_speed(node + ahead, 1 - axis)
        + open_speed(node - aside, 1 - axis) + open_speed(node + ahead - aside, 1 - axis);
    var in_line = array(0, 0);
    var across = array(0, 0);
    for (var side = 0; side < 2; side++) {
        // Where there is no neighbour, air comes in still and leaves as it is.
        let way = 2 * side - 1;
        let next = node + way * ahead;
        in_line[side] = select(select(own, 0, way * own < 0), old_speed(next, axis), is_open(next, axis));
        // Both nodes of the face must open to the row beside, or speed would seep through a thin wall.
        let first = node + (side - 1) * aside;
        let is_joined = is_open(first, 1 - axis) && is_open(first + ahead, 1 - axis);
        across[side] = select(select(own, 0, way * crossing < 0), open_speed(node + way * aside, axis), is_joined);
    }
    let along = brought(own, in_line[0], in_line[1], 4 * own);
    let force = air_sites[node_index(node)].force[axis] + air_sites[node_index(node + ahead)].force[axis];
    let breeze = select(0, old_node(node).breeze, axis == 0);
    let from_sky = select((breeze - own) / BREEZE_DIVISOR, 0, breeze == 0);
    return limited(own + along + brought(own, across[0], across[1], crossing) + force + from_sky, SPEED_LIMIT);
}

@compute @workgroup_size(THREADS)
fn carry_air(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) thread: u32) {
    let node = own_node(group, thread);
    if is_node(node) {
        var next = old_node(node);
        for (var axis = 0; axis < 2; axis++) {
            next.speeds[axis] = carried_speed(node, axis);
        }
        air_sites[node_index(node)].copy = next;
    }
}

// A node's new pressure, and the pressure that its faces feel.
fn pressed(node: vec2i) -> vec2i {
    if room_at(node) == 0u || has(air_sites[node_index(node)].room, IS_VENTED) {
        return vec2i(0);
    }
    let own = old_node(node);
    let flow = old_speed(node - way_of(0), 0) - own.speeds[0] + old_speed(node - way_of(1), 1) - own.speeds[1];
    let inflow = flow + air_sites[node_index(node)].swell + select(0, BLAST_SWELL, own.blast > 0);
    let pressure = limited(own.pressure + inflow, PRESSURE_LIMIT);
    return vec2i(pressure, pressure + inflow / 4);
}

fn sounded(node: vec2i) -> AirNode {
    var next = old_node(node);
    let own = pressed(node);
    next.pressure = own.x;
    for (var axis = 0; axis < 2; axis++) {
        let speed = next.speeds[axis] + (own.y - pressed(node + way_of(axis)).y) / 4;
        next.speeds[axis] = select(0, limited(speed, SPEED_LIMIT), is_open(node, axis));
    }
    let from_above = select(0, old_node(node + way_of(1)).breeze, is_open(node, 1));
    next.breeze = select(from_above, state.prevailing_wind, has(air_sites[node_index(node)].room, IS_UNDER_SKY));
    return next;
}

@compute @workgroup_size(THREADS)
fn sound_from_copies(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) thread: u32) {
    reads_copies = true;
    let node = own_node(group, thread);
    if is_node(node) {
        air[node_index(node)] = sounded(node);
    }
}

@compute @workgroup_size(THREADS)
fn sound_into_copies(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) thread: u32) {
    let node = own_node(group, thread);
    if is_node(node) {
        air_sites[node_index(node)].copy = sounded(node);
    }
}

fn lessened(number: i32, divisor: i32) -> i32 {
    return number - number / divisor - sign(number);
}

@compute @workgroup_size(THREADS)
fn fade_air(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) thread: u32) {
    let node = own_node(group, thread);
    var is_moving = false;
    if is_node(node) {
        let index = node_index(node);
        var next = air_sites[index].copy;
        next.speeds = array(lessened(next.speeds[0], DRAG_DIVISOR), lessened(next.speeds[1], DRAG_DIVISOR));
        next.pressure = select(lessened(next.pressure, LEAK_DIVISOR), 0, abs(next.pressure) < FAINT_PRESSURE);
        next.blast = max(next.blast - 1, 0);
        // The chunks beside one that sleeps read both.
        air[index] = next;
        air_sites[index].copy = next;
        is_moving = !is_still(next) || has(air_sites[index].room, IS_STIRRED);
    }
    if workgroup_any(thread, is_moving) && thread == 0u {
        wake(node * NODE);
    }
}
