//! Small pieces of interface that the views share.

use std::hash::{BuildHasher, RandomState};

use eframe::egui::{self, Align2, Color32, Event, Key, Modifiers, RichText, Ui};

pub(crate) const SEED_RULE: &str = "a seed is a whole number from 0 to 18446744073709551615";

/// Whether `key` went down in this frame, and not in a text field.
pub(crate) fn pressed(ui: &Ui, key: Key) -> bool {
    !ui.ctx().text_edit_focused() && ui.input(|input| input.key_pressed(key) && !input.modifiers.command)
}

/// Whether any of `keys` is down, and not in a text field.
pub(crate) fn held(ui: &Ui, keys: &[Key]) -> bool {
    let is_down = |input: &egui::InputState| keys.iter().any(|&key| input.key_down(key)) && !input.modifiers.command;
    !ui.ctx().text_edit_focused() && ui.input(is_down)
}

/// A button that Ctrl, or Command, with `key` also presses.
pub(crate) fn command(ui: &mut Ui, label: &str, key: Key) -> bool {
    let shortcut = egui::KeyboardShortcut::new(Modifiers::COMMAND, key);
    let is_clicked = ui.button(label).on_hover_text(ui.ctx().format_shortcut(&shortcut)).clicked();
    is_clicked || ui.input_mut(|input| input.consume_shortcut(&shortcut))
}

/// A button that stays down, and that `key` also flips.
pub(crate) fn toggle(ui: &mut Ui, is_on: &mut bool, label: &str, key: Key) {
    let button = ui.add(egui::Button::new(label).selected(*is_on)).on_hover_text(format!("Key {}", key.name()));
    let is_repeat = |event: &Event| matches!(event, &Event::Key { key: held, repeat: true, .. } if held == key);
    // A key that is held repeats, which would flip the button to and fro.
    let is_key_struck = pressed(ui, key) && !ui.input(|input| input.events.iter().any(is_repeat));
    if button.clicked() || is_key_struck {
        *is_on = !*is_on;
        ui.ctx().request_repaint();
    }
}

/// A row of buttons, of which one is down.
pub(crate) fn choice<T: Copy + PartialEq>(ui: &mut Ui, chosen: &mut T, all: &[(T, &str)]) {
    ui.horizontal_wrapped(|ui| {
        for &(value, label) in all {
            if ui.add(egui::Button::new(label).selected(*chosen == value)).clicked() {
                *chosen = value;
            }
        }
    });
}

pub(crate) fn heading(ui: &mut Ui, text: &str) {
    ui.add_space(6.0);
    ui.label(RichText::new(text.to_uppercase()).size(11.0).color(Color32::from_rgb(132, 160, 196)));
}

pub(crate) fn hint(ui: &mut Ui, text: &str) {
    ui.label(RichText::new(text).size(11.5).color(Color32::from_gray(150)));
}

/// Text on a dark plate, at a side or corner of `canvas`.
pub(crate) fn caption(ui: &Ui, canvas: egui::Rect, align: Align2, text: &str, color: Color32) {
    let painter = ui.painter_at(canvas);
    let room = canvas.shrink(14.0);
    let text = painter.layout(text.into(), egui::FontId::proportional(13.0), color, room.width());
    let plate = align.align_size_within_rect(text.size(), room);
    painter.rect_filled(plate.expand2(egui::vec2(8.0, 5.0)), 4.0, Color32::from_black_alpha(185));
    painter.galley(plate.min, text, color);
}

/// A seed as it is being typed.
pub(crate) struct SeedField(String);

impl SeedField {
    pub(crate) fn new(seed: u64) -> Self {
        Self(seed.to_string())
    }

    /// The seed, if the text is one.
    pub(crate) fn show(&mut self, ui: &mut Ui) -> Option<u64> {
        let seed = ui.horizontal(|ui| {
            ui.label("Seed");
            ui.add(egui::TextEdit::singleline(&mut self.0).desired_width(110.0));
            if ui.button("Random").clicked() {
                // Six digits are few enough to read out to a friend.
                *self = Self::new(RandomState::new().hash_one(web_time::SystemTime::now()) % 1_000_000);
            }
            self.0.trim().parse().ok()
        });
        if seed.inner.is_none() {
            ui.colored_label(ui.visuals().error_fg_color, SEED_RULE);
        }
        seed.inner
    }
}
