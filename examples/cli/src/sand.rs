//! `lite sand`.

use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use lite_automata::{Explosion, ThreadPool, World};

use crate::files::{Files, format_of};
use crate::input::zeroed;
use crate::progress;
use crate::scene::Scene;
use crate::stepper::Backend;
use lite_kit::movie::Movie;
use lite_kit::output::Output;
use lite_kit::picture::{over, write_png};

#[derive(clap::Args)]
pub(crate) struct Arguments {
    #[command(flatten)]
    scene: Scene,
    /// How many steps to run [default: a scene file's own]
    #[arg(long, value_name = "N")]
    steps: Option<u64>,
    /// Sets off an explosion before the first step, in cells from the bottom left. The default power of 2 breaks stone
    /// but not bedrock. May be repeated
    #[arg(long, value_name = "X,Y,RADIUS[,POWER]", value_parser = explosion, allow_hyphen_values = true)]
    explode: Vec<Explosion>,
    /// Which stepper runs; all give the same cells
    #[arg(long, value_enum, default_value_t = Backend::Cpu)]
    backend: Backend,
    /// Threads for the cpu back end
    #[arg(long, value_name = "N", default_value_t = 1)]
    threads: usize,
    /// Writes the final cells as a text scene
    #[arg(long, value_name = "FILE")]
    dump: Option<PathBuf>,
    /// Writes the final cells as a .png, one pixel a cell, or the whole run as a .gif
    #[arg(long, value_name = "PICTURE")]
    out: Option<PathBuf>,
    /// What --out writes [default: by the name of the file]
    #[arg(long, value_enum, ignore_case = true, requires = "out")]
    format: Option<Format>,
    /// Writes a save, from which --scene goes on exactly
    #[arg(long, value_name = "FILE")]
    save: Option<PathBuf>,
}

/// The most frames of a GIF. A longer run gets more steps a frame.
const MAX_FRAMES: u64 = 300;
/// A small world's GIF is enlarged to about this many pixels along its longer side, by at most `MAX_ZOOM`.
const GIF_SIDE: u32 = 512;
const MAX_ZOOM: u32 = 8;
/// What shows behind the cells of a GIF.
const NIGHT: [u8; 3] = [22, 26, 38];

#[derive(Clone, Copy, clap::ValueEnum)]
enum Format {
    Png,
    Gif,
}

enum Picture {
    Still(Output),
    Movie(Movie),
}

impl Picture {
    fn create(files: &mut Files, path: &Path, format: Option<Format>, size: [u32; 2]) -> Result<Self> {
        let format = format_of(path, format, ".png or .gif")?;
        let out = files.create(path)?;
        match format {
            Format::Png => Ok(Self::Still(out)),
            Format::Gif => Movie::new(out, size, (GIF_SIDE / size[0].max(size[1])).clamp(1, MAX_ZOOM)).map(Self::Movie),
        }
    }

    /// Writes what is left to write.
    fn end(self, world: &World) -> Result<Output> {
        match self {
            Self::Still(mut out) => write_png(&mut out, world.size(), render(world)?.as_flattened()).map(|()| out),
            Self::Movie(movie) => movie.end(),
        }
    }
}

pub(crate) fn run(arguments: &Arguments) -> Result<()> {
    let mut files = Files::default();
    let (mut world, own_steps) = arguments.scene.load(&mut files)?;
    let steps = arguments.steps.or(own_steps).context("the scene does not say how long to run; add --steps N")?;
    for &explosion in &arguments.explode {
        world.explode(explosion)?;
    }
    world.set_thread_pool(Some(&ThreadPool::new(arguments.threads)?));
    // The files are opened first, so that a bad path fails before a long run and not after it.
    let mut dump = arguments.dump.as_deref().map(|path| files.create(path)).transpose()?;
    let mut save = arguments.save.as_deref().map(|path| files.create(path)).transpose()?;
    let picture =
        arguments.out.as_deref().map(|path| Picture::create(&mut files, path, arguments.format, world.size()));
    let mut picture = picture.transpose()?;

    let mut advance = arguments.backend.start(&world, &files)?;
    let bar = progress::bar(steps, "steps");
    if let Some(Picture::Movie(movie)) = &mut picture {
        let steps_per_frame = steps / MAX_FRAMES + 1;
        let mut steps_left = steps;
        // The first frame shows the start, and the last the end.
        movie.push(&render_frame(&world)?)?;
        while steps_left > 0 {
            let batch = steps_left.min(steps_per_frame);
            advance(&mut world, batch, &bar)?;
            steps_left -= batch;
            movie.push(&render_frame(&world)?)?;
        }
    } else {
        advance(&mut world, steps, &bar)?;
    }
    bar.finish_and_clear();

    if let Some(dump) = &mut dump {
        dump.write_all(world.to_text().as_bytes())?;
    }
    if let Some(save) = &mut save {
        save.write_all(&world.save())?;
    }
    let picture = picture.map(|picture| picture.end(&world)).transpose()?;
    Output::finish_all([dump, save, picture].into_iter().flatten())?;
    files.report(format_args!("awake chunks: {}", world.awake_chunks()))
}

fn explosion(text: &str) -> Result<Explosion> {
    let parts: Vec<_> = text.split(',').map(str::trim).collect();
    let parse = || {
        let ([x, y, radius], power) = parts.split_first_chunk().filter(|(_, rest)| rest.len() <= 1)?;
        let explosion = Explosion::new([x.parse().ok()?, y.parse().ok()?], radius.parse().ok()?);
        Some(explosion.with_power(power.first().unwrap_or(&"2").parse().ok()?))
    };
    parse().context("write three whole numbers, such as 40,12,8, and a power if you like")
}

fn render(world: &World) -> Result<Vec<[u8; 4]>> {
    let [width, height] = world.size();
    let mut rgba = zeroed(width as usize * height as usize)?;
    world.render(&mut rgba)?;
    Ok(rgba)
}

/// A GIF has no partly clear pixels, so the cells are laid over a background.
fn render_frame(world: &World) -> Result<Vec<[u8; 3]>> {
    Ok(render(world)?.into_iter().map(|pixel| over(pixel, NIGHT)).collect())
}
