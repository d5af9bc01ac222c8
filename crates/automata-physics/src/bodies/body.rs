//! One body: its state, and its shape in cells.

use alloc::vec::Vec;

use lite_automata::{Rect, World};

use super::character::{Character, Controls};
use super::contact::Contacts;
use super::options::{BodyOptions, BodyShape};
use crate::error::{PhysicsError, require, require_finite};
use crate::grid::{DeadBand, Footprint, Frame};
use crate::math::{MAX_COORDINATE, circle_inset, floor};
use crate::touch::{Touch, touches};

/// The part of a body that is plain data, and so is copied without allocating.
#[derive(Clone, Copy, Debug)]
pub(super) struct State {
    pub(super) options: BodyOptions,
    pub(super) character: Option<Character>,
    pub(super) position: [f32; 2],
    pub(super) velocity: [f32; 2],
    /// How far the body is from its outline, which lies on whole cells: at most half a cell each way.
    pub(super) fraction: [f32; 2],
    pub(super) contacts: Contacts,
    /// It is kept, and not looked up from the contact, because a load may have renumbered the ground's material.
    pub(super) ground_friction: f32,
    pub(super) submerged: f32,
    pub(super) dead_band: DeadBand,
    /// The mass of the bodies that have stood on it since it last moved.
    pub(super) rider_mass: f32,
    /// The outline has been put somewhere else, so the held cells are to be erased and not moved.
    pub(super) was_teleported: bool,
    pub(super) is_outside: bool,
    /// Some of its cells were overwritten. It is set and cleared within a step.
    pub(super) is_damaged: bool,
    /// The mass that its ground bears. It is set and used within a step.
    pub(super) weight: f32,
}

/// A box, a circle or a character in a set of [`Bodies`](crate::Bodies).
#[derive(Debug)]
pub struct Body {
    pub(super) state: State,
    /// The cells that it covers.
    pub(super) outline: Footprint,
    /// Those of them that it holds: all, unless it overlaps something.
    pub(super) held: Footprint,
    /// For each row, the cells by which the outline is narrower than its rectangle on each side.
    pub(super) insets: Vec<u8>,
    /// Its density times its cells.
    pub(super) mass: f32,
    /// Its step height in cells.
    pub(super) step_cells: i32,
    /// Where [`set_position`](Self::set_position) has asked for it to be.
    pub(super) destination: Option<[f32; 2]>,
}

impl Body {
    pub(super) fn new(frame: &Frame, position: [f32; 2], options: BodyOptions) -> Result<Self, PhysicsError> {
        require_finite(position, "a position")?;
        let size @ [width, height] = options.check(frame.cells_per_unit)?;
        // A shape is kept twice: as insets, which give its edge quickly, and as an outline, which gives its cells.
        let inset = |row: i32| match options.shape {
            BodyShape::Box(_) => 0,
            BodyShape::Circle(_) => circle_inset(width, row),
        };
        let insets: Vec<u8> = (0..height).map(inset).collect();

        let mut outline = Footprint::default();
        outline.reset([0; 2], size);
        // It holds nothing until its first step.
        let held = outline.clone();
        for (y, &inset) in (0..).zip(&insets) {
            outline.add_run(y, inset.into(), width - i32::from(inset));
        }

        let state = State {
            options,
            character: None,
            position,
            velocity: [0.0; 2],
            fraction: [0.0; 2],
            contacts: Contacts::default(),
            ground_friction: 0.0,
            submerged: 0.0,
            dead_band: DeadBand::default(),
            rider_mass: 0.0,
            was_teleported: false,
            is_outside: false,
            is_damaged: false,
            weight: 0.0,
        };
        let mass = outline.count() as f32 * options.density;
        // Adding a half rounds to the nearest cell.
        let step_cells = ((options.step_height * frame.cells_per_unit + 0.5) as i32).min(height);
        let mut body = Self { state, outline, held, insets, mass, step_cells, destination: None };
        body.teleport(frame, position);
        Ok(body)
    }

    /// A body is not `Clone`, because a copy put in another's place would hold the same cells.
    pub(super) fn duplicate(&self) -> Self {
        Self { outline: self.outline.clone(), held: self.held.clone(), insets: self.insets.clone(), ..*self }
    }

    /// As [`duplicate`](Self::duplicate), into memory that is already there.
    pub(super) fn copy_from(&mut self, source: &Self) {
        // Every field is named, so that a new one cannot be left out.
        let Self { state, outline, held, insets, mass, step_cells, destination } = source;
        self.state = *state;
        self.outline.clone_from(outline);
        self.held.clone_from(held);
        self.insets.clone_from(insets);
        self.mass = *mass;
        self.step_cells = *step_cells;
        self.destination = *destination;
    }

    /// Puts the outline on the cells nearest to `position`. The held cells follow in the next step.
    pub(super) fn teleport(&mut self, frame: &Frame, position: [f32; 2]) {
        for (axis, centre) in frame.in_cells(position).into_iter().enumerate() {
            let corner = centre - 0.5 * f64::from(self.outline.size[axis]);
            // `floor` saturates. Beyond its range, a cell more or less makes no difference.
            let is_in_range = corner.abs() < f64::from(MAX_COORDINATE);
            self.outline.move_to(axis, if is_in_range { floor(corner + 0.5).into() } else { corner as i64 });
            self.state.fraction[axis] = (corner - f64::from(self.outline.origin[axis])).clamp(-0.5, 0.5) as f32;
        }
        // What it stood on is somewhere else now.
        self.state.contacts = Contacts::default();
        self.state.was_teleported = true;
    }

    /// Works out the position from the outline and the fraction, which are what a step moves.
    #[inline]
    pub(super) fn update_position(&mut self, frame: &Frame) {
        let Footprint { origin, size, .. } = self.outline;
        let centre =
            |axis: usize| f64::from(origin[axis]) + 0.5 * f64::from(size[axis]) + f64::from(self.state.fraction[axis]);
        self.state.position = frame.in_units([centre(0), centre(1)]);
    }

    pub(super) const fn is_round(&self) -> bool {
        matches!(self.state.options.shape, BodyShape::Circle(_))
    }

    /// What it was made with.
    #[must_use]
    pub const fn options(&self) -> &BodyOptions {
        &self.state.options
    }

    /// Its centre, in world units.
    #[must_use]
    pub const fn position(&self) -> [f32; 2] {
        self.state.position
    }

    /// Teleports it, ignoring whatever is in between. Its cells follow in the next step, which allocates if the old
    /// ones are off the grid.
    ///
    /// # Errors
    /// Fails if the position is not finite.
    pub fn set_position(&mut self, position: [f32; 2]) -> Result<(), PhysicsError> {
        require_finite(position, "a position")?;
        self.state.position = position;
        self.destination = Some(position);
        Ok(())
    }

    /// Its velocity, in world units a second.
    #[must_use]
    pub const fn velocity(&self) -> [f32; 2] {
        self.state.velocity
    }

    /// Sets the velocity. However high it is, the body passes through nothing.
    ///
    /// # Errors
    /// Fails if the velocity is not finite.
    pub fn set_velocity(&mut self, velocity: [f32; 2]) -> Result<(), PhysicsError> {
        require_finite(velocity, "a velocity")?;
        self.state.velocity = velocity;
        Ok(())
    }

    /// Steers a character until the next call. Other bodies ignore it.
    ///
    /// # Errors
    /// Fails if [`walk`](Controls::walk) is not in -1 to 1.
    pub fn set_controls(&mut self, controls: Controls) -> Result<(), PhysicsError> {
        require((-1.0..=1.0).contains(&controls.walk), "walk", "-1 to 1")?;
        if let Some(character) = &mut self.state.character {
            character.controls = controls;
        }
        Ok(())
    }

    /// What stopped it in the last step.
    #[must_use]
    pub const fn contacts(&self) -> &Contacts {
        &self.state.contacts
    }

    /// 0 to 1: how much of it was under liquid in the last step.
    #[must_use]
    pub const fn submerged(&self) -> f32 {
        self.state.submerged
    }

    /// Whether the last step left it alone because it is off the grid, or a shift has carried part of it off.
    ///
    /// A body that a shift has carried off goes on when its chunks return. One that leaves by an open side or bottom
    /// stays outside; above an open top it flies on and falls back.
    #[must_use]
    pub const fn is_outside(&self) -> bool {
        self.state.is_outside
    }

    /// The rectangle of cells around it, on the grid as it lay in the last step.
    #[must_use]
    pub fn bounds(&self) -> Rect {
        Rect::new(self.outline.origin, self.outline.size.map(i32::cast_unsigned))
    }

    /// Whether the cell at `place` is part of its shape, on that grid.
    #[must_use]
    pub fn covers(&self, place: [i32; 2]) -> bool {
        self.outline.contains(place)
    }

    /// Each material around the body, air too, in the order of their ids. It does not allocate. After a shift, step
    /// first.
    ///
    /// ```
    /// use lite_automata::{Materials, Rect, Shape, World, WorldOptions, standard};
    /// use lite_automata_physics::{Bodies, BodiesOptions, CharacterOptions};
    ///
    /// let mut world = World::with_materials([64, 64], WorldOptions::default(), Materials::standard())?;
    /// world.paint(Shape::rect(Rect::new([0, 0], [64, 8])), standard::LAVA)?;
    /// let mut bodies = Bodies::new(&mut world, BodiesOptions::default())?;
    /// let hero = bodies.add_character([2.0, 0.75], CharacterOptions::default())?;
    /// bodies.step(&mut world)?;
    ///
    /// let is_burning = bodies.get(hero).unwrap().touches(&world).any(|touch| touch.temperature.to_celsius() > 60.0);
    /// assert!(is_burning);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn touches(&self, world: &World) -> impl Iterator<Item = Touch> + use<> {
        touches(world, &self.outline, &self.held)
    }
}
