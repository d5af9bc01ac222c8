//! Several liquids, and walls.

use lite_automata::standard::{BRINE, LAVA, MUD, SAWDUST};
use lite_automata::{Archetype, Material, MaterialId as M, Materials, World, WorldOptions};

use super::both_ways;
use crate::support::{Random, census, fill, places_of, settle};

#[test]
fn oil_in_one_arm_of_a_u_tube_holds_up_four_fifths_as_much_water() {
    for bore in [3, 12] {
        both_ways([70, 130], |scene| {
            scene.fill([0, 0], [70, 130], M::BEDROCK);
            scene.fill([10, 4], [40 + bore, bore], M::WATER);
            for x in [10, 50] {
                scene.fill([x, 4], [bore, 126], M::AIR);
                scene.fill([x, 4], [bore, 56], M::WATER);
            }
            scene.fill([10, 60], [bore, 40], M::OIL);
            scene.watch(600, |scene| scene.check((4..130).all(|y| scene.at([51, y]) != M::OIL), "oil has crossed"));
            scene.settle(4000);

            let oil = scene.places_of(M::OIL);
            scene.check(oil.iter().all(|&[x, _]| x < 30), "oil has crossed");
            let mean = |heights: &mut dyn Iterator<Item = i32>| f64::from(heights.sum::<i32>()) / f64::from(bore);
            let underside = mean(&mut (10..10 + bore).map(|x| oil.iter().find(|place| place[0] == x).unwrap()[1]));
            let water = mean(&mut (50..50 + bore).map(|x| scene.level(x, 4)));
            scene.check((water - underside - 32.0).abs() <= 1.0, [water, underside]);
        });
    }
}

#[test]
fn liquids_and_light_powder_sort_by_density_however_they_are_poured() {
    let by_density = [BRINE, M::WATER, M::OIL, SAWDUST];
    // The pack's own would react.
    let mut materials = Materials::default();
    let ids = by_density.map(|id| {
        let Material { archetype, density, .. } = *Materials::lifelike().get(id).unwrap();
        materials.add(Material::new(format!("{id:?}"), archetype).with_density(density)).unwrap()
    });
    for (width, order) in [(1, [3, 2, 1, 0]), (2, [2, 3, 0, 1]), (9, [1, 2, 3, 0]), (40, [3, 2, 1, 0])] {
        let options = WorldOptions::lifelike().with_seed(width.into());
        let mut world = World::with_materials([width, 50], options, materials.clone()).unwrap();
        for (layer, number) in order.into_iter().enumerate() {
            fill(&mut world, [0, 8 * layer as i32], [width, 8], ids[number]);
        }
        settle(&mut world, 8000);
        for (layer, id) in (0..).zip(ids) {
            let is_in_place = |&[_, y]: &[i32; 2]| (8 * layer - 2..8 * layer + 10 + layer).contains(&y);
            assert!(places_of(&world, id).iter().all(is_in_place), "{width} wide, layer {layer}");
        }
    }
}

#[test]
fn oil_rises_through_water_in_blobs() {
    both_ways([120, 110], |scene| {
        scene.fill([0, 0], [120, 100], M::WATER);
        scene.ball([60, 20], 12, M::OIL);
        scene.run(220);
        let oil = scene.places_of(M::OIL);
        let height = oil.iter().map(|[_, y]| y).sum::<i32>() / oil.len() as i32;
        let neighbours =
            |&[x, y]: &[i32; 2]| (0..9).filter(|near| scene.at([x + near % 3 - 1, y + near / 3 - 1]) == M::OIL).count();
        let specks = oil.iter().filter(|place| neighbours(place) < 4).count();
        scene.check(height > 40 && height < 90 && specks * 20 < oil.len(), (height, specks));
    });
}

#[test]
fn lava_and_mud_ooze_and_do_not_slosh() {
    for id in [LAVA, MUD] {
        both_ways([120, 70], |scene| {
            // It must not set or dry while it runs.
            let Material { density, friction, .. } = *scene.world.materials().get(id).unwrap();
            let thick = Material::new("thick", Archetype::Liquid).with_density(density).with_friction(friction);
            let thick = scene.world.add_material(thick).unwrap();
            scene.fill([0, 0], [40, 60], thick);
            scene.run(60);
            scene.check(scene.level(100, 0) == 0, "it is as quick as water");
            // The far end never rises above the final level of 20, and the near end never drops under it.
            scene.watch(1800, |scene| scene.check(scene.level(118, 0) <= 21 && scene.level(1, 0) >= 19, "it sloshes"));
            scene.check(scene.level(118, 0) >= 12, "it is stuck");
        });
    }
}

#[test]
fn every_count_is_kept_on_every_step_and_nothing_passes_a_thin_wall() {
    for seed in 0..4 {
        let random = &mut Random(seed);
        let mut materials = Materials::default();
        let [syrup, cork] = [(Archetype::Liquid, 1400.0), (Archetype::Powder, 300.0)].map(|(archetype, density)| {
            materials.add(Material::new(format!("{density}"), archetype).with_density(density)).unwrap()
        });
        let mut world = World::with_materials([140, 140], WorldOptions::lifelike().with_seed(seed), materials).unwrap();
        // A diamond or a square, with walls one cell thick.
        let distance = |[x, y]: [i32; 2]| match seed % 2 {
            0 => (x - 70).abs() + (y - 70).abs(),
            _ => (x - 70).abs().max((y - 70).abs()),
        };
        let bounds = world.bounds();
        for place in bounds.places().filter(|&place| distance(place) == 50) {
            world.set(place, M::BEDROCK).unwrap();
        }
        for _ in 0..25 {
            let corner = random.place(&world);
            let material = random.pick(&[M::WATER, M::WATER, M::OIL, syrup, cork, M::SAND]);
            for place in lite_automata::Rect::new(corner, [30, 30]).places() {
                if bounds.contains(place) && distance(place) != 50 {
                    world.set(place, material).unwrap();
                }
            }
        }

        let inside = |world: &World| {
            let mut counts = [0; 256];
            for (_, cell) in bounds.places().zip(world.cells()).filter(|&(place, _)| distance(place) < 50) {
                counts[usize::from(cell.material.0)] += 1;
            }
            counts
        };
        let before = (census(&world), inside(&world));
        for step in 0..250 {
            if step % 20 == 0 {
                let push = [(); 2].map(|()| random.below(13) as f32 - 6.0);
                world.push_liquid(bounds, push).unwrap();
            }
            world.step();
            assert_eq!((census(&world), inside(&world)), before, "scene {seed}, step {step}");
        }
    }
}

#[test]
fn every_small_clump_of_two_liquids_falls_and_sleeps() {
    // Every way to fill 2 x 2 cells with air, water and oil, in mid-air and under the ceiling.
    for (clump, top) in (0..81).flat_map(|clump| [(clump, 20), (clump, 23)]) {
        let mut world = World::new([16, 24], WorldOptions::default().with_waves(true).with_seed(clump)).unwrap();
        for cell in 0..4 {
            let material = [M::AIR, M::WATER, M::OIL][(clump / 3_u64.pow(cell) % 3) as usize];
            world.set([7 + cell as i32 % 2, top - cell as i32 / 2], material).unwrap();
        }
        settle(&mut world, 2500);
        let is_down = |material| places_of(&world, material).iter().all(|&[_, y]| y < 3);
        assert!(is_down(M::WATER) && is_down(M::OIL), "clump {clump}\n{}", world.to_text());
    }
}
