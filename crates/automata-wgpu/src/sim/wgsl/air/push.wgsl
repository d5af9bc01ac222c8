// A game's edits of the wind.

fn push_face(node: vec2i, axis: i32, push: i32) {
    if is_node(node) {
        let index = node_index(node);
        air[index].speeds[axis] = clamp(air[index].speeds[axis] + push, -SPEED_LIMIT, SPEED_LIMIT);
        wake(node * NODE);
    }
}

// The edit's rectangle is in nodes. A workgroup has a row of it, and the first has the row under it.
@compute @workgroup_size(THREADS)
fn push_air(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) thread: u32) {
    let row = i32(group.x) - 1;
    // The faces to the left of the area and under it are kept by the nodes there.
    for (var column = i32(thread) - 1; column < edit.size.x; column += THREADS) {
        if row >= 0 {
            push_face(edit.origin + vec2i(column, row), 0, edit.push.x);
        }
        if column >= 0 {
            push_face(edit.origin + vec2i(column, row), 1, edit.push.y);
        }
    }
}

@compute @workgroup_size(1)
fn set_prevailing_wind() {
    state.prevailing_wind = edit.push.x;
    for (var x = 0; x < setup.size.x; x += CHUNK) {
        wake(vec2i(x, setup.size.y - 1));
    }
}
