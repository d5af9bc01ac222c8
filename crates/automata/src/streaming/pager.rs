//! Kept chunks outside memory. A page is never rewritten, so a snapshot that refers to one stays true.

use alloc::boxed::Box;
use alloc::sync::Arc;
use alloc::vec::Vec;
use core::sync::atomic::{AtomicUsize, Ordering};

/// Any error of a [`Pager`]. The `?` operator makes one from `std::io::Error`.
pub type PagerError = Box<dyn core::error::Error + Send + Sync>;

/// A place outside memory for kept chunks, such as a folder. See [`Streamer::page_out`](crate::Streamer::page_out).
///
/// Pages are scratch space, like a swap file: a save does not need them. Their numbers are unique within one run of
/// the program.
///
/// So give each running program a folder of its own. Pages are read and written on the calling thread. A page is never
/// rewritten, and stays while any snapshot needs it, so a rollback is exact. A loaded game has all its chunks in memory
/// until you page them out again.
///
/// ```
/// use std::{fs, path::PathBuf, sync::Arc};
/// use lite_automata::{MaterialId, Pager, PagerError, Rect, Streamer, World};
///
/// struct Folder(PathBuf);
///
/// impl Pager for Folder {
///     fn write(&self, page: u64, bytes: &[u8]) -> Result<(), PagerError> {
///         Ok(fs::write(self.0.join(page.to_string()), bytes)?)
///     }
///
///     fn read(&self, page: u64) -> Result<Vec<u8>, PagerError> {
///         Ok(fs::read(self.0.join(page.to_string()))?)
///     }
///
///     fn remove(&self, page: u64) {
///         _ = fs::remove_file(self.0.join(page.to_string()));
///     }
/// }
///
/// let folder = std::env::temp_dir().join(format!("pages-{}", std::process::id()));
/// fs::create_dir_all(&folder)?;
/// let pager = Arc::new(Folder(folder.clone()));
/// let mut world = World::new([128, 128], Default::default())?;
/// let mut streamer = Streamer::new(&mut world, |_: Rect, _: &mut [MaterialId]| {}, [0.0, 0.0])?;
/// for x in 0..50 {
///     streamer.follow(&mut world, [x as f32 * 4.0, 0.0])?;
///     world.set([70, 70], MaterialId::STONE)?;
///     streamer.page_out(&world, pager.clone(), 2000)?;
/// }
/// assert!(streamer.kept_chunks() > 40 && streamer.kept_bytes() <= 2000);
///
/// streamer.follow(&mut world, [0.0, 0.0])?;
/// assert_eq!(world.cell([70, 70]).unwrap().material, MaterialId::STONE);
/// # fs::remove_dir_all(folder)?;
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub trait Pager: Send + Sync + 'static {
    /// Stores a page, in place of any that an earlier run left under this number.
    ///
    /// # Errors
    /// Whatever stops it. The chunk then stays in memory.
    fn write(&self, page: u64, bytes: &[u8]) -> Result<(), PagerError>;

    /// The bytes that were written.
    ///
    /// # Errors
    /// Whatever stops it. The call that needed the page then fails, and can be tried again.
    fn read(&self, page: u64) -> Result<Vec<u8>, PagerError>;

    /// Frees a page. It is called once the streamer and all its snapshots have let go of it, and after a failed write.
    fn remove(&self, page: u64);
}

/// A page, which is removed when this is dropped.
pub(super) struct Page {
    pub(super) number: u64,
    pub(super) pager: Arc<dyn Pager>,
}

impl Page {
    /// A page with a new number, which is yet to be written.
    pub(super) fn new(pager: Arc<dyn Pager>) -> Self {
        // One counter for all streamers lets them share a pager, as a game and the one loaded over it do.
        static NEXT: AtomicUsize = AtomicUsize::new(0);
        Self { number: NEXT.fetch_add(1, Ordering::Relaxed) as u64, pager }
    }
}

impl Drop for Page {
    fn drop(&mut self) {
        self.pager.remove(self.number);
    }
}
