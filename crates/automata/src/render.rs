use crate::{World, WorldError};

impl World {
    /// Colours every cell, and the debris over them, into `rgba`: four bytes a cell, sRGB with straight alpha, top row first. Air is clear.
    ///
    /// # Errors
    /// Fails unless `rgba` holds exactly four bytes for each cell.
    pub fn render(&self, rgba: &mut [u8]) -> Result<(), WorldError> {
        let pixels = self.pixels(rgba)?;
        self.engine.paint([0; 2], [usize::MAX; 2], pixels);
        self.paint_debris(pixels);
        Ok(())
    }

    /// Brings a picture from [`render`](Self::render) up to date by colouring only the dirty rectangles, and clears
    /// them. A new world is all dirty.
    ///
    /// # Errors
    /// As [`render`](Self::render).
    pub fn render_dirty(&mut self, rgba: &mut [u8]) -> Result<(), WorldError> {
        let pixels = self.pixels(rgba)?;
        self.engine.paint_dirty(pixels);
        self.paint_debris(pixels);
        self.clear_dirty();
        Ok(())
    }

    fn paint_debris(&self, pixels: &mut [[u8; 4]]) {
        for piece in self.debris().iter().filter(|piece| self.contains(piece.place())) {
            let ([x, y], [width, height]) = (piece.place().map(i32::cast_unsigned), self.size);
            pixels[((height - 1 - y) * width + x) as usize] =
                self.materials.of(piece.cell().material).color(piece.cell());
        }
    }

    fn pixels<'a>(&self, rgba: &'a mut [u8]) -> Result<&'a mut [[u8; 4]], WorldError> {
        let (needed, got) = (self.bounds().area() * 4, rgba.len());
        if got as u64 == needed { Ok(rgba.as_chunks_mut().0) } else { Err(WorldError::Length { needed, got }) }
    }
}
