//! Alone in its program, because another test's allocations would be counted too.

use lite_cases::{CountingAllocator, Torture, torture};

#[global_allocator]
static ALLOCATOR: CountingAllocator = CountingAllocator;

fn regrows_once_in_63_calls(torture: &mut Torture) {
    let (mut calls, mut queue) = (0, Vec::<u8>::with_capacity(1));
    torture.run("queue", || {
        calls += 1;
        queue.reserve_exact(1 + calls / 63);
        queue.as_ptr()
    });
}

#[test]
fn torture_fails_on_a_rare_reallocation() {
    let error = torture(&[("rare", |_| {}, regrows_once_in_63_calls)], false).unwrap_err();
    assert!(error.to_string().contains("hot path(s) allocated"), "{error}");
}
