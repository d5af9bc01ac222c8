//! The stored samples of lifelike liquid in mid-wave.
//!
//! Both are of a world of 100 x 64 cells, 30 steps after a block of 30 x 50 of water under 30 x 6 of oil was let go in
//! its left corner.

use lite_automata::backend::{self, Plane};
use lite_automata::{MaterialId as M, Rect, World};

use crate::stored::{File, plane_values};
use crate::support::{count, heights, run};

const SAVE: &[u8] = include_bytes!("../../../../goldens/automata/fixtures/save-v2-waves.sand");
const CHUNK: &[u8] = include_bytes!("../../../../goldens/automata/fixtures/chunk-v1-waves.bin");
const FIRST: Rect = Rect::new([0, 0], [64, 64]);
/// The flow at the foot of the wave when they were written.
const FLOW: ([i32; 2], [f32; 2]) = ([30, 5], [1.083_984_4, -0.199_707_03]);

/// Holds the field of a world's first chunk to the file, which is unpacked without the crate's reader.
#[track_caller]
fn assert_has_the_field_of(world: &World, file: &[u8]) {
    let file = File::parse(file);
    for (plane, section) in [
        (Plane::FlowX, "planes.flow_x"),
        (Plane::FlowY, "planes.flow_y"),
        (Plane::Pressure, "planes.pressure"),
        (Plane::Surface, "planes.surface"),
    ] {
        let stored = plane_values(&mut file.get(section).iter().copied());
        assert!(stored.iter().any(|&value| value != plane.at_rest(world.options())), "{section} is at rest");
        assert!(FIRST.places().map(|place| backend::value(world, plane, place).unwrap()).eq(stored), "{section}");
    }
    let (place, flow) = FLOW;
    assert_eq!(world.flow(place), Some(flow));
}

#[test]
fn the_save_opens_whole_and_its_wave_runs_on() {
    let mut world = World::load(SAVE).unwrap();
    let options = world.options();
    assert_eq!((world.size(), world.tick(), options.heat, options.waves), ([100, 64], 30, true, true));
    assert_has_the_field_of(&world, SAVE);
    assert_eq!(heights(&world, M::WATER)[99], 0);

    // At rest the water would be 15 deep.
    run(&mut world, 70);
    assert!(heights(&world, M::WATER)[99] > 15, "it has not climbed the far wall:\n{}", world.to_text());
    assert_eq!([M::WATER, M::OIL].map(|liquid| count(&world, liquid)), [30 * 50, 30 * 6]);
}

#[test]
fn the_chunk_opens_whole_and_is_the_first_of_the_save() {
    let mut world = World::lifelike([64, 64]).unwrap();
    world.import_chunk(FIRST, CHUNK).unwrap();
    assert_has_the_field_of(&world, CHUNK);
    assert_has_the_field_of(&world, SAVE);
    let saved = World::load(SAVE).unwrap();
    assert!(FIRST.places().all(|place| world.cell(place) == saved.cell(place)));
}
