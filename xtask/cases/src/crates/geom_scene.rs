//! `lite-geom`'s scenes, and the queries that a tree shares with them.

use std::hint::black_box;
use std::sync::Arc;

use lite_geom::{
    Bvh, Capsule, Character, CharacterController, CharacterOptions, InstanceId, Obb, Ray, RayHit, Scene, SceneQuery,
    SweepHit, Transform,
};

use super::geom::scenes::{Dice, Point, bvh, cuboid, ground, level};
use crate::{Goldens, Torture};

const UP: Point = [0.0, 1.0, 0.0];

struct Query {
    ray: Ray,
    capsule: Capsule,
    obb: Obb,
    motion: Point,
    transform: Transform,
}

fn queries() -> Vec<Query> {
    let soup = level(1);
    let mut dice = Dice::new(3);
    let query = |_| Query {
        ray: dice.ray(&soup),
        capsule: dice.capsule(&soup),
        obb: dice.obb(&soup),
        motion: dice.point(3.0),
        transform: dice.transform(6.0),
    };
    (0..100).map(query).collect()
}

fn shifted(transform: Transform, origin: [f64; 3]) -> Transform {
    transform.with_position([0, 1, 2].map(|axis| transform.position[axis] + origin[axis]))
}

/// A room and its clutter, round `origin`.
fn scene(origin: [f64; 3]) -> Scene {
    let trees = [cuboid([-0.4; 3], [0.4; 3]), ground(2, 0.3, &mut Dice::new(1))].map(|soup| Arc::new(bvh(&soup)));
    let mut scene = Scene::with_capacity(100);
    let mut dice = Dice::new(2);
    scene.insert(bvh(&level(1)), Transform::at(origin)).unwrap();
    for tree in trees.iter().cycle().take(99) {
        scene.insert(tree.clone(), shifted(dice.transform(8.0), origin)).unwrap();
    }
    scene
}

fn ray_row(hit: RayHit) -> Vec<f32> {
    [&hit.point[..], &hit.normal, &hit.weights, &[hit.distance, hit.triangle as f32, hit.front_face.into()]].concat()
}

fn sweep_row(hit: SweepHit) -> Vec<f32> {
    [&hit.point[..], &hit.normal, &[hit.fraction, hit.triangle as f32]].concat()
}

fn named<T>(answer: Option<(InstanceId, T)>, row: impl Fn(T) -> Vec<f32>) -> Vec<f32> {
    answer.map_or(vec![-1.0], |(id, answer)| [vec![id.index() as f32], row(answer)].concat())
}

pub(super) fn goldens(goldens: &mut Goldens) {
    let queries = queries();
    let rock = bvh(&cuboid([-0.3; 3], [0.3; 3]));
    // A tree that was stored must give the same answers, in the same order.
    let built = bvh(&level(1));
    goldens.hash("stored tree", &built.to_bytes());
    for tree in [Bvh::from_bytes(&built.to_bytes()).unwrap(), built] {
        let mut numbers = Vec::new();
        for q in &queries {
            tree.raycast_all(&q.ray, |hit| numbers.extend(ray_row(hit)));
            tree.obb_triangles(&q.obb, |triangle| numbers.push(triangle as f32));
            numbers.extend(tree.sweep_obb(&q.obb, q.motion).unwrap().map_or(vec![-1.0], sweep_row));
            numbers.push(tree.signed_distance(q.ray.origin(), 2.0).unwrap());
            tree.mesh_triangles(&rock, q.transform, |ours, theirs| numbers.extend([ours as f32, theirs as f32]))
                .unwrap();
        }
        goldens.hash("all hits, boxes, signed distances and meshes", &numbers);
    }
    // So must a scene that is far out.
    for origin in [[0.0; 3], [1e5, -3e3, -7e7]] {
        let scene = scene(origin);
        scene_goldens(goldens, scene.query().with_origin(origin).unwrap(), &queries);
        let nearest = |q: &Query| {
            let query = scene.query().with_origin(origin).unwrap();
            let pair = query.closest_to_mesh(&rock, shifted(q.transform, origin), 1.0).unwrap();
            named(pair, |pair| [&pair.point[..], &pair.other_point, &[pair.distance]].concat())
        };
        goldens.hash("scene meshes", &queries[..20].iter().flat_map(nearest).collect::<Vec<_>>());
        goldens.hash("scene character", &ride(scene, origin, &queries));
    }
}

fn scene_goldens(goldens: &mut Goldens, query: SceneQuery<'_>, queries: &[Query]) {
    let mut hash = |name: &str, answer: &dyn Fn(&Query) -> Vec<f32>| {
        goldens.hash(name, &queries.iter().flat_map(answer).collect::<Vec<_>>());
    };
    hash("scene rays", &|q| named(query.raycast(&q.ray), ray_row));
    hash("scene signed distances", &|q| vec![query.signed_distance(q.ray.origin(), 2.0).unwrap()]);
    hash("scene contacts", &|q| {
        named(query.capsule_contact(&q.capsule), |one| [&one.normal[..], &[one.depth]].concat())
    });
    hash("scene capsule sweeps", &|q| named(query.sweep_capsule(&q.capsule, q.motion).unwrap(), sweep_row));
    hash("scene box sweeps", &|q| named(query.sweep_obb(&q.obb, q.motion).unwrap(), sweep_row));
}

/// The path of a character that wanders through a room while the room drifts and turns.
fn ride(mut scene: Scene, origin: [f64; 3], queries: &[Query]) -> Vec<[f64; 4]> {
    let room = scene.ids().next().unwrap();
    let controller = CharacterController::new(CharacterOptions::default()).unwrap();
    let mut character = Character::new([origin[0], origin[1] + 1.0, origin[2]]).unwrap();
    let tick = |(tick, [x, _, z]): (u16, Point)| {
        let drift = Transform::at([f64::from(tick) / 256.0; 3]).with_axis_angle(UP, f32::from(tick) * 0.003);
        scene.set_transform(room, shifted(drift, origin)).unwrap();
        let moved = controller.move_in_scene(&scene.query(), &mut character, [0.04 * x, -0.06, 0.04 * z]).unwrap();
        let [x, y, z] = character.position();
        [x - origin[0], y - origin[1], z - origin[2], moved.turned.into()]
    };
    (0..).zip(queries[..20].iter().flat_map(|query| [query.motion; 15])).map(tick).collect()
}

pub(super) fn hot_paths(torture: &mut Torture) {
    let queries = queries();
    let mut turns = queries.iter().cycle();
    let mut next = || turns.next().unwrap();
    let rock = Arc::new(bvh(&cuboid([-0.3; 3], [0.3; 3])));
    let tree = bvh(&level(1));
    torture.run("all hits", || tree.raycast_all(&next().ray, |hit| _ = black_box(hit)));
    torture.run("signed distance", || tree.signed_distance(next().motion, f32::INFINITY));
    torture.run("boxes", || (tree.intersects_obb(&next().obb), tree.sweep_obb(&next().obb, next().motion)));
    torture.run("meshes", || {
        (tree.intersects_mesh(&rock, next().transform), tree.closest_to_mesh(&rock, next().transform, 1.0))
    });
    torture.run("own walk", || {
        tree.root().children().flat_map(|node| node.children()).flat_map(|node| node.triangles()).count()
    });

    // A clone has the room that its original had. It is emptied and filled to the brim on every call.
    let mut scene = scene([0.0; 3]).clone();
    let mut ids: Vec<_> = scene.ids().skip(1).collect();
    torture.run("instances come, move and go", || {
        ids.iter().for_each(|&id| _ = scene.remove(id).unwrap());
        for id in &mut ids {
            *id = scene.insert(rock.clone(), next().transform).unwrap();
            scene.set_transform(*id, next().transform).unwrap();
            scene.set_tree(*id, rock.clone()).unwrap();
        }
    });
    let query = scene.query().with_filter(&|id| id.index() != 7);
    torture.run("scene rays", || (query.raycast(&next().ray), query.intersects_ray(&next().ray)));
    torture.run("scene signed distance", || query.signed_distance(next().motion, f32::INFINITY));
    torture.run("scene capsules", || {
        (query.capsule_push(&next().capsule), query.sweep_capsule(&next().capsule, next().motion))
    });
    torture.run("scene boxes", || (query.intersects_obb(&next().obb), query.sweep_obb(&next().obb, next().motion)));
    torture.run("scene meshes", || {
        (query.intersects_mesh(&rock, next().transform), query.closest_to_mesh(&rock, next().transform, 1.0))
    });
    torture.run("instances in a box", || query.instances_in(&rock.bounds(), |id| _ = black_box(id)));

    let room = scene.ids().next().unwrap();
    let controller = CharacterController::new(CharacterOptions::default()).unwrap();
    let mut character = Character::new([0.0, 0.5, 0.0]).unwrap();
    let mut angle = 0.0;
    torture.run("riding character", || {
        angle += 0.01;
        scene.set_transform(room, Transform::IDENTITY.with_axis_angle(UP, angle)).unwrap();
        let [x, _, z] = next().motion;
        controller.move_in_scene(&scene.query(), &mut character, [0.1 * x, -0.3, 0.1 * z])
    });
}
