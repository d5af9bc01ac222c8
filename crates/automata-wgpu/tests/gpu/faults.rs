use std::process::Command;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Barrier};

use lite_automata::{Cell, Explosion, Filter, MaterialId as M, Rect, Shape, WorldError};
use lite_automata_wgpu::wgpu::{Limits, TextureFormat};
use lite_automata_wgpu::{Camera, GpuError, GpuSnapshot, GpuWorld, Lighting, Readback, Renderer, Simulator, View};

use crate::device::{open, shared};
use crate::support::empty;

fn view() -> View {
    View::new(Camera::fit([8, 8], [8, 8])).with_lighting(Some(Lighting::default())).with_awake_chunks(true)
}

#[test]
fn without_an_adapter_tests_skip_and_say_so_unless_one_is_required() {
    for (required, says) in [("0", "SKIPPED"), ("1", "LITE_REQUIRE_GPU=1, but no GPU adapter could be opened")] {
        let mut test = Command::new(std::env::current_exe().unwrap());
        test.args(["--exact", "goldens::of_the_busy_scene"])
            .env("WGPU_BACKEND", "noop")
            .env("LITE_REQUIRE_GPU", required);
        let output = test.output().unwrap();
        let text = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
        assert!(output.status.success() == (required == "0") && text.contains(says), "{text}");
    }
}

#[test]
fn what_is_beyond_the_limits_is_named() {
    let Some((_, simulator)) = shared() else { return };
    let Some(webgl) = open(Limits::downlevel_webgl2_defaults()) else { return };
    let named = |error| match error {
        Some(GpuError::Limit { limit, needed, allowed, .. }) => (limit, needed, allowed),
        other => panic!("{other:?}"),
    };
    assert_eq!(named(GpuWorld::new(simulator, &empty([1, 8193], 0)).err()), ("max_texture_dimension_2d", 8193, 8192));
    let error = Simulator::new(&webgl.device, &webgl.queue).err();
    assert_eq!(named(error), ("max_compute_invocations_per_workgroup", 256, 0));
    let mut renderer = Renderer::new(&webgl.device, &webgl.queue, TextureFormat::Rgba8Unorm).unwrap();
    let error = webgl.submit(|encoder| renderer.prepare(encoder, &mut empty([2049, 1], 0), view())).err();
    assert_eq!(named(error), ("max_texture_dimension_2d", 2049, 2048));
    let error = Renderer::new(&webgl.device, &webgl.queue, TextureFormat::R32Uint).err();
    assert!(matches!(error, Some(GpuError::Refused { .. })), "{error:?}");
}

#[test]
fn bad_edits_and_views_are_refused_and_change_nothing() {
    let Some((gpu, simulator)) = shared() else { return };
    let mut cpu = empty([8, 8], 0);
    let [mut world, other] = [&cpu, &empty([8, 8], 1)].map(|world| GpuWorld::new(simulator, world).unwrap());
    let mut renderer = Renderer::new(&gpu.device, &gpu.queue, TextureFormat::Rgba8Unorm).unwrap();
    gpu.submit(|encoder| {
        let dot = Rect::new([1, 1], [1, 1]);
        let unknown = Cell { material: M(99), ..Cell::AIR };
        let wide_line = Shape::line([0, 0], [1, 1], 5000);
        let blasts = [Explosion::new([1, 1], 40_000), Explosion::new([1, 1], 1).with_power(f32::NAN)];
        let foreign = GpuSnapshot::new(encoder, &other).unwrap();
        for (got, expected) in [
            (world.paint(encoder, Shape::rect(dot), M(99)), cpu.paint(Shape::rect(dot), M(99)).err()),
            (world.paint(encoder, wide_line, M::SAND), cpu.paint(wide_line, M::SAND).err()),
            (world.explode(encoder, blasts[0]), cpu.explode(blasts[0]).err()),
            (world.explode(encoder, blasts[1]), cpu.explode(blasts[1]).err()),
            (world.stamp(encoder, dot, Filter::ALL, &[]), cpu.stamp(dot, Filter::ALL, &[]).err()),
            (world.stamp(encoder, dot, Filter::ALL, &[unknown]), cpu.stamp(dot, Filter::ALL, &[unknown]).err()),
            (world.stamp_temperatures(encoder, dot, &[cpu.options().ambient]), Some(WorldError::NoHeat)),
            (world.restore(encoder, &foreign), Some(WorldError::SnapshotMismatch)),
        ] {
            assert_eq!(got, Err(GpuError::World(expected.unwrap())));
        }
        assert!(world.read_cells(encoder, Rect::new([0, 0], [u32::MAX; 2]), &mut Readback::new()).is_err());
        for view in [
            View::new(Camera::new([f32::NAN, 0.0], 1.0, [8, 8])),
            View::new(Camera::new([0.0; 2], 0.0, [8, 8])),
            view().with_opacity(2.0),
            view().with_lighting(Some(Lighting::default().with_glow(-1.0))),
        ] {
            assert!(matches!(renderer.prepare(encoder, &mut cpu, view), Err(GpuError::OutOfRange { .. })));
            assert!(matches!(renderer.prepare_gpu(encoder, &world, view), Err(GpuError::OutOfRange { .. })));
        }
    });
    let mut back = world.to_world().unwrap();
    assert_eq!((back.state_hash(), back.events().len()), (cpu.state_hash(), 0));
}

#[test]
fn a_lost_device_is_an_error_everywhere_and_the_games_callback_still_hears_of_it() {
    let Some(gpu) = open(Limits::default()) else { return };
    let heard = Arc::new(AtomicBool::new(false));
    let hears = heard.clone();
    gpu.device.set_device_lost_callback(move |_, _| hears.store(true, Ordering::SeqCst));
    let simulator = Simulator::new(&gpu.device, &gpu.queue).unwrap();
    let mut cpu = empty([8, 8], 0);
    let mut world = GpuWorld::new(&simulator, &cpu).unwrap();
    let mut renderer = Renderer::new(&gpu.device, &gpu.queue, TextureFormat::Rgba8Unorm).unwrap();
    let snapshot = gpu.submit(|encoder| GpuSnapshot::new(encoder, &world)).unwrap();
    let mut in_flight = Readback::new();
    gpu.submit(|encoder| {
        world.read_events(encoder, &mut in_flight).unwrap();
        assert_eq!(in_flight.wait().err(), Some(GpuError::NotSubmitted), "waiting too early does not hang");
        gpu.device.destroy();
    });
    let errors = gpu.submit(|encoder| {
        world.step(encoder);
        world.clear_events(encoder);
        [
            in_flight.wait().err(),
            world.to_world().err(),
            world.paint(encoder, Shape::circle([1, 1], 1), M::SAND).err(),
            world.explode(encoder, Explosion::new([1, 1], 1)).err(),
            world.read_summary(encoder, &mut Readback::new()).err(),
            world.restore(encoder, &snapshot).err(),
            GpuSnapshot::new(encoder, &world).err(),
            GpuWorld::new(&simulator, &cpu).err(),
            Simulator::new(&gpu.device, &gpu.queue).err(),
            Renderer::new(&gpu.device, &gpu.queue, TextureFormat::Rgba8Unorm).err(),
            renderer.prepare(encoder, &mut cpu, view()).err(),
            renderer.prepare_gpu(encoder, &world, view()).err(),
        ]
    });
    assert_eq!(errors, [const { Some(GpuError::DeviceLost) }; 12]);
    gpu.device.poll(lite_automata_wgpu::wgpu::PollType::wait_indefinitely()).unwrap();
    assert!(heard.load(Ordering::SeqCst));
}

#[test]
fn a_readback_moves_to_another_device_and_the_rest_are_refused_there() {
    let Some((first, simulator)) = shared() else { return };
    let Some(second) = open(Limits::default()) else { return };
    let mut cpu = empty([8, 8], 0);
    let mut summary = Readback::new();
    let old = GpuWorld::new(simulator, &cpu).unwrap();
    let mut new = GpuWorld::new(&Simulator::new(&second.device, &second.queue).unwrap(), &cpu).unwrap();
    for (gpu, world) in [(first, &old), (&second, &new)] {
        gpu.submit(|encoder| world.read_summary(encoder, &mut summary)).unwrap();
        assert_eq!(summary.wait().unwrap().state_hash, cpu.state_hash());
    }
    let mut snapshot = first.submit(|encoder| GpuSnapshot::new(encoder, &old)).unwrap();
    let mut renderer = Renderer::new(&second.device, &second.queue, TextureFormat::Rgba8Unorm).unwrap();
    let errors = second.submit(|encoder| {
        [
            new.take_snapshot(encoder, &mut snapshot),
            new.restore(encoder, &snapshot),
            renderer.prepare_gpu(encoder, &old, view()),
        ]
    });
    assert_eq!(errors, [const { Err(GpuError::WrongDevice) }; 3]);
}

/// With OpenGL among the back ends, all adapters of an instance share one context, which one thread can hold at a time.
#[test]
fn many_threads_open_and_close_devices_at_once() {
    const THREADS: usize = 6;
    const ROUNDS: usize = 5;
    let start = Barrier::new(THREADS);
    std::thread::scope(|scope| {
        for _ in 0..THREADS {
            scope.spawn(|| {
                start.wait();
                for _ in 0..ROUNDS {
                    let Some(gpu) = open(Limits::downlevel_webgl2_defaults()) else { return };
                    assert_eq!(gpu.device.limits().max_texture_dimension_2d, 2048);
                    gpu.submit(|_| {});
                }
            });
        }
    });
}

/// Where OpenGL is chosen, the devices that are at work hold that context too.
#[test]
fn many_threads_open_devices_on_opengl_too() {
    crate::device::repeat_on_opengl(&["faults::many_threads_open_and_close_devices_at_once"]);
}
