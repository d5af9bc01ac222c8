//! Instances that come, move and go, and a character that walks over them.

use std::collections::BTreeMap;
use std::sync::Arc;

use lite_geom::{Aabb, Character, CharacterController, CharacterOptions, InstanceId, Scene, SceneMovement, Transform};

use crate::oracle::{clearance, placed};
use crate::scenes::{Dice, Point, Soup, bvh, cuboid, floor, ground, level, offset, quad};

fn controller() -> CharacterController {
    CharacterController::new(CharacterOptions::default()).unwrap()
}

#[test]
fn every_instance_is_found_whatever_came_and_went() {
    let shapes = [0.5, 4.0].map(|half| cuboid([-half; 3], [half; 3]));
    let trees = shapes.each_ref().map(|shape| Arc::new(bvh(shape)));
    let mut scene = Scene::new();
    let mut model: BTreeMap<InstanceId, (usize, Transform)> = BTreeMap::new();
    let mut dice = Dice::new(1);
    let mut total = 0;
    // The scene fills, empties, and fills again.
    for (step, share_added) in [70, 5, 70].into_iter().flat_map(|share| [share; 1500]).enumerate() {
        let chosen = model.keys().nth(dice.below(model.len().max(1))).copied();
        let roll = dice.below(100);
        match chosen.filter(|_| roll >= share_added) {
            None => {
                // Some are copies in one place, which no split can part.
                let transform = if roll < 10 { Transform::IDENTITY } else { dice.transform(60.0) };
                let id = scene.insert(trees[0].clone(), transform).unwrap();
                assert!(model.insert(id, (0, transform)).is_none() && InstanceId::from_bits(id.to_bits()) == id);
            }
            Some(id) if roll < 80 => {
                assert!(Arc::ptr_eq(&scene.remove(id).unwrap(), &trees[model.remove(&id).unwrap().0]));
                assert!(scene.tree(id).is_none());
            }
            Some(id) if roll < 83 => {
                scene.set_tree(id, trees[1].clone()).unwrap();
                model.get_mut(&id).unwrap().0 = 1;
            }
            Some(id) => {
                let transform = &mut model.get_mut(&id).unwrap().1;
                let nudged =
                    transform.with_position(transform.position.map(|x| x + f64::from(dice.between(-2.0, 2.0))));
                *transform = if roll < 90 { dice.transform(60.0) } else { nudged };
                scene.set_transform(id, *transform).unwrap();
            }
        }
        if step % 50 == 0 {
            // A clone must go on as the original would.
            scene = scene.clone();
            assert!(scene.ids().eq(model.keys().copied()) && scene.len() == model.len());
            let boxes: Vec<_> =
                model.iter().map(|(&id, (kind, at))| (id, bvh(&placed(&shapes[*kind], at)).bounds())).collect();
            for reach in [5.0, 20.0, 20.0, 200.0] {
                let center = dice.point(50.0);
                let zone = Aabb::new(center.map(|x| x - reach), center.map(|x| x + reach)).unwrap();
                let meets =
                    |other: &Aabb| (0..3).all(|k| other.min()[k] <= zone.max()[k] && other.max()[k] >= zone.min()[k]);
                let mut found = Vec::new();
                scene.query().instances_in(&zone, |id| found.push(id));
                found.sort();
                assert!(found.iter().eq(boxes.iter().filter(|(_, bounds)| meets(bounds)).map(|(id, _)| id)), "{step}");
                total += found.len();
            }
        }
    }
    assert!(total > 20_000, "{total}");
}

#[test]
fn instances_in_a_line_or_a_spiral_fit_the_room_that_was_taken() {
    let tree = Arc::new(bvh(&floor(0.1)));
    let orders: [fn(f64) -> [f64; 3]; 2] =
        [|n| [n, 0.0, 0.0], |n| [1.001_f64.powf(n) * n.cos(), 1.001_f64.powf(n) * n.sin(), 0.0]];
    for place in orders {
        let mut scene = Scene::with_capacity(15_000);
        for n in 0..15_000 {
            scene.insert(tree.clone(), Transform::at(place(n.into()))).unwrap();
        }
        let mut count = 0;
        scene.query().instances_in(&Aabb::new([-1e8; 3], [1e8; 3]).unwrap(), |_| count += 1);
        assert_eq!((count, scene.capacity()), (15_000, 15_000));
    }
}

/// Walks `ticks` moves from `origin`, with only the nine chunks round the character in the scene.
fn stream(chunk: &Soup, origin: [f64; 3], motion: Point, ticks: usize) -> Vec<([f64; 3], SceneMovement)> {
    let tree = Arc::new(bvh(chunk));
    let mut scene = Scene::with_capacity(9);
    let mut loaded: BTreeMap<[i32; 2], InstanceId> = BTreeMap::new();
    let mut character = Character::new([origin[0], origin[1] + 0.5, origin[2]]).unwrap();
    let from_origin = |character: &Character| [0, 1, 2].map(|axis| character.position()[axis] - origin[axis]);
    controller().move_in_scene(&scene.query(), &mut character, [0.0; 3]).unwrap();
    let tick = |_| {
        let [x, _, z] = from_origin(&character).map(|along| (along / 8.0).round() as i32);
        loaded.retain(|at, id| (at[0] - x).abs().max((at[1] - z).abs()) <= 1 || scene.remove(*id).is_none());
        for at in (0..9).map(|n| [x + n % 3 - 1, z + n / 3 - 1]) {
            let position = [origin[0] + 8.0 * f64::from(at[0]), origin[1], origin[2] + 8.0 * f64::from(at[1])];
            loaded.entry(at).or_insert_with(|| scene.insert(tree.clone(), Transform::at(position)).unwrap());
        }
        let moved = controller().move_in_scene(&scene.query().with_origin(origin).unwrap(), &mut character, motion);
        (from_origin(&character), moved.unwrap())
    };
    (0..ticks).map(tick).collect()
}

#[test]
fn a_slow_walk_far_out_has_the_bits_of_one_at_the_origin() {
    // Rough ground that is level at its rim, so that the chunks meet.
    let flatten = |[x, y, z]: Point| [x, if x.abs() == 4.0 || z.abs() == 4.0 { 0.0 } else { y }, z];
    let chunk: Soup = ground(8, 0.2, &mut Dice::new(3)).into_iter().map(|corners| corners.map(flatten)).collect();
    // 200 m at 1.4 m/s and 144 Hz.
    let ticks = 20_571;
    let motion = [192.0 / ticks as f32, -0.01, 56.0 / ticks as f32];
    let home = stream(&chunk, [0.0; 3], motion, ticks);
    let [x, _, z] = home[ticks - 1].0;
    assert!((x - 192.0).abs() < 1e-3 && (z - 56.0).abs() < 1e-3, "{x} {z}");
    assert!(home[100..].iter().all(|(_, moved)| moved.ground.is_some() && moved.wall.is_none()));
    assert!(stream(&chunk, [1e5, 0.0, 1e5], motion, ticks) == home);
    assert!(stream(&chunk, [-9e7, 6.4e6, 9e7], motion, 2000) == home[..2000]);
}

#[test]
fn seams_in_floors_and_walls_neither_catch_nor_slow() {
    // Each chunk is a closed block with a wall on it, so it has sides that could catch. They miss by up to `error`.
    let wall = quad([[-2.0, 0.0, 0.0], [2.0, 0.0, 0.0], [2.0, 3.0, 0.0], [-2.0, 3.0, 0.0]]);
    let chunk = Arc::new(bvh(&[cuboid([-2.0, -1.0, -2.0], [2.0, 0.0, 2.0]), wall].concat()));
    for (error, yaw, tolerance) in [(0.0, 0.0, 1e-5), (0.0, 0.7_f32, 1e-4), (1e-3, 0.7, 0.02)] {
        let turned = |[x, y, z]: Point| [x * yaw.cos() + z * yaw.sin(), y, z * yaw.cos() - x * yaw.sin()];
        let mut dice = Dice::new(2);
        let mut scene = Scene::new();
        for n in 0..12 {
            let at = offset(turned([4.0 * n as f32, 0.0, 0.0]), dice.point(error), 1.0);
            scene
                .insert(chunk.clone(), Transform::at(at.map(f64::from)).with_axis_angle([0.0, 1.0, 0.0], yaw))
                .unwrap();
        }
        for (start, push) in [(1.0, 0.0), (0.36, -0.03)] {
            let mut character = Character::new(turned([0.0, 0.01, start]).map(f64::from)).unwrap();
            for _ in 0..800 {
                let moved =
                    controller().move_in_scene(&scene.query(), &mut character, turned([0.05, -0.02, push])).unwrap();
                assert!(moved.ground.is_some() && (push != 0.0 || moved.wall.is_none()));
            }
            let [x, _, z] = character.position();
            let along = x * f64::from(yaw.cos()) - z * f64::from(yaw.sin());
            assert!((along - 40.0).abs() < tolerance, "{along} with {error} and {push}");
        }
    }
}

#[test]
fn a_character_keeps_to_ground_whose_level_of_detail_changes() {
    let sheet = |y: f64| bvh(&placed(&floor(9.0), &Transform::at([0.0, y, 0.0])));
    let mut scene = Scene::new();
    let mut id = scene.insert(sheet(0.0), Transform::IDENTITY).unwrap();
    let mut character = Character::new([0.0; 3]).unwrap();
    for (tick, y) in [0.0, -0.25, 0.0, 0.5, 0.25, 0.0].into_iter().enumerate() {
        if tick % 2 == 0 {
            scene.remove(id);
            id = scene.insert(sheet(y), Transform::IDENTITY).unwrap();
        } else {
            scene.set_tree(id, sheet(y)).unwrap();
        }
        let moved = controller().move_in_scene(&scene.query(), &mut character, [0.0; 3]).unwrap();
        assert!(moved.ground.unwrap().0 == id && (character.position()[1] - y).abs() < 1e-4);
    }
}

#[test]
fn a_random_walk_among_instances_never_ends_in_one() {
    let mut dice = Dice::new(7);
    let mut scene = Scene::new();
    let mut soup = level(5);
    scene.insert(bvh(&soup), Transform::IDENTITY).unwrap();
    let rock = cuboid([-0.4; 3], [0.4; 3]);
    for _ in 0..25 {
        let mut transform = dice.transform(7.0);
        transform.position[1] = 0.0;
        scene.insert(bvh(&rock), transform).unwrap();
        soup.extend(placed(&rock, &transform));
    }
    let mut character = Character::new([0.0, 4.0, 0.0]).unwrap();
    let mut motion = [0.0; 3];
    let mut against_rocks = 0;
    for tick in 0..6000 {
        if tick % 30 == 0 {
            motion = offset([0.0, -0.1, 0.0], dice.point(0.2), 1.0);
        }
        let moved = controller().move_in_scene(&scene.query(), &mut character, motion).unwrap();
        let feet = character.position().map(|x| x as f32);
        assert!(clearance(&soup, &controller().capsule_at(feet).unwrap()) > 0.0 && !moved.squeezed, "{tick}");
        assert!(feet.iter().all(|x| x.abs() < 8.0) && feet[1] > -0.3);
        against_rocks += usize::from(moved.wall.is_some_and(|(id, _)| id.index() > 0));
    }
    assert!(against_rocks > 200, "{against_rocks}");
}
