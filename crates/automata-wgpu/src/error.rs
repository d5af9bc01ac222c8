use std::fmt;

use lite_automata::WorldError;

/// Why something could not be done on the GPU.
///
/// A browser reports `OutOfMemory` and `Refused` later, to the game's own handler. The device's callbacks for errors
/// and loss stay the game's.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum GpuError {
    /// No adapter could be opened.
    #[non_exhaustive]
    NoAdapter {
        /// In wgpu's words.
        reason: String,
    },
    /// The world, or the simulation itself, needs more than the device was opened with.
    #[non_exhaustive]
    Limit {
        /// The field of [`wgpu::Limits`].
        limit: &'static str,
        /// The least value that would do.
        needed: u64,
        /// The device's value.
        allowed: u64,
    },
    /// The device has too little free memory.
    OutOfMemory,
    /// The device was destroyed or lost, and all that was on it.
    ///
    /// In a browser, only a readback notices it. A step on a lost device does nothing. wgpu panics if it learns of the
    /// loss while a readback polls; that is caught, unless the game has `panic = "abort"`. To recover, keep a recent
    /// copy from `read_world`.
    DeviceLost,
    /// The device refused a pipeline, such as one for a format that it cannot blend into.
    #[non_exhaustive]
    Refused {
        /// In wgpu's words.
        reason: String,
    },
    /// A field of a [`View`](crate::View), a [`Lamp`](crate::Lamp) or a texture is out of range.
    #[non_exhaustive]
    OutOfRange {
        /// Its name.
        name: &'static str,
        /// Its range.
        allowed: &'static str,
    },
    /// A world, a snapshot or a renderer was used with one that belongs to another device. wgpu can tell so only if
    /// one `Instance` made both devices.
    ///
    /// With devices of two instances, wgpu panics instead.
    WrongDevice,
    /// A readback was used again before its last answer had been collected.
    Busy,
    /// A readback has no answer coming: nothing was asked, or the encoder was not submitted.
    NotSubmitted,
    /// What a world on the CPU would have refused too.
    World(WorldError),
}

impl GpuError {
    /// Fails with [`OutOfRange`](Self::OutOfRange) unless the value `is_allowed`.
    pub(crate) fn unless(is_allowed: bool, name: &'static str, allowed: &'static str) -> Result<(), Self> {
        is_allowed.then_some(()).ok_or(Self::OutOfRange { name, allowed })
    }
}

impl fmt::Display for GpuError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::NoAdapter { reason } => {
                write!(f, "no GPU adapter could be opened; install a Vulkan, Metal or Direct3D 12 driver ({reason})")
            }
            Self::Limit { limit, needed, allowed } => write!(
                f,
                "this needs a {limit} of {needed} and the device has {allowed}; open it with higher limits, or use a \
                 smaller world or the CPU"
            ),
            Self::OutOfMemory => f.write_str("the GPU is out of memory; use a smaller world or fewer snapshots"),
            Self::DeviceLost => f.write_str("the GPU device is lost; open another and upload the world again"),
            Self::Refused { reason } => write!(f, "the GPU refused the request: {reason}"),
            Self::OutOfRange { name, allowed } => write!(f, "for drawing, the {name} must be {allowed}"),
            Self::WrongDevice => f.write_str("the two belong to different devices; make both on the same one"),
            Self::Busy => f.write_str("the readback is still in flight; poll it until it answers, or use another"),
            Self::NotSubmitted => f.write_str("no answer is coming; record a read and submit its encoder first"),
            Self::World(error) => error.fmt(f),
        }
    }
}

impl std::error::Error for GpuError {}

impl From<WorldError> for GpuError {
    fn from(error: WorldError) -> Self {
        Self::World(error)
    }
}
