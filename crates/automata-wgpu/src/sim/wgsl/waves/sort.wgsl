// One pass of a merge sort of a list of offers. A thread has an offer, and finds its place by counting those before it
// in each of the runs that are merged. So the work for an offer is bounded, however many share its queue.

@compute @workgroup_size(THREADS)
fn merge_offers(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) thread: u32) {
    let own = offer_index(group, thread);
    let length = list_length();
    if own >= length {
        return;
    }
    let source = beat.turn % 2u * second_half();
    let offer = offers[source + own];

    // The passes so far have left sorted runs of this length.
    let run = 1u << (MERGE_BITS * beat.turn);
    let merged = run << MERGE_BITS;
    let start = own / merged * merged;
    let end = min(start + merged, length);
    var index = start;
    for (var first = start; first < end; first += run) {
        if own - first < run {
            index += own - first;
        } else {
            index += count_before(offer, source + first, min(run, end - first));
        }
    }
    offers[second_half() - source + index] = offer;
}
