//! The cells of format 1, as a stream of bits. Each field of a cell has runs of its own, so that grainy shades or a
//! slope of temperatures do not break the long runs of the others.

use alloc::vec::Vec;

use crate::persistence::save::Renumber;
use crate::planes::Plane;
use crate::rules::dice::Dice;
use crate::{Cell, MaterialId, World};

/// How many bits each field has: the material, life, `vx`, fall speed, variant and temperature.
const WIDTHS: [u32; 6] = [8, 8, 8, 5, 3, 15];

/// The stored value of a field, by its place in [`WIDTHS`].
fn stored_value(world: &World, solid_variants: Dice, place: [i32; 2], field: usize) -> u32 {
    let cell = world.storage.get(place);
    match field {
        0 => cell.material.0.into(),
        1 => cell.life.into(),
        2 => cell.vx.cast_unsigned().into(),
        3 => cell.fall_speed().into(),
        4 => toggle_variant(cell.material, cell.variant(), solid_variants, place).into(),
        _ => world.storage.value(Plane::Heat, place).map_or(0, u32::from),
    }
}

/// Turns a variant into what is stored, and back. The variant that a new solid gets at its place is stored as 0, so
/// untouched rock is one long run.
fn toggle_variant(material: MaterialId, variant: u8, solid_variants: Dice, place: [i32; 2]) -> u8 {
    if material == MaterialId::AIR { 0 } else { (variant ^ solid_variants.byte(place)) & 0b111 }
}

/// Moves to the next place, row by row. Returns whether there is one.
fn advance(place: &mut [i32; 2], world: &World) -> bool {
    let [x, y] = *place;
    *place = if x + 1 < world.size[0] as i32 { [x + 1, y] } else { [0, y + 1] };
    place[1] < world.size[1] as i32
}

pub(super) fn write(world: &World, bytes: &mut Vec<u8>) {
    let mut bits = BitWriter { bytes, used: 0 };
    let solid_variants = world.solid_variants();
    let mut left_of_runs = [0_u32; WIDTHS.len()];
    let mut place = [0; 2];
    loop {
        for (field, left) in left_of_runs.iter_mut().enumerate() {
            // A run is written at its first cell, so its length is found by looking ahead.
            if *left == 0 {
                let value = stored_value(world, solid_variants, place, field);
                let mut ahead = place;
                *left = 1;
                while advance(&mut ahead, world) && stored_value(world, solid_variants, ahead, field) == value {
                    *left += 1;
                }
                bits.put(value, WIDTHS[field]);
                bits.put_length(*left);
            }
            *left -= 1;
        }
        if !advance(&mut place, world) {
            break;
        }
    }
    for chunk in world.chunk_places() {
        bits.put(world.storage.chunk(chunk).is_awake().into(), 1);
    }
}

/// Fills a world of air. Returns `None` unless the stream covers it exactly, with registered materials.
pub(super) fn read(world: &mut World, bytes: &[u8], renumber: Renumber<'_>) -> Option<()> {
    let mut bits = BitReader { bytes, taken: 0 };
    let solid_variants = world.solid_variants();
    let mut left_of_runs = [0_u32; WIDTHS.len()];
    let mut values = [0; WIDTHS.len()];
    let mut place = [0; 2];
    loop {
        for (field, left) in left_of_runs.iter_mut().enumerate() {
            if *left == 0 {
                values[field] = bits.take(WIDTHS[field])?;
                *left = bits.take_length()?;
            }
            *left -= 1;
        }
        let [id, life, vx, fall_speed, variant, temperature] = values;
        let material = renumber(MaterialId(id as u8)).filter(|&id| world.materials.get(id).is_some())?;
        let variant = toggle_variant(material, variant as u8, solid_variants, place);
        let cell = Cell { material, life: life as u8, vx: vx as i8, flags: fall_speed as u8 };
        world.write(place, cell.with_variant(variant));
        world.storage.set_value(Plane::Heat, place, temperature as u16);
        if !advance(&mut place, world) {
            break;
        }
    }
    for chunk in world.chunk_places() {
        world.storage.resume(chunk, bits.take(1)? != 0);
    }
    let runs_have_ended = left_of_runs.iter().all(|&left| left == 0);
    (runs_have_ended && bits.taken.div_ceil(8) == bytes.len() as u64).then_some(())
}

/// Appends bits, filling each byte from its highest bit down.
struct BitWriter<'a> {
    bytes: &'a mut Vec<u8>,
    /// How many bits of the last byte are in use, or 0 if all are.
    used: u32,
}

impl BitWriter<'_> {
    /// Appends the lowest `width` bits of `value`, highest first.
    fn put(&mut self, value: u32, width: u32) {
        for bit in (0..width).rev() {
            if self.used == 0 {
                self.bytes.extend_from_slice(&[0]);
            }
            if let Some(byte) = self.bytes.last_mut() {
                *byte |= (((value >> bit) & 1) << (7 - self.used)) as u8;
            }
            self.used = (self.used + 1) % 8;
        }
    }

    /// Appends a number from 1 up in Elias's gamma code: a zero for each of its binary digits but one, then the digits.
    fn put_length(&mut self, length: u32) {
        let digits = u32::BITS - length.leading_zeros();
        self.put(0, digits - 1);
        self.put(length, digits);
    }
}

/// Reads what a [`BitWriter`] wrote. Its methods return `None` at the end of the bytes.
struct BitReader<'a> {
    bytes: &'a [u8],
    /// In bits.
    taken: u64,
}

impl BitReader<'_> {
    fn take(&mut self, width: u32) -> Option<u32> {
        let mut value = 0;
        for _ in 0..width {
            let byte = self.bytes.get((self.taken / 8) as usize)?;
            value = (value << 1) | u32::from((byte >> (7 - self.taken % 8)) & 1);
            self.taken += 1;
        }
        Some(value)
    }

    fn take_length(&mut self) -> Option<u32> {
        let mut zeros = 0;
        while self.take(1)? == 0 {
            zeros += 1;
            if zeros == u32::BITS {
                return None;
            }
        }
        // The 1 that ended the zeros is the highest digit.
        Some((1 << zeros) | self.take(zeros)?)
    }
}
