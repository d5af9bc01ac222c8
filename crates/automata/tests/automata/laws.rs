//! What any player would expect of sand, water, smoke and fire.

use lite_automata::{Archetype, Cell, Material, MaterialId as M, Materials, Shape, World};

use crate::support::{Random, census, count, empty, fill, heights, places_of, run, scene, seeded, settle};

fn span(values: &[i32]) -> i32 {
    values.iter().max().unwrap() - values.iter().min().unwrap()
}

fn along(places: &[[i32; 2]], axis: usize) -> Vec<i32> {
    places.iter().map(|place| place[axis]).collect()
}

fn lasting_gas(world: &mut World) -> M {
    world.add_material(Material::new("helium", Archetype::Gas)).unwrap()
}

#[test]
fn without_reactions_every_material_keeps_its_count() {
    for seed in 0..12 {
        let random = &mut Random(seed);
        let mut materials = Materials::default();
        let mut palette = vec![M::AIR, M::AIR, M::AIR, M::SAND, M::WATER, M::OIL];
        for number in 0..5 {
            let material = random.material(format!("made up {number}"));
            if material.archetype != Archetype::Energy {
                palette.push(materials.add(material).unwrap());
            }
        }
        let mut world = World::with_materials([131, 70], seeded(seed), materials).unwrap();
        for place in world.bounds().places() {
            let [vx, flags, ..] = random.next().to_le_bytes();
            world.set_cell(place, Cell { material: random.pick(&palette), life: 0, vx: vx as i8, flags }).unwrap();
        }
        let before = census(&world);
        for step in 0..150 {
            world.step();
            assert_eq!(census(&world), before, "scene {seed}, step {step}");
        }
    }
}

#[test]
fn two_grains_that_want_one_hole_are_both_kept() {
    for seed in 0..64 {
        let mut world = scene("s.s\n#.#", seed);
        settle(&mut world, 20);
        assert_eq!(count(&world, M::SAND), 2);
        assert_eq!(world.cell([1, 0]).unwrap().material, M::SAND);
    }
}

#[test]
fn nothing_passes_a_wall_one_cell_thick() {
    // Each is above 0 on the side that is filled, and 0 on the wall.
    let walls: [fn([i32; 2]) -> i32; 6] =
        [|[_, y]| y - 20, |[_, y]| 64 - y, |[x, _]| x - 63, |[x, y]| y - x, |[x, y]| x - y, |[x, y]| x + y - 89];
    for (number, side) in walls.into_iter().enumerate() {
        for max_fall in [1, 4, 8] {
            let random = &mut Random(number as u64);
            let mut world = World::new([90, 90], seeded(7).with_max_fall(max_fall)).unwrap();
            let palette =
                [M::AIR, M::AIR, M::AIR, M::AIR, M::SAND, M::WATER, M::OIL, M::ACID, M::FIRE, lasting_gas(&mut world)];
            for place in world.bounds().places().filter(|&place| side(place) >= 0) {
                let material = if side(place) == 0 { M::BEDROCK } else { random.pick(&palette) };
                let cell = Cell { material, life: 0, vx: random.pick(&[i8::MIN, i8::MAX]), flags: 0 };
                world.set_cell(place, cell.with_fall_speed(31)).unwrap();
            }
            for _ in 0..120 {
                world.step();
                let mut beyond = world.bounds().places().zip(world.cells()).filter(|&(place, _)| side(place) < 0);
                assert_eq!(beyond.find(|&(_, cell)| cell != Cell::AIR), None, "wall {number}");
            }
        }
    }
}

#[test]
fn fire_does_not_reach_through_a_diagonal_wall() {
    let mut world = scene("f#\n#o", 0);
    settle(&mut world, 200);
    assert_eq!(count(&world, M::OIL), 1);
}

/// Over many seeds the centre of mass must be within four standard errors of the middle.
fn assert_no_drift(what: &str, trial: impl Fn(u64) -> (World, M)) {
    const SEEDS: u64 = 200;
    let offsets: Vec<f64> = (0..SEEDS)
        .map(|seed| {
            let (world, material) = trial(seed);
            let columns = along(&places_of(&world, material), 0);
            f64::from(columns.iter().sum::<i32>()) / columns.len() as f64 - f64::from(world.size()[0] - 1) / 2.0
        })
        .collect();
    let mean = offsets.iter().sum::<f64>() / SEEDS as f64;
    let deviation = (offsets.iter().map(|offset| (offset - mean).powi(2)).sum::<f64>() / SEEDS as f64).sqrt();
    assert!(deviation > 0.0, "{what} never moved sideways");
    assert!(mean.abs() < 4.0 * deviation / (SEEDS as f64).sqrt(), "{what} drift by {mean} (deviation {deviation})");
}

#[test]
fn nothing_drifts_to_one_side() {
    for (what, material, steps) in [("grains", M::SAND, 90), ("drops", M::WATER, 35)] {
        assert_no_drift(what, |seed| {
            let mut world = empty([121, 60], seed);
            fill(&mut world, [58, 20], [5, 40], material);
            run(&mut world, steps);
            (world, material)
        });
    }
    assert_no_drift("bubbles", |seed| {
        let mut world = empty([81, 60], seed);
        let gas = lasting_gas(&mut world);
        fill(&mut world, [0, 0], [81, 40], M::WATER);
        world.paint(Shape::circle([40, 6], 4), gas).unwrap();
        run(&mut world, 60);
        (world, gas)
    });
}

#[test]
fn single_piles_lean_by_less_than_a_cell() {
    // A pile is 100 cells wide. Were each grain to toss a coin for its side, the mean square would be 0.3.
    let square_of_lean = |seed| {
        let columns = along(&places_of(&pour(0.4, seed), M::SAND), 0);
        (f64::from(columns.iter().sum::<i32>()) / columns.len() as f64 - 128.0).powi(2)
    };
    let mean_square = (0..30).map(square_of_lean).sum::<f64>() / 30.0;
    assert!(mean_square < 1.0, "{mean_square}");
}

#[test]
fn chunk_borders_leave_no_seam() {
    // Piles on a corner between four chunks and in the middle of one have the same mean shape.
    let profile = |[x, y]: [i32; 2]| {
        let mut sums = [0; 41];
        for seed in 0..100 {
            let mut world = empty([128, 128], seed);
            fill(&mut world, [0, y - 6], [128, 1], M::BEDROCK);
            fill(&mut world, [x - 2, y], [5, 30], M::SAND);
            settle(&mut world, 300);
            let heights = heights(&world, M::SAND);
            (0..).zip(&mut sums).for_each(|(at, sum)| *sum += (heights[(x - 20 + at) as usize] - (y - 5)).max(0));
        }
        sums
    };
    let (on_corner, inside) = (profile([64, 64]), profile([32, 20]));
    assert!(on_corner.iter().zip(inside).all(|(a, b)| (a - b).abs() < 50), "{on_corner:?}\n{inside:?}");
}

#[test]
fn sleeping_sand_falls_when_its_shelf_is_erased() {
    let mut world = empty([200, 300], 3);
    fill(&mut world, [0, 127], [200, 1], M::STONE);
    fill(&mut world, [0, 128], [200, 150], M::SAND);
    settle(&mut world, 3);
    fill(&mut world, [0, 127], [200, 1], M::AIR);
    world.step();
    assert_eq!(heights(&world, M::SAND), [277; 200], "the top must fall in the first step");
    settle(&mut world, 100);
    assert_eq!((heights(&world, M::SAND), count(&world, M::SAND)), (vec![150; 200], 200 * 150));
}

#[test]
fn a_block_of_water_is_flat_and_asleep_within_600_steps() {
    for (seed, left) in (0..12).zip([0, 88, 176].into_iter().cycle()) {
        let mut world = empty([256, 160], seed);
        fill(&mut world, [left, 0], [80, 140], M::WATER);
        settle(&mut world, 600);
        assert!(span(&heights(&world, M::WATER)) <= 1, "seed {seed}");
    }
}

#[test]
fn a_tank_drains_through_a_hole_of_one_cell() {
    for hole in [[45, 60], [21, 60], [20, 61]] {
        let mut world = empty([100, 90], 5);
        fill(&mut world, [20, 60], [52, 25], M::STONE);
        fill(&mut world, [21, 61], [50, 24], M::WATER);
        settle(&mut world, 3);
        world.set(hole, M::AIR).unwrap();
        settle(&mut world, 2500);
        let rows = along(&places_of(&world, M::WATER), 1);
        assert_eq!((rows.len(), span(&rows)), (1200, 11), "hole at {hole:?}");
    }
}

#[test]
fn sand_water_and_oil_sort_by_density_and_sleep() {
    for seed in 0..4 {
        let random = &mut Random(seed);
        let mut world = empty([100, 80], seed);
        for place in world.bounds().places() {
            world.set(place, random.pick(&[M::AIR, M::SAND, M::WATER, M::OIL])).unwrap();
        }
        settle(&mut world, 1500);
        let weight = |place| {
            [M::AIR, M::OIL, M::WATER, M::SAND].iter().position(|&it| it == world.cell(place).unwrap().material)
        };
        assert!(world.bounds().places().all(|[x, y]| y == 0 || weight([x, y]) <= weight([x, y - 1])));
        assert!(span(&heights(&world, M::WATER)) <= 1 && span(&heights(&world, M::OIL)) <= 1);
    }
}

#[test]
fn water_runs_under_oil_beside_it() {
    let mut world = empty([128, 40], 2);
    fill(&mut world, [0, 0], [64, 40], M::WATER);
    fill(&mut world, [64, 0], [64, 40], M::OIL);
    settle(&mut world, 1000);
    assert_eq!(heights(&world, M::WATER), [20; 128]);
}

#[test]
fn a_light_powder_floats_and_equal_liquids_stay_as_they_are() {
    let mut world = scene(".\n.\nw", 0);
    let cork = world.add_material(Material::new("cork", Archetype::Powder).with_density(200.0)).unwrap();
    let inks = ["red", "blue"].map(|name| world.add_material(Material::new(name, Archetype::Liquid)).unwrap());
    for column in [[M::WATER, M::WATER, cork], [inks[0], inks[1], inks[0]]] {
        (0..).zip(column).for_each(|(y, material)| world.set([0, y], material).unwrap());
        settle(&mut world, 2);
        assert!(world.cells().map(|cell| cell.material).eq(column));
    }
}

#[test]
fn a_grain_in_a_shaft_sinks_through_a_drop_of_water() {
    let mut world = scene("s\n.\n.\nw", 0);
    settle(&mut world, 30);
    assert_eq!(world.to_text(), ".\n.\nw\ns\n");
}

#[test]
fn falling_things_accelerate_to_the_terminal_velocity() {
    for (material, max_fall) in [(M::SAND, 4), (M::SAND, 8), (M::WATER, 4)] {
        let mut world = World::new([1, 400], seeded(0).with_max_fall(max_fall)).unwrap();
        world.set([0, 399], material).unwrap();
        let fall = |_| {
            let before = heights(&world, material)[0];
            world.step();
            before - heights(&world, material)[0]
        };
        let falls: Vec<i32> = (0..40).map(fall).collect();
        assert!(falls.is_sorted() && falls[0] <= 2 && falls[39] == i32::from(max_fall), "{falls:?}");
    }
}

#[test]
fn a_falling_block_stays_a_block_and_a_stream_stays_thin() {
    for (material, size) in [(M::SAND, [30, 30]), (M::WATER, [30, 30]), (M::WATER, [1, 60])] {
        let mut world = empty([128, 300], 4);
        fill(&mut world, [50, 230], size, material);
        for _ in 0..50 {
            world.step();
            let places = places_of(&world, material);
            assert_eq!([0, 1].map(|axis| span(&along(&places, axis)) as u32 + 1), size);
        }
    }
}

/// Pours 1,500 grains through an opening three cells wide.
fn pour(friction: f32, seed: u64) -> World {
    let mut world = empty([257, 120], seed);
    world.register_material(M::SAND, Material::new("sand", Archetype::Powder).with_friction(friction)).unwrap();
    for _ in 0..500 {
        fill(&mut world, [127, 119], [3, 1], M::SAND);
        world.step();
    }
    world
}

#[test]
fn a_pour_makes_a_cone_and_no_tower() {
    let mut world = pour(0.4, 1);
    let while_pouring = places_of(&world, M::SAND).into_iter().filter(|&at| world.cell(at).unwrap().fall_speed() == 0);
    let peak_while_pouring = while_pouring.map(|[_, y]| y).max().unwrap();
    settle(&mut world, 400);
    let heights = heights(&world, M::SAND);
    let peak = *heights.iter().max().unwrap();
    assert!(peak_while_pouring < peak * 3 / 2, "{peak_while_pouring} against {peak}");
    // A triangle of this area and height, between 25 and 45 degrees.
    let slope = f64::from(peak * peak) / 1500.0;
    assert!((0.47..1.0).contains(&slope), "{slope}");
    for (x, &height) in (0_i32..).zip(&heights) {
        let ideal = (f64::from(peak) - slope * f64::from((x - 128).abs())).max(0.0);
        assert!((f64::from(height) - ideal).abs() < 4.0, "column {x}: {height} against {ideal}");
    }
}

#[test]
fn more_friction_makes_a_steeper_cone() {
    let peaks = [0.1, 0.25, 0.4, 0.6, 0.8, 1.0].map(|friction| {
        let mut world = pour(friction, 2);
        settle(&mut world, 600);
        heights(&world, M::SAND).into_iter().max().unwrap()
    });
    assert!(peaks.is_sorted_by(|a, b| a < b), "{peaks:?}");
}

#[test]
fn a_sliding_grain_keeps_some_momentum_and_then_stops() {
    let ramp = ["s", "#", "##", "###", &"#".repeat(60)].join("\n");
    let run_outs = (0..60).map(|seed| {
        let mut world = scene(&ramp, seed);
        settle(&mut world, 40);
        places_of(&world, M::SAND)[0][0] - 3
    });
    let run_outs: Vec<i32> = run_outs.collect();
    assert!(run_outs.iter().filter(|&&cells| cells > 0).count() > 15, "{run_outs:?}");
    assert!(run_outs.iter().all(|cells| (0..6).contains(cells)), "{run_outs:?}");
}

#[test]
fn smoke_rises_spreads_under_a_ceiling_and_fades() {
    let mut world = empty([101, 24], 6);
    fill(&mut world, [48, 0], [5, 8], M::SMOKE);
    run(&mut world, 55);
    let smoke = places_of(&world, M::SMOKE);
    assert_eq!(smoke.len(), 40);
    assert!(smoke.iter().all(|&[_, y]| y >= 19) && span(&along(&smoke, 0)) > 20, "{}", world.to_text());
    settle(&mut world, 7);
    assert!(world.cells().all(|cell| cell == Cell::AIR));
}

#[test]
fn fire_spreads_through_oil() {
    let mut world = empty([150, 30], 8);
    fill(&mut world, [0, 0], [150, 6], M::OIL);
    world.set([0, 6], M::FIRE).unwrap();
    settle(&mut world, 500);
    assert!(world.cells().all(|cell| cell == Cell::AIR));
}

#[test]
fn water_puts_fire_out() {
    let mut world = scene("wwww\nwwww\nffff", 0);
    run(&mut world, 2);
    assert_eq!([M::FIRE, M::WATER, M::SMOKE].map(|material| count(&world, material)), [0, 4, 4]);
}

#[test]
fn small_scenes_look_right() {
    let hourglass = "\
#sssssssssssss#
.#sssssssssss#.
..#sssssssss#..
...#sssssss#...
....###.###....
\n\n\n\n\n\n.";
    let layers = "\
..ssss....oooo..
..ssss....oooo..
wwwwwwwwwwwwwwww
oooooooooooooooo
................
................";
    for (name, text) in [("hourglass", hourglass), ("layers", layers)] {
        let mut world = scene(text, 1);
        settle(&mut world, 300);
        insta::assert_snapshot!(name, world.to_text());
    }
}
