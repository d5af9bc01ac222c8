
// Trees, houses and grass. `models.rs` numbers the paints.

const ROOF = 1.0;
const LEAVES = 2.0;
const BLADES = 3.0;
const GRASS_WITHIN = 36.0;

struct PropVertex {
    @location(0) position: vec3f,
    @location(1) normal: vec3f,
    @location(2) paint: vec4f,
    // These are the instance's: its position and angle, its scale and its tint.
    @location(3) placement: vec4f,
    @location(4) scale: vec3f,
    @location(5) tint: vec4f,
}

struct PropPoint {
    @builtin(position) pixel: vec4f,
    @location(0) at: vec3f,
    @location(1) normal: vec3f,
    // A linear colour, and the number of the paint.
    @location(2) paint: vec4f,
    // Where the grain is read.
    @location(3) surface: vec2f,
}

fn turned(vector: vec3f, angle: f32) -> vec3f {
    let level = vector.xz * cos(angle) + vec2f(vector.z, -vector.x) * sin(angle);
    return vec3f(level.x, vector.y, level.y);
}

fn prop_from_eye(vertex: PropVertex) -> vec3f {
    let foot = from_eye(vertex.placement.xyz);
    let growth = select(1.0, 1.0 - smoothstep(0.4, 1.0, length(foot) / GRASS_WITHIN), vertex.paint.w == BLADES);
    return foot + turned(vertex.position * vertex.scale * growth, vertex.placement.w);
}

@vertex
fn cast_prop(vertex: PropVertex) -> @builtin(position) vec4f {
    return frame.to_clip * vec4f(prop_from_eye(vertex), 1.0);
}

@vertex
fn place_prop(vertex: PropVertex) -> PropPoint {
    let at = prop_from_eye(vertex);
    let color = vertex.paint.rgb * select(vertex.tint.rgb, vec3f(1.0), vertex.paint.w < ROOF);
    let normal = turned(vertex.normal / vertex.scale, vertex.placement.w);
    let slant = vec2f(0.8, 0.5 * f32(vertex.paint.w == LEAVES));
    let surface = vertex.position.xy + vertex.position.z * slant + vertex.placement.w;
    return PropPoint(frame.to_clip * vec4f(at, 1.0), at, normal, vec4f(to_linear(color), vertex.paint.w), surface);
}

@fragment
fn shade_prop(point: PropPoint) -> @location(0) vec4f {
    let noise = grain(point.surface, 8.0);
    let paint = round(point.paint.w);
    let distance = length(point.at);
    var normal = normalize(point.normal);
    var color = point.paint.rgb * (1.0 + 0.12 * noise.x);
    // How far round a thing the light reaches.
    var wrap = 0.0;
    let sun = sunshine(point.at, normal, select(0.03, 0.35, paint == LEAVES));
    if paint == LEAVES {
        // A ball looks like leaves if its outline is eaten away, and its light is mottled.
        let facing = abs(dot(normal, point.at)) / distance;
        if facing < (0.3 - 0.9 * noise.y) * (1.0 - smoothstep(60.0, 260.0, distance)) {
            discard;
        }
        normal = normalize(normal + 0.8 * vec3f(noise.z, noise.y + 0.3, noise.w));
        color *= 1.0 + 0.55 * noise.y;
        wrap = 0.35;
    } else if paint == ROOF {
        let rows = fract(point.surface.y * 4.0) - 0.5;
        color *= 1.0 + 0.25 * noise.y - 0.4 * rows * (1.0 - smoothstep(25.0, 80.0, distance));
    }
    let direct = max(dot(normal, frame.sun.xyz) + wrap, 0.0) / (1.0 + wrap);
    return develop(through_haze(color * (sunlight() * sun * direct + ambient(normal)), point.at), point.pixel.xy);
}
