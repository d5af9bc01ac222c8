//! The fast stepper equals the reference cell for cell.

use lite_automata::{InstructionSet, MaterialId as M, Shape, ThreadPool, World};

use crate::scenes::{edit, random_materials, random_world, speckle, with_behaviours, with_floating_powders};
use crate::support::{Random, State, assert_same_cells, empty, fill, seeded, settle, with_every_plane};

fn compare(seed: u64, scene: fn(&mut Random) -> (World, Vec<M>)) {
    let random = &mut Random(seed);
    let (mut reference, palette) = scene(random);
    let start = reference.clone();
    let edits: Vec<_> = (0..90).map(|_| random.one_in(12).then(|| random.next())).collect();
    let mut history = Vec::new();
    for next in &edits {
        next.iter().for_each(|&seed| edit(&mut reference, seed, &palette));
        reference.step_reference();
        history.push((State::of(&reference), reference.events().to_vec(), reference.state_hash()));
        reference.clear_events();
    }
    InstructionSet::with_each(|set| {
        let mut fast = start.clone();
        for (step, (next, (state, events, hash))) in edits.iter().zip(&history).enumerate() {
            next.iter().for_each(|&seed| edit(&mut fast, seed, &palette));
            // Either stepper can take over from the other.
            if step == 70 && set == InstructionSet::Scalar {
                fast.step_reference();
            } else {
                fast.step();
            }
            state.assert_is_that_of(&fast, format_args!("scene {seed} on {set}, step {step}"));
            assert_eq!((fast.state_hash(), fast.events()), (*hash, &events[..]), "scene {seed} on {set}, step {step}");
            fast.clear_events();
        }
    });
}

#[test]
fn on_random_scenes_sizes_materials_and_edits() {
    let scenes = std::env::var("LITE_SCENES").map_or(48, |count| count.parse().unwrap());
    (0..scenes).for_each(|seed| compare(seed, random_world));
}

#[test]
fn on_random_scenes_with_floating_powders() {
    let scenes = std::env::var("LITE_SCENES").map_or(12, |count| count.parse().unwrap());
    (0..scenes).for_each(|seed| compare(seed, with_floating_powders));
}

#[test]
fn on_random_scenes_with_behaviours() {
    let scenes = std::env::var("LITE_SCENES").map_or(32, |count| count.parse().unwrap());
    (0..scenes).for_each(|seed| compare(seed, with_behaviours));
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

/// Open ends are planned 64 at a time, and these rows have hundreds to each side.
#[test]
fn on_long_rows_of_mixed_liquids() {
    fn mixed_rows(random: &mut Random) -> (World, Vec<M>) {
        let palette = vec![M::WATER, M::OIL, M::ACID, M::AIR];
        let mut world = empty([1200, 5], random.next());
        for place in world.bounds().places() {
            world.set(place, palette[random.next() as usize % palette.len()]).unwrap();
        }
        (world, palette)
    }
    (0..2).for_each(|seed| compare(seed, mixed_rows));
}

#[test]
fn on_any_number_of_threads() {
    for seed in 0..3 {
        let random = &mut Random(seed);
        let options = if seed == 0 { seeded(seed) } else { with_every_plane(seeded(seed)) };
        let mut alone = World::with_materials([333, 270], options, random_materials(random)).unwrap();
        let palette = [M::AIR, M::SAND, M::WATER, M::OIL, M::FIRE, M::ACID, random.id(alone.materials())];
        (0..150).for_each(|_| edit(&mut alone, random.next(), &palette));
        speckle(&mut alone, random);
        let start = alone.clone();
        (0..120).for_each(|_| alone.step());
        for threads in [2, 5] {
            let mut shared = start.clone();
            shared.set_thread_pool(Some(&ThreadPool::new(threads).unwrap()));
            (0..120).for_each(|_| shared.step());
            State::of(&alone).assert_is_that_of(&shared, format_args!("scene {seed} on {threads} threads"));
            assert_eq!(shared.events(), alone.events());
        }
    }
}
