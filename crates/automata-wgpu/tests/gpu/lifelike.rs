//! Fire, wind, electricity and latent heat, beyond the random scenes of `equality.rs`.

use lite_automata::lifelike::{BATTERY, DUST, FAN_RIGHT, FUSE, KEG, LAMP, LEAVES, LIT_LAMP, WIRE};
use lite_automata::standard::{ICE, STEAM};
use lite_automata::{MaterialId as M, Materials, Rect, Shape, Temperature, World, WorldError, WorldOptions};
use lite_automata_wgpu::wgpu::TextureFormat::Rgba8Unorm;
use lite_automata_wgpu::{Camera, GpuSnapshot, GpuWorld, Readback, View};

use crate::device::shared;
use crate::equality::Twins;
use crate::pictures::{Screen, assert_within};
use crate::support::{count, empty, fill, run, settle};

fn without_waves(size: [u32; 2]) -> World {
    World::with_materials(size, WorldOptions::lifelike().with_waves(false), Materials::lifelike()).unwrap()
}

#[test]
fn power_wind_and_a_chain_of_kegs_wake_a_sleeping_world_and_roll_back() {
    let Some(shared @ (gpu, _)) = shared() else { return };
    let mut world = without_waves([390, 22]);
    fill(&mut world, [1, 20], [385, 1], WIRE);
    fill(&mut world, [386, 19], [2, 2], LAMP);
    fill(&mut world, [60, 0], [30, 2], DUST);
    fill(&mut world, [250, 0], [5, 1], FUSE);
    fill(&mut world, [255, 0], [2, 2], KEG);
    fill(&mut world, [270, 0], [1, 2], KEG);
    fill(&mut world, [285, 0], [9, 9], LEAVES);
    settle(&mut world, 100);

    let mut twins = Twins::new(shared, world);
    twins.run(3, "asleep");
    twins.paint(Shape::circle([0, 20], 0), BATTERY);
    twins.paint(Shape::rect(Rect::new([50, 0], [2, 8])), FAN_RIGHT);
    twins.paint(Shape::circle([249, 0], 0), M::FIRE);
    twins.run(14, "woken");
    let earlier = twins.cpu.clone();
    let snapshot = gpu.submit(|encoder| GpuSnapshot::new(encoder, &twins.twin)).unwrap();
    twins.run(36, "going on");
    assert_eq!([KEG, LIT_LAMP].map(|id| count(&twins.cpu, id)), [0, 4]);

    twins.cpu = earlier;
    twins.cpu.clear_events();
    gpu.submit(|encoder| twins.twin.restore(encoder, &snapshot)).unwrap();
    twins.run(4, "after a rollback");
}

#[test]
fn the_wind_of_any_region_reads_as_on_the_cpu() {
    let Some((gpu, simulator)) = shared() else { return };
    let mut cpu = without_waves([70, 45]);
    cpu.paint(Shape::line([9, 2], [60, 33], 0), M::STONE).unwrap();
    cpu.set_prevailing_wind(1.0).unwrap();
    run(&mut cpu, 30);
    let world = GpuWorld::new(simulator, &cpu).unwrap();
    let mut readback = Readback::new();
    let inside = [cpu.bounds(), Rect::new([13, 6], [9, 7]), Rect::new([-5, 30], [99, 30])];
    for rect in inside.into_iter().chain([Rect::new([i32::MIN, i32::MAX - 9], [3, 3]), Rect::new([0, 0], [0, 9])]) {
        gpu.submit(|encoder| world.read_wind(encoder, rect, &mut readback)).unwrap();
        let wind = readback.wait().unwrap();
        let expected: Vec<_> = rect.places().map(|place| cpu.wind(place).unwrap_or_default()).collect();
        assert_eq!((wind.tick, &wind.speeds), (30, &expected));
        assert_eq!(wind.speed([15, 11]), cpu.wind([15, 11]).filter(|_| rect.contains([15, 11])));
        assert_eq!(expected.iter().any(|&speed| speed != [0.0; 2]), inside.contains(&rect));
    }

    let mut classic = GpuWorld::new(simulator, &empty([9, 9], 0)).unwrap();
    gpu.submit(|encoder| {
        let no_air = Err(WorldError::NoAir.into());
        assert_eq!(classic.read_wind(encoder, inside[0], &mut readback), no_air);
        assert_eq!(classic.push_air(encoder, inside[0], [1.0; 2]), no_air);
        assert_eq!(classic.set_prevailing_wind(encoder, 1.0), no_air);
    });
}

#[test]
fn latent_heat_is_neither_read_nor_drawn_as_temperature() {
    let Some((gpu, simulator)) = shared() else { return };
    let mut cpu = without_waves([3, 1]);
    for (x, (material, degrees)) in (0..).zip([(M::WATER, 390), (ICE, 70), (STEAM, -150)]) {
        cpu.set([x, 0], material).unwrap();
        cpu.set_temperature([x, 0], Temperature::from_celsius(degrees)).unwrap();
    }
    let world = GpuWorld::new(simulator, &cpu).unwrap();
    let mut readback = Readback::new();
    gpu.submit(|encoder| world.read_cells(encoder, cpu.bounds(), &mut readback)).unwrap();
    assert_eq!(readback.wait().unwrap().temperatures, [100, 1, 99].map(Temperature::from_celsius));

    let view = View::new(Camera::fit([3, 1], [3, 1])).with_heat(true);
    let mut screen = Screen::new(gpu, Rgba8Unorm);
    assert_within(0, &screen.show_gpu(&world, view), &screen.show(&mut cpu, view), ());
}
