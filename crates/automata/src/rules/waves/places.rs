use super::Surface;
use crate::planes::Plane;
use crate::{Archetype, Cell, Material};

/// A world's cells and planes, for the rules that go one place at a time in every stepper. Any place can be read, and
/// beyond the edges is bedrock at rest. A write that changes something wakes its place.
pub(crate) trait Places {
    #[cfg(feature = "behaviours")]
    fn materials(&self) -> &crate::Materials;
    #[cfg(feature = "behaviours")]
    fn options(&self) -> &crate::WorldOptions;
    fn cell(&self, place: [i32; 2]) -> Cell;
    fn material(&self, place: [i32; 2]) -> &Material;
    fn set_cell(&mut self, place: [i32; 2], cell: Cell);
    /// Trades two cells, with all that they carry.
    fn swap(&mut self, a: [i32; 2], b: [i32; 2]);
    fn wake(&mut self, place: [i32; 2]);
    /// The value of a plane less its value at rest. That is how planes store numbers below 0.
    fn signed(&self, plane: Plane, place: [i32; 2]) -> i32;
    fn set_signed(&mut self, plane: Plane, place: [i32; 2], value: i32);

    #[inline]
    fn archetype(&self, place: [i32; 2]) -> Archetype {
        self.material(place).archetype
    }

    #[inline]
    fn is_liquid(&self, place: [i32; 2]) -> bool {
        self.archetype(place) == Archetype::Liquid
    }

    /// Whether it holds air or gas.
    #[inline]
    fn is_airy(&self, place: [i32; 2]) -> bool {
        matches!(self.archetype(place), Archetype::Empty | Archetype::Gas)
    }

    #[inline]
    fn surface(&self, place: [i32; 2]) -> Surface {
        Surface::from_bits((self.signed(Plane::Surface, place) + i32::from(Surface::AT_REST.to_bits())) as u16)
    }

    #[inline]
    fn set_surface(&mut self, place: [i32; 2], surface: Surface) {
        self.set_signed(Plane::Surface, place, i32::from(surface.to_bits()) - i32::from(Surface::AT_REST.to_bits()));
    }
}
