// What each site at a surface wants, as in `rules/waves/wish.rs`, and which of those wishes a chunk has room for.

// An urge is what a cell of liquid would do by itself. The low bits hold the side that a drop heads for, or NO_SIDE.
const HEADING_MASK = 7u;
const FLIES = 8u;
const SINKS = 16u;

// A wish has a side in the low bits, and an offer its eagerness in the high half.
const SIDE_MASK = 3u;
const HOPS = 4u;
const OFFERS = 8u;

// The kinds of the four neighbours, by side.
fn kinds_beside(place: vec2i) -> vec4u {
    return vec4u(kind_at(place - RIGHTWARD), kind_at(place + RIGHTWARD), kind_at(place - UP), kind_at(place + UP));
}

fn count_of(kinds: vec4u, kind: u32) -> i32 {
    return dot(vec4i(kinds == vec4u(kind)), vec4i(1));
}

// FLIES and a heading if a cell of liquid is a drop, or is thrown off as one. Otherwise 0.
fn flight(place: vec2i, kinds: vec4u, inflows: vec4i) -> u32 {
    let open_sides = count_of(kinds, OPEN_AIR);
    if open_sides < 2 {
        return 0u;
    }
    let rightward = (inflows[LEFT] - inflows[RIGHT]) / 2;
    let upward = (inflows[BELOW] - inflows[ABOVE]) / 2;

    let is_alone = all(kinds < vec4u(LIQUID));
    if is_alone && open_sides >= 3 {
        // A drop rises at twice its speed. It steps along one axis a round, each as often as its speed deserves.
        let total = abs(rightward) + select(-upward, 2 * upward, upward > 0);
        let pick = dither() * max(total, ONE_CELL) / ONE_CELL;
        let sideways = select(LEFT, RIGHT, rightward > 0);
        let upright = select(BELOW, ABOVE, upward > 0);
        return FLIES | u32(select(select(NO_SIDE, upright, pick < total), sideways, pick < abs(rightward)));
    }

    // A corner of a crest becomes spray, the more often the faster it rises.
    let is_thrown = (kinds[ABOVE] == OPEN_AIR) & (upward - SPRAY_SPEED > i32(luck_at(place) >> 4u));
    return select(0u, FLIES | ABOVE, is_thrown);
}

// Whether a cell of liquid trades places with a lighter fluid under it.
fn sinks(place: vec2i, upper: u32, kinds: vec4u, inflows: vec4i) -> bool {
    let lower = kinds[BELOW];
    // Rows take turns, so that no cell both sinks and is sunk through.
    let is_its_turn = ((place.y + parity()) & 1) == 1;
    let is_on_lighter_liquid = has(lower, LIQUID) & sinks_through(traits_of(upper), traits_of(lower));
    if !is_its_turn | !(is_on_lighter_liquid | (lower == OPEN_AIR)) {
        return false;
    }
    let is_single = (count_of(kinds, upper) == 0) | (count_of(kinds_beside(place - UP), lower) == 0);
    let is_in_pipe = (kinds[LEFT] == WALL) & (kinds[RIGHT] == WALL);
    let is_still = abs(inflows[BELOW]) <= STILL_SPEED;
    let is_stuck = is_on_lighter_liquid & (is_single | (is_in_pipe & is_still));
    let odds_in_256 = select(select(0u, 2u, is_still), 128u, is_stuck);
    return (luck_at(place) & BYTE) < odds_in_256;
}

// A wish depends on the urges of several neighbours, so each is worked out once, here.
@compute @workgroup_size(SEGMENT, TILE_ROWS)
fn find_urges(@builtin(global_invocation_id) id: vec3u) {
    let place = vec2i(id.xy);
    if !is_marked(place, RUNS) {
        return;
    }
    let site = site_at(place);
    var urge = 0u;
    if has(site, LIQUID) & has(site, AT_SURFACE) {
        let kinds = kinds_beside(place);
        let inflows = inflows_at(FINAL_SPEEDS, place);
        urge = flight(place, kinds, inflows) | select(0u, SINKS, sinks(place, kind_of(site), kinds, inflows));
    }
    put_word(URGES, place, urge);
}

fn urge_at(place: vec2i) -> u32 {
    return word_at(URGES, place);
}

// The side of the neighbour of another kind from which the most flows in, or NO_SIDE.
fn invader_side(place: vec2i, own: u32) -> i32 {
    let kinds = kinds_beside(place);
    let inflows = inflows_at(FINAL_SPEEDS, place);
    var strongest = NO_SIDE;
    var strongest_claim = 0;
    for (var side = 0; side < SIDES; side++) {
        let other = kinds[side];
        let is_other = (other != own) & (other != WALL);
        // Only the underside of a raft is open.
        let is_open = ((own != RAFT) | (side == BELOW)) & ((other != RAFT) | (side == ABOVE));
        // Ties go to one side in the first round and to the other in the second.
        let claim = inflows[side] * 4 + (side ^ parity());
        if is_other & is_open & ((strongest == NO_SIDE) | (claim > strongest_claim)) {
            strongest = side;
            strongest_claim = claim;
        }
    }
    return strongest;
}

// How far a site sticks out: from -7 when all eight neighbours are its own kind, to 9 when none is.
fn exposure(place: vec2i, own: u32) -> i32 {
    // The loop meets the site itself too, which takes 1 off.
    var sum = 2;
    for (var number = 0; number < 9; number++) {
        let other = kind_at(place + vec2i(number % 3, number / 3) - 1);
        sum += i32((other != own) & (other != WALL)) - i32(other == own);
    }
    return sum;
}

// Whether the air on top of a raft is free to be taken: no liquid touches it, so it has no wish of its own.
fn can_lift(place: vec2i) -> bool {
    for (var height = 1; height <= TALLEST_RAFT; height++) {
        if kind_at(place + height * UP) == OPEN_AIR {
            return all(kinds_beside(place + height * UP) < vec4u(LIQUID));
        }
    }
    return false;
}

// 0 for none.
fn wish_of(place: vec2i, own: u32) -> u32 {
    // 1. A cell that sinks trades places with what is under it.
    if has(urge_at(place), SINKS) {
        return HOPS | BELOW;
    }
    // 2. What it sinks into does nothing else. Nor does a drop, which is fetched by the air that it flies to.
    if has(urge_at(place + UP), SINKS) | has(urge_at(place), FLIES) {
        return 0u;
    }

    // 3. Air takes in a drop that heads for it.
    let side = invader_side(place, own);
    if side == NO_SIDE {
        return 0u;
    }
    let invader = beside(place, side);
    let urge = urge_at(invader);
    if has(urge, FLIES) {
        let is_free = !has(urge | urge_at(invader + UP), SINKS);
        let arrives = (own == OPEN_AIR) & (i32(urge & HEADING_MASK) == (side ^ 1)) & is_free;
        return select(0u, HOPS | u32(side), arrives);
    }

    // 4. Any other site offers to give way to its invader.
    let tension = select(TENSION, LIQUID_TENSION, has(own & kind_at(invader), LIQUID));
    let eagerness = fill_at(FINAL_CONTENTS, place) + tension * exposure(place, own);
    if eagerness < LEAST_EAGERNESS || (own == RAFT && !can_lift(place)) {
        return 0u;
    }
    return OFFERS | u32(side) | (u32(eagerness) << 16u);
}

@compute @workgroup_size(SEGMENT, TILE_ROWS)
fn make_wishes(@builtin(global_invocation_id) id: vec3u) {
    let place = vec2i(id.xy);
    if !is_marked(place, RUNS) {
        return;
    }
    let site = site_at(place);
    var wish = 0u;
    if has(site, AT_SURFACE) {
        wish = wish_of(place, kind_of(site));
    }
    put_word(WISHES, place, wish);
}

// No site takes part in two moves, so no other thread touches these two.
fn hop(a: vec2i, b: vec2i) {
    let load_of_a = load_at(a);
    arrive(a, load_at(b), 0);
    arrive(b, load_of_a, 0);
}

// `name_bodies` fills in its bodies.
fn offer_of(place: vec2i, wish: u32) -> Offer {
    let priority = ((wish >> 16u) << TIE_BITS) | (luck_at(place) >> (16u - TIE_BITS));
    let spot = (u32(place.x) << SPOT_X_SHIFT) | (u32(place.y) << SPOT_Y_SHIFT) | (wish & SIDE_MASK);
    return Offer(0u, 0u, ~priority & LOW_HALF, spot);
}

// A workgroup has a chunk. It makes the first hops and lists the first offers, from a row that is new each round.
@compute @workgroup_size(THREADS)
fn hear_wishes(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) thread: u32) {
    let corner = vec2i(group.xy) * CHUNK;
    if !workgroup_any(thread, thread == 0u && is_marked(corner, RUNS)) {
        return;
    }
    let first_row = mixed(round_number()) % CHUNK;
    var hops_heard = 0u;
    var offers_heard = 0u;
    for (var first = 0u; first < CHUNK * CHUNK; first += THREADS) {
        let index = first + thread;
        let place = corner + vec2i(vec2u(index, first_row + index / CHUNK) % CHUNK);
        let wish = word_at(WISHES, place);

        let hopping = workgroup_votes(thread, has(wish, HOPS));
        if has(wish, HOPS) && hops_heard + hopping.before < MOST_HOPS {
            hop(place, beside(place, i32(wish & SIDE_MASK)));
        }
        hops_heard += hopping.total;

        let offering = workgroup_votes(thread, has(wish, OFFERS));
        if has(wish, OFFERS) && offers_heard + offering.before < MOST_OFFERS {
            append(beat.list, offer_of(place, wish));
        }
        offers_heard += offering.total;
    }
}
