//! Checks the goldens on every instruction set.

use std::env;
use std::path::Path;
use std::process::Command;

use anyhow::{Context, Result, ensure};

use crate::goldens::Run;
use crate::{cases, tools};

const AARCH64: &str = "aarch64-unknown-linux-gnu";

/// Each x86 level, and the processor that qemu emulates it with where this machine lacks it.
const X86: [(&str, Option<&str>); 5] =
    [("scalar", None), ("sse2", None), ("sse", Some("Nehalem")), ("avx2", Some("Haswell")), ("avx512", None)];

/// Orders the levels as `LITE_SIMD` does.
fn rank(level: &str) -> Result<usize> {
    let level = level.trim().to_ascii_lowercase();
    // The 128-bit sets of all processors share a rank.
    let x86_twin = if level == "neon" || level == "simd128" { "sse" } else { &level };
    let rank = X86.iter().position(|&(name, _)| name == x86_twin);
    rank.with_context(|| format!("unknown level `{level}`; set LITE_SIMD to scalar, sse2, sse, avx2 or avx512"))
}

fn hashes(command: &mut Command, level: &str) -> Result<Run> {
    Run::parse(&tools::output(command.env("LITE_SIMD", level))?)
}

/// Gives nothing if neither this machine nor qemu has the level.
fn on_x86(program: &Path, level: &str, emulated: Option<&str>) -> Result<Option<Run>> {
    if !cfg!(target_arch = "x86_64") && level != "scalar" {
        return Ok(None);
    }
    // `LITE_SIMD` is only a cap, so the report tells whether this machine has the level.
    let native = hashes(&mut Command::new(program), level)?;
    if rank(&native.level)? >= rank(level)? {
        return Ok(Some(native));
    }
    let Some(processor) = emulated else { return Ok(None) };
    hashes(Command::new(tools::find("qemu-x86_64", "qemu-user")?).args(["-cpu", processor]).arg(program), level)
        .map(Some)
}

fn on_aarch64(host_program: &Path, only: Option<&str>) -> Result<Run> {
    if cfg!(target_arch = "aarch64") {
        return hashes(&mut Command::new(host_program), "neon");
    }
    let qemu = tools::find("qemu-aarch64", "qemu-user")?;
    let linker = tools::find("aarch64-linux-gnu-gcc", "gcc-aarch64-linux-gnu and libc6-dev-arm64-cross")?;
    // Linked statically, so that qemu need not be told where the C library is.
    let mut cargo = tools::cargo_for(AARCH64, "build", "-Ctarget-feature=+crt-static")?;
    cargo.env("CARGO_TARGET_AARCH64_UNKNOWN_LINUX_GNU_LINKER", linker);
    hashes(Command::new(qemu).arg(cases::build_with(&mut cargo, AARCH64, only)?), "neon")
}

fn on_wasm(rustflag: &str, only: Option<&str>) -> Result<Run> {
    let node = tools::find("node", "Node.js 20 or later")?;
    let module = cases::build_with(&mut tools::cargo_for(tools::WASM, "build", rustflag)?, tools::WASM, only)?;
    let script = tools::root().join("xtask/cases/run-wasm.mjs");
    Run::parse(&tools::output(Command::new(node).arg(script).arg(module.with_extension("wasm")))?)
}

fn check_run(run: &Run, level: &str, goldens: &Path, only: Option<&str>) -> Result<()> {
    // A run that fell back to another level would agree, and prove nothing.
    ensure!(run.level == level, "ran at level {} instead", run.level);
    let differences: Vec<_> = run.differences(goldens, only)?.into_values().flatten().collect();
    ensure!(differences.is_empty(), "the hashes differ\n  {}", differences.join("\n  "));
    Ok(())
}

pub(crate) fn run(only: Option<&str>) -> Result<()> {
    let cap = env::var("LITE_SIMD").map_or(Ok(usize::MAX), |level| rank(&level))?;
    let program = cases::build_for_host(only)?;
    let goldens = tools::root().join("goldens");
    // A failure does not stop the other runs: which machines disagree is the clue to the cause.
    let mut failed = 0;
    let mut check = |machine: &str, level: &str, start: &dyn Fn() -> Result<Option<Run>>| {
        let verdict = || -> Result<String> {
            if rank(level)? > cap {
                return Ok("NOT RUN: above LITE_SIMD".into());
            }
            let Some(run) = start()? else { return Ok("NOT RUN: this machine lacks it and cannot emulate it".into()) };
            check_run(&run, level, &goldens, only)?;
            Ok(format!("{} hashes agree", run.count()))
        };
        let verdict = verdict().inspect_err(|_| failed += 1).unwrap_or_else(|error| format!("FAILED: {error:#}"));
        println!("{machine:<8} {level:<8} {verdict}");
    };
    for (level, emulated) in X86 {
        check(if level == "scalar" { env::consts::ARCH } else { "x86_64" }, level, &|| {
            on_x86(&program, level, emulated)
        });
    }
    check("aarch64", "neon", &|| on_aarch64(&program, only).map(Some));
    check("wasm32", "scalar", &|| on_wasm("", only).map(Some));
    check("wasm32", "simd128", &|| on_wasm(tools::SIMD128, only).map(Some));
    ensure!(failed == 0, "{failed} run(s) failed");
    Ok(())
}

#[test]
fn a_machine_fails_with_other_bits_fewer_cases_or_the_wrong_level() {
    let dir = tempfile::tempdir().unwrap();
    std::fs::create_dir(dir.path().join("noise")).unwrap();
    std::fs::write(dir.path().join("noise/hashes.txt"), "0a field\n0b curl\n").unwrap();
    let on_neon = |report: &str| check_run(&Run::parse(report)?, "neon", dir.path(), None);
    let error = |report: &str| on_neon(report).unwrap_err().to_string();

    let right = "neon\nnoise hashes 0a field\nnoise hashes 0b curl\n";
    on_neon(right).unwrap();
    assert!(error(&right.replace("0b", "0c")).contains("`curl` changed from 0b to 0c"));
    assert!(error("neon\nnoise hashes 0a field\n").contains("`curl` is stale"));
    assert_eq!(error(&right.replace("neon", "scalar")), "ran at level scalar instead");
}
