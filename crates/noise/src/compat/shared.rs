//! The table behind the free functions. It is a sequence lock: a call copies the table and tries again if a seeding
//! overlapped, so it never sees parts of two seeds, and callers never hold each other up.

use core::sync::atomic::{AtomicUsize, Ordering, fence};

use super::{CompatError, Field, Noise, Octaves, Sample, TileableField};

const WORD: usize = size_of::<usize>();
static TABLE: [AtomicUsize; 256 / WORD] = [const { AtomicUsize::new(0) }; 256 / WORD];
/// Odd while the table is written, and 0 until it first is.
static VERSION: AtomicUsize = AtomicUsize::new(0);

/// Seeds the table that the free functions of this module share. Until then the seed is 0.
///
/// This changes the noise for every caller in the process, so debug builds with `std` warn, once, when it is called a
/// second time. Give each user its own [`Noise`] instead, which is also quicker. A call that overlaps the seeding sees
/// the old table or the new one, whole.
pub fn seed_noise(seed: u32) {
    #[cfg(all(debug_assertions, feature = "std"))]
    warn_on_second_seeding();
    // Expecting an even version makes this wait for any seeding that is under way.
    while !try_seed(VERSION.load(Ordering::Relaxed) & !1, seed) {
        core::hint::spin_loop();
    }
}

#[cfg(all(debug_assertions, feature = "std"))]
fn warn_on_second_seeding() {
    use std::io::Write;
    static SEEDINGS: AtomicUsize = AtomicUsize::new(0);
    if SEEDINGS.fetch_add(1, Ordering::Relaxed) == 1 {
        // A closed stderr is no reason to fail a seeding.
        let _ = std::io::stderr().write_all(
            b"lite-noise: seed_noise was called again, which changes the noise for every caller; \
              give each its own compat::Noise\n",
        );
    }
}

/// Writes the table, unless the version has moved on from `version`.
fn try_seed(version: usize, seed: u32) -> bool {
    let noise = Noise::new(seed);
    if VERSION.compare_exchange(version, version + 1, Ordering::Acquire, Ordering::Relaxed).is_err() {
        return false;
    }
    fence(Ordering::Release);
    for (word, bytes) in TABLE.iter().zip(noise.table.as_chunks().0) {
        word.store(usize::from_ne_bytes(*bytes), Ordering::Relaxed);
    }
    // A version that wraps must skip 0, which means that there is no table yet.
    VERSION.store(version.wrapping_add(2).max(2), Ordering::Release);
    true
}

/// A copy of the table.
fn shared() -> Noise {
    let mut noise = Noise { table: [0; 256] };
    loop {
        let version = VERSION.load(Ordering::Acquire);
        if version == 0 {
            // Nobody has seeded yet. If another thread gets there first, its table is as good.
            try_seed(0, 0);
            continue;
        }
        for (word, bytes) in TABLE.iter().zip(noise.table.as_chunks_mut().0) {
            *bytes = word.load(Ordering::Relaxed).to_ne_bytes();
        }
        // The copy is whole only if no seeding was under way at its start, and none has begun since.
        fence(Ordering::Acquire);
        if VERSION.load(Ordering::Relaxed) == version && (version & 1) == 0 {
            return noise;
        }
        core::hint::spin_loop();
    }
}

macro_rules! on_shared_table {
    ($($name:ident($($argument:ident: $type:ty),*) -> $output:ty;)*) => {$(
        #[doc = concat!("[`Noise::", stringify!($name), "`] on the shared table.")]
        #[must_use]
        pub fn $name($($argument: $type),*) -> $output {
            shared().$name($($argument),*)
        }
    )*};
}

on_shared_table! {
    simplex2(point: [f64; 2]) -> f64;
    simplex3(point: [f64; 3]) -> f64;
    fbm2(point: [f64; 2], octaves: Octaves) -> f64;
    fbm3(point: [f64; 3], octaves: Octaves) -> f64;
    ridged2(point: [f64; 2], octaves: Octaves) -> f64;
    billow2(point: [f64; 2], octaves: Octaves) -> f64;
    noise_loop(angle: f64, radius: f64) -> f64;
    curl2(point: [f64; 2]) -> [f64; 2];
    curl3(point: [f64; 3]) -> [f64; 3];
    warp2(point: [f64; 2], strength: f64) -> [f64; 2];
}

/// [`Noise::tileable2`] on the shared table.
///
/// # Errors
/// As the method.
pub fn tileable2(point: [f64; 2], period: [f64; 2]) -> Result<f64, CompatError> {
    shared().tileable2(point, period)
}

/// [`Noise::fill_field2`] on the shared table.
///
/// # Errors
/// As the method.
pub fn fill_field2<T: Sample>(size: [u32; 2], field: &Field, out: &mut [T]) -> Result<(), CompatError> {
    shared().fill_field2(size, field, out)
}

/// [`Noise::tileable_field2`] on the shared table.
///
/// # Errors
/// As the method.
pub fn tileable_field2<T: Sample>(size: [u32; 2], tile: &TileableField, out: &mut [T]) -> Result<(), CompatError> {
    shared().tileable_field2(size, tile, out)
}
