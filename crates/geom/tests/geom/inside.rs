//! All the hits of a ray, inside and outside, and walks of the user's own.

use lite_geom::{BvhNode, InstructionSet, Transform};

use crate::assert_near;
use crate::oracle::{placed, point_to_soup, ray_to_triangle, winding_number};
use crate::scenes::{Dice, Point, Soup, bvh, cuboid, ground, level, litter};

#[test]
fn all_the_hits_of_a_ray_match_brute_force() {
    InstructionSet::with_each(|_| {
        let soup = [level(1), litter(200, 2)].concat();
        let tree = bvh(&soup);
        let mut dice = Dice::new(4);
        let mut total = 0;
        for _ in 0..300 {
            let ray = dice.ray(&soup).with_max_distance(dice.between(0.0, 30.0)).unwrap();
            let mut hits = Vec::new();
            tree.raycast_all(&ray, |hit| hits.push(hit));
            hits.sort_by_key(|hit| hit.triangle);
            let each = soup.iter().map(|triangle| ray_to_triangle(ray.origin(), ray.direction(), triangle));
            let want: Vec<_> = (0..).zip(each).filter_map(|(number, at)| Some((number, at? as f32))).collect();
            let want: Vec<_> = want.into_iter().filter(|&(_, at)| at <= ray.max_distance()).collect();
            assert_eq!(hits.len(), want.len());
            for (hit, (number, distance)) in hits.iter().zip(want) {
                assert_eq!(hit.triangle, number);
                assert_near([hit.distance], [distance], 1e-5);
            }
            if let Some(first) = tree.raycast(&ray) {
                let same = hits.iter().find(|hit| hit.triangle == first.triangle).unwrap();
                assert_eq!((same.normal, same.front_face), (first.normal, first.front_face));
                assert_near(same.weights, first.weights, 1e-3);
            }
            total += hits.len();
        }
        assert!(total > 300, "only {total} hits");
    });
}

#[test]
fn inside_and_signed_distance_match_solid_angles() {
    let mut dice = Dice::new(6);
    // Solids that overlap, and a hollow in the largest.
    let mut soup = cuboid([-2.0; 3], [2.0; 3]);
    soup.extend(cuboid([-1.0; 3], [1.0; 3]).into_iter().map(|[a, b, c]| [a, c, b]));
    for _ in 0..20 {
        let transform = dice.transform(3.0);
        soup.extend(placed(&cuboid([-0.5; 3], [0.5; 3]), &transform.with_scale(transform.scale.map(f32::abs))));
    }
    let tree = bvh(&soup);
    let mut inside = 0;
    for _ in 0..2000 {
        let point = dice.point(3.5);
        let is_inside = winding_number(&soup, point).abs() > 0.5;
        assert_eq!(tree.contains_point(point), Ok(is_inside));
        let want = point_to_soup(point, &soup).min(0.5) as f32;
        assert_near([tree.signed_distance(point, 0.5).unwrap()], [if is_inside { -want } else { want }], 1e-6);
        inside += usize::from(is_inside);
    }
    assert!((300..1700).contains(&inside), "{inside}");
}

#[test]
fn a_ray_through_edges_and_corners_crosses_a_surface_once() {
    // A slab between two rough sheets. Every point lies under a corner or an edge of both, or of the rim.
    let sheet = |y: f64, seed| placed(&ground(6, 0.3, &mut Dice::new(seed)), &Transform::at([0.0, y, 0.0]));
    let bottom = sheet(0.0, 1).into_iter().map(|[a, b, c]| [a, c, b]);
    let slab = bvh(&bottom.chain(sheet(2.0, 2)).collect::<Soup>());
    for (x, z) in (-6..=6_i8).flat_map(|x| (-6..=6_i8).map(move |z| (x, z))) {
        let at = |y: f32| slab.contains_point([f32::from(x) / 2.0, y, f32::from(z) / 2.0]).unwrap();
        let is_on_rim = x.abs() == 6 || z.abs() == 6;
        assert!(!at(-1.0) && !at(3.0) && (at(1.0) || is_on_rim), "{x} {z}");
    }
    assert_eq!(bvh(&[]).signed_distance([0.0; 3], f32::INFINITY), Ok(f32::INFINITY));
}

#[test]
fn a_walk_finds_every_triangle_once_within_tight_boxes() {
    fn gather(node: BvhNode<'_>) -> Vec<(u32, [Point; 3])> {
        assert!(node.children().count() == 0 || node.triangles().count() == 0);
        let own = node.triangles().map(|(number, triangle)| (number, triangle.corners()));
        let all: Vec<_> = own.chain(node.children().flat_map(gather)).collect();
        let corners: Soup = all.iter().map(|one| one.1).collect();
        let extreme = |start, pick: fn(f32, f32) -> f32| {
            [0, 1, 2].map(|axis| corners.as_flattened().iter().map(|corner| corner[axis]).fold(start, pick))
        };
        assert_eq!(node.bounds().min(), extreme(f32::INFINITY, f32::min));
        assert_eq!(node.bounds().max(), extreme(f32::NEG_INFINITY, f32::max));
        all
    }
    for soup in [level(1), litter(1, 1), Soup::new()] {
        let mut found = gather(bvh(&soup).root());
        found.sort_by_key(|one| one.0);
        assert_eq!(found, (0..).zip(soup).collect::<Vec<_>>());
    }
}
