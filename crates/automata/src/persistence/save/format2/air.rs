//! The section of a world with air: the prevailing wind, and then each chunk, row by row from the bottom. A chunk of
//! still air is a 0. Any other is a 1 and the numbers of each of its nodes that is in the world.

use alloc::vec::Vec;

use super::sections::{self, Name};
use crate::World;
use crate::rules::air::{Node, SPEED_LIMIT};

pub(super) const NAME: Name<'_> = ["grid", "air"];

pub(super) fn write(bytes: &mut Vec<u8>, world: &World) {
    let air = &world.storage.grid.air;
    sections::write(bytes, NAME, |bytes| {
        bytes.extend(air.prevailing.to_le_bytes());
        for chunk in world.chunk_places() {
            let is_still = air.is_still(chunk);
            bytes.push(u8::from(!is_still));
            if !is_still {
                air.nodes_of(chunk).for_each(|node| bytes.extend_from_slice(bytemuck::bytes_of(&air.get(node))));
            }
        }
    });
}

/// Returns `None` unless `bytes` cover the world exactly, with numbers in range. It wakes the chunks whose air moves.
pub(super) fn read(mut bytes: &[u8], world: &mut World) -> Option<()> {
    let prevailing: i16 = bytemuck::pod_read_unaligned(bytes.split_off(..size_of::<i16>())?);
    world.storage.grid.air.prevailing = Some(prevailing).filter(|it| (-SPEED_LIMIT..=SPEED_LIMIT).contains(it))?;
    for chunk in world.chunk_places() {
        match bytes.split_off_first()? {
            0 => continue,
            1 => {}
            _ => return None,
        }
        for node in world.storage.grid.air.nodes_of(chunk) {
            let stored: Node = bytemuck::pod_read_unaligned(bytes.split_off(..size_of::<Node>())?);
            world.storage.set_air(node, Some(stored).filter(Node::is_valid)?);
        }
    }
    bytes.is_empty().then_some(())
}
