// Age and fall. A column is one chain of cause and effect, so it must be swept in order. To keep that sweep short, a
// workgroup takes a few columns a chunk at a time: all of its threads load, age and roll, one thread a column sweeps
// through workgroup memory, and all store.

// The rows that the threads load at once. The tile starts with as many of the chunk below, for cells to fall into.
const STRIDE = THREADS / FALL_COLUMNS;
const LAYERS = CHUNK / STRIDE + 1;
// In a tag: the roll lets the cell sink.
const MAY_SINK = 0x8000u;
// One more than the farthest fall.
const SIGHT = 9;

// Each is a cell and its tag: its traits, with its temperature in the high half.
var<workgroup> tile: array<vec2u, LAYERS * THREADS>;
var<workgroup> band_is_due: array<u32, MAX_SIDE / CHUNK>;

fn load(place: vec2i) -> vec2u {
    let cell = select(cell_at(place), AIR, place.y < 0 && setup.is_open.z != 0u);
    return vec2u(cell, traits_of(cell) | (temperature_at(place) << 16u));
}

fn aged(cell: u32) -> u32 {
    let life = (cell >> 8u) & 255u;
    if life == 1u {
        return new_cell(rules.decays_into[material_of(cell)], variant_of(cell));
    }
    return cell - select(0u, 256u, life > 1u);
}

fn splashed(cell: u32, speed: u32, place: vec2i) -> u32 {
    let roll = roll_byte(state.keys[FOR_FALL], place);
    return with_vx(cell, i32(min(speed, roll >> 3u)) * select(1, -1, has(roll, 4u)));
}

// Sweeps one column of the tile up from `bottom`, and returns whether a cell changed or could have.
fn sweep(column: i32, bottom: vec2i, below_was_displaced: ptr<function, bool>) -> bool {
    var at = THREADS + column;
    // The air below the cell at hand, and what is under that air.
    var gap = 0;
    while gap < SIGHT && tile[at - (gap + 1) * FALL_COLUMNS].x == AIR {
        gap++;
    }
    var under = tile[at - (gap + 1) * FALL_COLUMNS];

    var is_restless = false;
    var reaches_below = false;
    var next = tile[at];
    let rows = min(CHUNK, setup.size.y - bottom.y);
    for (var row = 0; row < rows; row++) {
        var own = next;
        // Asked for a turn early, so that the chain does not wait for it.
        next = tile[select(at, at + FALL_COLUMNS, row + 1 < rows)];
        let can_sink = (gap == 0) & sinks_through(own.y, under.y);
        let sinks = can_sink & !*below_was_displaced & has(own.y, MAY_SINK);
        var depth = i32(sinks);
        if has(own.y, FALLS) {
            let old = own.x;
            let least = select(0u, LIQUID_START_SPEED, has(own.y, FLUID));
            var speed = min(max(speed_of(old) + 1u, least), setup.top_speed);
            let drop = min(i32((speed + 3u) / 4u), gap);
            let allowed = select(select(speed_of(under.x), 0u, can_sink), SPEED_IN_GAS, has(under.y, GAS));
            speed = select(speed, min(speed, allowed), drop == gap);
            own.x = with_speed(old, speed);
            if (speed == 0u) & (speed_of(old) >= SPLASH_SPEED) & (vx_of(old) == 0) {
                own.x = splashed(own.x, speed_of(old), bottom + vec2i(0, row));
            }
            if drop > bottom.y + row {
                own = vec2u(AIR, traits_of(AIR) | (setup.ambient << 16u));
            } else {
                depth += drop;
            }
            is_restless |= own.x != old;
        }
        let to = at - depth * FALL_COLUMNS;
        tile[at] = tile[to];
        tile[to] = own;
        is_restless |= can_sink | (depth > 0);
        reaches_below |= depth > row;

        // A fluid that was displaced is now in this row, and still what the next cell is on.
        let is_new_top = !sinks & (own.x != AIR);
        gap = select(select(gap + 1, 0, sinks), depth, is_new_top);
        under = select(under, own, is_new_top);
        *below_was_displaced = sinks;
        at += FALL_COLUMNS;
    }
    if reaches_below {
        stir(bottom - vec2i(0, 1));
    }
    return is_restless;
}

@compute @workgroup_size(THREADS)
fn fall(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) thread: u32) {
    let own = vec2i(i32(group.x) * FALL_COLUMNS + i32(thread) % FALL_COLUMNS, i32(thread) / FALL_COLUMNS);
    for (var band = i32(thread); band < setup.chunk_counts.y; band += THREADS) {
        band_is_due[band] = u32(is_recent(vec2i(own.x / CHUNK, band)) || is_recent(vec2i(own.x / CHUNK, band - 1)));
    }

    var below_is_in_tile = false;
    var below_is_restless = false;
    var below_was_displaced = false;
    for (var band = 0; band < setup.chunk_counts.y; band++) {
        if workgroupUniformLoad(&band_is_due[band]) == 0u && !below_is_restless {
            below_is_in_tile = false;
            continue;
        }

        // A thread has the same places in each layer of the tile, so it never reads what another has stored.
        var stored: array<vec2u, LAYERS>;
        let lowest = own + vec2i(0, band * CHUNK - STRIDE);
        if below_is_in_tile {
            stored[0] = tile[(LAYERS - 1) * THREADS + thread];
        } else {
            stored[0] = load(lowest);
        }
        tile[thread] = stored[0];
        var is_restless = false;
        for (var layer = 1; layer < LAYERS; layer++) {
            let place = lowest + vec2i(0, layer * STRIDE);
            stored[layer] = load(place);
            let cell = aged(stored[layer].x);
            let luck = select(0u, MAY_SINK, has(roll_byte(state.keys[FOR_FALL], place), 3u));
            tile[layer * THREADS + i32(thread)] = vec2u(cell, traits_of(cell) | luck | (stored[layer].y & 0xFFFF0000u));
            is_restless |= cell != stored[layer].x;
        }
        workgroupBarrier();

        let bottom = vec2i(own.x, band * CHUNK);
        if own.y == 0 {
            is_restless |= sweep(i32(thread), bottom, &below_was_displaced);
        }
        below_is_restless = anyone(thread, is_restless);
        below_is_in_tile = true;
        if below_is_restless {
            if thread == 0u {
                stir(bottom);
            }
            for (var layer = 0; layer < LAYERS; layer++) {
                let place = lowest + vec2i(0, layer * STRIDE);
                let now = tile[layer * THREADS + i32(thread)];
                if now.x != stored[layer].x && is_inside(place) {
                    textureStore(cells, place, vec4u(now.x));
                }
                if (now.y >> 16u) != (stored[layer].y >> 16u) {
                    textureStore(temperatures, place, vec4u(now.y >> 16u));
                }
            }
        }
    }
}
