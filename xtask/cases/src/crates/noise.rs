use std::hint::black_box;

use lite_noise::compat::{self, Field, Octaves, TileableField};

use crate::{Goldens, Torture, noise_published};

pub(super) fn goldens(goldens: &mut Goldens) {
    compat_goldens(goldens);
    super::noise_three::goldens(goldens);
}

pub(super) fn hot_paths(torture: &mut Torture) {
    compat_hot_paths(torture);
    super::noise_three::hot_paths(torture);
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
