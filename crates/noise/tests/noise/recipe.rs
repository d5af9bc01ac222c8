//! Recipes against their parts, and their stored form.

use std::array::from_fn;

use lite_noise::recipe::{Field, Node, Recipe};
use lite_noise::{CellValue, Fractal, InstructionSet, Kind, Metric, Noise2, NoiseOptions, Region, ThreadPool, Warp};

use crate::support::{Random, bits, law, places};

fn part(channel: u32) -> NoiseOptions {
    NoiseOptions::default().with_frequency(0.05).with_octaves(2).with_channel(channel)
}

fn build(node: Node) -> Field<2> {
    Recipe::new(node).build(9).unwrap()
}

fn fill<const D: usize>(field: &Field<D>, grid: Region<D>) -> Vec<f32> {
    let mut values = vec![f32::NAN; places(grid).count()];
    field.fill(grid, &mut values).unwrap();
    values
}

/// What the fixtures hold.
fn islands() -> Recipe {
    let noise = |frequency, channel| NoiseOptions::default().with_frequency(frequency).with_channel(channel);
    let uplift = Node::from(noise(0.004, 1).with_octaves(2)).remap([-0.1, 0.5], [0.0, 1.0]);
    let hills = noise(0.008, 2).with_kind(Kind::Perlin).with_octaves(5).with_fractal(Fractal::SlopeDamped);
    let plates = noise(0.03, 0).with_kind(Kind::Cellular).with_cell_value(CellValue::Difference);
    let low =
        Node::from(hills.with_damping(0.5)) + Node::from(0.1) * plates.with_metric(Metric::Manhattan).with_jitter(0.8);
    let ridges = noise(0.006, 5).with_octaves(6).with_lacunarity(2.1).with_gain(0.45).with_fractal(Fractal::Ridged);
    let shifts = [
        noise(0.02, 3).with_kind(Kind::Value).with_period([4096.0; 2]),
        noise(0.02, 4).with_warp(Warp::default().with_strength(5.0).with_frequency(0.05).with_octaves(2)),
    ];
    let high = Node::from(-0.6).max(Node::from(0.9).min(ridges)).warp(shifts, 12.0);
    Recipe::new(low.blend(high, uplift).smooth_curve([[-1.0, -1.0], [-0.1, -0.35], [0.1, -0.25], [0.9, 1.0]]))
}

#[test]
fn each_node_does_what_it_says() {
    let noises = [0, 1, 2].map(|channel| Noise2::new(9, part(channel)).unwrap());
    let first = || Node::from(part(0));
    for point in Random(1).points::<2>(300, 1000.0) {
        let [a, b, c] = noises.each_ref().map(|noise| noise.sample(point));
        let moved = [point[0] + 7.0 * f64::from(b), point[1] + 7.0 * f64::from(c)];
        let cases = [
            (first() + part(1) + 0.25, a + b + 0.25),
            (first() * part(1) * -3.0, a * b * -3.0),
            (first().min(part(1)), a.min(b)),
            (first().max(part(1)), a.max(b)),
            (first().remap([0.0, 0.5], [10.0, 9.0]), 10.0 - 2.0 * a),
            (
                first().curve([[-0.5, 1.0], [0.0, 0.0], [0.25, 1.0]]),
                (if a < 0.0 { -2.0 * a } else { 4.0 * a }).min(1.0),
            ),
            (first().smooth_curve([[0.0, 0.0], [1.0, 1.0]]), a.max(0.0).powi(2) * (3.0 - 2.0 * a)),
            (first().blend(part(1), part(2)), a + (b - a) * c.max(0.0)),
            (first().warp([part(1), part(2)], 7.0), noises[0].sample(moved)),
            (first().warp([part(1)], 7.0), noises[0].sample([moved[0], point[1]])),
        ];
        for (node, expected) in cases {
            let field = build(node.clone());
            let value = field.sample(point);
            let [low, high] = field.range();
            assert!(
                (value - expected).abs() < 2e-6 && (low..=high).contains(&value),
                "{value} for {expected}: {node:?}"
            );
        }
    }
}

#[test]
fn a_smooth_curve_meets_its_points_without_corners_or_overshoot() {
    let points = [[-1.0, 0.0], [-0.5, 0.1], [0.0, 2.0], [0.5, 2.0], [1.0, -1.0]];
    let at = |input: f32| build(Node::from(input).smooth_curve(points)).sample([0.0; 2]);
    for [input, output] in points {
        assert!((at(input) - output).abs() < 1e-6);
        assert!((at(input + 1e-3) - 2.0 * output + at(input - 1e-3)).abs() < 1e-4, "a corner at {input}");
    }
    assert!((0..100_u8).map(|n| at(f32::from(n) / 100.0 - 1.0)).is_sorted());
}

law! {
    fn every_way_of_sampling_a_recipe_agrees<D in 2, 3>() {
        let field = islands().build::<D>(3).unwrap();
        let pool = ThreadPool::new(3).unwrap();
        let grid = Region::new([2_000_000_000; D], from_fn(|axis| [131, 70, 2][axis])).with_stride(3);
        let whole = fill(&field, grid);
        let points: Vec<_> = places(grid).map(|place| place.map(|x| x as f64)).collect();
        let singles: Vec<_> = points.iter().map(|&point| field.sample(point)).collect();
        assert!(whole.iter().zip(&singles).all(|(a, b)| (a - b).abs() < 1e-5));
        InstructionSet::with_each(|set| {
            let mut values = vec![0.0; whole.len()];
            field.sample_slice(&points, &mut values).unwrap();
            assert!(bits(&values) == bits(&singles), "{set}");
            field.fill_parallel(&pool, grid, &mut values).unwrap();
            assert!(bits(&values) == bits(&whole), "{set}");
            for width in [0, 1, 70] {
                let strip = Region::new([0; _], from_fn(|axis| if axis == 0 { width } else { 1 })).with_stride(3);
                assert_eq!(fill(&field, strip.with_origin(places(grid).nth(140).unwrap())), whole[140..][..width as usize]);
            }
        });
        assert!(field.fill(grid, &mut [0.0]).is_err() && field.sample_slice(&points, &mut [0.0]).is_err());
    }
}

#[test]
fn the_deepest_recipe_fits_its_stated_stack() {
    // As many levels as there may be, and under them as many buffers and as long a chain as the nodes allow.
    let chain = (0..110).fold(Node::from(part(1)), |node, _| Node::from(0.5).min(node));
    let recipe = Recipe::new((1..Recipe::MAX_DEPTH).fold(chain, |node, _| node.warp([part(0)], 1.0)));
    let thread = std::thread::Builder::new().stack_size(400_000);
    let work = move || fill(&recipe.build::<4>(0).unwrap(), Region::new([0; 4], [40, 40, 1, 1]));
    let values = thread.spawn(work).unwrap().join().unwrap();
    assert!(values.iter().all(|value| value.abs() <= 1.0));
}

#[test]
fn a_bad_recipe_is_refused_with_the_path_to_its_fault() {
    let noise = || Node::from(part(0));
    let cases = [
        (noise() + noise().blend(part(1).with_octaves(40), 0.5), "root.add[1].blend.to: octaves is 40; use 1 to 32"),
        (Node::Min(vec![]), "root: the number of inputs is 0; use 1 to 255"),
        (noise().max(f32::NAN), "root.max[1]: a value that the node can take is NaN; use -1e18 to 1e18"),
        (noise() * 1e17 * 1e17 * 0.0, "root: a value that the node can take is"),
        (noise().remap([1.0; 2], [0.0, 1.0]), "root: the gap between the ends of `from` is 0;"),
        (
            Node::from(0.0).remap([0.0, 1e-17], [-1e17, 1e17]) + Node::from(1e17).remap([0.0, 1e-17], [0.0, 1e17]),
            "root.add[1]: a value",
        ),
        (noise().curve([[0.0, 0.0]]), "root: the curve's number of points is 1; use 2 to 32"),
        (noise().curve([[0.5, 0.0], [0.0, 1.0]]), "root: the rise from one input of the curve to the next is -0.5;"),
        (noise().warp([0.0; 5], 1.0), "root: the warp's number of shifts is 5; use 1 to 4"),
        ((0..200).fold(noise(), |sum, _| sum + noise() * 0.5), "the recipe is too large; use at most 256 nodes"),
        ((0..16).fold(noise(), |node, _| node.warp([0.0], 1.0)), "warp.input: nested too deep; put at most 15 warps,"),
    ];
    for (node, message) in cases {
        let error = Recipe::new(node).build::<2>(0).unwrap_err().to_string();
        assert!(error.contains(message), "{error}");
    }
}

#[test]
fn the_fixtures_of_version_1_open_whole() {
    let read =
        |name| std::fs::read_to_string(format!("{}/../../goldens/noise/fixtures/{name}", env!("CARGO_MANIFEST_DIR")));
    assert_eq!(toml::from_str::<Recipe>(&read("recipe-v1.toml").unwrap()).unwrap(), islands());
    assert_eq!(serde_json::from_str::<Recipe>(&read("recipe-v1.json").unwrap()).unwrap(), islands());
}

#[test]
fn a_recipe_survives_being_written() {
    assert_eq!(toml::from_str::<Recipe>(&toml::to_string(&islands()).unwrap()).unwrap(), islands());
    assert_eq!(serde_json::from_str::<Recipe>(&serde_json::to_string(&islands()).unwrap()).unwrap(), islands());
}

#[test]
fn a_misspelt_or_newer_file_is_refused() {
    for (text, message) in [
        (r#"{"version": 2, "root": {"erode": {}}}"#, "has version 2"),
        (r#"{"root": {"constant": 1}}"#, "missing field `version`"),
        (r#"{"version": 1, "root": {"noise": {"octave": 3}}}"#, "unknown field `octave`"),
        (r#"{"version": 1, "root": {"noise": {"kind": "worley"}}}"#, r#""worley": unknown kind; use simplex"#),
        (r#"{"version": 1, "root": {"noise": {"period": [1, 2, 3, 4, 5]}}}"#, "at most four lengths"),
        (r#"{"version": 1, "root": {"noise": {"octaves": 2.5}}}"#, "`2.5`, expected a whole number"),
        (r#"{"version": 1, "root": {"noise": {"channel": -1.0}}}"#, "expected a whole number"),
        (r#"{"version": 1, "root": {"coordinate": "up"}}"#, "unknown axis; use x, y, z or w"),
        (r#"{"version": 1, "named": {"a": {"constant": 1}, "a": {"constant": 2}}}"#, r#"two nodes are named "a""#),
    ] {
        let error = serde_json::from_str::<Recipe>(text).unwrap_err().to_string();
        assert!(error.contains(message), "{error}");
    }
}

#[test]
fn a_list_in_the_wrong_shape_is_refused_in_toml() {
    for (root, message) in [
        ("remap = { input.constant = 0, from = [0, 1, 2], to = [0, 1] }", "length 3, expected a list of two"),
        ("remap = { input.constant = 0, from = [0, 1], to = [0, 1, 2, 3] }", "length 4, expected a list of two"),
        ("remap = { input.constant = 0, from = [0], to = [0, 1] }", "length 1, expected a list of two"),
        ("curve = { input.constant = 0, points = [[0, 0], [1, 1, 2, 0]] }", "length 4, expected a list of two"),
        ("rotate = { input.constant = 0, degrees = 1, axes = ['x', 'y', 'z'] }", "expected a list of two axes"),
        ("noise.warp = [10, 20]", "a table of named options"),
        ("noise = ['perlin', 3]", "a table of named options"),
    ] {
        let error = toml::from_str::<Recipe>(&format!("version = 1\nroot.{root}")).unwrap_err().to_string();
        assert!(error.contains(message), "{error}");
    }
}

#[test]
fn a_whole_number_may_have_a_decimal_point() {
    let expected =
        Recipe::new(NoiseOptions::default().with_octaves(3).with_channel(7).with_warp(Warp::default()).into());
    let toml = "version = 1.0\nroot.noise = { octaves = 3.0, channel = 7e0, warp.octaves = 1.0 }";
    let json = r#"{"version": 1.0, "root": {"noise": {"octaves": 3.0, "channel": 7e0, "warp": {"octaves": 1.0}}}}"#;
    assert_eq!(toml::from_str::<Recipe>(toml).unwrap(), expected);
    assert_eq!(serde_json::from_str::<Recipe>(json).unwrap(), expected);
}
