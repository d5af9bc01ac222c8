//! What a body displaces stays on its own side of every wall. These tests look at where the cells are.

use lite_automata::{MaterialId as M, World};
use lite_automata_physics::rapier::rapier2d::prelude::*;

use super::{Rig, ball, both_worlds, cuboid};
use crate::support::{Scene, count, count_in, crate_of, fill, picture};

/// The floor, the sides and the lid around a room of this size whose middle is at 0.
fn walls([width, height]: [f32; 2], thickness: f32) -> [[f32; 4]; 4] {
    let [left, bottom] = [-0.5 * width, -0.5 * height];
    [
        [left, bottom - thickness, width, thickness],
        [left - thickness, bottom - thickness, thickness, height + 2.0 * thickness],
        [-left, bottom - thickness, thickness, height + 2.0 * thickness],
        [left, -bottom, width, thickness],
    ]
}

/// Where a material is, in the grid and in flight.
fn places_of(world: &World, material: M) -> Vec<[i32; 2]> {
    let in_grid = world.bounds().places().zip(world.cells());
    let in_flight = world.debris().iter().map(|debris| (debris.place(), debris.cell()));
    in_grid.chain(in_flight).filter(|(_, cell)| cell.material == material).map(|(place, _)| place).collect()
}

impl Rig {
    /// Draws the bodies into the grid, and moves nothing.
    fn draw(&mut self) {
        self.bridge.step_with(&mut self.world, &mut self.physics, |_| {}).unwrap();
    }

    /// The cells of a material that are in a rectangle about a body's origin, which turns with it.
    fn count_within(&self, body: RigidBodyHandle, size: [f32; 2], material: M) -> usize {
        let pose = self.physics.bodies[body].position().inverse();
        let is_within = |place: &[i32; 2]| {
            let local = pose * (Vector::from(place.map(|at| at as f32 + 0.5)) / 16.0) * 16.0;
            local.abs().cmple(0.5 * Vector::from(size)).all()
        };
        places_of(&self.world, material).into_iter().filter(is_within).count()
    }
}

#[test]
fn a_sealed_box_keeps_what_is_in_it_however_it_moves() {
    // The thickness of its walls, its velocity and its spin, and the rows of its contents.
    let cases = [
        (2.0, [1.0, 0.0], 0.0, 4),
        (4.0, [1.0, 0.0], 0.0, 4),
        (8.0, [1.0, 0.0], 0.0, 4),
        (1.0, [2.0, 1.0], 0.0, 12),
        (2.0, [20.0, 6.0], 0.0, 4),
        (2.0, [9.0, -4.0], 0.0, 12),
        (3.0, [2.0, 0.0], 5.0, 10),
        (2.0, [12.0, 2.0], -20.0, 6),
    ];
    for (thickness, velocity, spin, rows) in cases {
        for (material, world) in [M::SAND, M::WATER].into_iter().flat_map(|it| both_worlds([128; 2]).map(|w| (it, w))) {
            let mut rig = Rig::new(world);
            let body = RigidBodyBuilder::kinematic_velocity_based().linvel(velocity.into()).angvel(spin);
            let body = rig.add_boxes(body, [20.0, 62.0], &walls([8.0, 12.0], thickness), 700.0);
            rig.draw();
            fill(&mut rig.world, [16, 56], [8, rows], material);
            while rig.centre(body).x < 100.0 {
                rig.run(3);
            }
            let inside = rig.count_within(body, [10.0, 14.0], material);
            assert_eq!(inside, 8 * rows as usize, "{thickness} {velocity:?} {spin}{}", rig.picture());
        }
    }
}

#[test]
fn so_does_a_box_of_four_bodies_one_that_the_game_puts_and_one_that_is_thrown() {
    for (kind, world) in (0..4).flat_map(|kind| both_worlds([128; 2]).map(|world| (kind, world))) {
        let mut rig = Rig::new(world);
        let walls = walls([8.0, 12.0], 3.0);
        let driven = || RigidBodyBuilder::kinematic_velocity_based().linvel(Vector::X);
        let thrown = Vector::new(4.0, 3.0);
        let body = match kind {
            0 => walls.map(|wall| rig.add_boxes(driven(), [20.0, 62.0], &[wall], 700.0))[0],
            1 => rig.add_boxes(RigidBodyBuilder::fixed(), [20.0, 62.0], &walls, 700.0),
            2 => rig.add_boxes(RigidBodyBuilder::dynamic().linvel(thrown).angvel(3.0), [20.0, 62.0], &walls, 700.0),
            _ => {
                fill(&mut rig.world, [13, 53], [14, 18], M::STONE);
                fill(&mut rig.world, [16, 56], [8, 12], M::AIR);
                let piece = rig.loosen([13, 53]).unwrap();
                rig.body(piece).set_vels(RigidBodyVelocity::new(thrown, 3.0), true);
                piece
            }
        };
        rig.draw();
        fill(&mut rig.world, [16, 56], [8, 4], M::WATER);
        for step in 0..100 {
            if kind == 1 && step % 4 == 3 {
                let further = rig.body(body).translation() + Vector::new(3.5, 1.0) / 16.0;
                rig.body(body).set_translation(further, true);
            }
            rig.run(1);
        }
        assert_eq!(rig.count_within(body, [11.0, 15.0], M::WATER), 32, "{kind}{}", rig.picture());
    }
}

#[test]
fn a_sealed_box_lets_no_water_in() {
    for world in both_worlds([128; 2]) {
        let mut rig = Rig::new(world);
        fill(&mut rig.world, [0, 0], [128, 60], M::WATER);
        let body = RigidBodyBuilder::kinematic_velocity_based().linvel(Vector::new(2.0, -2.0)).angvel(1.0);
        let body = rig.add_boxes(body, [20.0, 90.0], &walls([12.0; 2], 3.0), 700.0);
        rig.run(130);
        assert_eq!([rig.count_within(body, [12.0; 2], M::WATER), rig.count(M::WATER)], [0, 7680], "{}", rig.picture());
    }
}

#[test]
fn a_bucket_carries_water_and_pours_it_over_its_lip() {
    for (speed, world) in [1.0, 6.0].into_iter().flat_map(|it| both_worlds([160, 128]).map(|world| (it, world))) {
        let mut rig = Rig::new(world);
        let body = RigidBodyBuilder::kinematic_velocity_based();
        let bucket = rig.add_boxes(body, [20.0, 40.0], &walls([16.0, 20.0], 3.0)[..3], 700.0);
        rig.draw();
        fill(&mut rig.world, [12, 30], [16, 14], M::WATER);
        for (direction, cells) in [(Vector::Y, 60.0), (Vector::X, 60.0), (-Vector::Y / speed, 30.0 * speed)] {
            rig.body(bucket).set_linvel(direction * speed, true);
            rig.run((cells / speed * 3.75) as usize);
            assert_eq!(rig.count_within(bucket, [18.0, 24.0], M::WATER), 224, "{speed} {direction}{}", rig.picture());
        }

        // It tips to the right, until it is well past lying on its side.
        rig.body(bucket).set_vels(RigidBodyVelocity::new(Vector::ZERO, -1.0), true);
        for _ in 0..26 {
            rig.run(5);
            // None falls from behind it or through its floor.
            assert_eq!(count_in(&rig.world, [0, 25], [80, 28], M::WATER), 0, "{}", rig.picture());
        }
        // Upside down, it drips dry.
        rig.run(58);
        rig.body(bucket).set_angvel(0.0, true);
        rig.run(90);
        let left = rig.count_within(bucket, [22.0, 26.0], M::WATER);
        assert_eq!([left, rig.count(M::WATER)], [0, 224], "{}", rig.picture());
    }
}

/// A stone tank with walls of one cell around the cells from `[20, 20]` to `[68, 60]`, with water in it.
fn tank(mut world: World, depth: u32) -> World {
    fill(&mut world, [19, 19], [50, 42], M::BEDROCK);
    fill(&mut world, [20, 20], [48, 40], M::AIR);
    fill(&mut world, [20, 20], [48, depth], M::WATER);
    world
}

fn is_all_in_tank(world: &World, material: M) -> bool {
    places_of(world, material).iter().all(|[x, y]| (20..68).contains(x) && (20..60).contains(y))
}

/// Numbers from 0 to 1.
fn rolls(world: &World, seed: u32) -> [f32; 4] {
    world.roll([0; 2], seed).to_le_bytes().map(|byte| f32::from(byte) / 255.0)
}

#[test]
fn a_fast_body_puts_nothing_outside_a_tank() {
    for seed in 0..120 {
        let [classic, lifelike] = both_worlds([88, 80]);
        let mut rig = Rig::new(tank(if seed % 4 == 3 { lifelike } else { classic }, 8 + seed % 17));
        let [width, height, across, up] = rolls(&rig.world, seed);
        let size = [4.0 + 14.0 * width, 3.0 + 8.0 * height];
        let body = match seed % 3 {
            0 => rig.add([44.0, 52.0], 0.0, ball(0.5 * size[1], 2000.0).restitution(0.8)),
            1 => rig.add([44.0, 52.0], 0.0, cuboid(size, 2000.0).restitution(0.8)),
            _ => {
                fill(&mut rig.world, [36, 47], size.map(|side| side as u32), M::STONE);
                rig.loosen([36, 47]).unwrap()
            }
        };
        let velocity = Vector::new(across - 0.5, up - 0.6) * 120.0;
        rig.body(body).set_vels(RigidBodyVelocity::new(velocity, 40.0 * (width - 0.5)), true);
        for step in 0..24 {
            rig.run(1);
            if step == 20 {
                rig.physics.remove_body(body);
            }
            for material in [M::WATER, M::STONE, rig.bridge.material()] {
                assert!(is_all_in_tank(&rig.world, material), "seed {seed}, step {step}{}", rig.picture());
            }
        }
    }
}

#[test]
fn nor_does_one_of_the_other_layer() {
    for seed in 0..40 {
        let [classic, lifelike] = both_worlds([88, 80]);
        let mut scene = Scene::new(tank(if seed % 4 == 3 { lifelike } else { classic }, 20 + seed % 19));
        let [width, height, across, up] = rolls(&scene.world, seed);
        let id = scene.add([44.0, 40.0], crate_of([2.0 + 10.0 * width, 2.0 + 6.0 * height], 2000.0).with_bounce(0.9));
        scene.body(id).set_velocity([120.0 * (across - 0.5), 120.0 * (up - 0.5)]).unwrap();
        let water = count(&scene.world, M::WATER);
        scene.run(40);
        assert!(is_all_in_tank(&scene.world, M::WATER), "seed {seed}{}", picture(&scene.world));
        assert_eq!(count(&scene.world, M::WATER), water);
    }
}

#[test]
fn a_piston_drives_water_before_it_and_a_plough_takes_none_through_a_wall() {
    for (height, world) in [10.0, 4.0].into_iter().flat_map(|it| both_worlds([128, 80]).map(|world| (it, world))) {
        let mut rig = Rig::new(world);
        // A pipe along the floor turns upward at its end. The plough goes on through the wall there.
        fill(&mut rig.world, [0, 10], [70, 60], M::BEDROCK);
        fill(&mut rig.world, [80, 0], [1, 70], M::BEDROCK);
        fill(&mut rig.world, [30, 0], [50, 10], M::WATER);
        let body = RigidBodyBuilder::kinematic_velocity_based().linvel(Vector::X * 2.0);
        let is_piston = height == 10.0;
        rig.add_boxes(body, [24.0, 0.0], &[[0.0, 0.0, 6.0, height]], 700.0);
        rig.draw();
        rig.run(if is_piston { 60 } else { 140 });
        let [left, width] = if is_piston { [62, 18] } else { [0, 80] };
        let is_within = |[x, _]: &[i32; 2]| (left..left + width).contains(x);
        assert_eq!(places_of(&rig.world, M::WATER).into_iter().filter(is_within).count(), 500, "{}", rig.picture());
    }
}

#[test]
fn a_crate_in_a_sealed_box_sends_no_water_through_the_lid() {
    for world in both_worlds([64; 2]) {
        let mut rig = Rig::new(world);
        let tank = rig.add_boxes(RigidBodyBuilder::fixed(), [32.0, 32.0], &walls([30.0, 24.0], 2.0), 700.0);
        rig.draw();
        fill(&mut rig.world, [17, 20], [30, 22], M::WATER);
        // There is no room for all that it displaces.
        rig.add([32.0, 30.0], 0.0, cuboid([10.0; 2], 3000.0));
        rig.run(60);
        assert_eq!(rig.count_within(tank, [30.0, 24.0], M::WATER), 660, "{}", rig.picture());
    }
}
