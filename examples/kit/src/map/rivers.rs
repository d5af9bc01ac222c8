//! Rivers as lines, since the samples of a distant view would show only dots of them.

use anyhow::Result;
use lite_terrain::{Reader, Region};

use super::{Band, Color, mix};

/// Beyond this stride, listing every river would take longer than the map is worth.
const MAX_STRIDE: u32 = 128;
/// A river this many pixels outside the region can still touch it.
const MARGIN: u32 = 2;
/// In pixels. A thinner river is left out, and one under a pixel is drawn a pixel wide but faint.
const MIN_THICKNESS: f64 = 0.12;
const MAX_THICKNESS: f64 = 1.8;

pub(super) fn draw(reader: &mut Reader, region: Region, band: &Band, color: Color, pixels: &mut [Color]) -> Result<()> {
    // In the closest view the tiles themselves show the rivers.
    if !(2..=MAX_STRIDE).contains(&region.stride) {
        return Ok(());
    }
    let terrain = reader.terrain().clone();
    let stride = f64::from(region.stride);
    let size = region.size.map(i64::from);

    // 1. Find how much of each pixel is covered. Keeping the greatest share stops joints from being drawn twice.
    let mut coverage = vec![0.0_f32; pixels.len()];
    reader.rivers(with_margin(region), |reach| {
        // Lines shrink only with the root of the stride, so large rivers stay in sight while brooks drop out.
        let thickness = (f64::from(reach.width) - 0.5 * stride.sqrt()) * 0.9 / stride.sqrt();
        if thickness < MIN_THICKNESS {
            return;
        }
        let to_pixel = |place: [f64; 2]| [0, 1].map(|axis| (place[axis] - f64::from(region.origin[axis])) / stride);
        for &[from, to] in terrain.course(&reach).map(to_pixel).array_windows() {
            cover_segment(from, to, thickness, size, &mut coverage);
        }
    })?;

    // 2. Blend them in, but not over lakes or the sea.
    for ((pixel, share), index) in pixels.iter_mut().zip(coverage).zip(0..) {
        let tile = band.at([index % size[0], index / size[0]]);
        if tile.water_level == tile.height {
            *pixel = mix(*pixel, color, share);
        }
    }
    Ok(())
}

/// The region and [`MARGIN`] around it, unless that would pass the end of the world.
fn with_margin(region: Region) -> Region {
    let origin = region.origin.map(|at| at.saturating_sub_unsigned(MARGIN * region.stride));
    let wide = Region::new(origin, region.size.map(|side| side + 2 * MARGIN)).with_stride(region.stride);
    if wide.check().is_ok() { wide } else { region }
}

/// Raises the coverage of the pixels along a line with soft edges.
fn cover_segment(from: [f64; 2], to: [f64; 2], thickness: f64, size: [i64; 2], coverage: &mut [f32]) {
    let radius = 0.5 * thickness.clamp(1.0, MAX_THICKNESS);
    let opacity = thickness.min(1.0);
    // The segment's box, widened by more than the largest radius and its soft edge.
    let [columns, rows] = [0, 1].map(|axis| {
        let first = (from[axis].min(to[axis]) - 1.5) as i64;
        let end = (from[axis].max(to[axis]) + 2.5) as i64;
        first.max(0)..end.min(size[axis])
    });
    for y in rows {
        for x in columns.clone() {
            let share = (radius + 0.5 - distance([x as f64, y as f64], from, to)).min(1.0) * opacity;
            let covered = &mut coverage[(y * size[0] + x) as usize];
            *covered = covered.max(share as f32);
        }
    }
}

/// From a point to a line segment.
fn distance(point: [f64; 2], from: [f64; 2], to: [f64; 2]) -> f64 {
    let [x, y] = [0, 1].map(|axis| point[axis] - from[axis]);
    let [run_x, run_y] = [0, 1].map(|axis| to[axis] - from[axis]);
    // The tiny term keeps a segment of no length from dividing by zero.
    let along = ((x * run_x + y * run_y) / (run_x * run_x + run_y * run_y + 1e-12)).clamp(0.0, 1.0);
    ((x - along * run_x).powi(2) + (y - along * run_y).powi(2)).sqrt()
}
