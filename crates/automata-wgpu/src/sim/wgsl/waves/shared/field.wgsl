// The field of a round, in the layers of the texture `field`. Nothing in it lasts beyond the round.
//
// Every layer is 0 in a chunk where the field does not run, and 0 means a wall at rest. So a kernel reads its
// neighbours without asking which chunk they are in.

const SITES = 0u;
// The speeds through a site's right face and its top face. A kernel reads one of two layers and writes the other.
const SPEEDS = 1u;
// The pressure and the fill, likewise in two layers.
const CONTENTS = 3u;
// What one kernel leaves for the next few. Each use has a name of its own.
const NOTES = 5u;
const_assert NOTES + 1 == FIELD_LAYERS;

const PLAIN_SITES = NOTES;
const FORCES = NOTES;
const SLOPES = NOTES;
const WISHES = NOTES;
const CURRENTS = NOTES;

// Where the speeds and the contents are after the passes of sound, and the speeds after they are extended.
const SOUNDED_SPEEDS = SPEEDS + SOUND_PASSES % 2u;
const SOUNDED_CONTENTS = CONTENTS + SOUND_PASSES % 2u;
const FINAL_SPEEDS = SPEEDS + (SOUND_PASSES + 1u) % 2u;
// The fill moves twice, so it ends where it began.
const FINAL_CONTENTS = SOUNDED_CONTENTS;
// This layer is free by then.
const URGES = SOUNDED_SPEEDS;

// A site is, from the low bits: its kind (9), flags (7), its weight (8) and its thickness (8). A raft has
// neither of the last two, and keeps its burden in their place.
const KIND_MASK = 0x1FFu;
const WALL = 0u;
const OPEN_AIR = 1u;
const RAFT = 2u;
// The kind of a liquid is this plus its material.
const LIQUID = 0x100u;
// These two are about its right face. Shifted left by one, they are about its top face.
const OPEN_FACE = 1u << 9u;
const WET_FACE = 1u << 11u;
const AT_SURFACE = 1u << 13u;
const WEIGHT_SHIFT = 16u;
const THICKNESS_SHIFT = 24u;
const BURDEN_SHIFT = 16u;

fn word_at(layer: u32, place: vec2i) -> u32 {
    if !is_inside(place) {
        return 0u;
    }
    return textureLoad(field, place, layer).r;
}

fn put_word(layer: u32, place: vec2i, word: u32) {
    textureStore(field, place, layer, vec4u(word));
}

// Two signed numbers of 16 bits.
fn pair_at(layer: u32, place: vec2i) -> vec2i {
    let word = word_at(layer, place);
    // Shifting back down spreads the sign.
    return vec2i(i32(word << 16u), i32(word)) >> vec2u(16u);
}

fn put_pair(layer: u32, place: vec2i, pair: vec2i) {
    put_word(layer, place, (u32(pair.x) & LOW_HALF) | (u32(pair.y) << 16u));
}

fn site_at(place: vec2i) -> u32 {
    return word_at(SITES, place);
}

fn kind_of(site: u32) -> u32 {
    return site & KIND_MASK;
}

fn kind_at(place: vec2i) -> u32 {
    return kind_of(site_at(place));
}

// Above 0, the site is wet.
fn weight_of(site: u32) -> i32 {
    return select(i32((site >> WEIGHT_SHIFT) & BYTE), 0, kind_of(site) == RAFT);
}

fn thickness_of(site: u32) -> i32 {
    return select(i32(site >> THICKNESS_SHIFT), 0, kind_of(site) == RAFT);
}

// Whether a site that counts as liquid is really a sinking grain, which the field never moves.
fn is_grain(site: u32) -> bool {
    return has(site, LIQUID) & (thickness_of(site) == 0);
}

// The pressure of a raft on the liquid under it.
fn burden_of(site: u32) -> i32 {
    return select(0, i32(site >> BURDEN_SHIFT), kind_of(site) == RAFT);
}

// Whether its pressure is that of the air, which is 0.
fn is_airy_site(site: u32) -> bool {
    return (kind_of(site) == OPEN_AIR) | (kind_of(site) == RAFT);
}

// Whether a face is open, with liquid on at least one side.
fn is_wet(axis: i32, place: vec2i) -> bool {
    return has(site_at(place), WET_FACE << u32(axis));
}

// The kinds of the four neighbours, by side.
fn kinds_beside(place: vec2i) -> vec4u {
    return vec4u(kind_at(place - RIGHTWARD), kind_at(place + RIGHTWARD), kind_at(place - UP), kind_at(place + UP));
}

fn pressure_at(layer: u32, place: vec2i) -> i32 {
    return pair_at(layer, place).x;
}

fn fill_at(layer: u32, place: vec2i) -> i32 {
    return pair_at(layer, place).y;
}

// The speed into a site through each of its faces, by side.
fn inflows_at(layer: u32, place: vec2i) -> vec4i {
    let own = pair_at(layer, place);
    return vec4i(pair_at(layer, place - RIGHTWARD).x, -own.x, pair_at(layer, place - UP).y, -own.y);
}
