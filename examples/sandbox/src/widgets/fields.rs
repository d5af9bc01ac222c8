//! Fields to type into.

use std::hash::{BuildHasher, RandomState};

use eframe::egui::{self, Ui};

use crate::address::SEED_RULE;
use crate::input::keys;

/// More than any seed or any file's name has.
const MAX_CHARACTERS: usize = 200;

/// One line, as high as a button. Returns whether Enter was struck in it.
pub(crate) fn text_field(ui: &mut Ui, text: &mut String, width: f32) -> bool {
    let field = egui::TextEdit::singleline(text).char_limit(MAX_CHARACTERS).align(egui::Align2::LEFT_CENTER);
    ui.add_sized([width, ui.spacing().interact_size.y], field).lost_focus() && keys::take_enter(ui.ctx())
}

/// A seed as it is being typed.
pub(crate) struct SeedField(String);

impl SeedField {
    pub(crate) fn new(seed: u64) -> Self {
        Self(seed.to_string())
    }

    /// The seed, if the text is one.
    pub(crate) fn seed(&self) -> Option<u64> {
        self.0.trim().parse().ok()
    }

    /// Returns whether the player has finished choosing, by Enter or by the button.
    pub(crate) fn show(&mut self, ui: &mut Ui) -> bool {
        let row = ui.horizontal(|ui| {
            ui.label("Seed");
            let is_entered = text_field(ui, &mut self.0, 150.0);
            let is_random = ui.button("Random").clicked();
            if is_random {
                // Six digits are few enough to read out to a friend.
                *self = Self::new(RandomState::new().hash_one(web_time::SystemTime::now()) % 1_000_000);
            }
            is_entered || is_random
        });
        if self.seed().is_none() {
            ui.colored_label(ui.visuals().error_fg_color, SEED_RULE);
        }
        row.inner
    }
}
