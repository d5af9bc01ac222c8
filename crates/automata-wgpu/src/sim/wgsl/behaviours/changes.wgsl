// Lists the ignitions and the changes of phase of a step in the CPU's order, a thread a row. `noted_change` has counted
// them, and left what they were in the high half of each cell's heat.

// `first` is the index in `events` at which the list starts.
fn list_row(list: u32, y: i32, first: u32) {
    let first_row = change_total(list) + 1u;
    if y >= setup.size.y || atomicLoad(&counts[first_row + u32(y)]) == 0u {
        return;
    }
    var index = first;
    for (var earlier = 0u; earlier < u32(y) && index < setup.event_capacity; earlier++) {
        index += atomicLoad(&counts[first_row + earlier]);
    }
    // The notes must come off even if there is no room for their events.
    for (var x = 0; x < setup.size.x; x++) {
        let heat = value_at(PLANE_HEAT, vec2i(x, y));
        if heat > LOW_HALF {
            textureStore(planes, vec2i(x, y), layer_of(PLANE_HEAT), vec4u(heat & LOW_HALF));
            if index < setup.event_capacity {
                let words = array(u32(x), u32(y), (heat >> 16u) & BYTE, heat >> 24u, 0u, 0u, 0u);
                events[index] = EventRecord(EVENT_CHANGE, words);
            }
            index++;
        }
    }
}

@compute @workgroup_size(THREADS)
fn list_ignitions(@builtin(global_invocation_id) id: vec3u) {
    list_row(IGNITIONS, i32(id.x), state.event_count);
}

@compute @workgroup_size(THREADS)
fn list_heat_changes(@builtin(global_invocation_id) id: vec3u) {
    let earlier = atomicLoad(&counts[change_total(IGNITIONS)]) + atomicLoad(&state.new_events);
    list_row(HEAT_CHANGES, i32(id.x), state.event_count + earlier);
}
