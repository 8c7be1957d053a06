//! A two-dimensional bit set. Each row starts on a word boundary.

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct BitRows {
    size: [i32; 2],
    words_across: usize,
    words: Vec<u64>,
}

/// The bits of word `word` that lie in the columns `first..=last`.
#[inline]
pub(super) fn mask(word: usize, first: i32, last: i32) -> u64 {
    let start = word as i32 * 64;
    (u64::MAX << (first - start).max(0)) & (u64::MAX >> (start + 63 - last).max(0))
}

/// The indices of the words that hold the columns `first..=last`. Neither column may be negative.
#[inline]
pub(super) fn words_of(first: i32, last: i32) -> std::ops::Range<usize> {
    (first >> 6) as usize..(last >> 6) as usize + 1
}

impl BitRows {
    /// Returns an empty bit set of this size, and its transpose.
    pub fn both_ways([width, height]: [i32; 2]) -> [Self; 2] {
        [[width, height], [height, width]].map(|size| {
            let words_across = (size[0] as usize).div_ceil(64);
            Self { size, words_across, words: vec![0; words_across * size[1] as usize] }
        })
    }

    pub fn size(&self) -> [i32; 2] {
        self.size
    }

    /// Whether a position is inside the rectangle. A negative coordinate casts to one that is too large.
    #[inline]
    pub fn contains(&self, x: i32, y: i32) -> bool {
        (x as u32) < self.size[0] as u32 && (y as u32) < self.size[1] as u32
    }

    #[inline]
    pub fn row(&self, y: i32) -> &[u64] {
        &self.words[y as usize * self.words_across..][..self.words_across]
    }

    #[inline]
    pub fn row_mut(&mut self, y: i32) -> &mut [u64] {
        &mut self.words[y as usize * self.words_across..][..self.words_across]
    }

    /// The bit at a position, or false if the position is outside the rectangle.
    #[inline]
    pub fn get(&self, x: i32, y: i32) -> bool {
        self.contains(x, y) && self.row(y)[x as usize / 64] >> (x % 64) & 1 == 1
    }

    #[inline]
    pub fn set(&mut self, x: i32, y: i32, bit: bool) {
        if self.contains(x, y) {
            let word = &mut self.row_mut(y)[x as usize / 64];
            *word = *word & !(1 << (x % 64)) | u64::from(bit) << (x % 64);
        }
    }

    /// Sets every bit that is set in `other`, which must have the same size.
    pub fn add(&mut self, other: &Self) {
        for (ours, theirs) in self.words.iter_mut().zip(&other.words) {
            *ours |= theirs;
        }
    }

    /// The column and the row of each bit that is set.
    pub fn ones(&self) -> impl Iterator<Item = [i32; 2]> {
        self.words.iter().enumerate().flat_map(|(k, &word)| {
            let (x, y) = ((k % self.words_across) as i32 * 64, (k / self.words_across) as i32);
            // Each step clears the lowest set bit.
            let rests = std::iter::successors(Some(word), |rest| Some(rest & rest.wrapping_sub(1)))
                .take_while(|&rest| rest != 0);
            rests.map(move |rest| [x + rest.trailing_zeros() as i32, y])
        })
    }
}
