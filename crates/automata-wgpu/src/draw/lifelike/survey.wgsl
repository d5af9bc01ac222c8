// Turns the cells of the area into the three inputs of light. `light/inputs.wgsl` says what they hold.

// The share of light that a cell takes: of gas that is fully opaque, and of a solid or liquid that gives light.
const GAS_DIMMING = 0.12;
const GLOWING_DIMMING = 0.25;
// How strongly translucent cells dim light. A pane is thin and a lake is deep, so solids take more.
const LIQUID_DIMMING = 0.013;
const SOLID_DIMMING = 0.06;
// Even the channels in which such a cell is brightest lose this much.
const CLOUDINESS = 0.12;

// A cell by itself gives this much light for each cell of its radius.
const EMISSION_PER_RADIUS = 0.42;
// Among others it gives less, so that a spark shows and a lake of lava does not blind. It looks for them in eight
// directions, this far away, and each divides its light by this much more.
const CROWD_DISTANCE = 4;
const CROWDING = 2.2;

// The first cell of a texel.
fn corner_of(texel: vec2i) -> vec2i {
    return (area.origin + texel) * area.block;
}

// Beyond the world its edge repeats, so that light does not pass round the end of a wall.
fn look_near(place: vec2i) -> u32 {
    return look_at(clamp(place, vec2i(0), frame.size - 1));
}

fn gives_light(look: u32) -> bool {
    return light_of(look).a > 0.0;
}

fn kind_of(look: u32) -> u32 {
    return u32(textureLoad(palette, vec2u(KIND_COLUMN, look & BYTE), 0).r * 255.0 + 0.5);
}

fn is_airy(look: u32) -> bool {
    return kind_of(look) <= KIND_GAS;
}

fn matter_of(look: u32) -> vec4f {
    let color = color_of(look);
    let kind = kind_of(look);
    if kind <= KIND_GAS {
        return vec4f(vec3f(1.0 - GAS_DIMMING * color.a), 0.0);
    }
    if gives_light(look) {
        return vec4f(vec3f(1.0 - GLOWING_DIMMING), 0.0);
    }
    if color.a == 1.0 {
        // Taken as linear, the colour is paler than it is, which makes the bounce show.
        return color;
    }
    let density = select(SOLID_DIMMING, LIQUID_DIMMING, kind == KIND_LIQUID) * color.a / (1.02 - color.a);
    return vec4f(exp(-density * (1.0 + CLOUDINESS - color.rgb)), 0.0);
}

@fragment
fn survey_matter(covered: Covered) -> @location(0) vec4f {
    let corner = corner_of(vec2i(covered.position.xy));
    var through = vec3f(1.0);
    for (var y = 0; y < area.block; y++) {
        var row = vec3f(0.0);
        for (var x = 0; x < area.block; x++) {
            let own = matter_of(look_near(corner + vec2i(x, y)));
            // One opaque cell makes its block a wall, or thin walls would leak in a wide view.
            if own.a > 0.5 {
                return own;
            }
            row += own.rgb;
        }
        through *= row / f32(area.block);
    }
    return vec4f(through, 0.0);
}

fn emission_at(place: vec2i) -> vec3f {
    let look = look_near(place);
    if !gives_light(look) || !is_inside(place) {
        return vec3f(0.0);
    }
    var crowd = 0.0;
    for (var around = 0; around < 9; around++) {
        crowd += f32(gives_light(look_near(place + (vec2i(around % 3, around / 3) - 1) * CROWD_DISTANCE)));
    }
    let own = light_of(look);
    // A flame dims as it fades. The crowd has counted the cell itself.
    let power = own.a * 255.0 * EMISSION_PER_RADIUS * color_of(look).a / (1.0 + CROWDING * (crowd - 1.0));
    // Halfway to linear, the colour stays warm on grey rock where it would be a deep red.
    return mix(own.rgb, to_linear(own.rgb), 0.6) * power;
}

@fragment
fn survey_emission(covered: Covered) -> @location(0) vec4f {
    let corner = corner_of(vec2i(covered.position.xy));
    var sum = vec3f(0.0);
    for (var y = 0; y < area.block; y++) {
        for (var x = 0; x < area.block; x++) {
            sum += emission_at(corner + vec2i(x, y));
        }
    }
    return vec4f(sum / (f32(area.block * area.block) * MOST_EMISSION), 1.0);
}

// It looks down from the top of the world, not of the area, so that no daylight falls into a deep cave.
@fragment
fn survey_skyline(covered: Covered) -> @location(0) vec4u {
    let foot = corner_of(vec2i(i32(covered.position.x), 0));
    let x = min(foot.x, frame.size.x - 1);
    var height = frame.size.y;
    while height > foot.y && is_airy(textureLoad(cells, vec2i(x, height - 1), 0).r) {
        height--;
    }
    return vec4u(u32((height - foot.y + area.block - 1) / area.block));
}
