//! A character in a scene: exact far from the origin, and carried by what it stands on.

use super::mover::Mover;
use super::{CharacterController, Ground};
use crate::scene::{InstanceId, Scene, SceneQuery};
use crate::shape::{ShapeError, check_point, check_position};
use crate::transform::{GRID, Placement, snap};
use crate::vector::{Vec3, narrow};

/// Where a character is in a [`Scene`], and what it rides. Copy it, and clone the scene, to roll back.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Character {
    feet: Vec3,
    ride: Option<Ride>,
}

/// What a character stood on when its last move ended.
#[derive(Clone, Copy, Debug, PartialEq)]
struct Ride {
    instance: InstanceId,
    /// Where the instance was then, and what the scene's clock showed.
    placement: Placement,
    time: u64,
    /// The point that bore the character, from its feet.
    contact: Vec3,
}

impl Character {
    /// A character whose feet are at `position`, and which rides nothing until it has moved. To teleport, make a new
    /// one.
    ///
    /// # Errors
    /// Fails if the position is out of range.
    pub fn new(position: [f64; 3]) -> Result<Self, ShapeError> {
        Ok(Self { feet: snap(check_position("position", position)?), ride: None })
    }

    /// Where the feet are in the world. It is exact to 1.5e-8, however far from the origin.
    #[must_use]
    pub const fn position(&self) -> [f64; 3] {
        self.feet.0
    }
}

/// How a move in a scene ended.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct SceneMovement {
    /// What the character stands on; `None` in the air and on a slope that is too steep. The point is measured from the
    /// query's origin.
    pub ground: Option<(InstanceId, Ground)>,
    /// The last wall or steep slope that was in the way, and its unit normal.
    pub wall: Option<(InstanceId, [f32; 3])>,
    /// The last ceiling that was in the way, and its unit normal.
    pub ceiling: Option<(InstanceId, [f32; 3])>,
    /// How far a platform carried the character. Add this to each move of a jump, to keep up with the platform.
    pub carried: [f32; 3],
    /// How far that platform turned about `up`, in radians, anticlockwise seen from above. Add it to the heading.
    pub turned: f32,
    /// Whether there was no room for the character, as between a lift and a ceiling.
    pub squeezed: bool,
}

impl CharacterController {
    /// Moves a character through the instances that `query` sees, as [`move_and_slide`](Self::move_and_slide) does
    /// through one tree, without allocating.
    ///
    /// If what it stood on has moved or turned since its last move, it is first carried along, as far as there is room.
    /// So move the platforms, and then the characters. The same walk gives the same bits wherever in the world it is.
    ///
    /// ```
    /// use lite_geom::{Bvh, Character, CharacterController, CharacterOptions, Mesh, Scene, Transform};
    ///
    /// let deck = Bvh::new(&Mesh::unindexed(&[[-9.0, 0.0, -9.0], [0.0, 0.0, 9.0], [9.0, 0.0, -9.0]])?);
    /// let mut scene = Scene::new();
    /// let raft = scene.insert(deck, Transform::at([100_000.0, 0.0, 0.0]))?;
    /// let controller = CharacterController::new(CharacterOptions::default())?;
    /// let mut rider = Character::new([100_000.0, 1.0, 0.0])?;
    /// controller.move_in_scene(&scene.query(), &mut rider, [0.0, -5.0, 0.0])?;
    ///
    /// scene.set_transform(raft, Transform::at([100_002.0, 3.0, 0.0]))?;
    /// let moved = controller.move_in_scene(&scene.query(), &mut rider, [0.0; 3])?;
    /// assert_eq!((moved.carried, rider.position()[0]), ([2.0, 3.0, 0.0], 100_002.0));
    /// assert_eq!(moved.ground.map(|(id, _)| id), Some(raft));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// Any instance can be a platform, through any move, turn, tilt or change of scale, at any speed. During the ride,
    /// instances that stood still block the character and those that moved do not, so a train can be many instances.
    /// The ride ends when the character leaves the ground.
    ///
    /// Seams between instances are walked over like the edges within a mesh. If [`Scene::set_tree`] lifts the ground by
    /// less than half the character's height, or lowers it by less than the snap distance, the character keeps its
    /// footing.
    ///
    /// Only the character's own motion and its ride are swept. Another instance that moves into it pushes it out
    /// afterwards, and may pass through it at more than a radius a move.
    ///
    /// # Errors
    /// Fails if the motion is out of range, or takes the character out of range. The character is then untouched.
    pub fn move_in_scene(
        &self,
        query: &SceneQuery<'_>,
        character: &mut Character,
        motion: [f32; 3],
    ) -> Result<SceneMovement, ShapeError> {
        let motion = Vec3::from(check_point("motion", motion)?);
        let scene = query.scene;
        // The move is worked out from the feet, so nothing in it knows how far out they are.
        let start = character.feet;
        let level = query.seen_from(start);

        // 1. Follow the platform. Whatever else has moved may be a part of it, and is where it will be only once the
        //    ride is over. So only what stood still is in the way.
        let since = character.ride.map_or(0, |ride| ride.time);
        let stood_still = |id| !scene.has_moved_since(id, since) && query.filter.is_none_or(|filter| filter(id));
        let still_level = level.with_filter(&stood_still);
        let mut mover = Mover::new(self, &still_level, Vec3::ZERO, 2.0 * GRID);
        let (carry, turned) = self.follow(query, character).unwrap_or((Vec3::ZERO, 0.0));
        mover.shift(carry);
        let carried = mover.feet;

        // 2. Find room and footing. Ground that has sunk a little, as when its level of detail changes, is kept to.
        mover.level = &level;
        mover.settle();
        let squeezed = mover.is_squeezed();
        if character.ride.is_some() && mover.footing.is_none() && !mover.is_jump(motion) {
            mover.snap();
        }

        // 3. Make the character's own move.
        mover.travel(motion);
        let moved = snap(mover.feet);
        character.feet = check_position("position after the move", (start + moved).0)?;
        character.ride = mover.footing.and_then(|footing| Ride::on(scene, footing.face.part, footing.point - moved));
        Ok(SceneMovement {
            ground: mover.footing.map(|mut footing| {
                footing.point += start - query.origin;
                (footing.face.part, footing.ground())
            }),
            wall: mover.wall.map(|(id, normal)| (id, normal.narrow())),
            ceiling: mover.ceiling.map(|(id, normal)| (id, normal.narrow())),
            carried: carried.narrow(),
            turned: narrow(turned),
            squeezed,
        })
    }

    /// How far the character's platform would carry and turn it, if it has one that has moved and is still seen.
    fn follow(&self, query: &SceneQuery<'_>, character: &Character) -> Option<(Vec3, f64)> {
        let ride = character.ride.as_ref()?;
        let now = query.visible(ride.instance.index()).filter(|instance| instance.id == ride.instance)?.placement;
        if now == ride.placement {
            return None;
        }
        let before = ride.placement.seen_from(character.feet);
        let after = now.seen_from(character.feet);
        let turn = |vector: Vec3| vector.in_frame(&before.axes).combine(&after.axes);

        // The round bottom keeps its point of contact, and its distance from it, however the platform tilts or grows.
        let center = self.axis_at(Vec3::ZERO).start;
        let contact = after.point(before.local_point(ride.contact));
        let carry = contact + turn(center - ride.contact) - center;

        // The twist about `up` is the mean turn of two level directions, which a tilt alone leaves at 0.
        let first = self.up.perpendicular();
        let second = self.up.cross(first);
        let sine = turn(first).dot(second) - turn(second).dot(first);
        let cosine = turn(first).dot(first) + turn(second).dot(second);
        Some((carry, if before.axes == after.axes { 0.0 } else { libm::atan2(sine, cosine) }))
    }
}

impl Ride {
    fn on(scene: &Scene, instance: InstanceId, contact: Vec3) -> Option<Self> {
        Some(Self { instance, placement: scene.instance(instance)?.placement, time: scene.clock, contact })
    }
}
