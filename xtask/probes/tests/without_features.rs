//! Builds of `lite-automata` without its default features. That crate's own tests always have them all.
#![cfg(feature = "automata")]

use lite_automata::{LoadError, MaterialId, Materials, Shape, World, WorldOptions};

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

#[test]
#[ignore = "as above"]
fn its_fast_stepper_equals_the_reference_where_four_chunks_meet() {
    let mut fast = World::new([80, 75], WorldOptions::default()).unwrap();
    fast.paint(Shape::line([40, 58], [79, 58], 0), MaterialId::STONE).unwrap();
    for (x, material) in
        [(52, MaterialId::WATER), (64, MaterialId::SAND), (72, MaterialId::OIL), (77, MaterialId::FIRE)]
    {
        fast.paint(Shape::circle([x, 66], 6), material).unwrap();
    }
    let mut reference = fast.clone();
    for step in 0..20 {
        fast.step();
        reference.step_reference();
        assert!(fast.cells().eq(reference.cells()), "step {step}");
    }
}

#[test]
#[ignore = "as above"]
fn and_while_a_mixture_of_the_whole_pack_lands_and_sorts_itself() {
    let materials = Materials::standard();
    let ids: Vec<_> = materials.iter().map(|(id, _)| id).collect();
    let mut fast = World::with_materials([140, 24], WorldOptions::default(), materials).unwrap();
    let mut state = 1_u64;
    for place in fast.bounds().places() {
        // Knuth's MMIX generator.
        state = state.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1_442_695_040_888_963_407);
        let common = [MaterialId::AIR, MaterialId::WATER, MaterialId::OIL, MaterialId::SAND];
        let choices = if place[0] < 100 { &common[..] } else { &ids };
        fast.set(place, choices[(state >> 33) as usize % choices.len()]).unwrap();
    }
    let mut reference = fast.clone();
    for step in 0..30 {
        fast.step();
        reference.step_reference();
        assert!(fast.cells().eq(reference.cells()), "step {step}");
    }
}
