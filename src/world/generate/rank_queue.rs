//! A priority queue for items that were sorted in advance. It is several times faster than a binary heap.

/// A set of ranks, from which the lowest is taken first.
pub(super) struct RankQueue {
    /// One bit for each rank.
    ranks: Vec<u64>,
    /// One bit for each word of `ranks` that is not zero.
    words_in_use: Vec<u64>,
}

impl RankQueue {
    /// An empty queue for the ranks below `count`.
    pub fn new(count: usize) -> Self {
        Self { ranks: vec![0; count.div_ceil(64)], words_in_use: vec![0; count.div_ceil(64 * 64)] }
    }

    pub fn push(&mut self, rank: usize) {
        let word = rank / 64;
        self.ranks[word] |= 1 << (rank % 64);
        self.words_in_use[word / 64] |= 1 << (word % 64);
    }

    pub fn pop_lowest(&mut self) -> Option<usize> {
        let group = self.words_in_use.iter().position(|&bits| bits != 0)?;
        let word = 64 * group + self.words_in_use[group].trailing_zeros() as usize;
        let bit = self.ranks[word].trailing_zeros() as usize;
        self.ranks[word] &= !(1 << bit);
        self.words_in_use[group] &= !(u64::from(self.ranks[word] == 0) << (word % 64));
        Some(64 * word + bit)
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;

    #[test]
    fn ranks_come_out_as_they_do_from_a_sorted_set() {
        const COUNT: usize = 10_007;
        let (mut queue, mut set) = (RankQueue::new(COUNT), BTreeSet::new());
        for step in 0..2 * COUNT {
            if step < COUNT {
                queue.push(step * 4321 % COUNT);
                set.insert(step * 4321 % COUNT);
            }
            if step % 3 == 0 || step >= COUNT {
                assert_eq!(queue.pop_lowest(), set.pop_first());
            }
        }
    }
}
