//! Characters on platforms.

use lite_geom::{Character, CharacterController, CharacterOptions, InstanceId, Scene, SceneMovement, Transform};

use crate::assert_near;
use crate::oracle::{Exact, minus, transformed};
use crate::scenes::{Point, bvh, cuboid};

const UP: Point = [0.0, 1.0, 0.0];
const GRAVITY: Point = [0.0, -0.003, 0.0];
const SEAT: Exact = [2.0, 0.0, 1.0];

/// A character that stands at [`SEAT`] on a deck.
struct Ride {
    scene: Scene,
    deck: InstanceId,
    rider: Character,
}

impl Ride {
    fn new(start: Transform) -> Self {
        let mut scene = Scene::new();
        let deck = scene.insert(bvh(&cuboid([-4.0, -0.1, -4.0], [4.0, 0.0, 4.0])), start).unwrap();
        let mut ride = Self { scene, deck, rider: Character::new(transformed(&start, SEAT)).unwrap() };
        ride.tick(start, GRAVITY);
        ride
    }

    fn add(&mut self, min: Point, max: Point) -> InstanceId {
        self.scene.insert(bvh(&cuboid(min, max)), Transform::IDENTITY).unwrap()
    }

    fn tick(&mut self, deck: Transform, motion: Point) -> SceneMovement {
        self.scene.set_transform(self.deck, deck).unwrap();
        let controller = CharacterController::new(CharacterOptions::default()).unwrap();
        controller.move_in_scene(&self.scene.query(), &mut self.rider, motion).unwrap()
    }

    #[track_caller]
    fn assert_at(&self, want: Exact, tolerance: f32) {
        assert_near(minus(self.rider.position(), want).map(|x| x as f32), [0.0; 3], tolerance);
    }
}

#[test]
fn a_rider_keeps_his_footing_and_his_place_at_any_speed() {
    let paces = [[0.0, 0.02, 0.0], [0.0, -0.02, 0.0], [0.05, 0.03, -0.04], [0.0, 5.0, 0.0], [9.0, -7.0, 3.0]];
    for (pace, spin) in paces.into_iter().flat_map(|pace| [(pace, 0.0), (pace, 0.03), (pace, -1.5)]) {
        for motion in [GRAVITY, [0.0; 3]] {
            let at = |tick: u16| {
                Transform::at(pace.map(|x| 1e5 + x * f64::from(tick))).with_axis_angle(UP, spin * f32::from(tick))
            };
            let mut ride = Ride::new(at(0));
            for tick in 1..=300 {
                let before = ride.rider.position();
                let moved = ride.tick(at(tick), motion);
                assert_eq!((moved.ground.unwrap().0, moved.wall, moved.squeezed), (ride.deck, None, false));
                assert_near([moved.turned], [spin], 1e-4);
                assert_near(moved.carried, minus(ride.rider.position(), before).map(|x| x as f32), 1e-5);
                ride.assert_at(transformed(&at(tick), SEAT), 1e-4);
            }
        }
    }
}

#[test]
fn a_rider_walks_on_a_moving_deck_as_on_a_still_one() {
    let at = |tick: f32| Transform::at([0.3, 0.2, 0.1].map(|x| x * f64::from(tick))).with_axis_angle(UP, 0.05 * tick);
    let mut ride = Ride::new(at(0.0));
    for tick in (1..=100).map(|tick| tick as f32) {
        let stride = transformed(&at(tick).with_position([0.0; 3]), [-0.05, -0.003, 0.0]);
        assert!(ride.tick(at(tick), stride.map(|x| x as f32)).ground.is_some());
    }
    ride.assert_at(transformed(&at(100.0), [-3.0, 0.0, 1.0]), 1e-4);
}

#[test]
fn a_deck_that_rocks_and_grows_keeps_its_rider() {
    let at = |tick: f32| {
        let rocked = Transform::IDENTITY.with_axis_angle([0.6, 0.0, 0.8], 0.5 * (0.1 * tick).sin());
        rocked.with_scale([1.0 + 0.001 * tick, 1.0 + 0.1 * tick, 1.0])
    };
    let mut ride = Ride::new(at(0.0));
    for tick in (1..=500).map(|tick| tick as f32) {
        let moved = ride.tick(at(tick), GRAVITY);
        assert_near(moved.ground.unwrap().1.point, transformed(&at(tick), SEAT).map(|x| x as f32), 1e-3);
        assert_near([moved.turned], [0.0], 1e-6);
    }
}

#[test]
fn what_stands_still_stops_a_rider() {
    let mut ride = Ride::new(Transform::IDENTITY);
    let wall = ride.add([3.0, 0.1, -9.0], [3.01, 3.0, 9.0]);
    let moved = ride.tick(Transform::at([3.0, 0.0, 1.0]), GRAVITY);
    assert_eq!((moved.wall, moved.ground.unwrap().0), (Some((wall, [-1.0, 0.0, 0.0])), ride.deck));
    ride.assert_at([2.65, 0.0, 2.0], 1e-4);

    // A lift that sinks through a floor leaves him on it.
    let floor = ride.add([-9.0, -2.0, -9.0], [9.0, -1.0, 9.0]);
    assert_eq!(ride.tick(Transform::at([3.0, -5.0, 1.0]), GRAVITY).ground.unwrap().0, floor);
    ride.assert_at([2.65, -1.0, 2.0], 1e-4);
}

#[test]
fn what_moves_with_the_deck_does_not() {
    let mut ride = Ride::new(Transform::IDENTITY);
    let rear_wall = ride.add([1.0, 0.0, -4.0], [1.1, 3.0, 4.0]);
    for x in [2.0, 4.0, 6.0] {
        ride.scene.set_transform(rear_wall, Transform::at([x, 0.0, 0.0])).unwrap();
        assert_eq!(ride.tick(Transform::at([x, 0.0, 0.0]), GRAVITY).wall, None);
    }
    ride.assert_at([8.0, 0.0, 1.0], 1e-4);
}

#[test]
fn a_lift_under_a_ceiling_squeezes() {
    let mut ride = Ride::new(Transform::IDENTITY);
    let roof = ride.add([-9.0, 2.0, -9.0], [9.0, 2.1, 9.0]);
    assert!(!ride.tick(Transform::at([0.0, 0.29, 0.0]), GRAVITY).squeezed);
    let moved = ride.tick(Transform::at([0.0, 0.4, 0.0]), GRAVITY);
    assert!(moved.squeezed && moved.ceiling.unwrap().0 == roof);
}

#[test]
fn a_jump_or_a_removal_ends_the_ride() {
    let mut ride = Ride::new(Transform::IDENTITY);
    assert_eq!(ride.tick(Transform::at([1.0, 1.0, 0.0]), [0.0, 0.1, 0.0]).ground, None);
    assert_eq!(ride.tick(Transform::at([2.0, 1.0, 0.0]), [0.0; 3]).carried, [0.0; 3]);
    ride.assert_at([3.0, 1.1, 1.0], 1e-4);

    // The next deck takes the index of the one that he stood on.
    assert!(ride.tick(Transform::at([2.0, 1.0, 0.0]), [0.0, -1.0, 0.0]).ground.is_some());
    let tree = ride.scene.remove(ride.deck).unwrap();
    ride.deck = ride.scene.insert(tree, Transform::IDENTITY).unwrap();
    let moved = ride.tick(Transform::at([50.0, 0.0, 0.0]), [0.0; 3]);
    assert_eq!((moved.carried, moved.ground), ([0.0; 3], None));
}

#[test]
fn a_lift_picks_a_character_up_from_the_floor() {
    let mut ride = Ride::new(Transform::at([0.0, -0.5, 0.0]));
    ride.add([-9.0, -0.1, -9.0], [9.0, 0.0, 9.0]);
    ride.rider = Character::new(SEAT).unwrap();
    for tick in -5..=30 {
        assert!(ride.tick(Transform::at([0.0, 0.1 * f64::from(tick), 0.0]), GRAVITY).ground.is_some());
    }
    ride.assert_at([2.0, 3.0, 1.0], 1e-4);
}
