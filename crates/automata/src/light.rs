use crate::World;
use crate::fast::{SIDE, ones};

/// The light that each cell of a material gives.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Light {
    /// sRGB and alpha.
    pub color: [u8; 4],
    /// How far it reaches, in world units.
    pub radius: f32,
}

impl Light {
    /// A light of a colour and a reach.
    #[must_use]
    pub const fn new(color: [u8; 4], radius: f32) -> Self {
        Self { color, radius }
    }
}

/// The emissive cells of one chunk, merged into one light.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Glow {
    /// Their mean position, in world units.
    pub center: [f32; 2],
    /// Their mean colour.
    pub color: [u8; 4],
    /// Their longest radius, plus the spread of their positions, in world units.
    pub radius: f32,
    /// How many there are, for a game that makes more fire brighter.
    pub cells: u32,
}

impl World {
    /// A light for each chunk that has emissive cells, asleep or awake. Only chunks that have changed since the last
    /// call are searched, and nothing is allocated.
    pub fn lights(&mut self) -> impl Iterator<Item = Glow> {
        for (index, chunk) in self.chunk_places().enumerate() {
            let revision = self.engine.chunk(chunk).revision();
            if self.notes[index].glow.0 != revision {
                self.notes[index].glow = (revision, self.merge_lights(chunk));
            }
        }
        self.notes.iter().filter_map(|notes| notes.glow.1)
    }

    fn merge_lights(&self, chunk: [usize; 2]) -> Option<Glow> {
        let emitters = self.materials.iter().filter(|(_, material)| material.light.is_some()).map(|(id, _)| id);
        let (mut cells, mut color, mut radius, mut sum, mut squares) = (0, [0; 4], 0.0_f32, [0; 2], 0);
        for (row, columns) in self.engine.find(chunk, emitters).into_iter().enumerate() {
            for column in ones(columns) {
                let place = [chunk[0] * SIDE + column, chunk[1] * SIDE + row].map(|at| at as i32);
                let light = self.materials.of(self.engine.get(place).material).light?;
                (cells, radius) = (cells + 1, radius.max(light.radius));
                (sum, squares) = ([sum[0] + column, sum[1] + row], squares + column * column + row * row);
                color = core::array::from_fn(|channel| color[channel] + u32::from(light.color[channel]));
            }
        }
        (cells > 0).then(|| {
            let mean = sum.map(|sum| sum as f64 / f64::from(cells));
            let variance = squares as f64 / f64::from(cells) - mean[0] * mean[0] - mean[1] * mean[1];
            Glow {
                center: self.units().in_units([0, 1].map(|axis| (chunk[axis] * SIDE) as f64 + mean[axis] + 0.5)),
                color: color.map(|sum| (sum / cells) as u8),
                radius: radius + libm::sqrt(variance.max(0.0)) as f32 / self.options.cells_per_unit,
                cells,
            }
        })
    }
}
