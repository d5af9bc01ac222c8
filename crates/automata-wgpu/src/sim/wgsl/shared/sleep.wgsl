// Sleep: a workgroup skips its cells unless a chunk near them was woken in this step or the last.

fn flags_index(chunk: vec2i) -> i32 {
    return chunk.y * setup.chunk_pitch + chunk.x;
}

fn flag_count() -> u32 {
    return u32(setup.chunk_pitch * setup.chunk_counts.y);
}

// Call it where a cell changed, or could have but for its roll.
fn wake(place: vec2i) {
    atomicOr(&state.chunks[flags_index(place / CHUNK)], u32(AWAKE | UNHASHED));
}

// Whether a chunk was woken in this step or the last. Another workgroup may wake it meanwhile; that can only cause
// work which changes nothing.
fn is_active(chunk: vec2i) -> bool {
    return has_flag(chunk, AWAKE | WAS_AWAKE);
}

fn has_flag(chunk: vec2i, flags: u32) -> bool {
    let exists = all(vec2u(chunk) < vec2u(setup.chunk_counts));
    return exists && has(atomicLoad(&state.chunks[flags_index(chunk)]), flags);
}

// Whether the chunk that holds `place`, or one that touches it, is active. Every thread must call it.
fn is_near_activity(thread: u32, place: vec2i) -> bool {
    return is_near_flag(thread, place, AWAKE | WAS_AWAKE);
}

fn is_near_flag(thread: u32, place: vec2i, flags: u32) -> bool {
    // Nine threads look at a chunk each.
    let away = vec2i(i32(thread % 3u), i32(thread / 3u)) - 1;
    return workgroup_any(thread, thread < 9u && has_flag(place / CHUNK + away, flags));
}
