//! The second edition of the side view.

use std::collections::{BTreeMap, BTreeSet};

use lite_terrain::{Layer, Pocket, Region, Room, SideBiome, SideOptions, SideView};

use crate::side::layers;
use crate::support::{random, square};

fn second() -> SideOptions {
    SideOptions::default().with_edition(2)
}

fn is_air(layer: Layer) -> bool {
    layer == Layer::SKY || layer == Layer::CAVE
}

/// The cells that a box can cover by sliding from the top row of a picture, whose rows are `width` long.
fn swept_from_the_sky(cells: &[Layer], width: usize, [wide, high]: [usize; 2]) -> Vec<bool> {
    // Whether the box fits with its bottom left corner at each cell, from the runs of air to the right and upwards.
    let mut fits = vec![false; cells.len()];
    let mut open_rows = vec![0; width];
    for (cells, fits) in cells.chunks(width).zip(fits.chunks_mut(width)).rev() {
        let mut run = 0;
        for x in (0..width).rev() {
            run = if is_air(cells[x]) { run + 1 } else { 0 };
            open_rows[x] = if run >= wide { open_rows[x] + 1 } else { 0 };
            fits[x] = open_rows[x] >= high && x > 0;
        }
    }
    let mut swept = vec![false; cells.len()];
    let mut pending = vec![cells.len() - high * width + 1];
    while let Some(n) = pending.pop() {
        if fits.get_mut(n).is_some_and(std::mem::take) {
            (0..high).for_each(|y| swept[n + y * width..][..wide].fill(true));
            pending.extend([n + 1, n - 1, n + width, n.wrapping_sub(width)]);
        }
    }
    swept
}

/// Of the cave cells in a square under the surface: how many there are, how many a single cell can reach from the sky,
/// and how many the character's box can.
fn reach(view: &SideView, left: i32, side: u32, clearance: [usize; 2]) -> [usize; 3] {
    // The way to the sky may leave the square, so more is made around it.
    let region = Region::new([left - side as i32, -(side as i32) - 100], [3 * side, side + 200]);
    let cells = layers(view, region);
    let width = region.size[0] as usize;
    let in_square = |n: &usize| (width / 3..2 * width / 3).contains(&(n % width)) && n / width >= 100;
    let caves: Vec<_> = (0..cells.len()).filter(in_square).filter(|&n| cells[n] == Layer::CAVE).collect();
    let reached = |size| {
        let swept = swept_from_the_sky(&cells, width, size);
        caves.iter().filter(|&&n| swept[n]).count()
    };
    [caves.len(), reached([1, 1]), reached(clearance)]
}

#[test]
fn caves_are_one_space_with_the_sky_and_the_character_fits_through_them() {
    for (seed, left) in [(1, 0), (2, -2_000_000_000), (3, 70_000)] {
        let [caves, joined, fitting] = reach(&SideView::new(seed, &second()).unwrap(), left, 800, [6, 14]);
        assert!((60_000..250_000).contains(&caves), "seed {seed}: {caves}");
        assert_eq!(joined, caves, "seed {seed}");
        // The rest are the nooks of the walls.
        assert!(fitting * 100 > caves * 98, "seed {seed}: {fitting} of {caves}");
    }
    // The same measure finds the first edition wanting.
    let [caves, joined, _] = reach(&SideView::new(1, &SideOptions::default()).unwrap(), 0, 400, [6, 14]);
    assert!(joined * 100 < caves * 98, "{joined} of {caves}");
}

#[test]
fn caves_fit_any_clearance_however_narrow_or_crowded_they_are() {
    let dens =
        [Room::new("den", ["####", "....", "....", "####"], [('#', Layer::BRICK)]).with_scale(7).with_chance(100.0)];
    for (options, clearance) in [
        (second().with_caves(0.01).with_clearance([30, 9]), [30, 9]),
        (second().with_caves(0.01).with_clearance([3, 30]), [3, 30]),
        (second().with_caves(2.0).with_cave_spacing(100.0).with_rooms(dens), [6, 14]),
    ] {
        let [caves, joined, fitting] = reach(&SideView::new(5, &options).unwrap(), 0, 500, clearance);
        assert!(joined * 1000 >= caves * 999 && fitting * 100 > caves * 90, "{joined} and {fitting} of {caves}");
    }
}

#[test]
fn any_window_gives_the_same_cells() {
    let mut random = random(8);
    let cramped = second().with_cave_spacing(8.0).with_clearance([1, 2]).with_caves(2.0).with_biome_width(100.0);
    for (options, corner) in [(second(), [-300, -500]), (second(), [i32::MAX - 599, i32::MIN]), (cramped, [0, -500])] {
        let view = SideView::new(3, &options).unwrap();
        let whole = layers(&view, square(corner, 600));
        for stride in [1, 1, 1, 2, 5, 17, 90, 499] {
            let size = [0; 2].map(|_| 1 + (1 + random.below(499) / stride).min(499 / stride).min(150));
            let region = Region::new(corner.map(|at| at + random.below(100) as i32), size).with_stride(stride);
            for ([x, y], layer) in region.places().zip(layers(&view, region)) {
                assert_eq!(layer, whole[((y - corner[1]) * 600 + (x - corner[0])) as usize], "{x}, {y}");
            }
        }
        for place @ [x, y] in square(corner, 35).with_stride(17).places() {
            assert_eq!(view.layer(place), whole[((y - corner[1]) * 600 + (x - corner[0])) as usize], "{x}, {y}");
        }
    }
    let view = SideView::new(3, &second()).unwrap();
    assert_eq!(layers(&view, Region::new([i32::MIN; 2], [2; 2]).with_stride(u32::MAX))[3], Layer::SKY);
}

#[test]
fn each_biome_has_its_own_ground_at_its_own_depths() {
    let view = SideView::new(1, &second().with_caves(0.0).with_pockets([])).unwrap();
    let mut tops = BTreeSet::new();
    for x in (-20_000..20_000).step_by(7) {
        let ground = view.ground(x);
        assert!((-64..=64).contains(&ground) && (ground - view.ground(x + 1)).abs() <= 8, "{x}");
        if x % 5 == 0 {
            assert_eq!(view.layer([x, ground + 1]), Layer::SKY);
            tops.insert((view.biome([x, ground]).unwrap().name.as_str(), view.layer([x, ground])));
        }
    }
    let expected = [("desert", Layer::SAND), ("jungle", Layer::TURF), ("meadow", Layer::TURF), ("tundra", Layer::SNOW)];
    assert_eq!(Vec::from_iter(tops), expected);

    let deep = Region::new([-9000, -3000], [180, 24]).with_stride(101);
    let mut names = BTreeSet::new();
    for (place, layer) in deep.places().zip(layers(&view, deep)) {
        let biome = view.biome(place).unwrap();
        assert!(if biome.rocks.is_empty() { layer >= Layer::stratum(0) } else { biome.rocks.contains(&layer) });
        assert!(biome.name != "abyss" || place[1] < -680);
        names.insert(biome.name.as_str());
    }
    assert_eq!(Vec::from_iter(names), ["abyss", "caverns", "grotto"]);
    assert_eq!(SideView::new(1, &SideOptions::default()).unwrap().biome([0, 0]), None);
}

#[test]
fn biomes_come_by_their_weights_and_go_on_down_where_none_asks() {
    let biomes = [SideBiome::new("a").with_weight(3.0), SideBiome::new("b"), SideBiome::new("c").with_weight(0.0)];
    let view = SideView::new(4, &second().with_biome_width(100.0).with_biomes(biomes)).unwrap();
    for y in [0, -1_000_000] {
        let names: Vec<_> = (0..4000).map(|n| view.biome([n * 131, y]).unwrap().name.as_str()).collect();
        let count = |name| names.iter().filter(|&&other| other == name).count();
        assert!((2850..3150).contains(&count("a")) && count("c") == 0, "{}", count("a"));
    }
}

#[test]
fn rooms_stand_whole_where_they_are_listed_and_where_they_may() {
    let mut rooms = Room::defaults();
    let rows = ["#####", "...c#", "#.#.#", "#....", "#####"];
    let legend = [('#', Layer(200)), ('c', Layer::CAVE)];
    rooms.push(Room::new("igloo", rows, legend).with_scale(4).with_biomes(["tundra"]).with_chance(60.0));
    let view = SideView::new(1, &second().with_clearance([4, 4]).with_rooms(rooms)).unwrap();
    let mut counts = BTreeMap::new();
    let mut origins = BTreeSet::new();
    view.rooms(Region::new([-5000, -700], [10_000, 800]), |site| {
        let [left, bottom] = site.origin;
        let middle = [left + site.size[0] as i32 / 2, bottom + site.size[1] as i32 / 2];
        assert!(view.ground(middle[0]) - middle[1] >= site.room.min_depth as i32 && origins.insert(site.origin));
        assert!(site.room.biomes.iter().all(|name| *name == view.biome(middle).unwrap().name));
        let region = Region::new(site.origin, site.size);
        for ([x, y], layer) in region.places().zip(layers(&view, region)) {
            let [column, row] = [x - left, y - bottom].map(|cells| cells as usize / site.room.scale as usize);
            let character = site.room.rows[site.room.rows.len() - 1 - row].as_bytes()[column] as char;
            let listed = site.room.legend.iter().find(|entry| entry.0 == character);
            assert_eq!(layer, listed.map_or(Layer::CAVE, |entry| entry.1), "{} at {x}, {y}", site.room.name);
        }
        *counts.entry(site.room.name.as_str()).or_insert(0) += 1;
    })
    .unwrap();
    assert!(counts.len() == 3 && counts.values().all(|&count| count >= 4), "{counts:?}");

    // Whatever is built belongs to a room that is listed for that very cell.
    let region = Region::new([-2000, -700], [500, 90]).with_stride(8);
    let built = [Layer::BRICK, Layer::TIMBER, Layer(200)];
    for (place, _) in region.places().zip(layers(&view, region)).filter(|(_, layer)| built.contains(layer)) {
        let mut found = 0;
        view.rooms(square(place, 1), |_| found += 1).unwrap();
        assert_eq!(found, 1, "{place:?}");
    }
}

#[test]
fn pockets_touch_only_rock() {
    let options =
        second().with_pockets([Pocket::new(30.0).with_amount(1.0)]).with_soil_depth(0.0).with_biome_width(300.0);
    let cells = layers(&SideView::new(1, &options).unwrap(), Region::new([0, -400], [3000, 470]));
    let pockets =
        (3001..cells.len() - 3001).filter(|&n| cells[n] == Layer::pocket(0) && (1..2999).contains(&(n % 3000)));
    assert!(pockets.clone().count() > 100_000);
    for n in pockets {
        for beside in [1, 2999, 3000, 3001].into_iter().flat_map(|step| [cells[n - step], cells[n + step]]) {
            assert!(
                beside >= Layer::stratum(0) || [Layer::SANDSTONE, Layer::MUD].contains(&beside),
                "{beside:?} at {n}"
            );
        }
    }
}

#[test]
fn mistakes_are_named() {
    let room = |rows: &[&str]| Room::new("a", rows.iter().copied(), [('#', Layer::BRICK)]).with_scale(7);
    let with_room = |room| second().with_rooms([room]);
    let biome = || SideBiome::new("a");
    for (options, message) in [
        (second().with_edition(3), "edition is 3; use 1 to 2"),
        (SideOptions::default().with_rooms([]), "rooms is an option of the second edition; set `edition` to 2"),
        (second().with_cave_spacing(30.0), "cave_spacing is 30; use 56 to 100000"),
        (second().with_clearance([0, 5]), "clearance[0] is 0; use 1 to 256"),
        (second().with_biome_width(f32::NAN), "biome_width is NaN"),
        (second().with_biomes([biome().with_depths([5.0, 9.0])]), "biomes has none for the surface"),
        (second().with_biomes([biome(), biome()]), "biomes[1].name is that of an earlier biome"),
        (second().with_biomes([biome().with_relief(2.0)]), "biomes[0].relief is 2; use 0 to 1"),
        (second().with_biomes([biome().with_rocks([Layer::CAVE])]), "biomes[0] has ground that is `SKY` or `CAVE`"),
        (with_room(room(&[])), "rooms[0].rows is 0 by 0 cells"),
        (with_room(room(&["..", "."])), "rooms[0].rows[1] has 1 characters, and the first row has 2"),
        (with_room(room(&["..", ".é"])), "rooms[0].rows[1] has the character 'é'; add it to the legend"),
        (
            with_room(room(&[".#.", "...", "#.#"])),
            "rooms[0] has no way from its left to its right side; open one 1 by 2",
        ),
        (with_room(room(&["..........."; 2])), "rooms[0] is 77 by 14 cells; shrink it, or raise `cave_spacing` to 154"),
        (with_room(room(&["."; 2]).with_biomes(["moon"])), "rooms[0].biomes names the unknown biome \"moon\""),
    ] {
        let error = SideView::new(1, &options).unwrap_err().to_string();
        assert!(error.starts_with(message), "{error}");
    }
}
