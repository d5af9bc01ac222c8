//! Cellular noise on a grid: rows that lie in one cell share a search.

use fearless_simd::prelude::*;

use super::tile::{Columns, Tile, Walker};
use crate::kernels::Cells;
use crate::lanes::{Lanes, vectors};
use crate::{CellValue, Metric};

const ROWS: usize = 8;

impl Walker for Cells {
    #[inline(always)]
    fn walk<S: Simd, const D: usize>(self, simd: S, tile: &Tile<'_>, _: &mut Columns, out: &mut [f32]) {
        let usual = Self { value: CellValue::Nearest, metric: Metric::Euclidean, ..self };
        let fractions = &tile.spots[1].fractions.0;
        for z in 0..tile.size[2] {
            let mut y = 0;
            while y < tile.size[1] {
                // A period or a long stride can return to a cell lower down, so the heights are checked to rise.
                let run = &fractions[y..tile.run_end(1, y).min(y + ROWS)];
                let rows = 1 + run.windows(2).take_while(|pair| pair[0] <= pair[1]).count();
                match rows {
                    1 => self.add_rows::<S, D, 1>(simd, tile, [y, z], rows, out),
                    _ if self == usual => usual.add_rows::<S, D, ROWS>(simd, tile, [y, z], rows, out),
                    _ => self.add_rows::<S, D, ROWS>(simd, tile, [y, z], rows, out),
                }
                y += rows;
            }
        }
    }
}

impl Cells {
    #[inline(always)]
    fn add_rows<S: Simd, const D: usize, const R: usize>(
        self,
        simd: S,
        tile: &Tile<'_>,
        [y, z]: [usize; 2],
        rows: usize,
        out: &mut [f32],
    ) {
        let ([xs, ys, zs, _], gain) = (tile.spots, tile.gain(1.0));
        let (y_spot, z_spot) = (ys.splat(simd, y), zs.splat(simd, z));
        let mut heights = [y_spot.fraction; R];
        for (row, height) in heights.iter_mut().enumerate() {
            *height = simd.float(ys.fractions.0[y + row.min(rows - 1)]);
        }
        for n in 0..vectors::<S>(tile.size[0]) {
            let values = self.search::<S, D, R>(simd, &tile.layer, [xs.at(simd, n), y_spot, z_spot, z_spot], &heights);
            for (row, &value) in values.iter().enumerate().take(rows) {
                tile.add_vector(simd, value * gain, &mut tile.row(y + row, z, out)[n * S::f32s::LEN..]);
            }
        }
    }
}
