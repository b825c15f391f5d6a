//! A table that gives equal values one index, and that threads share.

use std::borrow::Borrow;
use std::hash::{BuildHasher, Hash};
use std::sync::atomic::{AtomicU32, Ordering};
use std::sync::{Mutex, PoisonError};

use hashbrown::HashTable;
use rustc_hash::FxBuildHasher;

const SHARDS: usize = 16;
const RECENT: usize = 512;

pub(super) struct Interner<T> {
    /// Append-only, so reading takes no lock.
    values: boxcar::Vec<T>,
    shards: [Shard; SHARDS],
    /// The index last asked for with each hash. Programs repeat their constants, and a hit takes no lock.
    recent: Box<[AtomicU32]>,
}

/// Hashes and indices. Aligned so that threads on different shards share no cache line.
#[derive(Default)]
#[repr(align(64))]
struct Shard(Mutex<HashTable<(u32, u32)>>);

impl<T> Default for Interner<T> {
    fn default() -> Self {
        Self { values: boxcar::Vec::new(), shards: Default::default(), recent: (0..RECENT).map(|_| 0.into()).collect() }
    }
}

impl<T> Interner<T> {
    #[inline]
    pub(super) fn get(&self, index: usize) -> &T {
        &self.values[index]
    }

    pub(super) fn values(&self) -> impl Iterator<Item = &T> {
        self.values.iter().map(|(_, value)| value)
    }

    /// The index of the value equal to `key`. Only a new key is turned into an owned value.
    pub(super) fn intern<Q: Hash + Eq + ?Sized, K: Borrow<Q> + Into<T>>(&self, key: K) -> usize
    where
        T: Borrow<Q>,
    {
        let full = FxBuildHasher.hash_one(key.borrow());
        let recent = &self.recent[(full >> 40) as usize % RECENT];
        let guess = recent.load(Ordering::Acquire) as usize;
        if self.values.get(guess).is_some_and(|value| value.borrow() == key.borrow()) {
            return guess;
        }
        let (hash, shard) = (full as u32, &self.shards[(full >> 32) as usize % SHARDS]);
        let spread = |hash: u32| u64::from(hash) << 32 | u64::from(hash);
        let mut table = shard.0.lock().unwrap_or_else(PoisonError::into_inner);
        let same = |&(other, index): &(u32, u32)| other == hash && self.get(index as usize).borrow() == key.borrow();
        if let Some(&(_, index)) = table.find(spread(hash), same) {
            recent.store(index, Ordering::Release);
            return index as usize;
        }
        let index = self.values.push(key.into());
        table.insert_unique(spread(hash), (hash, index as u32), |&(hash, _)| spread(hash));
        index
    }
}
