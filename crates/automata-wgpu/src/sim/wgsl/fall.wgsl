// Age and fall. Each cell of a column depends on the one below, so a column must be swept in order. To keep that sweep
// short, a workgroup takes FALL_COLUMNS columns, one chunk's height at a time: all of its threads load a tile into
// workgroup memory, one thread a column sweeps it, and all store it. Even so, its time follows the world's height
// however many cores a card has.

// A change wakes only its own column, and at most the chunk above.
const_assert FALL_WAKES_SIDEWAYS == 0 && FALL_WAKES_BELOW == 0 && FALL_WAKES_ABOVE <= CHUNK;

// The threads load a slab of this many rows at once. Slab 0 is the top of the chunk below, for cells to fall into.
const SLAB_ROWS = THREADS / FALL_COLUMNS;
const SLABS = CHUNK / SLAB_ROWS + 1;
// One more than the most cells that anything falls in a step.
const SIGHT = 9;
const_assert SIGHT < SLAB_ROWS;
// Speed counts quarters of a cell a step.
const SPEED_PER_CELL = 4u;

// The bits of a cell's roll. It sinks unless both of the first are 0, which is three times in four.
const ROLL_SINKS = 3u;
const ROLL_SPLASHES_LEFT = 4u;
const ROLL_SPLASH_SHIFT = 3u;

// A tag is a cell's traits, this flag, and above it the index in the tile where the cell began the step.
const MAY_SINK = 1u << TRAIT_BITS;
const SOURCE_SHIFT = TRAIT_BITS + 1u;
// The source of the air that replaces a cell which falls out of the world.
const NO_SOURCE = ~0u >> SOURCE_SHIFT;
const_assert SLABS * THREADS <= NO_SOURCE;

// Each is a cell and its tag. The sweep moves only these, however many planes there are.
var<workgroup> tile: array<vec2u, SLABS * THREADS>;
// For each chunk up the columns: whether it or the one below is active.
var<workgroup> needs_sweep: array<u32, MAX_SIDE / CHUNK>;

// What the textures hold at this thread's place in each slab.
var<private> own_cells: array<u32, SLABS>;
var<private> own_values: array<array<u32, SLABS>, PLANE_COUNT>;

fn tile_index(slab: i32, thread: u32) -> i32 {
    return slab * THREADS + i32(thread);
}

fn slab_place(lowest: vec2i, slab: i32) -> vec2i {
    return lowest + vec2i(0, slab * SLAB_ROWS);
}

fn tagged(cell: u32, source: u32) -> vec2u {
    return vec2u(cell, traits_of(cell) | (source << SOURCE_SHIFT));
}

fn aged(cell: u32) -> u32 {
    let life = life_of(cell);
    // A long life drops only every so many steps.
    if life != 0u && state.tick.x % rules.habits[material_of(cell)].steps_per_life != 0u {
        return cell;
    }
    if life == 1u {
        return new_cell(rules.decays_into[material_of(cell)], variant_of(cell));
    }
    // A life of 0 never ends.
    return cell - select(0u, 1u << LIFE_SHIFT, life > 1u);
}

// A cell that has stopped from `impact_speed`, with momentum to a random side.
fn splashed(cell: u32, impact_speed: u32, place: vec2i) -> u32 {
    let roll = roll_byte(state.keys[FOR_FALL], place);
    let strength = i32(min(impact_speed, roll >> ROLL_SPLASH_SHIFT));
    return with_vx(cell, select(strength, -strength, has(roll, ROLL_SPLASHES_LEFT)));
}

fn read_slab(slab: i32, place: vec2i) {
    let is_void = place.y < 0 && is_edge_open(OPEN_BOTTOM);
    own_cells[slab] = select(cell_at(place), AIR, is_void);
    for (var plane = 0u; plane < PLANE_COUNT; plane++) {
        if moves_with_cells(plane) {
            own_values[plane][slab] = value_at(plane, place);
        }
    }
}

// Loads and ages this thread's cells, and returns whether one has a life.
fn load_tile(thread: u32, lowest: vec2i, below_was_stored: bool) -> bool {
    if below_was_stored {
        // A texel that this dispatch wrote cannot be read back, but this very thread wrote it and remembers it.
        own_cells[0] = own_cells[SLABS - 1];
        for (var plane = 0u; plane < PLANE_COUNT; plane++) {
            own_values[plane][0] = own_values[plane][SLABS - 1];
        }
    } else {
        read_slab(0, lowest);
    }
    // Slab 0 has had its turn to age and to fall.
    tile[thread] = tagged(own_cells[0], thread);

    var has_changed = false;
    for (var slab = 1; slab < SLABS; slab++) {
        let place = slab_place(lowest, slab);
        let at = tile_index(slab, thread);
        read_slab(slab, place);
        let cell = aged(own_cells[slab]);
        // All threads roll here, which spares the few that sweep.
        let may_sink = has(roll_byte(state.keys[FOR_FALL], place), ROLL_SINKS);
        tile[at] = tagged(cell, u32(at)) | vec2u(0u, select(0u, MAY_SINK, may_sink));
        has_changed |= life_of(own_cells[slab]) != 0u;
    }
    return has_changed;
}

// Sweeps `rows` cells of one column up from `bottom`, and returns whether a cell changed or could have.
fn sweep(column: i32, bottom: vec2i, rows: i32, below_was_pushed_up: ptr<function, bool>) -> bool {
    var at = THREADS + column;
    // `gap` counts the air below the cell at hand, and `support` is what lies under that air.
    var gap = 0;
    for (var depth = 1; depth <= SIGHT; depth++) {
        gap += i32((gap == depth - 1) & (tile[at - depth * FALL_COLUMNS].x == AIR));
    }
    var support = tile[at - (gap + 1) * FALL_COLUMNS];

    var is_restless = false;
    var enters_chunk_below = false;
    var next = tile[at];
    for (var row = 0; row < rows; row++) {
        var own = next;
        // Asking for the next cell a turn early hides the wait for workgroup memory.
        next = tile[select(at, at + FALL_COLUMNS, row + 1 < rows)];

        // 1. Sink by one cell. A cell is pushed up once a step, or it would jump to the top of a column of sand.
        // Lifelike liquid has moved already, and only sinks through powder that floats.
        let has_moved = is_lifelike(own.y);
        let can_sink = (gap == 0) & (!has_moved | is_powder(support.y)) & sinks_through(own.y, support.y);
        // Into lifelike liquid it sinks one time in four instead of three, which gives the liquid time to make way.
        let sinks = can_sink & !*below_was_pushed_up & (has(own.y, MAY_SINK) != is_lifelike(support.y));
        var depth = i32(sinks);

        if has(own.y, FALLS) & !has_moved {
            // 2. Gain speed and drop, through air only.
            let before = own.x;
            let least_speed = select(0u, LIQUID_START_SPEED, has(own.y, FLUID));
            let free_speed = min(max(speed_of(before) + 1u, least_speed), setup.top_speed);
            let drop = min(i32((free_speed + SPEED_PER_CELL - 1u) / SPEED_PER_CELL), gap);

            // 3. What it now touches slows it down. Taking the speed of what is below keeps a falling block whole.
            let limit_on_matter = select(speed_of(support.x), 0u, can_sink);
            let limit = select(limit_on_matter, SPEED_IN_GAS, has(support.y, GAS));
            let speed = select(free_speed, min(free_speed, limit), drop == gap);
            own.x = with_speed(before, speed);

            // 4. A hard stop turns into sideways momentum.
            if (speed == 0u) & (speed_of(before) >= SPLASH_SPEED) & (vx_of(before) == 0) {
                own.x = splashed(own.x, speed_of(before), bottom + vec2i(0, row));
            }
            if drop > bottom.y + row {
                // It has fallen through an open bottom.
                own = tagged(AIR, NO_SOURCE);
            } else {
                depth += drop;
            }
            is_restless |= own.x != before;
        }

        // 5. Trade places. At a depth of 0 it trades with itself, which is cheaper than a branch.
        let goal = at - depth * FALL_COLUMNS;
        tile[at] = tile[goal];
        tile[goal] = own;
        is_restless |= can_sink | (depth > 0);
        enters_chunk_below |= depth > row;

        // 6. Look down from the next cell. A fluid that was pushed up into this row is still its support.
        let is_new_support = !sinks & (own.x != AIR);
        gap = select(select(gap + 1, 0, sinks), depth, is_new_support);
        support = select(support, own, is_new_support);
        *below_was_pushed_up = sinks;
        at += FALL_COLUMNS;
    }
    if enters_chunk_below {
        wake(bottom - vec2i(0, 1));
    }
    return is_restless;
}

fn store_cells(thread: u32, lowest: vec2i) {
    for (var slab = 0; slab < SLABS; slab++) {
        let place = slab_place(lowest, slab);
        let cell = tile[tile_index(slab, thread)].x;
        if cell != own_cells[slab] && is_inside(place) {
            textureStore(cells, place, vec4u(cell));
        }
        own_cells[slab] = cell;
    }
}

// Moves a plane's values as the sweep moved their cells. It overwrites the cells in the tile, so store those first.
fn carry(plane: u32, thread: u32, lowest: vec2i) {
    for (var slab = 0; slab < SLABS; slab++) {
        tile[tile_index(slab, thread)].x = own_values[plane][slab];
    }
    workgroupBarrier();
    for (var slab = 0; slab < SLABS; slab++) {
        let place = slab_place(lowest, slab);
        let source = tile[tile_index(slab, thread)].y >> SOURCE_SHIFT;
        var value = setup.planes[plane].at_rest;
        if source != NO_SOURCE {
            value = tile[source].x;
        }
        if value != own_values[plane][slab] && is_inside(place) {
            textureStore(planes, place, layer_of(plane), vec4u(value));
        }
        own_values[plane][slab] = value;
    }
    // The next plane or chunk overwrites the tile, so all must have read it.
    workgroupBarrier();
}

@compute @workgroup_size(THREADS)
fn fall(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) thread: u32) {
    let left = i32(group.x) * FALL_COLUMNS;
    let x = left + i32(thread) % FALL_COLUMNS;
    let row_in_slab = i32(thread) / FALL_COLUMNS;

    // Reading the flags of all chunks at once spares the sweep a wait for each. Another workgroup may wake one meanwhile,
    // which can only cause work that changes nothing.
    var has_work = false;
    for (var first = 0; first < setup.chunk_counts.y; first += THREADS) {
        let chunk = vec2i(left / CHUNK, first + i32(thread));
        if chunk.y < setup.chunk_counts.y {
            let is_due = is_active(chunk) || is_active(chunk - vec2i(0, 1));
            needs_sweep[chunk.y] = u32(is_due);
            has_work |= is_due;
        }
    }
    if !workgroup_any(thread, has_work) {
        return;
    }

    var below_is_restless = false;
    var below_was_pushed_up = false;
    for (var chunk_y = 0; chunk_y < setup.chunk_counts.y; chunk_y++) {
        // A sleeping tower falls as a whole, so a restless chunk passes the sweep on to the one above.
        if workgroupUniformLoad(&needs_sweep[chunk_y]) == 0u && !below_is_restless {
            continue;
        }
        let bottom = chunk_y * CHUNK;
        let lowest = vec2i(x, bottom - SLAB_ROWS + row_in_slab);
        var is_restless = load_tile(thread, lowest, below_is_restless);
        workgroupBarrier();

        if row_in_slab == 0 {
            let rows = min(CHUNK, setup.size.y - bottom);
            is_restless |= sweep(i32(thread), vec2i(x, bottom), rows, &below_was_pushed_up);
        }
        below_is_restless = workgroup_any(thread, is_restless);
        if below_is_restless {
            if thread == 0u {
                wake(vec2i(left, bottom));
            }
            store_cells(thread, lowest);
            for (var plane = 0u; plane < PLANE_COUNT; plane++) {
                if moves_with_cells(plane) {
                    carry(plane, thread, lowest);
                }
            }
        }
    }
}
