//! The view in which the game is played.

mod archetypes;
mod backdrop;
mod clock;
mod gpu;
mod graphics;
mod history;
mod light;
mod pad;
mod palette;
mod panel;
mod played;
mod session;
mod shelves;
mod sprites;
mod stopwatch;
mod switches;
mod tools;
mod viewpoint;
mod worlds;

use anyhow::Result;
use eframe::egui::{self, Align2, Color32, Ui};
use eframe::egui_wgpu::RenderState;
use lite_automata_physics::Controls;

use self::clock::Clock;
use self::graphics::Graphics;
use self::light::Light;
use self::played::Played;
use self::session::Status;
use self::tools::{Tool, Tools};
use self::viewpoint::Projection;
use self::worlds::Worlds;
use crate::address::{AddressReader, AddressWriter};
use crate::app::{Canvas, View};
use crate::input::PadButton;
use crate::notice::Notice;
use crate::platform::Files;
use crate::widgets;

/// A narrower canvas, in points, has no room for the line of help.
const MIN_WIDTH_FOR_HELP: f32 = 640.0;
const HELP: &str =
    "A, D: walk    W: jump    drag: use the tool    right click: explode    right drag: look    wheel: zoom";
const HEAT_KEY: &str = "grey: 20 °C    blue: colder    red, yellow, white: ever hotter";

pub(crate) struct SandView {
    worlds: Worlds,
    status: Status,
    graphics: Option<Graphics>,
    clock: Clock,
    tools: Tools,
    faces_left: bool,
    wants_gpu: bool,
    shows_heat: bool,
    shows_chunks: bool,
    light: Light,
}

impl SandView {
    pub(crate) fn new(
        state: Option<&RenderState>,
        files: Files,
        seed: u64,
        address: &mut AddressReader,
    ) -> Result<Self> {
        let played = Played::of_address(seed, address)?;
        let mut view = Self {
            tools: Tools::of_address(address, &played.session.game),
            worlds: Worlds::new(played, files)?,
            status: Status::default(),
            graphics: state.map(Graphics::new).transpose()?,
            clock: Clock::default(),
            faces_left: false,
            wants_gpu: false,
            shows_heat: address.flag("heat").unwrap_or(false),
            shows_chunks: address.flag("chunks").unwrap_or(false),
            light: Light { is_night: address.flag("night").unwrap_or(false), is_lifelike: false },
        };
        view.clock.is_paused = address.flag("paused").unwrap_or(false);
        view.wants_gpu = address.flag("gpu").unwrap_or(false) && view.can_compute();
        view.light.is_lifelike = address.flag("lifelike").unwrap_or(view.starts_lifelike());
        Ok(view)
    }

    fn can_compute(&self) -> bool {
        self.graphics.as_ref().is_some_and(|graphics| graphics.can_compute)
    }

    /// A driver on the CPU is too slow for the lifelike looks, so there they start off.
    fn starts_lifelike(&self) -> bool {
        self.graphics.as_ref().is_some_and(|graphics| !graphics.is_software)
    }

    fn drawn_by(&self) -> &'static str {
        self.graphics.as_ref().map_or("nothing", |graphics| graphics.name)
    }

    /// Suits the looks and the clock to a world that has just been entered.
    fn welcome(&mut self) {
        let has_waves = self.worlds.now.session.game.world.options().waves;
        self.light.is_lifelike = has_waves && (self.light.is_lifelike || self.starts_lifelike());
        self.clock.steps_asked = 0;
        self.tools.end_stroke();
        // A scene is there to be watched.
        self.clock.is_paused &= !self.worlds.now.is_scene();
    }

    /// Reads the pointer, the keys and the pad, and lets a frame's time pass.
    fn play(&mut self, ui: &Ui, canvas: &Canvas) -> Result<()> {
        let Played { session, viewpoint, .. } = &mut self.worlds.now;
        let controls = pad::read(ui, canvas);
        if controls.walk != 0.0 {
            self.faces_left = controls.walk < 0.0;
        }
        // Moving the hero brings the view back from wherever it was panned to.
        viewpoint.follows_hero |= controls != Controls::default() && !session.is_on_gpu();

        let gestures = &canvas.gestures;
        viewpoint.zoom_by(gestures.zoom, canvas.rect.size(), &session.game);
        viewpoint.pan(if self.tools.chosen == Tool::Look { gestures.pan + gestures.drag } else { gestures.pan });
        let projection = viewpoint.projection(ui.ctx(), canvas.rect, &session.game);
        self.tools.apply(gestures, &projection, session)?;

        let seconds = ui.input(|input| input.stable_dt);
        self.clock.pass(seconds, session, controls)?;
        viewpoint.follow(&session.game, seconds);
        Ok(())
    }

    /// Moving the grid and saving need the CPU, so the cells come back from the GPU for them.
    fn choose_back_end(&mut self, notice: &mut Notice) -> Result<()> {
        let is_save_due = self.worlds.is_save_due();
        let Played { session, viewpoint, .. } = &mut self.worlds.now;
        if !self.wants_gpu || is_save_due || session.game.must_follow(viewpoint.middle) || session.is_returning() {
            if !session.move_to_cpu()? {
                return Ok(());
            }
            session.game.follow(viewpoint.middle)?;
            self.worlds.save_if_due(notice);
        }
        let session = &mut self.worlds.now.session;
        if let Some(graphics) = self.graphics.as_mut().filter(|_| self.wants_gpu && !session.is_on_gpu()) {
            graphics.take_over(session).inspect_err(|_| self.wants_gpu = false)?;
        }
        Ok(())
    }

    fn draw(&mut self, painter: &egui::Painter, projection: &Projection) -> Result<()> {
        let Some(graphics) = &self.graphics else { return Ok(()) };
        let session = &mut self.worlds.now.session;
        // At a zoom that is not whole, sharp cells would have uneven widths.
        let is_smooth = projection.camera.zoom.fract() != 0.0;
        let view = self.light.view(projection.camera, &session.game).with_smooth(is_smooth);
        let view = view.with_heat(self.shows_heat).with_awake_chunks(self.shows_chunks);
        let lamp = self.light.lamp(&session.game);
        let cells = graphics.cells(session, view, lamp, projection.canvas)?;

        let game = &session.game;
        let tint = self.light.tint();
        let sprites = sprites::draw(projection, game, self.faces_left, tint.lerp_to_gamma(Color32::WHITE, 0.5));
        // From back to front. Lifelike light falls on what is behind the cells, but the view of heat would hide that.
        painter.add(backdrop::draw(projection, game, tint));
        if self.light.is_lifelike && !self.shows_heat {
            painter.add(sprites);
            painter.add(cells);
        } else {
            painter.add(cells);
            painter.add(sprites);
        }
        Ok(())
    }

    /// Draws the pad, the tool's outline and the captions.
    fn draw_overlay(&self, ui: &Ui, canvas: &Canvas, projection: &Projection) {
        if canvas.gestures.shows_pad {
            pad::draw(ui, canvas);
        }
        if let Some(pointer) = canvas.gestures.hover {
            self.tools.draw(&canvas.painter, projection, pointer);
            if let Some(text) = self.describe(projection.place_at(pointer)) {
                widgets::caption(ui, canvas.rect, Align2::LEFT_TOP, &text, Color32::WHITE);
            }
        }
        if self.shows_heat {
            widgets::caption(ui, canvas.rect, Align2::CENTER_BOTTOM, HEAT_KEY, Color32::WHITE);
        } else if !canvas.gestures.shows_pad && canvas.rect.width() > MIN_WIDTH_FOR_HELP {
            widgets::caption(ui, canvas.rect, Align2::CENTER_BOTTOM, HELP, Color32::from_gray(215));
        }
    }

    /// What is at a place of the grid, as far as the CPU knows.
    fn describe(&self, place: [i32; 2]) -> Option<String> {
        let session = &self.worlds.now.session;
        let world = Some(&session.game.world).filter(|_| !session.is_on_gpu())?;
        let material = world.materials().get(world.cell(place)?.material)?;
        Some(format!("{}, {:.0} °C", material.name, world.temperature(place)?.to_celsius()))
    }
}

impl View for SandView {
    fn controls(&mut self, ui: &mut Ui, notice: &mut Notice) {
        self.panel(ui, notice);
    }

    fn pad(&self, canvas: egui::Rect) -> Vec<PadButton> {
        pad::buttons(canvas).into()
    }

    fn canvas(&mut self, ui: &Ui, canvas: &Canvas, notice: &mut Notice) -> Result<()> {
        self.worlds.show_question(ui.ctx(), notice);
        if std::mem::take(&mut self.worlds.now.is_new) {
            self.welcome();
        }
        let looked_at = self.worlds.now.viewpoint.middle;
        let played = self.play(ui, canvas);
        if let Err(error) = played.and(self.choose_back_end(notice)) {
            notice.set(Err(error));
        }
        let Played { session, viewpoint, .. } = &mut self.worlds.now;
        let status = session.status();
        // A paused game asks for no more frames once nothing on the screen can change.
        let is_still = self.clock.is_still() && viewpoint.middle == looked_at;
        if !is_still || session.is_awaiting_gpu() || status.as_ref().is_ok_and(|status| *status != self.status) {
            ui.ctx().request_repaint();
        }
        self.status = status?;

        let projection = viewpoint.projection(ui.ctx(), canvas.rect, &session.game);
        self.draw(&canvas.painter, &projection)?;
        self.draw_overlay(ui, canvas, &projection);
        Ok(())
    }

    fn status(&self) -> String {
        let Status { tick, hash, awake_chunks } = self.status;
        let state = if self.clock.is_paused {
            format!("paused at tick {tick} with hash {hash:016x} and {awake_chunks} chunks awake")
        } else {
            "running".into()
        };
        let back_end = if self.worlds.now.session.is_on_gpu() { "GPU" } else { "CPU" };
        let unsaved = if self.has_unsaved_work() { ", not saved" } else { "" };
        let status = format!("{state} on the {back_end}, drawn by {}{unsaved}", self.drawn_by());
        match self.worlds.question() {
            Some(question) => format!("{status}, asking \"{question}\""),
            None => status,
        }
    }

    fn seed(&self) -> u64 {
        self.worlds.now.seed()
    }

    fn write_address(&self, address: &mut AddressWriter) {
        self.worlds.now.write_address(address);
        self.tools.write_address(address, &self.worlds.now.session.game);
        address.flag("paused", self.clock.is_paused, false);
        address.flag("gpu", self.wants_gpu, false);
        address.flag("heat", self.shows_heat, false);
        address.flag("chunks", self.shows_chunks, false);
        address.flag("night", self.light.is_night, false);
        address.flag("lifelike", self.light.is_lifelike, self.starts_lifelike());
    }

    fn has_unsaved_work(&self) -> bool {
        self.worlds.now.has_unsaved_work()
    }
}
