use anyhow::{Context, Result};
use lite_color::three::{self, Lut, LutStop};
use lite_color::{ColorSpace, Transfer, conversion_matrix};
use serde_json::{Value, from_value};

use super::{Conform, Tally};

pub(super) fn check(conform: &mut Conform) {
    conform.json("three/color.json", |file, tally| {
        definitions(file, tally)?;
        conversions(file, tally)
    });
    conform.json("three/lut.json", |file, tally| {
        list(&file["maps"])?.iter().try_for_each(|map| lut(map, &file["stops"], tally))
    });
}

fn list(value: &Value) -> Result<&Vec<Value>> {
    value.as_array().context("a list is missing")
}

fn space(name: &Value) -> Result<ColorSpace> {
    Ok(name.as_str().context("a space's name is missing")?.parse()?)
}

/// One case, within `tolerance` times the larger of 1 and each expected number.
fn near(tally: &mut Tally, label: &str, ours: &[f32], expected: &Value, tolerance: f64) -> Result<()> {
    let expected: Vec<f64> = from_value(expected.clone())?;
    let agree = |(&got, want): (&f32, &f64)| (f64::from(got) - want).abs() <= tolerance * want.abs().max(1.0);
    let ok = ours.len() == expected.len() && ours.iter().zip(&expected).all(agree);
    tally.check(ok, format_args!("{label}: got {ours:?}, expected {expected:?}"));
    Ok(())
}

fn definitions(file: &Value, tally: &mut Tally) -> Result<()> {
    for case in list(&file["spaces"])? {
        let space = space(&case["id"])?;
        let ours = space.definition().context("the space has no definition")?;
        let transfer = if ours.transfer == Transfer::Srgb { "srgb" } else { "linear" };
        tally.equal(format_args!("{space} transfer"), Some(transfer), case["transfer"].as_str());
        for (field, numbers) in [
            ("primaries", ours.primaries.as_flattened()),
            ("white_point", &ours.white_point),
            ("to_xyz", ours.to_xyz.as_flattened()),
            ("from_xyz", ours.from_xyz.as_flattened()),
            ("luminance", &ours.luminance),
        ] {
            tally.same_bits(format_args!("{space} {field}"), numbers, &from_value::<Vec<f64>>(case[field].clone())?);
        }
    }
    Ok(())
}

fn conversions(file: &Value, tally: &mut Tally) -> Result<()> {
    const TOLERANCE: f64 = 2e-6;
    for case in list(&file["transfer"])? {
        let x = from_value(case["x"].clone())?;
        let expected = Value::from([case["to_linear"].clone(), case["to_srgb"].clone()]);
        near(
            tally,
            &format!("transfer of {x}"),
            &[three::srgb_to_linear(x), three::linear_to_srgb(x)],
            &expected,
            TOLERANCE,
        )?;
    }
    let colors: Vec<[f32; 3]> = from_value(file["colors"].clone())?;
    for case in list(&file["convert"])? {
        let (source, target) = (space(&case["source"])?, space(&case["target"])?);
        for (index, &color) in colors.iter().enumerate() {
            let label = format!("{color:?} from {source:?} to {target:?}");
            near(tally, &label, &three::convert(color, source, target), &case["out"][index], TOLERANCE)?;
        }
    }
    for case in list(&file["conversion_matrix"])? {
        let (source, target) = (space(&case["source"])?, space(&case["target"])?);
        let label = format!("matrix from {source} to {target}");
        near(tally, &label, conversion_matrix(source, target)?.as_flattened(), &case["out"], TOLERANCE)?;
    }
    Ok(())
}

fn lut(map: &Value, all_stops: &Value, tally: &mut Tally) -> Result<()> {
    let (name, count): (String, u32) = (from_value(map["name"].clone())?, from_value(map["count"].clone())?);
    let stops: Vec<(f64, u32)> = from_value(all_stops[&name].clone())?;
    let stops: Vec<_> = stops.into_iter().map(|(position, color)| LutStop::new(position, color)).collect();
    let mut lut = if name == "custom" { Lut::from_stops(&stops, count)? } else { Lut::new(name.parse()?, count)? };
    lut.set_min(from_value(map["min"].clone())?).set_max(from_value(map["max"].clone())?);

    let label = format!("{name} {count}");
    tally.equal(format_args!("{label} stops"), lut.stops(), &stops);
    tally.equal(format_args!("{label} sample count"), lut.samples().len(), list(&map["samples"])?.len());
    for (index, sample) in lut.samples().iter().enumerate() {
        near(tally, &format!("{label} sample {index}"), sample, &map["samples"][index], 1e-6)?;
    }
    for (value, index) in from_value::<Vec<(f32, usize)>>(map["lookups"].clone())? {
        tally.equal(format_args!("{label} at {value}"), Some(&lut.color(value)?), lut.samples().get(index));
    }
    let canvas: Vec<u8> = lut.canvas_pixels().flatten().collect();
    tally.equal(format_args!("{label} canvas"), canvas, from_value(map["canvas"].clone())?);
    Ok(())
}
