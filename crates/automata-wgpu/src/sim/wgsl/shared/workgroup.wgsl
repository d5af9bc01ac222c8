// Questions to the whole workgroup. Every thread must ask, and each question is a barrier. So a kernel may return before
// one only on what all threads share: an answer from here, or a value from a buffer that the pass only reads.
//
// FXC, Direct3D's older compiler, can refuse a barrier that follows a loop whose count differs by thread. So threads
// share a range as `sum_of_counts` does: all loop over the same `first`, and each adds its own index inside.

const VOTES_PER_WORD = 32u;
const BALLOT_WORDS = THREADS / VOTES_PER_WORD;

var<workgroup> ballots: array<atomic<u32>, BALLOT_WORDS>;
var<workgroup> shared_sum: u32;

fn workgroup_sum(thread: u32, own: u32) -> u32 {
    if thread == 0u {
        atomicStore(&ballots[0], 0u);
    }
    workgroupBarrier();
    if own != 0u {
        atomicAdd(&ballots[0], own);
    }
    workgroupBarrier();
    // A kernel may branch round a barrier only on a value that the compiler knows all threads share.
    if thread == 0u {
        shared_sum = atomicLoad(&ballots[0]);
    }
    return workgroupUniformLoad(&shared_sum);
}

fn workgroup_any(thread: u32, yes: bool) -> bool {
    return workgroup_sum(thread, u32(yes)) != 0u;
}

struct Votes {
    // How many threads before this one said yes.
    before: u32,
    total: u32,
}

fn workgroup_votes(thread: u32, yes: bool) -> Votes {
    if thread < BALLOT_WORDS {
        atomicStore(&ballots[thread], 0u);
    }
    workgroupBarrier();
    let own_word = thread / VOTES_PER_WORD;
    let own_bit = 1u << (thread % VOTES_PER_WORD);
    if yes {
        atomicOr(&ballots[own_word], own_bit);
    }
    workgroupBarrier();
    var votes = Votes();
    for (var word = 0u; word < BALLOT_WORDS; word++) {
        let ballot = atomicLoad(&ballots[word]);
        // Earlier threads have all of each earlier word, and the lower bits of this thread's.
        let earlier = select(select(0u, own_bit - 1u, word == own_word), ~0u, word < own_word);
        votes.before += countOneBits(ballot & earlier);
        votes.total += countOneBits(ballot);
    }
    // The next question clears the ballots, so all must have read them.
    workgroupBarrier();
    return votes;
}

// The sum of `length` of `counts`, from `start` on.
fn sum_of_counts(thread: u32, start: u32, length: u32) -> u32 {
    var own = 0u;
    for (var first = 0u; first < length; first += THREADS) {
        let at = first + thread;
        if at < length {
            own += atomicLoad(&counts[start + at]);
        }
    }
    return workgroup_sum(thread, own);
}
