//! The hero's controls: keys, or buttons on a touch screen.

use eframe::egui::{self, Color32, Key, Rect, Ui, Vec2, vec2};
use lite_automata_physics::Controls;

use crate::app::Canvas;
use crate::input::{PadButton, keys};

/// Of a button, in points.
const RADIUS: f32 = 30.0;
/// A touch this far outside a button still presses it.
const TOUCH_MARGIN: f32 = 5.0;
/// Where each button's arrow points, and its keys.
const ARROWS: [(Vec2, &[Key]); 4] = [
    (Vec2::LEFT, &[Key::A, Key::ArrowLeft]),
    (Vec2::RIGHT, &[Key::D, Key::ArrowRight]),
    (Vec2::DOWN, &[Key::S, Key::ArrowDown]),
    (Vec2::UP, &[Key::W, Key::ArrowUp, Key::Space]),
];

/// Two in each bottom corner.
pub(super) fn buttons(canvas: Rect) -> [PadButton; 4] {
    let left = canvas.left_bottom();
    let right = canvas.right_bottom();
    let up = -RADIUS - 16.0;
    let centers = [left + vec2(46.0, up), left + vec2(116.0, up), right + vec2(-116.0, up), right + vec2(-46.0, up)];
    centers.map(|center| PadButton { center, reach: RADIUS + TOUCH_MARGIN })
}

/// A thumb can slide from one button to the next.
fn is_down(ui: &Ui, canvas: &Canvas, index: usize) -> bool {
    let button = buttons(canvas.rect)[index];
    keys::held(ui, ARROWS[index].1) || canvas.gestures.thumbs.iter().any(|thumb| button.contains(thumb.at))
}

pub(super) fn read(ui: &Ui, canvas: &Canvas) -> Controls {
    let [left, right, down, up] = std::array::from_fn(|index| is_down(ui, canvas, index));
    Controls::default().with_walk(f32::from(right) - f32::from(left)).with_dive(down).with_jump(up)
}

pub(super) fn draw(ui: &Ui, canvas: &Canvas) {
    let painter = &canvas.painter;
    for (index, PadButton { center, .. }) in buttons(canvas.rect).into_iter().enumerate() {
        let ahead = ARROWS[index].0 * 11.0;
        let alpha = if is_down(ui, canvas, index) { 200 } else { 120 };
        painter.circle(center, RADIUS, Color32::from_black_alpha(alpha), (1.5, Color32::from_white_alpha(110)));
        let corners = [ahead, ahead.rot90() - ahead * 0.6, -ahead.rot90() - ahead * 0.6].map(|away| center + away);
        painter.add(egui::Shape::convex_polygon(corners.into(), Color32::WHITE, egui::Stroke::NONE));
    }
}
