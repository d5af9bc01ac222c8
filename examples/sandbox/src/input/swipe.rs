//! Tells a finger that means to use a control from one that only begins to scroll the panel on it.

use eframe::egui::{self, Event, Id, Pos2, TouchPhase};

use super::{SECONDS_TO_DECIDE, SLOP};

/// What the latest press has turned out to be.
#[derive(Clone, Copy, Default, PartialEq)]
pub(crate) enum Swipe {
    /// The mouse, a tap, or a finger that moves sideways.
    #[default]
    ForControl,
    /// A browser reports a finger as a mouse for one frame, so a press of this frame may be either.
    Unknown { frame: u64 },
    /// A finger that has not moved yet.
    Undecided { start: Pos2, time: f64 },
    /// A finger that moves up or down.
    Scroll,
}

impl Swipe {
    pub(crate) fn now(ctx: &egui::Context) -> Self {
        ctx.data(|data| data.get_temp(Id::unique("swipe"))).unwrap_or_default()
    }

    /// Call it at the start of each frame.
    pub(crate) fn track(ctx: &egui::Context) {
        let frame = ctx.cumulative_frame_nr();
        let mut swipe = Self::now(ctx);
        ctx.input(|input| {
            let is_finger = super::has_fingers(input);
            for event in &input.events {
                swipe = match (event, swipe) {
                    (Event::PointerButton { pressed: true, .. }, _) if !is_finger => Self::Unknown { frame },
                    (&Event::Touch { phase: TouchPhase::Start, pos, .. }, _) => {
                        Self::Undecided { start: pos, time: input.time }
                    }
                    (&Event::Touch { phase: TouchPhase::Move, pos, .. }, Self::Undecided { start, .. })
                        if start.distance(pos) > SLOP =>
                    {
                        let moved = (pos - start).abs();
                        if moved.y > moved.x { Self::Scroll } else { Self::ForControl }
                    }
                    (Event::PointerButton { pressed: false, .. }, Self::Unknown { .. } | Self::Undecided { .. }) => {
                        Self::ForControl
                    }
                    _ => swipe,
                };
            }
        });
        match swipe {
            Self::Unknown { frame: pressed } if pressed < frame => swipe = Self::ForControl,
            // Waiting decides these, and no event comes meanwhile.
            Self::Unknown { .. } => ctx.request_repaint(),
            Self::Undecided { .. } if !swipe.is_holding(ctx) => ctx.request_repaint(),
            _ => {}
        }
        ctx.data_mut(|data| data.insert_temp(Id::unique("swipe"), swipe));
    }

    /// Whether a button that acts while it is held should act.
    pub(crate) fn is_holding(self, ctx: &egui::Context) -> bool {
        match self {
            Self::ForControl => true,
            Self::Undecided { time, .. } => ctx.input(|input| input.time) - time > SECONDS_TO_DECIDE,
            Self::Unknown { .. } | Self::Scroll => false,
        }
    }
}
