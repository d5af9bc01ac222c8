use lite_automata::{
    Archetype, Cell, Material, MaterialId as M, Materials, Temperature, Transition, World, WorldError, standard,
};

use crate::support::{Random, count, empty, fill, run, seeded, settle};

fn warm(size: [u32; 2], materials: Materials) -> World {
    World::with_materials(size, seeded(3).with_heat(true), materials).unwrap()
}

fn heat_all(world: &mut World, degrees: i16) {
    let temperatures = vec![Temperature::from_celsius(degrees); world.cells().count()];
    world.stamp_temperatures(world.bounds(), &temperatures).unwrap();
}

fn total(world: &World) -> u64 {
    world.bounds().places().map(|place| u64::from(world.temperature(place).unwrap().to_raw())).sum()
}

fn celsius(world: &World, place: [i32; 2]) -> f32 {
    world.temperature(place).unwrap().to_celsius()
}

#[test]
fn a_closed_box_keeps_its_heat_evens_out_and_sleeps() {
    for (seed, size) in [(0, [70, 12]), (1, [9, 70])] {
        let (random, mut world) = (&mut Random(seed), warm(size, Materials::default()));
        for place in world.bounds().places() {
            world.set(place, random.pick(&[M::AIR, M::SAND, M::WATER, M::STONE])).unwrap();
            world.set_temperature(place, random.temperature()).unwrap();
        }
        let heat = total(&world);
        for _ in 0..200 {
            world.step();
            assert_eq!(total(&world), heat);
        }
        settle(&mut world, 100_000);
        assert_eq!(total(&world), heat);
        for [x, y] in world.bounds().places() {
            for other in [[x + 1, y], [x, y + 1]].into_iter().filter(|&other| world.bounds().contains(other)) {
                assert!((celsius(&world, [x, y]) - celsius(&world, other)).abs() < 1.0, "{other:?}");
            }
        }
    }
}

#[test]
fn changes_of_phase_keep_the_heat_too() {
    let mut world = warm([20, 20], Materials::standard());
    fill(&mut world, [0, 0], [20, 4], standard::METAL);
    heat_all(&mut world, 600);
    fill(&mut world, [0, 4], [20, 8], standard::ICE);
    let heat = total(&world);
    run(&mut world, 200);
    assert!(count(&world, standard::STEAM) > 0);
    assert_eq!(total(&world), heat);
}

/// Heat from a point spreads with a variance of 2 D t, where D is the share of a difference that passes in a step.
#[test]
fn a_rod_follows_the_heat_equation() {
    for conductivity in [0.25, 1.0] {
        let mut materials = Materials::default();
        let rod = materials.add(Material::new("rod", Archetype::Solid).with_conductivity(conductivity)).unwrap();
        let mut world = warm([129, 1], materials);
        fill(&mut world, [0, 0], [129, 1], rod);
        world.set_temperature([64, 0], Temperature::MAX).unwrap();
        run(&mut world, 100);
        let moment =
            |power| (0..129).map(|x| (celsius(&world, [x, 0]) - 20.0) * ((x - 64) as f32).powi(power)).sum::<f32>();
        let expected = 2.0 * (conductivity * 204.0 / 1024.0) * 100.0;
        assert!((moment(2) / moment(0) / expected - 1.0).abs() < 0.03, "{} for {expected}", moment(2) / moment(0));
        assert_eq!(moment(1), 0.0);
    }
}

#[test]
fn bedrock_insulates_and_heat_falls_with_its_cell() {
    let mut materials = Materials::default();
    let sealed = materials.add(Material::new("sealed", Archetype::Powder).with_conductivity(0.0)).unwrap();
    let mut world = warm([3, 100], materials);
    fill(&mut world, [1, 0], [1, 100], M::BEDROCK);
    for (place, material) in [([0, 99], sealed), ([2, 99], M::STONE)] {
        world.set(place, material).unwrap();
        world.set_temperature(place, Temperature::from_celsius(500)).unwrap();
    }
    run(&mut world, 100);
    assert_eq!([[0, 0], [0, 99], [1, 99]].map(|place| celsius(&world, place)), [500.0, 20.0, 20.0]);
    assert!(celsius(&world, [2, 98]) > 21.0);
}

#[test]
fn each_change_happens_at_its_temperature_and_not_before() {
    use standard::{ICE, STEAM};
    let changes =
        [(M::WATER, 99, 100, STEAM), (M::WATER, -1, -2, ICE), (ICE, 1, 2, M::WATER), (STEAM, 61, 60, M::WATER)];
    for (material, short, enough, into) in changes.into_iter().chain([(M::OIL, 249, 250, M::FIRE)]) {
        for (degrees, expected) in [(short, material), (enough, into)] {
            let mut world = warm([1, 1], Materials::standard());
            world.set([0, 0], material).unwrap();
            heat_all(&mut world, degrees);
            world.step();
            assert_eq!(world.cell([0, 0]).unwrap().material, expected, "{material:?} at {degrees}");
        }
    }
}

#[test]
fn water_quenches_a_crust_on_what_is_molten() {
    use standard::{GLASS, LAVA, METAL, MOLTEN_GLASS, MOLTEN_METAL, OBSIDIAN};
    for (molten, crust) in [(LAVA, OBSIDIAN), (MOLTEN_GLASS, GLASS), (MOLTEN_METAL, METAL)] {
        let mut world = warm([40, 20], Materials::standard());
        fill(&mut world, [0, 0], [40, 4], molten);
        fill(&mut world, [0, 4], [40, 10], M::WATER);
        run(&mut world, 10);
        assert!(count(&world, crust) >= 5, "{molten:?}");
    }
}

#[test]
fn what_a_change_of_phase_makes_can_react() {
    let mut materials = Materials::default();
    let melts = Some(Transition::new(Temperature::MIN, M::ACID));
    let frozen = materials.add(Material::new("frozen acid", Archetype::Solid).with_when_hotter(melts)).unwrap();
    let mut world = warm([1, 2], materials);
    world.set([0, 0], M::STONE).unwrap();
    world.set([0, 1], frozen).unwrap();
    run(&mut world, 100);
    assert_eq!(count(&world, M::STONE), 0);
}

#[test]
fn a_source_lights_oil_through_a_wall() {
    let mut world = World::from_text("fro", seeded(0).with_heat(true)).unwrap();
    world.set_cell([0, 0], Cell { material: M::FIRE, ..Cell::AIR }).unwrap();
    run(&mut world, 100);
    assert_eq!((celsius(&world, [0, 0]), count(&world, M::OIL)), (900.0, 0));
}

#[test]
fn a_world_without_heat_has_no_temperatures() {
    let mut world = empty([2, 2], 0);
    assert_eq!(world.temperature([0, 0]), None);
    assert_eq!(world.set_temperature([0, 0], Temperature::MAX), Err(WorldError::NoHeat));
}
