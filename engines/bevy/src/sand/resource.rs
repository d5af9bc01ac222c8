use core::sync::atomic::{AtomicUsize, Ordering};

use bevy::prelude::*;
use lite_automata::{Blast, Brush, Generator, Streamer, World};
use lite_automata_physics::{Bodies, BodiesOptions, Game, GameError};

use super::materials::{MaterialsFile, SandMaterials};

/// The sand world with its bodies and the land beyond it. It derefs to a [`Game`], so `sand.world`, `sand.bodies`,
/// `sand.snapshot()` and `sand.save(..)` are all there.
///
/// A point of the world is a point of Bevy's, and a unit is 16 cells unless the world's options say otherwise.
///
/// Snapshots and saves leave out entities. After a rollback, or when another `Sand` is inserted, an entity keeps the
/// body of its id, and gets a new one if there is none.
///
/// rapier's bodies have no components. To use them, turn on that feature of `lite-automata-physics`, and give
/// `Sand::from` a game that has them.
#[derive(Resource, Debug, Deref, DerefMut)]
pub struct Sand {
    #[deref]
    game: Game,
    /// Tells this game from the one that it has replaced, whose bodies had ids of their own.
    pub(super) serial: usize,
    pub(super) materials_file: Option<MaterialsFile>,
}

impl From<Game> for Sand {
    fn from(game: Game) -> Self {
        static GAMES: AtomicUsize = AtomicUsize::new(0);
        Self { game, serial: GAMES.fetch_add(1, Ordering::Relaxed), materials_file: None }
    }
}

impl Sand {
    /// `world` with bodies of the default options. For others, or a loaded game, use `Sand::from` a [`Game`].
    ///
    /// # Errors
    /// Fails if the world has no free id for the material of bodies.
    pub fn new(mut world: World) -> Result<Self, GameError> {
        let bodies = Bodies::new(&mut world, BodiesOptions::default())?;
        Ok(Game::new(world, bodies, ()).into())
    }

    /// Makes the world endless, and fills it from `generator` round `start`. It follows a
    /// [`SandFocus`](crate::SandFocus).
    ///
    /// # Errors
    /// As [`Streamer::new`].
    pub fn with_land(mut self, generator: impl Generator, start: Vec2) -> Result<Self, GameError> {
        self.game.streamer = Streamer::new(&mut self.game.world, generator, start.into())?;
        Ok(self)
    }

    /// Lays a file of materials over those that the world has now, and again whenever the asset changes. The world
    /// takes no step until the file has loaded, or failed to.
    #[must_use]
    pub fn with_materials(mut self, file: Handle<SandMaterials>) -> Self {
        self.materials_file = Some(MaterialsFile::new(file, self.world.materials().clone()));
        self
    }

    /// Whether the file of [`with_materials`](Self::with_materials) has yet to arrive.
    #[must_use]
    pub fn is_waiting_for_materials(&self) -> bool {
        self.materials_file.as_ref().is_some_and(|file| file.is_awaited)
    }

    /// Paints a circle, and returns how many cells it has changed.
    ///
    /// # Errors
    /// As [`World::paint`], and if the circle is not finite.
    pub fn paint_circle(&mut self, center: Vec2, radius: f32, brush: impl Into<Brush>) -> Result<usize, GameError> {
        let circle = self.world.units().circle(center.into(), radius)?;
        Ok(self.world.paint(circle, brush)?)
    }

    /// Breaks the solids in a circle that are no stronger than `power`, and throws what is loose, and bodies.
    ///
    /// # Errors
    /// As [`Game::explode`], and if the circle is not finite.
    pub fn blast(&mut self, center: Vec2, radius: f32, power: f32) -> Result<Blast, GameError> {
        let explosion = self.world.units().explosion(center.into(), radius)?;
        self.explode(explosion.with_power(power))
    }

    /// Where the grid now lies.
    #[must_use]
    pub fn area(&self) -> Rect {
        let cell = self.world.options().cells_per_unit.recip();
        let corner = Vec2::from(self.world.units().center_of([0, 0])) - 0.5 * cell;
        Rect::from_corners(corner, corner + UVec2::from(self.world.size()).as_vec2() * cell)
    }
}
