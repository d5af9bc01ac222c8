// What the kernels of the air share. `rules/air` in lite-automata explains nodes and rooms.

// The flags over a site's room.
const IS_VENTED = 1u << 16u;
const IS_UNDER_SKY = 1u << 17u;
// It moved or had something to stir it when the step began.
const IS_STIRRED = 1u << 18u;

fn is_node(node: vec2i) -> bool {
    return all(vec2u(node) < vec2u(setup.node_counts));
}

// One node along an axis.
fn way_of(axis: i32) -> vec2i {
    return vec2i(1 - axis, axis);
}

fn room_at(node: vec2i) -> u32 {
    if !is_node(node) {
        return 0u;
    }
    return air_sites[node_index(node)].room & LOW_HALF;
}

fn is_air_or_gas(cell: u32) -> bool {
    return (traits_of(cell) & (FLUID | FALLS)) == FLUID;
}
