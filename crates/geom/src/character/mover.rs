//! One move of a character.

use super::{CharacterController, Ground, Movement};
use crate::bvh::{Bvh, Impact};
use crate::half_spaces::HalfSpaces;
use crate::separation::Separation;
use crate::shape::face_normal;
use crate::sweep::Sweep;
use crate::vector::Vec3;

const MAX_SLIDES: usize = 6;
const MAX_STRIDES: f64 = 32.0;
/// An edge bears the character only if it is this far round toward the underside: seams in a wall do not.
const LEAST_LEDGE_RISE: f64 = 0.05;
/// The skin, as a share of the radius, and what each unit of the largest coordinate adds.
const SKIN_BY_RADIUS: f64 = 1e-4;
const SKIN_BY_COORDINATE: f32 = 2.0 * f32::EPSILON;
/// The upward share of a motion above which it is a jump.
const LEAST_JUMP: f64 = 1e-6;
/// A normal whose upward part is below this belongs to a ceiling.
const CEILING_RISE: f64 = -0.5;
/// A slide that keeps less than this share of the wish is stuck.
const LEAST_SLIDE: f64 = 1e-5;

#[derive(Clone, Copy)]
struct Footing {
    point: Vec3,
    normal: Vec3,
    triangle: u32,
}

/// A move in progress. It is `Copy`, so that a step or a snap can be tried and dropped.
#[derive(Clone, Copy)]
pub(super) struct Mover<'a> {
    controller: &'a CharacterController,
    level: &'a Bvh,
    up: Vec3,
    radius: f64,
    /// The gap kept from everything. Rounding the position to `f32` cannot close it.
    skin: f64,
    blocked_within: f64,
    feet: Vec3,
    footing: Option<Footing>,
    wall: Option<Vec3>,
    ceiling: Option<Vec3>,
}

impl<'a> Mover<'a> {
    pub(super) fn new(controller: &'a CharacterController, level: &'a Bvh, feet: Vec3, motion: Vec3) -> Self {
        let radius = f64::from(controller.options.radius);
        // The level bounds where a contact can be, however long the move.
        let (center, half_size) = level.bounds().center_and_half_size();
        let furthest = (feet.magnitude() + motion.magnitude()).min((center.abs() + half_size).magnitude());
        let largest_coordinate = furthest + f64::from(controller.options.height);
        let skin = SKIN_BY_RADIUS * radius + largest_coordinate * f64::from(SKIN_BY_COORDINATE);
        let up = controller.up;
        let blocked_within = radius + 0.5 * skin;
        Self { controller, level, up, radius, skin, blocked_within, feet, footing: None, wall: None, ceiling: None }
    }

    pub(super) fn travel(mut self, mut motion: Vec3) -> Movement {
        // 1. Start from a place that is clear, and see what it stands on.
        self.leave_walls();
        self.footing = self.find_footing();

        // 2. In the air, fly straight until something is hit. Level motion under a slanted `up` has an upward part from
        //    rounding alone, which is no jump.
        let is_jumping = motion.dot(self.up) > LEAST_JUMP * motion.magnitude();
        if is_jumping || self.footing.is_none() {
            self.footing = None;
            let (fraction, hit) = self.advance(motion);
            motion = motion * (1.0 - fraction);
            if hit.is_some() && !is_jumping {
                self.footing = self.find_footing();
            }
        }

        // 3. Walk the rest. Strides no longer than half the radius make steps and snapping work alike at every frame
        //    rate.
        let across = motion.reject(self.up);
        let rise = motion.dot(self.up);
        let strides = ((2.0 * across.length() / self.radius).min(MAX_STRIDES - 1.0) as u32) + 1;
        for _ in 0..strides {
            self.stride(across / f64::from(strides));
            if is_jumping {
                self.rise(rise / f64::from(strides));
            } else if self.footing.is_none() {
                self.fall(-rise / f64::from(strides));
            }
        }
        let footing = self.footing.or_else(|| self.find_footing());
        Movement {
            position: self.feet.narrow(),
            ground: footing.map(|at| Ground {
                point: at.point.narrow(),
                normal: at.normal.narrow(),
                triangle: at.triangle,
            }),
            wall: self.wall.map(Vec3::narrow),
            ceiling: self.ceiling.map(Vec3::narrow),
        }
    }

    fn leave_walls(&mut self) {
        let axis = self.controller.axis_at(self.feet);
        let Some((_, deepest)) = self.level.nearest(&axis, self.blocked_within) else { return };
        // Restoring the skin is not worth a push so long that it could cross a wall.
        let is_shallow = deepest.distance > self.radius - self.skin;
        let longest = if is_shallow { 0.5 * self.radius } else { self.controller.options.height.into() };
        let (offset, clearance) = self.level.escape(&axis, deepest, self.radius + self.skin, 0.25 * self.skin, longest);
        self.feet += offset;
        // In a gap with no room for the skin, what is no nearer than the walls are now is not in the way.
        self.blocked_within = self.blocked_within.min(clearance - 1e-3 * self.skin).max(0.0);
    }

    /// Moves straight until something is in the way. Returns the part of the motion that was made.
    fn advance(&mut self, motion: Vec3) -> (f64, Option<(u32, Separation)>) {
        let segment = self.controller.axis_at(self.feet);
        let sweep = Sweep { segment, motion, stop_at: self.radius + self.skin, blocked_within: self.blocked_within };
        let impact = self.level.first_impact(&sweep);
        let fraction = impact.map_or(1.0, |impact| impact.fraction);
        self.feet += motion * fraction;
        (fraction, impact.map(|Impact { triangle, separation, .. }| (triangle, separation)))
    }

    fn is_walkable(&self, normal: Vec3) -> bool {
        normal.dot(self.up) >= self.controller.least_ground_rise
    }

    fn note_obstacle(&mut self, normal: Vec3) {
        if normal.dot(self.up) < CEILING_RISE {
            self.ceiling = Some(normal);
        } else if !self.is_walkable(normal) {
            self.wall = Some(normal);
        }
    }

    /// The nearest contact that bears the character: gentle ground, or the edge of such ground within a step of the
    /// feet.
    fn find_footing(&self) -> Option<Footing> {
        let step_height = f64::from(self.controller.options.step_height);
        let mut best: Option<(f64, Footing)> = None;
        let axis = self.controller.axis_at(self.feet);
        let reach = self.radius + 2.0 * self.skin;
        self.level.visit_within(&axis, reach, &mut |triangle, corners, contact| {
            // Triangles have two sides, so take the normal of the upper one.
            let face = face_normal(corners).normalize_or_zero();
            let face = if face.dot(self.up) < 0.0 { -face } else { face };
            let is_ledge = self.is_walkable(face)
                && contact.normal.dot(self.up) > LEAST_LEDGE_RISE
                && (contact.point - self.feet).dot(self.up) <= step_height + self.skin;
            if (is_ledge || self.is_walkable(contact.normal))
                && best.is_none_or(|(distance, other)| (contact.distance, triangle) < (distance, other.triangle))
            {
                // At an edge the contact's normal is slanted, but the ground that is stood on is the face.
                let normal = if self.is_walkable(face) { face } else { contact.normal };
                best = Some((contact.distance, Footing { point: contact.point, normal, triangle }));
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
    ) -> Option<(u32, Separation)> {
        let mut allowed = HalfSpaces::default();
        let mut motion = wish;
        for _ in 0..MAX_SLIDES {
            let (fraction, hit) = self.advance(motion);
            let normal = hit?.1.normal;
            wish = wish * (1.0 - fraction);
            if !on_hit(self, normal, &mut wish, &mut allowed) {
                break;
            }
            self.note_obstacle(normal);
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
    fn step_up(mut self, across: Vec3, footing: &Footing) -> Option<Self> {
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

    fn rise(&mut self, distance: f64) {
        self.slide(self.up * distance, |_, _, _, _| true);
    }

    fn fall(&mut self, distance: f64) {
        let wedged = self.slide(self.up * -distance, |mover, _, _, _| {
            mover.footing = mover.find_footing();
            mover.footing.is_none()
        });
        // Steep sides that hold the character between them are ground, or it could never jump out.
        if let Some((triangle, hit)) = wedged {
            self.footing = Some(Footing { point: hit.point, normal: self.up, triangle });
        }
    }
}
