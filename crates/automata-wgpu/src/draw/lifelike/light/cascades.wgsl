// Holographic radiance cascades, after Freeman, Sannikov and Margel (2025).
//
// The directions are split into four quadrants. In each, cascade n has every 2^n-th column of probes. From each such
// probe 2 * 2^n + 1 *rays* lead to the probes of the next column, and between them lie 2 * 2^n *cones*. Rays are
// joined from two of the cascade below, and cones are then merged from the top down. So all light travels along
// unbroken chains of the shortest rays, which look at every texel that they cross. That is why no wall leaks.
//
// In the textures the four quadrants lie side by side. A *spot* is a probe as its quadrant sees it: how far forward,
// and how far sideways. Sideways is x in the texture, and y counts through the rays or cones of each column in turn.

// Clear air dims light by a factor of e in so many cells. Light that only thinned out would reach too far.
const AIR_DEPTH = 110.0;
// Daylight comes along the steps that lead upward. Those are all the steps of one quadrant, and this share of the
// steps in the upper halves of two more.
const MEAN_SLOPE = 0.44;
const SKY_SHARE = (1.0 + MEAN_SLOPE) / 4.0;
// The sky is brighter by this share, so that a valley or the foot of a cliff still has full daylight.
const SKY_SURPLUS = 0.8;
// `light` is a mean over all directions, and a wall faces only the half of them that has any.
const BOUNCE_GAIN = 2.0;
// The highest cascade follows its rays over so many columns.
const TOP_COLUMNS = 6;

struct Quadrant {
    // Where it starts in the textures.
    left: i32,
    // The probe at spot (0, 0), and the steps from there.
    corner: vec2i,
    forward: vec2i,
    sideways: vec2i,
    // Its count of probes forward.
    length: i32,
    // How far forward `corner` is from the corner of the world. Columns are counted from there, so they stay in
    // place when the camera moves.
    start: i32,
}

// To the right, to the left, up and down.
fn quadrant_of(number: i32) -> Quadrant {
    let probes = area.size / stage.spacing;
    let is_upright = i32(number >= 2);
    let is_backward = number & 1;
    let axis = vec2i(1 - is_upright, is_upright);
    let length = dot(probes, axis);
    let corner = axis * (length - 1) * is_backward;
    let forward = axis * (1 - 2 * is_backward);
    let left = 2 * probes.y * is_upright + dot(probes, axis.yx) * is_backward;
    return Quadrant(left, corner, forward, axis.yx, length, dot(area.origin / stage.spacing + corner, forward));
}

// The ray or cone that a pixel of a pass draws.
struct Task {
    quadrant: Quadrant,
    spot: vec2i,
    index: i32,
}

// `count` is the number of rays or cones of each probe.
fn task_at(position: vec2f, count: i32) -> Task {
    let probes = area.size / stage.spacing;
    let pixel = vec2i(position);
    let number = i32(pixel.x >= probes.y) + i32(pixel.x >= 2 * probes.y) + i32(pixel.x >= 2 * probes.y + probes.x);
    let quadrant = quadrant_of(number);
    let column = i32(position.y / f32(count));
    let first = -quadrant.start & ((1 << stage.level) - 1);
    return Task(quadrant, vec2i(first + (column << stage.level), pixel.x - quadrant.left), pixel.y - column * count);
}

struct Ray {
    // The light that arises along it and reaches its start.
    radiance: vec3f,
    // The share of the light from beyond its end that does.
    clearness: vec3f,
}

// Clearness has 11, 11 and 10 bits.
const CLEAR = vec3u(2047u, 2047u, 1023u);
const CLEAR_SHIFTS = vec3u(0u, 11u, 22u);

fn pack_ray(ray: Ray) -> vec4u {
    let channels = vec3u(ray.clearness * vec3f(CLEAR) + 0.5) << CLEAR_SHIFTS;
    return vec4u(pack_radiance(ray.radiance), channels.r | channels.g | channels.b, 0u, 0u);
}

fn unpack_ray(words: vec4u) -> Ray {
    return Ray(unpack_radiance(words.x), vec3f((vec3u(words.y) >> CLEAR_SHIFTS) & CLEAR) / vec3f(CLEAR));
}

fn ray_count(level: u32) -> i32 {
    return (2 << level) + 1;
}

fn ray_pixel(quadrant: Quadrant, level: u32, spot: vec2i, index: i32) -> vec2i {
    return vec2i(quadrant.left + spot.y, (spot.x >> level) * ray_count(level) + index);
}

fn ray_end(level: u32, spot: vec2i, index: i32) -> vec2i {
    return spot + vec2i(1 << level, index - (1 << level));
}

// A ray that leaves the area is blocked, so the end of any other is a probe that can be looked up.
fn is_blocked(ray: Ray) -> bool {
    return all(ray.clearness == vec3f(0.0));
}

fn cone_at(quadrant: Quadrant, level: u32, spot: vec2i, index: i32) -> vec3f {
    let pixel = vec2i(quadrant.left + spot.y, (spot.x >> level) * (2 << level) + index);
    return unpack_radiance(textureLoad(cones, pixel, 0).r);
}

// The ray from the probe at `start` to the next one along `heading`, which is one of the eight directions. It
// `is_level` in the quadrants to the left and right.
fn trace_ray(start: vec2i, heading: vec2i, is_level: bool) -> Ray {
    let stride = length(vec2f(heading));
    let sky = area.sky * f32(start.y >= i32(textureLoad(skyline, vec2i(start.x, 0), 0).r));
    let daylight = sky * f32(heading.y > 0) * (1.0 + SKY_SURPLUS) / SKY_SHARE;

    var texel = start;
    var through = vec3f(1.0);
    for (var taken = 0; taken < stage.spacing; taken++) {
        let next = texel + heading;
        if !is_in_area(next) {
            // A ray that hardly rises sees little of the sky, but it too can leave at the top only by a diagonal step.
            let share = select(1.0, MEAN_SLOPE, is_level && next.y == area.size.y);
            return Ray(daylight * share * through, vec3f(0.0));
        }
        var met = matter_at(next);
        if is_pinched(texel, heading) {
            met = matter_at(texel + vec2i(heading.x, 0));
        }
        if met.a > 0.5 {
            // A wall sends back the light on this side of it, however thin it is.
            let falling = textureLoad(light, texel, 0).rgb * MOST_LIGHT * f32(stage.bounces);
            // Under open sky daylight keeps its colour, or the ground would stain the air.
            let by_day = min(falling, sky);
            let sent_back = (falling - by_day) * met.rgb + by_day * dot(met.rgb, vec3f(1.0 / 3.0));
            return Ray(through * sent_back * BOUNCE_GAIN * area.bounce, vec3f(0.0));
        }
        through *= saturate(1.0 - (1.0 - met.rgb) * stride);
        texel = next;
    }
    let air = exp(-stride * f32(stage.spacing * area.block) / AIR_DEPTH);
    let source = unpack_radiance(textureLoad(sources, texel / stage.spacing, 0).r) * stride;
    // Air under open sky gives back as much daylight as it takes, so the height of the sky does not matter.
    return Ray(through * (source + daylight * (1.0 - air)), through * air);
}

// Draws the rays of cascade 0.
@fragment
fn trace(@builtin(position) position: vec4f) -> @location(0) vec4u {
    let task = task_at(position.xy, ray_count(0u));
    let quadrant = task.quadrant;
    let start = (quadrant.corner + task.spot.x * quadrant.forward + task.spot.y * quadrant.sideways) * stage.spacing;
    if task.spot.x >= quadrant.length || is_wall(start) {
        return vec4u(0u);
    }
    return pack_ray(trace_ray(start, quadrant.forward + (task.index - 1) * quadrant.sideways, quadrant.forward.y == 0));
}

// One of `rays`, and another from its end.
fn joined(task: Task, level: u32, first: i32, second: i32) -> Ray {
    let near = unpack_ray(textureLoad(rays, ray_pixel(task.quadrant, level, task.spot, first), 0));
    if is_blocked(near) {
        return near;
    }
    let middle = ray_end(level, task.spot, first);
    let far = unpack_ray(textureLoad(rays, ray_pixel(task.quadrant, level, middle, second), 0));
    return Ray(near.radiance + near.clearness * far.radiance, near.clearness * far.clearness);
}

// Draws the rays of a higher cascade. `rays` has those of the one below.
@fragment
fn extend(@builtin(position) position: vec4f) -> @location(0) vec4u {
    let task = task_at(position.xy, ray_count(stage.level));
    if task.spot.x >= task.quadrant.length {
        return vec4u(0u);
    }
    let lower = task.index >> 1u;
    let upper = (task.index + 1) >> 1u;
    let one = joined(task, stage.level - 1u, lower, upper);
    if lower == upper {
        return pack_ray(one);
    }
    // No shorter ray has this direction, so it is the mean of the two bent paths beside it.
    let other = joined(task, stage.level - 1u, upper, lower);
    return pack_ray(Ray((one.radiance + other.radiance) / 2.0, (one.clearness + other.clearness) / 2.0));
}

// The radiance along an edge of a cone of the highest cascade.
fn follow(task: Task, index: i32) -> vec3f {
    var whole = Ray(vec3f(0.0), vec3f(1.0));
    var spot = task.spot;
    for (var column = 0; column < TOP_COLUMNS && !is_blocked(whole); column++) {
        let ray = unpack_ray(textureLoad(rays, ray_pixel(task.quadrant, stage.level, spot, index), 0));
        whole = Ray(whole.radiance + whole.clearness * ray.radiance, whole.clearness * ray.clearness);
        spot = ray_end(stage.level, spot, index);
    }
    return whole.radiance;
}

// The radiance in the lower (0) or upper (1) half of a cone: a ray along its edge, then a cone of the cascade above.
fn half_cone(task: Task, side: i32) -> vec3f {
    let level = stage.level;
    let edge = task.index + side;
    let narrow = 2 * task.index + side;
    let is_between_columns = (((task.quadrant.start + task.spot.x) >> level) & 1) == 1;
    var ray: Ray;
    var end: vec2i;
    if is_between_columns {
        ray = unpack_ray(textureLoad(rays, ray_pixel(task.quadrant, level, task.spot, edge), 0));
        end = ray_end(level, task.spot, edge);
    } else {
        ray = unpack_ray(textureLoad(longer_rays, ray_pixel(task.quadrant, level + 1u, task.spot, 2 * edge), 0));
        end = ray_end(level + 1u, task.spot, 2 * edge);
    }
    var radiance = ray.radiance;
    if !is_blocked(ray) {
        radiance += ray.clearness * cone_at(task.quadrant, level + 1u, end, narrow);
    }
    if is_between_columns {
        return radiance;
    }
    // The cascade above has this very probe. Taken alone it would be sharper than its neighbours, and show as a line.
    return (radiance + cone_at(task.quadrant, level + 1u, task.spot, narrow)) / 2.0;
}

// Draws the mean radiance in the cones of a cascade. `rays` has its rays, and `longer_rays` and `cones` are those of
// the cascade above.
@fragment
fn merge(@builtin(position) position: vec4f) -> @location(0) vec4u {
    let task = task_at(position.xy, 2 << stage.level);
    if task.spot.x >= task.quadrant.length {
        return vec4u(0u);
    }
    if stage.level == stage.top_level {
        return vec4u(pack_radiance((follow(task, task.index) + follow(task, task.index + 1)) / 2.0));
    }
    // The halves are equally wide along a column, so the one that is nearer the diagonal has the smaller angle.
    let slopes = (f32(task.index) + vec2f(0.25, 0.75)) / f32(1 << stage.level) - 1.0;
    let angles = 1.0 / (1.0 + slopes * slopes);
    return vec4u(pack_radiance(mix(half_cone(task, 0), half_cone(task, 1), angles.y / (angles.x + angles.y))));
}
