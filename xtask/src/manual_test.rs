//! Holds the manual short, linked up and tested.

use std::fs;
use std::path::{Path, PathBuf};

use glob::Pattern;
use pulldown_cmark::{Event, Options, Parser, Tag, TagEnd};
use walkdir::{DirEntry, WalkDir};

use crate::{crates, tools};

/// What a newcomer can read in two hours. Detail belongs in the rustdoc.
const MOST_WORDS: usize = 26_000;
const PROFILE: &str = "[profile.dev.package.\"*\"]\nopt-level = 3\ndebug-assertions = false\noverflow-checks = false\n";

/// Folders that builds and tools make.
const GENERATED: [&str; 4] = [".git", "target", "node_modules", "dist"];

/// The repository's files that match one of these patterns, each with its text. A `*` matches any part of a path.
fn files(patterns: &[&str]) -> Vec<(PathBuf, String)> {
    let patterns: Vec<_> = patterns.iter().map(|pattern| Pattern::new(pattern).unwrap()).collect();
    let is_ours = |entry: &DirEntry| !GENERATED.iter().any(|name| entry.file_name() == *name);
    let mut files = Vec::new();
    for entry in WalkDir::new(tools::root()).min_depth(1).into_iter().filter_entry(is_ours) {
        let path = entry.unwrap().into_path();
        if patterns.iter().any(|pattern| pattern.matches_path(path.strip_prefix(tools::root()).unwrap())) {
            let text = fs::read_to_string(&path).unwrap();
            files.push((path, text));
        }
    }
    assert!(!files.is_empty(), "no file matches {patterns:?}");
    files
}

fn events(page: &str) -> Parser<'_> {
    Parser::new_ext(page, Options::ENABLE_TABLES)
}

/// The anchors that GitHub gives a page's headings.
fn anchors(page: &str) -> Vec<String> {
    let mut anchors = Vec::new();
    let mut title = String::new();
    for event in events(page) {
        match event {
            Event::Start(Tag::Heading { .. }) => title.clear(),
            Event::Text(text) | Event::Code(text) => title.push_str(&text),
            Event::End(TagEnd::Heading(_)) => {
                title.retain(|letter| letter.is_alphanumeric() || " -_".contains(letter));
                anchors.push(title.to_lowercase().replace(' ', "-"));
            }
            _ => {}
        }
    }
    anchors
}

/// The links and pictures of a page that lead into the repository: a file, and perhaps an anchor.
fn links(path: &Path, page: &str) -> Vec<(PathBuf, Option<String>)> {
    let targets = events(page).filter_map(|event| match event {
        Event::Start(Tag::Link { dest_url, .. } | Tag::Image { dest_url, .. }) => Some(dest_url),
        _ => None,
    });
    let locate = |file: &str| if file.is_empty() { path.into() } else { path.with_file_name(file) };
    // A colon marks a web address or a path of rustdoc's.
    let local = targets.filter(|target| !target.contains(':'));
    local
        .map(|target| match target.split_once('#') {
            Some((file, anchor)) => (locate(file), Some(anchor.into())),
            None => (locate(&target), None),
        })
        .collect()
}

#[test]
fn the_manual_stays_short() {
    let words: usize = files(&["docs/*.md"]).iter().map(|(_, page)| page.split_whitespace().count()).sum();
    assert!(words < MOST_WORDS, "docs has {words} words; cut it to under {MOST_WORDS}");
}

#[test]
fn every_link_leads_somewhere() {
    let mut broken = Vec::new();
    for (path, page) in files(&["*README.md", "CHANGELOG.md", "docs/*.md"]) {
        for (file, anchor) in links(&path, &page) {
            let has_anchor = |anchor| anchors(&fs::read_to_string(&file).unwrap()).contains(anchor);
            if !file.exists() || !anchor.as_ref().is_none_or(has_anchor) {
                broken.push((path.clone(), file, anchor));
            }
        }
    }
    assert!(broken.is_empty(), "{broken:#?}");
}

#[test]
fn the_index_leads_to_every_page() {
    let indexes = files(&["docs/README.md", "docs/benchmarks/README.md"]);
    let listed: Vec<_> = indexes.iter().flat_map(|(path, page)| links(path, page)).map(|(file, _)| file).collect();
    for (path, _) in files(&["docs/*/*.md"]) {
        assert!(listed.contains(&path), "list {} in docs/README.md", path.display());
    }
}

#[test]
fn every_page_that_the_code_names_exists() {
    let mut missing = Vec::new();
    for (path, text) in files(&["*.rs", "*.wgsl", "*.md", "*.toml", "*.ts", "*.mjs", "*.cjs", "*.h", "*.cs", ".ci/*"]) {
        let words = text.split(|letter: char| !letter.is_alphanumeric() && !"/.-_".contains(letter));
        for word in words.map(|word| word.trim_end_matches('.')) {
            if word.starts_with("docs/") && word.ends_with(".md") && !tools::root().join(word).exists() {
                missing.push((path.clone(), word.to_owned()));
            }
        }
    }
    assert!(missing.is_empty(), "{missing:#?}");
}

#[test]
fn every_page_with_rust_in_it_is_tested() {
    let sources = files(&["*.rs"]);
    for (path, page) in files(&["docs/*.md"]) {
        let inclusion = format!("{}\")", path.strip_prefix(tools::root()).unwrap().display()).replace('\\', "/");
        let is_included = sources.iter().any(|(_, source)| source.contains(&inclusion));
        let has_rust = page.contains("```rust");
        assert!(is_included || !has_rust, "include {} in examples/cli/src/manual", path.display());
    }
}

/// `cargo xtask release` then checks that the lines work.
#[test]
fn every_first_example_says_how_to_make_a_debug_build_fast() {
    for (path, page) in files(&["README.md", "crates/*/README.md", "engines/bevy/README.md", "docs/tutorials/*.md"]) {
        assert!(page.replace('\r', "").contains(PROFILE), "{} lacks\n{PROFILE}", path.display());
    }
}

/// An archive holds only the crate's folder, so its docs could not be built.
#[test]
fn no_crate_includes_a_page_of_the_manual() {
    for (path, source) in files(&["crates/*/src/*.rs"]) {
        assert!(!source.contains("../docs/"), "{} includes a file from outside its crate", path.display());
    }
}

#[test]
fn published_docs_have_all_features() {
    for package in crates::packages().unwrap().iter().filter(|package| package["publish"].is_null()) {
        assert_eq!(package["metadata"]["docs"]["rs"]["all-features"], true, "{}", package["name"]);
    }
}
