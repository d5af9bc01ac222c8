//! `sampler.json`.

use anyhow::{Result, bail};
use lite_geom::{Mesh, SamplerOptions, SeededRandom, SurfaceSampler, WeightAttribute};
use serde_json::Value;

use super::read::{cases, fields, floats, numbers, rows};
use crate::conform::Tally;

fn relatively_close(tally: &mut Tally, label: String, ours: &[f32], expected: &[f64]) {
    let agree = |(&ours, expected): (&f32, &f64)| (f64::from(ours) - expected).abs() <= 1e-5 * expected.abs().max(1.0);
    let ok = ours.len() == expected.len() && ours.iter().zip(expected).all(agree);
    tally.check(ok, format_args!("{label}: got {ours:?}, expected {expected:?}"));
}

pub(super) fn runs(file: &Value, tally: &mut Tally) -> Result<()> {
    for (label, run) in cases(file, "runs")? {
        let geometry = &run["geometry"];
        let [positions, normals, colors] = ["position", "normal", "color"].map(|name| rows(&geometry[name]));
        let (uvs, weights) = (rows(&geometry["uv"]), floats(&geometry["weight"]));
        let indices: Option<Vec<u32>> = serde_json::from_value(geometry["index"].clone())?;
        let mesh = indices
            .as_ref()
            .map_or_else(|| Mesh::unindexed(&positions), |indices| Mesh::indexed(&positions, indices))?;

        let mut options = SamplerOptions::default();
        options.normals = geometry.get("normal").map(|_| &normals[..]);
        options.colors = geometry.get("color").map(|_| &colors[..]);
        options.uvs = geometry.get("uv").map(|_| &uvs[..]);
        options.weight_attribute = match run["weight_attribute"].as_str() {
            None => None,
            Some("weight") => Some(WeightAttribute::Values(&weights)),
            Some("color") => Some(WeightAttribute::Color),
            Some(other) => bail!("{label} is weighed by {other}, which this check does not read"),
        };
        let sampler = SurfaceSampler::new(&mesh, options)?;
        relatively_close(tally, format!("{label}, totals"), sampler.cumulative_weights(), &numbers(&run["cumulative"]));

        let mut random = SeededRandom::new(serde_json::from_value(run["seed"].clone())?);
        for (name, expected) in cases(run, "samples")? {
            let sample = sampler.sample(&mut random);
            let (color, uv) = (sample.color.as_slice().as_flattened(), sample.uv.as_slice().as_flattened());
            let ours = [&[sample.triangle as f32][..], &sample.position, &sample.normal, color, uv].concat();
            let expected = fields(expected, &["triangle", "position", "normal", "color", "uv"]);
            relatively_close(tally, format!("{label}, {name}"), &ours, &expected);
        }
    }
    Ok(())
}

/// The sampler's own copy of the generator, against `random.json`.
pub(super) fn streams(file: &Value, tally: &mut Tally) -> Result<()> {
    for (label, stream) in cases(file, "streams")? {
        let mut random = SeededRandom::new(serde_json::from_value(stream["seed"].clone())?);
        let (mut draws, first) = (std::iter::repeat_with(|| f64::from(random.next_u32())), numbers(&stream["u32"]));
        tally.equal(&label, &draws.by_ref().take(first.len()).collect::<Vec<_>>(), &first);
        tally.equal(label, draws.nth(999_999 - first.len()), stream["millionth_u32"].as_f64());
    }
    Ok(())
}
