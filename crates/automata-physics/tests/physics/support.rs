//! Scenes are laid out in cells, at the default 16 to a unit.

use std::collections::HashMap;

use lite_automata::{
    Archetype, Cell, ChunkStore, Filter, LoadOptions, Material, MaterialId as M, Materials, Rect, Shape, World,
    WorldOptions,
};
use lite_automata_physics::{Bodies, BodiesOptions, Body, BodyId, BodyOptions, BodyShape};

pub(crate) fn world(size: [u32; 2]) -> World {
    World::with_materials(size, WorldOptions::default(), Materials::standard()).unwrap()
}

pub(crate) fn fill(world: &mut World, origin: [i32; 2], size: [u32; 2], material: M) {
    world.paint(Shape::rect(Rect::new(origin, size)), material).unwrap();
}

/// Fills each column up to a height.
pub(crate) fn ground(world: &mut World, material: M, height: impl Fn(i32) -> i32) {
    (0..world.size()[0] as i32).for_each(|x| fill(world, [x, 0], [1, height(x).max(0) as u32], material));
}

/// In the grid and in flight.
pub(crate) fn count(world: &World, material: M) -> usize {
    let cells = world.cells().chain(world.debris().iter().map(|piece| piece.cell()));
    cells.filter(|cell| cell.material == material).count()
}

pub(crate) fn count_in(world: &World, origin: [i32; 2], size: [u32; 2], material: M) -> usize {
    Rect::new(origin, size).places().filter(|&it| world.cell(it).is_some_and(|it| it.material == material)).count()
}

/// The mean height of the water's surface over some columns.
pub(crate) fn level(world: &World, columns: std::ops::Range<i32>) -> f32 {
    count_in(world, [columns.start, 0], [columns.len() as u32, world.size()[1]], M::WATER) as f32 / columns.len() as f32
}

pub(crate) fn units(cells: [f32; 2]) -> [f32; 2] {
    cells.map(|along| along / 16.0)
}

pub(crate) fn crate_of(size: [f32; 2], density: f32) -> BodyOptions {
    BodyOptions::new(BodyShape::Box(units(size))).with_density(density)
}

/// The world as text, for a failing test to show. Rows that repeat are counted.
pub(crate) fn picture(world: &World) -> String {
    let text = world.to_text();
    let rows: Vec<_> = text.lines().collect();
    rows.chunk_by(|a, b| a == b).map(|same| format!("\n{:3} {}", same.len(), same[0])).collect()
}

pub(crate) fn around(world: &World, [x, y]: [i32; 2]) -> String {
    let text = world.to_text();
    let top = world.size()[1] as i32 - y - 20;
    let rows = text.lines().skip(top.max(0) as usize).take(30);
    rows.map(|row| format!("\n{}", row.chars().skip((x - 20).max(0) as usize).take(46).collect::<String>())).collect()
}

#[derive(Clone)]
pub(crate) struct Scene {
    pub(crate) world: World,
    pub(crate) bodies: Bodies,
}

impl Scene {
    pub(crate) fn new(mut world: World) -> Self {
        Self { bodies: Bodies::new(&mut world, BodiesOptions::default()).unwrap(), world }
    }

    pub(crate) fn add(&mut self, centre: [f32; 2], options: BodyOptions) -> BodyId {
        self.bodies.add(units(centre), options).unwrap()
    }

    pub(crate) fn run(&mut self, steps: usize) {
        for _ in 0..steps {
            self.world.update();
            self.bodies.step(&mut self.world).unwrap();
        }
    }

    pub(crate) fn body(&mut self, id: BodyId) -> &mut Body {
        self.bodies.get_mut(id).unwrap()
    }

    /// The bottom left cell of a body.
    pub(crate) fn corner(&self, id: BodyId) -> [i32; 2] {
        self.bodies.get(id).unwrap().bounds().origin
    }

    pub(crate) fn hashes(&mut self) -> [u64; 2] {
        [self.world.state_hash(), self.bodies.state_hash()]
    }
}

/// Keeps the chunks that leave. New ones have a stone floor 8 high.
#[derive(Default)]
pub(crate) struct Store(HashMap<[i32; 2], Vec<Cell>>);

impl ChunkStore for Store {
    fn leave(&mut self, world: &World, chunk: [i32; 2], bounds: Rect) {
        world.copy_cells(bounds, self.0.entry(chunk).or_insert(vec![Cell::AIR; 4096])).unwrap();
    }

    fn enter(&mut self, world: &mut World, chunk: [i32; 2], bounds: Rect) {
        match self.0.get(&chunk) {
            Some(cells) => world.stamp(bounds, Filter::ALL, cells).unwrap(),
            None if chunk[1] == 0 => fill(world, bounds.origin, [64, 8], M::STONE),
            None => {}
        }
    }
}

/// A stored file of `goldens/automata-physics/fixtures`.
pub(crate) fn fixture(name: &str) -> Vec<u8> {
    std::fs::read(format!("{}/../../goldens/automata-physics/fixtures/{name}", env!("CARGO_MANIFEST_DIR"))).unwrap()
}

/// The world as a later version of the game loads it, with another id for each material that is not built in.
pub(crate) fn renumbered(world: &World) -> World {
    let mut materials = Materials::default();
    materials.add(Material::new("slime", Archetype::Liquid)).unwrap();
    let loaded = World::load_with(&world.save(), LoadOptions::default().with_materials(materials)).unwrap();
    assert_ne!(loaded.materials().id_of("wood"), world.materials().id_of("wood"));
    loaded
}

/// A V of a material, two cells thick, with its point at `[64, 40]` and 441 cells of water in it.
pub(crate) fn funnel(material: M) -> World {
    let mut world = world([128, 128]);
    for y in 0..50 {
        fill(&mut world, [63 - y, 40 + y], [2 * y as u32 + 3, 1], material);
        fill(&mut world, [65 - y, 40 + y], [(2 * y - 1).max(0) as u32, 1], if y < 22 { M::WATER } else { M::AIR });
    }
    world
}

/// The water that has got out of a [`funnel`].
pub(crate) fn leaked(world: &World) -> usize {
    count_in(world, [0, 0], [128, 40], M::WATER)
}
