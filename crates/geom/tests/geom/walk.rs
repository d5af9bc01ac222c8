//! A seeded random walk that is watched by brute force.

use lite_geom::{CharacterController, CharacterOptions};

use super::oracle::{clearance, distance, is_within, ray_to_triangle};
use super::scenes::{Dice, Point, Soup, bvh, offset};

/// What a walk did, to show that it was a hard one.
#[derive(Debug, Default)]
pub(crate) struct Walked {
    pub(crate) distance: f64,
    pub(crate) on_ground: usize,
    pub(crate) against_walls: usize,
}

/// Walks, runs, jumps, and now and then dashes ten radii in one move. Fails if a move ends in or beyond a wall.
pub(crate) fn walk(soup: &[[Point; 3]], start: Point, seed: u32, moves: usize) -> Result<Walked, String> {
    let level = bvh(soup);
    let mut dice = Dice::new(seed);
    let controller = CharacterController::new(CharacterOptions::default()).unwrap();
    let capsule_at = |feet: Point| controller.capsule_at(feet).unwrap();
    let mut feet = start;
    let mut pace = [0.0; 3];
    let mut rise = 0.0;
    let mut walked = Walked::default();
    for number in 0..moves {
        if dice.below(40) == 0 {
            let [x, _, z] = dice.direction();
            let speed = [0.01, 0.08, 0.3][dice.below(3)];
            pace = [x * speed, 0.0, z * speed];
        }
        let motion = if dice.below(50) == 0 { dice.direction().map(|x| x * 3.5) } else { [pace[0], rise, pace[2]] };
        let moved = controller.move_and_slide(&level, feet, motion).unwrap();
        let before = capsule_at(feet);
        let after = capsule_at(moved.position);
        let fault =
            |what: &str| Err(format!("move {number}, {motion:?} from {feet:?} to {:?}, {what}", moved.position));
        if clearance(soup, &after) < 0.0 {
            return fault("ends inside a wall");
        }
        if !is_reachable(soup, before.center(), after.center()) {
            return fault("ends beyond a wall");
        }

        walked.distance += distance(feet, moved.position);
        walked.on_ground += usize::from(moved.ground.is_some());
        walked.against_walls += usize::from(moved.wall.is_some());
        rise = match moved.ground {
            Some(_) if dice.below(60) == 0 => 0.15,
            Some(_) => -0.008,
            None => rise - 0.008,
        };
        feet = moved.position;
        // An open level can be left over its outer wall.
        if feet[1] < level.bounds().min()[1] - 2.0 {
            feet = start;
            rise = 0.0;
        }
    }
    Ok(walked)
}

/// Whether a free path joins the points: straight, or with one bend that is no further off than they are apart.
fn is_reachable(soup: &[[Point; 3]], from: Point, to: Point) -> bool {
    let apart = distance(from, to) as f32;
    let nearby: Soup = soup.iter().filter(|triangle| is_within(triangle, from, to, apart)).copied().collect();
    let is_free = |from: Point, to: Point| {
        !nearby
            .iter()
            .any(|triangle| ray_to_triangle(from, offset(to, from, -1.0), triangle).is_some_and(|at| at <= 1.0))
    };
    let middle = offset(from, offset(to, from, -1.0), 0.5);
    let mut dice = Dice::new(0);
    let mut bends = (0..2000).map(|_| offset(middle, dice.point(0.5), apart));
    is_free(from, to) || bends.any(|bend| is_free(from, bend) && is_free(bend, to))
}

#[test]
fn the_watch_tells_a_wall_from_a_corner() {
    let wall = super::scenes::cuboid([-5.0, -5.0, 0.0], [5.0, 5.0, 0.1]);
    assert!(!is_reachable(&wall, [0.0, 0.0, -1.0], [0.0, 0.0, 1.0]));
    assert!(is_reachable(&wall, [4.8, 0.0, -1.0], [4.8, 0.0, 1.0]));
}
