//! Format 2: its layout, and what happens when it grows.

use lite_automata::{
    Archetype, Cell, Explosion, LoadError, LoadOptions, Material, MaterialId as M, Materials, Rect, Temperature, World,
    WorldError, standard,
};

use crate::scenes::{random_world, travelled};
use crate::stored::{self, File, lost_section};
use crate::support::{Random, State, fill, run, scene, seeded};

/// A hot world of four chunks, with lava in flight.
fn eruption() -> World {
    let options = seeded(3).with_heat(true).with_ambient(Temperature::from_celsius(-5));
    let mut world = World::with_materials([70, 70], options, Materials::standard()).unwrap();
    fill(&mut world, [10, 0], [58, 20], standard::LAVA);
    world.explode(Explosion::new([30, 18], 4)).unwrap();
    world
}

#[test]
fn a_reader_written_from_the_manual_finds_every_cell_and_temperature() {
    for seed in 0..12 {
        let random = &mut Random(seed);
        let (mut world, _) = if seed % 3 == 0 { travelled(random) } else { random_world(random) };
        run(&mut world, 5);
        let file = File::parse(&world.save());
        assert_eq!(file.get("world.size"), bytemuck::bytes_of(&world.size()));
        assert_eq!(file.get("world.tick"), world.tick().to_le_bytes());
        let densities: Vec<f32> = world.materials().iter().map(|(_, material)| material.density).collect();
        assert_eq!(file.get("materials.density"), bytemuck::cast_slice::<f32, u8>(&densities));

        let has_heat = world.options().heat;
        let mut packed_cells = file.get("grid.cells").iter().copied();
        let mut packed_heat = if has_heat { file.get("planes.heat") } else { &[] }.iter().copied();
        for chunk in world.chunks() {
            let place = [0, 1].map(|axis| world.offset()[axis] + chunk.bounds.origin[axis] / 64);
            // With air and the ambient temperature where a chunk reaches out of the world.
            let whole = Rect::new(chunk.bounds.origin, [64, 64]);
            let mut cells = vec![Cell::AIR; 4096];
            world.copy_cells(whole, &mut cells).unwrap();
            assert!(stored::cells(&mut packed_cells, world.options().seed, place) == cells, "{seed} {place:?}");
            if has_heat {
                let mut temperatures = vec![Temperature::MIN; 4096];
                world.copy_temperatures(whole, &mut temperatures).unwrap();
                assert!(stored::plane_values(&mut packed_heat) == bytemuck::cast_slice::<_, u16>(&temperatures));
            }
        }
        assert_eq!([packed_cells.next(), packed_heat.next()], [None; 2]);
    }
}

#[test]
fn a_section_from_a_later_version_is_refused_by_name_unless_it_is_optional() {
    let world = eruption();
    let file = File::parse(&world.save());
    for name in
        ["options.tides", "materials.capacity", "reactions.above", "planes.charge", "debris.charge", "blasts.count"]
    {
        let error = World::load(&file.with(name, &[1; 4])).unwrap_err();
        assert_eq!(lost_section(error), name);
        assert!(error.to_string().contains(name) && error.to_string().contains("update lite-automata"));

        let loaded = World::load(&file.with(&format!("{name}?"), &[1; 4])).unwrap();
        State::of(&world).assert_is_that_of(&loaded, name);
    }
}

#[test]
fn a_value_from_a_later_version_is_refused_by_its_section() {
    let file = File::parse(&scene("s", 0).save());
    let mut archetypes = file.get("materials.archetype").to_vec();
    archetypes[8] = 200;
    for (name, contents) in [("materials.archetype", &archetypes[..]), ("options.top_edge", &[9])] {
        assert_eq!(lost_section(World::load(&file.with(name, contents)).unwrap_err()), name);
    }
    let later_rules = file.with("world.rules_version", &99_u32.to_le_bytes());
    assert_eq!(World::load(&later_rules).err(), Some(LoadError::Newer { version: 99 }));
}

#[test]
fn what_a_world_does_not_use_is_not_written() {
    let names =
        |world: World| File::parse(&world.save()).sections.into_iter().map(|(name, _)| name).collect::<Vec<_>>();
    let plain = names(scene("s", 0));
    let hot = names(eruption());
    for name in ["options.heat", "planes.heat", "debris.heat", "materials.when_colder"] {
        assert!(hot.contains(&name.into()) && !plain.contains(&name.into()), "{name}");
    }
}

#[test]
fn a_missing_plane_starts_at_rest_on_the_grid_and_in_flight() {
    let world = eruption();
    let file = File::parse(&File::parse(&world.save()).without("planes.heat"));
    let loaded = World::load(&file.without("debris.heat")).unwrap();
    let ambient = world.options().ambient;
    assert!(loaded.cells().eq(world.cells()));
    assert!(loaded.bounds().places().all(|place| loaded.temperature(place) == Some(ambient)));

    // The same lava, thrown when it was as cold as the air.
    let mut cold = World::with_materials([70, 70], *world.options(), Materials::standard()).unwrap();
    fill(&mut cold, [10, 0], [58, 20], standard::LAVA);
    cold.stamp_temperatures(cold.bounds(), &[ambient; 70 * 70]).unwrap();
    cold.explode(Explosion::new([30, 18], 4)).unwrap();
    assert!(loaded.debris() == cold.debris() && loaded.debris() != world.debris());
}

#[test]
fn a_plane_that_the_options_do_not_ask_for_is_not_dropped() {
    let file = File::parse(&eruption().save());
    let file = File::parse(&file.without("options.heat"));
    assert_eq!(lost_section(World::load(&file.to_bytes()).unwrap_err()), "debris.heat");
    assert_eq!(lost_section(World::load(&file.without("debris.heat")).unwrap_err()), "planes.heat");
}

#[test]
fn sections_may_come_in_any_order_but_only_once_and_at_their_exact_length() {
    let world = eruption();
    let mut file = File::parse(&world.save());
    file.sections.reverse();
    State::of(&world).assert_is_that_of(&World::load(&file.to_bytes()).unwrap(), "reversed");

    for (name, contents) in &file.sections {
        let mut twice = file.clone();
        twice.sections.push((name.clone(), contents.clone()));
        let longer = file.with(name, &[contents, &[0][..]].concat());
        let shorter = file.with(name, &contents[..contents.len() - 1]);
        for bytes in [twice.to_bytes(), longer, shorter] {
            assert_eq!(World::load(&bytes).err(), Some(LoadError::Corrupt), "{name}");
        }
    }
}

#[test]
fn sizes_and_counts_are_held_to_their_limits() {
    let file = File::parse(&eruption().save());
    let refusal = |name: &str, words: &[u32]| {
        let bytes = file.with(name, bytemuck::cast_slice(words));
        World::load_with(&bytes, LoadOptions::default().with_max_cells(1 << 27)).unwrap_err()
    };
    assert_eq!(refusal("world.size", &[16_384; 2]), LoadError::TooLarge { size: [16_384; 2], max_cells: 1 << 27 });
    assert_eq!(refusal("world.size", &[u32::MAX; 2]), WorldError::Size { size: [u32::MAX; 2] }.into());
    assert_eq!(refusal("world.size", &[8192; 2]), LoadError::Corrupt);
    assert!(matches!(refusal("options.debris_capacity", &[u32::MAX]), LoadError::World(WorldError::OutOfRange { .. })));
    assert_eq!(refusal("options.debris_capacity", &[1]), LoadError::Corrupt);
    for count in ["materials.count", "reactions.count", "debris.count", "world.count"] {
        assert_eq!(refusal(count, &[u32::MAX]), LoadError::Corrupt, "{count}");
    }

    let mut crowded = file.clone();
    crowded.sections.resize(1024, ("note?".into(), Vec::new()));
    assert!(World::load(&crowded.to_bytes()).is_ok());
    assert_eq!(World::load(&crowded.with("one more?", &[])).err(), Some(LoadError::Corrupt));
}

#[test]
fn an_unregistered_material_or_an_impossible_temperature_is_refused() {
    let file = File::parse(&World::new([64, 64], seeded(0).with_heat(true)).unwrap().save());
    // A layer of one value is that value and a zero.
    let with_material = |id: M| World::load(&file.with("grid.cells", &[id.0, 0, 0, 0, 0, 0, 0, 0]));
    assert_eq!(with_material(M::ACID).unwrap().cell([63, 63]).unwrap().material, M::ACID);
    assert_eq!(with_material(M(9)).err(), Some(LoadError::Corrupt));
    let with_heat = |low: u8, high: u8| World::load(&file.with("planes.heat", &[low, 0, high, 0]));
    assert_eq!(with_heat(0xFF, 0x7F).unwrap().temperature([63, 63]), Some(Temperature::MAX));
    assert_eq!(with_heat(0x00, 0x80).err(), Some(LoadError::Corrupt));
}

#[test]
fn pure_noise_comes_back_whole_and_grows_by_less_than_a_sixth() {
    let random = &mut Random(8);
    let mut materials = Materials::default();
    while materials.add(powder(materials.iter().count())).is_ok() {}
    let mut world = World::with_materials([128, 64], seeded(1).with_heat(true), materials).unwrap();
    for place in world.bounds().places() {
        world.set_cell(place, bytemuck::cast(random.next() as u32)).unwrap();
        world.set_temperature(place, Temperature::from_raw(random.next() as u16 / 2)).unwrap();
    }
    let bytes = world.save();
    State::of(&world).assert_is_that_of(&World::load(&bytes).unwrap(), "noise");
    assert!(File::parse(&bytes).get("grid.cells").len() < 128 * 64 * 4 * 7 / 6);
}

fn powder(number: usize) -> Material {
    Material::new(format!("powder {number}"), Archetype::Powder)
}
