#![doc = include_str!("../README.md")]
#![no_std]

#[cfg(feature = "std")]
extern crate std;

pub mod compat;
pub mod three;

pub use lite_cpu::InstructionSet;
