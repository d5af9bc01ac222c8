//! The view in which the landscape is walked through.
//!
//! Only [`draw`], [`input`] and this file know of graphics. [`stream`] chooses the chunks, [`workers`] make them
//! from the [`land`], and the [`walker`] moves over them.

mod chunk;
mod draw;
mod input;
mod land;
mod meter;
mod models;
mod place;
mod props;
mod splat;
mod start;
mod stream;
#[cfg(test)]
mod tests;
mod walker;
mod workers;

use std::time::Duration;

use anyhow::Result;
use eframe::egui::{self, Align2, Color32, Key, Slider, Ui};
use eframe::{egui_wgpu, wgpu};
use glam::{Vec2, Vec3};

use self::draw::{Picture, Renderer, Weather};
use self::input::Input;
use self::land::Land;
use self::meter::Meter;
use self::stream::Stream;
use self::walker::{Camera, Walker};
use crate::app::{Notice, View};
use crate::widgets::{self, SeedField};

/// No piece of streaming is begun later in a frame than this, which leaves the longest room to end within 4 ms.
const STREAMING_PER_FRAME: Duration = Duration::from_micros(1500);
/// Until a world has its first picture there is nothing to hold up.
const LOADING_PER_FRAME: Duration = Duration::from_millis(150);
/// After a longer frame the player has moved only this far.
const LONGEST_FRAME_SECONDS: f32 = 0.25;
/// Values for [`Stream::set_detail`].
const DETAILS: [(f64, &str); 3] = [(1.0, "Low"), (2.0, "Medium"), (3.0, "High")];
/// The sun starts this many degrees to the left of the first view, where it shows the relief best.
const SUN_ASIDE: f32 = 75.0;
/// A narrower canvas, in points, has no room for the line of help.
const MIN_WIDTH_FOR_HELP: f32 = 640.0;
const HELP: &str = "W, A, S, D: move    drag: look    click: dig    F: fly or walk    space: up    shift: hurry";

/// One seed's world, and the player in it.
struct Visit {
    stream: Stream<Picture>,
    walker: Walker,
    is_loading: bool,
    meter: Meter,
}

pub(crate) struct WalkView {
    graphics: egui_wgpu::RenderState,
    /// Neither is made until the tab is opened.
    renderer: Option<Renderer>,
    visit: Option<Visit>,
    input: Input,
    seed_field: SeedField,
    seed: u64,
    weather: Weather,
    detail: f64,
    crater_radius: f32,
    threads: usize,
}

impl WalkView {
    pub(crate) fn new(graphics: &egui_wgpu::RenderState, seed: u64) -> Self {
        let is_software = graphics.adapter.get_info().device_type == wgpu::DeviceType::Cpu;
        Self {
            graphics: graphics.clone(),
            renderer: None,
            visit: None,
            input: Input::default(),
            seed_field: SeedField::new(seed),
            seed,
            weather: Weather { sun_bearing: 0.0, sun_height: 21.0, haze: 1.0, clouds: 0.45 },
            detail: DETAILS[usize::from(!is_software)].0,
            crater_radius: 8.0,
            threads: workers::spare_threads(),
        }
    }

    fn arrive(&mut self) -> Result<Visit> {
        let land = Land::new(self.seed)?;
        let camera = start::find(&land)?;
        self.weather.sun_bearing = (camera.heading.to_degrees() - SUN_ASIDE).rem_euclid(360.0).round();
        if let Some(renderer) = &mut self.renderer {
            renderer.forget();
        }
        let stream = Stream::new(land, self.threads)?;
        Ok(Visit { stream, walker: Walker::flying_at(camera)?, is_loading: true, meter: Meter::default() })
    }

    fn frame(&mut self, ui: &mut Ui, visit: &mut Visit, notice: &mut Notice) -> Result<()> {
        let (response, painter) = ui.allocate_painter(ui.available_size(), egui::Sense::CLICK | egui::Sense::DRAG);
        let canvas = response.rect;
        let Visit { stream, walker, is_loading, meter } = visit;
        let renderer = match &mut self.renderer {
            Some(renderer) => renderer,
            none => none.insert(Renderer::new(&self.graphics)?),
        };

        // 1. Play.
        let seconds = ui.input(|input| input.stable_dt).min(LONGEST_FRAME_SECONDS);
        let actions = self.input.read(ui, &response, seconds);
        if !*is_loading {
            if let Some(pointer) = actions.dig_at
                && !stream.dig(walker.camera().eye, sight(&walker.camera(), canvas, pointer), self.crater_radius)?
            {
                notice.set(Ok("Point at the ground to dig".into()));
            }
            walker.turn(actions.turn);
            walker.advance(stream, actions.controls, seconds)?;
        }

        // 2. Stream.
        let camera = walker.camera();
        let allowed = if *is_loading { LOADING_PER_FRAME } else { STREAMING_PER_FRAME };
        stream.set_detail(self.detail);
        meter.time(|taken| stream.update(camera.eye, || taken() < allowed, |chunk| renderer.upload(chunk)))?;
        if *is_loading {
            *meter = Meter::default();
            *is_loading = !stream.is_complete();
            // Where other threads do the work, frames would only take time from them.
            ui.ctx().request_repaint_after(if self.threads > 0 { LOADING_PER_FRAME } else { Duration::ZERO });
            let text = format!("Making the land: {} chunks", stream.resident_count());
            widgets::caption(ui, canvas, Align2::CENTER_CENTER, &text, Color32::WHITE);
            return Ok(());
        }
        if !stream.is_complete() || !walker.is_at_rest() || actions.turn != Vec2::ZERO {
            ui.ctx().request_repaint();
        }

        // 3. Draw.
        let pixels = (canvas.size() * ui.pixels_per_point()).round();
        let texture = renderer.draw(stream, camera, self.weather, Vec2::new(pixels.x, pixels.y));
        painter.image(
            texture,
            canvas,
            egui::Rect::from_min_max(egui::Pos2::ZERO, egui::pos2(1.0, 1.0)),
            Color32::WHITE,
        );
        self.input.draw(&painter, canvas);
        if !ui.input(|input| input.has_touch_screen()) && canvas.width() > MIN_WIDTH_FOR_HELP {
            widgets::caption(ui, canvas, Align2::CENTER_BOTTOM, HELP, Color32::from_gray(215));
        }
        Ok(())
    }
}

/// The direction in which a point of the canvas is seen.
fn sight(camera: &Camera, canvas: egui::Rect, pointer: egui::Pos2) -> Vec3 {
    let [right, up, ahead] = camera.axes();
    let spread = Camera::spread(Vec2::new(canvas.width(), canvas.height()));
    let aside = 2.0 * (pointer - canvas.center()) / canvas.size();
    ahead + right * aside.x * spread.x - up * aside.y * spread.y
}

impl View for WalkView {
    fn controls(&mut self, ui: &mut Ui, _: &mut Notice) {
        widgets::heading(ui, "World");
        if let Some(seed) = self.seed_field.show(ui).filter(|&seed| seed != self.seed) {
            self.seed = seed;
            self.visit = None;
        }
        widgets::heading(ui, "You");
        if let Some(visit) = &mut self.visit {
            widgets::toggle(ui, &mut visit.walker.is_flying, "Fly", Key::F);
        }
        ui.add(Slider::new(&mut self.crater_radius, 2.0..=40.0).integer().text("crater radius"));
        widgets::hint(ui, "Click or tap the ground to dig. Craters stay, however far you go.");
        widgets::heading(ui, "Sky");
        ui.add(Slider::new(&mut self.weather.sun_height, 2.0..=80.0).integer().text("height of the sun"));
        ui.add(Slider::new(&mut self.weather.sun_bearing, 0.0..=360.0).integer().text("its bearing"));
        ui.add(Slider::new(&mut self.weather.haze, 0.0..=5.0).text("haze"));
        ui.add(Slider::new(&mut self.weather.clouds, 0.0..=1.0).text("clouds"));
        widgets::heading(ui, "Detail");
        widgets::choice(ui, &mut self.detail, &DETAILS);
        if let Some(Visit { stream, walker, meter, is_loading: false }) = &self.visit {
            let [x, height, y] = walker.feet().to_array();
            let [mean, longest] = [meter.mean(), meter.longest].map(|time| time.as_secs_f64() * 1e3);
            widgets::hint(ui, &format!("At {x:.0}, {y:.0}, and {height:.0} m above the sea."));
            let chunks = stream.shown().count();
            widgets::hint(
                ui,
                &format!("{chunks} chunks are shown, and the scene has {} instances.", stream.scene.len()),
            );
            let frames = meter.frames;
            widgets::hint(
                ui,
                &format!(
                    "Streaming took this thread {mean:.2} ms a frame, and at most {longest:.2} ms, in {frames} frames."
                ),
            );
        }
    }

    fn canvas(&mut self, ui: &mut Ui, notice: &mut Notice) -> Result<()> {
        let mut visit = self.visit.take().map_or_else(|| self.arrive(), Ok)?;
        let outcome = self.frame(ui, &mut visit, notice);
        self.visit = Some(visit);
        outcome
    }

    fn status(&self) -> String {
        let Some(Visit { stream, walker, is_loading: false, .. }) = &self.visit else { return "walk, loading".into() };
        let gait = if walker.is_flying { "flying" } else { "on foot" };
        let state = if stream.is_complete() && walker.is_at_rest() { "at rest" } else { "under way" };
        format!("walk, {gait} and {state}, craters: {}", stream.land.craters.len())
    }
}
