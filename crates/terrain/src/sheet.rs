//! The planes that the layers write, before they are copied to the user's.

use alloc::boxed::Box;
use alloc::vec;

use crate::ground::Ground;
use crate::window::Window;
use crate::{Id, Tile};

/// A window's tiles while they are being made, as planes without padding. An id is raw: 0 for none.
pub(crate) struct Sheet {
    pub(crate) window: Window,
    pub(crate) height: Box<[f32]>,
    pub(crate) moisture: Box<[f32]>,
    pub(crate) temperature: Box<[f32]>,
    pub(crate) water_level: Box<[f32]>,
    pub(crate) biome: Box<[u16]>,
    pub(crate) item: Box<[u16]>,
    pub(crate) structure: Box<[u16]>,
    pub(crate) entity: Box<[u16]>,
    /// Only the second landscape has these three: the slope of the hillside at the config's `height_scale`, the
    /// distance from fresh water in tiles, and the least height at which dry ground holds that water in.
    pub(crate) slope: Box<[f32]>,
    #[cfg(feature = "edition-2")]
    pub(crate) bank: Box<[f32]>,
    #[cfg(feature = "edition-2")]
    pub(crate) dyke: Box<[f32]>,
}

/// How much of a tile is wanted. Each stage needs those before it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Stage {
    Height,
    /// Also moisture, temperature and water.
    Biome,
    /// Also items.
    Structure,
    Entity,
}

/// Whether samples are the tiles at their places, or leave out what is too small for their stride.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Detail {
    Exact,
    #[cfg(feature = "edition-2")]
    Approximate,
}

impl Sheet {
    /// A sheet for windows of up to `samples`.
    pub(crate) fn new(samples: usize, ground: &Ground) -> Self {
        let extra = || vec![0.0; if ground.is_second() { samples } else { 0 }].into();
        let numbers = || vec![0.0; samples].into();
        let ids = || vec![0; samples].into();
        Self {
            window: Window::default(),
            height: numbers(),
            moisture: numbers(),
            temperature: numbers(),
            water_level: numbers(),
            biome: ids(),
            item: ids(),
            structure: ids(),
            entity: ids(),
            slope: extra(),
            #[cfg(feature = "edition-2")]
            bank: extra(),
            #[cfg(feature = "edition-2")]
            dyke: extra(),
        }
    }

    /// `has_water` says whether the model writes `water_level`.
    #[inline]
    pub(crate) fn tile(&self, index: usize, has_water: bool) -> Tile {
        Tile {
            height: self.height[index],
            moisture: self.moisture[index],
            temperature: self.temperature[index],
            water_level: if has_water { self.water_level[index] } else { self.height[index] },
            biome: Id::from_raw(self.biome[index]),
            item: Id::from_raw(self.item[index]),
            structure: Id::from_raw(self.structure[index]),
            entity: Id::from_raw(self.entity[index]),
        }
    }
}

/// Copies the plane of a part, which has `size`, to where it starts in a plane with rows of `pitch`.
#[inline(always)]
pub(crate) fn paste<T: Copy, U>(
    (from, size): (&[T], [usize; 2]),
    ([x, y], pitch): ([usize; 2], usize),
    convert: impl Fn(T) -> U,
    to: &mut [U],
) {
    for row in 0..size[1] {
        let from = &from[row * size[0]..][..size[0]];
        let to = &mut to[(y + row) * pitch + x..][..size[0]];
        for (to, &from) in to.iter_mut().zip(from) {
            *to = convert(from);
        }
    }
}
