//! The colours and sizes of the controls.

use eframe::egui::{self, Color32, TextStyle, vec2};

const ACCENT: Color32 = Color32::from_rgb(58, 110, 165);
/// The least height of a control, in points.
const HEIGHT_FOR_MOUSE: f32 = 20.0;
const HEIGHT_FOR_FINGERS: f32 = 40.0;

pub(crate) fn apply(ctx: &egui::Context, is_for_fingers: bool) {
    ctx.set_theme(egui::Theme::Dark);
    ctx.all_styles_mut(|style| {
        style.visuals.panel_fill = Color32::from_rgb(22, 26, 34);
        style.visuals.selection.bg_fill = ACCENT;
        style.visuals.selection.stroke.color = Color32::WHITE;
        style.visuals.widgets.noninteractive.fg_stroke.color = Color32::from_gray(190);
        style.visuals.widgets.inactive.fg_stroke.color = Color32::from_gray(220);
        style.visuals.widgets.inactive.weak_bg_fill = Color32::from_rgb(44, 50, 64);
        style.visuals.widgets.inactive.bg_fill = Color32::from_rgb(52, 59, 75);
        style.interaction.selectable_labels = false;

        style.spacing.item_spacing = vec2(4.0, 4.0);
        style.spacing.interact_size.y = if is_for_fingers { HEIGHT_FOR_FINGERS } else { HEIGHT_FOR_MOUSE };
        style.spacing.button_padding.x = if is_for_fingers { 9.0 } else { 6.0 };
        style.spacing.slider_width = if is_for_fingers { 130.0 } else { 100.0 };
        style.text_styles.entry(TextStyle::Button).or_default().size = if is_for_fingers { 14.0 } else { 13.0 };
        // egui's usual bar shows only under a mouse, so nothing would tell a finger that there is more.
        style.spacing.scroll = egui::style::ScrollStyle { foreground_color: true, ..egui::style::ScrollStyle::solid() };
    });
}
