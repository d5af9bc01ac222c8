//! The cells of a piece: reading them from the grid, and writing them back at another pose.

use alloc::vec;
use alloc::vec::Vec;

use serde::{Deserialize, Serialize};

use super::cell_pose::CellPose;
use super::member::Member;
use super::runs::{Run, connected_groups, runs_of};
use crate::grid::{Flood, Footprint, Grid, mask};
use crate::math::{add, subtract};
use crate::rapier::names::Renumbering;

/// How far a hidden cell looks around for room when its piece settles.
const SETTLE_REACH: i32 = 16;

#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Piece {
    /// Row by row from the bottom left.
    pub(crate) members: Vec<Member>,
    /// How they lie on the grid.
    pub(crate) pose: CellPose,
    /// For how long it has slept on land.
    pub(crate) seconds_at_rest: f32,
    /// The game has kept it from settling. Format 2 stores this after the rest.
    #[serde(skip)]
    pub(crate) stays_loose: bool,
}

impl Piece {
    pub(crate) fn new(mut members: Vec<Member>, pose: CellPose) -> Self {
        members.sort_unstable_by_key(|member| [member.local[1], member.local[0]]);
        Self { members, pose, seconds_at_rest: 0.0, stays_loose: false }
    }

    /// Follows a shift of the world, and takes its `outline` along.
    pub(crate) fn shift(&mut self, outline: &mut Footprint, by: [i64; 2]) {
        // The outline can come back from any distance, so the pivot is carried by it.
        let from_corner = subtract(self.pose.pivot, outline.origin);
        outline.shift(by);
        self.pose.pivot = add(outline.origin, from_corner);
    }

    pub(crate) fn renumber(&mut self, ids: &Renumbering) {
        self.members.iter_mut().for_each(|member| member.renumber(ids));
    }

    pub(crate) fn hidden(&self) -> impl Iterator<Item = &Member> {
        self.members.iter().filter(|member| member.is_hidden)
    }

    /// The places of its solid cells in the grid.
    pub(crate) fn solid_places(&self) -> impl Iterator<Item = [i32; 2]> {
        let solids = self.members.iter().filter(|member| member.is_solid && !member.is_hidden);
        solids.map(|member| self.pose.place(member.local))
    }

    pub(crate) fn has_solid(&self) -> bool {
        self.members.iter().any(|member| member.is_solid)
    }

    /// Takes in what the simulation has done to the cells that are on the grid. Returns whether the shape or the mass
    /// has changed.
    pub(crate) fn read_back(&mut self, grid: &Grid<'_>) -> bool {
        let mut has_changed = false;
        self.members.retain_mut(|member| {
            let place = self.pose.place(member.local);
            // What is at its place is not this cell, so the copy is all that there is.
            if member.is_hidden || !grid.world.bounds().contains(place) {
                return true;
            }
            let Some(now) = Member::read(grid, place, member.local, member.density) else {
                // It has burnt, melted or been dug away.
                has_changed = true;
                return false;
            };
            // A solid that turns into an ember keeps its density, so that alone needs no new collider.
            has_changed |= now.density != member.density;
            *member = now;
            true
        });
        has_changed
    }

    /// Has its flames and embers count as solid in this step, or other bodies would push them aside as they do gas.
    pub(crate) fn protect_embers(&self, grid: &mut Grid<'_>) {
        for member in self.members.iter().filter(|member| !member.is_solid && !member.is_hidden) {
            let place = self.pose.place(member.local);
            if grid.world.bounds().contains(place) {
                grid.occupancy.treat_as_solid(place);
            }
        }
    }

    /// Makes `outline` the places of all its cells, and `held` those of the cells that are not hidden.
    pub(crate) fn draw(&self, outline: &mut Footprint, mut held: Option<&mut Footprint>) {
        // The rectangle must be known before any bit is set, so this takes two passes.
        let mut low = [i32::MAX; 2];
        let mut high = [i32::MIN; 2];
        for member in &self.members {
            let [x, y] = self.pose.place(member.local);
            low = [low[0].min(x), low[1].min(y)];
            high = [high[0].max(x), high[1].max(y)];
        }
        outline.reset(low, [high[0] + 1 - low[0], high[1] + 1 - low[1]]);
        if let Some(held) = &mut held {
            held.clone_from(outline);
        }

        for member in &self.members {
            let [x, y] = self.pose.place(member.local);
            outline.add_run(y, x, x + 1);
            if let Some(held) = &mut held
                && !member.is_hidden
            {
                held.add_run(y, x, x + 1);
            }
        }
    }

    /// Writes each cell to its place if the body holds that, and hides it otherwise.
    pub(crate) fn write(&mut self, grid: &mut Grid<'_>, held: &Footprint) {
        for member in &mut self.members {
            let place = self.pose.place(member.local);
            member.set_hidden(!held.contains(place));
            if !member.is_hidden {
                member.write(grid, place);
            }
        }
        self.protect_embers(grid);
    }

    /// Puts the hidden cells into the nearest air, or where liquid can make way. Those that find room stop being
    /// members. Returns whether all did.
    pub(crate) fn unhide(&mut self, grid: &mut Grid<'_>) -> bool {
        self.unhide_where(grid, |_| true)
    }

    /// As [`unhide`](Self::unhide), but cells whose places are off the grid stay hidden.
    pub(super) fn unhide_on_grid(&mut self, grid: &mut Grid<'_>) -> bool {
        let bounds = grid.world.bounds();
        self.unhide_where(grid, |place| bounds.contains(place))
    }

    fn unhide_where(&mut self, grid: &mut Grid<'_>, is_due: impl Fn([i32; 2]) -> bool) -> bool {
        if self.hidden().next().is_none() {
            return true;
        }
        let near_side = self.near_side(grid);
        self.members.retain(|member| {
            let place = self.pose.place(member.local);
            if !member.is_hidden || !is_due(place) {
                return true;
            }
            let Some(room) = make_room(grid, place, near_side.as_ref()) else { return true };
            // It is no longer at its place in the piece, so from now on it is a cell like any other.
            member.write(grid, room);
            false
        });
        self.hidden().next().is_none()
    }

    /// The cells around it that no solid parts from those that it has in the grid. `None` if it has none there.
    fn near_side(&self, grid: &Grid<'_>) -> Option<Flood> {
        let mut outline = Footprint::default();
        let mut shown = Footprint::default();
        self.draw(&mut outline, Some(&mut shown));
        if shown.is_empty() {
            return None;
        }
        // Up to the top of the world, as that is how far room is looked for.
        let origin = subtract(shown.origin, [SETTLE_REACH; 2]);
        let mut flood = Flood::default();
        flood.reset(origin, [shown.size[0] + 2 * SETTLE_REACH, (grid.size()[1] - origin[1]).max(1)]);
        grid.flood_from(&shown, &mut flood);
        Some(flood)
    }

    pub(super) fn runs(&self) -> Vec<Run> {
        runs_of(self.members.iter().map(|member| member.local))
    }

    /// Keeps the largest group of cells that touch, and returns the others.
    pub(crate) fn split(&mut self) -> Vec<Self> {
        let runs = self.runs();
        // The members are in the order of the runs, so each run is the next few of them.
        let mut parts = vec![Vec::new(); runs.len()];
        let mut rest = self.members.as_slice();
        for (run, group) in runs.iter().zip(connected_groups(&runs)) {
            parts[group].extend_from_slice(rest.split_off(..run.len()).unwrap_or_default());
        }
        parts.retain(|part| !part.is_empty());

        let largest = (0..parts.len()).max_by_key(|&index| parts[index].len());
        self.members = largest.map(|index| parts.remove(index)).unwrap_or_default();
        parts.into_iter().map(|members| Self { members, seconds_at_rest: 0.0, ..*self }).collect()
    }
}

/// The cell nearest to a place that is air, or has been made air by raising the liquid in it.
fn make_room(grid: &mut Grid<'_>, [x, y]: [i32; 2], within: Option<&Flood>) -> Option<[i32; 2]> {
    let [width, height] = grid.size();
    let diamond = |radius: i32| {
        (-radius..=radius).flat_map(move |dy| [-1, 1].map(|side| [x + side * (radius - dy.abs()), y + dy]))
    };
    let nearby = (0..=SETTLE_REACH).flat_map(diamond);
    // Straight up there is always a way out of the ground, unless the world is full to the top.
    let above = (y.max(0)..height).map(|y| [x.clamp(0, width - 1), y]);

    for place in nearby.chain(above).filter(|&place| within.is_none_or(|flood| flood.has_reached(place))) {
        if grid.occupancy.is(place, mask::air) {
            return Some(place);
        }
        if grid.occupancy.is(place, mask::liquid)
            && let Some(surface) = grid.top_of_column(place, height)
            && grid.occupancy.is(surface, mask::air)
        {
            grid.swap(place, surface, 1);
            return Some(place);
        }
    }
    None
}
