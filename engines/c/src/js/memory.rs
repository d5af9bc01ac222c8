//! Memory that JavaScript borrows.

use std::alloc::{Layout, alloc, dealloc};

fn layout(bytes: usize) -> Option<Layout> {
    // Enough for any typed array.
    Layout::from_size_align(bytes.max(1), 8).ok()
}

/// Gives null if there is no room.
#[unsafe(no_mangle)]
extern "C" fn lite_js_allocate(bytes: usize) -> *mut u8 {
    // SAFETY: the size is not zero.
    layout(bytes).map_or(std::ptr::null_mut(), |layout| unsafe { alloc(layout) })
}

#[unsafe(no_mangle)]
unsafe extern "C" fn lite_js_release(pointer: *mut u8, bytes: usize) {
    if let Some(layout) = layout(bytes) {
        // SAFETY: the caller got this pointer for this size from `lite_js_allocate`.
        unsafe { dealloc(pointer, layout) }
    }
}
