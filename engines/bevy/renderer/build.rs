//! Copies the source of lite-automata-wgpu, shaders and all, with the few changes that wgpu 29 needs.
//!
//! The light is some fifty passes, so a second renderer would be a large thing to keep equal to the first. Once Bevy
//! and that crate are on one wgpu, lite-bevy can depend on it, and this package can go.

use std::path::Path;
use std::{env, fs, io};

const SOURCE: &str = "../../../crates/automata-wgpu/src";

/// In each line that has the first text, the second becomes the third.
const CHANGES: [[&str; 3]; 4] = [
    // A file that is included cannot have attributes of the crate.
    ["#![", "#![", "// #!["],
    // Before wgpu 30, a list of vertex buffers has no gaps,
    ["PIECES", "Some(PIECES)", "PIECES"],
    // a write of no bytes is not checked, so it cannot probe for a lost device,
    ["write_buffer(&self.probe", "&[]", "&[0]"],
    // and a mapped range is no `Result`.
    ["get_mapped_range", ".map_err(|_| GpuError::DeviceLost)?", ""],
];

fn main() -> io::Result<()> {
    println!("cargo::rerun-if-changed={SOURCE}");
    let out = env::var_os("OUT_DIR").ok_or(io::ErrorKind::NotFound)?;
    copy(Path::new(SOURCE), &Path::new(&out).join("src"))
}

fn copy(from: &Path, to: &Path) -> io::Result<()> {
    if from.is_dir() {
        fs::create_dir_all(to)?;
        for entry in fs::read_dir(from)? {
            let name = entry?.file_name();
            copy(&from.join(&name), &to.join(&name))?;
        }
    } else if from.extension().is_some_and(|extension| extension == "rs") {
        fs::write(to, fs::read_to_string(from)?.split_inclusive('\n').map(change).collect::<String>())?;
    } else {
        fs::copy(from, to)?;
    }
    Ok(())
}

fn change(line: &str) -> String {
    let change = CHANGES.iter().find(|[mark, ..]| line.contains(mark));
    change.map_or_else(|| line.into(), |[_, old, new]| line.replace(old, new))
}
