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
    if material_of(product) != material_of(tile[at]) {
        let own = rules.habits[material_of(product)].own_temperature;
        let kept = temperature_of(material_of(tile[at]), temperature_at(at));
        note = (note & ~LOW_HALF) | select(own, kept, own == NEVER);
    }
    notes[at] = note | select(0u, IS_RESTLESS, product != tile[at]);
    tile[at] = product;
}

// Whether all holds that a reaction needs besides its two cells.
fn conditions_hold(meeting: Meeting, actor: i32, place: vec2i, facing: u32) -> bool {
    // If the actor has reacted already, this may be a new temperature. But then the answer does not matter.
    let heat = select(setup.planes[PLANE_HEAT].at_rest, temperature_at(actor), is_on(PLANE_HEAT));
    let temperature = temperature_of(reactant_at(actor), heat);
    let is_in_range = temperature >= (meeting.temperatures & LOW_HALF) && temperature <= meeting.temperatures >> 16u;
    let third = meeting.surroundings >> 16u;
    var has_third = third == NEVER;
    for (var side = 0u; side < 4u; side++) {
        // The margin may not reach this far, but the spread texture has the cells as they were.
        let other = place + step_of(side);
        if !has_third && side != facing && is_inside(other) {
            has_third = material_of(textureLoad(spread_cells, other).r) == third;
        }
    }
    return is_in_range && has_third && has(meeting.surroundings, 1u << facing);
}

// Lets the cell at `in_tile` act on the one that it faces. `origin` is where the margin starts in the world.
fn meet(origin: vec2i, in_tile: vec2i, turn: u32, facing: u32) {
    let actor = tile_index(in_tile);
    let other = tile_index(in_tile + step_of(facing));
    if !has(notes[actor], IS_ACTOR) || has(notes[other], IS_OUTSIDE) {
        return;
    }
    let meeting = meeting_of(reactant_at(actor), reactant_at(other));
    if meeting.odds == 0u
        || (has(meeting.odds, HAS_CONDITIONS) && !conditions_hold(meeting, actor, origin + in_tile, facing)) {
        return;
    }
    // A pair that fails its roll may pass the next, so it must not sleep.
    notes[actor] |= IS_RESTLESS;
    let roll = roll_word(state.keys[FOR_REACT + facing], origin + in_tile);
    if !beats(roll, meeting.odds & ODDS_MASK) || has(notes[actor] | notes[other], HAS_REACTED) {
        return;
    }

    let luck = mixed(roll);
    let of_actor = meeting.products & LOW_HALF;
    let of_other = meeting.products >> 16u;
    // The flame that an actor lights gets a random life.
    let life_of_other = select(life_of(of_other), ignited_life(luck), has(meeting.odds, IGNITES));
    let new_actor = still(material_of(of_actor), life_of(of_actor), luck);
    let new_other = still(material_of(of_other), life_of_other, luck >> VARIANT_BITS);
    produce(actor, select(new_actor, tile[actor], has(meeting.odds, KEEPS_ACTOR)));
    produce(other, select(new_other, tile[other], has(meeting.odds, KEEPS_TARGET)));
    if !has(meeting.odds, IS_QUIET) {
        notes[actor] |= (ACTED + turn) << MARK_SHIFT;
    }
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
    heat: u32,
}

// What a cell and its heat become once it has traded. NEVER is above every temperature.
fn heated(cell: u32, heat: u32) -> Heated {
    let material = material_of(cell);
    let variant = variant_of(cell);
    if heat >= rules.ignites_at[material] {
        return Heated(new_cell(FIRE, variant), heat);
    }
    // The latent heat goes into the change, so the product starts where the change began.
    if heat >= rules.hotter_at[material] {
        return Heated(new_cell(rules.hotter_into[material], variant), heat - rules.habits[material].latent_when_hotter);
    }
    if heat <= rules.colder_at[material] && rules.colder_at[material] != NEVER {
        return Heated(new_cell(rules.colder_into[material], variant), heat + rules.habits[material].latent_when_colder);
    }
    // A source goes back to the temperature that it holds.
    let held = rules.held_temperature[material];
    return Heated(cell, select(held, heat, held == NEVER));
}

// Whether a place is at an open edge: the left, the right and the top.
fn open_edges_at(place: vec2i) -> vec3<bool> {
    let is_at = vec3(place.x == 0, place.x == setup.size.x - 1, place.y == setup.size.y - 1);
    return is_at & vec3(is_edge_open(OPEN_LEFT), is_edge_open(OPEN_RIGHT), is_edge_open(OPEN_TOP));
}

// Whether a cell leaves through one of those edges.
fn drains(edges: vec3<bool>, cell: u32) -> bool {
    if !any(edges) {
        return false;
    }
    // A cell that is falling past the edge stays, unless it heads outward or the wind may hold it there.
    let rests = speed_of(cell) == 0u || (has_air() && is_kind(material_of(cell), IS_LIGHT));
    let tips_over = (edges.x & (rests | (vx_of(cell) < 0))) | (edges.y & (rests | (vx_of(cell) > 0)));
    return has(traits_of(cell), GAS) | (has(traits_of(cell), FALLS) & tips_over);
}

// Conducts, drains and stores one cell, and returns whether it changed in this kernel or could have.
fn finish_cell(at: i32, place: vec2i) -> bool {
    var cell = tile[at];
    var is_restless = has(notes[at], IS_RESTLESS);
    let edges = open_edges_at(place);
    if is_on(PLANE_HEAT) {
        let before = temperature_at(at);
        let gain = heat_from(at, at + 1) + heat_from(at, at - 1) + heat_from(at, at + WIDE) + heat_from(at, at - WIDE);
        let traded = u32(i32(before) + gain);
        var after = heated(cell, traded);
        is_restless |= (after.cell != cell) | (after.heat != before);

        // Where air moves, the open sky takes its heat away.
        if has_air() && any(edges) && (after.cell == AIR || drains(edges, after.cell)) {
            is_restless |= after.heat != setup.planes[PLANE_HEAT].at_rest;
            after.heat = setup.planes[PLANE_HEAT].at_rest;
        }
        let material = material_of(cell);
        if material_of(after.cell) != material && is_kind(material, REPORTS_CHANGES) {
            let product = select(material_of(after.cell), material, traded >= rules.ignites_at[material]);
            after.heat |= noted_change(HEAT_CHANGES, place, material, product);
        }
        cell = after.cell;
        textureStore(planes, place, layer_of(PLANE_HEAT), vec4u(after.heat));
    }
    // The planes that no rule here changes come back as the spread left them.
    for (var plane = 0u; plane < PLANE_COUNT; plane++) {
        if plane != PLANE_HEAT && moves_with_cells(plane) {
            textureStore(planes, place, layer_of(plane), textureLoad(spread_planes, place, layer_of(plane)));
        }
    }
    // The bottom is part of the fall, for all that takes part in that.
    let runs_out = place.y == 0 && is_edge_open(OPEN_BOTTOM) && is_lifelike(traits_of(cell));
    let leaves = runs_out || drains(edges, cell);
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
    let corner = tile_near_activity(group, vec2i(REACT_TILE));
    if !is_inside(corner) {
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
