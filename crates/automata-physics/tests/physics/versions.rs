//! Every version of both saves opens, and a later one is refused by name. Bodies go with any format of the world's.

use lite_automata::{Chunk, MaterialId as M, Rect, World, backend};
use lite_automata_physics::rapier::rapier2d::prelude::PhysicsWorld;
use lite_automata_physics::rapier::{Bridge, BridgeOptions};
use lite_automata_physics::{Bodies, PhysicsError};

use crate::bad_input::reseal;
use crate::support::{Scene, crate_of, fill, fixture, world};

/// Where both formats keep their version.
const VERSION: std::ops::Range<usize> = 4..8;

fn version_of(save: &[u8]) -> u32 {
    u32::from_le_bytes(save[VERSION].try_into().unwrap())
}

/// `fresh` is a save that this release has written, which is in the oldest format that has room for it, and `name` starts the names of its fixtures.
fn check_versions(name: &str, current: u32, fresh: &[u8], load: impl Fn(&[u8]) -> Result<(), PhysicsError>) {
    for version in 1..=current {
        let stored = fixture(&format!("{name}-v{version}.bin"));
        assert_eq!((version_of(&stored), load(&stored)), (version, Ok(())));
    }

    let load_as = |version: u32| {
        let mut bytes = fresh.to_vec();
        bytes[VERSION].copy_from_slice(&version.to_le_bytes());
        reseal(&mut bytes);
        load(&bytes)
    };
    assert_eq!(load_as(version_of(fresh)), Ok(()));
    assert_eq!(load_as(0), Err(PhysicsError::Corrupt));
    for later in [current + 1, u32::MAX] {
        let error = load_as(later).unwrap_err();
        assert!(matches!(error, PhysicsError::Newer { version, .. } if version == later), "{error:?}");
        assert_eq!(error.to_string(), format!("the save has format {later}; open it with a later release"));
    }
}

#[test]
fn of_bodies() {
    let fresh = Scene::new(world([64, 64])).bodies.save();
    check_versions("bodies", 2, &fresh, |bytes| Bodies::load(bytes).map(drop));
}

#[test]
fn of_the_bridge() {
    let bridge = Bridge::new(&mut world([64, 64]), BridgeOptions::default()).unwrap();
    let fresh = bridge.save(&PhysicsWorld::new()).unwrap();
    check_versions("bridge", 2, &fresh, |bytes| Bridge::load(bytes).map(drop));
}

#[test]
fn bodies_go_on_in_a_world_from_either_format_or_from_exported_chunks() {
    let mut scene = Scene::new(world([128, 64]));
    fill(&mut scene.world, [0, 0], [128, 20], M::WATER);
    // It lies across two chunks.
    scene.add([64.0, 40.0], crate_of([12.0, 8.0], 700.0));
    scene.run(5);

    let mut imported = scene.world.clone();
    fill(&mut imported, [0, 0], [128, 64], M::AIR);
    let mut bytes = Vec::new();
    for x in [0, 64] {
        let bounds = Rect::new([x, 0], [Chunk::SIDE; 2]);
        scene.world.export_chunk(bounds, &mut bytes).unwrap();
        imported.import_chunk(bounds, &bytes).unwrap();
    }
    let saves = [backend::save_in_format_1(&scene.world), scene.world.save()];
    assert_ne!(saves[0], saves[1]);
    let [first, current] = saves.map(|save| World::load(&save).unwrap());

    let bodies = scene.bodies.save();
    scene.run(60);
    for world in [first, current, imported] {
        let mut loaded = Scene { world, bodies: Bodies::load(&bodies).unwrap() };
        loaded.run(60);
        assert_eq!(loaded.hashes(), scene.hashes());
    }
}
