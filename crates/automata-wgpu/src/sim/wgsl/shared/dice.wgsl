// Chance is a hash of the seed, the tick, a purpose and the place in the endless world, so the order of threads cannot
// matter.

// Chris Wellons's lowbias32.
fn mixed(word: u32) -> u32 {
    let first = (word ^ (word >> 16u)) * MIX_FIRST;
    let second = (first ^ (first >> 15u)) * MIX_SECOND;
    return second ^ (second >> 16u);
}

// `begin_step` keeps this for each purpose in `state.keys`.
fn dice_key(purpose: u32, tick: vec2u) -> u32 {
    let seeded = mixed(mixed(mixed(purpose) ^ state.seed.x) ^ state.seed.y);
    return mixed(mixed(seeded ^ tick.x) ^ tick.y);
}

fn roll_row(key: u32, y: i32) -> u32 {
    return mixed(key ^ (u32(y) + state.offset.y * CHUNK));
}

fn roll_word(key: u32, place: vec2i) -> u32 {
    return mixed(roll_row(key, place.y) + u32(place.x) + state.offset.x * CHUNK);
}

fn roll_byte(key: u32, place: vec2i) -> u32 {
    // Four cells in a row share one word, and take a byte each.
    let x = u32(place.x) + state.offset.x * CHUNK;
    let word = mixed(roll_row(key, place.y) + x / 4u);
    return (word >> (x % 4u * 8u)) & BYTE;
}

// A number below `count`, from the high half of a roll.
fn roll_below(roll: u32, count: u32) -> u32 {
    return ((roll >> 16u) * count) >> 16u;
}

// Odds are out of 2^24.
fn beats(roll: u32, odds: u32) -> bool {
    return (roll >> 8u) < odds;
}

// The side that the cells of a row move to first: 1 or -1.
fn first_side(y: i32) -> i32 {
    return select(1, -1, has(roll_row(state.keys[FOR_ROW_ORDER], y), 1u));
}
