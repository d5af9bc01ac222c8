//! The guide's examples are also those of the plug-ins' rustdoc, where they are compiled.

#[test]
fn each_example_of_the_guide_is_a_doctest() {
    let sources = [include_str!("../../src/draw/mod.rs"), include_str!("../../src/land/mod.rs")].concat();
    let docs: Vec<_> = sources.lines().filter_map(|line| line.strip_prefix("///")).map(str::trim).collect();

    let guide = include_str!("../../../../docs/guides/bevy.md");
    let examples: Vec<_> = guide.split("```rust,no_run").skip(1).filter_map(|rest| rest.split("```").next()).collect();
    assert!(!examples.is_empty());
    for example in examples {
        let lines: Vec<_> = example.trim().lines().map(str::trim).collect();
        assert!(docs.windows(lines.len()).any(|doctest| doctest == lines), "no rustdoc has this example:{example}");
    }
}
