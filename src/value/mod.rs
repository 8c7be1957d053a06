//! Values as people type and read them: the error for a bad one, numbers and units in words.

mod error;
pub(crate) mod words;

pub use error::ValueError;
pub(crate) use error::{excerpt, within};
