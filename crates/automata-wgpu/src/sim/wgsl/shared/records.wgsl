// The contents of the buffers. A test in `shader_tests/layouts.rs` holds each struct equal to its twin in Rust.
//
// The files of this folder come before every kernel, after the constants, `Rules` and the bindings that Rust writes.
// All arithmetic is on 32-bit integers, which wrap. No shift reaches 32, no divisor is 0, and `%` never meets a
// negative number. WGSL has no 64-bit integers, so the tick is two words and the CPU folds the chunks' sums into the
// hash. `&` and `|` join conditions where both sides are cheaper than a branch.

// What never changes about a world.
struct Setup {
    size: vec2i,
    chunk_counts: vec2i,
    // Words from one row of chunk flags to the next.
    chunk_pitch: i32,
    top_speed: u32,
    debris_capacity: u32,
    event_capacity: u32,
    // OPEN_LEFT and so on.
    open_edges: u32,
    // `counts` starts with those of groups of event lists. Then come those of single lists, and those of debris.
    first_list_count: u32,
    first_debris_count: u32,
    // 1 if liquids are lifelike, or 0.
    has_waves: u32,
    // The nodes of the field of air, across and up. There are none in a world without air.
    node_counts: vec2i,
    // After the counts of debris come two lists of changes, and then the bits of what a blast reaches.
    first_change_count: u32,
    first_reach_word: u32,
    planes: array<PlaneSetup, PLANE_COUNT>,
}

struct PlaneSetup {
    // Its layer in the textures of planes, or NONE if it is off.
    layer: u32,
    // Which 16 bits of a `Carried` hold it, or NONE if it is fixed in place.
    slot: u32,
    at_rest: u32,
    hash_factor: u32,
}

// What changes, apart from the cells, planes, debris and events.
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
    prevailing_wind: i32,
    // The places of this step's first explosives, as `explosives.wgsl` packs them, and how many have gone off.
    explosives: array<atomic<u32>, BLASTS_PER_STEP>,
    explosives_done: u32,
    // This step's dice, by purpose.
    keys: array<u32, DICE_KEYS>,
    // The flags of each chunk, and after them the two sums of each one's hash.
    chunks: array<atomic<u32>>,
}

// What happens where an actor touches a target.
struct Meeting {
    // With flags above ODDS_MASK, such as IGNITES where the actor sets the target alight.
    odds: u32,
    // The material and life of each product, the actor's in the low half.
    products: u32,
    // The lowest temperature of the actor, and in the high half the highest.
    temperatures: u32,
    // A bit for each facing that is allowed. The high half is the material that must touch the actor, or NEVER.
    surroundings: u32,
}

// What the kernels of a step tell each other about SEGMENT cells of a row.
struct Segment {
    // Four bits a cell: ACTED plus the turn in which it acted in this step, or 0.
    acted: vec4u,
    // A bit a cell: it is the open end of a run of liquid, to the left or to the right.
    open_ends: array<u32, 2>,
    // A bit a cell: it has moved in this step's spread.
    moved: atomic<u32>,
}

// `events.rs` says what the words of each kind mean.
struct EventRecord {
    kind: u32,
    words: array<u32, 7>,
}

// The values that a cell takes along when it leaves the grid, two to a word.
alias Carried = array<u32, CARRIED_WORDS>;

// A piece of debris.
struct Particle {
    x: i32,
    y: i32,
    velocity: u32,
    cell: u32,
    carried: Carried,
}

// How a step's flight ends.
const FLYING = 0u;
const LANDING = 1u;
const GONE = 2u;

// A piece in the middle of a step, and one bucket of a hash table of the places where pieces land.
struct Flight {
    piece: Particle,
    outcome: u32,
    is_kept: u32,
    // Each is one more than the index of a flight, or 0 at the end of the list.
    next_in_bucket: u32,
    first_in_bucket: atomic<u32>,
}

// A brush, a stamp, an explosion, a push or a shift.
struct Edit {
    // A bit for each material: those that a brush covers or a stamp puts down.
    chosen: array<u32, 8>,
    // The bottom left of a stamp, or the lowest row of a shape.
    origin: vec2i,
    size: vec2i,
    // For a shift it is the new offset.
    center: vec2i,
    radius: i32,
    launch_speed: i32,
    // The first four words of an explosion's event.
    report: vec4u,
    // What a brush puts down. For an explosion it is the explosive that went off, or air.
    material: u32,
    plane: u32,
    // What a push adds to the speeds of liquid or air, or by how many chunks a shift moves the grid.
    push: vec2i,
    radius_squared: u32,
    // The bits of a float, which sort as floats from 0 up do.
    power: u32,
    is_shielded: u32,
    // Keeps `data` where Rust puts it.
    spare: u32,
    // A stamp's rows, or for each row of a shape its first column and, in the high half, its length.
    data: array<u32>,
}

// All that a node of the air hands from one step to the next.
struct AirNode {
    speeds: array<i32, 2>,
    pressure: i32,
    breeze: i32,
    blast: i32,
}

// What the cells of a node do to its air, and a second copy of the node, which the passes write by turns.
struct AirSite {
    copy: AirNode,
    // The room in the low half, and then flags.
    room: u32,
    force: array<i32, 2>,
    swell: i32,
}

// Where in a step a dispatch of the waves is.
struct Beat {
    // Its round.
    parity: u32,
    // How many times its kernel has just run.
    turn: u32,
    // The list of offers that it works on, as an index into `lengths`.
    list: u32,
}

// A site's offer to leave one body and join another.
struct Offer {
    own: u32,
    invader: u32,
    // The opposite of its priority, so that the most eager sorts first.
    reluctance: u32,
    spot: u32,
}

const LOW_HALF = 0xFFFFu;
const BYTE = 0xFFu;

fn has(bits: u32, flag: u32) -> bool {
    return (bits & flag) != 0u;
}

fn segment_index(place: vec2i) -> i32 {
    return place.y * setup.chunk_counts.x * (CHUNK / SEGMENT) + i32(u32(place.x) / SEGMENT);
}

// Adds to a number of 64 bits, which is two words with the low one first.
fn add_wide(wide: vec2u, more: u32) -> vec2u {
    let low = wide.x + more;
    let carry = u32(low < more);
    return vec2u(low, wide.y + carry);
}

// Adds `count` events to the list, and counts those that it had no room for.
fn count_events(count: u32) {
    let kept = min(count, setup.event_capacity - state.event_count);
    state.event_count += kept;
    state.missed_events = add_wide(state.missed_events, count - kept);
}

// Counts the events that this step's kernels have listed so far.
fn count_listed_events() {
    let ignitions = atomicExchange(&counts[change_total(IGNITIONS)], 0u);
    let heat_changes = atomicExchange(&counts[change_total(HEAT_CHANGES)], 0u);
    count_events(ignitions + atomicExchange(&state.new_events, 0u) + heat_changes);
}

// The two lists of changes. In a step's events, the reactions lie between them.
const IGNITIONS = 0u;
const HEAT_CHANGES = 1u;

// Where a list's total is in `counts`. The count of each row follows it.
fn change_total(list: u32) -> u32 {
    return setup.first_change_count + list * u32(setup.size.y + 1);
}

// Counts an event of one cell. Returns bits that the cell's heat must carry to `changes.wgsl`, which takes them off
// again. An ignition has the same material twice.
fn noted_change(list: u32, place: vec2i, before: u32, after: u32) -> u32 {
    atomicAdd(&counts[change_total(list)], 1u);
    atomicAdd(&counts[change_total(list) + 1u + u32(place.y)], 1u);
    return (before << 16u) | (after << 24u);
}

// The middle of a cell, as a position of debris.
fn centre_of(place: vec2i) -> vec2i {
    return (2 * place + 1) * (1 << (FRACTION_BITS - 1));
}

fn new_particle(position: vec2i, velocity: vec2i, cell: u32, carried: Carried) -> Particle {
    let packed_velocity = (u32(velocity.x) & LOW_HALF) | (u32(velocity.y) << 16u);
    return Particle(position.x, position.y, packed_velocity, cell, carried);
}
