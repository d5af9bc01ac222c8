//! The shaded map.

use std::io::Write;

use anyhow::Result;
use lite_terrain::{Planes, Region, Tile};

use super::palette::{Palette, opaque};
use super::source::Source;

type Color = [f32; 3];

/// Towards the sun, which stands in the north-west: x, up and y.
const SUN: [f32; 3] = [-0.52, 0.68, -0.52];
const SHADOW: Color = [38.0, 46.0, 72.0];
const SUNLIGHT: Color = [255.0, 250.0, 226.0];
const SHALLOWS: Color = [140.0, 196.0, 208.0];
/// Beyond this stride, listing every river would take longer than the map is worth.
const MAX_RIVER_STRIDE: u32 = 128;

fn mix(from: Color, to: Color, share: f32) -> Color {
    [0, 1, 2].map(|channel| from[channel] + (to[channel] - from[channel]) * share.clamp(0.0, 1.0))
}

/// A band's tiles with a margin of one sample, where the world has one.
struct Band {
    tiles: Vec<Tile>,
    size: [i64; 2],
    margin: [i64; 2],
}

impl Band {
    fn read(&mut self, source: &mut Source, band: Region) -> Result<()> {
        let mut wide = band;
        for axis in 0..2 {
            let before = band.origin[axis].checked_sub_unsigned(band.stride);
            let end = i64::from(band.origin[axis]) + i64::from(band.size[axis]) * i64::from(band.stride);
            wide.origin[axis] = before.unwrap_or(band.origin[axis]);
            wide.size[axis] += u32::from(before.is_some()) + u32::from(i32::try_from(end).is_ok());
            self.margin[axis] = before.is_some().into();
        }
        self.size = wide.size.map(i64::from);
        self.tiles.resize(wide.count() as usize, Tile::default());
        source.fill(wide, Planes::default().with_tiles(&mut self.tiles))
    }

    fn at(&self, place: [i64; 2]) -> &Tile {
        let [x, y] = [0, 1].map(|axis| (place[axis] + self.margin[axis]).clamp(0, self.size[axis] - 1));
        &self.tiles[(y * self.size[0] + x) as usize]
    }
}

struct Painter {
    palette: Palette,
    /// The colours of the sea's biomes, where the terrain has them.
    sea: Option<[Color; 2]>,
    river: Option<Color>,
    ice: Option<lite_terrain::Id>,
    /// Turns a difference of heights over two samples into a slope. Distant relief is exaggerated, as on any map.
    to_slope: f32,
    is_close: bool,
}

impl Painter {
    fn new(source: &Source) -> Self {
        let (terrain, stride) = (&source.terrain, source.region.stride as f32);
        let color = |name| Some(opaque(terrain.color(terrain.id(name)?)?).map(f32::from));
        Self {
            palette: Palette::new(terrain),
            sea: color("ocean").zip(color("deep_ocean")).map(Into::into),
            river: color("river").map(|river| mix(river, SHADOW, 0.12)),
            ice: terrain.id("sea_ice"),
            to_slope: terrain.height_scale() / (2.0 * stride) * 1.4 * stride.sqrt().sqrt(),
            is_close: stride == 1.0,
        }
    }

    fn pixel(&self, band: &Band, [x, y]: [i64; 2]) -> Color {
        let tile = band.at([x, y]);
        let [dx, dy] = [[1, 0], [0, 1]]
            .map(|[i, j]| (band.at([x + i, y + j]).height - band.at([x - i, y - j]).height) * self.to_slope);
        let light = (SUN[1] - dx * SUN[0] - dy * SUN[2]) / (1.0 + dx * dx + dy * dy).sqrt() - SUN[1];
        let shade = |color, by: f32| {
            if light < 0.0 { mix(color, SHADOW, -light * 0.85 * by) } else { mix(color, SUNLIGHT, light * 0.9 * by) }
        };
        let mut color = self.palette.biome(tile.biome).map(f32::from);
        let depth = tile.water_level - tile.height;
        if depth > 0.0 {
            if let Some([ocean, deep]) = self.sea.filter(|_| tile.water_level == 0.0 && tile.biome != self.ice) {
                color = mix(ocean, deep, depth * 2.2);
            }
            return shade(mix(color, SHALLOWS, 0.5 / (1.0 + depth * 90.0)), 0.22);
        }
        match (tile.biome, tile.item, tile.entity) {
            (None, ..) => color = mix([30.0; 3], [250.0; 3], 0.5 + 0.5 * tile.height),
            (_, Some(item), _) => return self.palette.thing(item).map(f32::from),
            (_, _, Some(entity)) if self.is_close => color = mix(color, self.palette.thing(entity).map(f32::from), 0.8),
            _ => {}
        }
        shade(color, 1.0)
    }

    /// Draws rivers as lines, as a distant view's samples would show only dots of them.
    fn draw_rivers(&self, source: &mut Source, region: Region, band: &Band, pixels: &mut [Color]) -> Result<()> {
        let Some(river) = self.river.filter(|_| (2..=MAX_RIVER_STRIDE).contains(&region.stride)) else { return Ok(()) };
        let (terrain, stride, [width, height]) =
            (source.terrain.clone(), f64::from(region.stride), region.size.map(i64::from));
        let mut cover = vec![0.0_f32; pixels.len()];
        let mut wide = Region::new(
            region.origin.map(|at| at.saturating_sub_unsigned(2 * region.stride)),
            region.size.map(|side| side + 4),
        );
        wide = Some(wide.with_stride(region.stride)).filter(|wide| wide.check().is_ok()).unwrap_or(region);
        source.reader().rivers(wide, |reach| {
            let thickness = (f64::from(reach.width) - 0.5 * stride.sqrt()) * 0.9 / stride.sqrt();
            if thickness < 0.12 {
                return;
            }
            let course =
                terrain.course(&reach).map(|place| [0, 1].map(|n| (place[n] - f64::from(region.origin[n])) / stride));
            let radius = 0.5 * thickness.clamp(1.0, 1.8);
            for &[from, to] in course.array_windows() {
                let span = |n: usize, end: i64| {
                    ((from[n].min(to[n]) - 1.5) as i64).max(0)..((from[n].max(to[n]) + 2.5) as i64).min(end)
                };
                for (x, y) in span(1, height).flat_map(|y| span(0, width).map(move |x| (x, y))) {
                    let covered =
                        (radius + 0.5 - distance([x as f64, y as f64], from, to)).min(1.0) * thickness.min(1.0);
                    let cover = &mut cover[(y * width + x) as usize];
                    *cover = cover.max(covered as f32);
                }
            }
        })?;
        for ((pixel, cover), n) in pixels.iter_mut().zip(cover).zip(0..) {
            let tile = band.at([n % width, n / width]);
            if tile.water_level == tile.height {
                *pixel = mix(*pixel, river, cover);
            }
        }
        Ok(())
    }
}

/// From a point to a line segment.
fn distance(point: [f64; 2], from: [f64; 2], to: [f64; 2]) -> f64 {
    let ([x, y], [run_x, run_y]) = ([0, 1].map(|n| point[n] - from[n]), [0, 1].map(|n| to[n] - from[n]));
    let along = ((x * run_x + y * run_y) / (run_x * run_x + run_y * run_y + 1e-12)).clamp(0.0, 1.0);
    ((x - along * run_x).powi(2) + (y - along * run_y).powi(2)).sqrt()
}

pub(crate) fn write(source: &mut Source, out: &mut impl Write) -> Result<()> {
    let mut encoder = png::Encoder::new(out, source.region.size[0], source.region.size[1]);
    encoder.set_color(png::ColorType::Rgb);
    let mut writer = encoder.write_header()?;
    let mut rows = writer.stream_writer()?;
    let (painter, mut band) = (Painter::new(source), Band { tiles: Vec::new(), size: [0; 2], margin: [0; 2] });
    for region in source.bands() {
        band.read(source, region)?;
        let width = i64::from(region.size[0]);
        let mut pixels: Vec<_> =
            (0..region.count() as i64).map(|n| painter.pixel(&band, [n % width, n / width])).collect();
        if !source.terrain.is_height_only() {
            painter.draw_rivers(source, region, &band, &mut pixels)?;
        }
        rows.write_all(&pixels.as_flattened().iter().map(|&channel| (channel + 0.5) as u8).collect::<Vec<_>>())?;
    }
    rows.finish()?;
    Ok(writer.finish()?)
}
