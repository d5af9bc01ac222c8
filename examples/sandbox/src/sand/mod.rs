//! The view in which the game is played.

mod archetypes;
mod backdrop;
mod history;
mod light;
mod pad;
mod panel;
mod session;
mod shelves;
mod sprites;
mod stopwatch;
mod switches;
mod tools;
mod viewpoint;

use std::sync::Arc;
use std::time::Duration;

use anyhow::Result;
use eframe::egui::mutex::Mutex;
use eframe::egui::{self, Align2, Color32, PointerButton, Ui};
use eframe::{egui_wgpu, wgpu};
use lite_automata_physics::Controls;
use lite_automata_wgpu::Renderer;
use lite_kit::gallery::GALLERY;
use lite_kit::scene::Scene;
use web_time::Instant;

use self::light::Light;
use self::pad::Pad;
use self::session::{Session, Status};
use self::tools::{Tool, Tools};
use self::viewpoint::{Projection, Viewpoint};
use crate::app::{Notice, View};
use crate::game::Game;
use crate::widgets::SeedField;
use crate::{platform, widgets};

const STEPS_PER_SECOND: f32 = 60.0;
/// The time that a frame may spend on steps, unless drawing takes longer still.
const STEPPING_PER_FRAME: Duration = Duration::from_millis(30);
const MOMENTS_REWOUND_PER_SECOND: f32 = 12.0;
/// A step on the GPU returns before it is done, so the clock cannot bound them. This keeps its queue short.
const MAX_GPU_STEPS_PER_FRAME: f32 = 2.0;
/// The points of scrolling that zoom by a factor of e.
const SCROLL_PER_ZOOM: f32 = 400.0;
/// A narrower canvas, in points, has no room for the line of help.
const MIN_WIDTH_FOR_HELP: f32 = 640.0;
const HELP: &str =
    "A, D: walk    W: jump    drag: use the tool    right click: explode    right drag: look    wheel: zoom";
const HEAT_KEY: &str = "grey: 20 °C    blue: colder    red, yellow, white: ever hotter";

pub(crate) struct SandView {
    session: Session,
    status: Status,
    renderer: Arc<Mutex<Renderer>>,
    graphics: &'static str,
    can_compute: bool,
    viewpoint: Viewpoint,
    tools: Tools,
    pad: Pad,
    faces_left: bool,
    /// The steps, or moments to rewind, that the time gone by calls for. The fraction carries over to the next frame.
    steps_due: f32,
    is_paused: bool,
    is_rewinding: bool,
    wants_step: bool,
    wants_gpu: bool,
    wants_save: bool,
    shows_heat: bool,
    shows_chunks: bool,
    light: Light,
    /// A driver on the CPU is too slow for the lifelike looks, so there they start off.
    is_software: bool,
    seed: SeedField,
    file: String,
    gallery: Vec<Scene>,
}

impl SandView {
    pub(crate) fn new(graphics: &egui_wgpu::RenderState, seed: u64) -> Result<Self> {
        let game = Game::new(seed)?;
        let egui_wgpu::RenderState { device, queue, .. } = graphics;
        let is_software = graphics.adapter.get_info().device_type == wgpu::DeviceType::Cpu;
        Ok(Self {
            viewpoint: Viewpoint::on_hero(&game),
            session: Session::new(game, device, queue),
            status: Status::default(),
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
            // WebGL2 has no compute shaders, and reports a limit of zero.
            can_compute: device.limits().max_compute_invocations_per_workgroup > 0,
            tools: Tools::new(),
            pad: Pad::default(),
            faces_left: false,
            steps_due: 0.0,
            is_paused: false,
            is_rewinding: false,
            wants_step: false,
            wants_gpu: false,
            wants_save: false,
            shows_heat: false,
            shows_chunks: false,
            light: Light { is_night: false, is_lifelike: !is_software },
            is_software,
            seed: SeedField::new(seed),
            file: "lite-sandbox.save".into(),
            gallery: GALLERY.iter().map(|(_, text)| Scene::parse(text)).collect::<Result<_>>()?,
        })
    }

    fn start(&mut self, game: Game) {
        self.viewpoint = Viewpoint::on_hero(&game);
        self.seed = SeedField::new(game.world.options().seed);
        self.light.is_lifelike = game.world.options().waves && (self.light.is_lifelike || !self.is_software);
        // A game that was saved while looking elsewhere opens there.
        if game.must_follow(self.viewpoint.middle) {
            self.viewpoint.middle = [0, 1].map(|axis| game.corner()[axis] + f64::from(game.world.size()[axis]) / 2.0);
            self.viewpoint.follows_hero = !game.hero().is_outside();
        }
        self.session.replace(game);
    }

    /// Starts a new game with a scene of the gallery, and returns what there is to see.
    fn show_scene(&mut self, index: usize) -> Result<String> {
        let (game, stage) = Game::with_scene(&self.gallery[index])?;
        self.start(game);
        self.viewpoint = Viewpoint::on_stage(stage);
        self.is_paused = false;
        Ok(self.gallery[index].about.clone())
    }

    /// Reads the pointer, the keys and the pad.
    fn read_input(&mut self, ui: &Ui, response: &egui::Response) -> Result<Controls> {
        let controls = self.pad.read(ui, response.rect);
        if controls.walk != 0.0 {
            self.faces_left = controls.walk < 0.0;
        }
        // Moving the hero brings the view back from wherever it was panned to.
        self.viewpoint.follows_hero |= controls != Controls::default() && !self.session.is_on_gpu();

        let (wheel, pinch, fingers) =
            ui.input(|input| (input.smooth_scroll_delta.y, input.zoom_delta(), input.multi_touch()));
        let is_zooming = !self.pad.is_touched() && (response.contains_pointer() || fingers.is_some());
        let factor = if is_zooming { pinch * (wheel / SCROLL_PER_ZOOM).exp() } else { 1.0 };
        self.viewpoint.zoom_by(factor, response.rect.size(), &self.session.game);
        let is_looking = self.tools.chosen == Tool::Look || !response.dragged_by(PointerButton::Primary);
        match fingers {
            _ if self.pad.is_touched() => self.tools.end_stroke(),
            // Two fingers pan and zoom, and the first of them must not paint.
            Some(fingers) => {
                self.tools.end_stroke();
                self.viewpoint.pan(fingers.translation_delta);
            }
            None => {
                self.viewpoint.pan(if is_looking { response.drag_delta() } else { egui::Vec2::ZERO });
                let projection = self.viewpoint.projection(ui.ctx(), response.rect, &self.session.game);
                self.tools.apply(response, &projection, &mut self.session)?;
            }
        }
        Ok(controls)
    }

    fn pass_time(&mut self, seconds: f32, controls: Controls) -> Result<()> {
        let rate = match (self.is_rewinding, self.is_paused) {
            (true, _) => MOMENTS_REWOUND_PER_SECOND,
            (_, true) => 0.0,
            _ => STEPS_PER_SECOND,
        };
        // After a slow frame, up to half a second of steps is made up for. If the steps themselves are slow, the rest
        // are dropped: the game then runs slowly, rather than falling ever further behind.
        let most_due = if self.session.is_on_gpu() { MAX_GPU_STEPS_PER_FRAME } else { rate / 2.0 };
        self.steps_due = (self.steps_due + seconds * rate).min(most_due);
        let due = self.steps_due as u32;
        let started = Instant::now();
        self.steps_due = self.steps_due.fract();
        // Where drawing is what is slow, as without a GPU, the steps get as much time as it takes.
        let allowed = STEPPING_PER_FRAME.max(Duration::from_secs_f32((seconds / 2.0).clamp(0.0, 0.5)));
        for _ in (0..due).take_while(|_| started.elapsed() < allowed) {
            if self.is_rewinding { self.session.rewind()? } else { self.session.step(controls)? }
        }
        if !self.session.is_returning() && std::mem::take(&mut self.wants_step) {
            self.session.step(controls)?;
        }
        self.viewpoint.follow(&self.session.game, seconds);
        Ok(())
    }

    /// Moving the grid and saving need the CPU, so the cells come back from the GPU for them.
    fn choose_back_end(&mut self, notice: &mut Notice) -> Result<()> {
        let must_shift = self.session.game.must_follow(self.viewpoint.middle);
        if !self.wants_gpu || self.wants_save || must_shift || self.session.is_returning() {
            if !self.session.move_to_cpu()? {
                return Ok(());
            }
            self.session.game.follow(self.viewpoint.middle)?;
            if std::mem::take(&mut self.wants_save) {
                let stored = self.session.game.save().and_then(|bytes| platform::store(&self.file, &bytes));
                notice.set(stored.map(|()| format!("Saved {}", self.file)));
            }
        }
        if self.wants_gpu && !self.session.is_on_gpu() {
            self.session.move_to_gpu().inspect_err(|_| self.wants_gpu = false)?;
        }
        Ok(())
    }

    fn draw(&mut self, painter: &egui::Painter, projection: &Projection) -> Result<()> {
        // At a zoom that is not whole, sharp cells would have uneven widths.
        let is_smooth = projection.camera.zoom.fract() != 0.0;
        let view = self.light.view(projection.camera, &self.session.game).with_smooth(is_smooth);
        let mut renderer = self.renderer.lock();
        renderer.set_lamps(&[self.light.lamp(&self.session.game)])?;
        self.session.prepare(&mut renderer, view.with_heat(self.shows_heat).with_awake_chunks(self.shows_chunks))?;

        let game = &self.session.game;
        let tint = self.light.tint();
        let cells = egui_wgpu::Callback::new_paint_callback(projection.canvas, Cells(self.renderer.clone()));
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
        self.pad.draw(painter, projection.canvas);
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
    fn controls(&mut self, ui: &mut Ui, notice: &mut Notice) {
        self.panel(ui, notice);
    }

    fn canvas(&mut self, ui: &mut Ui, notice: &mut Notice) -> Result<()> {
        let (response, painter) = ui.allocate_painter(ui.available_size(), egui::Sense::CLICK | egui::Sense::DRAG);
        let seconds = ui.input(|input| input.stable_dt);
        let looked_at = self.viewpoint.middle;
        let played = self.read_input(ui, &response).and_then(|controls| self.pass_time(seconds, controls));
        if let Err(error) = played.and(self.choose_back_end(notice)) {
            notice.set(Err(error));
        }
        let status = self.session.status();
        // A paused game asks for no more frames once nothing on the screen can change.
        let is_still = self.is_paused && !self.is_rewinding && self.viewpoint.middle == looked_at;
        if !is_still || self.session.is_awaiting_gpu() || status.as_ref().is_ok_and(|status| *status != self.status) {
            ui.ctx().request_repaint();
        }
        self.status = status?;

        let projection = self.viewpoint.projection(ui.ctx(), response.rect, &self.session.game);
        self.draw(&painter, &projection)?;
        if let Some(pointer) = response.hover_pos().filter(|_| !self.pad.is_touched()) {
            self.tools.draw(&painter, &projection, pointer);
            if let Some(text) = self.describe(projection.place_at(pointer)) {
                widgets::caption(ui, projection.canvas, Align2::LEFT_TOP, &text, Color32::WHITE);
            }
        }
        if self.shows_heat {
            widgets::caption(ui, projection.canvas, Align2::CENTER_BOTTOM, HEAT_KEY, Color32::WHITE);
        } else if !ui.input(|input| input.has_touch_screen()) && projection.canvas.width() > MIN_WIDTH_FOR_HELP {
            widgets::caption(ui, projection.canvas, Align2::CENTER_BOTTOM, HELP, Color32::from_gray(215));
        }
        Ok(())
    }

    fn status(&self) -> String {
        let Status { tick, hash, awake_chunks } = self.status;
        let graphics = self.graphics;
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
