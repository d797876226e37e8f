//! A set of many short lists, kept end to end.

use std::hash::{BuildHasher, Hash};

use rustc_hash::FxBuildHasher;

/// A key's number, in order of arrival.
pub(super) type KeyId = u32;

/// In nodes: finding a key mostly misses the processor's caches.
pub(super) const PER_LOOKUP: u64 = 25;

const VACANT: KeyId = KeyId::MAX;

pub(super) struct Keys<T> {
    items: Vec<T>,
    /// Where each key begins in `items`, and then where the last one ends.
    starts: Vec<usize>,
    /// An open hash table, at most half full.
    slots: Vec<KeyId>,
}

impl<T: Copy + Eq + Hash> Keys<T> {
    pub fn new() -> Self {
        Self { items: Vec::new(), starts: vec![0], slots: vec![VACANT; 64] }
    }

    fn len(&self) -> usize {
        self.starts.len() - 1
    }

    pub fn get(&self, id: KeyId) -> &[T] {
        &self.items[self.starts[id as usize]..self.starts[id as usize + 1]]
    }

    /// The key's number, and whether it is new.
    pub fn insert(&mut self, key: &[T]) -> (KeyId, bool) {
        let slot = self.slot_of(key);
        if self.slots[slot] != VACANT {
            return (self.slots[slot], false);
        }
        let id = self.len() as KeyId;
        self.slots[slot] = id;
        self.items.extend_from_slice(key);
        self.starts.push(self.items.len());
        if self.len() * 2 > self.slots.len() {
            self.slots = vec![VACANT; self.slots.len() * 2];
            for id in 0..=id {
                let slot = self.slot_of(self.get(id));
                self.slots[slot] = id;
            }
        }
        (id, true)
    }

    /// The memory in use, with that which the table's next growth takes.
    /// It is reckoned as on 64 bits, so that a limit falls in the same place on every machine.
    pub fn bytes(&self) -> u64 {
        size_of_val(&*self.items) as u64 + 8 * self.starts.len() as u64 + 3 * size_of_val(&*self.slots) as u64
    }

    fn slot_of(&self, key: &[T]) -> usize {
        let mask = self.slots.len() - 1;
        let mut slot = FxBuildHasher.hash_one(key) as usize & mask;
        while self.slots[slot] != VACANT && self.get(self.slots[slot]) != key {
            slot = (slot + 1) & mask;
        }
        slot
    }
}
