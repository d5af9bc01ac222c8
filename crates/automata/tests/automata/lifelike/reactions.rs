//! Conditions, kept reactants, long lives, machines, and the choice of events.

use lite_automata::lifelike::{CONVEYOR_LEFT, CONVEYOR_RIGHT, DRAIN, FUSE, KEG, SPRING};
use lite_automata::standard::{ICE, WOOD};
use lite_automata::{
    Archetype, Behaviour, Conditions, Direction, Event, Filter, Fuel, Material, MaterialError, MaterialId as M,
    Materials, Reaction, Temperature, World, WorldOptions,
};

use super::both_ways;
use crate::support::{count, empty, fill, run, scene, seeded};

#[test]
fn a_reactant_that_is_kept_goes_on_ageing() {
    for (keeps, lasts) in [(false, true), (true, false)] {
        let mut world = empty([3, 200], 0);
        let flare = world.add_material(Material::new("flare", Archetype::Solid).with_lifetime(20)).unwrap();
        world.register_reaction(Reaction::new([flare, M::AIR], [flare, M::SMOKE]).with_keeps([keeps, false])).unwrap();
        world.set([1, 0], flare).unwrap();
        run(&mut world, 19);
        assert_eq!(count(&world, flare), 1);
        run(&mut world, 1);
        assert_eq!(count(&world, flare) == 1, lasts);
    }
}

#[test]
fn a_reaction_waits_for_its_direction_its_third_neighbour_and_its_temperature() {
    let outcome = |text: &str, conditions: Conditions, degrees| {
        let mut world = World::from_text(text, seeded(0).with_heat(true)).unwrap();
        world.set_temperature([1, 1], Temperature::from_celsius(degrees)).unwrap();
        let reaction = Reaction::new([M::BEDROCK, M::STONE], [M::BEDROCK, M::AIR]).with_conditions(conditions);
        world.register_reaction(reaction).unwrap();
        run(&mut world, 6);
        assert_eq!(world.awake_chunks(), 0, "a pair whose conditions fail can sleep");
        world.to_text().replace('\n', " ")
    };
    let ring = "rrr\nr#r\nrrr";
    let towards = |direction| outcome(ring, Conditions::NONE.with_direction(direction), 20);
    assert_eq!(towards(Direction::Up), "r.r r#r rrr ");
    assert_eq!(towards(Direction::Left), "rrr .#r rrr ");
    assert_eq!(towards(Direction::Sideways), "rrr .#. rrr ");
    assert_eq!(towards(Direction::Vertical), "r.r r#r r.r ");

    // The target itself is no third neighbour, so the last stone stays.
    assert_eq!(outcome(ring, Conditions::NONE.with_touching(Some(M::STONE)), 20).matches('r').count(), 5);
    assert_eq!(outcome(ring, Conditions::NONE.with_touching(Some(M::AIR)), 20), "rrr r#r rrr ");
    assert_eq!(outcome("r.r\nr#r\nrrr", Conditions::NONE.with_touching(Some(M::AIR)), 20), "r.r .#. r.r ");

    let [low, high] = [100, 200].map(|degrees| Some(Temperature::from_celsius(degrees)));
    for (degrees, reacts) in [(99, false), (100, true), (200, true), (201, false)] {
        let between = Conditions::NONE.with_min_temperature(low).with_max_temperature(high);
        assert_eq!(outcome(ring, between, degrees).contains('.'), reacts, "{degrees}");
    }
}

#[test]
fn a_life_can_last_thousands_of_steps() {
    let mut world = empty([1, 1], 0);
    let slow = Material::new("slow", Archetype::Solid)
        .with_lifetime(250)
        .with_behaviour(Behaviour::NONE.with_steps_per_life(12));
    let slow = world.add_material(slow).unwrap();
    world.step();
    world.set([0, 0], slow).unwrap();
    run(&mut world, 2999);
    assert_eq!(count(&world, slow), 1);
    run(&mut world, 1);
    assert_eq!(count(&world, slow), 0);
}

#[test]
fn a_spring_fills_a_basin_and_a_drain_empties_it() {
    both_ways([20, 20], |scene| {
        scene.fill([3, 18], [1, 1], SPRING);
        scene.run(200);
        scene.check(scene.count(M::WATER) > 50, scene.count(M::WATER));
        scene.fill([3, 18], [1, 1], M::OIL);
        scene.fill([0, 0], [20, 1], DRAIN);
        scene.run(200);
        scene.check(scene.count(M::WATER) + scene.count(M::OIL) == 0 && scene.world.events().is_empty(), ());
    });
}

#[test]
fn a_conveyor_delivers_all_the_sand_on_it() {
    both_ways([80, 40], |scene| {
        scene.fill([0, 20], [50, 1], if scene.rightward() > 0.0 { CONVEYOR_RIGHT } else { CONVEYOR_LEFT });
        scene.fill([5, 21], [8, 5], M::SAND);
        scene.run(300);
        let sand = scene.places_of(M::SAND);
        scene.check(sand.len() == 40 && sand.iter().all(|&[x, y]| x > 38 && y < 20), ());
        scene.settle(100);
    });
}

#[test]
fn a_lake_of_acid_cannot_crowd_out_a_keg() {
    let hears_keg = |seed, is_chosen| {
        let mut materials = Materials::lifelike();
        if is_chosen {
            materials.report_only(KEG);
        }
        let options = WorldOptions::lifelike().with_seed(seed).with_event_capacity(16);
        let mut world = World::with_materials([200, 40], options, materials).unwrap();
        fill(&mut world, [0, 0], [200, 10], M::STONE);
        fill(&mut world, [0, 10], [200, 6], M::ACID);
        for (x, material) in [M::FIRE, FUSE, KEG].into_iter().enumerate() {
            world.set([100 + x as i32, 39], material).unwrap();
        }
        run(&mut world, 40);
        let is_lit =
            world.events().iter().any(|event| matches!(event, Event::Ignition { material: KEG, place: [102, 39], .. }));
        [is_lit, world.events().iter().any(|event| matches!(event, Event::Explosion(_)))]
    };
    for seed in 0..20 {
        assert_eq!([hears_keg(seed, true), hears_keg(seed, false)], [[true; 2], [false; 2]], "seed {seed}");
    }
}

#[test]
fn each_change_of_phase_and_each_ignition_gives_one_event_and_hearing_them_changes_nothing() {
    let [mut quiet, mut loud] = [Filter::NONE, Filter::from(ICE) | WOOD].map(|filter| {
        let mut materials = Materials::lifelike();
        materials.report_only(filter);
        let mut world = World::with_materials([100, 20], WorldOptions::lifelike(), materials).unwrap();
        fill(&mut world, [0, 0], [70, 1], ICE);
        world.set([90, 0], WOOD).unwrap();
        world
            .stamp_temperatures(lite_automata::Rect::new([0, 0], [100, 1]), &[Temperature::from_celsius(320); 100])
            .unwrap();
        run(&mut world, 10);
        world
    });
    assert_eq!((quiet.events().len(), quiet.state_hash()), (0, loud.state_hash()));
    assert!(matches!(loud.events()[0], Event::Ignition { material: WOOD, place: [90, 0], .. }));
    assert_eq!(loud.events().len(), 71);
    for (x, event) in (0..).zip(&loud.events()[1..]) {
        assert!(matches!(*event, Event::PhaseChange { from: ICE, into: M::WATER, place, .. } if place == [x, 0]));
    }
}

#[test]
fn mistakes_are_named_and_change_nothing() {
    let mut world = scene("r", 0);
    let solid = || Material::new("new", Archetype::Solid);
    let none = Behaviour::NONE;
    let mistakes = [
        ("ignites_at", none.with_fuel(Some(Fuel::new(5)))),
        ("is_flame", none.with_is_flame(true)),
        ("soot", none.with_soot(f32::NAN)),
        ("explosive", none.with_explosive(Some(lite_automata::Explosive::new(5, 1.0)))),
        ("conductor", none.with_conductor(Some(lite_automata::Conductor::new(0)))),
        ("heat_capacity", none.with_heat_capacity(3)),
        ("latent_when_hotter", none.with_latent_when_hotter(1)),
        ("latent_when_colder", none.with_latent_when_colder(u16::MAX)),
        ("steps_per_life", none.with_steps_per_life(0)),
        ("windage", none.with_windage(0.5)),
        ("fan", none.with_fan([0.0, 1.5])),
    ];
    for (expected, behaviour) in mistakes {
        let error = world.add_material(solid().with_behaviour(behaviour));
        assert!(matches!(error, Err(MaterialError::Field { field, .. }) if field == expected), "{expected}: {error:?}");
    }
    let unknown = none.with_conductor(Some(lite_automata::Conductor::new(1).with_when_live(Some(M(99)))));
    assert_eq!(
        world.add_material(solid().with_behaviour(unknown)),
        Err(MaterialError::Unregistered { material: M(99) })
    );
    let reactants = [M::STONE, M::SAND];
    let changed_and_kept = Reaction::new(reactants, [M::AIR; 2]).with_keeps([true, false]);
    assert_eq!(world.register_reaction(changed_and_kept), Err(MaterialError::Kept { reactants }));
    assert_eq!(*world.materials(), Materials::default());
}
