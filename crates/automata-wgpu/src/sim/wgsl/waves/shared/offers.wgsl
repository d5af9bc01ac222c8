// Offers, the bodies that they are between, and the moves that they lead to.
//
// `offers` has two halves. A list is written to the first, and the sort leaves it in the second.

// A wish has a side in the low bits, and an offer its eagerness in the high half.
const SIDE_MASK = 3u;
const HOPS = 4u;
const OFFERS = 8u;

// The body of air, gas and rafts. That of a liquid is the number of one of its places.
const AIR_BODY = 0xFFFFFFFEu;
// In place of a body, in a queue that takes offers whatever that body is.
const ANY_BODY = 0xFFFFFFFFu;

// An offer's spot sorts from left to right and then upward. The side of its invader is in the low bits.
const SPOT_X_SHIFT = 17u;
const SPOT_Y_SHIFT = 2u;
const_assert MAX_SIDE <= 1 << (SPOT_X_SHIFT - SPOT_Y_SHIFT);
// A priority is the eagerness with so many random bits under it.
const TIE_BITS = 6u;

fn place_of(offer: Offer) -> vec2i {
    return vec2i(vec2u(offer.spot >> SPOT_X_SHIFT, (offer.spot % (1u << SPOT_X_SHIFT)) >> SPOT_Y_SHIFT));
}

fn invading_place(offer: Offer) -> vec2i {
    return beside(place_of(offer), i32(offer.spot % (1u << SPOT_Y_SHIFT)));
}

fn eagerness_of(offer: Offer) -> i32 {
    return i32((LOW_HALF - offer.reluctance) >> TIE_BITS);
}

fn second_half() -> u32 {
    return arrayLength(&offers) / 2u;
}

fn list_length() -> u32 {
    return atomicLoad(&lengths[beat.list]);
}

// The place in a list of a thread that has an offer. It may be past the end.
fn offer_index(group: vec3u, thread: u32) -> u32 {
    return (entry_of(group) * OFFER_GROUPS + group.x) * THREADS + thread;
}

// The caps of the chunks keep a list within its half. The sort hides the order in which threads came.
fn append(list: u32, offer: Offer) {
    offers[atomicAdd(&lengths[list], 1u)] = offer;
}

// Offers sort by their four words in turn. No two in a list are equal.
fn is_before(a: Offer, b: Offer) -> bool {
    let in_queue = select(a.reluctance < b.reluctance, a.spot < b.spot, a.reluctance == b.reluctance);
    let of_own_body = select(a.invader < b.invader, in_queue, a.invader == b.invader);
    return select(a.own < b.own, of_own_body, a.own == b.own);
}

// How many of `length` sorted offers from `start` on come before `offer`: a binary search.
fn count_before(offer: Offer, start: u32, length: u32) -> u32 {
    var low = 0u;
    var high = length;
    while low < high {
        let middle = (low + high) / 2u;
        if is_before(offers[start + middle], offer) {
            low = middle + 1u;
        } else {
            high = middle;
        }
    }
    return low;
}

fn number_of(place: vec2i) -> u32 {
    return u32(place.y * setup.size.x + place.x);
}

// Each label is the number of an earlier place of the same body, or the place's own at the root. Every place on the
// way is pointed two steps on, so even a body that winds through the whole world soon has short paths.
fn root_of(number: u32) -> u32 {
    var at = number;
    var parent = atomicLoad(&labels[at]);
    while parent != at {
        let grandparent = atomicLoad(&labels[parent]);
        if grandparent != parent {
            atomicMin(&labels[at], grandparent);
        }
        at = parent;
        parent = grandparent;
    }
    return at;
}

fn body_at(place: vec2i) -> u32 {
    if !has(kind_at(place), LIQUID) {
        return AIR_BODY;
    }
    return root_of(number_of(place));
}

// A cell on the move, with all that it carries.
struct Load {
    cell: u32,
    carried: Carried,
}

fn load_at(place: vec2i) -> Load {
    return Load(cell_at(place), carried_at(place));
}

fn put_load(place: vec2i, load: Load) {
    put_cell(place, load.cell);
    put_carried(place, load.carried);
}

fn arrive(place: vec2i, load: Load, fill: i32) {
    put_load(place, load);
    var surface = Surface(fill, 0u, 0u);
    if is_liquid(traits_of(load.cell)) {
        surface = arrived(fill);
    }
    put_surface(place, surface);
}
