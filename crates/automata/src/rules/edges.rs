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

/// One of the [`Edges`].
#[derive(Clone, Copy, PartialEq)]
enum Side {
    Left,
    Right,
    Bottom,
    Top,
}

impl World {
    /// Removes what has reached the open sides and top. The bottom is part of the fall.
    pub(crate) fn drain_edges(&mut self) {
        let Edges { left, right, bottom, top } = self.options.edges;
        let width = self.size[0] as i32;
        let height = self.size[1] as i32;
        if left == Edge::Open {
            (0..height).for_each(|y| self.drain([0, y], Side::Left));
        }
        if right == Edge::Open {
            (0..height).for_each(|y| self.drain([width - 1, y], Side::Right));
        }
        if top == Edge::Open {
            (0..width).for_each(|x| self.drain([x, height - 1], Side::Top));
        }
        // Lifelike liquid takes no part in the fall, so it leaves the first row as it does a side.
        if self.options.has_waves() && bottom == Edge::Open {
            (0..width).for_each(|x| self.drain([x, 0], Side::Bottom));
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

    /// Removes the cell at a place on an open `side`, if it would leave. The air that replaces it keeps the values of
    /// its planes.
    fn drain(&mut self, place: [i32; 2], side: Side) {
        let cell = self.storage.get(place);
        let leaves = match (side, self.materials.of(cell.material).archetype) {
            (Side::Bottom, archetype) => archetype == Archetype::Liquid,
            (_, Archetype::Gas) => true,
            // What falls straight down the last column stays in the world.
            (Side::Left | Side::Right, Archetype::Powder | Archetype::Liquid) => {
                let heads_out = if side == Side::Left { cell.vx < 0 } else { cell.vx > 0 };
                cell.fall_speed() == 0 || heads_out || self.is_windborne(cell)
            }
            _ => false,
        };
        if leaves {
            self.storage.set(place, Cell::AIR);
        }
        // Where air moves, the open sky takes its heat away.
        if self.options.has_air() && side != Side::Bottom && (leaves || cell == Cell::AIR) {
            self.storage.set_value(Plane::Heat, place, self.options.ambient.0);
        }
    }
}
