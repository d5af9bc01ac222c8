//! Powder that is lighter than a liquid ends up on top of it.

use lite_automata::backend::save_in_format_1;
use lite_automata::standard::{ASH, GRAVEL, RUST, SAWDUST};
use lite_automata::{Archetype, Material, MaterialId as M, Materials, RULES_VERSION, Shape, World};

use crate::stored::{File, reseal};
use crate::support::{Random, State, census, fill, heights, places_of, run, seeded, settle};

fn standard(size: [u32; 2], seed: u64) -> World {
    World::with_materials(size, seeded(seed), Materials::standard()).unwrap()
}

/// A world with three liquids and four powders that do not react, and their ids from the lightest to the heaviest.
fn with_layers(size: [u32; 2], seed: u64) -> (World, [M; 7]) {
    let mut world = World::new(size, seeded(seed)).unwrap();
    let ids = [0_u8, 1, 2, 3, 4, 5, 6].map(|number| {
        let archetype = if number % 2 == 0 { Archetype::Powder } else { Archetype::Liquid };
        let material = Material::new(format!("layer {number}"), archetype);
        world.add_material(material.with_density(300.0 * f32::from(number + 1))).unwrap()
    });
    (world, ids)
}

fn is_powder(world: &World, id: M) -> bool {
    world.materials().get(id).unwrap().archetype == Archetype::Powder
}

fn rows_of(world: &World, material: M) -> Vec<i32> {
    places_of(world, material).into_iter().map(|[_, y]| y).collect()
}

#[track_caller]
fn assert_is_level(world: &World, liquid: M) {
    let heights = heights(world, liquid);
    assert!(heights.iter().max().unwrap() - heights.iter().min().unwrap() <= 1, "{heights:?}");
}

#[test]
fn two_layers_end_in_the_order_of_their_densities_unless_both_are_powders() {
    for [width, depth] in [[1, 1], [1, 40], [70, 6]] {
        let (blank, ids) = with_layers([width, 2 * depth], 3);
        for (first, second) in ids.into_iter().flat_map(|first| ids.map(|second| (first, second))) {
            if first == second {
                continue;
            }
            let mut world = blank.clone();
            fill(&mut world, [0, 0], [width, depth], first);
            fill(&mut world, [0, depth as i32], [width, depth], second);
            settle(&mut world, 2000);

            let stays = is_powder(&world, first) && is_powder(&world, second);
            let [lower, upper] = if stays || first > second { [first, second] } else { [second, first] };
            // Grains that sink may heap up, so the layers are compared column by column.
            let is_in_order = world.bounds().places().all(|[x, y]| {
                let at = |y| world.cell([x, y]).map(|cell| cell.material);
                (at(y), at(y + 1)) != (Some(upper), Some(lower))
            });
            assert!(is_in_order, "{second:?} on {first:?}, {width} wide");
            assert_eq!([first, second].map(|id| census(&world)[usize::from(id.0)] as u32), [width * depth; 2]);
        }
    }
}

#[test]
fn a_powder_finds_its_place_among_three_liquids_whatever_the_order_of_pouring() {
    let (blank, ids) = with_layers([1, 12], 5);
    for powder in ids.into_iter().step_by(2) {
        let layers = [powder, ids[1], ids[3], ids[5]];
        let orders = (0..256_usize).map(|number| [0, 2, 4, 6].map(|shift| layers[(number >> shift) % 4]));
        for order in orders.filter(|order| layers.iter().all(|id| order.contains(id))) {
            let mut world = blank.clone();
            (0..).zip(order).for_each(|(layer, id)| fill(&mut world, [0, 3 * layer], [1, 3], id));
            settle(&mut world, 200);
            assert!(world.cells().is_sorted_by(|lower, upper| lower.material >= upper.material), "{order:?}");
        }
    }
}

#[test]
fn a_mixture_of_liquids_and_powders_sorts_itself_and_sleeps() {
    for seed in 0..6 {
        let random = &mut Random(seed);
        let (mut world, ids) = with_layers([90, 70], seed);
        for place in world.bounds().places().filter(|_| !random.one_in(4)).collect::<Vec<_>>() {
            world.set(place, random.pick(&ids)).unwrap();
        }
        let before = census(&world);
        settle(&mut world, 3000);
        assert_eq!(census(&world), before);
        for [x, y] in world.bounds().places().filter(|&[_, y]| y > 0) {
            let [lower, upper] = [y - 1, y].map(|y| world.cell([x, y]).unwrap().material);
            let are_locked = is_powder(&world, lower) && is_powder(&world, upper);
            // Ids rise with density, and air's is the lowest.
            assert!(lower >= upper || are_locked, "scene {seed} at {x}, {y}");
        }
    }
}

#[test]
fn powder_as_dense_as_a_liquid_stays_above_or_below_it() {
    let mut world = standard([1, 3], 0);
    let pulp = world.add_material(Material::new("pulp", Archetype::Powder).with_density(1000.0)).unwrap();
    let column = [pulp, M::WATER, pulp];
    (0..).zip(column).for_each(|(y, material)| world.set([0, y], material).unwrap());
    settle(&mut world, 2);
    assert!(world.cells().map(|cell| cell.material).eq(column));
}

#[test]
fn a_heap_under_a_lake_rises_and_spreads_on_the_surface() {
    for seed in 0..4 {
        let mut world = standard([160, 100], seed);
        fill(&mut world, [0, 0], [160, 72], M::WATER);
        fill(&mut world, [54, 0], [20, 16], SAWDUST);
        run(&mut world, 20);
        assert!(rows_of(&world, SAWDUST).iter().all(|&y| y < 36), "a grain rises by one cell a step at most");
        settle(&mut world, 1000);

        // The heap is as much as two rows of the lake.
        assert_eq!(heights(&world, M::WATER), [70; 160]);
        let rows = rows_of(&world, SAWDUST);
        assert_eq!(rows.len(), 320);
        assert!(rows.iter().all(|y| (70..78).contains(y)), "{:?}", heights(&world, SAWDUST));
    }
}

#[test]
fn water_poured_on_a_raft_goes_through_it_and_levels() {
    for seed in 0..4 {
        let random = &mut Random(seed);
        let mut world = standard([150, 80], seed);
        fill(&mut world, [0, 0], [150, 5], M::WATER);
        for place in world.bounds().places().filter(|[_, y]| (5..15).contains(y)) {
            world.set(place, random.pick(&[SAWDUST, ASH])).unwrap();
        }
        fill(&mut world, [10, 25], [31, 50], M::WATER);
        settle(&mut world, 2000);
        assert_is_level(&world, M::WATER);
        // 2,300 cells fill 15 rows and a part of the next.
        assert_eq!(rows_of(&world, M::WATER).into_iter().max(), Some(15));
    }
}

#[test]
fn a_save_from_rules_1_opens_whole_and_its_sunken_powder_then_rises() {
    let mut world = standard([1, 2], 0);
    world.set([0, 0], SAWDUST).unwrap();
    world.set([0, 1], M::WATER).unwrap();
    // Under those rules this world slept.
    lite_automata::backend::resume(&mut world, [0, 0], false);

    let mut first_format = save_in_format_1(&world);
    assert_eq!(first_format[40..44], RULES_VERSION.to_le_bytes());
    first_format[40..44].copy_from_slice(&1_u32.to_le_bytes());
    reseal(&mut first_format);
    let second_format = File::parse(&world.save()).with("world.rules_version", &1_u32.to_le_bytes());

    for bytes in [first_format, second_format] {
        let mut loaded = World::load(&bytes).unwrap();
        State::of(&world).assert_is_that_of(&loaded, "as loaded");
        assert_eq!(loaded.awake_chunks(), 0);
        settle(&mut loaded, 30);
        assert!(loaded.cells().map(|cell| cell.material).eq([M::WATER, SAWDUST]));
    }
}

#[test]
fn a_world_in_which_no_powder_floats_moves_as_under_rules_1() {
    // Recorded with a build of those rules.
    for (seed, hash) in (0..).zip([0x9B67_0A7B_9DC6_146F, 0x357B_BCE1_D113_050D, 0xD47B_8BAD_5930_9D32]) {
        let mut world = standard([150, 100], seed);
        let palette = [M::SAND, M::WATER, M::OIL, GRAVEL, M::ACID, M::SMOKE, RUST, M::STONE, M::FIRE];
        for (number, material) in (0..45).zip(palette.into_iter().cycle()) {
            world.paint(Shape::circle([number * 89 % 150, number * 53 % 100], 9), material).unwrap();
        }
        run(&mut world, 200);
        assert_eq!(world.state_hash(), hash, "scene {seed}");
    }
}
