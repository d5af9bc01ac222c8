// The end of a shift, a workgroup a chunk. What stays has been moved already. This clears the chunks that enter, and
// wakes all.

const NODES = CHUNK / NODE;
const_assert NODES * NODES == THREADS;

fn clear(place: vec2i) {
    textureStore(cells, place, vec4u(AIR));
    for (var plane = 0u; plane < PLANE_COUNT; plane++) {
        if is_on(plane) {
            textureStore(planes, place, layer_of(plane), vec4u(setup.planes[plane].at_rest));
        }
    }
}

@compute @workgroup_size(THREADS)
fn finish_shift(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) thread: u32) {
    let chunk = vec2i(group.xy);
    if thread == 0u {
        wake(chunk * CHUNK);
        if all(chunk == vec2i(0)) {
            state.offset = vec2u(edit.center);
            state.debris_count = state.next_debris_count;
            state.next_debris_count = 0u;
        }
    }
    if is_chunk(chunk + edit.push) {
        return;
    }
    for (var first = 0; first < CHUNK * CHUNK; first += THREADS) {
        let at = first + i32(thread);
        clear(chunk * CHUNK + vec2i(at % CHUNK, at / CHUNK));
    }
    if has_air() {
        air[node_index(chunk * NODES + vec2i(i32(thread) % NODES, i32(thread) / NODES))] = AirNode();
    }
}
