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
