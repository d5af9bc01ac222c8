use lite_automata::{Archetype, Cell, Material, MaterialId as M, Snapshot, Temperature, World, WorldError};

use crate::scenes::{random_world, touch};
use crate::support::{Random, State, empty, scene, seeded};

/// Each snapshot is compared with a clone of the world, then and some steps on.
#[test]
fn a_restored_world_goes_on_as_it_did() {
    for seed in 0..30 {
        let random = &mut Random(seed);
        let (mut world, palette) = random_world(random);
        let mut kept = vec![(Snapshot::new(&world), world.clone()); 3];
        let (mut picture, mut fresh) = (vec![[0; 4]; world.cells().count()], vec![[0; 4]; world.cells().count()]);
        for _ in 0..40 {
            let (snapshot, copy) = &mut kept[random.below(3) as usize];
            match random.below(5) {
                0 => touch(&mut world, random, &palette),
                1 => {
                    world.take_snapshot(snapshot).unwrap();
                    *copy = world.clone();
                }
                2 => {
                    world.restore(snapshot).unwrap();
                    let mut copy = copy.clone();
                    for step in 0..random.below(4) {
                        State::of(&copy).assert_is_that_of(&world, format_args!("scene {seed}, step {step}"));
                        assert_eq!(world.state_hash(), copy.state_hash());
                        world.step();
                        copy.step();
                    }
                }
                _ => (0..random.pick(&[1, 1, 60])).for_each(|_| world.step()),
            }
            world.render_dirty(&mut picture).unwrap();
            world.render(&mut fresh).unwrap();
            assert!(picture == fresh, "scene {seed}");
        }
    }
}

#[test]
fn a_snapshot_moves_to_a_like_world_and_no_other() {
    let snapshot = Snapshot::new(&scene("sw", 1));
    let mut like = scene("o#", 1);
    like.restore(&snapshot).unwrap();
    assert_eq!(like.to_text(), "sw\n");
    like.add_material(Material::new("mist", Archetype::Gas)).unwrap();
    for mut other in [like, scene("sw.", 1), scene("sw", 2)] {
        assert_eq!(other.restore(&snapshot), Err(WorldError::SnapshotMismatch));
    }
}

#[test]
fn every_bit_of_a_cell_changes_the_hash_of_its_chunk_alone() {
    let mut world = World::new([100, 70], seeded(0).with_heat(true)).unwrap();
    let elsewhere = world.chunk_hash([0, 0]);
    let mut hashes = vec![world.state_hash()];
    let sand = Cell { material: M::SAND, ..Cell::AIR };
    for bit in 0..8 {
        let byte = 1_u8 << bit;
        for cell in [Cell { life: byte, ..sand }, Cell { vx: byte as i8, ..sand }, Cell { flags: byte, ..sand }] {
            world.set_cell([99, 69], cell).unwrap();
            hashes.push(world.state_hash());
        }
    }
    world.set_temperature([99, 69], Temperature::MAX).unwrap();
    hashes.push(world.state_hash());
    world.swap([99, 69], [98, 69]).unwrap();
    hashes.extend([world.state_hash(), empty([100, 70], 1).state_hash()]);
    assert_eq!(hashes.iter().collect::<std::collections::HashSet<_>>().len(), hashes.len());
    assert_eq!(world.chunk_hash([0, 0]), elsewhere);
}
