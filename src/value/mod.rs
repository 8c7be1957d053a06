//! Small shared utilities: the bad-value error, named choices, number formatting, units, colours, curves, a cache,
//! and the choice of AVX2.

pub(crate) mod avx2;
pub(crate) mod cache;
mod choice;
pub(crate) mod colour;
pub(crate) mod curves;
mod error;
pub(crate) mod indices;
pub(crate) mod unit;
pub(crate) mod words;

pub(crate) use choice::{Choice, choices};
pub use error::ValueError;
pub(crate) use error::{excerpt, within};
