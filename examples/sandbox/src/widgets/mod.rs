//! Small pieces of interface that the views share.

mod fields;
mod sliders;

use eframe::egui::{self, Align2, Color32, Key, Modifiers, RichText, Ui};

pub(crate) use self::fields::{SeedField, text_field};
pub(crate) use self::sliders::{hold_button, slider, slider_with};
use crate::input::{self, keys};

/// A question is at most this many points wide.
const QUESTION_WIDTH: f32 = 300.0;

/// A button that Ctrl, or Command, with `key` also presses.
pub(crate) fn command(ui: &mut Ui, label: &str, key: Key) -> bool {
    let shortcut = egui::KeyboardShortcut::new(Modifiers::COMMAND, key);
    let is_clicked = ui.button(label).on_hover_text(ui.ctx().format_shortcut(&shortcut)).clicked();
    is_clicked || keys::shortcut(ui, shortcut)
}

/// A button that stays down, and that `key` also flips.
pub(crate) fn toggle(ui: &mut Ui, is_on: &mut bool, label: &str, key: Key) {
    let button = ui.add(egui::Button::new(label).selected(*is_on)).on_hover_text(format!("Key {}", key.name()));
    if button.clicked() || keys::pressed(ui, key) {
        *is_on = !*is_on;
        ui.ctx().request_repaint();
    }
}

/// A row of buttons, of which one is down. Returns whether any was pressed.
pub(crate) fn choice<T: Copy + PartialEq>(ui: &mut Ui, chosen: &mut T, all: &[(T, &str)]) -> bool {
    let mut is_pressed = false;
    ui.horizontal_wrapped(|ui| {
        for &(value, label) in all {
            if ui.add(egui::Button::new(label).selected(*chosen == value)).clicked() {
                *chosen = value;
                is_pressed = true;
            }
        }
    });
    is_pressed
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

/// Shows a question over all else. Call it in each frame until it returns whether the answer was `yes`.
pub(crate) fn ask(ctx: &egui::Context, id: &str, question: &str, yes: &str) -> Option<bool> {
    let modal = egui::Modal::new(egui::Id::unique(id)).show(ctx, |ui| {
        ui.set_width(QUESTION_WIDTH);
        ui.label(RichText::new(question).size(15.0).color(Color32::WHITE));
        ui.add_space(8.0);
        let buttons = ui.horizontal(|ui| {
            let is_yes = ui.add(egui::Button::new(yes).selected(true)).on_hover_text("Key Enter").clicked();
            let is_no = ui.button("Cancel").on_hover_text("Key Escape").clicked();
            (is_yes || is_no).then_some(is_yes)
        });
        buttons.inner
    });
    // A question is not on top in its first frame, so the Enter that pressed a button does not answer it too.
    let is_entered = modal.is_top_modal && keys::take_enter(ctx);
    let answer = modal.inner.or(is_entered.then_some(true)).or(modal.should_close().then_some(false));
    input::set_blocked(ctx, answer.is_none());
    answer.inspect(|_| ctx.request_repaint())
}
