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

    fn round(&mut self) -> Result<Vec<f64>> {
        self.child.stdin.as_mut().context("no input")?.write_all(b"round\n")?;
        let answer = self.answer("seconds ")?;
        let stretches = answer.split_whitespace().map(str::parse).collect::<Result<Vec<f64>, _>>()?;
        let seconds: f64 = stretches.iter().sum();
        ensure!(seconds.is_finite() && seconds > 0.0, "a side took {seconds} seconds");
        Ok(stretches)
    }
}

/// What one call of a side's work takes.
#[derive(Debug, PartialEq)]
struct Seconds {
    whole: f64,
    /// What it would take at the pace of its dearest stretch, if it has several.
    at_dearest: Option<f64>,
}

impl Seconds {
    /// The medians of some rounds, each of which has a time for each stretch.
    fn of(rounds: &[Vec<f64>]) -> Self {
        let median_of =
            |figure: fn(&[f64]) -> f64| median(&mut rounds.iter().map(|round| figure(round)).collect::<Vec<_>>());
        let at_dearest = median_of(|stretches| stretches.iter().copied().fold(0.0, f64::max) * stretches.len() as f64);
        Self {
            whole: median_of(|stretches| stretches.iter().sum()),
            at_dearest: (rounds[0].len() > 1).then_some(at_dearest),
        }
    }
}

impl Drop for Side {
    fn drop(&mut self) {
        // Waiting closes the child's input, which ends it. Its timings are in, so its status no longer matters.
        let _ = self.child.wait();
    }
}

/// The median time of each side, after one round of warming up. Each round starts with the next side.
fn interleave(sides: usize, rounds: usize, mut time: impl FnMut(usize) -> Result<Vec<f64>>) -> Result<Vec<Seconds>> {
    let mut samples = vec![Vec::new(); sides];
    for round in 0..=rounds {
        for side in (0..sides).map(|turn| (round + turn) % sides) {
            samples[side].push(time(side)?);
        }
    }
    Ok(samples.iter().map(|samples| Seconds::of(&samples[1..])).collect())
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
    let mut rows = Vec::new();
    for (side, peer) in (1..).zip(peers) {
        let timing = |side: usize, seconds| Timing { seconds, level: sides[side].level.clone() };
        let row = |name, [ours, theirs]: [f64; 2], target| Row {
            krate,
            case: name,
            unit: case.unit.clone(),
            ours: timing(0, ours),
            peer: timing(side, theirs),
            peer_name: peer.name,
            target,
        };
        rows.push(row(case.name.clone(), [medians[0].whole, medians[side].whole], peer.target));
        if let (Some(ours), Some(theirs)) = (medians[0].at_dearest, medians[side].at_dearest) {
            rows.push(row(format!("{}, dearest stretch", case.name), [ours, theirs], peer.dearest_target));
        }
    }
    Ok(rows)
}

#[test]
fn stretches_give_their_sum_and_the_pace_of_the_dearest() {
    let rounds = [vec![1.0, 4.0, 1.0], vec![1.0, 3.0, 1.0], vec![50.0, 3.0, 1.0]];
    assert_eq!(Seconds::of(&rounds), Seconds { whole: 6.0, at_dearest: Some(12.0) });
}

#[test]
fn sides_take_turns_and_neither_the_warm_up_nor_an_outlier_counts() {
    let mut times = [[99.0, 1.0, 50.0, 2.0].into_iter(), [99.0, 6.0, 4.0, 5.0].into_iter()];
    let mut order = Vec::new();
    let medians = interleave(2, 3, |side| {
        order.push(side);
        times[side].next().map(|seconds| vec![seconds]).context("too many rounds")
    });
    assert_eq!(medians.unwrap(), [2.0, 5.0].map(|whole| Seconds { whole, at_dearest: None }));
    assert_eq!(order, [0, 1, 1, 0, 0, 1, 1, 0]);
    assert_eq!(median(&mut [4.0, 1.0, 2.0, 9.0]), 3.0);
}
