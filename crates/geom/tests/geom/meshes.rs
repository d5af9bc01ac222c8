use lite_geom::{ClosestPair, Transform};

use crate::oracle::{distance, is_within, pierces, placed, point_to_soup, segment_to_triangle, sides};
use crate::scenes::{Dice, Point, Soup, bvh, cuboid, floor, ground, level, litter};

fn gap(ours: &[Point; 3], theirs: &[Point; 3]) -> f64 {
    let from_edges = |a, b| sides(a).map(|[start, end]| segment_to_triangle(start, end, b));
    from_edges(*ours, theirs).into_iter().chain(from_edges(*theirs, ours)).fold(f64::INFINITY, f64::min)
}

/// Checks the pairs that were found to meet, and the nearest points that were found within 1.
pub(crate) fn check_meshes(ours: &Soup, theirs: &Soup, pairs: &[[usize; 2]], nearest: Option<(usize, ClosestPair)>) {
    let reach = nearest.map_or(1.0, |(_, pair)| pair.distance);
    for (j, other) in theirs.iter().enumerate() {
        let [low, high] =
            [f32::min, f32::max].map(|pick| [0, 1, 2].map(|k| pick(pick(other[0][k], other[1][k]), other[2][k])));
        for (i, own) in ours.iter().enumerate().filter(|(_, own)| is_within(own, low, high, reach)) {
            let crosses = |a: &[Point; 3], b| sides(*a).into_iter().any(|side| pierces(side, b));
            if crosses(own, other) || crosses(other, own) {
                assert_eq!(pairs.iter().filter(|&&pair| pair == [i, j]).count(), 1);
            }
            assert!(reach == 0.0 || gap(own, other) > f64::from(reach) - 1e-5);
        }
    }
    assert!(pairs.iter().all(|&[i, j]| gap(&ours[i], &theirs[j]) < 1e-5));
    assert_eq!(pairs.is_empty(), reach > 0.0);
    if let Some((number, pair)) = nearest {
        assert!(point_to_soup(pair.point, &ours[number..=number]) < 1e-5);
        assert!(point_to_soup(pair.other_point, &theirs[pair.other_triangle as usize..][..1]) < 1e-5);
        assert!((distance(pair.point, pair.other_point) - f64::from(reach)).abs() < 1e-5);
    }
}

#[test]
fn meshes_meet_and_are_as_far_apart_as_brute_force_says() {
    let mut dice = Dice::new(9);
    let shape = placed(&ground(6, 1.0, &mut dice), &Transform::IDENTITY.with_scale([0.15; 3]));
    let other = bvh(&shape);
    for soup in [level(1), litter(300, 2)] {
        let tree = bvh(&soup);
        let mut outcomes = [0; 2];
        for _ in 0..40 {
            let transform = dice.transform(4.0);
            let mut pairs = Vec::new();
            tree.mesh_triangles(&other, transform, |i, j| pairs.push([i as usize, j as usize])).unwrap();
            assert_eq!(tree.intersects_mesh(&other, transform), Ok(!pairs.is_empty()));
            let nearest = tree.closest_to_mesh(&other, transform, 1.0).unwrap();
            check_meshes(
                &soup,
                &placed(&shape, &transform),
                &pairs,
                nearest.map(|pair| (pair.triangle as usize, pair)),
            );
            outcomes[usize::from(pairs.is_empty())] += usize::from(nearest.is_some());
        }
        assert!(outcomes.iter().all(|&count| count >= 5), "{outcomes:?}");
    }
}

#[test]
fn touching_counts_and_enclosing_does_not() {
    let cube = bvh(&cuboid([0.0; 3], [1.0; 3]));
    let on_floor = |y| bvh(&floor(9.0)).intersects_mesh(&cube, Transform::at([2.0, y, -5.0])).unwrap();
    assert!(on_floor(0.0) && !on_floor(1e-7));
    let flat = bvh(&floor(1.0));
    let beside = |x| flat.intersects_mesh(&flat, Transform::at([x, 0.0, 0.5])).unwrap();
    assert!(beside(1.0) && beside(2.0) && !beside(2.001));
    assert_eq!(cube.intersects_mesh(&cube, Transform::at([0.25; 3]).with_scale([0.5; 3])), Ok(false));
    for [one, other] in [[&cube, &bvh(&[])], [&bvh(&[]), &cube]] {
        assert_eq!(one.intersects_mesh(other, Transform::IDENTITY), Ok(false));
        assert_eq!(one.closest_to_mesh(other, Transform::IDENTITY, f32::INFINITY), Ok(None));
    }
}
