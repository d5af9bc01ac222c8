//! The block of samples that noise and terrain fill.

use std::array::from_fn;

use crate::status::{Failure, Outcome};

/// A block of samples, with x running fastest. Axes that a noise or a terrain does not have are ignored.
#[repr(C)]
pub(crate) struct LiteRegion {
    /// The place of the first sample.
    x: i64,
    y: i64,
    z: i64,
    w: i64,
    /// The samples along x, y, z and w.
    width: u32,
    height: u32,
    depth: u32,
    layers: u32,
    /// The distance between samples. 0 counts as 1.
    stride: u32,
}

impl LiteRegion {
    pub(crate) fn of_noise<const D: usize>(&self) -> lite_noise::Region<D> {
        let origin = [self.x, self.y, self.z, self.w];
        let size = [self.width, self.height, self.depth, self.layers];
        lite_noise::Region::new(from_fn(|axis| origin[axis]), from_fn(|axis| size[axis]))
            .with_stride(self.stride.max(1))
    }

    pub(crate) fn of_terrain(&self) -> Outcome<lite_terrain::Region> {
        let (Ok(x), Ok(y)) = (self.x.try_into(), self.y.try_into()) else {
            return Err(Failure::value("the region starts beyond the terrain; use an x and a y that fit 32 bits"));
        };
        Ok(lite_terrain::Region::new([x, y], [self.width, self.height]).with_stride(self.stride.max(1)))
    }
}
