//! Following any river downstream never climbs, and ends in water.

use lite_terrain::{Config, Landscape, Reach, Region, Terrain};

use crate::support::{build, square, tiles};

fn reaches(terrain: &Terrain, region: Region) -> Vec<Reach> {
    let mut all = Vec::new();
    terrain.reader().rivers(region, |reach| all.push(reach)).unwrap();
    all
}

fn worlds() -> impl Iterator<Item = (Terrain, Region)> {
    let wild = Landscape::default().with_mountains(2.0).with_rivers(2.0).with_erosion(2.0).with_continent_size(3000.0);
    let places = [[-8000, -8000], [2_000_000_000, -2_000_000_000], [0, 0]];
    let landscapes = [Landscape::default(), Landscape::default().with_land(0.3), wild];
    landscapes
        .into_iter()
        .zip(places)
        .map(|(landscape, origin)| (build(&Config::new(landscape).with_seed(1)), square(origin, 16_000)))
}

#[test]
fn every_reach_falls_widens_and_leads_on_or_ends_in_water() {
    for (terrain, region) in worlds() {
        let all = reaches(&terrain, region);
        let mut reader = terrain.reader();
        assert!(all.len() > 2000);
        for reach in &all {
            assert!(reach.levels[0] >= reach.levels[1], "{reach:?}");
            let end = terrain.course(reach)[8];
            match reader.downstream(reach) {
                Some(next) => {
                    assert!(
                        !reach.is_mouth && next.levels[0] == reach.levels[1] && next.width >= reach.width,
                        "{reach:?}, {next:?}"
                    );
                    assert_eq!(terrain.course(&next)[0], end);
                }
                None => {
                    let tile = reader.tile(end.map(|at| at.round() as i32));
                    let biome = terrain.name(tile.biome.unwrap());
                    assert!(reach.is_mouth && tile.water_level > tile.height, "{reach:?} ends in {biome}: {tile:?}");
                }
            }
        }
    }
}

#[test]
fn main_rivers_gather_tributaries_for_thousands_of_tiles() {
    let (terrain, region) = worlds().next().unwrap();
    let all = reaches(&terrain, region);
    let mut reader = terrain.reader();
    let mut follow =
        |reach: &Reach| Vec::from_iter(std::iter::successors(Some(*reach), |reach| reader.downstream(reach)));
    let rivers: Vec<_> = all.iter().step_by(7).map(&mut follow).collect();
    let longest = rivers.iter().max_by_key(|river| river.len()).unwrap();
    let length: f64 = longest
        .iter()
        .map(|reach| terrain.course(reach))
        .map(|[from, .., to]| (to[0] - from[0]).hypot(to[1] - from[1]))
        .sum();
    assert!(length > 4000.0 && longest[longest.len() - 1].width > 4.0 * longest[0].width, "{length}");
    assert!(rivers.iter().any(|other| other.last() == longest.last() && !longest.contains(&other[0])));
}

#[test]
fn the_tiles_along_a_river_are_water_that_falls_with_it() {
    for (terrain, region) in worlds() {
        let mut reader = terrain.reader();
        let mut checked = 0;
        let mut off = 0;
        for reach in reaches(&terrain, region).iter().step_by(11).filter(|reach| !reach.is_mouth) {
            for (n, place) in terrain.course(reach).into_iter().enumerate() {
                // A river may be narrower than a tile's diagonal, so take the four tiles around its middle.
                let around = square(place.map(|at| at.floor() as i32), 2).places().map(|place| reader.tile(place));
                let level = reach.levels[0] + (reach.levels[1] - reach.levels[0]) * n as f32 / 8.0;
                let miss = around
                    .filter(|tile| tile.water_level > tile.height)
                    .map(|tile| (tile.water_level - level).abs())
                    .reduce(f32::min);
                let miss = miss.unwrap_or_else(|| panic!("{place:?} is dry"));
                // Where a tributary enters a wider river, the water is that river's.
                off += usize::from(miss > (reach.levels[0] - reach.levels[1]) / 8.0 + 0.1 / 320.0);
                checked += 1;
            }
        }
        assert!(checked > 1000 && off < checked / 50, "{off} of {checked}");
    }
}

#[test]
fn a_lake_is_level_and_held_by_its_shores() {
    let terrain = build(&Config::default().with_seed(1));
    let lake = terrain.id("lake");
    let mut reader = terrain.reader();
    for from in square([-20_000; 2], 3).with_stride(20_000).places() {
        let place = reader.nearest_biome(lake.unwrap(), from, 40_000, 200).unwrap().unwrap();
        let all = tiles(&terrain, square(place.map(|at| at - 500), 1000));
        for (a, b) in (0..999 * 1000)
            .filter(|n| n % 1000 < 999)
            .flat_map(|n| [(n, n + 1), (n + 1, n), (n, n + 1000), (n + 1000, n)])
        {
            let water = all[a];
            let beside = all[b];
            if water.biome == lake && beside.biome != terrain.id("river") {
                assert!(
                    if beside.biome == lake {
                        beside.water_level == water.water_level
                    } else {
                        beside.height >= water.water_level
                    },
                    "{water:?}, {beside:?}"
                );
            }
        }
    }
}

#[test]
fn no_river_runs_far_above_what_lies_beside_it() {
    let terrain = build(&Config::default().with_seed(1));
    for origin in [[-7200, 2600], [-2000, 1200]] {
        let all = tiles(&terrain, square(origin, 1000));
        for (a, b) in (0..999 * 1000).filter(|n| n % 1000 < 999).flat_map(|n| [(n, n + 1), (n, n + 1000)]) {
            let is_wet = [a, b].iter().any(|&n| all[n].water_level > all[n].height);
            let step = (all[a].water_level - all[b].water_level).abs() * 320.0;
            assert!(!is_wet || step < 3.0, "{step} at {a} from {origin:?}");
        }
    }
}

#[test]
fn height_only_has_no_rivers() {
    let [full, bare] = [false, true].map(|height_only| build(&Config::default().with_height_only(height_only)));
    let region = square([-4000, -4000], 8000);
    let inland = reaches(&full, region).into_iter().find(|reach| !reach.is_mouth).unwrap();
    assert_eq!((reaches(&bare, region).len(), bare.reader().downstream(&inland)), (0, None));
}
