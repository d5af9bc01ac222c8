//! Keys, the mouse and fingers.

use std::collections::BTreeMap;

use eframe::egui::{self, Color32, Event, Key, Pos2, Rect, TouchPhase, Ui, vec2};
use glam::Vec2;

use super::walker::Controls;
use crate::widgets::held;

/// In points.
const STICK_RADIUS: f32 = 52.0;
const BUTTON_RADIUS: f32 = 30.0;
const RADIANS_PER_POINT: f32 = 0.004;
const KEY_RADIANS_PER_SECOND: f32 = 1.6;
/// A thumb that is this many radii from the stick's middle hurries.
const HURRY_BEYOND: f32 = 1.5;

/// What a finger does is decided by where it comes down.
#[derive(Clone, Copy, PartialEq)]
enum Role {
    Stick,
    Rise,
    Look,
}

/// What the player did in a frame.
pub(super) struct Actions {
    pub(super) controls: Controls,
    /// To the right and up, in radians.
    pub(super) turn: Vec2,
    pub(super) dig_at: Option<Pos2>,
}

/// egui follows one pointer, and looking around while walking takes two thumbs.
#[derive(Default)]
pub(super) struct Input {
    /// The stick and the button appear at the first touch, so a player with a mouse never sees them.
    shows_pad: bool,
    fingers: BTreeMap<u64, (Role, Pos2)>,
}

fn stick(canvas: Rect) -> Pos2 {
    canvas.left_bottom() + vec2(1.0, -1.0) * (STICK_RADIUS + 20.0)
}

fn button(canvas: Rect) -> Pos2 {
    canvas.right_bottom() - egui::Vec2::splat(BUTTON_RADIUS + 24.0)
}

impl Input {
    pub(super) fn read(&mut self, ui: &Ui, response: &egui::Response, seconds: f32) -> Actions {
        // Asked before the events are read too, so that the frame in which a finger lifts is still the finger's.
        let mut is_touched = !self.fingers.is_empty();
        let mut is_on_pad = self.fingers.values().any(|&(role, _)| role != Role::Look);
        let mut swipe = egui::Vec2::ZERO;
        ui.input(|input| {
            for event in &input.events {
                let &Event::Touch { id, phase, pos, .. } = event else { continue };
                is_touched = true;
                match (phase, self.fingers.get_mut(&id.0)) {
                    (TouchPhase::Start, _) if response.rect.contains(pos) => {
                        let role = self.role_at(response.rect, pos);
                        is_on_pad |= role != Role::Look;
                        self.fingers.insert(id.0, (role, pos));
                        self.shows_pad = true;
                    }
                    (TouchPhase::Move, Some((role, last))) => {
                        swipe += (pos - std::mem::replace(last, pos)) * f32::from(*role == Role::Look);
                    }
                    _ => _ = self.fingers.remove(&id.0),
                }
            }
        });

        let axis = |less: &[Key], more: &[Key]| f32::from(held(ui, more)) - f32::from(held(ui, less));
        let keys = Vec2::new(axis(&[Key::A], &[Key::D]), axis(&[Key::S, Key::ArrowDown], &[Key::W, Key::ArrowUp]));
        let lean =
            self.finger(Role::Stick).map_or(egui::Vec2::ZERO, |thumb| (thumb - stick(response.rect)) / STICK_RADIUS);
        let controls = Controls {
            stride: (keys + Vec2::new(lean.x, -lean.y)).clamp_length_max(1.0),
            rise: if self.finger(Role::Rise).is_some() { 1.0 } else { axis(&[Key::C], &[Key::Space]) },
            hurries: ui.input(|input| input.modifiers.shift) || lean.length() > HURRY_BEYOND,
        };
        let drag = if is_touched { swipe } else { response.drag_delta() };
        let key_turn = Vec2::X * axis(&[Key::ArrowLeft], &[Key::ArrowRight]) * KEY_RADIANS_PER_SECOND * seconds;
        Actions {
            controls,
            turn: Vec2::new(drag.x, -drag.y) * RADIANS_PER_POINT + key_turn,
            dig_at: response.interact_pointer_pos().filter(|_| response.clicked() && !is_on_pad),
        }
    }

    fn role_at(&self, canvas: Rect, touch: Pos2) -> Role {
        match self.shows_pad {
            true if touch.distance(stick(canvas)) < 1.3 * STICK_RADIUS => Role::Stick,
            true if touch.distance(button(canvas)) < 1.3 * BUTTON_RADIUS => Role::Rise,
            _ => Role::Look,
        }
    }

    fn finger(&self, role: Role) -> Option<Pos2> {
        self.fingers.values().find(|finger| finger.0 == role).map(|finger| finger.1)
    }

    pub(super) fn draw(&self, painter: &egui::Painter, canvas: Rect) {
        if !self.shows_pad {
            return;
        }
        for (center, radius) in [(stick(canvas), STICK_RADIUS), (button(canvas), BUTTON_RADIUS)] {
            painter.circle(center, radius, Color32::from_black_alpha(110), (1.5, Color32::from_white_alpha(110)));
        }
        let lean = self.finger(Role::Stick).map_or(egui::Vec2::ZERO, |thumb| thumb - stick(canvas));
        let knob = stick(canvas) + lean.normalized() * lean.length().min(STICK_RADIUS);
        painter.circle_filled(knob, 20.0, Color32::from_white_alpha(190));
        let arrow = [vec2(0.0, -11.0), vec2(11.0, 7.0), vec2(-11.0, 7.0)].map(|corner| button(canvas) + corner);
        painter.add(egui::Shape::convex_polygon(arrow.into(), Color32::WHITE, egui::Stroke::NONE));
    }
}
