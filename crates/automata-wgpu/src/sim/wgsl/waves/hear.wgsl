// Hears as many wishes as a chunk has room for: hops happen at once, and offers go on a list.

// No site takes part in two moves, so no other thread touches these two.
fn hop(a: vec2i, b: vec2i) {
    let load_of_a = load_at(a);
    arrive(a, load_at(b), 0);
    arrive(b, load_of_a, 0);
}

// `name_bodies` fills in its bodies.
fn offer_of(place: vec2i, wish: u32) -> Offer {
    let priority = ((wish >> 16u) << TIE_BITS) | (luck_at(place) >> (16u - TIE_BITS));
    let spot = (u32(place.x) << SPOT_X_SHIFT) | (u32(place.y) << SPOT_Y_SHIFT) | (wish & SIDE_MASK);
    return Offer(0u, 0u, ~priority & LOW_HALF, spot);
}

// A workgroup has a chunk. It makes the first hops and lists the first offers, from a row that is new each round.
@compute @workgroup_size(THREADS)
fn hear_wishes(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) thread: u32) {
    let corner = listed_tile(LIST_RUNNING, group, vec2i(CHUNK), vec2i(CHUNK));
    // Most chunks are all liquid or all air, and one question spares them the many below.
    var wishes = 0u;
    for (var first = 0; first < CHUNK * CHUNK; first += THREADS) {
        let index = first + i32(thread);
        wishes |= word_at(WISHES, corner + vec2i(index % CHUNK, index / CHUNK));
    }
    if !workgroup_any(thread, wishes != 0u) {
        return;
    }
    let first_row = mixed(round_number()) % CHUNK;
    var hops_heard = 0u;
    var offers_heard = 0u;
    for (var first = 0u; first < CHUNK * CHUNK; first += THREADS) {
        let index = first + thread;
        let place = corner + vec2i(vec2u(index, first_row + index / CHUNK) % CHUNK);
        let wish = word_at(WISHES, place);

        let hopping = workgroup_votes(thread, has(wish, HOPS));
        if has(wish, HOPS) && hops_heard + hopping.before < MOST_HOPS {
            hop(place, beside(place, i32(wish & SIDE_MASK)));
        }
        hops_heard += hopping.total;

        let offering = workgroup_votes(thread, has(wish, OFFERS));
        if has(wish, OFFERS) && offers_heard + offering.before < MOST_OFFERS {
            append(beat.list, offer_of(place, wish));
        }
        offers_heard += offering.total;
    }
}
