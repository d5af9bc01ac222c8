use std::hint::black_box;

use lite_automata::{
    Explosion, MaterialId as M, Materials, Rect, Shape, Streamer, World, WorldOptions, lifelike, standard,
};
use lite_automata_physics::rapier::rapier2d::prelude::{ColliderBuilder, PhysicsWorld, RigidBodyBuilder, Vector};
use lite_automata_physics::rapier::{Bridge, BridgeOptions};
use lite_automata_physics::{Bodies, BodiesOptions, BodyOptions, BodyShape, CharacterOptions, Controls, Game};

use crate::{Goldens, Torture, pools};

/// A beach under a wooden beam, with sand and oil on their way down.
fn beach() -> World {
    beach_with(WorldOptions::default())
}

fn beach_with(options: WorldOptions) -> World {
    let mut world = World::with_materials([192, 128], options.with_seed(8), Materials::standard()).unwrap();
    let blocks = [(M::WATER, [0, 0], [192, 30]), (M::SAND, [0, 0], [60, 40]), (standard::WOOD, [120, 70], [72, 5])];
    for (material, origin, size) in
        blocks.into_iter().chain([(M::SAND, [70, 100], [20, 20]), (M::OIL, [20, 100], [20, 20])])
    {
        world.paint(Shape::rect(Rect::new(origin, size)), material).unwrap();
    }
    world
}

/// A point, a size and a density for each of twelve bodies.
fn cargo() -> impl Iterator<Item = ([f32; 2], f32, f32)> {
    (0..12_u8)
        .map(f32::from)
        .map(|at| ([0.6 + 0.95 * at, 3.0 + at % 3.0 * 0.4], 0.3 + at % 4.0 * 0.15, 300.0 + 130.0 * at))
}

fn populate(world: &mut World) -> Bodies {
    let mut bodies = Bodies::new(world, BodiesOptions::default()).unwrap();
    for (at, (point, size, density)) in cargo().enumerate() {
        let shape = if at % 2 == 0 { BodyShape::Circle(size / 2.0) } else { BodyShape::Box([size, 0.4]) };
        bodies.add(point, BodyOptions::new(shape).with_density(density).with_bounce(0.3)).unwrap();
    }
    let hero = bodies.add_character([2.0, 4.5], CharacterOptions::default()).unwrap();
    bodies.get_mut(hero).unwrap().set_controls(Controls::default().with_walk(1.0).with_jump(true)).unwrap();
    bodies
}

const BOMB: Explosion = Explosion::new([160, 66], 14);

/// Flat land, with a pond in each chunk.
fn ponds(region: Rect, materials: &mut [M]) {
    for ([x, y], material) in region.places().zip(materials).filter(|([_, y], _)| *y < 30) {
        *material = if x & 63 > 30 && y > 20 { M::WATER } else { M::STONE };
    }
}

/// Bodies over endless land. The state counts the moves of the grid.
fn endless(options: WorldOptions) -> Game<u32> {
    let mut world = World::with_materials([192, 128], options.with_seed(8), Materials::standard()).unwrap();
    let streamer = Streamer::new(&mut world, ponds, [6.0, 4.0]).unwrap();
    let bodies = populate(&mut world);
    Game::new(world, bodies, 0).with_streamer(streamer)
}

/// The grid goes away and comes back, with a save on the way.
fn whole_game(goldens: &mut Goldens) {
    let mut game = endless(WorldOptions::lifelike());
    for step in 0..24_u8 {
        let away = f32::from(step.min(24 - step));
        game.state += u32::from(game.follow([6.0 + away, 4.0]).unwrap() != [0; 2]);
        game.explode(Explosion::new([90, 24], 4).with_power(2.0)).unwrap();
        game.step().unwrap();
        if step == 12 {
            let save = game.save(1).unwrap();
            goldens.hash("game_save", &save);
            game = Game::load(&save, 1).unwrap();
            game.streamer.set_generator(ponds);
            // On wasm there is no thread, and the hash must be the same.
            _ = game.streamer.run_ahead();
        }
    }
    goldens.hash("game", &[game.state_hash().unwrap()]);
}

/// Bodies on a conveyor, with blasts about to go off on one side of a low wall.
fn magazine() -> Game {
    let mut world = World::lifelike([192, 128]).unwrap();
    let blocks = [
        (lifelike::CONVEYOR_RIGHT, [0, 40], [192, 2]),
        (M::BEDROCK, [100, 42], [2, 8]),
        (lifelike::BIG_BLAST, [92, 44], [3, 2]),
        (lifelike::KEG, [74, 42], [3, 3]),
    ];
    for (material, origin, size) in blocks {
        world.paint(Shape::rect(Rect::new(origin, size)), material).unwrap();
    }
    let bodies = populate(&mut world);
    Game::new(world, bodies, ())
}

fn explosives(goldens: &mut Goldens) {
    let mut game = magazine().with_rapier(BridgeOptions::default()).unwrap();
    let plank = RigidBodyBuilder::dynamic().translation(Vector::new(6.5, 3.3));
    game.rapier.as_mut().unwrap().physics.insert(plank, ColliderBuilder::cuboid(0.1, 0.6).density(700.0));
    (0..30).for_each(|_| game.step().unwrap());
    goldens.hash("explosives and a conveyor", &[game.state_hash().unwrap()]);
}

pub(super) fn goldens(goldens: &mut Goldens) {
    whole_game(goldens);
    explosives(goldens);
    for pool in pools() {
        let mut world = beach();
        world.set_thread_pool(Some(&pool));
        let mut bodies = populate(&mut world);
        for step in 0..150 {
            if step == 12 {
                bodies.apply_blast(&world.explode(BOMB).unwrap());
            }
            world.step();
            bodies.step(&mut world).unwrap();
            if step == 70 {
                bodies = Bodies::load(&bodies.save()).unwrap();
            }
        }
        goldens.hash("bodies", &[world.state_hash(), bodies.state_hash()]);

        let mut world = beach();
        world.set_thread_pool(Some(&pool));
        let (mut bridge, mut physics) =
            (Bridge::new(&mut world, BridgeOptions::default()).unwrap(), PhysicsWorld::new());
        for (at, (point, size, density)) in cargo().enumerate() {
            let collider =
                if at % 2 == 0 { ColliderBuilder::ball(size / 2.0) } else { ColliderBuilder::cuboid(size / 2.0, 0.2) };
            physics.insert(
                RigidBodyBuilder::dynamic().translation(Vector::from(point)).rotation(size),
                collider.density(density),
            );
        }
        for step in 0..150 {
            if step == 12 {
                let blast = world.explode(BOMB).unwrap();
                bridge.apply_blast(&mut world, &mut physics, &blast).unwrap();
                assert!(bridge.pieces().count() > 0);
            }
            world.step();
            bridge.step(&mut world, &mut physics).unwrap();
            if step == 70 {
                (bridge, physics) = Bridge::load(&bridge.save(&physics).unwrap()).unwrap();
            }
        }
        goldens.hash("rapier", &[world.state_hash(), bridge.state_hash(&physics)]);

        let mut world = beach_with(WorldOptions::lifelike());
        world.set_thread_pool(Some(&pool));
        goldens.hash("both layers with waves", &harbour(world));
    }
}

/// The cargo falls onto a beach and into a boat, while a lift with sides carries water out of the sea.
fn harbour(mut world: World) -> [u64; 3] {
    let mut bodies = populate(&mut world);
    let mut bridge = Bridge::new(&mut world, BridgeOptions::default()).unwrap();
    let mut physics = PhysicsWorld::new();
    let boat = RigidBodyBuilder::dynamic().translation(Vector::new(6.0, 2.0));
    let lift = RigidBodyBuilder::kinematic_velocity_based().translation(Vector::new(10.0, 1.2)).linvel(Vector::Y);
    for vessel in [boat, lift] {
        let vessel = physics.insert_body(vessel);
        for [x, y, half_width, half_height] in [[0.0, 0.0, 1.2, 0.1], [-1.1, 0.4, 0.1, 0.3], [1.1, 0.4, 0.1, 0.3]] {
            let part = ColliderBuilder::cuboid(half_width, half_height).translation(Vector::new(x, y));
            physics.insert_collider(part.density(600.0), Some(vessel));
        }
    }
    for _ in 0..60 {
        world.step();
        bridge.step(&mut world, &mut physics).unwrap();
        bodies.step(&mut world).unwrap();
    }
    [world.state_hash(), bodies.state_hash(), bridge.state_hash(&physics)]
}

/// rapier allocates in its own step, so its bridge is not held to this.
pub(super) fn hot_paths(torture: &mut Torture) {
    let mut world = beach();
    let mut bodies = populate(&mut world);
    torture.run("step", || {
        world.step();
        bodies.step(&mut world).unwrap();
    });
    let mut sea = beach_with(WorldOptions::lifelike());
    let mut afloat = populate(&mut sea);
    torture.run("steps with waves", || {
        sea.step();
        afloat.step(&mut sea).unwrap();
    });
    // Each is new to these bodies, which have yet to splash.
    let mut lake = beach();
    let mut falling = populate(&mut lake);
    let mut rolled_back = Bodies::new(&mut lake, BodiesOptions::default()).unwrap();
    falling.step(&mut lake).unwrap();
    rolled_back.clone_from(&falling);
    let loaded = Bodies::load(&falling.save()).unwrap();
    for (name, mut copy) in [("clone", falling.clone()), ("clone_from", rolled_back), ("load", loaded)] {
        let mut world = lake.clone();
        world.step();
        copy.step(&mut world).unwrap();
        torture.run(&format!("steps after the first after {name}"), || {
            world.step();
            copy.step(&mut world).unwrap();
        });
    }
    let mut game = endless(WorldOptions::lifelike());
    game.follow([14.0, 4.0]).unwrap();
    game.explode(Explosion::new([10, 24], 8).with_power(2.0)).unwrap();
    game.follow([6.0, 4.0]).unwrap();
    game.step().unwrap();
    let mut moment = game.snapshot();
    torture.run("a frame of a game, with a rollback", || {
        game.take_snapshot(&mut moment).unwrap();
        game.explode(Explosion::new([90, 24], 8)).unwrap();
        game.step().unwrap();
        game.restore(&moment).unwrap();
        game.follow([6.5, 4.0]).unwrap();
        game.step().unwrap();
        black_box(game.state_hash().unwrap());
    });
    let mut game = magazine();
    let start = game.snapshot();
    torture.run("explosives and a conveyor", || {
        game.restore(&start).unwrap();
        (0..2).for_each(|_| game.step().unwrap());
    });
    let mut kept = bodies.clone();
    torture.run("blast, touches, hash and rollback", || {
        kept.clone_from(&bodies);
        bodies.apply_blast(&world.explode(Explosion::new([90, 20], 30)).unwrap());
        bodies.step(&mut world).unwrap();
        black_box((bodies.iter().flat_map(|(_, body)| body.touches(&world)).count(), bodies.state_hash()));
    });
}
