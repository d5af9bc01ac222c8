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
