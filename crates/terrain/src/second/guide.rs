//! A checked guide, and how it replaces a field.

use alloc::boxed::Box;
use alloc::format;

use lite_noise::recipe::Field;

use super::places::Places;
use crate::config::GuideFunction;
use crate::error::{check_option, check_size, mistake};
use crate::math::{clamp, lerp, per_axis, smoothstep};
use crate::{Guide, Picture, TerrainError};

const MAX_PICTURE_SIDE: usize = 16_384;

#[derive(Debug)]
enum Source {
    Recipe(Box<Field<2>>),
    Picture(Picture, [f32; 2]),
    Function(GuideFunction),
}

#[derive(Debug)]
pub(super) struct Director {
    source: Source,
    limits: [f32; 2],
}

impl Director {
    /// `greys` are the values of a picture's black and white, unless it has its own.
    pub(super) fn new(
        name: &str,
        guide: Option<&Guide>,
        seed: u64,
        greys: [f32; 2],
        limits: [f32; 2],
    ) -> Result<Option<Self>, TerrainError> {
        let path = format!("landscape.guides.{name}");
        let source = match guide {
            None => return Ok(None),
            Some(Guide::Function(function)) => Source::Function(function.clone()),
            Some(Guide::Recipe(recipe)) => {
                let wrong = |error| mistake(format_args!("{path}.recipe"), format_args!("is wrong: {error}"));
                Source::Recipe(recipe.build(seed).map_err(wrong)?.into())
            }
            Some(Guide::Picture(picture)) => {
                check_picture(&path, picture, limits)?;
                Source::Picture(picture.clone(), picture.range.unwrap_or(greys))
            }
        };
        Ok(Some(Self { source, limits }))
    }

    /// Replaces the landscape's own value at each place.
    pub(super) fn apply(&self, places: &Places<'_>, values: &mut [f32]) {
        let values = &mut values[..places.points.len()];
        match &self.source {
            Source::Recipe(field) => places.sample_field(field, values),
            Source::Picture(picture, range) => {
                for (value, &point) in values.iter_mut().zip(places.points) {
                    *value = sample_picture(picture, *range, point, *value);
                }
            }
            Source::Function(function) => {
                for (value, &point) in values.iter_mut().zip(places.points) {
                    *value = function.0(point, *value);
                }
            }
        }
        for value in values {
            *value = clamp(*value, self.limits[0], self.limits[1]);
        }
    }
}

fn check_picture(path: &str, picture: &Picture, limits: [f32; 2]) -> Result<(), TerrainError> {
    if let (Some(file), true) = (&picture.file, picture.pixels.is_empty()) {
        return Err(mistake(path, format_args!("names {file:?}, which has not been read; set its size and pixels")));
    }
    let [width, height] = check_size(path, picture.size.map(|side| side as usize), MAX_PICTURE_SIDE)?;
    if picture.pixels.len() != width * height {
        let problem = format_args!("has {} pixels; give it {width} times {height}", picture.pixels.len());
        return Err(mistake(path, problem));
    }
    check_option(format_args!("{path}.tiles_per_pixel"), picture.tiles_per_pixel, [0.25, 65_536.0])?;
    check_option(format_args!("{path}.fade"), picture.fade, [1.0, 1e6])?;
    for value in picture.range.into_iter().flatten() {
        check_option(format_args!("{path}.range"), value, limits)?;
    }
    if let Some(value) = picture.outside {
        check_option(format_args!("{path}.outside"), value, limits)?;
    }
    Ok(())
}

/// `natural` is the landscape's own value at the point.
fn sample_picture(picture: &Picture, range: [f32; 2], point: [f64; 2], natural: f32) -> f32 {
    // 1. Find how far the point lies beyond the edges.
    let offset = per_axis(|axis| point[axis] - f64::from(picture.center[axis]));
    let half = per_axis(|axis| 0.5 * f64::from(picture.size[axis]));
    let [x, y] = per_axis(|axis| (offset[axis].abs() - half[axis] * picture.tiles_per_pixel).max(0.0));
    let faded = libm::sqrt(x * x + y * y) / picture.fade;
    let outside = picture.outside.unwrap_or(natural);
    if faded >= 1.0 {
        return outside;
    }

    // 2. Blend four by four pixels. A linear blend would show each pixel's edges in the shading.
    let [(left, across), (top, down)] = per_axis(|axis| {
        let pixel = offset[axis] / picture.tiles_per_pixel + half[axis] - 0.5;
        let first = libm::floor(pixel);
        (first as i64 - 1, (pixel - first) as f32)
    });
    let held = |index: i64, axis: usize| index.clamp(0, i64::from(picture.size[axis]) - 1) as usize;
    let row = |y: i64| {
        let pixels = &picture.pixels[held(top + y, 1) * picture.size[0] as usize..];
        catmull_rom(|x| pixels[held(left + x, 0)].into(), across)
    };
    let grey = catmull_rom(row, down) / f32::from(u16::MAX);
    lerp(lerp(range[0], range[1], grey), outside, smoothstep(faded as f32))
}

/// The curve through four values, a share of the way from the second to the third.
#[inline]
fn catmull_rom(value: impl Fn(i64) -> f32, share: f32) -> f32 {
    let [a, b, c, d] = [value(0), value(1), value(2), value(3)];
    let cubic = 3.0 * (b - c) + d - a;
    let square = 2.0 * a - 5.0 * b + 4.0 * c - d;
    b + 0.5 * share * (c - a + share * (square + share * cubic))
}
