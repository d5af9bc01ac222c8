//! Lives of more than 255 steps. A cell's life is a byte, so such a life counts down in units of several steps.

use crate::Material;

impl Material {
    pub(crate) const MAX_LIFE_STEPS: u16 = 255 * 255;

    /// Sets [`lifetime`](Self::lifetime) and [`steps_per_life`](crate::Behaviour::steps_per_life) so that a cell lasts
    /// about so many steps, up to 65,025. Call it after [`with_behaviour`](Self::with_behaviour).
    ///
    /// ```
    /// use lite_automata::{Archetype, Material};
    ///
    /// let mist = Material::new("mist", Archetype::Gas).with_life_steps(1000);
    /// assert_eq!((mist.lifetime, mist.behaviour.steps_per_life, mist.life_steps()), (250, 4, 1000));
    /// ```
    #[must_use]
    pub const fn with_life_steps(mut self, steps: u16) -> Self {
        (self.lifetime, self.behaviour.steps_per_life) = Self::life_of(steps);
        self
    }

    /// The most steps that a new cell lasts; 0 is for ever.
    #[must_use]
    pub const fn life_steps(&self) -> u16 {
        self.lifetime as u16 * self.behaviour.steps_per_life as u16
    }

    /// The units of life and the steps in each: as few steps as will do, and then enough units.
    pub(crate) const fn life_of(steps: u16) -> (u8, u8) {
        match steps {
            0 => (0, 1),
            Self::MAX_LIFE_STEPS.. => (u8::MAX, u8::MAX),
            _ => {
                let steps_per_life = steps.div_ceil(255);
                (steps.div_ceil(steps_per_life) as u8, steps_per_life as u8)
            }
        }
    }
}
