// React, conduct and drain, for a tile. Reactions depend on two cells each way and heat on one more, so a workgroup
// repeats its neighbours' work in a margin and waits for none of them.

// Even, so that pairs in the tile line up with those of the world.
const MARGIN = 4;
const WIDE = REACT_TILE + 2 * MARGIN;
const_assert REACT_TILE == 32;

// A note has the temperature in its low half and the material before any reaction above it, then these flags.
const IS_ACTOR = 1u << 24u;
const IS_OUTSIDE = 1u << 25u;
const HAS_REACTED = 1u << 26u;
const IS_RESTLESS = 1u << 27u;
// Its top four bits go to `Line::acted`.
const ACTED_SHIFT = 28u;

var<workgroup> tile: array<u32, WIDE * WIDE>;
var<workgroup> notes: array<u32, WIDE * WIDE>;

// The way that actors face in a turn: right, left, up or down.
fn facing_in(turn: u32) -> u32 {
    let shuffled = turn ^ (state.keys[FOR_TURN_ORDER] & 7u);
    return (shuffled >> 2u) * 2u + (shuffled & 1u);
}

fn step_of(facing: u32) -> vec2i {
    return select(vec2i(1, 0), vec2i(0, 1), facing > 1u) * select(1, -1, has(facing, 1u));
}

fn produce(at: i32, product: u32) {
    var note = notes[at] | HAS_REACTED;
    let own = rules.own_temperature[material_of(product)];
    if own != NEVER && material_of(product) != material_of(tile[at]) {
        note = (note & 0xFFFF0000u) | own;
    }
    notes[at] = note | select(0u, IS_RESTLESS, product != tile[at]);
    tile[at] = product;
}

fn meet(origin: vec2i, within: vec2i, turn: u32, facing: u32) {
    let actor = within.y * WIDE + within.x;
    let other = actor + dot(step_of(facing), vec2i(1, WIDE));
    if !has(notes[actor], IS_ACTOR) || has(notes[other], IS_OUTSIDE) {
        return;
    }
    let meeting = rules.meetings[material_of(notes[actor] >> 16u) * 256u + material_of(notes[other] >> 16u)];
    if meeting.odds == 0u {
        return;
    }
    notes[actor] |= IS_RESTLESS;
    let roll = roll_word(state.keys[FOR_REACT + facing], origin + within);
    if !beats(roll, meeting.odds & ~u32(IGNITES)) || has(notes[actor] | notes[other], HAS_REACTED) {
        return;
    }
    let luck = mixed(roll);
    let made = (vec4u(meeting.products) >> vec4u(0u, 8u, 16u, 24u)) & vec4u(255u);
    let ignites = has(meeting.odds, IGNITES);
    produce(actor, select(still(made.x, made.y, luck), tile[actor], ignites));
    produce(other, still(made.z, select(made.w, ignited_life(luck), ignites), luck >> 3u));
    notes[actor] |= (8u + turn) << ACTED_SHIFT;
}

fn heat_flow(at: i32, away: i32) -> i32 {
    let other = at + away;
    let conductance = min(rules.conductance[material_of(tile[at])], rules.conductance[material_of(tile[other])]);
    let difference = i32(notes[other] & 0xFFFFu) - i32(notes[at] & 0xFFFFu);
    let gap = u32(abs(difference));
    let flow = max((gap * conductance) >> 10u, min(min(gap >> 3u, conductance), 1u));
    return select(sign(difference) * i32(flow), 0, has(notes[other], IS_OUTSIDE));
}

// What a cell and its temperature become once it has traded heat.
fn heated(cell: u32, temperature: u32) -> vec2u {
    let material = material_of(cell);
    var heir = u32(FIRE);
    if temperature < rules.ignites_at[material] {
        if temperature >= rules.hotter_at[material] {
            heir = rules.hotter_into[material];
        } else if temperature <= rules.colder_at[material] && rules.colder_at[material] != NEVER {
            heir = rules.colder_into[material];
        } else {
            let held = rules.held_temperature[material];
            return vec2u(cell, select(held, temperature, held == NEVER));
        }
    }
    return vec2u(new_cell(heir, variant_of(cell)), temperature);
}

fn drains(place: vec2i, cell: u32) -> bool {
    let left = (place.x == 0) & (setup.is_open.x != 0u);
    let right = (place.x == setup.size.x - 1) & (setup.is_open.y != 0u);
    let top = (place.y == setup.size.y - 1) & (setup.is_open.w != 0u);
    if !(left | right | top) {
        return false;
    }
    let rests = speed_of(cell) == 0u;
    let tips_over = (left & (rests | (vx_of(cell) < 0))) | (right & (rests | (vx_of(cell) > 0)));
    return has(traits_of(cell), GAS) | (has(traits_of(cell), FALLS) & tips_over);
}

// The place of a turn and a row in the order of events.
fn event_order(turn: u32, y: i32) -> u32 {
    return turn * u32(setup.size.y) + u32(y);
}

// Notes which cells of one row of the tile have acted, and counts them.
fn record_actors(start: vec2i, first: i32, any_can: bool) {
    var acted = vec4u(0u);
    for (var column = 0; column < REACT_TILE && any_can; column++) {
        let mark = notes[first + column] >> ACTED_SHIFT;
        if mark != 0u {
            acted[column / 8] |= mark << u32(column % 8 * 4);
            let order = event_order(mark & 7u, start.y);
            atomicAdd(&tallies[order / TALLY_GROUP], 1u);
            atomicAdd(&tallies[setup.row_tallies + order], 1u);
        }
    }
    lines[line_index(start)].acted = acted;
    if any(acted != vec4u(0u)) {
        atomicAdd(&state.new_events, dot(countOneBits(acted & vec4u(0x88888888u)), vec4u(1u)));
    }
}

@compute @workgroup_size(THREADS)
fn react(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) thread: u32) {
    let corner = vec2i(group.xy) * REACT_TILE;
    if !is_due(thread, corner) {
        return;
    }
    let origin = corner - MARGIN;
    var has_actor = false;
    for (var at = i32(thread); at < WIDE * WIDE; at += THREADS) {
        let place = origin + vec2i(at % WIDE, at / WIDE);
        var cell = u32(BEDROCK);
        var note = IS_OUTSIDE;
        if is_inside(place) {
            cell = textureLoad(spread_cells, place).r;
            note = (material_of(cell) << 16u) | select(0u, IS_ACTOR, has(traits_of(cell), ACTS));
            if setup.has_heat != 0u {
                note |= textureLoad(spread_temperatures, place).r;
            }
        }
        tile[at] = cell;
        notes[at] = note;
        has_actor |= has(note, IS_ACTOR);
    }

    let any_can = anyone(thread, has_actor);
    // Two turns in a row are the same pairs both ways round, so one thread takes both.
    for (var turn = 0u; turn < 8u && any_can; turn += 2u) {
        let parity = i32(((turn ^ state.keys[FOR_TURN_ORDER]) >> 1u) & 1u);
        let is_upright = facing_in(turn) > 1u;
        for (var pair = i32(thread); pair < WIDE * (WIDE / 2 - parity); pair += THREADS) {
            let along = vec2i(pair / WIDE * 2 + parity, pair % WIDE);
            let lower = select(along, along.yx, is_upright);
            for (var own = turn; own < turn + 2u; own++) {
                let facing = facing_in(own);
                meet(origin, lower + max(-step_of(facing), vec2i(0)), own, facing);
            }
        }
        workgroupBarrier();
    }

    var is_restless = false;
    for (var index = i32(thread); index < REACT_TILE * REACT_TILE; index += THREADS) {
        let within = vec2i(index % REACT_TILE, index / REACT_TILE) + MARGIN;
        let place = origin + within;
        let at = within.y * WIDE + within.x;
        if !is_inside(place) {
            continue;
        }
        var cell = tile[at];
        if setup.has_heat != 0u {
            let before = notes[at] & 0xFFFFu;
            let gain = heat_flow(at, 1) + heat_flow(at, -1) + heat_flow(at, WIDE) + heat_flow(at, -WIDE);
            let after = heated(cell, u32(i32(before) + gain));
            is_restless |= any(after != vec2u(cell, before));
            cell = after.x;
            textureStore(temperatures, place, vec4u(after.y));
        }
        let leaves = drains(place, cell);
        textureStore(cells, place, vec4u(select(cell, AIR, leaves)));
        is_restless |= leaves | has(notes[at], IS_RESTLESS);
    }
    if thread < REACT_TILE && corner.y + i32(thread) < setup.size.y {
        record_actors(corner + vec2i(0, i32(thread)), (i32(thread) + MARGIN) * WIDE + MARGIN, any_can);
    }
    if anyone(thread, is_restless) && thread == 0u {
        stir(corner);
    }
}

// Lists the reactions of one turn in one row, after those of every earlier turn and row.
@compute @workgroup_size(TALLY_GROUP)
fn list_events(@builtin(global_invocation_id) id: vec3u) {
    let turn = id.x / u32(setup.size.y);
    if turn >= 8u || atomicLoad(&tallies[setup.row_tallies + id.x]) == 0u {
        return;
    }
    var slot = state.event_count;
    for (var group = 0u; group < id.x / TALLY_GROUP && slot < setup.event_capacity; group++) {
        slot += atomicLoad(&tallies[group]);
    }
    for (var order = id.x - id.x % TALLY_GROUP; order < id.x && slot < setup.event_capacity; order++) {
        slot += atomicLoad(&tallies[setup.row_tallies + order]);
    }
    let past = min(slot + atomicLoad(&tallies[setup.row_tallies + id.x]), setup.event_capacity);
    for (var start = vec2i(0, i32(id.x % u32(setup.size.y))); start.x < setup.size.x && slot < past; start.x += 32) {
        let acted = lines[line_index(start)].acted;
        for (var column = 0; column < 32 && slot < past && any(acted != vec4u(0u)); column++) {
            if extractBits(acted[column / 8], u32(column % 8 * 4), 4u) == 8u + turn {
                let actor = start + vec2i(column, 0);
                let other = actor + step_of(facing_in(turn));
                let pair = vec2u(textureLoad(spread_cells, actor).r, textureLoad(spread_cells, other).r) & vec2u(255u);
                let products = rules.meetings[pair.x * 256u + pair.y].products;
                let places = vec4u(vec4i(actor, other));
                events[slot] = array(u32(REACTION), places.x, places.y, places.z, places.w, pair.x, pair.y, products);
                slot++;
            }
        }
    }
}
