//! CRC-32, as in PNG and zip. Each kind of build gets the quickest way that it has room for.

use crate::SMALL_BUILD;

/// With its bits reversed, since this CRC takes the lowest bit of each byte first.
const POLYNOMIAL: u32 = 0xEDB8_8320;

pub(super) fn crc32(bytes: &[u8]) -> u32 {
    // Here `crc32fast` can use instructions that are made for it. Elsewhere it would add 16 KB of tables.
    #[cfg(any(target_arch = "x86_64", target_arch = "aarch64"))]
    let quickest = crc32fast::hash;
    #[cfg(not(any(target_arch = "x86_64", target_arch = "aarch64")))]
    let quickest = by_tables;

    if SMALL_BUILD { bit_by_bit(bytes) } else { quickest(bytes) }
}

/// The definition: a long division, one bit at a time.
fn bit_by_bit(bytes: &[u8]) -> u32 {
    !bytes.iter().fold(!0, |crc, &byte| divide_byte(crc ^ u32::from(byte)))
}

/// Divides the lowest eight bits out of a remainder.
fn divide_byte(crc: u32) -> u32 {
    (0..8).fold(crc, |crc, _| (crc >> 1) ^ ((crc & 1) * POLYNOMIAL))
}

/// Takes eight bytes at a time: the "slicing-by-8" of Kounavis and Berry. The tables are worked out on each call, which
/// takes microseconds and keeps 8 KB out of a wasm module.
#[cfg(any(test, not(any(target_arch = "x86_64", target_arch = "aarch64"))))]
fn by_tables(bytes: &[u8]) -> u32 {
    // `tables[n][byte]` is what `byte` adds to the remainder when `n` more bytes follow it.
    let mut tables = [[0; 256]; 8];
    for (byte, entry) in tables[0].iter_mut().enumerate() {
        *entry = divide_byte(byte as u32);
    }
    for following in 1..tables.len() {
        for byte in 0..256 {
            let before = tables[following - 1][byte];
            tables[following][byte] = (before >> 8) ^ tables[0][usize::from(before as u8)];
        }
    }

    let (words, rest) = bytes.as_chunks::<8>();
    let mut crc = !0;
    for word in words {
        let word = u64::from_le_bytes(*word) ^ u64::from(crc);
        let share = |at: usize| tables[7 - at][usize::from((word >> (8 * at)) as u8)];
        crc = share(0) ^ share(1) ^ share(2) ^ share(3) ^ share(4) ^ share(5) ^ share(6) ^ share(7);
    }
    !rest.iter().fold(crc, |crc, &byte| divide_byte(crc ^ u32::from(byte)))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_way_gives_the_published_check_value_and_agrees_with_a_library_at_every_length() {
        let bytes: [u8; 300] = core::array::from_fn(|at| crate::rules::dice::mix(at as u32) as u8);
        for way in [crc32, bit_by_bit, by_tables] {
            assert_eq!(way(b"123456789"), 0xCBF4_3926);
            for length in 0..=bytes.len() {
                assert_eq!(way(&bytes[..length]), crc32fast::hash(&bytes[..length]), "{length}");
            }
        }
    }
}
