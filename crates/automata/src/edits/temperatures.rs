use crate::planes::Plane;
use crate::{Temperature, World, WorldError};

impl World {
    /// The temperature at `place`, or `None` outside the world and where [heat](crate::WorldOptions::heat) is off.
    #[inline]
    #[must_use]
    pub fn temperature(&self, place: [i32; 2]) -> Option<Temperature> {
        let heat = if self.contains(place) { self.storage.value(Plane::Heat, place)? } else { return None };
        #[cfg(feature = "behaviours")]
        let heat = self.materials.of(self.storage.get(place).material).temperature_of(heat).0;
        Some(Temperature(heat))
    }

    /// Sets the temperature at `place`. Degrees beyond a change of phase with latent heat count towards that heat, so
    /// lifelike water that is set to 150 °C is at 100 °C, and a little of the way to boiling off.
    ///
    /// ```
    /// use lite_automata::{Materials, Temperature, World, WorldOptions, standard};
    ///
    /// let mut world = World::with_materials([1, 1], WorldOptions::default().with_heat(true), Materials::standard())?;
    /// world.set([0, 0], standard::ICE)?;
    /// world.set_temperature([0, 0], Temperature::from_celsius(30))?;
    /// world.step();
    /// assert_eq!(world.to_text(), "w\n");
    /// # Ok::<(), lite_automata::WorldError>(())
    /// ```
    ///
    /// # Errors
    /// Fails if heat is off or the place is outside the world.
    pub fn set_temperature(&mut self, place: [i32; 2], temperature: Temperature) -> Result<(), WorldError> {
        self.require_heat()?;
        self.require_inside(place)?;
        self.storage.set_value(Plane::Heat, place, temperature.0);
        Ok(())
    }

    pub(crate) fn require_heat(&self) -> Result<(), WorldError> {
        if self.options.heat { Ok(()) } else { Err(WorldError::NoHeat) }
    }
}
