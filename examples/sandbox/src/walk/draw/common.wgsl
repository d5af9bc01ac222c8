// The sun, the sky and the air. A position called `at` is in metres from the eye, so it is exact anywhere in the world.

struct Frame {
    to_clip: mat4x4f,
    to_shadow: array<mat4x4f, 3>,
    // The width of a texel of each, in metres.
    shadow_texels: vec4f,
    // The eye is at the sum of these two.
    eye_tile: vec4i,
    eye: vec4f,
    // To the right and the top edge of the canvas, and to its middle.
    right: vec4f,
    up: vec4f,
    ahead: vec4f,
    sun: vec4f,
    haze: f32,
    clouds: f32,
    horizon: f32,
}

struct Chunk {
    origin: vec2i,
    size: i32,
    texture_side: i32,
}

@group(0) @binding(0) var<uniform> frame: Frame;
@group(0) @binding(1) var grain_texture: texture_2d<f32>;
@group(0) @binding(2) var repeating: sampler;
@group(0) @binding(3) var shadows: texture_depth_2d;
@group(0) @binding(4) var comparing: sampler_comparison;
@group(1) @binding(0) var<uniform> chunk: Chunk;
@group(1) @binding(1) var splat: texture_2d_array<f32>;

// Every size at which the grain is read divides this, so wrapping at it leaves no seam.
const WRAP = 16384;
const CLOUD_HEIGHT = 3200.0;
// The haze thins by a factor of e over this height, and at the sea hides as much over this distance.
const HAZE_HEIGHT = 900.0;
const HAZE_DISTANCE = 7500.0;
const SHADOW_SIDE = 1344.0;

fn from_eye(within_chunk: vec3f) -> vec3f {
    let corner = vec2f(chunk.origin - frame.eye_tile.xz);
    // The first sum is exact for the ground, so two chunks agree on a vertex that they share.
    return (within_chunk + vec3f(corner.x, 0.0, corner.y)) - frame.eye.xyz;
}

// A position that stays with the world.
fn anchored(at: vec3f) -> vec3f {
    let tile = vec2f(frame.eye_tile.xz & vec2i(WRAP - 1));
    return at + frame.eye.xyz + vec3f(tile.x, 0.0, tile.y);
}

// From -1 to 1: a coarse noise, a fine one, and the slope of the first. It repeats after `size` metres.
fn grain(place: vec2f, size: f32) -> vec4f {
    return 2.0 * textureSample(grain_texture, repeating, place / size) - 1.0;
}

fn to_linear(color: vec3f) -> vec3f {
    return color * (color * (color * 0.305 + 0.683) + 0.012);
}

// 1 by day, and 0 at sunset.
fn daylight() -> f32 {
    return smoothstep(0.0, 0.45, frame.sun.y);
}

fn sunlight() -> vec3f {
    return mix(vec3f(2.6, 1.05, 0.36), vec3f(2.75, 2.4, 1.85), daylight());
}

// The colour of a great depth of air.
fn air(direction: vec3f) -> vec3f {
    let sunward = max(0.5 + 0.5 * dot(direction, frame.sun.xyz), 0.0);
    let low = mix(vec3f(0.42, 0.34, 0.38), vec3f(0.5, 0.64, 0.82), daylight());
    let high = mix(vec3f(0.05, 0.1, 0.26), vec3f(0.07, 0.2, 0.56), daylight());
    let clear = mix(high, low, exp(-max(direction.y, 0.0) * 6.0 / (0.6 + 0.4 * frame.haze)));
    return clear + sunlight() * (0.09 * pow(sunward, 6.0) + 0.16 * pow(sunward, 90.0));
}

// How thick the cloud is over a place, from 0 to 1.
fn cloud(noise: f32) -> f32 {
    return smoothstep(0.0, 0.7, noise + 1.3 * frame.clouds - 0.62);
}

// The sky as it is seen from `at`, without the sun's disc.
fn sky(at: vec3f, direction: vec3f) -> vec3f {
    let start = anchored(at);
    let place = start.xz + direction.xz * max(CLOUD_HEIGHT - start.y, 200.0) / (max(direction.y, 0.0) + 0.06);
    let shape = grain(place, f32(WRAP));
    let thickness = cloud(shape.x + 0.14 * grain(place, 4096.0).x);
    // A cloud is bright on the side that faces the sun, and grey where it is thick.
    let lit = clamp(1.25 - 0.8 * thickness - 0.5 * dot(shape.zw, frame.sun.xz), 0.0, 1.4);
    let color = mix(vec3f(0.2, 0.19, 0.26), vec3f(0.36, 0.42, 0.54), daylight()) + 0.36 * lit * sunlight();
    return mix(air(direction), color, smoothstep(0.0, 0.7, thickness) * smoothstep(0.02, 0.22, direction.y));
}

// How much of the sun reaches a point. `lift` is how far, in metres, the triangles may lie from the surface.
fn sunshine(at: vec3f, normal: vec3f, lift: f32) -> f32 {
    let start = anchored(at);
    let overhead = start.xz + frame.sun.xz * (CLOUD_HEIGHT - start.y) / (frame.sun.y + 0.06);
    let noise = 2.0 * textureSampleLevel(grain_texture, repeating, overhead / f32(WRAP), 0.0).x - 1.0;
    // Clouds shade only the distance, so that the player never stands in gloom.
    let through_clouds = 1.0 - 0.7 * cloud(noise) * smoothstep(300.0, 1200.0, length(at));
    for (var cascade = 0; cascade < 3; cascade++) {
        let raised = at + normal * (1.2 * frame.shadow_texels[cascade] + lift);
        let seen = (frame.to_shadow[cascade] * vec4f(raised, 1.0)).xyz;
        let outward = max(abs(seen.x), abs(seen.y));
        if outward < 0.99 {
            let middle = vec2f(0.5 + 0.5 * seen.x + f32(cascade), 0.5 - 0.5 * seen.y);
            var open = 0.0;
            for (var tap = 0; tap < 4; tap++) {
                let aside = (vec2f(f32(tap & 1), f32(tap >> 1u)) - 0.5) / SHADOW_SIDE;
                let uv = (middle + aside) / vec2f(3.0, 1.0);
                open += 0.25 * textureSampleCompareLevel(shadows, comparing, uv, seen.z);
            }
            // Shadows fade out at the edge of the last square.
            return through_clouds * max(open, select(0.0, smoothstep(0.8, 0.99, outward), cascade == 2));
        }
    }
    return through_clouds;
}

// The light from the sky and the ground around.
fn ambient(normal: vec3f) -> vec3f {
    return mix(vec3f(0.2, 0.18, 0.12), vec3f(0.3, 0.42, 0.62), 0.5 + 0.5 * normal.y) * (0.6 + 0.4 * daylight());
}

// Turns light into a pixel, by Krzysztof Narkowicz's fit of the ACES curve.
fn develop(light: vec3f, pixel: vec2f) -> vec4f {
    let exposed = 0.66 * max(light, vec3f(0.0));
    let toned = exposed * (2.51 * exposed + 0.03) / (exposed * (2.43 * exposed + 0.59) + 0.14);
    // Dithering keeps bands out of the sky.
    let dither = (fract(dot(pixel, vec2f(0.7549, 0.5698))) - 0.5) / 255.0;
    return vec4f(pow(toned, vec3f(1.0 / 2.2)) + dither, 1.0);
}

// What is left of a surface's light at the eye, with what the air adds.
fn through_haze(light: vec3f, at: vec3f) -> vec3f {
    let distance = length(at);
    let thickness = frame.haze * distance / HAZE_DISTANCE * exp(-max(frame.eye.y + 0.6 * at.y, 0.0) / HAZE_HEIGHT);
    // Air scatters blue the most. The land fades out before it ends.
    let fade = smoothstep(0.6, 1.0, length(at.xz) / frame.horizon);
    let clearness = exp(-thickness * vec3f(0.62, 0.82, 1.2)) * (1.0 - fade);
    return mix(air(at / distance), light, clearness);
}

struct SkyPoint {
    @builtin(position) pixel: vec4f,
    @location(0) direction: vec3f,
}

// One triangle that covers the canvas, behind everything.
@vertex
fn place_sky(@builtin(vertex_index) index: u32) -> SkyPoint {
    let corner = 4.0 * vec2f(f32(index & 1u), f32(index >> 1u)) - 1.0;
    return SkyPoint(vec4f(corner, 1.0, 1.0), (frame.ahead + corner.x * frame.right + corner.y * frame.up).xyz);
}

@fragment
fn shade_sky(point: SkyPoint) -> @location(0) vec4f {
    let direction = normalize(point.direction);
    let disc = smoothstep(0.9997, 0.99985, dot(direction, frame.sun.xyz));
    return develop(sky(vec3f(0.0), direction) + 6.0 * disc * sunlight(), point.pixel.xy);
}
