//! The planes that the layers write, before they are copied to the user's.

use alloc::boxed::Box;
use alloc::vec;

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

impl Sheet {
    /// A sheet for windows of up to `samples`.
    pub(crate) fn new(samples: usize) -> Self {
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
