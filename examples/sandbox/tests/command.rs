//! The sandbox's command line. The `.cjs` files beside this drive its window and its page.

use std::process::Command;

fn run(arguments: &[&str]) -> (bool, String) {
    let mut sandbox = Command::new(env!("CARGO_BIN_EXE_lite-sandbox"));
    let output = sandbox.args(arguments).env_remove("DISPLAY").env_remove("WAYLAND_DISPLAY").output().unwrap();
    (output.status.success(), String::from_utf8([output.stdout, output.stderr].concat()).unwrap())
}

#[test]
fn the_scripts_hash_depends_on_the_seed_alone() {
    let [first, again, other] = ["4", "4", "5"].map(|seed| run(&["--script", "--seed", seed]));
    assert!(first.0 && other.0 && first.1.trim().len() == 16 && first == again && first != other);
}

#[test]
fn mistakes_are_named() {
    for (arguments, says) in [(&["--seed", "-1"][..], "a seed is a whole number"), (&["--sand"], "usage:")] {
        let (succeeded, text) = run(arguments);
        assert!(!succeeded && text.contains(says), "{text}");
    }
}

#[test]
#[cfg(target_os = "linux")]
fn without_a_display_it_says_so() {
    let (succeeded, text) = run(&[]);
    assert!(!succeeded && text.starts_with("error: cannot open a window"), "{text}");
}
