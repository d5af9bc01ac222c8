//! One world as it is being played: the game, where the player looks, and where it came from.

use anyhow::Result;
use lite_kit::gallery::GALLERY;
use lite_kit::scene::Scene;

use super::session::Session;
use super::viewpoint::Viewpoint;
use crate::address::{AddressReader, AddressWriter};
use crate::game::{Game, MAX_DISTANCE};

/// Within this many cells of his start the hero has only landed, and the address leaves his place out.
const NEAR_START: f64 = 16.0;

pub(super) struct Played {
    pub(super) session: Session,
    pub(super) viewpoint: Viewpoint,
    /// The name that it was last loaded from or saved under.
    pub(super) save: Option<String>,
    /// Its index in the gallery.
    scene: Option<usize>,
    /// Where the hero is in a new world of this seed, if that is known.
    start: Option<[f64; 2]>,
    /// Whether it has just been entered, and no frame has shown it yet.
    pub(super) is_new: bool,
}

impl Played {
    fn new(game: Game, viewpoint: Viewpoint) -> Self {
        let start = Some(game.middle_of(game.hero()));
        Self { session: Session::new(game), viewpoint, save: None, scene: None, start, is_new: true }
    }

    pub(super) fn of_seed(seed: u64) -> Result<Self> {
        let game = Game::new(seed)?;
        let viewpoint = Viewpoint::on_hero(&game);
        Ok(Self::new(game, viewpoint))
    }

    pub(super) fn of_scene(index: usize) -> Result<Self> {
        let (game, stage) = Game::with_scene(&Scene::parse(GALLERY[index].1)?)?;
        Ok(Self { scene: Some(index), ..Self::new(game, Viewpoint::on_stage(stage)) })
    }

    pub(super) fn of_save(game: Game, name: String) -> Self {
        let mut viewpoint = Viewpoint::on_hero(&game);
        // A game that was saved while looking elsewhere opens there.
        if game.must_follow(viewpoint.middle) {
            viewpoint.middle = [0, 1].map(|axis| game.corner()[axis] + f64::from(game.world.size()[axis]) / 2.0);
            viewpoint.follows_hero = !game.hero().is_outside();
        }
        Self { save: Some(name), start: None, ..Self::new(game, viewpoint) }
    }

    pub(super) fn of_address(seed: u64, address: &mut AddressReader) -> Result<Self> {
        let scenes: Vec<_> = GALLERY.iter().map(|&(name, _)| name).enumerate().collect();
        let mut played = address.choice("scene", &scenes).map_or_else(|| Self::of_seed(seed), Self::of_scene)?;
        let game = &mut played.session.game;
        if let Some(cell) = address.place("hero", MAX_DISTANCE) {
            game.travel_to(cell)?;
            played.viewpoint = Viewpoint::on_hero(game);
        }
        played.viewpoint.read_address(address);
        Ok(Self { is_new: false, ..played })
    }

    pub(super) fn write_address(&self, address: &mut AddressWriter) {
        if let Some(index) = self.scene {
            address.set("scene", GALLERY[index].0);
        }
        let game = &self.session.game;
        let hero = game.middle_of(game.hero());
        let is_near = |start: [f64; 2]| (0..2).all(|axis| (hero[axis] - start[axis]).abs() < NEAR_START);
        if !self.start.is_some_and(is_near) {
            address.place("hero", hero.map(|cells| cells.floor().clamp(-MAX_DISTANCE, MAX_DISTANCE)));
        }
        self.viewpoint.write_address(address);
    }

    pub(super) fn seed(&self) -> u64 {
        self.session.game.world.options().seed
    }

    pub(super) const fn is_scene(&self) -> bool {
        self.scene.is_some()
    }

    pub(super) const fn has_unsaved_work(&self) -> bool {
        self.session.unsaved_edits > 0
    }
}
