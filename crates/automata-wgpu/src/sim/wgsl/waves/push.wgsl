// The edit that pushes liquid, a workgroup a row.

fn is_pushed(place: vec2i) -> bool {
    // A place to the left of the area or below it is a huge distance from its corner.
    return all(vec2u(place - edit.origin) < vec2u(edit.size)) && is_liquid(traits_at(place));
}

// A face is pushed once if the liquid on either side of it is. The faces on the left of the area and under it belong to
// its neighbours, so the threads start one column and one row early.
@compute @workgroup_size(THREADS)
fn push_liquid(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) thread: u32) {
    for (var first = 0; first <= edit.size.x; first += THREADS) {
        let place = edit.origin - 1 + vec2i(first + i32(thread), i32(group.x));
        if is_inside(place) {
            let holds_pushed = is_pushed(place);
            if holds_pushed | is_pushed(place + RIGHTWARD) {
                push_face(PLANE_FLOWX, place, edit.push.x);
            }
            if holds_pushed | is_pushed(place + UP) {
                push_face(PLANE_FLOWY, place, edit.push.y);
            }
            if holds_pushed {
                start_timer(place);
            }
        }
    }
}
