//! One body's turn in a step: forces, then a sweep, then moving the cells that it holds.

use crate::grid::{Displacer, Frame, Gauge, Grid, Immersion};
use crate::math::{add, approach};
use crate::neighbours::Neighbours;
use crate::sweep::{DOWN, Hit, UP};
use crate::{BodiesOptions, Body, BodyId, Contact, Contacts};

/// The most cells that a body moves along an axis in a step: twice across the largest world.
const LONGEST_MOVE: f32 = 65_536.0;
/// How many bodies, one on another, a rising body lifts.
const STACK_HEIGHT: u32 = 4;
/// Floating powder that is deeper than this counts as land.
const DRIFT_DEPTH: i32 = 32;
/// In cells a second. A slower impact does not bounce, and a slower floating body stops.
const BOUNCE_SPEED: f32 = 24.0;
const REST_SPEED: f32 = 1.0;

/// How a body treats the ground in this turn.
#[derive(Clone, Copy)]
pub(crate) struct Gait {
    /// Steps up ledges.
    pub(crate) climbs: bool,
    /// Follows the ground down them.
    pub(crate) snaps: bool,
    /// Moves up and sideways through powder.
    pub(crate) digs: bool,
    pub(crate) is_buried: bool,
    pub(crate) max_slope: Option<f32>,
}

impl Gait {
    pub(crate) fn of(body: &Body) -> Self {
        let stands = body.state.contacts.ground.is_some() && body.state.velocity[1] <= 0.0;
        Self { climbs: stands, snaps: stands, digs: false, is_buried: false, max_slope: None }
    }
}

pub(crate) struct Turn<'a, 'w> {
    pub(crate) grid: &'a mut Grid<'w>,
    pub(crate) displacer: &'a mut Displacer,
    pub(crate) gauge: &'a mut Gauge,
    pub(crate) others: Neighbours<'a>,
    pub(crate) frame: &'a Frame,
    pub(crate) options: &'a BodiesOptions,
    pub(crate) seconds: f32,
}

/// What stopped the motion along one axis, and where the body's corner was.
type Stop = Option<(Hit, [i32; 2])>;

impl Turn<'_, '_> {
    pub(crate) fn take(&mut self, body: &mut Body) {
        body.state.is_outside =
            self.is_outside(body, body.outline.origin) || body.held.is_adrift(self.grid.survey.size());
        if body.state.is_outside {
            (body.state.contacts, body.state.riders) = (Contacts::default(), 0.0);
            return;
        }
        let (is_entombed, is_overlapping) = self.reclaim(body);
        let floats = self.apply_forces(body);
        let gait = match body.state.character {
            Some(character) => self.steer(body, character, is_overlapping),
            None => {
                self.slide(body);
                Gait { is_buried: is_overlapping, ..Gait::of(body) }
            }
        };

        let scale = self.frame.cells_per_unit * self.seconds;
        let motion = body.state.velocity.map(|speed| (speed * scale).clamp(-LONGEST_MOVE, LONGEST_MOVE));
        let (at, stops) = self.sweep(body, motion, gait, is_entombed);
        self.collide(body, motion, stops, gait);
        if at != body.outline.origin {
            body.outline.origin = at;
            self.displacer.relocate(self.grid, &mut body.held, &body.outline, motion);
        }
        if floats {
            self.grid.level_around(&body.outline);
        }
        body.update_position(self.frame);
    }

    /// Above an open top a body flies on, as debris does.
    fn is_outside(&self, body: &Body, [x, y]: [i32; 2]) -> bool {
        let ([width, height], size) = (self.grid.survey.size(), body.outline.size);
        let top = if self.grid.survey.is_top_open() { height + LONGEST_MOVE as i32 * 4096 } else { height };
        x >= width || x <= -size[0] || y <= -size[1] || y >= top
    }

    /// Takes the cells that the body has lost or never had, after a nudge out of any solid. Returns whether a solid is
    /// still inside it, and whether anything firm is.
    fn reclaim(&mut self, body: &mut Body) -> (bool, bool) {
        if body.held == body.outline {
            return (false, false);
        }
        let (at, reach) = (body.outline.origin, body.outline.size[0].min(body.outline.size[1]).min(32));
        let nudges = (1..=reach).flat_map(|far| [[0, far], [-far, 0], [far, 0], [0, -far]]);
        let free =
            [[0; 2]].into_iter().chain(nudges).map(|by| add(at, by)).find(|&to| !body.overlaps_solid(self.grid, to));
        body.outline.origin = free.unwrap_or(at);
        self.displacer.relocate(self.grid, &mut body.held, &body.outline, [0.0; 2]);
        let mut firm = 0;
        body.outline.each(|place, bits| firm |= self.grid.survey.firm(place, bits & !body.held.at(place)));
        (free.is_none(), firm != 0)
    }

    /// Gravity, buoyancy and drag. Returns whether the body is at a surface.
    fn apply_forces(&mut self, body: &mut Body) -> bool {
        let (scale, BodiesOptions { gravity, terminal_speed, external_gravity, .. }) =
            (self.frame.cells_per_unit, *self.options);
        let is_wet = Gauge::is_wet(self.grid, &body.outline);
        let liquid =
            if is_wet { self.gauge.measure(self.grid, &body.outline, true, true) } else { Immersion::default() };
        let state = &mut body.state;
        let mass = body.mass + liquid.cargo.mass + core::mem::take(&mut state.riders);
        // The outline is up to half a row from where the body is.
        let excess = state.fraction[1] * liquid.row_mass;
        let mut weight = mass - liquid.displaced.mass + excess;
        let floats = liquid.row_mass > 0.0 && mass <= liquid.capacity + liquid.row_mass && body.mass < liquid.capacity;
        let is_calm = floats && state.calm.accepts(weight / liquid.row_mass, 0.1, self.seconds);
        if let Some(bearer) = state.contacts.ground.and_then(|ground| self.others.get_mut(ground.body?)) {
            bearer.state.riders += weight.max(0.0);
        }
        if is_calm {
            weight = 0.0;
        }

        let [vx, vy] = &mut state.velocity;
        state.submerged = if is_wet { (liquid.share - excess / liquid.capacity.max(1.0)).clamp(0.0, 1.0) } else { 0.0 };
        if external_gravity {
            // The engine's pull is taken back, and given again as the liquid and the load leave it.
            *vy += gravity * self.seconds;
        }
        // A body moves half as much liquid again as it displaces, which keeps a light one from shooting out.
        *vy =
            (*vy - gravity * self.seconds * weight / (mass + 0.5 * liquid.displaced.mass)).max(vy.min(-terminal_speed));
        if liquid.displaced.mass > 0.0 {
            let speed = (vx.abs().max(vy.abs()) * scale).min(1e9);
            let drag =
                |it: &Immersion, length: i32| it.drag(mass, length as f32, speed, gravity * scale) * self.seconds;
            *vx /= 1.0 + drag(&Immersion { row_mass: 0.0, ..liquid }, body.outline.size[0]);
            *vy /= 1.0 + drag(&liquid, body.outline.size[1]);
            for (speed, may_rest) in [(vx, true), (vy, is_calm)] {
                if may_rest && speed.abs() * scale < REST_SPEED {
                    *speed = 0.0;
                }
            }
        }
        floats
    }

    /// How fast the ground moves sideways.
    pub(crate) fn speed_of(&self, ground: Option<Contact>) -> f32 {
        ground.and_then(|it| self.others.get(it.body?)).map_or(0.0, |other| other.state.velocity[0])
    }

    /// The pull of a slope, and friction.
    fn slide(&self, body: &mut Body) {
        let (Some(ground), [vx, vy]) = (body.state.contacts.ground, &mut body.state.velocity) else { return };
        let pressing = (-*vy).clamp(0.0, self.options.gravity * self.seconds);
        let ([across, up], friction) = (ground.normal, body.state.ground_friction * body.state.options.friction);
        *vx = approach(*vx + pressing * across * up, self.speed_of(Some(ground)), pressing * friction * up * up);
    }

    /// Moves the body's corner by `motion` cells, or as far along each axis as it can.
    fn sweep(&mut self, body: &mut Body, motion: [f32; 2], gait: Gait, is_entombed: bool) -> ([i32; 2], [Stop; 2]) {
        let (mut at, mut stops) = (body.outline.origin, [None; 2]);
        let mut left = [body.state.fraction[0] + motion[0], body.state.fraction[1] + motion[1]];
        while (left[0].abs() > 0.5 || left[1].abs() > 0.5) && !self.is_outside(body, at) {
            // The axis with the larger share of its way still to go.
            let behind = |axis: usize| (left[axis].abs() - 0.5) * motion[1 - axis].abs();
            let axis = usize::from(left[0].abs() <= 0.5 || left[1].abs() > 0.5 && behind(1) > behind(0));
            let sign = if left[axis] > 0.0 { 1 } else { -1 };
            let moved = match (axis, sign) {
                (0, _) => self.go_aside(body, at, sign, gait),
                (_, 1) => self.go_up(body, at, gait, is_entombed),
                _ => body.probe(self.grid, at, DOWN).map_or(Ok(add(at, DOWN)), Err),
            };
            match moved {
                Ok(to) => {
                    left[axis] -= sign as f32;
                    if axis == 0 && to[1] != at[1] {
                        left[1] = 0.0;
                    }
                    at = to;
                }
                Err(hit) => (left[axis], stops[axis]) = (0.0, Some((hit, at))),
            }
        }

        // Within its last cell, the body stops flush with what it is heading into.
        if stops[0].is_none() && left[0] * motion[0] > 0.0 {
            let side = if motion[0] > 0.0 { 1 } else { -1 };
            stops[0] = self.find_way_aside(body, at, side, gait).err().map(|hit| (hit, at));
        }
        if motion[1] < 0.0 && left[1] <= 0.0 && stops[1].is_none_or(|(_, then)| then != at) {
            stops[1] = body.probe(self.grid, at, DOWN).map(|hit| (hit, at)).or(stops[1].filter(|_| !gait.snaps));
        } else if stops[1].is_none() && motion[1] > 0.0 && left[1] > 0.0 && !is_entombed {
            let is_land = |hit: &Hit| hit.solid.is_some_and(|place| !self.grid.survey.is(place, |row| row.chosen));
            stops[1] = body.probe(self.grid, at, UP).filter(is_land).map(|hit| (hit, at));
        }
        // A grain that slides in under a body which has begun to fall holds it where it is, or it would jitter.
        let is_caught = at[1] == body.outline.origin[1] && stops[1].is_some_and(|(hit, _)| hit.solid.is_none());
        let flush = [0.0, if is_caught { body.state.fraction[1].min(0.0) } else { 0.0 }];
        body.state.fraction =
            [0, 1].map(|axis| if stops[axis].is_some() { flush[axis] } else { left[axis].clamp(-0.5, 0.5) });
        (at, stops)
    }

    /// How far the body must rise to go one cell toward `side`.
    fn find_way_aside(&self, body: &Body, at: [i32; 2], side: i32, gait: Gait) -> Result<i32, Hit> {
        match body.probe(self.grid, at, [side, 0]) {
            Some(hit) if gait.digs => {
                let is_soft = |rise, direction| {
                    body.probe(self.grid, add(at, [0, rise]), direction).is_none_or(|it| it.solid.is_none())
                };
                let mut rises = (0..=body.step_cells).take_while(|&rise| rise == 0 || is_soft(rise - 1, UP));
                rises.find(|&rise| is_soft(rise, [side, 0])).ok_or(hit)
            }
            Some(hit) => {
                let ledge = gait.climbs.then(|| body.ledge(self.grid, at, side, gait.max_slope)).flatten();
                ledge.or_else(|| (hit.solid.is_none() && self.is_afloat(hit.ends[0])).then_some(0)).ok_or(hit)
            }
            None => Ok(0),
        }
    }

    /// Whether the grain at `place` is part of a drift that floats, through which a body can wade.
    fn is_afloat(&self, [x, y]: [i32; 2]) -> bool {
        let base = (1..=DRIFT_DEPTH).map(|down| [x, y - down]).find(|&it| !self.grid.survey.is(it, |row| row.powder));
        base.is_some_and(|place| self.grid.survey.is(place, |row| row.liquid))
    }

    fn go_aside(&mut self, body: &Body, at: [i32; 2], side: i32, gait: Gait) -> Result<[i32; 2], Hit> {
        let rise = self.find_way_aside(body, at, side, gait)?;
        (0..rise).for_each(|up| body.lift(self.grid, add(at, [0, up])));
        let to = add(at, [side, rise]);
        let mut below = (0..=body.step_cells).map(|down| add(to, [0, -down])).filter(|_| gait.snaps && rise == 0);
        Ok(below.find(|&at| body.probe(self.grid, at, DOWN).is_some()).unwrap_or(to))
    }

    fn go_up(&mut self, body: &Body, at: [i32; 2], gait: Gait, is_entombed: bool) -> Result<[i32; 2], Hit> {
        let Some(mut hit) = body.probe(self.grid, at, UP) else { return Ok(add(at, UP)) };
        let has_headroom = at[1] + body.outline.size[1] < self.grid.survey.size()[1];
        if gait.digs && (hit.solid.is_none() || is_entombed && has_headroom) {
            return Ok(add(at, UP));
        }
        while let Some(place) = hit.solid {
            if !self.shove_up(place, STACK_HEIGHT) {
                return Err(hit);
            }
            let Some(next) = body.probe(self.grid, at, UP) else { return Ok(add(at, UP)) };
            if next.solid == hit.solid {
                return Err(next);
            }
            hit = next;
        }
        if !body.can_lift(self.grid, at) {
            return Err(hit);
        }
        body.lift(self.grid, at);
        Ok(add(at, UP))
    }

    /// Raises the body that holds the cell at `place` by a cell, if it stands on a body. Returns whether it did.
    fn shove_up(&mut self, place: [i32; 2], stack: u32) -> bool {
        let Some(id) = self.holder(place, None).filter(|_| stack > 0) else { return false };
        let above = |turn: &Self| turn.others.get(id).and_then(|it| it.probe(turn.grid, it.outline.origin, UP)?.solid);
        if above(self).is_some_and(|place| !self.shove_up(place, stack - 1) || above(self).is_some()) {
            return false;
        }
        let is_rider = |other: &&mut Body| other.state.contacts.ground.is_some_and(|ground| ground.body.is_some());
        let Some(other) = self.others.get_mut(id).filter(is_rider) else { return false };
        if other.held != other.outline || !other.can_lift(self.grid, other.outline.origin) {
            return false;
        }
        other.lift(self.grid, other.outline.origin);
        other.outline.origin[1] += 1;
        self.displacer.relocate(self.grid, &mut other.held, &other.outline, [0.0; 2]);
        other.update_position(self.frame);
        true
    }

    fn holder(&self, place: [i32; 2], likely: Option<BodyId>) -> Option<BodyId> {
        self.grid.survey.is(place, |row| row.chosen).then(|| self.others.holder(place, likely))?
    }

    /// Turns stops into contacts, and takes away the speed that they absorb.
    fn collide(&mut self, body: &mut Body, motion: [f32; 2], stops: [Stop; 2], gait: Gait) {
        let before =
            core::mem::replace(&mut body.state.contacts, Contacts { is_buried: gait.is_buried, ..Contacts::default() });
        for (axis, stop) in stops.iter().enumerate() {
            let Some((hit, at)) = stop else { continue };
            let (mut direction, place, speed) = ([0; 2], hit.place(), body.state.velocity[axis]);
            direction[axis] = if motion[axis] > 0.0 { 1 } else { -1 };
            let (normal, likely) = match direction {
                DOWN => (body.ground_normal(self.grid, *at, hit), before.ground),
                _ => (body.side_normal(*at, direction, hit), before.wall),
            };
            let other = self.holder(place, likely.and_then(|it| it.body));
            let contact =
                Contact { normal, place, material: self.grid.material(place), body: other, speed: speed.abs() };
            if direction == DOWN {
                body.state.ground_friction = self.grid.friction(contact.material);
            }
            let contacts = &mut body.state.contacts;
            *match direction {
                DOWN => &mut contacts.ground,
                UP => &mut contacts.ceiling,
                _ => &mut contacts.wall,
            } = Some(contact);

            let is_fast = speed.abs() * self.frame.cells_per_unit > BOUNCE_SPEED;
            let mut after = if is_fast { 0.0 - body.state.options.bounce * speed } else { 0.0 };
            if let Some(other) = other.and_then(|id| self.others.get_mut(id)) {
                let theirs = &mut other.state.velocity[axis];
                // A body that has stood there already presses by its weight, and one on the ground does not give.
                let is_borne = direction == DOWN && (before.ground.is_some() || other.state.contacts.ground.is_some());
                if (speed - *theirs) * speed <= 0.0 {
                    after = speed;
                } else if is_borne {
                    after += theirs.min(0.0);
                } else {
                    let share = body.mass / (body.mass + other.mass);
                    *theirs = share * speed + (1.0 - share) * *theirs;
                    after = *theirs + (1.0 - share) * after;
                }
            }
            body.state.velocity[axis] = after.clamp(-f32::MAX, f32::MAX);
        }
    }
}
