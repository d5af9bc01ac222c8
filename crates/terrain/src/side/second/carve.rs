//! Gives the caves their shape. Every cavern and tunnel is a few round-ended strokes that overlap.

use super::network::{Goal, Node};
use super::{Land, MAX_GAP, Second, WIDENING};
use crate::chance::Chance;
use crate::math::{clamp, lerp, min, per_axis};
use crate::rect::Rect;
use crate::window::Window;

/// In spacings of the caves: the most that a tunnel swings up or down in one arc and in two, and that each of its
/// joints is shaken by.
const ARC: f32 = 0.11;
const WAVE: f32 = 0.1;
const SHAKE: f32 = 0.045;
/// The strokes of a tunnel.
const JOINTS: u32 = 10;
/// In spacings: how far the arms of a cavern reach along each axis.
const ARM: [f32; 2] = [0.5, 0.1];
const ARMS: u32 = 3;
/// In spacings, for each unit of the option `caves`: the most that is added to the radius of a tunnel and of a cavern.
const TUNNEL_SWELL: f32 = 0.07;
const CAVERN_SWELL: f32 = 0.21;

/// One end of a stroke.
#[derive(Clone, Copy)]
struct Joint {
    place: [i64; 2],
    radius: f32,
}

/// Where strokes are drawn: a part of a piece.
struct Canvas<'a> {
    window: Window,
    /// From the part's first sample on, with the piece's rows.
    gaps: &'a mut [f32],
    pitch: usize,
}

impl Second {
    /// Calls `visit` with each deep node that can reach into a piece, with the part of the piece that it is for and
    /// that part's first index. A node may come more than once.
    pub(super) fn for_each_node(&self, land: &Land, piece: Window, visit: &mut dyn FnMut(&Node<'_>, Window, usize)) {
        let options = &land.options;
        let swing = options.cave_spacing * (ARC + WAVE + SHAKE + CAVERN_SWELL * options.caves);
        let reach = (swing + 2.0 * self.radius + MAX_GAP) as i64 + 1;
        // Between samples that lie far apart there are many nodes that touch none, so such a piece is cut up.
        let most = (2 * self.lattice.pitch[0] / piece.stride).clamp(1, 1 << 16) as usize;
        for ([x, y], part) in piece.parts([most; 2]) {
            for index in self.lattice.indices_near(part.bounds().grown(reach)) {
                let node = self.node(land, index);
                if node.is_deep {
                    visit(&node, part, y * piece.size[0] + x);
                }
            }
        }
    }

    /// Lowers each of `gaps` to its sample's distance from the nearest stroke, which is negative inside one.
    pub(super) fn carve(&self, land: &Land, piece: Window, gaps: &mut [f32]) {
        self.for_each_node(land, piece, &mut |node, window, start| {
            let mut canvas = Canvas { window, gaps: &mut gaps[start..], pitch: piece.size[0] };
            let mut chance = Chance::new(self.dice, node.index);
            if node.room.is_some() {
                // A door that no tunnel comes to gets a porch.
                for side in [0, 1] {
                    let porch = Joint { place: self.port(node, side), radius: self.radius };
                    canvas.stroke(porch, porch);
                }
            } else {
                self.draw_cavern(land, node.middle, &mut chance, &mut canvas);
            }
            for goal in self.tunnels(land, node).into_iter().flatten() {
                let (Goal::Node(Node { middle: towards, .. }) | Goal::Sky(towards)) = goal;
                let side = usize::from(towards[0] > node.middle[0]);
                let end = if let Goal::Node(other) = goal { self.port(&other, 1 - side) } else { towards };
                self.draw_tunnel(land, [self.port(node, side), end], &mut chance, &mut canvas);
            }
        });
    }

    /// Where a tunnel from the left (0) or the right (1) ends: in the middle of a cavern, or before the door of a room.
    pub(super) fn port(&self, node: &Node<'_>, side: usize) -> [i64; 2] {
        let Some((prefab, rect)) = node.room else { return node.middle };
        let away = (self.radius + WIDENING) as i64 + 1;
        let x = [rect.min[0] - away, rect.max[0] + away][side];
        [x, rect.min[1] + i64::from(prefab.doors[side]) + self.radius as i64]
    }

    fn draw_cavern(&self, land: &Land, middle: [i64; 2], chance: &mut Chance, canvas: &mut Canvas<'_>) {
        let spacing = land.options.cave_spacing;
        let size = unit(chance);
        let swell = spacing * CAVERN_SWELL * land.options.caves * size;
        let heart = Joint { place: middle, radius: self.radius + swell };
        for _ in 0..ARMS {
            let offset = [signed(chance), signed(chance)];
            let place = per_axis(|axis| middle[axis] + (spacing * ARM[axis] * size * offset[axis]) as i64);
            canvas.stroke(heart, Joint { place, radius: self.radius + swell * unit(chance) });
        }
    }

    fn draw_tunnel(&self, land: &Land, [start, end]: [[i64; 2]; 2], chance: &mut Chance, canvas: &mut Canvas<'_>) {
        let spacing = land.options.cave_spacing;
        let run = per_axis(|axis| (end[axis] - start[axis]) as f32);
        // A short tunnel swings less, or it would be too steep to walk.
        let freedom = spacing * min(run[0].abs() / spacing, 1.0);
        let arc = freedom * ARC * signed(chance);
        let wave = freedom * WAVE * signed(chance);
        let mut last = Joint { place: start, radius: self.radius };
        for n in 1..JOINTS {
            // `hump` goes from 0 up to 1 and back, and `zigzag` up to 1, down to -1 and back to 0.
            let along = n as f32 / JOINTS as f32;
            let hump = 4.0 * along * (1.0 - along);
            let zigzag = 2.59 * hump * (1.0 - 2.0 * along);
            let swing = arc * hump + wave * zigzag + freedom * SHAKE * hump * signed(chance);
            let place = [start[0] + (run[0] * along) as i64, start[1] + (run[1] * along + swing) as i64];
            let swell = spacing * TUNNEL_SWELL * land.options.caves * hump * unit(chance) * unit(chance);
            let next = Joint { place, radius: self.radius + swell };
            canvas.stroke(last, next);
            last = next;
        }
        canvas.stroke(last, Joint { place: end, radius: self.radius });
    }
}

impl Canvas<'_> {
    fn stroke(&mut self, from: Joint, to: Joint) {
        let reach = (crate::math::max(from.radius, to.radius) + MAX_GAP) as i64 + 1;
        let bounds = Rect::point(from.place).including(to.place).grown(reach);
        let Some([columns, rows]) = self.window.within(&bounds) else { return };
        let line = per_axis(|axis| (to.place[axis] - from.place[axis]) as f32);
        // The least length keeps a stroke that is a single point from dividing by 0.
        let per_length_squared = 1.0 / crate::math::max(line[0] * line[0] + line[1] * line[1], 1.0);
        for row in rows {
            for column in columns.clone() {
                // Whole numbers are subtracted first, so a cell gets the same bits anywhere in any window.
                let place = self.window.place([column, row]);
                let [x, y] = per_axis(|axis| (place[axis] - from.place[axis]) as f32);
                let along = clamp((x * line[0] + y * line[1]) * per_length_squared, 0.0, 1.0);
                let aside = [x - line[0] * along, y - line[1] * along];
                let distance = libm::sqrtf(aside[0] * aside[0] + aside[1] * aside[1]);
                let gap = &mut self.gaps[row * self.pitch + column];
                *gap = min(*gap, distance - lerp(from.radius, to.radius, along));
            }
        }
    }
}

/// From 0 to 1.
fn unit(chance: &mut Chance) -> f32 {
    f32::from(chance.next_u32() as u16) / 65_535.0
}

/// From -1 to 1.
fn signed(chance: &mut Chance) -> f32 {
    2.0 * unit(chance) - 1.0
}
