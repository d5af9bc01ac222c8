// Light is kept for blocks of cells: linear colour, with its radius over the longest possible as alpha.

// The sum of arriving light at which a block is half as bright as it can get.
const HALF_BRIGHT = 2.0;

@fragment
fn emit(covered: Covered) -> @location(0) vec4f {
    let corner = vec2i(covered.position.xy) * LIGHT_BLOCK;
    var sum = vec3f(0.0);
    var radius = 0.0;
    for (var at = 0; at < LIGHT_BLOCK * LIGHT_BLOCK; at++) {
        // A block that sticks out of the world repeats the edge.
        let look = look_at(min(corner + vec2i(at % LIGHT_BLOCK, at / LIGHT_BLOCK), frame.size - 1));
        let own = light_of(look);
        // A flame dims as it fades.
        sum += to_linear(own.rgb) * color_of(look).a;
        radius = max(radius, own.a);
    }
    return vec4f(sum / f32(LIGHT_BLOCK * LIGHT_BLOCK), radius * 255.0 / MAX_LIGHT_RADIUS);
}

// One axis of a blur in which each source has a radius of its own.
fn spread(texel: vec2i, axis: vec2i) -> vec4f {
    let size = vec2i(textureDimensions(light));
    var sum = vec3f(0.0);
    var radii = 0.0;
    var weights = 0.0;
    for (var away = -frame.light_reach; away <= frame.light_reach; away++) {
        let other = texel + axis * away;
        let within = clamp(other, vec2i(0), size - 1);
        let source = textureLoad(light, within, 0);
        let part = f32(away * LIGHT_BLOCK) / max(source.a * MAX_LIGHT_RADIUS, 1.0);
        // Close to a Gaussian, so that the two axes give a disc, but it ends at the radius.
        let bell = select(0.0, max(1.0 - part * part, 0.0), all(other == within));
        let arriving = source.rgb * (bell * bell * bell * bell);
        sum += arriving;
        // The next axis spreads the sum by the mean of the radii, weighted by brightness.
        radii += source.a * brightest(arriving);
        weights += brightest(arriving);
    }
    // A spark shows and a lake of lava does not blind: the sum levels off, and keeps its hue.
    return vec4f(sum / (HALF_BRIGHT + brightest(sum)), radii / max(weights, 1e-9));
}

@fragment
fn spread_across(covered: Covered) -> @location(0) vec4f {
    return spread(vec2i(covered.position.xy), vec2i(1, 0));
}

@fragment
fn spread_up(covered: Covered) -> @location(0) vec4f {
    return spread(vec2i(covered.position.xy), vec2i(0, 1));
}
