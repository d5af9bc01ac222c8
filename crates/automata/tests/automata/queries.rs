//! Units, rays, lights and regions.

use lite_automata::{Archetype, Cell, Filter, MaterialId as M, Materials, Rect, Shape, World, WorldError};

use crate::support::{Random, assert_same_cells, count, empty, fill, run, scene, seeded, settle};

fn in_cells(size: [u32; 2]) -> World {
    World::new(size, seeded(0).with_cells_per_unit(1.0)).unwrap()
}

#[test]
fn points_fall_in_the_cell_below_and_left_of_them() {
    let mut world = World::new([64, 64], seeded(0).with_origin([-2.0, 1.0])).unwrap();
    let units = world.units();
    assert_eq!([[0.0, 1.0], [-2.01, 0.99]].map(|point| units.place_of(point).unwrap()), [[32, 0], [-1, -1]]);
    assert_eq!(units.center_of([32, 0]), [1.0 / 32.0, 1.0 + 1.0 / 32.0]);
    assert_eq!(world.paint(units.circle([0.0, 3.0], 1.5 / 16.0).unwrap(), M::STONE), Ok(9));
    assert_eq!(world.paint(units.rect([-1.0, 2.0], [-1.5, 1.5]).unwrap(), M::SAND), Ok(81));
    assert_eq!(world.paint(units.line([1.0, 1.0], [1.0, 2.0], 0.0).unwrap(), M::OIL), Ok(17));
    let [inside, outside] = [[0.0, 3.0], [9.0, 3.0]].map(|point| world.sample(point).unwrap());
    assert_eq!(
        (inside.is_inside, &*inside.material.name, outside.is_inside, outside.cell),
        (true, "stone", false, Cell::AIR)
    );
    assert!(units.line([0.0; 2], [f32::NAN, 0.0], 1.0).is_err() && units.circle([0.0; 2], -1.0).is_err());
    assert!(
        world.sample([f32::INFINITY, 0.0]).is_err() && world.raycast([f32::NAN; 2], [0.0; 2], Filter::ALL).is_err()
    );
}

/// The share of the segment at which it enters a cell, by the slab test.
fn entry(from: [f64; 2], to: [f64; 2], place: [i32; 2]) -> Option<f64> {
    let (mut enters, mut leaves) = (0.0_f64, 1.0_f64);
    for axis in 0..2 {
        let [a, b] = [0, 1].map(|side| (f64::from(place[axis] + side) - from[axis]) / (to[axis] - from[axis]));
        (enters, leaves) = (enters.max(a.min(b)), leaves.min(a.max(b)));
    }
    (enters <= leaves).then_some(enters)
}

#[test]
fn a_ray_finds_what_a_search_of_every_cell_finds() {
    let (random, mut world) = (&mut Random(1), in_cells([70, 40]));
    (0..300).for_each(|_| world.set(random.place(&world), random.pick(&[M::STONE, M::WATER, M::SMOKE])).unwrap());
    let stones = crate::support::places_of(&world, M::STONE);
    let mut hits = 0;
    for _ in 0..3000 {
        let [from, to] = [(); 2].map(|()| [(); 2].map(|()| random.below(1_000_003) as f32 / 9973.0 - 20.0));
        let length = f64::from((to[0] - from[0]).hypot(to[1] - from[1]));
        let nearest =
            stones.iter().filter_map(|&place| entry(from.map(f64::from), to.map(f64::from), place)).reduce(f64::min);
        let hit = world.raycast(from, to, Archetype::Solid).unwrap();
        assert_eq!(hit.is_some(), nearest.is_some(), "{from:?} to {to:?}");
        if let Some((hit, share)) = hit.zip(nearest) {
            hits += 1;
            assert!((f64::from(hit.distance) - share * length).abs() < 1e-3, "{hit:?}");
            assert!((hit.normal[0].hypot(hit.normal[1]) - 1.0).abs() < 1e-6, "{hit:?}");
            assert!(hit.normal[0] * (to[0] - from[0]) + hit.normal[1] * (to[1] - from[1]) < 0.0, "{hit:?}");
        }
    }
    assert!(hits > 500);
}

#[test]
fn a_diagonal_wall_stops_every_ray_and_faces_diagonally() {
    let mut world = in_cells([41, 41]);
    world.paint(Shape::line([0, 40], [40, 0], 0), M::STONE).unwrap();
    for offset in -20..=20 {
        let aside = offset as f32 / 4.0;
        let hit = world.raycast([8.0 + aside, 8.0], [35.0 + aside, 35.0], M::STONE).unwrap().unwrap();
        assert!(hit.normal.iter().all(|along| (along + 0.5_f32.sqrt()).abs() < 0.01), "{hit:?}");
    }
    assert!(world.raycast([-1e30, 3.5], [1e30, 3.5], M::WATER).unwrap().is_none());
}

#[test]
fn a_sleeping_wall_of_fire_is_a_few_lights() {
    let mut world = in_cells([256, 64]);
    let flames = [Cell { material: M::FIRE, ..Cell::AIR }; 128 * 3];
    world.stamp(Rect::new([64, 10], [128, 3]), Filter::ALL, &flames).unwrap();
    settle(&mut world, 5);
    let lights: Vec<_> = world.lights().map(|light| (light.center, light.color, light.cells)).collect();
    assert_eq!(lights, [96.0, 160.0].map(|x| ([x, 11.5], [0xFF, 0x6D, 0x2C, 0xFF], 192)));
    fill(&mut world, [0, 0], [128, 64], M::AIR);
    assert_eq!(world.lights().count(), 1);
}

#[test]
fn a_region_is_copied_and_stamped_with_or_without_its_air() {
    let mut source = scene("s.w\nr.#", 0);
    let mut cells = [Cell::AIR; 8];
    source.copy_cells(Rect::new([-1, 0], [4, 2]), &mut cells).unwrap();
    let mut target = scene("oooo\noooo", 0);
    target.stamp(Rect::new([0, 0], [4, 2]), Filter::ALL.except(M::AIR), &cells).unwrap();
    assert_eq!((target.to_text().as_str(), target.cell([1, 1])), ("osow\noro#\n", source.cell([0, 1])));
    target.stamp(Rect::new([1, -1], [4, 2]), Filter::ALL, &cells).unwrap();
    assert_eq!(target.to_text(), "osow\no.s.\n");

    cells[7].material = M(99);
    assert_eq!(
        source.stamp(Rect::new([0, 0], [4, 2]), Filter::ALL, &cells),
        Err(WorldError::Unregistered { material: M(99) })
    );
    assert_eq!(source.copy_cells(source.bounds(), &mut cells), Err(WorldError::Length { needed: 6, got: 8 }));
    assert_eq!(source.to_text(), "s.w\nr.#\n");
}

#[test]
fn a_count_agrees_with_a_look_at_each_cell() {
    let materials = Materials::standard();
    let ids: Vec<_> = materials.iter().map(|(id, _)| id).collect();
    let mut world = World::with_materials([150, 70], seeded(0), materials.clone()).unwrap();
    let random = &mut Random(3);
    for place in world.bounds().places() {
        world.set(place, random.pick(&ids)).unwrap();
    }
    for _ in 0..200 {
        let origin = [random.pick(&[-9, 0, 5, 63, 64, 149, 150]), random.pick(&[-9, 0, 63, 64, 70])];
        let area = Rect::new(origin, [random.pick(&[0, 1, 64, 65, 200]), random.pick(&[0, 1, 7, 90])]);
        let filter = random.pick(&[Filter::NONE, Filter::from(Archetype::Liquid)]) | random.pick(&ids);
        let cells = area.places().filter_map(|place| world.cell(place));
        let expected = cells.filter(|cell| filter.matches(cell.material, &materials)).count();
        assert_eq!(world.count(area, filter), expected, "{area:?}");
    }
    assert_eq!(world.count(Rect::new([i32::MIN; 2], [u32::MAX; 2]), Filter::ALL), 150 * 70);
}

#[test]
fn a_picture_of_every_material_loads_as_those_materials() {
    let materials = Materials::standard();
    let mut world = World::with_materials([50, 34], seeded(0), materials.clone()).unwrap();
    materials.iter().for_each(|(id, _)| fill(&mut world, [0, id.0.into()], [50, 1], id));
    let mut rgba = vec![[0; 4]; 50 * 34];
    world.render(&mut rgba).unwrap();
    assert_same_cells(&World::from_rgba([50, 34], seeded(0), materials, &rgba).unwrap(), &world, "a rendering");

    let painted = [[230, 180, 90, 255], [0, 0, 255, 255], [9, 9, 9, 0], [0, 255, 0, 255]];
    let world = World::from_rgba([2, 2], seeded(0), Materials::default(), &painted).unwrap();
    assert_eq!(world.to_text(), "sw\n.a\n");
}

#[test]
fn a_game_visits_awake_cells_once_and_in_order() {
    let mut world = empty([130, 70], 0);
    let stones = [[3, 1], [2, 5], [63, 5], [64, 0], [1, 69]];
    stones.iter().for_each(|&place| world.set(place, M::STONE).unwrap());
    let mut seen = Vec::new();
    world.visit_awake(M::STONE, |world, [x, y], _| {
        seen.push([x, y]);
        world.swap([x, y], [x + 1, y]).unwrap();
    });
    assert_eq!((&seen[..], count(&world, M::STONE)), (&stones[..], 5));

    run(&mut world, 2);
    world.wake([0, 64]);
    seen.clear();
    world.visit_awake(Archetype::Solid, |_, place, _| seen.push(place));
    assert_eq!(seen, [[2, 69]]);
}
