mod height_map;

use std::hint::black_box;

use fastnoise_lite::{FastNoiseLite, FractalType, NoiseType};
use lite_bench::{Case, Peer, Rounds, Unit};
use lite_terrain::{Config, Landscape, Mesh, Model, Patch, Planes, Region, Terrain};

const SIDE: u32 = 1024;
const TILES: usize = (SIDE * SIDE) as usize;
/// Hills, rivers, woods and villages, with no sea, in the landscape of seed 1.
const INLAND: [i32; 2] = [-5200, -600];

/// The options of the README of betterterrain.js, with its house and its dogs.
fn original() -> Config {
    serde_json::from_str(include_str!("../../../../goldens/terrain/fixtures/betterterrain.json")).unwrap()
}

fn landscape() -> Config {
    Config::default().with_seed(1)
}

/// The same in the second landscape, where it also has roads.
const SECOND_INLAND: [i32; 2] = [-1800, -1400];

fn second() -> Config {
    landscape().with_model(Landscape::second())
}

/// A square of four by four patches of 65 by 65 vertices, by a reader that has read nothing yet.
fn patches(lod: u32, is_exact: bool) -> impl FnOnce(Rounds) {
    move |rounds| {
        let terrain = Terrain::new(&second()).unwrap();
        let mut mesh = Mesh::with_capacity([64, 64]);
        let side = 64 << lod;
        rounds.fresh(
            || terrain.reader(),
            |reader| {
                for origin in Region::new(SECOND_INLAND, [4, 4]).with_stride(side).places() {
                    let patch = Patch::new(origin, [side; 2]).with_lod(lod);
                    if is_exact { reader.mesh(patch, &mut mesh) } else { reader.mesh_approximate(patch, &mut mesh) }
                        .unwrap();
                    black_box(&mesh);
                }
            },
        );
    }
}

/// Every plane that the original has, by a reader that has read nothing yet.
fn region(config: Config, region: Region) -> impl FnOnce(Rounds) {
    move |rounds| {
        let (terrain, count) = (Terrain::new(&config).unwrap(), region.count() as usize);
        let ([mut height, mut moisture], mut ids) =
            ([0; 2].map(|_| vec![0.0; count]), [0; 4].map(|_| vec![None; count]));
        rounds.fresh(
            || terrain.reader(),
            |reader| {
                let [biome, item, structure, entity] = &mut ids;
                let planes = Planes::default().with_height(&mut height).with_moisture(&mut moisture).with_biome(biome);
                reader.fill(region, planes.with_item(item).with_structure(structure).with_entity(entity)).unwrap();
                black_box((&height, &moisture, &ids));
            },
        );
    }
}

fn tile_by_tile(config: Config, region: Region) -> impl FnOnce(Rounds) {
    move |rounds| {
        // The default cache, which holds a row of chunks.
        let terrain = Terrain::new(&config.with_cache_bytes(4 << 20)).unwrap();
        rounds.fresh(|| terrain.reader(), |reader| region.places().for_each(|place| _ = black_box(reader.tile(place))));
    }
}

/// The original's recipe: six simplex samples and a biome lookup a tile, with moisture taken from the hills. It places
/// no structures or entities.
fn recipe(side: u32) -> impl FnOnce(Rounds) {
    move |rounds| {
        let octaves = |seed, wavelength: f32| {
            let mut noise = FastNoiseLite::with_seed(seed);
            noise.set_noise_type(Some(NoiseType::OpenSimplex2));
            noise.set_fractal_type(Some(FractalType::FBm));
            noise.set_fractal_octaves(Some(3));
            noise.set_frequency(Some(1.0 / wavelength));
            noise
        };
        let (hills, continents) = (octaves(1, 50.0), octaves(9, 500.0));
        let Model::Formula(formula) = original().model else { unreachable!() };
        let map: [[u8; 6]; 18] =
            std::array::from_fn(|y| std::array::from_fn(|x| formula.biome_map[17 - y][x].as_bytes()[0]));
        let count = (side * side) as usize;
        let (mut heights, mut moistures, mut biomes) = (vec![0.0; count], vec![0.0; count], vec![0; count]);
        rounds.repeat(|| {
            let width = side as usize;
            let rows = heights.chunks_mut(width).zip(moistures.chunks_mut(width)).zip(biomes.chunks_mut(width));
            for (((heights, moistures), biomes), y) in rows.zip(0_i32..) {
                for (((height, moisture), biome), x) in heights.iter_mut().zip(moistures).zip(biomes).zip(0_i32..) {
                    *moisture = hills.get_noise_2d(x as f32, y as f32);
                    let mean = (*moisture + 2.0 * continents.get_noise_2d(x as f32, y as f32)) * (1.0 / 3.0);
                    *height = mean * mean.abs() * (4.0 / 3.0);
                    *biome =
                        map[(((*height + 1.0) * 9.0) as usize).min(17)][(((*moisture + 1.0) * 3.0) as usize).min(5)];
                }
            }
            black_box((&heights, &moistures, &biomes));
        });
    }
}

/// Finds the chunk that takes a new reader longest, of 4,096 spread over the world, and times that one.
fn slowest_chunk(config: Config) -> impl FnOnce(Rounds) {
    move |rounds| {
        let terrain = Terrain::new(&config.with_chunk_size(32).with_cache_bytes(1 << 15)).unwrap();
        let time = |&place: &[i32; 2]| {
            let (mut reader, started) = (terrain.reader(), std::time::Instant::now());
            black_box(reader.tile(place));
            started.elapsed()
        };
        let mut places: Vec<_> = Region::new([-20_000; 2], [64, 64]).with_stride(625).places().collect();
        // The best of several tries, so that no interruption picks the chunk.
        places.sort_by_cached_key(|place| std::cmp::Reverse(time(place).min(time(place))));
        let slowest = *places[..64].iter().max_by_key(|place| (0..9).map(|_| time(place)).min()).unwrap();
        rounds.fresh(|| terrain.reader(), |reader| reader.tile(slowest));
    }
}

pub(crate) fn cases() -> Vec<Case> {
    let (rate, peer) =
        (|| Unit::millions_per_second("tiles", TILES), |side| Peer::native("fastnoise-lite", recipe(side)));
    let [home, inland] = [[0, 0], INLAND].map(|origin| Region::new(origin, [SIDE; 2]));
    let chunk = |name, config| Case::new(name, Unit::microseconds("chunk", 1), slowest_chunk(config)).beside(peer(32));
    let distant = |name, lod| {
        let exact = Peer::ours("an exact patch at LOD 0", patches(0, true));
        Case::new(name, Unit::microseconds("patch", 16), patches(lod, false)).beside(exact.target(1.0 / 3.0))
    };
    let second_inland = Region::new(SECOND_INLAND, [SIDE; 2]);
    let whole = |name, config, place, target, fields| {
        height_map::beside(Case::new(name, rate(), region(config, place)).beside(peer(SIDE).target(target)), fields)
    };
    vec![
        whole("formula, region", original(), home, 10.0, height_map::FORMULA),
        whole("landscape, region", landscape(), inland, 1.0, height_map::FIRST),
        Case::new("formula, tile by tile", rate(), tile_by_tile(original(), home)).beside(peer(SIDE)),
        Case::new("landscape, tile by tile", rate(), tile_by_tile(landscape(), inland)).beside(peer(SIDE)),
        Case::new("landscape, stride 16", Unit::millions_per_second("samples", 1 << 16), {
            region(landscape(), Region::new(INLAND, [256; 2]).with_stride(16))
        })
        .beside(peer(256)),
        chunk("formula, slowest chunk", original()),
        chunk("landscape, slowest chunk", landscape()),
        whole("second landscape, region", second(), second_inland, 1.0, height_map::SECOND),
        Case::new("second landscape, tile by tile", rate(), tile_by_tile(second(), second_inland)).beside(peer(SIDE)),
        chunk("second landscape, slowest chunk", second()),
        distant("second landscape, approximate patch at LOD 0", 0),
        distant("second landscape, approximate patch at LOD 4", 4),
        distant("second landscape, approximate patch at LOD 6", 6),
        distant("second landscape, approximate patch at LOD 8", 8),
    ]
}
