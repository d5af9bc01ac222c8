//! Filling a region on several threads.

use alloc::sync::Arc;

use crate::window::Window;
use crate::{Planes, Reader, Region, TerrainError, ThreadPool};

/// [`Reader::fill`] on the threads of `pool`, with the same bits. Each reader takes a band of rows, so pass as many as
/// there are threads.
///
/// ```
/// use lite_terrain::{Config, Planes, Region, Terrain, ThreadPool, fill_parallel};
///
/// let terrain = Terrain::new(&Config::default())?;
/// let pool = ThreadPool::new(2)?;
/// let mut readers = [terrain.reader(), terrain.reader()];
/// let mut heights = vec![0.0; 64 * 64];
/// fill_parallel(&pool, &mut readers, Region::new([0, 0], [64, 64]), Planes::default().with_height(&mut heights))?;
/// assert_eq!(heights[5], readers[0].tile([5, 0]).height);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// # Errors
/// As `fill`, and if there is no reader, or they are not all of one terrain and its clones, with the same edits.
pub fn fill_parallel(
    pool: &ThreadPool,
    readers: &mut [Reader],
    region: Region,
    mut planes: Planes<'_>,
) -> Result<(), TerrainError> {
    let first = readers.first().ok_or(TerrainError::Readers)?;
    if !readers.iter().all(|reader| Arc::ptr_eq(&reader.terrain.0, &first.terrain.0)) {
        return Err(TerrainError::Readers);
    }
    #[cfg(feature = "edition-2")]
    if !readers.iter().all(|reader| reader.edits().is_same(first.edits())) {
        return Err(TerrainError::Edits { problem: "differ between the readers; give each the same" });
    }
    let window = region.window()?;
    planes.check(region.count())?;
    if region.count() > 0 {
        // Whole rows lie together in each plane, so every band can own a slice of it.
        let bands = window.parts([window.size[0], window.size[1].div_ceil(readers.len())]);
        let jobs =
            readers.iter_mut().zip(bands).map(|(reader, (_, band))| (reader, band, planes.split_off(band.len())));
        pool.for_each(jobs, |(reader, band, planes): (&mut Reader, Window, _)| {
            reader.scratch.fill(&reader.terrain.0, band, planes);
        });
    }
    Ok(())
}
