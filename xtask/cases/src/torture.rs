use std::alloc::{GlobalAlloc, Layout, System};
use std::hint::black_box;
use std::sync::atomic::{AtomicUsize, Ordering};

use anyhow::{Result, ensure};
use lite_cpu::{InstructionSet, ThreadPool};

use crate::crates::Crate;

/// Calls of each hot path at each level. Some queues allocate only once in 63 calls; this sees that twice.
const CALLS: usize = 128;

static ALLOCATIONS: AtomicUsize = AtomicUsize::new(0);

/// The system's allocator, counting the allocations of all threads.
#[derive(Debug)]
pub struct CountingAllocator;

#[expect(unsafe_code, reason = "an allocator")]
// SAFETY: every request goes to `System` unchanged. The provided `realloc` and `alloc_zeroed` call `alloc`.
unsafe impl GlobalAlloc for CountingAllocator {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        ALLOCATIONS.fetch_add(1, Ordering::SeqCst);
        // SAFETY: the caller's contract is that of `System`.
        unsafe { System.alloc(layout) }
    }

    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        // SAFETY: `block` came from `System` with this layout.
        unsafe { System.dealloc(block, layout) }
    }
}

/// Runs one crate's hot paths at one level.
#[derive(Debug, Default)]
pub struct Torture {
    /// When set, a worker of this pool allocates once, as the next path ends.
    saboteur: Option<ThreadPool>,
    paths: usize,
    offenders: Vec<(String, usize)>,
}

impl Torture {
    /// Calls `path` 128 times. No thread may allocate meanwhile, not even in the first call.
    pub fn run<T>(&mut self, name: &str, mut path: impl FnMut() -> T) {
        let saboteur = self.saboteur.take();
        let before = ALLOCATIONS.load(Ordering::SeqCst);
        for _ in 0..CALLS {
            black_box(path());
        }
        if let Some(pool) = &saboteur {
            pool.broadcast(&|thread| _ = black_box((thread == 1).then(|| Box::new(thread))));
        }
        let allocations = ALLOCATIONS.load(Ordering::SeqCst) - before;
        self.paths += 1;
        if allocations > 0 {
            self.offenders.push((name.into(), allocations));
        }
    }
}

/// Runs every hot path at every level up to the active one. With `sabotage`, one allocation is injected.
///
/// # Errors
/// Fails if a path allocates, a crate has no path, or [`CountingAllocator`] is not the global allocator.
pub fn torture(crates: &[Crate], sabotage: bool) -> Result<()> {
    ensure!(ALLOCATIONS.load(Ordering::SeqCst) > 0, "the counting allocator is not installed");
    let highest = InstructionSet::active();
    let mut saboteur = sabotage.then(|| ThreadPool::new(2)).transpose()?;
    let mut offenders = 0;
    for level in InstructionSet::available() {
        InstructionSet::set_limit(Some(level));
        for (name, _, hot_paths) in crates {
            let mut torture = Torture { saboteur: saboteur.take(), ..Torture::default() };
            hot_paths(&mut torture);
            ensure!(torture.paths > 0, "{name} has no hot path; add one to xtask/cases/src/crates/{name}.rs");
            println!("{name:<10} {level:<7} {} paths, {} allocating", torture.paths, torture.offenders.len());
            for (path, allocations) in &torture.offenders {
                println!("  FAILED {path}: {allocations} allocation(s) in {CALLS} calls");
            }
            offenders += torture.offenders.len();
        }
        if level == highest {
            break;
        }
    }
    ensure!(offenders == 0, "{offenders} hot path(s) allocated; take the memory when the thing is built");
    Ok(())
}
