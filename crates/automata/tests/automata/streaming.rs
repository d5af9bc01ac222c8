//! The streamer, beside a plain store that keeps every chunk and writes new ones cell by cell.

use std::collections::{BTreeSet, HashMap};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, mpsc};
use std::thread;
use std::time::Duration;

use lite_automata::{
    Archetype, ChunkStore, LoadError, Material, MaterialId as M, Materials, Pager, PagerError, Rect, Shape, Snapshot,
    StreamError, Streamer, Temperature, World, WorldError, WorldOptions, standard,
};

use crate::support::{Random, State, fill, run, seeded};

const SIZE: [u32; 2] = [192, 128];

/// Steps of stone, with things in them that have a life, a temperature of their own, or flow.
fn hills(region: Rect, materials: &mut [M]) {
    const EXTRAS: [M; 6] = [M::WATER, M::SAND, M::FIRE, standard::LAVA, standard::ICE, M::SMOKE];
    for ([x, y], material) in region.places().zip(materials) {
        let ground = x.div_euclid(9).rem_euclid(7) * 3;
        if y < ground {
            *material = M::STONE;
        } else if y < ground + 4 {
            *material = EXTRAS[x.div_euclid(11).rem_euclid(6) as usize];
        }
    }
}

/// Land in which nothing happens: rock, with a sealed lake in each chunk.
fn still(region: Rect, materials: &mut [M]) {
    for ([x, y], material) in region.places().zip(materials) {
        let is_lake = (8..56).contains(&(x & 63)) && (8..40).contains(&(y & 63));
        *material = if is_lake { M::WATER } else { M::STONE };
    }
}

fn worlds() -> [World; 2] {
    let lifelike = World::with_materials(SIZE, WorldOptions::lifelike().with_seed(3), Materials::lifelike());
    [World::with_materials(SIZE, seeded(3), Materials::standard()).unwrap(), lifelike.unwrap()]
}

/// The point in the middle of a chunk's lower edge, which is the middle of a grid of [`SIZE`].
fn point_at([x, y]: [i32; 2]) -> [f32; 2] {
    [x as f32 * 4.0 + 2.0, y as f32 * 4.0]
}

#[derive(Default)]
struct Plain(HashMap<[i32; 2], Vec<u8>>);

impl ChunkStore for Plain {
    fn leave(&mut self, world: &World, chunk: [i32; 2], bounds: Rect) {
        world.export_chunk(bounds, self.0.entry(chunk).or_default()).unwrap();
    }

    fn enter(&mut self, world: &mut World, chunk: [i32; 2], bounds: Rect) {
        if let Some(bytes) = self.0.get(&chunk) {
            return world.import_chunk(bounds, bytes).unwrap();
        }
        let mut materials = [M::AIR; 4096];
        hills(Rect::new(chunk.map(|at| at * 64), [64, 64]), &mut materials);
        bounds.places().zip(materials).for_each(|(place, material)| world.set(place, material).unwrap());
    }
}

#[derive(Default)]
struct Disk {
    pages: Mutex<HashMap<u64, Vec<u8>>>,
    is_broken: AtomicBool,
}

impl Disk {
    fn count(&self) -> usize {
        self.pages.lock().unwrap().len()
    }

    fn check(&self) -> Result<(), PagerError> {
        if self.is_broken.load(Ordering::Relaxed) { Err("the disk is unplugged".into()) } else { Ok(()) }
    }
}

impl Pager for Disk {
    fn write(&self, page: u64, bytes: &[u8]) -> Result<(), PagerError> {
        self.check()?;
        assert!(self.pages.lock().unwrap().insert(page, bytes.into()).is_none(), "a page is written once");
        Ok(())
    }

    fn read(&self, page: u64) -> Result<Vec<u8>, PagerError> {
        self.check()?;
        Ok(self.pages.lock().unwrap()[&page].clone())
    }

    fn remove(&self, page: u64) {
        self.pages.lock().unwrap().remove(&page);
    }
}

/// Pours something, takes a few steps, and moves to one of 9 x 3 chunks.
fn wander(world: &mut World, random: &mut Random) -> [f32; 2] {
    let material = random.pick(&[M::WATER, M::SAND, M::AIR, standard::WOOD, standard::LAVA]);
    world.paint(Shape::circle(random.place(world), 9), material).unwrap();
    run(world, 3);
    point_at([random.below(9) as i32 - 4, random.below(3) as i32 - 1])
}

#[test]
fn it_gives_the_world_that_a_plain_store_does() {
    for mut world in worlds() {
        let mut expected = world.clone();
        let mut plain = Plain::default();
        let mut streamer = Streamer::new(&mut world, hills, point_at([0, 0])).unwrap();
        expected.fill_from([-1, -1], &mut plain).unwrap();
        let mut random = [Random(1), Random(1)];
        for turn in 0..30 {
            State::of(&expected).assert_is_that_of(&world, turn);
            let point = wander(&mut world, &mut random[0]);
            wander(&mut expected, &mut random[1]);
            let by = streamer.follow(&mut world, point).unwrap();
            expected.shift(by, &mut plain).unwrap();
        }
        assert!((5..plain.0.len()).contains(&streamer.kept_chunks()));
    }
}

#[test]
fn the_grid_keeps_its_middle_near_the_point_and_stays_for_one_that_paces() {
    let options = seeded(0).with_origin([-3.0, 7.0]).with_cells_per_unit(4.0);
    let mut world = World::new([256, 192], options).unwrap();
    let mut streamer = Streamer::new(&mut world, still, [0.0; 2]).unwrap();
    let mut random = Random(2);
    for _ in 0..40 {
        let point = [0; 2].map(|_| random.below(4000) as f32 / 10.0 - 200.0);
        streamer.follow(&mut world, point).unwrap();
        let [x, y] = world.units().place_of(point).unwrap();
        assert!((x - 128).abs() <= 48 && (y - 96).abs() <= 48, "{x}, {y}");
        // To and fro by 15 cells may move it once.
        let paces = (0..6).map(|pace| [point[0] + (pace % 2) as f32 * 3.75, point[1]]);
        assert!(paces.filter(|&point| streamer.follow(&mut world, point).unwrap() != [0; 2]).count() <= 1);
    }
}

#[test]
fn travel_keeps_nothing_and_any_change_is_kept() {
    let changes: [fn(&mut World); 4] = [
        |world| world.set([70, 2], M::AIR).unwrap(),
        |world| world.set_temperature([70, 2], Temperature::from_celsius(21)).unwrap(),
        |world| {
            let cell = world.cell([70, 2]).unwrap();
            world.set_cell([70, 2], cell.with_variant(cell.variant() + 1)).unwrap();
        },
        |world| world.set_cell([70, 2], lite_automata::Cell { life: 9, ..world.cell([70, 2]).unwrap() }).unwrap(),
    ];
    for change in changes {
        let mut world = World::lifelike(SIZE).unwrap();
        let mut streamer = Streamer::new(&mut world, still, point_at([0, 0])).unwrap();
        for x in (0..6).rev() {
            run(&mut world, 2);
            streamer.follow(&mut world, point_at([x, 0])).unwrap();
        }
        assert_eq!((streamer.kept_chunks(), streamer.kept_bytes(), streamer.state_hash()), (0, 0, 0));

        change(&mut world);
        let look = |world: &World| (world.cell([70, 2]), world.temperature([70, 2]));
        let before = look(&world);
        streamer.follow(&mut world, point_at([-900, 40])).unwrap();
        assert!(streamer.kept_chunks() == 1 && streamer.kept_bytes() < 4000 && streamer.state_hash() != 0);
        streamer.follow(&mut world, point_at([0, 0])).unwrap();
        assert_eq!((look(&world), streamer.kept_chunks()), (before, 0));
    }
}

#[test]
fn threads_pages_rollbacks_and_saves_change_no_bit_and_leave_no_page_behind() {
    for mut straight in worlds() {
        let mut world = straight.clone();
        let mut plain = Streamer::new(&mut straight, hills, [0.0; 2]).unwrap();
        let mut streamer = Streamer::new(&mut world, hills, [0.0; 2]).unwrap();
        streamer.run_ahead().unwrap();
        let disk = Arc::new(Disk::default());
        let mut most_pages = 0;
        for turn in 0..24 {
            // A detour that changes chunks and pages them all out is taken back.
            let moment = (Snapshot::new(&world), streamer.snapshot());
            let mut detour = Random(100 + turn);
            for _ in 0..3 {
                let point = wander(&mut world, &mut detour);
                streamer.follow(&mut world, point).unwrap();
                streamer.page_out(&world, disk.clone(), 0).unwrap();
                assert_eq!(streamer.kept_bytes(), 0);
            }
            world.restore(&moment.0).unwrap();
            streamer.restore(&moment.1);

            for (world, streamer) in [(&mut straight, &mut plain), (&mut world, &mut streamer)] {
                let point = wander(world, &mut Random(turn));
                streamer.follow(world, point).unwrap();
            }
            streamer.page_out(&world, disk.clone(), 6000).unwrap();
            assert!(streamer.kept_bytes() <= 6000);
            most_pages = most_pages.max(disk.count());
            State::of(&straight).assert_is_that_of(&world, turn);
            assert_eq!((streamer.state_hash(), streamer.save().unwrap()), (plain.state_hash(), plain.save().unwrap()));
            if turn == 12 {
                world = World::load(&world.save()).unwrap();
                streamer = Streamer::load(&streamer.save().unwrap(), &world).unwrap();
                streamer.set_generator(hills);
            }
        }
        assert!(most_pages > 10 && disk.count() <= streamer.kept_chunks());
        drop(streamer);
        assert_eq!(disk.count(), 0);
    }
}

#[test]
fn the_thread_generates_the_ring_round_the_grid_so_that_the_caller_need_not() {
    let caller = thread::current().id();
    let (sender, asked) = mpsc::channel();
    let generator = move |region: Rect, _: &mut [M]| _ = sender.send((region.origin, thread::current().id() == caller));
    let mut world = World::new([64, 64], seeded(0)).unwrap();
    let mut streamer = Streamer::new(&mut world, generator, [2.0; 2]).unwrap();
    assert_eq!(asked.try_iter().collect::<Vec<_>>(), [([0, 0], true)]);

    streamer.run_ahead().unwrap();
    streamer.follow(&mut world, [2.0; 2]).unwrap();
    // The limit only ends a hang.
    let ring: Vec<_> = (0..8).map(|_| asked.recv_timeout(Duration::from_secs(60)).unwrap()).collect();
    assert!(ring.iter().all(|&(origin, is_caller)| !is_caller && origin.iter().all(|at| at.abs() <= 64)));
    assert_eq!(ring.iter().collect::<BTreeSet<_>>().len(), 8);

    // The first of them was finished before the second was begun.
    streamer.follow(&mut world, ring[0].0.map(|cells| cells as f32 / 16.0 + 2.0)).unwrap();
    drop(streamer);
    assert!(asked.iter().all(|(_, is_caller)| !is_caller));
}

#[test]
fn a_new_generator_replaces_all_that_the_old_one_made_ahead() {
    let mut world = World::new(SIZE, seeded(0)).unwrap();
    let mut streamer = Streamer::new(&mut world, still, point_at([0, 0])).unwrap();
    streamer.run_ahead().unwrap();
    for (x, material) in (1..20).zip([M::STONE, M::BEDROCK].into_iter().cycle()) {
        streamer.set_generator(move |_: Rect, materials: &mut [M]| materials.fill(material));
        streamer.follow(&mut world, point_at([x, 0])).unwrap();
        assert_eq!(world.cell([190, 20]).unwrap().material, material);
        thread::yield_now();
    }
}

#[test]
fn the_farthest_chunks_are_paged_first_and_a_faulty_disk_loses_nothing() {
    let mut world = World::new(SIZE, seeded(0)).unwrap();
    let mut streamer = Streamer::new(&mut world, still, point_at([0, 0])).unwrap();
    for x in [30, 10, 20, 0] {
        fill(&mut world, [70, 2], [1, 1], M::AIR);
        streamer.follow(&mut world, point_at([x + 1, 0])).unwrap();
    }
    streamer.follow(&mut world, point_at([6, 0])).unwrap();
    let (hash, bytes) = (streamer.state_hash(), streamer.kept_bytes());
    let disk = Arc::new(Disk::default());

    disk.is_broken.store(true, Ordering::Relaxed);
    let refusal = streamer.page_out(&world, disk.clone(), 0).unwrap_err();
    assert!(refusal.to_string().contains("unplugged") && streamer.kept_bytes() == bytes);
    disk.is_broken.store(false, Ordering::Relaxed);
    streamer.page_out(&world, disk.clone(), bytes - 1).unwrap();
    assert_eq!(disk.count(), 1);

    // Only the farthest chunk needs the disk.
    let before = State::of(&world);
    disk.is_broken.store(true, Ordering::Relaxed);
    assert!(matches!(streamer.follow(&mut world, point_at([31, 0])), Err(StreamError::Pager { .. })));
    assert!(matches!(streamer.save(), Err(StreamError::Pager { .. })));
    disk.is_broken.store(false, Ordering::Relaxed);

    // Another whole chunk in its place is noticed.
    let mut other = Vec::new();
    world.export_chunk(Rect::new([0, 0], [64, 64]), &mut other).unwrap();
    let mut swap = || disk.pages.lock().unwrap().values_mut().for_each(|page| std::mem::swap(page, &mut other));
    swap();
    assert!(matches!(streamer.follow(&mut world, point_at([31, 0])), Err(StreamError::PageChanged { .. })));
    before.assert_is_that_of(&world, "after the refusals");
    assert_eq!((world.offset(), streamer.state_hash()), ([5, -1], hash));
    swap();
    streamer.follow(&mut world, point_at([31, 0])).unwrap();
    assert_eq!((world.cell([70, 2]).unwrap().material, disk.count()), (M::AIR, 0));
}

#[test]
fn mistakes_are_named_and_change_nothing() {
    let mut odd = World::new([100, 64], seeded(0)).unwrap();
    assert!(Streamer::new(&mut odd, still, [0.0; 2]).unwrap_err().to_string().contains("multiples of 64"));

    let mut world = World::new(SIZE, seeded(0)).unwrap();
    let mut streamer = Streamer::new(&mut world, still, point_at([0, 0])).unwrap();
    let before = State::of(&world);
    for (point, cause) in [([f32::NAN, 0.0], "finite"), ([0.0, f32::MIN], "2^30"), ([7e7, 0.0], "2^30")] {
        assert!(streamer.follow(&mut world, point).unwrap_err().to_string().contains(cause));
    }
    assert!(matches!(Streamer::default().follow(&mut world, point_at([0, 0])), Err(StreamError::NoGenerator)));

    // A room from a world with one more material.
    let mut workshop = World::new([64, 64], seeded(0)).unwrap();
    let chalk = workshop.add_material(Material::new("chalk", Archetype::Solid)).unwrap();
    workshop.set([1, 1], chalk).unwrap();
    let mut room = Vec::new();
    workshop.export_chunk(workshop.bounds(), &mut room).unwrap();
    assert!(matches!(streamer.insert(&world, [9, 0], &room), Err(LoadError::UnknownMaterial { .. })));
    assert!(streamer.insert(&workshop, [0, 0], &room).unwrap_err().to_string().contains("off the grid"));
    streamer.insert(&workshop, [9, 0], &room).unwrap();
    assert!(matches!(streamer.follow(&mut world, point_at([9, 0])), Err(StreamError::Load(_))));
    assert!(matches!(Streamer::load(&streamer.save().unwrap(), &world), Err(LoadError::UnknownMaterial { .. })));

    // The hills have materials of the standard pack.
    streamer.set_generator(hills);
    let refusal = streamer.follow(&mut world, point_at([-9, 0]));
    assert!(matches!(refusal, Err(StreamError::World(WorldError::Unregistered { .. }))));
    before.assert_is_that_of(&world, "after the refusals");

    streamer.set_generator(still);
    world.add_material(Material::new("chalk", Archetype::Solid)).unwrap();
    streamer.follow(&mut world, point_at([9, 0])).unwrap();
    assert_eq!(world.cell([65, 65]).unwrap().material, chalk);
}

#[test]
fn the_stored_version_opens_and_damage_to_it_is_refused() {
    // A cell of glass at 300 °C was put at the corner of the chunks [-1, -1] and [39, -1].
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/../../goldens/automata/fixtures/kept-v1.bin");
    let mut world = World::lifelike(SIZE).unwrap();
    let good = std::fs::read(path).unwrap();
    world.fill_from([100, 100], &mut Plain::default()).unwrap();
    let mut streamer = Streamer::load(&good, &world).unwrap();
    streamer.set_generator(still);
    assert_eq!(streamer.kept_chunks(), 2);
    for x in [0, 40] {
        streamer.follow(&mut world, point_at([x, 0])).unwrap();
        assert_eq!(world.cell([0, 0]).unwrap().material, standard::GLASS);
        assert_eq!(world.temperature([0, 0]), Some(Temperature::from_celsius(300)));
    }

    let refusal = |bytes: &[u8]| Streamer::load(bytes, &world).err();
    assert_eq!(refusal(&world.save()), Some(LoadError::NotASave));
    assert_eq!(refusal(&[&good[..8], &[2], &good[9..]].concat()), Some(LoadError::Newer { version: 2 }));
    assert!((0..good.len()).step_by(13).all(|length| refusal(&good[..length]) == Some(LoadError::Cut)));
    // With a true envelope: each chunk twice, half a record, and a length beyond any memory.
    let records = &good[24..];
    for records in [&records.repeat(2), &records[..records.len() - 1], &[0xFF; 16]] {
        let file = lite_automata::backend::seal_file(*b"LITEKEPT", 1, |file| file.extend(records));
        assert_eq!(refusal(&file), Some(LoadError::Corrupt));
    }
}
