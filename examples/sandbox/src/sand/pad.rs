//! The hero's controls: keys, or buttons on a touch screen.

use std::collections::BTreeMap;

use eframe::egui::{self, Color32, Event, Key, Pos2, Rect, TouchPhase, Ui, Vec2, vec2};
use lite_automata_physics::Controls;

use crate::widgets::held;

/// Of a button, in points.
const RADIUS: f32 = 30.0;
/// A touch this far outside a button still presses it.
const TOUCH_MARGIN: f32 = 5.0;
/// Where each button's arrow points, and its keys.
const BUTTONS: [(Vec2, &[Key]); 4] = [
    (Vec2::LEFT, &[Key::A, Key::ArrowLeft]),
    (Vec2::RIGHT, &[Key::D, Key::ArrowRight]),
    (Vec2::DOWN, &[Key::S, Key::ArrowDown]),
    (Vec2::UP, &[Key::W, Key::ArrowUp, Key::Space]),
];

/// egui follows one pointer, and running while jumping takes two thumbs.
#[derive(Default)]
pub(super) struct Pad {
    is_shown: bool,
    /// The touches that began on a button.
    thumbs: BTreeMap<u64, Pos2>,
    is_touched: bool,
    is_down: [bool; 4],
}

/// The middles of the buttons: two in each bottom corner.
fn centers(canvas: Rect) -> [Pos2; 4] {
    let left = canvas.left_bottom();
    let right = canvas.right_bottom();
    let up = -RADIUS - 16.0;
    [left + vec2(46.0, up), left + vec2(116.0, up), right + vec2(-116.0, up), right + vec2(-46.0, up)]
}

impl Pad {
    pub(super) fn read(&mut self, ui: &Ui, canvas: Rect) -> Controls {
        let is_on = |center: Pos2, touch: Pos2| center.distance(touch) < RADIUS + TOUCH_MARGIN;
        // Set before the events are read, so that the frame in which a thumb lifts is still the pad's.
        self.is_touched = !self.thumbs.is_empty();
        ui.input(|input| {
            for event in &input.events {
                let &Event::Touch { id, phase, pos, .. } = event else { continue };
                match phase {
                    TouchPhase::Start if self.is_shown && centers(canvas).iter().any(|&center| is_on(center, pos)) => {
                        self.thumbs.insert(id.0, pos);
                        self.is_touched = true;
                    }
                    // The buttons appear at the first touch, so a player with a mouse never sees them.
                    TouchPhase::Start => self.is_shown = true,
                    TouchPhase::Move => _ = self.thumbs.entry(id.0).and_modify(|thumb| *thumb = pos),
                    TouchPhase::End | TouchPhase::Cancel => _ = self.thumbs.remove(&id.0),
                }
            }
        });
        self.is_down = std::array::from_fn(|button| {
            held(ui, BUTTONS[button].1) || self.thumbs.values().any(|&thumb| is_on(centers(canvas)[button], thumb))
        });
        let [left, right, down, up] = self.is_down;
        Controls::default().with_walk(f32::from(right) - f32::from(left)).with_dive(down).with_jump(up)
    }

    /// Whether a thumb is on the pad. The frame's touches must then not paint or zoom.
    pub(super) const fn is_touched(&self) -> bool {
        self.is_touched
    }

    pub(super) fn draw(&self, painter: &egui::Painter, canvas: Rect) {
        for (button, center) in centers(canvas).into_iter().enumerate().filter(|_| self.is_shown) {
            let ahead = BUTTONS[button].0 * 11.0;
            let alpha = if self.is_down[button] { 200 } else { 120 };
            painter.circle(center, RADIUS, Color32::from_black_alpha(alpha), (1.5, Color32::from_white_alpha(110)));
            let corners = [ahead, ahead.rot90() - ahead * 0.6, -ahead.rot90() - ahead * 0.6].map(|away| center + away);
            painter.add(egui::Shape::convex_polygon(corners.into(), Color32::WHITE, egui::Stroke::NONE));
        }
    }
}
