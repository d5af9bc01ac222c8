//! The instruction-set limit and the thread pool.

use std::collections::HashSet;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Mutex;
use std::sync::atomic::{AtomicUsize, Ordering};

use lite_cpu::{InstructionSet, ThreadPool, ThreadPoolError};

#[test]
fn each_available_set_can_be_made_active() {
    let before = InstructionSet::active();
    let mut seen = Vec::new();
    InstructionSet::with_each(|set| {
        assert_eq!(InstructionSet::active(), set);
        assert_eq!(set.name().to_uppercase().parse(), Ok(set));
        seen.push(set);
    });
    assert_eq!(seen.first(), Some(&InstructionSet::Scalar));
    assert_eq!(seen.last(), Some(&before));
    assert_eq!(InstructionSet::active(), before);
    assert!("mmx".parse::<InstructionSet>().is_err());
}

#[test]
fn a_broadcast_reaches_every_thread_once() {
    let pool = ThreadPool::new(4).unwrap();
    for round in 0..200 {
        if round % 50 == 0 {
            // Long enough for the workers to park.
            std::thread::sleep(std::time::Duration::from_millis(2));
        }
        let calls = Mutex::new(Vec::new());
        pool.broadcast(&|index| calls.lock().unwrap().push((index, std::thread::current().id())));
        let (mut indices, threads): (Vec<_>, HashSet<_>) = calls.into_inner().unwrap().into_iter().unzip();
        indices.sort_unstable();
        assert_eq!((indices, threads.len()), (vec![0, 1, 2, 3], 4));
    }
}

#[test]
fn a_call_from_inside_a_job_runs_in_place() {
    let pool = ThreadPool::new(3).unwrap();
    let sum = AtomicUsize::new(0);
    pool.for_each(0..10, |_| pool.for_each(1..=100, |n| _ = sum.fetch_add(n, Ordering::Relaxed)));
    assert_eq!(sum.into_inner(), 10 * 5050);
}

#[test]
fn a_panic_reaches_the_caller_and_the_pool_goes_on() {
    let pool = ThreadPool::new(2).unwrap();
    for culprit in 0..2 {
        assert!(catch_unwind(AssertUnwindSafe(|| pool.broadcast(&|index| assert_ne!(index, culprit)))).is_err());
    }
    let calls = AtomicUsize::new(0);
    pool.broadcast(&|_| _ = calls.fetch_add(1, Ordering::Relaxed));
    assert_eq!(calls.into_inner(), 2);
}

#[test]
fn a_bad_count_is_refused() {
    for threads in [0, ThreadPool::MAX_THREADS + 1] {
        assert_eq!(ThreadPool::new(threads).unwrap_err(), ThreadPoolError::Count { threads });
    }
}

#[test]
fn every_item_is_worked_on_once_however_many_there_are() {
    for threads in [1, 2, 3, 70] {
        let pool = ThreadPool::new(threads).unwrap();
        for count in [0, 1, 5, 63, 64, 65, 200] {
            let mut visits = vec![0; count];
            pool.for_each(visits.iter_mut(), |visits| *visits += 1);
            pool.for_each(visits.chunks_mut(3).flatten(), |visits| *visits += 1);
            assert_eq!(visits, vec![2; count]);
        }
    }
}

/// A pool of three whose host runs each job on `helpers` threads that it starts, and hides their panics.
fn hosted_on(helpers: usize) -> ThreadPool {
    let host = move |job: &(dyn Fn() + Sync)| {
        std::thread::scope(|scope| {
            let started: Vec<_> = (0..helpers).map(|_| scope.spawn(job)).collect();
            started.into_iter().for_each(|helper| _ = helper.join());
        });
    };
    ThreadPool::hosted(3, host).unwrap()
}

#[test]
fn a_hosted_pool_does_all_work_once_however_many_threads_the_host_sends() {
    for helpers in [0, 1, 3, 8] {
        let pool = hosted_on(helpers);
        for count in [0, 1, 64, 65, 200] {
            let mut visits = vec![0; count];
            pool.for_each(visits.iter_mut(), |visits| *visits += 1);
            assert_eq!(visits, vec![1; count]);
        }
        let calls = Mutex::new([0; 3]);
        pool.broadcast(&|index| {
            let is_on_caller = std::thread::current().name().is_some();
            assert_eq!(is_on_caller, helpers == 0);
            pool.for_each(0..5, |_| calls.lock().unwrap()[index] += 1);
        });
        assert_eq!(calls.into_inner().unwrap(), [5; 3]);
    }
    assert_eq!(ThreadPool::hosted(0, |job| job()).unwrap_err(), ThreadPoolError::Count { threads: 0 });
}

#[test]
fn a_panic_that_the_host_hides_still_reaches_the_caller() {
    let pool = hosted_on(1);
    assert!(catch_unwind(AssertUnwindSafe(|| pool.broadcast(&|index| assert_ne!(index, 1)))).is_err());
    let calls = AtomicUsize::new(0);
    pool.broadcast(&|_| _ = calls.fetch_add(1, Ordering::Relaxed));
    assert_eq!(calls.into_inner(), 3);
}
