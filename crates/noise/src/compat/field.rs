use lite_cpu::builders;

use super::derived::{blend, is_tile};
use super::octaves::{Shape, weighted_mean};
use super::row::{RUN, RowSampler, Run};
use super::{CompatError, Noise, Octaves};

/// The options of [`Noise::fill_field2`].
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Field {
    /// The distance between cells, 0.01 by default.
    pub scale: f64,
    /// Where the first cell lies.
    pub origin: [f64; 2],
    /// The layers.
    pub octaves: Octaves,
    /// Whether to stretch the values over `0.0..=1.0`. A flat field becomes all 0.
    pub normalize: bool,
}

/// The options of [`Noise::tileable_field2`].
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct TileableField {
    /// The extent of the tile in noise units.
    pub period: [f64; 2],
    /// The shape of each layer.
    pub model: Model,
    /// The frequency of the first layer, 1 by default.
    pub scale: f64,
    /// Where the first cell lies. As in the original, any but the default of zero opens the seam.
    pub origin: [f64; 2],
    /// The layers.
    pub octaves: Octaves,
    /// Whether to stretch the values over `0.0..=1.0`. A flat field becomes all 0.
    pub normalize: bool,
}

/// The shape of each layer of a [`TileableField`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Model {
    /// The noise itself.
    #[default]
    Fbm,
    /// `(1 - |noise|)²`.
    Ridged,
    /// `2 |noise| - 1`, where [`Noise::billow2`] has `|noise|`.
    Billow,
}

/// What a field can be stored as: `f32` or `f64`.
pub trait Sample: Copy + Into<f64> + sealed::Narrow {}
impl Sample for f32 {}
impl Sample for f64 {}

mod sealed {
    pub trait Narrow {
        fn narrow(value: f64) -> Self;
    }

    impl Narrow for f32 {
        #[inline]
        fn narrow(value: f64) -> Self {
            value as Self
        }
    }

    impl Narrow for f64 {
        #[inline]
        fn narrow(value: f64) -> Self {
            value
        }
    }
}

impl Default for Field {
    fn default() -> Self {
        Self { scale: 0.01, origin: [0.0; 2], octaves: Octaves::default(), normalize: false }
    }
}

impl Field {
    builders! {
        with_scale => scale: f64,
        with_origin => origin: [f64; 2],
        with_octaves => octaves: Octaves,
        with_normalize => normalize: bool,
    }
}

impl TileableField {
    /// A tile of `period`, which has no default.
    #[must_use]
    pub fn new(period: [f64; 2]) -> Self {
        Self { period, model: Model::Fbm, scale: 1.0, origin: [0.0; 2], octaves: Octaves::default(), normalize: false }
    }

    builders! {
        with_scale => scale: f64,
        with_origin => origin: [f64; 2],
        with_octaves => octaves: Octaves,
        with_model => model: Model,
        with_normalize => normalize: bool,
    }
}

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
            Model::Ridged => Shape::Ridge,
            Model::Billow => Shape::SignedFold,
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
        let (needed, got) = (u64::from(width) * u64::from(height), out.len());
        let cells = usize::try_from(needed).ok().and_then(|cells| out.get_mut(..cells));
        let out = cells.ok_or(CompatError::ShortBuffer { needed, got })?;

        let sampler = RowSampler::new(self);
        let [mut x, mut y] = field.origin;
        let (mut column, mut row, mut run) = (0, 0, [0.0; RUN]);
        let mut rest = &mut *out;
        while !rest.is_empty() {
            let mut xs = [0.0; RUN];
            for (n, place) in xs.iter_mut().enumerate() {
                *place = period
                    .map_or(x, |[px, _]| field.origin[0] + (f64::from(column) + n as f64) * (px / f64::from(width)));
                x += field.scale;
            }
            let place = period.map_or(y, |[_, py]| field.origin[1] + f64::from(row) * (py / f64::from(height)));
            let len = ((width - column) as usize).min(RUN).min(rest.len());
            layer(&sampler, &xs, len, place, field, period, shape, &mut run);
            let cells;
            (cells, rest) = rest.split_at_mut(len);
            cells.iter_mut().zip(&run).for_each(|(cell, &value)| *cell = T::narrow(value));
            column += len as u32;
            if column == width {
                (column, row, x, y) = (0, row + 1, field.origin[0], y + field.scale);
            }
        }
        if field.normalize {
            normalize(out);
        }
        Ok(())
    }
}

fn check(field: &Field, period: Option<[f64; 2]>) -> Result<(), CompatError> {
    // A product with zero is NaN unless the number is finite, and one NaN spoils a sum.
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
fn layer(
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
    let (mut values, mut copy_values) = ([0.0; RUN], [0.0; RUN]);
    let total = field.octaves.each(if period.is_some() { field.scale } else { 1.0 }, |f, weight| {
        if let Some([px, py]) = period.map(|[px, py]| [px * f, py * f]) {
            values = [0.0; RUN];
            for copy in 0..4 {
                let (shift_y, share_y) = blend(y * f, py, copy & 2);
                sampler.sample(xs, len, [f, blend(0.0, px, copy & 1).0, y * f - shift_y], &mut copy_values);
                for n in 0..RUN {
                    values[n] += copy_values[n] * blend(xs[n] * f, px, copy & 1).1 * share_y;
                }
            }
            values.iter_mut().for_each(|value| *value = shape.apply(*value / (px * py)));
        } else {
            sampler.sample(xs, len, [f, 0.0, y * f], &mut values);
        }
        sums.iter_mut().zip(&values).for_each(|(sum, value)| *sum += value * weight);
    });
    sums.iter_mut().for_each(|sum| *sum = weighted_mean(*sum, total));
}

fn normalize<T: Sample>(cells: &mut [T]) {
    let (mut low, mut high) = (f64::INFINITY, f64::NEG_INFINITY);
    for &cell in &*cells {
        let value = cell.into();
        low = if value < low { value } else { low };
        high = if value > high { value } else { high };
    }
    let stretch = if high - low > 0.0 { 1.0 / (high - low) } else { 0.0 };
    cells.iter_mut().for_each(|cell| *cell = T::narrow(((*cell).into() - low) * stretch));
}
