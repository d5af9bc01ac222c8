//! The native program.

use std::fs::File;
use std::io::{Read, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Context, Result, anyhow, bail};
use eframe::egui;
use lexopt::prelude::*;
use lite_kit::output::Output;

use crate::app::App;
use crate::game;

const USAGE: &str = "\
usage: lite-sandbox [--seed S] [--script]

  --seed S   the first world, map and noise [default: 1]
  --script   opens no window, plays a fixed game and prints its hash";

pub(crate) fn run() -> ExitCode {
    let Err(error) = start() else { return ExitCode::SUCCESS };
    eprintln!("error: {error:#}");
    ExitCode::FAILURE
}

fn start() -> Result<()> {
    let mut parser = lexopt::Parser::from_env();
    let mut seed = 1;
    let mut is_scripted = false;
    while let Some(argument) = parser.next()? {
        match argument {
            Long("seed") => seed = parser.value()?.parse().map_err(|_| anyhow!(crate::widgets::SEED_RULE))?,
            Long("script") => is_scripted = true,
            Short('h') | Long("help") => return Ok(writeln!(std::io::stdout(), "{USAGE}")?),
            other => bail!("{}\n\n{USAGE}", other.unexpected()),
        }
    }
    if is_scripted {
        return Ok(writeln!(std::io::stdout(), "{:016x}", game::play_script(seed)?)?);
    }
    let viewport =
        egui::ViewportBuilder::default().with_inner_size([1280.0, 800.0]).with_min_inner_size([360.0, 360.0]);
    let options = eframe::NativeOptions { viewport, wgpu_options: super::graphics(), ..Default::default() };
    eframe::run_native("lite sandbox", options, Box::new(|creation| Ok(Box::new(App::new(creation, seed)?))))
        .map_err(|error| anyhow!("cannot open a window; it needs a display and a graphics driver ({error})"))
}

pub(crate) fn set_title(ctx: &egui::Context, title: &str) {
    ctx.send_viewport_cmd(egui::ViewportCommand::Title(title.into()));
}

/// Writes a save, whole or not at all.
pub(crate) fn store(name: &str, bytes: &[u8]) -> Result<()> {
    let mut out = Output::create(Path::new(name))?;
    out.write_all(bytes).with_context(|| format!("cannot write {name}"))?;
    out.finish()
}

/// Reads a save, up to one byte more than any may have.
pub(crate) fn fetch(name: &str) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    let read = File::open(name).and_then(|file| file.take(game::MAX_SAVE_BYTES + 1).read_to_end(&mut bytes));
    read.with_context(|| format!("cannot read {name}"))?;
    Ok(bytes)
}

/// Writes a file in the working folder under a name that is free, and returns that.
pub(crate) fn export(stem: &str, extension: &str, bytes: &[u8]) -> Result<String> {
    let mut names = (1_u32..).map(|number| PathBuf::from(format!("{stem}-{number}.{extension}")));
    let name = names.find(|name| !name.exists()).unwrap_or_default().display().to_string();
    store(&name, bytes).map(|()| name)
}
