use crate::{Cell, Filter, MaterialId, Rect, Shape, World, WorldError};

/// What [`World::paint`] puts down, and over what. A [`MaterialId`] converts into a brush that covers everything.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Brush {
    /// What it puts down.
    pub material: MaterialId,
    /// What it may cover.
    pub replaces: Filter,
}

impl Brush {
    /// Turns everything into air, bedrock too.
    pub const ERASE: Self = Self::new(MaterialId::AIR);

    /// A brush that covers everything with `material`.
    #[must_use]
    pub const fn new(material: MaterialId) -> Self {
        Self { material, replaces: Filter::ALL }
    }

    /// Sets [`replaces`](Self::replaces).
    #[must_use]
    pub fn only_replacing(self, replaces: impl Into<Filter>) -> Self {
        Self { replaces: replaces.into(), ..self }
    }
}

impl From<MaterialId> for Brush {
    fn from(material: MaterialId) -> Self {
        Self::new(material)
    }
}

impl World {
    /// Fills `shape` with new cells, as [`set`](Self::set) makes them. Returns how many changed their material.
    ///
    /// ```
    /// use lite_automata::{Brush, MaterialId, Shape, World, WorldOptions};
    ///
    /// let mut world = World::new([32, 32], WorldOptions::default())?;
    /// assert_eq!(world.paint(Shape::circle([16, 16], 1), MaterialId::STONE)?, 5);
    /// let moat = Brush::new(MaterialId::WATER).only_replacing(MaterialId::AIR);
    /// assert_eq!(world.paint(Shape::circle([16, 16], 2), moat)?, 8);
    /// # Ok::<(), lite_automata::WorldError>(())
    /// ```
    ///
    /// # Errors
    /// Fails if the material is not registered, or as [`Shape::rows`] does.
    pub fn paint(&mut self, shape: Shape, brush: impl Into<Brush>) -> Result<usize, WorldError> {
        self.paint_with(shape, &brush.into())
    }

    /// Not generic, so that it is compiled here and not in the game's own crate, which may be unoptimised.
    fn paint_with(&mut self, shape: Shape, brush: &Brush) -> Result<usize, WorldError> {
        let Brush { material, replaces } = brush;
        let life = self.require(*material)?.lifetime;
        let variants = self.variants(*material);
        let mut changed = 0;
        for Rect { origin: [start, y], size } in shape.rows(self.size)? {
            for x in start..start + size[0] as i32 {
                let old = self.storage.get([x, y]).material;
                if replaces.matches(old, &self.materials) {
                    self.create([x, y], Cell::still(*material, life, variants.byte([x, y])));
                    changed += usize::from(old != *material);
                }
            }
        }
        Ok(changed)
    }
}
