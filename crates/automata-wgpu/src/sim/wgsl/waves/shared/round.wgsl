// What a round goes by. `beat.parity` says which of the step's two it is.

fn parity() -> i32 {
    return i32(beat.parity);
}

fn round_number() -> u32 {
    return state.tick.x * ROUNDS + beat.parity;
}

// 0 to 4,095, the same for every site. Added before a division, it rounds up as often as the remainder deserves.
fn dither() -> i32 {
    const GOLDEN = 0x9E3779B9u;
    return i32((round_number() * GOLDEN) >> 20u);
}

// 16 random bits.
fn luck_at(place: vec2i) -> u32 {
    return (roll_word(state.keys[FOR_WAVES], place) >> (16u * beat.parity)) & LOW_HALF;
}

// The axis of a kernel that runs once for each. The two rounds take them in opposite orders.
fn sweep_axis() -> i32 {
    return i32(beat.parity ^ beat.turn);
}

// Whether the tick, which has 64 bits, is a multiple of a number below 2^16.
fn is_every(steps: u32) -> bool {
    let of_high_word = (state.tick.y % steps) * (~0u % steps + 1u);
    return (of_high_word + state.tick.x % steps) % steps == 0u;
}
