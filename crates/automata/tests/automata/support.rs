use lite_automata::backend::{self, Plane};
use lite_automata::{
    Archetype, Cell, Debris, Material, MaterialId, Materials, Reaction, Rect, Shape, Temperature, World, WorldOptions,
};

/// `SplitMix64` (Steele, Lea and Flood), which shares nothing with the simulation's dice.
pub(crate) struct Random(pub(crate) u64);

impl Random {
    pub(crate) fn next(&mut self) -> u64 {
        self.0 = self.0.wrapping_add(0x9E37_79B9_7F4A_7C15);
        let z = (self.0 ^ self.0 >> 30).wrapping_mul(0xBF58_476D_1CE4_E5B9);
        let z = (z ^ z >> 27).wrapping_mul(0x94D0_49BB_1331_11EB);
        z ^ z >> 31
    }

    pub(crate) fn below(&mut self, end: u32) -> u32 {
        (self.next() % u64::from(end)) as u32
    }

    pub(crate) fn one_in(&mut self, count: u32) -> bool {
        self.below(count) == 0
    }

    pub(crate) fn pick<T: Copy>(&mut self, items: &[T]) -> T {
        items[self.below(items.len() as u32) as usize]
    }

    pub(crate) fn place(&mut self, world: &World) -> [i32; 2] {
        world.size().map(|side| self.below(side) as i32)
    }

    pub(crate) fn id(&mut self, materials: &Materials) -> MaterialId {
        self.pick(&materials.iter().map(|(id, _)| id).collect::<Vec<_>>())
    }

    /// Densities repeat, and cross those of other archetypes.
    pub(crate) fn material(&mut self, name: String) -> Material {
        use Archetype::{Energy, Gas, Liquid, Powder, Solid};
        Material::new(name, self.pick(&[Solid, Powder, Powder, Liquid, Liquid, Gas, Energy]))
            .with_density(self.pick(&[0.0, 0.5, 300.0, 800.0, 1000.0, 1600.0, 9000.0]))
            .with_friction(self.pick(&[0.0, 0.1, 0.4, 0.7, 1.0]))
            .with_dispersion(self.pick(&[0, 1, 3, 8, 16]))
    }

    pub(crate) fn temperature(&mut self) -> Temperature {
        Temperature::from_celsius(self.pick(&[-273, -40, 0, 19, 20, 21, 100, 400, 1500, 4000]))
    }

    pub(crate) fn reaction(&mut self, materials: &Materials) -> Reaction {
        let actor = self.id(materials).max(MaterialId::BEDROCK);
        Reaction::new([actor, self.id(materials)], [self.id(materials), self.id(materials)])
            .with_chance(self.pick(&[0.0, 0.002, 0.1, 0.6, 1.0]))
            .with_life(self.pick(&[0, 1, 9]))
    }
}

pub(crate) fn seeded(seed: u64) -> WorldOptions {
    WorldOptions::default().with_seed(seed)
}

/// The options with one plane switched on or off.
pub(crate) fn with_plane(options: WorldOptions, plane: Plane, is_on: bool) -> WorldOptions {
    match plane {
        Plane::Heat => options.with_heat(is_on),
        Plane::FlowX | Plane::FlowY | Plane::Pressure | Plane::Surface => options.with_waves(is_on),
        Plane::Charge => options.with_electricity(is_on),
    }
}

/// The air is no plane, but is state that must be kept just as well.
pub(crate) fn with_every_plane(options: WorldOptions) -> WorldOptions {
    Plane::ALL.into_iter().fold(options, |options, plane| with_plane(options, plane, true)).with_air(true)
}

/// The value of each plane at a place.
pub(crate) fn planes_at(world: &World, place: [i32; 2]) -> [Option<u16>; Plane::COUNT] {
    Plane::ALL.map(|plane| backend::value(world, plane, place))
}

pub(crate) fn empty(size: [u32; 2], seed: u64) -> World {
    World::new(size, seeded(seed)).unwrap()
}

pub(crate) fn scene(text: &str, seed: u64) -> World {
    World::from_text(text, seeded(seed)).unwrap()
}

pub(crate) fn fill(world: &mut World, origin: [i32; 2], size: [u32; 2], material: MaterialId) {
    world.paint(Shape::rect(Rect::new(origin, size)), material).unwrap();
}

pub(crate) fn run(world: &mut World, steps: u32) {
    (0..steps).for_each(|_| world.step());
}

/// Steps until the world sleeps, which it must within `most` steps.
#[track_caller]
pub(crate) fn settle(world: &mut World, most: u32) {
    let sleeps = (0..most).any(|_| {
        world.step();
        world.awake_chunks() == 0
    });
    assert!(sleeps, "still awake after {most} steps:\n{}", world.to_text());
}

pub(crate) fn places_of(world: &World, material: MaterialId) -> Vec<[i32; 2]> {
    world.bounds().places().zip(world.cells()).filter(|(_, cell)| cell.material == material).map(|(at, _)| at).collect()
}

pub(crate) fn count(world: &World, material: MaterialId) -> usize {
    places_of(world, material).len()
}

pub(crate) fn census(world: &World) -> [usize; 256] {
    let mut counts = [0; 256];
    world.cells().for_each(|cell| counts[usize::from(cell.material.0)] += 1);
    counts
}

/// For each column, one more than the highest row that holds `material`.
pub(crate) fn heights(world: &World, material: MaterialId) -> Vec<i32> {
    let mut heights = vec![0; world.size()[0] as usize];
    places_of(world, material).into_iter().for_each(|[x, y]| heights[x as usize] = y + 1);
    heights
}

#[track_caller]
pub(crate) fn assert_same_cells(got: &World, expected: &World, context: impl std::fmt::Display) {
    assert_eq!(got.size(), expected.size(), "{context}");
    let mut cells = got.bounds().places().zip(got.cells().zip(expected.cells()));
    if let Some((place, (got, expected))) = cells.find(|(_, (a, b))| a != b) {
        panic!("{context}: {place:?} holds {got:?}, not {expected:?}");
    }
}

/// All of a world's state, read without its hashes or saves.
#[derive(PartialEq)]
pub(crate) struct State {
    tick: u64,
    cells: Vec<(Cell, [Option<u16>; Plane::COUNT])>,
    air: Vec<([i32; 2], backend::Node)>,
    prevailing_wind: f32,
    debris: Vec<Debris>,
    awake: Vec<bool>,
}

impl State {
    pub(crate) fn of(world: &World) -> Self {
        let nodes = if world.options().air { backend::nodes_in(world.bounds(), world.size()) } else { Rect::default() };
        Self {
            air: nodes.places().map(|node| (node, backend::air(world, node))).collect(),
            prevailing_wind: world.prevailing_wind(),
            tick: world.tick(),
            cells: world.cells().zip(world.bounds().places().map(|place| planes_at(world, place))).collect(),
            debris: world.debris().to_vec(),
            awake: world.chunks().map(|chunk| chunk.is_awake).collect(),
        }
    }

    #[track_caller]
    pub(crate) fn assert_is_that_of(&self, world: &World, context: impl std::fmt::Display) {
        let got = Self::of(world);
        assert_eq!(got.air.iter().zip(&self.air).find(|(a, b)| a != b), None, "{context}");
        assert_eq!(got.prevailing_wind, self.prevailing_wind, "{context}");
        let differs = world.bounds().places().zip(got.cells.iter().zip(&self.cells)).find(|(_, (a, b))| a != b);
        assert_eq!(differs, None, "{context}");
        assert_eq!((got.tick, &got.debris, &got.awake), (self.tick, &self.debris, &self.awake), "{context}");
    }
}
