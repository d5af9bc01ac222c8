//! Exports of a picture and of its options, each with the command that makes the picture again.

use std::collections::HashMap;
use std::sync::Arc;

use anyhow::{Result, ensure};
use eframe::egui::{self, ColorImage, RichText, Ui};

use super::camera::Samples;
use super::painter::{Finished, SIDE, Sheet, SheetPainter};
use crate::notice::Notice;
use crate::platform::Files;
use crate::widgets;

/// The panel lists this many of the latest exports.
const EXPORTS_LISTED: usize = 5;

/// How the command `lite` is told what to paint.
pub(super) struct Recipe {
    /// The command, with the flags that it needs in any case.
    pub(super) command: String,
    /// The options as flags, if there are flags for all of them.
    pub(super) flags: Option<String>,
    /// The options as TOML, and the flag that names such a file.
    pub(super) toml: String,
    pub(super) file_flag: &'static str,
}

/// The view at the moment of the click. It has a painter of its own, so the player is free to move on.
pub(super) struct Picture {
    samples: Samples,
    sheets: HashMap<Sheet, Arc<ColorImage>>,
    painter: SheetPainter,
}

impl Picture {
    pub(super) const fn new(samples: Samples, ready: HashMap<Sheet, Arc<ColorImage>>, painter: SheetPainter) -> Self {
        Self { samples, sheets: ready, painter }
    }

    /// Does a frame's work, and returns the percentage that is done.
    fn paint(&mut self) -> Result<usize> {
        for Finished { sheet, pixels, .. } in self.painter.collect() {
            self.sheets.insert(sheet, ColorImage::new([SIDE as usize; 2], pixels?).into());
        }
        let all = self.samples.sheets(self.samples.level);
        let missing: Vec<_> = all.filter(|sheet| !self.sheets.contains_key(sheet)).collect();
        let percent = 100 * self.sheets.len() / (self.sheets.len() + missing.len());
        self.painter.request(missing);
        Ok(percent)
    }

    /// With one pixel a sample. All of it must be painted.
    fn to_png(&self) -> Result<Vec<u8>> {
        let Samples { origin, size, level } = self.samples;
        let pixels = (0..size[1]).flat_map(|y| (0..size[0]).map(move |x| [x, y])).flat_map(|within| {
            let pixel = [0, 1].map(|axis| (origin[axis] >> level) + within[axis] as i32);
            let [x, y] = pixel.map(|at| at.rem_euclid(SIDE as i32) as usize);
            self.sheets[&Sheet { level, place: pixel.map(|at| at.div_euclid(SIDE as i32)) }][(x, y)].to_array()
        });
        let mut png = Vec::new();
        lite_kit::picture::write_png(&mut png, size, &pixels.collect::<Vec<_>>())?;
        Ok(png)
    }
}

pub(super) struct Export {
    /// The name of its file, or of both.
    pub(super) files: String,
    pub(super) command: String,
}

pub(super) struct Exports {
    /// `map` or `noise`. The files are named after it.
    subject: &'static str,
    files: Files,
    waiting: Option<(Picture, Recipe)>,
    /// The latest first.
    done: Vec<Export>,
}

impl Exports {
    pub(super) const fn new(subject: &'static str, files: Files) -> Self {
        Self { subject, files, waiting: None, done: Vec::new() }
    }

    pub(super) fn latest(&self) -> Option<&Export> {
        self.done.first()
    }

    pub(super) fn begin(&mut self, picture: Picture, recipe: Recipe) -> Result<()> {
        ensure!(self.waiting.is_none(), "the last export is still being painted; wait for it, or cancel it");
        self.waiting = Some((picture, recipe));
        Ok(())
    }

    /// Goes on with the picture that is being waited for, and writes it once it is whole.
    pub(super) fn work(&mut self, ctx: &egui::Context, notice: &mut Notice) {
        let Some((mut picture, recipe)) = self.waiting.take() else { return };
        match picture.paint() {
            Ok(100) => notice.set(self.write(&picture, &recipe)),
            Ok(percent) => {
                notice.wait_for(format!("Exporting the {}: {percent}%", self.subject));
                return self.waiting = Some((picture, recipe));
            }
            Err(error) => notice.set(Err(error)),
        }
        // The panel of this frame has been drawn already.
        ctx.request_repaint();
    }

    fn write(&mut self, picture: &Picture, recipe: &Recipe) -> Result<String> {
        let png = self.store("png", &picture.to_png()?)?;
        if let Some(flags) = &recipe.flags {
            return Ok(self.list(png, recipe, flags, picture.samples));
        }
        let toml = self.store("toml", recipe.toml.as_bytes())?;
        Ok(self.list(format!("{png} and {toml}"), recipe, &format!("{} {toml}", recipe.file_flag), picture.samples))
    }

    /// Exports the options alone.
    pub(super) fn options(&mut self, recipe: &Recipe, samples: Samples) -> Result<String> {
        let toml = self.store("toml", recipe.toml.as_bytes())?;
        let flags = format!("{} {toml}", recipe.file_flag);
        Ok(self.list(toml, recipe, &flags, samples))
    }

    fn store(&self, extension: &str, bytes: &[u8]) -> Result<String> {
        self.files.export(&format!("lite-{}", self.subject), extension, bytes)
    }

    /// Adds an export to the panel, and returns what to tell the player.
    fn list(&mut self, files: String, recipe: &Recipe, flags: &str, samples: Samples) -> String {
        let place = format!("--region {} --stride {}", samples.region(), samples.stride());
        let command = format!("{} {flags} {place} --out {}.png", recipe.command, self.subject);
        let outcome = format!("Exported {files}");
        self.done.insert(0, Export { files, command });
        self.done.truncate(EXPORTS_LISTED);
        outcome
    }

    pub(super) fn controls(&mut self, ui: &mut Ui) {
        if self.waiting.is_some() && ui.button("Cancel the export").clicked() {
            self.waiting = None;
        }
        for Export { files, command } in &self.done {
            widgets::hint(ui, &format!("Exported {files}. This makes the same picture:"));
            ui.label(RichText::new(command).monospace().size(11.0));
            if ui.button("Copy the command").clicked() {
                ui.ctx().copy_text(command.clone());
            }
        }
    }
}
