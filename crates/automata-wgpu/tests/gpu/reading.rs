use lite_automata::{Cell, Explosion, Filter, MaterialId as M, Rect, Temperature, World};
use lite_automata_wgpu::{GpuError, GpuWorld, Readback};

use crate::device::shared;
use crate::scenes::random_world;
use crate::support::{Random, empty, scene};

#[test]
fn any_region_reads_as_on_the_cpu() {
    let Some((gpu, simulator)) = shared() else { return };
    let mut readback = Readback::new();
    for seed in 0..8 {
        let random = &mut Random(seed);
        let (cpu, _) = random_world(random);
        let world = GpuWorld::new(simulator, &cpu).unwrap();
        let far = [Rect::new([i32::MIN, i32::MAX], [3, 3]), Rect::new([0, 0], [0, u32::MAX]), cpu.bounds()];
        let near =
            [(); 8].map(|()| Rect::new(random.place(&cpu).map(|at| at - 20), [random.below(131), random.below(70)]));
        for rect in far.into_iter().chain(near) {
            let area = (rect.size[0] * rect.size[1]) as usize;
            let mut cells = vec![Cell::AIR; area];
            let mut temperatures = vec![Temperature::MIN; area];
            cpu.copy_cells(rect, &mut cells).unwrap();
            cpu.copy_temperatures(rect, &mut temperatures).unwrap();
            temperatures.retain(|_| cpu.options().heat);
            gpu.submit(|encoder| world.read_cells(encoder, rect, &mut readback)).unwrap();
            let region = readback.wait().unwrap();
            assert_eq!((region.rect, &region.cells, &region.temperatures), (rect, &cells, &temperatures));
            let place = random.place(&cpu);
            assert_eq!(region.cell(place), cpu.cell(place).filter(|_| rect.contains(place)));
        }
    }
}

#[test]
fn each_read_sees_its_own_moment_of_one_encoder_and_polling_never_blocks() {
    let Some((gpu, simulator)) = shared() else { return };
    let mut cpu = scene("f.s.f\nooooo\nwwaww\nrrrrr", 4);
    let mut world = GpuWorld::new(simulator, &cpu).unwrap();
    let mut readbacks = [(); 3].map(|()| Readback::new());
    let mut expected = Vec::new();
    gpu.submit(|encoder| {
        for readback in &mut readbacks {
            let explosion = Explosion::new([cpu.tick() as i32, 3], 1);
            cpu.step_reference();
            cpu.explode(explosion).unwrap();
            expected.push((cpu.tick(), cpu.events().to_vec()));
            cpu.clear_events();
            world.step(encoder);
            world.explode(encoder, explosion).unwrap();
            world.read_events(encoder, readback).unwrap();
            world.clear_events(encoder);
            // Were it to block, it would be for ever: nothing is submitted yet.
            assert_eq!(readback.poll(), Ok(None));
            assert_eq!(world.read_events(encoder, readback), Err(GpuError::Busy));
        }
    });
    assert!(expected[0].1.len() > 1, "there are reactions too");
    for (readback, expected) in readbacks.iter_mut().zip(expected) {
        let answer = std::iter::repeat_with(|| readback.poll().unwrap().cloned()).flatten().next().unwrap();
        assert_eq!((answer.tick, answer.events), expected);
        assert_eq!((readback.poll().unwrap().is_none(), readback.is_busy()), (true, false));
    }
}

#[test]
fn a_read_that_was_never_submitted_is_an_error_and_the_readback_lives_on() {
    let Some((gpu, simulator)) = shared() else { return };
    let world = GpuWorld::new(simulator, &empty([5, 5], 0)).unwrap();
    let mut readback = Readback::<World>::new();
    assert_eq!(readback.wait().err(), Some(GpuError::NotSubmitted));
    let mut encoder = gpu.device.create_command_encoder(&Default::default());
    world.read_world(&mut encoder, &mut readback).unwrap();
    drop(encoder);
    assert_eq!(readback.poll().err(), Some(GpuError::NotSubmitted));
    assert!(readback.take().is_none());
    gpu.submit(|encoder| world.read_world(encoder, &mut readback)).unwrap();
    assert_eq!(readback.wait().unwrap().size(), [5, 5]);
}

#[test]
fn a_stamp_too_large_for_one_part_arrives_whole() {
    let Some((gpu, simulator)) = shared() else { return };
    let mut cpu = empty([1030, 1030], 0);
    let mut world = GpuWorld::new(simulator, &cpu).unwrap();
    let rect = Rect::new([-3, -2], [1040, 1040]);
    let random = &mut Random(0);
    let cells: Vec<_> = rect.places().map(|_| Cell { material: M(random.below(9) as u8), ..Cell::AIR }).collect();
    cpu.stamp(rect, Filter::ALL, &cells).unwrap();
    gpu.submit(|encoder| world.stamp(encoder, rect, Filter::ALL, &cells)).unwrap();
    assert_eq!(world.to_world().unwrap().state_hash(), cpu.state_hash());
}
