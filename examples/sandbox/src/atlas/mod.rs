//! An endless picture to pan and zoom. It is painted in square sheets, and a coarser or older sheet fills in for one
//! that is not ready.

mod map;
mod noise;
mod painter;

use std::cmp::Reverse;
use std::collections::HashMap;
use std::sync::Arc;

use anyhow::Result;
use eframe::egui::{self, Color32, ColorImage, Pos2, Rect, TextureFilter, TextureOptions, Ui, Vec2};

pub(crate) use self::map::MapView;
pub(crate) use self::noise::NoiseView;
use self::painter::{Finished, SIDE, Sheet, SheetPainter, Source};
use crate::app::Notice;
use crate::{platform, widgets};

/// How far the view goes from the origin. Every sheet in sight is then within `i32`.
const MAX_DISTANCE: f64 = 2e9;
/// The points of scrolling that zoom by a factor of e.
const SCROLL_PER_ZOOM: f32 = 300.0;
/// The closest view, in units along a point.
const MIN_SCALE: f64 = 1.0 / 16.0;
/// The sheets that are kept after they have gone out of sight.
const SPARE_SHEETS: usize = 500;
/// How many levels coarser a preview is.
const PREVIEW_LEVELS: u32 = 2;

struct Painted {
    version: u64,
    image: Arc<ColorImage>,
    texture: egui::TextureHandle,
    last_wanted: u64,
}

/// The pixels in sight: as a region of noise or terrain.
#[derive(Clone, Copy, Default)]
struct VisibleRegion {
    origin: [i32; 2],
    size: [u32; 2],
    level: u32,
}

impl VisibleRegion {
    fn sheets(self, level: u32) -> impl Iterator<Item = Sheet> {
        let [columns, rows] = [0, 1].map(|axis| {
            let last = self.origin[axis] + (((self.size[axis].max(1) - 1) << self.level) as i32);
            self.origin[axis].div_euclid((SIDE << level) as i32)..=last.div_euclid((SIDE << level) as i32)
        });
        rows.flat_map(move |y| columns.clone().map(move |x| Sheet { level, place: [x, y] }))
    }
}

struct Atlas {
    /// Exports are named after it.
    name: &'static str,
    sheet_painter: SheetPainter,
    painted: HashMap<Sheet, Painted>,
    middle: [f64; 2],
    /// The units along a point of the screen.
    scale: f64,
    max_level: u32,
    visible: VisibleRegion,
    is_complete: bool,
    wants_picture: bool,
}

impl Atlas {
    fn new(ctx: &egui::Context, name: &'static str, source: Source, max_level: u32) -> Self {
        Self {
            name,
            sheet_painter: SheetPainter::new(ctx, source),
            painted: HashMap::new(),
            middle: [0.0; 2],
            scale: 1.0,
            max_level,
            visible: VisibleRegion::default(),
            is_complete: false,
            wants_picture: false,
        }
    }

    /// Returns the place under the pointer.
    fn show(&mut self, ui: &mut Ui, notice: &mut Notice) -> Result<Option<[i32; 2]>> {
        let (response, painter) = ui.allocate_painter(ui.available_size(), egui::Sense::DRAG);
        self.pan_and_zoom(ui, &response);
        // The level whose pixels are nearest in size to the screen's points.
        let canvas = response.rect;
        let level = (self.scale.log2().round() as u32).min(self.max_level);
        let stride = f64::from(1 << level);
        let [first, last] =
            [canvas.min, canvas.max].map(|point| self.place_at(canvas, point).map(|at| (at / stride).floor()));
        let size = [0, 1].map(|axis| ((last[axis] - first[axis]) as u32).max(1));
        self.visible = VisibleRegion { origin: first.map(|at| (at * stride) as i32), size, level };

        self.collect(ui.ctx())?;
        self.request(ui.ctx().cumulative_pass_nr());
        self.draw(&painter, canvas);
        if self.is_complete && std::mem::take(&mut self.wants_picture) {
            notice.set(self.picture().and_then(|png| self.export("png", &png)));
        }
        Ok(response.hover_pos().map(|point| self.place_at(canvas, point).map(|at| at.floor() as i32)))
    }

    fn place_at(&self, canvas: Rect, point: Pos2) -> [f64; 2] {
        [0, 1].map(|axis| self.middle[axis] + f64::from(point[axis] - canvas.center()[axis]) * self.scale)
    }

    fn pan_and_zoom(&mut self, ui: &Ui, response: &egui::Response) {
        let (wheel, pinch, fingers) =
            ui.input(|input| (input.smooth_scroll_delta.y, input.zoom_delta(), input.multi_touch()));
        let drag = fingers.map_or(response.drag_delta(), |fingers| fingers.translation_delta);
        let mut shift = [drag.x, drag.y].map(|points| -f64::from(points) * self.scale);
        if let Some(pivot) = fingers.map(|fingers| fingers.center_pos).or(response.hover_pos()) {
            let before = self.place_at(response.rect, pivot);
            // A little under the root of two, beyond which the scale would round to a level that is not painted.
            let widest = f64::from(1 << self.max_level) * 1.4;
            self.scale = (self.scale / f64::from(pinch * (wheel / SCROLL_PER_ZOOM).exp())).clamp(MIN_SCALE, widest);
            // What was under the pointer stays under it.
            shift = [0, 1].map(|axis| shift[axis] + before[axis] - self.place_at(response.rect, pivot)[axis]);
        }
        self.middle = [0, 1].map(|axis| (self.middle[axis] + shift[axis]).clamp(-MAX_DISTANCE, MAX_DISTANCE));
    }

    fn collect(&mut self, ctx: &egui::Context) -> Result<()> {
        for Finished { sheet, version, pixels } in self.sheet_painter.collect() {
            let image = Arc::new(ColorImage::new([SIDE as usize; 2], pixels?));
            // Close up, single tiles should show as squares.
            let magnification = if sheet.level == 0 { TextureFilter::Nearest } else { TextureFilter::Linear };
            let texture =
                ctx.load_texture(self.name, image.clone(), TextureOptions { magnification, ..TextureOptions::LINEAR });
            // Threads finish in any order, and an old sheet must not replace a newer one.
            if self.painted.get(&sheet).is_none_or(|old| old.version < version) {
                self.painted.insert(sheet, Painted { version, image, texture, last_wanted: ctx.cumulative_pass_nr() });
            }
        }
        Ok(())
    }

    /// Asks for what is missing, a preview first and from the middle outwards, and forgets what is long out of sight.
    fn request(&mut self, now: u64) {
        let version = self.sheet_painter.version();
        let level = self.visible.level;
        let mut lacks = |sheet: &Sheet| match self.painted.get_mut(sheet) {
            Some(painted) if painted.version == version => {
                painted.last_wanted = now;
                false
            }
            _ => true,
        };
        let mut wanted: Vec<_> = self.visible.sheets(level).filter(&mut lacks).collect();
        self.is_complete = wanted.is_empty();
        if !self.is_complete && level + PREVIEW_LEVELS <= self.max_level {
            wanted.extend(self.visible.sheets(level + PREVIEW_LEVELS).filter(&mut lacks));
        }
        // The painter takes from the end, so the coarsest and nearest go last.
        wanted.sort_by_key(|sheet| {
            let [x, y] = [0, 1]
                .map(|axis| f64::from(sheet.origin()[axis]) + f64::from(SIDE << sheet.level) / 2.0 - self.middle[axis]);
            (sheet.level, Reverse(x.hypot(y) as u64))
        });
        self.sheet_painter.request(wanted);

        // Sheets of an older version fill in until the view is complete, and are dropped then.
        let mut idle: Vec<_> =
            self.painted.values().map(|painted| painted.last_wanted).filter(|&when| when < now).collect();
        idle.sort_unstable_by_key(|&when| Reverse(when));
        let too_old = idle.get(SPARE_SHEETS);
        self.painted.retain(|_, painted| {
            Some(&painted.last_wanted) > too_old && (painted.version == version || !self.is_complete)
        });
    }

    fn draw(&self, painter: &egui::Painter, canvas: Rect) {
        let level = self.visible.level;
        let mut shown: Vec<_> =
            self.painted.iter().filter(|(sheet, _)| sheet.level == level || !self.is_complete).collect();
        // The best sheets are drawn last, over those that fill in.
        shown.sort_by_key(|(sheet, painted)| (painted.version, sheet.level == level, Reverse(sheet.level)));
        painter.rect_filled(canvas, 0.0, Color32::from_rgb(32, 44, 62));
        for (sheet, painted) in shown {
            let [min, max] = [0, SIDE << sheet.level].map(|further| {
                let away = [0, 1].map(|axis| {
                    (f64::from(sheet.origin()[axis]) + f64::from(further) - self.middle[axis]) / self.scale
                });
                canvas.center() + Vec2::from(away.map(|points| points as f32))
            });
            if canvas.intersects(Rect { min, max }) {
                let whole = Rect::from_min_max(Pos2::ZERO, Pos2::new(1.0, 1.0));
                painter.image(painted.texture.id(), Rect { min, max }, whole, Color32::WHITE);
            }
        }
    }

    /// What is in sight, as a PNG with one pixel a sample. All of it must be painted.
    fn picture(&self) -> Result<Vec<u8>> {
        let VisibleRegion { origin, size, level } = self.visible;
        let pixels = (0..size[1]).flat_map(|y| (0..size[0]).map(move |x| [x, y])).flat_map(|within| {
            let pixel = [0, 1].map(|axis| (origin[axis] >> level) + within[axis] as i32);
            let [x, y] = pixel.map(|at| at.rem_euclid(SIDE as i32) as usize);
            self.painted[&Sheet { level, place: pixel.map(|at| at.div_euclid(SIDE as i32)) }].image[(x, y)].to_array()
        });
        let mut png = Vec::new();
        lite_kit::picture::write_png(&mut png, size, &pixels.collect::<Vec<_>>())?;
        Ok(png)
    }

    fn export(&self, extension: &str, bytes: &[u8]) -> Result<String> {
        platform::export(self.name, extension, bytes).map(|name| format!("Exported {name}"))
    }

    /// The buttons that export the picture, and the TOML that makes it.
    fn export_controls(&mut self, ui: &mut Ui, notice: &mut Notice, label: &str, options: &impl serde::Serialize) {
        widgets::heading(ui, "Export");
        ui.horizontal(|ui| {
            self.wants_picture |= widgets::command(ui, "What is on screen", egui::Key::S);
            if ui.button(label).clicked() {
                let text = toml::to_string(options).map_err(Into::into);
                notice.set(text.and_then(|text| self.export("toml", text.as_bytes())));
            }
        });
    }

    /// The region in sight, as `lite terrain` takes it.
    fn status(&self) -> String {
        let VisibleRegion { origin: [x, y], size, level } = self.visible;
        let state = if self.is_complete { "showing" } else { "painting" };
        format!("{state} region {x},{y},{},{} at stride {}", size[0] << level, size[1] << level, 1 << level)
    }
}
