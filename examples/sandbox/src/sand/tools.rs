//! What the pointer does, and the part of the panel that chooses it.

use anyhow::{Result, ensure};
use eframe::egui::{self, Color32, Key, PointerButton, Ui, vec2};
use lite_automata::{Brush, Cell, Explosion, Filter, Material, MaterialId, Shape};

use super::session::Session;
use super::shelves::{Shelf, shelf_of};
use super::viewpoint::Projection;
use super::{archetypes, switches};
use crate::game::{Edit, Game, Prop};
use crate::widgets;

const MAX_RADIUS: u32 = 40;
/// Enough to break stone, but not bedrock.
const BLAST_POWER: f32 = 2.0;
/// The sizes of a material's button, and the gap between two, in points.
const MIN_BUTTON_WIDTH: f32 = 92.0;
const BUTTON_HEIGHT: f32 = 20.0;
const BUTTON_GAP: f32 = 4.0;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Tool {
    Paint,
    Dig,
    Blast,
    Look,
    Drop(Prop),
    Hero,
}

pub(super) struct Tools {
    pub(super) chosen: Tool,
    material: MaterialId,
    radius: u32,
    /// Where the stroke was in the last frame, in cells of the endless world.
    stroke: Option<[i32; 2]>,
    /// The button went down on a switch, so it does nothing else until it next goes down.
    is_on_switch: bool,
}

impl Tools {
    pub(super) const fn new() -> Self {
        Self { chosen: Tool::Paint, material: MaterialId::SAND, radius: 6, stroke: None, is_on_switch: false }
    }

    pub(super) fn controls(&mut self, ui: &mut Ui, session: &Session) {
        use {Prop::*, Tool::*};
        widgets::heading(ui, "Tool");
        widgets::choice(
            ui,
            &mut self.chosen,
            &[(Paint, "Paint"), (Dig, "Dig"), (Blast, "Explode"), (Look, "Look around")],
        );
        ui.add_enabled_ui(!session.is_on_gpu(), |ui| {
            let props =
                [(Drop(Crate), "Crate"), (Drop(Plank), "Plank"), (Drop(Ball), "Ball"), (Drop(Weight), "Weight")];
            widgets::choice(ui, &mut self.chosen, &[&props[..], &[(Hero, "Put hero")]].concat());
        });
        let nudge =
            i32::from(widgets::pressed(ui, Key::CloseBracket)) - i32::from(widgets::pressed(ui, Key::OpenBracket));
        self.radius = self.radius.saturating_add_signed(nudge);
        ui.add(egui::Slider::new(&mut self.radius, 0..=MAX_RADIUS).text("brush radius")).on_hover_text("Keys [ and ]");
        widgets::heading(ui, "Material");
        self.palette(ui, &session.game, Shelf::Materials);
        egui::CollapsingHeader::new("Machines and circuits").show_unindented(ui, |ui| {
            self.palette(ui, &session.game, Shelf::Machines);
            widgets::hint(ui, "Click a switch in the world to flip it.");
        });
    }

    fn palette(&mut self, ui: &mut Ui, game: &Game, shelf: Shelf) {
        // Only bodies may place their material.
        let is_offered = |id, material| shelf_of(material) == Some(shelf) && id != game.bodies.material();
        let mut materials: Vec<_> =
            game.world.materials().iter().filter(|&(id, material)| is_offered(id, material)).collect();
        materials.sort_by_key(|(_, material)| archetypes::place_in_palette(material.archetype));

        let columns = (ui.available_width() / MIN_BUTTON_WIDTH).max(1.0) as usize;
        let size = vec2((ui.available_width() + BUTTON_GAP) / columns as f32 - BUTTON_GAP, BUTTON_HEIGHT);
        // The rows are set closer than other controls, so that all fit.
        ui.spacing_mut().item_spacing.y = BUTTON_GAP / 2.0;
        for row in materials.chunks(columns) {
            ui.horizontal(|ui| {
                for &(id, material) in row {
                    let is_chosen = self.chosen == Tool::Paint && self.material == id;
                    if material_button(ui, material, size, is_chosen).clicked() {
                        self.chosen = Tool::Paint;
                        self.material = id;
                    }
                }
            });
        }
        ui.spacing_mut().item_spacing.y = BUTTON_GAP;
    }

    fn blast_radius(&self) -> u32 {
        12 + 2 * self.radius
    }

    /// Ends the stroke, so that the next does not join it.
    pub(super) const fn end_stroke(&mut self) {
        self.stroke = None;
    }

    /// Uses the chosen tool wherever the pointer is down.
    pub(super) fn apply(
        &mut self,
        response: &egui::Response,
        projection: &Projection,
        session: &mut Session,
    ) -> Result<()> {
        let last = self.stroke.take();
        // egui reports neither a click nor a drag for a flick that moves and ends within one frame, so the button's
        // own events are read as well.
        let is_held = response.ctx.input(|input| input.pointer.primary_down());
        let pressed_at = button_event(&response.ctx, true).filter(|&point| {
            projection.canvas.contains(point)
                && response.ctx.layer_id_at(point).is_none_or(|top| top == response.layer_id)
        });
        if let Some(point) = pressed_at {
            self.is_on_switch = self.flip_switch(projection.place_at(point), session)?;
        }
        let released_at =
            button_event(&response.ctx, false).filter(|_| !is_held && (last.is_some() || pressed_at.is_some()));
        let Some(point) = released_at.or(response.interact_pointer_pos()) else { return Ok(()) };
        let place = projection.place_at(projection.canvas.clamp(point));
        let blast = Edit::Explode(Explosion::new(place, self.blast_radius()).with_power(BLAST_POWER));
        let is_clicked =
            released_at.is_some() || response.clicked() || response.drag_stopped_by(PointerButton::Primary);
        match self.chosen {
            _ if response.clicked_by(PointerButton::Secondary) => session.apply(blast)?,
            _ if self.is_on_switch => {}
            Tool::Paint | Tool::Dig if is_clicked || is_held => {
                // A line from the last frame's place leaves no gaps in a fast stroke. That place is kept in cells of
                // the endless world, because the grid may have moved since.
                let corner = projection.corner.map(|cells| cells as i32);
                let last = last.map(|[x, y]| [x - corner[0], y - corner[1]]);
                let from = pressed_at.map(|point| projection.place_at(point)).or(last).unwrap_or(place);
                self.stroke = Some([place[0] + corner[0], place[1] + corner[1]]).filter(|_| !is_clicked);
                if self.chosen == Tool::Dig && !session.is_on_gpu() {
                    session.game.remove_prop(place);
                }
                session.apply(Edit::Paint(Shape::line(from, place, self.radius), self.brush(&session.game)))?;
            }
            Tool::Blast if is_clicked => session.apply(blast)?,
            Tool::Drop(_) | Tool::Hero if is_clicked => {
                ensure!(!session.is_on_gpu(), "bodies need the CPU; choose that back end");
                match self.chosen {
                    Tool::Drop(prop) => session.game.drop_prop(prop, place)?,
                    _ => session.game.put_hero(place)?,
                }
            }
            _ => {}
        }
        Ok(())
    }

    /// Returns whether there was one. The tools that take things away still work on a switch.
    fn flip_switch(&self, place: [i32; 2], session: &mut Session) -> Result<bool> {
        let is_gentle = matches!(self.chosen, Tool::Paint | Tool::Look);
        let Some(edit) = switches::flip(&session.game.world, place).filter(|_| is_gentle) else { return Ok(false) };
        if session.is_on_gpu() {
            // The cells that stayed behind on the CPU are how the next click will find the switch.
            session.game.apply(edit)?;
        }
        session.apply(edit).map(|()| true)
    }

    fn brush(&self, game: &Game) -> Brush {
        let id = if self.chosen == Tool::Dig { MaterialId::AIR } else { self.material };
        let archetype = game.world.materials().get(id).map(|material| material.archetype);
        let replaced = archetype.map_or(Filter::NONE, archetypes::replaced_by);
        // Painting over a body's cells would tear a hole in it.
        Brush::new(id).only_replacing(replaced.except(game.bodies.material()))
    }

    /// Outlines what the tool would reach.
    pub(super) fn draw(&self, painter: &egui::Painter, projection: &Projection, pointer: egui::Pos2) {
        let radius = match self.chosen {
            Tool::Paint | Tool::Dig => self.radius,
            Tool::Blast => self.blast_radius(),
            _ => return,
        };
        let cell = projection.rect(projection.place_at(pointer), [1, 1]);
        // White on black shows against any colour.
        for stroke in [(3.0, Color32::from_black_alpha(70)), (1.0, Color32::WHITE)] {
            painter.circle_stroke(cell.center(), (radius as f32 + 0.5) * cell.width(), stroke);
        }
    }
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

/// Where the primary button last went down, or up, in this frame.
fn button_event(context: &egui::Context, is_press: bool) -> Option<egui::Pos2> {
    context.input(|input| {
        input.events.iter().rev().find_map(|event| match *event {
            egui::Event::PointerButton { pos, button: PointerButton::Primary, pressed, .. } if pressed == is_press => {
                Some(pos)
            }
            _ => None,
        })
    })
}
