// How the lifelike picture dresses and lights cells. `plain.wgsl` has the same three functions for the plain one.

// How much of the light shows as a haze in the air.
const HAZE = 0.035;
// Under open sky the game's scene is far away. It takes only this share of the light of fires, or they would paint the
// sky. The haze is thinner there too, and gone by day.
const OUTDOOR_BACKDROP = 0.06;
const OUTDOOR_HAZE = 0.6;
// The most that the game's scene is brightened by. Its blend doubles what the shader writes.
const MOST_BACKDROP = 2.0;

// A flame is drawn this opaque over its bloom.
const FLAME_COVER = 0.8;
// At the surface a liquid is this much brighter, and at full depth it keeps this much of its brightness.
const SHALLOW_GAIN = 1.22;
const DEEP_GAIN = vec3f(0.3, 0.42, 0.58);
const OPAQUE_DEEP_GAIN = 0.8;
// Below the surface it keeps this much of the grain of its shades.
const LIQUID_GRAIN = 0.3;
// How far its top row, and its foam, go toward their pale colour.
const SURFACE_PALENESS = 0.55;
const FOAM_PALENESS = 0.95;

// Where a point of the world is in a texture of the area, which can be larger than the area.
fn area_coordinates(point: vec2f) -> vec2f {
    let texel = clamp(point / f32(area.block) - vec2f(area.origin), vec2f(0.5), vec2f(area.size) - 0.5);
    return texel / vec2f(textureDimensions(liquid));
}

fn texel_of(place: vec2i) -> vec2i {
    return clamp(place / area.block - area.origin, vec2i(0), area.size - 1);
}

fn light_at(place: vec2i, within: vec2f) -> Lit {
    if !is_on(SHADOWS) {
        return spread_light_at(vec2f(place) + within);
    }
    // Filtering would carry light half a cell past a wall.
    let own = textureLoad(shadowed, texel_of(place), 0);
    let arriving = own.rgb * MOST_LIGHT;
    let outdoor_haze = OUTDOOR_HAZE * saturate(1.0 - brightest(area.sky));
    let haze = HAZE * mix(outdoor_haze, 1.0, own.a) * max(arriving - area.sky, vec3f(0.0));
    return Lit(frame.ambient_light + arriving, frame.glow * haze);
}

// The remainder of `value`, counted upward also below 0.
fn wrapped(value: i32, period: i32) -> i32 {
    let rest = select(value, -1 - value, value < 0) % period;
    return select(rest, period - 1 - rest, value < 0);
}

// The top row of `tiles` has a texel for each material: its slot from 1, and its width and height less 1.
fn textured(color: vec4f, place: vec2i, look: u32) -> vec4f {
    let entry = vec3i(textureLoad(tiles, vec2u(look & BYTE, 0u), 0).rgb * 255.0 + 0.5);
    if entry.x == 0 {
        return color;
    }
    let size = entry.yz + 1;
    // The pattern stays on the land when an endless world shifts.
    let shift = vec2i(wrapped(frame.offset.x, size.x), wrapped(frame.offset.y, size.y)) * CHUNK;
    let within = (place + shift) % size;
    let slot = vec2i((entry.x - 1) % TILES_IN_ROW, (entry.x - 1) / TILES_IN_ROW) * TILE_SIDE;
    // A tile has its top row first.
    let own = textureLoad(tiles, slot + vec2i(within.x, size.y - within.y), 0);
    return vec4f(mix(color.rgb, own.rgb, own.a), color.a);
}

fn deepened(color: vec4f, place: vec2i, look: u32) -> vec4f {
    let around = textureLoad(liquid, texel_of(place), 0);
    let is_surface = is_airy(look_near(place + vec2i(0, 1)));
    // Its mean shade is between the two middle variants.
    let mean = (color_of((look & BYTE) | (3u << SHADE_SHIFT)) + color_of((look & BYTE) | (4u << SHADE_SHIFT))) / 2.0;
    let deep = sqrt(around.r);
    if gives_light(look) {
        // Lava is brightest at its surface, and redder below.
        let body = mix(color.rgb, mean.rgb, 0.6) * mix(vec3f(1.1, 1.25, 1.25), vec3f(0.82, 0.45, 0.4), deep);
        return vec4f(saturate(body + f32(is_surface) * vec3f(0.1, 0.22, 0.12)), color.a);
    }
    // One cannot see down into an opaque liquid such as mud, so depth changes it less.
    let gain = mix(vec3f(SHALLOW_GAIN), select(DEEP_GAIN, vec3f(OPAQUE_DEEP_GAIN), color.a == 1.0), deep);
    let body = saturate(mix(mean.rgb, color.rgb, LIQUID_GRAIN) * gain);
    // The foam of water is white, and that of oil or mud is brown.
    let pale = saturate(mean.rgb + 1.05 * brightest(mean.rgb) * brightest(mean.rgb) + 0.08);
    // Some variants foam sooner than others, which makes specks that travel with the liquid.
    let speck = f32((look >> SHADE_SHIFT) % VARIANTS) / f32(VARIANTS);
    let foam = saturate(around.g * (0.6 + 1.2 * speck));
    let paleness = max(foam * FOAM_PALENESS, f32(is_surface) * SURFACE_PALENESS);
    return vec4f(mix(body, pale, paleness), mix(color.a * mix(color.a, 1.0, deep), 1.0, max(paleness, 0.7 * deep)));
}

fn dressed(place: vec2i, look: u32) -> vec4f {
    var color = color_of(look);
    if is_on(TEXTURES) {
        color = textured(color, place, look);
    }
    let kind = kind_of(look);
    if is_on(DEEP_LIQUIDS) && kind == KIND_LIQUID {
        color = deepened(color, place, look);
    }
    if is_on(SOFT_GAS) && kind == KIND_GAS {
        // `veiled` draws it.
        color.a *= FLAME_COVER * f32(gives_light(look));
    }
    return color;
}

// Puts the blurred gas behind a cell's colour.
fn veiled(color: vec4f, place: vec2i, point: vec2f) -> vec4f {
    if !is_on(SOFT_GAS) || !is_inside(place) || !is_airy(look_at(place)) {
        return color;
    }
    let at = area_coordinates(point);
    // Walls have no gas. Dividing by the share of the others keeps it from thinning out beside them.
    let open = textureSampleLevel(liquid, bilinear, at, 0.0).b;
    let soft = saturate(textureSampleLevel(gas, bilinear, at, 0.0) / max(open, 0.05));
    // Encoding is for colours that are not multiplied by their alpha, and a bloom has little.
    let scale = max(max(soft.a, sqrt(brightest(soft.rgb))), 1e-6);
    return color + vec4f(encoded(soft.rgb / scale) * scale, soft.a) * (1.0 - color.a);
}

// Drawn before the picture, and multiplied into what the target holds.
@fragment
fn backdrop(covered: Covered) -> @location(0) vec4f {
    let pixel = pixel_at(covered);
    var gain = vec3f(1.0);
    if is_inside(pixel.place) {
        let own = textureLoad(shadowed, texel_of(pixel.place), 0);
        let by_day = min(own.rgb * MOST_LIGHT, area.sky);
        let rest = own.rgb * MOST_LIGHT - by_day;
        // Above 1 it levels off, and keeps its hue.
        let peak = max(brightest(rest), 1.0);
        let levelled = rest * (MOST_BACKDROP - (MOST_BACKDROP - 1.0) / peak) / peak;
        let falling = frame.ambient_light + by_day + levelled * mix(OUTDOOR_BACKDROP, 1.0, own.a);
        gain = mix(gain, min(falling, vec3f(MOST_BACKDROP)), frame.backdrop * frame.opacity);
    }
    return vec4f(encoded(gain) / MOST_BACKDROP, 1.0);
}
