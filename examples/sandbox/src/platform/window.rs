//! The native program.

use std::fs::{self, File};
use std::io::{Read, Write};
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Context, Result, anyhow, bail, ensure};
use eframe::egui;
use lexopt::prelude::*;
use lite_kit::output::Output;

use crate::address::{DEFAULT_SEED, SEED_RULE};
use crate::app::{App, Host};
use crate::game;

const USAGE: &str = "\
usage: lite-sandbox [--seed S] [--open LINK] [--script]

  --seed S      the first world, map and noise [default: 1]
  --open LINK   starts as the page does at this address, such as 'view=map&seed=7'
  --script      opens no window, plays a fixed game and prints its hash";

pub(crate) fn run() -> ExitCode {
    let Err(error) = start() else { return ExitCode::SUCCESS };
    eprintln!("error: {error:#}");
    ExitCode::FAILURE
}

fn start() -> Result<()> {
    let mut parser = lexopt::Parser::from_env();
    let mut seed = None;
    let mut link = String::new();
    let mut is_scripted = false;
    while let Some(argument) = parser.next()? {
        match argument {
            Long("seed") => seed = Some(parser.value()?.parse().map_err(|_| anyhow!(SEED_RULE))?),
            Long("open") => link = parser.value()?.string()?,
            Long("script") => is_scripted = true,
            Short('h') | Long("help") => return Ok(writeln!(std::io::stdout(), "{USAGE}")?),
            other => bail!("{}\n\n{USAGE}", other.unexpected()),
        }
    }
    ensure!(link.is_empty() || (seed.is_none() && !is_scripted), "a link has its own seed and view; give --open alone");
    let seed = seed.unwrap_or(DEFAULT_SEED);
    if is_scripted {
        return Ok(writeln!(std::io::stdout(), "{:016x}", game::play_script(seed)?)?);
    }
    let viewport =
        egui::ViewportBuilder::default().with_inner_size([1280.0, 800.0]).with_min_inner_size([360.0, 360.0]);
    let options = eframe::NativeOptions { viewport, wgpu_options: super::graphics(), ..Default::default() };
    let address = if link.is_empty() { format!("seed={seed}") } else { link };
    let app: eframe::AppCreator<'_> = Box::new(|creation| {
        let graphics = creation.wgpu_render_state.as_ref();
        let host = Host { graphics, files: Files(".".into()), address: &address, is_for_fingers: false };
        Ok(Box::new(App::new(&creation.egui_ctx, host)?))
    });
    eframe::run_native("lite sandbox", options, app)
        .map_err(|error| anyhow!("cannot open a window; it needs a display and a graphics driver ({error})"))
}

pub(crate) fn set_title(ctx: &egui::Context, title: &str) {
    ctx.send_viewport_cmd(egui::ViewportCommand::Title(title.into()));
}

/// A window has no address to show.
pub(crate) const fn set_address(_: &str) {}

/// A window is told when it is to close, and can ask then.
pub(crate) const fn warn_before_leaving(_: bool) {}

/// The folder that has the saves and the exports.
#[derive(Clone)]
pub(crate) struct Files(pub(crate) PathBuf);

impl Files {
    /// Writes a file, whole or not at all.
    pub(crate) fn store(&self, name: &str, bytes: &[u8]) -> Result<()> {
        let mut out = Output::create(&self.0.join(name))?;
        out.write_all(bytes)?;
        out.finish()
    }

    /// Reads a save, up to one byte more than any may have.
    pub(crate) fn fetch(&self, name: &str) -> Result<Vec<u8>> {
        self.read(name, game::MAX_SAVE_BYTES + 1).with_context(|| format!("cannot read {name}"))
    }

    fn read(&self, name: &str, max_bytes: u64) -> std::io::Result<Vec<u8>> {
        let mut bytes = Vec::new();
        File::open(self.0.join(name))?.take(max_bytes).read_to_end(&mut bytes)?;
        Ok(bytes)
    }

    pub(crate) fn has(&self, name: &str) -> bool {
        self.0.join(name).exists()
    }

    /// The names of the files that begin as a save does.
    pub(crate) fn saves(&self) -> Result<Vec<String>> {
        let entries = fs::read_dir(&self.0).context("cannot list the working folder")?;
        // Opening a pipe would wait for ever.
        let files = entries.flatten().filter(|entry| entry.path().is_file());
        let names = files.filter_map(|entry| entry.file_name().into_string().ok());
        let is_save =
            |name: &String| self.read(name, game::MAGIC_BYTES as u64).is_ok_and(|start| game::is_save(&start));
        Ok(names.filter(is_save).collect())
    }

    pub(crate) fn delete(&self, name: &str) -> Result<()> {
        fs::remove_file(self.0.join(name)).with_context(|| format!("cannot delete {name}"))
    }

    /// Writes a file under a name that is free, and returns that.
    pub(crate) fn export(&self, stem: &str, extension: &str, bytes: &[u8]) -> Result<String> {
        let mut names = (1_u32..).map(|number| format!("{stem}-{number}.{extension}"));
        let name = names.find(|name| !self.has(name)).unwrap_or_default();
        self.store(&name, bytes).map(|()| name)
    }
}
