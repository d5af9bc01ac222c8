use lite_automata::{MaterialId, Temperature, World};

use crate::Body;
use crate::grid::Footprint;
use crate::math::places;

/// A material that a body touches.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Touch {
    /// The material.
    pub material: MaterialId,
    /// How many of its cells share a side with the body, or are inside it.
    pub cells: u32,
    /// The hottest of them. Where heat is off it is the material's own temperature, or else the ambient one.
    pub temperature: Temperature,
}

impl Body {
    /// Each material around the body, air too, in the order of their ids. It does not allocate. After a shift, step
    /// first.
    pub fn touches(&self, world: &World) -> impl Iterator<Item = Touch> + use<> {
        touches(world, &self.outline, &self.held)
    }
}

/// The materials on and around `outline`, but for the cells that are `held`.
pub(crate) fn touches(world: &World, outline: &Footprint, held: &Footprint) -> impl Iterator<Item = Touch> + use<> {
    let mut found = [(0, Temperature::MIN); 256];
    if outline.meets(world.size().map(u32::cast_signed)) {
        let ([left, bottom], [right, top]) = (outline.origin, outline.end());
        for (x, y) in (left - 1..=right).step_by(64).flat_map(|x| (bottom - 1..=top).map(move |y| (x, y))) {
            let near = [[x, y], [x - 1, y], [x + 1, y], [x, y - 1], [x, y + 1]];
            for place in places([x, y], near.iter().fold(0, |bits, &it| bits | outline.at(it)) & !held.at([x, y])) {
                let Some(cell) = world.cell(place) else { continue };
                let temperature =
                    world.temperature(place).or_else(|| world.materials().get(cell.material)?.temperature);
                let (cells, hottest) = &mut found[usize::from(cell.material.0)];
                (*cells, *hottest) = (*cells + 1, temperature.unwrap_or(world.options().ambient).max(*hottest));
            }
        }
    }
    let touches = (0..=u8::MAX).zip(found).map(|(id, (cells, temperature))| Touch {
        material: MaterialId(id),
        cells,
        temperature,
    });
    touches.filter(|touch| touch.cells > 0)
}
