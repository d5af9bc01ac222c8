//! Noise.

use std::array::from_fn;

use lite_noise::recipe::{Field, Recipe};
use lite_noise::{Noise, NoiseOptions};

use crate::pointers::{given, grouped, hand_over, slice, slice_mut};
use crate::region::LiteRegion;
use crate::status::{Failure, LiteStatus, Outcome, guard};
use crate::text::Text;

/// A noise or a recipe, of two to four dimensions. Threads may share one.
pub(crate) struct LiteNoise(Box<dyn Sampler>);

/// What a noise and a recipe of any dimensions have in common.
trait Sampler {
    fn bounds(&self) -> [f32; 2];
    fn point(&self, point: [f64; 4]) -> f32;
    fn points(&self, coordinates: &[f64], out: &mut [f32]) -> Outcome;
    fn grid(&self, region: &LiteRegion, out: &mut [f32]) -> Outcome;
}

macro_rules! samplers {
    ($($type:ident)*) => {$(
        impl<const D: usize> Sampler for $type<D> {
            fn bounds(&self) -> [f32; 2] {
                self.range()
            }

            fn point(&self, point: [f64; 4]) -> f32 {
                self.sample::<f64>(from_fn(|axis| point[axis]))
            }

            fn points(&self, coordinates: &[f64], out: &mut [f32]) -> Outcome {
                Ok(self.sample_slice(grouped(coordinates, "coordinates")?, out)?)
            }

            fn grid(&self, region: &LiteRegion, out: &mut [f32]) -> Outcome {
                Ok(self.fill(region.of_noise(), out)?)
            }
        }
    )*};
}
samplers!(Noise Field);

fn bad_dimensions(dimensions: u32) -> Failure {
    Failure::value(format_args!("`dimensions` is {dimensions}; use 2, 3 or 4"))
}

/// Makes a noise of 2, 3 or 4 `dimensions`. `options` are those of a recipe's `noise` node, or null.
#[unsafe(no_mangle)]
extern "C" fn lite_noise_new(
    seed: u64,
    dimensions: u32,
    options: Text,
    out: Option<&mut *mut LiteNoise>,
) -> LiteStatus {
    guard(|| {
        hand_over(out, || {
            let options: NoiseOptions = options.read("the noise's options")?.unwrap_or_default();
            Ok(LiteNoise(match dimensions {
                2 => Box::new(Noise::<2>::new(seed, options)?),
                3 => Box::new(Noise::<3>::new(seed, options)?),
                4 => Box::new(Noise::<4>::new(seed, options)?),
                _ => return Err(bad_dimensions(dimensions)),
            }))
        })
    })
}

/// Makes a noise from a recipe, as `lite noise --recipe` reads it.
#[unsafe(no_mangle)]
extern "C" fn lite_noise_from_recipe(
    seed: u64,
    dimensions: u32,
    recipe: Text,
    out: Option<&mut *mut LiteNoise>,
) -> LiteStatus {
    guard(|| {
        hand_over(out, || {
            let recipe: Recipe = recipe.require("the recipe")?;
            Ok(LiteNoise(match dimensions {
                2 => Box::new(recipe.build::<2>(seed)?),
                3 => Box::new(recipe.build::<3>(seed)?),
                4 => Box::new(recipe.build::<4>(seed)?),
                _ => return Err(bad_dimensions(dimensions)),
            }))
        })
    })
}

/// Frees a noise.
#[unsafe(no_mangle)]
extern "C" fn lite_noise_free(noise: Option<Box<LiteNoise>>) {
    drop(noise);
}

/// The bounds of its values.
#[unsafe(no_mangle)]
extern "C" fn lite_noise_range(noise: Option<&LiteNoise>, min: Option<&mut f32>, max: Option<&mut f32>) -> LiteStatus {
    guard(|| {
        let min = given(min, "min")?;
        let max = given(max, "max")?;
        [*min, *max] = given(noise, "noise")?.0.bounds();
        Ok(())
    })
}

/// The value at a point. Coordinates that the noise does not have are ignored.
#[unsafe(no_mangle)]
extern "C" fn lite_noise_sample(
    noise: Option<&LiteNoise>,
    x: f64,
    y: f64,
    z: f64,
    w: f64,
    out: Option<&mut f32>,
) -> LiteStatus {
    guard(|| {
        *given(out, "out")? = given(noise, "noise")?.0.point([x, y, z, w]);
        Ok(())
    })
}

/// The values at many points. `coordinates` has one for each dimension of each point.
#[unsafe(no_mangle)]
unsafe extern "C" fn lite_noise_sample_many(
    noise: Option<&LiteNoise>,
    coordinates: *const f64,
    coordinates_length: usize,
    out: *mut f32,
    out_length: usize,
) -> LiteStatus {
    guard(|| {
        // SAFETY: the caller promises these lengths.
        let coordinates = unsafe { slice(coordinates, coordinates_length, "coordinates") }?;
        // SAFETY: as above.
        let out = unsafe { slice_mut(out, out_length, "out") }?;
        given(noise, "noise")?.0.points(coordinates, out)
    })
}

/// Fills a grid, which is the fastest way to sample. `out` has exactly one value for each sample.
#[unsafe(no_mangle)]
unsafe extern "C" fn lite_noise_fill(
    noise: Option<&LiteNoise>,
    region: Option<&LiteRegion>,
    out: *mut f32,
    length: usize,
) -> LiteStatus {
    guard(|| {
        // SAFETY: the caller promises this length.
        let out = unsafe { slice_mut(out, length, "out") }?;
        given(noise, "noise")?.0.grid(given(region, "region")?, out)
    })
}
