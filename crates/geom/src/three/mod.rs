//! The octree and triangle tests of three.js 0.180, with its answers: for games that are being ported.
//!
//! Those answers include its misses: 14% of sphere overlaps, 29% of capsule overlaps, and any wall that a body crosses
//! in one step. New code should use [`Bvh`](crate::Bvh) and [`CharacterController`](crate::CharacterController).

mod cell;
mod octree;
mod octree_build;
mod octree_query;
mod octree_walk;
mod seen;
mod triangle_tests;

pub use octree::{Octree, OctreeOptions};
pub use octree_query::OctreeHit;
pub use triangle_tests::{TriangleContact, triangle_capsule_intersect, triangle_sphere_intersect};
