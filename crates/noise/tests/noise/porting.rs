//! The table of `docs/reference/porting.md`, against figures measured on fastnoise-lite 1.1.1 and noise 0.9.0.
//!
//! Each library was sampled at 100,000 random points within 500 of the origin, at a frequency of 1 and otherwise with
//! its defaults. The figures are the 5th, 50th and 95th percentile, and the mean change over a step of (0.06, 0.08).
//!
//! Each row must match in 2D and 3D: the 5th, 50th and 95th percentile within 0.1, and the mean change over a tenth of
//! a feature within 15%.

use lite_noise::recipe::{Node, Recipe};
use lite_noise::{CellValue, Fractal, Kind, Metric, NoiseOptions};

use crate::support::{Random, mean};

/// How far a percentile may differ, and by what share the mean change may.
const VALUE_TOLERANCE: f32 = 0.1;
const CHANGE_TOLERANCE: f32 = 0.15;

fn measure<const D: usize>(recipe: &Recipe) -> [f32; 4] {
    let field = recipe.build::<D>(1).unwrap();
    let mut points = Random(1).points::<D>(20_000, 500.0);
    let [mut values, mut moved] = [(); 2].map(|()| vec![0.0; points.len()]);
    field.sample_slice(&points, &mut values).unwrap();
    for point in &mut points {
        point[0] += 0.06;
        point[1] += 0.08;
    }
    field.sample_slice(&points, &mut moved).unwrap();
    let change = mean(values.iter().zip(&moved).map(|(a, b)| (a - b).abs())) as f32;
    values.sort_by(f32::total_cmp);
    let [low, middle, high] = [5, 50, 95].map(|percent| values[values.len() * percent / 100]);
    [low, middle, high, change]
}

fn is_alike(ours: [f32; 4], theirs: [f32; 4]) -> bool {
    (0..3).all(|n| (ours[n] - theirs[n]).abs() <= VALUE_TOLERANCE)
        && (ours[3] / theirs[3] - 1.0).abs() <= CHANGE_TOLERANCE
}

/// The other library's name, our counterpart, and their figures in 2D and in 3D.
type Row = (&'static str, Node, [f32; 4], [f32; 4]);

#[track_caller]
fn check<const D: usize>(rows: impl IntoIterator<Item = Row>) {
    for (name, node, in_2d, in_3d) in rows {
        let ours = measure::<D>(&with_ridges(node));
        let theirs = if D == 2 { in_2d } else { in_3d };
        assert!(is_alike(ours, theirs), "{name} in {D}D: {ours:?} for {theirs:?}");
    }
}

/// Names the octaves of noise-rs's `RidgedMulti`, as the docs of `recipe` do.
fn with_ridges(root: Node) -> Recipe {
    let mut recipe = Recipe::new(root);
    let mut weight = Node::from(1.0);
    for octave in 0..6 {
        let perlin = of(Kind::Perlin).with_frequency(2.09_f64.powi(octave as i32)).with_channel(octave);
        recipe = recipe.with_named(octave.to_string(), (1.0 - Node::from(perlin).abs() * 1.33).power(2.0) * weight);
        weight = Node::named(octave.to_string()) * 0.5;
    }
    recipe
}

fn of(kind: Kind) -> NoiseOptions {
    NoiseOptions::new(kind).with_frequency(1.0)
}

fn cell(value: CellValue) -> Node {
    of(Kind::Cellular).with_cell_value(value).into()
}

/// `contrast` is that of its simplex noise over ours.
fn fast_noise_lite(contrast: f32) -> [Row; 12] {
    let simplex = |frequency| Node::from(of(Kind::Simplex).with_frequency(frequency)) * contrast;
    let three = of(Kind::Simplex).with_octaves(3);
    let ridged = 1.0 - (Node::from(three.with_fractal(Fractal::Billow)) + 1.0) * contrast;
    let nearest = || cell(CellValue::Nearest);
    let manhattan = Node::from(of(Kind::Cellular).with_metric(Metric::Manhattan));
    [
        ("OpenSimplex2", simplex(1.0), [-0.84, 0.0, 0.84, 0.209], [-0.72, 0.0, 0.72, 0.142]),
        ("OpenSimplex2S", simplex(0.9) * 0.8, [-0.67, 0.0, 0.67, 0.142], [-0.62, 0.01, 0.62, 0.114]),
        ("Perlin", of(Kind::Perlin).into(), [-0.51, 0.0, 0.52, 0.073], [-0.43, 0.0, 0.43, 0.055]),
        ("Value", of(Kind::Value).into(), [-0.7, 0.0, 0.71, 0.061], [-0.61, 0.0, 0.61, 0.052]),
        ("FBm", Node::from(three) * contrast, [-0.58, 0.0, 0.58, 0.183], [-0.47, 0.0, 0.47, 0.127]),
        ("Ridged", ridged, [-0.51, 0.05, 0.64, 0.282], [-0.28, 0.31, 0.74, 0.203]),
        ("EuclideanSq", nearest().power(2.0) - 1.0, [-0.98, -0.82, -0.41, 0.051], [-0.95, -0.74, -0.41, 0.047]),
        ("Distance", nearest() - 1.0, [-0.87, -0.57, -0.23, 0.06], [-0.77, -0.49, -0.23, 0.047]),
        ("Distance2", cell(CellValue::Second) - 1.0, [-0.62, -0.3, -0.01, 0.056], [-0.51, -0.28, -0.08, 0.043]),
        ("Distance2Sub", cell(CellValue::Difference) - 1.0, [-0.98, -0.78, -0.35, 0.08], [-0.99, -0.83, -0.47, 0.066]),
        ("Manhattan", manhattan - 1.0, [-0.84, -0.46, -0.04, 0.074], [-0.67, -0.24, 0.15, 0.074]),
        ("CellValue", cell(CellValue::Id), [-0.9, 0.0, 0.9, 0.083], [-0.9, 0.0, 0.9, 0.092]),
    ]
}

fn noise_rs() -> [Row; 10] {
    let simplex = |frequency| Node::from(of(Kind::Simplex).with_frequency(frequency));
    let six = of(Kind::Perlin).with_octaves(6).with_lacunarity(2.09);
    let billow = Node::from(six.with_fractal(Fractal::Billow));
    let ridges = Node::Add((0..6).map(|octave| Node::named(octave.to_string())).collect());
    let distance = Node::from(of(Kind::Cellular).with_jitter(0.7));
    [
        ("Simplex", simplex(0.87) * 0.74, [-0.62, 0.0, 0.63, 0.128], [-0.45, 0.0, 0.46, 0.086]),
        ("OpenSimplex", simplex(0.53) * 0.45, [-0.37, 0.0, 0.36, 0.046], [-0.3, 0.0, 0.3, 0.034]),
        ("SuperSimplex", simplex(0.87) * 0.83, [-0.68, 0.0, 0.68, 0.142], [-0.55, 0.0, 0.54, 0.1]),
        ("Perlin", Node::from(of(Kind::Perlin)) * 1.33, [-0.71, 0.0, 0.71, 0.101], [-0.52, 0.0, 0.51, 0.067]),
        ("Value", of(Kind::Value).into(), [-0.74, 0.0, 0.79, 0.064], [-0.67, 0.0, 0.69, 0.058]),
        ("Fbm", Node::from(six) * 1.33, [-0.42, 0.0, 0.42, 0.094], [-0.3, 0.0, 0.3, 0.064]),
        ("Billow", billow * 1.33 + 0.33, [-0.74, -0.34, 0.22, 0.153], [-0.8, -0.51, -0.1, 0.103]),
        ("RidgedMulti", ridges * 1.22 - 1.0, [-0.94, -0.22, 0.66, 0.223], [-0.72, 0.01, 0.76, 0.187]),
        ("Worley", cell(CellValue::Id), [-0.91, -0.02, 0.9, 0.081], [-0.91, -0.02, 0.91, 0.092]),
        ("Distance", distance * 2.0 - 1.0, [-0.75, -0.18, 0.38, 0.119], [-0.54, 0.01, 0.47, 0.094]),
    ]
}

#[test]
fn the_counterparts_of_fast_noise_lite_have_its_range_and_its_grain() {
    check::<2>(fast_noise_lite(1.0));
    check::<3>(fast_noise_lite(1.14));
    // Our fractal of the same name is not the counterpart.
    let ridged = of(Kind::Simplex).with_octaves(3).with_fractal(Fractal::Ridged);
    assert!(!is_alike(measure::<2>(&Recipe::new(ridged.into())), fast_noise_lite(1.0)[5].2));
}

#[test]
fn the_counterparts_of_noise_rs_have_its_range_and_its_grain() {
    check::<2>(noise_rs());
    check::<3>(noise_rs());
}
