use alloc::vec::Vec;

use lite_automata::Rect;
use lite_cpu::builders;

use crate::character::Character;
use crate::error::{require, require_amount, require_finite};
use crate::grid::{Calm, Footprint, Frame};
use crate::math::{FAR, floor};
use crate::{Contacts, Controls, PhysicsError};

/// The shape of a body, in world units. It is rounded to whole cells, and never turns.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum BodyShape {
    /// A box of this width and height.
    Box([f32; 2]),
    /// A circle of this radius. It rolls down slopes.
    Circle(f32),
}

/// What a [`Body`] is made with.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct BodyOptions {
    /// 1 to 256 cells each way.
    pub shape: BodyShape,
    /// 0.001 to 1,000,000, in kg/m³ as a material's is. Default: 700.
    pub density: f32,
    /// Multiplies the friction of the ground. Default: 1 for a box, and 0.1 for a circle.
    pub friction: f32,
    /// 0 to 1: the share of its speed that it keeps when it bounces. Default: 0.
    pub bounce: f32,
    /// The highest ledge that it steps onto, in world units. It is rounded to cells, and is at most the body's
    /// height. Default: 0.125.
    pub step_height: f32,
}

impl BodyOptions {
    /// A wooden body of this shape.
    #[must_use]
    pub const fn new(shape: BodyShape) -> Self {
        let friction = if matches!(shape, BodyShape::Circle(_)) { 0.1 } else { 1.0 };
        Self { shape, density: 700.0, friction, bounce: 0.0, step_height: 0.125 }
    }

    builders! {
        with_shape => shape: BodyShape,
        with_density => density: f32,
        with_friction => friction: f32,
        with_bounce => bounce: f32,
        with_step_height => step_height: f32,
    }

    /// The size in cells.
    fn check(&self, cells_per_unit: f32) -> Result<[i32; 2], PhysicsError> {
        let size = match self.shape {
            BodyShape::Box(size) => size,
            BodyShape::Circle(radius) => [2.0 * radius; 2],
        };
        let size = size.map(|side| side * cells_per_unit + 0.5);
        require(
            size.iter().all(|side| (1.0..257.0).contains(side)),
            "the size of a body",
            "1 to 256 cells each way, at the world's cells_per_unit",
        )?;
        require((0.001..=1e6).contains(&self.density), "the density of a body", "0.001 to 1000000")?;
        require((0.0..=1.0).contains(&self.bounce), "the bounce of a body", "0 to 1")?;
        require_amount(self.friction, "the friction of a body")?;
        require_amount(self.step_height, "the step height of a body")?;
        Ok(size.map(|side| side as i32))
    }
}

/// All of a body that has a fixed size.
#[derive(Clone, Copy, Debug)]
pub(crate) struct State {
    pub(crate) options: BodyOptions,
    pub(crate) character: Option<Character>,
    pub(crate) position: [f32; 2],
    pub(crate) velocity: [f32; 2],
    /// How far it is from its outline, in cells: at most a half each way.
    pub(crate) fraction: [f32; 2],
    pub(crate) contacts: Contacts,
    /// That of the ground. Its material is not looked up again, as a load may have renumbered it.
    pub(crate) ground_friction: f32,
    pub(crate) submerged: f32,
    pub(crate) calm: Calm,
    /// The mass of the bodies that have stood on it since its last turn.
    pub(crate) riders: f32,
    /// The outline has jumped, so the held cells are given up and not moved.
    pub(crate) has_jumped: bool,
    pub(crate) is_outside: bool,
    /// Some of its cells were overwritten. It is set and cleared within a step.
    pub(crate) is_damaged: bool,
}

/// A box, a circle or a character in a set of [`Bodies`](crate::Bodies).
#[derive(Debug)]
pub struct Body {
    pub(crate) state: State,
    /// The cells that it covers.
    pub(crate) outline: Footprint,
    /// Those of them that it holds: all, unless it overlaps something.
    pub(crate) held: Footprint,
    /// For each row, the cells by which the outline is narrower on each side.
    pub(crate) insets: Vec<u8>,
    /// Its density times its cells.
    pub(crate) mass: f32,
    pub(crate) step_cells: i32,
    /// Where [`set_position`](Self::set_position) has asked for it to be.
    pub(crate) destination: Option<[f32; 2]>,
}

impl Body {
    /// A body is not `Clone`, because a copy put in another's place would hold the same cells.
    pub(crate) fn duplicate(&self) -> Self {
        Self { outline: self.outline.clone(), held: self.held.clone(), insets: self.insets.clone(), ..*self }
    }

    pub(crate) fn copy_from(&mut self, source: &Self) {
        Self { state: self.state, mass: self.mass, step_cells: self.step_cells, destination: self.destination, .. } =
            *source;
        self.outline.clone_from(&source.outline);
        self.held.clone_from(&source.held);
        self.insets.clone_from(&source.insets);
    }

    pub(crate) fn new(frame: &Frame, position: [f32; 2], options: BodyOptions) -> Result<Self, PhysicsError> {
        require_finite(position, "a position")?;
        let size @ [width, height] = options.check(frame.cells_per_unit)?;
        let inset = |row: i32| {
            // Counted in half cells from the centre.
            let is_outside = |&x: &i32| (2 * x + 1 - width).pow(2) + (2 * row + 1 - height).pow(2) > width * width;
            if matches!(options.shape, BodyShape::Circle(_)) {
                (0..width / 2).take_while(is_outside).count()
            } else {
                0
            }
        };
        let insets: Vec<u8> = (0..height).map(|row| inset(row) as u8).collect();
        let mut outline = Footprint::default();
        outline.reset([0; 2], size);
        let held = outline.clone();
        (0..).zip(&insets).for_each(|(y, &inset)| outline.add_run(y, inset.into(), width - i32::from(inset)));
        let cells: u32 = outline.bits.iter().map(|bits| bits.count_ones()).sum();
        let state = State {
            options,
            character: None,
            position,
            velocity: [0.0; 2],
            fraction: [0.0; 2],
            contacts: Contacts::default(),
            ground_friction: 0.0,
            submerged: 0.0,
            calm: Calm::default(),
            riders: 0.0,
            has_jumped: false,
            is_outside: false,
            is_damaged: false,
        };
        let step_cells = ((options.step_height * frame.cells_per_unit + 0.5) as i32).min(height);
        let mut body =
            Self { state, outline, held, insets, mass: cells as f32 * options.density, step_cells, destination: None };
        body.jump_to(frame, position);
        Ok(body)
    }

    pub(crate) fn jump_to(&mut self, frame: &Frame, position: [f32; 2]) {
        for (axis, centre) in frame.in_cells(position).into_iter().enumerate() {
            let corner = centre - 0.5 * f64::from(self.outline.size[axis]);
            let is_near = corner.abs() < f64::from(FAR);
            self.outline.move_to(axis, if is_near { floor(corner + 0.5).into() } else { corner as i64 });
            self.state.fraction[axis] = (corner - f64::from(self.outline.origin[axis])).clamp(-0.5, 0.5) as f32;
        }
        (self.state.contacts, self.state.has_jumped) = (Contacts::default(), true);
    }

    #[inline]
    pub(crate) fn update_position(&mut self, frame: &Frame) {
        let Footprint { origin, size, .. } = self.outline;
        let centre =
            |axis: usize| f64::from(origin[axis]) + 0.5 * f64::from(size[axis]) + f64::from(self.state.fraction[axis]);
        self.state.position = frame.in_units([centre(0), centre(1)]);
    }

    pub(crate) const fn is_round(&self) -> bool {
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

    /// Puts it somewhere else without sweeping. Its cells follow in the next step.
    ///
    /// # Errors
    /// Fails if the position is not finite.
    pub fn set_position(&mut self, position: [f32; 2]) -> Result<(), PhysicsError> {
        require_finite(position, "a position")?;
        (self.state.position, self.destination) = (position, Some(position));
        Ok(())
    }

    /// In world units a second.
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
        self.outline.at(place) & 1 != 0
    }
}
