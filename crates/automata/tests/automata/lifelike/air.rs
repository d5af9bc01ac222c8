use lite_automata::lifelike::{CARBON_DIOXIDE, DUST, FAN_LEFT, FAN_RIGHT};
use lite_automata::standard::{COAL, METAL, STEAM, TORCH};
use lite_automata::{
    Archetype, Edges, Material, MaterialId as M, Materials, Rect, Shape, Temperature, World, WorldError, WorldOptions,
};

use super::{Scene, both_ways};
use crate::support::{Random, census, fill, places_of, run, settle};

fn under_open_sky(size: [u32; 2]) -> World {
    let edges = Edges { bottom: lite_automata::Edge::Wall, ..Edges::OPEN };
    World::with_materials(size, WorldOptions::lifelike().with_edges(edges), Materials::lifelike()).unwrap()
}

fn fan_to_the_right(scene: &Scene) -> M {
    if scene.rightward() > 0.0 { FAN_RIGHT } else { FAN_LEFT }
}

#[test]
fn smoke_makes_a_plume_that_curls() {
    both_ways([160, 220], |scene| {
        scene.fill([70, 0], [20, 4], COAL);
        scene.fill([68, 4], [24, 3], M::FIRE);
        scene.run(500);
        // Smoke is lighter than air, so only an eddy can take it down.
        let mut most_sinking = 0;
        let mut highest = 0;
        for _ in 0..10 {
            scene.run(30);
            let smoke = scene.places_of(M::SMOKE);
            most_sinking =
                most_sinking.max(smoke.iter().filter(|&&at| at[1] < 180 && scene.wind(at)[1] < -0.15).count());
            highest = highest.max(scene.top_of(M::SMOKE));
        }
        scene.check(most_sinking >= 10 && highest > 150, (most_sinking, highest));
    });
}

#[test]
fn smoke_leaves_a_chimney_80_cells_tall() {
    for width in [2, 6] {
        both_ways([40, 120], |scene| {
            scene.fill([15, 0], [width + 2, 90], M::STONE);
            scene.fill([16, 0], [width, 90], M::AIR);
            scene.fill([16, 0], [width, 10], M::SMOKE);
            let mut left = 0;
            scene
                .watch(750, |scene| left = left.max(scene.places_of(M::SMOKE).iter().filter(|at| at[1] >= 90).count()));
            scene.check(left as i32 >= 8 * width, (width, left));
        });
    }
}

#[test]
fn a_kettles_spout_gives_a_jet() {
    both_ways([140, 120], |scene| {
        scene.fill([4, 6], [40, 30], METAL);
        scene.fill([7, 8], [34, 25], M::AIR);
        scene.fill([42, 26], [20, 10], METAL);
        scene.fill([40, 29], [22, 4], M::AIR);
        scene.fill([7, 8], [34, 12], M::WATER);
        scene.fill([8, 5], [32, 1], TORCH);
        let mut fastest = 0.0_f32;
        let mut furthest = 0;
        scene.watch(700, |scene| {
            fastest = fastest.max(scene.wind([54, 31])[0]);
            let level = (62..140).filter(|&x| (26..40).any(|y| scene.at([x, y]) == STEAM));
            furthest = furthest.max(level.max().unwrap_or(0));
        });
        // By itself steam rises far faster than it strays, and would get no further than 2 or 3 cells.
        scene.check(fastest > 0.8 && furthest >= 62 + 12, (fastest, furthest));
    });
}

#[test]
fn a_gas_denser_than_air_pools_on_the_floor_and_none_is_lost() {
    both_ways([60, 60], |scene| {
        let heavy = scene.world.add_material(Material::new("heavy", Archetype::Gas).with_density(900.0)).unwrap();
        scene.fill([5, 40], [12, 15], CARBON_DIOXIDE);
        scene.fill([40, 40], [12, 10], heavy);
        let before = census(&scene.world);
        scene.run(2500);
        assert_eq!(census(&scene.world), before);
        // Their 300 cells fill five rows, of which the heavier has two.
        scene.check(scene.top_of(CARBON_DIOXIDE) <= 8 && scene.top_of(heavy) <= 4, ());
    });
}

#[test]
fn no_wind_passes_a_sealed_wall() {
    for seed in 0..24 {
        let random = &mut Random(seed);
        let mut world = under_open_sky([90, 80]);
        // A box or a diamond with walls one cell thick. Those of the diamond touch only at their corners.
        let [x, y] = [40 + random.below(8) as i32, 36 + random.below(8) as i32];
        let distance = |[px, py]: [i32; 2]| {
            if seed % 2 == 0 { (px - x).abs().max((py - y).abs()) } else { (px - x).abs() + (py - y).abs() }
        };
        let wall = 12 + random.below(8) as i32;
        for place in world.bounds().places().filter(|&place| distance(place) == wall) {
            world.set(place, M::BEDROCK).unwrap();
        }
        fill(&mut world, [4, 20], [3, 40], FAN_RIGHT);
        fill(&mut world, [30, 0], [30, 2], TORCH);
        world.set_prevailing_wind(1.0).unwrap();
        run(&mut world, 100);
        world.explode(lite_automata::Explosion::new([x - wall - 3, y], 25)).unwrap();
        run(&mut world, 30);
        let mut just_outside =
            world.bounds().places().filter(|&place| (wall + 1..=wall + 4).contains(&distance(place)));
        assert!(just_outside.any(|place| world.wind(place).unwrap()[0].abs() > 0.5), "scene {seed}");
        for place in world.bounds().places().filter(|&place| distance(place) < wall) {
            assert_eq!(
                (world.wind(place), world.cell(place).unwrap().material),
                (Some([0.0; 2]), M::AIR),
                "scene {seed}, {place:?}"
            );
        }
    }
}

#[test]
fn stirred_air_comes_to_rest_and_sleeps() {
    for seed in 0..8 {
        let random = &mut Random(seed);
        let mut world = if seed % 2 == 0 { under_open_sky([150, 100]) } else { World::lifelike([150, 100]).unwrap() };
        for _ in 0..random.below(12) {
            world.paint(Shape::line(random.place(&world), random.place(&world), 0), M::BEDROCK).unwrap();
        }
        world.set_prevailing_wind(random.pick(&[0.0, 2.0])).unwrap();
        for _ in 0..20 {
            let speed = [(); 2].map(|()| random.pick(&[-2.0, 0.3, 2.0]));
            world.push_air(Rect::new(random.place(&world), [30, 20]), speed).unwrap();
            run(&mut world, 5);
        }
        world.set_prevailing_wind(0.0).unwrap();
        settle(&mut world, 1500);
        assert!(world.bounds().places().all(|place| world.wind(place) == Some([0.0; 2])));
    }
}

#[test]
fn hot_air_rises_and_the_open_sky_takes_its_heat() {
    let mut world = under_open_sky([100, 120]);
    world.stamp_temperatures(Rect::new([44, 0], [12, 12]), &[Temperature::from_celsius(600); 144]).unwrap();
    run(&mut world, 60);
    assert!(world.wind([50, 16]).unwrap()[1] > 0.2, "{:?}", world.wind([50, 16]));
    settle(&mut world, 6000);
    assert!(world.temperature([50, 2]).unwrap() < Temperature::from_celsius(50));
}

#[test]
fn a_fan_carries_dust_but_not_sand() {
    both_ways([120, 40], |scene| {
        scene.fill([10, 0], [3, 14], fan_to_the_right(scene));
        scene.fill([20, 0], [6, 1], DUST);
        scene.fill([30, 0], [6, 1], M::SAND);
        scene.run(200);
        let [dust, sand] = [DUST, M::SAND].map(|powder| scene.places_of(powder));
        scene.check(dust.len() == 6 && dust.iter().filter(|&&[x, _]| x > 36).count() >= 5, &dust);
        scene.check(sand.iter().all(|[x, _]| (30..36).contains(x)), &sand);
    });
}

#[test]
fn the_prevailing_wind_reaches_the_ground_and_takes_smoke_along() {
    for speed in [-0.5, 0.25] {
        let mut world = under_open_sky([400, 200]);
        world.set_prevailing_wind(speed).unwrap();
        assert_eq!(world.prevailing_wind(), speed);
        run(&mut world, 300);
        let [rightward, upward] = world.wind([200, 10]).unwrap();
        assert!((rightward / speed - 1.0).abs() < 0.25 && upward.abs() < 0.05, "{rightward} {upward}");

        (0..20).for_each(|at| world.set([200, 10 + 4 * at], M::SMOKE).unwrap());
        run(&mut world, 200);
        let smoke = places_of(&world, M::SMOKE);
        let moved = smoke.iter().map(|&[x, _]| x as f32 - 200.0).sum::<f32>() / 20.0;
        assert!((moved / (200.0 * rightward) - 1.0).abs() < 0.2, "{moved}");
    }
}

#[test]
fn mistakes_are_named() {
    let mut classic = World::new([8, 8], WorldOptions::default()).unwrap();
    assert_eq!(classic.wind([1, 1]), None);
    assert_eq!(classic.push_air(classic.bounds(), [1.0, 0.0]), Err(WorldError::NoAir));
    assert_eq!(classic.set_prevailing_wind(1.0), Err(WorldError::NoAir));
    let mut world = World::lifelike([8, 8]).unwrap();
    assert!(
        world.push_air(world.bounds(), [1.0, f32::NAN]).is_err() && world.set_prevailing_wind(f32::INFINITY).is_err()
    );
    world.push_air(Rect::new([i32::MAX, i32::MIN], [u32::MAX; 2]), [1.0, 1.0]).unwrap();
    assert_eq!((world.wind([1, 1]), world.wind([8, 1]), world.awake_chunks()), (Some([0.0; 2]), None, 0));
}
