//! Small shared utilities: the bad-value error, named choices, number formatting, colours, curves and a cache.

pub(crate) mod cache;
mod choice;
pub(crate) mod colour;
pub(crate) mod curves;
mod error;
pub(crate) mod words;

pub(crate) use choice::{Choice, choices};
pub use error::ValueError;
pub(crate) use error::{excerpt, within};
