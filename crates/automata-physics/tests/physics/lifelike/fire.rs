//! Bodies that burn, and bodies in flames and gas.

use lite_automata::lifelike::{CARBON_DIOXIDE, CHARCOAL, LEAVES};
use lite_automata::standard::{EMBER, TORCH, WOOD};
use lite_automata::{Brush, MaterialId as M, Rect, Shape};
use lite_automata_physics::Controls;

use super::Yard;
use crate::support::count_in;

const TIMBER: [M; 3] = [WOOD, EMBER, CHARCOAL];

/// Steps, and checks that no timber comes from nowhere, and that no more goes at once than a fire can eat.
fn burn(yard: &mut Yard, steps: usize) -> usize {
    let mut timber = yard.count(&TIMBER);
    for _ in 0..steps / 4 {
        yard.run(4);
        let left = yard.count(&TIMBER);
        assert!(left <= timber && timber - left < 16, "{timber} to {left}{}", yard.picture());
        timber = left;
    }
    timber
}

#[test]
fn a_crate_burns_on_as_it_falls_and_leaves_no_body_without_cells() {
    let mut yard = Yard::new();
    yard.fill([90, 60], [10, 10], WOOD);
    yard.fill([92, 62], [6, 6], M::AIR);
    yard.fill([90, 70], [10, 1], TORCH);
    yard.run(60);
    yard.fill([90, 70], [10, 1], M::AIR);
    let the_crate = yard.loosen([90, 60]);
    yard.rapier().bridge.set_settles(the_crate, false);
    yard.rapier().physics.bodies[the_crate].set_angvel(3.0, true);
    // A chip that falls away from the fire may be left unburnt.
    let chips = burn(&mut yard, 2400);
    assert!(chips < 8 && yard.count(&[EMBER]) == 0, "{chips}{}", yard.picture());
    assert!(yard.rapier().physics.bodies.len() <= chips);
}

#[test]
fn a_boat_burns_down_to_the_water() {
    let mut yard = Yard::new();
    yard.fill([0, 4], [192, 24], M::WATER);
    yard.fill([76, 26], [40, 12], WOOD);
    yard.fill([79, 29], [34, 9], M::AIR);
    let boat = yard.loosen([80, 26]);
    yard.run(120);
    let whole = yard.count(&TIMBER);
    let middle = yard.rigid_centre(boat);
    let deck = Rect::new([middle.x as i32 - 25, 28], [50, 16]);
    for _ in 0..10 {
        let flames = Brush::from(M::FIRE).only_replacing(M::AIR);
        yard.0.world.paint(Shape::rect(deck), flames).unwrap();
        burn(&mut yard, 8);
    }
    let left = burn(&mut yard, 800);
    assert!(left < whole - 10 && left > 20, "{whole} to {left}{}", yard.picture());
}

#[test]
fn a_tree_falls_once_fire_has_cut_through_its_trunk() {
    let mut yard = Yard::new();
    yard.fill([80, 60], [32, 14], LEAVES);
    yard.fill([95, 4], [3, 62], WOOD);
    yard.fill([94, 4], [1, 3], TORCH);
    yard.fill([98, 4], [1, 3], TORCH);
    let mut most_pieces = 0;
    for _ in 0..40 {
        burn(&mut yard, 40);
        most_pieces = most_pieces.max(yard.rapier().bridge.pieces().count());
    }
    let aloft = [WOOD, EMBER, CHARCOAL, LEAVES].map(|it| count_in(&yard.0.world, [0, 45], [192, 83], it));
    assert!(most_pieces > 0 && aloft == [0; 4], "{most_pieces} {aloft:?}{}", yard.picture());
}

#[test]
fn bodies_fall_and_walk_through_gas_and_lose_none_of_it() {
    let mut yard = Yard::new();
    yard.fill([0, 4], [192, 30], CARBON_DIOXIDE);
    yard.fill([0, 34], [192, 30], M::SMOKE);
    let gas = yard.count(&[CARBON_DIOXIDE]);
    let hero = yard.add_hero(10.0);
    let the_crate = yard.add_crate([150.0, 80.0], [10.0; 2]);
    let rigid = yard.add_rigid([170.0, 80.0], [10.0; 2]);
    yard.0.bodies.get_mut(hero).unwrap().set_controls(Controls::default().with_walk(1.0)).unwrap();
    yard.run(90);
    assert_eq!(yard.count(&[CARBON_DIOXIDE]), gas);
    assert!(yard.centre(hero).x > 100.0 && yard.centre(the_crate).y < 10.0 && yard.rigid_centre(rigid).y < 10.0);
}

#[test]
fn a_character_walks_through_flames_and_feels_them() {
    let mut yard = Yard::new();
    yard.fill([0, 4], [192, 3], WOOD);
    yard.fill([60, 7], [30, 3], M::FIRE);
    yard.run(90);
    let hero = yard.add_hero(20.0);
    yard.0.bodies.get_mut(hero).unwrap().set_controls(Controls::default().with_walk(1.0)).unwrap();
    let mut hottest = 0.0_f32;
    for _ in 0..120 {
        yard.run(1);
        let flames = yard.0.bodies.get(hero).unwrap().touches(&yard.0.world).filter(|it| it.material == M::FIRE);
        hottest = flames.fold(hottest, |most, touch| most.max(touch.temperature.to_celsius()));
    }
    assert!(hottest > 400.0 && yard.centre(hero).x > 130.0, "{hottest}{}", yard.picture());
    assert_eq!(yard.count(&[yard.0.bodies.material()]), 6 * 14);
}
