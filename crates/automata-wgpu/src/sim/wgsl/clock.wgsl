// The start and the end of a step. The tick lives on the GPU, so a step needs nothing uploaded.

@compute @workgroup_size(THREADS)
fn begin_step(@builtin(global_invocation_id) id: vec3u) {
    // A chunk stays active for one more step, in which it must be woken again or fall asleep.
    if id.x < flag_count() {
        let flags = atomicLoad(&state.chunks[id.x]);
        let was_awake = select(0u, WAS_AWAKE, has(flags, AWAKE | UNCHECKED));
        atomicStore(&state.chunks[id.x], (flags & UNHASHED) | was_awake);
    }
    if id.x < setup.first_reach_word {
        atomicStore(&counts[id.x], 0u);
    }
    // Every list starts a step empty.
    if id.x < LISTS {
        atomicStore(&new_lists[id.x], 0u);
    }
    if id.x < chunk_count() {
        for (var list = 0u; list < LISTS; list++) {
            atomicStore(&new_lists[membership(list, chunk_of_thread(id.x))], 0u);
        }
    }
    if id.x < LISTS * LAUNCHES_PER_LIST {
        atomicStore(&launches[id.x][1], 0u);
        atomicStore(&launches[id.x][2], 0u);
    }
    if id.x < DICE_KEYS {
        // The roughness of the ground belongs to the place, and is the same in every step.
        state.keys[id.x] = dice_key(id.x, select(state.tick, vec2u(0u), id.x == FOR_GROUND));
    }
}

@compute @workgroup_size(1)
fn finish_step() {
    count_listed_events();
    for (var slot = 0; slot < BLASTS_PER_STEP; slot++) {
        atomicStore(&state.explosives[slot], 0u);
    }
    state.explosives_done = 0u;
    state.debris_count = state.next_debris_count;
    state.next_debris_count = 0u;
    state.tick = add_wide(state.tick, 1u);
}

// Has the next step visit every chunk. A restore needs that, because a snapshot lacks the spread textures and the
// segments, which a step trusts in sleeping chunks.
@compute @workgroup_size(THREADS)
fn recheck(@builtin(global_invocation_id) id: vec3u) {
    if id.x < flag_count() {
        atomicOr(&state.chunks[id.x], u32(UNCHECKED));
    }
}
