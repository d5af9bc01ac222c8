// The lists of where a step has work. A kernel gets a few workgroups for each entry of a list, so that a part of the
// world that sleeps costs it nothing. `layout/lists.rs` names the lists.
//
// `begin_step` empties them, and from then on they only grow. No dispatch both reads a list and adds to one, so all of
// its workgroups agree on what is listed. The order of the entries depends on that of the threads, but it only decides
// which workgroup gets which cells.
//
// A small world is dispatched directly, with a workgroup for every tile, and each asks whether its chunk is listed.
//
// The buffer starts with the length of each list, and a word that is 1 in a small world. Then come, for each list, a
// word for each chunk that is 1 if it is listed, and the entries. An entry has x in its low half and y in the high.

// It is not in `setup`, because lavapipe compiles a kernel anew for each dispatch if much of it hangs on a uniform.
const IS_DIRECT = LISTS;
const LISTS_HEADER = LISTS + 1;

// An entry of LIST_WINDOWS is so many cells.
const WINDOW = vec2i(FLOW_WINDOW, CHUNK);
// How far from a window an open end can be that moves a cell from it or into it.
const END_MARGIN = REACH + MAX_DISPERSION;

fn chunk_count() -> u32 {
    return u32(setup.chunk_counts.x * setup.chunk_counts.y);
}

// Where the word is that says whether something is listed. There are no more windows in a row than chunks.
fn membership(list: u32, entry: vec2i) -> u32 {
    return LISTS_HEADER + 2u * list * chunk_count() + u32(entry.y * setup.chunk_counts.x + entry.x);
}

fn first_entry(list: u32) -> u32 {
    return LISTS_HEADER + (2u * list + 1u) * chunk_count();
}

// The entry that a workgroup is for. It may be past the end of the list, as a launch is rounded up.
fn entry_of(group: vec3u) -> u32 {
    return group.z * ENTRIES_ALONG_Y + group.y;
}

// The bottom left of a workgroup's tile, where each entry has `whole` cells. A workgroup that has none gets a place past
// the top right of the world. All of its threads get the same answer, so they may return on it before a barrier.
fn listed_tile(list: u32, group: vec3u, whole: vec2i, tile: vec2i) -> vec2i {
    if lists[IS_DIRECT] != 0u {
        let corner = vec2i(group.xy) * tile;
        return select(setup.size, corner, lists[membership(list, corner / whole)] != 0u);
    }
    if entry_of(group) >= lists[list] {
        return setup.size;
    }
    let entry = lists[first_entry(list) + entry_of(group)];
    let across = u32(whole.x / tile.x);
    let within = vec2i(vec2u(group.x % across, group.x / across));
    return vec2i(vec2u(entry & LOW_HALF, entry >> 16u)) * whole + within * tile;
}

// The same in a chunk that is active, or touches one that is.
fn tile_near_activity(group: vec3u, tile: vec2i) -> vec2i {
    return listed_tile(LIST_NEAR, group, vec2i(CHUNK), tile);
}

// Makes room for `more` entries, and returns the first of them.
fn lengthen(list: u32, more: u32) -> u32 {
    let before = atomicAdd(&new_lists[list], more);
    let length = before + more;
    // Both numbers rise with the length, so the workgroup that came last to the list wins, whichever comes last here.
    for (var launch = list * LAUNCHES_PER_LIST; launch < (list + 1u) * LAUNCHES_PER_LIST; launch++) {
        atomicMax(&launches[launch][1], min(length, ENTRIES_ALONG_Y));
        atomicMax(&launches[launch][2], (length + ENTRIES_ALONG_Y - 1u) / ENTRIES_ALONG_Y);
    }
    return before;
}

var<workgroup> first_new_entry: u32;

// Adds each thread's entry if it is wanted, in the world and not listed yet. Every thread must call it. They add theirs
// together, which keeps neighbouring chunks together in the list.
fn enlist(thread: u32, list: u32, entry: vec2i, is_wanted: bool) {
    var is_new = false;
    if is_wanted && is_chunk(entry) {
        is_new = atomicExchange(&new_lists[membership(list, entry)], 1u) == 0u;
    }
    let votes = workgroup_votes(thread, is_new);
    if thread == 0u && votes.total != 0u {
        first_new_entry = first_entry(list) + lengthen(list, votes.total);
    }
    workgroupBarrier();
    if is_new {
        atomicStore(&new_lists[first_new_entry + votes.before], u32(entry.x | (entry.y << 16u)));
    }
}

// For kernels with a thread for each chunk. The last few threads get chunks above the world.
fn chunk_of_thread(number: u32) -> vec2i {
    return vec2i(i32(number) % setup.chunk_counts.x, i32(number) / setup.chunk_counts.x);
}

fn is_near_activity(chunk: vec2i) -> bool {
    var is_near = false;
    for (var number = 0; number < 9; number++) {
        is_near |= is_active(near_chunk(chunk, number));
    }
    return is_near;
}
