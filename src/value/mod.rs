//! Values as people type and read them: the error for a bad one, named choices, and numbers and units in words.

mod choice;
mod error;
pub(crate) mod words;

pub(crate) use choice::{Choice, choices};
pub use error::ValueError;
pub(crate) use error::{excerpt, within};
