use std::hint::black_box;

use lite_bench::{Case, Peer, Rounds, Unit};
use rayon::prelude::*;

const THREADS: usize = 2;
const CHUNK: usize = 64;
const CHUNKS: usize = 16;

/// So little work that the time is the pool's own.
fn touch(chunk: &mut [u32]) {
    black_box(chunk)[0] ^= 1;
}

fn ours(rounds: Rounds) {
    let pool = lite_cpu::ThreadPool::new(THREADS).unwrap();
    let mut numbers = vec![0; CHUNK * CHUNKS];
    rounds.repeat(|| pool.for_each(numbers.chunks_mut(CHUNK), touch));
}

/// From outside the pool, where a game's main loop is.
fn rayon(rounds: Rounds) {
    let pool = rayon::ThreadPoolBuilder::new().num_threads(THREADS).build().unwrap();
    let mut numbers = vec![0; CHUNK * CHUNKS];
    rounds.repeat(|| pool.install(|| numbers.par_chunks_mut(CHUNK).for_each(touch)));
}

pub(crate) fn cases() -> Vec<Case> {
    let fork = Case::new("fork and join", Unit::microseconds("call", 1), ours);
    vec![fork.beside(Peer::native("rayon, from outside its pool", rayon).target(1.0))]
}
