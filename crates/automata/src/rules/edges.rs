use crate::planes::Plane;
use crate::{Archetype, Cell, World};

/// What a side of the world is.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Edge {
    /// Stops everything, and neither reacts nor conducts.
    #[default]
    Wall,
    /// What reaches it leaves the world.
    Open,
}

/// The four sides of a world. The default is all walls.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Edges {
    /// If open, a loose cell in the first column leaves, unless it is falling past.
    pub left: Edge,
    /// The same for the last column.
    pub right: Edge,
    /// If open, what falls below the first row is gone.
    pub bottom: Edge,
    /// If open, gas in the last row leaves, and debris may fly above the world and come back.
    pub top: Edge,
}

impl Edges {
    /// Every side open.
    pub const OPEN: Self = Self { left: Edge::Open, right: Edge::Open, bottom: Edge::Open, top: Edge::Open };
}

impl World {
    /// Removes what has reached the open sides and top. The bottom is part of the fall.
    pub(crate) fn drain_edges(&mut self) {
        let Edges { left, right, bottom, top } = self.options.edges;
        let width = self.size[0] as i32;
        let height = self.size[1] as i32;
        if left == Edge::Open {
            (0..height).for_each(|y| self.drain([0, y], -1));
        }
        if right == Edge::Open {
            (0..height).for_each(|y| self.drain([width - 1, y], 1));
        }
        if top == Edge::Open {
            (0..width).for_each(|x| self.drain([x, height - 1], 0));
        }
        // Lifelike liquid takes no part in the fall, so it leaves the first row as it does a side.
        if self.options.has_waves() && bottom == Edge::Open {
            (0..width).for_each(|x| self.drain_liquid([x, 0]));
        }
    }

    /// Such a grain has no momentum to show that it heads out, and the wind would hold it against the edge.
    #[inline(always)]
    fn is_windborne(&self, cell: Cell) -> bool {
        #[cfg(feature = "air")]
        if self.options.air {
            return self.materials.of(cell.material).behaviour.windage != 0.0;
        }
        _ = cell;
        false
    }

    fn drain_liquid(&mut self, place: [i32; 2]) {
        if self.materials.of(self.storage.get(place).material).archetype == Archetype::Liquid {
            self.storage.set(place, Cell::AIR);
        }
    }

    /// Removes the cell at an open edge, if it would leave. `outward` is the sign of a `vx` that heads out, or 0 at the
    /// top, where only gas leaves. Unlike at the open bottom, the air that replaces it keeps the values of its planes.
    fn drain(&mut self, place: [i32; 2], outward: i8) {
        let cell = self.storage.get(place);
        let leaves = match self.materials.of(cell.material).archetype {
            Archetype::Gas => true,
            // What falls straight down the last column stays in the world.
            Archetype::Powder | Archetype::Liquid => {
                outward != 0 && (cell.fall_speed() == 0 || cell.vx.signum() == outward || self.is_windborne(cell))
            }
            Archetype::Empty | Archetype::Solid | Archetype::Energy => false,
        };
        if leaves {
            self.storage.set(place, Cell::AIR);
        }
        // Where air moves, the open sky takes its heat away.
        if self.options.has_air() && (leaves || cell == Cell::AIR) {
            self.storage.set_value(Plane::Heat, place, self.options.ambient.0);
        }
    }
}
