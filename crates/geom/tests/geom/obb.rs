use lite_geom::{Aabb, Obb, Plane, Ray, Sphere};

use crate::assert_near;
use crate::oracle::{cross, distance, dot, exact};
use crate::scenes::{Dice, Point, bvh, cuboid, offset};

const TILTED: [Point; 3] = [[0.6, 0.8, 0.0], [-0.8, 0.6, 0.0], [0.0, 0.0, 1.0]];

fn some_obb(dice: &mut Dice) -> Obb {
    let unit = |vector: [f64; 3]| vector.map(|x| (x / dot(vector, vector).sqrt()) as f32);
    let x = dice.direction();
    let y = unit(cross(exact(x), exact(dice.direction())));
    Obb::new(dice.point(2.0), [(); 3].map(|()| dice.between(0.1, 2.0)), [x, y, unit(cross(exact(x), exact(y)))])
        .unwrap()
}

/// The point at `place`, from -1 to 1 on each of the box's axes.
fn at(obb: &Obb, place: Point) -> Point {
    (0..3).fold(obb.center(), |point, axis| offset(point, obb.axis(axis).unwrap(), place[axis] * obb.half_size()[axis]))
}

fn corners(obb: &Obb) -> Vec<Point> {
    (0..8).map(|code| at(obb, [0, 1, 2].map(|axis| [-1.0, 1.0][code >> axis & 1]))).collect()
}

fn volume(obb: &Obb) -> f32 {
    obb.size().iter().product()
}

#[test]
fn points_spheres_and_rays_agree_with_the_boxs_mesh() {
    let mut dice = Dice::new(1);
    for _ in 0..500 {
        let obb = some_obb(&mut dice);
        let place = dice.point(1.7);
        let surface =
            bvh(&cuboid([-1.0; 3], [1.0; 3]).iter().map(|face| face.map(|p| at(&obb, p))).collect::<Vec<_>>());
        let point = at(&obb, place);
        let is_inside = place.iter().all(|x| x.abs() <= 1.0);
        let nearest = if is_inside { point } else { surface.closest_point(point, 99.0).unwrap().unwrap().point };
        assert_eq!(obb.contains_point(point), is_inside);
        assert_near(obb.clamp_point(point), nearest, 1e-3);
        assert_eq!(obb.intersects_sphere(&Sphere::new(point, 0.4).unwrap()), distance(point, nearest) <= 0.4);

        let ray = Ray::new(point, dice.direction()).unwrap().with_max_distance(2.0).unwrap();
        assert_eq!(obb.intersects_ray(&ray), surface.intersects_ray(&ray));
        assert_near(
            obb.intersect_ray(&ray).unwrap_or(point),
            surface.raycast(&ray).map_or(point, |hit| hit.point),
            1e-4,
        );
    }
}

#[test]
fn boxes_meet_when_an_edge_of_one_enters_the_other() {
    let enters = |a: &Obb, b: &Obb| {
        let corners = corners(a);
        let mut edges = (0..8).flat_map(|code| [1, 2, 4].map(|bit| (corners[code], corners[code ^ bit])));
        edges.any(|(from, to)| {
            let edge = Ray::new(from, offset(to, from, -1.0)).unwrap().with_max_distance(distance(from, to) as f32);
            b.contains_point(from) || b.intersects_ray(&edge.unwrap())
        })
    };
    let mut dice = Dice::new(2);
    let mut hits = 0;
    for _ in 0..3000 {
        let a = some_obb(&mut dice);
        let b = some_obb(&mut dice);
        assert_eq!(a.intersects_obb(&b), enters(&a, &b) || enters(&b, &a));
        hits += usize::from(a.intersects_obb(&b));
    }
    assert!((600..2400).contains(&hits));
}

#[test]
fn touching_counts_and_an_empty_box_meets_nothing() {
    let obb = Obb::from_aabb(&Aabb::new([0.0; 3], [2.0, 4.0, 6.0]).unwrap()).unwrap();
    assert_eq!(
        (obb.center(), obb.size(), obb.axis(1), obb.axis(3)),
        ([1.0, 2.0, 3.0], [2.0, 4.0, 6.0], Some([0.0, 1.0, 0.0]), None)
    );
    assert!(obb.intersects_aabb(&Aabb::new([2.0, 4.0, 6.0], [9.0; 3]).unwrap()));
    assert!(obb.intersects_sphere(&Sphere::new([3.0, 1.0, 1.0], 1.0).unwrap()));
    assert!(obb.intersects_ray(&Ray::new([2.0, 9.0, 0.0], [0.0, -1.0, 0.0]).unwrap()));
    assert!(!obb.intersects_aabb(&Aabb::new([1.5; 3], [1.0; 3]).unwrap()));
    let near = Obb::from_aabb(&Aabb::new([2.1, 0.0, 0.0], [4.0; 3]).unwrap()).unwrap();
    assert!(!obb.intersects_obb(&near) && obb.intersects_obb_with_epsilon(&near, 0.125));
}

#[test]
fn a_plane_is_not_mirrored_through_the_origin() {
    let obb = Obb::new([0.0, 5.0, 0.0], [1.0; 3], TILTED).unwrap();
    let meets = |constant: f32| obb.intersects_plane(&Plane::new([0.0, 2.0, 0.0], 2.0 * constant).unwrap());
    assert_eq!([-5.0, -6.39, -6.41, 5.0].map(meets), [true, true, false, false]);
}

#[test]
fn a_transformed_box_holds_its_transformed_corners() {
    let mut dice = Dice::new(3);
    let similar = [[1.0; 3], [2.0; 3], [-1.5, 1.5, 1.5]];
    for scale in [&similar[..], &[[0.5, 1.0, 3.0], [0.0, 1.0, 1.0], [0.0, 0.0, 2.0], [0.0; 3]]].concat().repeat(30) {
        let before = some_obb(&mut dice);
        let frame = some_obb(&mut dice);
        let columns = [0, 1, 2].map(|axis| frame.rotation()[axis].map(|x| x * scale[axis]));
        let [a, b, c] = columns.map(|[x, y, z]| [x, y, z, 0.0]);
        let [x, y, z] = frame.center();
        let mut after = before;
        after.apply_matrix4(&[a, b, c, [x, y, z, 1.0]]).unwrap();
        for corner in corners(&before) {
            let carried = (0..3).fold(frame.center(), |point, axis| offset(point, columns[axis], corner[axis]));
            assert_near(after.clamp_point(carried), carried, 1e-5);
        }
        if similar.contains(&scale) {
            assert_near(after.half_size(), before.half_size().map(|half| half * scale[1]), 1e-5);
        }
    }
}

#[test]
fn a_fit_recovers_a_box_from_its_corners_and_inside() {
    let mut dice = Dice::new(4);
    for number in 0..200 {
        let mut obb = some_obb(&mut dice);
        if number % 4 == 0 {
            obb = Obb::new(obb.center(), [1.0; 3], obb.rotation()).unwrap();
        }
        let mut points: Vec<Point> = (0..number).map(|_| at(&obb, dice.point(1.0).map(f32::abs))).collect();
        points.extend(corners(&obb));
        let fit = Obb::from_points(&points).unwrap();
        let mut want = obb.half_size();
        want.sort_by(|a, b| b.total_cmp(a));
        assert_near(fit.half_size(), want, 1e-3);
        assert!(points.iter().all(|&point| fit.contains_point(point)));
    }
}

#[test]
fn a_fit_is_about_as_tight_as_the_best_of_many_random_boxes() {
    let mut dice = Dice::new(5);
    for count in [4, 7, 30, 200].repeat(6) {
        let shape = some_obb(&mut dice);
        let points: Vec<Point> = (0..count).map(|_| at(&shape, dice.direction())).collect();
        let volume_in = |axes: [Point; 3]| -> f64 {
            let along = |axis: Point| points.iter().map(move |&point| dot(exact(point), exact(axis)));
            axes.map(|axis| along(axis).fold(f64::MIN, f64::max) - along(axis).fold(f64::MAX, f64::min))
                .iter()
                .product()
        };
        let best = (0..5000).map(|_| volume_in(some_obb(&mut dice).rotation())).fold(f64::MAX, f64::min);
        let fit = Obb::from_points(&points).unwrap();
        assert!(f64::from(volume(&fit)) <= 1.05 * best, "{count}: {} against {best}", volume(&fit));
        assert!(f64::from(volume(&fit)) <= 1.0001 * volume_in(Obb::default().rotation()));
        assert!(points.iter().all(|&point| fit.contains_point(point)));
    }
}

#[test]
fn a_fit_takes_a_point_a_line_and_a_sheet() {
    assert_eq!(Obb::from_points(&[[1.0, 2.0, 3.0]; 3]).unwrap().half_size(), [0.0; 3]);
    let line = Obb::from_points(&[[0.0; 3], [1.0, 2.0, 2.0], [2.0, 4.0, 4.0]]).unwrap();
    assert_near(line.half_size(), [3.0, 0.0, 0.0], 1e-6);
    let sheet = corners(&Obb::new([5.0; 3], [3.0, 0.0, 1.0], TILTED).unwrap());
    assert_near(Obb::from_points(&sheet).unwrap().half_size(), [3.0, 1.0, 0.0], 1e-5);
}
