//! Times our crates beside their peers. `xtask/peers/src/main.rs` says how to add a case.
//!
//! Each side of a case is a child process, so that a peer can be built with other flags than ours, or in another
//! language, and still take turns with us round by round.

mod case;
mod drive;
mod report;
mod rounds;

use std::env;
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Context, Result, ensure};
use lexopt::prelude::*;
use lite_cpu::InstructionSet;

pub use case::{Case, Peer, Unit};
pub use rounds::Rounds;

/// A crate's name, and the list of its cases. Listing must be quick: set-up belongs inside the sides.
pub type Crate = (&'static str, fn() -> Vec<Case>);

struct Options {
    only: Option<String>,
    case: String,
    json: Option<PathBuf>,
    shared: PathBuf,
    rounds: usize,
    check: bool,
    needs_native: bool,
    /// Makes this process one side of the case named exactly: 0 is ours, then come the peers.
    serve: Option<usize>,
}

impl Options {
    fn from_env() -> Result<Self> {
        let mut options = Self {
            only: None,
            case: String::new(),
            json: None,
            shared: "../shared".into(),
            rounds: 9,
            check: false,
            needs_native: false,
            serve: None,
        };
        let mut parser = lexopt::Parser::from_env();
        while let Some(argument) = parser.next()? {
            match argument {
                Long("case") => options.case = parser.value()?.string()?,
                Long("json") => options.json = Some(parser.value()?.into()),
                Long("shared") => options.shared = parser.value()?.into(),
                Long("rounds") => options.rounds = parser.value()?.parse()?,
                Long("check") => options.check = true,
                Long("needs-native") => options.needs_native = true,
                Long("serve") => options.serve = Some(parser.value()?.parse()?),
                Value(name) if options.only.is_none() => options.only = Some(name.string()?),
                other => return Err(other.unexpected().into()),
            }
        }
        ensure!(options.rounds > 0, "--rounds must be at least 1");
        Ok(options)
    }
}

/// The whole benchmark program.
#[must_use]
pub fn main(crates: &[Crate]) -> ExitCode {
    let Err(error) = run(crates) else { return ExitCode::SUCCESS };
    eprintln!("error: {error:#}");
    ExitCode::FAILURE
}

fn run(crates: &[Crate]) -> Result<()> {
    let options = Options::from_env()?;
    if let Ok(limit) = env::var("LITE_SIMD") {
        InstructionSet::set_limit(Some(limit.parse().context("LITE_SIMD")?));
    }
    let chosen = crates.iter().filter(|(name, _)| options.only.as_ref().is_none_or(|only| only == name));
    let mut cases: Vec<_> = chosen.flat_map(|&(name, list)| list().into_iter().map(move |case| (name, case))).collect();
    cases.retain(|(_, case)| case.name.contains(&options.case));
    ensure!(!cases.is_empty(), "no case matches; check the crate's name and --case");

    if let Some(side) = options.serve {
        let (_, case) = cases.into_iter().find(|(_, case)| case.name == options.case).context("no such case")?;
        return case.serve(side, options.shared);
    }
    if options.needs_native {
        println!("{}", cases.iter().flat_map(|(_, case)| &case.peers).any(Peer::is_native));
        return Ok(());
    }
    println!("{}; medians of {} interleaved rounds\n", report::machine_stamp(), options.rounds);
    println!("{}", report::HEADER);
    let mut rows = Vec::new();
    for (krate, case) in &cases {
        for row in drive::measure(krate, case, &options).with_context(|| format!("{krate}, {}", case.name))? {
            println!("{row}");
            rows.push(row);
        }
    }
    if let Some(path) = &options.json {
        std::fs::write(path, report::json(&rows)).with_context(|| format!("cannot write {}", path.display()))?;
    }
    if options.check { report::hold_to_targets(&rows) } else { Ok(()) }
}
