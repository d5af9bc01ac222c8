// What every kernel binds, and the cells, dice and chunks that they share. Each kernel follows the reference stepper
// of lite-automata. All arithmetic is on 32-bit integers, which wrap; no shift reaches 32, no divisor is 0, and `%`
// never meets a negative number.

struct Setup {
    size: vec2i,
    chunk_counts: vec2i,
    // Words from one row of chunk flags to the next.
    chunk_pitch: i32,
    top_speed: u32,
    ambient: u32,
    has_heat: u32,
    // Left, right, bottom and top.
    is_open: vec4u,
    debris_capacity: u32,
    event_capacity: u32,
    // Where the tallies of single rows start, after those of groups of rows.
    row_tallies: u32,
}

// A table for each property, by material. `tables.rs` fills them in this order.
struct Rules {
    traits: array<u32, 256>,
    dispersion: array<u32, 256>,
    drag: array<u32, 256>,
    grip: array<u32, 256>,
    viscosity: array<u32, 256>,
    conductance: array<u32, 256>,
    odds_of_igniting: array<u32, 256>,
    lifetime: array<u32, 256>,
    decays_into: array<u32, 256>,
    rubble: array<u32, 256>,
    // The temperatures are NEVER where a material has none.
    own_temperature: array<u32, 256>,
    held_temperature: array<u32, 256>,
    ignites_at: array<u32, 256>,
    hotter_at: array<u32, 256>,
    hotter_into: array<u32, 256>,
    colder_at: array<u32, 256>,
    colder_into: array<u32, 256>,
    // By actor and then target.
    meetings: array<Meeting>,
}

struct Meeting {
    // With IGNITES where the actor sets the target alight.
    odds: u32,
    // The material and life of each product, the actor's in the low half.
    products: u32,
}

// `Header` in `layout.rs`, and then the chunks.
struct State {
    debris_count: u32,
    rest_of_draw_call: array<u32, 3>,
    seed: vec2u,
    tick: vec2u,
    offset: vec2u,
    missed_events: vec2u,
    event_count: u32,
    new_events: atomic<u32>,
    next_debris_count: u32,
    carved: atomic<u32>,
    thrown: atomic<u32>,
    ignited: atomic<u32>,
    // This step's dice, by purpose.
    keys: array<u32, 16>,
    // The flags of each chunk, and after them the two sums of each one's hash.
    chunks: array<atomic<u32>>,
}

// What is known about 32 cells of a row.
struct Line {
    // Four bits a cell: 8 plus the turn in which it acted in this step, or 0.
    acted: vec4u,
    // A bit a cell: it is the open end of a run of liquid, to the left or to the right.
    open_ends: array<u32, 2>,
    moved: atomic<u32>,
}

struct Piece {
    x: i32,
    y: i32,
    velocity: u32,
    cell: u32,
    temperature: u32,
}

// A piece in the middle of a step, and one slot of a hash table of the places where pieces land.
struct Flight {
    piece: Piece,
    outcome: u32,
    is_kept: u32,
    // Each is one more than an index, or 0.
    next_in_slot: u32,
    first_in_slot: atomic<u32>,
}

@group(0) @binding(0) var<uniform> setup: Setup;
@group(0) @binding(1) var<storage, read> rules: Rules;
// The world between steps.
@group(0) @binding(2) var cells: texture_storage_2d<r32uint, read_write>;
@group(0) @binding(3) var temperatures: texture_storage_2d<r32uint, read_write>;
// The world as the spread leaves it. In a chunk that is not due, it equals the above.
@group(0) @binding(4) var spread_cells: texture_storage_2d<r32uint, read_write>;
@group(0) @binding(5) var spread_temperatures: texture_storage_2d<r32uint, read_write>;
@group(0) @binding(6) var<storage, read_write> state: State;
@group(0) @binding(7) var<storage, read_write> lines: array<Line>;
// Counts that put events or pieces in order. One phase uses them at a time.
@group(0) @binding(8) var<storage, read_write> tallies: array<atomic<u32>>;
@group(0) @binding(9) var<storage, read_write> events: array<array<u32, 8>>;
@group(0) @binding(10) var<storage, read_write> debris: array<Piece>;
@group(0) @binding(11) var<storage, read_write> flights: array<Flight>;

fn is_inside(place: vec2i) -> bool {
    return all(vec2u(place) < vec2u(setup.size));
}

fn line_index(place: vec2i) -> i32 {
    return place.y * setup.chunk_counts.x * (CHUNK / 32) + (place.x >> 5u);
}

// A cell is, from the low bits: material (8), life (8), vx (8), fall speed (5) and variant (3).

const AIR = 0u;

fn material_of(cell: u32) -> u32 {
    return cell & 255u;
}

fn vx_of(cell: u32) -> i32 {
    return i32(cell << 8u) >> 24u;
}

fn speed_of(cell: u32) -> u32 {
    return (cell >> 24u) & 31u;
}

fn variant_of(cell: u32) -> u32 {
    return cell >> 29u;
}

fn with_vx(cell: u32, vx: i32) -> u32 {
    return (cell & 0xFF00FFFFu) | ((u32(vx) & 255u) << 16u);
}

fn with_speed(cell: u32, speed: u32) -> u32 {
    return (cell & 0xE0FFFFFFu) | (speed << 24u);
}

fn still(material: u32, life: u32, variant: u32) -> u32 {
    return select(material | (life << 8u) | (variant << 29u), AIR, material == AIR);
}

fn new_cell(material: u32, variant: u32) -> u32 {
    return still(material, rules.lifetime[material], variant);
}

fn ignited_life(luck: u32) -> u32 {
    return 20u + (((luck >> 16u) * 20u) >> 16u);
}

// Traits are a weight in the low byte, which orders materials by what they sink through, and flags above it.

fn traits_of(cell: u32) -> u32 {
    return rules.traits[material_of(cell)];
}

fn has(bits: u32, flag: u32) -> bool {
    return (bits & flag) != 0u;
}

fn is_air(traits: u32) -> bool {
    return (traits & (FLUID | FALLS | GAS)) == FLUID;
}

fn is_liquid(traits: u32) -> bool {
    return (traits & (FLUID | FALLS)) == (FLUID | FALLS);
}

fn sinks_through(upper: u32, lower: u32) -> bool {
    return has(lower, FLUID) & ((upper & 255u) > (lower & 255u));
}

fn is_heavier_liquid(traits: u32, fluid: u32) -> bool {
    return is_liquid(traits) & sinks_through(traits, fluid);
}

fn cell_at(place: vec2i) -> u32 {
    if !is_inside(place) {
        return BEDROCK;
    }
    return textureLoad(cells, place).r;
}

fn temperature_at(place: vec2i) -> u32 {
    if setup.has_heat == 0u || !is_inside(place) {
        return setup.ambient;
    }
    return textureLoad(temperatures, place).r;
}

fn put(place: vec2i, cell: u32) {
    if textureLoad(cells, place).r != cell {
        textureStore(cells, place, vec4u(cell));
        stir(place);
    }
}

fn put_temperature(place: vec2i, temperature: u32) {
    if setup.has_heat != 0u && textureLoad(temperatures, place).r != temperature {
        textureStore(temperatures, place, vec4u(temperature));
        stir(place);
    }
}

// A cell less what its material cannot have.
fn fitted(cell: u32) -> u32 {
    let traits = traits_of(cell);
    if has(traits, FALLS) {
        return cell;
    }
    let fixed = still(material_of(cell), (cell >> 8u) & 255u, variant_of(cell));
    return select(fixed, with_speed(cell, 0u), has(traits, GAS));
}

// Dice. The hash is Chris Wellons's lowbias32.

fn mixed(word: u32) -> u32 {
    let first = (word ^ (word >> 16u)) * MIX_FIRST;
    let second = (first ^ (first >> 15u)) * MIX_SECOND;
    return second ^ (second >> 16u);
}

fn dice_key(purpose: u32, tick: vec2u) -> u32 {
    return mixed(mixed(mixed(mixed(mixed(purpose) ^ state.seed.x) ^ state.seed.y) ^ tick.x) ^ tick.y);
}

fn roll_row(key: u32, y: i32) -> u32 {
    return mixed(key ^ (u32(y) + state.offset.y * CHUNK));
}

fn roll_word(key: u32, place: vec2i) -> u32 {
    return mixed(roll_row(key, place.y) + u32(place.x) + state.offset.x * CHUNK);
}

fn roll_byte(key: u32, place: vec2i) -> u32 {
    let quad = roll_row(key, place.y) + ((u32(place.x) + state.offset.x * CHUNK) >> 2u);
    return (mixed(quad) >> (8u * (u32(place.x) & 3u))) & 255u;
}

fn beats(roll: u32, odds: u32) -> bool {
    return (roll >> 8u) < odds;
}

// The side that the cells of a row move to first.
fn first_side(y: i32) -> i32 {
    return select(1, -1, has(roll_row(state.keys[FOR_ROW_ORDER], y), 1u));
}

// Chunks.

fn stir(place: vec2i) {
    atomicOr(&state.chunks[place.y / CHUNK * setup.chunk_pitch + place.x / CHUNK], u32(AWAKE | UNHASHED));
}

// Whether a chunk has been stirred in this step or the last. Another workgroup may stir it meanwhile; that can only
// cause work which changes nothing.
fn is_recent(chunk: vec2i) -> bool {
    return all(vec2u(chunk) < vec2u(setup.chunk_counts))
        && has(atomicLoad(&state.chunks[chunk.y * setup.chunk_pitch + chunk.x]), AWAKE | WAS_AWAKE);
}

// Whether the chunk that holds `place`, or one that touches it, is recent.
fn is_due(thread: u32, place: vec2i) -> bool {
    return anyone(thread, thread < 9u && is_recent(place / CHUNK + vec2i(i32(thread % 3u), i32(thread / 3u)) - 1));
}

// Questions to the whole workgroup. Every thread must ask, and each is a barrier.

var<workgroup> ballots: array<atomic<u32>, THREADS / 32>;
var<workgroup> verdict: u32;

fn total(thread: u32, own: u32) -> u32 {
    if thread == 0u {
        atomicStore(&ballots[0], 0u);
    }
    workgroupBarrier();
    if own != 0u {
        atomicAdd(&ballots[0], own);
    }
    workgroupBarrier();
    if thread == 0u {
        verdict = atomicLoad(&ballots[0]);
    }
    return workgroupUniformLoad(&verdict);
}

fn anyone(thread: u32, yes: bool) -> bool {
    return total(thread, u32(yes)) != 0u;
}

// How many threads before this one say yes, and how many in all.
fn rank(thread: u32, yes: bool) -> vec2u {
    if thread < THREADS / 32 {
        atomicStore(&ballots[thread], 0u);
    }
    workgroupBarrier();
    let bit = 1u << (thread % 32u);
    if yes {
        atomicOr(&ballots[thread / 32u], bit);
    }
    workgroupBarrier();
    var counts = vec2u(0u);
    for (var word = 0u; word < THREADS / 32; word++) {
        let ballot = atomicLoad(&ballots[word]);
        let earlier = select(select(0u, bit - 1u, word == thread / 32u), 0xFFFFFFFFu, word < thread / 32u);
        counts += countOneBits(vec2u(ballot & earlier, ballot));
    }
    workgroupBarrier();
    return counts;
}

fn sum_of_tallies(thread: u32, count: u32) -> u32 {
    var own = 0u;
    for (var at = thread; at < count; at += THREADS) {
        own += atomicLoad(&tallies[at]);
    }
    return total(thread, own);
}

// Events and debris.

// Adds `count` events to the list, and counts those that it had no room for.
fn count_events(count: u32) {
    let kept = min(count, setup.event_capacity - state.event_count);
    state.event_count += kept;
    state.missed_events = wide_sum(state.missed_events, count - kept);
}

fn wide_sum(wide: vec2u, more: u32) -> vec2u {
    return vec2u(wide.x + more, wide.y + u32(wide.x + more < more));
}

fn centre_of(place: vec2i) -> vec2i {
    return (2 * place + 1) * (1 << (FRACTION_BITS - 1));
}

fn piece_of(position: vec2i, velocity: vec2i, cell: u32, temperature: u32) -> Piece {
    return Piece(position.x, position.y, (u32(velocity.x) & 0xFFFFu) | (u32(velocity.y) << 16u), cell, temperature);
}
