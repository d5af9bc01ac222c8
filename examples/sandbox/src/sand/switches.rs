//! A click on a switch flips it.

use lite_automata::{Brush, Rect, Shape, World};

use crate::game::Edit;

/// They go by name, because a game that was begun before there were any has other materials under their ids.
const NAMES: [&str; 2] = ["open switch", "closed switch"];
/// How far from the click a switch may reach, in cells.
const REACH: i32 = 48;

/// The edit that flips the whole of the switch at `place`, if there is one.
pub(super) fn flip(world: &World, place: [i32; 2]) -> Option<Edit> {
    let [open, closed] = NAMES.map(|name| world.materials().id_of(name));
    let from = world.cell(place)?.material;
    let into = match Some(from) {
        now if now == open => closed?,
        now if now == closed => open?,
        _ => return None,
    };

    // Grow a box round the click for as long as the switch goes on beyond one of its sides.
    let has_switch = |area: Rect| area.places().any(|at| world.cell(at).is_some_and(|cell| cell.material == from));
    let mut area = Rect::new(place, [1, 1]);
    for _ in 0..REACH {
        for axis in 0..2 {
            let mut side = area;
            side.size[axis] = 1;
            side.origin[axis] = area.origin[axis] + area.size[axis] as i32;
            area.size[axis] += u32::from(has_switch(side));
            side.origin[axis] = area.origin[axis] - 1;
            if has_switch(side) {
                area.origin[axis] -= 1;
                area.size[axis] += 1;
            }
        }
    }
    Some(Edit::Paint(Shape::rect(area), Brush::new(into).only_replacing(from)))
}

#[test]
fn a_click_flips_one_whole_switch_and_nothing_else() {
    let (options, materials) = (lite_automata::WorldOptions::default(), lite_automata::Materials::lifelike());
    let mut world = World::from_text_with_materials(".//../\n-///-/\n", options, materials).unwrap();
    assert!(flip(&world, [0, 0]).is_none() && flip(&world, [-1, 0]).is_none());
    for expected in [".||../\n-|||-/\n", ".//../\n-///-/\n"] {
        let Some(Edit::Paint(shape, brush)) = flip(&world, [2, 1]) else { panic!("there is a switch") };
        world.paint(shape, brush).unwrap();
        assert_eq!(world.to_text(), expected);
    }
}
