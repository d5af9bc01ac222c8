//! The files that `lite sand` starts from.

use std::io::Cursor;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use lite_automata::{LJCA_MAGIC, LoadOptions, Materials, SAVE_MAGIC, World, WorldOptions};

use crate::input::{as_text, read_bytes, read_data};

/// More than the save of the largest world.
const MAX_SCENE_BYTES: u64 = 2 << 30;
const MAX_MATERIALS_BYTES: u64 = 16 << 20;
const PNG_MAGIC: &[u8] = b"\x89PNG";

#[derive(clap::Args)]
pub(crate) struct Scene {
    /// A save, a PNG, or text with one character a cell, top row first (. air, # bedrock, r stone, s sand, w water,
    /// o oil, f fire, k smoke, a acid)
    #[arg(long, value_name = "FILE")]
    scene: PathBuf,
    /// Decides every roll of chance; a save brings its own [default: 0]
    #[arg(long, value_name = "S")]
    seed: Option<u64>,
    /// Gives each cell a temperature; a save brings its own options
    #[arg(long)]
    heat: bool,
    /// Turns on heat and liquids with pressure and waves, with the lifelike materials; a save brings its own options
    #[arg(long)]
    lifelike: bool,
    /// Materials and reactions, as TOML or JSON
    #[arg(long, value_name = "FILE")]
    materials: Option<PathBuf>,
}

impl Scene {
    pub(crate) fn load(&self) -> Result<World> {
        let failed = |path: &Path| format!("cannot load {}", path.display());
        let materials = self.materials.as_deref().map(|path| self.read_materials(path).with_context(|| failed(path)));
        self.read(materials.transpose()?).with_context(|| failed(&self.scene))
    }

    /// The options of a scene that is not a save.
    fn options(&self) -> WorldOptions {
        let options =
            if self.lifelike { WorldOptions::lifelike() } else { WorldOptions::default().with_heat(self.heat) };
        options.with_seed(self.seed.unwrap_or(0))
    }

    fn base_materials(&self) -> Materials {
        if self.lifelike { Materials::lifelike() } else { Materials::default() }
    }

    fn read_materials(&self, path: &Path) -> Result<Materials> {
        Ok(Materials::from_definitions_on(&read_data(path, MAX_MATERIALS_BYTES)?, self.base_materials())?)
    }

    /// Names each flag that asks for something other than a save has.
    fn note_unused_flags(&self, saved: &WorldOptions) {
        for (flag, is_unused) in [
            ("--seed", self.seed.is_some_and(|seed| seed != saved.seed)),
            ("--heat", self.heat && !saved.heat),
            ("--lifelike", self.lifelike && !(saved.heat && saved.waves)),
        ] {
            if is_unused {
                eprintln!("note: a save brings its own seed and options, so {flag} does not change them");
            }
        }
    }

    fn read(&self, materials: Option<Materials>) -> Result<World> {
        let bytes = read_bytes(&self.scene, MAX_SCENE_BYTES)?;
        let mut load = LoadOptions::default();
        // The first bytes tell the format, whatever the file is called.
        if bytes.starts_with(&SAVE_MAGIC) {
            load.materials = materials;
            let world = World::load_with(&bytes, load)?;
            self.note_unused_flags(world.options());
            return Ok(world);
        }
        let options = self.options();
        let materials = materials.unwrap_or_else(|| self.base_materials());
        if bytes.starts_with(&LJCA_MAGIC) {
            Ok(World::load_ljca(&bytes, options, load.with_materials(materials))?)
        } else if bytes.starts_with(PNG_MAGIC) {
            let (size, rgba) = read_png(&bytes)?;
            Ok(World::from_rgba(size, options, materials, rgba.as_chunks().0)?)
        } else {
            let text = as_text(&bytes).context("it is not a save, a PNG or text")?;
            Ok(World::from_text_with_materials(text, options, materials)?)
        }
    }
}

fn read_png(bytes: &[u8]) -> Result<([u32; 2], Vec<u8>)> {
    let mut decoder = png::Decoder::new(Cursor::new(bytes));
    decoder.set_transformations(png::Transformations::ALPHA | png::Transformations::STRIP_16);
    let (width, height) = decoder.read_header_info().context("the PNG is cut or corrupt")?.size();
    // Checked from the header alone, before any memory is taken for the pixels.
    World::check_size([width, height])?;
    let mut reader = decoder.read_info().context("the PNG is cut or corrupt")?;
    let mut pixels = vec![0; reader.output_buffer_size().context("the PNG is too large for this machine")?];
    let frame = reader.next_frame(&mut pixels).context("the PNG is cut or corrupt")?;
    // The decoder has added alpha and made every channel a byte, but it leaves grey as one channel.
    if frame.color_type == png::ColorType::GrayscaleAlpha {
        pixels = pixels.as_chunks().0.iter().flat_map(|&[grey, alpha]| [grey, grey, grey, alpha]).collect();
    }
    Ok(([width, height], pixels))
}
