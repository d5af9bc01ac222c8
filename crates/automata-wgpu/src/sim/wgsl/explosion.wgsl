// An explosion, a workgroup a row. The CPU fills the pool of debris from the top row down, so one kernel counts each
// row's loose cells before another throws any.

// Chance scales a piece's speed by LEAST_SHARE to 255 256ths.
const LEAST_SHARE = 128u;

// What the explosion does to one cell.
struct Damage {
    // What is left of it.
    cell: u32,
    luck: u32,
    ignites: bool,
    breaks: bool,
    is_loose: bool,
}

fn damage_at(place: vec2i, key: u32) -> Damage {
    let cell = cell_at(place);
    let roll = roll_word(key, place);
    var damage = Damage();
    damage.luck = mixed(roll);
    damage.ignites = beats(roll, rules.odds_of_igniting[material_of(cell)]);
    if damage.ignites {
        damage.cell = still(FIRE, ignited_life(damage.luck), damage.luck);
    } else {
        // A solid that breaks becomes its rubble, which is thrown too if it is loose.
        damage.breaks = is_chosen(cell);
        damage.cell = select(cell, new_cell(rules.rubble[material_of(cell)], variant_of(cell)), damage.breaks);
        damage.is_loose = has(traits_of(damage.cell), FALLS);
    }
    return damage;
}

// The square root, rounded down, of at most 2^30.
fn square_root(square: i32) -> i32 {
    var root = 0u;
    // From the top, keep each bit that does not make the square too large.
    for (var bit = 1u << 15u; bit != 0u; bit >>= 1u) {
        let trial = root | bit;
        root = select(root, trial, trial * trial <= u32(square));
    }
    return i32(root);
}

// The radius is at most 2^15 and the speed 2^11, so no product passes 2^28.
fn launch_velocity(place: vec2i, luck: u32) -> vec2i {
    // Cells below the centre fly upward too, out of the crater.
    let away = vec2i(place.x - edit.center.x, abs(place.y - edit.center.y));
    let distance = max(square_root(dot(away, away)), 1);
    // The speed falls to a quarter at the rim.
    let full_speed = edit.launch_speed * (4 * edit.radius - 3 * distance) / (4 * edit.radius);
    let speed = full_speed * i32(LEAST_SHARE + luck % LEAST_SHARE) / 256;
    // The second byte of the luck, with its sign, scatters the piece sideways.
    let scatter = i32(luck << 16u) >> 24u;
    let velocity = speed * away / distance + vec2i(scatter, speed / 2);
    return clamp(velocity, vec2i(-DEBRIS_TOP_SPEED), vec2i(DEBRIS_TOP_SPEED));
}

// Workgroup 0 has the top row.
fn row_of(group: vec3u) -> i32 {
    return edit.size.y - 1 - i32(group.x);
}

@compute @workgroup_size(THREADS)
fn count_loose(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) thread: u32) {
    let row = row_of(group);
    let span = span_of(row);
    let key = dice_key(FOR_BLAST, state.tick);
    var own = 0u;
    for (var first = span.start; first < span.end; first += THREADS) {
        let place = vec2i(first + i32(thread), edit.origin.y + row);
        if place.x < span.end {
            own += u32(damage_at(place, key).is_loose);
        }
    }
    let loose = workgroup_sum(thread, own);
    if thread == 0u {
        atomicStore(&counts[group.x], loose);
    }
}

// Changes one cell. If it is loose, `index` is its place in the pool of debris. Returns whether it was thrown.
fn apply(damage: Damage, place: vec2i, index: u32) -> bool {
    let is_thrown = damage.is_loose && index < setup.debris_capacity;
    var cell = damage.cell;
    if damage.is_loose {
        let velocity = launch_velocity(place, damage.luck);
        if is_thrown {
            debris[index] = new_particle(centre_of(place), velocity, cell, carried_at(place));
            cell = AIR;
        } else {
            // With the pool full, it is only pushed aside.
            cell = with_vx(cell, select(BLAST_MOMENTUM, -BLAST_MOMENTUM, velocity.x < 0));
        }
    }
    if damage.ignites || is_thrown {
        create(place, cell);
    } else if damage.breaks || damage.is_loose {
        put_cell(place, cell);
    }
    return is_thrown;
}

@compute @workgroup_size(THREADS)
fn blast(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) thread: u32) {
    let row = row_of(group);
    let span = span_of(row);
    let key = dice_key(FOR_BLAST, state.tick);
    // The pieces in flight come first in the pool, and then those of the rows above.
    var next_index = state.debris_count + sum_of_counts(thread, 0u, group.x);
    var carved = 0u;
    var thrown = 0u;
    var ignited = 0u;
    for (var first = span.start; first < span.end; first += THREADS) {
        // Threads past the end of the span do no damage, but must vote.
        let place = vec2i(first + i32(thread), edit.origin.y + row);
        var damage = Damage();
        if place.x < span.end {
            damage = damage_at(place, key);
        }
        let loose = workgroup_votes(thread, damage.is_loose);
        thrown += u32(apply(damage, place, next_index + loose.before));
        carved += u32(damage.breaks);
        ignited += u32(damage.ignites);
        next_index += loose.total;
    }
    if carved + thrown + ignited > 0u {
        atomicAdd(&state.carved, carved);
        atomicAdd(&state.thrown, thrown);
        atomicAdd(&state.ignited, ignited);
    }
}

@compute @workgroup_size(1)
fn report_blast() {
    // Taking the sums leaves them at 0 for the next explosion.
    let carved = atomicExchange(&state.carved, 0u);
    let thrown = atomicExchange(&state.thrown, 0u);
    let ignited = atomicExchange(&state.ignited, 0u);
    if state.event_count < setup.event_capacity {
        let floats = edit.report;
        let words = array(floats.x, floats.y, floats.z, floats.w, carved, thrown, ignited);
        events[state.event_count] = EventRecord(EVENT_EXPLOSION, words);
    }
    count_events(1u);
    state.debris_count += thrown;
}
