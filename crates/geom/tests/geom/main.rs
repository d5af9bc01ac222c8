//! Tests of `lite-geom` against brute force, hand-worked cases and laws.

mod boxes;
mod character;
mod contacts;
mod errors;
mod inside;
mod instances;
mod meshes;
mod obb;
mod octree;
mod oracle;
mod rays;
mod riding;
mod sampler;
mod scenes;
mod stored;
mod streaming;
mod sweeps;
mod three_shapes;
mod walk;

#[track_caller]
fn assert_near<const N: usize>(got: [f32; N], want: [f32; N], tolerance: f32) {
    assert!(got.iter().zip(want).all(|(got, want)| (got - want).abs() <= tolerance), "got {got:?}, want {want:?}");
}
