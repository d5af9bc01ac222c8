use lite_geom::{Bvh, InstructionSet, MeshError, Ray};

use crate::assert_near;
use crate::oracle::{dot, exact, ray_to_triangle, segment_to_triangle};
use crate::scenes::{Dice, Point, Soup, bvh, cuboid, floor, ground, level, litter, mesh, offset, quad};

fn assert_like_brute_force(tree: &Bvh, soup: &Soup, rays: usize) {
    let mut dice = Dice::new(1);
    let mut hits = 0;
    for _ in 0..rays {
        let ray = dice.ray(soup).with_max_distance([2.0, f32::INFINITY][dice.below(2)]).unwrap();
        let along = |triangle: &[Point; 3]| ray_to_triangle(ray.origin(), ray.direction(), triangle);
        let want = soup.iter().filter_map(along).filter(|&at| at <= ray.max_distance().into()).reduce(f64::min);
        let got = tree.raycast(&ray);
        assert_eq!((got.is_some(), tree.intersects_ray(&ray)), (want.is_some(), want.is_some()), "{ray:?}");
        let (Some(hit), Some(want)) = (got, want) else { continue };
        let [a, b, c] = soup[hit.triangle as usize];
        assert_near([hit.distance], [want as f32], 1e-3);
        assert_near(
            offset(offset(a.map(|x| x * hit.weights[0]), b, hit.weights[1]), c, hit.weights[2]),
            hit.point,
            1e-3,
        );
        assert!(dot(exact(hit.normal), exact(ray.direction())) <= 0.0);
        hits += 1;
    }
    assert!(hits > rays / 20, "only {hits} hits");
}

#[test]
fn rays_match_brute_force_at_every_level() {
    InstructionSet::with_each(|_| {
        for soup in [level(1), litter(600, 2), floor(2.0)] {
            assert_like_brute_force(&bvh(&soup), &soup, 1000);
        }
    });
}

#[test]
fn a_ray_down_onto_a_cube_hits_at_two() {
    let cube = bvh(&cuboid([-1.0; 3], [1.0; 3]));
    let hit = cube.raycast(&Ray::new([0.25, 3.0, 0.5], [0.0, -1.0, 0.0]).unwrap()).unwrap();
    assert_eq!((hit.distance, hit.point, hit.normal, hit.front_face), (2.0, [0.25, 1.0, 0.5], [0.0, 1.0, 0.0], true));
    let hit = cube.raycast(&Ray::new([0.25, 0.0, 0.5], [0.0, 7.0, 0.0]).unwrap()).unwrap();
    assert_eq!((hit.distance, hit.normal, hit.front_face), (1.0, [0.0, -1.0, 0.0], false));
}

#[test]
fn the_limit_and_the_origin_are_included() {
    let floor = bvh(&floor(4.0));
    let reaches = |height: f32, limit: f32| {
        floor.intersects_ray(&Ray::new([1.0, height, 2.0], [0.0, -1.0, 0.0]).unwrap().with_max_distance(limit).unwrap())
    };
    assert!(reaches(2.0, 2.0) && reaches(0.0, 0.0));
    assert!(!reaches(2.0, 1.999) && !reaches(-0.001, 9.0));
}

#[test]
fn no_ray_slips_through_a_vertex_or_an_edge() {
    let mut dice = Dice::new(3);
    for (roughness, scale, shift) in
        [(0.0, 1.0, 0.0), (0.2, 1.0, 0.0), (0.0, 0.37, 1000.0), (0.2, 0.013, -7.7), (0.0, 900.1, 0.0)]
    {
        let soup: Soup =
            ground(24, roughness, &mut dice).iter().map(|t| t.map(|p| p.map(|x| x * scale + shift))).collect();
        let tree = bvh(&soup);
        let is_inner = |point: &Point| point.iter().all(|x| (x - shift).abs() < 11.5 * scale);
        for &[a, b, c] in soup.iter().filter(|triangle| triangle.iter().all(is_inner)) {
            for target in [a, offset(a, offset(b, a, -1.0), dice.between(0.0, 1.0)), offset(a, offset(c, a, -1.0), 0.5)]
            {
                for lean in [0.0, 1e-6, 0.5, 0.9] {
                    let height = [0.01, 1.0, 300.0][dice.below(3)] * scale;
                    let origin = offset(target, [dice.between(-lean, lean), 1.0, dice.between(-lean, lean)], height);
                    let ray = Ray::new(origin, offset(target, origin, -1.0)).unwrap();
                    assert!(tree.raycast(&ray).is_some() && tree.intersects_ray(&ray), "{ray:?}");
                }
            }
        }
    }
}

#[test]
fn a_ray_in_a_triangles_plane_or_through_a_line_misses() {
    let mut soup = floor(1.0);
    soup.push([[0.0, 2.0, 0.0], [1.0, 3.0, 0.0], [2.0, 4.0, 0.0]]);
    assert_eq!(bvh(&soup).raycast(&Ray::new([-3.0, 0.0, 0.2], [1.0, 0.0, 0.0]).unwrap()), None);
    assert_eq!(bvh(&soup).raycast(&Ray::new([0.5, 2.5, 3.0], [0.0, 0.0, -1.0]).unwrap()), None);
}

#[test]
fn a_hit_on_a_sliver_lies_on_it() {
    let mut dice = Dice::new(5);
    for width in [0.0, 1e-6, 1e-4] {
        let sliver = [[0.0, 2.0, 0.0], [1.0, 3.0, 1.0 + width], [3.0, 5.0, 3.0]];
        let tree = bvh(&[sliver]);
        let mut hits = 0;
        for _ in 0..2000 {
            let origin = [(); 3].map(|()| dice.between(-10.0, 10.0));
            let ray = Ray::new(origin, offset([1.5, 3.5, 1.5 + 0.3 * width], origin, -1.0)).unwrap();
            let Some(hit) = tree.raycast(&ray) else { continue };
            // The manual's bound: 1e-4 of the triangle's length.
            assert!(segment_to_triangle(hit.point, hit.point, &sliver) < 1e-4 * 27_f64.sqrt(), "{hit:?}");
            hits += 1;
        }
        assert!(hits > 100, "only {hits} hits");
    }
}

#[test]
fn copies_and_fans_build_and_ties_go_to_the_first() {
    let down = Ray::new([0.5, 1.0, 1.0], [0.0, -1.0, 0.0]).unwrap();
    for copies in [9, 50_000] {
        let hit = bvh(&vec![floor(4.0)[0]; copies]).raycast(&down).unwrap();
        assert_eq!((hit.distance, hit.triangle), (1.0, 0));
    }
    assert_eq!(bvh(&crate::octree::fan(50_000)).raycast(&down).unwrap().distance, 1.0);
}

#[test]
fn sizes_that_grow_without_end_do_not_overflow_the_stack() {
    let sizes = (0..4000).map(|step| 1e-9 * 1.0098f32.powi(step));
    let soup: Soup = sizes.flat_map(|s| quad([[s, -s, -s], [s, s, -s], [s, s, s], [s, -s, s]])).collect();
    let tree = bvh(&soup);
    assert_eq!(tree.raycast(&Ray::new([0.0; 3], [1.0, 0.1, 0.2]).unwrap()).unwrap().triangle / 2, 0);
    let mut count = 0;
    tree.sphere_contacts(&lite_geom::Sphere::new([0.0; 3], 1e8).unwrap(), |_| count += 1);
    assert_eq!(count, soup.len());
}

#[test]
fn a_refit_follows_any_motion() {
    let mut tree = bvh(&litter(600, 4));
    let moved = litter(600, 5);
    tree.refit(&mesh(&moved)).unwrap();
    assert_eq!(tree.bounds(), bvh(&moved).bounds());
    assert_eq!(tree.refit(&mesh(&moved[1..])), Err(MeshError::TriangleCount { needed: 600, got: 599 }));
    assert_like_brute_force(&tree, &moved, 1000);
    crate::contacts::assert_like_brute_force(&tree, &moved, 200);
}
