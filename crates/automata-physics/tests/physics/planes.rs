//! What a cell carries goes with it when a body moves it. The simulation does not run here, so nothing else changes it.

use lite_automata::backend::{self, Carried, Plane};
use lite_automata::{MaterialId as M, Materials, World, WorldOptions};

use crate::support::{Scene, crate_of, fill};

/// A world that has every carried plane.
pub(crate) fn world_with_planes(size: [u32; 2]) -> World {
    let options = WorldOptions::default().with_heat(true);
    for plane in Plane::carried() {
        assert!(plane.is_on(&options), "turn {plane:?} on in the options above, so that these tests cover it");
    }
    World::with_materials(size, options, Materials::standard()).unwrap()
}

/// Gives the cells of a material values that differ from cell to cell and from plane to plane.
pub(crate) fn mark(world: &mut World, material: M) {
    for place in world.bounds().places() {
        if world.cell(place).unwrap().material == material {
            let value = |plane: Plane| 1 + (world.roll(place, plane as u32) % u32::from(plane.max())) as u16;
            let carried = Carried::from_fn(value);
            backend::set_carried(world, place, carried);
        }
    }
}

/// What each cell of a material carries, in the grid and in flight, sorted.
pub(crate) fn marks(world: &World, material: M) -> Vec<Vec<u16>> {
    let places = world.bounds().places().filter(|&place| world.cell(place).unwrap().material == material);
    let in_grid = places.map(|place| backend::carried(world, place));
    let debris = world.debris().iter().filter(|debris| debris.cell().material == material);
    let in_flight = debris.map(|debris| backend::particle(debris).carried);
    let values = |carried: Carried| Plane::carried().map(|plane| carried.get(plane)).collect();
    let mut all: Vec<_> = in_grid.chain(in_flight).map(values).collect();
    all.sort();
    all
}

#[test]
fn cells_that_are_displaced_or_splashed_keep_what_they_carry() {
    let mut world = world_with_planes([128, 128]);
    fill(&mut world, [0, 0], [128, 40], M::WATER);
    fill(&mut world, [50, 50], [30, 3], M::SAND);
    let materials = [M::WATER, M::SAND];
    materials.into_iter().for_each(|material| mark(&mut world, material));
    let before = materials.map(|material| marks(&world, material));

    let mut scene = Scene::new(world);
    let id = scene.add([24.0, 96.0], crate_of([16.0, 16.0], 3000.0));
    scene.body(id).set_velocity([0.0, -15.0]).unwrap();
    // That one falls into the water. This one is put down in the sand, and moves it aside.
    scene.add([64.0, 50.0], crate_of([8.0, 8.0], 700.0));
    for _ in 0..60 {
        scene.bodies.step(&mut scene.world).unwrap();
    }
    assert!(scene.corner(id)[1] < 20 && !scene.world.debris().is_empty(), "it has not splashed");
    assert!(materials.map(|material| marks(&scene.world, material)) == before);
}
