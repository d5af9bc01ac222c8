use alloc::string::String;
use alloc::vec::Vec;
use core::fmt;

/// A mistake in [`Definitions`](crate::Definitions).
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct DefinitionError {
    /// The entry, such as `material "slime"` or `reaction 3`.
    pub entry: String,
    /// The field.
    pub field: String,
    /// What is wrong, and what to do.
    pub problem: String,
    /// The nearest name, where one is unknown and another is near.
    pub suggestion: Option<String>,
}

impl DefinitionError {
    pub(super) fn new(entry: &str, field: &str, problem: impl Into<String>) -> Self {
        Self { entry: entry.into(), field: field.into(), problem: problem.into(), suggestion: None }
    }

    pub(super) fn suggesting<'a>(self, unknown: &str, known: impl Iterator<Item = &'a str>) -> Self {
        let unknown: Vec<char> = unknown.chars().take(64).map(|letter| letter.to_ascii_lowercase()).collect();
        let nearest = known.map(|name| (edit_distance(&unknown, name), name)).min_by_key(|&(distance, _)| distance);
        let is_near = |&(distance, _): &(usize, _)| distance <= unknown.len().div_ceil(2);
        Self { suggestion: nearest.filter(is_near).map(|(_, name)| name.into()), ..self }
    }
}

/// Levenshtein's distance, whatever the letter case of `to`.
fn edit_distance(from: &[char], to: &str) -> usize {
    let mut row: Vec<usize> = (0..=from.len()).collect();
    for letter in to.chars().map(|letter| letter.to_ascii_lowercase()) {
        let mut diagonal = row[0];
        row[0] += 1;
        for (at, &own) in from.iter().enumerate() {
            let best = (diagonal + usize::from(own != letter)).min(row[at].min(row[at + 1]) + 1);
            diagonal = core::mem::replace(&mut row[at + 1], best);
        }
    }
    row[from.len()]
}

impl fmt::Display for DefinitionError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}, field {:?}: {}", self.entry, self.field, self.problem)?;
        self.suggestion.iter().try_for_each(|name| write!(f, " (did you mean {name:?}?)"))
    }
}

impl core::error::Error for DefinitionError {}
