//! The page's address, which keeps the view, the seeds, the places and the options.
//!
//! In `?view=map&seed=7&map.at=100,-40`, the first two fields are for all views, and the third is in the map's section.
//! What is at its default is left out.
//!
//! Anybody can write a link. So each value has a range, and one that is refused is never repeated on the screen.

use std::fmt::Display;
use std::ops::RangeInclusive;
use std::str::FromStr;

use anyhow::{Result, ensure};

/// Every option of every view together takes about half of this.
pub(crate) const MAX_BYTES: usize = 2048;
/// The version. Only an address of a later one will have to name it, as `format=2`.
const FORMAT: &str = "1";
pub(crate) const SEED_RULE: &str = "a seed is a whole number from 0 to 18446744073709551615";
pub(crate) const DEFAULT_SEED: u64 = 1;

/// Hands out the values of an address. A bad one counts as missing, and is remembered for [`Self::finish`].
pub(crate) struct AddressReader {
    fields: Vec<(String, String)>,
    /// With its dot, or empty.
    section: String,
    faults: Vec<String>,
}

impl AddressReader {
    /// Takes a whole link, or only what follows its question mark.
    pub(crate) fn new(link: &str) -> Self {
        let mut reader = Self { fields: Vec::new(), section: String::new(), faults: Vec::new() };
        if link.len() > MAX_BYTES {
            reader.faults.push(format!("it may have at most {MAX_BYTES} characters"));
            return reader;
        }
        let link = link.split_once('#').map_or(link, |(link, _fragment)| link);
        let query = link.split_once('?').map_or(link, |(_page, query)| query);
        reader.fields = form_urlencoded::parse(query.trim().as_bytes()).into_owned().collect();
        if reader.fields.iter().any(|(name, value)| name == "format" && value != FORMAT) {
            reader.fields.clear();
            reader.faults.push("it is of a newer format; update the sandbox".into());
        }
        reader
    }

    /// From now on, names are those of this section.
    pub(crate) fn enter(&mut self, section: &str) {
        self.section = format!("{section}.");
    }

    /// The value of a field, if `parse` accepts it. `rule` says what it would accept.
    pub(crate) fn get<T>(&mut self, name: &str, rule: &str, parse: impl FnOnce(&str) -> Option<T>) -> Option<T> {
        let name = format!("{}{name}", self.section);
        let (_, text) = self.fields.iter().rfind(|(key, _)| key.eq_ignore_ascii_case(&name))?;
        let value = parse(text.trim());
        if value.is_none() {
            self.faults.push(format!("{name}: {rule}"));
        }
        value
    }

    pub(crate) fn seed(&mut self) -> Option<u64> {
        self.get("seed", SEED_RULE, |text| text.parse().ok())
    }

    pub(crate) fn flag(&mut self, name: &str) -> Option<bool> {
        self.choice(name, &[(false, "0"), (true, "1")])
    }

    pub(crate) fn choice<T: Copy>(&mut self, name: &str, all: &[(T, &str)]) -> Option<T> {
        let names: Vec<_> = all.iter().map(|(_, label)| word(label)).collect();
        let find = |text: &str| names.iter().position(|name| *name == word(text));
        self.get(name, &format!("choose from {}", names.join(", ")), find).map(|index| all[index].0)
    }

    pub(crate) fn number<T: FromStr + PartialOrd + Display>(
        &mut self,
        name: &str,
        range: RangeInclusive<T>,
    ) -> Option<T> {
        let rule = format!("give a number from {} to {}", range.start(), range.end());
        self.get(name, &rule, |text| text.parse().ok().filter(|number| range.contains(number)))
    }

    /// Numbers with commas between, none of them further than `limit` from zero.
    pub(crate) fn place<const N: usize>(&mut self, name: &str, limit: f64) -> Option<[f64; N]> {
        let rule = format!("give {N} numbers from -{limit} to {limit}, with commas between");
        let parse = |text: &str| text.trim().parse().ok().filter(|number: &f64| number.abs() <= limit);
        self.get(name, &rule, |text| text.split(',').map(parse).collect::<Option<Vec<_>>>()?.try_into().ok())
    }

    /// Notes that the values of this section do not go together.
    pub(crate) fn refuse(&mut self, cause: &anyhow::Error) {
        self.faults.push(format!("{}*: {cause:#}", self.section));
    }

    /// Names all the values that were refused.
    pub(crate) fn finish(self) -> Result<()> {
        ensure!(self.faults.is_empty(), "some of the address was left out ({})", self.faults.join("; "));
        Ok(())
    }
}

/// Makes the part of an address that follows the question mark.
#[derive(Default)]
pub(crate) struct AddressWriter {
    fields: Vec<String>,
    /// With its dot, or empty.
    section: String,
}

impl AddressWriter {
    /// From now on, names are those of this section.
    pub(crate) fn enter(&mut self, section: &str) {
        self.section = format!("{section}.");
    }

    pub(crate) fn set(&mut self, name: &str, value: impl Display) {
        let encoded: String = form_urlencoded::byte_serialize(value.to_string().as_bytes()).collect();
        // A comma is safe in an address, and far easier to read than its code.
        self.fields.push(format!("{}{name}={}", self.section, encoded.replace("%2C", ",")));
    }

    pub(crate) fn changed<T: Display + PartialEq>(&mut self, name: &str, value: T, default: T) {
        if value != default {
            self.set(name, value);
        }
    }

    pub(crate) fn flag(&mut self, name: &str, value: bool, default: bool) {
        self.changed(name, u8::from(value), u8::from(default));
    }

    pub(crate) fn choice<T: PartialEq>(&mut self, name: &str, value: T, default: T, all: &[(T, &str)]) {
        if let Some((_, label)) = all.iter().find(|(listed, _)| *listed == value && value != default) {
            self.set(name, word(label));
        }
    }

    /// To two decimals.
    pub(crate) fn place<const N: usize>(&mut self, name: &str, place: [f64; N]) {
        self.set(name, place.map(|at| ((at * 100.0).round() / 100.0).to_string()).join(","));
    }

    pub(crate) fn finish(self) -> String {
        self.fields.join("&")
    }
}

/// A label as the address spells it: `Look around` is `look-around`.
fn word(label: &str) -> String {
    label.to_lowercase().replace([' ', '_'], "-")
}
