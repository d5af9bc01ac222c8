//! The sand view's controls.

use eframe::egui::{self, Color32, Key, Ui, vec2};
use lite_automata::InstructionSet;

use super::SandView;
use super::session::TIMES_KEPT;
use crate::app::Notice;
use crate::game::Game;
use crate::{platform, widgets};

impl SandView {
    pub(super) fn panel(&mut self, ui: &mut Ui, notice: &mut Notice) {
        widgets::heading(ui, "Time");
        ui.horizontal(|ui| {
            widgets::toggle(ui, &mut self.is_paused, "Pause", Key::P);
            if ui.button("Step").on_hover_text("Key N").clicked() || widgets::pressed(ui, Key::N) {
                self.is_paused = true;
                self.wants_step = true;
            }
            let rewind = ui.add(egui::Button::new("Hold to rewind").sense(egui::Sense::drag())).on_hover_text("Key R");
            self.is_rewinding = rewind.is_pointer_button_down_on() || widgets::held(ui, &[Key::R]);
        });
        self.scenes(ui, notice);
        self.tools.controls(ui, &self.session);

        widgets::heading(ui, "Show");
        ui.horizontal(|ui| {
            widgets::toggle(ui, &mut self.shows_heat, "Heat", Key::H);
            widgets::toggle(ui, &mut self.shows_chunks, "Awake chunks", Key::C);
            widgets::toggle(ui, &mut self.light.is_night, "Night", Key::L);
            widgets::toggle(ui, &mut self.light.is_lifelike, "Lifelike", Key::K);
        });

        widgets::heading(ui, "Back end");
        self.back_end(ui);
        self.step_times(ui);

        widgets::heading(ui, "World");
        self.files(ui, notice);
    }

    fn scenes(&mut self, ui: &mut Ui, notice: &mut Notice) {
        widgets::heading(ui, "Gallery");
        let mut chosen = None;
        ui.horizontal_wrapped(|ui| {
            for (index, scene) in self.gallery.iter().enumerate() {
                if ui
                    .small_button(&scene.title)
                    .on_hover_text(format!("{} It starts a new world.", scene.about))
                    .clicked()
                {
                    chosen = Some(index);
                }
            }
        });
        if let Some(index) = chosen {
            notice.set(self.show_scene(index));
        }
    }

    fn back_end(&mut self, ui: &mut Ui) {
        let wanted_gpu = self.wants_gpu;
        ui.horizontal(|ui| {
            if ui.add(egui::Button::new("CPU").selected(!self.wants_gpu)).clicked() {
                self.wants_gpu = false;
            }
            if self.can_compute {
                widgets::toggle(ui, &mut self.wants_gpu, "GPU", Key::G);
            } else {
                ui.add_enabled(false, egui::Button::new("GPU")).on_disabled_hover_text("It needs compute shaders");
            }
            let about = if self.wants_gpu { "bodies stand still".into() } else { InstructionSet::active().to_string() };
            widgets::hint(ui, &format!("{about}; drawn by {}", self.graphics));
        });
        if self.wants_gpu != wanted_gpu {
            // The graph shows one back end at a time.
            self.session.times.clear();
        }
    }

    fn step_times(&self, ui: &mut Ui) {
        let times = &self.session.times;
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

    fn files(&mut self, ui: &mut Ui, notice: &mut Notice) {
        let seed = self.seed.show(ui);
        if ui.add_enabled(seed.is_some(), egui::Button::new("New world from this seed")).clicked() {
            let game = Game::new(seed.unwrap_or_default());
            notice.set(game.map(|game| self.start(game)).map(|()| "A new world".into()));
        }
        ui.horizontal(|ui| {
            ui.add(egui::TextEdit::singleline(&mut self.file).desired_width(141.0));
            self.wants_save |= widgets::command(ui, "Save", Key::S);
            if widgets::command(ui, "Load", Key::O) {
                let game = platform::fetch(&self.file).and_then(|bytes| Game::load(&bytes));
                notice.set(game.map(|game| self.start(game)).map(|()| format!("Loaded {}", self.file)));
            }
        });
    }
}
