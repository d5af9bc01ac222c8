use super::lights::Emitters;
use crate::storage::SIDE;

/// What has been worked out about a chunk. An answer holds while the chunk has the revision that is kept beside it.
/// Revisions start at 1, so notes of all zeros hold nothing.
#[derive(Clone, Copy, bytemuck::Zeroable)]
pub(crate) struct Notes {
    pub(crate) hash: u64,
    pub(crate) hash_revision: u64,
    pub(crate) emitters: Emitters,
    pub(crate) emitters_revision: u64,
    /// For each row, the cells that `visit_awake` has yet to reach.
    pub(crate) to_visit: [u64; SIDE],
}
