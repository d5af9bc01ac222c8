//! Plays the program as a person would, with the events in the order in which a browser sends them.

use std::time::Duration;

use eframe::egui::epaint::ClippedShape;
use eframe::egui::{self, Event, Key, Modifiers, PointerButton, Pos2, Rect, Shape, TouchPhase, Vec2, vec2};
use tempfile::TempDir;

use crate::app::{App, Host};
use crate::platform::Files;

pub(super) const DESKTOP: Vec2 = vec2(720.0, 700.0);
pub(super) const PHONE: Vec2 = vec2(360.0, 720.0);
const FRAME_SECONDS: f64 = 1.0 / 20.0;

pub(super) struct Player {
    ctx: egui::Context,
    pub(super) app: App,
    pub(super) folder: TempDir,
    size: Vec2,
    pub(super) viewport: egui::ViewportInfo,
    time: f64,
    /// What the last frame drew, and what it asked of the window.
    pub(super) shapes: Vec<ClippedShape>,
    pub(super) commands: Vec<egui::ViewportCommand>,
    /// The fingers that are down. The first plays the mouse.
    fingers: Vec<(u64, Pos2)>,
}

pub(super) fn button(pos: Pos2, button: PointerButton, pressed: bool) -> Event {
    Event::PointerButton { pos, button, pressed, modifiers: Modifiers::NONE }
}

pub(super) fn primary(pos: Pos2, pressed: bool) -> Event {
    button(pos, PointerButton::Primary, pressed)
}

pub(super) fn touch(id: u64, phase: TouchPhase, pos: Pos2) -> Event {
    Event::Touch { device_id: egui::TouchDeviceId(0), id: egui::TouchId(id), phase, pos, force: None }
}

pub(super) fn key(key: Key, modifiers: Modifiers, pressed: bool) -> Event {
    Event::Key { key, physical_key: None, pressed, repeat: false, modifiers }
}

impl Player {
    pub(super) fn open(size: Vec2, address: &str) -> Self {
        let ctx = egui::Context::default();
        let folder = TempDir::new().unwrap();
        let host = Host { graphics: None, files: Files(folder.path().into()), address, is_for_fingers: false };
        let app = App::new(&ctx, host).unwrap();
        let viewport = egui::ViewportInfo::default();
        let mut player =
            Self { ctx, app, folder, size, viewport, time: 0.0, shapes: vec![], commands: vec![], fingers: vec![] };
        player.idle(2);
        player
    }

    pub(super) fn frame(&mut self, events: impl IntoIterator<Item = Event>) {
        self.time += FRAME_SECONDS;
        let input = egui::RawInput {
            screen_rect: Some(Rect::from_min_size(Pos2::ZERO, self.size)),
            viewports: [(egui::ViewportId::ROOT, self.viewport.clone())].into_iter().collect(),
            time: Some(self.time),
            events: events.into_iter().collect(),
            ..Default::default()
        };
        self.viewport.events.clear();
        self.app.fit_screen(&self.ctx, &input);
        let mut output = self.ctx.run_ui(input, |ui| self.app.frame(ui));
        output.textures_delta.clear();
        self.shapes = output.shapes;
        self.commands = output.viewport_output.into_values().flat_map(|viewport| viewport.commands).collect();
    }

    /// Asks to close the window while it is hidden, when no frame is drawn. Returns what is asked of the window.
    pub(super) fn close_while_hidden(&mut self) -> Vec<egui::ViewportCommand> {
        let viewport = egui::ViewportInfo { events: vec![egui::ViewportEvent::Close], ..Default::default() };
        let viewports = [(egui::ViewportId::ROOT, viewport)].into_iter().collect();
        let input = egui::RawInput { viewports, time: Some(self.time), ..Default::default() };
        let frame = &mut eframe::Frame::_new_kittest();
        let mut output = self.ctx.run_ui(input, |ui| eframe::App::logic(&mut self.app, ui.ctx(), frame));
        output.textures_delta.clear();
        output.viewport_output.into_values().flat_map(|viewport| viewport.commands).collect()
    }

    pub(super) fn idle(&mut self, frames: usize) {
        (0..frames).for_each(|_| self.frame([]));
    }

    /// Runs frames until the title has `text`. The limit only ends a hang.
    pub(super) fn wait_for(&mut self, text: &str) {
        for _ in 0..30_000 {
            if self.says(text) {
                return;
            }
            std::thread::sleep(Duration::from_millis(20));
            self.frame([]);
        }
        panic!("the title is still {:?}", self.app.title);
    }

    pub(super) fn says(&self, text: &str) -> bool {
        self.app.title.contains(text)
    }

    /// The word that follows `text` in the title.
    pub(super) fn word_after(&self, text: &str) -> String {
        let (_, rest) = self.app.title.split_once(text).unwrap_or_else(|| panic!("{text:?} in {:?}", self.app.title));
        rest.split_whitespace().next().unwrap().into()
    }

    /// Of the paused sand.
    pub(super) fn hash(&self) -> String {
        self.word_after("hash")
    }

    /// Once it has caught up.
    pub(super) fn address(&mut self) -> String {
        self.time += 1.0;
        self.frame([]);
        self.app.address.clone()
    }

    pub(super) fn press(&mut self, name: Key) {
        self.press_with(Modifiers::NONE, name);
    }

    pub(super) fn press_with(&mut self, modifiers: Modifiers, name: Key) {
        self.frame([key(name, modifiers, true), key(name, modifiers, false)]);
        self.frame([]);
    }

    /// Replaces the text of the field at a point.
    pub(super) fn type_at(&mut self, field: Pos2, text: &str) {
        self.click_at(field);
        self.press_with(Modifiers::COMMAND, Key::A);
        self.press(Key::Backspace);
        self.frame([Event::Text(text.into())]);
    }

    pub(super) fn type_seed(&mut self, seed: &str) {
        let field = self.scroll_to("Seed").right_center() + vec2(80.0, 0.0);
        self.type_at(field, seed);
    }

    /// Where a text is drawn, if it can be seen.
    pub(super) fn find(&self, wanted: &str) -> Option<Rect> {
        self.shapes.iter().rev().find_map(|ClippedShape { shape, clip_rect, .. }| match shape {
            Shape::Text(text) if text.galley.text() == wanted => {
                Some(text.visual_bounding_rect()).filter(|&rect| clip_rect.contains_rect(rect))
            }
            _ => None,
        })
    }

    /// Turns the wheel over the panel until a text can be seen.
    pub(super) fn scroll_to(&mut self, text: &str) -> Rect {
        let over_panel = Event::PointerMoved(Pos2::new(10.0, self.size.y - 10.0));
        for points in std::iter::repeat_n(-100.0, 20).chain(std::iter::repeat_n(100.0, 20)) {
            if let Some(rect) = self.find(text) {
                return rect;
            }
            let wheel = Event::MouseWheel {
                unit: egui::MouseWheelUnit::Point,
                delta: vec2(0.0, points),
                modifiers: Modifiers::NONE,
                phase: TouchPhase::Move,
                source: egui::MouseWheelSource::Unknown,
            };
            self.frame([over_panel.clone(), wheel]);
            self.idle(8);
        }
        panic!("there is no {text:?}; the title is {:?}", self.app.title);
    }

    pub(super) fn click(&mut self, label: &str) {
        let point = self.scroll_to(label).center();
        self.click_at(point);
    }

    pub(super) fn click_at(&mut self, point: Pos2) {
        self.drag(point, point);
    }

    pub(super) fn drag(&mut self, from: Pos2, to: Pos2) {
        for event in [Event::PointerMoved(from), primary(from, true), Event::PointerMoved(to), primary(to, false)] {
            self.frame([event]);
        }
        self.idle(2);
    }

    /// A browser runs a frame for `pointerdown`, which looks like the mouse, before it sends `touchstart`.
    pub(super) fn finger_down(&mut self, id: u64, point: Pos2) {
        self.fingers.push((id, point));
        self.frame([primary(point, true)]);
        self.frame([primary(self.fingers[0].1, true), touch(id, TouchPhase::Start, point)]);
    }

    pub(super) fn finger_move(&mut self, id: u64, point: Pos2) {
        self.fingers.iter_mut().find(|finger| finger.0 == id).unwrap().1 = point;
        self.frame([Event::PointerMoved(self.fingers[0].1), touch(id, TouchPhase::Move, point)]);
    }

    pub(super) fn finger_up(&mut self, id: u64) {
        let first = self.fingers[0].1;
        let (_, point) = self.fingers.remove(self.fingers.iter().position(|finger| finger.0 == id).unwrap());
        self.frame([primary(point, false)]);
        self.frame([primary(first, false), Event::PointerGone, touch(id, TouchPhase::End, point)]);
    }

    pub(super) fn tap(&mut self, point: Pos2) {
        self.swipe(point, Vec2::ZERO);
    }

    pub(super) fn swipe(&mut self, from: Pos2, by: Vec2) {
        self.finger_down(0, from);
        (1..=10_u8).for_each(|tenth| self.finger_move(0, from + by * f32::from(tenth) / 10.0));
        self.finger_up(0);
        self.idle(2);
    }
}
