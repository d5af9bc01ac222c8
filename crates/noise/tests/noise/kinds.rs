//! Every `Kind` is a noise of its own, can be named in a recipe, and is in the manual.

use std::fmt::Debug;

use lite_noise::recipe::Recipe;
use lite_noise::{CellValue, Fractal, Kind, Metric, Noise, Noise2, Noise4, NoiseOptions, Region};

use crate::support::{Random, bits, fill, law, plain_kinds, sample_all};

const README: &str = include_str!("../../README.md");
const MANUAL: &str = include_str!("../../../../docs/guides/noise.md");

law! {
    fn no_two_kinds_give_the_same_noise<D in 2, 3>() {
        let points = Random(1).points::<D>(64, 1e4);
        let mut seen = Vec::new();
        for options in plain_kinds::<D>() {
            let noise = Noise::<D>::new(1, options).unwrap();
            for values in [sample_all(&noise, &points), fill(&noise, Region::new([0; D], [4; D]))] {
                assert!(!seen.contains(&values), "{} repeats an earlier kind", options.kind);
                seen.push(values);
            }
        }
    }
}

#[test]
fn a_recipe_can_name_every_kind() {
    let points = Random(2).points::<2>(64, 1e4);
    for &kind in Kind::ALL {
        let recipe: Recipe = toml::from_str(&format!("version = 1\nroot.noise.kind = '{kind}'")).unwrap();
        let mut values = vec![f32::NAN; points.len()];
        recipe.build::<2>(1).unwrap().sample_slice(&points, &mut values).unwrap();
        let noise = Noise2::new(1, NoiseOptions::new(kind)).unwrap();
        assert_eq!(bits(&values), bits(&sample_all(&noise, &points)), "{kind}");
    }
}

#[test]
fn the_manual_has_a_row_for_every_kind_with_its_dimensions() {
    for &kind in Kind::ALL {
        let has_4d = Noise4::new(0, NoiseOptions::new(kind)).is_ok();
        let row = format!("\n| `{kind:?}` | {} |", if has_4d { "2, 3, 4" } else { "2, 3" });
        assert!(MANUAL.contains(&row), "docs/guides/noise.md lacks the row {row}");
        let introduction = README.lines().find(|line| line.starts_with("| describe ")).unwrap();
        assert!(introduction.to_lowercase().contains(&kind.to_string()), "README.md does not list {kind}");
    }
}

#[test]
fn the_manual_lists_every_other_choice() {
    fn assert_listed(option: &str, choices: &[impl Debug]) {
        let row = MANUAL.lines().find(|line| line.starts_with(&format!("| `{option}` |"))).unwrap();
        for choice in choices {
            assert!(
                row.contains(&format!("`{choice:?}`")),
                "docs/guides/noise.md does not list {choice:?} under {option}"
            );
        }
    }
    assert_listed("fractal", Fractal::ALL);
    assert_listed("cell_value", CellValue::ALL);
    assert_listed("metric", Metric::ALL);
}
