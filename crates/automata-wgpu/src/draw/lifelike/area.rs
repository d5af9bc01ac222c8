//! The part of the world for which light and the looks of fluids are worked out.

use crate::shared_struct::shared_struct;
use crate::{Camera, Lighting};

/// In texels, as in `area.wgsl`.
const MARGIN: f64 = 80.0;
/// The most texels along a side. The cascades of such an area just fit the 2,048 texels of WebGL2's textures.
const MAX_SIDE: u32 = 1024;
/// The texels between two probes of the coarse solution. An area starts and ends on one.
const ALIGNMENT: u32 = 4;

shared_struct! {
    /// `area.wgsl` says what the fields mean.
    pub(crate) struct Area {
        origin: [u32; 2],
        pub(super) size: [u32; 2],
        seen_low: [f32; 2],
        seen_high: [f32; 2],
        pub(super) sky: [f32; 3],
        block: u32,
        strength: f32,
        pub(super) bounce: f32,
        lamp_count: u32,
        padding: u32,
    }
}

impl Area {
    /// What `camera` sees of a world of `size`, and a margin. It is never empty, even if the camera looks elsewhere.
    pub(super) fn new(camera: Camera, size: [u32; 2], lighting: Lighting, lamp_count: u32) -> Self {
        let span = camera.viewport.map(|pixels| f64::from(pixels) / f64::from(camera.zoom));
        // The block follows from the zoom alone, so that it does not change as the camera pans.
        let mut block = lighting.block;
        while (0..2).any(|axis| most_texels(span[axis], size[axis], block) > MAX_SIDE) {
            block *= 2;
        }
        let mut area = Self {
            sky: lighting.sky,
            block,
            strength: lighting.light,
            bounce: lighting.bounce,
            lamp_count,
            ..bytemuck::Zeroable::zeroed()
        };
        for axis in 0..2 {
            let world = texels_of(size[axis], block);
            let length = most_texels(span[axis], size[axis], block);
            let low = (camera.corner()[axis] / f64::from(block)).floor();
            let high = low + (span[axis] / f64::from(block)).ceil() + 1.0;
            // At the edge of the world it slides inward and keeps its size, so that panning takes no new memory.
            let origin = (low - MARGIN).clamp(0.0, f64::from(world - length)) as u32 / ALIGNMENT * ALIGNMENT;
            let in_area = |texels: f64| (texels - f64::from(origin)).clamp(0.0, f64::from(length)) as f32;
            area.origin[axis] = origin;
            area.size[axis] = length;
            area.seen_low[axis] = in_area(low);
            area.seen_high[axis] = in_area(high);
        }
        area
    }
}

fn texels_of(cells: u32, block: u32) -> u32 {
    cells.div_ceil(block).next_multiple_of(ALIGNMENT)
}

/// The length of an area that holds `span` cells and both margins, wherever they lie in a world of `cells`.
fn most_texels(span: f64, cells: u32, block: u32) -> u32 {
    let wanted = (span / f64::from(block)).ceil() + 1.0 + 2.0 * MARGIN + f64::from(ALIGNMENT);
    (wanted.min(f64::from(texels_of(cells, block))) as u32).next_multiple_of(ALIGNMENT)
}
