// The picture. Colours here are in the target's encoding, and multiplied by their alpha. `light_at`, `dressed` and
// `veiled` come from `plain.wgsl` or from `lifelike/looks.wgsl`.

// A temperature counts eighths of a degree.
const ONE_DEGREE = 8.0;
// The view of heat runs through its colours in so many doublings of the distance from the ambient temperature,
// starting from this many degrees.
const HEAT_DOUBLINGS = 7.0;
const HEAT_START = 16.0;
// Under the heat, materials show as faint greys: of air, more for a cell that is opaque, and more for a bright one.
const AIR_GREY = 0.04;
const MATTER_GREY = 0.08;
const BRIGHT_GREY = 0.12;

// How strongly the spread light falls on cells, and how much of the near and of the spread light makes the glow.
const LIGHT_GAIN = 3.0;
const NEAR_GLOW = 0.25;
const FAR_GLOW = 0.08;

// The tint of an awake chunk, and how much it covers. Inside, linear blending needs less to look the same.
const AWAKE_COLOR = vec3f(0.05, 1.0, 0.2);
const OUTLINE_COVER = 0.8;
const INSIDE_COVER = 0.06;
const LINEAR_INSIDE_COVER = 0.012;

// In pixels. `Camera::place_at` has the same.
const NUDGE = 1.0 / 512.0;
// A smaller share of a pixel is rounding, and must not blur a whole zoom.
const LEAST_SHARE = 1.0 / 256.0;

fn encoded(linear: vec3f) -> vec3f {
    return select(to_srgb(linear), linear, is_on(LINEAR));
}

// Each doubling of the distance from the ambient temperature is a like step in colour.
fn heat_color(place: vec2i) -> vec3f {
    // Without heat the texture is one texel.
    let own = textureLoad(planes, select(vec2i(0), place, is_on(HAS_HEAT)), HEAT_LAYER, 0).r;
    // What lies beyond the material's range is latent heat.
    let range = round(255.0 * textureLoad(palette, vec2u(RANGE_COLUMN, textureLoad(cells, place, 0).r & BYTE), 0));
    let temperature = clamp(f32(own), range.x + 256.0 * range.y, range.z + 256.0 * range.w);
    let degrees = select(0.0, (temperature - f32(frame.ambient_heat)) / ONE_DEGREE, is_on(HAS_HEAT));
    let far = log2(1.0 + abs(degrees) / HEAT_START) / HEAT_DOUBLINGS;
    // Each channel is a ramp, fitted by eye: through red and yellow to white, or through blue to white.
    let hot = saturate(vec3f(2.2 * far, 2.2 * far - 1.0, max(0.9 * far - 2.2 * far * far, 5.0 * far - 4.2)));
    let cold = saturate(vec3f(2.5 * far - 0.8, 2.2 * far, 4.0 * far));
    return select(hot, cold, degrees < 0.0);
}

fn cell_color(place: vec2i, falling_light: vec3f) -> vec4f {
    if !is_inside(place) {
        return vec4f(0.0);
    }
    let look = look_at(place);
    var color = dressed(place, look);
    if is_on(SHOWS_HEAT) {
        let outline = AIR_GREY + color.a * (MATTER_GREY + BRIGHT_GREY * brightest(color.rgb));
        color = vec4f(mix(vec3f(outline), vec3f(1.0), heat_color(place)), 1.0);
    }
    // A cell that gives light is as bright by night as by day.
    let lit = to_linear(color.rgb) * select(falling_light, vec3f(1.0), light_of(look).a > 0.0);
    // A trace of alpha, so that a clear cell still has its colour once that is divided out.
    return vec4f(encoded(min(lit, vec3f(1.0))), 1.0) * max(color.a, 1e-6);
}

// The cells under a pixel whose middle is `within` the cell at `place`, each by its share.
fn smooth_color(place: vec2i, within: vec2f, falling_light: vec3f) -> vec4f {
    // WebGL2 cannot select whole numbers by a vector.
    let side = 1 - 2 * vec2i(within < vec2f(0.5));
    // How much of the pixel reaches over the nearer edge of the cell, along each axis.
    let overlap = 0.5 - min(within, 1.0 - within) * max(frame.zoom, 1.0);
    let share = select(vec2f(0.0), overlap, overlap > vec2f(LEAST_SHARE));
    var color = vec4f(0.0);
    for (var corner = 0; corner < 4; corner++) {
        let is_beside = vec2((corner & 1) != 0, corner > 1);
        let weight = select(1.0 - share, share, is_beside);
        if weight.x * weight.y > 0.0 {
            color += weight.x * weight.y * cell_color(place + side * vec2i(is_beside), falling_light);
        }
    }
    return color;
}

fn halo_at(point: vec2f) -> vec3f {
    let texel = 1.0 / vec2f(textureDimensions(emitted));
    var sum = vec3f(0.0);
    // A tent filter of 3 x 3 blocks, whose weights add up to 16.
    for (var tap = 0; tap < 9; tap++) {
        let away = vec2f(f32(tap % 3 - 1), f32(tap / 3 - 1));
        let weight = (2.0 - abs(away.x)) * (2.0 - abs(away.y)) / 16.0;
        sum += weight * textureSampleLevel(emitted, bilinear, (point / LIGHT_BLOCK + away) * texel, 0.0).rgb;
    }
    return sum;
}

// The linear light at a point of the world.
struct Lit {
    // It multiplies the colour of a cell.
    falling: vec3f,
    // It is added to the picture.
    glow: vec3f,
}

// Light without shadows.
fn spread_light_at(point: vec2f) -> Lit {
    if !is_on(LIT) {
        return Lit(vec3f(1.0), vec3f(0.0));
    }
    let far = textureSampleLevel(light, bilinear, point / vec2f(textureDimensions(light) * LIGHT_BLOCK), 0.0).rgb;
    let falling = frame.ambient_light + LIGHT_GAIN * frame.light * far;
    return Lit(falling, frame.glow * (NEAR_GLOW * halo_at(point) + FAR_GLOW * far));
}

fn awake_tint(place: vec2i, within: vec2f) -> vec4f {
    let in_chunk = vec2f(place % CHUNK) + within;
    // In pixels, so that the outline is one pixel wide at any zoom. The world's edge cuts the last chunks short.
    let to_edge = min(min(in_chunk, CHUNK - in_chunk), vec2f(frame.size - place) - within) * frame.zoom;
    let is_awake = (textureLoad(awake, place / CHUNK, 0).r & AWAKE) != 0u;
    let inside_cover = select(INSIDE_COVER, LINEAR_INSIDE_COVER, is_on(LINEAR));
    let cover = select(inside_cover, OUTLINE_COVER, any(to_edge < vec2f(1.0)));
    return vec4f(encoded(AWAKE_COLOR), 1.0) * f32(is_awake) * cover;
}

// The middle of a pixel is `within` the cell at `place`.
struct Pixel {
    place: vec2i,
    within: vec2f,
}

fn pixel_at(covered: Covered) -> Pixel {
    // A middle that falls on the line between two cells must go the same way in every row, whatever the rounding.
    let middle = floor(covered.along * frame.viewport) + 0.5 + NUDGE;
    let from_corner = frame.corner_fraction + middle / frame.zoom;
    return Pixel(frame.corner_cell + vec2i(from_corner), fract(from_corner));
}

@fragment
fn picture(covered: Covered) -> @location(0) vec4f {
    let pixel = pixel_at(covered);
    let place = pixel.place;
    let within = pixel.within;
    let point = vec2f(place) + within;

    var lit = Lit(vec3f(1.0), vec3f(0.0));
    if is_inside(place) {
        lit = light_at(place, within);
    }

    var color: vec4f;
    if is_on(SMOOTH) {
        color = smooth_color(place, within, lit.falling);
    } else {
        color = cell_color(place, lit.falling);
    }
    color = veiled(color, place, point);
    if is_on(LIT) {
        // Without alpha, it adds to the scene behind.
        color = vec4f(encoded(select(to_linear(color.rgb), color.rgb, is_on(LINEAR)) + lit.glow), color.a);
    }
    if is_on(SHOWS_AWAKE) && is_inside(place) {
        let tint = awake_tint(place, within);
        color = tint + color * (1.0 - tint.a);
    }
    color *= frame.opacity;
    if is_on(BLENDS) {
        return color;
    }
    // Straight alpha cannot hold light without cover, so a glow over air gets the least alpha that can.
    let alpha = select(color.a, saturate(max(color.a, brightest(color.rgb))), is_on(LIT | SOFT_GAS));
    return vec4f(color.rgb / max(alpha, 1e-9), alpha);
}
