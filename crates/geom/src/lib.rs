#![doc = include_str!("../README.md")]
// On docs.rs, each item then names the features that it needs.
#![cfg_attr(docsrs, feature(doc_cfg))]
#![no_std]

extern crate alloc;
#[cfg(feature = "std")]
extern crate std;

mod block;
mod bvh;
mod character;
mod half_spaces;
mod hierarchy;
mod line;
mod mesh;
mod query;
mod sampler;
mod scene;
mod segment;
mod separation;
mod shape;
mod sweep;
pub mod three;
mod transform;
mod vector;

pub use bvh::{Bvh, BvhBytesError, BvhNode, ClosestPair, ClosestPoint, Contact, Push, RayHit, SweepHit};
pub use character::{
    Character, CharacterController, CharacterError, CharacterOptions, Ground, Movement, SceneMovement,
};
pub use hierarchy::{SceneError, SceneNode, world_triangles};
pub use lite_cpu::InstructionSet;
pub use mesh::{Mesh, MeshError};
pub use sampler::{SamplerError, SamplerOptions, SeededRandom, SurfaceSample, SurfaceSampler, WeightAttribute};
pub use scene::{InstanceError, InstanceId, Scene, SceneQuery};
pub use shape::{Aabb, Capsule, MAX_COORDINATE, Obb, Plane, Ray, ShapeError, Sphere, Triangle};
pub use transform::Transform;
