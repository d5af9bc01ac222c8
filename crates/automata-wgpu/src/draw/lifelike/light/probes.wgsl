// Light is solved at *probes*, which are every `stage.spacing`th texel along both axes. These passes carry light from
// texels to probes and back, and never through a wall.

// A probe is lit by this share of what it gives itself.
const OWN_SHARE = 0.35;
// A source of one probe would shine as a star, most brightly along the eight directions of the shortest rays. So
// sources are blurred over so many probes to either side, and then the totals.
const SOURCE_BLUR = 4;
const TOTAL_BLUR = 2;
// The most that the bounce adds to daylight, as a share of it.
const GROUND_SURPLUS = 0.7;
// How far very bright light loses its colour.
const BLEACHING = 0.2;

// Whether a walk from `start` to the nearby `end` meets no wall.
fn is_reachable(start: vec2i, end: vec2i) -> bool {
    var texel = start;
    for (var taken = 0; taken < stage.spacing && any(texel != end); taken++) {
        let heading = clamp(end - texel, vec2i(-1), vec2i(1));
        if is_wall(texel + heading) || is_pinched(texel, heading) {
            return false;
        }
        texel += heading;
    }
    return is_in_area(end);
}

fn link_weight(texel: vec2i, corner: vec2i) -> f32 {
    let end = (texel / stage.spacing + corner) * stage.spacing;
    let nearness = stage.spacing - abs(end - texel);
    if nearness.x * nearness.y == 0 || !is_reachable(texel, end) {
        return 0.0;
    }
    return f32(nearness.x * nearness.y);
}

// Draws `links`: the shares that a texel has in the four probes around it, from the bottom left by rows. They are
// bilinear among the probes that it can reach, and all 0 in a wall.
@fragment
fn link(@builtin(position) position: vec4f) -> @location(0) vec4f {
    let texel = vec2i(position.xy);
    if is_wall(texel) {
        return vec4f(0.0);
    }
    let weights = vec4f(
        link_weight(texel, vec2i(0, 0)),
        link_weight(texel, vec2i(1, 0)),
        link_weight(texel, vec2i(0, 1)),
        link_weight(texel, vec2i(1, 1)),
    );
    return weights / max(dot(weights, vec4f(1.0)), 1.0);
}

// The share of `probe` in a texel that is less than a spacing from it.
fn share_of(probe: vec2i, texel: vec2i) -> f32 {
    let shares = textureLoad(links, texel, 0);
    let is_before = texel < probe * stage.spacing;
    let row = select(shares.xy, shares.zw, is_before.y);
    return select(row.x, row.y, is_before.x);
}

// Draws `sources`: the radiance that a ray gains by passing a probe.
@fragment
fn collect(@builtin(position) position: vec4f) -> @location(0) vec4u {
    let probe = vec2i(position.xy);
    let middle = probe * stage.spacing;
    let low = max(middle - stage.spacing + 1, vec2i(0));
    let high = middle + stage.spacing - 1;
    var power = vec3f(0.0);
    for (var y = low.y; y <= high.y; y++) {
        for (var x = low.x; x <= high.x; x++) {
            power += textureLoad(emission, vec2i(x, y), 0).rgb * share_of(probe, vec2i(x, y));
        }
    }
    power *= MOST_EMISSION * area.strength * f32(area.block * area.block);
    for (var lamp = 0; lamp < area.lamp_count; lamp++) {
        let texel = vec2i(floor(lamps[lamp].center / f32(area.block))) - area.origin;
        if all(texel >= low) && all(texel <= high) {
            power += lamps[lamp].power.rgb * share_of(probe, texel);
        }
    }
    // Lights fade in the outer half of the margin, so that none pops up as the camera brings it into the area.
    let beyond = max(area.seen_low - vec2f(middle), vec2f(middle) - area.seen_high);
    let fade = 1.0 - smoothstep(MARGIN / 2.0, MARGIN, max(beyond.x, beyond.y));
    return vec4u(pack_radiance(power * fade / f32(stage.spacing * area.block)));
}

// 1 near open sky, and 0 well away from it.
fn outdoors(texel: vec2i) -> f32 {
    const NEAR = 32;
    var sum = 0.0;
    for (var away = -NEAR; away <= NEAR; away += NEAR / 4) {
        let height = textureLoad(skyline, vec2i(clamp(texel.x + away, 0, area.size.x - 1), 0), 0).r;
        sum += saturate(1.0 + (f32(texel.y) - f32(height)) / NEAR);
    }
    return saturate(sum / 3.0);
}

// Draws `totals`: the mean radiance at a probe, from the two cones of the lowest cascade in each quadrant.
@fragment
fn total(@builtin(position) position: vec4f) -> @location(0) vec4u {
    let probe = vec2i(position.xy);
    var sum = vec3f(0.0);
    for (var number = 0; number < 4; number++) {
        let quadrant = quadrant_of(number);
        let away = probe - quadrant.corner;
        let spot = vec2i(dot(away, quadrant.forward), dot(away, quadrant.sideways));
        sum += cone_at(quadrant, 0u, spot, 0) + cone_at(quadrant, 0u, spot, 1);
    }
    let mean = sum / 8.0 + OWN_SHARE * unpack_radiance(textureLoad(sources, probe, 0).r);
    // The sky's surplus is cut off again, with what the ground sends back, so that all open country has one daylight.
    // Only what has the colour of the sky can be daylight, so a fire keeps its light.
    let in_skies = select(vec3f(MOST_RADIANCE), mean / max(area.sky, vec3f(1e-6)), area.sky > vec3f(0.0));
    let most = (SKY_SURPLUS + GROUND_SURPLUS * area.bounce) * outdoors(probe * stage.spacing);
    let surplus = clamp(min(in_skies.r, min(in_skies.g, in_skies.b)) - 1.0, 0.0, most);
    return vec4u(pack_radiance(mean - surplus * area.sky));
}

// One axis of a blur of probes. It turns back at a wall, so it neither leaks light nor loses any.
fn blur(probes: texture_2d<u32>, probe: vec2i, axis: vec2i, radius: i32) -> vec4u {
    if is_wall(probe * stage.spacing) {
        return vec4u(0u);
    }
    var sum = vec4f(unpack_radiance(textureLoad(probes, probe, 0).r), 1.0);
    for (var side = -1; side <= 1; side += 2) {
        var other = probe;
        var heading = axis * side;
        for (var away = 1; away <= radius; away++) {
            if is_reachable(other * stage.spacing, (other + heading) * stage.spacing) {
                other += heading;
            } else {
                heading = -heading;
            }
            let weight = exp(-2.0 * f32(away * away) / f32(radius * radius));
            sum += weight * vec4f(unpack_radiance(textureLoad(probes, other, 0).r), 1.0);
        }
    }
    return vec4u(pack_radiance(sum.rgb / sum.a));
}

// These two blur `sources`, by way of `totals`.
@fragment
fn widen_across(@builtin(position) position: vec4f) -> @location(0) vec4u {
    return blur(sources, vec2i(position.xy), vec2i(1, 0), SOURCE_BLUR);
}

@fragment
fn widen_up(@builtin(position) position: vec4f) -> @location(0) vec4u {
    return blur(totals, vec2i(position.xy), vec2i(0, 1), SOURCE_BLUR);
}

// These two blur `totals`, by way of `sources`.
@fragment
fn smooth_across(@builtin(position) position: vec4f) -> @location(0) vec4u {
    return blur(totals, vec2i(position.xy), vec2i(1, 0), TOTAL_BLUR);
}

@fragment
fn smooth_up(@builtin(position) position: vec4f) -> @location(0) vec4u {
    return blur(sources, vec2i(position.xy), vec2i(0, 1), TOTAL_BLUR);
}

fn total_at(probe: vec2i) -> vec3f {
    return unpack_radiance(textureLoad(totals, min(probe, area.size / stage.spacing - 1), 0).r);
}

// The same up to 1, and never above MOST_LIGHT.
fn levelled(radiance: vec3f) -> vec3f {
    let excess = max(radiance - 1.0, vec3f(0.0));
    return min(radiance, vec3f(1.0)) + excess / (1.0 + excess / (MOST_LIGHT - 1.0));
}

// Whether an open texel is in no open square of 2 x 2. Only such a square is sure to hold a probe.
fn is_crack(texel: vec2i) -> bool {
    for (var corner = 0; corner < 4; corner++) {
        let away = vec2i(corner & 1, corner >> 1u) * 2 - 1;
        if !is_wall(texel + away) && !is_wall(texel + vec2i(away.x, 0)) && !is_wall(texel + vec2i(0, away.y)) {
            return false;
        }
    }
    return true;
}

// Draws `light`: the light in each texel over MOST_LIGHT. The alpha is 0 in walls and in cracks, and otherwise 1.
@fragment
fn gather(@builtin(position) position: vec4f) -> @location(0) vec4f {
    let texel = vec2i(position.xy);
    let shares = textureLoad(links, texel, 0);
    if all(shares == vec4f(0.0)) {
        return vec4f(0.0);
    }
    let probe = texel / stage.spacing;
    var sum = shares.x * total_at(probe) + shares.y * total_at(probe + vec2i(1, 0));
    sum += shares.z * total_at(probe + vec2i(0, 1)) + shares.w * total_at(probe + vec2i(1, 1));

    // What is more than daylight levels off above 1. It keeps most of its hue, and turns a little from orange to yellow
    // beside a fire.
    let by_day = min(sum, min(area.sky, vec3f(1.0)));
    let rest = sum - by_day;
    let peak = max(brightest(rest), 1.0);
    let level = by_day + mix(rest * levelled(vec3f(peak)) / peak, levelled(rest), BLEACHING);
    return vec4f(level / MOST_LIGHT, f32(!is_crack(texel)));
}
