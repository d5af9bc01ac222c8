use std::{env, fmt, fs, thread};

use anyhow::{Result, ensure};
use lite_cpu::InstructionSet;
use serde_json::{Value, json};

use crate::Unit;

pub(crate) const HEADER: &str = "\
| crate | case | unit | ours (level) | peer (level) | peer's name | speedup | target |
|---|---|---|---|---|---|---|---|";

pub(crate) struct Timing {
    pub(crate) seconds: f64,
    pub(crate) level: String,
}

pub(crate) struct Row {
    pub(crate) krate: &'static str,
    pub(crate) case: String,
    pub(crate) unit: Unit,
    pub(crate) ours: Timing,
    pub(crate) peer: Timing,
    pub(crate) peer_name: &'static str,
    pub(crate) target: Option<f64>,
}

impl Row {
    fn speedup(&self) -> f64 {
        self.peer.seconds / self.ours.seconds
    }

    fn missed(&self) -> bool {
        self.target.is_some_and(|target| self.speedup() < target)
    }
}

/// Three significant digits, or all the digits before the point.
fn figure(value: f64) -> String {
    format!("{value:.*}", (2.0 - value.log10().floor()).clamp(0.0, 9.0) as usize)
}

impl fmt::Display for Row {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "| {} | {} | {} |", self.krate, self.case, self.unit.name)?;
        for side in [&self.ours, &self.peer] {
            write!(f, " {} ({}) |", figure(self.unit.of(side.seconds)), side.level)?;
        }
        write!(f, " {} | {} |", self.peer_name, figure(self.speedup()))?;
        match self.target {
            Some(target) => write!(f, " {} {} |", figure(target), if self.missed() { "MISSED" } else { "met" }),
            None => write!(f, " |"),
        }
    }
}

pub(crate) fn machine_stamp() -> String {
    let info = fs::read_to_string("/proc/cpuinfo").unwrap_or_default();
    let model = info.lines().find_map(|line| line.strip_prefix("model name")?.split_once(':'));
    format!(
        "{}, {} threads, {} {}, up to {}",
        model.map_or("unnamed processor", |(_, name)| name.trim()),
        thread::available_parallelism().map_or(1, usize::from),
        env::consts::ARCH,
        env::consts::OS,
        InstructionSet::available().last().unwrap_or(InstructionSet::Scalar),
    )
}

pub(crate) fn json(rows: &[Row]) -> String {
    let entry = |row: &Row| {
        json!({
            "crate": row.krate,
            "case": row.case,
            "unit": row.unit.name,
            "ours": row.unit.of(row.ours.seconds),
            "peer": row.unit.of(row.peer.seconds),
            "peer_name": row.peer_name,
            "speedup": row.speedup(),
        })
    };
    format!("{:#}\n", rows.iter().map(entry).collect::<Value>())
}

pub(crate) fn hold_to_targets(rows: &[Row]) -> Result<()> {
    ensure!(!rows.is_empty(), "every peer was skipped, so no target was checked");
    let missed: Vec<_> =
        rows.iter().filter(|row| row.missed()).map(|row| format!("{} beside {}", row.case, row.peer_name)).collect();
    ensure!(missed.is_empty(), "missed the target of {}", missed.join(", "));
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    /// We take a quarter of a second, and the peer takes one.
    fn row(unit: Unit, target: Option<f64>) -> Row {
        let ours = Timing { seconds: 0.25, level: "avx2".into() };
        let peer = Timing { seconds: 1.0, level: "native: avx512".into() };
        Row { krate: "automata", case: "rain".into(), unit, ours, peer, peer_name: "classic", target }
    }

    #[test]
    fn a_missed_target_shows_and_fails() {
        let [free, met, missed] =
            [None, Some(4.0), Some(4.1)].map(|target| row(Unit::milliseconds("step", 100), target));
        assert_eq!(
            missed.to_string(),
            "| automata | rain | ms/step | 2.50 (avx2) | 10.0 (native: avx512) | classic | 4.00 | 4.10 MISSED |"
        );
        assert!(met.to_string().ends_with("| 4.00 met |"));
        hold_to_targets(&[free, met]).unwrap();
        assert_eq!(hold_to_targets(&[missed]).unwrap_err().to_string(), "missed the target of rain beside classic");
        assert!(hold_to_targets(&[]).is_err());
    }

    #[test]
    fn the_json_has_the_promised_fields_and_a_rate_keeps_the_sense_of_speedup() {
        let written: Value = json(&[row(Unit::millions_per_second("cells", 2_000_000), None)]).parse().unwrap();
        let expected = json!([{
            "crate": "automata", "case": "rain", "unit": "million cells/s",
            "ours": 8.0, "peer": 2.0, "peer_name": "classic", "speedup": 4.0,
        }]);
        assert_eq!(written, expected);
    }
}
