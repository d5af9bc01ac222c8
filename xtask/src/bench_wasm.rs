//! Times `xtask/timed` natively and in wasm under node, and prints the table of `docs/benchmarks/wasm.md`.

use std::process::Command;

use anyhow::{Context, Result, ensure};

use crate::tools;

const ROUNDS: usize = 3;
/// The one case with a target in wasm, which is half of a frame at 60 frames a second.
const CHECKED_CASE: &str = "sloshing, a step";
const TARGET_MILLISECONDS: f64 = 8.0;

pub(crate) fn run(check: bool) -> Result<()> {
    let mut node = Command::new(tools::find("node", "Node.js 20 or later")?);
    let build = ["--release", "--package", "lite-timed"];
    tools::run(tools::cargo().args(["build", "--quiet"]).args(build))?;
    // The compiler is that of the sandbox's page.
    tools::run(tools::cargo_of(tools::NEWER, tools::WASM, "build", tools::SIMD128)?.args(build))?;

    let mut program = Command::new(tools::executable(&tools::target_dir().join("release"), "lite-timed"));
    // V8 would otherwise start on unoptimised code, which a game soon leaves behind.
    node.arg("--no-liftoff").arg(tools::root().join("xtask/timed/run-wasm.mjs"));
    node.arg(tools::target_dir().join(tools::WASM).join("release/lite-timed.wasm"));
    let mut native = String::new();
    let mut wasm = String::new();
    for _ in 0..ROUNDS {
        native += &tools::output(&mut program)?;
        wasm += &tools::output(&mut node)?;
    }
    print!("{}", table(&native, &wasm)?);
    if check { hold_to_target(&wasm) } else { Ok(()) }
}

/// Each line of `rounds` has a case's name, a tab and milliseconds.
fn median(rounds: &str, case: &str) -> Result<f64> {
    let times = rounds.lines().filter_map(|line| line.strip_prefix(case)?.strip_prefix('\t'));
    let mut times = times.map(str::parse).collect::<Result<Vec<f64>, _>>()?;
    times.sort_by(f64::total_cmp);
    times.get(times.len() / 2).copied().with_context(|| format!("`{case}` was not timed"))
}

fn table(native: &str, wasm: &str) -> Result<String> {
    let mut table = String::from("| case | native, ms | wasm, ms | ratio |\n|---|---|---|---|\n");
    for line in native.lines().take(native.lines().count() / ROUNDS) {
        let (case, _) = line.split_once('\t').context("a line has no time")?;
        let native = median(native, case)?;
        let wasm = median(wasm, case)?;
        table += &format!("| {case} | {} | {} | {:.1} |\n", figure(native), figure(wasm), wasm / native);
    }
    Ok(table)
}

/// Three significant digits.
fn figure(value: f64) -> String {
    format!("{value:.*}", (2.0 - value.log10().floor()).clamp(0.0, 9.0) as usize)
}

fn hold_to_target(wasm: &str) -> Result<()> {
    let time = median(wasm, CHECKED_CASE)?;
    ensure!(time <= TARGET_MILLISECONDS, "{CHECKED_CASE} takes {time:.2} ms; the target is {TARGET_MILLISECONDS}");
    Ok(())
}

#[test]
fn the_median_is_held_to_the_target() {
    let rounds = |times: [f64; 3]| times.map(|time| format!("rays\t99\n{CHECKED_CASE}\t{time}\n")).concat();
    assert!(hold_to_target(&rounds([30.0, 8.0, 2.0])).is_ok());
    assert!(hold_to_target(&rounds([9.0, 8.1, 2.0])).is_err() && hold_to_target("rays\t1\n").is_err());
}

#[test]
fn each_case_has_one_row_of_medians() {
    let native = "a\t9\nab\t0.05\na\t2\nab\t0.05\na\t1\nab\t0.05\n";
    let rows = table(native, &"a\t3\nab\t0.125\n".repeat(ROUNDS)).unwrap();
    assert!(rows.ends_with("---|\n| a | 2.00 | 3.00 | 1.5 |\n| ab | 0.0500 | 0.125 | 2.5 |\n"), "{rows}");
}
