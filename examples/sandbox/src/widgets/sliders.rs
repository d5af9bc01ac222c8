//! The controls that take a drag. A finger that moves up or down on one scrolls the panel, and changes nothing.

use std::ops::RangeInclusive;

use eframe::egui::emath::Numeric;
use eframe::egui::style::ScrollAnimation;
use eframe::egui::{self, Slider, Ui};

use crate::input::Swipe;

pub(crate) fn slider<N: Numeric>(ui: &mut Ui, value: &mut N, range: RangeInclusive<N>, label: &str) -> egui::Response {
    slider_with(ui, value, range, |slider| slider.text(label))
}

/// A slider whose label and scale are set by `adjust`.
pub(crate) fn slider_with<N: Numeric>(
    ui: &mut Ui,
    value: &mut N,
    range: RangeInclusive<N>,
    adjust: impl FnOnce(Slider<'_>) -> Slider<'_>,
) -> egui::Response {
    let may_change = Swipe::now(ui.ctx()) == Swipe::ForControl;
    let slider = Slider::from_get_set(range.start().to_f64()..=range.end().to_f64(), |new| {
        *value = new.filter(|_| may_change).map_or(*value, N::from_f64);
        value.to_f64()
    });
    // Otherwise merely showing a value that came from the address would round it.
    let slider = slider.clamping(egui::SliderClamping::Edits);
    let response = ui.add(adjust(if N::INTEGRAL { slider.integer() } else { slider }));
    pass_on_scroll(ui, &response);
    response
}

/// Returns whether it is being held down.
pub(crate) fn hold_button(ui: &mut Ui, label: &str, tip: &str) -> bool {
    let response = ui.add(egui::Button::new(label).sense(egui::Sense::drag())).on_hover_text(tip);
    pass_on_scroll(ui, &response);
    response.is_pointer_button_down_on() && Swipe::now(ui.ctx()).is_holding(ui.ctx())
}

fn pass_on_scroll(ui: &Ui, response: &egui::Response) {
    if Swipe::now(ui.ctx()) == Swipe::Scroll && response.dragged() {
        ui.scroll_with_delta_animation(egui::vec2(0.0, response.drag_delta().y), ScrollAnimation::none());
    }
}
