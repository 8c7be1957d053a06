//! A fast search of a slice for the items that pass a test.

/// Returns the indices of the items that pass a test. It does not branch on each test, which the processor could
/// not predict, but collects the results as bits.
#[inline(always)]
pub(crate) fn indices_where<T>(
    items: &[T],
    test: impl Fn(&T) -> bool,
) -> impl Iterator<Item = usize> {
    let (mut next_chunk, mut passed) = (0, 0_u64);
    std::iter::from_fn(
        #[inline(always)]
        move || {
            while passed == 0 {
                for (k, item) in items.get(next_chunk..)?.iter().take(64).enumerate() {
                    passed |= u64::from(test(item)) << k;
                }
                next_chunk += 64;
            }
            let index = next_chunk - 64 + passed.trailing_zeros() as usize;
            passed &= passed - 1;
            Some(index)
        },
    )
}
