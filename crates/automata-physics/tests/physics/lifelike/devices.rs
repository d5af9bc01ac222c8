//! Bodies on conveyors and in circuits.

use lite_automata::lifelike::{BATTERY, CONVEYOR_LEFT, CONVEYOR_RIGHT, LAMP, LIT_LAMP, WIRE};
use lite_automata::standard::{METAL, WOOD};
use lite_automata::{MaterialId as M, WorldOptions};
use lite_automata_physics::{Controls, Game};

use super::Yard;

#[test]
fn a_conveyor_carries_every_kind_of_body_as_fast_as_it_does_sand() {
    for (belt, way, sub_steps) in [(CONVEYOR_RIGHT, 1.0, 1), (CONVEYOR_LEFT, -1.0, 1), (CONVEYOR_RIGHT, 1.0, 2)] {
        let mut yard = Yard::with_options(WorldOptions::lifelike().with_sub_steps(sub_steps));
        let x = if way > 0.0 { 20.0 } else { 172.0 };
        [3, 24, 44, 64].into_iter().for_each(|y| yard.fill([0, y], [192, 1], belt));
        let hero = yard.add_hero(x);
        let the_crate = yard.add_crate([x, 29.0], [8.0; 2]);
        let rigid = yard.add_rigid([x, 49.0], [10.0, 8.0]);
        yard.fill([x as i32 - 5, 66], [10, 6], WOOD);
        let piece = yard.loosen([x as i32, 68]);
        let places = [0; 2].map(|_| {
            yard.run(30);
            [yard.centre(hero), yard.centre(the_crate), yard.rigid_centre(rigid), yard.rigid_centre(piece)]
        });
        let shares =
            [0, 1, 2, 3].map(|body| (places[1][body].x - places[0][body].x) / (30.0 * way * f32::from(sub_steps)));
        assert!(shares.iter().all(|share| (0.85..1.05).contains(share)), "{shares:?}{}", yard.picture());
    }
}

#[test]
fn a_conveyor_puts_a_crate_down_at_its_end_and_a_character_can_walk_against_it() {
    let mut yard = Yard::new();
    yard.fill([0, 3], [120, 1], CONVEYOR_RIGHT);
    yard.fill([120, 3], [72, 1], M::STONE);
    let the_crate = yard.add_crate([80.0, 8.0], [8.0; 2]);
    let hero = yard.add_hero(50.0);
    yard.0.bodies.get_mut(hero).unwrap().set_controls(Controls::default().with_walk(-1.0)).unwrap();
    yard.run(180);
    assert!((120.0..140.0).contains(&yard.centre(the_crate).x) && yard.velocity(the_crate).x == 0.0);
    // It walks at 4 units a second, and the conveyor runs at 3.75.
    assert!((yard.velocity(hero).x + 0.25).abs() < 0.01);
}

#[test]
fn a_metal_piece_closes_a_circuit_while_it_lies_across_the_gap() {
    let mut yard = Yard::new();
    yard.fill([60, 4], [4, 4], BATTERY);
    yard.fill([64, 4], [26, 4], WIRE);
    yard.fill([100, 4], [26, 4], WIRE);
    yard.fill([126, 4], [2, 2], LAMP);
    yard.fill([82, 30], [26, 4], METAL);
    let bar = yard.loosen([90, 31]);
    yard.rapier().bridge.set_settles(bar, false);
    let lit = |yard: &mut Yard, steps| (yard.run(steps), yard.count(&[LIT_LAMP])).1;
    assert_eq!([lit(&mut yard, 10), lit(&mut yard, 80)], [0, 4], "{}", yard.picture());
    yard.rapier().physics.bodies[bar].set_linvel([0.0, 12.0].into(), true);
    assert_eq!([lit(&mut yard, 25), lit(&mut yard, 100)], [0, 4], "{}", yard.picture());
}

/// Its lamp is further from its battery than power goes in a step.
fn thrown_lantern(spin: f32) -> Yard {
    let mut yard = Yard::new();
    yard.fill([30, 80], [4, 6], BATTERY);
    yard.fill([34, 80], [14, 6], WIRE);
    yard.fill([48, 80], [4, 6], LAMP);
    yard.run(5);
    let lantern = yard.loosen([31, 81]);
    yard.rapier().physics.bodies[lantern].set_linvel([5.0, 3.0].into(), true);
    yard.rapier().physics.bodies[lantern].set_angvel(spin, true);
    yard
}

#[test]
fn a_lantern_shines_in_flight_and_keeps_its_cells() {
    for spin in [0.0, 4.0] {
        let mut yard = thrown_lantern(spin);
        let lit: Vec<_> = (0..30).map(|_| (yard.run(1), yard.count(&[LIT_LAMP])).1).collect();
        // A turn changes which cells touch, so there some of them flicker.
        assert!(lit.iter().all(|&cells| if spin == 0.0 { cells == 24 } else { cells > 0 }), "{lit:?}");
        yard.run(200);
        let cells = [BATTERY, LIT_LAMP, LAMP].map(|material| yard.count(&[material]));
        assert_eq!(cells, [24, 24, 0], "{}", yard.picture());
    }
}

#[test]
fn a_lantern_that_is_saved_in_flight_goes_on_as_it_would_have() {
    let [mut straight, mut yard] = [4.0; 2].map(thrown_lantern);
    for frame in 0..70 {
        yard = Yard(Game::load(&yard.0.save(1).unwrap(), 1).unwrap());
        yard.run(1);
        straight.run(1);
        assert_eq!(yard.0.state_hash().unwrap(), straight.0.state_hash().unwrap(), "frame {frame}");
    }
}
