//! Starting, saving, loading and deleting worlds. Whatever would lose work is asked about first.

use anyhow::{Result, ensure};
use eframe::egui::{self, Key, Ui};
use lite_kit::gallery::GALLERY;
use lite_kit::scene::Scene;

use super::played::Played;
use crate::game::Game;
use crate::notice::Notice;
use crate::platform::Files;
use crate::widgets::{self, SeedField};

/// What a button asks for.
enum Request {
    /// With what to say once it has been entered.
    Enter(Box<Played>, String),
    Save(String),
    Delete(String),
}

pub(super) struct Worlds {
    pub(super) now: Played,
    /// The one that was left, to go back to.
    earlier: Option<Played>,
    files: Files,
    gallery: Vec<Scene>,
    seed: SeedField,
    name: String,
    /// The names of the saves, while their list is open.
    list: Option<Vec<String>>,
    /// A request, and the question about it with the label of its button.
    question: Option<(Request, String, &'static str)>,
    /// The name to save under, as soon as the cells are on the CPU.
    save_due: Option<String>,
}

impl Worlds {
    pub(super) fn new(now: Played, files: Files) -> Result<Self> {
        Ok(Self {
            seed: SeedField::new(now.seed()),
            now,
            earlier: None,
            files,
            gallery: GALLERY.iter().map(|(_, text)| Scene::parse(text)).collect::<Result<_>>()?,
            name: "lite-sandbox.save".into(),
            list: None,
            question: None,
            save_due: None,
        })
    }

    pub(super) fn save_controls(&mut self, ui: &mut Ui, notice: &mut Notice) {
        ui.horizontal(|ui| {
            let is_entered = widgets::text_field(ui, &mut self.name, 126.0);
            if widgets::command(ui, "Save", Key::S) || is_entered {
                self.request(self.typed_name().map(Request::Save), notice);
            }
            if widgets::command(ui, "Load", Key::O) {
                self.request(self.typed_name().and_then(|name| self.load(name)), notice);
            }
            if ui.add(egui::Button::new("Saves").selected(self.list.is_some())).clicked() && self.list.take().is_none()
            {
                self.list_saves(notice);
            }
        });
        if self.list.as_ref().is_some_and(Vec::is_empty) {
            widgets::hint(ui, "There are no saves yet.");
        }
        for name in self.list.clone().unwrap_or_default() {
            ui.horizontal(|ui| {
                if ui.button("Open").clicked() {
                    self.request(self.load(name.clone()), notice);
                }
                if ui.button("Delete").clicked() {
                    self.request(Ok(Request::Delete(name.clone())), notice);
                }
                ui.add(egui::Label::new(if name.trim().is_empty() { "(no name)" } else { &name }).truncate());
            });
        }
        // It waits for a save, which must be of the world that it was asked of.
        if self.earlier.is_some()
            && ui.add_enabled(self.save_due.is_none(), egui::Button::new("Back to the earlier world")).clicked()
            && let Some(earlier) = self.earlier.take()
        {
            self.enter(earlier);
            notice.set(Ok("Back in the earlier world".into()));
        }
    }

    pub(super) fn new_world_controls(&mut self, ui: &mut Ui, notice: &mut Notice) {
        widgets::heading(ui, "World");
        let is_entered = self.seed.show(ui);
        let is_clicked = ui.add_enabled(self.seed.seed().is_some(), egui::Button::new("New world")).clicked();
        if let Some(seed) = self.seed.seed().filter(|_| is_entered || is_clicked) {
            let world = Played::of_seed(seed);
            self.request(
                world.map(|world| Request::Enter(world.into(), format!("A new world of seed {seed}"))),
                notice,
            );
        }

        widgets::heading(ui, "Gallery");
        ui.horizontal_wrapped(|ui| {
            for index in 0..self.gallery.len() {
                let Scene { title, about, .. } = &self.gallery[index];
                if ui.button(title).on_hover_text(format!("{about} It starts a new world.")).clicked() {
                    let request = Played::of_scene(index).map(|world| Request::Enter(world.into(), about.clone()));
                    self.request(request, notice);
                }
            }
        });
    }

    fn typed_name(&self) -> Result<String> {
        ensure!(!self.name.trim().is_empty(), "a save needs a name; type one in the field beside Save");
        Ok(self.name.trim().into())
    }

    fn load(&self, name: String) -> Result<Request> {
        let game = Game::load(&self.files.fetch(&name)?)?;
        let outcome = format!("Loaded {name}");
        Ok(Request::Enter(Played::of_save(game, name).into(), outcome))
    }

    fn list_saves(&mut self, notice: &mut Notice) {
        match self.files.saves() {
            Ok(names) => self.list.insert(names).sort_by_key(|name| name.to_lowercase()),
            Err(error) => notice.set(Err(error)),
        }
    }

    /// Carries out a request, or puts a question first.
    fn request(&mut self, request: Result<Request>, notice: &mut Notice) {
        let request = match request {
            Ok(request) => request,
            Err(error) => return notice.set(Err(error)),
        };
        let (question, yes) = match &request {
            Request::Enter(..) if self.now.has_unsaved_work() => {
                ("This world has changes that are not saved. Leave it anyway?".into(), "Leave it")
            }
            Request::Save(name) if self.now.save.as_ref() != Some(name) && self.files.has(name) => {
                (format!("{name} is there already. Replace it with this world?"), "Replace it")
            }
            Request::Delete(name) => (format!("Delete {name}? This cannot be undone."), "Delete it"),
            _ => return self.carry_out(request, notice),
        };
        self.question = Some((request, question, yes));
    }

    pub(super) fn show_question(&mut self, ctx: &egui::Context, notice: &mut Notice) {
        let Some((_, question, yes)) = &self.question else { return };
        let Some(is_yes) = widgets::ask(ctx, "worlds", question, yes) else { return };
        if let Some((request, ..)) = self.question.take().filter(|_| is_yes) {
            self.carry_out(request, notice);
        }
    }

    pub(super) fn question(&self) -> Option<&str> {
        self.question.as_ref().map(|(_, question, _)| question.as_str())
    }

    fn carry_out(&mut self, request: Request, notice: &mut Notice) {
        match request {
            Request::Enter(..) if self.save_due.is_some() => notice.set(Ok("Still saving; try again".into())),
            Request::Enter(world, outcome) => {
                self.enter(*world);
                notice.set(Ok(outcome));
            }
            Request::Save(name) => self.save_due = Some(name),
            Request::Delete(name) => {
                notice.set(self.files.delete(&name).map(|()| format!("Deleted {name}")));
                self.lose_save(&name);
                self.list_saves(notice);
            }
        }
    }

    /// The save is gone or replaced, so a world that came from it is now the only copy.
    fn lose_save(&mut self, name: &str) {
        for world in std::iter::once(&mut self.now).chain(&mut self.earlier) {
            if world.save.take_if(|save| *save == name).is_some() {
                world.session.unsaved_edits += 1;
            }
        }
    }

    fn enter(&mut self, world: Played) {
        self.seed = SeedField::new(world.seed());
        if let Some(name) = &world.save {
            self.name.clone_from(name);
        }
        let mut left = std::mem::replace(&mut self.now, world);
        left.session.forget_history();
        // Looking through several untouched worlds must not push out the one with work in it.
        if left.has_unsaved_work() || !self.earlier.as_ref().is_some_and(Played::has_unsaved_work) {
            self.earlier = Some(left);
        }
    }

    pub(super) const fn is_save_due(&self) -> bool {
        self.save_due.is_some()
    }

    /// The cells must be on the CPU.
    pub(super) fn save_if_due(&mut self, notice: &mut Notice) {
        let Some(name) = self.save_due.take() else { return };
        if let Err(error) = self.now.session.game.save().and_then(|bytes| self.files.store(&name, &bytes)) {
            return notice.set(Err(error));
        }
        notice.set(Ok(format!("Saved {name}")));
        self.lose_save(&name);
        self.now.session.unsaved_edits = 0;
        self.now.save = Some(name);
        if self.list.is_some() {
            self.list_saves(notice);
        }
    }
}
