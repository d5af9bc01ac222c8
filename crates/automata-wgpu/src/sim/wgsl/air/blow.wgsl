// The wind carries gas, hot air and light grains, as in `rules/reference/blow.rs`, which says why. Each kernel is a gust.

const_assert BLOW_WAKES_SIDEWAYS <= CHUNK;

// The number of the gust, from 0.
var<private> gust: u32;

struct Wish {
    // 1 or -1 to move along the axis, or 0.
    way: i32,
    could_move: bool,
}

fn gust_axis() -> i32 {
    return 1 - i32(gust % 2u);
}

// In 128ths of a cell a step. Only the room of a node has any.
fn wind_at(place: vec2i, axis: i32) -> i32 {
    let node = place / NODE;
    if !is_inside(place) || !has(room_at(node), 1u << u32(place.y % NODE * NODE + place.x % NODE)) {
        return 0;
    }
    var sum = air[node_index(node)].speeds[axis];
    if is_node(node - way_of(axis)) {
        sum += air[node_index(node - way_of(axis))].speeds[axis];
    }
    return clamp(sum / (2 * CELL_A_STEP / 128), -FULL_WIND, FULL_WIND);
}

fn may_enter(place: vec2i, cell: u32, goal: vec2i) -> bool {
    let other = old_cell(goal);
    if cell == AIR {
        return other == AIR && old_value(PLANE_HEAT, place) >> 8u > (old_value(PLANE_HEAT, goal) >> 8u) + 1u;
    }
    return is_air_or_gas(other) && material_of(other) != material_of(cell);
}

fn speed_of_gas(place: vec2i, material: u32) -> i32 {
    let axis = gust_axis();
    let wind = wind_at(place, axis);
    if material == AIR {
        return wind + axis * HOT_AIR_RISE;
    }
    let coin = has(roll_byte(state.keys[FOR_BLOW], place), 1u << u32(axis));
    let stray = select(-1, 1, coin) * i32(rules.habits[material].stray);
    let buoyancy = i32(rules.habits[material].rise) - i32(rules.habits[material].sink);
    if axis == 1 {
        return wind + buoyancy + stray;
    }
    if buoyancy == 0 || old_cell(place + vec2i(0, sign(buoyancy))) == AIR {
        return wind + stray;
    }
    let held = dice_key(FOR_BLOW, vec2u(state.tick.x >> SPREADING_BITS, 0u));
    return wind + select(-SPREADING, SPREADING, has(roll_row(held, place.y), 1u));
}

fn wish_of_grain(place: vec2i, material: u32) -> Wish {
    // It feels the wind at the first open place: above, to the left or to the right.
    let beside = place + vec2i(select(1, -1, is_air_or_gas(old_cell(place - way_of(0)))), 0);
    let open_side = select(beside, place + way_of(1), is_air_or_gas(old_cell(place + way_of(1))));
    let rightward = wind_at(open_side, 0);
    let wind = select(rightward, wind_at(open_side, 1) + abs(rightward) / 2, gust_axis() == 1);
    let pull = wind * i32(rules.habits[material].windage) / 64;
    let excess = abs(pull) - GRAIN_GRIP;
    let goal = place + sign(pull) * way_of(gust_axis());
    let has_room = is_air_or_gas(old_cell(open_side)) && is_air_or_gas(old_cell(goal));
    if excess <= 0 || !has_room {
        return Wish();
    }
    let roll = (roll_word(state.keys[FOR_BLOW], place) >> (8u * gust)) % 128u;
    return Wish(select(0, sign(pull), i32(roll) < excess), true);
}

fn wish_at(place: vec2i) -> Wish {
    let cell = old_cell(place);
    if is_kind(material_of(cell), IS_LIGHT) {
        return wish_of_grain(place, material_of(cell));
    }
    // The last two gusts move only grains.
    if gust >= 2u || !is_air_or_gas(cell) {
        return Wish();
    }
    let may_advance = may_enter(place, cell, place + way_of(gust_axis()));
    let may_retreat = may_enter(place, cell, place - way_of(gust_axis()));
    if !may_advance && !may_retreat {
        return Wish();
    }
    let speed = speed_of_gas(place, material_of(cell));
    let threshold = (state.tick.x * STRIDE * u32(2 * gust_axis() + 1) + 16u * variant_of(cell)) % 128u;
    let goes = abs(speed) > i32(threshold) && select(may_retreat, may_advance, speed > 0);
    return Wish(select(0, sign(speed), goes), true);
}

fn gather(place: vec2i) {
    // A cell that wishes to move looks at its target and the place beyond. Any other looks to both sides. One loop asks
    // all three, so that the shader has one copy of the rule.
    var ways = array(0, 0, 0);
    for (var turn = 0; turn < 3; turn++) {
        let offset = select(select(2 * turn - 3, turn * ways[0], ways[0] != 0), 0, turn == 0);
        let wish = wish_at(place + offset * way_of(gust_axis()));
        ways[turn] = wish.way;
        is_restless |= turn == 0 && wish.could_move;
    }
    // Of two cells that want one place, neither gets it.
    let as_target = i32(ways[2] == -1) - i32(ways[1] == 1);
    let as_mover = select(0, ways[0], ways[1] == 0 && ways[2] != -ways[0]);
    let partner = select(as_mover, as_target, ways[0] == 0);

    let source = place + partner * way_of(gust_axis());
    is_restless |= partner != 0;
    store_cell(place, old_cell(source));
    for (var plane = 0u; plane < PLANE_COUNT; plane++) {
        if is_carried(plane) {
            store_value(plane, place, old_value(plane, source));
        }
    }
}

@compute @workgroup_size(THREADS)
fn blow_upright(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) thread: u32) {
    gust = 0u;
    gather_tile(group, thread);
}

@compute @workgroup_size(THREADS)
fn blow_sideways(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) thread: u32) {
    gust = 1u;
    is_returning = true;
    gather_tile(group, thread);
}

@compute @workgroup_size(THREADS)
fn lift_grains(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) thread: u32) {
    gust = 2u;
    gather_tile(group, thread);
}

@compute @workgroup_size(THREADS)
fn sweep_grains(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) thread: u32) {
    gust = 3u;
    is_returning = true;
    gather_tile(group, thread);
}
