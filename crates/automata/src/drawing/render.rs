use crate::{World, WorldError};

impl World {
    /// Colours every cell, and the debris over them, into `pixels`: sRGB with straight alpha, top row first. Air is
    /// clear. `pixels.as_flattened()` gives the bytes for a texture.
    ///
    /// # Errors
    /// Fails unless `pixels` holds exactly one for each cell.
    pub fn render(&self, pixels: &mut [[u8; 4]]) -> Result<(), WorldError> {
        WorldError::check_length(self.bounds(), pixels.len())?;
        self.paint_area([0; 2], [usize::MAX; 2], pixels);
        self.paint_debris(pixels);
        Ok(())
    }

    /// Brings a picture from [`render`](Self::render) up to date by colouring only the dirty rectangles, and clears
    /// them. A new world is all dirty.
    ///
    /// Keep `pixels` from frame to frame. Only one picture can be updated in this way; give any other a
    /// [`Watcher`](crate::Watcher).
    ///
    /// ```
    /// use lite_automata::{MaterialId, World, WorldOptions};
    ///
    /// let mut world = World::new([4, 3], WorldOptions::default())?;
    /// let mut pixels = vec![[0; 4]; 4 * 3];
    /// world.set([0, 0], MaterialId::STONE)?;
    /// world.render_dirty(&mut pixels)?;
    /// assert_eq!(pixels[2 * 4][3], 255); // the bottom row comes last
    /// # Ok::<(), lite_automata::WorldError>(())
    /// ```
    ///
    /// # Errors
    /// As [`render`](Self::render).
    pub fn render_dirty(&mut self, pixels: &mut [[u8; 4]]) -> Result<(), WorldError> {
        WorldError::check_length(self.bounds(), pixels.len())?;
        self.paint_dirty(pixels);
        self.paint_debris(pixels);
        self.clear_dirty();
        Ok(())
    }

    pub(super) fn paint_debris(&self, pixels: &mut [[u8; 4]]) {
        for piece in self.debris().iter().filter(|piece| self.contains(piece.place())) {
            let [x, y] = piece.place().map(i32::cast_unsigned);
            let [width, height] = self.size;
            pixels[((height - 1 - y) * width + x) as usize] =
                self.materials.of(piece.cell().material).color(piece.cell());
        }
    }
}
