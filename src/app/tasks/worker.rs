//! One thread that runs one closure, and wakes the window when it ends.

use std::any::Any;
use std::marker::PhantomData;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;
use std::sync::mpsc::{Receiver, channel};

use crate::io::progress::Progress;

/// The work panicked, or its thread could not start.
#[derive(Debug, thiserror::Error)]
#[error("background work failed unexpectedly")]
pub(in crate::app) struct TaskFailed;

#[cfg(test)]
impl TaskFailed {
    /// The key under which a window's context records that some of its work has panicked.
    fn id() -> egui::Id {
        egui::Id::unique("a task has panicked")
    }

    pub fn has_happened_in(ctx: &egui::Context) -> bool {
        ctx.data(|data| data.get_temp::<()>(Self::id()).is_some())
    }
}

/// A result without its type, so that the code for threads and channels is compiled only once.
type AnyValue = Box<dyn Any + Send>;
type AnyOutcome = Result<AnyValue, TaskFailed>;

/// Handle to a running thread. Dropping the handle cancels the work, and does not wait for it.
pub(super) struct WorkerThread<T> {
    pub progress: Arc<Progress>,
    outcome: Receiver<AnyOutcome>,
    value: PhantomData<T>,
}

fn spawn(ctx: &egui::Context, work: Box<dyn FnOnce() -> AnyValue + Send>) -> Receiver<AnyOutcome> {
    let (sender, outcome) = channel();
    let (ctx, failure_sender) = (ctx.clone(), sender.clone());
    let spawned = std::thread::Builder::new().spawn(move || {
        let outcome = catch_unwind(AssertUnwindSafe(work)).map_err(|_| TaskFailed);
        #[cfg(test)]
        if outcome.is_err() {
            ctx.data_mut(|data| data.insert_temp(TaskFailed::id(), ()));
        }
        // Sending fails only if the handle has been dropped.
        let _ = sender.send(outcome);
        ctx.request_repaint();
    });
    if spawned.is_err() {
        let _ = failure_sender.send(Err(TaskFailed));
    }
    outcome
}

impl<T: Send + 'static> WorkerThread<T> {
    pub fn spawn(ctx: &egui::Context, work: impl FnOnce(&Progress) -> T + Send + 'static) -> Self {
        let progress = Arc::<Progress>::default();
        let shared = Arc::clone(&progress);
        let outcome = spawn(ctx, Box::new(move || Box::new(work(&shared))));
        Self { progress, outcome, value: PhantomData }
    }

    /// Returns the work's result once, after it has ended.
    pub fn try_take(&self) -> Option<Result<T, TaskFailed>> {
        let outcome = self.outcome.try_recv().ok()?;
        Some(outcome.map(|value| *value.downcast().expect("the work returns a T")))
    }

    /// Waits until the work has ended, and drops its result.
    pub fn wait(&self) {
        let _ = self.outcome.recv();
    }
}

impl<T> Drop for WorkerThread<T> {
    fn drop(&mut self) {
        self.progress.cancel();
    }
}
