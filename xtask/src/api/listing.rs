//! Turns rustdoc's JSON into one line for each thing that a program can rely on.

use std::collections::BTreeSet;
use std::fs;
use std::path::Path;

use anyhow::{Context, Result};
use serde_json::Value;

/// Traits that the compiler implements and that no program of a user names.
const UNPROMISED: [&str; 6] = ["Freeze", "StructuralPartialEq", "Unpin", "UnsafeUnpin", "UnwindSafe", "RefUnwindSafe"];

pub(super) fn read(json: &Path) -> Result<BTreeSet<String>> {
    let api = public_api::Builder::from_rustdoc_json(json).omit_blanket_impls(true).build();
    let api = api.context("cannot read rustdoc's JSON, whose format goes by the version of Rust; run .ci/install")?;
    // `public_api` gives the lines, and the raw JSON tells what it leaves out, such as which types can grow.
    let docs: Value = serde_json::from_slice(&fs::read(json)?)?;
    let index = &docs["index"];
    let own_crate = index[docs["root"].to_string()]["name"].as_str().context("rustdoc's JSON names no crate")?;
    let mut lines = BTreeSet::new();
    for public in api.items() {
        let item = &index[public.id().0.to_string()];
        let parent = public.parent_id().map_or(&Value::Null, |id| &index[id.0.to_string()]);
        // The list of fixed members below says the same, and says it of more kinds of item.
        let line = public.to_string().replace("#[non_exhaustive] ", "");
        let line = without_sibling_modules(&line, own_crate);
        if is_promise(item, parent) {
            lines.insert(match fixed_members(item, index) {
                Some(members) => format!("{line} {{ {} }}", members.join(", ")),
                None => line,
            });
        }
    }
    Ok(lines)
}

/// Shortens the paths of our other crates' types, such as `lite_automata::space::rect::Rect` to `lite_automata::Rect`.
///
/// rustdoc names a foreign type by the private module that defines it, which is free to move. The other crate's own
/// listing holds the type to its public path.
fn without_sibling_modules(line: &str, own_crate: &str) -> String {
    let is_in_path = |letter: char| letter.is_alphanumeric() || letter == '_' || letter == ':';
    let shorten = |word: &str| {
        let Some((krate, rest)) = word.split_once("::") else { return word.to_owned() };
        if !krate.starts_with("lite_") || krate == own_crate {
            return word.to_owned();
        }
        let from_type: Vec<_> = rest.split("::").skip_while(|name| name.starts_with(char::is_lowercase)).collect();
        format!("{krate}::{}", from_type.join("::"))
    };
    // Each word ends with the mark that follows it, which stays with its last name.
    line.split_inclusive(|letter| !is_in_path(letter)).map(shorten).collect()
}

fn is_promise(item: &Value, parent: &Value) -> bool {
    let block = &item["inner"]["impl"];
    if block.is_null() {
        // The line of a trait's `impl` stands for its functions.
        return item["inner"]["function"].is_null() || parent["inner"]["impl"]["trait"].is_null();
    }
    match block["trait"]["path"].as_str() {
        // That a type lacks a trait is no promise: it may gain it.
        Some(name) => block["is_negative"] != true && !UNPROMISED.contains(&name.rsplit("::").next().unwrap_or(name)),
        // The header of an inherent `impl` matters only for its bounds.
        None => block["generics"]["params"].as_array().is_some_and(|parameters| !parameters.is_empty()),
    }
}

/// The members of an item that cannot gain one without breaking a literal, a `match` or an `impl`.
fn fixed_members<'a>(item: &'a Value, index: &'a Value) -> Option<Vec<&'a str>> {
    if item["attrs"].as_array()?.contains(&"non_exhaustive".into()) {
        return None;
    }
    let (kind, inner) = item["inner"].as_object()?.iter().next()?;
    let members = match kind.as_str() {
        "enum" => &inner["variants"],
        "trait" => &inner["items"],
        "struct" if inner["kind"] == "unit" => return Some(Vec::new()),
        "struct" if inner["kind"]["plain"]["has_stripped_fields"] == false => &inner["kind"]["plain"]["fields"],
        "struct" => &inner["kind"]["tuple"],
        "variant" => &inner["kind"]["struct"]["fields"],
        _ => return None,
    };
    let members = members.as_array()?.iter().map(|id| &index[id.to_string()]);
    // A private field of a tuple has no name here, and so leaves the tuple open.
    members
        .filter(|member| member["inner"]["function"]["has_body"] != true)
        .map(|member| member["name"].as_str())
        .collect()
}

#[test]
fn only_the_modules_of_our_other_crates_are_left_out() {
    let line = "pub fn lite_a::b::f(x: &lite_c::d::e::T<lite_c::d::U>) -> core::option::Option<lite_a::b::V>";
    let short = "pub fn lite_a::b::f(x: &lite_c::T<lite_c::U>) -> core::option::Option<lite_a::b::V>";
    assert_eq!(without_sibling_modules(line, "lite_a"), short);
}
