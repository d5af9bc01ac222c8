//! The GPU equals the reference stepper in all that a game can see.

use lite_automata::backend::exhaustive::{self, ARCHETYPES};
use lite_automata::{
    Archetype, Brush, Cell, ChunkStore, Edges, Explosion, Filter, Material, MaterialId as M, Materials, Rect, Shape,
    Snapshot, Temperature, World, WorldOptions, lifelike,
};
use lite_automata_wgpu::{GpuSnapshot, GpuWorld, Headless, Readback, Simulator, Summary};

use crate::device::shared;
use crate::scenes::{edit, random_world, travelled, with_behaviours, with_floating_powders};
use crate::support::{Random, State, empty, fill, seeded, settle};

/// Keeps nothing, and has nothing.
struct Void;

impl ChunkStore for Void {
    fn leave(&mut self, _: &World, _: [i32; 2], _: Rect) {}
    fn enter(&mut self, _: &mut World, _: [i32; 2], _: Rect) {}
}

/// A world on the CPU and its copy on the GPU, which get the same steps and edits.
pub(crate) struct Twins {
    gpu: &'static Headless,
    pub(crate) cpu: World,
    pub(crate) twin: GpuWorld,
    summary: Readback<Summary>,
}

impl Twins {
    pub(crate) fn new((gpu, simulator): &'static (Headless, Simulator), cpu: World) -> Self {
        Self { gpu, twin: GpuWorld::new(simulator, &cpu).unwrap(), cpu, summary: Readback::new() }
    }

    #[track_caller]
    pub(crate) fn check(&mut self, context: impl std::fmt::Display) {
        let back = self.twin.to_world().unwrap();
        State::of(&self.cpu).assert_is_that_of(&back, format_args!("{context}, tick {}", self.cpu.tick()));
        assert_eq!((back.events(), back.missed_events()), (self.cpu.events(), self.cpu.missed_events()), "{context}");
        self.gpu.submit(|encoder| self.twin.read_summary(encoder, &mut self.summary)).unwrap();
        let Summary { tick, state_hash, awake_chunks, debris, .. } = *self.summary.wait().unwrap();
        let expected = (self.cpu.tick(), self.cpu.state_hash(), self.cpu.awake_chunks(), self.cpu.debris().len());
        assert_eq!((tick, state_hash, awake_chunks, debris), expected, "{context}");
        assert_eq!(self.twin.tick(), tick);
    }

    #[track_caller]
    pub(crate) fn run(&mut self, steps: u32, context: impl std::fmt::Display) {
        for _ in 0..steps {
            self.cpu.step_reference();
            self.gpu.submit(|encoder| self.twin.step(encoder));
            self.check(&context);
        }
    }

    pub(crate) fn paint(&mut self, shape: Shape, material: M) {
        self.cpu.paint(shape, material).unwrap();
        self.gpu.submit(|encoder| self.twin.paint(encoder, shape, material)).unwrap();
    }

    pub(crate) fn push_liquid(&mut self, area: Rect, speed: [f32; 2]) {
        self.cpu.push_liquid(area, speed).unwrap();
        self.gpu.submit(|encoder| self.twin.push_liquid(encoder, area, speed)).unwrap();
    }

    pub(crate) fn shift(&mut self, by: [i32; 2]) {
        let expected = self.cpu.shift(by, &mut Void).map_err(Into::into);
        assert_eq!(self.gpu.submit(|encoder| self.twin.shift(encoder, by)), expected);
        assert_eq!(self.twin.offset(), self.cpu.offset());
    }

    pub(crate) fn explode(&mut self, explosion: Explosion) {
        self.cpu.explode(explosion).unwrap();
        self.gpu.submit(|encoder| self.twin.explode(encoder, explosion)).unwrap();
    }

    /// A few edits of every kind in one encoder, some partly or wholly outside the world.
    pub(crate) fn touch(&mut self, random: &mut Random, palette: &[M]) {
        let Self { gpu, cpu, twin, .. } = self;
        gpu.submit(|encoder| {
            for _ in 0..=random.below(3) {
                let place = random.place(cpu).map(|at| at - 12 + random.below(24) as i32);
                let rect = Rect::new(place, [random.pick(&[0, 1, 7, 30, 300]), random.below(16)]);
                let filter = random.pick(&[Filter::ALL, Filter::ALL.except(M::AIR), Archetype::Liquid.into()]);
                if cpu.options().air && random.one_in(3) {
                    let speed = [(); 2].map(|()| random.pick(&[-3.0, -0.4, 0.0, 0.1, 1.0]));
                    cpu.push_air(rect, speed).unwrap();
                    twin.push_air(encoder, rect, speed).unwrap();
                    cpu.set_prevailing_wind(speed[0]).unwrap();
                    twin.set_prevailing_wind(encoder, speed[0]).unwrap();
                }
                match random.below(8) {
                    0 | 1 => {
                        let blast = Explosion::new(place, random.below(30)).with_power(random.pick(&[0.0, 0.3, 2.0]));
                        let blast = blast.with_is_shielded(random.one_in(2));
                        assert_eq!(twin.explode(encoder, blast), cpu.explode(blast).map(drop).map_err(Into::into));
                    }
                    2 => {
                        let heat: Vec<_> = rect.places().map(|_| random.temperature()).collect();
                        let expected = cpu.stamp_temperatures(rect, &heat).map_err(Into::into);
                        assert_eq!(twin.stamp_temperatures(encoder, rect, &heat), expected);
                    }
                    3 => {
                        let cell = |_| {
                            let [life, vx, flags, ..] = random.next().to_le_bytes();
                            let life = if random.one_in(8) { life } else { 0 };
                            Cell { material: random.pick(palette), life, vx: vx as i8, flags }
                        };
                        let cells: Vec<_> = rect.places().map(cell).collect();
                        cpu.stamp(rect, filter, &cells).unwrap();
                        twin.stamp(encoder, rect, filter, &cells).unwrap();
                    }
                    _ => {
                        let line = Shape::line(place, random.place(cpu), random.below(3));
                        let shapes = [Shape::circle(place, random.below(14)), Shape::rect(rect), line];
                        let shape = random.pick(&shapes);
                        let brush = Brush::new(random.pick(palette)).only_replacing(filter);
                        cpu.paint(shape, brush).unwrap();
                        twin.paint(encoder, shape, brush).unwrap();
                    }
                }
            }
        });
    }
}

pub(crate) fn scene_count(usual: u64) -> u64 {
    std::env::var("LITE_SCENES").map_or(usual, |count| count.parse().unwrap())
}

/// Draws random scenes until one has waves, or has none.
pub(crate) fn scene_where(waves: bool, mut draw: impl FnMut() -> (World, Vec<M>)) -> (World, Vec<M>) {
    loop {
        let (world, palette) = draw();
        if world.options().waves == waves {
            return (world, palette);
        }
    }
}

#[test]
fn on_random_scenes_sizes_materials_and_edits() {
    let Some(gpu) = shared() else { return };
    for seed in 0..scene_count(16) {
        let random = &mut Random(seed);
        let (world, palette) = scene_where(false, || random_world(random));
        let mut twins = Twins::new(gpu, world);
        twins.check(format_args!("scene {seed} as uploaded"));
        for _ in 0..5 {
            twins.run(1 + random.below(14), format_args!("scene {seed}"));
            twins.touch(random, &palette);
            twins.check(format_args!("scene {seed} after edits"));
            if random.one_in(2) {
                twins.cpu.clear_events();
                gpu.0.submit(|encoder| twins.twin.clear_events(encoder));
            }
        }
    }
}

#[test]
fn on_random_scenes_with_behaviours() {
    let Some(gpu) = shared() else { return };
    for seed in 0..scene_count(14) {
        let random = &mut Random(seed);
        let (world, palette) = with_behaviours(random);
        let mut twins = Twins::new(gpu, world);
        for _ in 0..4 {
            twins.run(1 + random.below(10), format_args!("scene {seed}"));
            twins.touch(random, &palette);
            twins.check(format_args!("scene {seed} after edits"));
            twins.cpu.clear_events();
            gpu.0.submit(|encoder| twins.twin.clear_events(encoder));
        }
    }
}

#[test]
fn on_random_scenes_with_floating_powders() {
    let Some(gpu) = shared() else { return };
    for seed in 0..scene_count(6) {
        let random = &mut Random(seed);
        let (world, _) = scene_where(false, || with_floating_powders(random));
        Twins::new(gpu, world).run(30, format_args!("scene {seed}"));
    }
}

/// Fills a world with short runs, so that ends of all sorts compete for the same cells.
pub(crate) fn marble(world: &mut World, random: &mut Random, longest: u32) {
    let mut palette = vec![M::AIR, M::AIR, M::WATER, M::WATER, M::OIL, M::ACID, M::SMOKE, M::SAND];
    palette.push(
        world.add_material(Material::new("spirit", Archetype::Liquid).with_density(600.0).with_dispersion(16)).unwrap(),
    );
    palette.push(world.add_material(Material::new("bark", Archetype::Powder).with_density(900.0)).unwrap());
    let [width, height] = world.size();
    for y in 0..height as i32 {
        let mut x = 0;
        while x < width {
            let length = 1 + random.below(longest);
            fill(world, [x as i32, y], [length, 1], random.pick(&palette));
            x += length;
        }
    }
}

/// The kernels know an archetype only by a few flags. One that the flags cannot describe fails here.
#[test]
fn for_every_archetype() {
    let Some(gpu) = shared() else { return };
    let mut world = World::new([70, 40], seeded(6).with_heat(true)).unwrap();
    let random = &mut Random(6);
    let mut palette = vec![M::AIR; 4];
    // Only air is empty.
    for &archetype in ARCHETYPES.iter().filter(|&&archetype| archetype != Archetype::Empty) {
        palette.push(world.add_material(Material::new(format!("some {archetype:?}"), archetype)).unwrap());
    }
    for place in world.bounds().places() {
        world.set(place, random.pick(&palette)).unwrap();
    }
    let mut twins = Twins::new(gpu, world);
    twins.run(10, "before a blast");
    twins.explode(Explosion::new([35, 10], 12));
    twins.run(10, "after it");
}

#[test]
fn for_every_kind_of_event() {
    let Some(gpu) = shared() else { return };
    let mut materials = Materials::lifelike();
    materials.report_only(Filter::ALL);
    let options = WorldOptions::lifelike().with_waves(false);
    let mut world =
        World::from_text_with_materials(".f.f.f.f..a\nooooooorwrr\nrrrrrrrrrrr", options, materials).unwrap();
    world.set([0, 2], lifelike::BLAST).unwrap();
    world.set_temperature([8, 1], Temperature::from_celsius(900)).unwrap();
    world.set_temperature([10, 0], Temperature::from_celsius(3000)).unwrap();
    world.set_temperature([6, 1], Temperature::from_celsius(270)).unwrap();
    let mut twins = Twins::new(gpu, world);
    twins.run(20, "burning");
    twins.explode(Explosion::new([3, 1], 2));
    twins.check("made on the GPU");
    Twins::new(gpu, twins.cpu.clone()).check("uploaded");

    // A new kind stops this from compiling. Give it a place in `seen`, and make the scene above produce it.
    let mut seen = [false; 5];
    for &event in twins.cpu.events() {
        match exhaustive::Event::of(event) {
            exhaustive::Event::Reaction { .. } => seen[0] = true,
            exhaustive::Event::Explosion { cause: None, .. } => seen[1] = true,
            exhaustive::Event::Explosion { cause: Some(_), .. } => seen[2] = true,
            exhaustive::Event::Ignition { .. } => seen[3] = true,
            exhaustive::Event::PhaseChange { .. } => seen[4] = true,
        }
    }
    assert!(seen.iter().all(|&is_seen| is_seen), "{seen:?}");
}

#[test]
fn on_rows_longer_than_a_workgroups_window() {
    let Some(gpu) = shared() else { return };
    for (seed, longest) in (0..scene_count(3)).zip([4, 40, 400].into_iter().cycle()) {
        let mut world = empty([4200, 5], seed);
        marble(&mut world, &mut Random(seed), longest);
        Twins::new(gpu, world).run(25, format_args!("runs up to {longest}"));
    }
}

#[test]
fn on_the_smallest_and_the_longest_sides() {
    let Some(gpu) = shared() else { return };
    for size in [[1, 1], [3, 8192], [8192, 2]] {
        let mut world = World::new(size, seeded(1).with_heat(true)).unwrap();
        marble(&mut world, &mut Random(2), 2);
        let mut twins = Twins::new(gpu, world);
        twins.explode(Explosion::new(size.map(|side| side as i32 - 1), 5000));
        twins.run(3, format_args!("{size:?}"));
    }
}

/// The lists grow and shrink past the 64 entries that a launch has along one axis.
#[test]
fn in_a_long_lifelike_world_that_mostly_sleeps() {
    let Some(gpu) = shared() else { return };
    let mut twins = Twins::new(gpu, World::lifelike([4500, 4]).unwrap());
    twins.run(1, "empty");
    for x in [63, 2048, 4480] {
        twins.paint(Shape::rect(Rect::new([x - 6, 0], [12, 3])), M::OIL);
        twins.paint(Shape::circle([x, 3], 0), M::FIRE);
    }
    twins.run(4, "three pools");
    assert!(twins.cpu.awake_chunks() < 16);
    twins.paint(Shape::line([0, 3], [4499, 3], 0), M::WATER);
    twins.run(1, "rain everywhere");
}

/// Only a world of more than 32 chunks is dispatched indirectly. Its top row and its right column of chunks are cut off.
#[test]
fn in_a_world_of_many_rows_of_chunks_that_mostly_sleeps() {
    let Some(gpu) = shared() else { return };
    let mut twins = Twins::new(gpu, World::new([330, 340], seeded(4).with_heat(true)).unwrap());
    twins.run(1, "empty");
    for place in [[64, 2], [325, 324]] {
        twins.paint(Shape::circle(place, 9), M::OIL);
        twins.paint(Shape::circle(place, 4), M::SAND);
        twins.paint(Shape::circle(place, 1), M::FIRE);
    }
    twins.run(4, "two corners");
}

/// Liquid, fire and a circuit fill the tiles round a corner of four chunks, in a world that is dispatched indirectly.
#[test]
fn in_a_large_lifelike_world_before_and_after_a_shift_and_a_rollback() {
    let Some(gpu) = shared() else { return };
    let mut world = World::lifelike([192, 704]).unwrap();
    fill(&mut world, [30, 90], [70, 2], M::STONE);
    fill(&mut world, [40, 92], [50, 45], M::WATER);
    fill(&mut world, [40, 137], [50, 6], M::OIL);
    fill(&mut world, [55, 143], [20, 3], M::FIRE);
    fill(&mut world, [105, 70], [1, 80], lifelike::WIRE);
    fill(&mut world, [105, 150], [1, 1], lifelike::BATTERY);
    fill(&mut world, [150, 400], [9, 9], M::STONE);
    fill(&mut world, [154, 404], [1, 1], lifelike::BLAST);
    let mut twins = Twins::new(gpu, world);
    twins.run(3, "a burning pool");
    assert_ne!(twins.cpu.cell([154, 403]).unwrap().material, M::STONE, "the explosive has gone off");
    let on_cpu = Snapshot::new(&twins.cpu);
    let on_gpu = gpu.0.submit(|encoder| GpuSnapshot::new(encoder, &twins.twin)).unwrap();
    twins.shift([0, 1]);
    assert_ne!(twins.cpu.offset(), [0, 0]);
    twins.run(2, "shifted");
    twins.cpu.restore(&on_cpu).unwrap();
    gpu.0.submit(|encoder| twins.twin.restore(encoder, &on_gpu)).unwrap();
    twins.run(1, "restored");
}

#[test]
fn when_a_drop_opens_at_the_limit_of_a_liquids_reach() {
    let Some(gpu) = shared() else { return };
    for (start, distance) in [(2047, 256), (2047, 257), (2048, -256), (2048, -257), (1800, 256), (2300, -256)] {
        let mut world = empty([2400, 3], 1);
        fill(&mut world, [0, 1], [2400, 1], M::STONE);
        world.set([start, 2], M::WATER).unwrap();
        let mut twins = Twins::new(gpu, world);
        twins.run(3, distance);
        assert_eq!(twins.cpu.awake_chunks(), 0);
        twins.paint(Shape::circle([start + distance, 1], 0), M::AIR);
        twins.run(5, distance);
        assert_eq!(twins.cpu.cell([start, 2]).unwrap().material == M::AIR, distance.abs() == 256);
    }
}

#[test]
fn while_a_sleeping_world_is_disturbed() {
    let Some(gpu) = shared() else { return };
    for seed in 0..scene_count(4) {
        let random = &mut Random(seed);
        let mut world = World::new([[900, 14], [70, 330], [260, 200]][seed as usize % 3], seeded(seed)).unwrap();
        for _ in 0..24 {
            let place = random.place(&world);
            let size = [random.below(300), 1 + random.below(8)];
            fill(&mut world, [place[0] - 60, place[1]], size, random.pick(&[M::STONE, M::SAND, M::WATER, M::OIL]));
        }
        for _ in 0..3 {
            settle(&mut world, 40_000);
            let mut twins = Twins::new(gpu, world);
            twins.run(2, seed);
            let full: Vec<_> =
                twins.cpu.bounds().places().zip(twins.cpu.cells()).filter(|it| it.1 != Cell::AIR).collect();
            twins.paint(
                Shape::circle(random.pick(&full).0, 1 + random.below(4)),
                random.pick(&[M::AIR, M::AIR, M::FIRE]),
            );
            twins.run(10, seed);
            world = twins.cpu;
        }
    }
}

#[test]
fn when_a_sleeping_tower_loses_its_floor() {
    let Some(gpu) = shared() else { return };
    let mut world = World::new(
        [3, 400],
        seeded(0).with_heat(true).with_edges(Edges {
            left: Default::default(),
            right: Default::default(),
            ..Edges::OPEN
        }),
    )
    .unwrap();
    fill(&mut world, [0, 0], [3, 390], M::SAND);
    fill(&mut world, [0, 0], [3, 1], M::STONE);
    let mut twins = Twins::new(gpu, world);
    twins.run(3, "at rest");
    assert_eq!(twins.cpu.awake_chunks(), 0);
    twins.paint(Shape::line([0, 0], [2, 0], 0), M::AIR);
    twins.run(1, "all falls at once");
    assert_eq!(twins.cpu.awake_chunks(), 7);
    twins.run(20, "falling out");
}

#[test]
fn when_debris_and_events_overflow() {
    let Some(gpu) = shared() else { return };
    for (debris, events) in [(1500, 7), (20_000, 0), (1, 100_000)] {
        let options = seeded(3).with_debris_capacity(debris).with_event_capacity(events);
        let mut world = World::new([600, 40], options).unwrap();
        marble(&mut world, &mut Random(5), 3);
        let mut twins = Twins::new(gpu, world);
        twins.explode(Explosion::new([300, 10], 290));
        twins.explode(Explosion::new([-23_000, 23_000], 32_768).with_power(1e6));
        twins.check("blasted");
        twins.run(12, format_args!("room for {debris} pieces and {events} events"));
        assert_eq!(twins.cpu.missed_events() > 0, events < 100);
    }
}

#[test]
fn for_a_world_that_moves_back_and_forth() {
    let Some((gpu, simulator)) = shared() else { return };
    for seed in 100..100 + scene_count(6) {
        let random = &mut Random(seed);
        let (mut stays, palette) = random_world(random);
        if seed % 2 == 0 {
            stays = World::with_materials([128, 64], *stays.options(), stays.materials().clone()).unwrap();
            stays.shift([-70_000_001, 12_345], &mut Void).unwrap();
        }
        let mut travels = stays.clone();
        for _ in 0..3 {
            for seed in [(); 4].map(|()| random.next()) {
                [&mut stays, &mut travels].into_iter().for_each(|world| edit(world, seed, &palette));
            }
            let mut away = GpuWorld::new(simulator, &travels).unwrap();
            gpu.submit(|encoder| (0..7).for_each(|_| away.step(encoder)));
            travels = away.to_world().unwrap();
            (0..5).for_each(|_| travels.step());
            (0..12).for_each(|_| stays.step_reference());
            State::of(&stays).assert_is_that_of(&travels, seed);
            assert_eq!((travels.save(), travels.events()), (stays.save(), stays.events()));
        }
    }
}

#[test]
fn with_every_plane_far_out_in_an_endless_world() {
    let Some(gpu) = shared() else { return };
    for seed in 300..300 + scene_count(2) {
        let random = &mut Random(seed);
        let (world, palette) = travelled(random);
        let mut twins = Twins::new(gpu, world);
        for _ in 0..3 {
            twins.touch(random, &palette);
            twins.run(4, seed);
        }
    }
}

#[test]
fn after_a_rollback() {
    let Some(gpu) = shared() else { return };
    for seed in 200..200 + scene_count(5) {
        let random = &mut Random(seed);
        let (world, palette) = random_world(random);
        let mut twins = Twins::new(gpu, world);
        let mut on_cpu = Snapshot::new(&twins.cpu);
        let mut on_gpu = gpu.0.submit(|encoder| GpuSnapshot::new(encoder, &twins.twin)).unwrap();
        for _ in 0..2 {
            twins.touch(random, &palette);
            twins.run(4, seed);
            twins.cpu.restore(&on_cpu).unwrap();
            gpu.0.submit(|encoder| twins.twin.restore(encoder, &on_gpu)).unwrap();
            twins.check(format_args!("scene {seed} restored"));
            twins.run(4, seed);
            twins.touch(random, &palette);
            twins.cpu.take_snapshot(&mut on_cpu).unwrap();
            gpu.0.submit(|encoder| twins.twin.take_snapshot(encoder, &mut on_gpu)).unwrap();
            assert_eq!(on_gpu.tick(), on_cpu.tick());
        }
    }
}

#[test]
fn as_the_tick_passes_32_bits_in_an_update_of_several_steps() {
    let Some(gpu) = shared() else { return };
    let mut world = World::new([50, 30], seeded(u64::MAX).with_sub_steps(5)).unwrap();
    marble(&mut world, &mut Random(1), 5);
    lite_automata::backend::set_moment(&mut world, u64::from(u32::MAX) - 2, [0; 2]);
    let mut twins = Twins::new(gpu, world);
    twins.cpu.update();
    gpu.0.submit(|encoder| twins.twin.update(encoder));
    twins.check("updated");
}
