// Sleep: a kernel skips a chunk unless one that can affect it is *active*, which means woken in this step or the last.
// For most kernels those are the chunks that touch it, for `fall` the chunk below, and for a flow all within two reaches
// along the row. Each has a `const_assert` that this is as far as its phase declares in `Phase::wakes`.
//
// In a chunk that is skipped, the spread textures equal the world. So a kernel that changes a cell or a carried plane
// must wake its chunk, as `put_cell` and `put_value` do. After an upload or a restore, one step visits every chunk.

fn flags_index(chunk: vec2i) -> i32 {
    return chunk.y * setup.chunk_pitch + chunk.x;
}

fn flag_count() -> u32 {
    return u32(setup.chunk_pitch * setup.chunk_counts.y);
}

fn is_chunk(chunk: vec2i) -> bool {
    return all(vec2u(chunk) < vec2u(setup.chunk_counts));
}

// Call it where a cell changed, or could have but for its roll.
fn wake(place: vec2i) {
    const WOKEN = u32(AWAKE | UNHASHED);
    let index = flags_index(place / CHUNK);
    // Asking first spares thousands of threads a queue at one word. No kernel that wakes chunks clears these flags.
    if (atomicLoad(&state.chunks[index]) & WOKEN) != WOKEN {
        atomicOr(&state.chunks[index], WOKEN);
    }
}

fn is_active(chunk: vec2i) -> bool {
    return has_flag(chunk, AWAKE | WAS_AWAKE);
}

fn has_flag(chunk: vec2i, flags: u32) -> bool {
    return is_chunk(chunk) && has(atomicLoad(&state.chunks[flags_index(chunk)]), flags);
}

// The chunk and the eight around it, by a number below 9.
fn near_chunk(chunk: vec2i, number: i32) -> vec2i {
    return chunk + vec2i(number % 3, number / 3) - 1;
}
