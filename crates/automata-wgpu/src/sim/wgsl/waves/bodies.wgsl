// Finds which cells of liquid make up one body, by union-find with `atomicMin`. A root is always the lowest number of
// its tree, so the order of threads does not show in the result.

// For each row of the tile, a bit for each site whose kind differs from that on its left.
var<workgroup> run_starts: array<atomic<u32>, TILE_ROWS>;

// Points each site of liquid to the start of its run within the tile. That leaves a lake few unions to make.
@compute @workgroup_size(SEGMENT, TILE_ROWS)
fn label_runs(thread: Thread) {
    let place = place_in(LIST_RUNNING, thread);
    let in_tile = thread.in_tile;
    if in_tile.x == 0u {
        atomicStore(&run_starts[in_tile.y], 1u);
    }
    workgroupBarrier();
    let kind = kind_at(place);
    if kind != kind_at(place - RIGHTWARD) {
        atomicOr(&run_starts[in_tile.y], 1u << in_tile.x);
    }
    workgroupBarrier();
    if has(kind, LIQUID) {
        // Shifting up drops the starts to the right of this site.
        let length = countLeadingZeros(atomicLoad(&run_starts[in_tile.y]) << (SEGMENT - 1u - in_tile.x));
        atomicStore(&labels[number_of(place)], number_of(place) - length);
    }
}

fn unite(place: vec2i, other: vec2i) {
    var a = number_of(place);
    var b = number_of(other);
    // The higher of the two falls with every turn, so no thread waits for another.
    while a != b {
        let roots = vec2u(root_of(a), root_of(b));
        let high = max(roots.x, roots.y);
        b = min(roots.x, roots.y);
        let parent = atomicMin(&labels[high], b);
        // If another thread had given it a parent meanwhile, that one must be united with `b` in turn.
        a = select(parent, b, parent == high);
    }
}

@compute @workgroup_size(SEGMENT, TILE_ROWS)
fn join_runs(thread: Thread) {
    let place = place_in(LIST_RUNNING, thread);
    if !is_inside(place) || !has(kind_at(place), LIQUID) {
        return;
    }
    let kind = kind_at(place);
    let goes_on_left = kind_at(place - RIGHTWARD) == kind;
    if goes_on_left && thread.in_tile.x == 0u {
        unite(place, place - RIGHTWARD);
    }
    // Two runs that lie on each other are joined once, where they begin to touch.
    let were_touching = goes_on_left & (kind_at(place - RIGHTWARD - UP) == kind);
    if kind_at(place - UP) == kind && !were_touching {
        unite(place, place - UP);
    }
}

// A thread has an offer.
@compute @workgroup_size(THREADS)
fn name_bodies(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) thread: u32) {
    let index = offer_index(group, thread);
    if index < list_length() {
        let offer = offers[index];
        offers[index] = Offer(body_at(place_of(offer)), body_at(invading_place(offer)), offer.reluctance, offer.spot);
    }
}
