//! Bodies in lifelike liquid. Each law holds for both layers, and in the mirror.

mod floating;
mod moving;
mod replay;

use std::ops::Range;

use lite_automata::{MaterialId as M, Rect, World};
use lite_automata_physics::rapier::rapier2d::prelude::{
    ColliderBuilder, PhysicsWorld, RigidBodyBuilder, RigidBodyHandle, Vector,
};
use lite_automata_physics::rapier::{Bridge, BridgeOptions};
use lite_automata_physics::{Bodies, BodiesOptions, BodyId, BodyOptions, BodyShape};

use crate::support::{count, count_in, crate_of, fill, picture, units};

/// In units a second squared, for both layers.
const GRAVITY: f32 = 20.0;
/// A speed of one cell a step, in units a second.
const CELL_A_STEP: f32 = 60.0 / 16.0;

#[derive(Clone, Copy, Debug)]
struct Way {
    is_rapier: bool,
    is_mirrored: bool,
}

const WAYS: [Way; 4] = [
    Way { is_rapier: false, is_mirrored: false },
    Way { is_rapier: false, is_mirrored: true },
    Way { is_rapier: true, is_mirrored: false },
    Way { is_rapier: true, is_mirrored: true },
];

/// For the slow tests of what has no left and right: each layer once, and one of them mirrored.
const TWO_WAYS: [Way; 2] = [WAYS[0], WAYS[3]];

enum Layer {
    Own(Box<Bodies>, Vec<BodyId>),
    Rapier(Box<Bridge>, Box<PhysicsWorld>, Vec<RigidBodyHandle>),
}

/// A world with bodies, which are numbered as they are added. Its methods take and give cells, as if it were not
/// mirrored.
struct Lake {
    world: World,
    layer: Layer,
    way: Way,
}

impl Lake {
    fn new(way: Way, size: [u32; 2], depth: u32) -> Self {
        let mut lake = Self::in_world(way, World::lifelike(size).unwrap());
        lake.fill([0, 0], [size[0], depth], M::WATER);
        lake
    }

    fn in_world(way: Way, mut world: World) -> Self {
        let layer = if way.is_rapier {
            let bridge = Bridge::new(&mut world, BridgeOptions::default().with_settle_after(None)).unwrap();
            let mut physics = PhysicsWorld::new();
            physics.gravity.y = -GRAVITY;
            Layer::Rapier(bridge.into(), physics.into(), Vec::new())
        } else {
            let bodies = Bodies::new(&mut world, BodiesOptions::default().with_gravity(GRAVITY)).unwrap();
            Layer::Own(bodies.into(), Vec::new())
        };
        Self { world, layer, way }
    }

    /// What is to the right, in the scene, is this way in the world.
    fn sign(&self) -> f32 {
        if self.way.is_mirrored { -1.0 } else { 1.0 }
    }

    fn point(&self, [x, y]: [f32; 2]) -> [f32; 2] {
        [if self.way.is_mirrored { self.world.size()[0] as f32 - x } else { x }, y]
    }

    fn rect(&self, [x, y]: [i32; 2], size: [u32; 2]) -> Rect {
        Rect::new([if self.way.is_mirrored { (self.world.size()[0] - size[0]) as i32 - x } else { x }, y], size)
    }

    fn fill(&mut self, origin: [i32; 2], size: [u32; 2], material: M) {
        let origin = self.rect(origin, size).origin;
        fill(&mut self.world, origin, size, material);
    }

    fn count_in(&self, origin: [i32; 2], size: [u32; 2], material: M) -> usize {
        count_in(&self.world, self.rect(origin, size).origin, size, material)
    }

    /// The mean depth of the water in some columns.
    fn level(&self, columns: Range<i32>) -> f32 {
        let width = columns.len() as u32;
        self.count_in([columns.start, 0], [width, self.world.size()[1]], M::WATER) as f32 / width as f32
    }

    fn flow(&self, place: [i32; 2]) -> [f32; 2] {
        let [x, y] = self.world.flow(self.rect(place, [1, 1]).origin).unwrap();
        [x * self.sign(), y]
    }

    /// Speeds up the water in an area to the right.
    fn pump(&mut self, origin: [i32; 2], size: [u32; 2], speed: f32) {
        self.world.push_liquid(self.rect(origin, size), [speed * self.sign(), 0.0]).unwrap();
    }

    fn add_box(&mut self, centre: [f32; 2], size: [f32; 2], density: f32) {
        let collider = ColliderBuilder::cuboid(size[0] / 32.0, size[1] / 32.0).density(density);
        self.add(centre, crate_of(size, density), collider);
    }

    fn add_ball(&mut self, centre: [f32; 2], width: f32, density: f32) {
        let options = BodyOptions::new(BodyShape::Circle(width / 32.0)).with_density(density);
        self.add(centre, options, ColliderBuilder::ball(width / 32.0).density(density));
    }

    fn add(&mut self, centre: [f32; 2], options: BodyOptions, collider: ColliderBuilder) {
        let centre = units(self.point(centre));
        match &mut self.layer {
            Layer::Own(bodies, ids) => ids.push(bodies.add(centre, options).unwrap()),
            Layer::Rapier(_, physics, handles) => {
                handles.push(physics.insert(RigidBodyBuilder::dynamic().translation(centre.into()), collider).0);
            }
        }
    }

    fn centre(&self, body: usize) -> [f32; 2] {
        let centre = match &self.layer {
            Layer::Own(bodies, ids) => bodies.get(ids[body]).unwrap().position(),
            Layer::Rapier(_, physics, handles) => physics.bodies[handles[body]].center_of_mass().to_array(),
        };
        self.point(centre.map(|along| along * 16.0))
    }

    /// Sets a body's speed to the right, in cells a step.
    fn drive(&mut self, body: usize, speed: f32) {
        let speed = speed * self.sign() * CELL_A_STEP;
        match &mut self.layer {
            Layer::Own(bodies, ids) => {
                let body = bodies.get_mut(ids[body]).unwrap();
                body.set_velocity([speed, body.velocity()[1]]).unwrap();
            }
            Layer::Rapier(_, physics, handles) => {
                let body = &mut physics.bodies[handles[body]];
                body.set_linvel(Vector::new(speed, body.linvel().y), true);
            }
        }
    }

    fn run(&mut self, steps: usize) {
        for _ in 0..steps {
            self.world.update();
            match &mut self.layer {
                Layer::Own(bodies, _) => bodies.step(&mut self.world).unwrap(),
                Layer::Rapier(bridge, physics, _) => bridge.step(&mut self.world, physics).unwrap(),
            }
        }
    }

    fn bodies_rest(&self) -> bool {
        match &self.layer {
            Layer::Own(bodies, ids) => ids.iter().all(|&id| bodies.get(id).unwrap().velocity() == [0.0; 2]),
            Layer::Rapier(_, physics, handles) => handles.iter().all(|&handle| physics.bodies[handle].is_sleeping()),
        }
    }

    /// Runs until no body has moved for 100 steps. Returns whether that was by step 2,000.
    fn comes_to_rest(&mut self) -> bool {
        let mut still = 0;
        while still < 100 && self.world.tick() < 2000 {
            self.run(1);
            still = if self.bodies_rest() { still + 1 } else { 0 };
        }
        still == 100
    }

    fn is_asleep(&self) -> bool {
        self.bodies_rest() && self.world.awake_chunks() == 0
    }

    /// In the grid and in flight.
    fn count(&self, material: M) -> usize {
        count(&self.world, material)
    }

    /// For a failing test to show.
    fn show(&self) -> String {
        format!("{:?} at step {}{}", self.way, self.world.tick(), picture(&self.world))
    }
}
