//! What the two layers leave on the world's [board](lite_automata::backend::Board), which goes into its snapshots and
//! saves. So a game steps each layer by itself, in either order, and they still act on each other.
//!
//! | | `Bodies` leave | a bridge leaves |
//! |---|---|---|
//! | a stamp | of the cells that they hold | likewise |
//! | a letter, if the world has both | a [`Guest`] for each body | an [`Answer`] for each guest that is near its own bodies |

mod letters;
mod stamp;

pub(crate) use self::letters::{Answer, ESCAPES, Guest, NO_ESCAPE, Sender};
pub(crate) use self::stamp::{check_stamp, stamp_of};

/// Where each layer has its stamp and its letter.
pub(crate) const BODIES: usize = 0;
pub(crate) const BRIDGE: usize = 1;
