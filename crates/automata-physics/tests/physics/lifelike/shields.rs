//! What a blast cannot break gives bodies cover.

use lite_automata::standard::METAL;
use lite_automata::{Explosion, MaterialId as M, WorldOptions};
use lite_automata_physics::rapier::rapier2d::prelude::Vector;

use super::Yard;
use crate::support::{Store, units};

const BOMB: Explosion = Explosion::new([96, 10], 45).with_power(2.0);

/// The velocities that a bomb gives a crate, a character, a rigid body and a metal piece, each alone behind a wall.
fn thrown_behind(wall: M, options: WorldOptions, side: i32) -> [Vector; 4] {
    let x = 96 + 25 * side;
    [0, 1, 2, 3].map(|kind| {
        let mut yard = Yard::with_options(options);
        yard.fill([96 + 10 * side, 4], [1, 80], wall);
        let body = match kind {
            0 => Ok(yard.add_crate([x as f32, 8.0], [8.0; 2])),
            1 => Ok(yard.add_hero(x as f32)),
            2 => Err(yard.add_rigid([x as f32, 12.0], [8.0; 2])),
            _ => {
                yard.fill([x - 4, 8], [8, 8], METAL);
                Err(yard.loosen([x, 10]))
            }
        };
        yard.run(1);
        let velocity = |yard: &mut Yard| match body {
            Ok(id) => yard.velocity(id),
            Err(handle) => yard.rigid_velocity(handle),
        };
        let before = velocity(&mut yard);
        yard.0.explode(BOMB).unwrap();
        velocity(&mut yard) - before
    })
}

#[test]
fn a_wall_that_holds_spares_every_kind_of_body_and_none_shields_itself() {
    let shielded = WorldOptions::lifelike();
    for side in [-1, 1] {
        let in_the_open = thrown_behind(M::AIR, shielded.with_shielded_blasts(false), side);
        assert!(in_the_open.iter().all(|gain| gain.x * side as f32 > 5.0), "{in_the_open:?}");
        assert_eq!(thrown_behind(M::AIR, shielded, side), in_the_open);
        assert_eq!(thrown_behind(M::BEDROCK, shielded, side), [Vector::ZERO; 4]);
        assert_eq!(thrown_behind(METAL, shielded, side), [Vector::ZERO; 4]);
        // Stone breaks, and a classic blast passes through anything.
        assert_eq!(thrown_behind(M::STONE, shielded, side), in_the_open);
        assert_eq!(thrown_behind(M::BEDROCK, shielded.with_shielded_blasts(false), side), in_the_open);
    }
}

#[test]
fn no_body_on_the_rim_is_pushed_through_a_wall() {
    for x in 132..148 {
        let mut yard = Yard::new();
        yard.fill([106, 4], [1, 80], M::BEDROCK);
        let body = yard.add_crate([x as f32, 10.0], [12.0; 2]);
        yard.0.explode(BOMB).unwrap();
        assert_eq!(yard.velocity(body), Vector::ZERO, "{x}");
    }
}

#[test]
fn a_body_that_is_half_in_cover_is_pushed_on_its_other_half() {
    // The top of the wall is level with the blast and with the middle of the body.
    let bomb = Explosion::new([96, 40], 60).with_power(2.0);
    let [open, covered] = [M::AIR, M::BEDROCK].map(|wall| {
        let mut yard = Yard::new();
        yard.fill([76, 4], [2, 36], wall);
        yard.fill([115, 4], [2, 36], wall);
        let body = yard.add_crate([70.0, 40.0], [4.0, 20.0]);
        let plank = yard.add_rigid([123.0, 40.0], [4.0, 20.0]);
        yard.0.explode(bomb).unwrap();
        (yard.velocity(body), yard.rigid_velocity(plank), yard.rapier().physics.bodies[plank].angvel())
    });
    for share in [covered.0.x / open.0.x, covered.1.x / open.1.x] {
        assert!((0.45..0.55).contains(&share), "{open:?} {covered:?}");
    }
    // Its top is pushed to the right, so it turns clockwise.
    assert!(open.2.abs() < 1.0 && covered.2 < -5.0, "{open:?} {covered:?}");
}

#[test]
fn one_body_gives_another_cover() {
    let mut yard = Yard::new();
    let front = yard.add_crate([110.0, 19.0], [6.0, 30.0]);
    let hero = yard.add_hero(122.0);
    yard.run(1);
    yard.0.explode(BOMB).unwrap();
    assert!(yard.velocity(front).x > 5.0 && yard.velocity(hero).x == 0.0);
}

#[test]
fn cover_is_right_just_after_a_shift_and_a_teleport() {
    let mut yard = Yard::new();
    yard.fill([106, 4], [1, 80], M::BEDROCK);
    let [open, hidden, leaving, coming] = [[80.0, 8.0], [120.0, 8.0], [96.0, 40.0], [135.0, 8.0]];
    let ids = [open, hidden, leaving, coming].map(|centre| yard.add_crate(centre, [8.0; 2]));
    yard.run(1);
    yard.0.bodies.get_mut(ids[2]).unwrap().set_position(units([120.0, 30.0])).unwrap();
    yard.0.bodies.get_mut(ids[3]).unwrap().set_position(units([85.0, 30.0])).unwrap();
    let bomb = yard.0.world.units().center_of(BOMB.center());
    yard.0.world.shift([1, 0], &mut Store::default()).unwrap();

    let blast = yard.0.explode(yard.0.world.units().explosion(bomb, 2.8).unwrap()).unwrap();
    let full = |id| blast.impulse_at(yard.0.bodies.get(id).unwrap().position())[0];
    assert!(ids.iter().all(|&id| full(id) != 0.0));
    assert_eq!(ids.map(|id| yard.velocity(id).x), [full(ids[0]), 0.0, 0.0, full(ids[3])]);
}

#[test]
fn a_grenade_that_was_just_removed_does_not_shut_in_its_own_blast() {
    for is_rigid in [false, true] {
        let mut yard = Yard::new();
        yard.fill([70, 4], [8, 8], M::STONE);
        let hero = yard.add_hero(115.0);
        if is_rigid {
            let grenade = yard.add_rigid([96.0, 10.0], [8.0; 2]);
            yard.run(1);
            yard.rapier().physics.remove_body(grenade);
        } else {
            let grenade = yard.add_crate([96.0, 10.0], [8.0; 2]);
            yard.run(1);
            yard.0.bodies.remove(grenade);
        }
        assert_eq!(yard.0.explode(BOMB).unwrap().carved, 64);
        assert!(yard.velocity(hero).x > 5.0);
        let mut yard = Yard(lite_automata_physics::Game::load(&yard.0.save(1).unwrap(), 1).unwrap());
        yard.run(1);
        assert_eq!(yard.count(&[yard.0.bodies.material()]), 6 * 14);
    }
}
