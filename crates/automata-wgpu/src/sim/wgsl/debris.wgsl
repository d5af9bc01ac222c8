// Debris, a thread a piece. All pieces fly. Then each lands unless an older one wants its place. Then those that are
// left move up in the list, in their order.

// A step's flight is so many moves along each axis, so that none skips a cell.
const MOVES_PER_AXIS = 8;
// A bounce divides the speed by this.
const BOUNCE_DIVISOR = 4;
// So much horizontal speed becomes 1 of the landed cell's vx.
const SPEED_PER_VX = 32;

// Of the piece that this thread flies.
var<private> position: vec2i;
var<private> velocity: vec2i;

fn place_of(point: vec2i) -> vec2i {
    return point >> vec2u(FRACTION_BITS);
}

fn place_of_piece(piece: Particle) -> vec2i {
    return place_of(vec2i(piece.x, piece.y));
}

fn velocity_of(piece: Particle) -> vec2i {
    // Each half goes to the top of a word, and the shift down spreads its sign.
    return vec2i(vec2u(piece.velocity << 16u, piece.velocity)) >> vec2u(16u);
}

fn bucket_of(place: vec2i) -> u32 {
    return mixed(u32(place.y * MAX_SIDE + place.x)) % setup.debris_capacity;
}

// Keeps the chunk of a piece awake, or the top one under a piece that is above the world.
fn wake_under(place: vec2i) {
    let under = vec2i(place.x, min(place.y, setup.size.y - 1));
    if is_inside(under) {
        wake(under);
    }
}

// Above the world does not count: a piece comes back from there.
fn is_beside_or_below_world(place: vec2i) -> bool {
    return !is_inside(vec2i(place.x, min(place.y, 0)));
}

fn stops_debris(place: vec2i) -> bool {
    if is_inside(place) {
        return has(traits_of(cell_at(place)), SOLID | FALLS);
    }
    // Beyond a corner, the side decides.
    var edge = select(u32(OPEN_TOP), OPEN_BOTTOM, place.y < 0);
    edge = select(edge, OPEN_RIGHT, place.x >= setup.size.x);
    edge = select(edge, OPEN_LEFT, place.x < 0);
    return !is_edge_open(edge);
}

// Whether a piece that looks for room cannot pass a place.
fn is_solid(place: vec2i) -> bool {
    if is_inside(place) {
        return has(traits_of(cell_at(place)), SOLID);
    }
    return stops_debris(place) || is_beside_or_below_world(place);
}

// Moves a piece that has hit the ground, or is buried, toward air, and returns its outcome.
fn seek_room() -> u32 {
    // 1. It lands in the nearest air straight above, short of any solid.
    let place = place_of(position);
    for (var climbed = 0; climbed < DEBRIS_CLIMB; climbed++) {
        let above = place + vec2i(0, climbed);
        if !is_inside(above) || is_solid(above) {
            break;
        }
        if cell_at(above) == AIR {
            position = centre_of(above);
            return LANDING;
        }
    }
    // 2. With solid on it and on all four sides, it is crushed.
    var is_crushed = is_solid(place);
    for (var facing = 0u; facing < 4u; facing++) {
        is_crushed = is_crushed && is_solid(place + step_of(facing));
    }
    if is_crushed {
        return GONE;
    }
    // 3. Otherwise it takes a step at random, which in time leads it out of any niche.
    let next = place + step_of(roll_word(state.keys[FOR_DEBRIS], place));
    position = centre_of(select(next, place, is_solid(next)));
    velocity = vec2i(0);
    return FLYING;
}

// Flies for one step. LANDING here means that the piece must look for room.
fn travel() -> u32 {
    if stops_debris(place_of(position)) {
        return LANDING;
    }
    velocity.y = max(velocity.y - DEBRIS_GRAVITY, -DEBRIS_TOP_SPEED);
    // One axis at a time, so that no diagonal wall lets it through.
    for (var turn = 0; turn < 2 * MOVES_PER_AXIS; turn++) {
        let axis = vec2(turn % 2 == 0, turn % 2 == 1);
        let goal = select(position, position + velocity / MOVES_PER_AXIS, axis);
        let place = place_of(goal);
        if all(place == place_of(position)) || !stops_debris(place) {
            position = goal;
            if is_beside_or_below_world(place) {
                return GONE;
            }
        } else if axis.y && velocity.y < 0 {
            return LANDING;
        } else {
            // It bounces off a wall or a ceiling.
            velocity = select(velocity, velocity / -BOUNCE_DIVISOR, axis);
        }
    }
    return FLYING;
}

@compute @workgroup_size(THREADS)
fn fly(@builtin(global_invocation_id) id: vec3u) {
    let index = id.x;
    if index >= state.debris_count {
        return;
    }
    let piece = debris[index];
    position = vec2i(piece.x, piece.y);
    velocity = velocity_of(piece);
    wake_under(place_of(position));
    var outcome = travel();
    if outcome == LANDING {
        outcome = seek_room();
    }
    flights[index].piece = new_particle(position, velocity, piece.cell, piece.carried);
    flights[index].outcome = outcome;
    if outcome == LANDING {
        // Threads join a bucket's list in any order. That cannot show, because `is_oldest_at` reads all of it.
        let bucket = bucket_of(place_of(position));
        flights[index].next_in_bucket = atomicExchange(&flights[bucket].first_in_bucket, index + 1u);
    }
}

// Whether no piece before `index` wants to land at `place`.
fn is_oldest_at(place: vec2i, index: u32) -> bool {
    var link = atomicLoad(&flights[bucket_of(place)].first_in_bucket);
    while link != 0u {
        let other = link - 1u;
        if other < index && all(place_of_piece(flights[other].piece) == place) {
            return false;
        }
        link = flights[other].next_in_bucket;
    }
    return true;
}

@compute @workgroup_size(THREADS)
fn land(@builtin(global_invocation_id) id: vec3u) {
    let index = id.x;
    if index >= state.debris_count {
        return;
    }
    let piece = flights[index].piece;
    let place = place_of_piece(piece);
    let outcome = flights[index].outcome;
    let lands = outcome == LANDING && is_oldest_at(place, index);
    let is_kept = !lands && outcome != GONE;
    if lands {
        let vx = velocity_of(piece).x / SPEED_PER_VX;
        put_cell(place, sanitized(with_vx(with_speed(piece.cell, 0u), vx)));
        put_carried(place, piece.carried);
    }
    if is_kept {
        wake_under(place);
        // `compact_debris` adds up the counts of the workgroups before its own.
        atomicAdd(&counts[setup.first_debris_count + index / THREADS], 1u);
    }
    flights[index].is_kept = u32(is_kept);
}

@compute @workgroup_size(THREADS)
fn compact_debris(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) thread: u32) {
    let index = group.x * THREADS + thread;
    let exists = index < state.debris_count;
    if !workgroup_any(thread, exists) {
        return;
    }
    // A piece's new index is the number of pieces before it that are kept.
    let is_kept = exists && flights[index].is_kept != 0u;
    let in_earlier_groups = sum_of_counts(thread, setup.first_debris_count, group.x);
    let new_index = in_earlier_groups + workgroup_votes(thread, is_kept).before;
    if is_kept {
        debris[new_index] = flights[index].piece;
    }
    // Leave the hash table empty for the next step.
    if exists && flights[index].outcome == LANDING {
        atomicStore(&flights[bucket_of(place_of_piece(flights[index].piece))].first_in_bucket, 0u);
    }
    if index + 1u == state.debris_count {
        state.next_debris_count = new_index + u32(is_kept);
    }
}
