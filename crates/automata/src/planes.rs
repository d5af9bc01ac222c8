//! The list of planes. A *plane* is a 16-bit number for each cell, which a world has only if its options ask for it.
//!
//! Movement, edits, snapshots, shifts, hashes, saves, debris, bodies and the GPU's transfers all go by [`Plane::ALL`],
//! so they need not know what a plane means.
//!
//! A *carried* plane moves with its cell, as heat does. A *fixed* plane stays at its place while cells pass through,
//! like a stain on a wall. Air has values too, and a cell that reacts, decays, or drains at a side or the top leaves
//! its values in place.
//!
//! # Adding a plane, such as wetness
//!
//! 1. In `Cargo.toml`, add the default feature `wetness = ["save-v2"]`. Format 1 has no room for a new plane.
//! 2. In `options.rs`, add the option, off by default, with its builder and a line in `check` like that for heat.
//!    Without `save-v2`, `check` must refuse it, or a save would silently drop it.
//! 3. Here, add `Plane::Wetness` at the end of the enum and of `ALL`, and its arm in each match.
//! 4. Add `fields.unless("wetness", wetness, false)` to `persistence/save/format2/fields.rs`, and `wetness: false` to
//!    `format1/records.rs`.
//! 5. In `edits` and `error.rs`, add calls like those of `temperatures.rs`. Refuse values above the plane's `max`: the
//!    grid would take them, but its save would not load.
//! 6. Add its arm to `with_plane` in `tests/automata/support.rs`, and describe it in `docs/reference/sand-formats.md`.
//! 7. Turn a carried plane on in `tests/physics/planes.rs` of `lite-automata-physics`. The first new one makes the
//!    rapier bridge write its format 2 (`rapier/piece/stored_planes.rs`), so add a fixture for that.

use bytemuck::{Pod, Zeroable};

use crate::rules::FULL_CHARGE;
use crate::rules::dice::mix;
use crate::rules::waves::Surface;
use crate::rules::waves::numbers::{PRESSURE_LIMIT, SPEED_LIMIT, SUCTION_LIMIT};
use crate::{Material, Temperature, WorldOptions};

/// A number that a world can keep for each cell. Add new ones at the end: hashes depend on the order.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Plane {
    /// The cell's [`Temperature`], in raw units. Latent heat counts as degrees beyond the change of phase.
    Heat,
    /// The speed of lifelike liquid through the right face of a place, plus its value at rest.
    FlowX,
    /// The same through the top face.
    FlowY,
    /// The pressure of lifelike liquid, plus its value at rest.
    Pressure,
    /// Where its surface lies within the place, and how long it has been still.
    Surface,
    /// The electric power in a conductor.
    Charge,
}

/// What is true of a plane in every world.
struct Facts {
    /// What saves call it, so it can never change.
    name: &'static str,
    /// A carried value moves with its cell. Any other is fixed: it stays at its place while cells pass through.
    is_carried: bool,
    /// The highest value that it can hold.
    max: u16,
    /// Whether this build has its cargo feature.
    is_built: bool,
}

impl Facts {
    const fn of_waves(name: &'static str, max: u16) -> Self {
        Self { name, is_carried: false, max, is_built: cfg!(feature = "waves") }
    }
}

impl Plane {
    /// Every plane, in the order of the enum.
    pub const ALL: [Self; 6] = [Self::Heat, Self::FlowX, Self::FlowY, Self::Pressure, Self::Surface, Self::Charge];

    const fn facts(self) -> Facts {
        match self {
            Self::Heat => {
                Facts { name: "heat", is_carried: true, max: Temperature::MAX.0, is_built: cfg!(feature = "heat") }
            }
            Self::FlowX => Facts::of_waves("flow_x", 2 * SPEED_LIMIT as u16),
            Self::FlowY => Facts::of_waves("flow_y", 2 * SPEED_LIMIT as u16),
            Self::Pressure => Facts::of_waves("pressure", (SUCTION_LIMIT + PRESSURE_LIMIT) as u16),
            Self::Surface => Facts::of_waves("surface", u16::MAX),
            Self::Charge => {
                Facts { name: "charge", is_carried: false, max: FULL_CHARGE, is_built: cfg!(feature = "electricity") }
            }
        }
    }

    /// Whether a world with these options has it.
    #[inline(always)]
    pub const fn is_on(self, options: &WorldOptions) -> bool {
        let is_wanted = match self {
            Self::Heat => options.heat,
            Self::FlowX | Self::FlowY | Self::Pressure | Self::Surface => options.waves,
            Self::Charge => options.electricity,
        };
        is_wanted && self.facts().is_built
    }

    /// Its value in a new world, in a chunk that enters, and wherever nothing else is known.
    #[inline(always)]
    pub const fn at_rest(self, options: &WorldOptions) -> u16 {
        match self {
            Self::Heat => options.ambient.0,
            Self::FlowX | Self::FlowY => SPEED_LIMIT as u16,
            Self::Pressure => SUCTION_LIMIT as u16,
            Self::Surface => Surface::AT_REST.to_bits(),
            Self::Charge => 0,
        }
    }

    /// Its value for a cell that a game puts down. A fixed plane is not asked: it keeps what the place had.
    #[inline(always)]
    pub fn of_new_cell(self, material: &Material, options: &WorldOptions) -> u16 {
        match self {
            Self::Heat => material.temperature.unwrap_or(options.ambient).0,
            Self::FlowX | Self::FlowY | Self::Pressure | Self::Surface | Self::Charge => self.at_rest(options),
        }
    }
}

// Nothing below this line changes when a plane is added.

impl Plane {
    /// How many planes there are.
    pub const COUNT: usize = Self::ALL.len();

    /// What saves call it.
    pub const fn name(self) -> &'static str {
        self.facts().name
    }

    /// Whether it moves with its cell. If not, it is fixed in place.
    #[inline(always)]
    pub const fn is_carried(self) -> bool {
        self.facts().is_carried
    }

    /// The highest value that it can hold.
    pub const fn max(self) -> u16 {
        self.facts().max
    }

    /// Whether this build has its cargo feature.
    pub const fn is_built(self) -> bool {
        self.facts().is_built
    }

    /// The planes that move with their cells, on or off.
    #[inline(always)]
    pub fn carried() -> impl Iterator<Item = Self> {
        CarriedPlanes { next: 0 }
    }

    /// The planes that a world with these options has.
    #[inline(always)]
    pub fn on(options: &WorldOptions) -> impl Iterator<Item = Self> {
        // Those after the last that is built can never be on, and leaving them out saves a small build some bytes.
        Self::ALL[..STORED].iter().copied().filter(|plane| plane.is_on(options))
    }

    /// A cell's planes enter a hash as one word: the XOR of each value times this factor. The factor is odd, so no
    /// change to a value is lost, and it differs between planes, so equal changes to two do not cancel.
    #[inline(always)]
    pub const fn hash_factor(self) -> u32 {
        mix(self as u32) | 1
    }
}

/// The carried planes, found while compiling.
const CARRIED: [Plane; carried_before(Plane::COUNT)] = {
    let mut carried = [Plane::Heat; carried_before(Plane::COUNT)];
    let mut at = 0;
    while at < Plane::COUNT {
        if Plane::ALL[at].is_carried() {
            carried[carried_before(at)] = Plane::ALL[at];
        }
        at += 1;
    }
    carried
};

/// Goes through [`CARRIED`]. A build for size would not inline the usual iterators, and so not unroll their loops.
struct CarriedPlanes {
    next: usize,
}

impl Iterator for CarriedPlanes {
    type Item = Plane;

    #[inline(always)]
    fn next(&mut self) -> Option<Plane> {
        let plane = *CARRIED.get(self.next)?;
        self.next += 1;
        Some(plane)
    }
}

/// Counts the carried planes among the first `end` of the list.
const fn carried_before(end: usize) -> usize {
    let mut count = 0;
    let mut at = 0;
    while at < end {
        count += Plane::ALL[at].is_carried() as usize;
        at += 1;
    }
    count
}

/// The values that travel with one cell while it is off the grid, as debris or in a body. A plane that is off has
/// its value at rest here.
///
/// Its bytes are one `u16` for each of [`Plane::carried`], padded with zeros to whole 32-bit words for the GPU.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Pod, Zeroable)]
#[repr(transparent)]
pub struct Carried([u16; Carried::SLOTS]);

impl Carried {
    const SLOTS: usize = carried_before(Plane::COUNT).next_multiple_of(2);

    /// Asks `value` for each carried plane.
    #[inline(always)]
    pub fn from_fn(mut value: impl FnMut(Plane) -> u16) -> Self {
        let mut carried = Self::zeroed();
        for plane in Plane::carried() {
            carried.set(plane, value(plane));
        }
        carried
    }

    /// Every carried plane at rest.
    pub fn at_rest(options: &WorldOptions) -> Self {
        Self::from_fn(|plane| plane.at_rest(options))
    }

    /// Which `u16` holds a plane, or `None` for a fixed plane.
    #[inline(always)]
    pub const fn slot(plane: Plane) -> Option<usize> {
        if plane.is_carried() { Some(carried_before(plane as usize)) } else { None }
    }

    /// The value of a carried plane, or 0 for a fixed one.
    #[inline(always)]
    pub fn get(&self, plane: Plane) -> u16 {
        Self::slot(plane).map_or(0, |slot| self.0[slot])
    }

    /// Sets the value of a carried plane, and ignores a fixed one.
    #[inline(always)]
    pub fn set(&mut self, plane: Plane, value: u16) {
        if let Some(slot) = Self::slot(plane) {
            self.0[slot] = value;
        }
    }

    /// Whether values from outside are ones that a cell could carry: all in range, and the padding zero.
    pub fn is_valid(&self) -> bool {
        *self == Self::from_fn(|plane| self.get(plane).min(plane.max()))
    }

    /// The word by which these values enter the hash of a world with these options.
    pub fn hash_word(&self, options: &WorldOptions) -> u32 {
        // A plane that is off must not count, or adding a plane would change the hashes of worlds without it. Heat
        // is the exception: released hashes include the ambient temperature of debris.
        let counted = Plane::carried().filter(|&plane| plane == Plane::Heat || plane.is_on(options));
        counted.fold(0, |word, plane| word ^ u32::from(self.get(plane)).wrapping_mul(plane.hash_factor()))
    }
}

/// How many items a [`PerPlane`] has. It ends with the last plane whose feature is on, so that with none every loop
/// over it compiles away.
const STORED: usize = {
    let mut stored = 0;
    let mut at = 0;
    while at < Plane::COUNT {
        assert!(Plane::ALL[at] as usize == at, "`Plane::ALL` must be in the order of the enum");
        if Plane::ALL[at].facts().is_built {
            stored = at + 1;
        }
        at += 1;
    }
    stored
};

/// One item for each plane, such as its storage or a thread's share of that.
#[derive(Clone)]
pub(crate) struct PerPlane<T>([T; STORED]);

impl<T> PerPlane<T> {
    #[inline(always)]
    pub(crate) fn from_fn(mut item: impl FnMut(Plane) -> T) -> Self {
        Self(core::array::from_fn(|at| item(Plane::ALL[at])))
    }

    /// Makes another item from each, such as a borrow of it.
    #[inline(always)]
    pub(crate) fn map_mut<'a, U>(&'a mut self, other: impl FnMut(&'a mut T) -> U) -> PerPlane<U> {
        PerPlane(self.0.each_mut().map(other))
    }

    /// `None` only in a build without the plane's feature.
    #[inline(always)]
    pub(crate) fn get(&self, plane: Plane) -> Option<&T> {
        self.0.get(plane as usize)
    }

    #[inline(always)]
    pub(crate) fn get_mut(&mut self, plane: Plane) -> Option<&mut T> {
        self.0.get_mut(plane as usize)
    }

    #[inline(always)]
    pub(crate) fn iter(&self) -> impl Iterator<Item = (Plane, &T)> {
        WithPlanes { items: self.0.iter(), next: 0, carried_only: false }
    }

    #[inline(always)]
    pub(crate) fn iter_mut(&mut self) -> impl Iterator<Item = (Plane, &mut T)> {
        WithPlanes { items: self.0.iter_mut(), next: 0, carried_only: false }
    }

    /// The items of the planes that move with their cells.
    #[inline(always)]
    pub(crate) fn carried_mut(&mut self) -> impl Iterator<Item = (Plane, &mut T)> {
        WithPlanes { items: self.0.iter_mut(), next: 0, carried_only: true }
    }
}

/// Pairs items with their planes. `zip` and `filter` would do, but a build for size does not inline them, and so would
/// keep loops that never run.
struct WithPlanes<I> {
    items: I,
    next: usize,
    carried_only: bool,
}

impl<I: Iterator> Iterator for WithPlanes<I> {
    type Item = (Plane, I::Item);

    #[inline(always)]
    fn next(&mut self) -> Option<Self::Item> {
        while let Some(&plane) = Plane::ALL[..STORED].get(self.next) {
            let item = self.items.next()?;
            self.next += 1;
            if plane.is_carried() || !self.carried_only {
                return Some((plane, item));
            }
        }
        None
    }
}
