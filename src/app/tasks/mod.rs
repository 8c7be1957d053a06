//! Work that runs on other threads, so that the window stays responsive.

mod worker;

use crate::io::progress::Progress;
pub(super) use worker::TaskFailed;
use worker::WorkerThread;

/// Where a [`Task`] does its work.
#[derive(Clone, Copy)]
pub(super) enum Schedule<'a> {
    /// On a new thread, which asks this context for a frame when it ends.
    Background(&'a egui::Context),
    /// On the calling thread: for cheap work, and for still frames, which must be complete.
    Blocking,
}

impl<'a> Schedule<'a> {
    pub fn blocking_if(is_blocking: bool, ctx: &'a egui::Context) -> Self {
        if is_blocking { Self::Blocking } else { Self::Background(ctx) }
    }
}

/// Computes a `T` in the background. Dropping a task cancels its work.
///
/// Work that runs once, such as a save, uses [`start`](Self::start) and [`take`](Self::take). A value that follows
/// a changing input uses that input as the key `K`, and calls [`poll`](Self::poll) and [`request`](Self::request) in
/// every frame. The latest request wins, and the previous value stays until the next is ready. Only one thread
/// runs at a time, so dragging a slider cannot pile up work.
pub(super) struct Task<T, K = ()> {
    finished: Option<(K, T)>,
    /// The thread's result is `None` if the work stopped early because it was cancelled.
    running: Option<(K, WorkerThread<Option<T>>)>,
    /// The key whose work panicked. It is not tried again until another key has been requested.
    failed: Option<K>,
}

impl<T, K> Default for Task<T, K> {
    fn default() -> Self {
        Self { finished: None, running: None, failed: None }
    }
}

impl<T: Send + 'static> Task<T> {
    pub fn start(ctx: &egui::Context, work: impl FnOnce(&Progress) -> T + Send + 'static) -> Self {
        let thread = WorkerThread::spawn(ctx, |progress| Some(work(progress)));
        Self { running: Some(((), thread)), ..Self::default() }
    }

    /// Returns the result once, after the work has ended.
    pub fn take(&mut self) -> Option<Result<T, TaskFailed>> {
        self.poll().map(|_| self.finished.take().map(|((), value)| value)).transpose()
    }
}

impl<T: Send + 'static, E: ToString + Send + 'static> Task<Result<T, E>> {
    /// Like [`take`](Self::take), but turns the work's error or a panic into a message.
    pub fn take_outcome(&mut self) -> Option<Result<T, String>> {
        let result = self.take()?.map_err(|failed| failed.to_string());
        Some(result.and_then(|result| result.map_err(|error| error.to_string())))
    }
}

impl<T: Send + 'static, K: Clone + PartialEq + Send + 'static> Task<T, K> {
    /// The last finished value and its key, which may be older than the latest request.
    pub fn finished(&self) -> Option<&(K, T)> {
        self.finished.as_ref()
    }

    /// The last finished value, whatever its key.
    pub fn value(&self) -> Option<&T> {
        self.finished().map(|(_, value)| value)
    }

    pub fn value_mut(&mut self) -> Option<&mut T> {
        self.finished.as_mut().map(|(_, value)| value)
    }

    /// The last finished value, if it was computed for `key`.
    pub fn value_for(&self, key: &K) -> Option<&T> {
        self.finished().filter(|(finished, _)| finished == key).map(|(_, value)| value)
    }

    /// The key of the work that started last, unless its value has been discarded.
    pub fn last_key(&self) -> Option<&K> {
        let running = self.running.as_ref().map(|(key, _)| key);
        running.or(self.failed.as_ref()).or(self.finished().map(|(key, _)| key))
    }

    pub fn is_running(&self) -> bool {
        self.running.is_some()
    }

    pub fn has_failed(&self) -> bool {
        self.failed.is_some()
    }

    /// How much of the running work is done, from 0 to 1.
    pub fn progress(&self) -> f32 {
        self.running.as_ref().map_or(0.0, |(_, thread)| thread.progress.fraction())
    }

    /// Asks the running work to stop. Work that finishes regardless still delivers its value.
    pub fn cancel(&mut self) {
        self.failed = None;
        if let Some((_, thread)) = &self.running {
            thread.progress.cancel();
        }
    }

    /// Cancels the running work and waits for it to end, so that it leaves no half-written file.
    pub fn stop(&mut self) {
        self.cancel();
        if let Some((_, thread)) = self.running.take() {
            thread.wait();
        }
    }

    /// Drops the finished value if it must no longer be shown.
    pub fn discard_if(&mut self, is_stale: impl FnOnce(&K, &T) -> bool) {
        self.finished.take_if(|(key, value)| is_stale(key, value));
    }

    /// Collects work that has ended. Returns whether there is a new value. A failure is returned only once.
    pub fn poll(&mut self) -> Result<bool, TaskFailed> {
        let result = self.running.as_ref().and_then(|(_, thread)| thread.try_take());
        let Some(result) = result else { return Ok(false) };
        let key = self.running.take().map(|(key, _)| key);
        let value = result.inspect_err(|_| self.failed = key.clone())?;
        let is_new = value.is_some();
        self.finished = key.zip(value).or(self.finished.take());
        Ok(is_new)
    }

    /// Asks for the value of `key`, and cancels work on any other key. Returns whether it computed a value on
    /// this thread.
    ///
    /// `prepare` runs only when work starts: it gets the previous value, and clones whatever the work needs.
    /// The work returns `None` if it stops early because it was cancelled.
    pub fn request<W>(
        &mut self,
        schedule: Schedule<'_>,
        key: K,
        prepare: impl FnOnce(Option<&T>) -> W,
    ) -> bool
    where
        W: FnOnce(K, &Progress) -> Option<T> + Send + 'static,
    {
        if self.last_key() != Some(&key) {
            self.cancel();
        }
        match schedule {
            _ if self.has_failed() || self.value_for(&key).is_some() => false,
            Schedule::Background(_) if self.is_running() => false,
            Schedule::Background(ctx) => {
                let (work, input) = (prepare(self.value()), key.clone());
                self.running =
                    Some((key, WorkerThread::spawn(ctx, |progress| work(input, progress))));
                false
            }
            Schedule::Blocking => {
                let value = prepare(self.value())(key.clone(), &Progress::default());
                self.finished = value.map(|value| (key, value));
                true
            }
        }
    }

    /// [`poll`](Self::poll) and then [`request`](Self::request), for a caller that does not report failures.
    /// Returns whether there is a new value.
    pub fn update<W>(
        &mut self,
        schedule: Schedule<'_>,
        key: K,
        prepare: impl FnOnce(Option<&T>) -> W,
    ) -> bool
    where
        W: FnOnce(K, &Progress) -> Option<T> + Send + 'static,
    {
        // `|`, not `||`: the request must be made even if there is a new value.
        self.poll().unwrap_or(false) | self.request(schedule, key, prepare)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn wait(task: &mut Task<u8, u8>) -> Result<(), TaskFailed> {
        while task.is_running() {
            std::thread::yield_now();
            task.poll()?;
        }
        Ok(())
    }

    #[test]
    fn a_new_request_cancels_the_running_work_and_keeps_the_old_value_until_it_is_ready() {
        let (ctx, mut task) = (egui::Context::default(), Task::default());
        let background = Schedule::Background(&ctx);
        assert!(task.request(Schedule::Blocking, 1, |_| |key, _| Some(10 * key)));
        task.request(background, 2, |_| {
            |_, progress| {
                while !progress.is_cancelled() {
                    std::thread::yield_now();
                }
                None
            }
        });
        for expected in [(1, 10), (3, 30)] {
            task.request(background, 3, |_| |key, _| Some(10 * key));
            wait(&mut task).unwrap();
            assert_eq!(task.finished(), Some(&expected));
        }
    }

    #[test]
    fn a_panic_is_reported_once_and_its_key_is_not_tried_again() {
        let (ctx, mut task) = (egui::Context::default(), Task::default());
        for (key, fails) in [(0, true), (0, false), (2, false), (0, true)] {
            task.request(Schedule::Background(&ctx), key, |_| |key, _| Some(10 / key));
            assert_eq!(wait(&mut task).is_err(), fails);
        }
        assert_eq!(task.finished(), Some(&(2, 5)));
    }
}
