//! What a read copies out of a world. It travels in *parts*, each in a buffer of its own, so that the largest world
//! of a device's limits also fits its buffers.

use std::ops::Range;

use lite_automata::Rect;
use lite_automata::backend::Plane;

use crate::GpuWorld;
use crate::device::{extent, padded_row, rows_of};
use crate::grid::layer_of;

/// The part that has the world's buffers, end to end.
pub(super) const BUFFERS: usize = 0;
pub(super) const CELLS: usize = 1;
/// Each plane has a part after those.
const FIRST_PLANE: usize = 2;
pub(super) const PARTS: usize = FIRST_PLANE + Plane::COUNT;

pub(super) const fn part_of(plane: Plane) -> usize {
    FIRST_PLANE + plane as usize
}

/// Some bytes of a buffer.
pub(super) struct Section<'a> {
    pub(super) buffer: &'a wgpu::Buffer,
    pub(super) bytes: Range<u64>,
}

impl<'a> Section<'a> {
    pub(super) fn whole(buffer: &'a wgpu::Buffer) -> Self {
        Self { buffer, bytes: 0..buffer.size() }
    }

    const fn length(&self) -> u64 {
        self.bytes.end - self.bytes.start
    }
}

pub(super) struct Copies<'a> {
    pub(super) world: &'a GpuWorld,
    pub(super) buffers: &'a [Section<'a>],
    /// The cells to read, which must be in the world.
    pub(super) rect: Option<Rect>,
    /// The planes to read there, where they are on.
    pub(super) planes: &'a [Plane],
}

impl Copies<'_> {
    /// The bytes of each part, or 0 for one that is not used.
    pub(super) fn sizes(&self) -> [u64; PARTS] {
        let mut sizes = [0; PARTS];
        sizes[BUFFERS] = self.buffers.iter().map(Section::length).sum();
        if let Some(Rect { size: [width, height], .. }) = self.rect {
            sizes[CELLS] = u64::from(padded_row(width)) * u64::from(height);
            for &plane in self.planes.iter().filter(|plane| plane.is_on(self.world.options())) {
                sizes[part_of(plane)] = sizes[CELLS];
            }
        }
        sizes
    }

    /// Records the copy of one part into `target`.
    pub(super) fn record(&self, encoder: &mut wgpu::CommandEncoder, part: usize, target: &wgpu::Buffer) {
        if part == BUFFERS {
            let mut offset = 0;
            for section in self.buffers {
                encoder.copy_buffer_to_buffer(section.buffer, section.bytes.start, target, offset, section.length());
                offset += section.length();
            }
            return;
        }
        let Some(rect) = self.rect else { return };
        let grid = self.world.grid();
        let origin = rect.origin.map(i32::cast_unsigned);
        let source = if part == CELLS {
            grid.cells.at(origin, 0)
        } else {
            let Some(layer) = layer_of(Plane::ALL[part - FIRST_PLANE], self.world.options()) else { return };
            grid.planes.at(origin, layer)
        };
        let rows = wgpu::TexelCopyBufferInfo { buffer: target, layout: rows_of(padded_row(rect.size[0])) };
        encoder.copy_texture_to_buffer(source, rows, extent(rect.size));
    }
}
