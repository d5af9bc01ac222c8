// What each site at a surface wants, as in `rules/waves/wish.rs`.

// An urge is what a cell of liquid would do by itself. The low bits hold the side that a drop heads for, or NO_SIDE.
const HEADING_MASK = 7u;
const FLIES = 8u;
const SINKS = 16u;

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

// Whether two kinds are liquids, and the first is the denser.
fn outweighs(kind: u32, other: u32) -> bool {
    return has(kind & other, LIQUID) & sinks_through(traits_of(kind), traits_of(other));
}

// Whether a cell of liquid trades places with a lighter fluid under it.
fn sinks(place: vec2i, upper: u32, kinds: vec4u, inflows: vec4i) -> bool {
    let lower = kinds[BELOW];
    // Rows take turns, so that no cell both sinks and is sunk through.
    let is_its_turn = ((place.y + parity()) & 1) == 1;
    let is_on_lighter_liquid = outweighs(upper, lower) & !is_grain(site_at(place - UP));
    if !is_its_turn | !(is_on_lighter_liquid | (lower == OPEN_AIR)) {
        return false;
    }
    let is_single = (count_of(kinds, upper) == 0) | (count_of(kinds_beside(place - UP), lower) == 0);
    let is_in_pipe = (kinds[LEFT] == WALL) & (kinds[RIGHT] == WALL);
    let is_still = abs(inflows[BELOW]) <= STILL_SPEED;
    let is_stuck = is_on_lighter_liquid & (is_single | (is_in_pipe & is_still));
    let is_dangling = (lower == OPEN_AIR) & (count_of(kinds, upper) == 0) & has(kinds[ABOVE], LIQUID);
    let fill = max(fill_at(FINAL_CONTENTS, place), fill_at(FINAL_CONTENTS, place - UP));
    let is_hollow = is_on_lighter_liquid & (fill > HOLLOW_FILL);
    let odds_in_256 = select(select(0u, 2u, is_still | is_hollow), 128u, is_stuck | is_dangling);
    return (luck_at(place) & BYTE) < odds_in_256;
}

// A wish depends on the urges of several neighbours, so each is worked out once, here.
@compute @workgroup_size(SEGMENT, TILE_ROWS)
fn find_urges(thread: Thread) {
    let place = place_in(LIST_RUNNING, thread);
    if !is_inside(place) {
        return;
    }
    let site = site_at(place);
    var urge = 0u;
    // A sinking grain has liquid under it and no air above, so it cannot be a drop.
    if has(site, LIQUID) & has(site, AT_SURFACE) & !is_grain(site) {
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

// The kind of a site, with a raft as the air that it stands for.
fn fluid_kind(place: vec2i) -> u32 {
    let kind = kind_at(place);
    return select(kind, OPEN_AIR, kind == RAFT);
}

// How far a site sticks out into its invader: from -7 when all eight neighbours are its own kind, to 9 when all are the
// invader's.
fn exposure_to(invader: vec2i, place: vec2i) -> i32 {
    let own = fluid_kind(place);
    let foreign = fluid_kind(invader);
    // The loop meets the site itself too, which takes 1 off.
    var sum = 2;
    for (var number = 0; number < 9; number++) {
        let other = fluid_kind(place + vec2i(number % 3, number / 3) - 1);
        sum += i32(other == foreign) - i32(other == own);
    }
    return sum;
}

// Whether the liquid on one side would, at this place, lie on a lighter liquid or under a heavier one. That does not
// count if it is on its way down through a lighter one, or up through a heavier one.
fn would_be_top_heavy(place: vec2i, side: i32) -> bool {
    let own = kind_at(place);
    let liquid = kind_at(beside(place, side));
    if ((side == ABOVE) & outweighs(liquid, own)) | ((side == BELOW) & outweighs(own, liquid)) {
        return false;
    }
    return outweighs(liquid, kind_at(place - UP)) | outweighs(kind_at(place + UP), liquid);
}

// How much a site wants to give way to the invader on one side: its fill, corrected for tension.
fn eagerness_at(place: vec2i, side: i32) -> i32 {
    let invader = beside(place, side);
    let exposure = exposure_to(invader, place);
    let fill = fill_at(FINAL_CONTENTS, place);
    // Near rest the fills wander, so only a large one means anything.
    let inflows = inflows_at(FINAL_SPEEDS, place);
    let is_settling = all(abs(inflows) <= vec4i(SETTLING_SPEED));
    let eagerness = fill + TENSION * exposure - select(0, SETTLING_SLACK, is_settling);
    if !has(kind_at(invader), LIQUID) {
        return eagerness;
    }
    // A hollow cell has nothing left to fill the site ahead of it with. Without this, it would hang where it is.
    if fill_at(FINAL_CONTENTS, invader) > HOLLOW_FILL && inflows[side] > HOLLOW_SPEED {
        return eagerness + HOLLOW_EAGERNESS;
    }
    if !has(kind_at(place), LIQUID) || fill > HOLLOW_FILL {
        return eagerness;
    }
    // Where liquids are nearly at rest, all that is left to do is to lie in order.
    if is_settling {
        return select(eagerness, 0, would_be_top_heavy(place, side));
    }
    // Between liquids that move there is more tension. It spares corners, and every other site that sticks out.
    let sticks_out = select(0, max(exposure - 1, 0), has(luck_at(place), 0x100u));
    return eagerness + LIQUID_TENSION * (min(exposure, 0) + sticks_out);
}

fn holds_liquid(place: vec2i) -> bool {
    let site = site_at(place);
    return has(site, LIQUID) & !is_grain(site);
}

// Whether a place holds liquid, or something on liquid, which may be a grain that counts as that.
fn may_be_liquid(place: vec2i) -> bool {
    return holds_liquid(place) | ((kind_at(place) != OPEN_AIR) & holds_liquid(place - UP));
}

// Whether the air on top of a raft is free to be taken: no liquid touches it, so it has no wish of its own.
fn can_lift(place: vec2i) -> bool {
    for (var height = 1; height <= TALLEST_RAFT; height++) {
        let top = place + height * UP;
        if kind_at(top) == OPEN_AIR {
            return !(may_be_liquid(top - RIGHTWARD) | may_be_liquid(top + RIGHTWARD) | holds_liquid(top + UP));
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
    let eagerness = eagerness_at(place, side);
    if eagerness < LEAST_EAGERNESS || (own == RAFT && !can_lift(place)) {
        return 0u;
    }
    return OFFERS | u32(side) | (u32(eagerness) << 16u);
}

@compute @workgroup_size(SEGMENT, TILE_ROWS)
fn make_wishes(thread: Thread) {
    let place = place_in(LIST_RUNNING, thread);
    if !is_inside(place) {
        return;
    }
    let site = site_at(place);
    var wish = 0u;
    if has(site, AT_SURFACE) & !is_grain(site) {
        wish = wish_of(place, kind_of(site));
    }
    put_word(WISHES, place, wish);
}
