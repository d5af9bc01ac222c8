//! `lite-terrain`.

use alloc::boxed::Box;

use lite_terrain::{Config, Layer, Planes, Reader, Region, SideOptions, SideView, Terrain, Tile};

/// Builds the default landscape.
#[cfg_attr(probe = "world", unsafe(no_mangle))]
pub extern "C" fn reader_new(seed: u64) -> Option<Box<Reader>> {
    Terrain::new(&Config::default().with_seed(seed)).ok().map(|terrain| Box::new(terrain.reader()))
}

/// Reads a tile through the cache, and a square of heights.
#[cfg_attr(probe = "world", unsafe(no_mangle))]
pub extern "C" fn reader_read(reader: &mut Reader, x: i32, y: i32, tile: &mut Tile, heights: &mut [f32; 4096]) -> bool {
    *tile = reader.tile([x, y]);
    reader.fill(Region::new([x, y], [64, 64]), Planes::default().with_height(heights)).is_ok()
}

/// Streams the second landscape: a place to start, a hole dug there, and a patch with its water and weights.
#[cfg(feature = "terrain-world_2")]
#[cfg_attr(probe = "world_2", unsafe(no_mangle))]
pub extern "C" fn stream(seed: u64, lod: u32, mesh: &mut lite_terrain::Mesh) -> bool {
    let mut run = || -> Result<(), lite_terrain::TerrainError> {
        let config = Config::default().with_seed(seed).with_model(lite_terrain::Landscape::second());
        let mut reader = Terrain::new(&config)?.reader();
        let start = reader.spawn([0, 0], 50_000)?.unwrap_or_default();
        let mut edits = lite_terrain::Edits::default();
        edits.raise(start, 4, -2.0)?;
        reader.set_edits(&edits)?;
        let patch = lite_terrain::Patch::new(start, [64 << lod; 2]).with_lod(lod);
        reader.mesh_approximate(patch.with_water(true).with_weights(true), mesh)
    };
    run().is_ok()
}

/// Fills a square of a side view.
#[cfg_attr(probe = "side_view", unsafe(no_mangle))]
pub extern "C" fn side_view(seed: u64, x: i32, y: i32, layers: &mut [Layer; 4096]) -> bool {
    SideView::new(seed, &SideOptions::default())
        .and_then(|view| view.fill(Region::new([x, y], [64, 64]), layers))
        .is_ok()
}

/// The same in the second edition.
#[cfg_attr(probe = "side_view_2", unsafe(no_mangle))]
pub extern "C" fn side_view_2(seed: u64, x: i32, y: i32, layers: &mut [Layer; 4096]) -> bool {
    SideView::new(seed, &SideOptions::default().with_edition(2))
        .and_then(|view| view.fill(Region::new([x, y], [64, 64]), layers))
        .is_ok()
}
