//! Fills a buffer with a field or a tile. To fit the size budget, one body serves both: a tile has a period.

use super::derived::{is_tile, tile_copy};
use super::octaves::{Shape, weighted_mean};
use super::row::{RUN, RowSampler, Run};
use super::{CompatError, Field, Model, Noise, Sample, TileableField};

impl Noise {
    /// Bakes [`fbm2`](Self::fbm2) into the start of `out`, row by row.
    ///
    /// Like the original it steps by repeated addition, so chunks baked apart can differ from one large bake by 1e-13.
    ///
    /// # Errors
    /// Fails if `out` is too short or an option is not finite. `out` is then untouched.
    pub fn fill_field2<T: Sample>(&self, size: [u32; 2], field: &Field, out: &mut [T]) -> Result<(), CompatError> {
        self.bake(size, field, None, Shape::Plain, out)
    }

    /// Bakes layers of [`tileable2`](Self::tileable2) into the start of `out`, so that copies join edge to edge.
    ///
    /// # Errors
    /// Fails if `out` is too short, an option is not finite, or a period is not positive in every octave. `out` is
    /// then untouched.
    pub fn tileable_field2<T: Sample>(
        &self,
        size: [u32; 2],
        tile: &TileableField,
        out: &mut [T],
    ) -> Result<(), CompatError> {
        let &TileableField { period, model, scale, origin, octaves, normalize } = tile;
        let shape = match model {
            Model::Fbm => Shape::Plain,
            Model::Ridged => Shape::Ridged,
            Model::Billow => Shape::SignedBillow,
        };
        self.bake(size, &Field { scale, origin, octaves, normalize }, Some(period), shape, out)
    }

    fn bake<T: Sample>(
        &self,
        [width, height]: [u32; 2],
        field: &Field,
        period: Option<[f64; 2]>,
        shape: Shape,
        out: &mut [T],
    ) -> Result<(), CompatError> {
        check(field, period)?;
        let needed = u64::from(width) * u64::from(height);
        let got = out.len();
        let cells = usize::try_from(needed).ok().and_then(|cells| out.get_mut(..cells));
        let out = cells.ok_or(CompatError::ShortBuffer { needed, got })?;

        let sampler = RowSampler::new(self);
        let [mut x, mut y] = field.origin;
        let mut column = 0;
        let mut row = 0;
        let mut sums = [0.0; RUN];
        let mut rest = &mut *out;
        // One run of a row at a time.
        while !rest.is_empty() {
            // As in the original, a field steps by repeated addition, and a tile multiplies its index.
            let mut xs = [0.0; RUN];
            for (n, place) in xs.iter_mut().enumerate() {
                *place = period.map_or(x, |[period_x, _]| {
                    field.origin[0] + (f64::from(column) + n as f64) * (period_x / f64::from(width))
                });
                x += field.scale;
            }
            let run_y =
                period.map_or(y, |[_, period_y]| field.origin[1] + f64::from(row) * (period_y / f64::from(height)));

            // `rest` is never the shortest, but saying so spares the code of a panic.
            let len = ((width - column) as usize).min(RUN).min(rest.len());
            sum_octaves(&sampler, &xs, len, run_y, field, period, shape, &mut sums);
            let cells;
            (cells, rest) = rest.split_at_mut(len);
            cells.iter_mut().zip(&sums).for_each(|(cell, &value)| *cell = T::narrow(value));

            column += len as u32;
            if column == width {
                column = 0;
                row += 1;
                x = field.origin[0];
                y += field.scale;
            }
        }
        if field.normalize {
            normalize(out);
        }
        Ok(())
    }
}

fn check(field: &Field, period: Option<[f64; 2]>) -> Result<(), CompatError> {
    // A product with zero is NaN unless the number is finite, and one NaN spoils a sum. So each sum here tests several
    // numbers at once, in fewer bytes of wasm than `is_finite` takes.
    let Field { scale, origin: [x, y], octaves, .. } = field;
    let placement = scale * 0.0 + x * 0.0 + y * 0.0;
    let mut growth = octaves.lacunarity * 0.0 + octaves.gain * 0.0;
    let [width, height] = period.unwrap_or([1.0; 2]);
    let mut has_area = is_tile([width, height]);
    let total = octaves.each(if period.is_some() { *scale } else { 1.0 }, |frequency, _| {
        growth += frequency * 0.0;
        has_area &= is_tile([width * frequency.abs(), height * frequency.abs()]);
    });
    if placement.is_nan() {
        Err(CompatError::Placement)
    } else if (growth + total * 0.0).is_nan() {
        Err(CompatError::Octaves)
    } else if period.is_some() && !has_area {
        Err(CompatError::Period)
    } else {
        Ok(())
    }
}

/// Sums the octaves for the first `len` of `xs`.
#[expect(clippy::too_many_arguments, reason = "one body serves both bakes, to fit the size budget")]
fn sum_octaves(
    sampler: &RowSampler<'_>,
    xs: &Run,
    len: usize,
    y: f64,
    field: &Field,
    period: Option<[f64; 2]>,
    shape: Shape,
    sums: &mut Run,
) {
    *sums = [0.0; RUN];
    let mut values = [0.0; RUN];
    let mut copy_values = [0.0; RUN];
    // A field's scale is already in its coordinates.
    let first_frequency = if period.is_some() { field.scale } else { 1.0 };
    let total = field.octaves.each(first_frequency, |frequency, weight| {
        if let Some([period_x, period_y]) = period.map(|[x, y]| [x * frequency, y * frequency]) {
            // `Noise::tileable2`, for a whole run.
            values = [0.0; RUN];
            for copy in 0..4 {
                let (shift_y, weight_y) = tile_copy(y * frequency, period_y, copy & 2);
                let (shift_x, _) = tile_copy(0.0, period_x, copy & 1);
                sampler.sample(xs, len, [frequency, shift_x, y * frequency - shift_y], &mut copy_values);
                for n in 0..RUN {
                    let (_, weight_x) = tile_copy(xs[n] * frequency, period_x, copy & 1);
                    values[n] += copy_values[n] * weight_x * weight_y;
                }
            }
            values.iter_mut().for_each(|value| *value = shape.apply(*value / (period_x * period_y)));
        } else {
            sampler.sample(xs, len, [frequency, 0.0, y * frequency], &mut values);
        }
        sums.iter_mut().zip(&values).for_each(|(sum, value)| *sum += value * weight);
    });
    sums.iter_mut().for_each(|sum| *sum = weighted_mean(*sum, total));
}

/// Stretches the values over `0.0..=1.0`.
fn normalize<T: Sample>(cells: &mut [T]) {
    let mut low = f64::INFINITY;
    let mut high = f64::NEG_INFINITY;
    for &cell in &*cells {
        let value = cell.into();
        low = if value < low { value } else { low };
        high = if value > high { value } else { high };
    }
    let stretch = if high - low > 0.0 { 1.0 / (high - low) } else { 0.0 };
    cells.iter_mut().for_each(|cell| *cell = T::narrow(((*cell).into() - low) * stretch));
}
