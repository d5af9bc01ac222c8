use crate::fast::SIDE;
use crate::light::Emitters;

/// What has been worked out about a chunk, and the revision of the chunk that each holds for. Revisions start at 1.
#[derive(Clone, Copy, bytemuck::Zeroable)]
pub(crate) struct Notes {
    pub(crate) hash: (u64, u64),
    pub(crate) emitters: (u64, Emitters),
    /// For each row, the cells that a visit has yet to reach.
    pub(crate) to_visit: [u64; SIDE],
}
