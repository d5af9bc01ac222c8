//! The child's end: it says `ready LEVEL`, then answers each line of its input with `seconds TIME`. Work
//! that is timed in stretches gives a time for each.

use std::fmt::Display;
use std::hint::black_box;
use std::io;
use std::path::PathBuf;
use std::time::{Duration, Instant};

/// Quick work is repeated until a round lasts about this long.
const ROUND: Duration = Duration::from_millis(10);

/// Times one side. Whatever the side does before it calls [`repeat`](Self::repeat) or [`fresh`](Self::fresh) is free.
#[derive(Debug)]
pub struct Rounds {
    pub(crate) level: String,
    pub(crate) shared: PathBuf,
}

impl Rounds {
    /// The file at `path` in the folder given by `--shared`.
    ///
    /// # Panics
    /// Panics if there is none.
    #[must_use]
    pub fn shared(&self, path: &str) -> PathBuf {
        let path = self.shared.join(path);
        assert!(path.exists(), "{} is missing; name its folder with --shared", path.display());
        path
    }

    /// States the level of a peer that chooses its own at run time.
    #[must_use]
    pub fn at_level(self, level: impl Into<String>) -> Self {
        Self { level: level.into(), ..self }
    }

    /// Times work that can be done over and over. Pass its inputs and buffers through [`black_box`].
    pub fn repeat<T>(self, mut work: impl FnMut() -> T) {
        let mut time = |calls: u32| {
            let start = Instant::now();
            (0..calls).for_each(|_| _ = black_box(work()));
            start.elapsed()
        };
        let mut calls = 1;
        while time(calls) < ROUND / 2 {
            calls = calls.checked_mul(2).expect("the work takes no time; pass its inputs through black_box");
        }
        self.serve(|| time(calls).as_secs_f64() / f64::from(calls));
    }

    /// Times one call of `work` a round, on a state that `set_up` makes anew, untimed. Dropping is untimed too.
    pub fn fresh<S, T>(self, mut set_up: impl FnMut() -> S, mut work: impl FnMut(&mut S) -> T) {
        self.serve(|| {
            let mut state = set_up();
            let start = Instant::now();
            let _result = black_box(work(black_box(&mut state)));
            start.elapsed().as_secs_f64()
        });
    }

    /// As [`fresh`](Self::fresh), for work whose cost changes as it goes on, such as a scene's whole life. A round calls
    /// `stretch` so many times on one state. If a peer does so too, the case gets a second row, for the dearest call.
    pub fn in_stretches<S>(self, count: usize, mut set_up: impl FnMut() -> S, mut stretch: impl FnMut(&mut S)) {
        self.serve(|| {
            let mut state = set_up();
            let time = |_| {
                let start = Instant::now();
                stretch(black_box(&mut state));
                start.elapsed().as_secs_f64().to_string()
            };
            (0..count).map(time).collect::<Vec<_>>().join(" ")
        });
    }

    /// Lets the work time itself, once a round, where only a part of it counts.
    pub fn timed(self, mut work: impl FnMut() -> Duration) {
        self.serve(|| work().as_secs_f64());
    }

    fn serve<T: Display>(self, mut round: impl FnMut() -> T) {
        println!("ready {}", self.level);
        for _ in io::stdin().lines().map_while(Result::ok) {
            println!("seconds {}", round());
        }
    }
}
