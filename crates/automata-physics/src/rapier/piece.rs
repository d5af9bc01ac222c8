//! Bodies made of cells. Their cells stay in the grid as what they are, so the simulation burns and dissolves them as
//! it does any others; the piece only carries them from place to place.

use alloc::vec::Vec;

use lite_automata::{Archetype, Cell, MaterialId, Temperature};
use rapier2d::prelude::{ColliderBuilder, MassProperties, Vector};
use serde::{Deserialize, Serialize};

use super::hull::{groups, runs_of, shape_of};
use super::names::Renumbering;
use super::stance::Stance;
use crate::grid::{Footprint, Grid};
use crate::math::add;

/// How far a hidden cell looks for room when its piece settles.
const SETTLE_REACH: i32 = 16;

#[derive(Clone, Copy, Serialize, Deserialize)]
pub(super) struct Member {
    /// In the body's frame.
    local: [i16; 2],
    /// Its material, life and shade.
    cell: [u8; 3],
    temperature: u16,
    /// That of the solid that it last was: an ember weighs what the wood did.
    density: f32,
    is_solid: bool,
    /// Its place is taken by land or another body, so it is kept here and is not in the grid.
    is_hidden: bool,
}

impl Member {
    /// `None` unless the cell stays where it is put.
    pub(super) fn read(grid: &Grid<'_>, place: [i32; 2], local: [i16; 2], density: f32) -> Option<Self> {
        let cell = grid.world.cell(place).filter(|cell| cell.material != grid.filler)?;
        let material = grid.world.materials().get(cell.material)?;
        let is_solid = material.archetype == Archetype::Solid;
        (is_solid || material.archetype == Archetype::Energy).then(|| Self {
            local,
            cell: [cell.material.0, cell.life, cell.variant()],
            temperature: grid.world.temperature(place).map_or(0, Temperature::to_raw),
            density: if is_solid { material.density.max(1.0) } else { density },
            is_solid,
            is_hidden: false,
        })
    }

    const fn cell(&self) -> Cell {
        Cell { material: MaterialId(self.cell[0]), life: self.cell[1], ..Cell::AIR }.with_variant(self.cell[2])
    }

    fn write(&self, grid: &mut Grid<'_>, place: [i32; 2]) {
        grid.put(place, self.cell());
        // It fails only where heat is off.
        _ = grid.world.set_temperature(place, Temperature::from_raw(self.temperature));
    }
}

#[derive(Clone, Serialize, Deserialize)]
pub(super) struct Piece {
    /// Row by row from the bottom left.
    members: Vec<Member>,
    /// How they lie on the grid.
    pub(super) stance: Stance,
    /// The seconds for which it has slept on land.
    pub(super) rested: f32,
}

impl Piece {
    pub(super) fn new(mut members: Vec<Member>, stance: Stance) -> Self {
        members.sort_unstable_by_key(|member| [member.local[1], member.local[0]]);
        Self { members, stance, rested: 0.0 }
    }

    fn place(&self, member: &Member) -> [i32; 2] {
        add(self.stance.pivot, self.stance.turn(member.local))
    }

    /// Follows a shift of the world, and takes its `outline` along.
    pub(super) fn shift(&mut self, outline: &mut Footprint, by: [i64; 2]) {
        let from_corner = [0, 1].map(|axis| self.stance.pivot[axis] - outline.origin[axis]);
        outline.shift(by);
        self.stance.pivot = add(outline.origin, from_corner);
    }

    pub(super) fn renumber(&mut self, ids: &Renumbering) {
        self.members.iter_mut().for_each(|member| member.cell[0] = ids[usize::from(member.cell[0])].0);
    }

    /// Forgets the cells that are in the world, and returns whether any are left.
    pub(super) fn keep_hidden(&mut self) -> bool {
        self.members.retain(|member| member.is_hidden);
        !self.members.is_empty()
    }

    pub(super) fn hidden(&self) -> impl Iterator<Item = Cell> {
        self.members.iter().filter(|member| member.is_hidden).map(Member::cell)
    }

    /// The places of its solid cells in the grid.
    pub(super) fn solid_places(&self) -> impl Iterator<Item = [i32; 2]> {
        self.members.iter().filter(|it| it.is_solid && !it.is_hidden).map(|member| self.place(member))
    }

    pub(super) fn has_solid(&self) -> bool {
        self.members.iter().any(|member| member.is_solid)
    }

    /// Takes in what the simulation has done to the cells that are on the grid. Returns whether the shape or the mass
    /// has changed.
    pub(super) fn read_back(&mut self, grid: &Grid<'_>) -> bool {
        let (stance, mut has_changed) = (self.stance, false);
        self.members.retain_mut(|member| {
            let place = add(stance.pivot, stance.turn(member.local));
            if member.is_hidden || !grid.world.bounds().contains(place) {
                return true;
            }
            let now = Member::read(grid, place, member.local, member.density);
            has_changed |= now.is_none_or(|now| now.density != member.density);
            now.map(|now| *member = now).is_some()
        });
        has_changed
    }

    /// Keeps other bodies from taking its flames and embers for air.
    pub(super) fn harden(&self, grid: &mut Grid<'_>) {
        let embers = self.members.iter().filter(|it| !it.is_solid && !it.is_hidden).map(|it| self.place(it));
        embers.filter(|&place| grid.world.bounds().contains(place)).for_each(|place| grid.survey.harden(place));
    }

    /// The places of all its cells, and of those that are in the grid.
    pub(super) fn draw(&self, outline: &mut Footprint, mut held: Option<&mut Footprint>) {
        let places = || self.members.iter().map(|member| self.place(member));
        let (low, high) = places().fold(([i32::MAX; 2], [i32::MIN; 2]), |(low, high), [x, y]| {
            ([low[0].min(x), low[1].min(y)], [high[0].max(x), high[1].max(y)])
        });
        outline.reset(low, [high[0] + 1 - low[0], high[1] + 1 - low[1]]);
        held.iter_mut().for_each(|held| held.clone_from(outline));
        for (member, [x, y]) in self.members.iter().zip(places()) {
            outline.add_run(y, x, x + 1);
            held.iter_mut().filter(|_| !member.is_hidden).for_each(|held| held.add_run(y, x, x + 1));
        }
    }

    /// Writes each cell to its place, if the body holds that.
    pub(super) fn write(&mut self, grid: &mut Grid<'_>, held: &Footprint) {
        for member in &mut self.members {
            let place = add(self.stance.pivot, self.stance.turn(member.local));
            member.is_hidden = held.at(place) & 1 == 0;
            if !member.is_hidden {
                member.write(grid, place);
            }
        }
        self.harden(grid);
    }

    /// Puts the hidden cells into the nearest air, or where liquid can make way. Returns whether all found room.
    pub(super) fn unhide(&mut self, grid: &mut Grid<'_>) -> bool {
        self.unhide_where(grid, |_| true)
    }

    /// As [`unhide`](Self::unhide), but cells whose places are off the grid stay hidden.
    pub(super) fn unhide_on_grid(&mut self, grid: &mut Grid<'_>) -> bool {
        let bounds = grid.world.bounds();
        self.unhide_where(grid, |place| bounds.contains(place))
    }

    fn unhide_where(&mut self, grid: &mut Grid<'_>, is_due: impl Fn([i32; 2]) -> bool) -> bool {
        let stance = self.stance;
        self.members.retain(|member| {
            let [x, y] = add(stance.pivot, stance.turn(member.local));
            if !member.is_hidden || !is_due([x, y]) {
                return true;
            }
            let ring =
                |far: i32| (-far..=far).flat_map(move |dy| [-1, 1].map(|side| [x + side * (far - dy.abs()), y + dy]));
            let near = (0..=SETTLE_REACH).flat_map(ring);
            // Straight up there is always a way out of the ground, unless the world is full to the top.
            let mut rooms =
                near.chain((y.max(0)..grid.survey.size()[1]).map(|y| [x.clamp(0, grid.survey.size()[0] - 1), y]));
            let air_for = |place| {
                let is_air = |&place: &[i32; 2]| grid.survey.is(place, |row| row.air);
                Some(place).filter(is_air).or_else(|| {
                    let is_liquid = grid.survey.is(place, |row| row.liquid);
                    is_liquid.then(|| grid.top_of_column(place, grid.survey.size()[1]).filter(is_air))?
                })
            };
            let room = rooms.find_map(|place| Some((place, air_for(place)?)));
            let Some((place, air)) = room else { return true };
            grid.swap(place, air, i32::from(place != air));
            member.write(grid, place);
            false
        });
        self.hidden().next().is_none()
    }

    /// Keeps the largest group of cells that touch, and returns the others.
    pub(super) fn split(&mut self) -> Vec<Self> {
        let runs = runs_of(self.members.iter().map(|member| member.local));
        let (mut parts, mut rest) = (alloc::vec![Vec::new(); runs.len()], self.members.as_slice());
        for (run, group) in runs.iter().zip(groups(&runs)) {
            parts[group].extend_from_slice(rest.split_off(..run.len()).unwrap_or_default());
        }
        parts.retain(|part| !part.is_empty());
        let largest = (0..parts.len()).max_by_key(|&at| parts[at].len());
        self.members = largest.map(|at| parts.remove(at)).unwrap_or_default();
        parts.into_iter().map(|members| Self { members, stance: self.stance, rested: 0.0 }).collect()
    }

    pub(super) fn collider(&self, grid: &Grid<'_>, cells_per_unit: f32) -> ColliderBuilder {
        let (mut mass, mut moment, mut inertia, mut friction) = (0.0, [0.0; 2], 0.0, 0.0);
        for member in &self.members {
            let (density, [x, y]) = (f64::from(member.density), member.local.map(f64::from));
            (mass, moment) = (mass + density, [moment[0] + density * x, moment[1] + density * y]);
            inertia += density * (x * x + y * y + 1.0 / 6.0);
            friction += if member.is_solid { grid.friction(member.cell().material) } else { 0.5 };
        }
        let (scale, [x, y]) = (f64::from(cells_per_unit), moment.map(|moment| moment / mass));
        let (centre, area) = (Vector::new((x / scale) as f32, (y / scale) as f32), scale * scale);
        let properties = MassProperties::new(
            centre,
            (mass / area) as f32,
            ((inertia - mass * (x * x + y * y)) / (area * area)) as f32,
        );
        ColliderBuilder::new(shape_of(&runs_of(self.members.iter().map(|member| member.local)), cells_per_unit))
            .mass_properties(properties)
            .friction(friction / self.members.len() as f32)
    }
}
