//! The back ends of `lite sand`.

#[cfg(feature = "gpu")]
mod gpu;

use anyhow::Result;
use lite_automata::World;

use crate::files::Files;

#[derive(Clone, Copy, clap::ValueEnum)]
pub(crate) enum Backend {
    /// The plain stepper that defines the rules
    Reference,
    /// The vectorised stepper
    Cpu,
    /// Compute shaders. Prints the adapter's name, and fails without one
    Gpu,
}

/// Takes a world so many steps on. It must get the same world each time, unedited.
pub(crate) type Stepper = Box<dyn FnMut(&mut World, u64, &indicatif::ProgressBar) -> Result<()>>;

impl Backend {
    pub(crate) fn start(self, world: &World, files: &Files) -> Result<Stepper> {
        let step = match self {
            Self::Reference => World::step_reference,
            Self::Cpu => World::step,
            Self::Gpu => return gpu::start(world, files),
        };
        Ok(Box::new(move |world, steps, bar| {
            for _ in 0..steps {
                step(world);
                bar.inc(1);
            }
            Ok(())
        }))
    }
}

#[cfg(not(feature = "gpu"))]
mod gpu {
    pub(super) fn start(_: &lite_automata::World, _: &super::Files) -> anyhow::Result<super::Stepper> {
        anyhow::bail!("this build has no gpu back end; build it with the feature `gpu`")
    }
}
