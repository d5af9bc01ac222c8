//! Wind, power and fire go on as if nothing had happened after a save or a rollback.

use lite_automata::{LoadError, Rect, Snapshot, World};

use crate::scenes::{touch, with_behaviours};
use crate::stored::File;
use crate::support::{Random, State, run};

#[test]
fn a_save_and_a_snapshot_go_on_as_the_world_does() {
    for seed in 0..24 {
        let random = &mut Random(seed);
        let (mut world, palette) = with_behaviours(random);
        let mut snapshot = Snapshot::new(&world);
        run(&mut world, 9);
        world.take_snapshot(&mut snapshot).unwrap();
        let mut loaded = World::load(&world.save()).unwrap();
        assert_eq!((loaded.materials(), loaded.options()), (world.materials(), world.options()));
        run(&mut world, 20);
        let (expected, hash) = (State::of(&world), world.state_hash());

        (0..5).for_each(|_| touch(&mut world, random, &palette));
        run(&mut world, 3);
        world.restore(&snapshot).unwrap();
        for other in [&mut world, &mut loaded] {
            run(other, 20);
            expected.assert_is_that_of(other, seed);
            assert_eq!(other.state_hash(), hash, "scene {seed}");
        }
    }
}

#[test]
fn the_hash_sees_the_wind() {
    let hashes = [[0.0, 0.0], [0.1, 0.0], [0.0, 0.1]].map(|speed| {
        let mut world = World::lifelike([70, 70]).unwrap();
        world.state_hash();
        world.push_air(Rect::new([65, 65], [1, 1]), speed).unwrap();
        world.state_hash()
    });
    assert!(hashes[0] != hashes[1] && hashes[1] != hashes[2] && hashes[0] != hashes[2]);
}

#[test]
fn air_that_no_step_could_have_left_is_refused() {
    let mut world = World::lifelike([8, 4]).unwrap();
    world.push_air(world.bounds(), [1.0, 0.0]).unwrap();
    let file = File::parse(&world.save());
    let stored = file.get("grid.air");
    // The prevailing wind, a flag for the one chunk, and five numbers for each of two nodes.
    assert_eq!(stored, [[0, 0, 1].as_slice(), &[0, 8, 0, 0, 0, 0, 0, 0, 0, 0].repeat(2)].concat());
    let changed = |at: usize, byte| [&stored[..at], &[byte], &stored[at + 1..]].concat();
    let mut mistakes = vec![stored[..22].to_vec(), [stored, &[0]].concat(), changed(2, 2)];
    mistakes.extend([1, 4, 6, 8, 10, 12].map(|high_byte| changed(high_byte, 0x70)));
    for mistake in mistakes {
        assert_eq!(World::load(&file.with("grid.air", &mistake)).unwrap_err(), LoadError::Corrupt, "{mistake:?}");
    }
}

#[test]
fn an_imported_chunk_starts_with_still_air() {
    let mut world = World::lifelike([64, 64]).unwrap();
    let mut quiet = Vec::new();
    world.export_chunk(world.bounds(), &mut quiet).unwrap();
    world.explode(lite_automata::Explosion::new([30, 30], 20)).unwrap();
    world.step();
    world.import_chunk(world.bounds(), &quiet).unwrap();
    run(&mut world, 2);
    assert_eq!(world.awake_chunks(), 0);
}
