//! The textures that hold a world's cells and planes, for the simulation and for drawing alike.

use lite_automata::WorldOptions;
use lite_automata::backend::Plane;
use wgpu::{TextureFormat, TextureUsages};

use crate::device::{Gpu, Texture};

/// Both have the bottom row of the world first.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Grid {
    pub(crate) cells: Texture,
    /// An array with a layer for each plane, so that any number of planes takes one binding.
    pub(crate) planes: Texture,
}

impl Grid {
    pub(crate) fn new(gpu: &Gpu, size: [u32; 2], planes: u32, format: TextureFormat, usage: TextureUsages) -> Self {
        // A binding cannot be left empty, so a world without planes has one texel.
        let plane_size = if planes == 0 { [1; 2] } else { size };
        Self {
            cells: gpu.texture("lite cells", size, TextureFormat::R32Uint, usage),
            planes: gpu.texture_array("lite planes", plane_size, planes.max(1), format, usage),
        }
    }
}

/// The planes of a world, in the order of their layers. The carried ones come first, so that a texture for only those
/// has them in the same layers.
pub(crate) fn layers(options: &WorldOptions) -> impl Iterator<Item = Plane> {
    let carried = Plane::on(options).filter(|plane| plane.is_carried());
    let fixed = Plane::on(options).filter(|plane| !plane.is_carried());
    carried.chain(fixed)
}

/// `None` if the plane is off.
pub(crate) fn layer_of(plane: Plane, options: &WorldOptions) -> Option<u32> {
    layers(options).position(|other| other == plane).map(|layer| layer as u32)
}

/// Drawing finds temperatures here in any world that has them, because heat is the first carried plane.
pub(crate) const HEAT_LAYER: u32 = 0;
const _: () = assert!(Plane::Heat as u32 == HEAT_LAYER && Plane::Heat.is_carried());
