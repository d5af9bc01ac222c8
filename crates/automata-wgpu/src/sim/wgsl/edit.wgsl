// Brushes and stamps, a workgroup a row.

@compute @workgroup_size(THREADS)
fn paint(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) thread: u32) {
    let row = i32(group.x);
    let span = span_of(row);
    // A solid's look belongs to its place, so that painting it again changes nothing.
    let is_solid = has(traits_of(edit.material), SOLID);
    let key = dice_key(FOR_VARIANT, select(state.tick, vec2u(0u), is_solid));
    for (var first = span.start; first < span.end; first += THREADS) {
        let place = vec2i(first + i32(thread), edit.origin.y + row);
        if place.x < span.end && is_chosen(cell_at(place)) {
            create(place, new_cell(edit.material, roll_byte(key, place)));
        }
    }
}

fn stamp_cell(place: vec2i, cell: u32) {
    // A cell that keeps its material keeps what it carries, such as its temperature.
    if material_of(cell) == material_of(cell_at(place)) {
        put_cell(place, cell);
    } else {
        create(place, cell);
    }
}

@compute @workgroup_size(THREADS)
fn stamp(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) thread: u32) {
    for (var first = 0; first < edit.size.x; first += THREADS) {
        let in_stamp = vec2i(first + i32(thread), i32(group.x));
        if in_stamp.x < edit.size.x {
            let cell = sanitized(edit.data[in_stamp.y * edit.size.x + in_stamp.x]);
            if is_chosen(cell) {
                stamp_cell(edit.origin + in_stamp, cell);
            }
        }
    }
}

@compute @workgroup_size(THREADS)
fn stamp_plane(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) thread: u32) {
    for (var first = 0; first < edit.size.x; first += THREADS) {
        let in_stamp = vec2i(first + i32(thread), i32(group.x));
        if in_stamp.x < edit.size.x {
            // Values come two to a word.
            let at = u32(in_stamp.y * edit.size.x + in_stamp.x);
            put_value(edit.plane, edit.origin + in_stamp, extractBits(edit.data[at / 2u], at % 2u * 16u, 16u));
        }
    }
}
