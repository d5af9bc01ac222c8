// Which cells a shielded blast reaches, as in `edits/shielding.rs`. A workgroup has a row.

fn is_shield(place: vec2i) -> bool {
    let cell = cell_at(place);
    return is_inside(place) && has(traits_of(cell), SOLID) && rules.habits[material_of(cell)].strength_bits > edit.power;
}

// Whether a shield lies on the straight line from the centre to a cell. The two themselves do not count.
fn is_hidden(goal: vec2i) -> bool {
    let lengths = abs(goal - edit.center);
    let steps = sign(goal - edit.center);
    var place = edit.center;
    // Below 0 the line leaves its cell by the side, above 0 by the top or bottom, and at 0 by the very corner.
    var error = lengths.y - lengths.x;
    while any(place != goal) {
        // A wall that is only joined at its corners still seals.
        if error == 0 && is_shield(place + vec2i(steps.x, 0)) && is_shield(place + vec2i(0, steps.y)) {
            return true;
        }
        let moves = vec2i(vec2(error <= 0, error >= 0));
        place += moves * steps;
        error += 2 * (moves.x * lengths.y - moves.y * lengths.x);
        if any(place != goal) && is_shield(place) {
            return true;
        }
    }
    return false;
}

@compute @workgroup_size(THREADS)
fn find_reach(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) thread: u32) {
    let row = i32(group.x);
    if row >= edit.size.y {
        return;
    }
    let span = span_of(row);
    for (var x = span.start + i32(thread); x < span.end; x += THREADS) {
        let place = vec2i(x, edit.origin.y + row);
        let bit = reach_bit(place);
        let word = setup.first_reach_word + bit / 32u;
        if is_hidden(place) {
            atomicAnd(&counts[word], ~(1u << (bit % 32u)));
        } else {
            atomicOr(&counts[word], 1u << (bit % 32u));
        }
    }
}
