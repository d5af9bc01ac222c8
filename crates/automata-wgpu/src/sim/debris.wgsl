// Debris, a thread a piece: all fly, then those land that no older piece keeps from it, then the rest close ranks.

const FLYING = 0u;
const LANDING = 1u;
const GONE = 2u;

var<private> position: vec2i;
var<private> velocity: vec2i;

fn place_of(point: vec2i) -> vec2i {
    return point >> vec2u(FRACTION_BITS);
}

fn place_under(piece: Piece) -> vec2i {
    return place_of(vec2i(piece.x, piece.y));
}

fn velocity_of(piece: Piece) -> vec2i {
    return vec2i(vec2u(piece.velocity << 16u, piece.velocity)) >> vec2u(16u);
}

fn slot_of(place: vec2i) -> u32 {
    return mixed(u32(place.y * MAX_SIDE + place.x)) % setup.debris_capacity;
}

fn keep_awake_under(place: vec2i) {
    let under = vec2i(place.x, min(place.y, setup.size.y - 1));
    if is_inside(under) {
        stir(under);
    }
}

fn stops_debris(place: vec2i) -> bool {
    if is_inside(place) {
        return has(traits_of(cell_at(place)), SOLID | FALLS);
    }
    let edge = select(select(select(3, 2, place.y < 0), 1, place.x >= setup.size.x), 0, place.x < 0);
    return setup.is_open[edge] == 0u;
}

fn is_rock(place: vec2i) -> bool {
    if is_inside(place) {
        return has(traits_of(cell_at(place)), SOLID);
    }
    return stops_debris(place) || !is_inside(vec2i(place.x, min(place.y, 0)));
}

fn beside(place: vec2i, facing: u32) -> vec2i {
    let along = select(1, -1, has(facing, 1u));
    return place + select(vec2i(along, 0), vec2i(0, along), has(facing, 2u));
}

fn seek_room() -> u32 {
    let place = place_of(position);
    for (var climbed = 0; climbed < DEBRIS_CLIMB; climbed++) {
        let above = place + vec2i(0, climbed);
        if !is_inside(above) || is_rock(above) {
            break;
        }
        if cell_at(above) == AIR {
            position = centre_of(above);
            return LANDING;
        }
    }
    var is_crushed = is_rock(place);
    for (var facing = 0u; facing < 4u; facing++) {
        is_crushed = is_crushed && is_rock(beside(place, facing));
    }
    if is_crushed {
        return GONE;
    }
    let next = beside(place, roll_word(state.keys[FOR_DEBRIS], place));
    position = centre_of(select(next, place, is_rock(next)));
    velocity = vec2i(0);
    return FLYING;
}

// LANDING here means that the piece must look for room.
fn travel() -> u32 {
    if stops_debris(place_of(position)) {
        return LANDING;
    }
    velocity.y = max(velocity.y - DEBRIS_GRAVITY, -DEBRIS_TOP_SPEED);
    for (var turn = 0; turn < 16; turn++) {
        let axis = vec2(turn % 2 == 0, turn % 2 == 1);
        let to = select(position, position + velocity / 8, axis);
        let place = place_of(to);
        if all(place == place_of(position)) || !stops_debris(place) {
            position = to;
            if !is_inside(vec2i(place.x, min(place.y, 0))) {
                return GONE;
            }
        } else if axis.y && velocity.y < 0 {
            return LANDING;
        } else {
            velocity = select(velocity, velocity / -4, axis);
        }
    }
    return FLYING;
}

@compute @workgroup_size(THREADS)
fn fly(@builtin(global_invocation_id) id: vec3u) {
    if id.x >= state.debris_count {
        return;
    }
    let piece = debris[id.x];
    position = vec2i(piece.x, piece.y);
    velocity = velocity_of(piece);
    keep_awake_under(place_of(position));
    var outcome = travel();
    if outcome == LANDING {
        outcome = seek_room();
    }
    flights[id.x].piece = piece_of(position, velocity, piece.cell, piece.temperature);
    flights[id.x].outcome = outcome;
    if outcome == LANDING {
        flights[id.x].next_in_slot = atomicExchange(&flights[slot_of(place_of(position))].first_in_slot, id.x + 1u);
    }
}

fn is_oldest_at(place: vec2i, index: u32) -> bool {
    let first = atomicLoad(&flights[slot_of(place)].first_in_slot);
    for (var link = first; link != 0u; link = flights[link - 1u].next_in_slot) {
        if link - 1u < index && all(place_under(flights[link - 1u].piece) == place) {
            return false;
        }
    }
    return true;
}

@compute @workgroup_size(THREADS)
fn land(@builtin(global_invocation_id) id: vec3u, @builtin(local_invocation_index) thread: u32) {
    var is_kept = false;
    if id.x < state.debris_count {
        let piece = flights[id.x].piece;
        let place = place_under(piece);
        if flights[id.x].outcome == LANDING && is_oldest_at(place, id.x) {
            put(place, fitted(with_vx(with_speed(piece.cell, 0u), velocity_of(piece).x / 32)));
            put_temperature(place, piece.temperature);
        } else if flights[id.x].outcome != GONE {
            is_kept = true;
            keep_awake_under(place);
        }
        flights[id.x].is_kept = u32(is_kept);
    }
    let kept = total(thread, u32(is_kept));
    if thread == 0u {
        atomicStore(&tallies[id.x / THREADS], kept);
    }
}

@compute @workgroup_size(THREADS)
fn close_ranks(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) thread: u32) {
    let index = group.x * THREADS + thread;
    let exists = index < state.debris_count;
    if !anyone(thread, exists) {
        return;
    }
    let is_kept = exists && flights[index].is_kept != 0u;
    let earlier = sum_of_tallies(thread, group.x);
    let slot = earlier + rank(thread, is_kept).x;
    if is_kept {
        debris[slot] = flights[index].piece;
    }
    if exists && flights[index].outcome == LANDING {
        atomicStore(&flights[slot_of(place_under(flights[index].piece))].first_in_slot, 0u);
    }
    if index + 1u == state.debris_count {
        state.next_debris_count = slot + u32(is_kept);
    }
}
