//! Saves in a build of `lite-automata` with no features. That crate's own tests always have them all.
#![cfg(feature = "automata")]

use lite_automata::{LoadError, World, WorldOptions};

#[test]
#[ignore = "other packages turn the features on, so run it alone: `.ci/run features`"]
fn it_writes_and_reads_format_1_and_names_the_feature_that_reads_format_2() {
    let mut world = World::from_text("sw\n..\nrr", WorldOptions::default()).unwrap();
    world.step();
    let bytes = world.save();
    assert_eq!(bytes[..12], *b"LITESAND\x01\0\0\0");
    assert_eq!(World::load(&bytes).unwrap().state_hash(), world.state_hash());

    let error = World::load(include_bytes!("../../../goldens/automata/fixtures/save-v2.sand")).unwrap_err();
    assert!(matches!(error, LoadError::NeedsFeature { feature: "save-v2", .. }), "{error:?}");
    assert!(error.to_string().contains("turn on the feature `save-v2`"));
}
