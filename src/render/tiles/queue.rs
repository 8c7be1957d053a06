//! Work for the tiles' own threads, most urgent first. Each frame replaces what has not been started, so they
//! turn to a new view at once. On rayon's pool, a long flight's tiles would keep a new world or a solid waiting.

use std::collections::{HashSet, VecDeque};
use std::hash::Hash;
use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::sync::mpsc::{Receiver, Sender, channel};
use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};

/// More would outrun the copying to the GPU.
const MOST_WORKERS: usize = 8;
/// While frames follow each other, each takes only a few pieces. The workers then stay within this many of them.
const MOST_AHEAD: usize = 40;

pub(super) type Work<V> = Box<dyn FnOnce() -> V + Send>;

struct State<K, V> {
    waiting: VecDeque<(K, Work<V>)>,
    /// Started, and not yet taken.
    started: HashSet<K>,
    /// How many workers are at work, and how many may be.
    running: usize,
    most_running: usize,
    most_started: usize,
    /// Called once there is no work left.
    on_idle: Option<Box<dyn FnOnce() + Send>>,
    is_closed: bool,
}

impl<K, V> State<K, V> {
    fn tell_if_idle(&mut self) {
        if let Some(on_idle) =
            self.on_idle.take_if(|_| self.running == 0 && self.waiting.is_empty())
        {
            on_idle();
        }
    }
}

struct Shared<K, V> {
    state: Mutex<State<K, V>>,
    has_news: Condvar,
}

impl<K, V> Shared<K, V> {
    fn lock(&self) -> MutexGuard<'_, State<K, V>> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl<K: Copy + Eq + Hash, V> Shared<K, V> {
    /// Waits for a piece of work, unless the queue has gone.
    fn next(&self) -> Option<(K, Work<V>)> {
        let is_idle = |state: &mut State<K, V>| {
            (state.waiting.is_empty()
                || state.running >= state.most_running
                || state.started.len() >= state.most_started)
                && !state.is_closed
        };
        let mut state = self.has_news.wait_while(self.lock(), is_idle).ok()?;
        let (key, work) = state.waiting.pop_front()?;
        state.started.insert(key);
        state.running += 1;
        Some((key, work))
    }

    fn work(&self, done: &Sender<(K, std::thread::Result<V>)>) {
        while let Some((key, work)) = self.next()
            && done.send((key, catch_unwind(AssertUnwindSafe(work)))).is_ok()
        {
            let mut state = self.lock();
            state.running -= 1;
            state.tell_if_idle();
        }
    }
}

pub(super) struct WorkQueue<K, V> {
    shared: Arc<Shared<K, V>>,
    done: Receiver<(K, std::thread::Result<V>)>,
}

impl<K: Copy + Eq + Hash + Send + 'static, V: Send + 'static> WorkQueue<K, V> {
    pub fn new() -> Self {
        let state = State {
            waiting: VecDeque::new(),
            started: HashSet::new(),
            running: 0,
            most_running: 0,
            most_started: 0,
            on_idle: None,
            is_closed: false,
        };
        let shared = Arc::new(Shared { state: Mutex::new(state), has_news: Condvar::new() });
        let (sender, done) = channel();
        for _ in 0..rayon::current_num_threads().min(MOST_WORKERS) {
            let (shared, sender) = (Arc::clone(&shared), sender.clone());
            std::thread::spawn(move || shared.work(&sender));
        }
        Self { shared, done }
    }

    pub fn replace(&self, mut work: VecDeque<(K, Work<V>)>) {
        let mut state = self.shared.lock();
        work.retain(|(key, _)| !state.started.contains(key));
        state.waiting = work;
    }

    /// Starts the workers on what is waiting. They would hold up a frame, so this comes after it, and while more
    /// frames are to come they leave one core alone.
    pub fn wake(&self, is_moving: bool) {
        let mut state = self.shared.lock();
        state.most_running = (rayon::current_num_threads() - usize::from(is_moving)).max(1);
        state.most_started = if is_moving { MOST_AHEAD } else { usize::MAX };
        if !state.waiting.is_empty() {
            self.shared.has_news.notify_all();
        }
    }

    pub fn when_idle(&self, on_idle: impl FnOnce() + Send + 'static) {
        let mut state = self.shared.lock();
        state.on_idle = Some(Box::new(on_idle));
        state.tell_if_idle();
    }

    fn is_busy(&self) -> bool {
        let state = self.shared.lock();
        !state.waiting.is_empty() || !state.started.is_empty()
    }

    /// A finished piece. With `wait`, it is `None` only when there is no work left.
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
        self.shared.has_news.notify_all();
    }
}
