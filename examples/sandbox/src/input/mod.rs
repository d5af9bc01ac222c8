//! The only reader of raw input. The views get [`Gestures`], the panel a [`Swipe`], and both ask [`keys`].

pub(crate) mod keys;
mod pointers;
mod swipe;

use eframe::egui::{self, Id, Pos2, Vec2};

pub(crate) use self::pointers::Pointers;
pub(crate) use self::swipe::Swipe;

/// A pointer that stays within this many points of where it came down has not moved.
const SLOP: f32 = 8.0;
/// The fingers of one gesture come down within this time, and a finger that means to swipe has moved by then.
const SECONDS_TO_DECIDE: f64 = 0.2;

/// A round button on the canvas of a touch screen. A finger that comes down on one does nothing else.
#[derive(Clone, Copy)]
pub(crate) struct PadButton {
    pub(crate) center: Pos2,
    pub(crate) reach: f32,
}

impl PadButton {
    pub(crate) fn contains(self, point: Pos2) -> bool {
        self.center.distance(point) < self.reach
    }
}

/// A finger that came down on the pad.
#[derive(Clone, Copy)]
pub(crate) struct Thumb {
    /// The index of the button that it came down on.
    pub(crate) button: usize,
    pub(crate) at: Pos2,
}

/// A piece of the path of the primary button, or of a single finger.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Stroke {
    Begin(Pos2),
    /// There is one in every frame in which the pointer is down, even if it rests.
    Move(Pos2),
    End {
        at: Pos2,
        is_tap: bool,
    },
    /// It turned out to be the start of a pinch, so what it has done should be undone.
    TakeBack,
}

/// What the player did on the canvas in one frame. Distances are in points.
pub(crate) struct Gestures {
    pub(crate) strokes: Vec<Stroke>,
    /// How far the stroke's pointer moved. This comes at once, while a stroke's first pieces may be held back.
    pub(crate) drag: Vec2,
    /// How far two fingers moved, or the mouse with another button.
    pub(crate) pan: Vec2,
    /// The factor by which the wheel or a pinch enlarged the picture, and the point that stayed.
    pub(crate) zoom: f32,
    pub(crate) pivot: Pos2,
    pub(crate) right_click: Option<Pos2>,
    pub(crate) hover: Option<Pos2>,
    pub(crate) thumbs: Vec<Thumb>,
    /// The pad appears at the first touch, so a player with a mouse never sees it.
    pub(crate) shows_pad: bool,
}

impl Gestures {
    pub(crate) fn tap(&self) -> Option<Pos2> {
        self.strokes.iter().find_map(|stroke| match *stroke {
            Stroke::End { at, is_tap: true } => Some(at),
            _ => None,
        })
    }
}

pub(crate) fn configure(ctx: &egui::Context) {
    ctx.options_mut(|options| {
        // egui would take a finger that rests on a button for a right click.
        options.input_options.max_click_duration = f64::INFINITY;
        // A drag is no click, and would leave the keys with the text field that had them.
        options.input_options.surrender_focus_on = egui::SurrenderFocusOn::Presses;
    });
}

/// An open question takes all input. egui's own record of that is a frame late, which would lose the next key.
pub(crate) fn set_blocked(ctx: &egui::Context, is_blocked: bool) {
    ctx.data_mut(|data| data.insert_temp(Id::unique("blocked"), is_blocked));
}

fn is_blocked(ctx: &egui::Context) -> bool {
    ctx.data(|data| data.get_temp(Id::unique("blocked"))).unwrap_or(false)
}

/// Whether a finger is down, or has been during this frame.
fn has_fingers(input: &egui::InputState) -> bool {
    input.any_touches() || input.events.iter().any(|event| matches!(event, egui::Event::Touch { .. }))
}
