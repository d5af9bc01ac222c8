use crate::storage::SIDE;
use crate::{Filter, Rect, World};

impl World {
    /// How many cells of `area` `filter` matches, asleep or awake. Any part of the area may lie outside the world,
    /// which counts nothing. Nor does debris in flight. It does not allocate.
    ///
    /// ```
    /// use lite_automata::{Archetype, MaterialId, Rect, World, WorldOptions};
    ///
    /// let world = World::from_text("ww.o\nrrrr", WorldOptions::default())?;
    /// assert_eq!(world.count(world.bounds(), Archetype::Liquid), 3);
    /// assert_eq!(world.count(Rect::new([1, 0], [2, 2]), MaterialId::WATER), 1);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[must_use]
    pub fn count(&self, area: Rect, filter: impl Into<Filter>) -> usize {
        self.count_matching(area, &filter.into())
    }

    /// Not generic, so that it is compiled here and not in the game's own crate, which may be unoptimised.
    fn count_matching(&self, area: Rect, filter: &Filter) -> usize {
        let chosen = self.materials.iter().map(|(id, _)| id).filter(|&id| filter.matches(id, &self.materials));
        let wanted = self.storage.table_of(chosen);
        let mut count = 0;
        for chunk in self.chunk_places() {
            // The part of the area that is in this chunk, counted from its corner.
            let [columns, rows] = [0, 1].map(|axis| {
                let span = area.span(axis);
                let in_chunk = |at: i64| (at - (chunk[axis] * SIDE) as i64).clamp(0, SIDE as i64) as usize;
                in_chunk(span.start)..in_chunk(span.end)
            });
            if columns.is_empty() || rows.is_empty() {
                continue;
            }
            let in_area = (u64::MAX >> (SIDE - columns.len())) << columns.start;
            let found = self.storage.find_in_table(chunk, &wanted);
            count += found[rows].iter().map(|row| (row & in_area).count_ones() as usize).sum::<usize>();
        }
        count
    }
}
