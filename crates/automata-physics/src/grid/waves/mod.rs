//! Bodies in a world with [waves](lite_automata::WorldOptions::waves).
//!
//! To the field of such a world a body is a wall that stands still, wherever its cells are at the time. These modules
//! supply what that leaves out. They keep nothing from step to step, so saves need nothing for them.
//!
//! | module | does |
//! |---|---|
//! | `field` | reads and pushes the flow |
//! | `sense` | reads the current around a body, and the slope of the surface across it |
//! | `stir` | gives the liquid before and behind a body the body's speed |
//! | `passage` | raises the surface on the side where a body displaces liquid, and lowers it where it makes room |
//! | `reach` | finds that surface |

mod field;
mod passage;
mod reach;
mod sense;
mod stir;

pub(super) use self::passage::Passage;
pub(crate) use self::sense::Swell;
