use std::hint::black_box;

use lite_automata::backend::save_in_format_1;
use lite_automata::{
    Archetype, Cell, ChunkStore, Edges, Explosion, Filter, Material, MaterialId as M, Materials, Rect, Shape, Snapshot,
    Temperature, World, WorldOptions,
};

use super::{automata_lifelike, automata_waves};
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

/// Discs of the whole standard pack, with heat, open edges and debris in flight.
fn stormy(size: [u32; 2]) -> World {
    let options = WorldOptions::default().with_seed(11).with_heat(true).with_edges(Edges::OPEN);
    let mut world = World::with_materials(size, options, Materials::standard()).unwrap();
    for number in 0..size[0] * size[1] / 120 {
        let center = [number * 89 % size[0], number * 53 % size[1]].map(|at| at as i32);
        world.paint(Shape::circle(center, 6), M((2 + number % 32) as u8)).unwrap();
    }
    world.explode(Explosion::new([40, 30], 15).with_power(2.0)).unwrap();
    world
}

/// Hands each chunk that leaves to the next that enters.
struct Treadmill([Cell; 4096], [Temperature; 4096]);

impl ChunkStore for Treadmill {
    fn leave(&mut self, world: &World, _: [i32; 2], bounds: Rect) {
        world.copy_cells(bounds, &mut self.0).unwrap();
        world.copy_temperatures(bounds, &mut self.1).unwrap();
    }

    fn enter(&mut self, world: &mut World, _: [i32; 2], bounds: Rect) {
        world.stamp(bounds, Filter::ALL, &self.0).unwrap();
        world.stamp_temperatures(bounds, &self.1).unwrap();
    }
}

/// The same, by exporting and importing.
pub(super) struct ExportingTreadmill(pub(super) Vec<u8>);

impl ChunkStore for ExportingTreadmill {
    fn leave(&mut self, world: &World, _: [i32; 2], bounds: Rect) {
        world.export_chunk(bounds, &mut self.0).unwrap();
    }

    fn enter(&mut self, world: &mut World, _: [i32; 2], bounds: Rect) {
        world.import_chunk(bounds, &self.0).unwrap();
    }
}

/// The bytes of each stored format, and what they load to.
fn stored(goldens: &mut Goldens, world: &World) {
    let first_format = save_in_format_1(world);
    goldens.hash("save_in_format_1", &first_format);
    goldens.hash("save", &World::load(&first_format).unwrap().save());

    let mut copy = World::with_materials(world.size(), *world.options(), Materials::standard()).unwrap();
    let bounds = Rect::new([64, 0], [64, 64]);
    let mut bytes = Vec::new();
    world.export_chunk(bounds, &mut bytes).unwrap();
    goldens.hash("exported_chunk", &bytes);
    copy.import_chunk(bounds, &bytes).unwrap();
    copy.export_chunk(bounds, &mut bytes).unwrap();
    goldens.hash("exported_chunk", &bytes);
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
        let mut rgba = vec![[0; 4]; 201 * 150];
        world.render(&mut rgba).unwrap();
        goldens.hash("picture", rgba.as_flattened());
    }
    for step in [World::step, World::step_reference] {
        let mut world = busy([70, 66]);
        (0..25).for_each(|_| step(&mut world));
        record(goldens, "either_stepper", &world);
        let mut world = stormy([70, 66]);
        (0..12).for_each(|_| step(&mut world));
        goldens.hash("either_stepper_with_heat", &world.save());
        goldens.hash("either_stepper_with_heat_in_format_1", &save_in_format_1(&world));
    }
    for pool in pools() {
        let mut world = stormy([192, 128]);
        world.set_thread_pool(Some(&pool));
        (0..40).for_each(|_| world.step());
        goldens.hash("save", &world.save());
        stored(goldens, &world);
        goldens.hash("state_hash", &[world.state_hash(), World::load(&world.save()).unwrap().state_hash()]);
        let lights: Vec<_> = world.lights().map(|light| [light.center[0], light.center[1], light.radius]).collect();
        goldens.hash("lights", &lights);
        let rays =
            (0..40).filter_map(|turn| world.raycast([-1.0, 9.0], [turn as f32 * 0.3, -1.0], Archetype::Solid).unwrap());
        goldens.hash("rays", &rays.map(|hit| [hit.distance, hit.normal[0], hit.normal[1]]).collect::<Vec<_>>());
    }
    automata_waves::goldens(goldens);
    automata_lifelike::goldens(goldens);
}

pub(super) fn hot_paths(torture: &mut Torture) {
    for pool in pools() {
        let mut world = busy([201, 150]);
        world.set_thread_pool(Some(&pool));
        torture.run(&format!("step, {} threads", pool.threads()), || world.update());
        let mut world = stormy([192, 128]);
        world.set_thread_pool(Some(&pool));
        torture.run(&format!("step with heat and debris, {} threads", pool.threads()), || world.update());
    }
    let mut world = busy([201, 150]);
    let mut rgba = vec![[0; 4]; 201 * 150];
    torture.run("render", || world.render(&mut rgba).unwrap());
    torture.run("paint, step and render_dirty", || {
        world.paint(Shape::line([20, 140], [90, 120], 3), M::SAND).unwrap();
        world.step();
        world.render_dirty(&mut rgba).unwrap();
    });
    torture.run("inspect", || _ = black_box((world.awake_chunks(), world.cell([5, 5]), world.cells().count())));

    let mut world = stormy([192, 128]);
    let (mut snapshot, mut store) = (Snapshot::new(&world), Treadmill([Cell::AIR; 4096], [Temperature::MIN; 4096]));
    torture.run("snapshot, explode, hash and restore", || {
        world.take_snapshot(&mut snapshot).unwrap();
        world.explode(Explosion::new([100, 60], 50).with_power(2.0)).unwrap();
        world.step();
        black_box((world.state_hash(), world.events()));
        world.restore(&snapshot).unwrap();
    });
    torture.run("visit, lights, sample and raycast", || {
        world.step();
        world.visit_awake(M::SAND, |world, place, _| world.wake(place));
        black_box(world.lights().count());
        black_box((world.sample([1.0, 1.0]).unwrap(), world.raycast([0.0; 2], [9.0, 7.0], Archetype::Solid).unwrap()));
    });
    torture.run("shift, copy and stamp", || world.shift([1, 0], &mut store).unwrap());

    // No chunk takes 8 bytes a cell.
    let mut store = ExportingTreadmill(Vec::with_capacity(8 * 64 * 64));
    let mut world = stormy([192, 128]);
    torture.run("shift, export and import", || world.shift([1, 0], &mut store).unwrap());
    automata_waves::hot_paths(torture);
    automata_lifelike::hot_paths(torture);
}
