// Planes: the 16-bit values that a world can keep for each cell. Each has a constant, such as PLANE_HEAT. Kernels that
// only move cells loop over all PLANE_COUNT of them, so they need no change when one is added.

fn is_on(plane: u32) -> bool {
    return setup.planes[plane].layer != NONE;
}

// It is known when the shader is compiled, so a fixed plane costs a kernel that moves cells nothing.
fn is_carried(plane: u32) -> bool {
    return has(CARRIED_PLANES, 1u << plane);
}

// Whether a kernel that moves a cell must move this plane's value too.
fn moves_with_cells(plane: u32) -> bool {
    return is_on(plane) & is_carried(plane);
}

fn layer_of(plane: u32) -> u32 {
    return setup.planes[plane].layer;
}

// Beyond the edges, and where it is off, a plane is at rest.
fn value_at(plane: u32, place: vec2i) -> u32 {
    if !is_on(plane) | !is_inside(place) {
        return setup.planes[plane].at_rest;
    }
    return textureLoad(planes, place, layer_of(plane)).r;
}

// Writes a value if its plane is on, and wakes its chunk if that changes it.
fn put_value(plane: u32, place: vec2i, value: u32) {
    if is_on(plane) && textureLoad(planes, place, layer_of(plane)).r != value {
        textureStore(planes, place, layer_of(plane), vec4u(value));
        wake(place);
    }
}

// What the cell at a place takes along when it leaves the grid.
fn carried_at(place: vec2i) -> Carried {
    var carried: Carried;
    for (var plane = 0u; plane < PLANE_COUNT; plane++) {
        if is_carried(plane) {
            let slot = setup.planes[plane].slot;
            carried[slot / 2u] |= value_at(plane, place) << (slot % 2u * 16u);
        }
    }
    return carried;
}

// Gives the cell at a place what it brought along.
fn put_carried(place: vec2i, carried: Carried) {
    for (var plane = 0u; plane < PLANE_COUNT; plane++) {
        if is_carried(plane) {
            let slot = setup.planes[plane].slot;
            put_value(plane, place, extractBits(carried[slot / 2u], slot % 2u * 16u, 16u));
        }
    }
}
