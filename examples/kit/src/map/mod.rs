//! The shaded map.

mod palette;
mod rivers;

use anyhow::Result;
use lite_terrain::{Reader, Region, Terrain, Tile};

pub use self::palette::Palette;

type Color = [f32; 3];

/// Towards the sun, which stands in the north-west: x, up and y.
const SUN: [f32; 3] = [-0.52, 0.68, -0.52];
const SHADOW: Color = [38.0, 46.0, 72.0];
const SUNLIGHT: Color = [255.0, 250.0, 226.0];
const SHALLOWS: Color = [140.0, 196.0, 208.0];

/// How much steeper slopes are drawn than they are, in the closest view.
const EXAGGERATION: f32 = 1.4;
/// How far a slope's colour goes towards shadow or sunlight.
const SHADOW_STRENGTH: f32 = 0.85;
const SUNLIGHT_STRENGTH: f32 = 0.9;
/// The share of that shading which shows through water.
const RELIEF_UNDER_WATER: f32 = 0.22;
/// How fast the sea darkens with depth, and how fast the pale colour of a shore goes.
const DARKENING: f32 = 2.2;
const SHALLOWS_FADE: f32 = 90.0;
/// Rivers are a little darker than their biome, so that thin ones show.
const RIVER_SHADOW: f32 = 0.12;
/// The greys of the lowest and the highest ground, where there are no biomes.
const LOW_GROUND: Color = [30.0; 3];
const HIGH_GROUND: Color = [250.0; 3];
const ENTITY_OPACITY: f32 = 0.8;

fn mix(from: Color, to: Color, share: f32) -> Color {
    [0, 1, 2].map(|channel| from[channel] + (to[channel] - from[channel]) * share.clamp(0.0, 1.0))
}

/// The tiles that shading `region` needs: one more sample on each side, where the world has one.
#[must_use]
pub fn with_margin(region: Region) -> Region {
    let mut wide = region;
    for axis in 0..2 {
        // At the ends of `i32` there is no further sample.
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
    let painter = Painter::new(reader.terrain(), region.stride);
    let wide = with_margin(region);
    let width = region.size[0];
    let margin = [0, 1].map(|axis| i64::from(wide.origin[axis] != region.origin[axis]));
    let band = Band { tiles, size: wide.size.map(i64::from), margin };
    let places = (0..region.size[1]).flat_map(|y| (0..width).map(move |x| [x, y].map(i64::from)));
    let mut pixels: Vec<_> = places.map(|place| painter.pixel(&band, place)).collect();
    if let Some(color) = painter.river
        && !reader.terrain().is_height_only()
    {
        rivers::draw(reader, region, &band, color, &mut pixels)?;
    }
    Ok(pixels.iter().map(|pixel| pixel.map(|channel| (channel + 0.5) as u8)).collect())
}

/// The tiles of a region and its margin.
struct Band<'a> {
    tiles: &'a [Tile],
    size: [i64; 2],
    margin: [i64; 2],
}

impl Band<'_> {
    /// The tile at a pixel of the region. Where there is no margin, the edge repeats.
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
            river: color("river").map(|river| mix(river, SHADOW, RIVER_SHADOW)),
            ice: terrain.id("sea_ice"),
            to_slope: terrain.height_scale() / (2.0 * stride) * EXAGGERATION * stride.sqrt().sqrt(),
            is_close: stride == 1.0,
        }
    }

    fn pixel(&self, band: &Band, [x, y]: [i64; 2]) -> Color {
        let tile = band.at([x, y]);
        // The slope each way, from the neighbours on both sides.
        let [dx, dy] = [[1, 0], [0, 1]]
            .map(|[i, j]| (band.at([x + i, y + j]).height - band.at([x - i, y - j]).height) * self.to_slope);
        // How much more the ground faces the sun than level ground does, so that plains keep their own colour.
        let light = (SUN[1] - dx * SUN[0] - dy * SUN[2]) / (1.0 + dx * dx + dy * dy).sqrt() - SUN[1];
        let shade = |color, strength: f32| {
            if light < 0.0 {
                mix(color, SHADOW, -light * SHADOW_STRENGTH * strength)
            } else {
                mix(color, SUNLIGHT, light * SUNLIGHT_STRENGTH * strength)
            }
        };
        let mut color = self.palette.biome(tile.biome).map(f32::from);
        let depth = tile.water_level - tile.height;
        if depth > 0.0 {
            // The open sea darkens smoothly with depth. Lakes and ice keep their biome's colour.
            if let Some([ocean, deep]) = self.sea.filter(|_| tile.water_level == 0.0 && tile.biome != self.ice) {
                color = mix(ocean, deep, depth * DARKENING);
            }
            return shade(mix(color, SHALLOWS, 0.5 / (1.0 + depth * SHALLOWS_FADE)), RELIEF_UNDER_WATER);
        }
        match (tile.biome, tile.item, tile.entity) {
            (None, ..) => color = mix(LOW_GROUND, HIGH_GROUND, 0.5 + 0.5 * tile.height),
            // Walls and paths are not shaded, so that they stand out.
            (_, Some(item), _) => return self.palette.thing(item).map(f32::from),
            // From afar, single trees would only be speckles.
            (_, _, Some(entity)) if self.is_close => {
                color = mix(color, self.palette.thing(entity).map(f32::from), ENTITY_OPACITY);
            }
            _ => {}
        }
        shade(color, 1.0)
    }
}
