//! The benchmark scenes, for any engine. `cargo xtask bench automata` uses them too.

use lite_automata::{Archetype, Material, MaterialId as M, Materials, Rect, World, WorldOptions};

/// The steps of a *stretch*. A scene is timed over its whole life, a stretch at a time.
pub(crate) const STEPS: usize = 100;

#[derive(Clone, Copy)]
pub(crate) struct Scene {
    pub(crate) name: &'static str,
    pub(crate) size: [u32; 2],
    /// Its life: until it has come to rest, or as long as the scene that it is compared with.
    pub(crate) stretches: usize,
    /// The material of a cell of the bottom left 1024 x 1024 or more, from its place and a roll of 0 to 99.
    fill: fn([i32; 2], u32) -> M,
    materials: fn() -> Materials,
    heat: bool,
}

fn mixture(roll: u32) -> M {
    match roll {
        0..25 => M::SAND,
        25..50 => M::WATER,
        50..60 => M::OIL,
        _ => M::AIR,
    }
}

const fn square(name: &'static str, side: u32, stretches: usize, fill: fn([i32; 2], u32) -> M) -> Scene {
    Scene { name, size: [side; 2], stretches, fill, materials: Materials::default, heat: false }
}

pub(crate) const RAIN: Scene =
    square("rain", 1024, 2, |[_, y], roll| if y >= 512 && roll < 50 { M::SAND } else { M::AIR });
pub(crate) const WATER: Scene =
    square("water", 1024, 2, |[_, y], roll| if y >= 512 && roll < 50 { M::WATER } else { M::AIR });
pub(crate) const MIXED: Scene = square("mixed", 1024, 8, |[_, y], roll| if y >= 512 { mixture(roll) } else { M::AIR });
/// The same mixture on the floor, where it lands at once and sorts itself.
pub(crate) const SORTING: Scene =
    square("sorting", 1024, 6, |[_, y], roll| if y < 512 { mixture(roll) } else { M::AIR });
/// A lake of oil that is alight all along its top.
pub(crate) const BURNING: Scene = square("burning", 1024, 4, |[_, y], _| match y {
    0..256 => M::OIL,
    256 => M::FIRE,
    _ => M::AIR,
});
/// The mixture as it ends up.
pub(crate) const SETTLED: Scene = square("settled", 1024, 8, |[_, y], _| match y {
    0..128 => M::SAND,
    128..256 => M::WATER,
    256..307 => M::OIL,
    _ => M::AIR,
});
pub(crate) const RAIN_IN_A_CORNER: Scene =
    square(
        "rain in a corner of 4096",
        4096,
        2,
        |[x, y], roll| {
            if x < 1024 && y < 1024 { (RAIN.fill)([x, y], roll) } else { M::AIR }
        },
    );
/// The mixture over all but the bottom eighth of a large world.
pub(crate) const FALLING_4096: Scene =
    square("falling at 4096", 4096, 2, |[_, y], roll| if y >= 512 { mixture(roll) } else { M::AIR });
/// The worst case: the mixture with no air at all, so that every cell of a large world has landed and is sorting.
pub(crate) const LANDED_4096: Scene = square("landed at 4096", 4096, 2, |_, roll| mixture(roll * 60 / 100));
pub(crate) const MIXED_WITH_HEAT: Scene = Scene { name: "mixed with heat", heat: true, ..MIXED };
/// The worst case: every cell starts at another temperature than its neighbours.
pub(crate) const MIXED_HOT: Scene = Scene { name: "mixed, hot and cold", materials: hot_and_cold, ..MIXED_WITH_HEAT };
/// The mixed scene's rain, in a column for each powder and liquid of the pack, over a slab of each other material.
pub(crate) const PACK: Scene = Scene {
    materials: Materials::standard,
    ..square("whole pack", 1024, 8, |[x, y], roll| match y {
        0..16 => M([1, 2, 6, 7, 9, 10, 15, 17, 18, 20, 22, 31, 32, 33][x as usize * 14 / 1024]),
        512.. if roll < 60 => {
            M([3, 4, 5, 8, 11, 12, 13, 14, 16, 19, 21, 23, 24, 25, 26, 27, 28, 29, 30][x as usize * 19 / 1024])
        }
        _ => M::AIR,
    })
};
/// The same cells in porous blocks of every material, so that much lands, rises and burns at once.
pub(crate) const PACK_IN_CHAOS: Scene = Scene {
    materials: Materials::standard,
    ..square("pack in chaos", 1024, 8, |[x, y], roll| {
        if y >= 512 && roll < 60 { M((2 + (x / 64 + y / 64 * 21) % 32) as u8) } else { M::AIR }
    })
};
/// As full as the mixed scene, with 200 powders and liquids at random.
pub(crate) const INERT: Scene = Scene {
    materials: inert,
    ..square("200 inert materials", 1024, 8, |[x, y], roll| {
        if y >= 512 && roll < 60 { M(9 + ((x * 7 + y * 13 + roll as i32 * 31) % 200) as u8) } else { M::AIR }
    })
};

fn hot_and_cold() -> Materials {
    let mut materials = Materials::default();
    for (id, degrees) in [(M::SAND, 200), (M::WATER, 5), (M::OIL, 90)] {
        let material = materials.get(id).unwrap().clone();
        materials
            .register(id, material.with_temperature(Some(lite_automata::Temperature::from_celsius(degrees))))
            .unwrap();
    }
    materials
}

fn inert() -> Materials {
    let mut materials = Materials::default();
    for number in 0..200 {
        let archetype = if number % 12 < 5 { Archetype::Powder } else { Archetype::Liquid };
        let density = if archetype == Archetype::Powder { 1600.0 } else { 800.0 } + number as f32;
        materials.add(Material::new(format!("inert {number}"), archetype).with_density(density)).unwrap();
    }
    materials
}

impl Scene {
    /// Every cell that is not air.
    pub(crate) fn cells(self) -> impl Iterator<Item = ([i32; 2], M)> {
        let mut state = 1_u64;
        let cells = Rect::new([0, 0], self.size).places().map(move |place| {
            // Knuth's MMIX generator.
            state = state.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1_442_695_040_888_963_407);
            (place, (self.fill)(place, (state >> 33) as u32 % 100))
        });
        cells.filter(|&(_, material)| material != M::AIR)
    }

    /// The scene after its first step, in which every cell counts as just edited.
    pub(crate) fn world(self, options: WorldOptions) -> World {
        let mut world = World::with_materials(self.size, options.with_heat(self.heat), (self.materials)()).unwrap();
        self.cells().for_each(|(place, material)| world.set(place, material).unwrap());
        world.step();
        world
    }
}

/// One stretch.
pub(crate) fn run(world: &mut World) {
    (0..STEPS).for_each(|_| world.step());
}
