//! The field of one round, as plain arrays.

use alloc::vec::Vec;
use core::ops::{Index, IndexMut};

use super::active::Chunks;
use crate::planes::Plane;
use crate::rules::reference::sheet::Sheet;
use crate::rules::waves::numbers::{FULL_TIMER, KEPT_FILL, STILL_SPEED, STILL_SURFACE_SPEED, weight_in_row};
use crate::rules::waves::{Kind, Places, Round, Side, Site, Surface, Surroundings};
use crate::{Archetype, MaterialId, Materials, Rect};

/// The axes, as places in an array.
pub(super) const X: usize = 0;
pub(super) const Y: usize = 1;

/// The place so many sites along an axis. The face of `place` along an axis lies between it and the place one on.
pub(super) fn along(axis: usize, mut place: [i32; 2], distance: i32) -> [i32; 2] {
    place[axis] += distance;
    place
}

/// A value for each place of a world, and one for all places beyond its edges.
#[derive(Clone)]
pub(super) struct Layer<T> {
    bounds: Rect,
    values: Vec<T>,
    beyond: T,
}

impl<T> Layer<T> {
    pub(super) fn from_fn(bounds: Rect, beyond: T, value: impl FnMut([i32; 2]) -> T) -> Self {
        Self { bounds, values: bounds.places().map(value).collect(), beyond }
    }

    fn number(&self, [x, y]: [i32; 2]) -> usize {
        y as usize * self.bounds.size[0] as usize + x as usize
    }
}

impl<T> Index<[i32; 2]> for Layer<T> {
    type Output = T;

    fn index(&self, place: [i32; 2]) -> &T {
        // A negative coordinate becomes a huge one.
        let is_inside = (place[0] as u32) < self.bounds.size[0] && (place[1] as u32) < self.bounds.size[1];
        if is_inside { &self.values[self.number(place)] } else { &self.beyond }
    }
}

impl<T> IndexMut<[i32; 2]> for Layer<T> {
    fn index_mut(&mut self, place: [i32; 2]) -> &mut T {
        let number = self.number(place);
        &mut self.values[number]
    }
}

pub(super) struct Field<'a> {
    pub(super) bounds: Rect,
    pub(super) active: &'a Chunks,
    pub(super) round: Round,
    pub(super) sites: Layer<Site>,
    /// By axis: the speed through each site's face, to the right or upward.
    pub(super) speed: [Layer<i32>; 2],
    pub(super) pressure: Layer<i32>,
    pub(super) fill: Layer<i32>,
    /// By axis: whether a face is open, with liquid on at least one side.
    is_wet: [Layer<bool>; 2],
    /// Whether a site has a fill.
    pub(super) is_at_surface: Layer<bool>,
    materials: &'a Materials,
}

impl<'a> Field<'a> {
    pub(super) fn read(sheet: &Sheet<'a>, active: &'a Chunks, round: Round) -> Self {
        let bounds = sheet.bounds;
        let plane = |plane| Layer::from_fn(bounds, 0, |place| sheet.signed(plane, place));
        let sites = Layer::from_fn(bounds, Site::WALL, |place| site_at(sheet, active, place));
        let is_wet = |axis: usize, place: [i32; 2]| {
            is_open(&sites, axis, place) && (sites[place].is_wet() || sites[along(axis, place, 1)].is_wet())
        };
        let mut field = Self {
            is_wet: [X, Y].map(|axis| Layer::from_fn(bounds, false, |place| is_wet(axis, place))),
            is_at_surface: Layer::from_fn(bounds, false, |place| is_at_surface(&sites, place)),
            sites,
            speed: [plane(Plane::FlowX), plane(Plane::FlowY)],
            pressure: plane(Plane::Pressure),
            fill: Layer::from_fn(bounds, 0, |place| sheet.surface(place).fill.min(KEPT_FILL).into()),
            materials: sheet.materials,
            bounds,
            active,
            round,
        };
        // Cells have moved since the planes were written, so drop what no longer applies.
        for place in bounds.places() {
            for axis in [X, Y] {
                if !is_open(&field.sites, axis, place) {
                    field.speed[axis][place] = 0;
                }
            }
            if field.sites[place].is_airy() {
                field.pressure[place] = 0;
            }
            if !field.is_at_surface[place] {
                field.fill[place] = 0;
            }
        }
        field
    }

    pub(super) fn write(&self, sheet: &mut Sheet<'_>) {
        for place in self.bounds.places().filter(|&place| self.active.contains(place)) {
            sheet.set_signed(Plane::FlowX, place, self.speed[X][place]);
            sheet.set_signed(Plane::FlowY, place, self.speed[Y][place]);
            sheet.set_signed(Plane::Pressure, place, self.pressure[place]);

            let old = sheet.surface(place);
            let is_other = |side: Side| ![self.kind(place), Kind::WALL].contains(&self.kind(side.of(place)));
            let still = if Side::ALL.into_iter().any(is_other) { STILL_SURFACE_SPEED } else { STILL_SPEED };
            let is_moving = self.inflows(place).iter().any(|speed| speed.abs() > still);
            let timer = if !self.kind(place).is_liquid() {
                0
            } else if is_moving && (old.timer > 0 || self.round.stirs) {
                FULL_TIMER as u8
            } else {
                old.timer.saturating_sub(self.round.counts_down.into())
            };
            sheet.set_surface(place, Surface { fill: self.fill[place] as i16, seen: old.seen, timer });
        }
    }

    pub(super) fn is_wet(&self, axis: usize, place: [i32; 2]) -> bool {
        self.is_wet[axis][place]
    }
}

/// Whether liquid could pass a face.
pub(super) fn is_open(sites: &Layer<Site>, axis: usize, place: [i32; 2]) -> bool {
    let next = sites[along(axis, place, 1)];
    sites[place].is_open() && (next.is_open() || (axis == Y && next.kind == Kind::RAFT))
}

/// Whether a site is no wall, and a liquid meets another kind among it and its eight neighbours.
fn is_at_surface(sites: &Layer<Site>, place @ [x, y]: [i32; 2]) -> bool {
    let own = sites[place].kind;
    let meets = |other: Kind| other != own && other != Kind::WALL && (own.is_liquid() || other.is_liquid());
    own != Kind::WALL && (-1..=1).any(|dy| (-1..=1).any(|dx| meets(sites[[x + dx, y + dy]].kind)))
}

fn site_at(sheet: &Sheet<'_>, active: &Chunks, place @ [x, y]: [i32; 2]) -> Site {
    let bedrock = sheet.materials.of(MaterialId::BEDROCK);
    let material_at = |place| if active.contains(place) { sheet.material(place) } else { bedrock };
    let material = material_at(place);
    let below = material_at(Side::Below.of(place));
    match material.archetype {
        Archetype::Empty | Archetype::Gas => Site::dry(Kind::AIR),
        Archetype::Liquid => Site {
            kind: Kind(sheet.cell(place).material.0.into()),
            weight: weight_in_row(material.weight().into(), y),
            thickness: material.thickness().into(),
            burden: 0,
        },
        Archetype::Powder if below.archetype == Archetype::Liquid => {
            let kind = Kind(sheet.cell(Side::Below.of(place)).material.0.into());
            Site::of_grain(material, (below, kind), y, |[dx, dy]| material_at([x + dx, y + dy]))
        }
        Archetype::Powder | Archetype::Solid | Archetype::Energy => Site::WALL,
    }
}

impl Surroundings for Field<'_> {
    fn round(&self) -> &Round {
        &self.round
    }

    fn kind(&self, place: [i32; 2]) -> Kind {
        self.sites[place].kind
    }

    fn far_kind(&self, place: [i32; 2]) -> Kind {
        if self.is_grain(place) || self.kind(place) == Kind::RAFT { Kind::WALL } else { self.kind(place) }
    }

    fn is_grain(&self, place: [i32; 2]) -> bool {
        self.kind(place).is_liquid() && self.sites[place].thickness == 0
    }

    fn fill(&self, place: [i32; 2]) -> i16 {
        self.fill[place] as i16
    }

    fn inflows(&self, place @ [x, y]: [i32; 2]) -> [i16; 4] {
        let [rightward, upward] = &self.speed;
        [rightward[[x - 1, y]], -rightward[place], upward[[x, y - 1]], -upward[place]].map(|speed| speed as i16)
    }

    fn outweighs(&self, liquid: Kind, other: Kind) -> bool {
        let material = |kind: Kind| self.materials.of(MaterialId(kind.0 as u8));
        material(liquid).sinks_through(material(other))
    }
}
