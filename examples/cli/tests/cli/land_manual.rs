//! Holds the manual's config files and its list of formats to the code.

use std::fs;
use std::path::Path;

use crate::support::Folder;

#[test]
fn the_configs_in_the_guide_can_be_exported() {
    let page = include_str!("../../../../docs/guides/shaping-terrain.md");
    let configs: Vec<_> = page.split("```toml").skip(1).filter_map(|rest| rest.split("```").next()).collect();
    assert!(!configs.is_empty());
    for config in configs {
        let folder = Folder::with("world.toml", config);
        folder.ok("noise --kind simplex --size 16x16 --out continent.png");
        folder.ok("terrain --config world.toml --region 0,0,8,8 --out map.png");
    }
}

#[test]
fn the_list_of_formats_names_every_fixture() {
    let page = include_str!("../../../../docs/reference/formats.md");
    let quoted: Vec<_> = page.split('`').skip(1).step_by(2).collect();
    // A name on the page may have one `*`, which stands for any text.
    let is_listed = |name: &str| {
        quoted.iter().any(|&pattern| match pattern.split_once('*') {
            Some((start, end)) => name.starts_with(start) && name.ends_with(end),
            None => name == pattern,
        })
    };
    for folder in fs::read_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join("../../goldens")).unwrap() {
        // Not every crate stores anything.
        for fixture in fs::read_dir(folder.unwrap().path().join("fixtures")).into_iter().flatten() {
            let name = fixture.unwrap().file_name().into_string().unwrap();
            assert!(is_listed(&name), "docs/reference/formats.md lacks the fixture {name}");
        }
    }
}
