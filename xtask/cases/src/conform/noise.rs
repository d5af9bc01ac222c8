use anyhow::{Context, Result, bail};
use lite_noise::compat::{Field, Model, Noise, Octaves, Sample, TileableField};
use serde_json::{Value, from_value};

use super::{Conform, Tally};
use crate::noise_published;

pub(super) fn check(conform: &mut Conform) {
    super::noise_three::check(conform);
    conform.json("lite-noise.json", |file, tally| {
        for seed in from_value::<Vec<i32>>(file["seeds"].clone())? {
            let (noise, seed) = (Noise::new(seed as u32), seed.to_string());
            let permutation: Vec<u8> = from_value(file["permutation"][&seed].clone())?;
            tally.equal(format_args!("permutation of {seed}"), &noise.permutation()[..], &permutation);
            check_hashes(&noise, &seed, &file["goldens"][&seed], tally)?;
            for (name, function) in file["functions"].as_object().context("no functions")? {
                for (n, input) in from_value::<Vec<Vec<f64>>>(function["inputs"].clone())?.iter().enumerate() {
                    let expected = numbers(&function["outputs"][&seed][n])?;
                    tally.same_bits(
                        format_args!("{name}{input:?}, seed {seed}"),
                        &call(&noise, name, input)?,
                        &expected,
                    );
                }
            }
            for (n, field) in file["fields"].as_array().context("no fields")?.iter().enumerate() {
                let ours =
                    if field["storage"] == "f32" { bake::<f32>(&noise, field) } else { bake::<f64>(&noise, field) };
                tally.same_bits(format_args!("field {n}, seed {seed}"), &ours?, &numbers(&field["outputs"][&seed])?);
            }
        }
        Ok(())
    });
}

fn check_hashes(noise: &Noise, seed: &str, hashes: &Value, tally: &mut Tally) -> Result<()> {
    for (name, values) in noise_published::fields(noise) {
        let bytes = values.iter().flat_map(|value| value.to_le_bytes());
        let standard = bytes.fold(0x811C_9DC5_u32, |hash, byte| (hash ^ u32::from(byte)).wrapping_mul(16_777_619));
        let ours = [noise_published::hash(&values), standard].map(|hash| format!("{hash:08x}"));
        tally.equal(format_args!("hashes of {name}, seed {seed}"), ours, from_value(hashes[name].clone())?);
    }
    Ok(())
}

fn numbers(value: &Value) -> Result<Vec<f64>> {
    Ok(value.as_f64().map_or_else(|| from_value(value.clone()), |number| Ok(vec![number]))?)
}

fn octaves(count: f64, lacunarity: f64, gain: f64) -> Octaves {
    Octaves::default().with_count(count as u8).with_lacunarity(lacunarity).with_gain(gain)
}

fn call(noise: &Noise, name: &str, input: &[f64]) -> Result<Vec<f64>> {
    Ok(match (name, input) {
        ("simplex2", &[x, y]) => vec![noise.simplex2([x, y])],
        ("simplex3", &[x, y, z]) => vec![noise.simplex3([x, y, z])],
        ("fbm2", &[x, y, n, lacunarity, gain]) => vec![noise.fbm2([x, y], octaves(n, lacunarity, gain))],
        ("fbm3", &[x, y, z, n, lacunarity, gain]) => vec![noise.fbm3([x, y, z], octaves(n, lacunarity, gain))],
        ("ridged2", &[x, y, n, lacunarity, gain]) => vec![noise.ridged2([x, y], octaves(n, lacunarity, gain))],
        ("billow2", &[x, y, n, lacunarity, gain]) => vec![noise.billow2([x, y], octaves(n, lacunarity, gain))],
        ("noiseLoop", &[angle, radius]) => vec![noise.noise_loop(angle, radius)],
        ("tileable2", &[x, y, width, height]) => vec![noise.tileable2([x, y], [width, height])?],
        ("curl2", &[x, y]) => noise.curl2([x, y]).into(),
        ("curl3", &[x, y, z]) => noise.curl3([x, y, z]).into(),
        ("warp2", &[x, y, strength]) => noise.warp2([x, y], strength).into(),
        _ => bail!("no function {name} takes {} numbers", input.len()),
    })
}

/// An absent option keeps our default, so the defaults are checked too.
fn bake<T: Sample + Default>(noise: &Noise, field: &Value) -> Result<Vec<f64>> {
    let size: [u32; 2] = [from_value(field["w"].clone())?, from_value(field["h"].clone())?];
    let options = &field["options"];
    let number = |name: &str, default: f64| options[name].as_f64().unwrap_or(default);
    let usual = Octaves::default();
    let layers = octaves(
        number("octaves", usual.count.into()),
        number("lacunarity", usual.lacunarity),
        number("gain", usual.gain),
    );
    let (origin, normalize) = ([number("ox", 0.0), number("oy", 0.0)], options["normalize"] == true);

    let mut cells = vec![T::default(); size[0] as usize * size[1] as usize];
    if field["function"] == "fillField2" {
        let plain = Field::default().with_origin(origin).with_octaves(layers).with_normalize(normalize);
        noise.fill_field2(size, &plain.with_scale(number("scale", plain.scale)), &mut cells)?;
    } else {
        let model = match options["model"].as_str() {
            None | Some("fbm") => Model::Fbm,
            Some("ridged") => Model::Ridged,
            Some("billow") => Model::Billow,
            Some(other) => bail!("no model is called {other}"),
        };
        let tile = TileableField::new([number("periodX", 0.0), number("periodY", 0.0)]).with_model(model);
        let tile = tile.with_origin(origin).with_octaves(layers).with_normalize(normalize);
        noise.tileable_field2(size, &tile.with_scale(number("scale", tile.scale)), &mut cells)?;
    }
    Ok(cells.into_iter().map(Into::into).collect())
}
