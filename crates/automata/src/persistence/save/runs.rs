//! The cells of a save, as a stream of bits. Each field of a cell has runs of its own, so that grainy shades or a
//! slope of temperatures do not break the long runs of the others.

use alloc::vec::Vec;

use crate::planes::Plane;
use crate::rules::dice::Dice;
use crate::{Cell, MaterialId, World};

/// The bits of the material, life, `vx`, fall speed, variant and temperature.
const WIDTHS: [u32; 6] = [8, 8, 8, 5, 3, 15];

/// Turns a variant into what is stored, and back. The variant that a new solid gets at its place is stored as 0.
fn mask_variant(material: MaterialId, variant: u8, dice: Dice, place: [i32; 2]) -> u8 {
    if material == MaterialId::AIR { 0 } else { (variant ^ dice.byte(place)) & 7 }
}

fn field(world: &World, dice: Dice, place: [i32; 2], field: usize) -> u32 {
    let cell = world.storage.get(place);
    match field {
        0 => cell.material.0.into(),
        1 => cell.life.into(),
        2 => cell.vx.cast_unsigned().into(),
        3 => cell.fall_speed().into(),
        4 => mask_variant(cell.material, cell.variant(), dice, place).into(),
        _ => world.storage.value(Plane::Heat, place).map_or(0, u32::from),
    }
}

/// Moves to the next place, row by row. Returns whether there is one.
fn advance(place: &mut [i32; 2], world: &World) -> bool {
    *place = if place[0] + 1 < world.size[0] as i32 { [place[0] + 1, place[1]] } else { [0, place[1] + 1] };
    place[1] < world.size[1] as i32
}

pub(super) fn write(world: &World, bytes: &mut Vec<u8>) {
    let mut used = 0;
    let mut put = |value: u32, width: u32| {
        for bit in (0..width).rev() {
            if used == 0 {
                bytes.extend_from_slice(&[0]);
            }
            if let Some(byte) = bytes.last_mut() {
                *byte |= ((value >> bit & 1) << (7 - used)) as u8;
            }
            used = (used + 1) % 8;
        }
    };
    let (dice, mut place, mut left) = (world.solid_variants(), [0; 2], [0_u32; WIDTHS.len()]);
    loop {
        for (number, left) in left.iter_mut().enumerate() {
            if *left == 0 {
                let (value, mut ahead) = (field(world, dice, place, number), place);
                *left = 1;
                while advance(&mut ahead, world) && field(world, dice, ahead, number) == value {
                    *left += 1;
                }
                put(value, WIDTHS[number]);
                // Elias's gamma code.
                let digits = u32::BITS - left.leading_zeros();
                put(0, digits - 1);
                put(*left, digits);
            }
            *left -= 1;
        }
        if !advance(&mut place, world) {
            break;
        }
    }
    world.chunk_places().for_each(|chunk| put(world.storage.chunk(chunk).is_awake().into(), 1));
}

/// Fills a world of air. Returns `None` unless the stream covers it exactly, with registered materials.
pub(super) fn read(world: &mut World, bytes: &[u8], renumber: &dyn Fn(MaterialId) -> Option<MaterialId>) -> Option<()> {
    let mut at = 0_u64;
    let mut take = |mut value: u32, width: u32| {
        for _ in 0..width {
            value = value << 1 | u32::from(bytes.get((at / 8) as usize)? >> (7 - at % 8) & 1);
            at += 1;
        }
        Some(value)
    };
    let (dice, mut place) = (world.solid_variants(), [0; 2]);
    let (mut left, mut values) = ([0_u32; WIDTHS.len()], [0; WIDTHS.len()]);
    loop {
        for (number, left) in left.iter_mut().enumerate() {
            if *left == 0 {
                values[number] = take(0, WIDTHS[number])?;
                let mut zeros = 0;
                while take(0, 1)? == 0 {
                    zeros = Some(zeros + 1).filter(|&zeros| zeros < 32)?;
                }
                *left = take(1, zeros)?;
            }
            *left -= 1;
        }
        let [id, life, vx, speed, variant, temperature] = values;
        let material = renumber(MaterialId(id as u8)).filter(|&id| world.materials.get(id).is_some())?;
        let cell = Cell { material, life: life as u8, vx: vx as i8, flags: speed as u8 };
        world.write(place, cell.with_variant(mask_variant(material, variant as u8, dice, place)));
        world.storage.set_value(Plane::Heat, place, temperature as u16);
        if !advance(&mut place, world) {
            break;
        }
    }
    for chunk in world.chunk_places() {
        world.storage.resume(chunk, take(0, 1)? != 0);
    }
    (left.iter().all(|&left| left == 0) && at.div_ceil(8) == bytes.len() as u64).then_some(())
}
