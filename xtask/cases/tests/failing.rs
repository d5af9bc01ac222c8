//! `torture` and `conform` can fail.
#![cfg(all(feature = "host", feature = "cpu"))]

use std::fs;
use std::path::Path;
use std::process::Command;

use lite_cases::conform::{Conform, conform};

fn torture(variable: (&str, &str)) -> (bool, String) {
    let mut command = Command::new(env!("CARGO_BIN_EXE_lite-cases"));
    command.args(["torture", "cpu"]).env_remove("LITE_TORTURE_BREAK").env_remove("LITE_SIMD");
    let output = command.env(variable.0, variable.1).output().unwrap();
    (output.status.success(), String::from_utf8([output.stdout, output.stderr].concat()).unwrap())
}

#[test]
fn torture_fails_on_one_allocation_of_a_worker_thread() {
    let (passed, report) = torture(("LITE_TORTURE_BREAK", "0"));
    assert!(passed, "{report}");
    let (passed, report) = torture(("LITE_TORTURE_BREAK", "1"));
    assert!(!passed && report.contains(": 1 allocation(s)") && report.contains("1 hot path(s)"), "{report}");
}

#[test]
fn lite_simd_caps_the_level() {
    assert_eq!(torture(("LITE_SIMD", "scalar")), (true, "cpu        scalar  6 paths, 0 allocating\n".into()));
    let (passed, report) = torture(("LITE_SIMD", "mmx"));
    assert!(!passed && report.contains("LITE_SIMD: unknown instruction set"), "{report}");
}

fn square_roots(conform: &mut Conform) {
    conform.json("absent.json", |_, _| unreachable!());
    conform.json("roots.json", |file, tally| {
        for (input, roots) in serde_json::from_value::<Vec<(f64, Vec<f64>)>>(file.clone())? {
            tally.same_bits(input, &[input.sqrt()], &roots);
            tally.close(input, &[input.sqrt()], &roots, 1e-9);
        }
        Ok(())
    });
}

#[test]
fn conform_fails_on_a_wrong_value_a_bad_file_and_no_file() {
    let dir = Path::new(env!("CARGO_TARGET_TMPDIR")).join("conform");
    fs::create_dir_all(&dir).unwrap();
    let check = |dir: &Path| conform(&[("roots", square_roots)], dir).map_err(|error| error.to_string());
    let with = |vectors: &str| {
        fs::write(dir.join("roots.json"), vectors).unwrap();
        check(&dir)
    };
    assert_eq!(with("[[4, [2]], [2, [1.4142135623730951]]]"), Ok(()));
    for wrong in ["[[4, [2]], [2, [1.4142135623730954]]]", "[[0, [-0.0]]]", "[[4, [2, 2]]]", "[]", "[[4,"] {
        assert_eq!(with(wrong), Err("1 of 1 files failed".into()), "{wrong}");
    }
    assert!(check(&dir.join("nowhere")).unwrap_err().contains("found no reference file"));
}
