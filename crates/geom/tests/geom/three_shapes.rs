//! The capsule and the one-triangle tests, with the defects that three.js 0.180 is known to have.

use lite_geom::three::{triangle_capsule_intersect, triangle_sphere_intersect};
use lite_geom::{Aabb, Capsule, Sphere, Triangle};

use crate::assert_near;
use crate::scenes::{Dice, Point};

/// Faces +y.
pub(crate) const T: [Point; 3] = [[0.0; 3], [0.0, 0.0, 4.0], [4.0, 0.0, 0.0]];

fn sphere_contact(center: Point, radius: f32, corners: [Point; 3]) -> Option<(Point, Point, f32)> {
    let contact = triangle_sphere_intersect(&Sphere::new(center, radius).unwrap(), &Triangle::new(corners).unwrap())?;
    Some((contact.normal, contact.point, contact.depth))
}

fn capsule_contact(start: Point, end: Point, corners: [Point; 3]) -> Option<(Point, Point, f32)> {
    let contact =
        triangle_capsule_intersect(&Capsule::new(start, end, 0.5).unwrap(), &Triangle::new(corners).unwrap())?;
    Some((contact.normal, contact.point, contact.depth))
}

#[test]
fn a_capsule_moves_and_bounds_itself() {
    let mut capsule = Capsule::default();
    capsule.translate([1.0, 2.0, 3.0]).unwrap();
    assert_eq!(Ok(capsule), Capsule::new([1.0, 2.0, 3.0], [1.0, 3.0, 3.0], 1.0));
    assert_eq!(capsule.center(), [1.0, 2.5, 3.0]);
    let meets = |min: Point| capsule.intersects_aabb(&Aabb::new(min, [9.0; 3]).unwrap());
    assert!(meets([1.9, 3.9, 3.9]), "the test is conservative at corners");
    assert!(!meets([2.0, 0.0, 0.0]), "touching does not count");
    assert!(!capsule.intersects_aabb(&Aabb::EMPTY));
}

#[test]
fn faces_push_along_their_normal() {
    assert_eq!(sphere_contact([1.0, 0.25, 1.0], 1.0, T), Some(([0.0, 1.0, 0.0], [1.0, 0.0, 1.0], 0.75)));
    assert_eq!(sphere_contact([1.0, -0.25, 1.0], 1.0, T), Some(([0.0, 1.0, 0.0], [1.0, 0.0, 1.0], 1.25)));
    assert_eq!(capsule_contact([1.0, 0.25, 1.0], [1.0, 1.25, 1.0], T), Some(([0.0, 1.0, 0.0], [1.0, 0.5, 1.0], 0.25)));
}

#[test]
fn edges_push_away_from_themselves() {
    let (normal, point, depth) = sphere_contact([-0.3, 0.4, 1.0], 1.0, T).unwrap();
    assert_near([normal[0], normal[1], point[2], depth], [-0.6, 0.8, 1.0, 0.5], 1e-6);
    assert_eq!(
        capsule_contact([-0.25, -1.0, 1.0], [-0.25, 1.0, 1.0], T),
        Some(([-1.0, 0.0, 0.0], [0.0, 0.0, 1.0], 0.25))
    );
}

#[test]
fn the_misses_of_three_js_are_kept() {
    assert_eq!(sphere_contact([-0.5, 0.0, 1.0], 1.0, T), None);
    assert_eq!(capsule_contact([-0.25, -1.0, 1.0], [-0.25, 1.0, 3.0], T), None);
    assert_eq!(capsule_contact([1.0, 0.25, 1.0], [9.0, 0.3, 1.0], T), None);
    assert_eq!(capsule_contact([1.0, -0.1, 1.0], [1.0, -1.1, 1.0], T), None);
}

#[test]
fn triangles_without_area_give_no_nan() {
    let line = [[0.0; 3], [0.0; 3], [0.0, 0.0, 4.0]];
    assert_eq!(sphere_contact([0.25, 0.0, 1.0], 1.0, line), None);
    assert_eq!(
        capsule_contact([0.25, -1.0, 1.0], [0.25, 1.0, 1.0], line),
        Some(([1.0, 0.0, 0.0], [0.0, 0.0, 1.0], 0.25))
    );
    assert_eq!(capsule_contact([0.0; 3], [0.0; 3], [[0.0; 3]; 3]), None);
    assert_eq!(Triangle::new(line).unwrap().normal(), [0.0; 3]);
}

/// Cuts the triangle by the box's six planes and sees whether anything is left.
pub(crate) fn survives_clipping(corners: [Point; 3], min: [f64; 3], max: [f64; 3]) -> bool {
    let mut polygon = corners.map(crate::oracle::exact).to_vec();
    for (axis, plane, sign) in (0..3).flat_map(|axis| [(axis, min[axis], 1.0), (axis, max[axis], -1.0)]) {
        let whole = std::mem::take(&mut polygon);
        for (from, to) in whole.iter().zip(whole.iter().cycle().skip(1)) {
            let from_height = (from[axis] - plane) * sign;
            let to_height = (to[axis] - plane) * sign;
            polygon.extend((from_height >= 0.0).then_some(*from));
            let along = from_height / (from_height - to_height);
            polygon.extend(
                (from_height * to_height < 0.0).then(|| [0, 1, 2].map(|i| from[i] + (to[i] - from[i]) * along)),
            );
        }
    }
    !polygon.is_empty()
}

#[test]
fn the_box_test_agrees_with_clipping() {
    let mut dice = Dice::new(1);
    let mut hits = 0;
    let aabb = Aabb::new([-1.0, -0.5, 0.0], [1.0, 0.5, 1.5]).unwrap();
    for _ in 0..5000 {
        let corners = [(); 3].map(|()| dice.point(3.0));
        let want = survives_clipping(corners, [-1.0, -0.5, 0.0], [1.0, 0.5, 1.5]);
        assert_eq!(aabb.intersects_triangle(&Triangle::new(corners).unwrap()), want);
        hits += usize::from(want);
    }
    assert!((1000..4000).contains(&hits));
    assert!(Aabb::new([-1.0; 3], [0.0; 3]).unwrap().intersects_triangle(&Triangle::new(T).unwrap()), "touching counts");
    assert!(!Aabb::EMPTY.intersects_triangle(&Triangle::new(T).unwrap()));
}
