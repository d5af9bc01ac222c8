use super::Reference;
use crate::dice::Purpose;
use crate::rules::{LIQUID_START_SPEED, SPEED_IN_GAS, SPLASH_SPEED, top_speed};
use crate::{Archetype, Cell, Edge};

impl Reference<'_> {
    /// Each column on its own, from the bottom up.
    pub(super) fn fall(&mut self) {
        let dice = self.fate.dice(Purpose::Fall);
        let [width, height] = self.bounds.size.map(|side| side as i32);
        for x in 0..width {
            let mut below_was_displaced = false;
            for y in 0..height {
                let (here, below, roll) = ([x, y], [x, y - 1], dice.byte([x, y]));
                let material = self.material(here);
                let can_sink = !self.is_air(below) && material.sinks_through(self.material(below));
                if material.archetype.falls() {
                    self.drop(here, can_sink, roll);
                }
                let sinks = can_sink && !below_was_displaced && roll & 3 != 0;
                if can_sink {
                    self.stir(here);
                }
                if sinks {
                    self.swap(here, below);
                }
                below_was_displaced = sinks;
            }
        }
    }

    /// Speeds a grain or a drop up, lets it fall through air, and slows it to the speed of what it then touches.
    fn drop(&mut self, [x, y]: [i32; 2], can_sink: bool, roll: u8) {
        let mut cell = self.at([x, y]);
        let old_speed = cell.fall_speed();
        let least = if self.material([x, y]).archetype == Archetype::Liquid { LIQUID_START_SPEED } else { 0 };
        let mut speed = (old_speed + 1).max(least).min(top_speed(self.options.max_fall));

        let most = i32::from(speed.div_ceil(4));
        let is_void = |y: i32| y < 0 && self.options.edges.bottom == Edge::Open;
        let to = y - (1..=most).take_while(|depth| is_void(y - depth) || self.is_air([x, y - depth])).count() as i32;
        if to < 0 {
            self.put([x, y], Cell::AIR);
            return self.put_temperature([x, y], self.options.ambient);
        }
        speed = speed.min(match self.material([x, to - 1]).archetype {
            _ if is_void(to - 1) => speed,
            Archetype::Empty => speed,
            Archetype::Gas => SPEED_IN_GAS,
            _ if can_sink => 0,
            _ => self.at([x, to - 1]).fall_speed(),
        });

        if speed == 0 && old_speed >= SPLASH_SPEED && cell.vx == 0 {
            let strength = old_speed.min(roll >> 3) as i8;
            cell.vx = if roll & 4 == 0 { strength } else { -strength };
        }
        self.put([x, y], cell.with_fall_speed(speed));
        self.swap([x, y], [x, to]);
    }
}
