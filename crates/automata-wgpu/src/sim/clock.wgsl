// The start and the end of a step. The tick lives on the GPU, so a step needs nothing uploaded.

fn flag_count() -> u32 {
    return u32(setup.chunk_pitch * setup.chunk_counts.y);
}

@compute @workgroup_size(THREADS)
fn begin_step(@builtin(global_invocation_id) id: vec3u) {
    if id.x < flag_count() {
        let flags = atomicLoad(&state.chunks[id.x]);
        atomicStore(&state.chunks[id.x], (flags & UNHASHED) | select(0u, WAS_AWAKE, has(flags, AWAKE | UNCHECKED)));
    }
    if id.x < arrayLength(&tallies) {
        atomicStore(&tallies[id.x], 0u);
    }
    if id.x < 16u {
        state.keys[id.x] = dice_key(id.x, select(state.tick, vec2u(0u), id.x == FOR_GROUND));
    }
}

@compute @workgroup_size(1)
fn finish_step() {
    count_events(atomicExchange(&state.new_events, 0u));
    state.debris_count = state.next_debris_count;
    state.next_debris_count = 0u;
    state.tick = wide_sum(state.tick, 1u);
}

// Has the next step visit every chunk, as nothing but the cells is known of a world that was restored.
@compute @workgroup_size(THREADS)
fn recheck(@builtin(global_invocation_id) id: vec3u) {
    if id.x < flag_count() {
        atomicOr(&state.chunks[id.x], u32(UNCHECKED));
    }
}
