//! The bulk calls, against the calls that take one cell at a time.

use lite_automata::backend::RowMasks;
use lite_automata::{Archetype, MaterialId as M, Materials, Temperature, World, WorldOptions};

/// Every standard material at many temperatures, in a world that ends inside its last chunks.
fn jumble() -> World {
    let options = WorldOptions::default().with_heat(true);
    let mut world = World::with_materials([150, 70], options, Materials::standard()).unwrap();
    for place in world.bounds().places() {
        let roll = world.roll(place, 0);
        world.set(place, M(if roll & 64 == 0 { (roll % 34) as u8 } else { 0 })).unwrap();
        world.set_temperature(place, Temperature::from_celsius((roll >> 27) as i16)).unwrap();
    }
    world.step();
    world
}

#[test]
fn masks_say_what_the_cells_are() {
    let (world, mut rows) = (jumble(), [RowMasks::default(); 64]);
    for chunk in [[0, 0], [2, 0], [1, 1], [2, 1], [3, 0]] {
        world.scanner(M::BEDROCK).scan(chunk, &mut rows);
        for (y, x) in (0..64).flat_map(|y| (0..64).map(move |x| (y, x))) {
            let cell = world.cell([chunk[0] as i32 * 64 + x, chunk[1] as i32 * 64 + y]);
            let is = |wanted| cell.is_some_and(|it| world.materials().get(it.material).unwrap().archetype == wanted);
            let [air, liquid, powder, solid] =
                [Archetype::Empty, Archetype::Liquid, Archetype::Powder, Archetype::Solid].map(is);
            let resting = (liquid || powder) && cell.unwrap().fall_speed() == 0;
            let chosen = cell.is_some_and(|it| it.material == M::BEDROCK);
            let row = rows[y as usize];
            let got = [row.air, row.liquid, row.powder, row.solid, row.resting, row.chosen].map(|it| it >> x & 1 == 1);
            assert_eq!(got, [air, liquid, powder, solid, resting, chosen], "{chunk:?} {x} {y}");
        }
    }
}

#[test]
fn a_version_follows_the_chunk_and_the_world() {
    let mut world = jumble();
    let version = |world: &World, chunk| world.scanner(M::AIR).version(chunk);
    let before = [version(&world, [0, 0]), version(&world, [1, 0])];
    assert_ne!(version(&world.clone(), [0, 0]), before[0]);
    world.swap_runs([0, 0], [0, 1], 20).unwrap();
    assert_ne!(version(&world, [0, 0]), before[0]);
    assert_eq!([version(&world, [1, 0]), version(&world, [3, 0])], [before[1], None]);
}

#[test]
fn swapping_runs_is_swapping_cells() {
    let (mut fast, mut slow) = (jumble(), jumble());
    for turn in 0..2000 {
        let [ax, ay, bx, by, length] =
            [(0, 150), (1, 3), (2, 150), (3, 3), (4, 40)].map(|(it, most)| (slow.roll([turn, 0], it) % most) as i32);
        let is_valid = ax.max(bx) + length <= 150 && (ay != by || (ax - bx).abs() >= length);
        assert_eq!(fast.swap_runs([ax, ay + 62], [bx, by + 62], length as u32).is_ok(), is_valid);
        for along in (0..length).filter(|_| is_valid) {
            slow.swap([ax + along, ay + 62], [bx + along, by + 62]).unwrap();
        }
        if turn % 100 == 0 {
            fast.step();
            slow.step();
        }
        assert_eq!(fast.state_hash(), slow.state_hash());
    }
}

#[test]
fn a_thrown_cell_lands_again() {
    let mut world = World::from_text("....\n....\nww..", WorldOptions::default().with_debris_capacity(1)).unwrap();
    assert!(world.throw_cell([0, 0], [f32::NAN, 0.0]).is_err() && world.throw_cell([4, 0], [0.0; 2]).is_err());
    assert_eq!([3, 1, 0].map(|x| world.throw_cell([x, 0], [0.5, 1e9]).unwrap()), [false, true, false]);
    assert_eq!(world.debris()[0].velocity(), [0.5, 8.0]);
    assert!(world.relocate_debris(1, [0, 0]).is_err() && world.relocate_debris(0, [0, 3]).is_err());
    world.relocate_debris(0, [3, 1]).unwrap();
    assert_eq!(world.debris()[0].place(), [3, 1]);
    (0..30).for_each(|_| world.step());
    assert_eq!(world.to_text().matches('w').count(), 2);
}
