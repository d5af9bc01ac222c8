//! The fast stepper equals the reference cell for cell.

use lite_automata::{Cell, InstructionSet, MaterialId as M, Materials, Rect, Shape, ThreadPool, World};

use crate::support::{Random, assert_same_cells, empty, fill, seeded, settle};

fn random_materials(random: &mut Random) -> Materials {
    let mut materials = Materials::default();
    for number in 0..random.pick(&[0, 0, 3, 12, 40, 247]) {
        let mut material = random.material(format!("made up {number}"));
        if random.one_in(4) {
            material = material.with_lifetime(random.pick(&[1, 5, 40])).with_decays_into(random.id(&materials));
        }
        materials.add(material.with_flammability(random.pick(&[0.0, 0.0, 0.3, 1.0]))).unwrap();
    }
    for _ in 0..random.pick(&[0, 0, 3, 30]) {
        materials.register_reaction(random.reaction(&materials)).unwrap();
    }
    materials
}

/// One edit, the same for the same seed.
fn edit(world: &mut World, seed: u64, palette: &[M]) {
    let random = &mut Random(seed);
    let (place, material) = (random.place(world), random.pick(palette));
    match random.below(16) {
        0..=3 => _ = world.paint(Shape::circle(place, random.below(14)), material).unwrap(),
        4..=6 => fill(world, [place[0] - 40, place[1] - 8], [random.below(400), random.below(24)], material),
        7..=9 => {
            _ = world.paint(Shape::line(place, random.place(world), 0), random.pick(&[M::STONE, M::AIR])).unwrap();
        }
        10..=14 => {
            let spray = Rect::new([place[0] - 12, place[1] - 12], [24, 24]);
            for place in spray.places().filter(|&place| world.bounds().contains(place)).collect::<Vec<_>>() {
                let [life, vx, flags, ..] = random.next().to_le_bytes();
                let life = if random.one_in(8) { life } else { 0 };
                world.set_cell(place, Cell { material: random.pick(palette), life, vx: vx as i8, flags }).unwrap();
            }
        }
        _ if random.one_in(2) => world.register_reaction(random.reaction(world.materials())).unwrap(),
        _ => world.register_material(material.max(M::STONE), random.material(format!("late {seed}"))).unwrap(),
    }
}

fn compare(seed: u64) {
    let random = &mut Random(seed);
    let size = match random.below(8) {
        0 => [1 + random.below(5), 1 + random.below(150)],
        1 => [1 + random.below(200), 1 + random.below(4)],
        2 => [300 + random.below(400), 4 + random.below(12)],
        3 => [128, 64],
        _ => [40 + random.below(100), 40 + random.below(100)],
    };
    let options = seeded(random.next()).with_max_fall(random.pick(&[1, 2, 4, 4, 8]));
    let mut reference = World::with_materials(size, options, random_materials(random)).unwrap();
    let mut palette = vec![M::AIR, M::SAND, M::WATER];
    palette.extend((0..random.below(6)).map(|_| random.id(reference.materials())));
    (0..12).for_each(|_| edit(&mut reference, random.next(), &palette));

    let start = reference.clone();
    let edits: Vec<_> = (0..90).map(|_| random.one_in(12).then(|| random.next())).collect();
    let mut history = Vec::new();
    for next in &edits {
        next.iter().for_each(|&seed| edit(&mut reference, seed, &palette));
        reference.step_reference();
        history.push(reference.cells().collect::<Vec<_>>());
    }
    InstructionSet::with_each(|set| {
        let mut fast = start.clone();
        for (step, (next, expected)) in edits.iter().zip(&history).enumerate() {
            next.iter().for_each(|&seed| edit(&mut fast, seed, &palette));
            // Either stepper can take over from the other.
            if step == 70 && set == InstructionSet::Scalar {
                fast.step_reference();
            } else {
                fast.step();
            }
            let differs =
                fast.bounds().places().zip(fast.cells().zip(expected)).find(|(_, (got, expected))| got != *expected);
            assert_eq!(differs, None, "scene {seed} on {set}, step {step}");
        }
    });
}

#[test]
fn on_random_scenes_sizes_materials_and_edits() {
    let scenes = std::env::var("LITE_SCENES").map_or(40, |count| count.parse().unwrap());
    (0..scenes).for_each(compare);
}

#[test]
fn while_a_settled_world_is_disturbed() {
    for seed in 0..6 {
        let random = &mut Random(seed);
        let mut fast = empty(if seed % 2 == 0 { [600, 14] } else { [70, 135] }, seed);
        let palette = [M::STONE, M::SAND, M::WATER, M::WATER, M::OIL];
        for _ in 0..14 {
            let (place, size) = (random.place(&fast), [random.below(300), 1 + random.below(5)]);
            fill(&mut fast, [place[0] - 60, place[1]], size, random.pick(&palette));
        }
        for _ in 0..10 {
            settle(&mut fast, 20_000);
            fast.paint(Shape::circle(random.place(&fast), random.below(4)), random.pick(&[M::AIR, M::AIR, M::WATER]))
                .unwrap();
            let mut reference = fast.clone();
            for step in 0..12 {
                fast.step();
                reference.step_reference();
                assert_same_cells(&fast, &reference, format_args!("scene {seed}, step {step}"));
            }
        }
    }
}

#[test]
fn when_a_drop_opens_at_the_limit_of_a_liquids_reach() {
    for (start, distance, moves) in [(63, 256, true), (63, 257, false), (320, -256, true), (320, -257, false)] {
        let mut world = empty([400, 3], 1);
        fill(&mut world, [0, 1], [400, 1], M::STONE);
        world.set([start, 2], M::WATER).unwrap();
        settle(&mut world, 3);
        world.set([start + distance, 1], M::AIR).unwrap();
        let mut reference = world.clone();
        for _ in 0..10 {
            world.step();
            reference.step_reference();
        }
        assert_same_cells(&world, &reference, distance);
        assert_eq!(world.cell([start, 2]).unwrap().material == M::AIR, moves, "{distance}");
    }
}

#[test]
fn on_any_number_of_threads() {
    for seed in 0..3 {
        let random = &mut Random(seed);
        let mut alone = World::with_materials([333, 270], seeded(seed), random_materials(random)).unwrap();
        let palette = [M::AIR, M::SAND, M::WATER, M::OIL, M::FIRE, M::ACID, random.id(alone.materials())];
        (0..150).for_each(|_| edit(&mut alone, random.next(), &palette));
        let start = alone.clone();
        (0..120).for_each(|_| alone.step());
        for threads in [2, 5] {
            let mut shared = start.clone();
            shared.set_thread_pool(Some(&ThreadPool::new(threads).unwrap()));
            (0..120).for_each(|_| shared.step());
            assert_same_cells(&shared, &alone, format_args!("scene {seed} on {threads} threads"));
        }
    }
}
