// The eight turns in which cells react, and the lists of events that they leave. There is a list for each turn of each
// row, and the world's events are those lists end to end.

// A mark in `Segment::acted` is ACTED plus the turn.
const MARK_BITS = 4u;
const MARKS_PER_WORD = 8;
const ACTED = 8u;

// The way that actors face in a turn, for `step_of`. The order of the turns changes each step, so that no direction is
// always first.
fn facing_in(turn: u32) -> u32 {
    let shuffled = turn ^ (state.keys[FOR_TURN_ORDER] % TURNS);
    let axis = shuffled >> 2u;
    let is_backward = shuffled & 1u;
    return axis * 2u + is_backward;
}

// The low two bits of a facing mean right, left, up or down.
fn step_of(facing: u32) -> vec2i {
    let along = select(1, -1, has(facing, 1u));
    return select(vec2i(along, 0), vec2i(0, along), has(facing, 2u));
}

fn event_list(turn: u32, y: i32) -> u32 {
    return turn * u32(setup.size.y) + u32(y);
}

fn meeting_of(actor: u32, other: u32) -> Meeting {
    return rules.meetings[actor * MATERIALS + other];
}
