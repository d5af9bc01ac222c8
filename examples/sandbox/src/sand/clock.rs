//! Decides how many steps a frame takes, forwards or back.

use std::time::Duration;

use anyhow::Result;
use eframe::egui::{Key, Ui};
use lite_automata_physics::Controls;
use web_time::Instant;

use super::session::Session;
use crate::input::keys;
use crate::widgets;

const STEPS_PER_SECOND: u32 = 60;
/// The time that a frame may spend on steps, unless drawing takes longer still.
const STEPPING_PER_FRAME: Duration = Duration::from_millis(30);
const MOMENTS_REWOUND_PER_SECOND: f32 = 12.0;
/// A shorter press is a tap, which rewinds one moment only.
const SECONDS_TO_HOLD: f32 = 0.3;
/// A step on the GPU returns before it is done, so the clock cannot bound them. This keeps its queue short.
const MAX_GPU_STEPS_PER_FRAME: u32 = 2;

#[derive(Default)]
pub(super) struct Clock {
    pub(super) is_paused: bool,
    is_rewinding: bool,
    /// Since rewinding last began.
    seconds_held: f32,
    /// The steps, or moments to rewind, that the time gone by calls for. The fraction carries over to the next frame.
    steps_due: f32,
    /// The steps that were asked for by hand and are not taken yet.
    pub(super) steps_asked: u32,
}

impl Clock {
    pub(super) fn controls(&mut self, ui: &mut Ui) {
        ui.horizontal(|ui| {
            widgets::toggle(ui, &mut self.is_paused, "Pause", Key::P);
            let clicks = u32::from(ui.button("Step").on_hover_text("Key N. Shift+N goes on by a second").clicked());
            let steps = clicks + keys::presses(ui, Key::N, false) + STEPS_PER_SECOND * keys::presses(ui, Key::N, true);
            self.steps_asked += steps;
            self.is_paused |= steps > 0;

            let is_tapped = keys::pressed(ui, Key::R);
            let is_held = widgets::hold_button(ui, "Hold to rewind", "Key R") || keys::held(ui, &[Key::R]);
            if is_tapped || (is_held && !self.is_rewinding) {
                // The first moment is due at once, so that a tap undoes the last stroke.
                self.steps_due = 1.0;
                self.seconds_held = 0.0;
                self.steps_asked = 0;
            }
            self.is_rewinding = is_tapped || is_held;
        });
    }

    pub(super) const fn is_still(&self) -> bool {
        self.is_paused && !self.is_rewinding && self.steps_asked == 0
    }

    /// `seconds` have gone by since the last frame.
    pub(super) fn pass(&mut self, seconds: f32, session: &mut Session, controls: Controls) -> Result<()> {
        let rate = match (self.is_rewinding, self.is_paused) {
            (true, _) => MOMENTS_REWOUND_PER_SECOND,
            (_, true) => 0.0,
            _ => STEPS_PER_SECOND as f32,
        };
        // After a slow frame, up to half a second of steps is made up for. If the steps themselves are slow, the rest
        // are dropped: the game then runs slowly, rather than falling ever further behind.
        let due = self.steps_due.min(rate / 2.0);
        let may_be_tap = self.is_rewinding && self.seconds_held < SECONDS_TO_HOLD;
        self.seconds_held += seconds;
        self.steps_due = if may_be_tap { 0.0 } else { due.fract() + seconds * rate };
        let most = if session.is_on_gpu() { MAX_GPU_STEPS_PER_FRAME } else { u32::MAX };
        // Where drawing is what is slow, as without a GPU, the steps get as much time as it takes.
        let allowed = STEPPING_PER_FRAME.max(Duration::from_secs_f32((seconds / 2.0).clamp(0.0, 0.5)));
        let started = Instant::now();
        let in_time = |count: u32| (0..count.min(most)).take_while(|&done| done == 0 || started.elapsed() < allowed);
        for _ in in_time(due as u32) {
            if self.is_rewinding { session.rewind()? } else { session.step(controls)? }
        }
        if !session.is_returning() {
            for _ in in_time(self.steps_asked) {
                self.steps_asked -= 1;
                session.step(controls)?;
            }
        }
        Ok(())
    }
}
