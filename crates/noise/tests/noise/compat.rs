use std::f64::consts::{PI, TAU};

use lite_noise::InstructionSet;
use lite_noise::compat::{self, CompatError, Field, Model, Noise, Octaves, TileableField};

/// The original's FNV-1a, whose multiply is done in f64 and loses low bits.
fn published_hash(values: &[f32]) -> u32 {
    let step = |hash: u32, byte: u8| (f64::from((hash ^ u32::from(byte)) as i32) * 16_777_619.0) as i64 as u32;
    values.iter().flat_map(|value| value.to_le_bytes()).fold(0x811C_9DC5, step)
}

fn square(side: u32, sample: impl Fn(f64, f64) -> f64) -> Vec<f32> {
    (0..side * side).map(|n| sample(f64::from(n % side), f64::from(n / side)) as f32).collect()
}

#[test]
fn the_samplers_give_the_published_hashes() {
    let noise = Noise::new(42);
    let four = Octaves::default();
    let warped = square(128, |x, y| noise.fbm2(noise.warp2([x * 0.01, y * 0.01], 1.5), four));
    assert_eq!(published_hash(&warped), 0xca4f_9f1e);
    let slab = (0..32 * 32 * 8).flat_map(|n| noise.curl3([n % 32, n / 32 % 32, n / 1024].map(|i| f64::from(i) * 0.05)));
    assert_eq!(published_hash(&slab.map(|v| v as f32).collect::<Vec<_>>()), 0x1ac7_a518);
    assert_eq!(published_hash(&square(128, |x, y| noise.ridged2([x * 0.02, y * 0.02], four))), 0x2342_c230);
    assert_eq!(published_hash(&square(128, |x, y| noise.billow2([x * 0.02, y * 0.02], four))), 0xacf9_6355);
    let tile = square(64, |x, y| noise.tileable2([x / 64.0 * 4.0, y / 64.0 * 4.0], [4.0; 2]).unwrap());
    assert_eq!(published_hash(&tile), 0xb6d0_0662);
    let ring: Vec<_> = (0..720).map(|n| noise.noise_loop(f64::from(n) / 720.0 * PI * 2.0, 1.5) as f32).collect();
    assert_eq!(published_hash(&ring), 0x2cfa_58f8);
}

#[test]
fn the_bakes_give_the_published_hashes_on_every_instruction_set() {
    let noise = Noise::new(42);
    InstructionSet::with_each(|set| {
        let mut cells = vec![0.0; 256 * 256];
        noise.fill_field2([256; 2], &Field::default(), &mut cells).unwrap();
        assert_eq!(published_hash(&cells), 0xddef_5970, "{set}");
        for (model, hash) in [(Model::Fbm, 0x8f34_c3b8), (Model::Ridged, 0xe117_b1a8), (Model::Billow, 0xb5d7_8012)] {
            noise.tileable_field2([64; 2], &TileableField::new([4.0; 2]).with_model(model), &mut cells).unwrap();
            assert_eq!(published_hash(&cells[..64 * 64]), hash, "{set} {model:?}");
        }
    });
}

#[test]
fn a_bake_equals_single_points_at_any_width_and_distance() {
    let noise = Noise::new(7);
    let octaves = Octaves::default().with_count(5).with_lacunarity(2.3).with_gain(0.6);
    let places = [(0.01, 0.0), (-0.37, 5.0), (0.4, -4.9e9), (1e12, 3e11), (0.3, 1e15), (1e-320, -1e-319), (1e307, 0.0)];
    InstructionSet::with_each(|set| {
        for (width, (scale, start)) in [0, 1, 3, 63, 64, 65, 150].into_iter().flat_map(|w| places.map(|p| (w, p))) {
            let field = Field::default().with_scale(scale).with_origin([start, -start]).with_octaves(octaves);
            let mut cells = vec![0.0_f64; width * 3];
            noise.fill_field2([width as u32, 3], &field, &mut cells).unwrap();
            let mut y = -start;
            for row in cells.chunks(width.max(1)) {
                let mut x = start;
                for cell in row {
                    assert_eq!(cell.to_bits(), noise.fbm2([x, y], octaves).to_bits(), "{set} at {x}, {y}");
                    x += scale;
                }
                y += scale;
            }
        }
    });
}

#[test]
fn a_tile_bake_equals_single_points() {
    let noise = Noise::new(3);
    let tile = TileableField::new([29.0, 2.5]).with_scale(1.7).with_octaves(Octaves::default().with_count(1));
    let mut cells = vec![0.0_f64; 150 * 4];
    noise.tileable_field2([150, 4], &tile, &mut cells).unwrap();
    for (n, &cell) in (0..).zip(&cells) {
        let point = [f64::from(n % 150) * (29.0 / 150.0) * 1.7, f64::from(n / 150) * (2.5 / 4.0) * 1.7];
        assert_eq!(cell, noise.tileable2(point, [29.0 * 1.7, 2.5 * 1.7]).unwrap());
    }
}

#[test]
fn normalizing_stretches_the_field_and_leaves_the_rest_of_the_buffer() {
    let noise = Noise::new(1);
    let field = Field::default().with_scale(0.1).with_normalize(true);
    let mut cells = [9.0_f32; 300];
    noise.fill_field2([16; 2], &field, &mut cells).unwrap();
    assert_eq!(cells[..256].iter().copied().reduce(f32::min), Some(0.0));
    assert_eq!(cells[..256].iter().copied().reduce(f32::max), Some(1.0));
    assert_eq!(cells[256..], [9.0; 44]);
    noise.fill_field2([16; 2], &field.with_scale(0.0), &mut cells).unwrap();
    assert_eq!(cells[..256], [0.0; 256]);
}

#[test]
fn loops_and_tiles_close() {
    let noise = Noise::new(5);
    assert_eq!(noise.noise_loop(0.0, 1.5), noise.noise_loop(TAU, 1.5));
    assert_eq!(noise.tileable2([0.0, 1.25], [4.0; 2]), noise.tileable2([4.0, 1.25], [4.0; 2]));
}

#[test]
fn reseeding_changes_one_instance_only() {
    let mut first = Noise::new(42);
    let second = Noise::new(42);
    first.seed(7);
    assert_eq!(first, Noise::new(7));
    assert_eq!(second.permutation()[..8], [79, 208, 113, 244, 223, 165, 38, 9]);
}

#[test]
fn odd_points_give_what_the_original_gives() {
    let noise = Noise::new(42);
    let four = Octaves::default();
    for bad in [f64::NAN, f64::INFINITY, f64::NEG_INFINITY] {
        assert_eq!([noise.simplex2([bad, 0.3]), noise.simplex3([0.3, 0.1, bad]), noise.noise_loop(bad, 1.0)], [0.0; 3]);
        assert_eq!(noise.ridged2([bad, 0.3], four), 1.0);
    }
    assert_eq!(noise.fbm2([0.3; 2], four.with_count(0)), 0.0);
    assert_eq!(noise.fbm2([0.3; 2], four.with_gain(f64::NAN)), 0.0);
}

#[test]
fn bad_input_is_refused_before_any_write() {
    let noise = Noise::default();
    let four = Octaves::default();
    let field = Field::default();
    let tile = TileableField::new([4.0; 2]);
    let mut cells = [9.0_f32; 16];
    assert_eq!(noise.fill_field2([4, 5], &field, &mut cells), Err(CompatError::ShortBuffer { needed: 20, got: 16 }));
    assert!(matches!(noise.tileable_field2([u32::MAX; 2], &tile, &mut cells), Err(CompatError::ShortBuffer { .. })));
    for bad in [f64::NAN, f64::INFINITY] {
        for (field, error) in [
            (field.with_scale(bad), CompatError::Placement),
            (field.with_origin([0.0, bad]), CompatError::Placement),
            (field.with_octaves(four.with_gain(bad)), CompatError::Octaves),
            (field.with_octaves(four.with_count(1).with_lacunarity(bad)), CompatError::Octaves),
            (field.with_octaves(four.with_count(200).with_gain(1e3)), CompatError::Octaves),
        ] {
            assert_eq!(noise.fill_field2([4; 2], &field, &mut cells), Err(error));
        }
    }
    for period in [[0.0, 1.0], [1.0, -1.0], [-1.0; 2], [f64::NAN, 1.0], [1.0, f64::INFINITY], [1e-200; 2]] {
        assert_eq!(noise.tileable2([0.0; 2], period), Err(CompatError::Period));
        assert_eq!(noise.tileable_field2([4; 2], &TileableField::new(period), &mut cells), Err(CompatError::Period));
    }
    for tile in [tile.with_scale(0.0), tile.with_octaves(four.with_lacunarity(0.0))] {
        assert_eq!(noise.tileable_field2([4; 2], &tile, &mut cells), Err(CompatError::Period));
    }
    assert_eq!(cells, [9.0; 16]);
}

/// The only test that touches the shared table.
#[test]
fn the_shared_table_is_always_one_whole_seed() {
    let point = [0.37, 41.9];
    let four = Octaves::default().with_count(12);
    assert_eq!(compat::fbm2(point, four), Noise::new(0).fbm2(point, four));

    compat::seed_noise(1);
    let whole = [1, 2].map(|seed| Noise::new(seed).fbm2(point, four));
    std::thread::scope(|scope| {
        for seed in [1, 2] {
            scope.spawn(move || (0..5_000).for_each(|_| compat::seed_noise(seed)));
            scope.spawn(|| (0..20_000).for_each(|_| assert!(whole.contains(&compat::fbm2(point, four)))));
        }
    });

    compat::seed_noise(42);
    let noise = Noise::new(42);
    let space = [0.3, -1.2, 7.7];
    assert_eq!(compat::simplex2(point), noise.simplex2(point));
    assert_eq!(compat::curl3(space), noise.curl3(space));
    assert_eq!(compat::tileable2(point, [64.0; 2]), noise.tileable2(point, [64.0; 2]));
    let mut shared = [0.0_f64; 9];
    let mut own = [0.0; 9];
    compat::fill_field2([3; 2], &Field::default(), &mut shared).unwrap();
    noise.fill_field2([3; 2], &Field::default(), &mut own).unwrap();
    assert_eq!(shared, own);
    compat::tileable_field2([3; 2], &TileableField::new([2.0; 2]), &mut shared).unwrap();
    noise.tileable_field2([3; 2], &TileableField::new([2.0; 2]), &mut own).unwrap();
    assert_eq!(shared, own);
}

/// Other architectures run the tests under an emulator, which a test cannot start itself.
#[test]
#[cfg(all(feature = "std", target_arch = "x86_64"))]
fn thousands_of_seedings_warn_once_in_debug_builds() {
    let mut child = std::process::Command::new(std::env::current_exe().unwrap());
    let output = child.args(["--exact", "compat::the_shared_table_is_always_one_whole_seed"]).output().unwrap();
    assert!(output.status.success());
    let warnings = String::from_utf8_lossy(&output.stderr).matches("seed_noise was called again").count();
    assert_eq!(warnings, usize::from(cfg!(debug_assertions)));
}
