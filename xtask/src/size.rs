//! Measures the probes of `xtask/probes` against the budgets in `goldens/`.

use std::collections::BTreeMap;
use std::fs;
use std::io::Write;
use std::path::Path;
use std::process::Command;

use anyhow::{Context, Result, ensure};
use flate2::{Compression, write::GzEncoder};

use crate::{crates, goldens, tools};

const PACKAGE: &str = "lite-probes";
const WASM_FEATURES: [&str; 7] = [
    "--enable-simd",
    "--enable-bulk-memory",
    "--enable-sign-ext",
    "--enable-nontrapping-float-to-int",
    "--enable-mutable-globals",
    "--enable-multivalue",
    "--enable-reference-types",
];

#[derive(Clone, Copy, Debug)]
struct Size {
    raw: usize,
    gzip: usize,
}

#[derive(Debug)]
struct Budget {
    probe: String,
    bytes: usize,
    raw: bool,
    /// A probe whose size does not count.
    minus: Option<String>,
}

impl Budget {
    fn parse(line: &str) -> Option<Self> {
        let words: Vec<_> = line.split_whitespace().collect();
        let [probe, bytes, options @ ..] = &words[..] else { return None };
        let (raw, options) = match options {
            [unit @ ("raw" | "gzip"), rest @ ..] => (*unit == "raw", rest),
            rest => (false, rest),
        };
        let minus = match options {
            [] => None,
            ["minus", other] if other != probe => Some((*other).into()),
            _ => return None,
        };
        Some(Self { probe: (*probe).into(), bytes: bytes.parse().ok()?, raw, minus })
    }
}

fn read_budgets(path: &Path) -> Result<Vec<Budget>> {
    let parse = |(number, line): (usize, String)| {
        Budget::parse(&line)
            .with_context(|| format!("{}:{number}: write `PROBE BYTES [gzip|raw] [minus PROBE]`", path.display()))
    };
    goldens::read_lines(path)?.into_iter().map(parse).collect()
}

fn measure(krate: &str, probe: &str) -> Result<Size> {
    let optimiser = tools::find("wasm-opt", "binaryen")?;
    let features = crates::features(PACKAGE)?;
    // 1. Build a module that exports this probe alone. A probe may have a feature of its own.
    let mut cargo = tools::cargo_for(tools::WASM, "rustc", tools::SIMD128)?;
    cargo.args(["--package", PACKAGE, "--profile", "size", "--crate-type", "cdylib", "--no-default-features"]);
    let feature = Some(format!("{krate}-{probe}")).filter(|own| features.contains_key(own)).unwrap_or(krate.into());
    tools::run(cargo.args(["--features", &feature, "--", "--cfg", &format!("probe=\"{probe}\"")]))?;

    // 2. Shrink it, as a game would before shipping.
    let dir = tools::target_dir().join(tools::WASM).join("size");
    let module = dir.join(format!("{krate}-{probe}.wasm"));
    let mut optimise = Command::new(optimiser);
    optimise.args(WASM_FEATURES).args(["-Oz", "--print-function-map"]).arg(dir.join("lite_probes.wasm"));
    let functions = tools::output(optimise.arg("-o").arg(&module))?;
    // An empty module would be within any budget.
    ensure!(!functions.trim().is_empty(), "the probe `{probe}` of {krate} exports nothing; is its module registered?");

    // 3. Compress it, as a web server would.
    let wasm = fs::read(module)?;
    let mut gzip = GzEncoder::new(Vec::new(), Compression::best());
    gzip.write_all(&wasm)?;
    Ok(Size { raw: wasm.len(), gzip: gzip.finish()?.len() })
}

/// Prints a row for each budget, and gives what is wrong.
fn check_budgets(krate: &str, budgets: &[Budget], sizes: &BTreeMap<&str, Size>) -> Vec<String> {
    let mut faults = Vec::new();
    for Budget { probe, bytes, raw, minus } in budgets {
        let size = |probe: &str| sizes.get(probe).map(|size| if *raw { size.raw } else { size.gzip });
        let (Some(whole), Some(free)) = (size(probe), minus.as_deref().map_or(Some(0), size)) else {
            faults.push(format!("{krate}: the budget of `{probe}` names a probe that does not exist"));
            continue;
        };
        let counted = whole.saturating_sub(free);
        let unit = if *raw { "raw" } else { "gzipped" };
        let note = minus.as_ref().map(|other| format!(", not counting {free} of {other}")).unwrap_or_default();
        println!("{krate:<10} {probe:<16} {counted:>6} of {bytes:>6} bytes {unit}{note}");
        if counted > *bytes {
            faults.push(format!("{krate}: `{probe}` is {} bytes over its budget", counted - bytes));
        }
    }
    for (&probe, Size { raw, gzip }) in sizes {
        if !budgets.iter().any(|budget| budget.probe == probe || budget.minus.as_deref() == Some(probe)) {
            faults.push(format!(
                "{krate}: `{probe}` ({gzip} bytes gzipped, {raw} raw) has no budget; add one to goldens/{krate}/sizes.txt"
            ));
        }
    }
    faults
}

pub(crate) fn run(only: Option<&str>) -> Result<()> {
    let mut faults = Vec::new();
    let budgets_of = |krate: &str| read_budgets(&tools::root().join(format!("goldens/{krate}/sizes.txt")));
    let (registered, others) = crates::split_by_registration(PACKAGE, only)?;
    for krate in others {
        println!("NOT COVERED: {krate} has no probe");
        // A budget without a probe is still a fault.
        faults.extend(check_budgets(&krate, &budgets_of(&krate)?, &BTreeMap::new()));
    }
    for krate in registered {
        let budgets = budgets_of(&krate)?;
        let file = format!("xtask/probes/src/{}.rs", krate.replace('-', "_"));
        let source = fs::read_to_string(tools::root().join(&file)).with_context(|| format!("cannot read {file}"))?;
        let mut sizes = BTreeMap::new();
        // The probes are found in their source, so that none can be written and then left without a budget.
        for (probe, _) in source.split("probe = \"").skip(1).filter_map(|rest| rest.split_once('"')) {
            if !sizes.contains_key(probe) {
                sizes.insert(probe, measure(&krate, probe)?);
            }
        }
        ensure!(!sizes.is_empty(), "{file} has no probe; xtask/probes/src/lib.rs says how to write one");
        faults.extend(check_budgets(&krate, &budgets, &sizes));
    }
    ensure!(faults.is_empty(), "{}", faults.join("\n       "));
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn faults(budgets: &[&str]) -> String {
        let sizes = [("all", Size { raw: 900, gzip: 500 }), ("sine", Size { raw: 300, gzip: 200 })];
        let budgets: Vec<_> = budgets.iter().map(|line| Budget::parse(line).unwrap()).collect();
        check_budgets("noise", &budgets, &sizes.into()).join("; ")
    }

    #[test]
    fn one_byte_over_fails_each_kind_of_budget() {
        for (limit, kind) in [(500, ""), (500, "gzip"), (900, "raw"), (300, "minus sine"), (600, "raw minus sine")] {
            assert_eq!(faults(&[&format!("all {limit} {kind}"), "sine 200"]), "");
            let over = faults(&[&format!("all {} {kind}", limit - 1), "sine 200"]);
            assert_eq!(over, "noise: `all` is 1 bytes over its budget");
        }
    }

    #[test]
    fn probes_and_budgets_must_pair_up() {
        assert_eq!(faults(&["all 300 minus sine"]), "");
        assert!(faults(&["all 500"]).contains("`sine` (200 bytes gzipped, 300 raw) has no budget"));
        assert!(faults(&["all 500", "sine 200", "gone 9"]).contains("does not exist"));
        assert!(faults(&["all 500 minus gone", "sine 200"]).contains("does not exist"));
    }

    #[test]
    fn a_malformed_budget_is_refused() {
        for line in ["all", "all 2,755", "all 9 zip", "all 9 minus", "all 9 minus all", "all 9 raw raw"] {
            assert!(Budget::parse(line).is_none(), "{line}");
        }
    }
}
