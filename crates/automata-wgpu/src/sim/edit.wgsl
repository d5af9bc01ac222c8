// Brushes, stamps and explosions, a workgroup a row.

// `Order` in `edit.rs`, and then its data.
struct Order {
    // A bit for each material: those that a brush covers, a stamp puts down or an explosion breaks.
    chosen: array<u32, 8>,
    // The bottom left of a stamp, or the lowest row of a shape.
    origin: vec2i,
    size: vec2i,
    center: vec2i,
    radius: i32,
    speed: i32,
    // The floats of an explosion's event.
    report: vec4u,
    material: u32,
    // A stamp's rows, or for each row of a shape its first column and, in the high half, its length.
    data: array<u32>,
}

@group(1) @binding(0) var<storage, read> order: Order;

fn is_chosen(cell: u32) -> bool {
    return has(order.chosen[material_of(cell) / 32u], 1u << (cell % 32u));
}

// The first column of a row of the shape, and the one past its last.
fn span_of(row: i32) -> vec2i {
    return i32(order.data[row] & 0xFFFFu) + vec2i(0, i32(order.data[row] >> 16u));
}

// Writes a cell, at the temperature of a new one.
fn create(place: vec2i, cell: u32) {
    let own = rules.own_temperature[material_of(cell)];
    put(place, cell);
    put_temperature(place, select(own, setup.ambient, own == NEVER));
}

@compute @workgroup_size(THREADS)
fn paint(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) thread: u32) {
    let span = span_of(i32(group.x));
    let key = dice_key(FOR_VARIANT, select(state.tick, vec2u(0u), has(traits_of(order.material), SOLID)));
    for (var place = vec2i(span.x + i32(thread), order.origin.y + i32(group.x)); place.x < span.y; place.x += THREADS) {
        if is_chosen(cell_at(place)) {
            create(place, new_cell(order.material, roll_byte(key, place)));
        }
    }
}

@compute @workgroup_size(THREADS)
fn stamp(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) thread: u32) {
    for (var within = vec2i(i32(thread), i32(group.x)); within.x < order.size.x; within.x += THREADS) {
        let place = order.origin + within;
        let cell = fitted(order.data[within.y * order.size.x + within.x]);
        if !is_chosen(cell) {
            continue;
        }
        if material_of(cell) == material_of(cell_at(place)) {
            put(place, cell);
        } else {
            create(place, cell);
        }
    }
}

@compute @workgroup_size(THREADS)
fn stamp_temperatures(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) thread: u32) {
    for (var within = vec2i(i32(thread), i32(group.x)); within.x < order.size.x; within.x += THREADS) {
        let at = u32(within.y * order.size.x + within.x);
        put_temperature(order.origin + within, extractBits(order.data[at / 2u], at % 2u * 16u, 16u));
    }
}

// An explosion fills the pool of debris from its top row down, so the rows are counted before any is thrown.

struct Damage {
    cell: u32,
    luck: u32,
    ignites: bool,
    breaks: bool,
    is_loose: bool,
}

fn damage_at(place: vec2i, key: u32) -> Damage {
    let cell = cell_at(place);
    let roll = roll_word(key, place);
    let luck = mixed(roll);
    if beats(roll, rules.odds_of_igniting[material_of(cell)]) {
        return Damage(still(FIRE, ignited_life(luck), luck), luck, true, false, false);
    }
    let left = select(cell, new_cell(rules.rubble[material_of(cell)], variant_of(cell)), is_chosen(cell));
    return Damage(left, luck, false, is_chosen(cell), has(traits_of(left), FALLS));
}

// The square root, rounded down, of at most 2^30.
fn root(square: i32) -> i32 {
    var found = 0u;
    for (var bit = 1u << 15u; bit != 0u; bit >>= 1u) {
        found |= select(0u, bit, (found | bit) * (found | bit) <= u32(square));
    }
    return i32(found);
}

// The radius is at most 2^15 and the speed 2^11, so no product passes 2^28.
fn launch(place: vec2i, luck: u32) -> vec2i {
    let away = vec2i(place.x - order.center.x, abs(place.y - order.center.y));
    let length = max(root(dot(away, away)), 1);
    let speed = order.speed * (4 * order.radius - 3 * length) / (4 * order.radius) * i32(128u + luck % 128u) / 256;
    let velocity = speed * away / length + vec2i(i32(luck << 16u) >> 24u, speed / 2);
    return clamp(velocity, vec2i(-DEBRIS_TOP_SPEED), vec2i(DEBRIS_TOP_SPEED));
}

@compute @workgroup_size(THREADS)
fn count_loose(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) thread: u32) {
    let row = order.size.y - 1 - i32(group.x);
    let key = dice_key(FOR_BLAST, state.tick);
    var own = 0u;
    for (var x = span_of(row).x + i32(thread); x < span_of(row).y; x += THREADS) {
        own += u32(damage_at(vec2i(x, order.origin.y + row), key).is_loose);
    }
    let loose = total(thread, own);
    if thread == 0u {
        atomicStore(&tallies[group.x], loose);
    }
}

@compute @workgroup_size(THREADS)
fn blast(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) thread: u32) {
    let row = order.size.y - 1 - i32(group.x);
    let span = span_of(row);
    let key = dice_key(FOR_BLAST, state.tick);
    var first_slot = state.debris_count + sum_of_tallies(thread, group.x);
    // Carved, thrown and ignited.
    var counts = vec3u(0u);
    for (var start = span.x; start < span.y; start += THREADS) {
        let place = vec2i(start + i32(thread), order.origin.y + row);
        var damage = Damage();
        if place.x < span.y {
            damage = damage_at(place, key);
        }
        let ranks = rank(thread, damage.is_loose);
        let slot = first_slot + ranks.x;
        first_slot += ranks.y;
        let is_thrown = damage.is_loose && slot < setup.debris_capacity;
        counts += vec3u(vec3(damage.breaks, is_thrown, damage.ignites));

        var cell = damage.cell;
        if damage.is_loose {
            let velocity = launch(place, damage.luck);
            if is_thrown {
                debris[slot] = piece_of(centre_of(place), velocity, cell, temperature_at(place));
            }
            cell = select(with_vx(cell, select(BLAST_MOMENTUM, -BLAST_MOMENTUM, velocity.x < 0)), AIR, is_thrown);
        }
        if damage.ignites || is_thrown {
            create(place, cell);
        } else if damage.breaks || damage.is_loose {
            put(place, cell);
        }
    }
    if any(counts != vec3u(0u)) {
        atomicAdd(&state.carved, counts.x);
        atomicAdd(&state.thrown, counts.y);
        atomicAdd(&state.ignited, counts.z);
    }
}

@compute @workgroup_size(1)
fn report_blast() {
    let carved = atomicExchange(&state.carved, 0u);
    let thrown = atomicExchange(&state.thrown, 0u);
    let ignited = atomicExchange(&state.ignited, 0u);
    if state.event_count < setup.event_capacity {
        let bits = order.report;
        events[state.event_count] = array(u32(EXPLOSION), bits.x, bits.y, bits.z, bits.w, carved, thrown, ignited);
    }
    count_events(1u);
    state.debris_count += thrown;
}
