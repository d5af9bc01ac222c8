
// The ground and the water, which are one surface. `splat.rs` says what the texture's layers hold.

const MAX_DEPTH = 25.0;
const CELLS = 32.0;

struct GroundPoint {
    @builtin(position) pixel: vec4f,
    @location(0) at: vec3f,
    @location(1) uv: vec2f,
}

@vertex
fn cast_ground(@location(0) position: vec3f) -> @builtin(position) vec4f {
    return frame.to_clip * vec4f(from_eye(position), 1.0);
}

@vertex
fn place_ground(@location(0) position: vec3f) -> GroundPoint {
    let at = from_eye(position);
    // The middles of the first and the last texel lie on the chunk's edges.
    let side = f32(chunk.texture_side);
    return GroundPoint(frame.to_clip * vec4f(at, 1.0), at, (position.xz / f32(chunk.size) * (side - 1.0) + 0.5) / side);
}

// Sharpens a blurred weight along a line that noise has made ragged.
fn ragged(weight: f32, noise: f32, softness: f32) -> f32 {
    return smoothstep(0.5 - softness, 0.5 + softness, weight + noise * min(4.0 * weight, 1.0));
}

// The light that leaves water, given that from its bed.
fn shade_water(at: vec3f, depth: f32, bed: vec3f, sun: f32) -> vec3f {
    let place = anchored(at).xz;
    let view = normalize(at);
    let ripples = grain(place * vec2f(1.0, 2.0), 128.0);
    // The wind ruffles some stretches more than others.
    let wind = 0.7 + 0.6 * grain(place, 2048.0).x;
    let waves = wind * (0.11 * ripples.zw + 0.1 * grain(place.yx, 16.0).wz);
    let normal = normalize(vec3f(waves.x, 1.0, waves.y));
    let mirrored = reflect(view, normal);
    let skyward = vec3f(mirrored.x, abs(mirrored.y) + 0.04, mirrored.z);

    // Red is absorbed first, so shallows are green and deeps are blue.
    let light = ambient(normal) + sunlight() * frame.sun.y * (0.4 + 0.6 * sun);
    let body = mix(vec3f(0.004, 0.04, 0.075) * light, bed, exp(-(depth + 0.5) * vec3f(0.95, 0.36, 0.3)));
    let fresnel = 0.03 + 0.62 * pow(1.0 - clamp(-dot(view, normal), 0.0, 1.0), 5.0);
    let glint = 2.0 * sun * sunlight() * pow(max(dot(mirrored, frame.sun.xyz), 0.0), 400.0);
    let surf = 0.3 * (1.0 - smoothstep(0.0, 0.07, depth + 0.1 * ripples.y));
    // Waves smear the clouds, so those are mirrored as in calm water, and faintly.
    let mirror = mix(air(skyward), sky(at, vec3f(view.x, abs(view.y), view.z)), 0.3);
    return mix(mix(body, mirror, fresnel) + glint, 0.7 * light, surf);
}

@fragment
fn shade_ground(point: GroundPoint) -> @location(0) vec4f {
    let soil = textureSample(splat, repeating, point.uv, 0);
    let shape = 2.0 * textureSample(splat, repeating, point.uv, 1) - 1.0;
    let cover = textureSample(splat, repeating, point.uv, 2);
    let place = anchored(point.at);
    let distance = length(point.at);
    let wide = grain(place.xz, 512.0);
    let near = grain(place.xz, 32.0);
    let close = grain(place.xz, 4.0);
    let strata = grain(vec2f(0.125 * (place.x + place.z), place.y), 128.0);
    let facing = vec3f(shape.x, sqrt(max(1.0 - dot(shape.xy, shape.xy), 0.01)), shape.y);

    // 1. Lay the covers over the soil. Steep ground is bare whatever its biome.
    let speckle = 0.2 * wide.y + 0.16 * near.x + 0.08 * close.x;
    let rock = ragged(max(0.75 * cover.x, 1.9 * (1.0 - facing.y) - 0.1), 1.2 * speckle, 0.1);
    let snow = ragged(cover.y * smoothstep(0.35, 0.7, facing.y), speckle, 0.08);
    let road = ragged(cover.z, 0.16 * near.y + 0.14 * close.x, 0.16);
    let field = ragged(cover.w, 0.08 * close.x, 0.1);
    let forest = soil.a * (1.0 - rock) * (1.0 - snow);

    let patches = vec3f(0.42, 0.2, 0.1) * wide.x + vec3f(0.26, 0.18, 0.1) * (near.x + wide.y);
    var color = to_linear(soil.rgb) * (0.9 + patches + 0.12 * near.y + 0.2 * close.y);
    // Near the eye a forest has trees, and a floor. Far off it is the ground that has the colour of their crowns.
    let far = smoothstep(200.0, 900.0, distance);
    let crowns = vec3f(0.036, 0.075, 0.024) * (1.0 + 0.9 * wide.y);
    color = mix(color, mix(color * vec3f(0.7, 0.62, 0.6), crowns, far), forest);
    let stone = mix(vec3f(0.2, 0.18, 0.16), to_linear(soil.rgb), 0.25 * smoothstep(0.0, 0.15, soil.r - soil.g) + 0.08);
    let veins = 0.45 * strata.x + 0.25 * strata.y + 0.25 * near.y * facing.y + 0.2 * close.x;
    color = mix(color, stone * (1.0 + veins), rock);
    color = mix(color, vec3f(0.74, 0.76, 0.8), snow);
    color = mix(color, vec3f(0.33, 0.25, 0.155) * (1.0 + 0.2 * near.x + 0.22 * close.y), road);
    let furrows = sin(place.x * 6.2832) * (1.0 - smoothstep(60.0, 220.0, distance));
    color = mix(color, vec3f(0.4, 0.28, 0.07) * (1.0 + 0.25 * furrows + 0.3 * wide.y), field);

    // 2. Light it. Bumps would be streaks on a cliff, and hollows see less of the sky.
    let bumps = (0.1 + 0.55 * rock + 0.6 * forest * far) * wide.zw + (0.12 + 0.5 * rock) * near.zw + 0.2 * close.zw;
    let normal = normalize(facing - vec3f(bumps.x, 0.0, bumps.y) * facing.y * (1.0 - 0.6 * snow));
    let sun = sunshine(point.at, facing, 0.25 * (f32(chunk.size) / CELLS - 1.0));
    let openness = clamp(1.0 + 0.9 * shape.w, 0.5, 1.15);
    let lit = color * (sunlight() * sun * max(dot(normal, frame.sun.xyz), 0.0) + ambient(normal) * openness);

    // 3. Cover it with water, where there is any.
    let depth = MAX_DEPTH * shape.z * abs(shape.z);
    let water = shade_water(point.at, max(depth, 0.0), lit, sun);
    let wetness = smoothstep(-0.01, 0.03, shape.z + 0.02 * near.y) * (1.0 - snow);
    return develop(through_haze(mix(lit, water, wetness), point.at), point.pixel.xy);
}
