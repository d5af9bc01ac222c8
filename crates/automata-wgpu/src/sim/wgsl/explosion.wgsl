// An explosion, a workgroup a row. The CPU fills the pool of debris from the top row down, so one kernel counts each
// row's loose cells before another throws any.

// Chance scales a piece's speed by LEAST_SHARE to 255 256ths.
const LEAST_SHARE = 128u;

// What the explosion does to one cell.
struct Damage {
    // What is left of it.
    cell: u32,
    luck: u32,
    // It turns into fire, or is a fuel that starts to burn.
    ignites: bool,
    is_lit: bool,
    is_reached: bool,
    breaks: bool,
    is_loose: bool,
}

// The place must be within the blast's circle.
fn is_reached(place: vec2i) -> bool {
    let bit = reach_bit(place);
    return edit.is_shielded == 0u || has(atomicLoad(&counts[setup.first_reach_word + bit / 32u]), 1u << (bit % 32u));
}

fn distance_squared(place: vec2i) -> u32 {
    return u32(dot(place - edit.center, place - edit.center));
}

fn damage_at(place: vec2i, key: u32) -> Damage {
    let cell = cell_at(place);
    let material = material_of(cell);
    var damage = Damage();
    // No blast harms an explosive, so none is lost.
    if !is_reached(place) || rules.habits[material].blast_radius != 0u {
        return damage;
    }
    let roll = roll_word(key, place);
    let catches = beats(roll, rules.habits[material].odds_of_catching);
    damage.is_reached = true;
    damage.luck = mixed(roll);
    damage.is_lit = catches && is_kind(material, IS_FUEL);
    damage.ignites = catches && !damage.is_lit;
    if damage.ignites {
        damage.cell = still(FIRE, ignited_life(damage.luck), damage.luck);
    } else if damage.is_lit && is_kind(material, BURNS_BURIED) {
        // A charge of gunpowder goes off where it lies.
        damage.cell = cell;
    } else {
        // A solid that breaks becomes its rubble, which is thrown too if it is loose.
        damage.breaks = has(traits_of(cell), SOLID) && edit.power >= rules.habits[material].strength_bits;
        damage.cell = select(cell, new_cell(rules.rubble[material], variant_of(cell)), damage.breaks);
        damage.is_loose = has(traits_of(damage.cell), FALLS);
    }
    return damage;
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

// Workgroup 0 has the top row. An explosive gets workgroups for the widest blast, so the last may have none.
fn row_of(group: vec3u) -> i32 {
    return edit.size.y - 1 - i32(group.x);
}

@compute @workgroup_size(THREADS)
fn count_loose(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) thread: u32) {
    let row = row_of(group);
    if row < 0 {
        return;
    }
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
    if !damage.is_reached {
        return false;
    }
    let before = cell_at(place);
    // Just hot enough, so that it is seen to catch in the next step.
    let alight = max(value_at(PLANE_HEAT, place), rules.habits[material_of(before)].burns_from + IGNITION_MARGIN / 2);
    let is_thrown = damage.is_loose && index < setup.debris_capacity;
    var cell = damage.cell;
    if damage.is_loose {
        let velocity = launch_velocity(place, damage.luck);
        if is_thrown {
            var carried = carried_at(place);
            if damage.is_lit && is_on(PLANE_HEAT) {
                // Heat is the first of the carried planes.
                carried[0] = insertBits(carried[0], alight, 0u, 16u);
            }
            debris[index] = new_particle(centre_of(place), velocity, cell, carried);
            cell = AIR;
        } else {
            // With the pool full, it is only pushed aside.
            cell = with_vx(cell, select(BLAST_MOMENTUM, -BLAST_MOMENTUM, velocity.x < 0));
        }
    }

    // Where fire is a flame, a third of the air within half the radius becomes a ball of it, except in liquid.
    let is_near = distance_squared(place) <= edit.radius_squared / 4u && !is_liquid(traits_of(before));
    if is_near && cell == AIR && (damage.luck >> 8u) % 3u == 0u && is_kind(FIRE, IS_FLAME) {
        create(place, still(FIRE, ignited_life(damage.luck), damage.luck));
    } else if damage.ignites || is_thrown {
        create(place, cell);
    } else {
        put_cell(place, cell);
        if damage.is_lit {
            put_value(PLANE_HEAT, place, alight);
        }
    }
    return is_thrown;
}

// A blast swells the air of each node that it wholly reaches. The thread of the node's first cell sees to it.
fn swell_air(place: vec2i) {
    if !has_air() || any(place % NODE != vec2i(0)) {
        return;
    }
    var is_whole = true;
    for (var at = 0; at < NODE * NODE; at++) {
        let other = place + vec2i(at % NODE, at / NODE);
        is_whole = is_whole && is_inside(other) && distance_squared(other) <= edit.radius_squared && is_reached(other);
    }
    let index = node_index(place / NODE);
    if is_whole {
        var node = air[index];
        node.blast = max(node.blast, edit.launch_speed * LONGEST_BLAST / DEBRIS_TOP_SPEED);
        air[index].blast = node.blast;
        if !is_still(node) {
            wake(place);
        }
    }
}

@compute @workgroup_size(THREADS)
fn blast(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) thread: u32) {
    let row = row_of(group);
    if row < 0 {
        return;
    }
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
            swell_air(place);
        }
        let loose = workgroup_votes(thread, damage.is_loose);
        thrown += u32(apply(damage, place, next_index + loose.before));
        carved += u32(damage.breaks);
        ignited += u32(damage.ignites | damage.is_lit);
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
    // No explosive was left for this turn.
    if edit.material == NONE {
        return;
    }
    // Taking the sums leaves them at 0 for the next explosion.
    let carved = atomicExchange(&state.carved, 0u);
    let thrown = atomicExchange(&state.thrown, 0u);
    let ignited = atomicExchange(&state.ignited, 0u);
    if state.event_count < setup.event_capacity {
        let report = edit.report;
        let words = array(report.x, report.y, report.z, report.w, carved, thrown, ignited);
        let tags = (edit.is_shielded << 8u) | (edit.material << 16u);
        if edit.material == AIR {
            events[state.event_count] = EventRecord(EVENT_EXPLOSION | tags, words);
        } else {
            events[state.event_count] = EventRecord(EVENT_DETONATION | tags | (u32(edit.radius) << 24u), words);
        }
    }
    count_events(1u);
    state.debris_count += thrown;
}
