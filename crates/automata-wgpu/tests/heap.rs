//! A frame allocates nothing, but for what wgpu needs to record and send commands. Each allocation is put down to the
//! innermost of our functions on its call stack, and to the function of wgpu that this called. That is exact because
//! this crate and wgpu are built without inlining.

#[expect(dead_code, reason = "shared with the other tests")]
#[path = "gpu/device.rs"]
mod device;

use std::alloc::{GlobalAlloc, Layout, System};
use std::backtrace::Backtrace;
use std::cell::RefCell;

use lite_automata::{Cell, Explosion, Filter, MaterialId as M, Rect, Shape, World};
use lite_automata_wgpu::{Camera, GpuSnapshot, GpuWorld, Lamp, Lighting, Readback, Renderer, View, wgpu};

thread_local! {
    static STACKS: RefCell<Option<Vec<Backtrace>>> = const { RefCell::new(None) };
}

struct Tracer;

#[global_allocator]
static TRACER: Tracer = Tracer;

#[expect(unsafe_code, reason = "an allocator")]
// SAFETY: every request goes to `System` unchanged. The provided `realloc` and `alloc_zeroed` call `alloc`.
unsafe impl GlobalAlloc for Tracer {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        // What the capture itself allocates finds the list borrowed. A panic may hold the lock that a capture needs.
        _ = STACKS.try_with(|stacks| {
            if let Ok(mut stacks) = stacks.try_borrow_mut()
                && let Some(all) = stacks.as_mut().filter(|_| !std::thread::panicking())
            {
                all.push(Backtrace::force_capture());
            }
        });
        // SAFETY: the caller's contract is that of `System`.
        unsafe { System.alloc(layout) }
    }

    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        // SAFETY: `block` came from `System` with this layout.
        unsafe { System.dealloc(block, layout) }
    }
}

/// The calls to wgpu that a frame cannot do without, and that allocate. None of them makes a resource for us.
const MAY_ALLOCATE: &[&str] = &[
    "wgpu::api::command_encoder::CommandEncoder::",
    "wgpu::api::compute_pass::ComputePass",
    "wgpu::api::render_pass::RenderPass",
    "wgpu::api::queue::Queue::submit",
    "wgpu::api::queue::Queue::write_",
    "wgpu::api::queue::QueueWriteBufferView",
    "wgpu::api::device::Device::create_command_encoder",
    "wgpu::api::device::Device::poll",
    // The check for a lost device.
    "wgpu::api::device::Device::push_error_scope",
    "wgpu::api::device::ErrorScopeGuard::pop",
    // A readback's view of its answer.
    "wgpu::api::buffer::Buffer::get_mapped_range",
];

/// Whether our crates made this allocation themselves, or through a call to wgpu that a frame should not make.
fn is_our_fault(stack: &str) -> bool {
    // Innermost first.
    let functions = stack.lines().filter_map(|line| Some(line.split_once(": ")?.1.trim_start_matches('<')));
    let mut called = None;
    for function in functions {
        // A pass ends when it is dropped.
        let function = function.trim_start_matches("core::ptr::drop_in_place<");
        if function.starts_with("wgpu") {
            called = Some(function);
        } else if function.starts_with("lite_") {
            let is_allowed = |call: &str| !call.ends_with("_mut") && MAY_ALLOCATE.iter().any(|it| call.starts_with(it));
            return !called.is_some_and(is_allowed);
        }
    }
    false
}

/// The stacks of the allocations during `work` that are our fault.
fn own_allocations(work: impl FnOnce()) -> Vec<String> {
    STACKS.set(Some(Vec::new()));
    work();
    STACKS.take().unwrap().iter().map(Backtrace::to_string).filter(|stack| is_our_fault(stack)).collect()
}

#[test]
#[cfg_attr(not(debug_assertions), ignore = "inlining hides who allocates")]
#[expect(unsafe_code, reason = "the allocator above must be the only one to capture stacks")]
fn a_frame_allocates_nothing_of_its_own() {
    // Under `RUST_BACKTRACE=1` wgpu captures stacks too, and a capture inside a capture deadlocks.
    // SAFETY: this binary has one test, and no other thread is using the environment yet.
    unsafe { std::env::set_var("RUST_LIB_BACKTRACE", "0") };
    let Some((gpu, simulator)) = device::shared() else { return };
    let mut cpu = World::lifelike([128, 64]).unwrap();
    let mut world = GpuWorld::new(simulator, &cpu).unwrap();
    let mut snapshot = gpu.submit(|encoder| GpuSnapshot::new(encoder, &world)).unwrap();
    let [mut of_cpu, mut of_gpu] =
        [(); 2].map(|()| Renderer::new(&gpu.device, &gpu.queue, wgpu::TextureFormat::Rgba8Unorm).unwrap());
    let mut summary = Readback::new();
    let mut events = Readback::new();
    let mut region = Readback::new();
    let mut flow = Readback::new();
    let mut wind = Readback::new();
    let lit = View::new(Camera::fit([128, 64], [100, 70])).with_lighting(Some(Lighting::default()));

    let mut frame = |view: View, radius| {
        let disc = Shape::circle([50, 30], radius);
        let blast = Explosion::new([50, 30], radius / 2);
        let dot = Rect::new([1, 1], [1, 1]);
        cpu.paint(disc, M::OIL).unwrap();
        cpu.explode(blast).unwrap();
        gpu.submit(|encoder| {
            world.take_snapshot(encoder, &mut snapshot).unwrap();
            world.restore(encoder, &snapshot).unwrap();
            world.paint(encoder, disc, M::OIL).unwrap();
            world.explode(encoder, blast).unwrap();
            world.stamp(encoder, dot, Filter::ALL, &[Cell::AIR]).unwrap();
            world.stamp_temperatures(encoder, dot, &[cpu.options().ambient]).unwrap();
            world.push_liquid(encoder, dot, [0.5, 0.0]).unwrap();
            world.push_air(encoder, dot, [0.5, 0.0]).unwrap();
            world.shift(encoder, [1, 0]).unwrap();
            world.update(encoder);
            world.read_summary(encoder, &mut summary).unwrap();
            world.read_events(encoder, &mut events).unwrap();
            world.read_cells(encoder, world.bounds(), &mut region).unwrap();
            world.read_flow(encoder, world.bounds(), &mut flow).unwrap();
            world.read_wind(encoder, world.bounds(), &mut wind).unwrap();
            world.clear_events(encoder);
            of_cpu.prepare(encoder, &mut cpu, view).unwrap();
            of_gpu.prepare_gpu(encoder, &world, view).unwrap();
        });
        assert!(summary.wait().is_ok() && events.wait().is_ok() && region.wait().is_ok() && flow.wait().is_ok());
        assert!(wind.wait().is_ok());
    };
    let first = own_allocations(|| frame(lit, 0));
    assert!(first.iter().any(|stack| !stack.contains(": wgpu")), "the first frame takes memory, and that is seen");
    assert!(first.iter().any(|stack| stack.contains("Device::create_buffer")), "so are the buffers that it makes");
    for (view, radius) in [(lit.with_awake_chunks(true), 30), (lit.with_heat(true), 60)] {
        let stacks = own_allocations(|| frame(view, radius));
        assert!(stacks.is_empty(), "{} allocations; the first is at\n{}", stacks.len(), stacks[0]);
    }

    // Tracing is slow, so the lifelike looks get one frame of one renderer, after one in which they take their memory.
    let view = View::lifelike(lit.camera).with_lighting(Some(Lighting::lifelike().with_bounce(0.0)));
    let mut lifelike_frame = |x| {
        of_cpu.set_lamps(&[Lamp::new([x, 9.0], [1.0; 3], 20.0); Lamp::MAX_COUNT]).unwrap();
        gpu.submit(|encoder| of_cpu.prepare(encoder, &mut cpu, view)).unwrap();
    };
    lifelike_frame(1.0);
    assert_eq!(own_allocations(|| lifelike_frame(2.0)).first(), None);
}
