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
        let (Edges { left, right, top, .. }, [width, height]) =
            (self.options.edges, [self.size[0] as i32, self.size[1] as i32]);
        for &(edge, outward, length) in &[(left, -1, height), (right, 1, height), (top, 0, width)] {
            for along in 0..if edge == Edge::Open { length } else { 0 } {
                let place =
                    if outward == 0 { [along, height - 1] } else { [(width - 1) * i32::from(outward > 0), along] };
                let cell = self.storage.get(place);
                let archetype = self.materials.of(cell.material).archetype;
                let tips_over = outward != 0 && (cell.fall_speed() == 0 || cell.vx.signum() == outward);
                if archetype == Archetype::Gas || archetype.falls() && tips_over {
                    self.storage.set(place, Cell::AIR);
                }
            }
        }
    }
}
