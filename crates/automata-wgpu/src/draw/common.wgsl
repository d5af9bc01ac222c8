// What the drawing passes share, and the pass that draws debris. `bindings.rs` lists what they bind.

struct Frame {
    ambient_light: vec3f,
    opacity: f32,
    // The point at the bottom left of the viewport, split so that it stays exact at a high zoom.
    corner_cell: vec2i,
    corner_fraction: vec2f,
    viewport: vec2f,
    size: vec2i,
    zoom: f32,
    light: f32,
    glow: f32,
    // In texels of light.
    light_reach: i32,
    ambient_heat: u32,
    switches: u32,
    // The chunks by which an endless world has shifted.
    offset: vec2i,
    backdrop: f32,
}

// A cell is, from the low bits: material (8), life (8), motion (13) and variant (3).
const BYTE = 0xFFu;
const LIFE_SHIFT = 8u;
const VARIANT_SHIFT = 29u;

// A material has a shade for each variant at each stage of fading. A stage lasts so many steps.
const VARIANTS = 8u;
const STEPS_PER_STAGE = 4u;
// A cell's *look* is its material, with its shade in the byte above.
const SHADE_SHIFT = 8u;

fn is_on(bit: u32) -> bool {
    return (frame.switches & bit) != 0u;
}

fn is_inside(place: vec2i) -> bool {
    return all(place >= vec2i(0)) && all(place < frame.size);
}

// This and the next are the transfer function of sRGB, IEC 61966-2-1.
fn to_linear(color: vec3f) -> vec3f {
    return select(pow((color + 0.055) / 1.055, vec3f(2.4)), color / 12.92, color <= vec3f(0.04045));
}

fn to_srgb(color: vec3f) -> vec3f {
    let curve = 1.055 * pow(max(color, vec3f(0.0031308)), vec3f(1.0 / 2.4)) - 0.055;
    return select(curve, color * 12.92, color <= vec3f(0.0031308));
}

fn brightest(color: vec3f) -> f32 {
    return max(color.r, max(color.g, color.b));
}

fn look_of(cell: u32) -> u32 {
    let life = (cell >> LIFE_SHIFT) & BYTE;
    // A cell fades over its last FADE_STEPS steps. A life of 0 never ends.
    let stage = select((FADE_STEPS - min(life, u32(FADE_STEPS))) / STEPS_PER_STAGE, 0u, life == 0u);
    let shade = stage * VARIANTS + (cell >> VARIANT_SHIFT);
    return (cell & BYTE) | (shade << SHADE_SHIFT);
}

fn look_at(place: vec2i) -> u32 {
    // Debris hides the cell behind it.
    let piece = textureLoad(debris, place, 0).r;
    return select(piece, look_of(textureLoad(cells, place, 0).r), piece == 0u);
}

fn color_of(look: u32) -> vec4f {
    return textureLoad(palette, vec2u(look >> SHADE_SHIFT, look & BYTE), 0);
}

fn light_of(look: u32) -> vec4f {
    return textureLoad(palette, vec2u(LIGHT_COLUMN, look & BYTE), 0);
}

struct Covered {
    @builtin(position) position: vec4f,
    // 0 to 1 over the viewport, from the bottom left.
    @location(0) along: vec2f,
}

@vertex
fn cover(@builtin(vertex_index) corner: u32) -> Covered {
    // One triangle, twice as wide and high as the viewport, covers it with no seam.
    let along = vec2f(f32(corner & 1u), f32(corner >> 1u)) * 2.0;
    return Covered(vec4f(along * 2.0 - 1.0, 0.0, 1.0), along);
}

struct Piece {
    @builtin(position) position: vec4f,
    @location(0) @interpolate(flat, either) look: u32,
}

// `piece` is x, y, velocity and cell.
@vertex
fn place_piece(@location(0) piece: vec4i) -> Piece {
    let along = (vec2f(piece.xy >> vec2u(FRACTION_BITS)) + 0.5) / vec2f(frame.size);
    // The bottom row of the world is the first row of the texture, which is at the top of clip space.
    return Piece(vec4f(along.x * 2.0 - 1.0, 1.0 - along.y * 2.0, 0.0, 1.0), look_of(u32(piece.w)));
}

@fragment
fn stamp_piece(piece: Piece) -> @location(0) vec4u {
    return vec4u(piece.look);
}
