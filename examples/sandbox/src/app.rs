//! The frame around the four views: tabs, the panel of controls, the title and the address.

use anyhow::Result;
use eframe::egui::{self, Key, RichText};
use eframe::egui_wgpu::RenderState;

use crate::address::{AddressReader, AddressWriter, DEFAULT_SEED};
use crate::atlas::{MapView, NoiseView};
use crate::input::{self, Gestures, PadButton, Pointers, Swipe, keys};
use crate::notice::Notice;
use crate::platform::{self, Files};
use crate::sand::SandView;
use crate::walk::WalkView;
use crate::{style, widgets};

/// One of the tabs.
pub(crate) trait View {
    /// Fills the panel.
    fn controls(&mut self, ui: &mut egui::Ui, notice: &mut Notice);

    /// The buttons that a touch screen has on the canvas.
    fn pad(&self, _canvas: egui::Rect) -> Vec<PadButton> {
        Vec::new()
    }

    /// Fills the rest of the window, and does a frame's work.
    fn canvas(&mut self, ui: &egui::Ui, canvas: &Canvas, notice: &mut Notice) -> Result<()>;

    /// Does the work that goes on while another tab is open too.
    fn work(&mut self, _ctx: &egui::Context, _notice: &mut Notice) {}

    /// What is going on, for the title.
    fn status(&self) -> String;

    fn seed(&self) -> u64;

    /// Writes the place and the options.
    fn write_address(&self, address: &mut AddressWriter);

    /// Whether leaving would lose something that the address does not keep.
    fn has_unsaved_work(&self) -> bool {
        false
    }
}

/// The part of the window that shows the world, and what the player did on it in this frame.
pub(crate) struct Canvas {
    pub(crate) rect: egui::Rect,
    pub(crate) painter: egui::Painter,
    pub(crate) gestures: Gestures,
}

/// What the program is started with.
pub(crate) struct Host<'a> {
    /// Without any, all works but the drawing of cells and the walk.
    pub(crate) graphics: Option<&'a RenderState>,
    pub(crate) files: Files,
    pub(crate) address: &'a str,
    /// Whether a finger is the main way to point.
    pub(crate) is_for_fingers: bool,
}

/// A tab's place among the views, and its name.
const TABS: [(usize, &str); 4] = [(0, "Sand"), (1, "Map"), (2, "Noise"), (3, "Walk")];
const TAB_KEYS: [Key; 4] = [Key::Num1, Key::Num2, Key::Num3, Key::Num4];
/// The panel is this many points wide beside the canvas, or takes this share of the height below it.
const PANEL_WIDTH: f32 = 320.0;
const PANEL_SHARE: f32 = 0.4;
/// A narrower screen, in points, is taken for a phone's, whatever the browser says.
const PHONE_WIDTH: f32 = 500.0;
/// Browsers refuse an address that changes too often.
const SECONDS_BETWEEN_ADDRESSES: f64 = 0.5;

pub(crate) struct App {
    views: [Box<dyn View>; 4],
    tab: usize,
    pointers: Pointers,
    notice: Notice,
    shows_panel: bool,
    is_for_fingers: bool,
    leaving: Leaving,
    pub(crate) title: String,
    /// What follows the question mark, and when it last changed.
    pub(crate) address: String,
    address_time: f64,
}

/// How far the closing of the window has got.
#[derive(Clone, Copy, PartialEq)]
enum Leaving {
    No,
    Asked,
    Agreed,
}

impl App {
    pub(crate) fn new(ctx: &egui::Context, host: Host<'_>) -> Result<Self> {
        let Host { graphics, files, address, is_for_fingers } = host;
        input::configure(ctx);

        let mut address = AddressReader::new(address);
        let tab = address.choice("view", &TABS).unwrap_or(0);
        let shows_panel = address.flag("panel").unwrap_or(true);
        let common_seed = address.seed().unwrap_or(DEFAULT_SEED);
        let enter = |address: &mut AddressReader, section| {
            address.enter(section);
            address.seed().unwrap_or(common_seed)
        };
        let views: [Box<dyn View>; 4] = [
            Box::new(SandView::new(graphics, files.clone(), enter(&mut address, "sand"), &mut address)?),
            Box::new(MapView::new(ctx, files.clone(), enter(&mut address, "map"), &mut address)?),
            Box::new(NoiseView::new(ctx, files, enter(&mut address, "noise"), &mut address)?),
            Box::new(WalkView::new(graphics, enter(&mut address, "walk"), &mut address)),
        ];
        let mut notice = Notice::default();
        notice.set(address.finish().map(|()| String::new()));
        Ok(Self {
            views,
            tab,
            pointers: Pointers::default(),
            notice,
            shows_panel,
            is_for_fingers,
            leaving: Leaving::No,
            title: String::new(),
            address: String::new(),
            address_time: f64::NEG_INFINITY,
        })
    }

    pub(crate) fn frame(&mut self, ui: &mut egui::Ui) {
        Swipe::track(ui.ctx());
        let bar_height = ui.spacing().interact_size.y + 12.0;
        let room = ui.max_rect().size();
        egui::Panel::top("tabs").exact_size(bar_height).show(ui, |ui| ui.centered_and_justified(|ui| self.tabs(ui)));
        self.panel(ui, room);
        let notices = egui::CentralPanel::no_frame().show(ui, |ui| self.canvas(ui)).inner;

        self.guard_unsaved_work(ui.ctx());
        self.keep_address(ui.ctx());
        // The title is also how the tests learn what is going on.
        let title = format!("lite sandbox: {}. {}", self.views[self.tab].status(), notices.join(". "));
        if self.title != title {
            platform::set_title(ui.ctx(), title.trim_end());
            self.title = title;
        }
    }

    fn tabs(&mut self, ui: &mut egui::Ui) {
        ui.horizontal(|ui| {
            // A phone has no room for the name.
            if ui.available_width() > PHONE_WIDTH {
                ui.label(RichText::new("lite").heading().strong());
                ui.add_space(8.0);
            }
            for ((tab, name), key) in TABS.into_iter().zip(TAB_KEYS) {
                let button = egui::Button::selectable(self.tab == tab, RichText::new(name).size(15.0));
                if ui.add(button).on_hover_text(format!("Key {}", key.name())).clicked() || keys::pressed(ui, key) {
                    self.tab = tab;
                }
            }
            ui.with_layout(egui::Layout::right_to_left(egui::Align::Center), |ui| {
                ui.toggle_value(&mut self.shows_panel, "Controls");
            });
        });
    }

    fn panel(&mut self, ui: &mut egui::Ui, room: egui::Vec2) {
        let view = &mut self.views[self.tab];
        if !self.shows_panel {
            // The controls are what reads the keys, so hidden ones are still run, off the screen.
            let aside = egui::Rect::from_min_size(egui::pos2(-1000.0, 0.0), egui::vec2(PANEL_WIDTH, 0.0));
            let mut hidden = ui.new_child(egui::UiBuilder::new().invisible().max_rect(aside));
            return view.controls(&mut hidden, &mut self.notice);
        }
        // An upright screen, such as a phone's, has no room at the side.
        let panel = if room.x < room.y {
            egui::Panel::bottom("controls below").exact_size((room.y * PANEL_SHARE).round())
        } else {
            egui::Panel::left("controls").exact_size(PANEL_WIDTH)
        };
        panel.resizable(false).show(ui, |ui| {
            let area = egui::ScrollArea::vertical().id_salt(self.tab).auto_shrink(false);
            area.show(ui, |ui| view.controls(ui, &mut self.notice));
        });
    }

    /// Returns the notices that are on it.
    fn canvas(&mut self, ui: &mut egui::Ui) -> Vec<String> {
        let (response, painter) = ui.allocate_painter(ui.available_size(), egui::Sense::CLICK | egui::Sense::DRAG);
        let view = &mut self.views[self.tab];
        let gestures = self.pointers.read(&response, &view.pad(response.rect));
        let canvas = Canvas { rect: response.rect, painter, gestures };
        if let Err(error) = view.canvas(ui, &canvas, &mut self.notice) {
            self.notice.set(Err(error));
        }
        for view in &mut self.views {
            view.work(ui.ctx(), &mut self.notice);
        }
        self.notice.show(ui, canvas.rect)
    }

    fn has_unsaved_work(&self) -> bool {
        self.views.iter().any(|view| view.has_unsaved_work())
    }

    fn hold_back_closing(&mut self, ctx: &egui::Context) {
        let is_closing = ctx.input(|input| input.viewport().close_requested());
        if is_closing && self.has_unsaved_work() && self.leaving != Leaving::Agreed {
            ctx.send_viewport_cmd(egui::ViewportCommand::CancelClose);
            ctx.send_viewport_cmd(egui::ViewportCommand::Minimized(false));
            self.leaving = Leaving::Asked;
        }
    }

    fn guard_unsaved_work(&mut self, ctx: &egui::Context) {
        // A browser asks the question itself.
        platform::warn_before_leaving(self.has_unsaved_work());
        self.hold_back_closing(ctx);
        if self.leaving == Leaving::Asked {
            match widgets::ask(ctx, "leaving", "The sand has changes that are not saved. Quit anyway?", "Quit") {
                Some(true) => {
                    self.leaving = Leaving::Agreed;
                    ctx.send_viewport_cmd(egui::ViewportCommand::Close);
                }
                Some(false) => self.leaving = Leaving::No,
                None => {}
            }
        }
    }

    fn keep_address(&mut self, ctx: &egui::Context) {
        let mut address = AddressWriter::default();
        address.choice("view", self.tab, 0, &TABS);
        let common_seed = self.views[self.tab].seed();
        address.set("seed", common_seed);
        address.flag("panel", self.shows_panel, true);
        for (view, (_, name)) in self.views.iter().zip(TABS) {
            address.enter(&name.to_lowercase());
            address.changed("seed", view.seed(), common_seed);
            view.write_address(&mut address);
        }
        let address = address.finish();
        if address == self.address {
            return;
        }
        let now = ctx.input(|input| input.time);
        let seconds_left = self.address_time + SECONDS_BETWEEN_ADDRESSES - now;
        if seconds_left > 0.0 {
            return ctx.request_repaint_after_secs(seconds_left as f32);
        }
        platform::set_address(&address);
        self.address = address;
        self.address_time = now;
    }

    /// Chooses the size of the controls for the coming frame.
    pub(crate) fn fit_screen(&self, ctx: &egui::Context, input: &egui::RawInput) {
        if let Some(screen) = input.screen_rect {
            style::apply(ctx, self.is_for_fingers || screen.width() < PHONE_WIDTH);
        }
    }
}

impl eframe::App for App {
    fn raw_input_hook(&mut self, ctx: &egui::Context, input: &mut egui::RawInput) {
        self.fit_screen(ctx, input);
    }

    /// A hidden window runs no frames, only this.
    fn logic(&mut self, ctx: &egui::Context, _: &mut eframe::Frame) {
        self.hold_back_closing(ctx);
    }

    fn ui(&mut self, ui: &mut egui::Ui, _: &mut eframe::Frame) {
        self.frame(ui);
    }
}
