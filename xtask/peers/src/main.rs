//! The benchmarks against peers, one file a crate. `cargo xtask bench` builds and runs them.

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
