//! What a set of bodies, and each body in it, is made with.

use lite_cpu::builders;

use crate::error::{MAX_AMOUNT, PhysicsError, require, require_amount};

/// The longest side of a body, in cells.
pub(super) const MAX_SIDE: i32 = 256;
const MIN_DENSITY: f32 = 0.001;
const MIN_TIME_STEP: f32 = 1e-6;

/// What [`Bodies`](crate::Bodies) are built with, in world units and seconds.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct BodiesOptions {
    /// 0 to 1,000,000, downward. Default: 30, which suits the speed at which sand falls.
    pub gravity: f32,
    /// 0 to 1,000,000: gravity makes nothing fall faster. Default: 20.
    pub terminal_speed: f32,
    /// 0.000001 to 1: the length of a step. Default: 1/60.
    pub time_step: f32,
    /// Whether your engine adds the pull of `gravity` to the velocities that it copies in. A step then leaves out a
    /// body's own weight, and still applies buoyancy, loads, drag and friction. Default: false.
    ///
    /// Set `gravity` to your engine's, because buoyancy and friction come from it. Copy each velocity in before the
    /// step, and copy it and the position back afterwards.
    ///
    /// ```
    /// use lite_automata::{MaterialId, Rect, Shape, World, WorldOptions};
    /// use lite_automata_physics::{Bodies, BodiesOptions, BodyOptions, BodyShape};
    ///
    /// let mut world = World::new([128, 128], WorldOptions::default())?;
    /// world.paint(Shape::rect(Rect::new([0, 0], [128, 40])), MaterialId::WATER)?;
    /// let options = BodiesOptions::default().with_gravity(20.0).with_external_gravity(true);
    /// let mut bodies = Bodies::new(&mut world, options)?;
    /// let raft = bodies.add([4.0, 4.0], BodyOptions::new(BodyShape::Box([2.0, 1.0])).with_density(500.0))?;
    ///
    /// let mut velocity = [0.0, 0.0];
    /// for _ in 0..600 {
    ///     velocity[1] -= 20.0 / 60.0; // the engine's own step
    ///     bodies.get_mut(raft).unwrap().set_velocity(velocity)?;
    ///     world.update();
    ///     bodies.step(&mut world)?;
    ///     velocity = bodies.get(raft).unwrap().velocity();
    /// }
    /// assert!((bodies.get(raft).unwrap().submerged() - 0.5).abs() < 0.05);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub external_gravity: bool,
}

impl Default for BodiesOptions {
    fn default() -> Self {
        Self { gravity: 30.0, terminal_speed: 20.0, time_step: 1.0 / 60.0, external_gravity: false }
    }
}

impl BodiesOptions {
    builders! {
        with_gravity => gravity: f32,
        with_terminal_speed => terminal_speed: f32,
        with_time_step => time_step: f32,
        with_external_gravity => external_gravity: bool,
    }

    pub(super) fn check(&self) -> Result<(), PhysicsError> {
        require((0.0..=MAX_AMOUNT).contains(&self.gravity), "gravity", "0 to 1000000; it pulls down")?;
        require_amount(self.terminal_speed, "terminal_speed")?;
        require((MIN_TIME_STEP..=1.0).contains(&self.time_step), "time_step", "0.000001 to 1")
    }
}

/// The shape of a body, in world units. It is rounded to whole cells, and never turns.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum BodyShape {
    /// A box of this width and height.
    Box([f32; 2]),
    /// A circle of this radius. It rolls down slopes.
    Circle(f32),
}

/// What a [`Body`](crate::Body) is made with.
///
/// ```
/// use lite_automata_physics::{BodyOptions, BodyShape};
///
/// let beach_ball = BodyOptions::new(BodyShape::Circle(0.3)).with_density(100.0).with_bounce(0.6);
/// let anvil = BodyOptions::new(BodyShape::Box([1.0, 0.5])).with_density(7800.0);
/// # assert!(beach_ball.density < anvil.density);
/// ```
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

    /// Checks every option, and returns the size in cells.
    pub(super) fn check(&self, cells_per_unit: f32) -> Result<[i32; 2], PhysicsError> {
        let size = match self.shape {
            BodyShape::Box(size) => size,
            BodyShape::Circle(radius) => [2.0 * radius; 2],
        };
        // With the half added, the cast at the end rounds to the nearest cell.
        let size = size.map(|side| side * cells_per_unit + 0.5);
        require(
            size.iter().all(|side| (1.0..(MAX_SIDE + 1) as f32).contains(side)),
            "the size of a body",
            "1 to 256 cells each way, at the world's cells_per_unit",
        )?;
        require((MIN_DENSITY..=MAX_AMOUNT).contains(&self.density), "the density of a body", "0.001 to 1000000")?;
        require((0.0..=1.0).contains(&self.bounce), "the bounce of a body", "0 to 1")?;
        require_amount(self.friction, "the friction of a body")?;
        require_amount(self.step_height, "the step height of a body")?;
        Ok(size.map(|side| side as i32))
    }
}
