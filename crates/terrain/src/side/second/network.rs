//! Which caves there are, and which of them tunnels join.
//!
//! Nodes lie near the points of a lattice whose odd rows are shifted by half a column. Each that is deep enough is a
//! cavern or a room, and has a tunnel that leads on towards the sky:
//!
//! - to one of the two nodes above it, if that is deep enough;
//! - else, from an odd column, to the even one on its right, if that is;
//! - else out of the ground.
//!
//! No such path comes back on itself, so every cave is joined to the sky, and yet a node needs only its neighbours.

use super::prefab::Prefab;
use super::{Land, Second};
use crate::chance::{Chance, Dice};
use crate::math::per_axis;
use crate::rect::Rect;

/// In spacings of the caves: how far apart columns and rows are, and how far a node strays along each.
const PITCH: [f32; 2] = [2.4, 0.72];
const STRAY: [f32; 2] = [0.42, 0.22];
/// In spacings too: the least depth of a node.
const MIN_DEPTH: f32 = 0.35;
/// In percent, the nodes with a further tunnel up the other way, and to the right. These make loops.
const FORK_CHANCE: u32 = 18;
const SIDEWAYS_CHANCE: u32 = 14;

#[derive(Clone, Copy, Debug)]
pub(super) struct Lattice {
    /// Between columns it is even.
    pub(super) pitch: [i64; 2],
    stray: [i64; 2],
    min_depth: i64,
    dice: Dice,
}

impl Lattice {
    pub(super) fn new(dice: Dice, spacing: f32) -> Self {
        Self {
            pitch: [(spacing * PITCH[0]) as i64 / 2 * 2, (spacing * PITCH[1]) as i64],
            stray: per_axis(|axis| (spacing * STRAY[axis]) as i64),
            min_depth: (spacing * MIN_DEPTH) as i64,
            dice,
        }
    }

    /// The nodes that can have a cavern, a room or the line of a tunnel in `rect`.
    pub(super) fn indices_near(&self, rect: Rect) -> impl Iterator<Item = [i64; 2]> + use<> {
        let [across, up] = self.pitch;
        // From its node a tunnel goes at most half a column left, a column right, and a row up and then out of the
        // ground. The first column is one earlier again, for the shift of the odd rows.
        let first_column = (rect.min[0] - self.stray[0] - across - across / 2).div_euclid(across) + 1;
        let last_column = (rect.max[0] + self.stray[0] + across / 2).div_euclid(across);
        let first_row = (rect.min[1] - self.stray[1] - up - self.min_depth - 1).div_euclid(up) + 1;
        let last_row = (rect.max[1] + self.stray[1]).div_euclid(up);
        (first_row..=last_row).flat_map(move |row| (first_column..=last_column).map(move |column| [column, row]))
    }
}

#[derive(Clone, Copy)]
pub(super) struct Node<'a> {
    pub(super) index: [i64; 2],
    pub(super) middle: [i64; 2],
    /// Whether there is a cave here at all.
    pub(super) is_deep: bool,
    pub(super) room: Option<(&'a Prefab, Rect)>,
}

/// Where a tunnel leads.
#[derive(Clone, Copy)]
pub(super) enum Goal<'a> {
    Node(Node<'a>),
    Sky([i64; 2]),
}

impl Second {
    pub(super) fn node(&self, land: &Land, index @ [column, row]: [i64; 2]) -> Node<'_> {
        let Lattice { pitch, stray, min_depth, dice } = self.lattice;
        let mut chance = Chance::new(dice, index);
        let site = [column * pitch[0] + (row & 1) * (pitch[0] / 2), row * pitch[1]];
        // A room does not stray, and rooms lie in every other row. That leaves their tunnels the space to turn in.
        let roll = chance.next_f64() as f32 * 100.0;
        if let Some((prefab, rect)) = (row & 1 == 0).then(|| self.room_at(land, site, roll)).flatten() {
            return Node { index, middle: site, is_deep: true, room: Some((prefab, rect)) };
        }
        let mut strayed = |axis: usize| site[axis] - stray[axis] + i64::from(chance.below(2 * stray[axis] as u32 + 1));
        let middle = [strayed(0), strayed(1)];
        Node { index, middle, is_deep: self.is_buried(land, middle, min_depth), room: None }
    }

    fn is_buried(&self, land: &Land, [x, y]: [i64; 2], depth: i64) -> bool {
        // Most places are far above or below any ground, which spares sampling it.
        let relief = land.options.relief as i64 + 1;
        y + depth <= -relief || (y + depth <= relief && y + depth <= self.top(land, x).into())
    }

    /// `roll` is from 0 to 100.
    fn room_at(&self, land: &Land, site: [i64; 2], mut roll: f32) -> Option<(&Prefab, Rect)> {
        let mut biome = None;
        self.prefabs.iter().find_map(|prefab| {
            let rect = Rect::new(per_axis(|axis| site[axis] - i64::from(prefab.size[axis] / 2)), prefab.size);
            let depth = (prefab.room.min_depth as i64).max(self.lattice.min_depth + i64::from(prefab.size[1]));
            let suits = rect.is_in_world()
                && self.is_buried(land, site, depth)
                && (prefab.room.biomes.is_empty()
                    || prefab.suits[*biome.get_or_insert_with(|| self.biome_at(land, site))]);
            if !suits {
                return None;
            }
            roll -= prefab.room.chance;
            (roll < 0.0).then_some((prefab, rect))
        })
    }

    /// Where the tunnels of a deep node lead. The first is its way to the sky.
    pub(super) fn tunnels(&self, land: &Land, from: &Node<'_>) -> [Option<Goal<'_>>; 3] {
        let [column, row] = from.index;
        let mut chance = Chance::new(self.lattice.dice.numbered(1), from.index);
        let side = i64::from(chance.below(2));
        let above = |side: i64| self.node(land, [column + (row & 1) - 1 + side, row + 1]);
        let right = || Some(self.node(land, [column + 1, row])).filter(|node| node.is_deep).map(Goal::Node);

        let parent = above(side);
        if !parent.is_deep {
            let [x, y] = parent.middle;
            let out = || Goal::Sky([x, y.max(i64::from(self.top(land, x)) + 1)]);
            return [(column & 1 == 1).then(right).flatten().or_else(|| Some(out())), None, None];
        }
        let fork = (chance.below(100) < FORK_CHANCE).then(|| above(1 - side)).filter(|node| node.is_deep);
        let sideways = (chance.below(100) < SIDEWAYS_CHANCE).then(right).flatten();
        [Some(Goal::Node(parent)), fork.map(Goal::Node), sideways]
    }
}
