//! The files that `lite sand` starts from.

mod picture;

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, bail, ensure};
use lite_automata::{LJCA_MAGIC, LoadError, LoadOptions, Materials, SAVE_MAGIC, World, WorldOptions};
use lite_kit::scene::Scene as SceneFile;

use crate::files::{Files, tell};
use crate::input::{as_text, read_bytes, read_data};

/// More than the save of the largest world.
const MAX_SCENE_BYTES: u64 = 2 << 30;
const MAX_MATERIALS_BYTES: u64 = 16 << 20;
/// The first bytes of the files that are easily taken for a world's save, and what each holds.
const OTHER_SAVES: [(&[u8], &str); 4] = [
    (b"LITEGAME", "a whole game"),
    (b"LSBX", "a game of the sandbox"),
    (b"LITECHNK", "one chunk"),
    (b"LITEKEPT", "the kept chunks of an endless world"),
];

#[derive(clap::Args)]
pub(crate) struct Scene {
    /// A scene file, a save, a PNG, or text with one character a cell, top row first (. air, # bedrock, r stone, s sand, w water,
    /// o oil, f fire, k smoke, a acid, or a material's symbol)
    #[arg(long, value_name = "FILE")]
    scene: PathBuf,
    /// Decides every roll of chance; a save brings its own [default: 0]
    #[arg(long, value_name = "S")]
    seed: Option<u64>,
    /// Gives each cell a temperature; a save brings its own options
    #[arg(long)]
    heat: bool,
    /// Turns on heat, waves, air, electricity and shielded blasts, with the lifelike materials; a save brings its own
    /// options
    #[arg(long)]
    lifelike: bool,
    /// Sets the wind under the open sky, in cells a step to the right: 0.2 is a breeze, and 1 a gale. It needs a
    /// lifelike world
    #[arg(long, value_name = "SPEED", allow_hyphen_values = true)]
    wind: Option<f32>,
    /// Materials and reactions, as TOML or JSON
    #[arg(long, value_name = "FILE")]
    materials: Option<PathBuf>,
    /// A colour of a PNG that is air, such as white or 87ceeb. May be repeated
    #[arg(long, value_name = "COLOR", value_parser = picture::color)]
    air: Vec<[u8; 3]>,
    /// Refuses a scene with more cells, before any memory is taken for them. A cell takes about 6 bytes, and
    /// several times that in a lifelike world
    #[arg(long, value_name = "N", default_value_t = World::MAX_CELLS)]
    max_cells: u64,
}

impl Scene {
    /// The world, and the steps that a scene file asks for.
    pub(crate) fn load(&self, files: &mut Files) -> Result<(World, Option<u64>)> {
        let failed = |path: &Path| format!("cannot load {}", path.display());
        let bytes = read_bytes(&self.scene, MAX_SCENE_BYTES).with_context(|| failed(&self.scene))?;
        let file = read_scene_file(&bytes).with_context(|| failed(&self.scene))?;
        ensure!(self.air.is_empty() || bytes.starts_with(picture::MAGIC), "--air is for a PNG scene; leave it out");
        // Any other scene is only a world, which a run may carry on in place.
        if file.is_some() {
            files.protect(&self.scene, "scene file");
        }
        if let Some(path) = &self.materials {
            files.protect(path, "file of materials");
        }

        let is_lifelike = self.lifelike || file.as_ref().is_some_and(|file| file.is_lifelike);
        let materials =
            self.materials.as_deref().map(|path| read_materials(path, is_lifelike).with_context(|| failed(path)));
        let materials = materials.transpose()?;
        let world = match &file {
            Some(file) => self.check_size(file.size()).and_then(|()| {
                file.build_on(self.options(is_lifelike), materials.unwrap_or_else(|| base_materials(is_lifelike)))
            }),
            None => self.read(&bytes, materials),
        };
        let mut world = world.with_context(|| failed(&self.scene))?;
        if let Some(wind) = self.wind {
            ensure!(
                world.options().air,
                "--wind needs a world with air; add --lifelike, or use a save that was made with it"
            );
            ensure!((-2.0..=2.0).contains(&wind), "--wind must be -2 to 2 cells a step");
            world.set_prevailing_wind(wind)?;
        }
        Ok((world, file.and_then(|file| file.steps)))
    }

    /// The options of a scene that is not a save.
    fn options(&self, is_lifelike: bool) -> WorldOptions {
        let options = if is_lifelike { WorldOptions::lifelike() } else { WorldOptions::default().with_heat(self.heat) };
        options.with_seed(self.seed.unwrap_or(0))
    }

    /// Names each flag that asks for something other than a save has.
    fn note_unused_flags(&self, saved: &WorldOptions) {
        let WorldOptions { heat, waves, air, electricity, shielded_blasts, .. } = *saved;
        for (flag, is_unused) in [
            ("--seed", self.seed.is_some_and(|seed| seed != saved.seed)),
            ("--heat", self.heat && !heat),
            ("--lifelike", self.lifelike && !(heat && waves && air && electricity && shielded_blasts)),
        ] {
            if is_unused {
                tell(format_args!("note: a save brings its own seed and options, so {flag} does not change them"));
            }
        }
    }

    fn check_size(&self, size @ [width, height]: [u32; 2]) -> Result<()> {
        if u64::from(width) * u64::from(height) > self.max_cells {
            // Raising the flag is no remedy for a size that no world can have.
            World::check_size(size)?;
            return Err(self.too_large(size));
        }
        Ok(())
    }

    fn too_large(&self, [width, height]: [u32; 2]) -> anyhow::Error {
        anyhow!("its world of {width} x {height} has more than {} cells; raise --max-cells", self.max_cells)
    }

    /// Reads anything but a scene file.
    fn read(&self, bytes: &[u8], materials: Option<Materials>) -> Result<World> {
        let mut load = LoadOptions::default().with_max_cells(self.max_cells);
        let explain = |error| match error {
            LoadError::TooLarge { size, .. } => self.too_large(size),
            _ => error.into(),
        };
        // The first bytes tell the format, whatever the file is called.
        if bytes.starts_with(&SAVE_MAGIC) {
            load.materials = materials;
            let world = World::load_with(bytes, load).map_err(explain)?;
            self.note_unused_flags(world.options());
            return Ok(world);
        }
        if let Some((_, contents)) = OTHER_SAVES.iter().find(|(magic, _)| bytes.starts_with(magic)) {
            bail!("it holds {contents}; give the save of a world alone, from --save or `World::save`");
        }
        let options = self.options(self.lifelike);
        let materials = materials.unwrap_or_else(|| base_materials(self.lifelike));
        if bytes.starts_with(&LJCA_MAGIC) {
            World::load_ljca(bytes, options, load.with_materials(materials)).map_err(explain)
        } else if bytes.starts_with(picture::MAGIC) {
            let size = picture::size(bytes)?;
            World::check_size(size)?;
            self.check_size(size)?;
            picture::read(bytes, &self.air, options, materials)
        } else {
            let text = as_text(bytes).context("it is not a save, a PNG or text")?;
            self.check_size(World::size_of_text(&text))?;
            World::from_text_with_materials(&text, options, materials.clone())
                .map_err(|error| anyhow!(error.explain(&materials)))
        }
    }
}

fn base_materials(is_lifelike: bool) -> Materials {
    if is_lifelike { Materials::lifelike() } else { Materials::default() }
}

fn read_materials(path: &Path, is_lifelike: bool) -> Result<Materials> {
    Ok(Materials::from_definitions_on(&read_data(path, MAX_MATERIALS_BYTES)?, base_materials(is_lifelike))?)
}

/// The scene file that `bytes` are, if they are one.
fn read_scene_file(bytes: &[u8]) -> Result<Option<SceneFile>> {
    let is_binary = [&SAVE_MAGIC[..], &LJCA_MAGIC, picture::MAGIC].iter().any(|magic| bytes.starts_with(magic));
    if is_binary {
        return Ok(None);
    }
    as_text(bytes).ok().filter(|text| SceneFile::is_file(text)).map(|text| SceneFile::parse(&text)).transpose()
}
