use lite_automata::{Cell, MaterialId as M, World, WorldOptions};

use crate::support::{assert_same_cells, run, scene, seeded};

#[test]
fn an_update_is_its_sub_steps() {
    let text = "sswwoof\n\n\n\n\n...#";
    let (mut stepped, mut updated) = (scene(text, 1), World::from_text(text, seeded(1).with_sub_steps(3)).unwrap());
    run(&mut stepped, 6);
    (0..2).for_each(|_| updated.update());
    assert_same_cells(&updated, &stepped, "sub-steps");
    assert_eq!(updated.tick(), 6);
}

#[test]
fn both_halves_of_the_seed_matter() {
    let outcome = |seed| {
        let mut world = scene(&"...sswwoo...\n".repeat(12), seed);
        run(&mut world, 10);
        world.to_text()
    };
    assert!((0..64).all(|bit| outcome(1 << bit) != outcome(0)));
}

#[test]
fn a_cell_keeps_only_what_its_material_can_have() {
    let mut world = scene(".", 0);
    let mut stored = |material| {
        world.set_cell([0, 0], Cell { material, life: 7, vx: -3, flags: 0xFF }).unwrap();
        bytemuck::cast::<Cell, [u8; 4]>(world.cell([0, 0]).unwrap())
    };
    assert_eq!(
        [M::AIR, M::STONE, M::SMOKE, M::SAND].map(&mut stored),
        [[0; 4], [2, 7, 0, 0xE0], [7, 7, 253, 0xE0], [3, 7, 253, 0xFF]]
    );
}

#[test]
fn mistakes_are_named() {
    let (options, mut world) = (WorldOptions::default(), scene("..", 0));
    let world_errors = [
        World::new([0, 5], options).map(drop),
        World::new([32_768, 32_768], options).map(drop),
        World::new([5, 5], options.with_sub_steps(0)).map(drop),
        World::new([5, 5], options.with_max_fall(9)).map(drop),
        world.set([2, 0], M::SAND),
        world.set([0, 0], M(9)),
    ];
    let text_errors =
        ["", "\n\n", "ss\r\n.\ts", "s\rs", "\u{FEFF}ßx"].map(|text| World::from_text(text, options).unwrap_err());
    let messages = world_errors
        .map(|error| error.unwrap_err().to_string())
        .into_iter()
        .chain(text_errors.map(|it| it.to_string()));
    insta::assert_snapshot!(messages.collect::<Vec<_>>().join("\n"));
    assert_eq!([[-1, 0], [0, 1], [i32::MIN, i32::MAX]].map(|place| world.cell(place)), [None; 3]);
}

#[test]
fn empty_lines_are_rows_of_air_except_at_the_end() {
    assert_eq!(scene("\ns\n\n#\r\n\r\n\n", 0).to_text(), ".\ns\n.\n#\n");
}
