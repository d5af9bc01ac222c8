//! Archimedes, and what a body does to liquid and powder.

use lite_automata::{MaterialId as M, standard};
use lite_automata_physics::{Bodies, BodiesOptions, BodyOptions, BodyShape};

use crate::support::{Scene, count, count_in, crate_of, fill, funnel, leaked, level, picture, world};

fn lake(width: u32, depth: u32, liquid: M) -> Scene {
    let mut scene = Scene::new(world([width, 160]));
    fill(&mut scene.world, [0, 0], [width, depth], liquid);
    scene
}

#[test]
fn a_box_of_density_500_floats_half_under_and_lets_the_world_sleep() {
    for (width, size, height) in
        [(128, [20.0, 20.0], 100.0), (200, [80.0, 24.0], 80.0), (70, [30.0, 16.0], 140.0), (128, [9.0, 31.0], 20.0)]
    {
        let mut scene = lake(width, 60, M::WATER);
        let id = scene.add([width as f32 / 2.0, height], crate_of(size, 500.0));
        scene.run(900);
        let surface = (level(&scene.world, 0..8) + level(&scene.world, width as i32 - 8..width as i32)) / 2.0;
        let bottom = scene.body(id).position()[1] * 16.0 - size[1] / 2.0;
        let under = (surface - bottom) / size[1];
        assert!((under - 0.5).abs() <= 0.05, "{size:?}: {under}{}", picture(&scene.world));
        let before = scene.body(id).position();
        scene.run(60);
        assert_eq!((scene.body(id).position(), scene.body(id).velocity()), (before, [0.0; 2]), "{size:?}");
        assert_eq!(scene.world.awake_chunks(), 0, "{size:?}");
        assert_eq!(count(&scene.world, M::WATER), 60 * width as usize);
    }
}

#[test]
fn the_share_under_the_surface_is_the_ratio_of_the_densities() {
    for (liquid, of_liquid, density) in
        [(M::WATER, 1000.0, 100.0), (M::WATER, 1000.0, 850.0), (M::OIL, 800.0, 600.0), (standard::BRINE, 1150.0, 575.0)]
    {
        for shape in [BodyShape::Box([2.0, 2.0]), BodyShape::Circle(1.0)] {
            let mut scene = lake(192, 70, liquid);
            let id = scene.add([96.0, 90.0], BodyOptions::new(shape).with_density(density));
            scene.run(900);
            let surface = count_in(&scene.world, [0, 0], [16, 160], liquid) as f32 / 16.0;
            let body = scene.bodies.get(id).unwrap();
            let cells: Vec<_> = body.bounds().places().filter(|&place| body.covers(place)).collect();
            let under =
                cells.iter().map(|it| (surface - it[1] as f32).clamp(0.0, 1.0)).sum::<f32>() / cells.len() as f32;
            assert!((under - density / of_liquid).abs() < 0.05, "{shape:?} of {density} in {of_liquid}: {under}");
            assert_eq!(scene.world.awake_chunks(), 0, "{shape:?} of {density} in {of_liquid}");
        }
    }
}

#[test]
fn a_box_of_density_2000_sinks_slower_than_it_falls_and_slower_still_in_mud() {
    let steps_to_the_bottom = |liquid| {
        let mut scene = lake(96, 110, liquid);
        let id = scene.add([48.0, 120.0], crate_of([16.0, 16.0], 2000.0));
        let steps = (0..3000).position(|_| (scene.run(1), scene.corner(id)[1]).1 == 0).unwrap();
        scene.run(400);
        assert_eq!((scene.corner(id)[1], scene.world.awake_chunks()), (0, 0));
        steps
    };
    let [air, water, mud] = [M::AIR, M::WATER, standard::MUD].map(steps_to_the_bottom);
    // 7 units at 30 a second squared take 41 steps.
    assert!(air.abs_diff(41) <= 1 && water > 60 && mud > 3 * water, "{air} {water} {mud}");
}

#[test]
fn a_box_between_two_densities_rests_between_the_liquids() {
    let mut scene = lake(128, 100, M::OIL);
    fill(&mut scene.world, [0, 0], [128, 50], M::WATER);
    let id = scene.add([64.0, 120.0], crate_of([20.0, 20.0], 900.0));
    scene.run(1500);
    let boundary = level(&scene.world, 0..16);
    assert!((scene.body(id).position()[1] * 16.0 - boundary).abs() < 2.5, "{}", picture(&scene.world));
}

#[test]
fn a_boat_raises_the_level_by_what_it_displaces() {
    let mut scene = lake(160, 40, M::WATER);
    scene.add([60.0, 56.0], crate_of([80.0, 20.0], 600.0));
    scene.run(900);
    // Its mass is that of 960 cells of water, over 160 columns.
    for columns in [0..16, 110..160] {
        assert!((level(&scene.world, columns) - 46.0).abs() <= 1.0, "{}", picture(&scene.world));
    }
}

#[test]
fn water_poured_beside_a_boat_passes_under_it() {
    let mut scene = lake(160, 40, M::WATER);
    scene.add([80.0, 45.0], crate_of([60.0, 40.0], 300.0));
    scene.run(300);
    fill(&mut scene.world, [0, 60], [30, 20], M::WATER);
    scene.run(1200);
    assert!((level(&scene.world, 0..20) - level(&scene.world, 140..160)).abs() < 2.0, "{}", picture(&scene.world));
    assert_eq!(scene.world.awake_chunks(), 0);
}

#[test]
fn a_falling_box_splashes_and_no_cell_is_lost() {
    let mut scene = lake(128, 40, M::WATER);
    fill(&mut scene.world, [0, 0], [128, 10], M::SAND);
    scene.add([64.0, 140.0], crate_of([24.0, 16.0], 1500.0));
    let mut highest = 0;
    for _ in 0..200 {
        scene.run(1);
        highest = scene.world.debris().iter().fold(highest, |highest, drop| highest.max(drop.place()[1]));
        assert_eq!([M::WATER, M::SAND, scene.bodies.material()].map(|it| count(&scene.world, it)), [3840, 1280, 384]);
    }
    assert!(highest > 55, "{highest}");
}

#[test]
fn sand_piles_on_a_raft_and_weighs_it_down() {
    let mut scene = lake(160, 50, M::WATER);
    let id = scene.add([80.0, 60.0], crate_of([60.0, 20.0], 300.0));
    scene.run(400);
    let before = scene.body(id).submerged();
    fill(&mut scene.world, [70, 80], [20, 10], M::SAND);
    scene.run(700);
    let [left, bottom] = scene.corner(id);
    assert!(count_in(&scene.world, [left, bottom + 20], [60, 30], M::SAND) > 190, "{}", picture(&scene.world));
    // 200 cells of density 1,600 on 1,200 cells.
    assert!((scene.body(id).submerged() - before - 0.267).abs() < 0.06, "{before} {}", scene.body(id).submerged());
}

#[test]
fn a_rising_raft_carries_its_sand_and_its_riders() {
    let mut scene = Scene::new(world([160, 160]));
    let raft = scene.add([80.0, 10.0], crate_of([60.0, 20.0], 200.0));
    let riders = [26.0, 36.0].map(|y| scene.add([60.0, y], crate_of([10.0, 10.0], 1200.0)));
    fill(&mut scene.world, [85, 21], [8, 5], M::SAND);
    scene.run(60);
    for _ in 0..12 {
        [0, 140].into_iter().for_each(|x| fill(&mut scene.world, [x, 100], [20, 15], M::WATER));
        scene.run(80);
    }
    scene.run(600);
    let [left, bottom] = scene.corner(raft);
    assert!(bottom > 30, "{}", picture(&scene.world));
    assert_eq!(riders.map(|id| scene.corner(id)[1]), [bottom + 20, bottom + 30]);
    assert_eq!(count_in(&scene.world, [left, bottom + 20], [60, 10], M::SAND), 40);
    // (240,000 + 240,000 + 64,000) / 1,200,000.
    assert!((scene.body(raft).submerged() - 0.453).abs() < 0.05, "{}", scene.body(raft).submerged());
}

#[test]
fn a_crowd_of_boxes_floats_and_comes_to_rest() {
    let mut scene = lake(128, 50, M::WATER);
    let ids: Vec<_> = (0..9)
        .map(|at| scene.add([16.0 + 12.0 * at as f32, 70.0 + 3.0 * at as f32], crate_of([12.0, 16.0], 500.0)))
        .collect();
    scene.run(2000);
    assert!(ids.iter().all(|&id| (scene.body(id).submerged() - 0.5).abs() < 0.15), "{}", picture(&scene.world));
    assert_eq!((count(&scene.world, M::WATER), scene.world.awake_chunks()), (6400, 0), "{}", picture(&scene.world));
}

#[test]
fn a_drop_in_flight_that_a_body_covers_is_not_lost() {
    let mut scene = Scene::new(world([64, 64]));
    scene.world.set([32, 40], M::WATER).unwrap();
    scene.world.throw_cell([32, 40], [0.0; 2]).unwrap();
    scene.add([32.0, 40.0], crate_of([20.0, 20.0], 700.0));
    scene.run(100);
    assert_eq!(count_in(&scene.world, [0, 0], [64, 64], M::WATER), 1);
}

#[test]
fn displaced_liquid_does_not_cross_a_wall() {
    for shape in [BodyShape::Circle(0.75), BodyShape::Circle(0.4), BodyShape::Box([1.2, 1.0])] {
        let mut world = funnel(M::BEDROCK);
        let bodies = Bodies::new(&mut world, BodiesOptions::default().with_terminal_speed(1.0)).unwrap();
        let mut scene = Scene { world, bodies };
        let id = scene.add([64.5, 75.0], BodyOptions::new(shape).with_density(3000.0));
        scene.run(400);
        assert!(scene.corner(id)[1] < 55, "{}", picture(&scene.world));
        assert_eq!((leaked(&scene.world), count(&scene.world, M::WATER)), (0, 441), "{}", picture(&scene.world));
    }
}

#[test]
fn a_covered_drop_does_not_leave_through_a_wall() {
    let mut scene = Scene::new(world([64, 64]));
    fill(&mut scene.world, [20, 0], [1, 64], M::BEDROCK);
    scene.world.set([21, 10], M::WATER).unwrap();
    scene.world.throw_cell([21, 10], [0.0; 2]).unwrap();
    scene.add([31.0, 10.0], crate_of([20.0, 20.0], 700.0));
    scene.bodies.step(&mut scene.world).unwrap();
    scene.run(100);
    assert_eq!(count_in(&scene.world, [21, 0], [43, 64], M::WATER), 1);
}

#[test]
fn with_another_engines_gravity_a_box_still_floats_falls_and_slides_to_a_stop() {
    let run = |liquid, ground, start, speed, steps| {
        let mut world = lake(256, 80, liquid).world;
        fill(&mut world, [0, 0], [256, 8], ground);
        let bodies = Bodies::new(&mut world, BodiesOptions::default().with_external_gravity(true)).unwrap();
        let mut scene = Scene { world, bodies };
        let id = scene.add(start, crate_of([16.0, 16.0], 500.0));
        let mut velocity = [speed, 0.0];
        for _ in 0..steps {
            scene.body(id).set_velocity([velocity[0], velocity[1] - 30.0 / 60.0]).unwrap();
            scene.run(1);
            velocity = scene.body(id).velocity();
        }
        (scene.body(id).submerged(), velocity)
    };
    let (submerged, velocity) = run(M::WATER, M::WATER, [128.0, 96.0], 0.0, 900);
    assert!((submerged - 0.5).abs() < 0.05 && velocity == [0.0; 2], "{submerged} {velocity:?}");
    assert_eq!(run(M::AIR, M::STONE, [32.0, 16.0], 3.0, 60).1, [0.0; 2]);
    // Ten steps of free fall, pulled once.
    assert!((run(M::AIR, M::AIR, [32.0, 140.0], 0.0, 10).1[1] + 5.0).abs() < 1e-4);
}
