//! One thread that runs one closure, and wakes the window when it ends.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;
use std::sync::mpsc::{Receiver, channel};

use crate::io::progress::Progress;

/// The work panicked, or its thread could not start.
#[derive(Debug, thiserror::Error)]
#[error("background work failed unexpectedly")]
pub(in crate::app) struct TaskFailed;

/// Handle to a running thread. Dropping the handle cancels the work, and does not wait for it.
pub(super) struct WorkerThread<T> {
    pub progress: Arc<Progress>,
    pub result: Receiver<Result<T, TaskFailed>>,
}

impl<T: Send + 'static> WorkerThread<T> {
    pub fn spawn(ctx: &egui::Context, work: impl FnOnce(&Progress) -> T + Send + 'static) -> Self {
        let progress = Arc::<Progress>::default();
        let (sender, result) = channel();
        let (ctx, shared, failure_sender) = (ctx.clone(), Arc::clone(&progress), sender.clone());
        let spawned = std::thread::Builder::new().spawn(move || {
            let outcome = catch_unwind(AssertUnwindSafe(|| work(&shared)));
            // Sending fails only if the handle has been dropped.
            let _ = sender.send(outcome.map_err(|_| TaskFailed));
            ctx.request_repaint();
        });
        if spawned.is_err() {
            let _ = failure_sender.send(Err(TaskFailed));
        }
        Self { progress, result }
    }
}

impl<T> Drop for WorkerThread<T> {
    fn drop(&mut self) {
        self.progress.cancel();
    }
}
