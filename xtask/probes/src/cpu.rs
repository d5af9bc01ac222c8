//! `lite-cpu`.

use lite_cpu::InstructionSet;

/// Caps the level by name, and tells whether kernels now use vectors.
#[cfg_attr(probe = "limit", unsafe(no_mangle))]
pub extern "C" fn limit(name: &[u8; 8]) -> bool {
    InstructionSet::set_limit(str::from_utf8(name).ok().and_then(|name| name.parse().ok()));
    InstructionSet::active() != InstructionSet::Scalar
}
