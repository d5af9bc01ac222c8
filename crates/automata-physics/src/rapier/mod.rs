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
//!
//! Give colliders a density in kg/m³: rapier's default of 1 is that of air. A gravity of 20 to 30 looks right beside
//! falling sand. rapier is built with `enhanced-determinism`, so runs give the same bits everywhere.
//!
//! # Bodies in the grid
//!
//! Each body holds the cells whose centres are in its colliders. Sensors, lines, half-spaces and colliders without a
//! body hold none. A body thinner than a cell may hold none either, and then neither floats nor bears sand.
//!
//! - Buoyancy acts at the centre of what is displaced, and sand weighs where it lies. So a plank rights itself, and
//!   sand tips a seesaw. Both are capped at 30 times the body's weight. Drag slows the wet part of a body, and its
//!   spin.
//! - A hollow body also displaces the air between its sides, so a glass boat floats until it fills. Make a hull at
//!   least two cells thick.
//! - A vessel carries its contents at up to 128 cells a step. Make it one body, with walls two cells thick if it turns,
//!   or three for a piece. If you move it more than 8 cells at once, it leaves its contents behind.
//! - What a body displaces crosses no wall. Where a cell has no room, a kinematic or hollow body passes over it. In
//!   classic liquid, air that a body traps against a bank stays there.
//! - A conveyor pulls a dynamic body at its centre of mass, a little slower than it moves sand. Wind pushes no body.
//! - With waves, bodies splash, drift and pitch. A turning paddle drives a current, but only drag turns a wheel.
//! - A sleeping body wakes when its land, the level around it or its load changes, or a current reaches it.
//!
//! # Pieces
//!
//! A *piece* is a body made of cells. They stay in the grid, so the world draws them, and they burn, melt, explode and
//! conduct like any others.
//!
//! - Solid breaks off when solid beside it is removed, if it then touches no edge of the grid, bedrock or [other
//!   anchor](BridgeOptions::with_anchor), and is no larger than [`BridgeOptions::max_piece_cells`]. Cells that meet at
//!   a corner count as joined. Rock that was generated or painted in mid-air stays there until it is damaged;
//!   [`Bridge::loosen`] makes it fall at once.
//! - A piece turns by three shears (Paeth), which keep every cell within 1.3 cells of its true position.
//! - Cells that overlap something are [hidden](Bridge::hidden_cells) until they have room.
//! - A piece that is cut through splits, and the largest part keeps the handle.
//! - A piece that sleeps on land, or whose body you remove, becomes land again; see [`Bridge::set_settles`]. One that
//!   falls out of an open edge is gone.
//!
//! The search for loose rock visits at most `search_budget + max_piece_cells + 64` cells in a step or a blast.
//!
//! # Characters among rigid bodies
//!
//! Step both this bridge and [`Bodies`](crate::Bodies) once a frame, in either order, and they act on each other. Do
//! not add impulses of your own at a character's contacts.
//!
//! - A character rides a body, follows it down by up to 4 cells a step, and weighs it down. Walking does not push it
//!   back.
//! - The two share momentum when they collide. A kinematic body moves a character aside by up to 32 cells a step, and
//!   goes on through one that is [crushed](crate::Contacts::is_crushed).
//! - Near a movable body, the bridge adds a stand-in for the character to rapier's world. It shows in rapier's events
//!   and queries, and [`Bridge::stands_in_for`] identifies it.
//! - Only one set of `Bodies` takes part: the last one stepped before the bridge. Other sets count as land.
//!
//! rapier's own `KinematicCharacterController` works too, at up to 16 cells a step.
//!
//! # The land
//!
//! Land is solid, the powder that rests on it, and the world's walls. It gets colliders only near dynamic and kinematic
//! bodies, so cast long rays with [`Bridge::raycast`]. Each tile of 32 x 32 cells has the mean friction of its surface,
//! and the lower of that and a body's friction counts.
//!
//! # Limits
//!
//! - rapier allocates in its step. The bridge allocates when it makes a collider or a piece, while a character is near
//!   a rigid body, and while a body is parked or holds no cell.
//! - A dynamic body that is off the grid, even in part, or wholly inside the land is [parked](Bridge::is_parked), with
//!   all that is jointed to it. Parked pieces count towards `max_pieces`, so remove those that are far behind.
//! - Of the bodies in a square of 16 cells that overlap so much that they hold no cell, only 32 take part. The rest are
//!   parked, because rapier's work grows with the square of their number.
//! - rapier's coordinates are `f32`: 250,000 cells from its origin, motion under about 4 cells a second is lost. Choose
//!   the world's `origin` so that the game is played near 0.
//! - Continuous collision detection keeps bodies from passing through thin floors, but does not sweep moving triangle
//!   meshes, polylines or voxels.
//! - A disabled body, or one whose pose is not finite, holds no cells. Soft bodies do not take part.
//! - A save holds private fields of rapier and parry, so their versions are pinned, and a save from another is refused.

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
