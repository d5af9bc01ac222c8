//! Joins a world to [rapier2d](https://rapier.rs) 0.36.1, which is re-exported.
//!
//! ```
//! use lite_automata::{MaterialId, Rect, Shape, World, WorldOptions};
//! use lite_automata_physics::rapier::rapier2d::prelude::{ColliderBuilder, PhysicsWorld, RigidBodyBuilder, Vector};
//! use lite_automata_physics::rapier::{Bridge, BridgeOptions};
//!
//! let mut world = World::new([128, 128], WorldOptions::default())?;
//! world.paint(Shape::rect(Rect::new([0, 0], [128, 48])), MaterialId::WATER)?;
//! let mut physics = PhysicsWorld::new();
//! let mut bridge = Bridge::new(&mut world, BridgeOptions::default())?;
//! let on_end = RigidBodyBuilder::dynamic().translation(Vector::new(4.0, 5.0)).rotation(1.3);
//! let (plank, _) = physics.insert(on_end, ColliderBuilder::cuboid(1.25, 0.25).density(500.0));
//! for _ in 0..600 {
//!     world.update();
//!     bridge.step(&mut world, &mut physics)?;
//! }
//! assert!(physics.bodies[plank].rotation().sin().abs() < 0.05);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

// Start reading at `bridge`, and go on to `step`.
mod bit_grid;
mod body;
mod bridge;
mod guests;
mod hash;
mod land;
mod names;
mod options;
mod piece;
mod range;
mod save;
mod snapshot;
mod state;
mod step;

pub use rapier2d;

pub use self::bridge::Bridge;
pub use self::options::BridgeOptions;
pub use self::snapshot::BridgeSnapshot;

/// The manual's examples run here, so that the tests of the `lite` command need not build rapier.
#[cfg(doctest)]
#[doc = include_str!("../../../../docs/physics-rapier.md")]
struct Manual;
