// What every drawing pass binds, and the look of a cell. Textures hold the bottom row of the world first.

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
}

@group(0) @binding(0) var<uniform> frame: Frame;
@group(0) @binding(1) var bilinear: sampler;
// A row for each material: its shades as sRGB, and then its light with the radius in cells as alpha.
@group(0) @binding(2) var palette: texture_2d<f32>;
@group(0) @binding(3) var cells: texture_2d<u32>;
@group(0) @binding(4) var temperatures: texture_2d<u32>;
@group(0) @binding(5) var awake: texture_2d<u32>;
@group(0) @binding(6) var debris: texture_2d<u32>;
@group(0) @binding(7) var emitted: texture_2d<f32>;
@group(0) @binding(8) var light: texture_2d<f32>;

fn is_on(bit: u32) -> bool {
    return (frame.switches & bit) != 0u;
}

fn is_inside(place: vec2i) -> bool {
    return all(place >= vec2i(0)) && all(place < frame.size);
}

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

// A cell's material, with its shade in the byte above.
fn look_of(cell: u32) -> u32 {
    let life = (cell >> 8u) & 255u;
    let fade = select((FADE_STEPS - min(life, u32(FADE_STEPS))) / 4u, 0u, life == 0u);
    return (cell & 255u) | ((fade * 8u + (cell >> 29u)) << 8u);
}

fn look_at(place: vec2i) -> u32 {
    let piece = textureLoad(debris, place, 0).r;
    return select(piece, look_of(textureLoad(cells, place, 0).r), piece == 0u);
}

fn color_of(look: u32) -> vec4f {
    return textureLoad(palette, vec2u(look >> 8u, look & 255u), 0);
}

fn light_of(look: u32) -> vec4f {
    return textureLoad(palette, vec2u(LIGHT_COLUMN, look & 255u), 0);
}

struct Covered {
    @builtin(position) position: vec4f,
    // 0 to 1 over the viewport, from the bottom left.
    @location(0) along: vec2f,
}

@vertex
fn cover(@builtin(vertex_index) corner: u32) -> Covered {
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
    return Piece(vec4f(along.x * 2.0 - 1.0, 1.0 - along.y * 2.0, 0.0, 1.0), look_of(u32(piece.w)));
}

@fragment
fn stamp_piece(piece: Piece) -> @location(0) vec4u {
    return vec4u(piece.look);
}
