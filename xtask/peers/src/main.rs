//! The benchmarks against peers, one file a crate. `cargo xtask bench` builds and runs them.
//!
//! Any case in `noise.rs` shows how to write one: `Case::new` is our side, and `beside` adds a peer.
//!
//! A side does its set-up and then calls `rounds.repeat(work)`, or `rounds.fresh(set_up, work)` if the work uses its
//! state up. Where only a part of the work counts, `rounds.timed(work)` takes the time that it returns.
//! `rounds.shared("reference/meshes/mountain.ply")` finds data. A cost of "at most twice" is a target of 0.5.
//!
//! - `Peer::native` is built with `target-cpu=native`, while our side gets no flags.
//! - `Peer::plain` is built with no flags. If no chosen case has a native peer, the second build is saved.
//! - `Peer::ours` is other work of our own, such as one thread beside two.
//! - `Peer::external` is a program built elsewhere, named by an environment variable and skipped without it. It gets
//!   the case's name as its argument, prints `ready LEVEL`, and answers each line of input with `seconds TIME` for one
//!   call of the work, until the input ends.

#[cfg(feature = "automata")]
mod automata;
#[cfg(feature = "automata-physics")]
mod automata_physics;
#[cfg(feature = "color")]
mod color;
#[cfg(feature = "cpu")]
mod cpu;
#[cfg(feature = "geom")]
mod geom;
#[cfg(feature = "noise")]
mod noise;
#[cfg(feature = "terrain")]
mod terrain;

const ALL: &[lite_bench::Crate] = &[
    #[cfg(feature = "automata")]
    ("automata", automata::cases),
    #[cfg(feature = "automata-physics")]
    ("automata-physics", automata_physics::cases),
    #[cfg(feature = "color")]
    ("color", color::cases),
    #[cfg(feature = "cpu")]
    ("cpu", cpu::cases),
    #[cfg(feature = "geom")]
    ("geom", geom::cases),
    #[cfg(feature = "noise")]
    ("noise", noise::cases),
    #[cfg(feature = "terrain")]
    ("terrain", terrain::cases),
];

fn main() -> std::process::ExitCode {
    lite_bench::main(ALL)
}
