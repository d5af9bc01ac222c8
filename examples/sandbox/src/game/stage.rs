//! A game that starts with a scene of the gallery in its sky.

use anyhow::Result;
use lite_automata::{Cell, Chunk, Edge, Filter, MaterialId, Rect, Shape};
use lite_kit::scene::Scene;

use super::{Game, SEA_LEVEL};

/// The thickness of the bedrock that stands in for a scene's closed edges.
const WALL: u32 = 3;
/// The rows between the highest ground under a scene and its floor, which leave room for the hero and the props.
const HEADROOM: i32 = 44;

impl Game {
    /// Also returns the scene's cells, in the endless world.
    pub(crate) fn with_scene(scene: &Scene) -> Result<(Self, Rect)> {
        let staged = scene.build()?;
        let mut game = Self::with_materials(staged.options().seed, staged.materials().clone())?;
        let [width, height] = staged.size();
        let left = game.middle_of(game.hero())[0] as i32 - width as i32 / 2;
        let ground = (left..left + width as i32).map(|x| game.ground.land.ground(x)).fold(SEA_LEVEL, i32::max);
        let stage = Rect::new([left, ground + HEADROOM], [width, height]);
        game.follow([0, 1].map(|axis| f64::from(stage.origin[axis]) + f64::from(stage.size[axis]) / 2.0))?;

        let world = &mut game.world;
        let [x, y] = [0, 1].map(|axis| stage.origin[axis] - world.offset()[axis] * Chunk::SIDE as i32);
        let edges = scene.edges;
        let [left, right, bottom, top] =
            [edges.left, edges.right, edges.bottom, edges.top].map(|edge| if edge == Edge::Open { 0 } else { WALL });
        let frame = Rect::new([x - left as i32, y - bottom as i32], [left + width + right, bottom + height + top]);
        world.paint(Shape::rect(frame), MaterialId::BEDROCK)?;
        world.stamp(Rect::new([x, y], stage.size), Filter::ALL, &staged.cells().collect::<Vec<Cell>>())?;
        world.set_prevailing_wind(staged.prevailing_wind())?;
        Ok((game, stage))
    }
}

#[test]
fn every_scene_is_staged_whole_and_can_be_saved() {
    for (name, text) in lite_kit::gallery::GALLERY {
        let scene = Scene::parse(text).unwrap();
        let (game, stage) = Game::with_scene(&scene).unwrap();
        let corner = game.corner().map(|cells| cells as i32);
        let shown = stage.places().map(|[x, y]| game.world.cell([x - corner[0], y - corner[1]]).unwrap().material);
        assert!(shown.eq(scene.build().unwrap().cells().map(|cell| cell.material)), "{name}");
        Game::load(&game.save().unwrap()).unwrap();
    }
}
