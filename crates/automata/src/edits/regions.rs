use crate::planes::Plane;
use crate::{Cell, Filter, Rect, Temperature, World, WorldError};

/// Copying cells out and in. A buffer holds a rectangle row by row from the bottom, and any part of the rectangle may
/// lie outside the world.
impl World {
    /// Copies the cells of `rect` into `cells`, with air for those outside the world.
    ///
    /// # Errors
    /// Fails if the buffer does not hold exactly the rectangle.
    pub fn copy_cells(&self, rect: Rect, cells: &mut [Cell]) -> Result<(), WorldError> {
        let places = self.places_for(rect, cells.len())?;
        cells.fill(Cell::AIR);
        places.for_each(|(at, place)| cells[at] = self.storage.get(place));
        Ok(())
    }

    /// Puts those of `cells` that `filter` matches into `rect`, as [`set_cell`](Self::set_cell) does. Use
    /// [`Filter::ALL`] for an exact copy, or leave air out of the filter to keep what is behind a shape.
    ///
    /// Cells go row by row from the bottom.
    ///
    /// ```
    /// use lite_automata::{Cell, Filter, Rect, World, WorldOptions};
    ///
    /// let mut world = World::from_text("rs..", WorldOptions::default())?;
    /// let mut cells = [Cell::AIR; 2];
    /// world.copy_cells(Rect::new([0, 0], [2, 1]), &mut cells)?;
    /// world.stamp(Rect::new([2, 0], [2, 1]), Filter::ALL, &cells)?;
    /// assert_eq!(world.to_text(), "rsrs\n");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// Fails if the buffer does not hold exactly the rectangle, or a cell's material is not registered.
    pub fn stamp(&mut self, rect: Rect, filter: impl Into<Filter>, cells: &[Cell]) -> Result<(), WorldError> {
        self.stamp_matching(rect, &filter.into(), cells)
    }

    /// Not generic, so that it is compiled here and not in the game's own crate, which may be unoptimised.
    fn stamp_matching(&mut self, rect: Rect, filter: &Filter, cells: &[Cell]) -> Result<(), WorldError> {
        let places = self.places_for(rect, cells.len())?;
        // Every cell is checked before any is written.
        cells.iter().try_for_each(|cell| self.require(cell.material).map(drop))?;
        for (at, place) in places {
            if filter.matches(cells[at].material, &self.materials) {
                self.replace(place, cells[at]);
            }
        }
        Ok(())
    }

    /// Copies the temperatures of `rect`, with the ambient one outside the world and wherever heat is off.
    ///
    /// # Errors
    /// As [`copy_cells`](Self::copy_cells).
    pub fn copy_temperatures(&self, rect: Rect, temperatures: &mut [Temperature]) -> Result<(), WorldError> {
        let places = self.places_for(rect, temperatures.len())?;
        let ambient = self.options.ambient;
        temperatures.fill(ambient);
        places.for_each(|(at, place)| temperatures[at] = self.temperature(place).unwrap_or(ambient));
        Ok(())
    }

    /// Sets the temperatures of `rect`.
    ///
    /// # Errors
    /// Fails if heat is off, or as [`copy_cells`](Self::copy_cells) does.
    pub fn stamp_temperatures(&mut self, rect: Rect, temperatures: &[Temperature]) -> Result<(), WorldError> {
        self.require_heat()?;
        self.places_for(rect, temperatures.len())?
            .for_each(|(at, place)| self.storage.set_value(Plane::Heat, place, temperatures[at].0));
        Ok(())
    }

    /// The places of `rect` that are in the world, each with its index in a buffer of length `got`.
    pub(crate) fn places_for(
        &self,
        rect: Rect,
        got: usize,
    ) -> Result<impl Iterator<Item = (usize, [i32; 2])> + use<>, WorldError> {
        WorldError::check_length(rect, got)?;
        let [columns, rows] = [0, 1].map(|axis| rect.span(axis));
        let inside = Rect::clipped([columns.start, rows.start], [columns.end, rows.end], self.size);
        let index = move |[x, y]: [i32; 2]| {
            (i64::from(y) - rows.start) * i64::from(rect.size[0]) + i64::from(x) - columns.start
        };
        Ok(inside.places().map(move |place| (index(place) as usize, place)))
    }
}
