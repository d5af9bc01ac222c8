//! Falling sand with bodies. Points and lengths are in world units, with y up, unless they are said to be in cells.

mod bodies;
mod edit;
mod materials;
pub(crate) mod options;
mod query;
pub(crate) mod store;

use lite_automata::{Materials, World, WorldError};
use lite_automata_physics::{Bodies, BodiesOptions, Game};

use self::options::GivenWorld;
use crate::pointers::{given, hand_over};
use crate::status::{Failure, LiteStatus, Outcome, guard};
use crate::text::Text;

/// A falling-sand world and its bodies.
pub(crate) struct LiteSand {
    pub(crate) game: Game,
    /// Empty until `lite_sand_picture` is first called.
    picture: Vec<[u8; 4]>,
}

/// The facts of a sand world.
#[repr(C)]
struct LiteSandInfo {
    /// The steps that it has taken.
    tick: u64,
    /// In cells.
    width: u32,
    height: u32,
    /// The point at its bottom left corner.
    origin_x: f32,
    origin_y: f32,
    cells_per_unit: f32,
    /// Of 64 x 64 cells each. Only these cost time in a step.
    awake_chunks: u32,
    /// The clear solid that bodies hold their cells with.
    body_material: u32,
}

impl LiteSand {
    pub(crate) fn new(size: [u32; 2], options: &GivenWorld, materials: Materials) -> Outcome<Self> {
        let world = World::with_materials(size, options.of_world(), materials).map_err(|error| match error {
            WorldError::OutOfMemory => Failure::new(LiteStatus::OutOfMemory, error),
            _ => error.into(),
        })?;
        Self::of_world(world, options.of_bodies())
    }

    pub(crate) fn of_world(mut world: World, options: BodiesOptions) -> Outcome<Self> {
        let bodies = Bodies::new(&mut world, options)?;
        Ok(Self { game: Game::new(world, bodies, ()), picture: Vec::new() })
    }
}

/// Makes a world of air, of `width` by `height` cells. `options` are listed in the manual, and `materials` are as
/// `lite sand --materials` reads them. Either may be null.
#[unsafe(no_mangle)]
extern "C" fn lite_sand_new(
    width: u32,
    height: u32,
    options: Text,
    materials: Text,
    out: Option<&mut *mut LiteSand>,
) -> LiteStatus {
    guard(|| {
        hand_over(out, || {
            let options: GivenWorld = options.read("the world's options")?.unwrap_or_default();
            let materials = match materials.read("the materials")? {
                Some(definitions) => Materials::from_definitions_on(&definitions, options.base_materials())?,
                None => options.base_materials(),
            };
            LiteSand::new([width, height], &options, materials)
        })
    })
}

/// Frees a world.
#[unsafe(no_mangle)]
extern "C" fn lite_sand_free(sand: Option<Box<LiteSand>>) {
    drop(sand);
}

/// Shares each step among this many threads, the caller's included. The result is the same with any number.
#[cfg(not(target_family = "wasm"))]
#[unsafe(no_mangle)]
extern "C" fn lite_sand_set_threads(sand: Option<&mut LiteSand>, threads: u32) -> LiteStatus {
    guard(|| {
        let world = &mut given(sand, "sand")?.game.world;
        world.set_thread_pool(Some(&lite_automata::ThreadPool::new(threads as usize)?));
        Ok(())
    })
}

/// Moves the cells and then the bodies, by a sixtieth of a second unless `time_step` says otherwise.
#[unsafe(no_mangle)]
extern "C" fn lite_sand_step(sand: Option<&mut LiteSand>) -> LiteStatus {
    guard(|| Ok(given(sand, "sand")?.game.step()?))
}

/// Its size, scale and state.
#[unsafe(no_mangle)]
extern "C" fn lite_sand_info(sand: Option<&LiteSand>, out: Option<&mut LiteSandInfo>) -> LiteStatus {
    guard(|| {
        let Game { world, bodies, .. } = &given(sand, "sand")?.game;
        let [width, height] = world.size();
        let cells_per_unit = world.options().cells_per_unit;
        // A loaded world may have been shifted away from its origin.
        let shifted = world.offset().map(|chunks| chunks as f32 * lite_automata::Chunk::SIDE as f32 / cells_per_unit);
        *given(out, "out")? = LiteSandInfo {
            tick: world.tick(),
            width,
            height,
            origin_x: world.options().origin[0] + shifted[0],
            origin_y: world.options().origin[1] + shifted[1],
            cells_per_unit,
            awake_chunks: world.awake_chunks() as u32,
            body_material: bodies.material().0.into(),
        };
        Ok(())
    })
}

/// Brings the world's picture up to date, redrawing only what has changed. It has four bytes a cell, red first and
/// top row first, and air is clear. It belongs to the world, and stays at the same address until that is freed.
#[unsafe(no_mangle)]
extern "C" fn lite_sand_picture(sand: Option<&mut LiteSand>, out: Option<&mut *const u8>) -> LiteStatus {
    guard(|| {
        let LiteSand { game, picture } = given(sand, "sand")?;
        let out = given(out, "out")?;
        if picture.is_empty() {
            let [width, height] = game.world.size();
            let cells = width as usize * height as usize;
            let no_memory = |_| Failure::new(LiteStatus::OutOfMemory, "there is no memory for a picture; free some");
            picture.try_reserve_exact(cells).map_err(no_memory)?;
            picture.resize(cells, [0; 4]);
        }
        // Nothing else clears the dirty rectangles, so the first call finds the whole world dirty.
        game.world.render_dirty(picture)?;
        *out = picture.as_ptr().cast();
        Ok(())
    })
}
