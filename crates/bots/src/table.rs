//! The transposition table: what a search has learnt about each position, in bounded memory.

use alloc::{vec, vec::Vec};

const SMALLEST_BUCKETS: usize = 256;
const GROWTH: usize = 4;

#[derive(Clone, Copy, Default)]
pub struct Entry {
    /// Zero in an empty slot.
    pub key: u64,
    pub lower: i16,
    pub upper: i16,
    /// The move to try first, for a search that keeps one.
    pub best: u16,
    /// How costly it was to find. The cheapest entry is evicted first.
    pub work: u8,
}

/// One cache line.
#[derive(Clone, Copy, Default)]
#[repr(align(64))]
struct Bucket([Entry; 4]);

/// Starts small, so that an easy position does not pay for clearing a large table.
pub struct Table {
    buckets: Vec<Bucket>,
    most_buckets: usize,
    filled: usize,
}

impl Table {
    /// All the sizes that the table grows through fit in `bytes` together, as Wasm never returns memory.
    pub fn new(bytes: usize) -> Self {
        let most_buckets = (bytes / size_of::<Bucket>() / GROWTH * (GROWTH - 1)).max(1);
        let mut buckets = most_buckets;
        while buckets / GROWTH >= SMALLEST_BUCKETS {
            buckets /= GROWTH;
        }
        Self { buckets: vec![Bucket::default(); buckets], most_buckets, filled: 0 }
    }

    pub fn get(&self, key: u64) -> Option<Entry> {
        self.buckets[self.index(key)].0.iter().find(|entry| entry.key == key).copied()
    }

    pub fn put(&mut self, entry: Entry) {
        self.place(entry);
        if self.filled > 2 * self.buckets.len() && self.buckets.len() <= self.most_buckets / GROWTH {
            self.grow();
        }
    }

    fn index(&self, key: u64) -> usize {
        (((key >> 32) * self.buckets.len() as u64) >> 32) as usize
    }

    fn place(&mut self, entry: Entry) {
        let index = self.index(entry.key);
        let slots = &mut self.buckets[index].0;
        let mut victim = 0;
        for (at, slot) in slots.iter().enumerate() {
            if slot.key == entry.key || slot.key == 0 {
                self.filled += usize::from(slot.key == 0);
                victim = at;
                break;
            }
            if slot.work < slots[victim].work {
                victim = at;
            }
        }
        slots[victim] = entry;
    }

    fn grow(&mut self) {
        let size = self.buckets.len() * GROWTH;
        let mut larger = Vec::new();
        if larger.try_reserve_exact(size).is_err() {
            // A machine with less memory than the budget names gets a slower search, not a crash.
            self.most_buckets = self.buckets.len();
            return;
        }
        larger.resize(size, Bucket::default());
        self.filled = 0;
        for bucket in core::mem::replace(&mut self.buckets, larger) {
            for entry in bucket.0.into_iter().filter(|entry| entry.key != 0) {
                self.place(entry);
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::chance::mix;

    #[test]
    fn a_table_grows_within_its_budget_and_keeps_what_was_costly() {
        const BYTES: usize = 1 << 20;
        let mut table = Table::new(BYTES);
        let mut sizes = vec![size_of_val(&table.buckets[..])];
        table.put(Entry { key: mix(1), lower: 7, work: 1, ..Entry::default() });
        for number in 2..200_000 {
            table.put(Entry { key: mix(number), ..Entry::default() });
            sizes.push(size_of_val(&table.buckets[..]));
        }
        sizes.dedup();
        assert!(sizes.len() > 1 && (BYTES / 2..=BYTES).contains(&sizes.iter().sum()), "{sizes:?}");
        assert_eq!(table.get(mix(1)).map(|entry| entry.lower), Some(7));
        assert!(table.get(mix(200_000)).is_none());
    }
}
