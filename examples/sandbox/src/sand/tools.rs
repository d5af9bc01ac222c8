//! What the pointer does, and the part of the panel that chooses it.

use anyhow::{Result, ensure};
use eframe::egui::{self, Color32, Key, Ui};
use lite_automata::{Brush, Explosion, Filter, MaterialId, Shape};

use super::session::Session;
use super::shelves::Shelf;
use super::viewpoint::Projection;
use super::{archetypes, palette, switches};
use crate::address::{AddressReader, AddressWriter};
use crate::game::{Edit, Game, Prop};
use crate::input::{Gestures, Stroke, keys};
use crate::widgets;

const START_RADIUS: u32 = 6;
const MAX_RADIUS: u32 = 40;
/// Enough to break stone, but not bedrock.
const BLAST_POWER: f32 = 2.0;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Tool {
    Paint,
    Dig,
    Blast,
    Look,
    Drop(Prop),
    Hero,
}

const CELL_TOOLS: [(Tool, &str); 4] =
    [(Tool::Paint, "Paint"), (Tool::Dig, "Dig"), (Tool::Blast, "Explode"), (Tool::Look, "Look around")];
/// These need the CPU.
const BODY_TOOLS: [(Tool, &str); 5] = [
    (Tool::Drop(Prop::Crate), "Crate"),
    (Tool::Drop(Prop::Plank), "Plank"),
    (Tool::Drop(Prop::Ball), "Ball"),
    (Tool::Drop(Prop::Weight), "Weight"),
    (Tool::Hero, "Put hero"),
];

fn all_tools() -> Vec<(Tool, &'static str)> {
    [&CELL_TOOLS[..], &BODY_TOOLS].concat()
}

/// What the stroke that is under way does.
#[derive(Clone, Copy)]
enum Doing {
    /// There is none, or it began in another view or another world.
    Nothing,
    /// It has not changed anything yet.
    Aiming,
    /// With the last place, in cells of the endless world, because the grid may move during a stroke.
    Painting([i32; 2]),
    /// It began on a switch, and does nothing else.
    Switching,
}

pub(super) struct Tools {
    pub(super) chosen: Tool,
    material: MaterialId,
    radius: u32,
    doing: Doing,
}

impl Tools {
    pub(super) fn of_address(address: &mut AddressReader, game: &Game) -> Self {
        let offered = |name: &str| {
            game.world.materials().id_of(&name.to_lowercase()).filter(|&id| palette::offer(game, id).is_some())
        };
        Self {
            chosen: address.choice("tool", &all_tools()).unwrap_or(Tool::Paint),
            material: address.get("material", "name one that the panel has", offered).unwrap_or(MaterialId::SAND),
            radius: address.number("brush", 0..=MAX_RADIUS).unwrap_or(START_RADIUS),
            doing: Doing::Nothing,
        }
    }

    pub(super) fn write_address(&self, address: &mut AddressWriter, game: &Game) {
        address.choice("tool", self.chosen, Tool::Paint, &all_tools());
        if let Some(material) = game.world.materials().get(self.material) {
            address.changed("material", &*material.name, "sand");
        }
        address.changed("brush", self.radius, START_RADIUS);
    }

    pub(super) fn controls(&mut self, ui: &mut Ui, session: &Session) {
        // Another world may have other materials.
        if palette::offer(&session.game, self.material).is_none() {
            self.material = MaterialId::SAND;
        }
        widgets::heading(ui, "Tool");
        widgets::choice(ui, &mut self.chosen, &CELL_TOOLS);
        ui.add_enabled_ui(!session.is_on_gpu(), |ui| widgets::choice(ui, &mut self.chosen, &BODY_TOOLS));
        let larger = self.radius + keys::presses(ui, Key::CloseBracket, false);
        self.radius = larger.saturating_sub(keys::presses(ui, Key::OpenBracket, false)).min(MAX_RADIUS);
        widgets::slider(ui, &mut self.radius, 0..=MAX_RADIUS, "brush radius").on_hover_text("Keys [ and ]");
        widgets::heading(ui, "Material");
        self.shelf(ui, &session.game, Shelf::Materials);
        egui::CollapsingHeader::new("Machines and circuits").show_unindented(ui, |ui| {
            self.shelf(ui, &session.game, Shelf::Machines);
            widgets::hint(ui, "Click a switch in the world to flip it.");
        });
    }

    fn shelf(&mut self, ui: &mut Ui, game: &Game, shelf: Shelf) {
        let chosen = (self.chosen == Tool::Paint).then_some(self.material);
        if let Some(material) = palette::show(ui, game, shelf, chosen) {
            self.chosen = Tool::Paint;
            self.material = material;
        }
    }

    fn blast_radius(&self) -> u32 {
        12 + 2 * self.radius
    }

    /// Uses the chosen tool along this frame's strokes.
    pub(super) fn apply(&mut self, gestures: &Gestures, projection: &Projection, session: &mut Session) -> Result<()> {
        let place_at = |point| projection.place_at(projection.canvas.clamp(point));
        for &stroke in &gestures.strokes {
            match (stroke, self.doing) {
                (Stroke::Begin(point), _) => self.begin(place_at(point), session)?,
                (Stroke::Move(point) | Stroke::End { at: point, .. }, Doing::Painting(last)) => {
                    self.paint(Some(last), place_at(point), session)?;
                }
                (Stroke::End { at, .. }, Doing::Aiming) => self.fire(place_at(at), session)?,
                (Stroke::TakeBack, Doing::Painting(_) | Doing::Switching) => {
                    self.end_stroke();
                    // The grid may have moved back too, so the rest of the frame's places would be wrong.
                    return session.take_back_edit();
                }
                _ => {}
            }
            if matches!(stroke, Stroke::End { .. }) {
                self.end_stroke();
            }
        }
        gestures.right_click.map_or(Ok(()), |point| self.explode(place_at(point), session))
    }

    pub(super) const fn end_stroke(&mut self) {
        self.doing = Doing::Nothing;
    }

    fn begin(&mut self, place: [i32; 2], session: &mut Session) -> Result<()> {
        self.doing = Doing::Aiming;
        // The tools that take things away still work on a switch.
        let is_gentle = matches!(self.chosen, Tool::Paint | Tool::Look);
        if let Some(edit) = switches::flip(&session.game.world, place).filter(|_| is_gentle) {
            self.doing = Doing::Switching;
            session.begin_edit()?;
            if session.is_on_gpu() {
                // The cells that stayed behind on the CPU are how the next click will find the switch.
                session.game.apply(edit)?;
            }
            session.apply(edit)?;
        } else if matches!(self.chosen, Tool::Paint | Tool::Dig) {
            session.begin_edit()?;
            self.paint(None, place, session)?;
        }
        Ok(())
    }

    /// A line from the `last` place leaves no gaps in a fast stroke.
    fn paint(&mut self, last: Option<[i32; 2]>, place: [i32; 2], session: &mut Session) -> Result<()> {
        let corner = session.game.corner().map(|cells| cells as i32);
        let from = last.map_or(place, |[x, y]| [x - corner[0], y - corner[1]]);
        self.doing = Doing::Painting([place[0] + corner[0], place[1] + corner[1]]);
        if self.chosen == Tool::Dig && !session.is_on_gpu() {
            session.game.remove_prop(place);
        }
        session.apply(Edit::Paint(Shape::line(from, place, self.radius), self.brush(&session.game)))
    }

    /// Uses a tool that acts where the stroke ends.
    fn fire(&self, place: [i32; 2], session: &mut Session) -> Result<()> {
        let moves_body = matches!(self.chosen, Tool::Drop(_) | Tool::Hero);
        ensure!(!(moves_body && session.is_on_gpu()), "bodies need the CPU; choose that back end");
        match self.chosen {
            Tool::Blast => self.explode(place, session),
            Tool::Drop(prop) => {
                let room = session.game.room_for_prop(prop, place)?;
                session.begin_edit()?;
                session.game.drop_prop(prop, room)
            }
            Tool::Hero => {
                let room = session.game.room_for_hero(place)?;
                session.begin_edit()?;
                session.game.put_hero(room)
            }
            Tool::Paint | Tool::Dig | Tool::Look => Ok(()),
        }
    }

    fn explode(&self, place: [i32; 2], session: &mut Session) -> Result<()> {
        session.begin_edit()?;
        session.apply(Edit::Explode(Explosion::new(place, self.blast_radius()).with_power(BLAST_POWER)))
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
