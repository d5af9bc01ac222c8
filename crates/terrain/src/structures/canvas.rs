//! Drawing a structure by a function.

use crate::Chance;
use crate::math::per_axis;

/// What a function draws a structure on, before it is turned. See [`Shape::from_fn`](crate::Shape::from_fn).
#[derive(Debug)]
pub struct Canvas<'a> {
    pub(super) place: [i32; 2],
    pub(super) chance: Chance,
    pub(super) size: [u32; 2],
    pub(super) pitch: usize,
    pub(super) items: &'a [u16],
    pub(super) cells: &'a mut [u16],
}

impl Canvas<'_> {
    /// The top left tile of the structure in the world.
    #[must_use]
    pub fn place(&self) -> [i32; 2] {
        self.place
    }

    /// The width and height.
    #[must_use]
    pub fn size(&self) -> [u32; 2] {
        self.size
    }

    /// Random numbers that are the same each time this site is drawn.
    pub fn chance(&mut self) -> &mut Chance {
        &mut self.chance
    }

    /// Keeps at most `size` cells, from the top left. With none, nothing is placed here.
    pub fn crop(&mut self, size: [u32; 2]) {
        self.size = per_axis(|axis| self.size[axis].min(size[axis]));
    }

    /// Puts an item, by its index in the shape's list, in a cell, or with `None` empties it. A cell outside the canvas
    /// is ignored.
    ///
    /// # Panics
    /// Panics if the shape's list has no such index.
    pub fn set(&mut self, [x, y]: [u32; 2], item: impl Into<Option<usize>>) {
        let item = item.into().map_or(0, |index| self.items[index]);
        if x < self.size[0] && y < self.size[1] {
            self.cells[y as usize * self.pitch + x as usize] = item;
        }
    }
}
