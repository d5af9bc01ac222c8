use lite_geom::{Bvh, Capsule, InstructionSet, Ray, Sphere};

use crate::assert_near;
use crate::oracle::{clearance, distance, is_within, segment_to_triangle};
use crate::scenes::{Dice, Soup, bvh, cuboid, floor, level, litter, offset, quad};
use crate::three_shapes::T;

pub(crate) fn moved(capsule: &Capsule, step: [f32; 3], times: f32) -> Capsule {
    let mut moved = *capsule;
    moved.translate(step.map(|x| x * times)).unwrap();
    moved
}

pub(crate) fn assert_like_brute_force(tree: &Bvh, soup: &Soup, capsules: usize) {
    let mut dice = Dice::new(7);
    let mut touching = 0;
    for _ in 0..capsules {
        let capsule = dice.capsule(soup);
        let start = capsule.start();
        let end = capsule.end();
        let radius = capsule.radius();
        let gap = |number: u32| segment_to_triangle(start, end, &soup[number as usize]) as f32;
        let nearby = (0..soup.len() as u32).filter(|&number| is_within(&soup[number as usize], start, end, radius));
        let want: Vec<u32> = nearby.filter(|&number| gap(number) < radius).collect();

        let mut all = Vec::new();
        tree.capsule_contacts(&capsule, |contact| all.push(contact));
        all.sort_by_key(|contact| contact.triangle);
        assert_eq!(all.iter().map(|contact| contact.triangle).collect::<Vec<_>>(), want, "{capsule:?}");
        for contact in &all {
            let triangle = &soup[contact.triangle as usize];
            assert_near([contact.depth.min(radius)], [radius - gap(contact.triangle)], 2e-6);
            assert!(segment_to_triangle(contact.point, contact.point, triangle) < 2e-6);
            assert!(
                clearance(&[*triangle], &moved(&capsule, contact.normal, contact.depth)).abs() < 1e-5,
                "{contact:?}"
            );
        }
        let deepest = tree.capsule_contact(&capsule);
        assert_eq!(deepest.map(|contact| contact.depth), all.iter().map(|contact| contact.depth).reduce(f32::max));
        touching += usize::from(deepest.is_some());
    }
    assert!(touching > capsules / 5 && touching < capsules, "{touching} touch");
}

#[test]
fn contacts_match_brute_force_at_every_level() {
    InstructionSet::with_each(|_| {
        for soup in [level(1), litter(600, 2)] {
            assert_like_brute_force(&bvh(&soup), &soup, 400);
        }
    });
}

#[test]
fn closest_points_match_brute_force_near_and_far() {
    let mut dice = Dice::new(8);
    for shift in [0.0, 5000.0] {
        let soup: Soup = litter(500, 9).iter().map(|triangle| triangle.map(|p| p.map(|x| x + shift))).collect();
        let tree = bvh(&soup);
        for reach in [0.0, 0.01, 2.0, 1e4].repeat(150) {
            let point = dice.near(&soup, reach);
            let want = soup.iter().map(|triangle| segment_to_triangle(point, point, triangle)).fold(f64::MAX, f64::min);
            let got = tree.closest_point(point, f32::INFINITY).unwrap().unwrap();
            assert_near([got.distance], [want as f32], 1e-6 * (1.0 + reach));
            assert_near([distance(point, got.point) as f32], [got.distance], 1e-6 * (2.0 + reach + shift));
            assert_eq!(tree.closest_point(point, got.distance * 1.001 + 1e-9), Ok(Some(got)));
            assert!(got.distance < 1e-9 || tree.closest_point(point, got.distance * 0.999) == Ok(None));
        }
    }
}

#[test]
fn the_overlaps_that_three_js_misses_are_found() {
    let tree = bvh(&[T]);
    let contact = tree.sphere_contact(&Sphere::new([-0.5, 0.0, 1.0], 1.0).unwrap()).unwrap();
    assert_eq!((contact.depth, contact.normal, contact.point), (0.5, [-1.0, 0.0, 0.0], [0.0, 0.0, 1.0]));
    for (start, end) in [([-0.25, -1.0, 1.0], [-0.25, 1.0, 3.0]), ([1.0, 0.25, 1.0], [9.0, 0.3, 1.0])] {
        assert_eq!(tree.capsule_contact(&Capsule::new(start, end, 0.5).unwrap()).unwrap().depth, 0.25);
    }
}

#[test]
fn a_piercing_axis_takes_the_shortest_way_out() {
    let way_out = |start, end| {
        let contact = bvh(&[T]).capsule_contact(&Capsule::new(start, end, 0.5).unwrap()).unwrap();
        (contact.normal, contact.depth)
    };
    assert_eq!(way_out([1.0, -0.25, 1.0], [1.0, 3.0, 1.0]), ([0.0, 1.0, 0.0], 0.75));
    assert_eq!(way_out([1.0, -3.0, 1.0], [1.0, 0.25, 1.0]), ([0.0, -1.0, 0.0], 0.75));
    assert_eq!(way_out([0.125, -3.0, 1.0], [0.125, 3.0, 1.0]), ([-1.0, 0.0, 0.0], 0.625));
    assert_eq!(way_out([1.0, 0.0, 1.0], [1.0, 0.0, 1.0]), ([0.0, 1.0, 0.0], 0.5));
    assert_eq!(way_out([-1.0, 0.0, 1.0], [9.0, 0.0, 1.0]), ([0.0, 1.0, 0.0], 0.5));
}

#[test]
fn the_inner_edge_of_a_flat_floor_pushes_straight_up() {
    let floor = bvh(&floor(4.0));
    for x in [-0.1, 0.0, 0.1] {
        let capsule = Capsule::new([x, 0.25, 0.0], [x, 1.25, 0.0], 0.5).unwrap();
        assert_eq!(floor.capsule_push(&capsule).unwrap().offset(), [0.0, 0.25, 0.0]);
        assert_eq!(floor.capsule_contact(&capsule).unwrap().normal, [0.0, 1.0, 0.0]);
        assert_eq!(floor.capsule_push(&moved(&capsule, [0.0, 0.25, 0.0], 1.0)), None);
    }
}

#[test]
fn a_push_leaves_corners_and_wedges_in_one_go() {
    let room = bvh(&cuboid([0.0; 3], [9.0; 3]));
    assert_near(room.sphere_push(&Sphere::new([0.1, 0.2, 0.3], 0.5).unwrap()).unwrap().offset(), [0.4, 0.3, 0.2], 1e-6);

    // The sides' normals rise by 7/25, so a sphere of radius 0.28 fits at a height of 1.
    let side = |x: f32| quad([[0.0, 0.0, -5.0], [0.0, 0.0, 5.0], [x, 24.0, 5.0], [x, 24.0, -5.0]]);
    let wedge = bvh(&[side(7.0), side(-7.0)].concat());
    assert_near(
        wedge.sphere_push(&Sphere::new([0.02, 0.7, 0.0], 0.28).unwrap()).unwrap().offset(),
        [-0.02, 0.3, 0.0],
        1e-6,
    );
}

#[test]
fn pushes_free_most_shapes_and_worsen_none() {
    let soup = level(3);
    let mut dice = Dice::new(4);
    let tree = bvh(&soup);
    let mut pushed = 0;
    let mut freed = 0;
    for _ in 0..1000 {
        let capsule = dice.capsule(&soup);
        let Some(push) = tree.capsule_push(&capsule).filter(|_| capsule.center()[1] > 0.3) else { continue };
        let after = clearance(&soup, &moved(&capsule, push.normal, push.depth));
        assert!(after >= clearance(&soup, &capsule) - 1e-5);
        pushed += 1;
        freed += usize::from(after > -1e-5);
    }
    assert!(pushed > 100 && freed * 10 > pushed * 8, "{freed} of {pushed}");
}

#[test]
fn triangles_without_area_are_lines_and_points() {
    let tree = bvh(&[[[0.0; 3], [1.0, 0.0, 0.0], [2.0, 0.0, 0.0]], [[9.0; 3]; 3]]);
    let contact = tree.sphere_contact(&Sphere::new([0.5, 0.25, 0.0], 1.0).unwrap()).unwrap();
    assert_eq!((contact.normal, contact.depth), ([0.0, 1.0, 0.0], 0.75));
    for center in [[0.5, 0.0, 0.0], [9.0; 3]] {
        let push = tree.sphere_push(&Sphere::new(center, 1.0).unwrap()).unwrap();
        assert_eq!(tree.closest_point(offset(center, push.offset(), 1.0), 2.0).unwrap().unwrap().distance, 1.0);
    }
}

#[test]
fn an_empty_tree_meets_nothing() {
    let tree = bvh(&[]);
    let capsule = Capsule::default();
    assert!(tree.bounds().is_empty());
    assert_eq!(tree.raycast(&Ray::new([0.0; 3], [1.0, 0.0, 0.0]).unwrap()), None);
    assert_eq!(tree.closest_point([0.0; 3], f32::INFINITY), Ok(None));
    assert_eq!(tree.capsule_push(&capsule), None);
    assert_eq!(tree.sweep_capsule(&capsule, [1.0, 0.0, 0.0]), Ok(None));
}

#[test]
fn the_largest_coordinates_do_not_overflow() {
    let tree = bvh(&cuboid([-1e8; 3], [1e8; 3]));
    let capsule = Capsule::new([-9e7, -8e7, -7e7], [7e7, 8e7, 6e7], 2e7).unwrap();
    assert_eq!(tree.capsule_contact(&capsule).unwrap().depth, 1e7);
    assert_eq!(tree.sweep_capsule(&capsule, [1e8, 0.0, 0.0]).unwrap().unwrap().fraction, 0.1);
    assert_near([tree.raycast(&Ray::new([5e7; 3], [-1.0, 0.0, 0.0]).unwrap()).unwrap().distance], [1.5e8], 64.0);
}
