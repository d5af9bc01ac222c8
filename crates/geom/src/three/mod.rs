//! The octree and triangle tests of three.js 0.180, with its answers: for games that are being ported.
//!
//! Those answers include its misses: 14% of sphere overlaps, 29% of capsule overlaps, and any wall that a body crosses
//! in one step. New code should use [`Bvh`](crate::Bvh) and [`CharacterController`](crate::CharacterController).
//!
//! ```
//! use lite_geom::three::{Octree, OctreeOptions};
//! use lite_geom::{Capsule, Mesh};
//!
//! let corners = [[0.0, 0.0, 0.0], [0.0, 0.0, 4.0], [4.0, 0.0, 0.0]];
//! let world = Octree::from_mesh(&Mesh::unindexed(&corners)?, OctreeOptions::default());
//!
//! let mut player = Capsule::new([1.0, 0.25, 1.0], [1.0, 1.25, 1.0], 0.5)?;
//! if let Some(push) = world.capsule_intersect(&player) {
//!     player.translate(push.offset())?;
//! }
//! assert_eq!(player.start(), [1.0, 0.5, 1.0]);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! # Faults that are kept
//!
//! A ported game plays as it did. [`Bvh`](crate::Bvh) has none of these.
//!
//! | three.js | instead |
//! |---|---|
//! | misses 14% of sphere overlaps: its reach at edges is too small | `Bvh::sphere_contact`, `sphere_push` |
//! | misses 29% of capsule overlaps: one sign is wrong, and only one point of the axis is tried | `Bvh::capsule_contact`, `capsule_push` |
//! | pushes sideways at the inner edges of a flat floor | the same |
//! | lets a body that moves more than its radius cross a wall | `Bvh::sweep_capsule`, `CharacterController` |
//!
//! # Names
//!
//! `OBB`, `Capsule` and `MeshSurfaceSampler` are at the crate's root. three.js is under the MIT licence, by the
//! three.js authors.
//!
//! | three.js | `lite_geom` |
//! |---|---|
//! | `Box3`, `Sphere`, `Plane`, `Ray`, `Triangle` | `Aabb`, `Sphere`, `Plane`, `Ray`, `Triangle` |
//! | `Box3.intersectsTriangle` | `Aabb::intersects_triangle` |
//! | `OBB`, `fromBox3`, `equals` | `Obb::new`, `from_aabb`, `==` |
//! | `getSize`, `rotation.extractBasis` | `size`, `axis` |
//! | `clampPoint`, `containsPoint` | `clamp_point`, `contains_point` |
//! | `intersectsBox3`, `intersectsSphere`, `intersectsPlane` | `intersects_aabb`, `intersects_sphere`, `intersects_plane` |
//! | `intersectsOBB` | `intersects_obb`, `intersects_obb_with_epsilon` |
//! | `intersectRay`, `intersectsRay`, `applyMatrix4` | `intersect_ray`, `intersects_ray`, `apply_matrix4` |
//! | `Capsule`, `getCenter`, `translate`, `intersectsBox` | `Capsule::new` or `default`, `center`, `translate`, `intersects_aabb` |
//! | `Octree`, `addTriangle`, `build`, `clear`, `box` | `three::Octree`, `add_triangle`, `build`, `clear`, `bounds` |
//! | `fromGraphNode` | `from_graph_node`, or `add_graph_node` and `build` |
//! | `trianglesPerLeaf`, `maxLevel`, `layers` | `three::OctreeOptions` |
//! | `capsuleIntersect`, `sphereIntersect`, `rayIntersect` | `capsule_intersect`, `sphere_intersect`, `ray_intersect` |
//! | `getCapsuleTriangles`, `getSphereTriangles`, `getRayTriangles` | `capsule_triangles`, `sphere_triangles`, `ray_triangles` |
//! | `triangleCapsuleIntersect`, `triangleSphereIntersect` | `three::triangle_capsule_intersect`, `three::triangle_sphere_intersect` |
//! | `MeshSurfaceSampler`, `build` | `SurfaceSampler::new` |
//! | `setWeightAttribute` | `SamplerOptions::with_weight_attribute` |
//! | `setRandomGenerator`, `sample`, `distribution` | the `SeededRandom` given to `sample`, `sample`, `cumulative_weights` |
//! | `MathUtils.seededRandom` | `SeededRandom` |
//!
//! # Differences
//!
//! | | here | in three.js |
//! |---|---|---|
//! | `Obb::intersects_plane` | adds the plane's constant | subtracts it, and so tests the mirrored plane |
//! | `Obb::apply_matrix4` | carries the centre and the axes through the whole matrix. A mirror leaves the half sizes positive; a shear gives an enclosing box | is right only for an unrotated box at the origin |
//! | an empty box | has no `Obb`, and meets nothing | is a point at the origin |
//! | the default `epsilon` | 1e-6, for `f32` axes | 2⁻⁵² |
//! | the octree's limits | hold at every level | hold at the root only |
//! | triangles in the root's upper faces | are kept | can be lost to rounding: a cube from −1 to 1 keeps 6 of 12 |
//! | triangles that no cut can part | stop the cutting at `max_entries` | make four times the nodes at each level, until memory runs out |
//! | hierarchies | give the meshes that `SceneNode::meshes` returns | also give skinned meshes in their bind pose, and instanced ones once |
//! | a missing weight attribute, a bad weight, a surface without weight | are errors | are ignored, or give NaN |
//! | the generator | wraps its state | strays from Mulberry32 after 4,917,760 draws from seed 1 |
//!
//! An octree that fits [`OctreeOptions::max_entries`] is exactly three.js's tree. One that does not is cut less deeply,
//! and says so in [`Octree::is_truncated`].
//!
//! A query that gathers triangles uses about 20 KB of stack instead of the heap. Past some 2,500 triangles it slows
//! down, as it must walk the tree again to find repeats.
//!
//! Two kinds of capsule contact are decided by rounding alone, so their push can differ from three.js's: an edge that
//! is almost parallel to the axis, and a shared edge that the previous push left exactly touching.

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
