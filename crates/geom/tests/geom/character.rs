use lite_geom::{Bvh, CharacterController, CharacterOptions, Movement};

use crate::assert_near;
use crate::scenes::{Dice, Point, Soup, bvh, cuboid, floor, ground, level, quad};
use crate::sweeps::wall;
use crate::walk::walk;

fn moves(options: CharacterOptions, level: &Bvh, mut feet: Point, motion: Point, count: usize) -> Vec<Movement> {
    let controller = CharacterController::new(options).unwrap();
    let one_move = |_| {
        let moved = controller.move_and_slide(level, feet, motion).unwrap();
        feet = moved.position;
        moved
    };
    (0..count).map(one_move).collect()
}

fn last_move(soup: &Soup, feet: Point, motion: Point, count: usize) -> Movement {
    moves(CharacterOptions::default(), &bvh(soup), feet, motion, count)[count - 1]
}

/// A floor, and from x = 0 a ramp up to a terrace at a height of 4.
fn ramp(degrees: f32) -> Soup {
    let run = 4.0 / degrees.to_radians().tan();
    let strip = |[x0, y0]: [f32; 2], [x1, y1]: [f32; 2]| {
        quad([[x0, y0, -30.0], [x0, y0, 30.0], [x1, y1, 30.0], [x1, y1, -30.0]])
    };
    [strip([-30.0, 0.0], [0.0; 2]), strip([0.0; 2], [run, 4.0]), strip([run, 4.0], [60.0, 4.0])].concat()
}

fn ledge(height: f32) -> Soup {
    [floor(30.0), cuboid([0.0, -1.0, -20.0], [20.0, height, 20.0])].concat()
}

#[test]
fn a_move_across_a_wall_stops_at_the_radius() {
    for length in [0.5, 1e5] {
        let moved = last_move(&wall(), [0.0, 0.0, 0.4], [0.0, 0.0, -length], 1);
        assert_near(moved.position, [0.0, 0.0, 0.35], 1e-4);
        assert_eq!((moved.wall, moved.ground, moved.ceiling), (Some([0.0, 0.0, 1.0]), None, None));
    }
}

#[test]
fn a_hundred_moves_against_a_wall_slide_five() {
    for soup in [wall(), [wall(), ground(20, 0.0, &mut Dice::new(0))].concat()] {
        for z in [0.35, 0.4] {
            assert_near(last_move(&soup, [0.0, 0.0, z], [0.05, 0.0, -0.05], 100).position, [5.0, 0.0, 0.35], 1e-4);
        }
    }
}

#[test]
fn a_wall_that_leans_by_a_thousandth_is_not_ground() {
    let leaning: Soup = wall().iter().map(|triangle| triangle.map(|[x, y, _]| [x, y, -0.001 * y])).collect();
    let slid = moves(CharacterOptions::default(), &bvh(&leaning), [0.0, 5.0, 0.35], [0.0, -0.1, -0.05], 50);
    assert!(slid.iter().all(|moved| moved.ground.is_none() && moved.wall.is_some()));
    assert_near([slid[49].position[1]], [0.0], 0.01);
}

#[test]
fn seams_between_stacked_blocks_are_not_ground() {
    let blocks: Soup = (0..8).flat_map(|y| cuboid([-2.0, y as f32, -1.0], [2.0, y as f32 + 1.0, 0.0])).collect();
    let slid = moves(
        CharacterOptions::default().with_step_height(0.5),
        &bvh(&blocks),
        [0.0, 5.0, 0.35],
        [0.0, -0.002, -0.05],
        2000,
    );
    assert!(slid.iter().all(|moved| moved.ground.is_none()));
    assert_near([slid[1999].position[1]], [1.0], 0.01);
}

#[test]
fn inner_edges_neither_deflect_nor_slow() {
    let sunk = last_move(&floor(4.0), [-0.1, -0.25, 0.0], [0.0; 3], 1);
    assert_near(sunk.position, [-0.1, 0.0, 0.0], 1e-4);
    assert_eq!(sunk.ground.unwrap().normal, [0.0, 1.0, 0.0]);

    let tiles = bvh(&ground(20, 0.0, &mut Dice::new(0)));
    let walked = moves(CharacterOptions::default(), &tiles, [-7.0, 0.0, -5.0], [0.07, -0.01, 0.05], 200);
    assert!(walked.iter().all(|moved| moved.ground.is_some() && moved.wall.is_none()));
    assert_near(walked[199].position, [7.0, 0.0, 5.0], 1e-4);
}

#[test]
fn gentle_slopes_are_walked_both_ways_at_full_pace() {
    for (degrees, count) in [(20.0, 400), (44.0, 400), (45.0, 400), (30.0, 10)] {
        let level = bvh(&ramp(degrees));
        let pace = 20.0 / count as f32;
        let up = moves(CharacterOptions::default(), &level, [-2.0, 0.0, 0.0], [pace, -0.01, pace / 2.0], count);
        let down = moves(CharacterOptions::default(), &level, [18.0, 4.0, 0.0], [-pace, 0.0, 0.0], count);
        assert_near(up[count - 1].position, [18.0, 4.0, 10.0], 1e-3);
        assert_near(down[count - 1].position, [-2.0, 0.0, 0.0], 1e-3);
        assert!(up.iter().chain(&down).all(|moved| moved.ground.is_some() && moved.wall.is_none()), "{degrees}");
    }
}

#[test]
fn gravity_does_not_drag_a_character_down_a_gentle_slope() {
    let stood = last_move(&ramp(40.0), [2.0, 3.0, 0.0], [0.0, -0.2, 0.0], 100);
    assert_eq!([stood.position[0], stood.position[2]], [2.0, 0.0]);
    assert_near(stood.ground.unwrap().normal, [-40f32.to_radians().sin(), 40f32.to_radians().cos(), 0.0], 1e-6);
}

#[test]
fn steep_slopes_are_not_climbed_and_not_stood_on() {
    for degrees in [47.0, 60.0, 85.0] {
        for pace in [0.01, 0.1, 1.0] {
            let pushed = last_move(&ramp(degrees), [-1.0, 0.0, -10.0], [pace, -0.01, 0.05], 200);
            assert_near([pushed.position[1], pushed.position[2]], [0.0, 0.0], 1e-3);
            assert!(pushed.wall.is_some() && pushed.ground.is_some());
        }
        let fallen = last_move(&ramp(degrees), [0.0, 3.9, 0.0], [0.0, -0.1, 0.0], 200);
        assert_near([fallen.position[1]], [0.0], 1e-3);
    }
    let bold = CharacterOptions::default().with_max_slope_angle(61f32.to_radians());
    assert_near(
        moves(bold, &bvh(&ramp(60.0)), [-1.0, 0.0, 0.0], [0.1, 0.0, 0.0], 100)[99].position,
        [9.0, 4.0, 0.0],
        1e-3,
    );
}

#[test]
fn ledges_are_climbed_up_to_the_step_height_at_any_pace() {
    for step_height in [0.2, 0.3, 0.6] {
        for count in [1, 10, 100, 1000] {
            let options = CharacterOptions::default().with_step_height(step_height);
            let end = |height: f32| {
                let motion = [3.0 / count as f32, -0.01, 1.0 / count as f32];
                moves(options, &bvh(&ledge(height)), [-1.0, 0.0, 0.0], motion, count)[count - 1].position
            };
            assert_near(end(step_height), [2.0, step_height, 1.0], 2e-3);
            let refused = end(step_height + 0.01);
            assert!(refused[0] < -0.3 && refused[1] < 1e-3, "{refused:?}");
            assert_near([refused[2]], [1.0], 1e-3);
        }
    }
    let stiff = CharacterOptions::default().with_step_height(0.0);
    assert!(moves(stiff, &bvh(&ledge(0.2)), [-1.0, 0.0, 0.0], [0.05, 0.0, 0.0], 60)[59].position[0] < -0.3);
}

#[test]
fn stairs_are_walked_both_ways_without_leaving_the_ground() {
    let steps = (0..10).flat_map(|step| cuboid([0.28 * step as f32, -1.0, -2.0], [9.0, 0.25 * (step + 1) as f32, 2.0]));
    let stairs = bvh(&steps.chain(floor(9.0)).collect::<Soup>());
    for count in [4, 60, 600] {
        let pace = 6.0 / count as f32;
        let up = moves(CharacterOptions::default(), &stairs, [-1.0, 0.0, 0.0], [pace, -0.01, 0.0], count);
        let down = moves(CharacterOptions::default(), &stairs, [5.0, 2.5, 0.0], [-pace, -0.01, 0.0], count);
        assert_near(up[count - 1].position, [5.0, 2.5, 0.0], 0.01);
        assert_near(down[count - 1].position, [-1.0, 0.0, 0.0], 0.01);
        assert!(up.iter().chain(&down).all(|moved| moved.ground.is_some()), "{count}");
    }
}

#[test]
fn a_step_needs_headroom() {
    let low = [ledge(0.25), cuboid([0.0, 1.8, -20.0], [20.0, 3.0, 20.0])].concat();
    assert!(last_move(&low, [-1.0, 0.0, 0.0], [0.05, -0.01, 0.0], 100).position[0] < 0.0);
    let enough = [ledge(0.25), cuboid([-5.0, 1.97, -20.0], [20.0, 3.0, 20.0])].concat();
    assert_near(last_move(&enough, [-1.0, 0.0, 0.0], [0.05, -0.01, 0.0], 100).position, [4.0, 0.25, 0.0], 1e-3);
}

#[test]
fn snapping_spares_jumps_and_cliffs() {
    let jumped = last_move(&floor(4.0), [0.0; 3], [0.1, 0.05, 0.0], 1);
    assert_near(jumped.position, [0.1, 0.05, 0.0], 1e-4);
    assert_eq!(jumped.ground, None);

    let off_cliff = last_move(&ledge(2.0), [1.0, 2.0, 0.0], [-0.05, 0.0, 0.0], 60);
    assert!(off_cliff.ground.is_none() && off_cliff.position[1] > 1.6);

    let loose = CharacterOptions::default().with_snap_distance(0.0);
    let off_crest = moves(loose, &bvh(&ramp(30.0)), [8.0, 4.0, 0.0], [-0.1, 0.0, 0.0], 40)[39];
    assert!(off_crest.ground.is_none() && off_crest.position[1] > 3.99);
}

#[test]
fn ceilings_and_corners_stop_a_character_dead() {
    let room = cuboid([0.0; 3], [4.0, 2.0, 4.0]);
    let bumped = last_move(&room, [2.0, 0.0, 2.0], [0.5, 1.0, 0.0], 1);
    assert_near(bumped.position, [2.5, 0.3, 2.0], 1e-4);
    assert_eq!(bumped.ceiling, Some([0.0, -1.0, 0.0]));

    let side = |z: f32| quad([[0.0, -1.0, 0.0], [0.0, 5.0, 0.0], [24.0, 5.0, z], [24.0, -1.0, z]]);
    let sharp = bvh(&[floor(30.0), side(7.0), side(-7.0)].concat());
    let pressed = moves(CharacterOptions::default(), &sharp, [5.0, 0.0, 0.5], [-0.1, -0.01, 0.01], 100);
    assert_near(pressed[60].position, [1.25, 0.0, 0.0], 1e-3);
    assert!(pressed[60..].iter().all(|moved| moved.position == pressed[60].position));
}

#[test]
fn a_corridor_as_wide_as_the_character_can_be_walked() {
    let walls = (0..9).flat_map(|x| [0.35, -1.35].map(|z| cuboid([x as f32, 0.0, z], [x as f32 + 1.0, 3.0, z + 1.0])));
    let corridor = [walls.flatten().collect(), floor(20.0)].concat();
    assert_near(last_move(&corridor, [0.5, 0.0, 0.0], [0.05, -0.01, 0.0], 100).position, [5.5, 0.0, 0.0], 1e-3);
}

#[test]
fn a_steep_groove_can_be_jumped_out_of() {
    let side = |x: f32| quad([[0.0, 0.0, -5.0], [0.0, 0.0, 5.0], [x, 6.0, 5.0], [x, 6.0, -5.0]]);
    let stuck = last_move(&[side(3.0), side(-3.0)].concat(), [0.3, 3.0, 0.0], [0.0, -0.1, 0.0], 100);
    assert_eq!(stuck.ground.unwrap().normal, [0.0, 1.0, 0.0]);
}

#[test]
fn up_may_be_any_direction() {
    let turn = |[x, y, z]: Point| [0.6 * x - 0.8 * y, z, -0.8 * x - 0.6 * y];
    let level = bvh(&ledge(0.25).iter().map(|triangle| triangle.map(turn)).collect::<Soup>());
    let options = CharacterOptions::default().with_up(turn([0.0, 1.0, 0.0]));
    let walked = moves(options, &level, turn([-1.0, 0.0, 0.0]), turn([0.05, 0.0, 0.02]), 100);
    assert_near(walked[99].position, turn([4.0, 0.25, 2.0]), 1e-3);
}

#[test]
fn a_rising_floor_carries_the_character() {
    let mut level = bvh(&floor(4.0));
    let mut feet = [0.0; 3];
    for height in (1..=20).map(|tick| tick as f32 * 0.1) {
        let raised: Soup = floor(4.0).iter().map(|triangle| triangle.map(|[x, _, z]| [x, height, z])).collect();
        level.refit(&crate::scenes::mesh(&raised)).unwrap();
        feet = moves(CharacterOptions::default(), &level, feet, [0.0, -0.01, 0.0], 1)[0].position;
    }
    assert_near(feet, [0.0, 2.0, 0.0], 1e-4);
}

#[test]
fn random_walks_never_end_inside_or_beyond_a_wall() {
    for (seed, shift) in [(1, 0.0), (2, 0.0), (3, 0.0), (4, 3000.0)] {
        let soup: Soup =
            level(seed).iter().map(|triangle| triangle.map(|[x, y, z]| [x + shift, y, z - shift])).collect();
        let walked = walk(&soup, [shift, 4.0, -shift], seed, 10_000).unwrap();
        assert!(walked.distance > 500.0 && walked.on_ground > 3000 && walked.against_walls > 1000, "{walked:?}");
    }
}
