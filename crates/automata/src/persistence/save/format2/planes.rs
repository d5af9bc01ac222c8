//! The planes, each in a section under its own name. Nothing here changes when a plane is added.

use alloc::vec::Vec;

use super::packing;
use super::sections::{self, Sections};
use crate::planes::{PerPlane, Plane};
use crate::storage::line::{HIGH, LOW};
use crate::storage::{PlaneLayers, SIDE};
use crate::{LoadError, World, WorldOptions};

const GROUP: &str = "planes";

/// Appends the section of a plane that is on: the low bytes and then the high bytes of each of `chunks`.
pub(super) fn write(bytes: &mut Vec<u8>, world: &World, plane: Plane, chunks: impl IntoIterator<Item = [usize; 2]>) {
    let mut layers: PlaneLayers = [[[0; SIDE]; SIDE]; 2];
    sections::write(bytes, [GROUP, plane.name()], |packed| {
        for chunk in chunks {
            world.storage.copy_plane_layers(chunk, plane, &world.options, &mut layers);
            packing::pack(&layers[LOW], packed);
            packing::pack(&layers[HIGH], packed);
        }
    });
}

/// For each plane, the contents of its section, or `None` if it is off or was not stored.
pub(super) type Stored<'a> = PerPlane<Option<&'a [u8]>>;

/// Takes the sections of the planes that are on. That of any other plane is left over, and so gets the file refused.
pub(super) fn take<'a>(sections: &mut Sections<'a>, options: &WorldOptions) -> Result<Stored<'a>, LoadError> {
    let mut stored = PerPlane::from_fn(|_| None);
    for (plane, contents) in stored.iter_mut() {
        if plane.is_on(options) {
            *contents = sections.take([GROUP, plane.name()])?.map(|section| section.contents);
        }
    }
    Ok(stored)
}

/// Unpacks a plane's section, which must hold exactly `chunks`, and hands the values of each chunk to `put`.
pub(super) fn read(
    mut packed: &[u8],
    plane: Plane,
    chunks: impl IntoIterator<Item = [usize; 2]>,
    mut put: impl FnMut([usize; 2], &mut PlaneLayers),
) -> Result<(), LoadError> {
    let mut layers: PlaneLayers = [[[0; SIDE]; SIDE]; 2];
    for chunk in chunks {
        unpack(&mut packed, plane, &mut layers).ok_or(LoadError::Corrupt)?;
        put(chunk, &mut layers);
    }
    if packed.is_empty() { Ok(()) } else { Err(LoadError::Corrupt) }
}

/// Returns `None` if the bytes end too soon, or a value is above the plane's limit.
fn unpack(packed: &mut &[u8], plane: Plane, layers: &mut PlaneLayers) -> Option<()> {
    packing::unpack(packed, &mut layers[LOW])?;
    packing::unpack(packed, &mut layers[HIGH])?;
    let [max_low, max_high] = plane.max().to_le_bytes();
    let mut is_too_high = false;
    // There is no early exit, so that the loop can run on vectors.
    for (&low, &high) in layers[LOW].as_flattened().iter().zip(layers[HIGH].as_flattened()) {
        is_too_high |= (high > max_high) | ((high == max_high) & (low > max_low));
    }
    (!is_too_high).then_some(())
}
