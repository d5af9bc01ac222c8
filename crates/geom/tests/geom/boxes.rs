use lite_geom::{Aabb, InstructionSet, Obb, SweepHit};

use crate::assert_near;
use crate::oracle::{box_meets, dot, exact, point_to_soup};
use crate::scenes::{Dice, Point, bvh, floor, ground, level, litter, offset};
use crate::sweeps::wall;

/// More than the oracle's rounding.
const SLACK: f32 = 1e-4;

fn moved(obb: &Obb, motion: Point, fraction: f32) -> Obb {
    Obb::new(offset(obb.center(), motion, fraction), obb.half_size(), obb.rotation()).unwrap()
}

fn upright(min: Point, max: Point) -> Obb {
    Obb::from_aabb(&Aabb::new(min, max).unwrap()).unwrap()
}

/// Checks the numbers of the triangles that a box was found to meet.
pub(crate) fn check_overlaps(soup: &[[Point; 3]], obb: &Obb, found: &[usize]) {
    for (number, triangle) in soup.iter().enumerate() {
        let times = found.iter().filter(|&&other| other == number).count();
        let [least, most] = [-SLACK, SLACK].map(|growth| usize::from(box_meets(obb, growth, triangle)));
        assert!((least..=most).contains(&times), "{obb:?} has triangle {number} {times} times");
    }
}

/// Checks that a sweep is free up to its hit and touches there. Returns whether it started free and hit.
pub(crate) fn check_sweep(soup: &[[Point; 3]], obb: &Obb, motion: Point, hit: Option<(usize, SweepHit)>) -> bool {
    let meets = |fraction, growth| soup.iter().any(|one| box_meets(&moved(obb, motion, fraction), growth, one));
    if meets(0.0, SLACK) {
        return false;
    }
    let free = hit.map_or(1.0, |(_, hit)| hit.fraction);
    assert!((1..=12).all(|part| !meets(free * part as f32 / 12.0, -SLACK)), "{obb:?} {motion:?}");
    let Some((number, hit)) = hit else { return false };
    let stopped = moved(obb, motion, free);
    assert!(box_meets(&stopped, SLACK, &soup[number]) && point_to_soup(hit.point, &soup[number..=number]) < 1e-4);
    assert_near(stopped.clamp_point(hit.point), hit.point, SLACK);
    // The normal parts them: the whole triangle is behind the point, and the whole box before it.
    let height = |point: Point| dot(exact(offset(point, hit.point, -1.0)), exact(hit.normal));
    assert!(soup[number].iter().all(|&corner| height(corner) < 1e-4));
    let reach =
        (0..3).map(|axis| f64::from(obb.half_size()[axis]) * dot(exact(obb.rotation()[axis]), exact(hit.normal)).abs());
    assert!((height(stopped.center()) - reach.sum::<f64>()).abs() < 1e-4);
    true
}

#[test]
fn overlaps_and_sweeps_match_brute_force() {
    InstructionSet::with_each(|_| {
        for soup in [level(1), litter(300, 2)] {
            let tree = bvh(&soup);
            let mut dice = Dice::new(8);
            let mut overlaps = 0;
            let mut hits = 0;
            for _ in 0..150 {
                let obb = dice.obb(&soup);
                let mut found = Vec::new();
                tree.obb_triangles(&obb, |number| found.push(number as usize));
                check_overlaps(&soup, &obb, &found);
                assert_eq!(tree.intersects_obb(&obb), !found.is_empty());
                overlaps += found.len();

                let motion = dice.point(3.0);
                let hit = tree.sweep_obb(&obb, motion).unwrap().map(|hit| (hit.triangle as usize, hit));
                hits += usize::from(check_sweep(&soup, &obb, motion, hit));
            }
            assert!(overlaps > 100 && hits > 10, "{overlaps} overlaps and {hits} hits");
        }
    });
}

#[test]
fn a_box_that_a_sweep_left_on_a_floor_glides_over_it() {
    let tiles = bvh(&[ground(20, 0.0, &mut Dice::new(0)), wall()].concat());
    let mut dice = Dice::new(2);
    for _ in 0..200 {
        let obb = dice.obb(&[[[0.0, 4.0, 6.0]; 3]]);
        let landing = tiles.sweep_obb(&obb, [0.0, -7.0, 0.0]).unwrap().unwrap();
        assert_near(landing.normal, [0.0, 1.0, 0.0], 1e-6);
        let resting = moved(&obb, [0.0, -7.0, 0.0], landing.fraction);
        assert_eq!(tiles.sweep_obb(&resting, [5.0, 0.0, -1.0]).unwrap(), None);
        assert_eq!(tiles.sweep_obb(&resting, [0.0, 1.0, 0.0]).unwrap(), None);
        assert!(tiles.sweep_obb(&resting, [1.0, -1.0, 0.0]).unwrap().unwrap().fraction < 1e-5);
        assert_near(tiles.sweep_obb(&resting, [1.0, 0.0, -9.0]).unwrap().unwrap().normal, [0.0, 0.0, 1.0], 1e-6);
    }
}

#[test]
fn a_sunken_box_is_stopped_only_from_going_deeper() {
    let floor = bvh(&floor(9.0));
    let sunk = upright([3.0, -0.25, -4.0], [4.0, 1.0, -3.0]);
    let hit = floor.sweep_obb(&sunk, [0.0, -1.0, 0.0]).unwrap().unwrap();
    assert_eq!((hit.fraction, hit.normal), (0.0, [0.0, 1.0, 0.0]));
    for motion in [[0.0, 1.0, 0.0], [1.0, 0.0, 0.0], [0.0; 3]] {
        assert_eq!(floor.sweep_obb(&sunk, motion).unwrap(), None);
    }
}

#[test]
fn no_box_is_too_thin_or_too_fast_to_hit() {
    let floor = bvh(&floor(9.0));
    for size in [[0.0; 3], [1.0, 0.0, 1.0], [0.0, 1.0, 0.0]] {
        let thin = upright([2.0; 3], offset([2.0; 3], size, 1.0));
        assert_eq!(floor.sweep_obb(&thin, [0.0, -1e7, 0.0]).unwrap().unwrap().fraction, 2e-7);
    }
}
