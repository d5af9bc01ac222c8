use crate::WorldError;
use crate::material::builders;

/// What a [`World`](crate::World) is built with.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct WorldOptions {
    /// Decides every roll of chance. Default: 0.
    pub seed: u64,
    /// 1 to 255: the steps in one [`update`](crate::World::update). Default: 1.
    pub sub_steps: u8,
    /// 1 to 8: the terminal velocity, in cells a step. Default: 4.
    pub max_fall: u8,
}

impl Default for WorldOptions {
    fn default() -> Self {
        Self { seed: 0, sub_steps: 1, max_fall: 4 }
    }
}

impl WorldOptions {
    builders! {
        with_seed => seed: u64,
        with_sub_steps => sub_steps: u8,
        with_max_fall => max_fall: u8,
    }

    pub(crate) fn check(&self) -> Result<(), WorldError> {
        let faults =
            [(self.sub_steps > 0, "sub_steps", "1 to 255"), ((1..=8).contains(&self.max_fall), "max_fall", "1 to 8")];
        match faults.iter().find(|(holds, ..)| !holds) {
            Some(&(_, option, allowed)) => Err(WorldError::Option { option, allowed }),
            None => Ok(()),
        }
    }
}
