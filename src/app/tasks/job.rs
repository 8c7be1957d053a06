//! Slow work on a thread of its own, so that the window stays alive.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;
use std::sync::mpsc::{Receiver, channel};

use crate::io::progress::Progress;

/// The work panicked, or its thread could not start.
#[derive(Debug, thiserror::Error)]
#[error("background work failed unexpectedly")]
pub(crate) struct JobFailed;

/// Dropping a job cancels it.
pub(crate) struct Job<T> {
    progress: Arc<Progress>,
    result: Receiver<Result<T, JobFailed>>,
}

impl<T: Send + 'static> Job<T> {
    /// Starts `work`, and repaints the window when it ends.
    pub fn start(ctx: &egui::Context, work: impl FnOnce(&Progress) -> T + Send + 'static) -> Self {
        let progress = Arc::<Progress>::default();
        let (sender, result) = channel();
        let shared = Arc::clone(&progress);
        let ctx = ctx.clone();
        let failure_sender = sender.clone();
        let started = std::thread::Builder::new().spawn(move || {
            // Nobody listens to a job that was dropped.
            let _ = sender
                .send(catch_unwind(AssertUnwindSafe(|| work(&shared))).map_err(|_| JobFailed));
            ctx.request_repaint();
        });
        if started.is_err() {
            let _ = failure_sender.send(Err(JobFailed));
        }
        Self { progress, result }
    }

    /// The result of the job in `slot` if it has ended, which empties the slot.
    pub fn take_finished(slot: &mut Option<Self>) -> Option<Result<T, JobFailed>> {
        let result = slot.as_ref()?.result.try_recv().ok()?;
        *slot = None;
        Some(result)
    }

    pub fn progress(&self) -> &Progress {
        &self.progress
    }

    /// Cancels the work and waits for it to tidy up.
    pub fn stop(self) {
        self.progress.cancel();
        let _ = self.result.recv();
    }
}

impl<T: Send + 'static, E: ToString + Send + 'static> Job<Result<T, E>> {
    /// The result if the job has ended, with either kind of failure as its message. It comes only once.
    pub fn poll_outcome(&self) -> Option<Result<T, String>> {
        Some(match self.result.try_recv().ok()? {
            Ok(result) => result.map_err(|error| error.to_string()),
            Err(failed) => Err(failed.to_string()),
        })
    }

    /// The same for the job in `slot`, which is emptied when it has ended.
    pub fn take_outcome(slot: &mut Option<Self>) -> Option<Result<T, String>> {
        let outcome = slot.as_ref()?.poll_outcome()?;
        *slot = None;
        Some(outcome)
    }
}

impl<T> Drop for Job<T> {
    fn drop(&mut self) {
        self.progress.cancel();
    }
}
