//! Speed and pressure, on the staggered grid of Harlow and Welch (1965). Sound stands in for a pressure solve, as in
//! Chorin's artificial compressibility (1967). A shift to the right rounds down, also below 0.

use super::field::{Field, Layer, X, Y, along, is_open};
use crate::rules::waves::numbers::{
    CRUISING_SPEED, FLIGHT_SPEED, HOLLOW_FILL, MOST_VISCOSITY, PRESSURE_LIMIT, SOUND_PASSES, SPEED_LIMIT,
    STILL_SURFACE_SPEED, SUCTION_LIMIT, SURFACE_FRICTION, WEIGHTLESS_PRESSURE,
};
use crate::rules::waves::{Kind, Side, Surroundings};

impl Field<'_> {
    /// The axes in the order of this round. Taking one at a time keeps a flow of a cell a round stable.
    pub(super) fn sweeps(&self) -> [usize; 2] {
        if self.round.parity == 0 { [X, Y] } else { [Y, X] }
    }

    /// Speed travels with the flow, and evens out between neighbours.
    pub(super) fn carry(&mut self) {
        for direction in self.sweeps() {
            self.speed = [X, Y].map(|axis| {
                Layer::from_fn(self.bounds, 0, |place| match self.is_wet(axis, place) {
                    true => self.carried(axis, place, direction),
                    false => self.speed[axis][place],
                })
            });
        }
    }

    /// The speed of a wet face, once it has taken a share from the faces before and after it in `direction`.
    fn carried(&self, axis: usize, place: [i32; 2], direction: usize) -> i32 {
        // Halves round up in one round and down in the other, or everything would drift to one side.
        let parity = i32::from(self.round.parity);
        let own = self.speed[axis][place];

        // 1. How fast the flow passes this face in that direction, in 64ths of a cell.
        let pace = if direction == axis {
            (own + 31 + parity) >> 6
        } else {
            let next = along(axis, place, 1);
            let corners = [place, next, along(direction, place, -1), along(direction, next, -1)];
            (corners.iter().map(|&corner| self.speed[direction][corner]).sum::<i32>() + 127 + parity) >> 8
        };

        // 2. The face upstream gets that share. Both get the share of viscosity.
        let viscosity = self.thickness(axis, place).min(MOST_VISCOSITY.into());
        let share = |pace: i32| viscosity + pace.clamp(0, 64 - 2 * viscosity);
        let difference = |distance: i32| {
            let other = along(direction, place, distance);
            if self.is_wet(axis, other) { (self.speed[axis][other] - own + 15 + parity) >> 5 } else { 0 }
        };
        own + ((difference(-1) * share(pace) + difference(1) * share(-pace) + parity) >> 1)
    }

    fn thickness(&self, axis: usize, place: [i32; 2]) -> i32 {
        self.sites[place].thickness.max(self.sites[along(axis, place, 1)].thickness).into()
    }

    /// Slows every wet face, and stops the others.
    pub(super) fn drag(&mut self) {
        let dither = i32::from(self.round.dither);
        for axis in [X, Y] {
            for place in self.bounds.places() {
                let speed = if self.is_wet(axis, place) { self.speed[axis][place] } else { 0 };
                let size = speed.abs();
                let mut lost = (size + (dither >> 3)) >> 9;
                lost += (size - i32::from(CRUISING_SPEED)).max(0) >> 3;
                // A thick liquid oozes sideways and upward, but it falls like any other.
                if axis == X || speed > 0 {
                    let drag = (self.thickness(axis, place) - i32::from(MOST_VISCOSITY)).max(0);
                    lost += (((size + (dither >> 6)) >> 6) * drag) >> 2;
                }
                self.speed[axis][place] = speed.signum() * (size - lost).max(0);
            }
        }
    }

    /// Pressure rises where more flows in than out, and pushes on the faces. Air is at 0 and walls close their faces,
    /// so a wall or a pipe one cell wide is exact.
    pub(super) fn press(&mut self) {
        let forces = [
            Layer::from_fn(self.bounds, 0, |place| self.sideways_force(place) + self.resistance(X, place)),
            Layer::from_fn(self.bounds, 0, |place| {
                self.upward_force(place) - self.burden(place) + self.resistance(Y, place)
            }),
        ];
        for pass in 0..SOUND_PASSES {
            let felt = self.compress(pass.into());
            for axis in [X, Y] {
                for place in self.bounds.places() {
                    if self.is_wet(axis, place) {
                        // Gravity acts in every pass. Added once a round, it would never let a surface rest.
                        let push = felt[place] - felt[along(axis, place, 1)] + forces[axis][place];
                        let speed = self.speed[axis][place] + push;
                        self.speed[axis][place] = speed.clamp((-SPEED_LIMIT).into(), SPEED_LIMIT.into());
                    }
                }
            }
        }
    }

    /// Updates the pressure. Returns it as the faces feel it: a little ahead of its change, which damps the sound.
    fn compress(&mut self, pass: i32) -> Layer<i32> {
        Layer::from_fn(self.bounds, 0, |place| {
            if self.sites[place].is_airy() {
                return 0;
            }
            let inflow: i32 = self.inflows(place).into_iter().map(i32::from).sum();
            // Five sixteenths. With much more, the passes would not be stable. Halves round up and down by turns:
            // the least bias would act as a spring in every cell, and a lake would never rest.
            let half = 1 + pass % 2;
            let pressure = self.pressure[place] + ((inflow + ((inflow + half) >> 2) + half) >> 2);
            self.pressure[place] = pressure.clamp((-SUCTION_LIMIT).into(), PRESSURE_LIMIT.into());
            self.pressure[place] + ((inflow + 8) >> 4)
        })
    }

    /// What pushes a face to the right in each pass, besides pressure.
    fn sideways_force(&self, left: [i32; 2]) -> i32 {
        let right = Side::Right.of(left);
        self.outward_force(left, right) - self.outward_force(right, left)
    }

    /// What pushes from a site toward a lighter kind beside it.
    fn outward_force(&self, heavy: [i32; 2], light: [i32; 2]) -> i32 {
        let support = self.kind(Side::Below.of(heavy));
        let weight = i32::from(self.sites[heavy].weight - self.sites[light].weight);
        if support == Kind::AIR || weight <= 0 || self.kind(heavy) == self.kind(light) {
            return 0;
        }
        // A site that is partly drained has less pressure. This keeps it from sucking in what is beside it.
        let drained = (weight * self.fill[heavy].max(0) + 128) >> 8;
        // The last cell on a ledge has no pressure, and would stay there.
        let is_at_brink = support == Kind::WALL && self.kind(Side::Below.of(light)) == Kind::AIR;
        drained + if is_at_brink { weight } else { 0 }
    }

    /// What pushes a face upward in each pass, besides pressure. It is mostly the weight of the site above.
    fn upward_force(&self, lower: [i32; 2]) -> i32 {
        let upper = Side::Above.of(lower);
        let lower_weight = i32::from(self.sites[lower].weight);
        let upper_weight = i32::from(self.sites[upper].weight);
        let speed = self.speed[Y][lower];
        // The fills say how far the true surface is above the face. That sliver weighs too, so even a wave lower than
        // a cell runs and dies down.
        let height = self.fill[upper] - self.fill[lower];
        let sliver = ((lower_weight - upper_weight) * height + 128) >> 8;

        if self.sites[upper].is_wet() {
            let load = upper_weight.min((i32::from(WEIGHTLESS_PRESSURE) - self.pressure[upper]).max(0));
            let is_between_liquids = self.kind(lower).is_liquid() && self.kind(lower) != self.kind(upper);
            -load - if is_between_liquids { sliver } else { 0 }
        } else if self.kind(Side::Below.of(lower)) == Kind::AIR || speed.abs() > FLIGHT_SPEED.into() {
            -lower_weight
        } else {
            -sliver - ((speed + 2) >> 2).clamp((-SURFACE_FRICTION).into(), SURFACE_FRICTION.into())
        }
    }

    /// A site that liquid has all but filled, and that has found no trade, pushes back with up to the weight of a cell
    /// or two. Otherwise liquid could seep into it for ever.
    fn resistance(&self, axis: usize, place: [i32; 2]) -> i32 {
        let next = along(axis, place, 1);
        let against = |from: [i32; 2], to: [i32; 2]| {
            let is_invading = self.kind(from).is_liquid() && self.kind(from) != self.kind(to);
            if is_invading { (self.fill[to] - i32::from(HOLLOW_FILL)).max(0) >> 1 } else { 0 }
        };
        let speed = self.speed[axis][place];
        if speed.abs() > STILL_SURFACE_SPEED.into() {
            return 0;
        }
        // It never pushes along with the flow, or it would drive a current for ever.
        let forward = if speed <= 0 { against(next, place) } else { 0 };
        let back = if speed >= 0 { against(place, next) } else { 0 };
        forward - back
    }

    fn burden(&self, place: [i32; 2]) -> i32 {
        self.sites[Side::Above.of(place)].burden.into()
    }

    /// An open face beside wet ones takes their mean speed. The fill moves by it, and liquid that arrives keeps it.
    pub(super) fn extend(&mut self) {
        for axis in [X, Y] {
            for place in self.bounds.places() {
                if is_open(&self.sites, axis, place) && !self.is_wet(axis, place) {
                    let wet = Side::ALL.map(|side| side.of(place)).into_iter().filter(|&near| self.is_wet(axis, near));
                    let sum: i32 = wet.clone().map(|near| self.speed[axis][near]).sum();
                    let size = match wet.count() {
                        0 | 1 => sum.abs(),
                        2 => sum.abs() >> 1,
                        // Nearly a third, without a division.
                        3 => (sum.abs() >> 2) + (sum.abs() >> 4) + (sum.abs() >> 6),
                        _ => sum.abs() >> 2,
                    };
                    self.speed[axis][place] = sum.signum() * size;
                }
            }
        }
    }
}
