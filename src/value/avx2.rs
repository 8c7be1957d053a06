//! Running a hot loop with AVX2 where the processor has it.
//!
//! The same Rust code is compiled twice. Rust never fuses a multiplication with an addition, nor reorders a sum,
//! so both copies give the same bits.

/// Runs `work`, compiled for AVX2 if the processor has it. Only what is inlined into `work` is compiled so, and the
/// closure itself must be marked `#[inline(always)]`.
#[inline(always)]
pub(crate) fn with_avx2<T>(work: impl FnOnce() -> T) -> T {
    #[cfg(target_arch = "x86_64")]
    if let Some(avx2) = fearless_simd::Level::new().as_avx2().filter(|_| is_allowed()) {
        return fearless_simd::Simd::vectorize(avx2, work);
    }
    work()
}

#[cfg(test)]
thread_local! {
    /// Whether this thread may use AVX2. A test clears it to run the code that other processors get.
    pub(crate) static MAY_USE_AVX2: std::cell::Cell<bool> = const { std::cell::Cell::new(true) };
}

#[cfg(target_arch = "x86_64")]
#[inline(always)]
fn is_allowed() -> bool {
    cfg_select! {
        test => MAY_USE_AVX2.get(),
        _ => true,
    }
}
