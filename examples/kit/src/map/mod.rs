//! The shaded map.

mod palette;

use anyhow::Result;
use lite_terrain::{Reader, Region, Terrain, Tile};

pub use self::palette::Palette;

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

/// The tiles that shading `region` needs: one more sample on each side, where the world has one.
#[must_use]
pub fn with_margin(region: Region) -> Region {
    let mut wide = region;
    for axis in 0..2 {
        let before = region.origin[axis].checked_sub_unsigned(region.stride);
        let end = i64::from(region.origin[axis]) + i64::from(region.size[axis]) * i64::from(region.stride);
        wide.origin[axis] = before.unwrap_or(region.origin[axis]);
        wide.size[axis] += u32::from(before.is_some()) + u32::from(i32::try_from(end).is_ok());
    }
    wide
}

/// The sRGB pixels of `region`, from the `tiles` of [`with_margin`].
///
/// # Errors
/// Fails if the region passes the end of the world.
pub fn paint(reader: &mut Reader, region: Region, tiles: &[Tile]) -> Result<Vec<[u8; 3]>> {
    let (painter, wide, width) = (Painter::new(reader.terrain(), region.stride), with_margin(region), region.size[0]);
    let margin = [0, 1].map(|axis| i64::from(wide.origin[axis] != region.origin[axis]));
    let band = Band { tiles, size: wide.size.map(i64::from), margin };
    let places = (0..region.size[1]).flat_map(|y| (0..width).map(move |x| [x, y].map(i64::from)));
    let mut pixels: Vec<_> = places.map(|place| painter.pixel(&band, place)).collect();
    if !reader.terrain().is_height_only() {
        painter.draw_rivers(reader, region, &band, &mut pixels)?;
    }
    Ok(pixels.iter().map(|pixel| pixel.map(|channel| (channel + 0.5) as u8)).collect())
}

struct Band<'a> {
    tiles: &'a [Tile],
    size: [i64; 2],
    margin: [i64; 2],
}

impl Band<'_> {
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
    fn new(terrain: &Terrain, stride: u32) -> Self {
        let stride = stride as f32;
        let color = |name| Some(palette::opaque(terrain.color(terrain.id(name)?)?).map(f32::from));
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
    fn draw_rivers(&self, reader: &mut Reader, region: Region, band: &Band, pixels: &mut [Color]) -> Result<()> {
        let Some(river) = self.river.filter(|_| (2..=MAX_RIVER_STRIDE).contains(&region.stride)) else { return Ok(()) };
        let (terrain, stride, [width, height]) =
            (reader.terrain().clone(), f64::from(region.stride), region.size.map(i64::from));
        let mut cover = vec![0.0_f32; pixels.len()];
        let mut wide = Region::new(
            region.origin.map(|at| at.saturating_sub_unsigned(2 * region.stride)),
            region.size.map(|side| side + 4),
        );
        wide = Some(wide.with_stride(region.stride)).filter(|wide| wide.check().is_ok()).unwrap_or(region);
        reader.rivers(wide, |reach| {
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
