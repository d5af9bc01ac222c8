//! Which chunks to show, to keep and to make. It knows nothing of entities or tasks.

use bevy::platform::collections::HashSet;
use bevy::prelude::*;

use super::LandOptions;
use super::place::{CELLS, Place};

/// A chunk is kept until it is this many times as far off as where it came, so that pacing to and fro makes none.
const KEEP: f32 = 1.25;

#[derive(Default)]
pub(super) struct Choice {
    /// They never overlap.
    pub(super) shown: HashSet<Place>,
    /// Those that are shown, and those that may soon be.
    pub(super) kept: HashSet<Place>,
    /// Those that should be there, whether they are or not, each with how long it can wait.
    pub(super) needed: Vec<(f32, Place)>,
}

/// Walks the quadtree. `heights` gives the lowest and the highest point of a chunk that has been made.
struct Walk<'a, F> {
    eyes: &'a [Vec3],
    detail: f32,
    heights: F,
    choice: &'a mut Choice,
}

impl Choice {
    pub(super) fn renew(&mut self, eyes: &[Vec3], options: &LandOptions, heights: impl Fn(Place) -> Option<[f32; 2]>) {
        self.shown.clear();
        self.kept.clear();
        self.needed.clear();
        // The largest chunks are a third to two thirds of the horizon wide, so a few dozen of them cover it.
        let top_level = ((options.horizon / (3 * CELLS) as f32).ceil() as u32).next_power_of_two().ilog2();
        let mut walk = Walk { eyes, detail: options.detail, heights, choice: self };
        for eye in eyes {
            let [first, last] = [-KEEP, KEEP].map(|side| Place::around(eye.xz() + side * options.horizon, top_level));
            for y in first.index.y..=last.index.y {
                for x in first.index.x..=last.index.x {
                    walk.visit_root(Place { level: top_level, index: ivec2(x, y) }, options.horizon);
                }
            }
        }
    }
}

impl<F: Fn(Place) -> Option<[f32; 2]>> Walk<'_, F> {
    fn distance(&self, place: Place, heights: [f32; 2]) -> f32 {
        self.eyes.iter().map(|&eye| place.distance(eye, heights)).fold(f32::INFINITY, f32::min)
    }

    fn visit_root(&mut self, root: Place, horizon: f32) {
        let distance = self.distance(root, [f32::MIN, f32::MAX]);
        // Another eye may have come here already.
        if distance < KEEP * horizon && !self.choice.kept.contains(&root) {
            self.visit(root, (distance < horizon).then_some(distance), true);
        }
    }

    /// Keeps a chunk, and shows it, or its children once all four are there. With a distance in `need`, it must be
    /// made if it is missing. Without `may_show`, something coarser covers it.
    fn visit(&mut self, place: Place, need: Option<f32>, may_show: bool) {
        self.choice.kept.insert(place);
        // What looks largest is most urgent.
        self.choice.needed.extend(need.map(|distance| (distance / place.width() as f32, place)));
        let Some(heights) = (self.heights)(place) else { return };

        let distance = self.distance(place, heights);
        let split_within = self.detail * place.width() as f32;
        let is_near = distance < split_within;
        let children = place.children().filter(|_| distance < KEEP * split_within);
        let is_split = is_near && children.is_some_and(|all| all.iter().all(|&child| (self.heights)(child).is_some()));
        if may_show && !is_split {
            self.choice.shown.insert(place);
        }
        for child in children.into_iter().flatten() {
            self.visit(child, is_near.then_some(distance), may_show && is_split);
        }
    }
}
