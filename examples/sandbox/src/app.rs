//! The frame around the four views: tabs, the panel of controls and the title.

use anyhow::{Context, Result};
use eframe::egui::{self, Color32, Key, RichText};

use crate::atlas::{MapView, NoiseView};
use crate::sand::SandView;
use crate::walk::WalkView;
use crate::{platform, widgets};

/// One of the tabs.
pub(crate) trait View {
    /// Fills the panel.
    fn controls(&mut self, ui: &mut egui::Ui, notice: &mut Notice);

    /// Fills the rest of the window, and does a frame's work.
    fn canvas(&mut self, ui: &mut egui::Ui, notice: &mut Notice) -> Result<()>;

    /// What is going on, for the title.
    fn status(&self) -> String;
}

/// How long a notice is shown.
const SUCCESS_SECONDS: f64 = 4.0;
const FAULT_SECONDS: f64 = 10.0;

/// The latest outcome that the player should know of.
#[derive(Default)]
pub(crate) struct Notice {
    text: String,
    is_fault: bool,
    seconds: f64,
    /// When it goes, by egui's clock, once it has been shown.
    until: Option<f64>,
}

impl Notice {
    pub(crate) fn set(&mut self, outcome: Result<String>) {
        let is_fault = outcome.is_err();
        let text = outcome.unwrap_or_else(|error| format!("Failed: {error:#}"));
        *self = Self { text, is_fault, seconds: if is_fault { FAULT_SECONDS } else { SUCCESS_SECONDS }, until: None };
    }

    fn show(&mut self, ui: &egui::Ui, canvas: egui::Rect) {
        let now = ui.input(|input| input.time);
        let seconds_left = *self.until.get_or_insert(now + self.seconds) - now;
        if seconds_left <= 0.0 {
            return self.text.clear();
        }
        let color = if self.is_fault { Color32::from_rgb(255, 150, 140) } else { Color32::WHITE };
        widgets::caption(ui, canvas, egui::Align2::CENTER_TOP, &self.text, color);
        // A paused game draws no frames, and one is needed to take the notice away.
        ui.ctx().request_repaint_after_secs(seconds_left as f32);
    }
}

const TABS: [(&str, Key); 4] = [("Sand", Key::Num1), ("Map", Key::Num2), ("Noise", Key::Num3), ("Walk", Key::Num4)];
/// The panel is this many points wide beside the canvas, or takes this share of the height below it.
const PANEL_WIDTH: f32 = 300.0;
const PANEL_SHARE: f32 = 0.36;
const ACCENT: Color32 = Color32::from_rgb(58, 110, 165);

pub(crate) struct App {
    views: [Box<dyn View>; 4],
    tab: usize,
    notice: Notice,
    shows_panel: bool,
    title: String,
}

impl App {
    pub(crate) fn new(creation: &eframe::CreationContext<'_>, seed: u64) -> Result<Self> {
        let ctx = &creation.egui_ctx;
        let graphics = creation.wgpu_render_state.as_ref().context("wgpu did not start")?;
        ctx.set_theme(egui::Theme::Dark);
        // A finger that rests is pouring. egui would take it for a right click, and end the stroke.
        ctx.options_mut(|options| options.input_options.max_click_duration = f64::INFINITY);
        ctx.all_styles_mut(|style| {
            style.visuals.panel_fill = Color32::from_rgb(22, 26, 34);
            style.visuals.selection.bg_fill = ACCENT;
            style.visuals.selection.stroke.color = Color32::WHITE;
            style.visuals.widgets.noninteractive.fg_stroke.color = Color32::from_gray(190);
            style.visuals.widgets.inactive.fg_stroke.color = Color32::from_gray(220);
            style.visuals.widgets.inactive.weak_bg_fill = Color32::from_rgb(44, 50, 64);
            style.visuals.widgets.inactive.bg_fill = Color32::from_rgb(52, 59, 75);
            style.spacing.item_spacing = egui::vec2(4.0, 4.0);
            style.spacing.interact_size.y = 20.0;
            style.interaction.selectable_labels = false;
        });
        let views: [Box<dyn View>; 4] = [
            Box::new(SandView::new(graphics, seed)?),
            Box::new(MapView::new(ctx, seed)?),
            Box::new(NoiseView::new(ctx, seed)?),
            Box::new(WalkView::new(graphics, seed)),
        ];
        Ok(Self { views, tab: 0, notice: Notice::default(), shows_panel: true, title: String::new() })
    }

    fn tabs(&mut self, ui: &mut egui::Ui) {
        ui.horizontal(|ui| {
            ui.label(RichText::new("lite").heading().strong());
            ui.add_space(8.0);
            for (tab, (name, key)) in TABS.into_iter().enumerate() {
                let button = egui::Button::selectable(self.tab == tab, RichText::new(name).size(15.0));
                if ui.add(button).on_hover_text(format!("Key {}", key.name())).clicked() || widgets::pressed(ui, key) {
                    self.tab = tab;
                }
            }
            ui.with_layout(egui::Layout::right_to_left(egui::Align::Center), |ui| {
                ui.toggle_value(&mut self.shows_panel, "Controls");
            });
        });
    }
}

impl eframe::App for App {
    fn ui(&mut self, ui: &mut egui::Ui, _: &mut eframe::Frame) {
        let room = ui.max_rect().size();
        egui::Panel::top("tabs").exact_size(32.0).show(ui, |ui| ui.centered_and_justified(|ui| self.tabs(ui)));
        let view = &mut self.views[self.tab];
        if self.shows_panel {
            // An upright screen, such as a phone's, has no room at the side.
            let panel = if room.x < room.y {
                egui::Panel::bottom("controls below").exact_size(room.y * PANEL_SHARE)
            } else {
                egui::Panel::left("controls").exact_size(PANEL_WIDTH)
            };
            panel.resizable(false).show(ui, |ui| {
                let area = egui::ScrollArea::vertical().id_salt(self.tab).auto_shrink(false);
                area.show(ui, |ui| view.controls(ui, &mut self.notice));
            });
        } else {
            // The controls are what reads the keys, so hidden ones are still run, off the screen.
            let aside = egui::Rect::from_min_size(egui::pos2(-1000.0, 0.0), egui::vec2(PANEL_WIDTH, 0.0));
            view.controls(&mut ui.new_child(egui::UiBuilder::new().invisible().max_rect(aside)), &mut self.notice);
        }
        egui::CentralPanel::no_frame().show(ui, |ui| {
            let canvas = ui.max_rect();
            if let Err(error) = view.canvas(ui, &mut self.notice) {
                self.notice.set(Err(error));
            }
            self.notice.show(ui, canvas);
        });

        // The title is also how the tests of the screens learn what is going on.
        let title = format!("lite sandbox: {}. {}", view.status(), self.notice.text);
        if self.title != title {
            platform::set_title(ui.ctx(), title.trim_end());
            self.title = title;
        }
    }
}
