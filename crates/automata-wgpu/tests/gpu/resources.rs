//! Frames and edits create nothing on the device. wgpu logs every call to it, so its log is the count.

use std::cell::RefCell;

use lite_automata::{Cell, Explosion, Filter, MaterialId as M, Rect, Shape, World};
use lite_automata_wgpu::{
    Camera, GpuSnapshot, GpuWorld, Headless, Lamp, Lighting, Readback, Renderer, Simulator, View, wgpu,
};

use crate::device::{open, shared};
use crate::pictures::{Screen, assert_within};
use crate::support::{empty, seeded};

thread_local! {
    /// `Some` while this thread is watched.
    static CALLS: RefCell<Option<Vec<String>>> = const { RefCell::new(None) };
}

struct Recorder;

impl log::Log for Recorder {
    fn enabled(&self, metadata: &log::Metadata<'_>) -> bool {
        metadata.target().starts_with("wgpu_core")
    }

    fn log(&self, record: &log::Record<'_>) {
        if self.enabled(record.metadata()) {
            _ = CALLS.try_with(|calls| calls.borrow_mut().as_mut().map(|calls| calls.push(record.args().to_string())));
        }
    }

    fn flush(&self) {}
}

/// Each call during `work` that creates or maps something, apart from the game's own encoders.
fn creations(work: impl FnOnce()) -> Vec<String> {
    _ = log::set_logger(&Recorder);
    log::set_max_level(log::LevelFilter::Trace);
    CALLS.set(Some(Vec::new()));
    work();
    let mut calls = CALLS.take().unwrap();
    calls.retain(|call| ["Device::create_", "Texture::create_", "Buffer::map"].iter().any(|it| call.starts_with(it)));
    calls.retain(|call| !call.starts_with("Device::create_command_encoder"));
    calls
}

fn finish(gpu: &Headless) {
    gpu.device.poll(wgpu::PollType::wait_indefinitely()).unwrap();
}

/// The two are one test, because each renderer takes a while to compile the lifelike shaders.
#[test]
fn a_lifelike_frame_creates_nothing_and_is_the_same_from_the_gpu_and_the_cpu() {
    let Some((gpu, simulator)) = shared() else { return };
    let mut cpu = empty([260, 40], 0);
    for (x, material) in (10..).step_by(20).zip([M::WATER, M::FIRE, M::SMOKE, M::STONE, M::SAND]) {
        cpu.paint(Shape::circle([x, 20], 8), material).unwrap();
    }
    cpu.explode(Explosion::new([90, 16], 6)).unwrap();
    let mut world = GpuWorld::new(simulator, &cpu).unwrap();
    let mut screen = Screen::new(gpu, wgpu::TextureFormat::Rgba8UnormSrgb);
    screen.background = wgpu::Color { r: 0.3, g: 0.3, b: 0.3, a: 1.0 };
    let view_at = |x| View::lifelike(Camera::new([x, 20.0], 1.0, [80, 40]));
    let mut frames = |renderer: &mut Renderer, middles: &[f32], cpu: &mut World| {
        for &x in middles {
            cpu.step();
            renderer.set_lamps(&[Lamp::new([x, 30.0], [1.0; 3], 20.0)]).unwrap();
            gpu.submit(|encoder| {
                world.step(encoder);
                renderer.prepare_gpu(encoder, &world, view_at(x)).unwrap();
            });
        }
    };
    assert!(!creations(|| frames(&mut screen.renderer, &[0.0], &mut cpu)).is_empty());
    assert_eq!(creations(|| frames(&mut screen.renderer, &[130.0, 300.0, 55.0], &mut cpu)), [""; 0]);
    assert_within(0, &screen.show_gpu(&world, view_at(55.0)), &screen.show(&mut cpu, view_at(55.0)), "twins");
}

#[test]
fn frames_with_many_edits_and_prepares_create_nothing() {
    let Some((gpu, simulator)) = shared() else { return };
    let mut cpu = World::new([100, 70], seeded(1).with_heat(true).with_waves(true)).unwrap();
    let mut world = GpuWorld::new(simulator, &cpu).unwrap();
    let mut snapshot = gpu.submit(|encoder| GpuSnapshot::new(encoder, &world)).unwrap();
    let [mut of_cpu, mut of_gpu] =
        [(); 2].map(|()| Renderer::new(&gpu.device, &gpu.queue, wgpu::TextureFormat::Rgba8Unorm).unwrap());
    let lit = View::new(Camera::fit([100, 70], [100, 70])).with_lighting(Some(Lighting::default()));
    // Twenty frames of these stamps are several times the memory that a world keeps for edits.
    let patch = Rect::new([5, 5], [60, 60]);
    let cells = vec![Cell { material: M::SAND, ..Cell::AIR }; 60 * 60];
    let temperatures = vec![cpu.options().ambient; 60 * 60];

    let mut frame = |radius: u32| {
        gpu.submit(|encoder| {
            world.take_snapshot(encoder, &mut snapshot).unwrap();
            for view in [lit, lit.with_heat(true), lit.with_awake_chunks(true)] {
                cpu.paint(Shape::circle([50, 30], radius), M::OIL).unwrap();
                cpu.explode(Explosion::new([50, 30], radius)).unwrap();
                world.paint(encoder, Shape::circle([50, 30], radius), M::OIL).unwrap();
                world.explode(encoder, Explosion::new([50, 30], radius)).unwrap();
                world.stamp(encoder, patch, Filter::ALL, &cells).unwrap();
                world.stamp_temperatures(encoder, patch, &temperatures).unwrap();
                world.push_liquid(encoder, patch, [0.5, 0.0]).unwrap();
                of_cpu.prepare(encoder, &mut cpu, view).unwrap();
                of_gpu.prepare_gpu(encoder, &world, view).unwrap();
            }
            world.update(encoder);
            world.restore(encoder, &snapshot).unwrap();
        });
        finish(gpu);
    };
    let first = creations(|| frame(0));
    for kind in ["create_buffer", "create_bind_group", "create_texture"] {
        assert!(first.iter().any(|call| call.contains(kind)), "the renderers' first frame is seen: {first:?}");
    }
    assert_eq!(creations(|| (1..20).for_each(&mut frame)), [""; 0]);
}

#[test]
fn the_kernels_of_waves_are_compiled_once() {
    let Some((_, simulator)) = shared() else { return };
    let cpu = World::new([9, 9], seeded(0).with_waves(true)).unwrap();
    GpuWorld::new(&simulator.clone(), &cpu).unwrap();
    let calls = creations(|| drop(GpuWorld::new(simulator, &cpu).unwrap()));
    assert!(!calls.is_empty() && !calls.iter().any(|call| call.contains("pipeline")), "{calls:?}");
}

#[test]
fn a_read_maps_its_own_buffer_and_creates_nothing() {
    let Some((gpu, simulator)) = shared() else { return };
    let world = GpuWorld::new(simulator, &empty([9, 9], 0)).unwrap();
    let mut summary = Readback::new();
    let mut read = || {
        gpu.submit(|encoder| world.read_summary(encoder, &mut summary)).unwrap();
        summary.wait().unwrap();
    };
    read();
    let calls = creations(read);
    assert!(matches!(&calls[..], [only] if only.starts_with("Buffer::map_async")), "{calls:?}");
}

#[test]
fn the_memory_of_a_large_stamp_is_reused_and_in_time_given_back() {
    // A device of its own, because another test that polled it could still be holding our callbacks after `finish`.
    let Some(gpu) = &open(wgpu::Limits::default()) else { return };
    let simulator = Simulator::new(&gpu.device, &gpu.queue).unwrap();
    let mut world = GpuWorld::new(&simulator, &empty([512, 512], 0)).unwrap();
    let air = vec![Cell::AIR; 512 * 512];
    let stamp = |world: &mut GpuWorld| {
        gpu.submit(|encoder| world.stamp(encoder, world.bounds(), Filter::ALL, &air)).unwrap();
        finish(gpu);
    };
    let first = creations(|| stamp(&mut world)).len();
    assert!(first > 0);
    assert_eq!(creations(|| stamp(&mut world)), [""; 0]);

    // The steps need not run to be counted.
    let mut unsubmitted = gpu.device.create_command_encoder(&Default::default());
    (0..1000).for_each(|_| world.step(&mut unsubmitted));
    assert_eq!(creations(|| stamp(&mut world)).len(), first);
}

#[test]
fn edits_keep_their_data_while_their_encoders_wait_to_be_submitted() {
    let Some((gpu, simulator)) = shared() else { return };
    let mut cpu = empty([300, 300], 0);
    let mut world = GpuWorld::new(simulator, &cpu).unwrap();
    let mut waiting = Vec::new();
    for (number, material) in (0..12).zip([M::SAND, M::WATER, M::STONE, M::OIL].into_iter().cycle()) {
        // Each stamp leaves a part of the last one uncovered.
        let rect = Rect::new([9 * number, 7 * number], [180, 180]);
        let cells = vec![Cell { material, ..Cell::AIR }; 180 * 180];
        let dot = Shape::circle([290, 20 * number], 4);
        let mut encoder = gpu.device.create_command_encoder(&Default::default());
        cpu.stamp(rect, Filter::ALL, &cells).unwrap();
        cpu.paint(dot, material).unwrap();
        world.stamp(&mut encoder, rect, Filter::ALL, &cells).unwrap();
        world.paint(&mut encoder, dot, material).unwrap();
        waiting.push(encoder.finish());

        // The queue lags three encoders behind. One that is dropped meanwhile must not free the room of those.
        if waiting.len() > 3 {
            gpu.queue.submit([waiting.remove(0)]);
        }
        world.paint(&mut gpu.device.create_command_encoder(&Default::default()), dot, M::FIRE).unwrap();
        finish(gpu);
    }
    gpu.queue.submit(waiting);
    assert_eq!(world.to_world().unwrap().state_hash(), cpu.state_hash());
}
