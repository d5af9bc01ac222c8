//! The lines at the top of the canvas: the latest outcome, and what is being waited for.

use anyhow::Result;
use eframe::egui::{self, Color32};

use crate::widgets;

/// How long an outcome is shown.
const SUCCESS_SECONDS: f64 = 4.0;
const FAULT_SECONDS: f64 = 10.0;

#[derive(Default)]
pub(crate) struct Notice {
    outcome: String,
    is_fault: bool,
    /// When the outcome goes, by egui's clock, once it has been shown.
    until: Option<f64>,
    waiting: Vec<String>,
}

impl Notice {
    pub(crate) fn set(&mut self, outcome: Result<String>) {
        self.is_fault = outcome.is_err();
        self.outcome = outcome.unwrap_or_else(|error| format!("Failed: {error:#}"));
        self.until = None;
    }

    /// Tells of work that is under way, for this frame only.
    pub(crate) fn wait_for(&mut self, work: String) {
        self.waiting.push(work);
    }

    /// Returns the lines that were shown.
    pub(crate) fn show(&mut self, ui: &egui::Ui, canvas: egui::Rect) -> Vec<String> {
        let now = ui.input(|input| input.time);
        let seconds = if self.is_fault { FAULT_SECONDS } else { SUCCESS_SECONDS };
        let seconds_left = *self.until.get_or_insert(now + seconds) - now;
        let mut lines = std::mem::take(&mut self.waiting);
        let mut color = Color32::WHITE;
        if seconds_left > 0.0 && !self.outcome.is_empty() {
            lines.push(self.outcome.clone());
            if self.is_fault {
                color = Color32::from_rgb(255, 150, 140);
            }
            // A paused game draws no frames, and one is needed to take the outcome away.
            ui.ctx().request_repaint_after_secs(seconds_left as f32);
        }
        if !lines.is_empty() {
            widgets::caption(ui, canvas, egui::Align2::CENTER_TOP, &lines.join("\n"), color);
        }
        lines
    }
}
