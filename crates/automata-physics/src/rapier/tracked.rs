//! What the bridge keeps for one of rapier's bodies, and how its cells follow it.

use lite_automata::Cell;
use rapier2d::prelude::{ColliderSet, PhysicsWorld, Pose, RigidBody, RigidBodyHandle};
use serde::{Deserialize, Serialize};

use super::forces::Float;
use super::piece::Piece;
use super::plane::Plane;
use super::raster;
use super::stance::Stance;
use crate::grid::{Displacer, Footprint, Frame, Grid, pile, pool};
use crate::math::{low_bits, places};

/// How deep a pile a body carries along.
const CARGO_DEPTH: i32 = 48;
/// The cells around a body's way in which the land is made ready.
const MARGIN: f32 = 5.0;

#[derive(Clone, Serialize, Deserialize)]
pub(super) struct Tracked {
    pub(super) handle: RigidBodyHandle,
    /// The cells that it covers, and those of them that it holds.
    pub(super) outline: Footprint,
    pub(super) held: Footprint,
    /// The pose that they are for.
    pub(super) pose: Option<Pose>,
    /// They must be drawn again even at that pose.
    pub(super) is_stale: bool,
    pub(super) is_convex: bool,
    /// It sits out rapier's steps. It is disabled only during them, so that between them the flag is the game's.
    pub(super) is_parked: bool,
    pub(super) float: Float,
    pub(super) piece: Option<Piece>,
}

/// What moving a body's cells needs.
pub(super) struct Mover<'a, 'w> {
    pub(super) grid: &'a mut Grid<'w>,
    pub(super) frame: &'a Frame,
    pub(super) displacer: &'a mut Displacer,
    pub(super) wanted: &'a mut Footprint,
}

impl Tracked {
    pub(super) fn new(handle: RigidBodyHandle, piece: Option<Piece>) -> Self {
        let (mut outline, mut held) = (Footprint::default(), Footprint::default());
        piece.iter().for_each(|piece| piece.draw(&mut outline, Some(&mut held)));
        Self {
            handle,
            outline,
            held,
            pose: None,
            is_stale: false,
            is_convex: false,
            is_parked: false,
            float: Float::default(),
            piece,
        }
    }

    pub(super) fn shift(&mut self, by: [i64; 2]) {
        match &mut self.piece {
            Some(piece) => piece.shift(&mut self.outline, by),
            None => self.outline.shift(by),
        }
        self.held.shift(by);
        // Its outline may have been cut off at the edge of the grid.
        self.is_stale = true;
    }

    /// Moves the cells to where `body` is. They keep out of `land`, which the body's collider only grazes; without
    /// that, the body has been put somewhere, and makes room for itself.
    pub(super) fn follow(
        &mut self,
        mover: &mut Mover<'_, '_>,
        body: &RigidBody,
        colliders: &ColliderSet,
        land: Option<(&Plane, f32)>,
    ) {
        let Mover { grid, frame, displacer, wanted } = mover;
        let has_jumped = land.is_none()
            && self.pose.is_some_and(|pose| pose.translation.distance(body.translation()) * frame.cells_per_unit > 8.0);
        (self.pose, self.is_stale) = (Some(*body.position()), false);
        match &mut self.piece {
            Some(piece) => {
                let stance = Stance::new(body.position(), frame);
                if core::mem::replace(&mut piece.stance, stance) == stance {
                    return;
                }
                piece.draw(&mut self.outline, None);
            }
            None => self.is_convex = raster::draw(body, colliders, frame, grid.survey.size(), &mut self.outline),
        }
        if self.piece.is_none() && self.outline == self.held {
            return;
        }

        wanted.clone_from(&self.outline);
        if let Some((land, _)) = land.filter(|_| body.is_dynamic()) {
            wanted.edit(|place, bits| bits & !land.at(place));
        }
        if has_jumped {
            self.give_up(grid, |_, bits| bits);
        } else {
            self.keep_cargo(grid, wanted);
        }
        let velocity = body.linvel() * frame.cells_per_unit * land.map_or(0.0, |(_, seconds)| seconds);
        displacer.relocate(grid, &mut self.held, wanted, velocity.to_array());
        self.piece.iter_mut().for_each(|piece| piece.write(grid, &self.held));
    }

    /// Turns some held cells into air. A piece has copies of its own.
    fn give_up(&mut self, grid: &mut Grid<'_>, mut which: impl FnMut([i32; 2], u64) -> u64) {
        self.held.edit(|place, bits| {
            let gone = which(place, bits);
            places(place, gone).for_each(|place| grid.put(place, Cell::AIR));
            bits & !gone
        });
    }

    /// Keeps what lies on or in the body from trading places with what is outside, which would make it leak.
    fn keep_cargo(&mut self, grid: &mut Grid<'_>, wanted: &Footprint) {
        let ([left, _], [right, top]) = (wanted.origin, wanted.end());
        let is_sunk = || [[left - 1, top], [right, top]].iter().any(|&corner| grid.survey.is(corner, pool));
        let is_vessel = !self.is_convex && !is_sunk();
        let (held, mut bearing, mut hold) = (&self.held, 0, Hold::of(&self.held));
        wanted.each(|place @ [x, y], bits| {
            let entered = bits & !held.at(place);
            let mut cargo = if entered == 0 { 0 } else { grid.survey.among(place, entered, pile) };
            if cargo != 0 {
                cargo &= held.at([x, y - 1]) | bearing;
            }
            if is_vessel {
                cargo |= grid.survey.among(place, entered & hold.next(place), |row| row.powder | row.liquid);
            }
            bearing = cargo;
            for cell in places(place, cargo) {
                grid.top_of_column(cell, CARGO_DEPTH).into_iter().for_each(|above| grid.swap(cell, above, 1));
            }
        });
        if is_vessel {
            let mut hold = Hold::of(wanted);
            self.give_up(grid, |place, bits| bits & hold.next(place));
        }
    }

    /// Whether it is off the grid. Above an open top a body flies on, as debris does.
    pub(super) fn is_outside(&self, grid: &Grid<'_>, frame: &Frame, body: &RigidBody) -> bool {
        let ([x, y], [width, height]) =
            (frame.in_cells(body.center_of_mass().to_array()), grid.survey.size().map(f64::from));
        let is_over_grid = (0.0..width).contains(&x) && y >= 0.0 && (y < height || grid.survey.is_top_open());
        !is_over_grid && !self.outline.meets(grid.survey.size())
    }

    /// Whether it is wholly inside the land, where no outline could push it out.
    pub(super) fn is_entombed(&self, grid: &Grid<'_>) -> bool {
        let mut is_free = !self.held.is_empty() || self.outline.is_empty();
        if !is_free {
            self.outline
                .each(|[x, y], bits| is_free |= (y - 1..=y + 1).any(|y| grid.survey.firm([x, y], bits) != bits));
        }
        !is_free
    }

    /// The lowest and the highest cell that it may touch in the next step.
    pub(super) fn reach(&self, body: &RigidBody, physics: &PhysicsWorld, frame: &Frame) -> [[i32; 2]; 2] {
        let (seconds, scale) = (physics.integration_parameters.dt, frame.cells_per_unit);
        let pull =
            physics.gravity * body.gravity_scale() + body.user_force() * body.mass_properties().effective_inv_mass;
        let most = physics.integration_parameters.max_linear_velocity() * seconds * scale;
        let travel = ((body.linvel() + pull * seconds) * seconds * scale).to_array().map(|it| it.max(-most).min(most));
        let swing = (body.angvel() * seconds).abs().min(1.0) * self.outline.size[0].max(self.outline.size[1]) as f32;
        // What a fast body hits may fly off at twice its speed.
        let knock = (2.0 * travel[0].abs().max(travel[1].abs()) - 3.0 * MARGIN).max(0.0);
        let cells = |travel: f32| (travel.max(0.0) + MARGIN + swing + knock).min(1e6) as i32;
        let (low, high) = (self.outline.origin, self.outline.end());
        [
            [low[0] - cells(-travel[0]), low[1] - cells(-travel[1])],
            [high[0] + cells(travel[0]), high[1] + cells(travel[1])],
        ]
    }
}

/// Finds the inside of a vessel: the cells with some of it to the left, to the right and below.
struct Hold<'a> {
    vessel: &'a Footprint,
    /// The place that comes next in this column of words, and the columns that have a floor under it.
    next: [i32; 2],
    floor: u64,
}

impl<'a> Hold<'a> {
    const fn of(vessel: &'a Footprint) -> Self {
        Self { vessel, next: [i32::MIN; 2], floor: 0 }
    }

    /// The inside among the 64 cells from `place`. It is quick for places that rise a row at a time.
    fn next(&mut self, place @ [x, y]: [i32; 2]) -> u64 {
        if place != self.next {
            self.floor =
                (self.vessel.origin[1]..y.min(self.vessel.end()[1])).fold(0, |floor, y| floor | self.vessel.at([x, y]));
        }
        let own = self.vessel.at(place);
        (self.next, self.floor) = ([x, y + 1], self.floor | own);
        self.vessel.span(y).map_or(0, |[start, end]| low_bits(end - x) & !low_bits(start - x) & self.floor & !own)
    }
}
