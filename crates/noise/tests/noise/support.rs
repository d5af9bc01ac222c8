use std::array::from_fn;

use lite_noise::{CellValue, Fractal, Kind, Metric, Noise, NoiseOptions, Region, Warp};

/// Knuth's 64-bit linear congruential generator.
pub(crate) struct Random(pub(crate) u64);

impl Random {
    pub(crate) fn unit(&mut self) -> f64 {
        self.0 = self.0.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1_442_695_040_888_963_407);
        (self.0 >> 11) as f64 / (1_u64 << 53) as f64
    }

    pub(crate) fn below(&mut self, limit: u32) -> u32 {
        (self.unit() * f64::from(limit)) as u32
    }

    pub(crate) fn points<const D: usize>(&mut self, count: usize, reach: f64) -> Vec<[f64; D]> {
        (0..count).map(|_| from_fn(|_| (2.0 * self.unit() - 1.0) * reach)).collect()
    }
}

/// Every kind that `D` dimensions have, with its default options.
pub(crate) fn plain_kinds<const D: usize>() -> Vec<NoiseOptions> {
    Kind::ALL.iter().filter(|&&kind| D < 4 || kind == Kind::Simplex).copied().map(NoiseOptions::new).collect()
}

/// Those that have a slope everywhere and lie within -1 and 1. A new kind must be smooth, or be excused here.
pub(crate) fn smooth_kinds<const D: usize>() -> Vec<NoiseOptions> {
    plain_kinds::<D>().into_iter().filter(|options| options.kind != Kind::Cellular).collect()
}

/// Cellular noise with every value and metric.
pub(crate) fn cellular_kinds() -> impl Iterator<Item = NoiseOptions> {
    Metric::ALL.iter().flat_map(|&metric| {
        let options = NoiseOptions::new(Kind::Cellular).with_metric(metric);
        CellValue::ALL.iter().map(move |&value| options.with_cell_value(value))
    })
}

/// Every noise of one octave that `D` dimensions have.
pub(crate) fn kinds<const D: usize>() -> Vec<NoiseOptions> {
    smooth_kinds::<D>().into_iter().chain(cellular_kinds().filter(|_| D < 4)).collect()
}

/// Every kind alone, under every fractal, warped, and periodic.
pub(crate) fn varieties<const D: usize>() -> Vec<NoiseOptions> {
    let vary = |kind: NoiseOptions| {
        let layered = kind.with_frequency(0.07).with_octaves(3).with_lacunarity(3.1);
        [
            kind,
            kind.with_frequency(1.3),
            layered,
            layered.with_fractal(Fractal::Ridged),
            layered.with_fractal(Fractal::Billow),
            layered.with_fractal(Fractal::SlopeDamped),
            layered.with_warp(Warp::default().with_octaves(2)),
            layered.with_period([40.0, 7.0, 0.0, 12.5]),
        ]
    };
    kinds::<D>().into_iter().flat_map(vary).collect()
}

pub(crate) fn fill<const D: usize>(noise: &Noise<D>, grid: Region<D>) -> Vec<f32> {
    let mut values = vec![f32::NAN; grid.size.iter().product::<u32>() as usize];
    noise.fill(grid, &mut values).unwrap();
    values
}

pub(crate) fn sample_all<const D: usize>(noise: &Noise<D>, points: &[[f64; D]]) -> Vec<f32> {
    let mut values = vec![f32::NAN; points.len()];
    noise.sample_slice(points, &mut values).unwrap();
    values
}

/// A grid's points, in the order of its buffer.
pub(crate) fn places<const D: usize>(grid: Region<D>) -> impl Iterator<Item = [i64; D]> {
    (0..grid.size.iter().product()).map(move |mut index: u32| {
        from_fn(|axis| {
            let along = index % grid.size[axis];
            index /= grid.size[axis];
            grid.origin[axis] + i64::from(along) * i64::from(grid.stride)
        })
    })
}

pub(crate) fn bits(values: &[f32]) -> Vec<u32> {
    values.iter().map(|value| value.to_bits()).collect()
}

pub(crate) fn mean(values: impl ExactSizeIterator<Item = f32>) -> f64 {
    let count = values.len() as f64;
    values.map(f64::from).sum::<f64>() / count
}

pub(crate) fn covariance(a: &[f32], b: &[f32]) -> f64 {
    mean(a.iter().zip(b).map(|(a, b)| a * b)) - mean(a.iter().copied()) * mean(b.iter().copied())
}

pub(crate) fn deviation(values: &[f32]) -> f64 {
    covariance(values, values).sqrt()
}

pub(crate) fn correlation(a: &[f32], b: &[f32]) -> f64 {
    covariance(a, b) / (deviation(a) * deviation(b))
}

/// Declares a test that runs a law for each of the given numbers of dimensions.
macro_rules! law {
    (fn $name:ident<$D:ident in $($dimensions:literal),*>() $body:block) => {
        #[test]
        fn $name() {
            fn holds<const $D: usize>() $body
            $(holds::<$dimensions>();)*
        }
    };
}
pub(crate) use law;
