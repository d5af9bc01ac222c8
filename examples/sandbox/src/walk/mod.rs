//! The view in which the landscape is walked through.
//!
//! Only [`draw`], [`input`] and this file know of graphics. [`stream`] chooses the chunks, [`workers`] make them
//! from the [`land`], and the [`walker`] moves over them.
//!
//! - The levels of detail are a quadtree of chunks, from 32 m to 4 km wide. A chunk gives way once all four of its
//!   children are there, and skirts hide the seams.
//! - Chunks are made on other threads. A page has none, and makes them in short steps within its frames. A step is at
//!   least one call to the terrain, which cannot be cut short, so a frame can overrun [`STREAMING_PER_FRAME`].
//! - Each chunk, and each near trunk, house and bridge, is an instance of one `lite_geom::Scene`.
//! - No frame is asked for while nothing changes, so water and clouds stand still.

mod chunk;
mod draw;
mod input;
mod land;
mod meter;
mod models;
mod options;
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

use anyhow::{Context, Result};
use eframe::egui::{self, Align2, Color32, Ui};
use eframe::{egui_wgpu, wgpu};
use glam::{Vec2, Vec3};

use self::draw::{Picture, Renderer};
use self::land::Land;
use self::meter::Meter;
use self::options::Options;
use self::stream::Stream;
use self::walker::{Camera, Walker};
use crate::address::{AddressReader, AddressWriter};
use crate::app::{Canvas, View};
use crate::input::PadButton;
use crate::notice::Notice;
use crate::widgets::{self, SeedField};

/// No piece of streaming is begun later in a frame than this, which leaves the longest room to end within 4 ms.
const STREAMING_PER_FRAME: Duration = Duration::from_micros(1500);
/// Until a world has its first picture there is nothing to hold up.
const LOADING_PER_FRAME: Duration = Duration::from_millis(150);
/// After a longer frame the player has moved only this far.
const LONGEST_FRAME_SECONDS: f32 = 0.25;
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
    graphics: Option<egui_wgpu::RenderState>,
    /// Neither is made until the tab is opened.
    renderer: Option<Renderer>,
    visit: Option<Visit>,
    seed_field: SeedField,
    seed: u64,
    options: Options,
    threads: usize,
}

impl WalkView {
    pub(crate) fn new(graphics: Option<&egui_wgpu::RenderState>, seed: u64, address: &mut AddressReader) -> Self {
        let is_software = graphics.is_none_or(|state| state.adapter.get_info().device_type == wgpu::DeviceType::Cpu);
        Self {
            graphics: graphics.cloned(),
            renderer: None,
            visit: None,
            seed_field: SeedField::new(seed),
            seed,
            options: Options::of_address(address, is_software),
            threads: workers::spare_threads(),
        }
    }

    fn arrive(&mut self) -> Result<Visit> {
        let land = Land::new(self.seed)?;
        let camera = self.options.camera.map_or_else(|| start::find(&land), Ok)?;
        if let Some(renderer) = &mut self.renderer {
            renderer.forget();
        }
        self.options.arrive_at(camera);
        let stream = Stream::new(land, self.threads)?;
        Ok(Visit { stream, walker: Walker::flying_at(camera)?, is_loading: true, meter: Meter::default() })
    }

    fn frame(&mut self, ui: &Ui, canvas: &Canvas, visit: &mut Visit, notice: &mut Notice) -> Result<()> {
        let Visit { stream, walker, is_loading, meter } = visit;
        let renderer = match &mut self.renderer {
            Some(renderer) => renderer,
            none => none.insert(Renderer::new(self.graphics.as_ref().context("the walk needs a graphics driver")?)?),
        };

        // 1. Play.
        let seconds = ui.input(|input| input.stable_dt).min(LONGEST_FRAME_SECONDS);
        let actions = input::read(ui, canvas, seconds);
        if !*is_loading {
            let camera = walker.camera();
            if let Some(pointer) = actions.dig_at
                && !stream.dig(camera.eye, sight(&camera, canvas.rect, pointer), self.options.crater_radius)?
            {
                notice.set(Ok("Point at the ground to dig".into()));
            }
            walker.is_flying = self.options.is_flying;
            walker.turn(actions.turn);
            walker.advance(stream, actions.controls, seconds)?;
        }

        // 2. Stream.
        let camera = walker.camera();
        self.options.camera = Some(camera);
        let allowed = if *is_loading { LOADING_PER_FRAME } else { STREAMING_PER_FRAME };
        stream.set_detail(self.options.detail);
        meter.time(|taken| stream.update(camera.eye, || taken() < allowed, |chunk| renderer.upload(chunk)))?;
        if *is_loading {
            *meter = Meter::default();
            *is_loading = !stream.is_complete();
            // Where other threads do the work, frames would only take time from them.
            ui.ctx().request_repaint_after(if self.threads > 0 { LOADING_PER_FRAME } else { Duration::ZERO });
            let text = format!("Making the land: {} chunks", stream.resident_count());
            widgets::caption(ui, canvas.rect, Align2::CENTER_CENTER, &text, Color32::WHITE);
            return Ok(());
        }
        if !stream.is_complete() || !walker.is_at_rest() || actions.turn != Vec2::ZERO {
            ui.ctx().request_repaint();
        }

        // 3. Draw.
        let pixels = (canvas.rect.size() * ui.pixels_per_point()).round();
        let texture = renderer.draw(stream, camera, self.options.weather, Vec2::new(pixels.x, pixels.y));
        let whole = egui::Rect::from_min_max(egui::Pos2::ZERO, egui::pos2(1.0, 1.0));
        canvas.painter.image(texture, canvas.rect, whole, Color32::WHITE);
        if canvas.gestures.shows_pad {
            input::draw_pad(canvas);
        } else if canvas.rect.width() > MIN_WIDTH_FOR_HELP {
            widgets::caption(ui, canvas.rect, Align2::CENTER_BOTTOM, HELP, Color32::from_gray(215));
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
        self.seed_field.show(ui);
        if let Some(seed) = self.seed_field.seed().filter(|&seed| seed != self.seed) {
            self.seed = seed;
            self.visit = None;
            self.options.leave();
        }
        self.options.controls(ui);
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

    fn pad(&self, canvas: egui::Rect) -> Vec<PadButton> {
        input::pad(canvas).into()
    }

    fn canvas(&mut self, ui: &Ui, canvas: &Canvas, notice: &mut Notice) -> Result<()> {
        let mut visit = self.visit.take().map_or_else(|| self.arrive(), Ok)?;
        let outcome = self.frame(ui, canvas, &mut visit, notice);
        self.visit = Some(visit);
        outcome
    }

    fn status(&self) -> String {
        let Some(Visit { stream, walker, is_loading: false, .. }) = &self.visit else { return "walk, loading".into() };
        let gait = if walker.is_flying { "flying" } else { "on foot" };
        let state = if stream.is_complete() && walker.is_at_rest() { "at rest" } else { "under way" };
        format!("walk, {gait} and {state}, craters: {}", stream.land.craters.len())
    }

    fn seed(&self) -> u64 {
        self.seed
    }

    fn write_address(&self, address: &mut AddressWriter) {
        self.options.write_address(address);
    }
}
