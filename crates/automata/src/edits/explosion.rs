use lite_cpu::builders;

use crate::rules::dice::{Purpose, mix};
use crate::rules::{BLAST_MOMENTUM, DEBRIS_TOP_SPEED, beats, ignited_life, odds};
use crate::space::shape::root;
use crate::{Archetype, Cell, Event, MaterialId, Rect, Shape, World, WorldError};

/// What [`World::explode`] sets off. [`Units::explosion`](crate::Units::explosion) makes one in world units.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Explosion {
    pub(crate) center: [i32; 2],
    pub(crate) radius_squared: u64,
    /// 0 to 1,000,000. It breaks the solids whose [`strength`](crate::Material::strength) is no greater, and throws
    /// debris faster up to a power of 1. Default: 1.
    pub power: f32,
    /// Whether solids that are too strong to break protect the cells behind them. The world's option
    /// [`shielded_blasts`](crate::WorldOptions::shielded_blasts) turns this on for every explosion. Default: false.
    #[cfg(feature = "behaviours")]
    pub is_shielded: bool,
}

impl Explosion {
    /// The widest radius of a shielded explosion, in cells. Its cost grows with the cube of the radius.
    #[cfg(feature = "behaviours")]
    pub const MAX_SHIELDED_RADIUS: u32 = 255;

    /// An explosion that reaches the cells within `radius` of `center`: at least 1, and at most
    /// [`World::MAX_SIDE`].
    #[must_use]
    pub const fn new(center: [i32; 2], radius: u32) -> Self {
        Self::reaching(center, radius as u64 * radius as u64)
    }

    pub(crate) const fn reaching(center: [i32; 2], radius_squared: u64) -> Self {
        Self {
            center,
            radius_squared: if radius_squared == 0 { 1 } else { radius_squared },
            power: 1.0,
            #[cfg(feature = "behaviours")]
            is_shielded: false,
        }
    }

    builders! { with_power => power: f32 }
    #[cfg(feature = "behaviours")]
    builders! { with_is_shielded => is_shielded: bool }

    /// The cell at its centre.
    #[must_use]
    pub const fn center(&self) -> [i32; 2] {
        self.center
    }

    /// How far it reaches, in cells.
    #[must_use]
    pub fn radius(&self) -> f32 {
        libm::sqrtf(self.radius_squared as f32)
    }

    /// The speed of debris at the centre, before chance.
    pub(crate) fn launch_speed(&self) -> u32 {
        (self.power.min(1.0) * f32::from(DEBRIS_TOP_SPEED)) as u32
    }

    /// The velocity of debris from a place, in 256ths of a cell a step.
    fn launch(&self, [x, y]: [i32; 2], roll: u32) -> [i16; 2] {
        // It flies outward but never downward, as the ground throws back what is driven into it.
        let dx = i64::from(x) - i64::from(self.center[0]);
        let dy = (i64::from(y) - i64::from(self.center[1])).abs();
        let distance = root((dx * dx + dy * dy) as u64).max(1);
        let radius = root(self.radius_squared);

        // The speed falls to a quarter at the rim, and chance takes up to half of that away.
        let full_speed = i64::from(self.launch_speed()) * (4 * radius - 3 * distance) / (4 * radius);
        let speed = full_speed * i64::from(128 + roll % 128) / 256;

        // Some lift and some scatter keep the pieces from flying in rays.
        let scatter = i64::from((roll >> 8) as i8);
        let lift = speed / 2;
        let top = i64::from(DEBRIS_TOP_SPEED);
        [speed * dx / distance + scatter, speed * dy / distance + lift].map(|speed| speed.clamp(-top, top) as i16)
    }
}

/// What an explosion did.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Blast {
    /// Its centre, in world units.
    pub center: [f32; 2],
    /// Its radius, in world units.
    pub radius: f32,
    /// Its power.
    pub power: f32,
    /// The solid cells that it broke.
    pub carved: u32,
    /// The cells that it threw as debris.
    pub thrown: u32,
    /// The cells that it set on fire.
    pub ignited: u32,
    /// Whether what it could not break protected what was behind.
    pub is_shielded: bool,
    /// The explosive material that went off, or `None` if the game called [`World::explode`].
    pub cause: Option<MaterialId>,
}

impl Blast {
    /// The velocity that a body at `point` gains, in world units: outward, from 8 times the power beside the centre
    /// down to 0 at the rim. It knows nothing of walls: for those, ask `World::is_shielded`.
    #[must_use]
    pub fn impulse_at(&self, point: [f32; 2]) -> [f32; 2] {
        match self.way_to(point) {
            Some((away, distance)) if distance > 0.0 => {
                away.map(|along| along / distance * 8.0 * self.power * (1.0 - distance / self.radius))
            }
            _ => [0.0; 2],
        }
    }

    /// The way from the centre to `point` and its length, if the point is within the radius.
    pub(super) fn way_to(&self, point: [f32; 2]) -> Option<([f32; 2], f32)> {
        let away = [point[0] - self.center[0], point[1] - self.center[1]];
        let distance = libm::sqrtf(away[0] * away[0] + away[1] * away[1]);
        (distance <= self.radius).then_some((away, distance))
    }

    /// How far to shake a camera `seconds` after the blast, in world units. It is 0 once the shaking is over.
    #[must_use]
    pub fn shake_at(&self, seconds: f32) -> f32 {
        let duration = (0.15 + 0.1 * self.power).min(0.6);
        let strength = (0.3 * self.power).min(1.0);
        (duration - seconds).max(0.0) * strength
    }
}

impl World {
    /// Sets off an explosion, without allocating. Within its radius:
    ///
    /// - a flammable cell becomes fire, or starts to burn if it is a fuel, by the chance of its flammability;
    /// - a solid that is no stronger than the power breaks into its [`rubble`](crate::Material::rubble);
    /// - powder, liquid and loose rubble are thrown as [debris](Self::debris), the top rows first. Once the pool is
    ///   full they stay in the grid and are pushed aside, so none is lost;
    /// - in a lifelike world it also makes a ball of flames, and pushes the air away.
    ///
    /// If it is shielded, it spares the cells that its centre cannot see past the solids that are too strong for it.
    ///
    /// Debris flies in arcs, is drawn by [`render`](Self::render), and lands back in the grid. It is lost only through
    /// an open side or bottom, or if it is buried in solid. A piece that is sealed in without air waits, and keeps its
    /// chunk awake.
    ///
    /// ```
    /// use lite_automata::{Explosion, MaterialId, Shape, World, WorldOptions};
    ///
    /// let mut world = World::new([64, 64], WorldOptions::default())?;
    /// world.paint(Shape::circle([32, 32], 20), MaterialId::STONE)?;
    /// assert_eq!(world.explode(Explosion::new([32, 32], 8))?.carved, 0); // stone needs a power of 1.35
    /// assert!(world.explode(Explosion::new([32, 32], 8).with_power(2.0))?.carved > 0);
    /// # Ok::<(), lite_automata::WorldError>(())
    /// ```
    ///
    /// # Errors
    /// Fails if the radius or the power is out of range.
    #[cfg(feature = "debris")]
    pub fn explode(&mut self, explosion: Explosion) -> Result<Blast, WorldError> {
        let Explosion { radius_squared, power, .. } = explosion;
        if radius_squared > u64::from(Self::MAX_SIDE).pow(2) {
            return Err(WorldError::OutOfRange { name: "the radius of an explosion", allowed: "at most 32768 cells" });
        }
        if !(0.0..=1e6).contains(&power) {
            return Err(WorldError::OutOfRange { name: "the power of an explosion", allowed: "0 to 1000000" });
        }
        #[cfg(feature = "behaviours")]
        let explosion = explosion.with_is_shielded(explosion.is_shielded || self.options.shielded_blasts);
        #[cfg(feature = "behaviours")]
        if explosion.is_shielded && radius_squared > u64::from(Explosion::MAX_SHIELDED_RADIUS).pow(2) {
            return Err(WorldError::OutOfRange {
                name: "the radius of a shielded explosion",
                allowed: "at most 255 cells",
            });
        }
        Ok(self.set_off(explosion, None))
    }

    /// [`explode`](Self::explode) for an explosion that is known to be in range.
    #[cfg(feature = "debris")]
    pub(super) fn set_off(&mut self, explosion: Explosion, cause: Option<MaterialId>) -> Blast {
        let Explosion { center, radius_squared, power, .. } = explosion;
        let mut blast = Blast {
            center: self.units().center_of(center),
            radius: explosion.radius() / self.options.cells_per_unit,
            power,
            carved: 0,
            thrown: 0,
            ignited: 0,
            is_shielded: false,
            cause,
        };
        let circle = Shape::stroke([center; 2], radius_squared);
        // Only a line can be refused, and this is a circle.
        let Ok(rows) = circle.rows(self.size) else { return blast };
        #[cfg(feature = "behaviours")]
        let reach = explosion.is_shielded.then(|| super::shielding::Reach::new(self, &explosion, circle));
        #[cfg(feature = "behaviours")]
        {
            blast.is_shielded = explosion.is_shielded;
        }

        let dice = self.moment.dice(Purpose::Blast);
        for place in rows.rev().flat_map(Rect::places) {
            #[cfg(feature = "behaviours")]
            self.blast_with_behaviours(place, dice.word(place), &explosion, reach.as_ref(), &mut blast);
            #[cfg(not(feature = "behaviours"))]
            self.blast(place, dice.word(place), &explosion, &mut blast);
        }
        self.events.push(Event::Explosion(blast));
        blast
    }

    /// Does to one cell what the explosion does, and counts it in `blast`.
    pub(super) fn blast(&mut self, place: [i32; 2], roll: u32, explosion: &Explosion, blast: &mut Blast) {
        let mut cell = self.storage.get(place);
        let material = self.materials.of(cell.material);
        // The roll itself decides ignition, so all else takes fresh bits.
        let luck = mix(roll);

        // 1. It may catch fire.
        if !material.is_fuel() && beats(roll, odds(material.flammability)) {
            blast.ignited += 1;
            self.create(place, Cell::still(MaterialId::FIRE, ignited_life(luck), luck as u8));
            return;
        }

        // 2. A weak solid breaks. Its rubble keeps the planes, and is thrown below if it is loose.
        if material.archetype == Archetype::Solid && explosion.power >= material.blast_strength() {
            blast.carved += 1;
            cell = self.materials.turned_into(cell, material.rubble);
            self.storage.set(place, cell);
        }

        // 3. What is loose flies, or is pushed aside once the pool of debris is full.
        if self.materials.of(cell.material).archetype.falls() {
            let velocity = explosion.launch(place, luck);
            if self.throw(place, cell, velocity) {
                blast.thrown += 1;
            } else {
                let vx = if velocity[0] < 0 { -BLAST_MOMENTUM } else { BLAST_MOMENTUM };
                self.write(place, Cell { vx, ..cell });
            }
        }
    }
}
