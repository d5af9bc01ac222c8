//! lite-automata-wgpu, built on the wgpu that Bevy has. `build.rs` says how. Use it through lite-bevy.

include!(concat!(env!("OUT_DIR"), "/src/lib.rs"));
