use crate::storage::SIDE;
use crate::{Cell, Explosion, Material, Rect, Shape, World, WorldError, WorldOptions};

/// Converts between a game's coordinates and cells. A *point* is in world units; a *place* is in cells.
///
/// ```
/// use lite_automata::{MaterialId, World, WorldOptions};
///
/// let mut world = World::new([512, 256], WorldOptions::default().with_origin([-16.0, -8.0]))?;
/// world.paint(world.units().circle([0.0, -2.0], 1.5)?, MaterialId::STONE)?;
/// assert_eq!(world.sample([1.0, -2.0])?.material.name, "stone");
/// # Ok::<(), lite_automata::WorldError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Units {
    origin: [f64; 2],
    cells_per_unit: f64,
    /// The cells by which the world has been shifted.
    shifted: [f64; 2],
}

impl Units {
    #[inline(always)]
    pub(crate) fn new(options: &WorldOptions, offset: [i32; 2]) -> Self {
        Self {
            origin: options.origin.map(f64::from),
            cells_per_unit: options.cells_per_unit.into(),
            shifted: offset.map(|chunks| f64::from(chunks) * SIDE as f64),
        }
    }

    /// The place that holds `point`, inside the world or not. It saturates at the limits of `i32`.
    ///
    /// # Errors
    /// Fails if the point is not finite.
    pub fn place_of(&self, point: [f32; 2]) -> Result<[i32; 2], WorldError> {
        Ok(self.in_cells(point)?.map(|cells| libm::floor(cells) as i32))
    }

    /// The point in the middle of the cell at `place`.
    #[must_use]
    pub fn center_of(&self, place: [i32; 2]) -> [f32; 2] {
        self.in_units(place.map(|cell| f64::from(cell) + 0.5))
    }

    /// A circle around the cell that holds `center`. The radius is not rounded.
    ///
    /// # Errors
    /// Fails if the point is not finite, or the radius is negative or not finite.
    pub fn circle(&self, center: [f32; 2], radius: f32) -> Result<Shape, WorldError> {
        self.line(center, center, radius)
    }

    /// Such a circle at each cell from the one that holds `from` to the one that holds `to`.
    ///
    /// # Errors
    /// As [`circle`](Self::circle).
    pub fn line(&self, from: [f32; 2], to: [f32; 2], radius: f32) -> Result<Shape, WorldError> {
        Ok(Shape::stroke([self.place_of(from)?, self.place_of(to)?], self.radius_squared(radius)?))
    }

    /// The cells from the one that holds a corner to the one that holds the opposite corner.
    ///
    /// # Errors
    /// Fails if a point is not finite.
    pub fn rect(&self, corner: [f32; 2], opposite: [f32; 2]) -> Result<Shape, WorldError> {
        let a = self.place_of(corner)?;
        let b = self.place_of(opposite)?;
        let size = [0, 1].map(|axis| a[axis].abs_diff(b[axis]).saturating_add(1));
        Ok(Shape::rect(Rect::new([0, 1].map(|axis| a[axis].min(b[axis])), size)))
    }

    /// An explosion over the cells of [`circle`](Self::circle).
    ///
    /// # Errors
    /// As [`circle`](Self::circle).
    pub fn explosion(&self, center: [f32; 2], radius: f32) -> Result<Explosion, WorldError> {
        Ok(Explosion::reaching(self.place_of(center)?, self.radius_squared(radius)?))
    }

    fn radius_squared(&self, radius: f32) -> Result<u64, WorldError> {
        if !(0.0..=f32::MAX).contains(&radius) {
            return Err(WorldError::OutOfRange { name: "a radius", allowed: "a finite number from 0 up" });
        }
        let cells = f64::from(radius) * self.cells_per_unit;
        Ok((cells * cells) as u64)
    }

    /// A point in cells and fractions of a cell, from the grid's bottom left corner.
    pub(crate) fn in_cells(&self, point: [f32; 2]) -> Result<[f64; 2], WorldError> {
        if !point.iter().all(|along| along.is_finite()) {
            return Err(WorldError::OutOfRange { name: "a point", allowed: "finite" });
        }
        Ok([0, 1].map(|axis| (f64::from(point[axis]) - self.origin[axis]) * self.cells_per_unit - self.shifted[axis]))
    }

    /// The reverse of [`in_cells`](Self::in_cells).
    pub(crate) fn in_units(&self, cells: [f64; 2]) -> [f32; 2] {
        [0, 1].map(|axis| ((cells[axis] + self.shifted[axis]) / self.cells_per_unit + self.origin[axis]) as f32)
    }
}

/// What is at a point.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Sample<'a> {
    /// The place that holds the point.
    pub place: [i32; 2],
    /// Whether that is in the world.
    pub is_inside: bool,
    /// The cell there, or air outside the world.
    pub cell: Cell,
    /// Its material.
    pub material: &'a Material,
}

impl World {
    /// The conversion for the world as it lies now. A [`shift`](Self::shift) outdates it.
    #[must_use]
    pub fn units(&self) -> Units {
        Units::new(&self.options, self.moment.offset)
    }

    /// What is at `point`, in world units.
    ///
    /// # Errors
    /// Fails if the point is not finite.
    pub fn sample(&self, point: [f32; 2]) -> Result<Sample<'_>, WorldError> {
        let place = self.units().place_of(point)?;
        let cell = self.cell(place).unwrap_or(Cell::AIR);
        Ok(Sample { place, is_inside: self.contains(place), cell, material: self.materials.of(cell.material) })
    }
}
