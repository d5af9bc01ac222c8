// What brushes, stamps and explosions have in common.

fn is_chosen(cell: u32) -> bool {
    let material = material_of(cell);
    return has(edit.chosen[material / 32u], 1u << (material % 32u));
}

// The columns of a row of a shape, without `end`.
struct Span {
    start: i32,
    end: i32,
}

fn span_of(row: i32) -> Span {
    let start = i32(edit.data[row] & LOW_HALF);
    let length = i32(edit.data[row] >> 16u);
    return Span(start, start + length);
}

// Writes a cell with the values that a new one of its material carries. Fixed planes keep what the place had.
fn create(place: vec2i, cell: u32) {
    put_cell(place, cell);
    for (var plane = 0u; plane < PLANE_COUNT; plane++) {
        if is_carried(plane) {
            put_value(plane, place, rules.new_values[plane][material_of(cell)]);
        }
    }
}

// The square root, rounded down, of at most 2^30.
fn square_root(square: i32) -> i32 {
    var root = 0u;
    // From the top, keep each bit that does not make the square too large.
    for (var bit = 1u << 15u; bit != 0u; bit >>= 1u) {
        let trial = root | bit;
        root = select(root, trial, trial * trial <= u32(square));
    }
    return i32(root);
}

// Which bit says whether a shielded blast reaches a place within its circle.
fn reach_bit(place: vec2i) -> u32 {
    let in_square = vec2u(place - edit.center + MAX_SHIELDED_RADIUS);
    return in_square.y * REACH_PITCH + in_square.x;
}
