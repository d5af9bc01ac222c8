//! The field of air. `rules/air` explains nodes and rooms, and has the sums.
//!
//! As in lifelike liquid, a few passes of sound stand in for a pressure solve.
//!
//! 1. **Carry.** Speed travels with the flow, by Lax and Wendroff's scheme. It gains the push of fans, and lift from
//!    each cell of air or gas that is over 32 degrees hotter than the one above. Evenly warm air lifts nothing, so it
//!    can sleep.
//! 2. **Press.** There are four passes. Steam and blasts add pressure, and at an open edge it is 0. In each pass the
//!    prevailing wind comes down by one node. Air that it has reached takes on a 32nd of it in a step.
//! 3. **Fade.** Speed and pressure lose a share and one unit more, so that they reach exactly 0.

use alloc::vec::Vec;

use super::Reference;
use crate::planes::Plane;
use crate::rules::air::{
    BLAST_SWELL, Faces, MOST_WARMTH, NODE, Nearby, Node, SOUND_PASSES, carried, dragged, leaked, pressed, pushed,
    room_of, share_face, sides_of, wind_in_node,
};
use crate::rules::behaviour::kind::PASSES_AIR;
use crate::storage::Storage;
use crate::{Edge, Edges, Rect};

/// A value for each node, row by row from the bottom. Beyond the edges it is all zeros.
#[derive(Clone)]
struct ByNode<T> {
    bounds: Rect,
    values: Vec<T>,
}

impl<T: Copy + bytemuck::Zeroable> ByNode<T> {
    fn from_fn(bounds: Rect, value: impl FnMut([i32; 2]) -> T) -> Self {
        Self { bounds, values: bounds.places().map(value).collect() }
    }

    fn at(&self, node @ [x, y]: [i32; 2]) -> T {
        if self.bounds.contains(node) {
            self.values[(y * self.bounds.size[0] as i32 + x) as usize]
        } else {
            T::zeroed()
        }
    }

    fn map<U: Copy + bytemuck::Zeroable>(&self, value: impl Fn([i32; 2], T) -> U) -> ByNode<U> {
        ByNode::from_fn(self.bounds, |node| value(node, self.at(node)))
    }
}

/// What the cells of a node do to its air.
#[derive(Clone, Copy, Default, bytemuck::Zeroable)]
struct Site {
    room: u16,
    /// Along each axis.
    force: [i16; 2],
    swell: i16,
    /// Its room reaches an open edge, where the pressure is always 0.
    is_vented: bool,
    /// Its room reaches the top of the world.
    is_under_sky: bool,
}

/// It has no nodes in a world without air.
pub(super) struct Field {
    nodes: ByNode<Node>,
    sites: ByNode<Site>,
    prevailing: i16,
}

/// The node so many further along an axis.
fn along(mut node: [i32; 2], axis: usize, steps: i32) -> [i32; 2] {
    node[axis] += steps;
    node
}

impl Field {
    pub(super) fn copy_of(storage: &Storage) -> Self {
        let air = &storage.grid.air;
        let nodes = ByNode::from_fn(Rect::new([0, 0], air.size), |node| air.get(node));
        Self { sites: nodes.map(|_, _| Site::default()), nodes, prevailing: air.prevailing }
    }

    pub(super) fn write_back(&self, storage: &mut Storage) {
        self.nodes.bounds.places().for_each(|node| storage.set_air(node, self.nodes.at(node)));
    }

    /// The wind at a cell, in 128ths of a cell a step. Only the room of a node has any.
    pub(super) fn wind(&self, place @ [x, y]: [i32; 2]) -> [i16; 2] {
        let node = place.map(|at| at.div_euclid(NODE));
        let is_in_room = (self.sites.at(node).room >> (y.rem_euclid(NODE) * NODE + x.rem_euclid(NODE))) & 1 == 1;
        let wind = |axis| wind_in_node(self.speed(along(node, axis, -1), axis), self.speed(node, axis));
        if is_in_room { [0, 1].map(wind) } else { [0; 2] }
    }

    /// Whether air passes between a node and the next along an axis.
    fn is_open(&self, node: [i32; 2], axis: usize) -> bool {
        share_face(self.sites.at(node).room, self.sites.at(along(node, axis, 1)).room, axis)
    }

    /// The speed through that face.
    fn speed(&self, node: [i32; 2], axis: usize) -> i16 {
        if self.is_open(node, axis) { self.nodes.at(node).speeds[axis] } else { 0 }
    }

    /// Gives each open face a new speed, and each closed one 0.
    fn with_speeds(&self, speed: impl Fn([i32; 2], usize) -> i16) -> ByNode<Node> {
        let speeds = |node| [0, 1].map(|axis| if self.is_open(node, axis) { speed(node, axis) } else { 0 });
        self.nodes.map(|node, old| Node { speeds: speeds(node), ..old })
    }

    fn carry(&mut self) {
        self.nodes = self.with_speeds(|node, axis| {
            let other = 1 - axis;
            let next = along(node, axis, 1);
            // Along an open edge there is no pressure to hold a flow in check, so there is no flow.
            if self.sites.at(node).is_vented && self.sites.at(next).is_vented {
                return 0;
            }
            let own = self.speed(node, axis);
            let in_line = |side: i32| {
                let other_face = along(node, axis, side);
                Nearby { speed: self.speed(other_face, axis), is_joined: -i16::from(self.is_open(other_face, axis)) }
            };
            // Both nodes of the face must open to the row beside, or speed would seep through a thin wall.
            let beside = |side: i32| {
                let is_joined = [node, next].iter().all(|&end| self.is_open(along(end, other, side.min(0)), other));
                Nearby { speed: self.speed(along(node, other, side), axis), is_joined: -i16::from(is_joined) }
            };
            let crossings = [node, next, along(node, other, -1), along(next, other, -1)];
            let faces = Faces {
                own,
                along: [-1, 1].map(in_line),
                across: [-1, 1].map(beside),
                crossing: crossings.iter().map(|&at| self.speed(at, other)).sum(),
            };
            let force = self.sites.at(node).force[axis] + self.sites.at(next).force[axis];
            carried(faces, force, if axis == 0 { self.nodes.at(node).breeze } else { 0 })
        });
    }

    fn sound(&mut self) {
        // 1. Pressure gains the inflow, and what swells.
        let pressures = self.nodes.map(|node, own| {
            let site = self.sites.at(node);
            let inflow: i16 = (0..2).map(|axis| self.speed(along(node, axis, -1), axis) - self.speed(node, axis)).sum();
            let swell = site.swell + if own.blast > 0 { BLAST_SWELL } else { 0 };
            if site.room == 0 || site.is_vented { [0; 2] } else { pressed(own.pressure, inflow + swell) }
        });

        // 2. Each face gains the difference in pressure.
        let felt = |node| pressures.at(node)[1];
        let moved =
            self.with_speeds(|node, axis| pushed(self.speed(node, axis), [node, along(node, axis, 1)].map(felt)));

        // 3. The prevailing wind comes down from the sky by one node, as far as nothing is in the way.
        self.nodes = moved.map(|node, own| {
            let from_above = if self.is_open(node, 1) { self.nodes.at(along(node, 1, 1)).breeze } else { 0 };
            let breeze = if self.sites.at(node).is_under_sky { self.prevailing } else { from_above };
            Node { pressure: pressures.at(node)[0], breeze, ..own }
        });
    }

    fn fade(&mut self) {
        self.nodes = self.nodes.map(|_, own| Node {
            speeds: own.speeds.map(dragged),
            pressure: leaked(own.pressure),
            blast: (own.blast - 1).max(0),
            ..own
        });
    }
}

impl Reference<'_> {
    pub(super) fn move_air(&mut self) {
        self.air.sites = self.air.nodes.map(|node, _| self.site(node));
        let mut is_still = true;
        for node in self.air.nodes.bounds.places() {
            let site = self.air.sites.at(node);
            if self.air.nodes.at(node) != Node::STILL || site.force != [0; 2] || site.swell != 0 {
                self.sheet.wake(node.map(|at| at * NODE));
                is_still = false;
            }
        }
        // This only saves the tests some time: still air with nothing to stir it stays still.
        if is_still && self.air.prevailing == 0 {
            return;
        }
        self.air.carry();
        (0..SOUND_PASSES).for_each(|_| self.air.sound());
        self.air.fade();
    }

    fn site(&self, node: [i32; 2]) -> Site {
        let sheet = &self.sheet;
        let cells = Rect::new(node.map(|at| at * NODE), [NODE as u32; 2]);
        let mut site = Site::default();
        let mut open = 0;
        for (bit, place @ [x, y]) in cells.places().enumerate().filter(|&(_, place)| sheet.bounds.contains(place)) {
            let habits = self.habits.of(sheet.cell(place).material);
            open |= u16::from(habits.is(PASSES_AIR)) << bit;
            site.force[0] += habits.fan_x;
            site.force[1] += habits.fan_y + self.warmth(place, [x, y + 1]);
            site.swell += i16::from(habits.swell);
        }

        // Where a wall parts the node, what stirs its air may be on the far side.
        let room = room_of(open);
        if room != open {
            site = Site::default();
        }
        let Edges { left, right, bottom, top } = self.options.edges;
        let sides = sides_of(node, sheet.bounds.size);
        let is_vented =
            [left, right, bottom, top].iter().zip(sides).any(|(&edge, side)| edge == Edge::Open && room & side != 0);
        Site { room, is_vented, is_under_sky: room & sides[3] != 0, ..site }
    }

    /// Air and gas lift their node if they are hotter than what is over them. Evenly warm air lifts nothing, so it can
    /// sleep. Temperatures count in steps of 32 degrees here, and one step may be only rounding.
    fn warmth(&self, place: [i32; 2], above: [i32; 2]) -> i16 {
        let [own, other] = [place, above].map(|at| (self.sheet.value(Plane::Heat, at) >> 8) as u8);
        let are_airy = [place, above].iter().all(|&at| self.sheet.material(at).is_airy());
        if are_airy { own.saturating_sub(other + 1).min(MOST_WARMTH).into() } else { 0 }
    }
}
