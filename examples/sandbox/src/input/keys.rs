//! The keyboard. Keys that are typed into a field, or while a question is open, do nothing else.

use eframe::egui::{self, Event, Key, KeyboardShortcut, Modifiers, Ui};

fn is_free(ui: &Ui) -> bool {
    !ui.ctx().text_edit_focused() && !super::is_blocked(ui.ctx())
}

/// How often `key` went down in this frame, for each time that `counts` its modifiers and whether it was a repeat.
fn count(ctx: &egui::Context, key: Key, counts: impl Fn(Modifiers, bool) -> bool) -> u32 {
    let is_counted = |event: &&Event| match **event {
        Event::Key { key: struck, pressed: true, repeat, modifiers, .. } => {
            struck == key && !modifiers.command && counts(modifiers, repeat)
        }
        _ => false,
    };
    ctx.input(|input| input.events.iter().filter(is_counted).count() as u32)
}

/// Whether `key` went down in this frame. A key that is held does so only once.
pub(crate) fn pressed(ui: &Ui, key: Key) -> bool {
    is_free(ui) && count(ui.ctx(), key, |_, is_repeat| !is_repeat) > 0
}

/// How often `key` went down or repeated in this frame, with shift or without. A slow frame can have several.
pub(crate) fn presses(ui: &Ui, key: Key, with_shift: bool) -> u32 {
    if is_free(ui) { count(ui.ctx(), key, |modifiers, _| modifiers.shift == with_shift) } else { 0 }
}

/// Whether any of `keys` is down.
pub(crate) fn held(ui: &Ui, keys: &[Key]) -> bool {
    is_free(ui) && ui.input(|input| keys.iter().any(|&key| input.key_down(key)) && !input.modifiers.command)
}

pub(crate) fn shift_held(ui: &Ui) -> bool {
    ui.input(|input| input.modifiers.shift)
}

/// Whether the shortcut was struck. This works in a text field too.
pub(crate) fn shortcut(ui: &Ui, shortcut: KeyboardShortcut) -> bool {
    !super::is_blocked(ui.ctx()) && ui.input_mut(|input| input.consume_shortcut(&shortcut))
}

/// Whether Enter was struck. It is used up, so that it cannot also answer the question that it raises.
pub(crate) fn take_enter(ctx: &egui::Context) -> bool {
    let is_struck = count(ctx, Key::Enter, |_, is_repeat| !is_repeat) > 0;
    ctx.input_mut(|input| input.consume_key(Modifiers::NONE, Key::Enter));
    is_struck
}
