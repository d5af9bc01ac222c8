//! Finds and runs other programs.

use std::env;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use anyhow::{Context, Result, bail, ensure};

pub(crate) const WASM: &str = "wasm32-unknown-unknown";
pub(crate) const SIMD128: &str = "-Ctarget-feature=+simd128";

/// The folders of the toolchains that `.ci/install` installs: the crates' oldest Rust, and one that egui accepts.
pub(crate) const OLDEST: &str = "rust";
pub(crate) const NEWER: &str = "newer-rust";

pub(crate) fn root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).parent().expect("xtask lies in the workspace")
}

pub(crate) fn target_dir() -> PathBuf {
    let chosen = env::var_os("CARGO_TARGET_DIR").and_then(|dir| std::path::absolute(dir).ok());
    chosen.unwrap_or_else(|| root().join("target"))
}

/// Where `.ci/install` puts things.
fn installed() -> PathBuf {
    let cache = env::var_os("XDG_CACHE_HOME").map(PathBuf::from);
    let cache = cache.unwrap_or_else(|| env::home_dir().unwrap_or_default().join(".cache"));
    env::var_os("LITE_TOOLS").map_or_else(|| cache.join("lite-tools"), PathBuf::from)
}

pub(crate) fn executable(dir: &Path, name: &str) -> PathBuf {
    dir.join(format!("{name}{}", env::consts::EXE_SUFFIX))
}

/// Finds a program of `package`, among the installed tools or else on the path.
pub(crate) fn find(name: &str, package: &str) -> Result<PathBuf> {
    let path = env::var_os("PATH").unwrap_or_default();
    let dirs = [installed().join("programs/bin")].into_iter().chain(env::split_paths(&path));
    let found = dirs.map(|dir| executable(&dir, name)).find(|program| program.is_file());
    found.with_context(|| format!("{name} is missing; install {package}, or run .ci/install"))
}

/// The cargo that started us, in the workspace.
pub(crate) fn cargo() -> Command {
    let mut cargo = Command::new(env::var_os("CARGO").unwrap_or_else(|| "cargo".into()));
    cargo.current_dir(root()).env("CARGO_TARGET_DIR", target_dir());
    cargo
}

/// The cargo of a toolchain that `.ci/install` has installed, if that holds `part` of `lib/rustlib`.
pub(crate) fn installed_cargo_with(toolchain: &str, part: &str) -> Option<Command> {
    let rust = installed().join(toolchain);
    let path = env::var_os("PATH").unwrap_or_default();
    let path = env::join_paths([rust.join("bin")].into_iter().chain(env::split_paths(&path))).ok()?;
    rust.join("lib/rustlib").join(part).is_dir().then(|| {
        // We were started by another toolchain's cargo, and nothing of that one may leak in.
        let mut cargo = Command::new(rust.join("bin/cargo"));
        cargo.current_dir(root()).env("CARGO_TARGET_DIR", target_dir());
        cargo
            .env("PATH", path)
            .env("RUSTC", rust.join("bin/rustc"))
            .env("RUSTDOC", rust.join("bin/rustdoc"))
            .env_remove("CARGO");
        cargo
    })
}

/// The oldest cargo that we support, for the gates that visit each set of a crate's features.
///
/// `features` and `api` need the same dependencies checked. Sharing a compiler and a folder, they do that once.
pub(crate) fn cargo_for_feature_sets() -> Command {
    let mut cargo = installed_cargo_with(OLDEST, "src").unwrap_or_else(cargo);
    // Rustdoc's JSON is unstable. Some build scripts watch this variable, so it must be the same for both gates.
    cargo.env("RUSTC_BOOTSTRAP", "1").env("CARGO_TARGET_DIR", feature_sets_dir());
    cargo
}

/// Apart from `target/doc`, which cargo empties when another Rust writes there.
pub(crate) fn feature_sets_dir() -> PathBuf {
    target_dir().join("feature-sets")
}

/// A `cargo SUBCOMMAND` for `target`, with `rustflag` as its only compiler flag.
pub(crate) fn cargo_for(target: &str, subcommand: &str, rustflag: &str) -> Result<Command> {
    cargo_of(OLDEST, target, subcommand, rustflag)
}

/// [`cargo_for`] with another `toolchain`.
pub(crate) fn cargo_of(toolchain: &str, target: &str, subcommand: &str, rustflag: &str) -> Result<Command> {
    let mut cargo = match installed_cargo_with(toolchain, target) {
        Some(cargo) => cargo,
        None => {
            // Without the installed tools, the user's own Rust will do if it has the target.
            let library = output(Command::new("rustc").args(["--print", "target-libdir", "--target", target]))?;
            if !Path::new(library.trim()).is_dir() {
                bail!(
                    "Rust's library for {target} is missing; run `rustup target add {target}` or `.ci/install release`"
                );
            }
            cargo()
        }
    };
    cargo.args([subcommand, "--quiet", "--target", target]).env("CARGO_ENCODED_RUSTFLAGS", rustflag);
    Ok(cargo)
}

pub(crate) fn run(command: &mut Command) -> Result<()> {
    output(command.stdout(Stdio::inherit())).map(drop)
}

pub(crate) fn output(command: &mut Command) -> Result<String> {
    let name = Path::new(command.get_program()).file_name().unwrap_or_default().display().to_string();
    let output = command.stderr(Stdio::inherit()).output().with_context(|| format!("cannot start {name}"))?;
    ensure!(output.status.success(), "{name} failed ({})", output.status);
    Ok(String::from_utf8(output.stdout)?)
}

#[test]
fn a_missing_tool_is_an_error_that_says_what_to_install() {
    let error = find("qemu-abacus", "qemu-user").unwrap_err();
    assert_eq!(error.to_string(), "qemu-abacus is missing; install qemu-user, or run .ci/install");
}
