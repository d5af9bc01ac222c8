use alloc::vec;
use alloc::vec::Vec;

use super::Reference;
use crate::dice::Purpose;
use crate::rules::{CLIFF_TOP_KICK, REACH};
use crate::{Archetype, Cell};

/// The column of a cell that moves, and of the fluid that it trades places with.
type Swap = (i32, i32);

impl Reference<'_> {
    /// Each row on its own. Every move is planned on the grid as the fall left it.
    pub(super) fn spread(&mut self) {
        let before = self.clone();
        let [width, height] = self.bounds.size.map(|side| side as i32);
        for y in 0..height {
            let first = if self.fate.dice(Purpose::RowOrder).row(y) & 1 == 0 { 1 } else { -1 };
            // Slides one way and then the other, then flows likewise.
            let mut rounds: [Vec<Swap>; 4] = Default::default();
            for x in 0..width {
                let (side, momentum) = before.plan_slide([x, y]);
                self.put([x, y], Cell { vx: (side * i32::from(momentum)) as i8, ..before.at([x, y]) });
                if side != 0 {
                    rounds[usize::from(side != first)].push((x, x + side));
                }
                if side != 0 || before.gas_has_room([x, y]) {
                    self.stir([x, y]);
                }
                for side in [1, -1] {
                    if let Some(swaps) = before.plan_flow([x, y], side) {
                        rounds[2 + usize::from(side != first)].extend(swaps);
                        self.stir([x, y]);
                    }
                }
            }

            let mut moved = vec![false; width as usize];
            for swaps in &mut rounds {
                // Of two swaps for one cell, the one that takes it further wins.
                swaps.sort_by_key(|&(from, to)| -(to - from).abs());
                let swaps = &*swaps;
                for &(from, to) in swaps {
                    let wanted_by_another = swaps.iter().any(|&(_, other)| other == from);
                    if !wanted_by_another && !moved[from as usize] && !moved[to as usize] {
                        (moved[from as usize], moved[to as usize]) = (true, true);
                        self.swap([from, y], [to, y]);
                    }
                }
            }
        }
    }

    fn gas_has_room(&self, [x, y]: [i32; 2]) -> bool {
        self.material([x, y]).archetype == Archetype::Gas && (self.is_air([x - 1, y]) || self.is_air([x + 1, y]))
    }

    /// The side that a cell steps to (0 for none), and the momentum that it then has.
    fn plan_slide(&self, [x, y]: [i32; 2]) -> (i32, u8) {
        let (cell, material) = (self.at([x, y]), self.material([x, y]));
        if self.is_air([x, y]) || material.archetype.is_fixed() {
            return (0, 0);
        }
        let roll = self.fate.dice(Purpose::Slide).byte([x, y]);
        let ground = self.fate.dice(Purpose::Ground).byte([x, y]);
        let is_gas = material.archetype == Archetype::Gas;
        let is_resting_grain = material.archetype == Archetype::Powder && cell.fall_speed() == 0;
        let is_rough = ground < material.grip();

        let gives_way = |side: i32, depth: i32| material.sinks_through(self.material([x + side, y - depth]));
        let is_open = |side: i32| if is_gas { self.is_air([x + side, y]) } else { gives_way(side, 0) };
        let topples = |side: i32| is_resting_grain && (0..=1 + i32::from(is_rough)).all(|depth| gives_way(side, depth));

        let (heading, coin) = (i32::from(cell.vx.signum()), if roll & 1 == 0 { 1 } else { -1 });
        let coasting = cell.vx.unsigned_abs().saturating_sub(material.drag());
        let (side, momentum) = if coasting > 0 && is_open(heading) {
            (heading, coasting)
        } else if let Some(side) = [coin, -coin].into_iter().find(|&side| topples(side)) {
            (side, 0)
        } else if is_gas && roll & 2 == 0 && is_open(coin) && material.dispersion > 0 {
            (coin, material.dispersion)
        } else {
            return (0, 0);
        };

        if !topples(side) || !self.is_air([x + side, y]) {
            return (side, momentum);
        }
        let cliff_kick = match (!is_rough && gives_way(side, 2), self.is_air([x, y + 1])) {
            (false, _) => 0,
            (true, false) => roll >> 3,
            (true, true) => CLIFF_TOP_KICK,
        };
        (side, momentum.max((ground >> 3) + cliff_kick))
    }

    /// The swaps by which a run of liquid that ends here flows to `side`; `None` if no roll would let it.
    fn plan_flow(&self, [x, y]: [i32; 2], side: i32) -> Option<Vec<Swap>> {
        let (end, material) = (self.at([x, y]), self.material([x, y]));
        // Against air, all liquids make one run; were each its own, a mixture would heap up like sand.
        let is_heavier = |place| {
            let liquid = self.material(place);
            liquid.archetype == Archetype::Liquid && liquid.sinks_through(self.material([x + side, y]))
        };
        let is_open_end = is_heavier([x, y])
            && end.fall_speed() == 0
            // A bubble is filled from above; flowing into it would fling it along the row.
            && !is_heavier([x + side, y + 1]);
        if !is_open_end {
            return None;
        }

        let beyond = self.at([x + side, y]).material;
        let behind = (0..REACH as i32).map(|distance| x - side * distance);
        let ahead = (1..=REACH as i32).map(|distance| x + side * distance);
        let mut run: Vec<i32> = behind.take_while(|&x| is_heavier([x, y])).collect();
        let gap: Vec<i32> = ahead.take_while(|&x| self.at([x, y]).material == beyond).collect();

        let roll = self.fate.dice(if side > 0 { Purpose::FlowRight } else { Purpose::FlowLeft }).word([x, y]);
        let flows = roll as u8 >= material.viscosity();
        let stride = usize::from(material.dispersion.max(1));

        let start = ((roll as usize >> 16) * run.len()) >> 16;
        run.rotate_left(start);
        run.retain(|&x| self.at([x, y]).fall_speed() == 0 && is_heavier([x, y + 1]));
        if !run.is_empty() {
            return Some(run.into_iter().zip(gap).take(if flows { stride } else { 0 }).collect());
        }

        let drop = gap.iter().position(|&x| material.sinks_through(self.material([x, y - 1])))?;
        // Always walking, a cell and the hole that it seeks could trade places for ever.
        let walks = flows && roll >> 8 & 3 != 0;
        Some(if walks { vec![(x, gap[drop.min(stride - 1)])] } else { vec![] })
    }
}
