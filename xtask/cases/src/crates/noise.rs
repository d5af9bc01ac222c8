use std::array::from_fn;
use std::hint::black_box;

use lite_noise::compat::{self, Field, Octaves, TileableField};
use lite_noise::recipe::{Axis, Node, Recipe};
use lite_noise::{CellValue, Fractal, Kind, Metric, Noise, Noise2, Noise3, NoiseOptions, Region, Warp};

use crate::{Goldens, Torture, noise_published, pools};

pub(super) fn goldens(goldens: &mut Goldens) {
    noise_goldens::<2>(goldens);
    noise_goldens::<3>(goldens);
    noise_goldens::<4>(goldens);
    wide_goldens::<2>(goldens);
    wide_goldens::<3>(goldens);
    let (plane, space) = (Noise2::new(42, layered()).unwrap(), Noise3::new(42, layered()).unwrap());
    goldens.hash("curl 2D", &points().map(|point| plane.curl(point)));
    goldens.hash("curl 3D", &points().map(|point| space.curl(point)));

    let (field, grid) = (recipe().build::<2>(42).unwrap(), Region::new([-30, 2_000_000_000], [100, 50]));
    let mut values = vec![0.0; 100 * 50];
    for pool in pools() {
        plane.fill_parallel(&pool, grid, &mut values).unwrap();
        goldens.hash("grid on threads", &values);
        field.fill_parallel(&pool, grid, &mut values).unwrap();
        goldens.hash("recipe grid", &values);
    }
    field.sample_slice(&points(), &mut values[..POINTS]).unwrap();
    goldens.hash("recipe points", &values[..POINTS]);
    goldens.hash("recipe points", &points().map(|point| field.sample(point)));
    shaped_goldens(goldens);
    compat_goldens(goldens);
    super::noise_three::goldens(goldens);
}

pub(super) fn hot_paths(torture: &mut Torture) {
    noise_hot_paths::<2>(torture);
    noise_hot_paths::<3>(torture);
    noise_hot_paths::<4>(torture);
    let (plane, space) = (Noise2::new(42, layered()).unwrap(), Noise3::new(42, layered()).unwrap());
    torture.run("curl 2D", || (plane.curl([0.5; 2]), plane.curl_slice(&points(), &mut [[0.0; 2]; POINTS]).unwrap()));
    torture.run("curl 3D", || (space.curl([0.5; 3]), space.curl_slice(&points(), &mut [[0.0; 3]; POINTS]).unwrap()));

    let (field, mut values) = (recipe().build::<2>(42).unwrap(), vec![0.0; 100 * 50]);
    torture.run("recipe point", || field.sample([0.5; 2]));
    torture.run("recipe slice", || field.sample_slice(&points(), &mut values[..POINTS]).unwrap());
    torture.run("recipe grid", || field.fill(Region::new([0; 2], [9; 2]), &mut values[..81]).unwrap());
    let shaped = shaped_recipe().build::<3>(42).unwrap();
    torture.run("recipe with names", || {
        shaped.sample_slice(&points(), &mut values[..POINTS]).unwrap();
        shaped.fill(Region::new([0; 3], [4; 3]), &mut values[..64]).unwrap();
        shaped.sample([0.5; 3])
    });
    let sum = Recipe::new(Node::from(NoiseOptions::default()) + 1.0).build::<2>(42).unwrap();
    for pool in pools() {
        torture.run("grid on threads", || {
            plane.fill_parallel(&pool, Region::new([0, 0], [100, 50]), &mut values).unwrap();
        });
        torture.run("recipe on threads", || {
            sum.fill_parallel(&pool, Region::new([0, 0], [100, 50]), &mut values).unwrap();
        });
    }
    compat_hot_paths(torture);
    super::noise_three::hot_paths(torture);
}

const POINTS: usize = 45;

/// From next to the origin out to some billions.
fn points<const D: usize>() -> [[f64; D]; POINTS] {
    let mut place = 0.37;
    from_fn(|_| {
        place *= -1.69;
        from_fn(|axis| place * (axis as f64 - 1.3))
    })
}

/// All near, so that a slice of them takes its short way.
fn narrow_points<const D: usize>() -> [[f32; D]; POINTS] {
    from_fn(|n| from_fn(|axis| (n * n) as f32 * (axis as f32 - 1.3)))
}

fn layered() -> NoiseOptions {
    NoiseOptions::default().with_frequency(0.043).with_octaves(3).with_lacunarity(2.9)
}

fn kinds<const D: usize>() -> Vec<(String, NoiseOptions)> {
    let smooth = Kind::ALL.iter().filter(|&&kind| kind != Kind::Cellular);
    let mut kinds: Vec<_> = smooth.map(|&kind| (kind.to_string(), layered().with_kind(kind))).collect();
    for value in [CellValue::Nearest, CellValue::Second, CellValue::Difference, CellValue::Id] {
        for metric in [Metric::Euclidean, Metric::Manhattan] {
            let options = layered().with_kind(Kind::Cellular).with_cell_value(value).with_metric(metric);
            kinds.push((format!("cellular {metric} {value}"), options));
        }
    }
    kinds.truncate(if D == 4 { 1 } else { usize::MAX });
    kinds
}

fn variations(kind: NoiseOptions) -> [NoiseOptions; 6] {
    [
        kind,
        kind.with_fractal(Fractal::Ridged).with_jitter(0.7),
        kind.with_fractal(Fractal::Billow).with_channel(3),
        kind.with_fractal(Fractal::SlopeDamped),
        kind.with_warp(Warp::default().with_octaves(2)),
        kind.with_period([25.0, 0.0, 7.5, 100.0]),
    ]
}

fn recipe() -> Recipe {
    let part = |channel| Node::from(NoiseOptions::default().with_frequency(0.05).with_channel(channel));
    let low = (part(0) + part(1) * 0.0).min(0.0).remap([-1.0, 0.3], [0.7, -0.2]);
    let high = part(2).warp([part(3), part(4)], 11.0).max(-0.0).curve([[0.0, 0.0], [0.3, 0.9], [1.0, 0.1]]);
    Recipe::new(low.blend(high, part(5)).smooth_curve([[-0.3, -1.0], [0.1, 0.0], [0.8, 0.4]]))
}

/// The nodes that read the place, shape values or have names.
fn shaped_recipe() -> Recipe {
    let hills = || Node::named("hills");
    let turned = hills().scale([0.3, -1.7, 0.0]).rotate(-217.0, [Axis::Z, Axis::X]);
    let rings = Node::distance([3.5, -20.0, 1.0]).power(0.3).terrace(0.37, 0.6).min(9.0);
    let slope = (Node::from(Axis::Y) * 0.01).max(-3.0).min(3.0).terrace(0.25, 0.0);
    Recipe::new((hills().power(1.7) - turned).abs() * hills().power(2.0) - rings + slope)
        .with_named("hills", NoiseOptions::default().with_frequency(0.05))
}

fn shaped_goldens(goldens: &mut Goldens) {
    let field = shaped_recipe().build::<3>(42).unwrap();
    let mut values = vec![0.0; 37 * 20 * 3];
    field.fill(Region::new([-30, -9, 0], [37, 20, 3]), &mut values).unwrap();
    goldens.hash("shaped recipe grid", &values);
    field.sample_slice(&points(), &mut values[..POINTS]).unwrap();
    goldens.hash("shaped recipe points", &values[..POINTS]);
    goldens.hash("shaped recipe points", &points().map(|point| field.sample(point)));
}

/// Hashes that share a name must be equal: a slice and single points, and a grid and the same cut in two.
fn noise_goldens<const D: usize>(goldens: &mut Goldens) {
    for (name, kind) in kinds::<D>() {
        let noises = variations(kind).map(|options| Noise::<D>::new(42, options).unwrap());
        let (mut singles, mut slices, mut slopes) = (Vec::new(), Vec::new(), Vec::new());
        let (mut wholes, mut halves, mut narrow_singles, mut narrow_slices) = (vec![], vec![], vec![], vec![]);
        for noise in &noises {
            let (mut values, mut gradients) = ([0.0; POINTS], [[0.0; D]; POINTS]);
            singles.extend(points().map(|point| noise.sample(point)));
            noise.sample_slice(&points(), &mut values).unwrap();
            slices.extend(values);
            noise.sample_slice_with_gradients(&points(), &mut values, &mut gradients).unwrap();
            slopes.extend(gradients.as_flattened());
            narrow_singles.extend(narrow_points().map(|point| noise.sample(point)));
            noise.sample_slice(&narrow_points(), &mut values).unwrap();
            narrow_slices.extend(values);

            let grid =
                Region::new(from_fn(|axis| [-7, 2_000_000_000, 3, -90][axis]), from_fn(|axis| [19, 12, 2, 2][axis]));
            let mut values = vec![0.0; grid.size.iter().product::<u32>() as usize];
            noise.fill(grid, &mut values).unwrap();
            wholes.extend(&values);
            let mut half = grid;
            half.size[D - 1] /= 2;
            let count = values.len() / 2;
            for values in values.chunks_mut(count) {
                noise.fill(half, values).unwrap();
                halves.extend(&*values);
                half.origin[D - 1] += i64::from(half.size[D - 1]);
            }
        }
        for (way, values) in [
            ("points", singles),
            ("points", slices),
            ("f32 points", narrow_singles),
            ("f32 points", narrow_slices),
            ("gradients", slopes),
            ("grid", wholes),
            ("grid", halves),
        ] {
            goldens.hash::<f32>(&format!("{name} {D}D {way}"), &values);
        }
    }
}

/// One octave of wide features, where a grid works in strips and a point needs no loop.
fn wide_goldens<const D: usize>(goldens: &mut Goldens) {
    let (grid, mut all) = (Region::new([0; _], from_fn(|axis| [70, 40, 1][axis])), Vec::new());
    for (_, kind) in kinds::<D>() {
        let (noise, mut values) = (Noise::<D>::new(42, kind.with_octaves(1)).unwrap(), [0.0; 70 * 40]);
        noise.fill(grid, &mut values).unwrap();
        all.extend(values.into_iter().chain(points().map(|point| noise.sample(point))));
    }
    goldens.hash(&format!("one octave {D}D"), &all);
}

fn noise_hot_paths<const D: usize>(torture: &mut Torture) {
    let (grid, points) = (Region::new([0; D], [2; D]), &points::<D>()[..1 << D]);
    let (mut values, mut gradients) = (vec![0.0; 1 << D], vec![[0.0; D]; 1 << D]);
    for (name, kind) in kinds::<D>().into_iter().take(4) {
        torture.run(&format!("{name} {D}D"), || {
            for options in variations(kind.with_octaves(1)) {
                let noise = Noise::<D>::new(black_box(42), options).unwrap();
                black_box((noise.sample(points[3]), noise.sample_with_gradient(points[3])));
                noise.sample_slice(points, &mut values).unwrap();
                noise.sample_slice(&narrow_points(), &mut [0.0; POINTS]).unwrap();
                noise.sample_slice_with_gradients(points, &mut values, &mut gradients).unwrap();
                noise.fill(grid, &mut values).unwrap();
                noise.fill_with_gradients(grid, &mut values, &mut gradients).unwrap();
            }
        });
    }
}

fn compat_samples(noise: &compat::Noise, n: i32) -> [f64; 15] {
    let (t, four) = (f64::from(n) * 0.173, Octaves::default());
    let (plane, space) = ([t, 1.0 - t * 0.7], [t, 1.0 - t * 0.7, t * t]);
    let ([u, v], [a, b, c], [x, y]) = (noise.curl2(plane), noise.curl3(space), noise.warp2(plane, 1.5));
    [
        noise.simplex2(plane),
        noise.simplex3(space),
        noise.fbm2(plane, four),
        noise.fbm3(space, four),
        noise.ridged2(plane, four),
        noise.billow2(plane, four),
        noise.noise_loop(t, 300.0),
        noise.tileable2(plane, [64.0; 2]).unwrap(),
        u,
        v,
        a,
        b,
        c,
        x,
        y,
    ]
}

fn compat_goldens(goldens: &mut Goldens) {
    let noise = compat::Noise::new(42);
    for (name, values) in noise_published::fields(&noise) {
        goldens.published(name, noise_published::hash(&values));
    }
    // The published fields are rounded to f32, which would hide a wrong last bit.
    goldens.hash("compat points in f64", &(-200..200).flat_map(|n| compat_samples(&noise, n)).collect::<Vec<_>>());
    let mut cells = vec![0.0_f64; 77 * 9];
    noise.fill_field2([77, 9], &Field::default().with_scale(0.137).with_normalize(true), &mut cells).unwrap();
    goldens.hash("compat field in f64", &cells);
    noise.tileable_field2([77, 9], &TileableField::new([29.0, 2.5]), &mut cells).unwrap();
    goldens.hash("compat tile in f64", &cells);
}

fn compat_hot_paths(torture: &mut Torture) {
    let mut noise = compat::Noise::new(42);
    let (field, tile) = (Field::default().with_normalize(true), TileableField::new([4.0; 2]).with_normalize(true));
    let (mut narrow, mut wide) = (vec![0.0_f32; 70 * 4], vec![0.0_f64; 70 * 4]);
    torture.run("compat seed", || noise.seed(black_box(7)));
    torture.run("compat points", || compat_samples(&noise, black_box(3)));
    torture.run("compat field", || noise.fill_field2([70, 4], &field, &mut narrow).unwrap());
    torture.run("compat tile", || noise.tileable_field2([70, 4], &tile, &mut wide).unwrap());
    torture.run("compat shared table", || {
        let (plane, space, four) = (black_box([0.3, 1.7]), black_box([0.3, 1.7, -4.0]), Octaves::default());
        compat::seed_noise(black_box(7));
        compat::fill_field2([70, 4], &field, &mut wide).unwrap();
        compat::tileable_field2([70, 4], &tile, &mut narrow).unwrap();
        (
            [compat::simplex2(plane), compat::simplex3(space), compat::fbm2(plane, four), compat::fbm3(space, four)],
            [compat::ridged2(plane, four), compat::billow2(plane, four), compat::noise_loop(plane[0], 1.0)],
            (compat::tileable2(plane, [4.0; 2]), compat::curl2(plane), compat::curl3(space), compat::warp2(plane, 1.5)),
        )
    });
}
