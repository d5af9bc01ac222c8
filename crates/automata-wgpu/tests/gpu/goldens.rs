//! The GPU reaches the hashes that `cargo xtask goldens` recorded on the CPU, from the same scenes.

use lite_automata::{Archetype, Edges, Explosion, Material, MaterialId as M, Materials, Shape, World, WorldOptions};
use lite_automata_wgpu::{GpuWorld, Headless, Readback};

use crate::device::shared;

#[track_caller]
fn assert_golden(name: &str, bytes: &[u8]) {
    let fnv = bytes
        .iter()
        .fold(0xCBF2_9CE4_8422_2325_u64, |hash, &byte| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01B3));
    let line = format!("{fnv:016x} {name}");
    assert!(include_str!("../../../../goldens/automata/hashes.txt").lines().any(|golden| golden == line), "{line}");
}

fn run(gpu: &Headless, world: &mut GpuWorld, steps: u32) -> World {
    gpu.submit(|encoder| (0..steps).for_each(|_| world.step(encoder)));
    world.to_world().unwrap()
}

fn center(number: u32, size: [u32; 2]) -> [i32; 2] {
    [number * 89 % size[0], number * 53 % size[1]].map(|at| at as i32)
}

#[test]
fn of_the_busy_scene() {
    let Some((gpu, simulator)) = shared() else { return };
    for (name, size, steps) in [("busy", [201, 150], 80), ("either_stepper", [70, 66], 25)] {
        let mut blank = World::new(size, WorldOptions::default().with_seed(0x0123_4567_89AB_CDEF)).unwrap();
        let bark =
            Material::new("bark", Archetype::Powder).with_density(900.0).with_friction(0.8).with_flammability(0.2);
        let materials = [M::SAND, M::WATER, M::OIL, M::FIRE, blank.add_material(bark).unwrap(), M::ACID, M::SMOKE];
        let mut world = GpuWorld::new(simulator, &blank).unwrap();
        gpu.submit(|encoder| {
            for (number, material) in (0..size[0] * size[1] / 700).zip(materials.into_iter().cycle()) {
                let [x, y] = center(number, size);
                world.paint(encoder, Shape::circle([x, y], 11), material).unwrap();
                if number % 5 == 0 {
                    world.paint(encoder, Shape::line([x - 20, y - 15], [x + 20, y - 11], 0), M::STONE).unwrap();
                }
            }
        });
        assert_golden(name, bytemuck::cast_slice(&run(gpu, &mut world, steps).cells().collect::<Vec<_>>()));
    }
}

#[test]
fn of_the_standard_pack_with_heat_open_edges_and_debris() {
    let Some((gpu, simulator)) = shared() else { return };
    let size = [192, 128];
    let options = WorldOptions::default().with_seed(11).with_heat(true).with_edges(Edges::OPEN);
    let blank = World::with_materials(size, options, Materials::standard()).unwrap();
    let mut world = GpuWorld::new(simulator, &blank).unwrap();
    gpu.submit(|encoder| {
        for number in 0..size[0] * size[1] / 120 {
            world.paint(encoder, Shape::circle(center(number, size), 6), M((2 + number % 32) as u8)).unwrap();
        }
        world.explode(encoder, Explosion::new([40, 30], 15).with_power(2.0)).unwrap();
    });
    assert_golden("save", &run(gpu, &mut world, 40).save());
    let mut summary = Readback::new();
    gpu.submit(|encoder| world.read_summary(encoder, &mut summary)).unwrap();
    assert_golden("state_hash", bytemuck::bytes_of(&[summary.wait().unwrap().state_hash; 2]));
}
