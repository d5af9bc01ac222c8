//! Sleep is invisible in results, so it shows only when a cell is changed behind the kernels' back.

use lite_automata::{Cell, MaterialId, Rect, World, WorldOptions};

use super::kernels::{Part, Pass};
use crate::{GpuSnapshot, GpuWorld, Headless, Simulator, variants};

#[test]
fn a_sleeping_chunk_is_not_visited() {
    let Ok(gpu) = Headless::new() else {
        return assert_ne!(std::env::var("LITE_REQUIRE_GPU").as_deref(), Ok("1"), "there is no adapter");
    };
    let hidden = [20, 40];
    let falling = [1000, 60];
    let mut start = World::new([1024, 64], WorldOptions::default()).unwrap();
    start.set(falling, MaterialId::SAND).unwrap();
    let mut world = GpuWorld::new(&Simulator::new(&gpu.device, &gpu.queue).unwrap(), &start).unwrap();
    assert!(
        variants().all(|pass: Pass| world.simulator.layout(pass).is_some() == (pass.part() == Part::Core)),
        "a classic world compiles nothing else"
    );
    let step = |world: &mut GpuWorld| {
        gpu.submit(|encoder| (0..3).for_each(|_| world.step(encoder)));
        let after = world.to_world().unwrap();
        [hidden, falling].map(|place| after.cell(place).unwrap().material)
    };
    step(&mut world);

    let grain = Cell { material: MaterialId::SAND, ..Cell::AIR };
    world.gpu().write_texture(&world.grid().cells, 0, Rect::new(hidden, [1, 1]), bytemuck::bytes_of(&grain));
    assert_eq!(step(&mut world), [MaterialId::SAND, MaterialId::AIR], "only the grain in the awake chunk falls");

    // After a restore every chunk is visited once.
    gpu.submit(|encoder| GpuSnapshot::new(encoder, &world).and_then(|now| world.restore(encoder, &now))).unwrap();
    assert_eq!(step(&mut world), [MaterialId::AIR; 2]);
}
