use crate::rules::dice::{Purpose, mix};
use crate::storage::{SIDE, ones};
use crate::{Cell, Filter, World, WorldError};

/// For a game's own rules, between steps.
impl World {
    /// Calls `visit` for each cell that `filter` matches in an [awake](crate::Chunk::is_awake) chunk, and lets it edit
    /// the world. The order is fixed: chunk by chunk, and in each row by row, from the bottom left.
    ///
    /// The places are chosen before the first call, so a cell that is moved ahead is not met again. One that no
    /// longer matches when its turn comes is passed over.
    ///
    /// ```
    /// use lite_automata::{MaterialId, World, WorldOptions};
    ///
    /// // Stone that creeps to the right.
    /// let mut world = World::from_text("r...", WorldOptions::default())?;
    /// for _ in 0..2 {
    ///     world.visit_awake(MaterialId::STONE, |world, [x, y], _| world.swap([x, y], [x + 1, y]).unwrap());
    /// }
    /// assert_eq!(world.to_text(), "..r.\n");
    /// # Ok::<(), lite_automata::TextError>(())
    /// ```
    pub fn visit_awake(&mut self, filter: impl Into<Filter>, mut visit: impl FnMut(&mut Self, [i32; 2], Cell)) {
        let filter = filter.into();
        // 1. Choose the places, while nothing has moved.
        for (index, chunk) in self.chunk_places().enumerate() {
            if self.storage.chunk(chunk).is_awake() {
                let chosen = self.materials.iter().map(|(id, _)| id).filter(|&id| filter.matches(id, &self.materials));
                self.notes[index].to_visit = self.storage.find(chunk, chosen);
            }
        }
        // 2. Visit them. `visit` may even replace the world with a smaller one, so every look is checked.
        for (index, [strip, band]) in self.chunk_places().enumerate() {
            let Some(notes) = self.notes.get_mut(index) else { continue };
            let rows = core::mem::replace(&mut notes.to_visit, [0; SIDE]);
            for (row, columns) in rows.into_iter().enumerate() {
                for column in ones(columns) {
                    let place = [(strip * SIDE + column) as i32, (band * SIDE + row) as i32];
                    if let Some(cell) = self.cell(place).filter(|cell| filter.matches(cell.material, &self.materials)) {
                        visit(self, place, cell);
                    }
                }
            }
        }
    }

    /// Trades two cells, with their temperatures.
    ///
    /// # Errors
    /// Fails if either place is outside the world.
    pub fn swap(&mut self, a: [i32; 2], b: [i32; 2]) -> Result<(), WorldError> {
        [a, b].into_iter().try_for_each(|place| self.require_inside(place))?;
        self.storage.grid.swap(a, b);
        Ok(())
    }

    /// Wakes the chunk that holds `place` until the next step, without changing a cell. Outside the world it does
    /// nothing. A rule that must run while all is still calls it after each step.
    pub fn wake(&mut self, place: [i32; 2]) {
        if self.contains(place) {
            self.storage.wake(place);
        }
    }

    /// 32 random bits that follow from the seed, the tick, `place` and `purpose` alone, so that they come out the same
    /// after a rollback and on every machine.
    #[must_use]
    pub fn roll(&self, place: [i32; 2], purpose: u32) -> u32 {
        mix(self.moment.dice(Purpose::Game).word(place) ^ mix(purpose))
    }
}
