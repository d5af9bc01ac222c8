//! A whole game as one value: an endless world, both layers of bodies and a state of its own.

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex};

use lite_automata::backend::seal_file;
use lite_automata::{
    Archetype, LoadError, LoadOptions, Material, MaterialId as M, Materials, Pager, PagerError, Rect, StreamError,
    Streamer, World, WorldError, WorldOptions, standard,
};
use lite_automata_physics::rapier::BridgeOptions;
use lite_automata_physics::rapier::rapier2d::prelude::{ColliderBuilder, RigidBodyBuilder, RigidBodyHandle, Vector};
use lite_automata_physics::{
    Bodies, BodiesOptions, BodyId, BodyOptions, BodyShape, CharacterOptions, Controls, GAME_MAGIC, Game, GameError,
    Rapier,
};
use serde::{Deserialize, Serialize};

use crate::support::fixture;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct State {
    hero: BodyId,
    ball: Option<RigidBodyHandle>,
    /// Where the grid was after each of its moves.
    route: Vec<[i32; 2]>,
}

/// Every 128 columns: a pond in the floor, and a wooden mushroom whose cap comes off when its stalk is cut.
fn park(region: Rect, materials: &mut [M]) {
    for ([x, y], material) in region.places().zip(materials) {
        *material = match [x.rem_euclid(128), y] {
            [20..50, -12..-1] => M::WATER,
            [20..50, -1] => M::AIR,
            [_, ..0] => M::STONE,
            [63..66, 0..24] | [52..77, 24..28] => standard::WOOD,
            _ => M::AIR,
        };
    }
}

fn start(options: WorldOptions) -> Game<State> {
    let materials = if options.waves { Materials::lifelike() } else { Materials::standard() };
    let mut world = World::with_materials([192, 128], options, materials).unwrap();
    let streamer = Streamer::new(&mut world, park, [2.0, 0.0]).unwrap();
    let mut bodies = Bodies::new(&mut world, BodiesOptions::default()).unwrap();
    let hero = bodies.add_character([0.5, 0.5], CharacterOptions::default()).unwrap();
    bodies.add([2.0, 1.0], BodyOptions::new(BodyShape::Box([0.5; 2])).with_density(500.0)).unwrap();
    let game = Game::new(world, bodies, State { hero, ball: None, route: Vec::new() });
    let mut game = game.with_streamer(streamer).with_rapier(BridgeOptions::default()).unwrap();
    let ball = RigidBodyBuilder::dynamic().translation(Vector::new(2.6, 1.5));
    game.state.ball = Some(rapier(&mut game).physics.insert(ball, ColliderBuilder::ball(0.25).density(400.0)).0);
    game
}

fn rapier<S>(game: &mut Game<S>) -> &mut Rapier {
    game.rapier.as_mut().unwrap()
}

/// One frame, with inputs that depend on the tick and on `whim`. The view jumps about, so that the grid often cuts
/// through bodies and pieces in flight.
fn play(game: &mut Game<State>, whim: u32) {
    let dice = game.world.roll(game.world.offset().map(|at| -64 * at), whim);
    let tick = game.world.tick();
    if dice.is_multiple_of(5) {
        let view = [(dice >> 8) % 5, (dice >> 16) % 7 / 6].map(|chunks| chunks as f32 * 4.0);
        if game.follow([view[0] - 6.0, view[1]]).unwrap() != [0; 2] {
            game.state.route.push(game.world.offset());
        }
    }
    let units = game.world.units();
    if tick % 8 == 2 {
        let stalk = [4.0 + 8.0 * ((dice >> 20) % 3) as f32 - 8.0, 0.8];
        game.explode(units.explosion(stalk, 0.5).unwrap().with_power(2.0)).unwrap();
    }
    if dice.is_multiple_of(7) {
        let pour = [M::SAND, M::WATER, M::OIL][(dice >> 24) as usize % 3];
        game.world.paint(units.circle([((dice >> 12) % 16) as f32 - 5.0, 2.5], 0.3).unwrap(), pour).unwrap();
    }
    let controls = Controls::default().with_walk(if dice & 64 == 0 { 1.0 } else { -0.3 }).with_jump(dice & 128 == 0);
    game.bodies.get_mut(game.state.hero).unwrap().set_controls(controls).unwrap();
    game.step().unwrap();
}

/// What a game holds, read without its own hash or save.
fn contents(game: &mut Game<State>) -> impl PartialEq + use<> {
    let bodies = rapier(game).physics.bodies.iter();
    let motion: Vec<_> =
        bodies.map(|(handle, body)| (handle, *body.position(), body.linvel(), body.angvel())).collect();
    (game.world.save(), game.streamer.save().unwrap(), game.bodies.save(), motion, game.state.clone())
}

#[derive(Default)]
struct Disk(Mutex<BTreeMap<u64, Vec<u8>>>);

impl Pager for Disk {
    fn write(&self, page: u64, bytes: &[u8]) -> Result<(), PagerError> {
        self.0.lock().unwrap().insert(page, bytes.into());
        Ok(())
    }

    fn read(&self, page: u64) -> Result<Vec<u8>, PagerError> {
        Ok(self.0.lock().unwrap().get(&page).ok_or("no such page")?.clone())
    }

    fn remove(&self, page: u64) {
        self.0.lock().unwrap().remove(&page);
    }
}

#[test]
fn rollbacks_over_shifts_and_pages_and_loads_are_exact_in_both_kinds_of_world() {
    for options in [WorldOptions::default().with_seed(1), WorldOptions::lifelike().with_seed(3)] {
        let mut straight = start(options);
        let mut game = start(options);
        game.streamer.run_ahead().unwrap();
        let disk = Arc::new(Disk::default());
        let mut ring = vec![game.snapshot(); 3];
        let mut shifts_taken_back = 0;
        let mut most_pages = 0;
        let mut most_pieces = 0;
        for tick in 0..150 {
            // Before each frame come three with the wrong inputs, and all that they leave behind is paged out.
            game.take_snapshot(&mut ring[tick % 3]).unwrap();
            for _ in 0..3 {
                play(&mut game, 1 + tick as u32);
                game.streamer.page_out(&game.world, disk.clone(), 0).unwrap();
            }
            shifts_taken_back += usize::from(game.world.offset() != straight.world.offset());
            game.restore(&ring[tick % 3]).unwrap();

            play(&mut game, 0);
            play(&mut straight, 0);
            game.streamer.page_out(&game.world, disk.clone(), 0).unwrap();
            most_pages = most_pages.max(disk.0.lock().unwrap().len());
            most_pieces = most_pieces.max(rapier(&mut game).bridge.pieces().count());
            assert_eq!(game.state_hash().unwrap(), straight.state_hash().unwrap(), "tick {tick}");
            if tick % 25 == 24 {
                assert!(contents(&mut game) == contents(&mut straight), "tick {tick}");
                game = Game::load(&game.save(7).unwrap(), 7).unwrap();
                game.streamer.set_generator(park);
            }
        }
        assert!(shifts_taken_back > 30 && game.state.route.len() > 10 && most_pages > 5 && most_pieces > 1);
        drop((game, ring));
        assert!(disk.0.lock().unwrap().is_empty());
    }
}

#[test]
fn a_blast_throws_the_bodies_of_both_layers_and_cuts_a_piece_loose() {
    let mut game = start(WorldOptions::default());
    game.step().unwrap();
    game.explode(game.world.units().explosion([3.0, 0.9], 1.3).unwrap().with_power(2.0)).unwrap();
    let (_, the_crate) = game.bodies.iter().last().unwrap();
    assert!(the_crate.velocity()[0] < -0.1);
    let ball = game.state.ball.unwrap();
    let Rapier { bridge, physics, .. } = rapier(&mut game);
    assert!(physics.bodies[ball].linvel().x < -0.1 && bridge.pieces().count() > 0);

    // The step of that frame reports the explosion, and the next does not.
    assert_eq!(game.world.events().len(), 1);
    for expected in [1, 0] {
        game.step().unwrap();
        let explosions = game.world.events().iter().filter(|it| matches!(it, lite_automata::Event::Explosion(_)));
        assert_eq!(explosions.count(), expected);
    }
}

#[test]
fn both_layers_fall_alike() {
    let mut world = World::new([64, 128], WorldOptions::default()).unwrap();
    let mut bodies = Bodies::new(&mut world, BodiesOptions::default().with_gravity(5.0).with_time_step(0.02)).unwrap();
    let stone = bodies.add([1.0, 7.0], BodyOptions::new(BodyShape::Circle(0.2))).unwrap();
    let mut game = Game::new(world, bodies, ()).with_rapier(BridgeOptions::default()).unwrap();
    let ball = RigidBodyBuilder::dynamic().translation(Vector::new(3.0, 7.0));
    let (ball, _) = rapier(&mut game).physics.insert(ball, ColliderBuilder::ball(0.2).density(1000.0));
    let mut calls = 0;
    for _ in 0..25 {
        game.step().unwrap();
        game.step_with(|physics| {
            calls += 1;
            physics.step();
        })
        .unwrap();
    }
    let speeds = [game.bodies.get(stone).unwrap().velocity()[1], rapier(&mut game).physics.bodies[ball].linvel().y];
    assert!(calls == 25 && speeds.iter().all(|speed| (speed + 5.0).abs() < 0.1), "{speeds:?}");
}

#[test]
fn each_part_is_in_the_hash_and_in_a_snapshot() {
    let changes: [fn(&mut Game<State>); 6] = [
        |game| game.world.set([3, 120], M::STONE).unwrap(),
        |game| {
            let mut room = Vec::new();
            game.world.export_chunk(Rect::new([0, 0], [64, 64]), &mut room).unwrap();
            game.streamer.insert(&game.world, [50, 50], &room).unwrap();
        },
        |game| _ = game.bodies.remove(game.state.hero),
        |game| rapier(game).physics.bodies.iter_mut().for_each(|(_, body)| body.set_angvel(1.0, true)),
        |game| game.rapier = None,
        |game| game.state.route.push([0, 0]),
    ];
    let mut game = start(WorldOptions::default());
    let snapshot = game.snapshot();
    let hash = game.state_hash().unwrap();
    for (number, change) in changes.into_iter().enumerate() {
        change(&mut game);
        assert_ne!(game.state_hash().unwrap(), hash, "change {number}");
        game.restore(&snapshot).unwrap();
        assert_eq!(game.state_hash().unwrap(), hash, "change {number}");
    }

    // A snapshot of another world is refused before any part has gone back.
    let mut other = start(WorldOptions::lifelike());
    other.state.route.push([1, 1]);
    assert!(matches!(other.restore(&snapshot), Err(GameError::World(WorldError::SnapshotMismatch))));
    assert_eq!(other.state.route, [[1, 1]]);
}

#[test]
fn the_stored_version_opens_whole_also_into_other_materials() {
    // A cell of glass was left behind by a move of one chunk east. Ten steps ago, a mushroom's stalk was cut.
    let bytes = fixture("game-v1.bin");
    let mut shuffled = Materials::default();
    shuffled.add(Material::new("slime", Archetype::Liquid)).unwrap();
    for options in [LoadOptions::default(), LoadOptions::default().with_materials(shuffled)] {
        let mut game = Game::<State>::load_with(&bytes, 3, options).unwrap();
        assert_eq!((game.world.tick(), game.world.options().seed, &game.state.route[..]), (10, 5, &[[0, -1]][..]));
        assert!(game.bodies.get(game.state.hero).is_some() && game.bodies.iter().count() == 2);
        let ball = game.state.ball.unwrap();
        assert!(rapier(&mut game).physics.bodies.contains(ball) && rapier(&mut game).bridge.pieces().count() == 1);

        assert!(matches!(game.follow([2.0, 0.0]), Err(GameError::Stream(StreamError::NoGenerator))));
        game.streamer.set_generator(|_: Rect, _: &mut [M]| {});
        game.follow([2.0, 0.0]).unwrap();
        game.step().unwrap();
        assert_eq!(game.world.cell([1, 1]).map(|cell| cell.material), game.world.materials().id_of("glass"));
    }
}

#[test]
fn each_fault_of_a_save_has_its_own_error() {
    let game = start(WorldOptions::default());
    let good = game.save(1).unwrap();
    let refusal = |bytes: &[u8]| match Game::<State>::load(bytes, 1) {
        Err(GameError::Load(error)) => error,
        other => panic!("{other:?}"),
    };
    assert_eq!(refusal(&game.world.save()), LoadError::NotASave);
    assert_eq!(refusal(&[&good[..8], &[2], &good[9..]].concat()), LoadError::Newer { version: 2 });
    for at in (24..good.len()).step_by(good.len() / 30) {
        assert_eq!(refusal(&good[..at]), LoadError::Cut);
        assert_eq!(refusal(&[&good[..at], &[!good[at]], &good[at + 1..]].concat()), LoadError::Corrupt);
    }
    // With a true envelope: a byte too few, one too many, and a length beyond any memory.
    let parts = &good[24..];
    for parts in [&parts[..parts.len() - 1], &[parts, &[0]].concat(), &[0xFF; 12]] {
        assert_eq!(refusal(&seal_file(GAME_MAGIC, 1, |file| file.extend(parts))), LoadError::Corrupt);
    }
    let small = LoadOptions::default().with_max_cells(100);
    assert!(matches!(Game::<State>::load_with(&good, 1, small), Err(GameError::Load(LoadError::TooLarge { .. }))));
    assert!(matches!(Game::<State>::load(&good, 2), Err(GameError::StateVersion { version: 1, .. })));
    assert!(matches!(Game::<u8>::load(&good, 1), Err(GameError::StateMismatch)));
    assert!(matches!(Game::<(State, u8)>::load(&good, 1), Err(GameError::StateMismatch)));
}

#[test]
fn a_state_that_could_not_be_loaded_again_is_not_saved() {
    #[derive(Serialize, Deserialize)]
    #[serde(untagged)]
    enum Prize {
        Coins(u32),
    }
    let game = start(WorldOptions::default()).map_state(|_| Prize::Coins(3));
    assert!(matches!(game.save(1), Err(GameError::StateUnsupported)));
}

/// An engine keeps it as a resource, which any thread may borrow.
const _: fn() = || {
    fn is_shared<T: Send + Sync + 'static>() {}
    is_shared::<(Game<State>, lite_automata_physics::GameSnapshot<State>, GameError)>();
};
