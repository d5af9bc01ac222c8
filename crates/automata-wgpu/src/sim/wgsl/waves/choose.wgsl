// Chooses the chunks that the waves look at, and those in which the field runs. A thread has a chunk.

// `is_near_activity` looks one chunk each way.
const_assert max(WAVES_WAKES_SIDEWAYS, max(WAVES_WAKES_BELOW, WAVES_WAKES_ABOVE)) <= CHUNK;

// Lists the chunks in which something may need noticing. Where all is asleep, the last step noticed nothing, and this
// one would not either. A chunk in which the field ran was woken by that, so it is among them.
@compute @workgroup_size(THREADS)
fn watch(@builtin(global_invocation_id) id: vec3u, @builtin(local_invocation_index) thread: u32) {
    if id.x < arrayLength(&lengths) {
        atomicStore(&lengths[id.x], 0u);
    }
    let chunk = chunk_of_thread(id.x);
    if is_chunk(chunk) {
        atomicStore(&marks[flags_index(chunk)], select(0u, RAN, is_marked(chunk * CHUNK, RUNS)));
    }
    enlist(thread, LIST_NEAR, chunk, is_near_activity(chunk));
}

// The field runs in the chunks that have a timer, and in the eight around each.
@compute @workgroup_size(THREADS)
fn choose_chunks(@builtin(global_invocation_id) id: vec3u, @builtin(local_invocation_index) thread: u32) {
    let chunk = chunk_of_thread(id.x);
    var runs = false;
    for (var number = 0; number < 9; number++) {
        runs |= is_marked(near_chunk(chunk, number) * CHUNK, HAS_TIMER | STIRRED);
    }
    runs &= is_chunk(chunk);
    if runs {
        atomicOr(&marks[flags_index(chunk)], RUNS);
        wake(chunk * CHUNK);
    }
    enlist(thread, LIST_RUNNING, chunk, runs);
    // `start_or_still` takes these together with the chunks that were watched.
    enlist(thread, LIST_NEAR, chunk, runs);
}
