// What the passes of light bind and share. With `area.wgsl` and the other files of this folder it is a whole shader,
// which knows nothing of cells or materials. `mod.rs` lists the passes in their order.

struct Stage {
    // The cascade that this pass draws, and the highest one.
    level: u32,
    top_level: u32,
    // The texels from one probe to the next.
    spacing: i32,
    // 1 if `light` has a first, coarse result for walls to send back.
    bounces: u32,
}

struct LampRecord {
    // Linear. At a distance of r cells, this over 2πr arrives. The alpha is unused.
    power: vec4f,
    // In cells from the corner of the world.
    center: vec2f,
}

const MAX_LAMPS = 64;

@group(0) @binding(0) var<uniform> area: Area;
@group(0) @binding(1) var<uniform> stage: Stage;
@group(0) @binding(2) var<uniform> lamps: array<LampRecord, MAX_LAMPS>;

// The inputs. A wall has an alpha of 1 and the share of light that it sends back. Any other texel has an alpha of 0
// and the share that it lets through.
@group(0) @binding(3) var matter: texture_2d<f32>;
// The mean of the light that the cells of a texel give, over MOST_EMISSION.
@group(0) @binding(4) var emission: texture_2d<f32>;
// One row: for each column, the lowest texel that has open sky over it.
@group(0) @binding(5) var skyline: texture_2d<u32>;

// What the passes hand to each other. Each is described at the pass that draws it.
@group(0) @binding(6) var links: texture_2d<f32>;
@group(0) @binding(7) var sources: texture_2d<u32>;
@group(0) @binding(8) var rays: texture_2d<u32>;
@group(0) @binding(9) var longer_rays: texture_2d<u32>;
@group(0) @binding(10) var cones: texture_2d<u32>;
@group(0) @binding(11) var totals: texture_2d<u32>;
@group(0) @binding(12) var light: texture_2d<f32>;
@group(0) @binding(13) var soaked: texture_2d<f32>;

@vertex
fn cover(@builtin(vertex_index) corner: u32) -> @builtin(position) vec4f {
    return vec4f(vec2f(f32(corner & 1u), f32(corner >> 1u)) * 4.0 - 1.0, 0.0, 1.0);
}

fn brightest(color: vec3f) -> f32 {
    return max(color.r, max(color.g, color.b));
}

fn is_in_area(texel: vec2i) -> bool {
    return all(texel >= vec2i(0)) && all(texel < area.size);
}

fn matter_at(texel: vec2i) -> vec4f {
    return textureLoad(matter, clamp(texel, vec2i(0), area.size - 1), 0);
}

fn is_wall(texel: vec2i) -> bool {
    return matter_at(texel).a > 0.5;
}

// Whether a diagonal step would slip between two walls that touch only at their corners.
fn is_pinched(texel: vec2i, heading: vec2i) -> bool {
    return all(heading != vec2i(0)) && is_wall(texel + vec2i(heading.x, 0)) && is_wall(texel + vec2i(0, heading.y));
}

// WebGL2 cannot draw into floats, so radiance is a word: 9 bits a channel, and a shared exponent in the top 5.
const MANTISSA = 511u;
const MANTISSA_SHIFTS = vec3u(0u, 9u, 18u);
const EXPONENT_SHIFT = 27u;
// The exponent bits of the float 2^-16, which is the least that sets the shared exponent.
const LEAST_EXPONENT = 111u;
const MOST_RADIANCE = 60000.0;

// What 1 in a channel is worth.
fn unit_of(exponent: u32) -> f32 {
    return bitcast<f32>((exponent + LEAST_EXPONENT - 8u) << 23u);
}

fn pack_radiance(radiance: vec3f) -> u32 {
    let held = clamp(radiance, vec3f(0.0), vec3f(MOST_RADIANCE));
    let exponent = max(bitcast<u32>(brightest(held)) >> 23u, LEAST_EXPONENT) - LEAST_EXPONENT;
    let channels = min(vec3u(held / unit_of(exponent) + 0.5), vec3u(MANTISSA)) << MANTISSA_SHIFTS;
    return channels.r | channels.g | channels.b | (exponent << EXPONENT_SHIFT);
}

fn unpack_radiance(word: u32) -> vec3f {
    return vec3f((vec3u(word) >> MANTISSA_SHIFTS) & vec3u(MANTISSA)) * unit_of(word >> EXPONENT_SHIFT);
}
