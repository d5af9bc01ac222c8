//! The laws of lite-color.

mod color_map;
#[cfg(feature = "css")]
mod css;
mod errors;
mod gradient;
mod hsl;
mod overlay;
mod slices;
mod spaces;
mod three;

/// Seeded numbers in `0.0..1.0`, from Knuth's MMIX generator.
fn unit_floats(mut state: u64) -> impl FnMut() -> f32 {
    move || {
        state = state.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1_442_695_040_888_963_407);
        (state >> 40) as f32 / (1 << 24) as f32
    }
}

/// The values that kernels are most likely to get wrong, with a signalling and a negative NaN among them.
const AWKWARD: [f32; 13] = [
    0.0,
    -0.0,
    1.0,
    -1.0,
    1e-42,
    1.000_000_1,
    65504.0,
    f32::MAX,
    f32::MIN,
    f32::INFINITY,
    f32::NEG_INFINITY,
    f32::from_bits(0x7f80_0001),
    f32::from_bits(0xffc0_0000),
];

#[track_caller]
fn assert_near<const N: usize>(got: [f32; N], want: [f32; N], tolerance: f32) {
    assert!(got.iter().zip(want).all(|(got, want)| (got - want).abs() <= tolerance), "got {got:?}, want {want:?}");
}
