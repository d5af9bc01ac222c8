use lite_automata::{Archetype, Brush, Filter, MaterialId as M, Rect, Shape, WorldError};

use crate::support::{Random, empty, places_of, scene};

/// The cells nearest to the segment, one for each step along its longer axis. Ties go away from the lower end.
fn line_cells(a: [i32; 2], b: [i32; 2]) -> Vec<[i32; 2]> {
    let (a, b) = if a[1] <= b[1] { (a, b) } else { (b, a) };
    let steps = (a[0] - b[0]).abs().max(b[1] - a[1]);
    let at = |step: i32, axis: usize| {
        a[axis] + (f64::from((b[axis] - a[axis]) * step) / f64::from(steps.max(1))).round() as i32
    };
    (0..=steps).map(|step| [at(step, 0), at(step, 1)]).collect()
}

#[test]
fn circles_and_lines_cover_what_a_brute_force_search_does() {
    let random = &mut Random(1);
    for trial in 0..300 {
        let mut world = empty([40, 30], 0);
        let [from, to] = [(); 2].map(|()| [random.below(70) as i32 - 15, random.below(60) as i32 - 15]);
        let (to, radius) = (if trial % 3 == 0 { from } else { to }, random.pick(&[0, 0, 1, 2, 5, 13]));
        let centres = line_cells(from, to);
        let near =
            |&[x, y]: &[i32; 2]| centres.iter().any(|[cx, cy]| (x - cx).pow(2) + (y - cy).pow(2) <= radius * radius);
        let expected: Vec<_> = world.bounds().places().filter(near).collect();
        let shape = if from == to { Shape::circle(from, radius as u32) } else { Shape::line(from, to, radius as u32) };
        assert_eq!(world.paint(shape, M::STONE), Ok(expected.len()));
        assert_eq!(places_of(&world, M::STONE), expected, "{shape:?}");
    }
}

#[test]
fn brushes_erase_and_replace_only_what_they_are_told() {
    let everything = Shape::rect(Rect::new([-5, -5], [99, 99]));
    let diggable = (Filter::from(Archetype::Solid) | M::SAND).except(M::BEDROCK);
    for (brush, expected) in [
        (Brush::new(M::OIL), "ooooo\n"),
        (Brush::ERASE, ".....\n"),
        (Brush::new(M::FIRE).only_replacing(M::AIR), "f#rsw\n"),
        (Brush::ERASE.only_replacing(diggable), ".#..w\n"),
    ] {
        let mut world = scene(".#rsw", 0);
        world.paint(everything, brush).unwrap();
        assert_eq!(world.to_text(), expected);
    }
}

#[test]
fn extreme_shapes_end_quickly() {
    let mut world = empty([8, 8], 0);
    let far = 1 << 29;
    assert_eq!(world.paint(Shape::circle([i32::MIN, i32::MAX], u32::MAX), M::SAND), Ok(64));
    assert_eq!(world.paint(Shape::line([-far, -far], [far, far], 0), M::OIL), Ok(8));
    assert_eq!(world.paint(Shape::rect(Rect::new([i32::MIN; 2], [u32::MAX; 2])), M::WATER), Ok(64));
    for refused in [Shape::line([i32::MIN, 0], [i32::MAX, 0], 0), Shape::line([0, 0], [1, 1], 1025)] {
        assert!(matches!(world.paint(refused, M::SAND), Err(WorldError::OutOfRange { .. })));
    }
    assert_eq!(world.paint(Shape::circle([0, 0], 1), M(9)), Err(WorldError::Unregistered { material: M(9) }));
    assert_eq!(places_of(&world, M::WATER).len(), 64);
}
