//! The names by which presets, blends and spaces are parsed.

use crate::ColorError;

/// An array of what the `const fn` `$name` gives for each of `$all`.
macro_rules! names {
    ($all:expr, $name:ident) => {{
        let mut names = [""; $all.len()];
        let mut index = 0;
        while index < names.len() {
            names[index] = $all[index].$name();
            index += 1;
        }
        names
    }};
}
pub(crate) use names;

/// Where `name` is in `known`, whatever its letter case and the space around it.
pub(crate) fn find_name(kind: &'static str, known: &'static [&'static str], name: &str) -> Result<usize, ColorError> {
    known.iter().position(|each| each.eq_ignore_ascii_case(name.trim())).ok_or(ColorError::UnknownName { kind, known })
}
