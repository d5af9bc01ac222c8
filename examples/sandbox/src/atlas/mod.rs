//! An endless picture to pan and zoom. It is painted in square sheets, and a coarser or older sheet fills in for one
//! that is not ready.

mod camera;
mod export;
mod map;
mod map_options;
mod noise;
mod noise_settings;
mod painter;

use std::cmp::Reverse;
use std::collections::HashMap;
use std::sync::Arc;

use anyhow::Result;
use eframe::egui::emath::GuiRounding;
use eframe::egui::{self, Color32, ColorImage, Pos2, Rect, TextureFilter, TextureOptions, Ui};

use self::camera::{Camera, Samples};
use self::export::{Exports, Picture, Recipe};
pub(crate) use self::map::MapView;
pub(crate) use self::noise::NoiseView;
use self::painter::{Finished, SIDE, Sheet, SheetPainter, Source};
use crate::app::Canvas;
use crate::notice::Notice;
use crate::widgets;

/// The sheets that are kept after they have gone out of sight.
const SPARE_SHEETS: usize = 500;
/// How many levels coarser a preview is. The preview of the widest view is the overview.
const PREVIEW_LEVELS: u32 = 2;

struct Painted {
    version: u64,
    image: Arc<ColorImage>,
    texture: egui::TextureHandle,
    last_wanted: u64,
}

struct Atlas {
    source: Source,
    sheet_painter: SheetPainter,
    painted: HashMap<Sheet, Painted>,
    camera: Camera,
    visible: Samples,
    /// Whether all in sight is painted, and whether the overview around it is too.
    is_complete: bool,
    is_idle: bool,
    exports: Exports,
}

impl Atlas {
    fn new(ctx: &egui::Context, source: Source, camera: Camera, exports: Exports) -> Self {
        Self {
            sheet_painter: SheetPainter::new(ctx, source.clone()),
            source,
            painted: HashMap::new(),
            camera,
            visible: Samples::default(),
            is_complete: false,
            is_idle: false,
            exports,
        }
    }

    fn change(&mut self, source: Source) {
        self.sheet_painter.change(source.clone());
        self.source = source;
    }

    /// Returns the place under the pointer.
    fn show(&mut self, ctx: &egui::Context, canvas: &Canvas) -> Result<Option<[i32; 2]>> {
        self.camera.pan_and_zoom(canvas.rect, &canvas.gestures);
        self.visible = self.camera.samples(canvas.rect, ctx.pixels_per_point());
        self.collect(ctx)?;
        self.request(canvas.rect, ctx.cumulative_pass_nr());
        self.forget(ctx.cumulative_pass_nr());
        self.draw(&canvas.painter, canvas.rect);
        Ok(canvas.gestures.hover.map(|point| self.camera.place_at(canvas.rect, point).map(|at| at.floor() as i32)))
    }

    const fn overview_level(&self) -> u32 {
        self.camera.max_level + PREVIEW_LEVELS
    }

    fn collect(&mut self, ctx: &egui::Context) -> Result<()> {
        for Finished { sheet, version, pixels } in self.sheet_painter.collect() {
            let image = Arc::new(ColorImage::new([SIDE as usize; 2], pixels?));
            // Close up, single tiles should show as squares.
            let magnification = if sheet.level == 0 { TextureFilter::Nearest } else { TextureFilter::Linear };
            let texture =
                ctx.load_texture("sheet", image.clone(), TextureOptions { magnification, ..TextureOptions::LINEAR });
            // Threads finish in any order, and an old sheet must not replace a newer one.
            if self.painted.get(&sheet).is_none_or(|old| old.version < version) {
                self.painted.insert(sheet, Painted { version, image, texture, last_wanted: ctx.cumulative_pass_nr() });
            }
        }
        Ok(())
    }

    /// Asks for what is missing: the coarsest first, and from the middle outwards.
    fn request(&mut self, canvas: Rect, now: u64) {
        let version = self.sheet_painter.version();
        let level = self.visible.level;
        let overview = self.overview_level();
        let mut lacks = |sheet: &Sheet| match self.painted.get_mut(sheet) {
            Some(painted) if painted.version == version => {
                painted.last_wanted = now;
                false
            }
            _ => true,
        };
        let mut wanted: Vec<_> = self.visible.sheets(level).filter(&mut lacks).collect();
        self.is_complete = wanted.is_empty();
        if self.is_complete {
            // With the overview of all that the widest view would show, zooming out never uncovers a gap.
            wanted.extend(self.camera.widest().samples(canvas, 1.0).sheets(overview).filter(&mut lacks));
        } else {
            wanted.extend(self.visible.sheets(overview).filter(&mut lacks));
            if level + PREVIEW_LEVELS <= self.camera.max_level {
                wanted.extend(self.visible.sheets(level + PREVIEW_LEVELS).filter(&mut lacks));
            }
        }
        // The painter takes from the end, so the coarsest and nearest go last.
        wanted.sort_by_key(|sheet| {
            let half = f64::from(SIDE << sheet.level) / 2.0;
            let [x, y] = [0, 1].map(|axis| f64::from(sheet.origin()[axis]) + half - self.camera.middle[axis]);
            (sheet.level, Reverse(x.hypot(y) as u64))
        });
        self.is_idle = wanted.is_empty();
        self.sheet_painter.request(wanted);
    }

    /// Drops the sheets that are long out of sight. Those of an older version fill in until the view is complete.
    fn forget(&mut self, now: u64) {
        let version = self.sheet_painter.version();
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
        let overview = self.overview_level();
        // The samples in sight can end a pixel short of the canvas, and there the overview fills in.
        let is_shown = |sheet: &Sheet| !self.is_complete || [level, overview].contains(&sheet.level);
        let mut shown: Vec<_> = self.painted.iter().filter(|(sheet, _)| is_shown(sheet)).collect();
        // The best sheets are drawn last, over those that fill in. Even an old one is better than the overview.
        shown.sort_by_key(|(sheet, painted)| {
            (sheet.level != overview, painted.version, sheet.level == level, Reverse(sheet.level))
        });
        painter.rect_filled(canvas, 0.0, Color32::from_rgb(32, 44, 62));
        for (sheet, painted) in shown {
            let [min, max] = [0, SIDE << sheet.level].map(|further| {
                let place = sheet.origin().map(|at| f64::from(at) + f64::from(further));
                // Between two pixels of the screen, every sample would be blurred with its neighbour.
                self.camera.point_of(canvas, place).round_to_pixels(painter.pixels_per_point())
            });
            if canvas.intersects(Rect { min, max }) {
                let whole = Rect::from_min_max(Pos2::ZERO, Pos2::new(1.0, 1.0));
                painter.image(painted.texture.id(), Rect { min, max }, whole, Color32::WHITE);
            }
        }
    }

    /// The buttons that export the picture and its options. `recipe` is called only when one is pressed.
    fn export_controls(&mut self, ui: &mut Ui, notice: &mut Notice, label: &str, recipe: impl Fn() -> Result<Recipe>) {
        widgets::heading(ui, "Export");
        ui.horizontal(|ui| {
            if widgets::command(ui, "What is on screen", egui::Key::S) {
                let begun = recipe().and_then(|recipe| self.exports.begin(self.picture(ui.ctx()), recipe));
                notice.set(begun.map(|()| String::new()));
            }
            if ui.button(label).clicked() {
                notice.set(recipe().and_then(|recipe| self.exports.options(&recipe, self.visible)));
            }
        });
        // In a scope, so that an export which ends does not renumber the sliders below and steal a drag.
        ui.scope(|ui| self.exports.controls(ui));
    }

    /// What is in sight now, with the sheets that are ready.
    fn picture(&self, ctx: &egui::Context) -> Picture {
        let version = self.sheet_painter.version();
        let ready = self.visible.sheets(self.visible.level).filter_map(|sheet| {
            let painted = self.painted.get(&sheet).filter(|painted| painted.version == version)?;
            Some((sheet, painted.image.clone()))
        });
        Picture::new(self.visible, ready.collect(), SheetPainter::new(ctx, self.source.clone()))
    }

    /// What is in sight, and the latest export.
    fn status(&self) -> String {
        let state = if self.is_idle { "showing" } else { "painting" };
        let status = format!("{state} region {} at stride {}", self.visible.region(), self.visible.stride());
        match self.exports.latest() {
            Some(latest) => format!("{status}, exported {} as \"{}\"", latest.files, latest.command),
            None => status,
        }
    }
}
