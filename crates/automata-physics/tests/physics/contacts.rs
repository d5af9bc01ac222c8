//! Bodies against the land and each other.

use lite_automata::{Explosion, MaterialId as M, Materials, Temperature, World, WorldOptions, standard};
use lite_automata_physics::{BodyOptions, BodyShape};

use crate::support::{Scene, count, count_in, crate_of, fill, ground, picture, world};

fn shapes() -> [BodyOptions; 4] {
    let ball = |radius| BodyOptions::new(BodyShape::Circle(radius));
    [crate_of([1.0, 1.0], 700.0), crate_of([70.0, 9.0], 700.0), ball(0.1), ball(0.7)]
}

#[test]
fn no_speed_takes_a_body_through_a_wall_one_cell_thick() {
    for (options, speed) in
        shapes().into_iter().flat_map(|it| [3.0, 77.0, 1e4, 1e20, f32::MAX].map(|speed| (it, speed)))
    {
        let mut scene = Scene::new(world([256, 256]));
        fill(&mut scene.world, [60, 60], [130, 130], M::STONE);
        fill(&mut scene.world, [61, 61], [128, 128], M::AIR);
        let id = scene.add([125.0, 125.0], options.with_bounce(0.5));
        for [x, y] in [[0.0, -1.0], [1.0, 1.0], [-1.0, 0.3], [0.0, 1.0], [0.7, -1.0], [-1.0, 0.0]] {
            scene.body(id).set_velocity([x * speed, y * speed]).unwrap();
            scene.run(4);
            let bounds = scene.body(id).bounds();
            assert!((0..2).all(|it| bounds.origin[it] > 60 && bounds.origin[it] + bounds.size[it] as i32 <= 189));
        }
        assert_eq!(count(&scene.world, M::STONE), 4 * 129);
    }
}

#[test]
fn a_thin_diagonal_stops_a_body_too() {
    for options in shapes() {
        let mut scene = Scene::new(world([256, 256]));
        (0..256).for_each(|at| scene.world.set([at, at], M::STONE).unwrap());
        let id = scene.add([60.0, 200.0], options);
        scene.body(id).set_velocity([900.0, -900.0]).unwrap();
        scene.run(30);
        let [x, y] = scene.body(id).position();
        assert!(y > x, "{options:?}");
    }
}

#[test]
fn ground_wall_and_ceiling_are_told_apart() {
    let mut scene = Scene::new(world([64, 64]));
    fill(&mut scene.world, [0, 0], [64, 8], M::SAND);
    fill(&mut scene.world, [50, 8], [4, 40], standard::WOOD);
    fill(&mut scene.world, [0, 40], [50, 1], M::STONE);
    let id = scene.add([20.0, 20.0], crate_of([8.0, 8.0], 700.0));
    let mut push = |velocity| {
        for _ in 0..40 {
            scene.body(id).set_velocity(velocity).unwrap();
            scene.run(1);
        }
        let it = *scene.body(id).contacts();
        (scene.body(id).position(), [it.ground, it.wall, it.ceiling].map(|it| it.map(|it| (it.normal, it.material))))
    };
    let [sand, wood, stone] = [([0.0, 1.0], M::SAND), ([-1.0, 0.0], standard::WOOD), ([0.0, -1.0], M::STONE)].map(Some);
    assert_eq!(push([0.0, -2.0]), ([1.25, 0.75], [sand, None, None]));
    assert_eq!(push([0.0, 5.0]), ([1.25, 2.25], [None, None, stone]));
    assert_eq!(push([9.0, -5.0]), ([2.875, 0.75], [sand, wood, None]));
    assert_eq!(push([-9.0, -5.0]).1, [sand, Some(([1.0, 0.0], M::BEDROCK)), None]);
}

#[test]
fn a_ledge_is_stepped_onto_and_a_wall_does_not_lift() {
    for (height, is_climbed) in [(1, true), (3, true), (4, false), (40, false)] {
        let mut scene = Scene::new(world([128, 64]));
        fill(&mut scene.world, [60, 0], [68, height], M::STONE);
        let id = scene.add([30.0, 4.0], crate_of([8.0, 8.0], 700.0).with_step_height(3.0 / 16.0));
        for _ in 0..100 {
            let falling = scene.body(id).velocity()[1];
            scene.body(id).set_velocity([6.0, falling]).unwrap();
            scene.run(1);
            assert!(is_climbed || scene.body(id).position()[1] == 0.25);
        }
        assert_eq!(scene.corner(id), if is_climbed { [120, height as i32] } else { [52, 0] });
    }
}

#[test]
fn a_box_slides_as_far_as_the_friction_of_the_ground_lets_it() {
    for (material, friction) in [(M::STONE, 0.9), (M::SAND, 0.4), (standard::GLASS, 0.2), (standard::ICE, 0.03)] {
        let mut scene = Scene::new(world([512, 32]));
        ground(&mut scene.world, material, |_| 4);
        let id = scene.add([16.0, 8.0], crate_of([8.0, 8.0], 700.0));
        scene.run(5);
        scene.body(id).set_velocity([7.0, 0.0]).unwrap();
        scene.run(600);
        let slid = scene.body(id).position()[0] - 1.0;
        let expected = 49.0 / (2.0 * friction * 30.0);
        assert!((slid / expected - 1.0).abs() < 0.08, "{friction}: {slid} for {expected}");
    }
}

#[test]
fn on_a_slope_the_normal_follows_it_and_only_balls_and_ice_slide() {
    let ball = BodyOptions::new(BodyShape::Circle(0.4));
    let cube = crate_of([8.0, 8.0], 700.0);
    for (material, options, slides) in [(M::STONE, cube, false), (standard::ICE, cube, true), (M::STONE, ball, true)] {
        let mut scene = Scene::new(world([256, 160]));
        ground(&mut scene.world, material, |x| x / 2);
        let id = scene.add([200.0, 112.0], options);
        scene.run(60);
        let normal = scene.body(id).contacts().ground.unwrap().normal;
        assert!((normal[0] + 0.447).abs() < 0.08 && (normal[1] - 0.894).abs() < 0.05, "{options:?}: {normal:?}");
        assert_eq!(scene.corner(id)[0] < 170, slides, "{options:?} at {:?}", scene.corner(id));
    }
}

#[test]
fn a_ball_bounces_to_the_square_of_its_bounce() {
    let mut scene = Scene::new(world([32, 160]));
    let id = scene.add([16.0, 104.0], BodyOptions::new(BodyShape::Circle(0.25)).with_bounce(0.7));
    scene.run(45);
    let highest = (0..50).map(|_| (scene.run(1), scene.corner(id)[1]).1).max().unwrap();
    assert!(highest.abs_diff(49) <= 4, "{highest}");
}

#[test]
fn sand_piles_on_a_box_and_falls_when_it_is_removed() {
    let mut scene = Scene::new(world([96, 96]));
    let id = scene.add([48.0, 10.0], crate_of([40.0, 20.0], 700.0));
    fill(&mut scene.world, [43, 22], [10, 10], M::SAND);
    scene.run(200);
    assert!(count_in(&scene.world, [28, 20], [40, 20], M::SAND) >= 95, "{}", picture(&scene.world));
    assert_eq!(scene.world.awake_chunks(), 0);
    assert!(scene.bodies.remove(id) && !scene.bodies.remove(id));
    scene.run(200);
    assert_eq!(
        (count_in(&scene.world, [0, 0], [96, 15], M::SAND), count(&scene.world, scene.bodies.material())),
        (100, 0)
    );
    let successor = scene.add([48.0, 60.0], crate_of([4.0, 4.0], 700.0));
    assert!(scene.bodies.get(id).is_none() && scene.bodies.get(successor).is_some());
}

#[test]
fn boxes_stack_and_pass_on_momentum() {
    let mut scene = Scene::new(world([256, 96]));
    ground(&mut scene.world, standard::ICE, |_| 2);
    let stack = [10.0, 30.0, 50.0].map(|y| scene.add([230.0, y], crate_of([10.0, 10.0], 700.0)));
    let [light, heavy] = [(20.0, 500.0), (50.0, 1500.0)]
        .map(|(x, it)| scene.add([x, 7.0], crate_of([10.0, 10.0], it).with_friction(0.0)));
    scene.body(light).set_velocity([4.0, 0.0]).unwrap();
    scene.run(90);
    assert_eq!(stack.map(|id| (scene.corner(id)[1], scene.body(id).velocity())), [2, 12, 22].map(|y| (y, [0.0; 2])));
    assert_eq!(scene.body(stack[2]).contacts().ground.unwrap().body, Some(stack[1]));
    assert!([light, heavy].iter().all(|&id| (scene.body(id).velocity()[0] - 1.0).abs() < 0.01));
}

#[test]
fn a_blast_throws_bodies_outward_and_does_not_break_them() {
    let mut scene = Scene::new(world([256, 96]));
    let ids = [118.0, 138.0, 240.0].map(|x| scene.add([x, 4.0], crate_of([8.0, 8.0], 700.0)));
    scene.run(2);
    let blast = scene.world.explode(Explosion::new([128, 0], 40).with_power(2.0)).unwrap();
    scene.bodies.apply_blast(&blast);
    assert_eq!(count(&scene.world, scene.bodies.material()), 192);
    scene.run(60);
    let [left, right, far] = ids.map(|id| scene.corner(id)[0]);
    assert!(left < 90 && right > 158 && far == 236, "{left} {right} {far}");
}

#[test]
fn a_body_knows_what_it_touches_and_how_hot_it_is() {
    for heat in [false, true] {
        let options = WorldOptions::default().with_heat(heat);
        let mut scene = Scene::new(World::with_materials([96, 32], options, Materials::standard()).unwrap());
        ground(&mut scene.world, M::STONE, |_| 4);
        let id = scene.add([64.0, 7.0], crate_of([8.0, 6.0], 700.0));
        scene.run(1);
        fill(&mut scene.world, [68, 4], [3, 2], standard::LAVA);
        if heat {
            scene.world.set_temperature([61, 3], Temperature::from_celsius(90)).unwrap();
        }
        let lava = scene.world.materials().get(standard::LAVA).unwrap().temperature.unwrap().to_celsius();
        let touches = scene.bodies.get(id).unwrap().touches(&scene.world);
        let touches: Vec<_> = touches.map(|it| (it.material, it.cells, it.temperature.to_celsius())).collect();
        assert_eq!(
            touches,
            [(M::AIR, 18, 20.0), (M::STONE, 8, if heat { 90.0 } else { 20.0 }), (standard::LAVA, 2, lava)]
        );
    }
}

#[test]
fn a_body_that_is_put_or_painted_into_things_loses_none_of_them() {
    let mut scene = Scene::new(world([96, 96]));
    ground(&mut scene.world, M::STONE, |_| 10);
    fill(&mut scene.world, [40, 10], [56, 30], M::SAND);
    let [sunk, buried] = [[15.0, 12.0], [80.0, 20.0]].map(|at| scene.add(at, crate_of([8.0, 8.0], 700.0)));
    scene.run(1);
    assert_eq!((scene.corner(sunk), scene.corner(buried)), ([11, 10], [76, 16]));
    fill(&mut scene.world, [12, 12], [3, 3], M::WATER);
    scene.body(buried).set_position([1.0, 5.0]).unwrap();
    scene.run(100);
    let counts = [M::STONE, M::SAND, M::WATER, scene.bodies.material()].map(|it| count(&scene.world, it));
    assert_eq!(counts, [960, 1680, 9, 128]);
}
