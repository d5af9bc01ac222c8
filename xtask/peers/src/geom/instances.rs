//! A scene of instances. obvhs and parry3d have none ready made, so each gets the two levels that its own parts make.

use std::hint::black_box;
use std::sync::Arc;
use std::time::Duration;

use lite_bench::{Case, Peer, Rounds, Unit};
use lite_geom::{Bvh, InstanceId, Mesh, Scene, Transform};
use obvhs::bvh2::builder::build_bvh2;
use obvhs::cwbvh::{CwBvh, builder::build_cwbvh};
use obvhs::{BvhBuildParams, ray::RayHit, rt_triangle::RtTriangle};
use parry3d::glamx::{Affine3A, Quat, Vec3, Vec3A};
use parry3d::partitioning::{BvhBuildStrategy, BvhWorkspace};
use parry3d::query::RayCast;

use super::rays::{cwbvh, obvhs_ray};
use super::world::World;
use super::{RAYS, time_each, trimesh};

fn our_scene(world: &World) -> (Scene, Vec<InstanceId>) {
    let build = |triangles: &Vec<[_; 3]>| Arc::new(Bvh::new(&Mesh::unindexed(triangles.as_flattened()).unwrap()));
    let trees: Vec<_> = world.meshes.iter().map(build).collect();
    let mut scene = Scene::with_capacity(world.instances.len());
    let ids = world.instances.iter().map(|&(mesh, at)| scene.insert(trees[mesh].clone(), at).unwrap()).collect();
    (scene, ids)
}

/// What a peer keeps of the instances: the way into each one's space, and its mesh.
struct Placed {
    instances: Vec<(Affine3A, usize)>,
    mesh_bounds: Vec<[Vec3A; 2]>,
    bounds: Vec<[Vec3A; 2]>,
}

impl Placed {
    fn new(world: &World) -> Self {
        let bounds_of = |triangles: &Vec<[[f32; 3]; 3]>| {
            let corners = || triangles.as_flattened().iter().map(|&corner| Vec3A::from(corner));
            [corners().fold(Vec3A::MAX, Vec3A::min), corners().fold(Vec3A::MIN, Vec3A::max)]
        };
        let mut placed = Self {
            instances: world.instances.iter().map(|&(mesh, _)| (Affine3A::IDENTITY, mesh)).collect(),
            mesh_bounds: world.meshes.iter().map(bounds_of).collect(),
            bounds: Vec::new(),
        };
        placed.bounds = world.instances.iter().enumerate().map(|(index, (_, at))| placed.set(index, at)).collect();
        placed
    }

    /// Moves an instance, and returns its bounds.
    fn set(&mut self, index: usize, at: &Transform) -> [Vec3A; 2] {
        let to_world = to_world(at);
        self.instances[index].0 = to_world.inverse();
        let [min, max] = self.mesh_bounds[self.instances[index].1];
        let center = to_world.transform_point3a(0.5 * (min + max));
        let extent = to_world.matrix3.abs() * (0.5 * (max - min));
        [center - extent, center + extent]
    }

    fn parry_tree(&self) -> parry3d::partitioning::Bvh {
        let boxes: Vec<_> = self.bounds.iter().copied().map(parry_box).collect();
        parry3d::partitioning::Bvh::from_leaves(BvhBuildStrategy::Binned, &boxes)
    }

    fn obvhs_boxes(&self) -> Vec<obvhs::aabb::Aabb> {
        self.bounds.iter().copied().map(obvhs_box).collect()
    }
}

fn to_world(at: &Transform) -> Affine3A {
    let position = Vec3::from(at.position.map(|x| x as f32));
    Affine3A::from_scale_rotation_translation(at.scale.into(), Quat::from_array(at.rotation), position)
}

fn parry_box([min, max]: [Vec3A; 2]) -> parry3d::bounding_volume::Aabb {
    parry3d::bounding_volume::Aabb::new(min.into(), max.into())
}

fn obvhs_box([min, max]: [Vec3A; 2]) -> obvhs::aabb::Aabb {
    obvhs::aabb::Aabb::new(min.to_array().into(), max.to_array().into())
}

/// At its best for rays: both levels by the slowest build, and everything in the trees' order.
struct TwoCwBvhs {
    top: CwBvh,
    instances: Vec<(Affine3A, usize)>,
    meshes: Vec<(CwBvh, Vec<RtTriangle>)>,
    rays: Vec<obvhs::ray::Ray>,
}

impl TwoCwBvhs {
    fn new(world: &World) -> Self {
        let placed = Placed::new(world);
        // An instance costs far more than a box, so each gets a leaf of its own.
        let options = BvhBuildParams { max_prims_per_leaf: 1, ..BvhBuildParams::very_slow_build() };
        let top = build_cwbvh(&placed.obvhs_boxes(), options, &mut Duration::default());
        Self {
            instances: top.primitive_indices.iter().map(|&index| placed.instances[index as usize]).collect(),
            top,
            meshes: world.meshes.iter().map(|triangles| cwbvh(triangles)).collect(),
            rays: world.rays.iter().map(obvhs_ray).collect(),
        }
    }

    fn enter(&self, ray: &obvhs::ray::Ray, index: usize) -> (obvhs::ray::Ray, &(CwBvh, Vec<RtTriangle>)) {
        let (to_local, mesh) = &self.instances[index];
        let origin = to_local.transform_point3a(ray.origin.to_array().into()).to_array();
        let direction = to_local.transform_vector3a(ray.direction.to_array().into()).to_array();
        (obvhs::ray::Ray::new(origin.into(), direction.into(), 0.0, ray.tmax), &self.meshes[*mesh])
    }

    fn nearest(&self, ray: obvhs::ray::Ray) -> Option<f32> {
        let mut hit = RayHit::none();
        let is_hit = self.top.ray_traverse(ray, &mut hit, |ray, index| {
            let (ray, (tree, triangles)) = self.enter(ray, index);
            let mut hit = RayHit::none();
            tree.ray_traverse(ray, &mut hit, |ray, index| triangles[index].intersect(ray));
            hit.t
        });
        is_hit.then_some(hit.t)
    }

    fn misses(&self, ray: obvhs::ray::Ray) -> bool {
        self.top.ray_traverse_miss(ray, |ray, index| {
            let (ray, (tree, triangles)) = self.enter(ray, index);
            if tree.ray_traverse_miss(ray, |ray, index| triangles[index].intersect(ray)) { f32::INFINITY } else { 0.0 }
        })
    }
}

/// Makes sure that a peer does our work: nearly every ray must get our answer.
fn check_agreement(world: &World, agrees: impl Fn(usize, Option<f32>) -> bool) {
    let (scene, _) = our_scene(world);
    let ours = world.rays.iter().map(|ray| scene.query().raycast(ray).map(|(_, hit)| hit.distance));
    let differing = ours.enumerate().filter(|&(number, distance)| !agrees(number, distance)).count();
    assert!(differing < RAYS / 1000, "the peer answers {differing} rays differently");
}

fn is_near(ours: Option<f32>, theirs: Option<f32>) -> bool {
    (ours.unwrap_or(-1.0) - theirs.unwrap_or(-1.0)).abs() < 0.01
}

/// Adds Embree, with its own instances, to the cases of nearest and of any-hit rays.
#[cfg(feature = "embree")]
fn beside_embree([nearest, any]: [Case; 2], mode: super::embree::Mode) -> [Case; 2] {
    use super::embree::{Device, LEVEL};

    let build = move |world: &World| {
        let device = Device::new(mode);
        let meshes: Vec<_> = world.meshes.iter().map(|triangles| device.mesh(triangles)).collect();
        device.instances(world.instances.iter().map(|(mesh, at)| (&meshes[*mesh], to_world(at).to_cols_array())))
    };
    let their_nearest = Peer::native(mode.name(), move |rounds| {
        let world = World::new();
        let scene = build(&world);
        check_agreement(&world, |number, ours| is_near(ours, scene.nearest(&world.rays[number]).distance()));
        time_each(rounds.at_level(LEVEL), &world.rays, |ray| scene.nearest(ray));
    });
    let their_any = Peer::native(mode.name(), move |rounds| {
        let world = World::new();
        let scene = build(&world);
        check_agreement(&world, |number, ours| ours.is_some() == scene.is_hit(&world.rays[number]));
        time_each(rounds.at_level(LEVEL), &world.rays, |ray| scene.is_hit(ray));
    });
    [nearest.beside(their_nearest.target(1.0)), any.beside(their_any.target(1.0))]
}

fn rays() -> [Case; 2] {
    let rate = || Unit::millions_per_second("rays", RAYS);
    let nearest = Case::new("nearest rays, 10,000 instances", rate(), |rounds| {
        let world = World::new();
        let (scene, _) = our_scene(&world);
        time_each(rounds, &world.rays, |ray| scene.query().raycast(ray));
    });
    let obvhs_nearest = Peer::native("obvhs, two CWBVH levels", |rounds| {
        let world = World::new();
        let peer = TwoCwBvhs::new(&world);
        check_agreement(&world, |number, ours| is_near(ours, peer.nearest(peer.rays[number])));
        time_each(rounds, &peer.rays, |&ray| peer.nearest(ray));
    });
    let parry_nearest = Peer::native("parry3d, Bvh of TriMesh", |rounds| {
        let world = World::new();
        let placed = Placed::new(&world);
        let top = placed.parry_tree();
        let meshes: Vec<_> = world.meshes.iter().map(|triangles| trimesh(triangles)).collect();
        let cast = |ray: &lite_geom::Ray| {
            let ray = parry3d::query::Ray::new(ray.origin().into(), ray.direction().into());
            top.cast_ray(&ray, f32::MAX, |index, limit| {
                let (to_local, mesh) = &placed.instances[index as usize];
                let local = parry3d::query::Ray::new(
                    to_local.transform_point3(ray.origin),
                    to_local.transform_vector3(ray.dir),
                );
                meshes[*mesh].cast_local_ray(&local, limit, false)
            })
        };
        check_agreement(&world, |number, ours| is_near(ours, cast(&world.rays[number]).map(|hit| hit.1)));
        time_each(rounds, &world.rays, cast);
    });
    let any = Case::new("any-hit rays, 10,000 instances", rate(), |rounds| {
        let world = World::new();
        let (scene, _) = our_scene(&world);
        time_each(rounds, &world.rays, |ray| scene.query().intersects_ray(ray));
    });
    let obvhs_any = Peer::native("obvhs, two CWBVH levels", |rounds| {
        let world = World::new();
        let peer = TwoCwBvhs::new(&world);
        check_agreement(&world, |number, ours| ours.is_none() == peer.misses(peer.rays[number]));
        time_each(rounds, &peer.rays, |&ray| peer.misses(ray));
    });
    [nearest.beside(obvhs_nearest.target(1.5)).beside(parry_nearest.target(1.5)), any.beside(obvhs_any.target(1.5))]
}

fn time_frames(rounds: Rounds, world: &World, mut apply: impl FnMut(&[(usize, Transform)])) {
    let frames = world.frames();
    let mut turns = frames.iter().cycle();
    rounds.repeat(|| apply(black_box(turns.next().unwrap())));
}

fn moves() -> Case {
    let ours = Case::new("move 1,000 of 10,000 instances", Unit::milliseconds("frame", 1), |rounds| {
        let world = World::new();
        let (mut scene, ids) = our_scene(&world);
        time_frames(rounds, &world, |frame| {
            frame.iter().for_each(|&(index, at)| scene.set_transform(ids[index], at).unwrap());
        });
    });
    let parry = Peer::native("parry3d, update and refit", |rounds| {
        let world = World::new();
        let mut placed = Placed::new(&world);
        let mut top = placed.parry_tree();
        let mut workspace = BvhWorkspace::default();
        time_frames(rounds, &world, |frame| {
            for (index, at) in frame {
                top.insert_or_update_partially(parry_box(placed.set(*index, at)), *index as u32, 0.0);
            }
            top.refit(&mut workspace);
        });
    });
    let obvhs = Peer::native("obvhs, Bvh2 move_primitive", |rounds| {
        let world = World::new();
        let mut placed = Placed::new(&world);
        let options = BvhBuildParams { max_prims_per_leaf: 1, ..BvhBuildParams::medium_build() };
        let mut top = build_bvh2(&placed.obvhs_boxes(), options, &mut Duration::default());
        time_frames(rounds, &world, |frame| {
            for (index, at) in frame {
                top.move_primitive(obvhs_box(placed.set(*index, at)), *index as u32);
            }
        });
    });
    ours.beside(parry).beside(obvhs)
}

/// What a walker's border costs: a row of 32 chunks, with all that stands on them, goes and comes.
fn streaming() -> Case {
    const ROW: usize = super::world::INSTANCES / 32;
    let ours = Case::new("stream a row of 10,000 instances", Unit::milliseconds("row", 1), |rounds| {
        let world = World::new();
        let (mut scene, mut ids) = our_scene(&world);
        let mut rows = (0..32).cycle();
        let mut trees = Vec::with_capacity(ROW);
        rounds.repeat(|| {
            let start = rows.next().unwrap() * ROW;
            trees.extend(ids[start..][..ROW].iter().map(|&id| scene.remove(id).unwrap()));
            for (index, tree) in (start..).zip(trees.drain(..)) {
                ids[index] = scene.insert(tree, world.instances[index].1).unwrap();
            }
        });
    });
    let parry = Peer::native("parry3d, remove and insert", |rounds| {
        let world = World::new();
        let mut placed = Placed::new(&world);
        let mut top = placed.parry_tree();
        let mut rows = (0..32).cycle();
        rounds.repeat(|| {
            let start = rows.next().unwrap() * ROW;
            (start..start + ROW).for_each(|index| top.remove(index as u32));
            for index in start..start + ROW {
                top.insert(parry_box(placed.set(index, &world.instances[index].1)), index as u32);
            }
        });
    });
    ours.beside(parry)
}

pub(super) fn cases() -> impl Iterator<Item = Case> {
    let rays = rays();
    #[cfg(feature = "embree")]
    let rays = super::embree::Mode::ALL.into_iter().fold(rays, beside_embree);
    rays.into_iter().chain([moves(), streaming()])
}
