//! One move of a character.

use super::{CharacterController, Ground};
use crate::half_spaces::HalfSpaces;
use crate::query::{self, Face, Impact, Level};
use crate::separation::Separation;
use crate::shape::face_normal;
use crate::sweep::Sweep;
use crate::vector::Vec3;

const MAX_SLIDES: usize = 6;
const MAX_STRIDES: f64 = 32.0;
/// An edge bears the character only if it is this far round toward the underside: seams in a wall do not.
const LEAST_LEDGE_RISE: f64 = 0.05;
/// The skin, as a share of the radius.
const SKIN_BY_RADIUS: f64 = 1e-4;
/// The upward share of a motion above which it is a jump.
const LEAST_JUMP: f64 = 1e-6;
/// A normal whose upward part is below this belongs to a ceiling.
const CEILING_RISE: f64 = -0.5;
/// A slide that keeps less than this share of the wish is stuck.
const LEAST_SLIDE: f64 = 1e-5;

/// The triangle that stopped a motion, and how the capsule lies to it there.
type Obstacle<Part> = (Face<Part>, Separation);

#[derive(Clone, Copy)]
pub(super) struct Footing<Part> {
    pub(super) point: Vec3,
    normal: Vec3,
    pub(super) face: Face<Part>,
}

impl<Part> Footing<Part> {
    pub(super) fn ground(&self) -> Ground {
        Ground { point: self.point.narrow(), normal: self.normal.narrow(), triangle: self.face.triangle }
    }
}

/// A move in progress. It is `Copy`, so that a step or a snap can be tried and dropped.
#[derive(Clone, Copy)]
pub(super) struct Mover<'a, L: Level> {
    controller: &'a CharacterController,
    pub(super) level: L,
    up: Vec3,
    radius: f64,
    /// The gap kept from everything. Rounding the position cannot close it.
    skin: f64,
    blocked_within: f64,
    pub(super) feet: Vec3,
    pub(super) footing: Option<Footing<L::Part>>,
    pub(super) wall: Option<(L::Part, Vec3)>,
    pub(super) ceiling: Option<(L::Part, Vec3)>,
}

impl<'a, L: Level> Mover<'a, L> {
    /// `rounding` is a few times what the caller's rounding of the position may move it by.
    pub(super) fn new(controller: &'a CharacterController, level: L, feet: Vec3, rounding: f64) -> Self {
        let radius = f64::from(controller.options.radius);
        let skin = SKIN_BY_RADIUS * radius + rounding;
        let up = controller.up;
        let blocked_within = radius + 0.5 * skin;
        Self { controller, level, up, radius, skin, blocked_within, feet, footing: None, wall: None, ceiling: None }
    }

    /// Starts from a place that is clear, and sees what it stands on.
    pub(super) fn settle(&mut self) {
        self.leave_walls();
        self.footing = self.find_footing();
    }

    /// Whether [`settle`](Self::settle) found no room.
    pub(super) fn is_squeezed(&self) -> bool {
        self.blocked_within < self.radius - self.skin
    }

    /// Level motion under a slanted `up` has an upward part from rounding alone, which is no jump.
    pub(super) fn is_jump(&self, motion: Vec3) -> bool {
        motion.dot(self.up) > LEAST_JUMP * motion.magnitude()
    }

    pub(super) fn travel(&mut self, mut motion: Vec3) {
        // 1. In the air, fly straight until something is hit.
        let is_jumping = self.is_jump(motion);
        if is_jumping || self.footing.is_none() {
            self.footing = None;
            let (fraction, hit) = self.advance(motion);
            motion = motion * (1.0 - fraction);
            if hit.is_some() && !is_jumping {
                self.footing = self.find_footing();
            }
        }

        // 2. Walk the rest. Strides no longer than half the radius make steps and snapping work alike at every frame
        //    rate.
        let across = motion.reject(self.up);
        let rise = motion.dot(self.up);
        let strides = ((2.0 * across.length() / self.radius).min(MAX_STRIDES - 1.0) as u32) + 1;
        for _ in 0..strides {
            self.stride(across / f64::from(strides));
            if is_jumping {
                self.shift(self.up * (rise / f64::from(strides)));
            } else if self.footing.is_none() {
                self.fall(-rise / f64::from(strides));
            }
        }
        self.footing = self.footing.or_else(|| self.find_footing());
    }

    /// Sets a character that has lost its footing down on ground within the snap distance.
    pub(super) fn snap(&mut self) {
        let distance = f64::from(self.controller.options.snap_distance) + 2.0 * self.skin;
        if let Some((snapped, _)) = self.dropped(distance) {
            *self = snapped;
        }
    }

    fn leave_walls(&mut self) {
        let axis = self.controller.axis_at(self.feet);
        let Some((_, deepest)) = query::nearest(self.level, &axis, self.blocked_within) else { return };
        // Restoring the skin is not worth a push so long that it could cross a wall.
        let is_shallow = deepest.distance > self.radius - self.skin;
        let longest = if is_shallow { 0.5 * self.radius } else { self.controller.options.height.into() };
        let (offset, clearance) =
            query::escape(self.level, &axis, deepest, self.radius + self.skin, 0.25 * self.skin, longest);
        self.feet += offset;
        // In a gap with no room for the skin, what is no nearer than the walls are now is not in the way.
        self.blocked_within = self.blocked_within.min(clearance - 1e-3 * self.skin).max(0.0);
    }

    /// Moves straight until something is in the way. Returns the part of the motion that was made.
    fn advance(&mut self, motion: Vec3) -> (f64, Option<Obstacle<L::Part>>) {
        let segment = self.controller.axis_at(self.feet);
        let sweep = Sweep { segment, motion, stop_at: self.radius + self.skin, blocked_within: self.blocked_within };
        let impact = query::first_impact(self.level, &sweep);
        let fraction = impact.map_or(1.0, |impact| impact.fraction);
        self.feet += motion * fraction;
        (fraction, impact.map(|Impact { face, separation, .. }| (face, separation)))
    }

    fn is_walkable(&self, normal: Vec3) -> bool {
        normal.dot(self.up) >= self.controller.least_ground_rise
    }

    fn note_obstacle(&mut self, part: L::Part, normal: Vec3) {
        if normal.dot(self.up) < CEILING_RISE {
            self.ceiling = Some((part, normal));
        } else if !self.is_walkable(normal) {
            self.wall = Some((part, normal));
        }
    }

    /// The nearest contact that bears the character: gentle ground, or the edge of such ground within a step of the
    /// feet.
    fn find_footing(&self) -> Option<Footing<L::Part>> {
        let step_height = f64::from(self.controller.options.step_height);
        let mut best: Option<(f64, Footing<L::Part>)> = None;
        let axis = self.controller.axis_at(self.feet);
        let reach = self.radius + 2.0 * self.skin;
        query::visit_within(self.level, &axis, reach, &mut |face, corners, contact| {
            // Triangles have two sides, so take the normal of the upper one.
            let front = face_normal(corners).normalize_or_zero();
            let upper = if front.dot(self.up) < 0.0 { -front } else { front };
            let is_ledge = self.is_walkable(upper)
                && contact.normal.dot(self.up) > LEAST_LEDGE_RISE
                && (contact.point - self.feet).dot(self.up) <= step_height + self.skin;
            if (is_ledge || self.is_walkable(contact.normal))
                && best.is_none_or(|(distance, other)| (contact.distance, face) < (distance, other.face))
            {
                // At an edge the contact's normal is slanted, but the ground that is stood on is the face.
                let normal = if self.is_walkable(upper) { upper } else { contact.normal };
                best = Some((contact.distance, Footing { point: contact.point, normal, face }));
            }
        });
        best.map(|(_, footing)| footing)
    }

    /// Moves by `wish`, bending it along whatever is hit. `on_hit` may add planes or change the wish, and returns
    /// whether to go on. Returns the last obstacle if the obstacles left no way to go.
    fn slide(
        &mut self,
        mut wish: Vec3,
        mut on_hit: impl FnMut(&mut Self, Vec3, &mut Vec3, &mut HalfSpaces) -> bool,
    ) -> Option<Obstacle<L::Part>> {
        let mut allowed = HalfSpaces::default();
        let mut motion = wish;
        for _ in 0..MAX_SLIDES {
            let (fraction, hit) = self.advance(motion);
            let (face, Separation { normal, .. }) = hit?;
            wish = wish * (1.0 - fraction);
            if !on_hit(self, normal, &mut wish, &mut allowed) {
                break;
            }
            self.note_obstacle(face.part, normal);
            // Every obstacle so far stays in force, so two walls give a slide along their crease and not a jitter.
            allowed.add(normal, 0.0);
            motion = allowed.nearest(wish).unwrap_or(Vec3::ZERO);
            if motion.length() <= LEAST_SLIDE * wish.length() {
                return hit;
            }
        }
        None
    }

    /// Level motion. Returns whether anything but gentle ground was in the way.
    fn walk(&mut self, across: Vec3) -> bool {
        let mut was_blocked = false;
        self.slide(across, |mover, normal, wish, allowed| {
            let rise = normal.dot(mover.up);
            if mover.is_walkable(normal) {
                // Lifting the wish onto the slope, instead of projecting it, keeps its heading and its pace.
                *wish += mover.up * (-normal.dot(*wish) / rise).max(0.0);
            } else {
                was_blocked = true;
                if rise > 0.0 {
                    // A slope that is too steep also acts as an upright wall, or pushing at it would climb it.
                    allowed.add(normal.reject(mover.up).normalize_or_zero(), 0.0);
                }
            }
            true
        });
        was_blocked
    }

    fn stride(&mut self, across: Vec3) {
        if across == Vec3::ZERO {
            return;
        }

        // 1. Walk straight on.
        let before = *self;
        let was_blocked = self.walk(across);
        let Some(footing) = before.footing else { return };

        // 2. If that was blocked, a step up may get further.
        let progress = |mover: &Self| (mover.feet - before.feet).dot(across.normalize_or_zero());
        if was_blocked
            && let Some(stepped) = before.step_up(across, &footing)
            && progress(&stepped) > progress(self) + self.skin
        {
            *self = stepped;
            return;
        }

        // 3. Keep to the ground.
        self.footing = self.find_footing();
        if self.footing.is_none() {
            // Walking over a crest overshoots it by up to the height just gained.
            let gained = (self.feet - before.feet).dot(self.up).max(0.0);
            if let Some((snapped, _)) = self.dropped(gained + f64::from(self.controller.options.snap_distance)) {
                *self = snapped;
            }
        }
    }

    /// The stride made by going up, across and down, if that ends on ground at most a step above `footing`.
    fn step_up(mut self, across: Vec3, footing: &Footing<L::Part>) -> Option<Self> {
        let step_height = f64::from(self.controller.options.step_height);
        if step_height == 0.0 {
            return None;
        }
        let start = self.feet;
        self.advance(self.up * (step_height + self.skin));
        self.walk(across);
        let (landed, touched) = self.dropped((self.feet - start).dot(self.up) + 2.0 * self.skin)?;
        ((touched - footing.point).dot(self.up) <= step_height + self.skin).then_some(landed)
    }

    /// The character set straight down on ground within `distance`, and the point that stopped it.
    fn dropped(mut self, distance: f64) -> Option<(Self, Vec3)> {
        let (_, hit) = self.advance(self.up * -distance).1?;
        self.footing = Some(self.find_footing()?);
        Some((self, hit.point))
    }

    /// Moves along whatever is in the way, with no regard for what is ground.
    pub(super) fn shift(&mut self, motion: Vec3) {
        self.slide(motion, |_, _, _, _| true);
    }

    fn fall(&mut self, distance: f64) {
        let wedged = self.slide(self.up * -distance, |mover, _, _, _| {
            mover.footing = mover.find_footing();
            mover.footing.is_none()
        });
        // Steep sides that hold the character between them are ground, or it could never jump out.
        if let Some((face, hit)) = wedged {
            self.footing = Some(Footing { point: hit.point, normal: self.up, face });
        }
    }
}
