//! Lifelike liquids on the GPU equal those of the reference stepper. The tests of rollbacks and travels in
//! `equality` have them too.

use lite_automata::backend::{self, Plane};
use lite_automata::{Archetype, Edge, Edges, Material, MaterialId as M, Rect, Shape, Temperature, World, WorldError};
use lite_automata_wgpu::{GpuError, GpuWorld, Readback};

use crate::device::shared;
use crate::equality::{Twins, marble, scene_count, scene_where};
use crate::scenes::{speckle, with_floating_powders};
use crate::support::{Random, count, empty, fill, heights, run, seeded, settle};

fn tank(size: [u32; 2], seed: u64) -> World {
    World::new(size, seeded(seed).with_waves(true)).unwrap()
}

/// A random world with waves, several liquids, powders that float, and random values in its planes.
fn random_scene(random: &mut Random) -> (World, Vec<M>) {
    scene_where(true, || with_floating_powders(random))
}

fn random_push(random: &mut Random, world: &World) -> (Rect, [f32; 2]) {
    let area = Rect::new(random.place(world).map(|at| at - 20), [random.pick(&[0, 1, 40, 400]), random.below(70)]);
    (area, [(); 2].map(|()| random.pick(&[0.0, 0.01, -0.4, 1.3, -1e9])))
}

/// Lets the fast stepper skip the long calm of a scene, and compares the GPU over the `last` steps until it sleeps.
fn fall_asleep(twins: &Twins, last: u32) -> Twins {
    let mut ahead = twins.cpu.clone();
    settle(&mut ahead, 40_000);
    let mut world = twins.cpu.clone();
    run(&mut world, ((ahead.tick() - twins.cpu.tick()) as u32).saturating_sub(last));
    let mut twins = Twins::new(shared().unwrap(), world);
    twins.run(last + 2, "falling asleep");
    assert_eq!(twins.cpu.awake_chunks(), 0);
    twins
}

#[test]
fn on_random_scenes_with_edits_and_pushes() {
    let Some(gpu) = shared() else { return };
    for seed in 400..400 + scene_count(4) {
        let random = &mut Random(seed);
        let (world, palette) = random_scene(random);
        let mut twins = Twins::new(gpu, world);
        for _ in 0..3 {
            twins.run(1 + random.below(6), format_args!("scene {seed}"));
            twins.touch(random, &palette);
            let (area, speed) = random_push(random, &twins.cpu);
            twins.push_liquid(area, speed);
            twins.check(format_args!("scene {seed} after edits"));
        }
    }
}

#[test]
fn in_foam_with_more_wishes_than_its_chunks_have_room_for() {
    let Some(gpu) = shared() else { return };
    for (seed, longest) in (0..scene_count(2)).zip([1, 3].into_iter().cycle()) {
        let random = &mut Random(seed);
        let mut world = tank([140, 100], seed);
        if longest == 1 {
            // Lone drops, which all hop.
            for place in world.bounds().places().filter(|&[x, y]| (x + y) % 2 == 0) {
                world.set(place, random.pick(&[M::WATER, M::OIL])).unwrap();
            }
        } else {
            marble(&mut world, random, longest);
        }
        speckle(&mut world, random);
        Twins::new(gpu, world).run(3, format_args!("foam {seed}"));
    }
}

#[test]
fn when_a_dam_breaks_under_rafts_and_with_heat() {
    let Some(gpu) = shared() else { return };
    let mut world = World::new([80, 34], seeded(1).with_waves(true).with_heat(true)).unwrap();
    let cork = world.add_material(Material::new("cork", Archetype::Powder).with_density(300.0)).unwrap();
    fill(&mut world, [0, 0], [52, 24], M::WATER);
    fill(&mut world, [28, 24], [20, 3], cork);
    fill(&mut world, [4, 26], [8, 6], M::SAND);
    world.stamp_temperatures(Rect::new([38, 6], [6, 6]), &[Temperature::from_celsius(60); 36]).unwrap();
    let mut twins = Twins::new(gpu, world);
    twins.run(40, "breaking");
    assert!(heights(&twins.cpu, M::WATER)[65] > 0, "the wave has crossed into the next chunk");
}

/// Rafts, sinking grains and spray then lie side by side.
#[test]
fn when_sand_rains_on_a_lake() {
    let Some(gpu) = shared() else { return };
    for seed in 0..scene_count(1) {
        let random = &mut Random(seed);
        let mut world = tank([60, 40], seed);
        fill(&mut world, [0, 0], [60, 16], M::WATER);
        for place in Rect::new([5, 16], [50, 22]).places() {
            world.set(place, random.pick(&[M::SAND, M::SAND, M::WATER, M::AIR, M::AIR])).unwrap();
        }
        Twins::new(gpu, world).run(30, seed);
    }
}

#[test]
fn when_a_dam_breaks_and_until_it_sleeps() {
    let Some(gpu) = shared() else { return };
    let mut world = tank([70, 20], 2);
    fill(&mut world, [0, 0], [20, 14], M::WATER);
    let mut twins = Twins::new(gpu, world);
    twins.run(20, "breaking");
    let twins = fall_asleep(&twins, 20);
    assert!(heights(&twins.cpu, M::WATER).iter().all(|height| (3..=5).contains(height)));
}

/// Water rises under oil only by chains of trades.
#[test]
fn when_water_lifts_oil_in_a_u_tube_and_until_it_sleeps() {
    let Some(gpu) = shared() else { return };
    let mut world = tank([14, 80], 3);
    fill(&mut world, [0, 0], [14, 10], M::WATER);
    fill(&mut world, [0, 10], [5, 60], M::WATER);
    fill(&mut world, [9, 10], [5, 10], M::OIL);
    fill(&mut world, [5, 5], [4, 75], M::STONE);
    let mut twins = Twins::new(gpu, world);
    twins.run(40, "rising");
    assert!(heights(&twins.cpu, M::OIL)[11] > 22, "{}", twins.cpu.to_text());
    fall_asleep(&twins, 20);
}

/// A chunk in which the field has stopped is a wall to its neighbour, in which it goes on.
#[test]
fn when_the_field_stops_in_one_half_of_a_channel() {
    let Some(gpu) = shared() else { return };
    let mut world = tank([250, 9], 4);
    fill(&mut world, [0, 0], [250, 6], M::WATER);
    settle(&mut world, 4000);

    // A push of nothing starts only the timers. Those on the right run out first.
    world.push_liquid(Rect::new([240, 0], [4, 4]), [0.0; 2]).unwrap();
    let mut alone = world.clone();
    settle(&mut alone, 4000);
    let steps_left = (alone.tick() - world.tick()) as u32;
    run(&mut world, steps_left - 6);
    // A ripple that is too gentle to start timers, near the border at which the field will end.
    backend::set_value(&mut world, Plane::FlowX, [124, 2], Plane::FlowX.at_rest(alone.options()) + 45);
    let mut twins = Twins::new(gpu, world);
    twins.push_liquid(Rect::new([0, 0], [4, 4]), [0.0; 2]);
    twins.run(3, "stirred");
    assert_eq!(twins.cpu.awake_chunks(), 4);
    twins.run(8, "stopping");
    assert_eq!(twins.cpu.awake_chunks(), 2);
    twins.paint(Shape::circle([70, 6], 2), M::WATER);
    twins.run(3, "starting again");
}

#[test]
fn when_only_pressure_at_a_border_wakes_a_lake() {
    let Some(gpu) = shared() else { return };
    let mut calm = tank([200, 68], 6);
    fill(&mut calm, [0, 60], [200, 1], M::STONE);
    fill(&mut calm, [0, 61], [200, 5], M::WATER);
    settle(&mut calm, 4000);
    // Pressure keeps its chunks awake, and starts the field in the next step whose tick is a multiple of this.
    let stirring = backend::WAVE_NUMBERS.iter().find(|(name, _)| *name == "STIRRING_STEPS").unwrap().1 as u64;
    backend::set_moment(&mut calm, (5_u64 << 32).next_multiple_of(stirring) - 1, [0; 2]);
    for (place, more, awake) in [([64, 62], 30, [2, 6]), ([199, 63], 30, [2, 4]), ([64, 62], 2, [0, 0])] {
        let mut world = calm.clone();
        let pressure = backend::value(&world, Plane::Pressure, place).unwrap();
        backend::set_value(&mut world, Plane::Pressure, place, pressure + more);
        let mut twins = Twins::new(gpu, world);
        for chunks in awake {
            twins.run(1, format_args!("{more} more at {place:?}"));
            assert_eq!(twins.cpu.awake_chunks(), chunks, "{place:?}");
        }
    }
}

#[test]
fn when_one_body_winds_through_many_chunks_and_leaves_by_the_bottom() {
    let Some(gpu) = shared() else { return };
    let edges = Edges { bottom: Edge::Open, ..Edges::default() };
    let mut world = World::new([135, 70], seeded(5).with_waves(true).with_edges(edges)).unwrap();
    fill(&mut world, [0, 0], [135, 68], M::WATER);
    for (x, y) in (1..135).step_by(2).zip([0, 2].into_iter().cycle()) {
        fill(&mut world, [x, y], [1, 66], M::STONE);
    }
    fill(&mut world, [1, 67], [130, 1], M::STONE);
    fill(&mut world, [0, 0], [134, 1], M::STONE);
    let before = count(&world, M::WATER);
    let mut twins = Twins::new(gpu, world);
    twins.run(5, "draining");
    assert!(count(&twins.cpu, M::WATER) < before);
}

#[test]
fn on_the_smallest_and_the_longest_sides() {
    let Some(gpu) = shared() else { return };
    for size in [[1, 1], [1, 8192], [8192, 1]] {
        let mut world = World::new(size, seeded(1).with_waves(true).with_heat(true)).unwrap();
        fill(&mut world, [0, 0], size.map(|side| side.min(8000)), M::WATER);
        let mut twins = Twins::new(gpu, world);
        twins.push_liquid(twins.cpu.bounds(), [1.0, 1.0]);
        twins.run(1, format_args!("{size:?}"));
    }
}

#[test]
fn the_flow_of_any_region_reads_as_on_the_cpu() {
    let Some((gpu, simulator)) = shared() else { return };
    let mut readback = Readback::new();
    let mut moving = 0;
    for seed in 0..4 {
        let random = &mut Random(seed);
        let (cpu, _) = random_scene(random);
        let world = GpuWorld::new(simulator, &cpu).unwrap();
        let far = [Rect::new([i32::MIN, i32::MAX - 9], [3, 3]), Rect::new([0, 0], [0, 9]), cpu.bounds()];
        for rect in far.into_iter().chain([(); 6].map(|()| random_push(random, &cpu).0)) {
            gpu.submit(|encoder| world.read_flow(encoder, rect, &mut readback)).unwrap();
            let flow = readback.wait().unwrap();
            let expected: Vec<_> = rect.places().map(|place| cpu.flow(place).unwrap_or_default()).collect();
            assert_eq!((flow.tick, flow.rect, &flow.speeds), (cpu.tick(), rect, &expected));
            let place = random.place(&cpu);
            assert_eq!(flow.speed(place), cpu.flow(place).filter(|_| rect.contains(place)));
            moving += expected.iter().filter(|&&speed| speed != [0.0; 2]).count();
        }
    }
    assert!(moving > 100);
}

#[test]
fn pushes_and_reads_are_refused_as_on_the_cpu() {
    let Some((gpu, simulator)) = shared() else { return };
    let area = Rect::new([0, 0], [4, 4]);
    let mut plain = GpuWorld::new(simulator, &empty([9, 9], 0)).unwrap();
    let mut cpu = tank([9, 9], 0);
    let mut lifelike = GpuWorld::new(simulator, &cpu).unwrap();
    gpu.submit(|encoder| {
        let no_waves = Err(GpuError::World(WorldError::NoWaves));
        assert_eq!(plain.push_liquid(encoder, area, [1.0, 0.0]), no_waves);
        assert_eq!(plain.read_flow(encoder, area, &mut Readback::new()), no_waves);
        let expected = cpu.push_liquid(area, [f32::NAN, 0.0]).unwrap_err();
        assert_eq!(lifelike.push_liquid(encoder, area, [f32::NAN, 0.0]), Err(expected.into()));
    });
}
