// Seen from the side, ground would be black but for its outermost cells. So the light beside a wall soaks some way
// into it, and into its cracks, which would otherwise be black specks. Nothing soaks out again.

// In texels.
const SOAK_RADIUS = 26;
// A wall is fully lit where this share of what is around it is open. Beside a flat surface a half is.
const FULLY_OPEN = 0.4;

// Near texels count for far more, so that a surface takes its light from its own side of the wall.
fn soak_weight(away: i32) -> f32 {
    let rest = 1.0 - abs(f32(away)) / f32(SOAK_RADIUS + 1);
    return rest * rest * rest;
}

// Draws `soaked`: the mean light of the open texels along a row, and the square root of their share as alpha.
@fragment
fn soak_across(@builtin(position) position: vec4f) -> @location(0) vec4f {
    let texel = vec2i(position.xy);
    var sum = vec4f(0.0);
    var weights = 0.0;
    for (var away = -SOAK_RADIUS; away <= SOAK_RADIUS; away++) {
        let other = textureLoad(light, vec2i(clamp(texel.x + away, 0, area.size.x - 1), texel.y), 0);
        sum += soak_weight(away) * other.a * other;
        weights += soak_weight(away);
    }
    return vec4f(sum.rgb / max(sum.a, 1e-6), sqrt(sum.a / weights));
}

// 0 where many of the columns nearby have open sky at this height, and 1 where none has. With no sky it is 1.
fn shelter_at(texel: vec2i) -> f32 {
    const REACH = 40;
    const STRIDE = 4;
    var open = 0.0;
    // The columns are the same for neighbouring texels, and only their weights differ, which keeps the result smooth.
    for (var away = -REACH; away <= REACH; away += STRIDE) {
        let x = texel.x / STRIDE * STRIDE + away;
        let height = textureLoad(skyline, vec2i(clamp(x, 0, area.size.x - 1), 0), 0).r;
        let weight = saturate(1.0 - abs(f32(x - texel.x)) / REACH) * STRIDE / REACH;
        open += weight * saturate(1.0 + (f32(texel.y) - f32(height)) / STRIDE);
    }
    return 1.0 - smoothstep(0.0, 0.4, open) * f32(any(area.sky > vec3f(0.0)));
}

// Draws the result: the light on every texel over MOST_LIGHT, with its shelter as alpha.
@fragment
fn soak_up(@builtin(position) position: vec4f) -> @location(0) vec4f {
    let texel = vec2i(position.xy);
    let own = textureLoad(light, texel, 0);
    if own.a > 0.5 {
        return vec4f(own.rgb, shelter_at(texel));
    }
    var sum = vec4f(0.0);
    var weights = 0.0;
    for (var away = -SOAK_RADIUS; away <= SOAK_RADIUS; away++) {
        let row = textureLoad(soaked, vec2i(texel.x, clamp(texel.y + away, 0, area.size.y - 1)), 0);
        sum += soak_weight(away) * row.a * row.a * vec4f(row.rgb, 1.0);
        weights += soak_weight(away);
    }
    // The power below 1 lets the light fade less steeply than the open share does.
    let fade = pow(clamp(sum.a / (FULLY_OPEN * weights), 1e-9, 1.0), 0.7);
    return vec4f(max(own.rgb, sum.rgb / max(sum.a, 1e-6) * fade), shelter_at(texel));
}
