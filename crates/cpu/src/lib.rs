#![doc = include_str!("../README.md")]
// On docs.rs, each item then names the features that it needs.
#![cfg_attr(docsrs, feature(doc_cfg))]
#![no_std]

#[cfg(feature = "std")]
extern crate std;

mod builders;
mod instruction_set;
#[cfg(feature = "threads")]
mod pool;
mod prefetch;

#[doc(hidden)]
pub use instruction_set::level;
pub use instruction_set::{InstructionSet, UnknownInstructionSet};
#[cfg(feature = "threads")]
pub use pool::{ThreadPool, ThreadPoolError};
#[doc(hidden)]
pub use prefetch::{CAN_PREFETCH, prefetch, prefetch_for_later};
