use crate::Glow;
use crate::fast::SIDE;

/// What has been worked out about a chunk, and the revision of the chunk that each holds for.
#[derive(Clone, Copy)]
pub(crate) struct Notes {
    pub(crate) hash: (u64, u64),
    pub(crate) glow: (u64, Option<Glow>),
    /// For each row, the cells that a visit has yet to reach.
    pub(crate) to_visit: [u64; SIDE],
}

impl Notes {
    /// A chunk's revision starts at 1.
    pub(crate) const NONE: Self = Self { hash: (0, 0), glow: (0, None), to_visit: [0; SIDE] };
}
