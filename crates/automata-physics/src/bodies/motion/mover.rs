//! What the phases of a body's step share.

use lite_automata::backend::HAS_BEHAVIOURS;

use crate::board::Answer;
use crate::bodies::body::Body;
use crate::bodies::contact::Contact;
use crate::bodies::id::BodyId;
use crate::bodies::neighbours::Neighbours;
use crate::bodies::options::BodiesOptions;
use crate::grid::{Displacer, Footprint, Frame, Grid, ImmersionMeter, mask};

/// How many cells above an open top a body is still followed.
const SKY_HEIGHT: i32 = 1 << 28;

/// All that one body can meet or change as it moves.
pub(in crate::bodies) struct Mover<'a, 'w> {
    pub(in crate::bodies) grid: &'a mut Grid<'w>,
    pub(in crate::bodies) displacer: &'a mut Displacer,
    pub(in crate::bodies) meter: &'a mut ImmersionMeter,
    pub(in crate::bodies) others: Neighbours<'a>,
    pub(in crate::bodies) frame: &'a Frame,
    pub(in crate::bodies) options: &'a BodiesOptions,
    /// What rapier's bodies have done to it.
    pub(in crate::bodies) answer: Option<&'a Answer>,
    /// If not, nobody need look for one.
    pub(in crate::bodies) has_conveyors: bool,
}

impl<'a> Mover<'a, '_> {
    /// Whether the body would be wholly off the grid. Above an open top it flies on, as debris does.
    pub(super) fn is_outside(&self, body: &Body, [x, y]: [i32; 2]) -> bool {
        let [width, height] = self.grid.size();
        let size = body.outline.size;
        let top = if self.grid.occupancy.is_top_open() { height + SKY_HEIGHT } else { height };
        x >= width || x <= -size[0] || y <= -size[1] || y >= top
    }

    /// How fast the ground under `outline` moves sideways: a conveyor, or another body, of this set or of rapier's.
    pub(super) fn ground_speed(&self, ground: Option<Contact>, outline: &Footprint) -> f32 {
        let Some(ground) = ground else { return 0.0 };
        let other = ground.body.and_then(|id| self.others.get(id));
        let speed = other.map_or(self.carrier_velocity()[0], |other| other.state.velocity[0]);
        if HAS_BEHAVIOURS
            && self.has_conveyors
            && let Some(cells) = self.grid.conveyor_under(outline, 1).filter(|&cells| cells != 0.0)
        {
            return speed + cells / (self.frame.cells_per_unit * self.options.time_step);
        }
        speed
    }

    /// Without the feature `rapier` this is a constant, and all that depends on it drops out.
    #[inline(always)]
    pub(super) fn answer(&self) -> Option<&'a Answer> {
        self.answer.filter(|_| cfg!(feature = "rapier"))
    }

    /// That of the body of rapier's that it stands on.
    pub(super) fn carrier_velocity(&self) -> [f32; 2] {
        self.answer().map_or([0.0; 2], |answer| answer.ground_velocity)
    }

    /// The other body that holds the cell at `place`. `likely` is tried first.
    pub(super) fn holder(&self, place: [i32; 2], likely: Option<BodyId>) -> Option<BodyId> {
        // Most contacts are with land, and need no search.
        if self.grid.occupancy.is(place, mask::filler) { self.others.holder(place, likely) } else { None }
    }
}

/// How a body treats the ground in this step.
#[derive(Clone, Copy)]
pub(super) struct MoveRules {
    /// It steps up ledges.
    pub(super) climbs: bool,
    /// It follows the ground down them.
    pub(super) snaps: bool,
    /// It moves up and sideways through powder.
    pub(super) digs: bool,
    /// For [`Contacts::is_buried`](crate::Contacts::is_buried).
    pub(super) is_buried: bool,
    /// Only a character has one.
    pub(super) max_slope: Option<f32>,
}

impl MoveRules {
    /// Those of a body that is not steered.
    pub(super) fn passive(body: &Body, is_buried: bool) -> Self {
        let stands = body.state.contacts.ground.is_some() && body.state.velocity[1] <= 0.0;
        Self { climbs: stands, snaps: stands, digs: false, is_buried, max_slope: None }
    }
}
