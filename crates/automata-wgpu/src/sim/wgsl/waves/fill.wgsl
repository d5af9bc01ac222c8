// Moves the true surface along with the flow, as in `rules/reference/waves/fill.rs`, which credits the methods.

// An open face beside wet ones takes their mean speed. The fill moves by it, and liquid that arrives keeps it.
fn extended(axis: i32, place: vec2i, site: u32) -> i32 {
    if ((site >> u32(axis)) & (OPEN_FACE | WET_FACE)) != OPEN_FACE {
        return pair_at(SOUNDED_SPEEDS, place)[axis];
    }
    var sum = 0;
    var count = 0;
    for (var side = 0; side < SIDES; side++) {
        let near = beside(place, side);
        if is_wet(axis, near) {
            sum += pair_at(SOUNDED_SPEEDS, near)[axis];
            count++;
        }
    }
    let size = abs(sum);
    // Nearly a third, as the rules have no division.
    let third = (size >> 2u) + (size >> 4u) + (size >> 6u);
    return sign(sum) * select(size >> u32(count >> 1u), third, count == 3);
}

// Along each axis, how steeply the share of other kinds than this site's rises: a Sobel filter.
fn slope(place: vec2i, own: u32) -> vec2i {
    let own_fill = fill_at(SOUNDED_CONTENTS, place);
    var rise = vec2i(0);
    for (var number = 0; number < 9; number++) {
        let away = vec2i(number % 3, number / 3) - 1;
        let kind = kind_at(place + away);
        let fill = fill_at(SOUNDED_CONTENTS, place + away);
        let foreign_share = select(select(FULL - fill, fill, kind == own), own_fill, (kind == WALL) | (kind == RAFT));
        // The neighbours on an axis count twice as much as the corners.
        rise += foreign_share * away * (2 - abs(away.yx));
    }
    return rise;
}

@compute @workgroup_size(SEGMENT, TILE_ROWS)
fn extend(thread: Thread) {
    let place = place_in(LIST_RUNNING, thread);
    if !is_inside(place) {
        return;
    }
    let site = site_at(place);
    put_pair(FINAL_SPEEDS, place, vec2i(extended(X, place, site), extended(Y, place, site)));
    // Away from a surface the fill is 0, and then nothing foreign leaves a site whatever its slope.
    var rise = vec2i(0);
    if has(site, AT_SURFACE) {
        rise = slope(place, kind_of(site));
    }
    put_pair(SLOPES, place, rise);
}

// How much of a `volume` that leaves a site toward `way` is not of the site's own kind.
fn foreign_part(layer: u32, place: vec2i, axis: i32, way: i32, volume: i32) -> i32 {
    let fill = clamp(fill_at(layer, place), 0, FULL);
    let slopes = pair_at(SLOPES, place);
    let ahead = way * slopes[axis];
    let aside = slopes[1 - axis];

    // A surface along the flow lets both kinds leave in proportion.
    let if_along = (volume * ((fill + 2) >> 2u) + (dither() >> 6u)) >> 6u;
    // One across the flow lets the kind in front leave first.
    let if_across = select(max(volume + fill - FULL, 0), min(volume, fill), ahead > 0);

    // Most are in between. This is the share of `ahead` in the whole slope, to the nearest quarter.
    let size = abs(ahead) >> 1u;
    let whole = size + (abs(aside) >> 1u);
    let quarters = dot(vec4i(vec4i(8 * size) > vec4i(1, 3, 5, 7) * whole), vec4i(1));
    return if_along + (((if_across - if_along) * quarters + 2) >> 2u);
}

// What the fill of a site gains through its face toward `way`, which is 1 or -1.
fn gain(layer: u32, place: vec2i, axis: i32, way: i32) -> i32 {
    let neighbour = place + way * unit(axis);
    if kind_at(neighbour) == WALL {
        return 0;
    }
    let outward = way * pair_at(FINAL_SPEEDS, select(neighbour, place, way > 0))[axis];
    let volume = min((abs(outward) + (dither() >> 8u)) >> 4u, FULL);
    if outward > 0 {
        return -foreign_part(layer, place, axis, way, volume);
    }
    let foreign = foreign_part(layer, neighbour, axis, -way, volume);
    // What is foreign to a neighbour of another kind is taken to be this site's own kind.
    return select(volume - foreign, foreign, kind_at(neighbour) == kind_at(place));
}

// It runs once for each axis.
@compute @workgroup_size(SEGMENT, TILE_ROWS)
fn move_fill(thread: Thread) {
    let place = place_in(LIST_RUNNING, thread);
    if !is_inside(place) {
        return;
    }
    let source = (SOUND_PASSES + beat.turn) % 2u;
    let layer = CONTENTS + source;
    var fill = 0;
    if has(site_at(place), AT_SURFACE) {
        let change = gain(layer, place, sweep_axis(), -1) + gain(layer, place, sweep_axis(), 1);
        fill = clamp(fill_at(layer, place) + change, LEAST_FILL, MOST_FILL);
    }
    put_pair(CONTENTS + 1u - source, place, vec2i(pressure_at(layer, place), fill));
}
