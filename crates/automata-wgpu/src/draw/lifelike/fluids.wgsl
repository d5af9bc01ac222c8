// What the picture needs to know of the surroundings of gas and liquid. Each takes a pass along either axis, and the
// second finds the result of the first in `scratch`.

// In texels.
const GAS_RADIUS = 4;
// Blurred gas is thinner than its cells. This makes up for it.
const GAS_DENSITY = 3.5;
// How much of its colour a cell that gives light adds to the air around it.
const BLOOM = 0.5;
// A bloom also hides some of what is behind it, or over a bright sky it would be white.
const BLOOM_COVER = 0.6;

// The cells over a liquid that count toward its depth.
const DEEPEST = 48;
// Depth is smoothed over so many texels to either side, or each ripple would draw a stripe down to the bed.
const DEPTH_RADIUS = 10;
// What is over a cell of air counts for this much. So a bubble matters little, and the roof of a cave not at all.
const OVER_AIR = 0.6;
// A cell has its fall speed in these bits, in quarters of a cell a step.
const SPEED_SHIFT = 24u;
const SPEED_MASK = 31u;
// Liquid that falls this fast beside air is all foam.
const FOAMING_SPEED = 14.0;

fn look_in(texel: vec2i) -> u32 {
    return look_near(corner_of(texel));
}

fn scratch_at(texel: vec2i) -> vec4f {
    return textureLoad(scratch, clamp(texel, vec2i(0), area.size - 1), 0);
}

// Linear, lit, and multiplied by its alpha.
fn gas_of(texel: vec2i, look: u32) -> vec4f {
    let color = color_of(look);
    if gives_light(look) {
        return vec4f(to_linear(color.rgb) * color.a * BLOOM, color.a * BLOOM * BLOOM_COVER);
    }
    if color.a == 0.0 {
        return vec4f(0.0);
    }
    let falling = light_at(max(corner_of(texel), vec2i(0)), vec2f(0.5)).falling;
    return vec4f(min(to_linear(color.rgb) * falling, vec3f(1.0)), 1.0) * color.a;
}

// One axis of a blur that stops at solids and liquids.
fn blur_gas(texel: vec2i, is_first: bool) -> vec4f {
    let axis = vec2i(i32(is_first), i32(!is_first));
    var sum = vec4f(0.0);
    var weights = 0.0;
    for (var side = -1; side <= 1; side += 2) {
        for (var away = 0; away <= GAS_RADIUS; away++) {
            let other = texel + axis * side * away;
            let look = look_in(other);
            if !is_airy(look) && !gives_light(look) {
                break;
            }
            // Both sides count the middle.
            let weight = exp(-f32(away * away) / f32(2 * GAS_RADIUS)) * select(1.0, 0.5, away == 0);
            if is_first {
                sum += weight * gas_of(other, look);
            } else {
                sum += weight * scratch_at(other);
            }
            weights += weight;
        }
    }
    return sum / max(weights, 1e-6);
}

@fragment
fn gas_across(covered: Covered) -> @location(0) vec4f {
    return blur_gas(vec2i(covered.position.xy), true);
}

// Draws `gas`.
@fragment
fn gas_up(covered: Covered) -> @location(0) vec4f {
    let blurred = blur_gas(vec2i(covered.position.xy), false);
    // It levels off as the gas, or the bloom, nears the full.
    return blurred * GAS_DENSITY / (1.0 + (GAS_DENSITY - 1.0) * max(blurred.a, brightest(blurred.rgb)));
}

fn depth_at(place: vec2i) -> f32 {
    var depth = 0.0;
    var counts = 1.0;
    for (var y = place.y + 1; y <= place.y + DEEPEST && y < frame.size.y && counts > 0.05; y++) {
        if is_airy(textureLoad(cells, vec2i(place.x, y), 0).r) {
            counts *= OVER_AIR;
        } else {
            depth += counts;
        }
    }
    return depth / DEEPEST;
}

// Liquid foams where it is mixed with air: in spray, at a ragged surface, and where it falls.
fn foam_at(place: vec2i) -> f32 {
    var air = 0.0;
    var edges = 0.0;
    for (var y = -2; y <= 2; y++) {
        var was_airy = false;
        for (var x = -3; x <= 3; x++) {
            let airy = is_airy(look_near(place + vec2i(x, y)));
            air += f32(airy);
            edges += f32(x > -3 && airy != was_airy);
            was_airy = airy;
        }
    }
    // Of these 35 cells a level surface has 14 of air, and a step in it makes one or two edges along the rows.
    let spray = (air - 20.0) / 8.0;
    let ragged = (edges - 2.0) / 7.0;
    let speed = f32((textureLoad(cells, place, 0).r >> SPEED_SHIFT) & SPEED_MASK);
    return saturate(max(max(spray, ragged), speed / FOAMING_SPEED * saturate(air / 10.0)));
}

// Depth, foam, and whether gas can be here. The alpha is 1 in a liquid.
@fragment
fn liquid_up(covered: Covered) -> @location(0) vec4f {
    let place = min(corner_of(vec2i(covered.position.xy)), frame.size - 1);
    let look = look_at(place);
    let holds_gas = f32(is_airy(look) || gives_light(look));
    if kind_of(look) != KIND_LIQUID {
        return vec4f(0.0, 0.0, holds_gas, 0.0);
    }
    return vec4f(depth_at(place), foam_at(place), holds_gas, 1.0);
}

// Draws `liquid`: the same, with the depth smoothed.
@fragment
fn liquid_across(covered: Covered) -> @location(0) vec4f {
    let texel = vec2i(covered.position.xy);
    let own = scratch_at(texel);
    if own.a == 0.0 {
        return own;
    }
    var sum = vec2f(own.r, 1.0);
    for (var side = -1; side <= 1; side += 2) {
        for (var away = 1; away <= DEPTH_RADIUS; away++) {
            let other = scratch_at(texel + vec2i(side * away, 0));
            if other.a == 0.0 {
                break;
            }
            sum += vec2f(other.r, 1.0) * (1.0 - f32(away) / f32(DEPTH_RADIUS + 1));
        }
    }
    return vec4f(sum.x / sum.y, own.gba);
}
