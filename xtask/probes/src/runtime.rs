//! The least allocator and panic handler: a game has its own, so they are not the crates' weight.

use core::alloc::{GlobalAlloc, Layout};
use core::arch::wasm32;

const PAGE: usize = 65_536;

struct FreshPages;

#[global_allocator]
static ALLOCATOR: FreshPages = FreshPages;

// SAFETY: every block is a run of new pages, long enough and aligned to a page, and is never handed out again.
unsafe impl GlobalAlloc for FreshPages {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        if layout.align() > PAGE {
            return core::ptr::null_mut();
        }
        match wasm32::memory_grow::<0>(layout.size().div_ceil(PAGE)) {
            usize::MAX => core::ptr::null_mut(),
            page => (page * PAGE) as *mut u8,
        }
    }

    unsafe fn dealloc(&self, _: *mut u8, _: Layout) {}
}

#[panic_handler]
fn trap(_: &core::panic::PanicInfo<'_>) -> ! {
    wasm32::unreachable()
}
