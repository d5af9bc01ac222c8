use crate::World;
use crate::storage::{SIDE, ones};

/// The emissive cells of one chunk, merged into one light.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct LightSource {
    /// Their mean position, in world units.
    pub center: [f32; 2],
    /// Their mean colour.
    pub color: [u8; 4],
    /// Their longest radius, plus the spread of their positions, in world units.
    pub radius: f32,
    /// How many there are, for a game that makes more fire brighter.
    pub cells: u32,
}

/// Sums over the emissive cells of a chunk, with places counted from its corner.
#[derive(Clone, Copy, Default, bytemuck::Zeroable)]
pub(crate) struct Emitters {
    cells: u32,
    color: [u32; 4],
    longest_radius: f32,
    places: [u32; 2],
    /// Of their distances from the corner.
    squares: u32,
}

impl World {
    /// A light for each chunk that has emissive cells, asleep or awake. Only chunks that have changed since the last
    /// call are searched, and nothing is allocated.
    ///
    /// ```
    /// use lite_automata::{MaterialId, World, WorldOptions};
    ///
    /// let mut world = World::new([128, 64], WorldOptions::default())?;
    /// world.set([8, 8], MaterialId::FIRE)?;
    /// let flame = world.units().center_of([8, 8]);
    /// assert!(world.lights().map(|light| light.center).eq([flame]));
    /// # Ok::<(), lite_automata::WorldError>(())
    /// ```
    pub fn lights(&mut self) -> impl Iterator<Item = LightSource> {
        for (index, chunk) in self.chunk_places().enumerate() {
            let revision = self.storage.chunk(chunk).revision();
            if self.notes[index].emitters_revision != revision {
                self.notes[index].emitters = self.sum_emitters(chunk);
                self.notes[index].emitters_revision = revision;
            }
        }
        let lit = self.chunk_places().zip(&self.notes).filter(|(_, notes)| notes.emitters.cells > 0);
        lit.map(|(chunk, notes)| self.merged_light(chunk, &notes.emitters))
    }

    fn sum_emitters(&self, chunk: [usize; 2]) -> Emitters {
        let emissive = self.materials.iter().filter(|(_, material)| material.light.is_some()).map(|(id, _)| id);
        let mut sums = Emitters::default();
        for (row, columns) in self.storage.find(chunk, emissive).into_iter().enumerate() {
            for column in ones(columns) {
                let place = [chunk[0] * SIDE + column, chunk[1] * SIDE + row].map(|at| at as i32);
                let Some(light) = self.materials.of(self.storage.get(place).material).light else { continue };
                sums = Emitters {
                    cells: sums.cells + 1,
                    color: core::array::from_fn(|channel| sums.color[channel] + u32::from(light.color[channel])),
                    longest_radius: sums.longest_radius.max(light.radius),
                    places: [sums.places[0] + column as u32, sums.places[1] + row as u32],
                    squares: sums.squares + (column * column + row * row) as u32,
                };
            }
        }
        sums
    }

    fn merged_light(&self, chunk: [usize; 2], sums: &Emitters) -> LightSource {
        let [x, y, square] =
            [sums.places[0], sums.places[1], sums.squares].map(|sum| f64::from(sum) / f64::from(sums.cells));
        // The standard deviation of their places: the mean of the squares less the square of the mean.
        let spread = libm::sqrt((square - x * x - y * y).max(0.0)) as f32;
        LightSource {
            center: self.units().in_units([(chunk[0] * SIDE) as f64 + x + 0.5, (chunk[1] * SIDE) as f64 + y + 0.5]),
            color: sums.color.map(|sum| (sum / sums.cells) as u8),
            radius: sums.longest_radius + spread / self.options.cells_per_unit,
            cells: sums.cells,
        }
    }
}
