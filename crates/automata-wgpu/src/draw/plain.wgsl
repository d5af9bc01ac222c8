// How the plain picture dresses and lights cells. `lifelike/looks.wgsl` has the same three functions.

fn light_at(place: vec2i, within: vec2f) -> Lit {
    return spread_light_at(vec2f(place) + within);
}

fn dressed(place: vec2i, look: u32) -> vec4f {
    return color_of(look);
}

fn veiled(color: vec4f, place: vec2i, point: vec2f) -> vec4f {
    return color;
}
