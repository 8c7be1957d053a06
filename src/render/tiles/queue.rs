//! A work queue for the tile threads, with the most urgent job first. Each frame replaces the jobs that have not
//! started, so the workers turn to a new view at once. It has its own threads because on rayon's pool the
//! many tiles that a moving camera asks for would delay generating a world or building a solid.

use std::collections::{HashSet, VecDeque};
use std::hash::Hash;
use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::sync::mpsc::{Receiver, Sender, channel};
use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};

/// More workers would finish tiles faster than they can be uploaded.
const MAX_WORKERS: usize = 8;
/// The most jobs that may be running or awaiting upload while the view moves, when frames upload few tiles.
const MAX_JOBS_AHEAD: usize = 40;

pub(super) type BoxedJob<V> = Box<dyn FnOnce() -> V + Send>;

struct QueueState<K, V> {
    waiting: VecDeque<(K, BoxedJob<V>)>,
    /// The jobs that have started and whose results have not been taken.
    started: HashSet<K>,
    /// The number of workers that are running a job.
    running: usize,
    /// Only the first this many workers take jobs. They are always the same ones, because an allocator keeps the memory
    /// that a thread has freed for that thread, and workers that took turns would each come to hold a whole cache's worth.
    active_workers: usize,
    max_started: usize,
    /// Called once there is no work left.
    on_idle: Option<Box<dyn FnOnce() + Send>>,
    is_closed: bool,
}

impl<K, V> QueueState<K, V> {
    fn notify_if_idle(&mut self) {
        if let Some(on_idle) =
            self.on_idle.take_if(|_| self.running == 0 && self.waiting.is_empty())
        {
            on_idle();
        }
    }
}

struct SharedQueue<K, V> {
    state: Mutex<QueueState<K, V>>,
    changed: Condvar,
}

impl<K, V> SharedQueue<K, V> {
    fn lock(&self) -> MutexGuard<'_, QueueState<K, V>> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl<K: Copy + Eq + Hash, V> SharedQueue<K, V> {
    /// Waits for a job. Returns `None` once the queue is closed.
    fn next_job(&self, worker: usize) -> Option<(K, BoxedJob<V>)> {
        let must_wait = |state: &mut QueueState<K, V>| {
            (state.waiting.is_empty()
                || worker >= state.active_workers
                || state.started.len() >= state.max_started)
                && !state.is_closed
        };
        let mut state = self.changed.wait_while(self.lock(), must_wait).ok()?;
        let (key, job) = state.waiting.pop_front()?;
        state.started.insert(key);
        state.running += 1;
        Some((key, job))
    }

    /// Works until the queue is dropped. The loop's condition runs a job and sends its result or panic to `done`.
    fn run_worker(&self, worker: usize, done: &Sender<(K, std::thread::Result<V>)>) {
        while let Some((key, job)) = self.next_job(worker)
            && done.send((key, catch_unwind(AssertUnwindSafe(job)))).is_ok()
        {
            let mut state = self.lock();
            state.running -= 1;
            state.notify_if_idle();
        }
    }
}

/// Worker threads and their jobs. A key `K` identifies each job, and `V` is its result.
pub(super) struct WorkQueue<K, V> {
    shared: Arc<SharedQueue<K, V>>,
    done: Receiver<(K, std::thread::Result<V>)>,
}

impl<K: Copy + Eq + Hash + Send + 'static, V: Send + 'static> WorkQueue<K, V> {
    pub fn new() -> Self {
        let state = QueueState {
            waiting: VecDeque::new(),
            started: HashSet::new(),
            running: 0,
            active_workers: 0,
            max_started: 0,
            on_idle: None,
            is_closed: false,
        };
        let shared = Arc::new(SharedQueue { state: Mutex::new(state), changed: Condvar::new() });
        let (sender, done) = channel();
        for worker in 0..rayon::current_num_threads().min(MAX_WORKERS) {
            let (shared, sender) = (Arc::clone(&shared), sender.clone());
            std::thread::spawn(move || shared.run_worker(worker, &sender));
        }
        Self { shared, done }
    }

    /// Replaces the waiting jobs, leaving out any that have already started.
    pub fn replace(&self, mut jobs: VecDeque<(K, BoxedJob<V>)>) {
        let mut state = self.shared.lock();
        jobs.retain(|(key, _)| !state.started.contains(key));
        state.waiting = jobs;
    }

    /// Starts the workers on the waiting jobs. Call it once the frame is submitted, so that they do not compete
    /// with drawing for the CPU. While the view moves they leave one core free.
    pub fn wake(&self, is_moving: bool) {
        let mut state = self.shared.lock();
        state.active_workers = (rayon::current_num_threads() - usize::from(is_moving)).max(1);
        state.max_started = if is_moving { MAX_JOBS_AHEAD } else { usize::MAX };
        if !state.waiting.is_empty() {
            self.shared.changed.notify_all();
        }
    }

    pub fn when_idle(&self, on_idle: impl FnOnce() + Send + 'static) {
        let mut state = self.shared.lock();
        state.on_idle = Some(Box::new(on_idle));
        state.notify_if_idle();
    }

    fn is_busy(&self) -> bool {
        let state = self.shared.lock();
        !state.waiting.is_empty() || !state.started.is_empty()
    }

    /// Returns a finished job, or resumes its panic. With `wait`, it returns `None` only when there is no work left.
    pub fn take(&self, wait: bool) -> Option<(K, V)> {
        let (key, value) = match wait && self.is_busy() {
            true => self.done.recv().ok()?,
            false => self.done.try_recv().ok()?,
        };
        self.shared.lock().started.remove(&key);
        Some((key, value.unwrap_or_else(|panic| resume_unwind(panic))))
    }
}

impl<K, V> Drop for WorkQueue<K, V> {
    fn drop(&mut self) {
        let mut state = self.shared.lock();
        (state.waiting, state.is_closed) = (VecDeque::new(), true);
        self.shared.changed.notify_all();
    }
}
