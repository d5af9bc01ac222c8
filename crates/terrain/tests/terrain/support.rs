use lite_terrain::{Biome, Building, Chance, Config, Formula, Planes, Region, Terrain, Tile};

pub(crate) const ORIGINAL: &str = include_str!("../../../../goldens/terrain/fixtures/betterterrain.json");

/// The options of the README of betterterrain.js.
pub(crate) fn original() -> Config {
    serde_json::from_str(ORIGINAL).unwrap()
}

/// One biome, `plain`, everywhere.
pub(crate) fn plain(biome: Biome) -> Config {
    Config::new(Formula::default().with_biome_map([["plain"]])).with_biome("plain", biome)
}

pub(crate) fn build(config: &Config) -> Terrain {
    Terrain::new(config).unwrap()
}

pub(crate) fn square(origin: [i32; 2], side: u32) -> Region {
    Region::new(origin, [side; 2])
}

pub(crate) fn tiles(terrain: &Terrain, region: Region) -> Vec<Tile> {
    let mut tiles = vec![Tile::default(); region.count() as usize];
    terrain.reader().fill(region, Planes::default().with_tiles(&mut tiles)).unwrap();
    tiles
}

pub(crate) fn heights(terrain: &Terrain, region: Region) -> Vec<f32> {
    let mut heights = vec![0.0; region.count() as usize];
    terrain.reader().fill(region, Planes::default().with_height(&mut heights)).unwrap();
    heights
}

pub(crate) fn buildings(terrain: &Terrain, region: Region) -> Vec<Building> {
    let mut all = Vec::new();
    terrain.reader().buildings(region, |building| all.push(building)).unwrap();
    all
}

/// Seeded numbers for property tests.
pub(crate) fn random(salt: u64) -> Chance {
    build(&Config::new(Formula::default())).chance([0, 0], salt)
}

pub(crate) fn mean(values: impl IntoIterator<Item: Into<f64>>) -> f64 {
    let (sum, count) = values.into_iter().fold((0.0, 0.0), |(sum, count), value| (sum + value.into(), count + 1.0));
    sum / count
}

pub(crate) fn correlation(pairs: impl Iterator<Item = [f32; 2]> + Clone) -> f64 {
    let centre = [0, 1].map(|n| mean(pairs.clone().map(|pair| pair[n])));
    let moment = |a: usize, b: usize| {
        mean(pairs.clone().map(|pair| (f64::from(pair[a]) - centre[a]) * (f64::from(pair[b]) - centre[b])))
    };
    moment(0, 1) / (moment(0, 0) * moment(1, 1)).sqrt()
}

/// Holds a count of `trials` to within four standard deviations of a rate.
#[track_caller]
pub(crate) fn assert_rate(count: usize, trials: usize, rate: f64) {
    let expected = trials as f64 * rate;
    assert!(
        (count as f64 - expected).abs() <= 4.0 * (expected * (1.0 - rate)).sqrt(),
        "{count}, and {expected} expected"
    );
}
