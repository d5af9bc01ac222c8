// The hash of each chunk that was woken since it was last hashed. Its two halves are sums with a term for each cell,
// so threads can take them in any order. The low half covers the cells, and the high half their planes too.

// 2^32 over the golden ratio, which spreads neighbouring numbers far apart.
const GOLDEN = 0x9E3779B9u;
const_assert CHUNK * CHUNK == THREADS * NODE * NODE;

// The values of all planes at a place, as one word. A plane that is off adds nothing.
fn planes_word(place: vec2i) -> u32 {
    var word = 0u;
    for (var plane = 0u; plane < PLANE_COUNT; plane++) {
        if is_on(plane) {
            word ^= value_at(plane, place) * setup.planes[plane].hash_factor;
        }
    }
    return word;
}

// What one node of a chunk's air adds to the high half. Still air adds nothing.
fn air_term(chunk: vec2i, number: i32) -> u32 {
    let across = CHUNK / NODE;
    let place = chunk * across + vec2i(number % across, number / across);
    if any(place >= setup.node_counts) {
        return 0u;
    }
    let node = air[node_index(place)];
    var numbers = array(node.speeds[0], node.speeds[1], node.pressure, node.breeze, node.blast);
    var term = mixed(u32(number + 1));
    for (var at = 0; at < 5; at++) {
        term = mixed(term ^ u32(numbers[at]));
    }
    return select(term, 0u, is_still(node));
}

@compute @workgroup_size(THREADS)
fn hash_chunks(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) thread: u32) {
    let chunk = vec2i(group.xy);
    var is_stale = false;
    if thread == 0u {
        is_stale = has(atomicAnd(&state.chunks[flags_index(chunk)], ~u32(UNHASHED)), UNHASHED);
    }
    if !workgroup_any(thread, is_stale) {
        return;
    }

    var own_low = 0u;
    var own_high = air_term(chunk, i32(thread));
    for (var first = 0; first < CHUNK * CHUNK; first += THREADS) {
        let index = first + i32(thread);
        let place = chunk * CHUNK + vec2i(index % CHUNK, index / CHUNK);
        if is_inside(place) {
            // Without its place in the term, two cells could trade places unnoticed.
            let term = mixed(cell_at(place) + u32(index + 1) * GOLDEN);
            own_low += term;
            own_high += mixed(term ^ planes_word(place));
        }
    }
    let low = workgroup_sum(thread, own_low);
    let high = workgroup_sum(thread, own_high);
    if thread == 0u {
        let sums = i32(flag_count()) + 2 * (chunk.y * setup.chunk_counts.x + chunk.x);
        atomicStore(&state.chunks[sums], low);
        atomicStore(&state.chunks[sums + 1], high);
    }
}
