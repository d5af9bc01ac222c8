//! Times lifelike water in wasm under node. It has no peer: its target is half of a frame at 60 frames a second.

use std::process::Command;

use anyhow::{Context, Result, ensure};

use crate::tools;

const TARGET_MILLISECONDS: f64 = 8.0;

pub(crate) fn run(check: bool) -> Result<()> {
    let node = tools::find("node", "Node.js 20 or later")?;
    // The compiler and the profile are those of the sandbox's page.
    let mut cargo = tools::cargo_of(tools::NEWER, tools::WASM, "rustc", tools::SIMD128)?;
    cargo.args(["--package", "lite-probes", "--profile", "web", "--crate-type", "cdylib", "--no-default-features"]);
    tools::run(cargo.args(["--features", "automata-lifelike", "--", "--cfg", "probe=\"sloshing\""]))?;

    let script = tools::root().join("xtask/probes/time-wasm.mjs");
    let module = tools::target_dir().join(tools::WASM).join("web/lite_probes.wasm");
    judge(&tools::output(Command::new(node).arg(script).arg(module))?, check)
}

/// Prints the median of `rounds`, which has the milliseconds of one on each line.
fn judge(rounds: &str, check: bool) -> Result<()> {
    let mut times = rounds.lines().map(str::parse).collect::<Result<Vec<f64>, _>>()?;
    times.sort_by(f64::total_cmp);
    let median = *times.get(times.len() / 2).context("node timed nothing")?;
    println!("sloshing in wasm: {median:.2} ms a step, the median of {times:.2?}; the target is {TARGET_MILLISECONDS}");
    ensure!(!check || median <= TARGET_MILLISECONDS, "the target is missed");
    Ok(())
}

#[test]
fn the_median_is_held_to_the_target_if_that_is_asked_for() {
    assert!(judge("30\n8\n2\n", true).is_ok() && judge("9\n8.1\n2\n", false).is_ok());
    assert!(judge("9\n8.1\n2\n", true).is_err() && judge("", false).is_err());
}
