use std::fmt;
use std::path::PathBuf;

use anyhow::{Context, Result, bail};
use lite_cpu::InstructionSet;

use crate::Rounds;

type Side = Box<dyn FnOnce(Rounds)>;

/// How the time of one call of the work is shown.
#[derive(Clone, Debug)]
pub struct Unit {
    pub(crate) name: String,
    scale: f64,
    is_rate: bool,
}

impl Unit {
    /// A rate, where one call handles `count` of `things`.
    #[must_use]
    pub fn millions_per_second(things: &str, count: usize) -> Self {
        Self { name: format!("million {things}/s"), scale: count as f64 / 1e6, is_rate: true }
    }

    /// The time of one `thing`, where one call does `count` of them.
    #[must_use]
    pub fn milliseconds(thing: &str, count: usize) -> Self {
        Self { name: format!("ms/{thing}"), scale: 1e3 / count as f64, is_rate: false }
    }

    /// As [`milliseconds`](Self::milliseconds).
    #[must_use]
    pub fn microseconds(thing: &str, count: usize) -> Self {
        Self { name: format!("us/{thing}"), scale: 1e6 / count as f64, is_rate: false }
    }

    /// As [`milliseconds`](Self::milliseconds).
    #[must_use]
    pub fn nanoseconds(thing: &str, count: usize) -> Self {
        Self { name: format!("ns/{thing}"), scale: 1e9 / count as f64, is_rate: false }
    }

    pub(crate) fn of(&self, seconds: f64) -> f64 {
        if self.is_rate { self.scale / seconds } else { self.scale * seconds }
    }
}

/// One piece of work, done by us and by each peer.
pub struct Case {
    pub(crate) name: String,
    pub(crate) unit: Unit,
    ours: Side,
    pub(crate) peers: Vec<Peer>,
}

impl Case {
    /// A case with our side. Its name must be unique within the crate.
    pub fn new(name: impl Into<String>, unit: Unit, ours: impl FnOnce(Rounds) + 'static) -> Self {
        Self { name: name.into(), unit, ours: Box::new(ours), peers: Vec::new() }
    }

    /// Adds a peer, which gets a row of its own.
    #[must_use]
    pub fn beside(mut self, peer: Peer) -> Self {
        self.peers.push(peer);
        self
    }

    pub(crate) fn serve(self, side: usize, shared: PathBuf) -> Result<()> {
        let source = match side.checked_sub(1) {
            None => Source::Ours(self.ours),
            Some(index) => self.peers.into_iter().nth(index).context("no such side")?.source,
        };
        let (level, side) = match source {
            Source::Ours(side) => (InstructionSet::active().to_string(), side),
            Source::Plain(side) => (format!("no flags: {}", compiled_level()), side),
            Source::Native(side) => (format!("native: {}", compiled_level()), side),
            Source::External(_) => bail!("that side is another program"),
        };
        side(Rounds { level, shared });
        Ok(())
    }
}

/// The level that the compiler was told to assume.
fn compiled_level() -> &'static str {
    let levels = [
        (cfg!(target_feature = "avx512f"), "avx512"),
        (cfg!(target_feature = "avx2"), "avx2"),
        (cfg!(target_feature = "sse4.2"), "sse"),
        (cfg!(target_feature = "sse2"), "sse2"),
        (cfg!(target_feature = "neon"), "neon"),
    ];
    levels.into_iter().find(|&(enabled, _)| enabled).map_or("scalar", |(_, name)| name)
}

pub(crate) enum Source {
    Ours(Side),
    Plain(Side),
    Native(Side),
    /// The environment variable that names the program.
    External(&'static str),
}

/// What a case is compared with.
pub struct Peer {
    pub(crate) name: &'static str,
    pub(crate) source: Source,
    pub(crate) target: Option<f64>,
    pub(crate) dearest_target: Option<f64>,
}

impl Peer {
    /// A peer at its best: built with `target-cpu=native`.
    pub fn native(name: &'static str, side: impl FnOnce(Rounds) + 'static) -> Self {
        Self { name, source: Source::Native(Box::new(side)), target: None, dearest_target: None }
    }

    /// A peer built as we are, with no flags.
    pub fn plain(name: &'static str, side: impl FnOnce(Rounds) + 'static) -> Self {
        Self { name, source: Source::Plain(Box::new(side)), target: None, dearest_target: None }
    }

    /// Other work of our own crates, such as the same step on one thread.
    pub fn ours(name: &'static str, side: impl FnOnce(Rounds) + 'static) -> Self {
        Self { name, source: Source::Ours(Box::new(side)), target: None, dearest_target: None }
    }

    /// A program built elsewhere, whose path is in the environment `variable`. It is skipped if that is unset.
    #[must_use]
    pub fn external(name: &'static str, variable: &'static str) -> Self {
        Self { name, source: Source::External(variable), target: None, dearest_target: None }
    }

    /// The least speedup over this peer. "Costs at most twice the peer" is 0.5.
    #[must_use]
    pub fn target(self, speedup: f64) -> Self {
        Self { target: Some(speedup), ..self }
    }

    /// The same for the dearest [stretch](Rounds::in_stretches) of each side.
    #[must_use]
    pub fn dearest_target(self, speedup: f64) -> Self {
        Self { dearest_target: Some(speedup), ..self }
    }

    pub(crate) fn is_native(&self) -> bool {
        matches!(self.source, Source::Native(_))
    }
}

impl fmt::Debug for Case {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Case").field("name", &self.name).field("peers", &self.peers).finish_non_exhaustive()
    }
}

impl fmt::Debug for Peer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Peer").field("name", &self.name).field("target", &self.target).finish_non_exhaustive()
    }
}
