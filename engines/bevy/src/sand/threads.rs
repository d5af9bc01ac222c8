use bevy::prelude::*;
use bevy::tasks::{ComputeTaskPool, TaskPool};
use lite_automata::ThreadPool;

/// The threads that share a step: by default those of Bevy's `ComputeTaskPool`. They never change the cells.
///
/// Insert `SandThreads(None)` to step on one thread, or a [`ThreadPool::new`] for threads that do nothing else.
///
/// Bevy's tasks allocate; those two do not.
#[derive(Resource, Clone, Debug)]
pub struct SandThreads(pub Option<ThreadPool>);

impl Default for SandThreads {
    fn default() -> Self {
        let tasks = ComputeTaskPool::get_or_init(TaskPool::default);
        // The system that steps mostly runs on one of the pool's threads, so it counts as one of them.
        let threads = tasks.thread_num().clamp(1, ThreadPool::MAX_THREADS);
        let pool = ThreadPool::hosted(threads, move |job| {
            tasks.scope(|scope| {
                for _ in 1..threads {
                    scope.spawn(async move { job() });
                }
                job();
            });
        });
        Self(pool.ok())
    }
}
