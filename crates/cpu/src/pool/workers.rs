//! The worker threads, and how a job that borrows from the caller's stack is lent to them.
#![expect(unsafe_code, reason = "long-lived workers run a job that borrows from the caller's stack")]

use core::panic::AssertUnwindSafe;
use core::ptr;
use core::sync::atomic::{AtomicBool, Ordering};
use core::time::Duration;
use std::io;
use std::panic::{catch_unwind, resume_unwind};
use std::sync::Arc;
use std::thread::{self, JoinHandle};
use std::time::Instant;
use std::vec::Vec;

use super::mailbox::Mailbox;
use super::spin_lock::{ClearOnDrop, wait_until};

/// How long a worker stays awake for the next job: the phases of one step follow each other within this.
const LINGER: Duration = Duration::from_micros(200);

/// Which workers must run a job.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Attendance {
    /// All of them.
    Required,
    /// Those that turn up before the caller is done. The caller's own call must leave no work untaken.
    Optional,
}

/// Lies on the caller's stack while the workers run it.
struct Job<'a> {
    /// Takes the number of the thread. The caller's is 0.
    work: &'a (dyn Fn(usize) + Sync),
    has_panicked: AtomicBool,
}

struct Worker {
    /// The `'static` is untrue: `Workers::run` says how long a job lives. A null job tells the worker to end.
    mailbox: Arc<Mailbox<Job<'static>>>,
    handle: JoinHandle<()>,
}

pub(super) struct Workers {
    all: Vec<Worker>,
    /// Held by the one caller that may use the mailboxes.
    is_busy: AtomicBool,
}

impl Workers {
    pub(super) const fn new() -> Self {
        Self { all: Vec::new(), is_busy: AtomicBool::new(false) }
    }

    pub(super) fn count(&self) -> usize {
        self.all.len()
    }

    /// Starts one more worker. It calls `on_start` before it looks for jobs, which lets a test hold it up.
    pub(super) fn spawn(&mut self, on_start: impl FnOnce() + Send + 'static) -> io::Result<()> {
        let number = self.all.len() + 1;
        let mailbox = Arc::new(Mailbox::new());
        let its_mailbox = Arc::clone(&mailbox);
        let handle = thread::Builder::new().name("lite worker".into()).spawn(move || {
            on_start();
            serve(&its_mailbox, number);
        })?;
        self.all.push(Worker { mailbox, handle });
        Ok(())
    }

    /// Calls `work` on this thread and on the workers, each with its number, and returns when none is still in it.
    pub(super) fn run(&self, attendance: Attendance, work: &(dyn Fn(usize) + Sync)) {
        // A call from inside a job would wait for itself, so any call that finds the workers busy does without them.
        if self.all.is_empty() || self.is_busy.swap(true, Ordering::Acquire) {
            return match attendance {
                Attendance::Required => (0..=self.count()).for_each(work),
                Attendance::Optional => work(0),
            };
        }
        let _not_busy = ClearOnDrop(&self.is_busy);

        // 1. Lend the job. From here to the end of step 3 nothing may return or unwind, or a worker would be left
        //    with a dangling pointer.
        let job = Job { work, has_panicked: AtomicBool::new(false) };
        for worker in &self.all {
            worker.mailbox.offer(ptr::from_ref(&job).cast(), worker.handle.thread());
        }

        // 2. Do our own share.
        let own_result = catch_unwind(AssertUnwindSafe(|| work(0)));

        // 3. Get the job back. All offers are withdrawn before the first wait, so no worker starts for nothing.
        if attendance == Attendance::Optional {
            self.all.iter().for_each(|worker| worker.mailbox.withdraw());
        }
        self.all.iter().for_each(|worker| worker.mailbox.wait_until_free());

        if let Err(panic) = own_result {
            resume_unwind(panic);
        }
        assert!(!job.has_panicked.load(Ordering::Relaxed), "a job panicked on a worker thread");
    }
}

impl Drop for Workers {
    fn drop(&mut self) {
        for worker in &self.all {
            worker.mailbox.offer(ptr::null(), worker.handle.thread());
        }
        for worker in self.all.drain(..) {
            // Workers catch their jobs' panics, so there is nothing to report.
            _ = worker.handle.join();
        }
    }
}

/// The life of a worker thread.
fn serve(mailbox: &Mailbox<Job<'_>>, number: usize) {
    loop {
        let job = mailbox.receive(|is_offered| {
            let idle_since = Instant::now();
            wait_until(|| is_offered() || idle_since.elapsed() > LINGER);
        });
        // SAFETY: a job that is not null comes from `Workers::run`. Having been accepted, it cannot be withdrawn, so
        // `run` keeps it and all that it borrows alive until `finish` below, after which it is not used. It is only
        // shared, and its fields are `Sync`.
        let Some(job) = (unsafe { job.as_ref() }) else { return };
        if catch_unwind(AssertUnwindSafe(|| (job.work)(number))).is_err() {
            job.has_panicked.store(true, Ordering::Relaxed);
        }
        mailbox.finish();
    }
}
