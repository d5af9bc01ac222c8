//! `lite noise`.

mod encoding;

use std::io::Write;
use std::path::PathBuf;
use std::str::FromStr;

use anyhow::{Context, Result, ensure};
use lite_color::{ColorMap, Gradient, Preset};
use lite_noise::recipe::{Field, Recipe};
use lite_noise::{CellValue, Fractal, InstructionSet, Kind, Metric, Noise2, NoiseOptions, Region, ThreadPool, Warp};

use self::encoding::{Bits, Encoding};
use crate::files::{Files, format_of};
use crate::input::read_data;
use crate::progress;

const MAX_SIDE: u32 = 65_536;
const MAX_RECIPE_BYTES: u64 = 1 << 20;
/// The octaves of the noise that `--warp` pushes samples by.
const WARP_OCTAVES: u32 = 2;
/// The steps from black to white in a picture of 8 bits.
const GREYS: f32 = 255.0;
/// The samples that are held at once.
const SAMPLES_PER_BAND: u32 = 1 << 21;

#[derive(clap::Args)]
#[command(allow_negative_numbers = true)]
pub(crate) struct Arguments {
    /// simplex, perlin, value or cellular
    #[arg(long, value_name = "K", required_unless_present = "recipe", conflicts_with = "recipe")]
    kind: Option<Kind>,
    /// A recipe that combines noises, in TOML or JSON
    #[arg(long, value_name = "FILE", conflicts_with = "Shape")]
    recipe: Option<PathBuf>,
    /// The width and height in samples, up to 65536 each
    #[arg(long, value_name = "WxH", value_parser = size, required_unless_present = "region")]
    size: Option<[u32; 2]>,
    /// In place of --origin and --size: the top left place, and the width and height that the samples cover
    #[arg(long, value_name = "X,Y,W,H", allow_hyphen_values = true, value_parser = region)]
    #[arg(conflicts_with_all = ["origin", "size"])]
    region: Option<Region<2>>,
    /// Takes every Nth place each way, for a distant view
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = clap::value_parser!(u32).range(1..))]
    stride: u32,
    /// Picks the field
    #[arg(long, value_name = "S", default_value_t = 0)]
    seed: u64,
    /// The place of the top left sample. Fields baked side by side join exactly
    #[arg(long, value_name = "X,Y", default_value = "0,0", allow_hyphen_values = true, value_parser = origin)]
    origin: [i64; 2],
    /// Takes the slice at this depth through 3D noise
    #[arg(long, value_name = "Z")]
    z: Option<i64>,
    /// A .png, or .f32 for raw little-endian floats; top row first
    #[arg(long, value_name = "FILE")]
    out: PathBuf,
    /// What to write [default: by the name of the file]
    #[arg(long, value_enum, ignore_case = true)]
    format: Option<Format>,
    /// The bits of a PNG's greys [default: 8]
    #[arg(long, value_enum)]
    bits: Option<Bits>,
    /// Colours a PNG through a map, such as viridis, magma, terrain or relief
    #[arg(long, value_name = "MAP", conflicts_with = "bits")]
    colors: Option<Preset>,
    /// The values that become black and white in a PNG, or the ends of its map [default: the bounds of the noise]
    #[arg(long, value_name = "LOW,HIGH", allow_hyphen_values = true, value_parser = range)]
    range: Option<[f32; 2]>,
    /// Threads that fill the field
    #[arg(long, value_name = "N", default_value_t = 1)]
    threads: usize,
    #[command(flatten, next_help_heading = "With --kind")]
    shape: Shape,
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum Format {
    Png,
    F32,
}

#[derive(clap::Args)]
struct Shape {
    /// Features for each place, in the first octave
    #[arg(long, value_name = "F", default_value_t = NoiseOptions::default().frequency)]
    frequency: f64,
    /// Layers of ever finer detail
    #[arg(long, value_name = "N", default_value_t = NoiseOptions::default().octaves)]
    octaves: u32,
    /// fbm, ridged, billow or slope-damped
    #[arg(long, value_name = "NAME", default_value_t)]
    fractal: Fractal,
    /// Each octave's frequency over that of the one before
    #[arg(long, value_name = "L", default_value_t = NoiseOptions::default().lacunarity)]
    lacunarity: f64,
    /// Each octave's weight over that of the one before
    #[arg(long, value_name = "G", default_value_t = NoiseOptions::default().gain)]
    gain: f32,
    /// For cellular noise: nearest, second, difference or id
    #[arg(long, value_name = "NAME", default_value_t)]
    cell_value: CellValue,
    /// For cellular noise: euclidean or manhattan
    #[arg(long, value_name = "NAME", default_value_t)]
    metric: Metric,
    /// Pushes each sample aside by up to this many places
    #[arg(long, value_name = "DISTANCE")]
    warp: Option<f64>,
    /// Makes opposite edges join
    #[arg(long)]
    tile: bool,
}

fn parse_pair<T: FromStr>(text: &str, separators: &[char]) -> Option<[T; 2]> {
    let (first, second) = text.split_once(separators)?;
    Some([first.trim().parse().ok()?, second.trim().parse().ok()?])
}

fn origin(text: &str) -> Result<[i64; 2]> {
    parse_pair(text, &[',']).context("write two whole numbers with a comma between, such as -64,128")
}

fn range(text: &str) -> Result<[f32; 2]> {
    parse_pair(text, &[',']).context("write two numbers with a comma between, such as -1,1")
}

fn size(text: &str) -> Result<[u32; 2]> {
    let size = parse_pair(text, &['x', 'X']).filter(|size| size.iter().all(|side| (1..=MAX_SIDE).contains(side)));
    size.with_context(|| format!("write a width and a height of 1 to {MAX_SIDE}, such as 512x256"))
}

fn region(text: &str) -> Result<Region<2>> {
    let parse = || {
        let [x, y, width, height] = text.split(',').map(str::trim).collect::<Vec<_>>().try_into().ok()?;
        Some(Region::new([x.parse().ok()?, y.parse().ok()?], [width.parse().ok()?, height.parse().ok()?]))
    };
    let region = parse().filter(|region| region.count() > 0);
    region.context("write four whole numbers, the last two above 0, such as -256,0,512,512")
}

impl Arguments {
    /// The places that are sampled.
    fn grid(&self) -> Result<Region<2>> {
        let grid = match self.region {
            Some(region) => Region::new(region.origin, region.size.map(|side| side.div_ceil(self.stride))),
            None => Region::new(self.origin, self.size.context("give --size or --region")?),
        };
        let [width, height] = grid.size;
        ensure!(
            width.max(height) <= MAX_SIDE,
            "the region is {width} by {height} samples; use at most {MAX_SIDE} each way, or a larger --stride"
        );
        Ok(grid.with_stride(self.stride))
    }
}

impl Shape {
    fn options(&self, kind: Kind, grid: Region<2>) -> NoiseOptions {
        let mut options = NoiseOptions::new(kind).with_frequency(self.frequency).with_octaves(self.octaves);
        options = options.with_fractal(self.fractal).with_lacunarity(self.lacunarity).with_gain(self.gain);
        options.warp = self
            .warp
            .map(|by| Warp::default().with_strength(by).with_frequency(self.frequency).with_octaves(WARP_OCTAVES));
        // A period of zero means that the noise does not repeat.
        let period = if self.tile { grid.size.map(|side| f64::from(side) * f64::from(grid.stride)) } else { [0.0; 2] };
        options.with_cell_value(self.cell_value).with_metric(self.metric).with_period(period)
    }
}

/// What is baked: a 2D field, or one depth of a 3D field.
enum Source {
    Plane(Field<2>),
    Slice(Field<3>, i64),
}

impl Source {
    fn new(arguments: &Arguments, grid: Region<2>) -> Result<Self> {
        let build = |recipe: Recipe| -> Result<Self> {
            Ok(match arguments.z {
                None => Self::Plane(recipe.build(arguments.seed)?),
                Some(z) => Self::Slice(recipe.build(arguments.seed)?, z),
            })
        };
        if let Some(path) = &arguments.recipe {
            return read_data(path, MAX_RECIPE_BYTES)
                .and_then(build)
                .with_context(|| format!("cannot load {}", path.display()));
        }
        let options = arguments.shape.options(arguments.kind.unwrap_or_default(), grid);
        ensure!(
            options.kind == Kind::Cellular || (options.cell_value, options.metric) == Default::default(),
            "--cell-value and --metric are for cellular noise; use --kind cellular or leave them out"
        );
        // A bad flag is reported without the path that it would have in a recipe.
        Noise2::new(arguments.seed, options)?;
        build(Recipe::new(options.into()))
    }

    fn range(&self) -> [f32; 2] {
        match self {
            Self::Plane(field) => field.range(),
            Self::Slice(field, _) => field.range(),
        }
    }

    fn fill(&self, pool: &ThreadPool, grid: Region<2>, out: &mut [f32]) -> Result<()> {
        let Region { origin: [x, y], size: [width, height], stride, .. } = grid;
        Ok(match self {
            Self::Plane(field) => field.fill_parallel(pool, grid, out),
            Self::Slice(field, z) => {
                field.fill_parallel(pool, Region::new([x, y, *z], [width, height, 1]).with_stride(stride), out)
            }
        }?)
    }
}

pub(crate) fn run(arguments: &Arguments) -> Result<()> {
    let Arguments { out: path, bits, colors, range, .. } = arguments;
    // 1. Check all that was asked for, before any file is touched.
    let is_png = format_of(path, arguments.format, ".png or .f32")? == Format::Png;
    ensure!(
        is_png || (bits.is_none() && range.is_none() && colors.is_none()),
        "--bits, --colors and --range are for a .png; leave them out for raw floats"
    );
    if let Some([low, high]) = range {
        let is_usable = low.is_finite() && high.is_finite() && (high - low).abs() > 0.0;
        ensure!(is_usable, "--range is {low},{high}; use two different, finite numbers");
    }
    let grid = arguments.grid()?;
    let [width, height] = grid.size;
    let source = Source::new(arguments, grid)?;
    let pool = ThreadPool::new(arguments.threads)?;
    let [low, high] = range.unwrap_or(source.range());
    let encoding = match colors {
        Some(preset) => {
            let gradient = Gradient::preset(*preset);
            // A map's range must rise, so a falling one turns the gradient round instead.
            let gradient = if low > high { gradient.reversed() } else { gradient };
            let map = ColorMap::new(&gradient).with_range([low.min(high), low.max(high)]);
            Encoding::Colors(Box::new(map.context("cannot spread the colours over the values; set --range")?))
        }
        None if is_png => Encoding::Greys(bits.unwrap_or(Bits::Eight), [low, high]),
        None => Encoding::Floats,
    };

    // 2. Bake straight into the file, so that memory does not grow with the size.
    let mut files = Files::default();
    if let Some(recipe) = &arguments.recipe {
        files.protect(recipe, "recipe");
    }
    let mut out = files.create(path)?;
    let [least, most] = if is_png {
        let mut encoder = png::Encoder::new(&mut out, width, height);
        encoder.set_color(if colors.is_some() { png::ColorType::Rgba } else { png::ColorType::Grayscale });
        encoder.set_depth(if *bits == Some(Bits::Sixteen) { png::BitDepth::Sixteen } else { png::BitDepth::Eight });
        let mut writer = encoder.write_header()?;
        let mut rows = writer.stream_writer()?;
        let extremes = bake(grid, &source, &pool, &encoding, &mut rows)?;
        rows.finish()?;
        writer.finish()?;
        extremes
    } else {
        bake(grid, &source, &pool, &encoding, &mut out)?
    };
    out.finish()?;
    files.report(format_args!(
        "{width}x{height} samples from {least:.3} to {most:.3}, on {}",
        InstructionSet::active()
    ))?;
    // A recipe that uses a coordinate or a distance has no useful bounds.
    if is_png && range.is_none() && least < most && (most - least) * GREYS < high - low {
        files.report(format_args!(
            "the picture is flat, as its bounds are {low:e} to {high:e}; try --range {least},{most}"
        ))?;
    }
    Ok(())
}

/// Writes the field a band of rows at a time, and returns its least and greatest value.
fn bake(
    grid: Region<2>,
    source: &Source,
    pool: &ThreadPool,
    encoding: &Encoding,
    out: &mut dyn Write,
) -> Result<[f32; 2]> {
    let Region { origin: [x, y], size: [width, height], stride, .. } = grid;
    let mut values = Vec::new();
    let mut bytes = Vec::new();
    let mut extremes = [f32::INFINITY, f32::NEG_INFINITY];
    let bar = progress::bar(height.into(), "rows");
    let rows_per_band = SAMPLES_PER_BAND / width;
    for top in (0..height).step_by(rows_per_band as usize) {
        let rows = rows_per_band.min(height - top);
        values.resize((width * rows) as usize, 0.0);
        let origin = [x, y.wrapping_add(i64::from(top) * i64::from(stride))];
        source.fill(pool, Region::new(origin, [width, rows]).with_stride(stride), &mut values)?;
        extremes = values.iter().fold(extremes, |[least, most], &value| [least.min(value), most.max(value)]);
        encoding.encode(&values, &mut bytes)?;
        out.write_all(&bytes)?;
        bar.inc(rows.into());
    }
    Ok(extremes)
}
