//! Where the player looks, and how that maps cells to the screen.

use eframe::egui::{self, Pos2, Rect, Vec2};
use lite_automata_wgpu::Camera;

use crate::address::{AddressReader, AddressWriter};
use crate::game::{Game, MAX_DISTANCE, MAX_OFF_CENTER};

/// In points along a cell.
const START_ZOOM: f32 = 3.0;
const MIN_ZOOM: f32 = 0.25;
const MAX_ZOOM: f32 = 16.0;
/// Cells of the grid that stay out of sight, besides those that the view may stray over.
const SPARE_CELLS: f32 = 32.0;
/// The hero can move this many cells from the middle before the view follows.
const DEAD_ZONE: f64 = 12.0;
/// The share of the way to the hero that the view would cover in a second, at its present speed.
const FOLLOW_RATE: f32 = 8.0;
/// Within this many cells the view jumps the rest of the way, or it would creep on for ever.
const SNAP_DISTANCE: f64 = 0.05;

pub(super) struct Viewpoint {
    /// In cells of the endless world.
    pub(super) middle: [f64; 2],
    /// Points on the screen along one cell.
    zoom: f32,
    pub(super) follows_hero: bool,
    /// The cells to fit into the canvas, once its size is known.
    to_fit: Option<Vec2>,
}

impl Viewpoint {
    pub(super) fn on_hero(game: &Game) -> Self {
        Self { middle: game.middle_of(game.hero()), zoom: START_ZOOM, follows_hero: true, to_fit: None }
    }

    /// Shows all of these cells of the endless world, as large as they fit.
    pub(super) fn on_stage(stage: lite_automata::Rect) -> Self {
        let middle = [0, 1].map(|axis| f64::from(stage.origin[axis]) + f64::from(stage.size[axis]) / 2.0);
        Self {
            middle,
            zoom: START_ZOOM,
            follows_hero: false,
            to_fit: Some(stage.size.map(|cells| cells as f32).into()),
        }
    }

    pub(super) fn read_address(&mut self, address: &mut AddressReader) {
        if let Some(middle) = address.place("at", MAX_DISTANCE) {
            self.middle = middle;
            self.follows_hero = false;
        }
        if let Some(zoom) = address.number("zoom", MIN_ZOOM..=MAX_ZOOM) {
            self.zoom = zoom;
            self.to_fit = None;
        }
    }

    pub(super) fn write_address(&self, address: &mut AddressWriter) {
        if !self.follows_hero {
            address.place("at", self.middle);
        }
        address.changed("zoom", self.zoom.min(MAX_ZOOM), START_ZOOM);
    }

    pub(super) fn pan(&mut self, drag: Vec2) {
        if drag != Vec2::ZERO {
            // The world follows the pointer, and its y is up while the screen's is down.
            let by = [-drag.x, drag.y].map(|points| f64::from(points / self.zoom));
            self.middle = [0, 1].map(|axis| (self.middle[axis] + by[axis]).clamp(-MAX_DISTANCE, MAX_DISTANCE));
            self.follows_hero = false;
        }
    }

    /// Zooms as far as the grid still fills a canvas of `size`.
    pub(super) fn zoom_by(&mut self, factor: f32, size: Vec2, game: &Game) {
        if let Some(cells) = self.to_fit.take() {
            // Cells are sharp at a whole zoom.
            let fitting = (size / cells).min_elem();
            self.zoom = if fitting > START_ZOOM { fitting.floor() } else { fitting };
        }
        let [width, height] =
            game.world.size().map(|cells| (cells as f32 - 2.0 * MAX_OFF_CENTER as f32 - SPARE_CELLS).max(SPARE_CELLS));
        self.zoom = (self.zoom * factor).clamp(MIN_ZOOM, MAX_ZOOM).max((size.x / width).max(size.y / height));
    }

    /// Closes in on the hero, and comes to rest.
    pub(super) fn follow(&mut self, game: &Game, seconds: f32) {
        for (middle, hero) in self.middle.iter_mut().zip(game.middle_of(game.hero())).filter(|_| self.follows_hero) {
            let beyond = hero - *middle - (hero - *middle).clamp(-DEAD_ZONE, DEAD_ZONE);
            *middle +=
                if beyond.abs() < SNAP_DISTANCE { beyond } else { beyond * f64::from(seconds * FOLLOW_RATE).min(1.0) };
            *middle = middle.clamp(-MAX_DISTANCE, MAX_DISTANCE);
        }
    }

    pub(super) fn projection(&self, ctx: &egui::Context, canvas: Rect, game: &Game) -> Projection {
        let scale = ctx.pixels_per_point();
        let corner = game.corner();
        // Each edge is rounded as egui rounds the viewport, so that the cells line up with the sprites.
        let pixels = (canvas.max * scale).round() - (canvas.min * scale).round();
        let center = [0, 1].map(|axis| (self.middle[axis] - corner[axis]) as f32);
        Projection {
            camera: Camera::new(center, self.zoom * scale, [pixels.x as u32, pixels.y as u32]),
            canvas,
            scale,
            corner,
        }
    }
}

/// One frame's mapping between the grid and egui's points.
#[derive(Clone, Copy)]
pub(super) struct Projection {
    pub(super) camera: Camera,
    pub(super) canvas: Rect,
    /// Pixels in a point.
    scale: f32,
    /// As [`Game::corner`].
    pub(super) corner: [f64; 2],
}

impl Projection {
    pub(super) fn place_at(&self, point: Pos2) -> [i32; 2] {
        self.camera.place_at(((point - self.canvas.min) * self.scale).into())
    }

    /// Where these cells of the grid are drawn.
    pub(super) fn rect(&self, origin: [i32; 2], size: [i32; 2]) -> Rect {
        let point =
            |cell: [i32; 2]| self.canvas.min + Vec2::from(self.camera.pixel_of(cell.map(|at| at as f32))) / self.scale;
        Rect::from_two_pos(point(origin), point([origin[0] + size[0], origin[1] + size[1]]))
    }

    /// The cells at the bottom left and the top right of the canvas.
    pub(super) fn span(&self) -> [[i32; 2]; 2] {
        [self.canvas.left_bottom(), self.canvas.right_top()].map(|point| self.place_at(point))
    }
}
