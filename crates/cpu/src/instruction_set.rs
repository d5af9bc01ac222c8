use core::fmt;
use core::str::FromStr;
use core::sync::atomic::{AtomicU8, Ordering};

use fearless_simd::Level;

/// A family of vector instructions that kernels are compiled for.
///
/// The best one is chosen for you. Every set gives the same results, so a limit is only for timing and testing.
///
/// ```
/// use lite_cpu::InstructionSet;
///
/// assert!(InstructionSet::available().any(|set| set == InstructionSet::active()));
/// assert_eq!("avx2".parse::<InstructionSet>()?, InstructionSet::Avx2);
/// # Ok::<(), lite_cpu::UnknownInstructionSet>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum InstructionSet {
    /// No vectors.
    Scalar,
    /// x86 with SSE2.
    Sse2,
    /// x86 with SSE4.2.
    Sse,
    /// x86 with AVX2.
    Avx2,
    /// x86 with the AVX-512 of Ice Lake, Zen 4 and later.
    Avx512,
    /// 64-bit ARM.
    Neon,
    /// WebAssembly built with `-Ctarget-feature=+simd128`.
    Simd128,
}

const NO_LIMIT: u8 = u8::MAX;
static LIMIT: AtomicU8 = AtomicU8::new(NO_LIMIT);

impl InstructionSet {
    const ALL: [Self; 7] = [Self::Scalar, Self::Sse2, Self::Sse, Self::Avx2, Self::Avx512, Self::Neon, Self::Simd128];

    /// The set that kernels run on now: the best that this machine has within the limit.
    #[must_use]
    pub fn active() -> Self {
        Self::of(level())
    }

    /// Every set that this machine and this build can run, slowest first.
    pub fn available() -> impl Iterator<Item = Self> {
        Self::ALL.into_iter().filter(|&set| Self::of(best_within(set.rank())) == set)
    }

    /// Caps the set for the whole process, or lifts the cap. Results do not depend on it.
    ///
    /// A cap below every available set gives the lowest of them.
    pub fn set_limit(limit: Option<Self>) {
        LIMIT.store(limit.map_or(NO_LIMIT, Self::rank), Ordering::Relaxed);
    }

    /// Calls `run` with each available set made active in turn, then puts the limit back.
    ///
    /// Concurrent callers take turns, so parallel tests each get the set that they are told.
    #[cfg(feature = "std")]
    pub fn with_each(mut run: impl FnMut(Self)) {
        struct Restore(u8);
        impl Drop for Restore {
            fn drop(&mut self) {
                LIMIT.store(self.0, Ordering::Relaxed);
            }
        }
        static TURN: std::sync::Mutex<()> = std::sync::Mutex::new(());

        // A failed test poisons the lock, but `Restore` has put the limit back, so the next may go on.
        let _turn = TURN.lock().unwrap_or_else(std::sync::PoisonError::into_inner);
        let _restore = Restore(LIMIT.load(Ordering::Relaxed));
        for set in Self::available() {
            Self::set_limit(Some(set));
            run(set);
        }
    }

    /// The lower-case name, which [`str::parse`] reads back.
    #[must_use]
    pub const fn name(self) -> &'static str {
        match self {
            Self::Scalar => "scalar",
            Self::Sse2 => "sse2",
            Self::Sse => "sse",
            Self::Avx2 => "avx2",
            Self::Avx512 => "avx512",
            Self::Neon => "neon",
            Self::Simd128 => "simd128",
        }
    }

    /// The order of the limits. The 128-bit sets of all processors share a rank, so one limit means the same on each.
    const fn rank(self) -> u8 {
        match self {
            Self::Scalar => 0,
            Self::Sse2 => 1,
            Self::Sse | Self::Neon | Self::Simd128 => 2,
            Self::Avx2 => 3,
            Self::Avx512 => 4,
        }
    }

    fn of(level: Level) -> Self {
        match level {
            #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
            Level::Sse2(_) => Self::Sse2,
            #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
            Level::Sse4_2(_) => Self::Sse,
            #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
            Level::Avx2(_) => Self::Avx2,
            #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
            Level::Avx512(_) => Self::Avx512,
            #[cfg(target_arch = "aarch64")]
            Level::Neon(_) => Self::Neon,
            #[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
            Level::WasmSimd128(_) => Self::Simd128,
            _ => Self::Scalar,
        }
    }
}

/// What the lite crates hand to `fearless_simd::dispatch!`. Not part of the stable interface.
#[inline]
#[must_use]
pub fn level() -> Level {
    best_within(LIMIT.load(Ordering::Relaxed))
}

/// The best level of this machine whose rank is at most `rank`, or else its lowest.
#[inline]
fn best_within(rank: u8) -> Level {
    let best = Level::try_detect().unwrap_or(Level::baseline());
    if rank >= InstructionSet::Avx512.rank() {
        return best;
    }
    #[cfg(feature = "scalar")]
    if rank == InstructionSet::Scalar.rank() {
        return Level::fallback();
    }
    #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
    {
        // Only x86 has several levels to step down through.
        let avx2 = best.as_avx2().filter(|_| rank >= InstructionSet::Avx2.rank()).map(Level::Avx2);
        let sse = best.as_sse4_2().filter(|_| rank >= InstructionSet::Sse.rank()).map(Level::Sse4_2);
        if let Some(capped) = avx2.or(sse).or(best.as_sse2().map(Level::Sse2)) {
            // Compiler flags can rule out the lower levels; dispatch then takes the one they name.
            let floor = Level::baseline();
            return if InstructionSet::of(capped).rank() < InstructionSet::of(floor).rank() { floor } else { capped };
        }
    }
    best
}

impl fmt::Display for InstructionSet {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl FromStr for InstructionSet {
    type Err = UnknownInstructionSet;

    fn from_str(name: &str) -> Result<Self, Self::Err> {
        Self::ALL.into_iter().find(|set| set.name().eq_ignore_ascii_case(name.trim())).ok_or(UnknownInstructionSet)
    }
}

/// A name is not that of an [`InstructionSet`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct UnknownInstructionSet;

impl fmt::Display for UnknownInstructionSet {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("unknown instruction set; use scalar, sse2, sse, avx2, avx512, neon or simd128")
    }
}

impl core::error::Error for UnknownInstructionSet {}
