//! No module of the crate imports, by any way round, a module that imports it.
//!
//! A folder counts as one module to all that is outside it, so there is no circle between folders either. A module
//! depends on those that it declares, so a name must be imported from where it is defined, not from a re-export above.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::Path;

/// The path of a module from the crate's root.
type Module = Vec<String>;

/// The source of every file under a folder.
fn read_modules(folder: &Path, parent: &Module, sources: &mut BTreeMap<Module, String>) {
    for entry in fs::read_dir(folder).unwrap() {
        let path = entry.unwrap().path();
        let name = path.file_stem().unwrap().to_str().unwrap();
        let mut module = parent.clone();
        if name != "mod" && name != "lib" {
            module.push(name.into());
        }
        if path.is_dir() {
            read_modules(&path, &module, sources);
        } else {
            sources.insert(module, fs::read_to_string(path).unwrap());
        }
    }
}

/// Every path in a file that starts with `crate` or `super`, in a `use` line or not, with braces expanded.
fn paths_in(source: &str) -> Vec<Vec<String>> {
    // Unit tests come last in a file, and may import anything.
    let code = source.split("#[cfg(test)]\nmod ").next().unwrap();
    let code: String = code.lines().flat_map(|line| [line.split("//").next().unwrap(), " "]).collect();
    let code = code.replace("pub(in crate::", "");
    let spaced = code.replace("::", " :: ").replace(|c: char| "()[]<>&;=!|".contains(c), " ; ");
    let spaced = spaced.replace('{', " { ").replace('}', " } ").replace(',', " , ");
    let mut tokens = spaced.split_whitespace().peekable();

    let mut paths = Vec::new();
    while let Some(token) = tokens.next() {
        if matches!(token, "crate" | "super") && tokens.peek() == Some(&"::") {
            read_tree(vec![token.into()], &mut tokens, &mut paths);
        }
    }
    paths
}

/// Reads on from the start of a path, to its end or those of all its branches.
fn read_tree<'a>(
    mut path: Vec<String>,
    tokens: &mut std::iter::Peekable<impl Iterator<Item = &'a str>>,
    paths: &mut Vec<Vec<String>>,
) {
    while tokens.next_if_eq(&"::").is_some() {
        let name = tokens.next().unwrap();
        if name != "{" {
            path.push(name.into());
            continue;
        }
        while let Some(name) = tokens.next().filter(|&token| token != "}") {
            match name {
                "," => {}
                "as" => _ = tokens.next(),
                _ => read_tree([&path[..], &[name.into()]].concat(), tokens, paths),
            }
        }
        return;
    }
    paths.push(path);
}

/// The deepest module that a path in `from` names.
fn resolve(from: &Module, path: &[String], sources: &BTreeMap<Module, String>) -> Module {
    let mut module = from.clone();
    for name in path {
        match name.as_str() {
            "crate" => module.clear(),
            "super" => _ = module.pop(),
            _ => module.push(name.clone()),
        }
    }
    while !sources.contains_key(&module) {
        module.pop();
    }
    module
}

/// The modules that are on a circle, or between two.
fn modules_in_circles(sources: &BTreeMap<Module, String>) -> BTreeSet<String> {
    let mut edges = BTreeSet::new();
    for (from, source) in sources {
        if let [parent @ .., _] = &from[..] {
            edges.insert((parent.to_vec(), from.clone()));
        }
        for to in paths_in(source).iter().map(|path| resolve(from, path, sources)).filter(|to| to != from) {
            // Both ends are cut just below the folder that they share. An import from above is left whole.
            let shared = from.iter().zip(&to).take_while(|(a, b)| a == b).count();
            let cut = |module: &Module| module.iter().take(shared + 1).cloned().collect::<Module>();
            edges.insert((if shared == to.len() { from.clone() } else { cut(from) }, cut(&to)));
        }
    }

    // An edge that nothing leads to, or that leads on to nothing, is on no circle. Remove those until none is left.
    loop {
        let (starts, ends): (BTreeSet<_>, BTreeSet<_>) = edges.iter().cloned().unzip();
        let count = edges.len();
        edges.retain(|(from, to)| ends.contains(from) && starts.contains(to));
        if edges.len() == count {
            return starts.iter().map(|module| format!("crate::{}", module.join("::"))).collect();
        }
    }
}

#[test]
fn the_crate_has_no_circle() {
    let mut sources = BTreeMap::new();
    read_modules(&Path::new(env!("CARGO_MANIFEST_DIR")).join("src"), &Module::new(), &mut sources);
    assert!(sources.values().flat_map(|source| paths_in(source)).count() > 100, "the imports have not been read");
    let circles = modules_in_circles(&sources);
    assert!(circles.is_empty(), "move what these need of each other into a module of its own: {circles:?}");
}

#[test]
fn each_kind_of_circle_is_found() {
    let has_circle = |a: &str, b: &str, c: &str| {
        let files = [("", ""), ("a", a), ("f", ""), ("f b", b), ("f c", c)];
        let module = |path: &str| path.split_whitespace().map(String::from).collect();
        let sources = files.into_iter().map(|(path, source)| (module(path), source.into())).collect();
        !modules_in_circles(&sources).is_empty()
    };
    assert!(!has_circle("", "use super::c::C;\nuse crate::a::A;", "use crate::a::{self, A}; // super::b::B"));
    assert!(has_circle("", "use super::c::C;", "use crate::f::b::B;"), "two files");
    assert!(has_circle("use crate::f::b::B;", "", "use crate::a::A;"), "a file and a folder");
    assert!(has_circle("use crate::A;", "", ""), "a re-export of the root");
    assert!(has_circle("", "use super::C;", ""), "a re-export of a folder");
    assert!(has_circle("use crate::f::B;", "use crate::{\n    f::c::C as D,\n    a::{A, E},\n};", ""), "nested braces");
    assert!(has_circle("fn f() { g(crate::f::b::h()) }", "use crate::a::f;", ""), "a path in an expression");
}
