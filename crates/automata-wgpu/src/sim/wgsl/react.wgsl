// React, conduct and drain, for a tile, which is copied back from the spread textures on the way. Reactions depend on
// two cells each way and heat on one more, so a workgroup repeats its neighbours' work in a margin and waits for none.

// `is_near_activity` looks one chunk each way.
const_assert max(REACT_WAKES_SIDEWAYS, max(REACT_WAKES_BELOW, REACT_WAKES_ABOVE)) <= CHUNK;
const_assert max(CONDUCT_WAKES_SIDEWAYS, max(CONDUCT_WAKES_BELOW, CONDUCT_WAKES_ABOVE)) <= CHUNK;

// Even, so that pairs in the tile line up with those of the world.
const MARGIN = 4;
const WIDE = REACT_TILE + 2 * MARGIN;
const AREA = WIDE * WIDE;
// One thread writes the marks of a row of the tile, which is one segment.
const_assert REACT_TILE == SEGMENT;
const_assert REACT_TILE * REACT_TILE % THREADS == 0;

// A note has the temperature in its low half, then the material before any reaction, these flags and a mark.
const REACTANT_SHIFT = 16u;
const IS_ACTOR = 1u << 24u;
const IS_OUTSIDE = 1u << 25u;
const HAS_REACTED = 1u << 26u;
const IS_RESTLESS = 1u << 27u;
const MARK_SHIFT = 28u;

// Conductance counts 1024ths of a difference in temperature, and a temperature counts eighths of a degree.
const CONDUCTANCE_BITS = 10u;
const ONE_DEGREE = 8u;
// The target takes its variant from the three bits of luck above the actor's.
const VARIANT_BITS = 3u;

// The cells of the tile and its margin. An `at` is an index into both.
var<workgroup> tile: array<u32, AREA>;
var<workgroup> notes: array<u32, AREA>;

fn tile_index(in_tile: vec2i) -> i32 {
    return in_tile.y * WIDE + in_tile.x;
}

fn reactant_at(at: i32) -> u32 {
    return material_of(notes[at] >> REACTANT_SHIFT);
}

fn temperature_at(at: i32) -> u32 {
    return notes[at] & LOW_HALF;
}

// Loads one cell, and returns whether its material is the actor of any reaction.
fn load(at: i32, place: vec2i) -> bool {
    var cell = u32(BEDROCK);
    var note = IS_OUTSIDE;
    if is_inside(place) {
        cell = textureLoad(spread_cells, place).r;
        note = (material_of(cell) << REACTANT_SHIFT) | select(0u, IS_ACTOR, has(traits_of(cell), ACTS));
        if is_on(PLANE_HEAT) {
            note |= textureLoad(spread_planes, place, layer_of(PLANE_HEAT)).r;
        }
    }
    tile[at] = cell;
    notes[at] = note;
    return has(note, IS_ACTOR);
}

fn produce(at: i32, product: u32) {
    var note = notes[at] | HAS_REACTED;
    // A new material that has a temperature of its own starts at that. Any other keeps the reactant's.
    let own = rules.own_temperature[material_of(product)];
    if own != NEVER && material_of(product) != material_of(tile[at]) {
        note = (note & ~LOW_HALF) | own;
    }
    notes[at] = note | select(0u, IS_RESTLESS, product != tile[at]);
    tile[at] = product;
}

// Lets the cell at `in_tile` act on the one that it faces. `origin` is where the margin starts in the world.
fn meet(origin: vec2i, in_tile: vec2i, turn: u32, facing: u32) {
    let actor = tile_index(in_tile);
    let other = tile_index(in_tile + step_of(facing));
    if !has(notes[actor], IS_ACTOR) || has(notes[other], IS_OUTSIDE) {
        return;
    }
    let meeting = meeting_of(reactant_at(actor), reactant_at(other));
    if meeting.odds == 0u {
        return;
    }
    // A pair that fails its roll may pass the next, so it must not sleep.
    notes[actor] |= IS_RESTLESS;
    let roll = roll_word(state.keys[FOR_REACT + facing], origin + in_tile);
    if !beats(roll, meeting.odds & ~u32(IGNITES)) || has(notes[actor] | notes[other], HAS_REACTED) {
        return;
    }

    let luck = mixed(roll);
    let of_actor = meeting.products & LOW_HALF;
    let of_other = meeting.products >> 16u;
    // An actor that ignites its neighbour stays as it is, and the new flame gets a random life.
    let ignites = has(meeting.odds, IGNITES);
    let life_of_other = select(life_of(of_other), ignited_life(luck), ignites);
    produce(actor, select(still(material_of(of_actor), life_of(of_actor), luck), tile[actor], ignites));
    produce(other, still(material_of(of_other), life_of_other, luck >> VARIANT_BITS));
    notes[actor] |= (ACTED + turn) << MARK_SHIFT;
}

// Takes `first_turn` and the next. They have the same pairs both ways round, so one thread takes both of a pair.
fn take_two_turns(thread: u32, origin: vec2i, first_turn: u32) {
    // Pairs start at even or at odd coordinates. The odd ones leave out the two ends of the tile.
    let parity = i32(((first_turn ^ state.keys[FOR_TURN_ORDER]) >> 1u) & 1u);
    let pairs = WIDE * (WIDE / 2 - parity);
    let is_upright = step_of(facing_in(first_turn)).x == 0;
    for (var first = 0; first < pairs; first += THREADS) {
        let pair = first + i32(thread);
        if pair < pairs {
            let as_if_level = vec2i(pair / WIDE * 2 + parity, pair % WIDE);
            let start = select(as_if_level, as_if_level.yx, is_upright);
            for (var turn = first_turn; turn < first_turn + 2u; turn++) {
                // An actor that faces left or down is the second cell of its pair.
                let facing = facing_in(turn);
                meet(origin, start + max(-step_of(facing), vec2i(0)), turn, facing);
            }
        }
    }
}

// The heat that the cell at `at` gains from its neighbour at `other`, which loses exactly as much.
fn heat_from(at: i32, other: i32) -> i32 {
    let conductance = min(rules.conductance[material_of(tile[at])], rules.conductance[material_of(tile[other])]);
    let difference = i32(temperature_at(other)) - i32(temperature_at(at));
    let size = u32(abs(difference));
    // Rounding down alone would leave poor conductors far apart for ever.
    let least = min(min(size / ONE_DEGREE, conductance), 1u);
    let heat = max((size * conductance) >> CONDUCTANCE_BITS, least);
    return select(sign(difference) * i32(heat), 0, has(notes[other], IS_OUTSIDE));
}

struct Heated {
    cell: u32,
    temperature: u32,
}

// What a cell and its temperature become once it has traded heat. NEVER is above every temperature.
fn heated(cell: u32, temperature: u32) -> Heated {
    let material = material_of(cell);
    var product: u32;
    if temperature >= rules.ignites_at[material] {
        product = FIRE;
    } else if temperature >= rules.hotter_at[material] {
        product = rules.hotter_into[material];
    } else if temperature <= rules.colder_at[material] && rules.colder_at[material] != NEVER {
        product = rules.colder_into[material];
    } else {
        // A source goes back to the temperature that it holds.
        let held = rules.held_temperature[material];
        return Heated(cell, select(held, temperature, held == NEVER));
    }
    return Heated(new_cell(product, variant_of(cell)), temperature);
}

// Whether a cell leaves through an open edge. The bottom is part of the fall, for all that takes part in that.
fn drains(place: vec2i, cell: u32) -> bool {
    if place.y == 0 && is_edge_open(OPEN_BOTTOM) && is_lifelike(traits_of(cell)) {
        return true;
    }
    let left = (place.x == 0) & is_edge_open(OPEN_LEFT);
    let right = (place.x == setup.size.x - 1) & is_edge_open(OPEN_RIGHT);
    let top = (place.y == setup.size.y - 1) & is_edge_open(OPEN_TOP);
    if !(left | right | top) {
        return false;
    }
    // A cell that is falling past the edge stays, unless it heads outward.
    let rests = speed_of(cell) == 0u;
    let tips_over = (left & (rests | (vx_of(cell) < 0))) | (right & (rests | (vx_of(cell) > 0)));
    return has(traits_of(cell), GAS) | (has(traits_of(cell), FALLS) & tips_over);
}

// Conducts, drains and stores one cell, and returns whether it changed in this kernel or could have.
fn finish_cell(at: i32, place: vec2i) -> bool {
    var cell = tile[at];
    var is_restless = has(notes[at], IS_RESTLESS);
    if is_on(PLANE_HEAT) {
        let before = temperature_at(at);
        let gain = heat_from(at, at + 1) + heat_from(at, at - 1) + heat_from(at, at + WIDE) + heat_from(at, at - WIDE);
        let after = heated(cell, u32(i32(before) + gain));
        is_restless |= (after.cell != cell) | (after.temperature != before);
        cell = after.cell;
        textureStore(planes, place, layer_of(PLANE_HEAT), vec4u(after.temperature));
    }
    // The planes that no rule here changes come back as the spread left them.
    for (var plane = 0u; plane < PLANE_COUNT; plane++) {
        if plane != PLANE_HEAT && moves_with_cells(plane) {
            textureStore(planes, place, layer_of(plane), textureLoad(spread_planes, place, layer_of(plane)));
        }
    }
    let leaves = drains(place, cell);
    textureStore(cells, place, vec4u(select(cell, AIR, leaves)));
    return is_restless | leaves;
}

// Counts the reactions in one row of the tile, and tells `list_events` which of its cells have acted.
fn record_actors(start: vec2i, first: i32, has_actors: bool) {
    var acted = vec4u(0u);
    for (var column = 0; column < SEGMENT && has_actors; column++) {
        let mark = notes[first + column] >> MARK_SHIFT;
        if mark != 0u {
            // A mask picks the word, because FXC unrolls any loop that writes to a vector by an index.
            let is_own_word = vec4i(0, 1, 2, 3) == vec4i(column / MARKS_PER_WORD);
            acted |= vec4u(is_own_word) * (mark << (u32(column % MARKS_PER_WORD) * MARK_BITS));
            let list = event_list(mark - ACTED, start.y);
            atomicAdd(&counts[list / LISTS_PER_GROUP], 1u);
            atomicAdd(&counts[setup.first_list_count + list], 1u);
        }
    }
    segments[segment_index(start)].acted = acted;
    if any(acted != vec4u(0u)) {
        let acted_in_every_mark = vec4u(ACTED * 0x11111111u);
        atomicAdd(&state.new_events, dot(countOneBits(acted & acted_in_every_mark), vec4u(1u)));
    }
}

@compute @workgroup_size(THREADS)
fn react(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) thread: u32) {
    let corner = vec2i(group.xy) * REACT_TILE;
    if !is_near_activity(thread, corner) {
        return;
    }

    // 1. Load the tile and its margin.
    let origin = corner - MARGIN;
    var loaded_an_actor = false;
    for (var first = 0; first < AREA; first += THREADS) {
        let at = first + i32(thread);
        if at < AREA {
            loaded_an_actor |= load(at, origin + vec2i(at % WIDE, at / WIDE));
        }
    }

    // 2. React. Most tiles have no cell that could.
    let has_actors = workgroup_any(thread, loaded_an_actor);
    if has_actors {
        for (var turn = 0u; turn < TURNS; turn += 2u) {
            take_two_turns(thread, origin, turn);
            workgroupBarrier();
        }
    }

    // 3. Conduct, drain and store. The margin is the neighbours' to store.
    var is_restless = false;
    for (var first = 0; first < REACT_TILE * REACT_TILE; first += THREADS) {
        let index = first + i32(thread);
        let in_tile = vec2i(index % REACT_TILE, index / REACT_TILE) + MARGIN;
        if is_inside(origin + in_tile) {
            is_restless |= finish_cell(tile_index(in_tile), origin + in_tile);
        }
    }
    let row = vec2i(0, i32(thread));
    if thread < REACT_TILE && is_inside(corner + row) {
        record_actors(corner + row, tile_index(row + MARGIN), has_actors);
    }
    if workgroup_any(thread, is_restless) && thread == 0u {
        wake(corner);
    }
}
