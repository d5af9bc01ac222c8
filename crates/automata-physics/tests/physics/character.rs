//! The platformer character.

use lite_automata::{MaterialId as M, World, standard};
use lite_automata_physics::{BodyId, CharacterOptions, Controls};

use crate::support::{Scene, around, count, crate_of, fill, ground, picture, units, world};

fn play(world: World, at: [f32; 2], options: CharacterOptions) -> (Scene, BodyId) {
    let mut scene = Scene::new(world);
    let id = scene.bodies.add_character(units(at), options).unwrap();
    scene.run(30);
    (scene, id)
}

fn hold(scene: &mut Scene, id: BodyId, walk: f32, jump: bool, steps: usize) {
    scene.body(id).set_controls(Controls::default().with_walk(walk).with_jump(jump)).unwrap();
    scene.run(steps);
}

#[test]
fn it_walks_at_its_speed_and_jumps_higher_the_longer_the_button_is_held() {
    let (mut scene, id) = play(world([512, 96]), [20.0, 7.0], CharacterOptions::default());
    hold(&mut scene, id, 1.0, false, 30);
    assert_eq!(scene.body(id).velocity(), [4.0, 0.0]);
    let [tap, full] = [3, 25].map(|held| {
        (0..60).map(|step| (hold(&mut scene, id, 0.0, step < held, 1), scene.corner(id)[1]).1).max().unwrap()
    });
    // 10² / (2 x 30) units.
    assert!(full.abs_diff(27) <= 1 && (5..18).contains(&tap), "{tap} {full}");
}

#[test]
fn the_step_height_is_the_highest_ledge_and_a_wall_does_not_lift_it() {
    for (step, ledge) in [0, 2, 4, 7].into_iter().flat_map(|step| [(step, step), (step, step + 1), (step, 50)]) {
        let mut world = world([128, 96]);
        fill(&mut world, [60, 0], [68, ledge], M::STONE);
        let (mut scene, id) =
            play(world, [20.0, 7.0], CharacterOptions::default().with_step_height(step as f32 / 16.0));
        for _ in 0..150 {
            hold(&mut scene, id, 1.0, false, 1);
            assert!(ledge == step || scene.body(id).position()[1] == 7.0 / 16.0);
        }
        assert_eq!(scene.corner(id), if ledge == step { [122, ledge as i32] } else { [54, 0] }, "{step} {ledge}");
    }
}

#[test]
fn the_slope_limit_is_the_steepest_slope() {
    for limit in [0.3, 0.6, 1.0, 1.5, 2.5] {
        for (slope, side) in [0.5, 0.85, 1.0, 1.2, 2.0].into_iter().flat_map(|it| [(it * limit, 1), (it * limit, -1)]) {
            let mut world = world([400, 400]);
            ground(&mut world, M::STONE, |x| ((side * (x - 200) - 20) as f32 * slope).min(100.0) as i32);
            let (mut scene, id) = play(world, [200.0, 7.0], CharacterOptions::default().with_max_slope(limit));
            hold(&mut scene, id, side as f32, false, 170);
            let climbed = scene.corner(id)[1];
            assert!(if slope <= limit { climbed > 20 } else { climbed <= 10 }, "{slope} at {limit}: {climbed}");
        }
    }
}

#[test]
fn it_slides_down_what_it_cannot_climb_and_follows_what_it_can() {
    let mut steep = world([128, 256]);
    ground(&mut steep, M::STONE, |x| 3 * (x - 60));
    let (mut scene, id) = play(steep, [110.0, 175.0], CharacterOptions::default());
    scene.run(200);
    assert!(scene.corner(id)[1] < 10, "{:?}", scene.corner(id));

    let mut gentle = world([256, 256]);
    ground(&mut gentle, M::STONE, |x| x - 60);
    let (mut scene, id) = play(gentle, [200.0, 152.0], CharacterOptions::default());
    assert_eq!(scene.corner(id)[0], 197);
    for _ in 0..150 {
        hold(&mut scene, id, -1.0, false, 1);
        assert!(scene.body(id).contacts().ground.is_some());
    }
}

/// Rough hills of stone with drifts of sand and lakes, at rest.
fn landscape(seed: u32) -> World {
    let mut world = world([1024, 192]);
    let knot = |x: i32, wave: u32| world.roll([x, wave as i32], seed) as f32 / u32::MAX as f32;
    let octave = |x: i32, wave: i32| {
        let along = (x % wave) as f32 / wave as f32;
        let [a, b] = [0, 1].map(|it| knot(x / wave + it, wave as u32));
        a + (b - a) * along
    };
    let heights: Vec<_> =
        (0..1024).map(|x| (20.0 + 70.0 * octave(x, 130) + 12.0 * octave(x, 31) + 2.5 * octave(x, 4)) as i32).collect();
    ground(&mut world, M::WATER, |_| 56);
    ground(&mut world, M::STONE, |x| heights[x as usize]);
    for (x, powder) in [(200, M::SAND), (450, standard::SNOW), (700, M::SAND), (900, standard::SAWDUST)] {
        fill(&mut world, [x, 120], [20, 25], powder);
    }
    (0..400).for_each(|_| world.step());
    world
}

#[test]
fn it_crosses_generated_landscapes_without_sticking() {
    for (seed, side) in (0..8).map(|seed| (seed, if seed % 2 == 0 { 1.0 } else { -1.0 })) {
        let (mut scene, id) = play(landscape(seed), [512.0 - side * 500.0, 125.0], CharacterOptions::default());
        let sand = count(&scene.world, M::SAND);
        let mut stalled = 0;
        while (scene.body(id).position()[0] - 32.0) * side < 31.5 {
            let before = scene.body(id).position()[0];
            let swims = scene.body(id).submerged() > 0.55;
            // It only walks, but for getting out of the water.
            let is_at_bank = swims && scene.body(id).contacts().wall.is_some();
            hold(&mut scene, id, side, is_at_bank, 1);
            stalled = if (scene.body(id).position()[0] - before) * side > 0.005 { 0 } else { stalled + 1 };
            assert!(stalled < 30, "seed {seed}{}", around(&scene.world, scene.corner(id)));
        }
        assert_eq!(count(&scene.world, M::SAND), sand);
    }
}

#[test]
fn it_does_not_jitter_on_a_sliding_pile() {
    for x in [50.0, 75.0, 90.0] {
        let mut world = world([256, 128]);
        fill(&mut world, [0, 0], [100, 70], M::SAND);
        fill(&mut world, [100, 0], [1, 80], M::STONE);
        let (mut scene, id) = play(world, [x, 77.0], CharacterOptions::default());
        fill(&mut scene.world, [100, 0], [1, 80], M::AIR);
        let mut last = scene.body(id).position();
        for _ in 0..900 {
            scene.run(1);
            let now = scene.body(id).position();
            assert!(now[1] <= last[1] && now[0] >= last[0], "{x}: from {last:?} to {now:?}");
            last = now;
        }
        assert!(x < 60.0 || last[1] < 70.0 / 16.0, "{}", picture(&scene.world));
    }
}

#[test]
fn it_digs_out_when_buried() {
    for is_painted_over in [false, true] {
        let (mut scene, id) = play(world([96, 160]), [48.0, 7.0], CharacterOptions::default());
        fill(&mut scene.world, [0, if is_painted_over { 0 } else { 20 }], [96, 70], M::SAND);
        scene.run(200);
        assert!(scene.body(id).contacts().is_buried && scene.corner(id) == [45, 0]);
        hold(&mut scene, id, 1.0, false, 40);
        assert!(scene.corner(id)[0] > 55);
        hold(&mut scene, id, 0.0, true, 260);
        hold(&mut scene, id, -1.0, true, 30);
        hold(&mut scene, id, 0.0, false, 90);
        assert!(scene.corner(id)[1] >= 66 && !scene.body(id).contacts().is_buried, "{}", picture(&scene.world));
        assert_eq!(count(&scene.world, M::SAND), 96 * 70);
    }
}

#[test]
fn it_climbs_out_of_stone_that_was_painted_over_it() {
    let (mut scene, id) = play(world([96, 128]), [48.0, 7.0], CharacterOptions::default());
    fill(&mut scene.world, [0, 0], [96, 50], M::STONE);
    hold(&mut scene, id, 0.0, true, 150);
    hold(&mut scene, id, 0.0, false, 60);
    assert_eq!((scene.corner(id)[1], count(&scene.world, M::STONE)), (50, 4800));
}

#[test]
fn it_floats_dives_and_leaps_onto_a_bank() {
    let mut world = world([160, 128]);
    fill(&mut world, [0, 0], [100, 60], M::WATER);
    fill(&mut world, [100, 0], [60, 66], M::STONE);
    let (mut scene, id) = play(world, [30.0, 70.0], CharacterOptions::default());
    scene.body(id).set_controls(Controls::default().with_dive(true)).unwrap();
    scene.run(150);
    assert_eq!(scene.corner(id)[1], 0);
    hold(&mut scene, id, 0.0, false, 900);
    assert!(scene.corner(id)[1].abs_diff(47) <= 1, "{:?}", scene.corner(id));
    hold(&mut scene, id, 1.0, true, 200);
    hold(&mut scene, id, 1.0, false, 60);
    assert_eq!(scene.corner(id), [154, 66]);
}

#[test]
fn it_pushes_a_crate_and_slips_on_ice() {
    let (mut scene, id) = play(world([256, 64]), [20.0, 7.0], CharacterOptions::default());
    let pushed = scene.add([40.0, 4.0], crate_of([8.0, 8.0], 500.0));
    hold(&mut scene, id, 1.0, false, 200);
    assert!(scene.corner(pushed)[0] > 70, "{:?}", scene.corner(pushed));

    let [on_stone, on_ice] = [M::STONE, standard::ICE].map(|material| {
        let mut world = world([256, 64]);
        ground(&mut world, material, |_| 2);
        let (mut scene, id) = play(world, [20.0, 9.0], CharacterOptions::default());
        hold(&mut scene, id, 1.0, false, 90);
        let let_go = scene.corner(id)[0];
        hold(&mut scene, id, 0.0, false, 90);
        scene.corner(id)[0] - let_go
    });
    assert!(on_stone <= 3 && on_ice > 20, "{on_stone} {on_ice}");
}
