use lite_geom::{Capsule, InstructionSet, Sphere};

use crate::assert_near;
use crate::contacts::moved;
use crate::oracle::{clearance, dot, exact, is_within};
use crate::scenes::{Dice, Soup, bvh, ground, level, litter, quad};
use crate::three_shapes::T;

pub(crate) fn wall() -> Soup {
    quad([[-20.0, -5.0, 0.0], [20.0, -5.0, 0.0], [20.0, 9.0, 0.0], [-20.0, 9.0, 0.0]])
}

#[test]
fn sweeps_are_free_up_to_the_hit_and_touch_there() {
    InstructionSet::with_each(|_| {
        for soup in [level(1), litter(300, 2)] {
            let tree = bvh(&soup);
            let mut dice = Dice::new(5);
            let mut hits = 0;
            for _ in 0..250 {
                let capsule = dice.capsule(&soup);
                let motion = dice.point(3.0);
                if clearance(&soup, &capsule) <= 0.0 {
                    continue;
                }
                let hit = tree.sweep_capsule(&capsule, motion).unwrap();
                let free = hit.map_or(1.0, |hit| hit.fraction);
                for part in 1..=40 {
                    assert!(
                        clearance(&soup, &moved(&capsule, motion, free * part as f32 / 40.0)) > -1e-5,
                        "{capsule:?}"
                    );
                }
                let Some(hit) = hit else { continue };
                let stopped = moved(&capsule, motion, free);
                assert!(clearance(&soup[hit.triangle as usize..][..1], &stopped).abs() < 1e-5);
                assert!(clearance(&[[hit.point; 3]], &stopped).abs() < 1e-5);
                assert!(dot(exact(hit.normal), exact(motion)) < 0.0);
                hits += 1;
            }
            assert!(hits > 15, "only {hits} hits");
        }
    });
}

#[test]
fn the_tree_hides_no_triangle_from_a_sweep() {
    let soup = litter(400, 6);
    let mut dice = Dice::new(6);
    let tree = bvh(&soup);
    let singles = soup.chunks(1).map(bvh).collect::<Vec<_>>();
    for _ in 0..1000 {
        let capsule = dice.capsule(&soup);
        let motion = dice.point(8.0);
        let nearby = singles.iter().zip(&soup).filter(|(_, one)| is_within(one, capsule.start(), capsule.end(), 9.0));
        let each = nearby.filter_map(|(single, _)| single.sweep_capsule(&capsule, motion).unwrap());
        let want = each.map(|hit| hit.fraction).reduce(f32::min);
        assert_eq!(tree.sweep_capsule(&capsule, motion).unwrap().map(|hit| hit.fraction), want);
    }
}

#[test]
fn a_capsule_moved_across_a_wall_stops_at_its_radius() {
    let capsule = Capsule::new([0.0, 0.35, 0.4], [0.0, 1.35, 0.4], 0.35).unwrap();
    for length in [0.5, 1e6] {
        let hit = bvh(&wall()).sweep_capsule(&capsule, [0.0, 0.0, -length]).unwrap().unwrap();
        assert_near([0.4 - length * hit.fraction], [0.35], 1e-6);
        assert_eq!(hit.normal, [0.0, 0.0, 1.0]);
    }
}

#[test]
fn spheres_meet_edges_and_corners_where_pythagoras_says() {
    let drop =
        |x: f32, z: f32| bvh(&[T]).sweep_sphere(&Sphere::new([x, 10.0, z], 5.0).unwrap(), [0.0, -10.0, 0.0]).unwrap();
    let edge = drop(-3.0, 1.0).unwrap();
    let corner = drop(-2.4, -3.2).unwrap();
    assert_near([edge.fraction, corner.fraction], [0.6, 0.7], 1e-6);
    assert_near(edge.normal, [-0.6, 0.8, 0.0], 1e-6);
    assert_eq!((edge.point, corner.point), ([0.0, 0.0, 1.0], [0.0; 3]));
    assert!(drop(-4.9999, 1.0).is_some() && drop(-5.0001, 1.0).is_none());
}

#[test]
fn a_point_stops_on_either_side() {
    for side in [1.0, -1.0] {
        let point = Sphere::new([1.0, 0.3 * side, 1.0], 0.0).unwrap();
        let hit = bvh(&[T]).sweep_sphere(&point, [0.1, -1.2 * side, 0.2]).unwrap().unwrap();
        assert_eq!((hit.fraction, hit.normal), (0.25, [0.0, side, 0.0]));
    }
}

#[test]
fn an_overlap_stops_only_motion_that_deepens_it() {
    let sunk = Sphere::new([1.0, 0.25, 1.0], 0.5).unwrap();
    let fraction = |motion| bvh(&[T]).sweep_sphere(&sunk, motion).unwrap().map(|hit| hit.fraction);
    assert_eq!(
        [[0.0, -1.0, 0.0], [0.0, 1.0, 0.0], [0.5, 0.0, 0.0], [0.0; 3]].map(fraction),
        [Some(0.0), None, None, None]
    );
}

#[test]
fn a_landed_sphere_glides_over_inner_edges() {
    let mut dice = Dice::new(2);
    let floor = bvh(&ground(20, 0.0, &mut dice));
    for _ in 0..200 {
        let height = dice.between(1.0, 2.0);
        let radius = dice.between(0.1, 0.9);
        let falling = Capsule::from(Sphere::new([-7.3, height, 6.1], radius).unwrap());
        let landed = moved(
            &falling,
            [0.0, -3.0, 0.0],
            floor.sweep_capsule(&falling, [0.0, -3.0, 0.0]).unwrap().unwrap().fraction,
        );
        assert_eq!(floor.sweep_capsule(&landed, [12.0, 0.0, -9.0]), Ok(None));
    }
}
