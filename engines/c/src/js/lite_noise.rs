//! The calls of `@zakkster/lite-noise`. Its tables are never freed by hand, so a handle here is never null.

use lite_noise::compat::{Field, Model, Noise, Octaves, Sample, TileableField};

use crate::pointers::{hand_over, slice_mut};
use crate::status::{LiteStatus, Outcome, guard};

/// The options of both bakes. JavaScript writes them as one array of doubles.
#[repr(C)]
struct Bake {
    /// 0 for a plain field, and 1 to 3 for a tile of fbm, ridged or billow noise.
    kind: f64,
    scale: f64,
    origin: [f64; 2],
    octaves: f64,
    lacunarity: f64,
    gain: f64,
    normalize: f64,
    period: [f64; 2],
}

fn octaves(count: u32, lacunarity: f64, gain: f64) -> Octaves {
    // JavaScript has checked the count.
    Octaves::default().with_count(count as u8).with_lacunarity(lacunarity).with_gain(gain)
}

#[unsafe(no_mangle)]
extern "C" fn lite_js_table_new(seed: u32, out: Option<&mut *mut Noise>) -> LiteStatus {
    guard(|| hand_over(out, || Ok(Noise::new(seed))))
}

#[unsafe(no_mangle)]
extern "C" fn lite_js_table_free(noise: Option<Box<Noise>>) {
    drop(noise);
}

#[unsafe(no_mangle)]
extern "C" fn lite_js_table_seed(noise: &mut Noise, seed: u32) {
    noise.seed(seed);
}

#[unsafe(no_mangle)]
extern "C" fn lite_js_simplex2(noise: &Noise, x: f64, y: f64) -> f64 {
    noise.simplex2([x, y])
}

#[unsafe(no_mangle)]
extern "C" fn lite_js_simplex3(noise: &Noise, x: f64, y: f64, z: f64) -> f64 {
    noise.simplex3([x, y, z])
}

#[unsafe(no_mangle)]
extern "C" fn lite_js_fbm2(noise: &Noise, x: f64, y: f64, count: u32, lacunarity: f64, gain: f64) -> f64 {
    noise.fbm2([x, y], octaves(count, lacunarity, gain))
}

#[unsafe(no_mangle)]
extern "C" fn lite_js_fbm3(noise: &Noise, x: f64, y: f64, z: f64, count: u32, lacunarity: f64, gain: f64) -> f64 {
    noise.fbm3([x, y, z], octaves(count, lacunarity, gain))
}

#[unsafe(no_mangle)]
extern "C" fn lite_js_ridged2(noise: &Noise, x: f64, y: f64, count: u32, lacunarity: f64, gain: f64) -> f64 {
    noise.ridged2([x, y], octaves(count, lacunarity, gain))
}

#[unsafe(no_mangle)]
extern "C" fn lite_js_billow2(noise: &Noise, x: f64, y: f64, count: u32, lacunarity: f64, gain: f64) -> f64 {
    noise.billow2([x, y], octaves(count, lacunarity, gain))
}

#[unsafe(no_mangle)]
extern "C" fn lite_js_noise_loop(noise: &Noise, angle: f64, radius: f64) -> f64 {
    noise.noise_loop(angle, radius)
}

#[unsafe(no_mangle)]
extern "C" fn lite_js_tileable2(noise: &Noise, x: f64, y: f64, width: f64, height: f64, out: &mut f64) -> LiteStatus {
    guard(|| {
        *out = noise.tileable2([x, y], [width, height])?;
        Ok(())
    })
}

#[unsafe(no_mangle)]
extern "C" fn lite_js_curl2(noise: &Noise, x: f64, y: f64, out: &mut [f64; 2]) {
    *out = noise.curl2([x, y]);
}

#[unsafe(no_mangle)]
extern "C" fn lite_js_curl3(noise: &Noise, x: f64, y: f64, z: f64, out: &mut [f64; 3]) {
    *out = noise.curl3([x, y, z]);
}

#[unsafe(no_mangle)]
extern "C" fn lite_js_warp2(noise: &Noise, x: f64, y: f64, strength: f64, out: &mut [f64; 2]) {
    *out = noise.warp2([x, y], strength);
}

fn bake<T: Sample>(noise: &Noise, size: [u32; 2], options: &Bake, out: &mut [T]) -> Outcome {
    let &Bake { scale, origin, period, .. } = options;
    let octaves = octaves(options.octaves as u32, options.lacunarity, options.gain);
    let normalize = options.normalize != 0.0;
    let model = match options.kind as u32 {
        0 => {
            let field = Field::default().with_scale(scale).with_origin(origin).with_octaves(octaves);
            return Ok(noise.fill_field2(size, &field.with_normalize(normalize), out)?);
        }
        1 => Model::Fbm,
        2 => Model::Ridged,
        _ => Model::Billow,
    };
    let tile = TileableField::new(period).with_model(model).with_scale(scale).with_origin(origin);
    Ok(noise.tileable_field2(size, &tile.with_octaves(octaves).with_normalize(normalize), out)?)
}

#[unsafe(no_mangle)]
unsafe extern "C" fn lite_js_bake_f32(
    noise: &Noise,
    width: u32,
    height: u32,
    options: &Bake,
    out: *mut f32,
    length: usize,
) -> LiteStatus {
    // SAFETY: the caller promises this length.
    guard(|| bake(noise, [width, height], options, unsafe { slice_mut(out, length, "out") }?))
}

#[unsafe(no_mangle)]
unsafe extern "C" fn lite_js_bake_f64(
    noise: &Noise,
    width: u32,
    height: u32,
    options: &Bake,
    out: *mut f64,
    length: usize,
) -> LiteStatus {
    // SAFETY: the caller promises this length.
    guard(|| bake(noise, [width, height], options, unsafe { slice_mut(out, length, "out") }?))
}
