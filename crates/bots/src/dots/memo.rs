//! The Dots search's transposition table. A long solve is as quick as its table is roomy, so an entry takes
//! only eight bytes:
//!
//! ```text
//! | 40 low bits of the key | lower bound: 10 | upper bound: 10 | work: 4 |
//! ```
//!
//! The key's high bits pick the bucket. A bound is kept as the squares that one player is sure of.

use alloc::{vec, vec::Vec};

use crate::Budget;

const SLOTS: usize = 8;
const SMALLEST_BUCKETS: usize = 128;
const GROWTH: usize = 16;
const DATA_BITS: u32 = 24;
const BOUND_MASK: u64 = (1 << 10) - 1;
const MOST_WORK: u64 = 15;
/// A search fills about a slot in five nodes, so more memory than this would only be slower to reach.
const BYTES_PER_NODE: u64 = 4;
const ALWAYS_USEFUL_BYTES: u64 = 16 << 20;

const _: () = assert!(dots_rules::MAX_SQUARES as u64 <= BOUND_MASK);

/// What is known of a graph's value.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Bounds {
    pub lower: i32,
    pub upper: i32,
}

/// One cache line, with the newest entry first.
#[derive(Clone, Copy, Default)]
#[repr(align(64))]
struct Bucket([u64; SLOTS]);

/// Starts small, so that an easy position does not pay for clearing a large table.
pub struct Memo {
    buckets: Vec<Bucket>,
    most_buckets: usize,
    /// Every entry so far with its whole key, to place it anew. Not kept once the table has its full size.
    journal: Vec<(u64, u64)>,
}

impl Memo {
    /// All the sizes that it grows through fit in the budget together, as Wasm never returns memory.
    pub fn new(budget: Budget) -> Self {
        let useful = budget.nodes.saturating_mul(BYTES_PER_NODE).max(ALWAYS_USEFUL_BYTES);
        let bytes = useful.min(budget.table_bytes as u64) as usize;
        // Each smaller size has a journal as large as itself.
        let most_buckets = (bytes / size_of::<Bucket>() / (GROWTH + 1) * (GROWTH - 1)).max(1);
        let mut buckets = most_buckets;
        while buckets / GROWTH >= SMALLEST_BUCKETS {
            buckets /= GROWTH;
        }
        Self { buckets: vec![Bucket::default(); buckets], most_buckets, journal: Vec::new() }
    }

    /// Whether it fits in a processor's nearer caches.
    pub fn is_small(&self) -> bool {
        size_of_val(&self.buckets[..]) <= 2 << 20
    }

    /// Reads these keys' buckets in one go, so that the processor waits for all of them at once.
    pub fn warm(&self, keys: impl Iterator<Item = u64>) {
        core::hint::black_box(keys.fold(0, |bits, key| bits ^ self.buckets[self.index(key)].0[0]));
    }

    /// For a graph of this many squares.
    #[inline(always)]
    pub fn get(&self, key: u64, squares: i32) -> Bounds {
        let slots = &self.buckets[self.index(key)].0;
        let entry = slots.iter().fold(0, |found, &slot| if is_of(slot, key) { found | slot } else { found });
        let margin = |shift: u32| 2 * (entry >> shift & BOUND_MASK) as i32 - squares;
        Bounds { lower: margin(14), upper: -margin(4) }
    }

    /// `nodes` says how costly the bounds were to find. Cheap and old entries are evicted first.
    pub fn put(&mut self, key: u64, squares: i32, bounds: Bounds, nodes: u64) {
        let closed = |margin: i32| ((squares + margin) / 2) as u64 & BOUND_MASK;
        let work = u64::from((nodes + 1).ilog2()).min(MOST_WORK);
        let entry = key << DATA_BITS | closed(bounds.lower) << 14 | closed(-bounds.upper) << 4 | work;
        self.place(key, entry);
        if self.buckets.len() <= self.most_buckets / GROWTH {
            let room = self.buckets.len() * SLOTS / 2;
            self.journal.reserve_exact(room - self.journal.len());
            self.journal.push((key, entry));
            if self.journal.len() == room {
                self.grow();
            }
        }
    }

    fn index(&self, key: u64) -> usize {
        (((key >> 32) * self.buckets.len() as u64) >> 32) as usize
    }

    #[inline(never)]
    fn place(&mut self, key: u64, entry: u64) {
        let index = self.index(key);
        let slots = &mut self.buckets[index].0;
        let worth = |at: usize| match slots[at] {
            slot if is_of(slot, key) => 0,
            0 => 1,
            slot => 2 + 2 * (slot & MOST_WORK) as usize + SLOTS - at,
        };
        let victim = (0..SLOTS).fold(usize::MAX, |least, at| least.min(worth(at) * SLOTS + at)) % SLOTS;
        for at in (1..SLOTS).rev() {
            slots[at] = if at <= victim { slots[at - 1] } else { slots[at] };
        }
        slots[0] = entry;
    }

    fn grow(&mut self) {
        let size = self.buckets.len() * GROWTH;
        let mut larger = Vec::new();
        if larger.try_reserve_exact(size).is_err() {
            // A machine with less memory than the budget names gets a slower search, not a crash.
            self.most_buckets = self.buckets.len();
            return;
        }
        #[cfg(target_os = "linux")]
        ask_for_huge_pages(larger.spare_capacity_mut());
        larger.resize(size, Bucket::default());
        self.buckets = larger;
        for at in 0..self.journal.len() {
            let (key, entry) = self.journal[at];
            self.place(key, entry);
        }
    }
}

/// With small pages, finding a bucket's page takes longer than reading it. The system is free to refuse.
#[cfg(target_os = "linux")]
#[expect(unsafe_code, reason = "no safe wrapper advises on memory that the allocator gave")]
fn ask_for_huge_pages<T>(memory: &mut [T]) {
    use rustix::mm::{Advice, madvise};
    const HUGE_PAGE: usize = 2 << 20;
    let start = memory.as_mut_ptr().cast::<u8>();
    let skipped = start.align_offset(HUGE_PAGE);
    let length = size_of_val(memory).saturating_sub(skipped) / HUGE_PAGE * HUGE_PAGE;
    if length > 0 {
        // SAFETY: the range lies within `memory`, and this advice changes no byte of it.
        let _ = unsafe { madvise(start.wrapping_add(skipped).cast(), length, Advice::LinuxHugepage) };
    }
}

fn is_of(entry: u64, key: u64) -> bool {
    (entry ^ key << DATA_BITS) >> DATA_BITS == 0
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::chance::mix;

    #[test]
    fn bounds_come_back_on_any_board() {
        let mut memo = Memo::new(Budget::DEFAULT);
        assert_eq!(memo.get(mix(1), 9), Bounds { lower: -9, upper: 9 });
        for (squares, lower, upper) in [(9, -3, 5), (9, 9, 9), (4, 0, 0), (961, -961, -841), (961, 959, 961)]
        {
            memo.put(mix(1), squares, Bounds { lower, upper }, u64::MAX / 2);
            assert_eq!(memo.get(mix(1), squares), Bounds { lower, upper });
        }
    }

    #[test]
    fn it_grows_within_its_budget_and_keeps_what_was_costly_or_is_new() {
        const BYTES: usize = 4 << 20;
        const LAST: u64 = 1_000_000;
        let bounds = Bounds { lower: 1, upper: 3 };
        let mut memo = Memo::new(Budget { nodes: u64::MAX, table_bytes: BYTES });
        let mut sizes = Vec::new();
        for number in 1..=LAST {
            memo.put(mix(number), 9, bounds, if number == 1 { 1_000 } else { 1 });
            sizes.extend(Some(size_of_val(&memo.buckets[..])).filter(|size| sizes.last() != Some(size)));
        }
        let used = sizes.iter().sum::<usize>() + memo.journal.capacity() * size_of::<(u64, u64)>();
        assert!(sizes.len() > 2 && (BYTES * 7 / 8..=BYTES).contains(&used), "{sizes:?}");
        assert_eq!([1, 2, LAST].map(|number| memo.get(mix(number), 9) == bounds), [true, false, true]);
    }
}
