use lite_automata::{Archetype, Material, MaterialId as M, Reaction, World};

use crate::support::{count, empty, fill, places_of, scene, settle};

/// Walls in each pair by itself, side by side, and returns how many there are.
fn fill_with_pairs(world: &mut World, [actor, target]: [M; 2]) -> usize {
    let [width, height] = world.size();
    fill(world, [0, 0], [width, height], M::BEDROCK);
    for [x, y] in world.bounds().places().filter(|[x, y]| x % 3 < 2 && y % 2 == 0) {
        world.set([x, y], if x % 3 == 0 { actor } else { target }).unwrap();
    }
    count(world, actor)
}

#[track_caller]
fn assert_rate(hits: usize, trials: usize, chance: f64) {
    let (expected, deviation) = (trials as f64 * chance, (trials as f64 * chance * (1.0 - chance)).sqrt());
    assert!((hits as f64 - expected).abs() <= 4.0 * deviation, "{hits} of {trials} at a chance of {chance}");
}

#[test]
fn the_default_reactions_have_their_products_chances_and_lives() {
    for (reactants, products, chance) in [
        ([M::FIRE, M::WATER], [(M::AIR, 0), (M::SMOKE, 60)], 1.0),
        ([M::FIRE, M::OIL], [(M::FIRE, 30), (M::FIRE, 30)], 0.9),
        ([M::FIRE, M::SAND], [(M::FIRE, 30), (M::STONE, 0)], 0.005),
        ([M::ACID, M::STONE], [(M::SMOKE, 60), (M::AIR, 0)], 0.2),
        ([M::ACID, M::SAND], [(M::SMOKE, 60), (M::AIR, 0)], 0.25),
        ([M::ACID, M::WATER], [(M::WATER, 0), (M::WATER, 0)], 0.05),
    ] {
        let mut world = empty([450, 300], 1);
        let pairs = fill_with_pairs(&mut world, reactants);
        let actors = places_of(&world, reactants[0]);
        world.step();
        let state = |place| world.cell(place).map(|cell| (cell.material, cell.life)).unwrap();
        assert_rate(
            actors.iter().filter(|&&[x, y]| [state([x, y]), state([x + 1, y])] == products).count(),
            pairs,
            chance,
        );
    }
}

#[test]
fn a_rare_reaction_happens_and_keeps_its_chunk_awake_until_then() {
    let mut world = empty([450, 300], 2);
    world.register_reaction(Reaction::new([M::STONE, M::SAND], [M::STONE, M::OIL]).with_chance(0.0002)).unwrap();
    let pairs = fill_with_pairs(&mut world, [M::STONE, M::SAND]);
    (0..50).for_each(|_| world.step());
    assert_rate(count(&world, M::OIL), pairs, 1.0 - 0.9998_f64.powi(50));

    let mut world = scene("rs", 2);
    world.register_reaction(Reaction::new([M::STONE, M::SAND], [M::STONE, M::OIL]).with_chance(0.002)).unwrap();
    settle(&mut world, 20_000);
    assert_eq!(world.to_text(), "ro\n");
}

#[test]
fn a_cell_reacts_once_a_step_and_favours_no_side() {
    let mut sides = std::collections::BTreeMap::new();
    for seed in 0..2000 {
        let mut world = scene("#w#\nwfw\n#w#", seed);
        world.step();
        let [smoke] = places_of(&world, M::SMOKE)[..] else { panic!("{}", world.to_text()) };
        *sides.entry(smoke).or_insert(0) += 1;
    }
    assert_eq!(sides.len(), 4);
    sides.into_values().for_each(|hits| assert_rate(hits, 2000, 0.25));
}

#[test]
fn flammability_ignites_where_there_is_no_reaction() {
    let mut world = empty([450, 300], 3);
    let wood = world.add_material(Material::new("wood", Archetype::Solid).with_flammability(0.3)).unwrap();
    let pairs = fill_with_pairs(&mut world, [M::FIRE, wood]);
    let (mut proofed, logs) = (world.clone(), places_of(&world, wood));
    world.step();
    let flames = logs.iter().map(|&place| world.cell(place).unwrap()).filter(|cell| cell.material == M::FIRE);
    let lives: Vec<u8> = flames.map(|cell| cell.life).collect();
    assert_rate(lives.len(), pairs, 0.3);
    assert_eq!((lives.iter().min(), lives.iter().max()), (Some(&20), Some(&39)));

    proofed.register_reaction(Reaction::new([M::FIRE, wood], [M::FIRE, wood]).with_chance(0.0)).unwrap();
    settle(&mut proofed, 100);
    assert_eq!(count(&proofed, wood), pairs);
}

#[test]
fn the_edges_of_the_world_do_not_react() {
    let mut world = scene("a", 0);
    world.register_reaction(Reaction::new([M::ACID, M::BEDROCK], [M::AIR, M::AIR])).unwrap();
    settle(&mut world, 2);
    assert_eq!(world.to_text(), "a\n");
}
