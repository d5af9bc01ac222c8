use crate::{World, WorldError};

impl World {
    /// Colours every cell into `rgba`: four bytes a cell, sRGB with straight alpha, top row first. Air is clear.
    ///
    /// # Errors
    /// Fails unless `rgba` holds exactly four bytes for each cell.
    pub fn render(&self, rgba: &mut [u8]) -> Result<(), WorldError> {
        self.engine.paint(self.bounds(), self.pixels(rgba)?);
        Ok(())
    }

    /// Brings a picture from [`render`](Self::render) up to date by colouring only the dirty rectangles, and clears
    /// them. A new world is all dirty.
    ///
    /// # Errors
    /// As [`render`](Self::render).
    pub fn render_dirty(&mut self, rgba: &mut [u8]) -> Result<(), WorldError> {
        let pixels = self.pixels(rgba)?;
        self.chunks().filter_map(|chunk| chunk.dirty).for_each(|dirty| self.engine.paint(dirty, pixels));
        self.clear_dirty();
        Ok(())
    }

    fn pixels<'a>(&self, rgba: &'a mut [u8]) -> Result<&'a mut [[u8; 4]], WorldError> {
        let (needed, got) = (self.bounds().area() * 4, rgba.len());
        if got as u64 == needed { Ok(rgba.as_chunks_mut().0) } else { Err(WorldError::Length { needed, got }) }
    }
}
