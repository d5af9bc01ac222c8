//! Bodies made of cells. Their cells stay in the grid as what they are, so the simulation burns and dissolves them as
//! it does any others; the piece only carries them from place to place.
//!
//! A cell whose place is taken by the land or another body is *hidden*: the piece keeps it until it has room.

mod cell_pose;
mod cells;
mod collider;
mod hull;
mod member;
mod orphan;
mod runs;
pub(super) mod stored_planes;

pub(super) use self::cell_pose::CellPose;
pub(super) use self::cells::Piece;
pub(super) use self::member::{MIN_DENSITY, Member};
pub(super) use self::orphan::Orphan;
