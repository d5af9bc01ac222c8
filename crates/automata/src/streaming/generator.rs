//! The game's generator, and what it has given for the chunks on and round the grid.

use alloc::boxed::Box;
use alloc::collections::BTreeMap;
use alloc::sync::Arc;
use alloc::vec;

use crate::storage::SIDE;
use crate::{Chunk, MaterialId, Rect};

/// Fills the chunks of an endless world that have not been changed. Any closure with the arguments of
/// [`generate`](Self::generate) is one.
///
/// It must give the same materials for the same cells every time. It is asked in any order, more than once, and on any
/// thread. Each cell starts as [`World::set`](crate::World::set) would make it.
///
/// A save holds neither the generator nor its land. If a later version of your game generates other land, give old
/// saves the old generator. Build it from the world, and one function serves both a new game and a loaded one:
///
/// ```
/// use lite_automata::{Generator, MaterialId, Materials, Rect, Streamer, World, WorldOptions};
///
/// // `use<>` tells Rust that the result does not borrow the world.
/// fn glacier(world: &World) -> impl Generator + use<> {
///     let ice = world.materials().id_of("ice").expect("the world has the standard pack");
///     let top = (world.options().seed % 32) as i32;
///     move |region: Rect, materials: &mut [MaterialId]| {
///         for ([_, y], material) in region.places().zip(materials) {
///             *material = if y < top { ice } else { MaterialId::AIR };
///         }
///     }
/// }
///
/// let mut world = World::with_materials([128, 128], WorldOptions::default(), Materials::standard())?;
/// let generator = glacier(&world);
/// let streamer = Streamer::new(&mut world, generator, [0.0, 0.0])?;
///
/// let mut world = World::load(&world.save())?;
/// let mut streamer = Streamer::load(&streamer.save()?, &world)?;
/// streamer.set_generator(glacier(&world));
/// streamer.follow(&mut world, [90.0, 0.0])?;
/// assert_eq!(world.sample([90.0, -1.0])?.material.name, "ice");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub trait Generator: Send + Sync + 'static {
    /// Fills `materials`, which start as air, for the 64 x 64 cells of `region` in the order of [`Rect::places`].
    /// `region` counts cells of the endless world, in which `[0, 0]` is at the world's option `origin`.
    fn generate(&self, region: Rect, materials: &mut [MaterialId]);
}

impl<F: Fn(Rect, &mut [MaterialId]) + Send + Sync + 'static> Generator for F {
    fn generate(&self, region: Rect, materials: &mut [MaterialId]) {
        self(region, materials);
    }
}

/// The materials of a new chunk, row by row from the bottom.
pub(super) type Land = Box<[MaterialId]>;

pub(super) fn generate(generator: &dyn Generator, chunk: [i32; 2]) -> Land {
    let mut land = vec![MaterialId::AIR; SIDE * SIDE].into_boxed_slice();
    generator.generate(Rect::new(chunk.map(|at| at * SIDE as i32), [Chunk::SIDE; 2]), &mut land);
    land
}

/// A generator and a cache of its work. A chunk's land is needed when it enters, and again when it leaves, to see
/// whether it has changed.
pub(super) struct Source {
    pub(super) generator: Arc<dyn Generator>,
    pub(super) cache: BTreeMap<[i32; 2], Land>,
}

impl Source {
    pub(super) fn new(generator: impl Generator) -> Self {
        Self { generator: Arc::new(generator), cache: BTreeMap::new() }
    }

    pub(super) fn land(&mut self, chunk: [i32; 2]) -> &[MaterialId] {
        self.cache.entry(chunk).or_insert_with(|| generate(&*self.generator, chunk))
    }
}
