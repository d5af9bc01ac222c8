//! The nodes of recipes that read the place, shape values or have names, and long chains of nodes.

use lite_noise::recipe::{Axis, Field, Node, Recipe};
use lite_noise::{InstructionSet, Noise3, NoiseOptions, Region};

use crate::support::{Random, bits, places};

fn part(channel: u32) -> NoiseOptions {
    NoiseOptions::default().with_frequency(0.05).with_channel(channel)
}

fn build(node: Node) -> Field<3> {
    Recipe::new(node).build(9).unwrap()
}

fn x() -> Node {
    Axis::X.into()
}

/// Checks a field against a formula, at single points, in a slice and on a grid, on every instruction set.
#[track_caller]
fn assert_follows(field: &Field<3>, tolerance: f64, formula: impl Fn([f64; 3]) -> f64) {
    let grid = Region::new([-100, -31, 7], [131, 27, 2]).with_stride(2);
    let points: Vec<_> = places(grid).map(|place| place.map(|at| at as f64)).collect();
    let singles: Vec<_> = points.iter().map(|&point| field.sample(point)).collect();
    let mut values = vec![0.0; points.len()];
    field.fill(grid, &mut values).unwrap();
    let [low, high] = field.range();
    for ((&point, &single), &of_grid) in points.iter().zip(&singles).zip(&values) {
        let expected = formula(point);
        for value in [single, of_grid] {
            let is_close = (f64::from(value) - expected).abs() <= tolerance * expected.abs().max(1.0);
            assert!(is_close && (low..=high).contains(&value), "{value} for {expected} at {point:?}");
        }
    }
    let grid_bits = bits(&values);
    InstructionSet::with_each(|set| {
        field.sample_slice(&points, &mut values).unwrap();
        assert!(bits(&values) == bits(&singles), "{set}");
        field.fill(grid, &mut values).unwrap();
        assert!(bits(&values) == grid_bits, "{set}");
    });
}

fn noise(channel: u32) -> impl Fn([f64; 3]) -> f64 {
    let noise = Noise3::new(9, part(channel)).unwrap();
    move |point| noise.sample(point).into()
}

#[test]
fn coordinates_and_distances_are_those_of_the_place() {
    assert_follows(&build(x() - Axis::Y - Node::from(Axis::Z) * 3.0), 0.0, |[x, y, z]| x - y - 3.0 * z);
    assert_follows(&build(Node::distance([3.0, -4.5])), 1e-6, |[x, y, _]| (x - 3.0).hypot(y + 4.5));
    assert_follows(&build(Node::distance([3.0, 0.0, 1.0, 9.0])), 1e-6, |[x, y, z]| (x - 3.0).hypot(y).hypot(z - 1.0));
    assert_eq!(build(Node::distance([2e9, -2e9])).sample([2e9 + 3.0, -2e9 + 4.0, 0.0]), 5.0);
}

#[test]
fn values_are_subtracted_folded_and_cut_into_terraces() {
    let [a, b] = [noise(0), noise(1)];
    assert_follows(&build(1.0 - (-Node::from(part(0)) - part(1)).abs()), 2e-5, |at| 1.0 - (a(at) + b(at)).abs());
    assert_eq!(build((Node::from(part(0)) + 0.5).abs()).range(), [0.0, 1.5]);
    assert_eq!(build((Node::from(part(0)) - 3.0).abs()).range(), [2.0, 4.0]);
    assert_follows(&build(x().terrace(6.0, 0.0)), 0.0, |[x, ..]| (x / 6.0).floor() * 6.0);
    assert_follows(&build(x().terrace(32.0, 0.25)), 1e-5, |[x, ..]| {
        let into_ramp = (x.rem_euclid(32.0) - 24.0).max(0.0) / 8.0;
        32.0 * ((x / 32.0).floor() + into_ramp.powi(2) * (3.0 - 2.0 * into_ramp))
    });
}

#[test]
fn a_power_keeps_the_sign_and_is_close_to_the_standard_library_s() {
    let mut random = Random(4);
    for exponent in [1.0 / 64.0, 0.5, 1.0, 1.7, 2.0, 3.0, 64.0_f32] {
        let field = build(x().power(exponent));
        assert_eq!([0.0, 1.0, -1.0].map(|x| field.sample([x, 0.0, 0.0])), [0.0, 1.0, -1.0]);
        for _ in 0..5000 {
            let value = (random.unit() * 40.0 - 20.0).exp2() as f32;
            let expected = f64::from(value).powf(exponent.into()).min(1e18);
            let error = f64::from(field.sample([-value, 0.0, 0.0])) + expected;
            assert!(error.abs() <= 1e-5 * expected + 1e-37, "{value} to the power of {exponent}");
        }
    }
    assert_follows(&build((x() * 0.01).power(1.5)), 1e-6, |[x, ..]| (x * 0.01).abs().powf(1.5).copysign(x));
}

#[test]
fn places_are_scaled_and_turned() {
    let a = noise(0);
    assert_follows(&build(Node::from(part(0)).scale([0.5, 0.0])), 0.0, |[x, _, z]| a([0.5 * x, 0.0, z]));
    for degrees in [30.0_f64, 100.0, -100.0, 575.0] {
        let (sin, cos) = degrees.to_radians().sin_cos();
        let turned = build(Node::from(part(0)).rotate(degrees, [Axis::Z, Axis::X]));
        assert_follows(&turned, 1e-5, |[x, y, z]| a([z * sin + x * cos, y, z * cos - x * sin]));
    }
    // Quarter turns are exact, and the outer motion moves the places first.
    assert_follows(&build(x().rotate(90.0, [Axis::X, Axis::Y]).scale([1.0, 3.0])), 0.0, |[_, y, _]| -3.0 * y);
}

#[test]
fn what_grows_without_end_stays_finite() {
    let steep =
        (x() * x() * x()).remap([0.0, 1e-17], [0.0, 1e17]) - Node::distance([0.0]).power(9.0).terrace(1e-17, 0.5);
    let field = build(steep.scale([1e18, 1.0]).rotate(45.0, [Axis::X, Axis::Y]));
    assert_eq!(field.range(), [-1e18, 1e18]);
    for far in [1e5, -1e30, f64::MAX, f64::INFINITY, f64::NAN] {
        assert!(field.sample([far, -far, 0.0]).abs() <= 1e18, "{far}");
    }
    assert_eq!(build(x() + Node::distance([3.0])).sample([f64::NAN; 3]), 3.0);
    assert_eq!(build(x().max(-2.0).min(5.0)).range(), [-2.0, 5.0]);
}

#[test]
fn a_named_node_is_worked_out_once_for_each_set_of_places() {
    // Each name uses the one before twice, so written out in full this would have 2^40 noises.
    let level = |n: u32| Node::named(n.to_string());
    let mut doubling = Recipe::new(level(40)).with_named("0", part(0));
    for n in 1..=40 {
        doubling = doubling.with_named(n.to_string(), (level(n - 1) + level(n - 1)) * 0.5);
    }
    assert_follows(&doubling.build(9).unwrap(), 1e-5, noise(0));

    let a = noise(0);
    let hills = || Node::named("hills");
    let root =
        hills() * (hills() + hills()).warp([hills(), 0.0.into(), 0.0.into(), x()], 1.0).scale([2.0, 1.0]) - hills();
    let field = Recipe::new(root).with_named("hills", part(0)).with_named("unused", f32::NAN).build(9).unwrap();
    assert_follows(&field, 5e-5, |at @ [x, y, z]| a(at) * 2.0 * a([2.0 * x + a([2.0 * x, y, z]), y, z]) - a(at));
    assert_eq!(format!("{field:?}").matches("Noise(").count(), 3);
}

#[test]
fn arithmetic_of_any_shape_meets_no_limit_of_depth() {
    let a = noise(0);
    let leaning_left = (0..60).fold(Node::from(part(0)), |node, _| node * 0.5 + 0.25);
    assert_follows(&build(leaning_left), 1e-6, |at| (0..60).fold(a(at), |value, _| value * 0.5 + 0.25));
    // Here every operand waits for the rest, so each needs a buffer of its own.
    let leaning_right = (0..127).fold(Node::from(Axis::Y), |node, _| x() - node);
    assert_follows(&build(leaning_right), 0.0, |[x, y, _]| x - y);
    let bounded = (0..100).fold(x(), |node, n| node.min(200.0 - n as f32));
    assert_follows(&build(bounded), 0.0, |[x, ..]| x.min(101.0));
}

#[test]
fn mistakes_in_these_nodes_are_named() {
    let named =
        |root: Node| Recipe::new(root).with_named("a", x() + Node::named("b")).with_named("b", Node::named("a"));
    for (recipe, message) in [
        (named(x() - Node::named("A")), "root.subtract[1]: no node is named \"A\"; add it under `named`"),
        (named(Node::named("a")), "named.b: \"a\" is made of itself"),
        (named(Node::named("a")).with_named("b", Node::named("b").scale([1.0; 2])), "named.b.scale.input: \"b\" is"),
        (named(Node::named("a")).with_named("b", x().power(-1.0)), "named.b: the exponent is -1; use 0.015625 to 64"),
        (named(Node::from(Axis::Z).abs()), "root.abs: the field has no z axis"),
        (named(x().rotate(1.0, [Axis::X, Axis::Z])), "root: the field has no z axis"),
        (named(x().rotate(1.0, [Axis::X; 2])), "root: the rotation has one axis twice"),
        (named(x().rotate(f64::NAN, [Axis::X, Axis::Y])), "root: the rotation's angle is NaN"),
        (named(x().scale([2.0])), "root: the scale's number of factors is 1; use 2 to 4"),
        (named(x().terrace(0.0, 0.0)), "root: the terrace's step is 0;"),
        (named(x().terrace(1.0, 2.0)), "root: the terrace's ramp is 2; use 0 to 1"),
        (named(Node::distance([])), "root: the point's number of coordinates is 0; use 1 to 4"),
        (named(Node::from(9.0).power(64.0)), "root: a value that the node can take is"),
    ] {
        let error = recipe.build::<2>(0).unwrap_err().to_string();
        assert!(error.starts_with(message), "{error}");
    }
}

/// What the fixture holds.
fn volcano() -> Recipe {
    let noise = |frequency, octaves, channel| Node::from(part(channel).with_frequency(frequency).with_octaves(octaves));
    let named = Node::named;
    let shifts = [noise(0.006, 5, 1), noise(0.006, 5, 2)];
    let eastwards = x().curve([[300.0, 0.0], [700.0, 0.7]]);
    Recipe::new(named("cone") + named("lowland") + -0.08)
        .with_named("from_rim", (named("from_middle") - 30.0).abs())
        .with_named("from_middle", Node::distance([512.0, 256.0]).warp(shifts, 45.0))
        .with_named("cone", named("from_rim").curve([[0.0, 1.0], [300.0, 0.0]]).power(2.5))
        .with_named("ridges", noise(0.012, 4, 3).scale([0.4, 1.0]).rotate(30.0, [Axis::X, Axis::Y]))
        .with_named("lowland", named("ridges").terrace(0.3, 0.4) * eastwards * (1.0 - named("cone")))
}

#[test]
fn the_fixture_with_these_nodes_opens_whole_and_survives_being_written() {
    let text = include_str!("../../../../goldens/noise/fixtures/recipe-v1-named.toml");
    assert_eq!(toml::from_str::<Recipe>(text).unwrap(), volcano());
    assert_eq!(toml::from_str::<Recipe>(&toml::to_string(&volcano()).unwrap()).unwrap(), volcano());
    assert_eq!(serde_json::from_str::<Recipe>(&serde_json::to_string(&volcano()).unwrap()).unwrap(), volcano());
    assert!(volcano().named().map(|(name, _)| name).eq(["cone", "from_middle", "from_rim", "lowland", "ridges"]));
    volcano().build::<2>(0).unwrap();
}
