//! Why a change to a scene may be refused.

use core::fmt;

use super::{InstanceId, Scene};
use crate::shape::ShapeError;

/// Why a change to a [`Scene`] was refused. The scene is untouched.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum InstanceError {
    /// The instance has been removed, or was never in this scene.
    Missing {
        /// The name given.
        id: InstanceId,
    },
    /// The scene has [`Scene::MAX_INSTANCES`].
    Full,
    /// The transform is faulty, or carries the mesh beyond [`MAX_COORDINATE`](crate::MAX_COORDINATE).
    Transform(ShapeError),
}

impl From<ShapeError> for InstanceError {
    fn from(error: ShapeError) -> Self {
        Self::Transform(error)
    }
}

impl fmt::Display for InstanceError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Missing { id } => {
                write!(f, "instance {} is not in the scene; forget an instance's id when you remove it", id.index())
            }
            Self::Full => write!(f, "the scene has {} instances; remove some or merge them", Scene::MAX_INSTANCES),
            Self::Transform(error) => error.fmt(f),
        }
    }
}

impl core::error::Error for InstanceError {}
