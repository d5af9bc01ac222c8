// The two sums of the hash of each chunk that has been stirred since it was last hashed.

@compute @workgroup_size(THREADS)
fn hash_chunks(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) thread: u32) {
    let chunk = vec2i(group.xy);
    let flags = chunk.y * setup.chunk_pitch + chunk.x;
    if !anyone(thread, thread == 0u && has(atomicAnd(&state.chunks[flags], ~u32(UNHASHED)), UNHASHED)) {
        return;
    }
    var own = vec2u(0u);
    for (var index = i32(thread); index < CHUNK * CHUNK; index += THREADS) {
        let place = chunk * CHUNK + vec2i(index % CHUNK, index / CHUNK);
        if is_inside(place) {
            let low = mixed(cell_at(place) + u32(index + 1) * 0x9E3779B9u);
            own += vec2u(low, mixed(low ^ (temperature_at(place) * setup.has_heat)));
        }
    }
    let low = total(thread, own.x);
    let high = total(thread, own.y);
    if thread == 0u {
        let sums = setup.chunk_pitch * setup.chunk_counts.y + 2 * (chunk.y * setup.chunk_counts.x + chunk.x);
        atomicStore(&state.chunks[sums], low);
        atomicStore(&state.chunks[sums + 1], high);
    }
}
