use lite_automata::{MaterialId as M, Rect, Shape};

use crate::support::{Random, assert_same_cells, empty, fill, settle};

#[test]
fn chunks_tile_the_world_and_an_edit_wakes_and_dirties_one() {
    let mut world = empty([130, 70], 0);
    assert_eq!(
        world.chunks().map(|chunk| chunk.bounds.size).collect::<Vec<_>>(),
        [[64, 64], [64, 64], [2, 64], [64, 6], [64, 6], [2, 6]]
    );
    assert!(world.chunks().all(|chunk| chunk.dirty == Some(chunk.bounds) && !chunk.is_awake));
    world.clear_dirty();
    fill(&mut world, [70, 65], [9, 2], M::STONE);
    assert_eq!(world.chunks().filter_map(|chunk| chunk.dirty).collect::<Vec<_>>(), [Rect::new([70, 65], [9, 2])]);
    assert_eq!((world.awake_chunks(), world.chunk_at([127, 69]).unwrap().is_awake), (1, true));
    world.step();
    assert_eq!(world.awake_chunks(), 0);
}

#[test]
fn every_change_is_inside_a_dirty_rectangle_and_raises_the_revision() {
    let random = &mut Random(4);
    let mut world = empty([200, 150], 4);
    for step in 0..200 {
        if step % 10 == 0 {
            world
                .paint(
                    Shape::circle(random.place(&world), 12),
                    random.pick(&[M::SAND, M::WATER, M::OIL, M::FIRE, M::ACID]),
                )
                .unwrap();
        }
        world.clear_dirty();
        let before = world.clone();
        world.step();
        for place in world.bounds().places().filter(|&place| world.cell(place) != before.cell(place)) {
            let chunk = world.chunk_at(place).unwrap();
            assert!(
                chunk.dirty.is_some_and(|dirty| dirty.contains(place)) && chunk.is_awake,
                "{place:?} in step {step}"
            );
            assert!(chunk.revision > before.chunk_at(place).unwrap().revision);
        }
    }
}

#[test]
fn nothing_can_change_in_a_sleeping_world() {
    for seed in 0..4 {
        let random = &mut Random(seed);
        let mut world = empty([150, 90], seed);
        for _ in 0..40 {
            let material = random.pick(&[M::STONE, M::SAND, M::WATER, M::OIL, M::ACID]);
            world.paint(Shape::circle(random.place(&world), random.below(12)), material).unwrap();
        }
        settle(&mut world, 20_000);
        let asleep = world.clone();
        (0..20).for_each(|_| world.step_reference());
        assert_same_cells(&world, &asleep, seed);
        assert_eq!(world.awake_chunks(), 0);
    }
}
