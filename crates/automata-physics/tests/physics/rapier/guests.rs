//! Characters and crates of `Bodies` among rapier's bodies. The game does nothing but step both.

use lite_automata::{MaterialId as M, Snapshot, World};
use lite_automata_physics::rapier::Bridge;
use lite_automata_physics::rapier::rapier2d::prelude::*;
use lite_automata_physics::{Bodies, BodiesOptions, Body, BodyId, CharacterOptions, Contacts, Controls};

use super::{Rig, ball, both_worlds, cuboid};
use crate::support::{Store, count_in, crate_of, fill, fixture, level, units, world};

/// A character is 6 by 14 cells, and has the mass of this many cells of water.
const HERO_MASS: f32 = 84.0 * 0.95;

struct Game {
    rig: Rig,
    bodies: Bodies,
    hero: BodyId,
    steps_bridge_first: bool,
}

/// The same scene with the two layers stepped in either order, and with waves in one of them.
fn games(size: [u32; 2], feet: [f32; 2]) -> impl Iterator<Item = Game> {
    both_worlds(size).into_iter().zip([true, false]).map(move |(world, first)| Game::new(world, feet, first))
}

impl Game {
    fn new(world: World, [x, y]: [f32; 2], steps_bridge_first: bool) -> Self {
        let mut rig = Rig::new(world);
        rig.physics.gravity.y = -30.0;
        let mut bodies = Bodies::new(&mut rig.world, BodiesOptions::default()).unwrap();
        let hero = bodies.add_character(units([x, y + 7.0]), CharacterOptions::default()).unwrap();
        Self { rig, bodies, hero, steps_bridge_first }
    }

    fn run(&mut self, steps: usize) {
        for _ in 0..steps {
            if !self.steps_bridge_first {
                self.bodies.step(&mut self.rig.world).unwrap();
            }
            self.rig.run(1);
            if self.steps_bridge_first {
                self.bodies.step(&mut self.rig.world).unwrap();
            }
        }
    }

    fn hold(&mut self, controls: Controls) {
        self.bodies.get_mut(self.hero).unwrap().set_controls(controls).unwrap();
    }

    fn hero(&self) -> &Body {
        self.bodies.get(self.hero).unwrap()
    }

    fn contacts(&self) -> Contacts {
        *self.hero().contacts()
    }

    /// In cells.
    fn feet(&self) -> Vector {
        Vector::from(self.hero().position()) * 16.0 - Vector::Y * 7.0
    }

    /// A kinematic box with its bottom left corner at a point.
    fn add_driven(&mut self, corner: [f32; 2], [width, height]: [f32; 2], velocity: [f32; 2]) -> RigidBodyHandle {
        let body = RigidBodyBuilder::kinematic_velocity_based().linvel(velocity.into());
        self.rig.add_boxes(body, corner, &[[0.0, 0.0, width, height]], 700.0)
    }

    fn hashes(&mut self) -> ([u64; 2], u64) {
        (self.rig.hashes(), self.bodies.state_hash())
    }

    fn reloaded(&self) -> Self {
        Self { rig: self.rig.reloaded(), bodies: Bodies::load(&self.bodies.save()).unwrap(), ..*self }
    }

    fn show(&self) -> String {
        format!("{} {:?}{}", self.feet(), self.contacts(), self.rig.picture())
    }
}

#[test]
fn a_character_and_a_crate_ride_a_platform_in_any_direction() {
    for velocity in [[0.0, 1.0], [0.0, 9.0], [0.0, -1.0], [0.0, -6.0], [1.0, 0.0], [-4.0, 0.0], [2.0, 3.0], [2.0, -2.0]]
    {
        for mut game in games([192; 2], [90.0, 92.0]) {
            let platform = game.add_driven([70.0, 90.0], [56.0, 2.0], [0.0; 2]);
            let cargo = game.bodies.add(units([108.0, 96.0]), crate_of([8.0; 2], 700.0)).unwrap();
            game.run(5);
            game.rig.body(platform).set_linvel(velocity.into(), true);
            let cells_a_step = Vector::from(velocity).abs().max_element() / 3.75;
            for _ in 0..(60.0 / cells_a_step) as usize {
                game.run(1);
                let contacts = game.contacts();
                assert!(contacts.ground.is_some() && !contacts.is_crushed, "{velocity:?} {}", game.show());
            }
            game.rig.body(platform).set_linvel(Vector::ZERO, true);
            game.run(30);
            // Each slips a little as the platform starts, and as much again the other way as it stops.
            let corner = game.rig.body(platform).translation() * 16.0;
            assert!(game.feet().distance(corner + Vector::new(20.0, 2.0)) < 2.0, "{velocity:?} {}", game.show());
            let cargo = Vector::from(game.bodies.get(cargo).unwrap().position()) * 16.0;
            assert!(cargo.distance(corner + Vector::new(38.0, 6.0)) < 3.0, "{velocity:?} {cargo} {}", game.show());
            assert_eq!(game.rig.count(game.bodies.material()), 112 + 84 + 64);
        }
    }
}

#[test]
fn he_walks_and_jumps_on_a_lift() {
    for mut game in games([128, 256], [30.0, 14.0]) {
        let lift = game.add_driven([10.0, 10.0], [100.0, 4.0], [0.0, 3.0]);
        game.hold(Controls::default().with_walk(1.0));
        game.run(45);
        assert!((72.0..80.0).contains(&game.feet().x), "{}", game.show());
        game.hold(Controls::default().with_jump(true));
        game.run(20);
        // 10 units a second against a gravity of 30 take him 26.7 cells up.
        let above = |game: &Game| game.feet().y - game.rig.centre(lift).y - 2.0;
        assert!((23.0..29.0).contains(&above(&game)), "{} {}", above(&game), game.show());
        game.hold(Controls::default());
        game.run(40);
        assert!(above(&game).abs() < 2.0, "{}", game.show());
    }
}

/// A hull of 64 by 20 cells on a lake 40 deep, which a force drives to the right once it has settled.
fn sail(game: &mut Game) -> [f32; 2] {
    fill(&mut game.rig.world, [0, 0], [320, 40], M::WATER);
    let hull = [[-32.0, 0.0, 64.0, 4.0], [-32.0, 4.0, 3.0, 16.0], [29.0, 4.0, 3.0, 16.0]];
    let boat = game.rig.add_boxes(RigidBodyBuilder::dynamic(), [50.0, 40.0], &hull, 900.0);
    game.run(240);
    let surface = 0.5 * (level(&game.rig.world, 0..12) + level(&game.rig.world, 90..120));
    let [start, keel] = (game.rig.body(boat).translation() * 16.0).to_array();
    let force = game.rig.body(boat).mass() * 6.0;
    game.rig.body(boat).add_force(Vector::X * force, true);
    game.run(240);
    [surface - keel, game.rig.body(boat).translation().x * 16.0 - start]
}

#[test]
fn he_weighs_on_a_boat_and_sails_with_it() {
    for (mut laden, mut empty) in games([320, 96], [50.0, 44.0]).zip(games([320, 96], [-50.0, 0.0])) {
        let [[draught, way], [empty_draught, empty_way]] = [sail(&mut laden), sail(&mut empty)];
        assert!((draught - empty_draught - HERO_MASS / 64.0).abs() < 0.8, "{draught} {empty_draught} {}", laden.show());
        assert!(way > 60.0 && way > 0.7 * empty_way, "{way} {empty_way} {}", laden.show());
        assert!((laden.feet().x - 50.0 - way).abs() < 6.0, "{way} {}", laden.show());
        let around_feet = [laden.feet().x as i32 - 20, laden.feet().y as i32 + 1];
        assert!(count_in(&laden.rig.world, around_feet, [40, 14], M::WATER) < 15, "{}", laden.show());
    }
}

#[test]
fn he_tips_a_seesaw_against_what_is_lighter_than_he_is() {
    for (share, goes_down) in [(0.6, true), (1.6, false)] {
        for mut game in games([128, 64], [94.0, 12.0]) {
            let pivot =
                game.rig.physics.insert_body(RigidBodyBuilder::fixed().translation(Vector::new(4.0, 10.0 / 16.0)));
            let plank = game.rig.add([64.0, 10.0], 0.0, cuboid([80.0, 4.0], 500.0));
            game.rig.physics.insert_impulse_joint(pivot, plank, RevoluteJointBuilder::new());
            game.rig.add([34.0, 16.0], 0.0, cuboid([8.0; 2], share * HERO_MASS * 1000.0 / 64.0).friction(1.0));
            game.run(150);
            let tilt = game.rig.body(plank).rotation().sin();
            assert!(if goes_down { tilt < -0.15 } else { tilt > 0.15 }, "{share} {tilt} {}", game.show());
            assert!((game.feet().y - 12.0 - 30.0 * tilt).abs() < 3.0, "{}", game.show());
        }
    }
}

#[test]
fn he_pushes_what_is_light_and_not_what_is_heavy() {
    for (density, is_moved) in [(100.0, true), (500.0, true), (8000.0, false)] {
        for mut game in games([256, 64], [20.0, 0.0]) {
            let block = game.rig.add([48.0, 8.0], 0.0, cuboid([16.0; 2], density));
            game.hold(Controls::default().with_walk(1.0));
            game.run(120);
            let x = game.rig.centre(block).x;
            assert!(if is_moved { x > 90.0 } else { x < 49.0 }, "{density} {x} {}", game.show());
            assert!((x - 11.0 - game.feet().x).abs() < 4.0 && !game.contacts().is_crushed, "{density} {}", game.show());
        }
    }
}

#[test]
fn a_boulder_carries_him_along_and_a_beach_ball_does_not() {
    for (density, is_moved) in [(2500.0, true), (20.0, false)] {
        for mut game in games([256, 64], [60.0, 0.0]) {
            let boulder = game.rig.add([20.0, 12.0], 0.0, ball(12.0, density));
            game.rig.body(boulder).set_vels(RigidBodyVelocity::new(Vector::X * 6.0, -8.0), true);
            game.run(70);
            let x = game.feet().x;
            assert!(if is_moved { x > 90.0 } else { x < 63.0 }, "{density} {}", game.show());
            assert!(game.rig.centre(boulder).x < x, "{density} {}", game.show());
        }
    }
}

#[test]
fn a_wall_pushes_him_and_a_crate_until_they_are_crushed() {
    for speed in [1.0, 8.0] {
        for mut game in games([128, 64], [40.0, 0.0]) {
            let cargo = game.bodies.add(units([60.0, 6.0]), crate_of([12.0; 2], 700.0)).unwrap();
            let wall = game.add_driven([10.0, 0.0], [6.0, 40.0], [speed, 0.0]);
            while !game.contacts().is_crushed && game.rig.centre(wall).x < 128.0 {
                game.run(1);
            }
            // The two are 18 cells wide, and the wall's face is 3 from its middle.
            assert!((107.0..112.0).contains(&game.rig.centre(wall).x), "{speed} {}", game.show());
            assert_eq!(
                [game.hero(), game.bodies.get(cargo).unwrap()].map(|it| it.bounds().origin),
                [[110, 0], [116, 0]]
            );
            game.rig.body(wall).set_linvel(-Vector::X * speed, true);
            game.run(20);
            assert!(!game.contacts().is_crushed);
        }
    }
}

/// He is under a press, and has just been crushed.
fn crushed() -> Game {
    let mut game = Game::new(world([64, 64]), [32.0, 0.0], true);
    let press = game.add_driven([12.0, 20.0], [40.0, 8.0], [0.0, -1.0]);
    while !game.contacts().is_crushed && game.rig.centre(press).y > 10.0 {
        game.run(1);
    }
    assert!((17.0..18.0).contains(&game.rig.centre(press).y), "{}", game.show());
    game
}

#[test]
fn a_press_a_lift_under_a_roof_and_a_great_weight_crush_him() {
    let mut game = crushed();
    assert!(game.reloaded().contacts().is_crushed);
    let stored = Bodies::load(&fixture("bodies-v2.bin")).unwrap();
    assert!(stored.get(game.hero).unwrap().contacts().is_crushed && stored.save() == fixture("bodies-v2.bin"));

    game = Game::new(world([64, 64]), [32.0, 24.0], true);
    game.add_driven([12.0, 20.0], [40.0, 4.0], [0.0, 2.0]);
    let crushed_at = (0..70).find(|_| (game.run(1), game.contacts().is_crushed).1);
    assert!(crushed_at.is_some() && game.hero().bounds().origin == [29, 50], "{}", game.show());

    for (masses, crushes) in [(4.0, false), (15.0, true)] {
        game = Game::new(world([64, 64]), [32.0, 0.0], true);
        game.rig.add([32.0, 24.0], 0.0, cuboid([12.0; 2], masses * HERO_MASS * 1000.0 / 144.0));
        game.run(40);
        assert_eq!(game.contacts().is_crushed, crushes, "{masses} {}", game.show());
    }
}

#[test]
fn a_piece_on_his_head_is_a_ceiling_and_he_walks_out_from_under_it() {
    for (offset, walk) in [(0, 1.0), (0, -1.0), (2, 1.0), (2, -1.0), (5, 1.0)] {
        for mut game in games([192, 64], [96.0, 0.0]) {
            fill(&mut game.rig.world, [90 + offset, 30], [12, 12], M::STONE);
            let piece = game.rig.loosen([90 + offset, 30]).unwrap();
            game.run(60);
            if offset <= 2 {
                let ceiling = game.contacts().ceiling.unwrap_or_else(|| panic!("{}", game.show()));
                assert_eq!((ceiling.material, game.rig.bridge.body_at(ceiling.place)), (M::STONE, Some(piece)));
            }
            game.hold(Controls::default().with_walk(walk));
            game.run(60);
            assert!(game.contacts().ceiling.is_none(), "{offset} {}", game.show());
            assert!(offset > 2 || (game.feet().x - 96.0) * walk > 50.0, "{offset} {}", game.show());
            assert_eq!(count_in(&game.rig.world, [0, 0], [192, 17], M::STONE), 144, "{offset} {}", game.show());
        }
    }
}

#[test]
fn a_plank_of_his_own_layer_slides_off_his_head() {
    for (offset, walk) in [(0.0, 0.0), (0.0, 1.0), (9.0, 1.0), (-9.0, 1.0), (9.0, -0.3)] {
        let mut game = Game::new(world([320, 64]), [100.0, 0.0], true);
        let plank = game.bodies.add(units([100.0 + offset, 20.0]), crate_of([40.0, 4.0], 400.0)).unwrap();
        game.run(15);
        game.hold(Controls::default().with_walk(walk));
        game.run(100);
        assert_eq!(game.bodies.get(plank).unwrap().bounds().origin[1], 0, "{offset} {walk} {}", game.show());
    }
}

#[test]
fn a_stand_in_is_there_only_near_a_body_and_lets_it_sleep() {
    let mut game = Game::new(world([256, 64]), [30.0, 16.0], true);
    let block = game.rig.add([30.0, 8.0], 0.0, cuboid([32.0, 16.0], 700.0));
    game.run(200);
    let stand_ins = |game: &Game| -> Vec<_> {
        game.rig.physics.bodies.iter().filter_map(|(_, body)| Bridge::stands_in_for(body)).collect()
    };
    assert_eq!(stand_ins(&game), [game.hero.to_bits()]);
    assert!(game.rig.is_asleep() && game.rig.body(block).is_sleeping(), "{}", game.show());
    game.hold(Controls::default().with_walk(1.0));
    game.run(80);
    assert_eq!((stand_ins(&game), game.rig.physics.bodies.len()), (vec![], 1));
}

#[test]
fn a_ride_goes_on_exactly_after_a_save_a_snapshot_or_a_shift() {
    for mut game in games([256, 128], [130.0, 24.0]) {
        game.add_driven([100.0, 20.0], [90.0, 4.0], [0.5, 2.0]);
        game.rig.add([150.0, 30.0], 0.0, cuboid([12.0; 2], 400.0));
        game.hold(Controls::default().with_walk(0.5));
        game.run(40);
        game.rig.world.shift([1, 0], &mut Store::default()).unwrap();
        let mut loaded = game.reloaded();
        let cells = Snapshot::new(&game.rig.world);
        let rigid = game.rig.bridge.snapshot(&game.rig.physics);
        let bodies = game.bodies.clone();
        game.run(40);
        loaded.run(40);
        let expected = game.hashes();
        assert!(loaded.hashes() == expected && game.feet().y > 64.0, "{}", game.show());

        game.rig.world.restore(&cells).unwrap();
        game.rig.bridge.restore(&mut game.rig.physics, &rigid);
        game.bodies.clone_from(&bodies);
        game.run(40);
        assert_eq!(game.hashes(), expected);
    }
}
