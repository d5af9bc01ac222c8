//! The collider of a piece, with the mass and the friction of its cells.

use rapier2d::prelude::{ColliderBuilder, MassProperties, Vector};

use super::cells::Piece;
use super::hull::convex_cover;
use crate::grid::Grid;

const EMBER_FRICTION: f32 = 0.5;
/// The moment of inertia of a square of side 1 and mass 1 about its centre.
const CELL_INERTIA: f64 = 1.0 / 6.0;

impl Piece {
    pub(crate) fn collider(&self, grid: &Grid<'_>, cells_per_unit: f32) -> ColliderBuilder {
        let mut friction = 0.0;
        for member in &self.members {
            friction += if member.is_solid { grid.friction(member.cell().material) } else { EMBER_FRICTION };
        }
        // The shape only comes near the cells, so the mass is not left for rapier to work out from it.
        ColliderBuilder::new(convex_cover(&self.runs(), cells_per_unit))
            .mass_properties(self.mass_properties(cells_per_unit))
            .friction(friction / self.members.len() as f32)
    }

    fn mass_properties(&self, cells_per_unit: f32) -> MassProperties {
        // These are in cells and about the pivot. They are `f64`, as the last step subtracts two large numbers.
        let mut mass = 0.0;
        let mut moment = [0.0; 2];
        let mut inertia = 0.0;
        for member in &self.members {
            let density = f64::from(member.density);
            let [x, y] = member.local.map(f64::from);
            mass += density;
            moment = [moment[0] + density * x, moment[1] + density * y];
            inertia += density * (x * x + y * y + CELL_INERTIA);
        }

        // The parallel axis theorem moves the inertia to the centre of mass.
        let [x, y] = moment.map(|moment| moment / mass);
        let inertia = inertia - mass * (x * x + y * y);
        let scale = f64::from(cells_per_unit);
        let area = scale * scale;
        let centre = Vector::new((x / scale) as f32, (y / scale) as f32);
        MassProperties::new(centre, (mass / area) as f32, (inertia / (area * area)) as f32)
    }
}
