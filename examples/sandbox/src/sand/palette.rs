//! The buttons that choose a material.

use eframe::egui::{self, Color32, Ui, vec2};
use lite_automata::{Cell, Material, MaterialId};

use super::archetypes;
use super::shelves::{Shelf, shelf_of};
use crate::game::Game;

/// The least width of a button, and the gap between two, in points.
const MIN_BUTTON_WIDTH: f32 = 92.0;
const BUTTON_GAP: f32 = 4.0;

/// The shelf that offers a material of this game, if any does.
pub(super) fn offer(game: &Game, id: MaterialId) -> Option<Shelf> {
    // Only bodies may place their material.
    game.world.materials().get(id).filter(|_| id != game.bodies.material()).and_then(shelf_of)
}

/// Returns the material that was clicked.
pub(super) fn show(ui: &mut Ui, game: &Game, shelf: Shelf, chosen: Option<MaterialId>) -> Option<MaterialId> {
    let mut materials: Vec<_> =
        game.world.materials().iter().filter(|&(id, _)| offer(game, id) == Some(shelf)).collect();
    materials.sort_by_key(|(_, material)| archetypes::place_in_palette(material.archetype));

    let columns = (ui.available_width() / MIN_BUTTON_WIDTH).max(1.0) as usize;
    let size = vec2((ui.available_width() + BUTTON_GAP) / columns as f32 - BUTTON_GAP, ui.spacing().interact_size.y);
    let mut clicked = None;
    // The rows are set closer than other controls, so that more fit.
    ui.spacing_mut().item_spacing.y = BUTTON_GAP / 2.0;
    for row in materials.chunks(columns) {
        ui.horizontal(|ui| {
            for &(id, material) in row {
                if material_button(ui, material, size, chosen == Some(id)).clicked() {
                    clicked = Some(id);
                }
            }
        });
    }
    ui.spacing_mut().item_spacing.y = BUTTON_GAP;
    clicked
}

/// A swatch of a material's colour, and its name.
fn material_button(ui: &mut Ui, material: &Material, size: egui::Vec2, is_chosen: bool) -> egui::Response {
    let (rect, response) = ui.allocate_exact_size(size, egui::Sense::CLICK);
    let look = ui.style().interact_selectable(&response, is_chosen);
    let painter = ui.painter_at(rect);
    painter.rect_filled(rect, 3.0, look.weak_bg_fill);

    let [red, green, blue, _] = material.color(Cell::AIR.with_variant(3));
    let swatch = egui::Rect::from_center_size(rect.left_center() + vec2(9.0, 0.0), vec2(12.0, 12.0));
    // The rim keeps a dark swatch from vanishing into the button.
    let rim = (1.0, Color32::from_white_alpha(50));
    painter.rect(swatch, 2.0, Color32::from_rgb(red, green, blue), rim, egui::StrokeKind::Inside);

    let text_start = rect.left_center() + vec2(18.0, 0.0);
    let font = egui::FontId::proportional(11.5);
    painter.text(text_start, egui::Align2::LEFT_CENTER, &material.name, font, look.text_color());
    response
}
