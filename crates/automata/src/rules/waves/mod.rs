//! Lifelike liquids: what all steppers share of them. `rules/reference/waves` tells the rules in order.
//!
//! Cells inside a liquid need not move, because only its surface shows. So speed and pressure are a *field* that stays
//! in place, and cells are moved from where the surface sinks to where it rises.
//!
//! | word | means |
//! |---|---|
//! | site | a place, as the field sees it: a [`Site`] |
//! | face | the border between two sites. A site keeps the speeds through its right face and its top face |
//! | wet | a site with liquid in it, or an open face of such a site |
//! | fill | how much of a site its neighbours of another kind would have taken over, if cells could be split |
//! | body | cells of one liquid that touch, side to side |
//! | round | one update of the field, and the moves that follow from it. A step has two |

#[cfg(feature = "behaviours")]
mod flames;
mod notice;
pub(crate) mod numbers;
mod pairing;
mod places;
mod site;
mod surface;
mod wish;

pub(crate) use self::notice::{feel_border, notice, nudge_grain};
pub(crate) use self::numbers::{Round, drift_speed};
pub(crate) use self::pairing::{Offer, hop, settle};
pub(crate) use self::places::Places;
pub(crate) use self::site::{Kind, Site};
pub(crate) use self::surface::Surface;
pub(crate) use self::wish::{Side, Surroundings, Wish};
