use std::hint::black_box;

use lite_automata::{Archetype, Cell, Material, MaterialId as M, Shape, World, WorldOptions};

use crate::{Goldens, Torture, pools};

/// Discs of every default material and of a rough, light powder, over ledges.
fn busy(size: [u32; 2]) -> World {
    let mut world = World::new(size, WorldOptions::default().with_seed(0x0123_4567_89AB_CDEF)).unwrap();
    let bark = Material::new("bark", Archetype::Powder).with_density(900.0).with_friction(0.8).with_flammability(0.2);
    let materials = [M::SAND, M::WATER, M::OIL, M::FIRE, world.add_material(bark).unwrap(), M::ACID, M::SMOKE];
    for (number, material) in (0..size[0] * size[1] / 700).zip(materials.into_iter().cycle()) {
        let [x, y] = [number * 89 % size[0], number * 53 % size[1]].map(|at| at as i32);
        world.paint(Shape::circle([x, y], 11), material).unwrap();
        if number % 5 == 0 {
            world.paint(Shape::line([x - 20, y - 15], [x + 20, y - 11], 0), M::STONE).unwrap();
        }
    }
    world
}

fn record(goldens: &mut Goldens, name: &str, world: &World) {
    goldens.hash(name, &world.cells().collect::<Vec<Cell>>());
}

pub(super) fn goldens(goldens: &mut Goldens) {
    for pool in pools() {
        let mut world = busy([201, 150]);
        world.set_thread_pool(Some(&pool));
        (0..80).for_each(|_| world.step());
        record(goldens, "busy", &world);
        let mut rgba = vec![0; 201 * 150 * 4];
        world.render(&mut rgba).unwrap();
        goldens.hash("picture", &rgba);
    }
    for step in [World::step, World::step_reference] {
        let mut world = busy([70, 66]);
        (0..25).for_each(|_| step(&mut world));
        record(goldens, "either_stepper", &world);
    }
}

pub(super) fn hot_paths(torture: &mut Torture) {
    for pool in pools() {
        let mut world = busy([201, 150]);
        world.set_thread_pool(Some(&pool));
        torture.run(&format!("step, {} threads", pool.threads()), || world.update());
    }
    let mut world = busy([201, 150]);
    let mut rgba = vec![0; 201 * 150 * 4];
    torture.run("render", || world.render(&mut rgba).unwrap());
    torture.run("paint, step and render_dirty", || {
        world.paint(Shape::line([20, 140], [90, 120], 3), M::SAND).unwrap();
        world.step();
        world.render_dirty(&mut rgba).unwrap();
    });
    torture.run("inspect", || _ = black_box((world.awake_chunks(), world.cell([5, 5]), world.cells().count())));
}
