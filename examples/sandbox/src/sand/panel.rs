//! The sand view's controls.

use eframe::egui::{self, Color32, Key, Ui, vec2};
use lite_automata::InstructionSet;

use super::SandView;
use super::session::TIMES_KEPT;
use crate::notice::Notice;
use crate::widgets;

impl SandView {
    pub(super) fn panel(&mut self, ui: &mut Ui, notice: &mut Notice) {
        // These two rows come first, so that no screen has to be scrolled for them.
        ui.add_space(4.0);
        self.clock.controls(ui);
        // In a scope, so that the rows which come and go do not renumber the controls below.
        ui.scope(|ui| self.worlds.save_controls(ui, notice));
        self.tools.controls(ui, &self.worlds.now.session);
        self.worlds.new_world_controls(ui, notice);

        widgets::heading(ui, "Show");
        ui.horizontal_wrapped(|ui| {
            widgets::toggle(ui, &mut self.shows_heat, "Heat", Key::H);
            widgets::toggle(ui, &mut self.shows_chunks, "Awake chunks", Key::C);
            widgets::toggle(ui, &mut self.light.is_night, "Night", Key::L);
            widgets::toggle(ui, &mut self.light.is_lifelike, "Lifelike", Key::K);
        });

        widgets::heading(ui, "Back end");
        self.back_end(ui);
        self.step_times(ui);
    }

    fn back_end(&mut self, ui: &mut Ui) {
        let wanted_gpu = self.wants_gpu;
        ui.horizontal(|ui| {
            if ui.add(egui::Button::new("CPU").selected(!self.wants_gpu)).clicked() {
                self.wants_gpu = false;
            }
            if self.can_compute() {
                widgets::toggle(ui, &mut self.wants_gpu, "GPU", Key::G);
            } else {
                ui.add_enabled(false, egui::Button::new("GPU")).on_disabled_hover_text("It needs compute shaders");
            }
            let about = if self.wants_gpu { "bodies stand still".into() } else { InstructionSet::active().to_string() };
            widgets::hint(ui, &format!("{about}; drawn by {}", self.drawn_by()));
        });
        if self.wants_gpu != wanted_gpu {
            // The graph shows one back end at a time.
            self.worlds.now.session.times.clear();
        }
    }

    fn step_times(&self, ui: &mut Ui) {
        let times = &self.worlds.now.session.times;
        let (rect, _) = ui.allocate_exact_size(vec2(ui.available_width(), 38.0), egui::Sense::hover());
        let painter = ui.painter_at(rect);
        let slowest = times.iter().copied().fold(0.0, f32::max);
        painter.rect_filled(rect, 3.0, ui.visuals().extreme_bg_color);
        let width = rect.width() / TIMES_KEPT as f32;
        // A bar for each step, the newest at the right. The scale has a floor, so that fast steps look small.
        for (age, time) in times.iter().rev().enumerate() {
            let foot = rect.right_bottom() - vec2(width * age as f32, 0.0);
            let bar = egui::Rect::from_two_pos(foot, foot - vec2(width, 20.0 * time / slowest.max(0.5)));
            painter.rect_filled(bar, 0.0, Color32::from_rgb(86, 170, 120));
        }
        let mean = times.iter().sum::<f32>() / times.len() as f32;
        let awake = self.status.awake_chunks;
        let speed =
            if times.is_empty() { "not timed".into() } else { format!("{mean:.2} ms a step, at most {slowest:.1}") };
        let text = format!("{speed}; {awake} chunks awake");
        let font = egui::FontId::proportional(11.5);
        painter.text(rect.min + vec2(5.0, 2.0), egui::Align2::LEFT_TOP, text, font, ui.visuals().text_color());
    }
}
