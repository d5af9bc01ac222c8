// One pass of a merge sort of a list of offers. A thread has an offer, and finds its place by counting those before it
// in each of the runs that are merged. So the work for an offer is bounded, however many share its queue.

@compute @workgroup_size(THREADS)
fn merge_offers(@builtin(global_invocation_id) id: vec3u) {
    let length = list_length();
    if id.x >= length {
        return;
    }
    let source = beat.turn % 2u * second_half();
    let offer = offers[source + id.x];

    // The passes so far have left sorted runs of this length.
    let run = 1u << (MERGE_BITS * beat.turn);
    let merged = run << MERGE_BITS;
    let start = id.x / merged * merged;
    let end = min(start + merged, length);
    var index = start;
    for (var first = start; first < end; first += run) {
        if id.x - first < run {
            index += id.x - first;
        } else {
            index += count_before(offer, source + first, min(run, end - first));
        }
    }
    offers[second_half() - source + index] = offer;
}
