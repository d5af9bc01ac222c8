use core::fmt;

use super::ThreadPool;

/// Why a [`ThreadPool`] could not be made.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ThreadPoolError {
    /// The count is zero or above [`ThreadPool::MAX_THREADS`].
    Count {
        /// The count that was asked for.
        threads: usize,
    },
    /// The system would not start a thread.
    Spawn {
        /// The system's reason.
        kind: std::io::ErrorKind,
    },
}

impl fmt::Display for ThreadPoolError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Count { threads } => write!(f, "cannot run {threads} threads; use 1 to {}", ThreadPool::MAX_THREADS),
            Self::Spawn { kind } => write!(f, "the system would not start a thread ({kind}); use fewer threads"),
        }
    }
}

impl core::error::Error for ThreadPoolError {}
