//! Splat maps: the smooth weight of each biome, four to a picture.

use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use lite_kit::output::Output;
use lite_terrain::{Id, Planes, Terrain, Weights};

use super::source::Source;
use crate::files::Files;

/// Every picture is open at once.
const MAX_LAYERS: usize = 256;

/// What the channels stand for. It depends on the config alone, so regions that are exported apart fit together.
fn layers(terrain: &Terrain) -> Vec<Id> {
    let road = terrain.items().filter(|&id| terrain.name(id) == "road" && !terrain.biomes().any(|biome| biome == id));
    terrain.biomes().chain(road).collect()
}

/// The first picture is the file that was asked for, and the others have their number before its extension.
fn picture_path(first: &Path, n: usize) -> PathBuf {
    if n == 0 { first.into() } else { first.with_extension(format!("{n}.png")) }
}

/// A line for each picture, with the names of its red, green, blue and alpha.
pub(super) fn legend(terrain: &Terrain, path: &Path) -> String {
    let line = |(n, ids): (usize, &[Id])| {
        let names: Vec<_> = ids.iter().map(|&id| terrain.name(id)).collect();
        format!("{}: {}", picture_path(path, n).display(), names.join(", "))
    };
    layers(terrain).chunks(4).enumerate().map(line).collect::<Vec<_>>().join("\n")
}

/// Writes the first picture to `out`, and returns the others for the caller to put in place.
pub(super) fn write(source: &mut Source, path: &Path, out: &mut Output, files: &mut Files) -> Result<Vec<Output>> {
    ensure!(!source.terrain.is_height_only(), "the terrain has height only; give it biomes, or export its heights");
    let layers = layers(&source.terrain);
    ensure!(layers.len() <= MAX_LAYERS, "the terrain has {} biomes; use at most {MAX_LAYERS}", layers.len());
    let others = (1..layers.len().div_ceil(4)).map(|n| files.create_beside(out, &picture_path(path, n)));
    let mut others = others.collect::<Result<Vec<_>>>()?;

    let [width, height] = source.region.size;
    let mut writers = Vec::new();
    for file in std::iter::once(&mut *out).chain(&mut others) {
        let mut encoder = png::Encoder::new(file, width, height);
        encoder.set_color(png::ColorType::Rgba);
        writers.push(encoder.write_header()?);
    }
    let mut rows = writers.iter_mut().map(png::Writer::stream_writer).collect::<Result<Vec<_>, _>>()?;
    source.stream(
        |weights| Planes::default().with_weights(weights),
        |_, weights: &[Weights]| {
            let bytes: Vec<_> = weights.iter().map(to_bytes).collect();
            for (rows, ids) in rows.iter_mut().zip(layers.chunks(4)) {
                let pixel = |(weights, bytes): (&Weights, &[u8; 4])| {
                    let slot = |id: &Id| weights.ids.iter().position(|&own| own == Some(*id));
                    [0, 1, 2, 3].map(|channel| ids.get(channel).and_then(slot).map_or(0, |slot| bytes[slot]))
                };
                rows.write_all(&weights.iter().zip(&bytes).flat_map(pixel).collect::<Vec<_>>())?;
            }
            Ok(())
        },
    )?;
    rows.into_iter().try_for_each(png::StreamWriter::finish)?;
    writers.into_iter().try_for_each(png::Writer::finish)?;
    Ok(others)
}

/// The shares as bytes that add up to 255 exactly. The heaviest takes what rounding leaves.
fn to_bytes(weights: &Weights) -> [u8; 4] {
    let [_, second, third, fourth] = weights.shares.map(|share| (share * 255.0 + 0.5) as u8);
    [255 - second - third - fourth, second, third, fourth]
}
