use core::fmt;

/// Why a tile or a field was refused. Nothing has been written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum CompatError {
    /// The buffer holds fewer values than the field has cells.
    ShortBuffer {
        /// Width times height.
        needed: u64,
        /// The length of the buffer.
        got: usize,
    },
    /// A period is not finite and positive, or the tile of some octave has no area or an infinite one.
    Period,
    /// The scale or the origin is NaN or infinite.
    Placement,
    /// The lacunarity or the gain is NaN or infinite, or overflows within the octaves asked for.
    Octaves,
}

impl fmt::Display for CompatError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::ShortBuffer { needed, got } => write!(f, "the buffer holds {got} values; resize it to {needed}"),
            Self::Period => {
                f.write_str("the tile has no finite area; use finite, positive periods, scale and lacunarity")
            }
            Self::Placement => f.write_str("the scale or the origin is not finite; use finite numbers"),
            Self::Octaves => {
                f.write_str("the lacunarity or the gain is not finite in some octave; lower it or use fewer octaves")
            }
        }
    }
}

impl core::error::Error for CompatError {}
