//! `lite terrain`.

mod gltf;
pub(crate) mod map;
mod pictures;
pub(crate) mod source;
mod splat;
mod tables;
mod tiled;

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use lite_terrain::{Config, Edits, Landscape, Model, Region, Terrain};

use self::source::Source;
use crate::files::Files;
use crate::input::{read_bytes, read_data};
use lite_kit::output::{Output, extension};

const MAX_SAMPLES: u32 = 65_536;
const MAX_CONFIG_BYTES: u64 = 16 << 20;
const MAX_EDITS_BYTES: u64 = 512 << 20;

#[derive(clap::Args)]
pub(crate) struct Arguments {
    /// The top left tile, and the width and height in tiles
    #[arg(long, value_name = "X,Y,W,H", allow_hyphen_values = true, value_parser = region)]
    #[arg(required_unless_present = "print_config")]
    region: Option<Region>,
    /// Picks the world [default: the config's seed, or 0]
    #[arg(long, value_name = "S")]
    seed: Option<u64>,
    /// A config in TOML or JSON, or the options of betterterrain.js [default: the landscape]
    #[arg(long, value_name = "FILE")]
    config: Option<PathBuf>,
    /// The edition of the default landscape [default: 1]
    #[arg(long, value_name = "N", conflicts_with_all = ["config", "preset"], value_parser = clap::value_parser!(u8).range(1..=2))]
    edition: Option<u8>,
    /// A preset of the second landscape, in place of a config
    #[arg(long, value_enum, ignore_case = true, conflicts_with = "config")]
    preset: Option<Preset>,
    /// Changes to lay over the terrain, as `Edits::to_bytes` writes them
    #[arg(long, value_name = "FILE")]
    edits: Option<PathBuf>,
    /// Leaves out what is too small for the stride, which is far quicker in the second landscape
    #[arg(long, conflicts_with = "threads")]
    approximate: bool,
    /// Where to write: .png, .r16, .raw, .csv, .tmx, .glb or .gltf
    #[arg(long, value_name = "FILE", required_unless_present = "print_config")]
    out: Option<PathBuf>,
    /// What to write [default: by the name of the file]
    #[arg(long, value_enum, ignore_case = true)]
    format: Option<Format>,
    /// Takes every Nth tile each way, for a distant view
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = clap::value_parser!(u32).range(1..))]
    stride: u32,
    /// Threads that make the tiles
    #[arg(long, value_name = "N", default_value_t = 1)]
    threads: usize,
    /// Prints the config as TOML, with its defaults spelled out, and stops
    #[arg(long, conflicts_with_all = ["region", "out", "format"])]
    print_config: bool,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Preset {
    Island,
    Archipelago,
    Desert,
    Plain,
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum Format {
    /// A shaded map, as a PNG
    Map,
    /// Heights as a 16-bit grey PNG
    Png16,
    /// Heights as bare little-endian 16-bit samples
    R16,
    /// The smooth weights of the biomes, four to a PNG
    Splat,
    /// A row for each tile
    Csv,
    /// A Tiled map, with its tileset's picture beside it
    Tmx,
    /// A mesh, as binary glTF
    Glb,
    /// A mesh, as glTF with a .bin beside it
    Gltf,
}

impl Format {
    fn of(path: &Path) -> Result<Self> {
        Ok(match extension(path).as_str() {
            "png" => Self::Map,
            "r16" | "raw" => Self::R16,
            "csv" => Self::Csv,
            "tmx" => Self::Tmx,
            "glb" => Self::Glb,
            "gltf" => Self::Gltf,
            _ => bail!(
                "cannot tell what to write to {}; end its name with .png, .r16, .csv, .tmx, .glb or .gltf, or give --format",
                path.display()
            ),
        })
    }
}

fn region(text: &str) -> Result<Region> {
    let parse = || {
        let [x, y, width, height] = text.split(',').map(str::trim).collect::<Vec<_>>().try_into().ok()?;
        Some(Region::new([x.parse().ok()?, y.parse().ok()?], [width.parse().ok()?, height.parse().ok()?]))
    };
    let region = parse().filter(|region| region.count() > 0);
    let region = region.context("write four whole numbers of 32 bits, the last two above 0, such as -256,0,512,512")?;
    region.check()?;
    Ok(region)
}

fn load(arguments: &Arguments, files: &mut Files) -> Result<(Config, Terrain)> {
    let landscape = match arguments.preset {
        None => Landscape::default().with_edition(arguments.edition.unwrap_or(1)),
        Some(Preset::Island) => Landscape::island(),
        Some(Preset::Archipelago) => Landscape::archipelago(),
        Some(Preset::Desert) => Landscape::desert(),
        Some(Preset::Plain) => Landscape::plain(),
    };
    let mut config = Config::default().with_model(landscape);
    if let Some(path) = &arguments.config {
        config = read_data(path, MAX_CONFIG_BYTES)?;
        files.protect(path, "config");
        pictures::read_all(&mut config, path.parent().unwrap_or(path), files)?;
    }
    config.seed = arguments.seed.unwrap_or(config.seed);
    let terrain = Terrain::new(&config)?;
    Ok((config, terrain))
}

pub(crate) fn run(arguments: &Arguments) -> Result<()> {
    let mut files = Files::default();
    let config_name = arguments.config.as_deref().unwrap_or("the config".as_ref());
    let (config, terrain) =
        load(arguments, &mut files).with_context(|| format!("cannot load {}", config_name.display()))?;
    // The parser demands both of these unless --print-config is given.
    let (Some(tiles), Some(path)) = (arguments.region, &arguments.out) else {
        return files.report(toml::to_string_pretty(&config)?.trim_end());
    };
    let format = arguments.format.map_or_else(|| Format::of(path), Ok)?;
    let size @ [width, height] = tiles.size.map(|side| side.div_ceil(arguments.stride));
    ensure!(
        width.max(height) <= MAX_SAMPLES,
        "the region is {width} by {height} samples; use at most {MAX_SAMPLES} each way, or a larger --stride"
    );
    let region = Region::new(tiles.origin, size).with_stride(arguments.stride);
    let mut source = Source::new(&terrain, region, arguments.threads)?;
    ensure!(
        !(arguments.approximate && matches!(format, Format::Glb | Format::Gltf)),
        "a mesh is always exact; leave out --approximate"
    );
    source.is_approximate = arguments.approximate;
    if let Some(path) = &arguments.edits {
        let mut load = || source.set_edits(&Edits::from_bytes(&read_bytes(path, MAX_EDITS_BYTES)?)?);
        load().with_context(|| format!("cannot load {}", path.display()))?;
        files.protect(path, "file of edits");
    }
    let mut out = files.create(path)?;
    // The other files of a format that has several.
    let mut others = Vec::new();
    match format {
        Format::Map => map::write(&mut source, &mut out),
        Format::Png16 => tables::write_png16(&mut source, &mut out),
        Format::R16 => tables::write_heights(&mut source, u16::to_le_bytes, &mut out),
        Format::Splat => splat::write(&mut source, path, &mut out, &mut files).map(|rest| others.extend(rest)),
        Format::Csv => tables::write_csv(&mut source, &mut out),
        Format::Tmx => tiled::write(&mut source, path, &mut out, &mut files).map(|picture| others.extend(picture)),
        Format::Glb => gltf::write_glb(&mut source, &mut out),
        Format::Gltf => gltf::write_gltf(&mut source, path, &mut out, &mut files).map(|buffer| others.push(buffer)),
    }?;
    Output::finish_all(others.into_iter().chain([out]))?;
    // This clears the progress bar before the report is printed.
    drop(source);

    let model = if matches!(config.model, Model::Formula(_)) { "formula" } else { "landscape" };
    files.report(format_args!(
        "wrote {}: {width}x{height} samples of the {model}, seed {}",
        path.display(),
        config.seed
    ))?;
    if format == Format::Splat {
        files.report(splat::legend(&terrain, path))?;
    }
    if matches!(format, Format::Png16 | Format::R16) {
        let byte_order = if format == Format::R16 { "little" } else { "big" };
        let scale = terrain.height_scale();
        files.report(format_args!(
            "16-bit {byte_order}-endian, top row first; 0 to 65535 is heights -1 to 1, or -{scale} to {scale} tiles"
        ))?;
    }
    Ok(())
}
