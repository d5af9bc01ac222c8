// The part of the world for which light and the looks of fluids are worked out: what is in sight, and a margin.
// Its textures hold the bottom row first. A *texel* is one cell, or a square block of them in a wide view.

struct Area {
    // In texels from the corner of the world. Both are multiples of 4.
    origin: vec2i,
    size: vec2i,
    // The corners of what is in sight, in texels from `origin`.
    seen_low: vec2f,
    seen_high: vec2f,
    // Linear daylight.
    sky: vec3f,
    // The cells along a texel.
    block: i32,
    // These multiply the light that cells give, and the light that walls send back.
    strength: f32,
    bounce: f32,
    lamp_count: i32,
}

// The texels between what is in sight and the edge of the area, where the world is large enough.
const MARGIN = 80.0;
// Textures of 8 bits hold light over the first of these, and what a cell gives over the second.
const MOST_LIGHT = 4.0;
const MOST_EMISSION = 64.0;
