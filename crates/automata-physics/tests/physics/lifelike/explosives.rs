//! Explosives that go off inside a step, and the events of a frame.

use lite_automata::lifelike::{BIG_BLAST, BLAST, FUSE, KEG};
use lite_automata::standard::{METAL, TORCH};
use lite_automata::{Explosion, MaterialId as M, WorldOptions};
use lite_automata_physics::Game;
use lite_automata_physics::rapier::rapier2d::prelude::Vector;

use super::Yard;

#[test]
fn each_blast_of_an_update_throws_a_body_exactly_once() {
    for sub_steps in [1, 3] {
        // With nothing else to change its velocity, a body in the air has the sum of the impulses.
        let mut yard = Yard::with_options(WorldOptions::lifelike().with_sub_steps(sub_steps));
        yard.fill([90, 60], [10, 1], BIG_BLAST);
        let body = yard.add_crate([105.0, 62.0], [2.0; 2]);
        let mut blasts = 0;
        for _ in 0..4 {
            let place = yard.0.bodies.get(body).unwrap().position();
            let before = yard.velocity(body).x;
            yard.run(1);
            let expected: f32 = yard.blasts().iter().map(|blast| blast.impulse_at(place)[0]).sum();
            assert!((yard.velocity(body).x - before - expected).abs() < 1e-3, "{sub_steps} steps");
            blasts += yard.blasts().len();
        }
        assert!(blasts == 10 && yard.velocity(body).x > 10.0);
    }
}

/// A torch lights a fuse, which runs to the first of three kegs. The last character is in cover.
fn powder_magazine(options: WorldOptions) -> (Yard, impl Fn(&mut Yard) -> [Vector; 4]) {
    let mut yard = Yard::with_options(options);
    yard.fill([49, 4], [1, 2], TORCH);
    yard.fill([50, 4], [20, 1], FUSE);
    [70, 82, 94].into_iter().for_each(|x| yard.fill([x, 4], [2, 3], KEG));
    yard.fill([100, 4], [2, 80], M::BEDROCK);
    let hero = yard.add_hero(62.0);
    let the_crate = yard.add_crate([77.0, 12.0], [4.0; 2]);
    let rigid = yard.add_rigid([89.0, 12.0], [4.0; 2]);
    let in_cover = yard.add_hero(106.0);
    let velocities = move |yard: &mut Yard| {
        [yard.velocity(hero), yard.velocity(the_crate), yard.rigid_velocity(rigid), yard.velocity(in_cover)]
    };
    (yard, velocities)
}

#[test]
fn a_fuse_sets_off_kegs_that_throw_bodies_however_few_events_there_is_room_for() {
    let [roomy, tight, none] = [1024, 1, 0].map(|capacity| {
        let (mut yard, velocities) = powder_magazine(WorldOptions::lifelike().with_event_capacity(capacity));
        let history: Vec<_> = (0..240).map(|_| (yard.run(1), velocities(&mut yard)).1).collect();
        assert_eq!(yard.count(&[KEG, BIG_BLAST]), 0, "{}", yard.picture());
        history
    });
    let fastest = [0, 1, 2, 3].map(|body| roomy.iter().map(|frame| frame[body].length()).fold(0.0, f32::max));
    assert!(fastest[..3].iter().all(|&speed| speed > 8.0) && fastest[3] < 1.0, "{fastest:?}");
    assert!(roomy == tight && roomy == none);
}

#[test]
fn a_replay_and_a_loaded_game_have_the_same_blasts_and_events() {
    let options = WorldOptions::lifelike().with_sub_steps(2);
    let (mut straight, _) = powder_magazine(options);
    let (mut yard, _) = powder_magazine(options);
    let mut moment = yard.0.snapshot();
    let mut blasts = 0;
    for frame in 0..100 {
        yard.0.take_snapshot(&mut moment).unwrap();
        yard.run(2);
        yard.0.restore(&moment).unwrap();
        yard.run(1);
        straight.run(1);
        assert_eq!(yard.0.world.events(), straight.0.world.events(), "frame {frame}");
        assert_eq!(yard.0.state_hash().unwrap(), straight.0.state_hash().unwrap(), "frame {frame}");
        blasts += yard.blasts().len();
        if !yard.blasts().is_empty() {
            yard = Yard(Game::load(&yard.0.save(1).unwrap(), 1).unwrap());
        }
    }
    assert!(blasts >= 18, "{blasts}");
}

#[test]
fn without_a_game_a_restore_and_a_step_each_forget_the_blasts() {
    let mut yard = Yard::new();
    let body = yard.add_crate([100.0, 60.0], [2.0; 2]);
    let Game { world, bodies, .. } = &mut yard.0;
    world.set([96, 60], BLAST).unwrap();
    let before = lite_automata::Snapshot::new(world);
    let mut is_thrown = |world: &lite_automata::World| {
        bodies.get_mut(body).unwrap().set_velocity([0.0; 2]).unwrap();
        bodies.apply_explosives(world).unwrap();
        bodies.get(body).unwrap().velocity() != [0.0; 2]
    };
    world.step();
    world.clear_events();
    assert!(is_thrown(world));
    world.restore(&before).unwrap();
    assert!(!is_thrown(world));
    world.step();
    world.step();
    assert!(!is_thrown(world));
}

#[test]
fn a_step_reports_the_games_own_explosions_once_and_first_also_after_a_rollback() {
    let mut yard = Yard::with_options(WorldOptions::lifelike().with_event_capacity(2));
    yard.fill([30, 60], [1, 1], BLAST);
    let own = yard.0.explode(Explosion::new([150, 60], 3)).unwrap();
    let moment = yard.0.snapshot();
    for _ in 0..2 {
        yard.run(1);
        assert!(matches!(yard.blasts()[..], [first, second] if first == own && second.cause == Some(BLAST)));
        yard.run(1);
        assert_eq!(yard.blasts(), []);
        yard.0.restore(&moment).unwrap();
    }

    // Those that there is no room for are counted.
    (0..4).for_each(|_| _ = yard.0.explode(Explosion::new([150, 60], 3)).unwrap());
    yard.run(1);
    assert_eq!((yard.blasts().len(), yard.0.world.missed_events()), (2, 4));
}

#[test]
fn each_cell_of_a_keg_that_tumbles_into_a_fire_explodes_once() {
    for seed in 0..4 {
        let mut yard = Yard::with_options(WorldOptions::lifelike().with_seed(seed));
        yard.fill([60, 4], [70, 1], TORCH);
        yard.fill([92, 50], [8, 8], KEG);
        // Metal outlasts the keg, so the blasts that wait their turn ride on a piece that flies.
        yard.fill([100, 50], [4, 8], METAL);
        let keg = yard.loosen([95, 52]);
        yard.rapier().physics.bodies[keg].set_angvel(2.0 + seed as f32, true);
        let blasts: usize = (0..200).map(|_| (yard.run(1), yard.blasts().len()).1).sum();
        assert_eq!((blasts, yard.count(&[KEG, BIG_BLAST]), yard.count(&[METAL])), (64, 0, 32), "{}", yard.picture());
    }
}
