use crate::{Cell, MaterialId, Materials, Temperature, World, WorldError};

/// A change of phase: melting, boiling, freezing or condensing. The cell keeps its temperature.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Transition {
    /// The temperature at which it happens.
    pub at: Temperature,
    /// What the cell becomes.
    pub into: MaterialId,
}

impl Transition {
    /// A change into a material at a temperature.
    #[must_use]
    pub const fn new(at: Temperature, into: MaterialId) -> Self {
        Self { at, into }
    }
}

impl Materials {
    /// What a cell and its temperature become once it has traded heat.
    pub(crate) fn heated(&self, cell: Cell, temperature: Temperature) -> (Cell, Temperature) {
        let material = self.of(cell.material);
        let ignition = material.ignites_at.map(|at| Transition::new(at, MaterialId::FIRE));
        let change = [ignition, material.when_hotter].into_iter().flatten().find(|change| temperature >= change.at);
        match change.or(material.when_colder.filter(|change| temperature <= change.at)) {
            Some(Transition { into, .. }) => (Cell::still(into, self.of(into).lifetime, cell.variant()), temperature),
            None => (cell, material.temperature.filter(|_| material.holds_temperature).unwrap_or(temperature)),
        }
    }

    /// The temperature that a reaction gives a cell, where it does not keep the one that it had.
    pub(crate) fn product_temperature(&self, reactant: Cell, product: Cell) -> Option<Temperature> {
        self.of(product.material).temperature.filter(|_| product.material != reactant.material)
    }
}

impl World {
    /// The temperature at `place`, or `None` outside the world and where [heat](crate::WorldOptions::heat) is off.
    #[inline]
    #[must_use]
    pub fn temperature(&self, place: [i32; 2]) -> Option<Temperature> {
        self.contains(place).then(|| self.engine.temperature(place))?
    }

    /// Sets the temperature at `place`.
    ///
    /// # Errors
    /// Fails if heat is off or the place is outside the world.
    pub fn set_temperature(&mut self, place: [i32; 2], temperature: Temperature) -> Result<(), WorldError> {
        self.require_heat()?;
        self.require_inside(place)?;
        self.engine.set_temperature(place, temperature);
        Ok(())
    }

    pub(crate) fn require_heat(&self) -> Result<(), WorldError> {
        if self.options.heat { Ok(()) } else { Err(WorldError::NoHeat) }
    }
}
