//! The parent's end: starts the sides of a case and makes them take turns.

use std::env;
use std::io::{BufRead, BufReader, Lines, Write};
use std::process::{Child, ChildStdout, Command, Stdio};

use anyhow::{Context, Result, bail, ensure};

use crate::case::Source;
use crate::report::{Row, Timing};
use crate::{Case, Options};

struct Side {
    child: Child,
    answers: Lines<BufReader<ChildStdout>>,
    level: String,
}

impl Side {
    fn start(command: &mut Command) -> Result<Self> {
        let started = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn();
        let mut child = started.with_context(|| format!("cannot start {}", command.get_program().display()))?;
        let answers = BufReader::new(child.stdout.take().context("no output")?).lines();
        let mut side = Self { child, answers, level: String::new() };
        side.level = side.answer("ready ")?;
        Ok(side)
    }

    /// The rest of the next line that starts with `word`. Peers may print other lines.
    fn answer(&mut self, word: &str) -> Result<String> {
        for line in &mut self.answers {
            if let Some(rest) = line?.strip_prefix(word) {
                return Ok(rest.trim().into());
            }
        }
        bail!("a side ended without saying `{}`", word.trim())
    }

    fn round(&mut self) -> Result<f64> {
        self.child.stdin.as_mut().context("no input")?.write_all(b"round\n")?;
        let seconds: f64 = self.answer("seconds ")?.parse()?;
        ensure!(seconds.is_finite() && seconds > 0.0, "a side took {seconds} seconds");
        Ok(seconds)
    }
}

impl Drop for Side {
    fn drop(&mut self) {
        // Waiting closes the child's input, which ends it. Its timings are in, so its status no longer matters.
        let _ = self.child.wait();
    }
}

/// The median time of each side, after one round of warming up. Each round starts with the next side.
fn interleave(sides: usize, rounds: usize, mut time: impl FnMut(usize) -> Result<f64>) -> Result<Vec<f64>> {
    let mut samples = vec![Vec::new(); sides];
    for round in 0..=rounds {
        for side in (0..sides).map(|turn| (round + turn) % sides) {
            samples[side].push(time(side)?);
        }
    }
    Ok(samples.iter_mut().map(|samples| median(&mut samples[1..])).collect())
}

fn median(samples: &mut [f64]) -> f64 {
    samples.sort_by(f64::total_cmp);
    samples[(samples.len() - 1) / 2].midpoint(samples[samples.len() / 2])
}

pub(crate) fn measure(krate: &'static str, case: &Case, options: &Options) -> Result<Vec<Row>> {
    ensure!(!case.peers.is_empty(), "the case has no peer; add one with `beside`");
    let plain = env::current_exe()?;
    let native = plain.with_file_name(format!("peers-native{}", env::consts::EXE_SUFFIX));
    let start = |program, side: usize| {
        let mut command = Command::new(program);
        command.args([krate, "--case", &case.name, "--serve", &side.to_string(), "--shared"]);
        Side::start(command.arg(&options.shared))
    };
    let mut peers = Vec::new();
    let mut sides = Vec::new();
    for (index, peer) in (1..).zip(&case.peers) {
        sides.push(match peer.source {
            Source::Ours(_) | Source::Plain(_) => start(&plain, index)?,
            Source::Native(_) => {
                ensure!(native.exists(), "{} is missing; run `cargo xtask bench --build-only`", native.display());
                start(&native, index)?
            }
            Source::External(variable) => match env::var_os(variable) {
                Some(program) => Side::start(Command::new(program).arg(&case.name))?,
                None => {
                    eprintln!("{}: {} is skipped; set {variable} to its program", case.name, peer.name);
                    continue;
                }
            },
        });
        peers.push(peer);
    }
    if peers.is_empty() {
        return Ok(Vec::new());
    }
    sides.insert(0, start(&plain, 0)?);
    let medians = interleave(sides.len(), options.rounds, |side| sides[side].round())?;
    let timing = |side: usize| Timing { seconds: medians[side], level: sides[side].level.clone() };
    let rows = (1..).zip(peers).map(|(side, peer)| Row {
        krate,
        case: case.name.clone(),
        unit: case.unit.clone(),
        ours: timing(0),
        peer: timing(side),
        peer_name: peer.name,
        target: peer.target,
    });
    Ok(rows.collect())
}

#[test]
fn sides_take_turns_and_neither_the_warm_up_nor_an_outlier_counts() {
    let mut times = [[99.0, 1.0, 50.0, 2.0].into_iter(), [99.0, 6.0, 4.0, 5.0].into_iter()];
    let mut order = Vec::new();
    let medians = interleave(2, 3, |side| {
        order.push(side);
        times[side].next().context("too many rounds")
    });
    assert_eq!(medians.unwrap(), [2.0, 5.0]);
    assert_eq!(order, [0, 1, 1, 0, 0, 1, 1, 0]);
    assert_eq!(median(&mut [4.0, 1.0, 2.0, 9.0]), 3.0);
}
