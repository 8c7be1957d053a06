//! A value that is worked out in the background for whatever was last asked for.

use super::job::Job;
use crate::io::progress::Progress;

/// There is never more than one job, so a run of requests does not pile up.
pub(crate) struct Latest<K, T> {
    made: Option<(K, T)>,
    job: Option<Job<Option<T>>>,
    asked: Option<K>,
}

impl<K, T> Default for Latest<K, T> {
    fn default() -> Self {
        Self { made: None, job: None, asked: None }
    }
}

impl<K: PartialEq, T: Send + 'static> Latest<K, T> {
    /// The last that was finished, and what for.
    pub fn get(&self) -> Option<&(K, T)> {
        self.made.as_ref()
    }

    /// Whether the work that was last asked for has panicked.
    pub fn has_failed(&self) -> bool {
        self.job.is_none() && self.asked.is_some()
    }

    /// Asks for the value of a key. The work gives `None` if it gave up on being cancelled. Returns whether a value has just come.
    pub fn update<W>(
        &mut self,
        ctx: &egui::Context,
        key: K,
        is_blocking: bool,
        work: impl FnOnce() -> W,
    ) -> bool
    where
        W: FnOnce(&Progress) -> Option<T> + Send + 'static,
    {
        let mut is_fresh = false;
        // Work that has failed stays asked for, so it is not tried again.
        if let Some(Ok(value)) = Job::take_finished(&mut self.job)
            && let Some(made) = self.asked.take().zip(value)
        {
            (self.made, is_fresh) = (Some(made), true);
        }
        if self.asked.as_ref() == Some(&key) {
            return is_fresh;
        }
        if let Some(job) = &self.job {
            job.progress().cancel();
        }
        match &self.job {
            _ if self.made.as_ref().is_some_and(|(made, _)| *made == key) => {}
            _ if is_blocking => {
                self.made = work()(&Progress::default()).map(|value| (key, value));
                return true;
            }
            Some(_) => {}
            None => (self.job, self.asked) = (Some(Job::start(ctx, work())), Some(key)),
        }
        is_fresh
    }
}
