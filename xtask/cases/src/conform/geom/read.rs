//! Shapes from the JSON of the vector files, and answers compared with it.

use std::fmt::Display;

use anyhow::{Context, Result};
use lite_geom::{Aabb, Capsule, Obb, Ray, Sphere, Triangle};
use serde_json::Value;

use crate::conform::Tally;

/// The cases of a list, each with a label.
pub(super) fn cases<'a>(file: &'a Value, list: &'a str) -> Result<impl Iterator<Item = (String, &'a Value)>> {
    let cases =
        file[list].as_array().filter(|cases| !cases.is_empty()).with_context(|| format!("no cases of {list}"))?;
    Ok(cases.iter().enumerate().map(move |(index, case)| (format!("{list} {index}"), case)))
}

/// Every number in a value, however its arrays nest.
pub(super) fn numbers(value: &Value) -> Vec<f64> {
    value
        .as_array()
        .map_or_else(|| value.as_f64().into_iter().collect(), |list| list.iter().flat_map(numbers).collect())
}

/// The numbers of these fields of an answer. A miss has none.
pub(super) fn fields(answer: &Value, names: &[&str]) -> Vec<f64> {
    names.iter().flat_map(|&name| numbers(&answer[name])).collect()
}

pub(super) fn floats(value: &Value) -> Vec<f32> {
    numbers(value).into_iter().map(|number| number as f32).collect()
}

pub(super) fn float(value: &Value) -> Result<f32> {
    Ok(value.as_f64().context("a number is missing")? as f32)
}

pub(super) fn rows<const WIDTH: usize>(value: &Value) -> Vec<[f32; WIDTH]> {
    floats(value).as_chunks().0.to_vec()
}

pub(super) fn matrix<const SIZE: usize>(value: &Value) -> Result<[[f32; SIZE]; SIZE]> {
    Ok(rows(value).as_slice().try_into()?)
}

pub(super) fn point(value: &Value) -> Result<[f32; 3]> {
    Ok(floats(value).as_slice().try_into()?)
}

pub(super) fn aabb(value: &Value) -> Result<Aabb> {
    Ok(Aabb::new(point(&value["min"])?, point(&value["max"])?)?)
}

pub(super) fn sphere(value: &Value) -> Result<Sphere> {
    Ok(Sphere::new(point(&value["center"])?, float(&value["radius"])?)?)
}

pub(super) fn capsule(value: &Value) -> Result<Capsule> {
    Ok(Capsule::new(point(&value["start"])?, point(&value["end"])?, float(&value["radius"])?)?)
}

pub(super) fn ray(value: &Value) -> Result<Ray> {
    Ok(Ray::new(point(&value["origin"])?, point(&value["direction"])?)?)
}

pub(super) fn triangle(value: &Value) -> Result<Triangle> {
    Ok(Triangle::new(matrix(value)?)?)
}

pub(super) fn obb(value: &Value) -> Result<Obb> {
    Ok(Obb::new(point(&value["center"])?, point(&value["half_size"])?, matrix(&value["rotation"])?)?)
}

pub(super) fn close(tally: &mut Tally, label: impl Display, ours: &[f32], expected: &[f64], tolerance: f64) {
    tally.close(label, &ours.iter().copied().map(f64::from).collect::<Vec<_>>(), expected, tolerance);
}

pub(super) fn same_truth(tally: &mut Tally, label: impl Display, ours: bool, expected: &Value) {
    tally.equal(label, Some(ours), expected.as_bool());
}
