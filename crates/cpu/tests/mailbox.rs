//! Runs the pool's hand-over under loom, which tries the orders of two threads that the memory model allows.
//!
//! Loom fails a test if two accesses to a job race, or if a thread sleeps for ever.
#![expect(unsafe_code, reason = "a job is reached through a pointer, as in the pool")]

#[path = "../src/pool/mailbox.rs"]
mod mailbox;

use std::ptr;
use std::sync::Arc;

use loom::cell::Cell;
use loom::sync::atomic::{AtomicPtr, AtomicU8};
use loom::thread::{self, Thread, park};
use mailbox::Mailbox;

/// Counts the times that it is run.
type Job = Cell<u32>;

/// What the caller leaves in a job that it has got back, as a new stack frame would.
const GONE: u32 = u32::MAX;

/// How often loom may interrupt a thread in one run. `LOOM_MAX_PREEMPTIONS` raises it, at a steep cost in time.
const PREEMPTIONS: usize = 3;

fn wait_until(mut ready: impl FnMut() -> bool) {
    while !ready() {
        thread::yield_now();
    }
}

fn serve(mailbox: &Mailbox<Job>) {
    // It does not linger, so that it tries to fall asleep at every chance.
    // SAFETY: `check` keeps every job until this thread has ended, and loom runs one thread at a time.
    while let Some(job) = unsafe { mailbox.receive(|_| thread::yield_now()).as_ref() } {
        job.set(job.get() + 1);
        mailbox.finish();
    }
}

/// Lends two jobs in turn, withdrawing those that are optional, and then ends the worker.
fn check(is_optional: [bool; 2]) {
    let mut model = loom::model::Builder::new();
    model.preemption_bound.get_or_insert(PREEMPTIONS);
    model.check(move || {
        let mailbox = Arc::new(Mailbox::new());
        let its_mailbox = Arc::clone(&mailbox);
        let worker = thread::spawn(move || serve(&its_mailbox));
        let jobs = [Job::new(GONE), Job::new(GONE)];
        for (job, is_optional) in jobs.iter().zip(is_optional) {
            job.set(0);
            mailbox.offer(job, worker.thread());
            if is_optional {
                mailbox.withdraw();
            }
            mailbox.wait_until_free();
            let runs = job.replace(GONE);
            assert!(runs == 1 || (is_optional && runs == 0), "a job ran {runs} times");
        }
        mailbox.offer(ptr::null(), worker.thread());
        worker.join().unwrap();
    });
}

#[test]
fn a_required_job_runs_once_and_is_not_touched_afterwards() {
    check([false, false]);
}

#[test]
fn a_withdrawn_job_runs_before_the_caller_goes_on_or_never() {
    check([true, true]);
}

#[test]
fn a_worker_that_missed_one_job_takes_the_next() {
    check([true, false]);
    check([false, true]);
}
