// The debris of a shift, as in `edits/shift.rs`: a piece that stays moves with the grid, and one that leaves lands
// first, which may be in a chunk that stays. This takes the place of `fly`. `land` and `compact_debris` follow it.
//
// Each piece that lands takes room from the next, so one workgroup takes them in their order. Its threads share the
// search for room, a cell each. A texel cannot be read back in the dispatch that wrote it, so `landed` has the cells
// that are taken.

const_assert DEBRIS_CLIMB == THREADS;

// Where the pieces that leave are, of those that the threads have in hand.
var<workgroup> starts: array<vec2i, THREADS>;
// How far over a piece the first air or solid is, or DEBRIS_CLIMB.
var<workgroup> climb: atomic<u32>;

fn byte_index(place: vec2i) -> u32 {
    return u32(place.y * setup.size.x + place.x);
}

// The place must be in the world.
fn material_at(place: vec2i) -> u32 {
    let index = byte_index(place);
    // A piece lands only in air, so one of the two is 0.
    return material_of(cell_at(place)) | extractBits(atomicLoad(&landed[index / 4u]), index % 4u * 8u, 8u);
}

fn is_free(place: vec2i) -> bool {
    return is_inside(place) && material_at(place) == AIR;
}

fn ends_climb(place: vec2i) -> bool {
    if !is_inside(place) {
        return true;
    }
    let material = material_at(place);
    return material == AIR || has(traits_of(material), SOLID);
}

// Gives a piece that leaves the air above it or, failing that, the air one random step away. Otherwise it is gone.
fn find_room(index: u32, start: vec2i, height: u32) {
    var piece = debris[index];
    var goal = start + vec2i(0, i32(height));
    if height == DEBRIS_CLIMB || !is_free(goal) {
        // The state has the dice of the last step, not those of this tick.
        goal = start + step_of(roll_word(dice_key(FOR_DEBRIS, state.tick), start));
        piece.velocity = 0u;
    }
    if is_free(goal) {
        let byte = byte_index(goal);
        atomicOr(&landed[byte / 4u], material_of(piece.cell) << (byte % 4u * 8u));
        piece.x = centre_of(goal).x;
        piece.y = centre_of(goal).y;
        flights[index].piece = piece;
        flights[index].outcome = LANDING;
    }
}

// Moves a piece back with the grid, and returns whether it is still over that. One in the sky goes with the top row.
fn stays(index: u32, place: vec2i) -> bool {
    let moved = edit.push * CHUNK;
    var piece = debris[index];
    piece.x -= moved.x * (1 << FRACTION_BITS);
    piece.y -= moved.y * (1 << FRACTION_BITS);
    let is_kept = is_inside(vec2i(place.x, min(place.y, setup.size.y - 1)) - moved);
    flights[index].piece = piece;
    flights[index].outcome = select(GONE, FLYING, is_kept);
    return is_kept;
}

// It takes `edit.size.x` places of the pool, from `edit.origin.x` on.
@compute @workgroup_size(THREADS)
fn shift_debris(@builtin(local_invocation_index) thread: u32) {
    if thread == 0u {
        atomicStore(&climb, DEBRIS_CLIMB);
    }
    for (var first = edit.origin.x; first < edit.origin.x + edit.size.x; first += THREADS) {
        // 1. Each thread looks at one piece. `land` is about to count those that are kept, from 0.
        let index = u32(first) + thread;
        if thread == 0u {
            atomicStore(&counts[setup.first_debris_count + index / THREADS], 0u);
        }
        var start = vec2i(0);
        var leaves = false;
        if index < state.debris_count {
            start = vec2i(debris[index].x, debris[index].y) >> vec2u(FRACTION_BITS);
            leaves = !stays(index, start);
        }
        let own_turn = workgroup_votes(thread, leaves).before;
        if leaves {
            starts[own_turn] = start;
        }

        // 2. Those that leave take turns.
        let turns = workgroup_sum(thread, u32(leaves));
        for (var turn = 0u; turn < turns; turn++) {
            if ends_climb(starts[turn] + vec2i(0, i32(thread))) {
                atomicMin(&climb, thread);
            }
            workgroupBarrier();
            if leaves && turn == own_turn {
                find_room(index, start, atomicExchange(&climb, DEBRIS_CLIMB));
            }
            // The next search must see both `landed` and `climb` as this turn leaves them.
            storageBarrier();
            workgroupBarrier();
        }
    }
}
