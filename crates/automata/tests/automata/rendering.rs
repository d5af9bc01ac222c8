use lite_automata::{Cell, InstructionSet, MaterialId as M, Palette, Shape, World, WorldError};

use crate::support::{Random, empty, fill};

fn picture(world: &World) -> Vec<u8> {
    let mut rgba = vec![[0x55; 4]; world.cells().count()];
    world.render(&mut rgba).unwrap();
    rgba.into_flattened()
}

#[test]
fn each_pixel_is_its_cells_colour_with_the_top_row_first() {
    let random = &mut Random(2);
    let mut world = empty([150, 9], 0);
    for place in world.bounds().places().filter(|&[x, y]| x > 70 || y > 4) {
        let [life, flags, ..] = random.next().to_le_bytes();
        world.set_cell(place, Cell { material: random.id(world.materials()), life: life % 40, vx: 0, flags }).unwrap();
    }
    let cells = (0..9).rev().flat_map(|y| (0..150).map(move |x| [x, y])).map(|place| world.cell(place).unwrap());
    let expected: Vec<u8> = cells.flat_map(|cell| world.materials().get(cell.material).unwrap().color(cell)).collect();
    InstructionSet::with_each(|set| assert!(picture(&world) == expected, "{set}"));
    assert_eq!(expected[8 * 150 * 4..][..4], [0; 4], "air is clear");
    assert_eq!(world.render(&mut [[0; 4]; 7]), Err(WorldError::Length { needed: 1350, got: 7 }));
}

#[test]
fn so_are_the_pixels_of_rows_with_few_materials_and_nothing_fading() {
    let random = &mut Random(5);
    let mut world = World::with_materials([128, 60], Default::default(), lite_automata::Materials::standard()).unwrap();
    for y in 0..60 {
        let palette: Vec<_> = (0..=y % 9).map(|_| random.id(world.materials())).collect();
        for x in 0..128 {
            let life = random.pick(&[0, 33, 255, if y % 7 == 0 { 28 } else { 0 }]);
            world
                .set_cell([x, y], Cell { material: random.pick(&palette), life, vx: 0, flags: random.next() as u8 })
                .unwrap();
        }
    }
    let cells = (0..60).rev().flat_map(|y| (0..128).map(move |x| [x, y])).map(|place| world.cell(place).unwrap());
    let expected: Vec<u8> = cells.flat_map(|cell| world.materials().get(cell.material).unwrap().color(cell)).collect();
    InstructionSet::with_each(|set| assert!(picture(&world) == expected, "{set}"));
}

#[test]
fn shades_run_from_the_first_colour_to_the_last_and_smoke_thins_out() {
    let world = empty([1, 1], 0);
    let color = |material, life, variant| {
        world.materials().get(material).unwrap().color(Cell { life, ..Cell::AIR }.with_variant(variant))
    };
    assert_eq!([color(M::SAND, 0, 0), color(M::SAND, 0, 7)], [[0xD4, 0xA3, 0x59, 0xFF], [0xC2, 0x92, 0x47, 0xFF]]);
    assert_eq!([60, 16, 1].map(|life| color(M::SMOKE, life, 0)[3]), [0x88, 0x44, 0x11]);
    assert_eq!(Palette::from_rgba([0x0045_45FF]).colors(), [[0, 0x45, 0x45, 0xFF]]);
}

#[test]
fn the_grain_has_no_pattern_and_travels_with_the_sand() {
    let mut world = empty([100, 200], 5);
    fill(&mut world, [0, 100], [100, 100], M::SAND);
    let variant = |x, y| world.cell([x, y]).unwrap().variant();
    for [dx, dy] in [[1, 0], [0, 1], [1, 1], [2, 0], [0, 2], [4, 0]] {
        let alike =
            (0..90 * 90).map(|at| [at % 90, 100 + at / 90]).filter(|&[x, y]| variant(x, y) == variant(x + dx, y + dy));
        assert!((890..1135).contains(&alike.count()), "one in eight, at {dx}, {dy}");
    }
    let before = picture(&world);
    (0..60).for_each(|_| world.step());
    assert!(picture(&world)[100 * 100 * 4..] == before[..100 * 100 * 4]);
}

#[test]
fn drawing_only_what_is_dirty_keeps_the_picture_whole() {
    let random = &mut Random(3);
    let mut world = empty([140, 100], 3);
    let mut kept = vec![0x55; 140 * 100 * 4];
    for step in 0..150 {
        if step % 15 == 0 {
            world
                .paint(Shape::circle(random.place(&world), 9), random.pick(&[M::SAND, M::WATER, M::OIL, M::FIRE]))
                .unwrap();
        }
        world.step();
        world.render_dirty(kept.as_chunks_mut().0).unwrap();
        assert!(kept == picture(&world), "step {step}");
    }
    kept.fill(0x55);
    world.set([3, 99], M::BEDROCK).unwrap();
    world.render_dirty(kept.as_chunks_mut().0).unwrap();
    assert_eq!(kept.chunks(4).filter(|&pixel| pixel != [0x55; 4]).count(), 1);
}
