// What the kernels share that work out each cell from its neighbours as they were. They come in pairs: the first reads
// the world and writes the spread textures, and the second comes back. Far from all activity both hold the same.

const_assert GATHER_TILE * GATHER_TILE % THREADS == 0;

// Whether this kernel is the second of its pair.
var<private> is_returning: bool;
// Whether a cell of this thread has changed, or could have but for its roll.
var<private> is_restless: bool;

// Beyond the edges there is bedrock, at rest.
fn old_cell(place: vec2i) -> u32 {
    if is_returning && is_inside(place) {
        return textureLoad(spread_cells, place).r;
    }
    return cell_at(place);
}

fn old_value(plane: u32, place: vec2i) -> u32 {
    if is_returning && is_on(plane) && is_inside(place) {
        return textureLoad(spread_planes, place, layer_of(plane)).r;
    }
    return value_at(plane, place);
}

fn store_cell(place: vec2i, cell: u32) {
    if is_returning {
        textureStore(cells, place, vec4u(cell));
    } else {
        textureStore(spread_cells, place, vec4u(cell));
    }
}

fn store_value(plane: u32, place: vec2i, value: u32) {
    if !is_on(plane) {
        return;
    }
    if is_returning {
        textureStore(planes, place, layer_of(plane), vec4u(value));
    } else {
        textureStore(spread_planes, place, layer_of(plane), vec4u(value));
    }
}

// Has the pass's own `gather` work out each cell of a workgroup's tile.
fn gather_tile(group: vec3u, thread: u32) {
    let corner = tile_near_activity(group, vec2i(GATHER_TILE));
    if !is_inside(corner) {
        return;
    }
    for (var first = 0; first < GATHER_TILE * GATHER_TILE; first += THREADS) {
        let at = first + i32(thread);
        let place = corner + vec2i(at % GATHER_TILE, at / GATHER_TILE);
        if is_inside(place) {
            gather(place);
        }
    }
    if workgroup_any(thread, is_restless) && thread == 0u {
        wake(corner);
    }
}
