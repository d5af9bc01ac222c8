//! Exporting and importing single chunks.

use std::collections::HashMap;

use lite_automata::backend::{self, Plane};
use lite_automata::{
    Archetype, Cell, ChunkStore, LoadError, Material, MaterialId as M, Materials, Rect, World, WorldError, standard,
};

use crate::scenes::{random_world, travelled};
use crate::stored::{self, File, fuzz_seeds, lost_section, mutate, reseal};
use crate::support::{Random, State, count, empty, fill, planes_at, run, seeded, settle, with_every_plane};

const FIRST: Rect = Rect::new([0, 0], [64, 64]);

fn exported(world: &World, bounds: Rect) -> Vec<u8> {
    let mut bytes = b"what was in the buffer before".to_vec();
    world.export_chunk(bounds, &mut bytes).unwrap();
    bytes
}

/// Each cell of a rectangle, with its value in each plane.
type Contents = Vec<(Cell, [Option<u16>; Plane::COUNT])>;

/// Copies `bounds` one cell at a time.
fn contents(world: &World, bounds: Rect) -> Contents {
    bounds.places().map(|place| (world.cell(place).unwrap(), planes_at(world, place))).collect()
}

/// Fills `bounds` one cell at a time.
fn stamp(world: &mut World, bounds: Rect, contents: &Contents) {
    for (place, &(cell, values)) in bounds.places().zip(contents) {
        world.set_cell(place, cell).unwrap();
        for (plane, value) in Plane::ALL.into_iter().zip(values) {
            backend::set_value(world, plane, place, value.unwrap_or(0));
        }
    }
}

/// One chunk with heat: lava under water, beside a burning plank.
fn hot_spring() -> World {
    let mut world = World::with_materials([64, 64], seeded(5).with_heat(true), Materials::standard()).unwrap();
    for (x, material) in [(0, standard::LAVA), (4, M::WATER), (8, standard::WOOD), (12, M::FIRE)] {
        fill(&mut world, [x, 1], [4, 3], material);
    }
    run(&mut world, 2);
    world
}

#[test]
fn a_world_that_is_rebuilt_from_its_chunks_goes_on_as_one_that_is_stamped_by_hand() {
    for seed in 0..30 {
        let random = &mut Random(seed);
        let (mut source, _) = random_world(random);
        run(&mut source, random.pick(&[0, 3, 30]));
        let options = source.options().with_seed(random.next());
        let mut imported = World::with_materials(source.size(), options, source.materials().clone()).unwrap();
        fill(&mut imported, [0, 0], [50, 50], M::STONE);
        run(&mut imported, 2);
        let mut stamped = imported.clone();
        for chunk in source.chunks() {
            imported.import_chunk(chunk.bounds, &exported(&source, chunk.bounds)).unwrap();
            stamp(&mut stamped, chunk.bounds, &contents(&source, chunk.bounds));
        }
        assert!(contents(&imported, source.bounds()) == contents(&source, source.bounds()), "{seed}");
        // The reference stepper needs no waking and no list of materials, so it shows if importing forgot either.
        for step in 0..8 {
            imported.step();
            stamped.step_reference();
            State::of(&stamped).assert_is_that_of(&imported, format_args!("scene {seed}, step {step}"));
        }
    }
}

#[test]
fn a_chunk_arrives_whole_at_another_place_of_a_world_with_another_seed_and_other_ids() {
    for seed in 0..12 {
        let random = &mut Random(seed);
        let (mut source, _) = travelled(random);
        run(&mut source, 3);
        // The same names and archetypes, with all but the first nine in the opposite order.
        let mut materials = Materials::default();
        for (_, material) in source.materials().iter().skip(9).collect::<Vec<_>>().into_iter().rev() {
            materials.add(Material::new(material.name.to_uppercase(), material.archetype)).unwrap();
        }
        let mut target = World::with_materials([192, 64], with_every_plane(seeded(seed)), materials).unwrap();
        let from = Rect::new([64, 64], [64, 64]);
        let to = Rect::new([128, 0], [64, 64]);
        target.import_chunk(to, &exported(&source, from)).unwrap();

        let mut expected = contents(&source, from);
        for (cell, _) in &mut expected {
            cell.material = target.materials().id_of(&source.materials().get(cell.material).unwrap().name).unwrap();
        }
        assert!(contents(&target, to) == expected, "{seed}");
        assert!(Rect::new([0, 0], [128, 64]).places().all(|place| target.cell(place) == Some(Cell::AIR)));
    }
}

#[test]
fn cells_lose_the_motion_that_their_new_archetype_cannot_have() {
    let with_dust = |archetype| {
        let mut world = empty([64, 64], 0);
        world.add_material(Material::new("dust", archetype)).unwrap();
        world
    };
    let mut source = with_dust(Archetype::Powder);
    source.set_cell([3, 4], Cell { material: M(9), life: 7, vx: -9, flags: 0b101_00110 }).unwrap();
    for archetype in [Archetype::Solid, Archetype::Powder, Archetype::Liquid, Archetype::Gas, Archetype::Energy] {
        let mut imported = with_dust(archetype);
        let mut stamped = with_dust(archetype);
        imported.import_chunk(FIRST, &exported(&source, FIRST)).unwrap();
        stamp(&mut stamped, FIRST, &contents(&source, FIRST));
        assert_eq!(imported.cell([3, 4]), stamped.cell([3, 4]), "{archetype:?}");
    }
}

#[test]
fn importing_wakes_what_rested_on_the_chunk_and_has_it_redrawn_and_hashed_anew() {
    let mut world = empty([64, 128], 0);
    fill(&mut world, [0, 0], [64, 64], M::STONE);
    fill(&mut world, [0, 64], [64, 2], M::SAND);
    settle(&mut world, 10);
    world.clear_dirty();
    let hash = world.state_hash();
    world.import_chunk(FIRST, &exported(&empty([64, 64], 1), FIRST)).unwrap();
    assert_eq!(world.chunks().filter_map(|chunk| chunk.dirty).collect::<Vec<_>>(), [FIRST]);
    assert_ne!(world.state_hash(), hash);
    settle(&mut world, 200);
    assert_eq!(contents(&world, FIRST).iter().filter(|(cell, _)| cell.material == M::SAND).count(), 128);
}

#[test]
fn a_store_of_exported_chunks_equals_one_that_copies_by_hand() {
    struct Exporting(HashMap<[i32; 2], Vec<u8>>);
    impl ChunkStore for Exporting {
        fn leave(&mut self, world: &World, chunk: [i32; 2], bounds: Rect) {
            self.0.insert(chunk, exported(world, bounds));
        }
        fn enter(&mut self, world: &mut World, chunk: [i32; 2], bounds: Rect) {
            if let Some(bytes) = self.0.remove(&chunk) {
                world.import_chunk(bounds, &bytes).unwrap();
            }
        }
    }
    struct ByHand(HashMap<[i32; 2], Contents>);
    impl ChunkStore for ByHand {
        fn leave(&mut self, world: &World, chunk: [i32; 2], bounds: Rect) {
            self.0.insert(chunk, contents(world, bounds));
        }
        fn enter(&mut self, world: &mut World, chunk: [i32; 2], bounds: Rect) {
            if let Some(kept) = self.0.remove(&chunk) {
                stamp(world, bounds, &kept);
            }
        }
    }

    let mut world = World::with_materials([128, 128], with_every_plane(seeded(2)), Materials::standard()).unwrap();
    for (x, material) in [(10, standard::LAVA), (40, M::WATER), (70, M::OIL), (100, M::FIRE)] {
        fill(&mut world, [x, 40], [30, 50], material);
    }
    let mut other = world.clone();
    let mut exporting = Exporting(HashMap::new());
    let mut by_hand = ByHand(HashMap::new());
    for by in [[1, 0], [-1, -1], [-5, 0], [5, 1]] {
        world.shift(by, &mut exporting).unwrap();
        other.shift(by, &mut by_hand).unwrap();
        run(&mut world, 10);
        run(&mut other, 10);
        State::of(&other).assert_is_that_of(&world, format_args!("after a shift by {by:?}"));
    }
    assert!(count(&world, M::WATER) > 0);
}

#[test]
fn a_plane_that_the_chunk_lacks_starts_at_rest_and_one_that_the_world_lacks_is_refused() {
    let mut cold = World::with_materials([64, 64], seeded(0), Materials::standard()).unwrap();
    let mut hot = hot_spring();
    assert_eq!(lost_section(cold.import_chunk(FIRST, &exported(&hot, FIRST)).unwrap_err()), "planes.heat");
    hot.import_chunk(FIRST, &exported(&cold, FIRST)).unwrap();
    assert!(FIRST.places().all(|place| hot.temperature(place) == Some(hot.options().ambient)));
}

#[test]
fn each_refusal_names_its_cause_and_changes_nothing() {
    let good = exported(&hot_spring(), FIRST);
    let file = File::parse(&good);
    let mut later = good.clone();
    later[8] = 2;

    let mut world = World::with_materials([100, 64], seeded(0).with_heat(true), Materials::standard()).unwrap();
    fill(&mut world, [0, 0], [100, 9], M::STONE);
    world.step();
    let before = State::of(&world);
    let refusals = [
        (Rect::new([1, 0], [64, 64]), good.clone()),
        (Rect::new([64, 0], [36, 64]), good.clone()),
        (FIRST, world.save()),
        (FIRST, later),
        (FIRST, good[..good.len() - 1].into()),
        (FIRST, file.with("chunk.materials", b"\x05water\x0Bunobtainium")),
        (FIRST, file.with("chunk.materials", b"\x05water")),
        (FIRST, file.with("planes.heat", &[0, 0, 0x80, 0])),
        (FIRST, file.with("air.wind", &[])),
    ];
    let messages = refusals.map(|(bounds, bytes)| world.import_chunk(bounds, &bytes).unwrap_err().to_string());
    insta::assert_snapshot!(messages.join("\n"), @r"
    the bounds must be those of one chunk of the world
    the bounds must be the size of the exported chunk
    the data is not a save of this kind; check which file was given
    the save has the newer version 2; update lite-automata
    the save is cut short; copy it again or use a backup
    the chunk holds `unobtainium`; register a material of that name before importing it
    the save is corrupt; copy it again or use a backup
    the save is corrupt; copy it again or use a backup
    the section `air.wind` would be lost; turn on the option or feature for it, or update lite-automata
    ");
    before.assert_is_that_of(&world, "after the refusals");
    world.import_chunk(FIRST, &file.with("air.wind?", &[])).unwrap();

    let mut untouched = vec![1, 2, 3];
    let refused = world.export_chunk(Rect::new([64, 0], [64, 64]), &mut untouched);
    assert!(matches!(refused, Err(WorldError::OutOfRange { .. })) && untouched == [1, 2, 3]);
}

#[test]
fn only_the_materials_that_a_chunk_holds_are_named_and_untouched_rock_packs_to_almost_nothing() {
    let mut world = World::with_materials([128, 64], seeded(9), Materials::standard()).unwrap();
    fill(&mut world, [0, 0], [64, 64], standard::WOOD);
    fill(&mut world, [64, 0], [64, 40], M::STONE);
    let bytes = exported(&world, Rect::new([64, 0], [64, 64]));
    assert!(bytes.len() < 150, "{} bytes", bytes.len());
    let file = File::parse(&bytes);
    assert_eq!(file.get("chunk.materials"), b"\x05stone");

    let numbered = stored::cells(&mut file.get("grid.cells").iter().copied(), 9, [1, 0]);
    assert_eq!(numbered[39 * 64], Cell { material: M(1), ..world.cell([64, 39]).unwrap() });
    empty([64, 64], 0).import_chunk(FIRST, &bytes).unwrap();
}

#[test]
fn the_fixture_of_version_1_opens_whole() {
    // It was exported from far out in a world of another seed, where slime had the id 200 and lava was at 1,600 °C.
    let mut world = World::with_materials([64, 64], seeded(0).with_heat(true), Materials::standard()).unwrap();
    let slime = world.add_material(Material::new("slime", Archetype::Liquid)).unwrap();
    world.import_chunk(FIRST, include_bytes!("../../../../goldens/automata/fixtures/chunk-v1.bin")).unwrap();
    assert_eq!([M::STONE, standard::LAVA, slime].map(|material| count(&world, material)), [640, 200, 1]);
    assert_eq!(world.cell([63, 63]), Some(Cell { material: slime, life: 9, vx: -3, flags: 0b110_00101 }));
    let celsius = [[5, 15], [63, 63], [40, 40]].map(|place| world.temperature(place).unwrap().to_celsius());
    assert_eq!(celsius, [1600.0, 37.0, -10.0]);
}

#[test]
fn every_cut_and_every_flipped_bit_is_refused() {
    let mut world = hot_spring();
    let bytes = exported(&world, FIRST);
    for length in 0..bytes.len() {
        assert_eq!(world.import_chunk(FIRST, &bytes[..length]), Err(LoadError::Cut), "{length}");
    }
    for bit in 0..bytes.len() * 8 {
        let mut flipped = bytes.clone();
        flipped[bit / 8] ^= 1 << (bit % 8);
        assert!(world.import_chunk(FIRST, &flipped).is_err(), "{bit}");
    }
}

#[test]
fn a_fuzzed_chunk_gives_a_sound_world_or_changes_nothing() {
    let mut start = hot_spring();
    let good = exported(&start, FIRST);
    let file = File::parse(&good);
    start.step();
    let before = contents(&start, FIRST);
    let mut imported = 0;
    for seed in fuzz_seeds(1500) {
        let random = &mut Random(seed);
        let mut bytes = good.clone();
        if seed % 2 == 0 {
            mutate(&mut bytes, random);
            reseal(&mut bytes);
        } else {
            bytes = file.mutated(random);
        }
        let mut world = start.clone();
        if world.import_chunk(FIRST, &bytes).is_err() {
            assert!(contents(&world, FIRST) == before, "{seed}");
            continue;
        }
        imported += 1;
        // Stamping by hand refuses unregistered materials, and mends cells that cannot be.
        let mut stamped = start.clone();
        stamp(&mut stamped, FIRST, &contents(&world, FIRST));
        assert!(contents(&stamped, FIRST) == contents(&world, FIRST), "{seed}");
        world.step();
        stamped.step_reference();
        State::of(&stamped).assert_is_that_of(&world, seed);
    }
    assert!(imported > 100, "{imported}");
}
