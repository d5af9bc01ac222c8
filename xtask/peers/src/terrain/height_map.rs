//! Plain height maps on vectorised noise, with as many fields and octaves as one of our models samples for each tile.
//!
//! They sum their fields into a height and a moisture, and look up a biome. They have no rivers, structures or entities.

use std::hint::black_box;

use lite_bench::{Case, Peer, Rounds};
use quick_noise::{BatchNoise, Fbm, Grid, Perlin, Simplex};

use super::{SIDE, TILES};

/// The rows that are made at once, so that the fields stay in the cache.
const BAND: usize = 32;
const WIDTH: usize = SIDE as usize;

/// The wavelength of its first octave in tiles, and the number of its octaves.
type Field = (f32, usize);

/// Ripples, continents and moisture.
pub(super) const FORMULA: &[Field] = &[(50.0, 3), (500.0, 3), (100.0, 3)];
/// Two warps, gullies, bumps, warmth, wetness and patches.
pub(super) const FIRST: &[Field] =
    &[(190.0, 3), (190.0, 3), (40.0, 4), (70.0, 4), (25_600.0, 2), (9600.0, 3), (900.0, 5)];
/// The eight fields of the continents, then wander, gullies, bumps and patches.
pub(super) const SECOND: &[Field] = &[
    (24_000.0, 6),
    (16_000.0, 3),
    (7200.0, 2),
    (11_200.0, 2),
    (25_600.0, 2),
    (9600.0, 1),
    (640.0, 3),
    (1950.0, 2),
    (230.0, 2),
    (84.0, 5),
    (60.0, 3),
    (900.0, 5),
];

/// `fill(field, y, out)` writes the band of the field with that index, from the row `y` on.
fn height_map(rounds: Rounds, fields: usize, fill: impl Fn(usize, usize, &mut [f32])) {
    let len = BAND * WIDTH;
    let mut heights = vec![0.0; TILES];
    let mut moistures = vec![0.0; TILES];
    let mut biomes = vec![0_u8; TILES];
    let mut noise = vec![0.0; len];
    let map: [u8; 256] = black_box(std::array::from_fn(|index| index as u8 / 16));
    rounds.repeat(|| {
        let bands = heights.chunks_mut(len).zip(moistures.chunks_mut(len)).zip(biomes.chunks_mut(len));
        for (((heights, moistures), biomes), y) in bands.zip((0..).step_by(BAND)) {
            fill(0, y, heights);
            fill(fields - 1, y, moistures);
            for field in 1..fields - 1 {
                fill(field, y, &mut noise);
                heights.iter_mut().zip(&noise).for_each(|(height, noise)| *height = *height * 0.75 + noise * 0.25);
            }
            // Adding 2^23 leaves a whole number in the low bits, which is quicker in vectors than a cast.
            let step = |value: f32| ((value * 7.0 + 8_388_616.0).to_bits() % 16) as u8;
            for ((biome, &height), &moisture) in biomes.iter_mut().zip(&*heights).zip(&*moistures) {
                *biome = step(height) * 16 + step(moisture);
            }
            biomes.iter_mut().for_each(|biome| *biome = map[usize::from(*biome)]);
        }
        black_box((&heights, &moistures, &biomes));
    });
}

fn band(y: usize) -> Grid<2> {
    Grid::<2>::new(WIDTH, BAND).sample_position(0.0, y as f64)
}

fn quick_simplex(fields: &'static [Field]) -> Peer {
    Peer::native("quick-noise simplex", move |rounds| {
        height_map(rounds, fields.len(), |field, y, out| {
            let (wavelength, octaves) = fields[field];
            let band = band(y);
            let noise = BatchNoise::<2, Fbm, Simplex>::builder(band.x_iter(), band.y_iter());
            noise.seed(field as i64).octaves(octaves).frequency(1.0 / wavelength).fill(out);
        });
    })
}

/// A cheaper noise than the simplex noise that we use, and the quickest height map that the peers can make.
fn quick_perlin(fields: &'static [Field]) -> Peer {
    Peer::native("quick-noise Perlin", move |rounds| {
        height_map(rounds, fields.len(), |field, y, out| {
            let (wavelength, octaves) = fields[field];
            band(y).builder::<Fbm, Perlin>().seed(field as i64).octaves(octaves).frequency(1.0 / wavelength).fill(out);
        });
    })
}

#[cfg(feature = "fastnoise2")]
fn fastnoise2_simplex(fields: &'static [Field]) -> Peer {
    use fastnoise2::generator::Generator;
    Peer::native("FastNoise2 simplex", move |rounds| {
        let node = |&(wavelength, octaves): &Field| {
            let simplex = fastnoise2::generator::simplex::simplex_scaled(wavelength);
            if octaves == 1 { simplex.build() } else { simplex.fbm(0.5, 0.0, octaves as i32, 2.0).build() }
        };
        let nodes: Vec<_> = fields.iter().map(node).collect();
        height_map(rounds, fields.len(), |field, y, out| {
            nodes[field].gen_uniform_grid_2d(out, 0.0, y as f32, WIDTH as i32, BAND as i32, 1.0, 1.0, field as i32);
        });
    })
}

/// Puts each library's height map of these `fields` beside a case.
pub(super) fn beside(case: Case, fields: &'static [Field]) -> Case {
    #[cfg(feature = "fastnoise2")]
    let case = case.beside(fastnoise2_simplex(fields));
    case.beside(quick_simplex(fields)).beside(quick_perlin(fields))
}
