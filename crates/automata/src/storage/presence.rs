use crate::MaterialId;

/// The materials that a world has ever held. The search for reactions ignores all others, so a game pays nothing for
/// materials that it registers and does not use. Listing too many is harmless; listing too few loses reactions.
#[derive(Clone)]
pub(crate) struct Presence {
    /// By id.
    is_admitted: [bool; 256],
    /// What was worked out from this list, or from the materials' definitions, must be worked out again.
    is_outdated: bool,
}

impl Presence {
    pub(crate) fn new() -> Self {
        let mut is_admitted = [false; 256];
        is_admitted[usize::from(MaterialId::AIR.0)] = true;
        Self { is_admitted, is_outdated: false }
    }

    /// Notes that a cell of this material is about to exist.
    #[inline]
    pub(crate) fn admit(&mut self, id: MaterialId) {
        let was_admitted = core::mem::replace(&mut self.is_admitted[usize::from(id.0)], true);
        self.is_outdated |= !was_admitted;
    }

    /// Admits all that `other` has.
    pub(crate) fn include(&mut self, other: &Self) {
        let mut has_grown = false;
        for (own, &other) in self.is_admitted.iter_mut().zip(&other.is_admitted) {
            has_grown |= other & !*own;
            *own |= other;
        }
        self.is_outdated |= has_grown;
    }

    #[inline(always)]
    pub(crate) fn contains(&self, id: MaterialId) -> bool {
        self.is_admitted[usize::from(id.0)]
    }

    /// Whether it has any of some materials, which are given by id.
    #[cfg(feature = "behaviours")]
    pub(crate) fn contains_any(&self, materials: &[bool; 256]) -> bool {
        // With no early end, the loop runs on vectors.
        self.is_admitted
            .iter()
            .zip(materials)
            .fold(false, |any, (&is_admitted, &is_meant)| any | (is_admitted & is_meant))
    }

    pub(crate) fn mark_outdated(&mut self) {
        self.is_outdated = true;
    }

    /// Returns whether it has changed since the last call.
    #[inline(always)]
    pub(crate) fn take_outdated(&mut self) -> bool {
        core::mem::take(&mut self.is_outdated)
    }
}
