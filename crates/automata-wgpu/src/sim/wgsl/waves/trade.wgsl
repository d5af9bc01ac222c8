// Matches offers and moves their cells, as in `rules/waves/pairing.rs`. A thread has an offer of a sorted list.
//
// A *queue* is the offers that have the same two bodies. Sorting puts each queue together and in order, so an offer
// finds its turn, and the offer with that turn in another queue, by binary search.

fn sorted(index: u32) -> Offer {
    return offers[second_half() + index];
}

fn index_of(offer: Offer) -> u32 {
    return count_before(offer, second_half(), list_length());
}

fn queue_start(own: u32, invader: u32) -> u32 {
    return index_of(Offer(own, invader, 0u, 0u));
}

struct Found {
    exists: bool,
    offer: Offer,
}

fn offer_in_queue(own: u32, invader: u32, turn: u32) -> Found {
    let index = queue_start(own, invader) + turn;
    if index >= list_length() {
        return Found();
    }
    let offer = sorted(index);
    return Found((offer.own == own) & (offer.invader == invader), offer);
}

// The offer that goes the other way over the same border, and has the same turn as the one at `index`.
fn counterpart(index: u32) -> Found {
    let offer = sorted(index);
    return offer_in_queue(offer.invader, offer.own, index - queue_start(offer.own, offer.invader));
}

// Decides which offers trade in pairs, and writes the next list, which has the queues for the trades themselves.
@compute @workgroup_size(THREADS)
fn choose_pairs(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) thread: u32) {
    let index = offer_index(group, thread);
    if index >= list_length() {
        return;
    }
    let offer = sorted(index);
    let other = counterpart(index);
    if other.exists && eagerness_of(offer) + eagerness_of(other.offer) > TRADING_EAGERNESS {
        // Without their eagerness they queue from left to right, so that cells stay as near home as they can.
        append(beat.list + 1u, Offer(offer.own, offer.invader, 0u, offer.spot));
    } else {
        // For chains, it queues among all that leave its body, and among all that its invader is taking over.
        append(beat.list + 1u, Offer(offer.own, ANY_BODY, offer.reluctance, offer.spot));
        append(beat.list + 1u, Offer(ANY_BODY, offer.invader, offer.reluctance, offer.spot));
    }
}

// The sites that trade. No site is in two chains, and a pair is a chain of two.
var<private> chain: array<vec2i, LONGEST_CHAIN>;

// Returns the length of the chain that starts at an offer of air, or 0 if it does not trade.
fn follow_chain(first: Offer) -> i32 {
    var last = first;
    var eagerness = 0;
    for (var length = 1; length <= LONGEST_CHAIN; length++) {
        chain[length - 1] = place_of(last);
        eagerness += eagerness_of(last);
        let invader = body_at(invading_place(last));
        if invader == AIR_BODY {
            // A chain of two is a pair, and those have had their chance.
            return select(0, length, (length > 2) & (2 * eagerness > TRADING_EAGERNESS * length));
        }
        // The n-th site that a body is taking over gets the cell of the n-th site that is leaving that body.
        let turn = index_of(Offer(ANY_BODY, invader, last.reluctance, last.spot)) - queue_start(ANY_BODY, invader);
        let giver = offer_in_queue(invader, ANY_BODY, turn);
        if !giver.exists || turn >= MOST_CHAINS {
            break;
        }
        last = giver.offer;
    }
    return 0;
}

// What a site hands on. A raft sends its lowest grain to the top of its stack, and hands on the air from there.
fn give_way(place: vec2i) -> Load {
    var top = place;
    while is_powder(traits_at(top)) {
        top += UP;
    }
    let load = load_at(top);
    if top.y != place.y {
        put_load(top, load_at(place));
    }
    return load;
}

// What each site of the chain takes.
var<private> taken: array<Load, LONGEST_CHAIN>;

// Heat is the first of the carried planes.
fn heat_taken(link: i32) -> u32 {
    return extractBits(taken[link].carried[0], 0u, 16u);
}

fn set_heat_taken(link: i32, heat: u32) {
    taken[link].carried[0] = insertBits(taken[link].carried[0], heat, 0u, 16u);
}

// As in `rules/waves/flames.rs`.
fn keep_fire_in_place(length: i32) {
    let ambient = setup.planes[PLANE_HEAT].at_rest;
    // 1. Liquid puts out the flame that it floods.
    for (var link = 0; link < length; link++) {
        if is_kind(material_of(taken[link].cell), IS_FLAME) {
            taken[link].cell = AIR;
            set_heat_taken(link, ambient);
        }
    }

    // 2. Burning liquid that gives way to air leaves its heat behind, as a flame.
    for (var arrival = 0; arrival < length; arrival++) {
        let origin = (arrival + 1) % length;
        let material = material_of(taken[arrival].cell);
        let heat = heat_taken(arrival);
        let flame = rules.habits[material].flame;
        let burns = is_kind(material, IS_LIQUID) && heat > ambient && heat >= rules.habits[material].burns_from;
        if burns && is_kind(flame, IS_FLAME) && is_kind(material_of(taken[origin].cell), FEEDS_FIRE) {
            taken[origin].cell = new_cell(flame, 0u);
            set_heat_taken(origin, heat);
            set_heat_taken(arrival, ambient);
        }
    }
}

// Each site takes the cell of the next, and the last takes that of the first. Every place is read before it is written.
fn pass_along(length: i32) {
    for (var link = 0; link < length; link++) {
        taken[link] = give_way(chain[(link + 1) % length]);
    }
    keep_fire_in_place(length);
    for (var link = 0; link < length; link++) {
        // What was still to be taken over is now what the old kind has left.
        arrive(chain[link], taken[link], clamp(FULL - surface_at(chain[link]).fill, LEAST_FILL, MOST_FILL));
    }
}

@compute @workgroup_size(THREADS)
fn trade(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) thread: u32) {
    let index = offer_index(group, thread);
    if index >= list_length() {
        return;
    }
    let offer = sorted(index);
    var length = 0;
    if offer.invader == ANY_BODY {
        if offer.own == AIR_BODY {
            length = follow_chain(offer);
        }
    } else if offer.own < offer.invader {
        // One thread of each pair moves both cells.
        chain[0] = place_of(offer);
        chain[1] = place_of(counterpart(index).offer);
        length = 2;
    }
    if length > 0 {
        pass_along(length);
    }
}
