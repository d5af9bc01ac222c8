use lite_automata::backend::{self, Plane};
use lite_automata::lifelike::SALT_ICE;
use lite_automata::standard::{BRINE, ICE, METAL, SNOW, STEAM, TORCH};
use lite_automata::{
    Archetype, Behaviour, Material, MaterialId as M, Materials, Rect, Temperature, World, WorldOptions,
};

use super::both_ways;
use crate::support::{Random, count, fill, run, settle};

/// In degrees times the capacity of air. Ice has given off 80 degrees of water's heat, and steam has taken in 300.
fn energy(world: &World) -> f64 {
    let of_cell = |place| {
        let id = world.cell(place).unwrap().material;
        let latent = match id {
            ICE | SNOW => -80.0,
            STEAM => 300.0,
            _ => 0.0,
        };
        let degrees = f64::from(backend::value(world, Plane::Heat, place).unwrap()) / 8.0 + latent;
        degrees * f64::from(world.materials().get(id).unwrap().behaviour.heat_capacity)
    };
    world.bounds().places().map(of_cell).sum()
}

#[test]
fn energy_is_kept_exactly_through_melting_boiling_freezing_and_condensing() {
    for seed in 0..4 {
        let random = &mut Random(seed);
        let mut world =
            World::with_materials([70, 66], WorldOptions::lifelike().with_seed(seed), Materials::lifelike()).unwrap();
        let layers =
            [(M::WATER, 20), (ICE, -30), (METAL, 1100), (METAL, -200), (SNOW, -5), (STEAM, 120), (M::STONE, 600)];
        for _ in 0..60 {
            let (material, degrees) = random.pick(&layers);
            let rect = Rect::new(random.place(&world), [12, 6]);
            fill(&mut world, rect.origin, rect.size, material);
            world.stamp_temperatures(rect, &[Temperature::from_celsius(degrees); 72]).unwrap();
        }
        let before = energy(&world);
        let phases = |world: &World| [ICE, M::WATER, STEAM].map(|id| count(world, id));
        let first_phases = phases(&world);
        for step in 0..600 {
            world.step();
            assert_eq!(energy(&world), before, "scene {seed}, step {step}");
        }
        assert!((0..3).all(|phase| phases(&world)[phase] != first_phases[phase]));
    }
}

#[test]
fn every_change_of_phase_in_the_base_keeps_its_capacity() {
    let materials = Materials::lifelike();
    for (_, material) in materials.iter() {
        for change in [material.when_hotter, material.when_colder].into_iter().flatten() {
            assert_eq!(
                materials.get(change.into).unwrap().behaviour.heat_capacity,
                material.behaviour.heat_capacity,
                "{}",
                material.name
            );
        }
    }
}

#[test]
fn two_blocks_meet_at_the_mean_of_their_temperatures_weighed_by_capacity() {
    for capacity in [1, 2, 4, 8] {
        let mut world = World::new([2, 1], WorldOptions::default().with_heat(true)).unwrap();
        let block =
            Material::new("block", Archetype::Solid).with_behaviour(Behaviour::NONE.with_heat_capacity(capacity));
        let block = world.add_material(block).unwrap();
        world.set([0, 0], block).unwrap();
        world.set([1, 0], M::STONE).unwrap();
        world.set_temperature([1, 0], Temperature::from_celsius(920)).unwrap();
        settle(&mut world, 1000);
        let expected = 20.0 + 900.0 / f32::from(capacity + 1);
        for x in 0..2 {
            assert!((world.temperature([x, 0]).unwrap().to_celsius() - expected).abs() < 4.0, "{capacity}");
        }
    }
}

#[test]
fn a_kettle_stays_at_100_degrees_until_it_is_dry() {
    both_ways([200, 200], |scene| {
        scene.fill([89, 1], [22, 14], METAL);
        scene.fill([90, 2], [20, 13], M::AIR);
        scene.fill([90, 2], [20, 6], M::WATER);
        scene.fill([95, 0], [10, 1], TORCH);
        let mut steps_at_100 = 0;
        while scene.world.tick() < 3000 {
            scene.run(1);
            let pot = Rect::new([90, 2], [20, 8]).places().filter(|&at| scene.at(at) == M::WATER);
            let Some(hottest) = pot.map(|at| scene.celsius(at)).reduce(f32::max) else { break };
            scene.check(hottest <= 100.0, hottest);
            steps_at_100 += u32::from(hottest == 100.0);
        }
        scene.check(steps_at_100 > 200 && scene.world.tick() < 3000, steps_at_100);
        scene.run(300);
        scene.check(scene.celsius([91, 1]) > 400.0, scene.celsius([91, 1]));
    });
}

#[test]
fn ice_cools_a_drink_as_calorimetry_says() {
    both_ways([10, 10], |scene| {
        scene.fill([0, 0], [10, 10], M::WATER);
        scene.fill([3, 4], [5, 2], ICE);
        scene.run(6000);
        // Ice takes 19 degrees to reach its melting point at 1 °C, and 80 to melt.
        let expected = (90.0 * 20.0 + 10.0 * (-18.0 - 80.0)) / 100.0;
        let mean = Rect::new([0, 0], [10, 10]).places().map(|at| scene.celsius(at)).sum::<f32>() / 100.0;
        scene.check(scene.count(ICE) == 0 && (mean - expected).abs() < 0.01, (mean, expected));
    });
}

#[test]
fn brine_that_freezes_and_thaws_keeps_its_salt() {
    let mut world = World::lifelike([6, 6]).unwrap();
    fill(&mut world, [0, 0], [6, 6], BRINE);
    for (degrees, expected) in [(-120, SALT_ICE), (80, BRINE)] {
        world.stamp_temperatures(world.bounds(), &[Temperature::from_celsius(degrees); 36]).unwrap();
        run(&mut world, 2);
        assert_eq!(count(&world, expected), 36);
    }
}
