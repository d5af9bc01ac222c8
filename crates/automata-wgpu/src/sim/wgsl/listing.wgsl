// Fills the lists of `shared/lists.wgsl` from the flags of the chunks. Neither kernel wakes a chunk, so what they list
// does not depend on the order of threads.

// How many chunks away from a window a change can free an open end that concerns it.
const CHUNK_MARGIN = (END_MARGIN + SPREAD_WAKES_SIDEWAYS) / CHUNK + 1;
// A thread each looks at so many chunks, in the window's row of chunks and in those below and above.
const WATCHED_WIDE = FLOW_WINDOW / CHUNK + 2 * CHUNK_MARGIN;
const WATCHED = 3 * WATCHED_WIDE;
const_assert WATCHED <= THREADS;

// A thread has a chunk.
@compute @workgroup_size(THREADS)
fn list_chunks(@builtin(global_invocation_id) id: vec3u, @builtin(local_invocation_index) thread: u32) {
    let chunk = chunk_of_thread(id.x);
    enlist(thread, LIST_NEAR, chunk, is_near_activity(chunk));
}

// A workgroup has a window. The flows plan on the cells as the fall left them, so what the slides wake does not matter.
@compute @workgroup_size(THREADS)
fn list_windows(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) thread: u32) {
    let window = vec2i(group.xy);
    let away = vec2i(i32(thread % WATCHED_WIDE) - CHUNK_MARGIN, i32(thread / WATCHED_WIDE) - 1);
    if workgroup_any(thread, thread < WATCHED && is_active(window * WINDOW / CHUNK + away)) {
        enlist(thread, LIST_WINDOWS, window, thread == 0u);
    }
}
