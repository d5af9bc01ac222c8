//! Runs a kernel that takes whole blocks on a slice of any length.

use super::Trio;

/// The bytes of a cache line, and the fewest floats for which starting on one repays the extra block.
const CACHE_LINE: usize = 64;
const LEAST_TO_ALIGN: usize = 1024;

/// Runs `kernel` on the whole blocks, then on a padded copy of the rest, so that the rest gets the same bits.
pub(crate) fn in_place<T: Copy, const N: usize>(values: &mut [T], kernel: impl Fn(&mut [[T; N]])) {
    let (blocks, rest) = values.as_chunks_mut();
    kernel(blocks);
    if !rest.is_empty() {
        let mut last = [padded(rest)];
        kernel(&mut last);
        rest.copy_from_slice(&last[0][..rest.len()]);
    }
}

/// [`in_place`] for a kernel that treats every value alike, so that blocks can start where cache lines do.
pub(crate) fn in_place_aligned(values: &mut [f32], kernel: impl Fn(&mut [Trio<f32>])) {
    let to_next_line = values.as_ptr().addr().wrapping_neg() % CACHE_LINE / size_of::<f32>();
    let head = if values.len() < LEAST_TO_ALIGN { 0 } else { to_next_line };
    let (head, body) = values.split_at_mut(head);
    for part in [head, body] {
        in_place(part, &kernel);
    }
}

/// [`in_place`] for two slices of one length.
pub(crate) fn across<A: Copy, B: Copy, const N: usize>(
    input: &[A],
    output: &mut [B],
    kernel: impl Fn(&[[A; N]], &mut [[B; N]]),
) {
    let (blocks, rest) = input.as_chunks();
    let (out_blocks, out_rest) = output.as_chunks_mut();
    kernel(blocks, out_blocks);
    if !rest.is_empty() {
        // The kernel overwrites it. Any value of the type will do to begin with.
        let mut last = [[out_rest[0]; N]];
        kernel(&[padded(rest)], &mut last);
        out_rest.copy_from_slice(&last[0][..rest.len()]);
    }
}

fn padded<T: Copy, const N: usize>(values: &[T]) -> [T; N] {
    // A real value as padding cannot send the block down a slower path than its own values do.
    let mut block = [values[0]; N];
    block[..values.len()].copy_from_slice(values);
    block
}
