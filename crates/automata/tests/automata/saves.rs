//! What holds for saves in every format. `save_sections.rs` has what is particular to format 2.

use lite_automata::backend::save_in_format_1;
use lite_automata::{
    Archetype, Explosion, LoadError, LoadOptions, Material, MaterialId as M, Materials, Reaction, Shape, World,
    WorldError, standard,
};

use crate::scenes::{random_world, travelled};
use crate::stored::{File, fuzz_seeds, mutate, reseal};
use crate::support::{Random, State, census, count, empty, fill, run, scene, seeded, settle};

/// The writer of each format.
const FORMATS: [fn(&World) -> Vec<u8>; 2] = [save_in_format_1, World::save];

/// The world without the planes, options and properties that came after format 1, which has no room for them.
fn cut_to_format_1(world: World) -> World {
    // The fixture uses all that format 1 can hold, except that its debris is at the ambient temperature.
    let fixture = File::parse(include_bytes!("../../../../goldens/automata/fixtures/save-v2.sand"));
    let fits = |name: &str| name == "debris.heat" || fixture.sections.iter().any(|(old, _)| old == name);
    let mut file = File::parse(&world.save());
    if file.sections.iter().all(|(name, _)| fits(name)) {
        return world;
    }
    file.sections.retain(|(name, _)| fits(name));
    World::load(&file.to_bytes()).unwrap()
}

#[track_caller]
fn assert_same_worlds(got: &mut World, expected: &mut World, context: impl std::fmt::Display) {
    State::of(expected).assert_is_that_of(got, &context);
    assert_eq!((got.size(), got.offset()), (expected.size(), expected.offset()), "{context}");
    assert_eq!((got.options(), got.materials()), (expected.options(), expected.materials()), "{context}");
    assert_eq!(got.materials().reactions(), expected.materials().reactions(), "{context}");
    assert_eq!(got.state_hash(), expected.state_hash(), "{context}");
}

#[test]
fn both_formats_load_to_the_same_state_and_go_on_alike() {
    for seed in 100..140 {
        let random = &mut Random(seed);
        let (world, _) = if seed % 4 == 0 { travelled(random) } else { random_world(random) };
        let mut world = cut_to_format_1(world);
        run(&mut world, [0, 3, 60][seed as usize % 3]);
        let saves = FORMATS.map(|save| save(&world));
        assert_eq!(saves.each_ref().map(|bytes| bytes[8]), [1, 2]);
        let mut loaded = saves.each_ref().map(|bytes| World::load(bytes).unwrap());
        // Each format has lost nothing that the other holds.
        assert!(loaded[0].save() == saves[1] && save_in_format_1(&loaded[1]) == saves[0], "{seed}");
        for step in 0..6 {
            for loaded in &mut loaded {
                assert_same_worlds(loaded, &mut world, format_args!("scene {seed}, step {step}"));
                loaded.step();
            }
            world.step();
        }
    }
}

#[test]
fn both_formats_load_alike_into_materials_of_other_ids_and_archetypes() {
    // A world that uses every id has no room to merge.
    let is_fit = |world: &World| world.materials().iter().count() < 256;
    let scenes = (0..).map(|seed| (seed, random_world(&mut Random(seed))));
    for (seed, (world, palette)) in scenes.filter(|(_, (world, _))| is_fit(world)).take(16) {
        let mut world = cut_to_format_1(world);
        let random = &mut Random(!seed);
        run(&mut world, 3);
        let mut materials = Materials::default();
        for id in palette.into_iter().filter(|&id| id > M::BEDROCK) {
            let changed = random.material(world.materials().get(id).unwrap().name.to_string());
            let new_id = materials.id_of(&changed.name).unwrap_or(M(255 - id.0 / 2));
            materials.register(new_id, changed).unwrap();
        }
        let options = LoadOptions::default().with_materials(materials);
        let [mut first, mut second] = FORMATS.map(|save| World::load_with(&save(&world), options.clone()).unwrap());
        for step in 0..4 {
            assert_same_worlds(&mut second, &mut first, format_args!("scene {seed}, step {step}"));
            first.step();
            second.step();
        }
    }
}

#[test]
fn a_run_that_is_saved_in_mid_flow_equals_one_that_never_stopped() {
    for seed in 0..40 {
        let random = &mut Random(seed);
        let (mut world, _) = random_world(random);
        run(&mut world, random.pick(&[0, 3, 150]));
        let mut loaded = World::load(&world.save()).unwrap();
        assert_eq!((loaded.options(), loaded.materials()), (world.options(), world.materials()));
        for step in 0..20 {
            State::of(&world).assert_is_that_of(&loaded, format_args!("scene {seed}, step {step}"));
            world.step();
            loaded.step();
        }
        assert!(loaded.save() == world.save());
    }
}

#[test]
fn the_fixture_of_version_1_opens_whole() {
    let world = World::load(include_bytes!("../../../../goldens/automata/fixtures/save-v1.sand")).unwrap();
    let options = world.options();
    assert_eq!((world.size(), world.tick(), options.seed, options.heat), ([70, 12], 3, 77, true));
    assert_eq!((world.materials().iter().count(), world.materials().id_of("slime")), (35, Some(M(200))));
    assert_eq!(world.materials().get(M(200)).unwrap().density, 1100.0);
    let flying = world.debris().iter().filter(|piece| piece.cell().material == M::SAND).count();
    assert!(flying > 0);
    assert_eq!([count(&world, M::BEDROCK), count(&world, M(200)), count(&world, M::SAND) + flying], [70, 12, 40]);
    assert_eq!(world.temperature([69, 11]).unwrap().to_celsius(), 1200.0);
}

#[test]
fn the_fixture_of_version_2_holds_the_same_world_as_that_of_version_1() {
    let first = include_bytes!("../../../../goldens/automata/fixtures/save-v1.sand");
    let second = include_bytes!("../../../../goldens/automata/fixtures/save-v2.sand");
    assert_eq!([first[8], second[8]], [1, 2]);
    assert_same_worlds(&mut World::load(second).unwrap(), &mut World::load(first).unwrap(), "the fixtures");
}

#[test]
fn a_save_opens_after_the_game_renumbers_adds_and_drops_materials() {
    let material = |name: &'static str| Material::new(name, Archetype::Powder);
    let mut old = Materials::default();
    let [chalk, clay] = ["chalk", "clay"].map(|name| old.add(material(name)).unwrap());
    let crumbs = old.add(material("crumbs").with_decays_into(clay).with_density(5.0)).unwrap();
    old.register_reaction(Reaction::new([crumbs, chalk], [clay, clay])).unwrap();
    let mut world = World::with_materials([9, 1], seeded(0), old).unwrap();
    [(0, chalk), (2, clay), (4, crumbs), (8, clay)].into_iter().for_each(|(x, id)| world.set([x, 0], id).unwrap());
    world.explode(Explosion::new([8, 0], 1)).unwrap();

    let mut new = Materials::default();
    let [_, clay, chalk] = ["ash", "Clay", "chalk"].map(|name| new.add(material(name).with_density(7.0)).unwrap());
    let loaded = World::load_with(&world.save(), LoadOptions::default().with_materials(new)).unwrap();
    let (materials, crumbs) = (loaded.materials(), loaded.materials().id_of("crumbs").unwrap());
    assert_eq!([0, 2, 4].map(|x| loaded.cell([x, 0]).unwrap().material), [chalk, clay, crumbs]);
    assert_eq!(loaded.debris()[0].cell().material, clay);
    assert_eq!(materials.get(crumbs), Some(&material("crumbs").with_decays_into(clay).with_density(5.0)));
    assert_eq!(
        (materials.get(clay).unwrap().density, materials.reaction(crumbs, chalk).unwrap().products),
        (7.0, [clay; 2])
    );

    let mut full = Materials::default();
    (9..256).for_each(|id| _ = full.add(Material::new(format!("{id}"), Archetype::Solid)).unwrap());
    let refused = World::load_with(&world.save(), LoadOptions::default().with_materials(full));
    assert_eq!(refused.err(), Some(LoadError::TooManyMaterials));
}

#[test]
fn a_sleeping_save_wakes_under_other_definitions() {
    let mut world = scene("r\n.", 0);
    settle(&mut world, 5);
    let mut loose = Materials::default();
    loose.register(M::STONE, Material::new("stone", Archetype::Powder)).unwrap();
    let awake = |materials| {
        World::load_with(&world.save(), LoadOptions::default().with_materials(materials)).unwrap().awake_chunks()
    };
    assert_eq!([awake(Materials::default()), awake(loose)], [0, 1]);
}

#[test]
fn a_settled_landscape_saves_to_under_a_twentieth() {
    let mut world = empty([1024, 1024], 1);
    for x in 0..1024 {
        let along = x as f32;
        let height = 480.0 + 90.0 * (along / 97.0).sin() + 25.0 * (along / 23.0).sin();
        fill(&mut world, [x, 0], [1, height as u32], M::STONE);
        fill(&mut world, [x, height as i32 + 9], [1, 40], M::SAND);
    }
    let random = &mut Random(0);
    (0..120).for_each(|_| _ = world.paint(Shape::circle(random.place(&world), 5 + random.below(20)), M::AIR).unwrap());
    fill(&mut world, [0, 700], [1024, 50], M::WATER);
    settle(&mut world, 20_000);
    assert!(world.save().len() < 1024 * 1024 * 4 / 20, "{} bytes", world.save().len());
}

#[test]
fn every_cut_and_every_flipped_bit_is_refused() {
    for save in FORMATS {
        let bytes = save(&scene("sw.\n#rf", 0));
        for length in 0..bytes.len() {
            assert_eq!(World::load(&bytes[..length]).err(), Some(LoadError::Cut), "{length}");
        }
        for bit in 0..bytes.len() * 8 {
            let mut flipped = bytes.clone();
            flipped[bit / 8] ^= 1 << (bit % 8);
            assert!(World::load(&flipped).is_err(), "{bit}");
        }
        assert_eq!(World::load(&[&bytes[..], &[0]].concat()).err(), Some(LoadError::Corrupt));
    }
    assert_eq!(World::load(b"sand and water").err(), Some(LoadError::NotASave));
}

#[test]
fn a_cut_is_refused_even_with_the_length_and_the_checksum_mended() {
    for save in FORMATS {
        let bytes = save(&scene("sw.\n#rf", 0));
        for length in 24..bytes.len() {
            let mut cut = bytes[..length].to_vec();
            reseal(&mut cut);
            assert!(World::load(&cut).is_err(), "{length}");
        }
    }
}

#[test]
fn a_newer_save_or_an_oversized_one_in_format_1_is_refused() {
    let with = |at: usize, words: &[u32]| {
        let mut bytes = save_in_format_1(&scene("s", 0));
        bytes[at..at + 4 * words.len()].copy_from_slice(bytemuck::cast_slice(words));
        reseal(&mut bytes);
        World::load_with(&bytes, LoadOptions::default().with_max_cells(1000)).err()
    };
    assert_eq!(
        [with(8, &[1]), with(8, &[3]), with(40, &[99])],
        [None, Some(LoadError::Newer { version: 3 }), Some(LoadError::Newer { version: 99 })]
    );
    assert_eq!(with(44, &[1001, 1]), Some(LoadError::TooLarge { size: [1001, 1], max_cells: 1000 }));
    assert_eq!(with(44, &[u32::MAX; 2]), Some(WorldError::Size { size: [u32::MAX; 2] }.into()));
    assert_eq!(with(44, &[2, 1]), Some(LoadError::Corrupt));
}

#[test]
fn debris_made_of_air_is_refused() {
    let mut world = scene("s", 0);
    world.explode(Explosion::new([0, 0], 1)).unwrap();
    let cell = world.debris()[0].cell();
    for save in FORMATS {
        let mut bytes = save(&world);
        let at = bytes.windows(4).rposition(|window| window == bytemuck::bytes_of(&cell)).unwrap();
        bytes[at] = M::AIR.0;
        reseal(&mut bytes);
        assert_eq!(World::load(&bytes).err(), Some(LoadError::Corrupt));
    }
}

fn ljca(size: [u16; 2], runs: &[[u8; 5]]) -> Vec<u8> {
    let header = [1, size[0], size[1], 8, runs.len() as u16, 0];
    [b"LJCA", bytemuck::cast_slice::<u16, u8>(&header), runs.as_flattened()].concat()
}

fn import(bytes: &[u8]) -> Result<World, LoadError> {
    World::load_ljca(bytes, seeded(0), LoadOptions::default().with_max_cells(1 << 16))
}

#[test]
fn little_automata_saves_are_imported_or_refused() {
    let good = ljca([3, 2], &[[4, 2, 60, 0, 7], [1, 4, 0, 252, 1], [1, 6, 25, 0, 0]]);
    let world = import(&good).unwrap();
    assert_eq!((world.to_text().as_str(), world.options().cells_per_unit), ("rwf\nrrr\n", 8.0));
    let [stone, water, fire] = [0, 1, 2].map(|x| world.cell([x, 1]).unwrap());
    assert_eq!((stone.life, water.vx, fire.life), (0, -4, 25));

    (0..good.len()).for_each(|length| assert_eq!(import(&good[..length]).err(), Some(LoadError::Cut)));
    let custom = ljca([1, 1], &[[1, 9, 0, 0, 0]]);
    for (bytes, error) in [
        ([&good[..], &[0]].concat(), LoadError::Corrupt),
        (ljca([3, 2], &[[5, 2, 0, 0, 0]]), LoadError::Corrupt),
        (ljca([1, 1], &[[0; 5], [1, 2, 0, 0, 0]]), LoadError::Corrupt),
        (ljca([16_000; 2], &[]), LoadError::TooLarge { size: [16_000; 2], max_cells: 1 << 16 }),
        (custom.clone(), WorldError::Unregistered { material: M(9) }.into()),
        (b"LJCA\x02\0".into(), LoadError::Newer { version: 2 }),
    ] {
        assert_eq!(import(&bytes).err(), Some(error));
    }
    let world = World::load_ljca(&custom, seeded(0), LoadOptions::default().with_materials(Materials::standard()));
    assert_eq!(count(&world.unwrap(), standard::WOOD), 1);
}

/// Whatever a reader lets through must be a sound world.
#[test]
fn fuzzed_saves_and_scenes_give_an_error_or_a_sound_world() {
    let text = "s.w.fo\r\n#RKa  \n\n..sssw\nrrrrrr\n";
    let mut world = World::from_text(text, seeded(1).with_heat(true)).unwrap();
    world.explode(Explosion::new([3, 1], 1)).unwrap();
    let little_automata = ljca([5, 3], &[[7, 2, 0, 0, 0], [5, 4, 0, 3, 0], [3, 6, 9, 0, 0]]);
    let samples = [save_in_format_1(&world), world.save(), little_automata, text.into()];
    let sections = File::parse(&world.save());
    let load = |bytes: &[u8], random: &mut Random| {
        let mut options = LoadOptions::default().with_max_cells(1 << 16);
        options.materials = random.one_in(2).then(Materials::standard);
        World::load_with(bytes, options).ok()
    };
    // For each of the samples, and then for changes inside one section of format 2.
    let mut opened = [0; 5];
    for seed in fuzz_seeds(10_000) {
        let random = &mut Random(seed);
        let kind = seed as usize % opened.len();
        let mut bytes = samples[kind % samples.len()].clone();
        mutate(&mut bytes, random);
        let world = match kind {
            0 | 1 => {
                reseal(&mut bytes);
                load(&bytes, random)
            }
            2 => import(&bytes).ok(),
            3 => World::from_text(&String::from_utf8_lossy(&bytes), seeded(0)).ok(),
            _ => load(&sections.mutated(random), random),
        };
        let Some(mut world) = world else { continue };
        opened[kind] += 1;
        let mut reference = world.clone();
        for _ in 0..3 {
            world.step();
            reference.step_reference();
        }
        State::of(&reference).assert_is_that_of(&world, seed);
        world.render(&mut vec![[0; 4]; world.cells().count()]).unwrap();
        assert_eq!(census(&World::load(&world.save()).unwrap()), census(&world), "{seed}");
    }
    assert!(opened.iter().all(|&count| count > 20), "{opened:?}");
}
