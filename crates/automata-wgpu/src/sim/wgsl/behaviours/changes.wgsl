// Lists the ignitions and the changes of phase of a step in the CPU's order. A workgroup has CHANGE_ROWS rows.
// `noted_change` has counted them by row, and left what they were in the high half of each cell's heat.

var<workgroup> row_counts: array<u32, CHANGE_ROWS>;

// `first_index` is where the row's events start in `events`. Returns where those of the next row do.
fn list_row(thread: u32, y: i32, first_index: u32) -> u32 {
    var next_index = first_index;
    for (var first = 0; first < setup.size.x; first += THREADS) {
        let place = vec2i(first + i32(thread), y);
        let heat = value_at(PLANE_HEAT, place);
        let noted = workgroup_votes(thread, heat > LOW_HALF);
        if heat > LOW_HALF {
            // The note must come off even if there is no room for its event.
            textureStore(planes, place, layer_of(PLANE_HEAT), vec4u(heat & LOW_HALF));
            let index = next_index + noted.before;
            if index < setup.event_capacity {
                let words = array(u32(place.x), u32(y), (heat >> 16u) & BYTE, heat >> 24u, 0u, 0u, 0u);
                events[index] = EventRecord(EVENT_CHANGE, words);
            }
        }
        next_index += noted.total;
    }
    return next_index;
}

// `first_index` is where the whole list starts in `events`.
fn list_rows(group: vec3u, thread: u32, list: u32, first_index: u32) {
    let first_count = change_total(list) + 1u;
    let lowest = group.x * CHANGE_ROWS;
    var own_count = 0u;
    if thread < CHANGE_ROWS {
        if lowest + thread < u32(setup.size.y) {
            own_count = atomicLoad(&counts[first_count + lowest + thread]);
        }
        row_counts[thread] = own_count;
    }
    if !workgroup_any(thread, own_count != 0u) {
        return;
    }
    var index = first_index + sum_of_counts(thread, first_count, lowest);
    for (var row = 0u; row < CHANGE_ROWS; row++) {
        if workgroupUniformLoad(&row_counts[row]) != 0u {
            index = list_row(thread, i32(lowest + row), index);
        }
    }
}

@compute @workgroup_size(THREADS)
fn list_ignitions(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) thread: u32) {
    list_rows(group, thread, IGNITIONS, state.event_count);
}

@compute @workgroup_size(THREADS)
fn list_heat_changes(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) thread: u32) {
    let earlier = atomicLoad(&counts[change_total(IGNITIONS)]) + atomicLoad(&state.new_events);
    list_rows(group, thread, HEAT_CHANGES, state.event_count + earlier);
}
