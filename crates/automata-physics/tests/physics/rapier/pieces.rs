//! Bodies made of cells.

use lite_automata::{Explosion, MaterialId as M, Materials, Shape, Temperature, World, WorldOptions, standard};
use lite_automata_physics::rapier::BridgeOptions;
use lite_automata_physics::rapier::rapier2d::prelude::*;

use super::Rig;
use crate::support::{count_in, fill, ground, world};

/// A beam of 60 x 8 that juts out from the left wall, over a floor 10 high.
fn ledge(material: M, options: BridgeOptions) -> Rig {
    let mut world = world([160, 128]);
    ground(&mut world, M::BEDROCK, |_| 10);
    fill(&mut world, [0, 80], [60, 8], material);
    Rig::with_options(world, options)
}

#[test]
fn a_piece_that_is_cut_loose_falls_turns_and_settles_with_all_its_cells() {
    let mut rig = ledge(M::STONE, BridgeOptions::default());
    fill(&mut rig.world, [20, 10], [6, 25], M::BEDROCK);
    fill(&mut rig.world, [10, 80], [2, 7], M::AIR);
    rig.run(5);
    assert_eq!(rig.pieces(), []);
    rig.world.set([10, 87], M::AIR).unwrap();
    rig.world.set([11, 87], M::AIR).unwrap();
    rig.run(1);
    let [piece] = rig.pieces()[..] else { panic!("{}", rig.picture()) };
    assert!((rig.body(piece).mass() - 48.0 * 8.0 * 2700.0 / 256.0).abs() < 0.1);
    let mut turned = 0.0_f32;
    for _ in 0..400 {
        rig.run(1);
        turned = rig.physics.bodies.get(piece).map_or(turned, |body| turned.max(body.rotation().angle().abs()));
        assert_eq!(rig.count(M::STONE), 58 * 8);
    }
    assert!(turned > 0.4 && rig.physics.bodies.is_empty() && rig.is_asleep(), "{turned}{}", rig.picture());
    assert_eq!(count_in(&rig.world, [0, 0], [160, 60], M::STONE), 48 * 8);
}

#[test]
fn a_spinning_piece_keeps_every_cell_with_its_shade_and_heat() {
    let mut world =
        World::with_materials([128, 128], WorldOptions::default().with_heat(true), Materials::standard()).unwrap();
    world.paint(Shape::line([45, 60], [80, 70], 6), M::STONE).unwrap();
    world.paint(Shape::circle([50, 70], 5), standard::METAL).unwrap();
    world.set_temperature([50, 70], Temperature::from_celsius(500)).unwrap();
    let mut rig = Rig::new(world);
    let census = |world: &World| {
        let cells = world.bounds().places().map(|it| (world.cell(it).unwrap(), world.temperature(it).unwrap()));
        let mut cells: Vec<_> =
            cells.filter(|it| it.0.material != M::AIR).map(|(it, heat)| (it.material, it.flags, heat)).collect();
        cells.sort_unstable();
        cells
    };
    let before = census(&rig.world);
    let piece = rig.loosen([60, 64]).unwrap();
    rig.physics.gravity = Vector::ZERO;
    rig.body(piece).set_angvel(3.0, true);
    for _ in 0..150 {
        rig.bridge.step(&mut rig.world, &mut rig.physics).unwrap();
        assert_eq!(census(&rig.world), before);
    }
}

#[test]
fn a_piece_splits_when_cut_through() {
    let mut rig = ledge(standard::WOOD, BridgeOptions::default().with_settle_after(None));
    fill(&mut rig.world, [0, 80], [10, 8], M::AIR);
    rig.run(20);
    let [piece] = rig.pieces()[..] else { panic!() };
    let speed = rig.body(piece).linvel().y;
    fill(&mut rig.world, [40, 10], [1, 100], M::AIR);
    rig.run(1);
    let masses: Vec<_> = rig.pieces().iter().map(|&it| (rig.body(it).mass() * 256.0 / 700.0).round()).collect();
    assert_eq!(masses, [30.0 * 8.0, 19.0 * 8.0]);
    assert!(rig.pieces().iter().all(|&it| (rig.body(it).linvel().y - speed + 9.81 / 60.0).abs() < 1e-3));
    rig.run(300);
    assert!(rig.pieces().len() == 2 && rig.count(standard::WOOD) == 49 * 8 && rig.is_asleep());
}

#[test]
fn a_piece_burns_as_it_falls_and_leaves_ash() {
    let mut rig = ledge(standard::WOOD, BridgeOptions::default().with_settle_after(None));
    fill(&mut rig.world, [50, 88], [8, 1], standard::EMBER);
    fill(&mut rig.world, [0, 80], [10, 8], M::AIR);
    rig.run(55);
    assert_eq!(count_in(&rig.world, [0, 50], [160, 78], standard::EMBER), 0, "the embers fall with it");
    assert!(rig.count(standard::EMBER) > 8);
    rig.run(3000);
    assert!(rig.count(standard::WOOD) < 20 && rig.count(standard::ASH) > 300, "{}", rig.picture());
    assert!(rig.pieces().len() <= rig.count(standard::WOOD));
}

#[test]
fn a_piece_dissolves_in_acid() {
    let mut rig = ledge(M::STONE, BridgeOptions::default().with_settle_after(None));
    fill(&mut rig.world, [0, 10], [160, 40], M::ACID);
    fill(&mut rig.world, [0, 80], [30, 8], M::AIR);
    rig.run(1);
    assert_eq!(rig.pieces().len(), 1);
    rig.run(900);
    assert_eq!((rig.count(M::STONE), rig.physics.bodies.len()), (0, 0), "{}", rig.picture());
}

#[test]
fn wood_floats_and_does_not_settle_on_water() {
    let mut rig = ledge(standard::WOOD, BridgeOptions::default());
    fill(&mut rig.world, [0, 10], [160, 40], M::WATER);
    fill(&mut rig.world, [0, 80], [10, 8], M::AIR);
    rig.run(1200);
    let [piece] = rig.pieces()[..] else { panic!() };
    assert!((level(&rig) - rig.centre(piece).y - 1.6).abs() < 1.0 && rig.is_asleep(), "{}", rig.picture());
    assert_eq!([standard::WOOD, M::WATER].map(|it| rig.count(it)), [400, 6400]);

    fn level(rig: &Rig) -> f32 {
        10.0 + crate::support::level(&rig.world, 150..160)
    }
}

#[test]
fn a_piece_that_settled_on_sand_falls_when_the_sand_goes() {
    let mut rig = ledge(M::STONE, BridgeOptions::default());
    fill(&mut rig.world, [0, 10], [160, 40], M::SAND);
    fill(&mut rig.world, [0, 80], [20, 8], M::AIR);
    rig.run(200);
    assert_eq!((rig.pieces().len(), count_in(&rig.world, [0, 50], [160, 10], M::STONE)), (0, 320));
    fill(&mut rig.world, [0, 10], [160, 40], M::AIR);
    rig.run(200);
    assert_eq!(count_in(&rig.world, [0, 10], [160, 10], M::STONE), 320);
}

#[test]
fn anchors_large_masses_and_what_nobody_touched_stay_up() {
    let mut world = world([256, 256]);
    fill(&mut world, [10, 100], [100, 100], M::STONE);
    [130, 160, 190, 220].into_iter().for_each(|x| fill(&mut world, [x, 100], [20, 20], M::STONE));
    world.set([135, 105], M::BEDROCK).unwrap();
    world.set([165, 105], standard::METAL).unwrap();
    let mut rig = Rig::with_options(world, BridgeOptions::default().with_anchor(standard::METAL));
    fill(&mut rig.world, [0, 100], [215, 1], M::AIR);
    rig.run(2);
    let [piece] = rig.pieces()[..] else { panic!() };
    assert_eq!(rig.centre(piece).x.round(), 200.0);
}

#[test]
fn a_blast_throws_what_it_cuts_loose() {
    let mut rig = ledge(standard::METAL, BridgeOptions::default());
    fill(&mut rig.world, [20, 80], [10, 8], M::STONE);
    let blast = rig.world.explode(Explosion::new([22, 75], 30).with_power(2.0)).unwrap();
    rig.bridge.apply_blast(&mut rig.world, &mut rig.physics, &blast).unwrap();
    let [piece] = rig.pieces()[..] else { panic!() };
    assert!(rig.body(piece).linvel().min_element() > 1.0 && rig.body(piece).angvel() < -1.0);
}

#[test]
fn a_piece_that_the_game_removes_becomes_land() {
    let mut rig = ledge(M::STONE, BridgeOptions::default());
    fill(&mut rig.world, [0, 80], [20, 8], M::AIR);
    rig.run(20);
    rig.physics.remove_body(rig.pieces()[0]);
    let successor = rig.add([30.0, 110.0], 0.0, super::cuboid([6.0; 2], 700.0));
    rig.run(100);
    assert!(rig.pieces().is_empty() && rig.count(M::STONE) == 320 && rig.centre(successor).y > 70.0);
}

/// Random rock is cut at random. What ends up as pieces must be what a plain flood fill finds to be loose.
#[test]
fn the_search_finds_every_loose_piece_on_a_small_budget() {
    for seed in 0..4 {
        let mut world = world([200, 150]);
        fill(&mut world, [0, 0], [200, 150], M::STONE);
        let options = BridgeOptions::default().with_search_budget(500).with_max_piece_cells(300).with_max_pieces(9999);
        let mut rig = Rig::with_options(world, options.with_settle_after(None));
        for place in rig
            .world
            .bounds()
            .places()
            .filter(|&it| rig.world.roll(it.map(|at| at / 3), seed) % 100 < 60)
            .collect::<Vec<_>>()
        {
            rig.world.set(place, M::AIR).unwrap();
        }
        let mut unseen: std::collections::BTreeSet<_> =
            rig.world.bounds().places().filter(|&it| rig.world.cell(it).unwrap().material == M::STONE).collect();
        let mut expected = Vec::new();
        while let Some(first) = unseen.pop_first() {
            let mut group = vec![first];
            let mut at = 0;
            while let Some(&[x, y]) = group.get(at) {
                group.extend((0..9).map(|it| [x + it % 3 - 1, y + it / 3 - 1]).filter(|near| unseen.remove(near)));
                at += 1;
            }
            let is_free = group.iter().all(|&[x, y]| (1..199).contains(&x) && (1..149).contains(&y));
            expected.extend((is_free && group.len() <= 300).then_some(group.len()));
        }
        for _ in 0..400 {
            rig.bridge.step_with(&mut rig.world, &mut rig.physics, |_| {}).unwrap();
        }
        let mut found: Vec<_> =
            rig.pieces().iter().map(|&it| (rig.body(it).mass() * 256.0 / 2700.0).round() as usize).collect();
        found.sort_unstable();
        expected.sort_unstable();
        assert!(found.len() > 20);
        assert_eq!(found, expected);
    }
}
