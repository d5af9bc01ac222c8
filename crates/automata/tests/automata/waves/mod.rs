//! The laws of lifelike liquids. Expected values come from hydrostatics and ballistics, or from counting.

mod currents;
mod flight;
mod layers;
mod levels;
mod state;

use lite_automata::{MaterialId as M, Materials, Rect, Shape, World, WorldOptions};

use crate::support::{census, fill, settle};

/// A scene that may be mirrored, and moved so that other chunk borders cross it. Laws see it as it was written.
pub(crate) struct Scene {
    pub(crate) world: World,
    size: [i32; 2],
    corner: [i32; 2],
    is_mirrored: bool,
}

/// Runs a law on an empty scene of this size, and again on one that is mirrored and moved.
pub(crate) fn both_ways(size: [i32; 2], law: impl Fn(&mut Scene)) {
    for (seed, corner, is_mirrored) in [(1, [0, 0], false), (2, [37, 43], true)] {
        let whole = [0, 1].map(|axis| (size[axis] + corner[axis]) as u32);
        let options = WorldOptions::lifelike().with_seed(seed);
        let mut world = World::with_materials(whole, options, Materials::lifelike()).unwrap();
        fill(&mut world, [0, 0], whole, M::BEDROCK);
        fill(&mut world, corner, size.map(i32::cast_unsigned), M::AIR);
        law(&mut Scene { world, size, corner, is_mirrored });
    }
}

impl Scene {
    pub(crate) fn place(&self, [x, y]: [i32; 2]) -> [i32; 2] {
        [self.corner[0] + if self.is_mirrored { self.size[0] - 1 - x } else { x }, self.corner[1] + y]
    }

    pub(crate) fn rect(&self, [x, y]: [i32; 2], size: [i32; 2]) -> Rect {
        let left = if self.is_mirrored { x + size[0] - 1 } else { x };
        Rect::new(self.place([left, y]), size.map(i32::cast_unsigned))
    }

    /// What turns the scene's rightward into the world's.
    pub(crate) fn rightward(&self) -> f32 {
        if self.is_mirrored { -1.0 } else { 1.0 }
    }

    pub(crate) fn fill(&mut self, origin: [i32; 2], size: [i32; 2], material: M) {
        self.world.paint(Shape::rect(self.rect(origin, size)), material).unwrap();
    }

    pub(crate) fn ball(&mut self, centre: [i32; 2], radius: u32, material: M) {
        self.world.paint(Shape::circle(self.place(centre), radius), material).unwrap();
    }

    pub(crate) fn at(&self, place: [i32; 2]) -> M {
        self.world.cell(self.place(place)).map_or(M::BEDROCK, |cell| cell.material)
    }

    pub(crate) fn places_of(&self, material: M) -> Vec<[i32; 2]> {
        Rect::new([0, 0], self.size.map(i32::cast_unsigned)).places().filter(|&at| self.at(at) == material).collect()
    }

    /// The first row of air in a column, from `floor` up. Spray does not count.
    pub(crate) fn level(&self, x: i32, floor: i32) -> i32 {
        (floor..self.size[1]).find(|&y| self.at([x, y]) == M::AIR).unwrap_or(self.size[1])
    }

    /// The lowest and the highest level of some columns.
    pub(crate) fn levels(&self, columns: std::ops::Range<i32>, floor: i32) -> [i32; 2] {
        let levels = || columns.clone().map(|x| self.level(x, floor));
        [levels().min().unwrap(), levels().max().unwrap()]
    }

    pub(crate) fn run(&mut self, steps: u32) {
        self.watch(steps, |_| {});
    }

    /// Looks after each step.
    pub(crate) fn watch(&mut self, steps: u32, mut look: impl FnMut(&Self)) {
        for _ in 0..steps {
            self.world.step();
            look(self);
        }
    }

    /// It must fall asleep within so many steps, with every count kept.
    #[track_caller]
    pub(crate) fn settle(&mut self, most: u32) {
        let before = census(&self.world);
        settle(&mut self.world, most);
        assert_eq!(census(&self.world), before);
    }

    /// Fails with a picture of the scene.
    #[track_caller]
    pub(crate) fn check(&self, holds: bool, figures: impl std::fmt::Debug) {
        assert!(
            holds,
            "{figures:?} at step {}, mirrored: {}\n{}",
            self.world.tick(),
            self.is_mirrored,
            self.world.to_text()
        );
    }
}
