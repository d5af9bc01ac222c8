//! The room of a node. A set of its 16 cells has a bit for each, row by row from the bottom left.

/// The first column and the first row.
const COLUMN: u16 = 0x1111;
pub(crate) const ROW: u16 = 0x000F;
const LAST_COLUMN: u16 = COLUMN << 3;
const MIDDLE: u16 = 0x0660;

/// The connected patch of `open` that has the first open cell of the middle four, or else the first of all.
#[inline]
pub(crate) fn room_of(open: u16) -> u16 {
    let choices = if open & MIDDLE != 0 { open & MIDDLE } else { open };
    let mut room = choices & choices.wrapping_neg();
    loop {
        let sideways = ((room & !LAST_COLUMN) << 1) | ((room & !COLUMN) >> 1);
        let grown = (room | sideways | (room << 4) | (room >> 4)) & open;
        if grown == room {
            return room;
        }
        room = grown;
    }
}

/// Whether a room touches that of the next node along an axis.
#[inline(always)]
pub(crate) fn share_face(room: u16, next: u16, axis: usize) -> bool {
    if axis == 0 { (room >> 3) & next & COLUMN != 0 } else { (room >> 12) & next != 0 }
}

/// The cells of a node that lie along the world's left, right, bottom and top edge.
#[inline]
pub(crate) fn sides_of([x, y]: [i32; 2], [width, height]: [u32; 2]) -> [u16; 4] {
    let line_at = |node: i32, cell: u32, first: u16, stride: u32| {
        if cell / 4 == node as u32 { first << (cell % 4 * stride) } else { 0 }
    };
    [line_at(x, 0, COLUMN, 1), line_at(x, width - 1, COLUMN, 1), line_at(y, 0, ROW, 4), line_at(y, height - 1, ROW, 4)]
}
