//! What keys and gestures mean on a walk, and the stick and the button of a touch screen.

use eframe::egui::{self, Color32, Key, Pos2, Rect, Ui, vec2};
use glam::Vec2;

use super::walker::Controls;
use crate::app::Canvas;
use crate::input::{PadButton, keys};

/// In points.
const STICK_RADIUS: f32 = 52.0;
const BUTTON_RADIUS: f32 = 30.0;
const RADIANS_PER_POINT: f32 = 0.004;
const KEY_RADIANS_PER_SECOND: f32 = 1.6;
/// A thumb that is this many radii from the stick's middle hurries.
const HURRY_BEYOND: f32 = 1.5;
/// A touch this many radii from the middle of the stick or the button is still on it.
const REACH: f32 = 1.3;
/// The indices in [`pad`].
const STICK: usize = 0;
const RISE: usize = 1;

/// What the player did in a frame.
pub(super) struct Actions {
    pub(super) controls: Controls,
    /// To the right and up, in radians.
    pub(super) turn: Vec2,
    pub(super) dig_at: Option<Pos2>,
}

pub(super) fn pad(canvas: Rect) -> [PadButton; 2] {
    let stick = canvas.left_bottom() + vec2(1.0, -1.0) * (STICK_RADIUS + 20.0);
    let rise = canvas.right_bottom() - egui::Vec2::splat(BUTTON_RADIUS + 24.0);
    [PadButton { center: stick, reach: REACH * STICK_RADIUS }, PadButton { center: rise, reach: REACH * BUTTON_RADIUS }]
}

/// How far the thumb on a button is from its middle, in points.
fn thumb_on(canvas: &Canvas, button: usize) -> Option<egui::Vec2> {
    let thumb = canvas.gestures.thumbs.iter().find(|thumb| thumb.button == button)?;
    Some(thumb.at - pad(canvas.rect)[button].center)
}

pub(super) fn read(ui: &Ui, canvas: &Canvas, seconds: f32) -> Actions {
    let axis = |less: &[Key], more: &[Key]| f32::from(keys::held(ui, more)) - f32::from(keys::held(ui, less));
    let by_keys = Vec2::new(axis(&[Key::A], &[Key::D]), axis(&[Key::S, Key::ArrowDown], &[Key::W, Key::ArrowUp]));
    let lean = thumb_on(canvas, STICK).unwrap_or_default() / STICK_RADIUS;
    let controls = Controls {
        stride: (by_keys + Vec2::new(lean.x, -lean.y)).clamp_length_max(1.0),
        rise: if thumb_on(canvas, RISE).is_some() { 1.0 } else { axis(&[Key::C], &[Key::Space]) },
        hurries: keys::shift_held(ui) || lean.length() > HURRY_BEYOND,
    };
    let drag = canvas.gestures.drag + canvas.gestures.pan;
    let key_turn = Vec2::X * axis(&[Key::ArrowLeft], &[Key::ArrowRight]) * KEY_RADIANS_PER_SECOND * seconds;
    Actions { controls, turn: Vec2::new(drag.x, -drag.y) * RADIANS_PER_POINT + key_turn, dig_at: canvas.gestures.tap() }
}

pub(super) fn draw_pad(canvas: &Canvas) {
    let painter = &canvas.painter;
    let [stick, rise] = pad(canvas.rect).map(|button| button.center);
    for (center, radius) in [(stick, STICK_RADIUS), (rise, BUTTON_RADIUS)] {
        painter.circle(center, radius, Color32::from_black_alpha(110), (1.5, Color32::from_white_alpha(110)));
    }
    let lean = thumb_on(canvas, STICK).unwrap_or_default();
    let knob = stick + lean.normalized() * lean.length().min(STICK_RADIUS);
    painter.circle_filled(knob, 20.0, Color32::from_white_alpha(190));
    let arrow = [vec2(0.0, -11.0), vec2(11.0, 7.0), vec2(-11.0, 7.0)].map(|corner| rise + corner);
    painter.add(egui::Shape::convex_polygon(arrow.into(), Color32::WHITE, egui::Stroke::NONE));
}
