// Lists the reactions of a step in the CPU's order: by turn, then row, then column. `react` has counted them, so a
// thread can take one list and work out where it starts.

// The index in `events` of a list's first event, or any number from the capacity up if there is no room for it.
fn first_index_of(list: u32) -> u32 {
    var index = state.event_count + atomicLoad(&counts[change_total(IGNITIONS)]);
    // Whole groups of lists come first, so that no thread adds up thousands of counts.
    for (var group = 0u; group < list / LISTS_PER_GROUP && index < setup.event_capacity; group++) {
        index += atomicLoad(&counts[group]);
    }
    for (var earlier = list - list % LISTS_PER_GROUP; earlier < list && index < setup.event_capacity; earlier++) {
        index += atomicLoad(&counts[setup.first_list_count + earlier]);
    }
    return index;
}

fn reaction_event(actor: vec2i, turn: u32) -> EventRecord {
    let other = actor + step_of(facing_in(turn));
    // The spread texture still has the cells as they were before they reacted.
    let first = material_of(textureLoad(spread_cells, actor).r);
    let second = material_of(textureLoad(spread_cells, other).r);
    let places = vec4u(vec4i(actor, other));
    let products = meeting_of(first, second).products;
    return EventRecord(EVENT_REACTION, array(places.x, places.y, places.z, places.w, first, second, products));
}

@compute @workgroup_size(LISTS_PER_GROUP)
fn list_events(@builtin(global_invocation_id) id: vec3u) {
    let list = id.x;
    let turn = list / u32(setup.size.y);
    let y = i32(list % u32(setup.size.y));
    if turn >= TURNS {
        return;
    }
    let length = atomicLoad(&counts[setup.first_list_count + list]);
    if length == 0u {
        return;
    }

    var index = first_index_of(list);
    let end = min(index + length, setup.event_capacity);
    for (var x = 0; x < setup.size.x && index < end; x += SEGMENT) {
        let acted = segments[segment_index(vec2i(x, y))].acted;
        // Most segments have no marks at all.
        if all(acted == vec4u(0u)) {
            continue;
        }
        for (var column = 0; column < SEGMENT && index < end; column++) {
            let mark = extractBits(acted[column / MARKS_PER_WORD], u32(column % MARKS_PER_WORD) * MARK_BITS, MARK_BITS);
            if mark == ACTED + turn {
                events[index] = reaction_event(vec2i(x + column, y), turn);
                index++;
            }
        }
    }
}
