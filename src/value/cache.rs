//! A bounded cache that threads share.

use std::hash::{BuildHasher, Hash};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use rustc_hash::{FxBuildHasher, FxHashMap};

/// A cache has at most this many shards, each with a lock of its own, so that threads seldom want the same lock.
const MAX_SHARDS: usize = 16;
/// A smaller shard would too often drop an entry that is in use.
const MIN_SHARD_ENTRIES: usize = 128;

/// The young generation, then the old.
type Generations<K, T> = [FxHashMap<K, Arc<T>>; 2];

/// The alignment keeps two shards' locks out of one line of the processor's cache.
#[repr(align(128))]
struct Shard<K, T>(Mutex<Generations<K, T>>);

/// A thread-safe cache that approximates LRU with two generations in each shard. When the young generation is full,
/// the old one is dropped. An entry that is read from the old generation moves to the young, so entries in use stay.
pub(crate) struct Cache<K, T> {
    shards: Vec<Shard<K, T>>,
    generation_size: usize,
}

impl<K: Copy + Eq + Hash, T> Cache<K, T> {
    pub fn new(max_entries: usize) -> Self {
        let count = (max_entries / MIN_SHARD_ENTRIES).clamp(1, MAX_SHARDS);
        let shards = (0..count).map(|_| Shard(Mutex::default())).collect();
        Self { shards, generation_size: max_entries / count / 2 }
    }

    fn lock_shard_of(&self, key: K) -> MutexGuard<'_, Generations<K, T>> {
        // The maps use the hash's lowest and highest bits, so the shard comes from 16 in the middle.
        let bits = usize::from((FxBuildHasher.hash_one(key) >> 32) as u16);
        let Shard(generations) = &self.shards[(bits * self.shards.len()) >> 16];
        generations.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn get(&self, key: K) -> Option<Arc<T>> {
        let mut generations = self.lock_shard_of(key);
        if let Some(value) = generations[0].get(&key) {
            return Some(Arc::clone(value));
        }
        let value = generations[1].remove(&key)?;
        drop(generations);
        Some(self.insert(key, value))
    }

    pub fn insert(&self, key: K, value: Arc<T>) -> Arc<T> {
        let mut generations = self.lock_shard_of(key);
        if generations[0].len() >= self.generation_size {
            generations.swap(0, 1);
            generations[0].clear();
        }
        generations[0].insert(key, Arc::clone(&value));
        value
    }

    /// Reads something from a value that has been used lately, which is quicker than taking the value. `read` runs
    /// under a lock of the cache.
    pub fn read_recent<U>(&self, key: K, read: impl FnOnce(&T) -> U) -> Option<U> {
        self.lock_shard_of(key)[0].get(&key).map(|value| read(value))
    }

    /// Returns the cached value, or makes and caches it. No lock is held while `make` runs, so `make` may use
    /// the cache too, and two threads may both make the value.
    pub fn get_or_make(&self, key: K, make: impl FnOnce() -> T) -> Arc<T> {
        self.get(key).unwrap_or_else(|| self.insert(key, Arc::new(make())))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_full_cache_keeps_within_its_limit_and_keeps_the_entry_in_use() {
        let cache = Cache::new(2000);
        cache.insert(0, Arc::new("in use"));
        for key in 1..20_000_u32 {
            cache.get_or_make(key, || "read once");
            assert_eq!(cache.get(0).as_deref(), Some(&"in use"));
        }
        let held =
            |shard: &Shard<_, _>| shard.0.lock().unwrap().iter().map(FxHashMap::len).sum::<usize>();
        assert!((1000..=2000).contains(&cache.shards.iter().map(held).sum::<usize>()));
    }
}
