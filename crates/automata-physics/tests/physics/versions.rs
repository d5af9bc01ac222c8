//! Every version of both saves opens, and a later one is refused by name.

use lite_automata_physics::rapier::rapier2d::prelude::PhysicsWorld;
use lite_automata_physics::rapier::{Bridge, BridgeOptions};
use lite_automata_physics::{Bodies, PhysicsError};

use crate::bad_input::reseal;
use crate::support::{Scene, fixture, world};

/// Where both formats keep their version.
const VERSION: std::ops::Range<usize> = 4..8;

fn version_of(save: &[u8]) -> u32 {
    u32::from_le_bytes(save[VERSION].try_into().unwrap())
}

/// `fresh` is a save that this release has written, and `name` starts the names of its fixtures.
fn check_versions(name: &str, fresh: &[u8], load: impl Fn(&[u8]) -> Result<(), PhysicsError>) {
    let current = version_of(fresh);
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
    assert_eq!(load_as(current), Ok(()));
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
    check_versions("bodies", &fresh, |bytes| Bodies::load(bytes).map(drop));
}

#[test]
fn of_the_bridge() {
    let bridge = Bridge::new(&mut world([64, 64]), BridgeOptions::default()).unwrap();
    let fresh = bridge.save(&PhysicsWorld::new()).unwrap();
    check_versions("bridge", &fresh, |bytes| Bridge::load(bytes).map(drop));
}
