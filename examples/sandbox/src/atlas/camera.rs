//! Which part of an endless picture is in sight.

use eframe::egui::{Pos2, Rect, Vec2};

use super::painter::{SIDE, Sheet};
use crate::address::{AddressReader, AddressWriter};
use crate::input::Gestures;

/// How far the view goes from the origin. Every sheet in sight is then within `i32`.
const MAX_DISTANCE: f64 = 2e9;
/// The closest view, in units along a point.
const MIN_SCALE: f64 = 1.0 / 16.0;

/// A rectangle of samples, which are `1 << level` units apart.
#[derive(Clone, Copy, Default)]
pub(super) struct Samples {
    pub(super) origin: [i32; 2],
    pub(super) size: [u32; 2],
    pub(super) level: u32,
}

impl Samples {
    /// The sheets of any level that cover them.
    pub(super) fn sheets(self, level: u32) -> impl Iterator<Item = Sheet> {
        let [columns, rows] = [0, 1].map(|axis| {
            let last = self.origin[axis] + (((self.size[axis].max(1) - 1) << self.level) as i32);
            self.origin[axis].div_euclid((SIDE << level) as i32)..=last.div_euclid((SIDE << level) as i32)
        });
        rows.flat_map(move |y| columns.clone().map(move |x| Sheet { level, place: [x, y] }))
    }

    /// As the command's `--region` takes it.
    pub(super) fn region(self) -> String {
        let [x, y] = self.origin;
        let [width, height] = self.size.map(|samples| samples << self.level);
        format!("{x},{y},{width},{height}")
    }

    pub(super) const fn stride(self) -> u32 {
        1 << self.level
    }
}

#[derive(Clone, Copy)]
pub(super) struct Camera {
    pub(super) middle: [f64; 2],
    /// The units along a point of the screen.
    pub(super) scale: f64,
    /// The level of the widest view.
    pub(super) max_level: u32,
}

impl Camera {
    /// A little under the root of two, beyond which the scale would round to the next level.
    fn max_scale(self) -> f64 {
        f64::from(1 << self.max_level) * 1.4
    }

    pub(super) fn widest(self) -> Self {
        Self { scale: self.max_scale(), ..self }
    }

    pub(super) fn read_address(&mut self, address: &mut AddressReader) {
        self.middle = address.place("at", MAX_DISTANCE).unwrap_or(self.middle);
        self.scale = address.number("scale", MIN_SCALE..=self.max_scale()).unwrap_or(self.scale);
    }

    pub(super) fn write_address(self, address: &mut AddressWriter, start: Self) {
        if self.middle != start.middle {
            address.place("at", self.middle);
        }
        // Rounding down keeps it within its range.
        address.changed("scale", (self.scale * 1e4).floor() / 1e4, start.scale);
    }

    pub(super) fn place_at(self, canvas: Rect, point: Pos2) -> [f64; 2] {
        [0, 1].map(|axis| self.middle[axis] + f64::from(point[axis] - canvas.center()[axis]) * self.scale)
    }

    pub(super) fn point_of(self, canvas: Rect, place: [f64; 2]) -> Pos2 {
        canvas.center() + Vec2::from([0, 1].map(|axis| ((place[axis] - self.middle[axis]) / self.scale) as f32))
    }

    pub(super) fn pan_and_zoom(&mut self, canvas: Rect, gestures: &Gestures) {
        // What was under the pointer stays under it.
        let held = self.place_at(canvas, gestures.pivot - gestures.drag - gestures.pan);
        self.scale = (self.scale / f64::from(gestures.zoom)).clamp(MIN_SCALE, self.max_scale());
        let now = self.place_at(canvas, gestures.pivot);
        self.middle =
            [0, 1].map(|axis| (self.middle[axis] + (held[axis] - now[axis])).clamp(-MAX_DISTANCE, MAX_DISTANCE));
    }

    /// What is in sight, at the level whose samples are nearest in size to the screen's own pixels.
    pub(super) fn samples(self, canvas: Rect, pixels_per_point: f32) -> Samples {
        let level = ((self.scale / f64::from(pixels_per_point)).log2().round() as u32).min(self.max_level);
        let stride = f64::from(1 << level);
        let [first, last] =
            [canvas.min, canvas.max].map(|point| self.place_at(canvas, point).map(|at| (at / stride).floor()));
        let size = [0, 1].map(|axis| ((last[axis] - first[axis]) as u32).max(1));
        Samples { origin: first.map(|at| (at * stride) as i32), size, level }
    }
}
