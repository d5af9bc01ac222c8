//! The view in which the game is played.

mod backdrop;
mod eye;
mod history;
mod pad;
mod panel;
mod session;
mod sprites;
mod stopwatch;
mod tools;

use std::sync::Arc;
use std::time::Duration;

use anyhow::Result;
use eframe::egui::mutex::Mutex;
use eframe::egui::{self, Align2, Color32, PointerButton, Ui};
use eframe::{egui_wgpu, wgpu};
use lite_automata_physics::Controls;
use lite_automata_wgpu::{Lighting, Renderer};
use web_time::Instant;

use self::eye::{Eye, Lens};
use self::pad::Pad;
use self::session::{Facts, Session};
use self::tools::{Tool, Tools};
use crate::app::{Notes, View};
use crate::game::Game;
use crate::widgets::SeedField;
use crate::{platform, widgets};

const STEPS_A_SECOND: f32 = 60.0;
const STEPPING_A_FRAME: Duration = Duration::from_millis(30);
const MOMENTS_REWOUND_A_SECOND: f32 = 12.0;
const HELP: &str =
    "A, D: walk    W: jump    drag: use the tool    right click: explode    right drag: look    wheel: zoom";
const HEAT_KEY: &str = "grey: 20 °C    blue: colder    red, yellow, white: ever hotter";

pub(crate) struct SandView {
    session: Session,
    facts: Facts,
    renderer: Arc<Mutex<Renderer>>,
    graphics: &'static str,
    can_compute: bool,
    eye: Eye,
    tools: Tools,
    pad: Pad,
    faces_left: bool,
    /// Steps, or moments to rewind, that time has earned.
    owed: f32,
    is_paused: bool,
    is_rewinding: bool,
    wants_step: bool,
    wants_gpu: bool,
    wants_save: bool,
    shows_heat: bool,
    shows_chunks: bool,
    is_night: bool,
    seed: SeedField,
    file: String,
}

impl SandView {
    pub(crate) fn new(graphics: &egui_wgpu::RenderState, seed: u64) -> Result<Self> {
        let (game, egui_wgpu::RenderState { device, queue, .. }) = (Game::new(seed)?, graphics);
        Ok(Self {
            eye: Eye::on_hero(&game),
            session: Session::new(game, device, queue),
            facts: Facts::default(),
            renderer: Arc::new(Mutex::new(Renderer::new(device, queue, graphics.target_format)?)),
            graphics: match graphics.adapter.get_info().backend {
                wgpu::Backend::BrowserWebGpu => "WebGPU",
                wgpu::Backend::Gl if cfg!(target_arch = "wasm32") => "WebGL2",
                wgpu::Backend::Gl => "OpenGL",
                wgpu::Backend::Vulkan => "Vulkan",
                wgpu::Backend::Metal => "Metal",
                wgpu::Backend::Dx12 => "Direct3D 12",
                wgpu::Backend::Noop => "nothing",
            },
            can_compute: device.limits().max_compute_invocations_per_workgroup > 0,
            tools: Tools::new(),
            pad: Pad::default(),
            faces_left: false,
            owed: 0.0,
            is_paused: false,
            is_rewinding: false,
            wants_step: false,
            wants_gpu: false,
            wants_save: false,
            shows_heat: false,
            shows_chunks: false,
            is_night: false,
            seed: SeedField::new(seed),
            file: "lite-sandbox.save".into(),
        })
    }

    fn start(&mut self, game: Game) {
        (self.eye, self.seed) = (Eye::on_hero(&game), SeedField::new(game.world.options().seed));
        // A game that was saved while looking elsewhere opens there.
        if game.shift_towards(self.eye.middle) != [0; 2] {
            self.eye.middle = [0, 1].map(|axis| game.corner()[axis] + f64::from(game.world.size()[axis]) / 2.0);
            self.eye.follows_hero = !game.hero().is_outside();
        }
        self.session.replace(game);
    }

    /// Reads the pointer, the keys and the pad.
    fn listen(&mut self, ui: &Ui, response: &egui::Response) -> Result<Controls> {
        let controls = self.pad.read(ui, response.rect);
        if controls.walk != 0.0 {
            self.faces_left = controls.walk < 0.0;
        }
        self.eye.follows_hero |= controls != Controls::default() && !self.session.is_on_gpu();

        let (wheel, pinch, fingers) =
            ui.input(|input| (input.smooth_scroll_delta.y, input.zoom_delta(), input.multi_touch()));
        let is_ours = !self.pad.is_touched() && (response.contains_pointer() || fingers.is_some());
        let factor = if is_ours { pinch * (wheel / 400.0).exp() } else { 1.0 };
        self.eye.zoom_by(factor, response.rect.size(), &self.session.game);
        let is_looking = self.tools.chosen == Tool::Look || !response.dragged_by(PointerButton::Primary);
        match fingers {
            _ if self.pad.is_touched() => self.tools.lift(),
            Some(fingers) => {
                self.tools.lift();
                self.eye.pan(fingers.translation_delta);
            }
            None => {
                self.eye.pan(if is_looking { response.drag_delta() } else { egui::Vec2::ZERO });
                let lens = self.eye.lens(ui.ctx(), response.rect, &self.session.game);
                self.tools.wield(response, &lens, &mut self.session)?;
            }
        }
        Ok(controls)
    }

    fn pass_time(&mut self, seconds: f32, controls: Controls) -> Result<()> {
        let rate = match (self.is_rewinding, self.is_paused) {
            (true, _) => MOMENTS_REWOUND_A_SECOND,
            (_, true) => 0.0,
            _ => STEPS_A_SECOND,
        };
        // Slow drawing is caught up with. Slow stepping runs the game slowly, rather than falling ever further behind.
        self.owed = (self.owed + seconds * rate).min(if self.session.is_on_gpu() { 2.0 } else { rate / 2.0 });
        let (due, started) = (self.owed as u32, Instant::now());
        self.owed = self.owed.fract();
        for _ in (0..due).take_while(|_| started.elapsed() < STEPPING_A_FRAME) {
            if self.is_rewinding { self.session.rewind()? } else { self.session.step(controls)? }
        }
        if !self.session.is_returning() && std::mem::take(&mut self.wants_step) {
            self.session.step(controls)?;
        }
        self.eye.follow(&self.session.game, seconds);
        Ok(())
    }

    /// Moving the grid and saving need the CPU, so the cells come back from the GPU for them.
    fn choose_back_end(&mut self, notes: &mut Notes) -> Result<()> {
        let must_shift = self.session.game.shift_towards(self.eye.middle) != [0; 2];
        if !self.wants_gpu || self.wants_save || must_shift || self.session.is_returning() {
            if !self.session.move_to_cpu()? {
                return Ok(());
            }
            self.session.game.follow(self.eye.middle)?;
            if std::mem::take(&mut self.wants_save) {
                let stored = self.session.game.save().and_then(|bytes| platform::store(&self.file, &bytes));
                notes.tell(stored.map(|()| format!("Saved {}", self.file)));
            }
        }
        if self.wants_gpu && !self.session.is_on_gpu() {
            self.session.move_to_gpu().inspect_err(|_| self.wants_gpu = false)?;
        }
        Ok(())
    }

    fn draw(&mut self, painter: &egui::Painter, lens: &Lens) -> Result<()> {
        let (ambient, tint) = match self.is_night {
            true => ([0.1, 0.12, 0.22], Color32::from_rgb(46, 54, 92)),
            false => ([1.0; 3], Color32::WHITE),
        };
        let lighting = Lighting::default().with_ambient(ambient).with_light(if self.is_night { 1.0 } else { 0.3 });
        let is_smooth = lens.camera.zoom.fract() != 0.0;
        let view = lite_automata_wgpu::View::new(lens.camera).with_smooth(is_smooth).with_lighting(Some(lighting));
        self.session
            .prepare(&mut self.renderer.lock(), view.with_heat(self.shows_heat).with_awake_chunks(self.shows_chunks))?;

        let game = &self.session.game;
        painter.add(backdrop::draw(lens, game, tint));
        painter.add(egui_wgpu::Callback::new_paint_callback(lens.canvas, Cells(self.renderer.clone())));
        painter.add(sprites::draw(lens, game, self.faces_left, tint.lerp_to_gamma(Color32::WHITE, 0.5)));
        self.pad.draw(painter, lens.canvas);
        Ok(())
    }

    /// What is at a place of the grid, as far as the CPU knows.
    fn describe(&self, place: [i32; 2]) -> Option<String> {
        let world = Some(&self.session.game.world).filter(|_| !self.session.is_on_gpu())?;
        let material = world.materials().get(world.cell(place)?.material)?;
        Some(format!("{}, {:.0} °C", material.name, world.temperature(place)?.to_celsius()))
    }
}

impl View for SandView {
    fn controls(&mut self, ui: &mut Ui, notes: &mut Notes) {
        self.panel(ui, notes);
    }

    fn canvas(&mut self, ui: &mut Ui, notes: &mut Notes) -> Result<()> {
        let (response, painter) = ui.allocate_painter(ui.available_size(), egui::Sense::CLICK | egui::Sense::DRAG);
        let (seconds, looked_at) = (ui.input(|input| input.stable_dt), self.eye.middle);
        let played = self.listen(ui, &response).and_then(|controls| self.pass_time(seconds, controls));
        if let Err(error) = played.and(self.choose_back_end(notes)) {
            notes.tell(Err(error));
        }
        let facts = self.session.facts();
        let is_still = self.is_paused && !self.is_rewinding && self.eye.middle == looked_at;
        if !is_still || self.session.is_awaiting_gpu() || facts.as_ref().is_ok_and(|facts| *facts != self.facts) {
            ui.ctx().request_repaint();
        }
        self.facts = facts?;

        let lens = self.eye.lens(ui.ctx(), response.rect, &self.session.game);
        self.draw(&painter, &lens)?;
        if let Some(pointer) = response.hover_pos().filter(|_| !self.pad.is_touched()) {
            self.tools.draw(&painter, &lens, pointer);
            if let Some(text) = self.describe(lens.place_at(pointer)) {
                widgets::caption(ui, lens.canvas, Align2::LEFT_TOP, &text, Color32::WHITE);
            }
        }
        if self.shows_heat {
            widgets::caption(ui, lens.canvas, Align2::CENTER_BOTTOM, HEAT_KEY, Color32::WHITE);
        } else if !ui.input(|input| input.has_touch_screen()) && lens.canvas.width() > 640.0 {
            widgets::caption(ui, lens.canvas, Align2::CENTER_BOTTOM, HELP, Color32::from_gray(215));
        }
        Ok(())
    }

    fn status(&self) -> String {
        let (Facts { tick, hash, awake_chunks }, graphics) = (self.facts, self.graphics);
        let state = if self.is_paused {
            format!("paused at tick {tick} with hash {hash:016x} and {awake_chunks} chunks awake")
        } else {
            "running".into()
        };
        format!("{state} on the {}, drawn by {graphics}", if self.session.is_on_gpu() { "GPU" } else { "CPU" })
    }
}

/// Draws the cells in egui's pass.
struct Cells(Arc<Mutex<Renderer>>);

impl egui_wgpu::CallbackTrait for Cells {
    fn paint(
        &self,
        _: egui::PaintCallbackInfo,
        pass: &mut wgpu::RenderPass<'static>,
        _: &egui_wgpu::CallbackResources,
    ) {
        self.0.lock().draw(pass);
    }
}
