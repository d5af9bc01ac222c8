// Reads the field of a round from the cells and planes, and writes it back.

// To the field, a chunk in which it does not run is bedrock.
fn seen_cell(place: vec2i) -> u32 {
    if !is_marked(place, RUNS) {
        return BEDROCK;
    }
    return cell_at(place);
}

fn sees_liquid(place: vec2i) -> bool {
    return is_liquid(traits_of(seen_cell(place)));
}

// The site of a grain that lies on a liquid.
fn site_of_grain(place: vec2i, grain: u32, liquid: u32) -> u32 {
    let weight = u32(weight_in_row(grain, place.y));
    let sinks = sinks_through(traits_of(grain), traits_of(liquid));
    for (var height = 1; height <= TALLEST_RAFT; height++) {
        let traits = traits_of(seen_cell(place + height * UP));
        if is_airy(traits) {
            // A floating stack that liquid is about to flow over cannot be lifted.
            let top = place + height * UP;
            let is_awash = sees_liquid(top - vec2i(1, 0)) | sees_liquid(top + vec2i(1, 0)) | sees_liquid(top + UP);
            if !sinks & is_awash {
                return WALL;
            }
            // A heap that has just landed presses the surface down, by its weight and by its speed.
            let burden = min(IMPACT * u32(height) * weight, MOST_BURDEN);
            return RAFT | (select(0u, burden, sinks) << BURDEN_SHIFT);
        }
        if !is_powder(traits) {
            break;
        }
    }
    // A grain that is on its way down counts as part of the liquid, which bears its weight.
    return select(WALL, LIQUID | material_of(liquid) | (weight << WEIGHT_SHIFT), sinks);
}

// A site without its flags.
fn plain_site(place: vec2i) -> u32 {
    let cell = cell_at(place);
    let traits = traits_of(cell);
    if is_liquid(traits) {
        let weight = u32(weight_in_row(cell, place.y));
        let thickness = rules.thickness[material_of(cell)];
        return LIQUID | material_of(cell) | (weight << WEIGHT_SHIFT) | (thickness << THICKNESS_SHIFT);
    }
    if is_powder(traits) {
        let below = seen_cell(place - UP);
        if is_liquid(traits_of(below)) {
            return site_of_grain(place, cell, below);
        }
    }
    return select(WALL, OPEN_AIR, is_airy(traits));
}

@compute @workgroup_size(SEGMENT, TILE_ROWS)
fn find_sites(thread: Thread) {
    let place = place_in(LIST_RUNNING, thread);
    if is_inside(place) {
        put_word(PLAIN_SITES, place, plain_site(place));
    }
}

// Whether its side faces and its top face let liquid through.
fn is_open(site: u32) -> bool {
    return (weight_of(site) > 0) | (kind_of(site) == OPEN_AIR);
}

fn face_flags(axis: i32, place: vec2i, site: u32) -> u32 {
    let next = word_at(PLAIN_SITES, place + unit(axis));
    let is_passable = is_open(site) & (is_open(next) | ((axis == Y) & (kind_of(next) == RAFT)));
    let has_liquid = (weight_of(site) > 0) | (weight_of(next) > 0);
    return select(0u, OPEN_FACE | select(0u, WET_FACE, has_liquid), is_passable) << u32(axis);
}

// Whether a site has a fill: it is no wall, and a liquid meets another kind among it and its eight neighbours.
fn is_at_surface(place: vec2i, own: u32) -> bool {
    var meets = false;
    for (var number = 0; number < 9; number++) {
        let other = kind_of(word_at(PLAIN_SITES, place + vec2i(number % 3, number / 3) - 1));
        meets |= (other != own) & (other != WALL) & has(own | other, LIQUID);
    }
    return meets & (own != WALL);
}

// Cells have moved since the planes were written, so this drops what no longer applies.
@compute @workgroup_size(SEGMENT, TILE_ROWS)
fn read_field(thread: Thread) {
    let place = place_in(LIST_RUNNING, thread);
    if !is_inside(place) {
        return;
    }
    var site = word_at(PLAIN_SITES, place);
    site |= face_flags(X, place, site) | face_flags(Y, place, site);
    site |= select(0u, AT_SURFACE, is_at_surface(place, kind_of(site)));
    put_word(SITES, place, site);

    let rightward = select(0, signed_at(PLANE_FLOWX, place), has(site, OPEN_FACE));
    let upward = select(0, signed_at(PLANE_FLOWY, place), has(site, OPEN_FACE << 1u));
    put_pair(SPEEDS, place, vec2i(rightward, upward));

    let pressure = select(signed_at(PLANE_PRESSURE, place), 0, is_airy_site(site));
    let fill = select(0, min(surface_at(place).fill, KEPT_FILL), has(site, AT_SURFACE));
    put_pair(CONTENTS, place, vec2i(pressure, fill));
}

fn next_timer(place: vec2i, timer: u32) -> u32 {
    let own = kind_at(place);
    if !has(own, LIQUID) {
        return 0u;
    }
    let kinds = kinds_beside(place);
    let meets_another = any((kinds != vec4u(own)) & (kinds != vec4u(WALL)));
    let still_speed = select(STILL_SPEED, STILL_SURFACE_SPEED, meets_another);
    let is_moving = any(abs(inflows_at(FINAL_SPEEDS, place)) > vec4i(still_speed));

    // Speed alone starts a timer only now and then. That and the count down belong to the first round.
    let is_first = beat.parity == 0u;
    if is_moving & ((timer > 0u) | (is_first & is_every(STIRRING_STEPS))) {
        return FULL_TIMER;
    }
    return timer - u32((timer > 0u) & is_first & is_every(TIMER_STEPS));
}

// The chunk is awake already, so this need not look for a change as `put_signed` does.
fn store_signed(plane: u32, place: vec2i, value: i32) {
    textureStore(planes, place, layer_of(plane), vec4u(u32(value + i32(setup.planes[plane].at_rest))));
}

@compute @workgroup_size(SEGMENT, TILE_ROWS)
fn write_field(thread: Thread) {
    let place = place_in(LIST_RUNNING, thread);
    if !is_inside(place) {
        return;
    }
    let speeds = pair_at(FINAL_SPEEDS, place);
    store_signed(PLANE_FLOWX, place, speeds.x);
    store_signed(PLANE_FLOWY, place, speeds.y);
    store_signed(PLANE_PRESSURE, place, pressure_at(FINAL_CONTENTS, place));
    let old = surface_at(place);
    put_surface(place, Surface(fill_at(FINAL_CONTENTS, place), old.seen, next_timer(place, old.timer)));
}
