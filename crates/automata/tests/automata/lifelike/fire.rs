use lite_automata::lifelike::{BURNING_FUSE, CARBON_DIOXIDE, CHARCOAL, CLEAN_FLAME, FUSE, WAX, WICK};
use lite_automata::standard::{COAL, EMBER, GUNPOWDER, STEAM, WOOD};
use lite_automata::{Archetype, MaterialId as M, Materials, Temperature};

use super::both_ways;

#[test]
fn a_pool_of_oil_has_tall_flames_and_burns_down_from_the_top_over_many_seconds() {
    both_ways([40, 90], |scene| {
        scene.fill([0, 0], [40, 10], M::OIL);
        scene.fill([18, 10], [3, 1], M::FIRE);
        scene.run(240);
        scene.watch(300, |scene| {
            let tall = scene.places_of(M::FIRE).iter().filter(|&&[_, y]| y >= scene.top_of(M::OIL) + 8).count();
            scene.check(tall >= 5, tall);
            scene.check((0..40).all(|x| (0..3).all(|y| scene.at([x, y]) == M::OIL)), "the bottom is untouched");
        });
        scene.check(scene.count(M::OIL) < 330 && scene.count(M::SMOKE) > 100, scene.count(M::OIL));
        scene.run(2500);
        scene.check(scene.count(M::OIL) <= 10 && scene.count(M::FIRE) == 0, scene.count(M::OIL));
    });
}

#[test]
fn flames_cool_as_they_rise() {
    both_ways([40, 60], |scene| {
        scene.fill([0, 0], [40, 10], M::OIL);
        scene.fill([0, 10], [40, 1], M::FIRE);
        scene.run(120);
        let mean_green = |rows: std::ops::Range<i32>| {
            let flames = scene.places_of(M::FIRE).into_iter().filter(|[_, y]| rows.contains(y));
            let fire = scene.world.materials().get(M::FIRE).unwrap();
            let greens: Vec<_> = flames.map(|at| fire.color(scene.world.cell(scene.place(at)).unwrap())[1]).collect();
            greens.iter().map(|&green| f32::from(green)).sum::<f32>() / greens.len() as f32
        };
        scene.check(mean_green(0..12) > mean_green(16..60) + 60.0, (mean_green(0..12), mean_green(16..60)));
    });
}

#[test]
fn burning_oil_flows() {
    both_ways([120, 50], |scene| {
        scene.fill([0, 0], [20, 24], M::OIL);
        scene.fill([20, 0], [1, 24], M::BEDROCK);
        scene.fill([0, 24], [20, 1], M::FIRE);
        scene.run(60);
        scene.fill([20, 0], [1, 24], M::AIR);
        // The fire rides down with the surface, and then follows the oil.
        scene.watch(200, |scene| scene.check(scene.count(M::FIRE) > 20, ()));
        let is_far = |scene: &super::Scene, material| scene.places_of(material).iter().any(|&[x, _]| x > 100);
        scene.check(is_far(scene, M::OIL), ());
        scene.run(500);
        scene.check(is_far(scene, M::FIRE), ());
    });
}

#[test]
fn fire_does_not_jump_through_a_pipe_with_the_oil() {
    both_ways([120, 80], |scene| {
        scene.fill([0, 0], [120, 10], M::OIL);
        scene.fill([30, 4], [60, 76], M::BEDROCK);
        scene.fill([0, 10], [30, 40], M::OIL);
        scene.fill([0, 50], [30, 2], M::FIRE);
        scene.watch(400, |scene| scene.check(scene.places_of(M::FIRE).iter().all(|&[x, _]| x < 90), ()));
        scene.check(scene.count(M::FIRE) > 50 && scene.level(100, 0) > 20, scene.level(100, 0));
    });
}

#[test]
fn a_flood_does_not_send_the_flames_in_its_way_to_its_far_end() {
    both_ways([160, 70], |scene| {
        scene.fill([0, 0], [50, 60], M::WATER);
        scene.fill([90, 0], [70, 1], lite_automata::standard::TORCH);
        scene.watch(120, |scene| scene.check(scene.places_of(CLEAN_FLAME).iter().all(|&[x, _]| x > 60), ()));
    });
}

#[test]
fn hot_oil_bursts_into_flame_by_itself() {
    both_ways([20, 30], |scene| {
        scene.fill([0, 0], [20, 1], lite_automata::standard::TORCH);
        scene.fill([0, 1], [20, 1], lite_automata::standard::METAL);
        scene.fill([0, 2], [20, 4], M::OIL);
        scene.run(250);
        scene.check(scene.count(M::FIRE) > 20, ());
    });
}

#[test]
fn oil_with_no_air_does_not_burn() {
    both_ways([20, 12], |scene| {
        scene.fill([0, 0], [20, 12], M::OIL);
        scene.fill([9, 4], [2, 2], M::FIRE);
        scene.run(900);
        scene.check(scene.count(M::OIL) == 236, scene.count(M::OIL));
    });
}

#[test]
fn air_is_not_used_up_but_a_gas_that_lasts_smothers() {
    for (gas, burns) in [(M::AIR, true), (CARBON_DIOXIDE, false)] {
        both_ways([16, 14], |scene| {
            scene.fill([0, 0], [16, 8], COAL);
            (0..16).for_each(|x| {
                scene.world.set_temperature(scene.place([x, 7]), Temperature::from_celsius(800)).unwrap();
            });
            scene.run(400);
            scene.fill([0, 8], [16, 6], gas);
            for place in
                scene.places_of(M::FIRE).into_iter().chain(scene.places_of(M::AIR)).chain(scene.places_of(M::SMOKE))
            {
                scene.fill(place, [1, 1], gas);
            }
            scene.run(2000);
            scene.check((scene.count(M::FIRE) > 0) == burns, gas);
        });
    }
}

#[test]
fn fire_climbs_a_wall_faster_than_it_creeps_down() {
    both_ways([40, 200], |scene| {
        scene.fill([0, 0], [6, 200], WOOD);
        scene.fill([6, 60], [3, 6], M::FIRE);
        scene.run(300);
        let burning: Vec<_> = (0..200).filter(|&y| scene.at([5, y]) != WOOD || scene.celsius([5, y]) > 300.0).collect();
        let [down, up] = [60 - burning[0], burning[burning.len() - 1] - 66];
        scene.check(up > 40 && up > 5 * down, (up, down));
        scene.run(900);
        scene.check((0..58).any(|y| scene.at([5, y]) != WOOD), "it does creep down");
    });
}

#[test]
fn a_candle_burns_steadily() {
    both_ways([50, 90], |scene| {
        scene.fill([21, 0], [7, 40], WAX);
        scene.fill([24, 0], [1, 43], WICK);
        scene.fill([23, 42], [1, 2], M::FIRE);
        scene.run(60);
        scene.watch(1800, |scene| scene.check((5..250).contains(&scene.count(CLEAN_FLAME)), scene.count(CLEAN_FLAME)));
        scene.check((100..275).contains(&scene.count(WAX)), scene.count(WAX));
    });
}

#[test]
fn water_puts_a_fire_out_with_steam() {
    both_ways([40, 90], |scene| {
        scene.fill([12, 0], [16, 8], WOOD);
        scene.fill([10, 8], [20, 2], M::FIRE);
        scene.run(400);
        scene.check(scene.count(M::FIRE) > 50 && scene.count(EMBER) > 0, "it burns");
        scene.fill([0, 30], [40, 14], M::WATER);
        let mut steam = 0;
        scene.watch(300, |scene| steam = steam.max(scene.count(STEAM)));
        scene.check(steam >= 20 && scene.count(M::FIRE) == 0 && scene.count(CHARCOAL) > 0, steam);

        // It stays out when the water has gone.
        scene.run(600);
        scene.places_of(M::WATER).into_iter().for_each(|place| scene.fill(place, [1, 1], M::AIR));
        scene.watch(300, |scene| scene.check(scene.count(M::FIRE) == 0, ()));
    });
}

#[test]
fn gunpowder_needs_no_air_and_a_sealed_charge_bursts() {
    both_ways([60, 60], |scene| {
        scene.fill([0, 0], [60, 60], M::STONE);
        scene.fill([24, 24], [12, 10], GUNPOWDER);
        scene.fill([30, 28], [1, 1], M::FIRE);
        scene.run(60);
        let broken = 3600 - 120 - scene.count(M::STONE);
        scene.check(scene.count(GUNPOWDER) == 0 && broken > 150, broken);
    });
}

#[test]
fn a_fuse_burns_at_a_walking_pace_under_ground_and_water() {
    both_ways([100, 20], |scene| {
        scene.fill([0, 0], [50, 20], M::STONE);
        scene.fill([50, 0], [50, 20], M::WATER);
        scene.fill([1, 9], [99, 1], FUSE);
        scene.fill([0, 9], [1, 1], M::FIRE);
        scene.run(150);
        scene.check((45..75).contains(&scene.count(FUSE)) && scene.count(BURNING_FUSE) > 0, scene.count(FUSE));
        scene.run(450);
        scene.check(scene.count(FUSE) == 0, ());
    });
}

#[test]
fn a_flammable_material_that_is_no_fuel_still_turns_into_fire() {
    both_ways([20, 20], |scene| {
        let straw = lite_automata::Material::new("straw", lite_automata::Archetype::Solid).with_flammability(1.0);
        let straw = scene.world.add_material(straw).unwrap();
        scene.fill([0, 10], [20, 10], straw);
        scene.fill([0, 9], [20, 1], M::FIRE);
        scene.run(200);
        scene.check(scene.count(straw) == 0, ());
    });
}

#[test]
fn of_the_solids_only_ice_and_glass_are_slippery_and_not_embers() {
    let materials = Materials::lifelike();
    let solids = materials.iter().filter(|(_, material)| material.archetype == Archetype::Solid);
    let slippery: Vec<_> = solids.filter(|(_, solid)| solid.friction < 0.5).map(|(_, solid)| &*solid.name).collect();
    assert_eq!(slippery, ["ice", "glass", "salt ice"]);
}
