#![doc = include_str!("../README.md")]
#![no_std]

extern crate alloc;
#[cfg(feature = "std")]
extern crate std;

mod bvh;
mod character;
mod half_spaces;
mod mesh;
mod sampler;
mod scene;
mod segment;
mod separation;
mod shape;
mod sweep;
pub mod three;
mod vector;

pub use bvh::{Bvh, ClosestPoint, Contact, Push, RayHit, SweepHit};
pub use character::{CharacterController, CharacterError, CharacterOptions, Ground, Movement};
pub use lite_cpu::InstructionSet;
pub use mesh::{Mesh, MeshError};
pub use sampler::{SamplerError, SamplerOptions, SeededRandom, SurfaceSample, SurfaceSampler, WeightAttribute};
pub use scene::{SceneError, SceneNode, world_triangles};
pub use shape::{Aabb, Capsule, MAX_COORDINATE, Obb, Plane, Ray, ShapeError, Sphere, Triangle};
