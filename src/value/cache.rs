//! A bounded cache that threads share.

use std::hash::Hash;
use std::sync::{Arc, Mutex, PoisonError};

use rustc_hash::FxHashMap;

/// A thread-safe cache that approximates LRU with two generations. When the young generation is full, the old
/// one is dropped. An entry that is read from the old generation moves to the young, so entries in use stay.
pub(crate) struct Cache<K, T> {
    /// The young generation, then the old.
    generations: Mutex<[FxHashMap<K, Arc<T>>; 2]>,
    generation_size: usize,
}

impl<K: Copy + Eq + Hash, T> Cache<K, T> {
    pub fn new(max_entries: usize) -> Self {
        Self { generations: Mutex::default(), generation_size: max_entries / 2 }
    }

    pub fn get(&self, key: K) -> Option<Arc<T>> {
        let mut generations = self.generations.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(value) = generations[0].get(&key) {
            return Some(Arc::clone(value));
        }
        let value = generations[1].remove(&key)?;
        drop(generations);
        Some(self.insert(key, value))
    }

    pub fn insert(&self, key: K, value: Arc<T>) -> Arc<T> {
        let mut generations = self.generations.lock().unwrap_or_else(PoisonError::into_inner);
        if generations[0].len() >= self.generation_size {
            generations.swap(0, 1);
            generations[0].clear();
        }
        generations[0].insert(key, Arc::clone(&value));
        value
    }

    /// Reads something from a value that has been used lately, which is quicker than taking the value. `read` runs
    /// under the cache's lock.
    pub fn read_recent<U>(&self, key: K, read: impl FnOnce(&T) -> U) -> Option<U> {
        let generations = self.generations.lock().unwrap_or_else(PoisonError::into_inner);
        generations[0].get(&key).map(|value| read(value))
    }

    /// Returns the cached value, or makes and caches it. No lock is held while `make` runs, so `make` may use
    /// the cache too, and two threads may both make the value.
    pub fn get_or_make(&self, key: K, make: impl FnOnce() -> T) -> Arc<T> {
        self.get(key).unwrap_or_else(|| self.insert(key, Arc::new(make())))
    }
}
