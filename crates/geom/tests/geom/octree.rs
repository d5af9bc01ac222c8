use std::collections::HashSet;

use lite_geom::three::{Octree, OctreeOptions, triangle_sphere_intersect};
use lite_geom::{Capsule, Mesh, MeshError, Ray, SceneError, SceneNode, Sphere, Triangle, world_triangles};

use crate::assert_near;
use crate::oracle::{Exact, dot, exact, ray_to_triangle};
use crate::scenes::{Dice, Point, Soup, cuboid, floor, ground, level, litter, mesh, offset};
use crate::three_shapes::{T, survives_clipping};

fn octree(soup: &[[Point; 3]]) -> Octree {
    Octree::from_mesh(&mesh(soup), OctreeOptions::default())
}

fn leaves(octree: &Octree) -> Vec<(u32, Vec<u32>)> {
    let mut leaves = Vec::new();
    octree.for_each_leaf(|depth, triangles| leaves.push((depth, triangles.to_vec())));
    leaves
}

pub(crate) fn fan(count: usize) -> Soup {
    let rim = |spoke: usize| (spoke % count) as f32 / count as f32 * std::f32::consts::TAU;
    let at = |spoke: usize| [4.0 * rim(spoke).sin(), 0.0, 4.0 * rim(spoke).cos()];
    (0..count).map(|spoke| [[0.0; 3], at(spoke), at(spoke + 1)]).collect()
}

struct PlainLeaf {
    depth: u32,
    min: Exact,
    max: Exact,
    triangles: Vec<u32>,
}

/// three.js's rules, by plain recursion and polygon clipping.
fn plain_leaves(soup: &Soup, parent: &PlainLeaf, options: OctreeOptions) -> Vec<PlainLeaf> {
    let child = |octant: usize| {
        let half = [0, 1, 2].map(|axis| (parent.max[axis] - parent.min[axis]) / 2.0);
        let min = [0, 1, 2].map(|axis| parent.min[axis] + half[axis] * (octant >> (2 - axis) & 1) as f64);
        let max = [0, 1, 2].map(|axis| min[axis] + half[axis]);
        let touches = |&number: &u32| survives_clipping(soup[number as usize], min, max.map(|x| x + 1e-12));
        PlainLeaf {
            depth: parent.depth + 1,
            min,
            max,
            triangles: parent.triangles.iter().rev().copied().filter(touches).collect(),
        }
    };
    let is_cut = |child: &PlainLeaf| {
        child.triangles.len() > options.triangles_per_leaf as usize && child.depth <= options.max_level
    };
    let children = (0..8).map(child).filter(|child| !child.triangles.is_empty());
    children.flat_map(|child| if is_cut(&child) { plain_leaves(soup, &child, options) } else { vec![child] }).collect()
}

fn plain_tree(soup: &Soup, options: OctreeOptions) -> Vec<PlainLeaf> {
    let bounds = crate::scenes::bvh(soup).bounds();
    let min = exact(bounds.min()).map(|x| x - 0.01);
    let max = exact(bounds.max());
    plain_leaves(soup, &PlainLeaf { depth: 0, min, max, triangles: (0..soup.len() as u32).collect() }, options)
}

#[test]
fn leaves_match_plain_recursion_under_any_limits() {
    let defaults = OctreeOptions::default();
    for options in [
        defaults.with_max_level(6),
        defaults.with_triangles_per_leaf(2).with_max_level(1),
        defaults.with_triangles_per_leaf(24),
    ] {
        for soup in [level(1), litter(200, 2)] {
            let want: Vec<_> =
                plain_tree(&soup, options).into_iter().map(|leaf| (leaf.depth, leaf.triangles)).collect();
            assert_eq!(leaves(&Octree::from_mesh(&mesh(&soup), options)), want);
        }
    }
}

#[test]
fn candidates_come_once_each_in_leaf_order_however_many() {
    let mut dice = Dice::new(3);
    let soup = ground(56, 0.4, &mut dice);
    let tree = octree(&soup);
    let plain = plain_tree(&soup, OctreeOptions::default());
    let candidates = |meets: &dyn Fn(&PlainLeaf) -> bool| {
        let mut seen = HashSet::new();
        let entries = plain.iter().filter(|leaf| meets(leaf)).flat_map(|leaf| leaf.triangles.clone());
        entries.filter(|&triangle| seen.insert(triangle)).collect::<Vec<_>>()
    };
    for radius in [0.3, 1.0, 5.0, 35.0, 99.0].repeat(6) {
        let center = dice.near(&soup, 1.0);
        let direction = dice.direction();
        let gaps = |leaf: &PlainLeaf| {
            [0, 1, 2].map(|i| (leaf.min[i] - exact(center)[i]).max(exact(center)[i] - leaf.max[i]).max(0.0))
        };
        let mut by_sphere = Vec::new();
        let mut by_capsule = Vec::new();
        let mut by_ray = Vec::new();
        tree.sphere_triangles(&Sphere::new(center, radius).unwrap(), |triangle| by_sphere.push(triangle));
        tree.capsule_triangles(&Capsule::new(center, center, radius).unwrap(), |triangle| by_capsule.push(triangle));
        tree.ray_triangles(&Ray::new(center, direction).unwrap(), |triangle| by_ray.push(triangle));
        assert_eq!(by_sphere, candidates(&|leaf| dot(gaps(leaf), gaps(leaf)).sqrt() <= radius.into()));
        assert_eq!(by_capsule, candidates(&|leaf| gaps(leaf).iter().all(|&gap| gap < radius.into())));
        let is_crossed = |leaf: &PlainLeaf| {
            survives_clipping([center, center, offset(center, direction, 200.0)], leaf.min, leaf.max)
        };
        assert_eq!(by_ray, candidates(&is_crossed));
    }
}

#[test]
fn a_push_is_the_sum_of_the_candidates_pushes() {
    let soup = level(2);
    let mut dice = Dice::new(4);
    let mut hits = 0;
    let tree = octree(&soup);
    for _ in 0..300 {
        let start = dice.near(&soup, 0.5);
        let mut touched = false;
        let sphere = Sphere::new(start, 0.4).unwrap();
        let mut center = start;
        tree.sphere_triangles(&sphere, |number| {
            let contact =
                triangle_sphere_intersect(&Sphere::new(center, 0.4).unwrap(), &tree.triangles()[number as usize]);
            center = contact.map_or(center, |contact| offset(center, contact.normal, contact.depth));
            touched |= contact.is_some();
        });
        let push = tree.sphere_intersect(&sphere);
        assert_eq!(push.is_some(), touched);
        assert_near(push.map_or([0.0; 3], |push| push.offset()), offset(center, start, -1.0), 1e-4);
        hits += usize::from(touched);
    }
    assert!(hits > 100);
}

#[test]
fn rays_find_the_nearest_front() {
    let soup = level(3);
    let mut dice = Dice::new(5);
    let tree = octree(&soup);
    for _ in 0..1000 {
        let ray = dice.ray(&soup);
        let fronts =
            tree.triangles().iter().filter(|triangle| dot(exact(triangle.normal()), exact(ray.direction())) < 0.0);
        let want =
            fronts.filter_map(|one| ray_to_triangle(ray.origin(), ray.direction(), &one.corners())).reduce(f64::min);
        assert_near([tree.ray_intersect(&ray).map_or(-1.0, |hit| hit.distance)], [want.unwrap_or(-1.0) as f32], 1e-5);
    }
}

#[test]
fn an_inner_edge_pushes_sideways_as_in_three_js() {
    let pushes = [-0.1, 0.1]
        .map(|x| octree(&floor(4.0)).capsule_intersect(&Capsule::new([x, 0.25, 0.0], [x, 1.25, 0.0], 0.5).unwrap()));
    assert!(pushes.iter().any(|push| (push.unwrap().normal[0].abs() - 0.18).abs() < 0.01), "{pushes:?}");
}

#[test]
fn cubes_of_every_size_keep_their_upper_faces() {
    let down = |half: f32| Ray::new([0.25 * half, 3.0 * half, 0.5 * half], [0.0, -1.0, 0.0]).unwrap();
    let hit = octree(&cuboid([-1.0; 3], [1.0; 3])).ray_intersect(&down(1.0)).unwrap();
    assert_eq!((hit.distance, hit.position), (2.0, [0.25, 1.0, 0.5]));
    for half in (1..=200).map(|size| size as f32 * 0.37) {
        let cube = octree(&cuboid([-half; 3], [half; 3]));
        assert_eq!(leaves(&cube).into_iter().flat_map(|(_, triangles)| triangles).collect::<HashSet<_>>().len(), 12);
        assert_near([cube.ray_intersect(&down(half)).unwrap().distance], [2.0 * half], 1e-4);
    }
}

#[test]
fn copies_and_fans_stay_within_the_budget() {
    let down = Ray::new([0.5, 1.0, 1.0], [0.0, -1.0, 0.0]).unwrap();
    for (soup, is_truncated) in [(vec![T; 9], true), (vec![T; 3000], true), (fan(9), false), (fan(5000), true)] {
        let tree = octree(&soup);
        let leaves = leaves(&tree);
        assert!(leaves.iter().map(|(_, triangles)| triangles.len()).sum::<usize>() <= 262_144 + 128 * soup.len());
        assert_eq!((tree.is_truncated(), tree.ray_intersect(&down).unwrap().distance), (is_truncated, 1.0));

        let deepest = leaves.iter().map(|(depth, _)| *depth).max().unwrap();
        assert_eq!(deepest == 17, !is_truncated);
        let shallower = Octree::from_mesh(&mesh(&soup), OctreeOptions::default().with_max_level(deepest - 1));
        assert!(!shallower.is_truncated() && self::leaves(&shallower) == leaves);
    }
}

#[test]
fn a_lower_limit_of_entries_stops_the_splitting_sooner() {
    let tree = Octree::from_mesh(&mesh(&[T; 9]), OctreeOptions::default().with_max_entries(500));
    let entries: usize = leaves(&tree).iter().map(|(_, triangles)| triangles.len()).sum();
    assert!(tree.is_truncated() && (9..=500).contains(&entries), "{entries}");
}

#[test]
fn queries_see_the_last_build() {
    let mut tree = Octree::default();
    let sphere = Sphere::new([1.0, 0.25, 1.0], 0.5).unwrap();
    tree.build();
    tree.add_triangle(Triangle::new(T).unwrap()).unwrap();
    assert_eq!(tree.sphere_intersect(&sphere), None);
    tree.build();
    assert_eq!(tree.sphere_intersect(&sphere).unwrap().offset(), [0.0, 0.25, 0.0]);
    assert_eq!((tree.bounds().min(), tree.bounds().max()), ([-0.01; 3], [4.0, 0.0, 4.0]));
    tree.clear();
    assert!(tree.sphere_intersect(&sphere).is_none() && tree.triangles().is_empty() && tree.bounds().is_empty());
}

type Row<'a> = ([[f32; 4]; 4], u32, &'a [usize]);

/// Each node has the triangle `T`, a transform, layers and children.
#[derive(Clone, Copy)]
struct Node<'a>(&'a [Row<'a>], usize);

impl SceneNode for Node<'_> {
    fn local_transform(&self) -> [[f32; 4]; 4] {
        self.0[self.1].0
    }
    fn meshes(&self) -> impl Iterator<Item = Result<Mesh<'_>, MeshError>> {
        std::iter::once(Mesh::indexed(&T, &[0, 1, 2]))
    }
    fn children(&self) -> impl Iterator<Item = Self> {
        self.0[self.1].2.iter().map(|&child| Node(self.0, child))
    }
    fn layers(&self) -> u32 {
        self.0[self.1].1
    }
    fn parent_world_transform(&self) -> [[f32; 4]; 4] {
        placed(1.0, [0.0, 100.0, 0.0])
    }
}

fn placed(scale: f32, [x, y, z]: Point) -> [[f32; 4]; 4] {
    [[scale, 0.0, 0.0, 0.0], [0.0, scale, 0.0, 0.0], [0.0, 0.0, scale, 0.0], [x, y, z, 1.0]]
}

#[test]
fn a_hierarchy_is_read_depth_first_in_world_space_by_layer() {
    let nodes: [(_, _, &[usize]); 4] = [
        (placed(2.0, [1.0, 0.0, 0.0]), 0b01, &[1, 3]),
        (placed(1.0, [0.0, 1.0, 0.0]), 0b10, &[2]),
        (placed(0.5, [0.0, 0.0, 1.0]), 0b11, &[]),
        (placed(1.0, [5.0, 0.0, 0.0]), 0b01, &[]),
    ];
    let last_corners = |options| {
        let tree = Octree::from_graph_node(&Node(&nodes, 0), options).unwrap();
        tree.triangles().iter().map(|triangle| triangle.corners()[2]).collect::<Vec<_>>()
    };
    assert_eq!(last_corners(OctreeOptions::default()), [[9.0, 100.0, 0.0], [5.0, 102.0, 2.0], [19.0, 100.0, 0.0]]);
    assert_eq!(last_corners(OctreeOptions::default().with_layers(0b10)), [[9.0, 102.0, 0.0], [5.0, 102.0, 2.0]]);
}

#[test]
fn a_faulty_hierarchy_names_the_node_and_adds_nothing() {
    let still = placed(1.0, [0.0; 3]);
    let fault = |matrix, children: &[usize]| {
        let mut tree = Octree::default();
        let nodes = [(still, 1, &[1][..]), (matrix, 1, children)];
        let error = tree.add_graph_node(&Node(&nodes, 0)).unwrap_err();
        assert!(tree.triangles().is_empty() && world_triangles(&Node(&nodes, 0), 1) == Err(error));
        error
    };
    assert_eq!(fault(placed(f32::NAN, [0.0; 3]), &[]), SceneError::Transform { node: 1 });
    assert_eq!(
        fault(placed(1e30, [0.0; 3]), &[]),
        SceneError::Mesh { node: 1, error: MeshError::Vertex { vertex: 1 } }
    );
    assert_eq!(fault(still, &[0]), SceneError::TooDeep { node: 256 });
}
