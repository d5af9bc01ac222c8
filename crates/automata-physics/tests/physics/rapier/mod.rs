//! The layer for rapier2d.

mod guests;
mod joints;
mod land;
mod limits;
mod liquids;
mod pieces;
mod planes;
mod replay;
mod shifts;
mod vessels;

use lite_automata::{MaterialId as M, World};
use lite_automata_physics::rapier::rapier2d::prelude::*;
use lite_automata_physics::rapier::{Bridge, BridgeOptions};

struct Rig {
    world: World,
    physics: PhysicsWorld,
    bridge: Bridge,
}

/// A classic world, and one with waves.
fn both_worlds(size: [u32; 2]) -> [World; 2] {
    [crate::support::world(size), World::lifelike(size).unwrap()]
}

fn cuboid([width, height]: [f32; 2], density: f32) -> ColliderBuilder {
    ColliderBuilder::cuboid(width / 32.0, height / 32.0).density(density)
}

fn ball(radius: f32, density: f32) -> ColliderBuilder {
    ColliderBuilder::ball(radius / 16.0).density(density)
}

impl Rig {
    fn new(world: World) -> Self {
        Self::with_options(world, BridgeOptions::default())
    }

    fn with_options(mut world: World, options: BridgeOptions) -> Self {
        Self { bridge: Bridge::new(&mut world, options).unwrap(), physics: PhysicsWorld::new(), world }
    }

    fn add(&mut self, centre: [f32; 2], angle: f32, collider: ColliderBuilder) -> RigidBodyHandle {
        self.physics
            .insert(RigidBodyBuilder::dynamic().translation(Vector::from(centre) / 16.0).rotation(angle), collider)
            .0
    }

    /// One of some boxes, each given by its bottom left corner and its size in cells from the body's `origin`.
    fn add_boxes(
        &mut self,
        body: RigidBodyBuilder,
        origin: [f32; 2],
        boxes: &[[f32; 4]],
        density: f32,
    ) -> RigidBodyHandle {
        let handle = self.physics.insert_body(body.translation(Vector::from(origin) / 16.0));
        for &[x, y, width, height] in boxes {
            let middle = Vector::new(x + 0.5 * width, y + 0.5 * height) / 16.0;
            self.physics.insert_collider(cuboid([width, height], density).translation(middle), Some(handle));
        }
        handle
    }

    fn run(&mut self, steps: usize) {
        for _ in 0..steps {
            self.world.update();
            self.bridge.step(&mut self.world, &mut self.physics).unwrap();
        }
    }

    fn body(&mut self, handle: RigidBodyHandle) -> &mut RigidBody {
        &mut self.physics.bodies[handle]
    }

    /// In cells.
    fn centre(&self, handle: RigidBodyHandle) -> Vector {
        self.physics.bodies[handle].center_of_mass() * 16.0
    }

    fn loosen(&mut self, place: [i32; 2]) -> Option<RigidBodyHandle> {
        self.bridge.loosen(&mut self.world, &mut self.physics, place).unwrap()
    }

    fn pieces(&self) -> Vec<RigidBodyHandle> {
        self.bridge.pieces().collect()
    }

    /// In the grid, in flight and hidden in pieces.
    fn count(&self, material: M) -> usize {
        crate::support::count(&self.world, material)
            + self.bridge.hidden_cells().filter(|it| it.material == material).count()
    }

    fn is_asleep(&self) -> bool {
        self.world.awake_chunks() == 0 && self.physics.bodies.iter().all(|(_, body)| body.is_sleeping())
    }

    fn hashes(&mut self) -> [u64; 2] {
        [self.world.state_hash(), self.bridge.state_hash(&self.physics)]
    }

    /// A copy by way of both saves.
    fn reloaded(&self) -> Self {
        let (bridge, physics) = Bridge::load(&self.bridge.save(&self.physics).unwrap()).unwrap();
        Self { world: World::load(&self.world.save()).unwrap(), physics, bridge }
    }

    fn picture(&self) -> String {
        crate::support::picture(&self.world)
    }
}
