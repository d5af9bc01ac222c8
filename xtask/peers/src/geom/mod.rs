use std::array::from_fn;
use std::hint::black_box;
use std::time::Duration;

use lite_bench::{Case, Peer, Rounds, Unit};
use lite_geom::three::{Octree, OctreeOptions};
use lite_geom::{Bvh, Capsule, Mesh, Ray, SeededRandom, Sphere};
use obvhs::{BvhBuildParams, cwbvh::builder::build_cwbvh_from_tris};
use parry3d::math::{Pose, Vector};
use parry3d::query::{self, PointQuery, ShapeCastOptions};
use parry3d::shape::{Ball, TriMesh};

#[cfg(feature = "embree")]
mod embree;
mod instances;
#[path = "../../../cases/src/conform/geom/ply.rs"]
mod ply;
mod rays;
mod world;

const RAYS: usize = 1 << 16;
const SHAPES: usize = 1 << 10;
/// Names a program that times three.js on the same queries.
const THREE: &str = "LITE_PEER_THREE";

type Point = [f32; 3];

/// A mesh and the queries that every side is asked.
struct Scene {
    triangles: Vec<[Point; 3]>,
    rays: Vec<Ray>,
    spheres: Vec<Sphere>,
    capsules: Vec<Capsule>,
    motions: Vec<Point>,
}

impl Scene {
    fn load(rounds: &Rounds, name: &str) -> Self {
        let file = std::fs::read(rounds.shared(&format!("reference/meshes/{name}.ply"))).unwrap();
        let triangles = ply::triangles(&file).unwrap();
        let along = |axis: usize| triangles.as_flattened().iter().map(move |corner| corner[axis]);
        let min: Point = from_fn(|axis| along(axis).fold(f32::MAX, f32::min));
        let size: Point = from_fn(|axis| along(axis).fold(f32::MIN, f32::max) - min[axis]);
        let radius = 0.01 * size.iter().map(|side| side * side).sum::<f32>().sqrt();

        let mut random = SeededRandom::new(1);
        let mut draw = || random.next_f64() as f32;
        let centroid = |mark: f32| -> Point {
            let [a, b, c] = triangles[(mark * (triangles.len() - 1) as f32) as usize];
            from_fn(|axis| (a[axis] + b[axis] + c[axis]) / 3.0)
        };
        let (mut spheres, mut capsules, mut motions) = (Vec::new(), Vec::new(), Vec::new());
        for _ in 0..SHAPES {
            let start = centroid(draw()).map(|x| x + radius * (3.0 * draw() - 1.5));
            spheres.push(Sphere::new(start, radius).unwrap());
            capsules.push(Capsule::new(start, start.map(|x| x + radius * (6.0 * draw() - 3.0)), radius).unwrap());
            motions.push(from_fn(|_| radius * (20.0 * draw() - 10.0)));
        }
        let ray = |number: usize| {
            let (origin, target): (Point, _) = (from_fn(|axis| min[axis] + size[axis] * draw()), centroid(draw()));
            let direction = if number.is_multiple_of(2) {
                from_fn(|axis| target[axis] - origin[axis])
            } else {
                from_fn(|_| draw() - 0.5)
            };
            Ray::new(origin, direction).unwrap()
        };
        let rays = (0..RAYS).map(ray).collect();
        Self { triangles, rays, spheres, capsules, motions }
    }

    fn mesh(&self) -> Mesh<'_> {
        Mesh::unindexed(self.triangles.as_flattened()).unwrap()
    }

    fn bvh(&self) -> Bvh {
        Bvh::new(&self.mesh())
    }

    fn octree(&self) -> Octree {
        Octree::from_mesh(&self.mesh(), OctreeOptions::default())
    }

    fn trimesh(&self) -> TriMesh {
        trimesh(&self.triangles)
    }
}

fn trimesh(triangles: &[[Point; 3]]) -> TriMesh {
    let vertices = triangles.as_flattened().iter().map(|&corner| corner.into()).collect();
    TriMesh::new(vertices, (0..triangles.len() as u32).map(|n| [3 * n, 3 * n + 1, 3 * n + 2]).collect()).unwrap()
}

fn obvhs_triangles(triangles: &[[Point; 3]]) -> Vec<obvhs::triangle::Triangle> {
    triangles.iter().map(|&[a, b, c]| obvhs::triangle::Triangle { v0: a.into(), v1: b.into(), v2: c.into() }).collect()
}

fn time_each<Q, A>(rounds: Rounds, queries: &[Q], mut answer: impl FnMut(&Q) -> A) {
    rounds.repeat(|| black_box(queries).iter().for_each(|query| _ = black_box(answer(query))));
}

fn parry_capsule(capsule: &Capsule) -> parry3d::shape::Capsule {
    parry3d::shape::Capsule::new(capsule.start().into(), capsule.end().into(), capsule.radius())
}

/// Makes the cases of one mesh.
#[derive(Clone, Copy)]
struct On(&'static str);

impl On {
    fn side(self, work: impl FnOnce(Rounds, &Scene) + 'static) -> impl FnOnce(Rounds) + 'static {
        move |rounds| {
            let scene = Scene::load(&rounds, self.0);
            work(rounds, &scene);
        }
    }

    fn case(self, name: &str, unit: Unit, ours: fn(Rounds, &Scene)) -> Case {
        Case::new(format!("{name}, {}", self.0), unit, self.side(ours))
    }

    fn peer(self, name: &'static str, work: impl FnOnce(Rounds, &Scene) + 'static) -> Peer {
        Peer::native(name, self.side(work))
    }

    fn build(self) -> Case {
        let build =
            self.case("tree build", Unit::milliseconds("build", 1), |rounds, scene| rounds.repeat(|| scene.bvh()));
        let their_build = self.peer("obvhs CWBVH, fastest_build", |rounds, scene| {
            let triangles = obvhs_triangles(&scene.triangles);
            rounds.repeat(|| {
                build_cwbvh_from_tris(&triangles, BvhBuildParams::fastest_build(), &mut Duration::default())
            });
        });
        build.beside(their_build.target(1.0))
    }

    fn shapes(self) -> [Case; 5] {
        let each = || Unit::microseconds("query", SHAPES);
        let sphere = self.case("sphere contact", each(), |rounds, scene| {
            let tree = scene.bvh();
            time_each(rounds, &scene.spheres, |sphere| tree.sphere_contact(sphere));
        });
        let their_sphere = self.peer("parry3d contact", |rounds, scene| {
            let mesh = scene.trimesh();
            time_each(rounds, &scene.spheres, |sphere| {
                let pose = Pose::from_translation(sphere.center().into());
                query::contact(&Pose::IDENTITY, &mesh, &pose, &Ball::new(sphere.radius()), 0.0)
            });
        });
        // A bounded projection gives the same contact by another route.
        let their_projection = self.peer("parry3d point projection", |rounds, scene| {
            let mesh = scene.trimesh();
            time_each(rounds, &scene.spheres, |sphere| {
                mesh.project_local_point_with_max_dist(sphere.center().into(), false, sphere.radius())
            });
        });
        let capsule = self.case("capsule contact", each(), |rounds, scene| {
            let tree = scene.bvh();
            time_each(rounds, &scene.capsules, |capsule| tree.capsule_contact(capsule));
        });
        let their_capsule = self.peer("parry3d contact", |rounds, scene| {
            let mesh = scene.trimesh();
            time_each(rounds, &scene.capsules, |capsule| {
                query::contact(&Pose::IDENTITY, &mesh, &Pose::IDENTITY, &parry_capsule(capsule), 0.0)
            });
        });
        let sweep = self.case("capsule sweep", each(), |rounds, scene| {
            let tree = scene.bvh();
            time_each(rounds, &approaches(scene), |(capsule, motion)| tree.sweep_capsule(capsule, *motion));
        });
        let their_sweep = self.peer("parry3d cast_shapes", |rounds, scene| {
            let (mesh, still, options) =
                (scene.trimesh(), Pose::IDENTITY, ShapeCastOptions::with_max_time_of_impact(1.0));
            time_each(rounds, &approaches(scene), |(capsule, motion)| {
                query::cast_shapes(
                    &still,
                    Vector::ZERO,
                    &mesh,
                    &still,
                    (*motion).into(),
                    &parry_capsule(capsule),
                    options,
                )
            });
        });
        let refit = self.case("refit", Unit::milliseconds("refit", 1), |rounds, scene| {
            let (mut tree, mesh) = (scene.bvh(), scene.mesh());
            rounds.repeat(|| tree.refit(black_box(&mesh)));
        });
        let load = self.case("stored tree", Unit::milliseconds("load", 1), |rounds, scene| {
            let bytes = scene.bvh().to_bytes();
            rounds.repeat(|| Bvh::from_bytes(black_box(&bytes)));
        });
        let rebuild = || Peer::ours("a new tree", self.side(|rounds, scene| rounds.repeat(|| scene.bvh())));
        [
            sphere.beside(their_sphere.target(2.0)).beside(their_projection.target(2.0)),
            capsule.beside(their_capsule.target(10.0)),
            sweep.beside(their_sweep.target(1.0)),
            refit.beside(rebuild()),
            load.beside(rebuild()),
        ]
    }

    fn octree(self) -> [Case; 4] {
        let each = || Unit::microseconds("query", SHAPES);
        let cases = [
            self.case("octree build", Unit::milliseconds("build", 1), |rounds, scene| {
                rounds.fresh(|| (), |()| scene.octree())
            }),
            self.case("octree ray", each(), |rounds, scene| {
                let octree = scene.octree();
                time_each(rounds, &scene.rays[..SHAPES], |ray| octree.ray_intersect(ray));
            }),
            self.case("octree sphere", each(), |rounds, scene| {
                let octree = scene.octree();
                time_each(rounds, &scene.spheres, |sphere| octree.sphere_intersect(sphere));
            }),
            self.case("octree capsule", each(), |rounds, scene| {
                let octree = scene.octree();
                time_each(rounds, &scene.capsules, |capsule| octree.capsule_intersect(capsule));
            }),
        ];
        cases.map(|case| case.beside(Peer::external("three.js in node", THREE).target(10.0)))
    }
}

/// Motions that end at the capsules, and so mostly start clear of the mesh and hit it.
fn approaches(scene: &Scene) -> Vec<(Capsule, Point)> {
    let mut approaches: Vec<_> = scene.capsules.iter().copied().zip(scene.motions.iter().copied()).collect();
    approaches.iter_mut().for_each(|(capsule, motion)| capsule.translate(motion.map(|x| -x)).unwrap());
    approaches
}

pub(crate) fn cases() -> Vec<Case> {
    let meshes = ["collision-world", "mountain", "scorpion"].map(On);
    let cases_on = |on: On| rays::cases(on).into_iter().chain([on.build()]).chain(on.shapes()).chain(on.octree());
    meshes.into_iter().flat_map(cases_on).chain(instances::cases()).collect()
}
