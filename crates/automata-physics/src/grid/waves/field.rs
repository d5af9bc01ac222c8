//! Reading and pushing the simulation's field, in the units of bodies.

use lite_automata::Rect;
use lite_automata::backend::Plane;

use crate::grid::editor::Grid;
use crate::grid::mask;

impl Grid<'_> {
    /// In a build without the simulation's feature `waves` this is a constant, and all that depends on it drops out.
    #[inline(always)]
    pub(crate) fn has_waves(&self) -> bool {
        Plane::Surface.is_on(self.world.options())
    }

    /// The world's steps in one step of the bodies. Speeds here are in cells for each of the latter.
    pub(super) fn sub_steps(&self) -> f32 {
        self.world.options().sub_steps.into()
    }

    pub(super) fn flow(&self, place: [i32; 2]) -> [f32; 2] {
        self.world.flow(place).unwrap_or_default().map(|speed| speed * self.sub_steps())
    }

    pub(super) fn push(&mut self, area: Rect, speed: [f32; 2]) {
        // The world refuses a speed that is not finite, and such a body should push nothing.
        _ = self.world.push_liquid(area, speed.map(|speed| speed / self.sub_steps()));
    }

    /// How many cells of liquid lie in a line from `start` on, up to `most`. So nothing acts through a wall.
    pub(super) fn liquid_along(&self, start: [i32; 2], direction: [i32; 2], most: i32) -> i32 {
        let is_liquid = |&distance: &i32| self.occupancy.is(along(start, direction, distance), mask::liquid);
        (0..most).take_while(is_liquid).count() as i32
    }
}

pub(super) const fn along([x, y]: [i32; 2], [dx, dy]: [i32; 2], distance: i32) -> [i32; 2] {
    [x + dx * distance, y + dy * distance]
}
