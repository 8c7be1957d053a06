//! The error for a value that is out of range or unreadable.

use std::fmt::Display;

/// A value that hexorb cannot use. Its message is one line that says what is allowed.
///
/// ```
/// let error = hexorb::grid::Level::new(17).unwrap_err();
/// assert_eq!(error.to_string(), "bad level \"17\": use a whole number from 0 to 16");
/// ```
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("bad {what} {value:?}: {remedy}")]
pub struct ValueError {
    what: &'static str,
    value: String,
    remedy: String,
}

impl ValueError {
    pub(crate) fn new(what: &'static str, value: impl Display, remedy: impl Into<String>) -> Self {
        Self { what, value: excerpt(&value.to_string()), remedy: remedy.into() }
    }
}

/// Returns the start of `text`, short enough to quote in a message.
pub(crate) fn excerpt(text: &str) -> String {
    const MAX_CHARS: usize = 60;
    match text.char_indices().nth(MAX_CHARS) {
        Some((end, _)) => format!("{}…", &text[..end]),
        None => text.to_owned(),
    }
}

/// Returns `value` if it is in `low..=high`, and otherwise an error about `what`. NaN is never in range.
pub(crate) fn within(
    what: &'static str,
    value: f64,
    low: f64,
    high: f64,
) -> Result<f64, ValueError> {
    if (low..=high).contains(&value) {
        Ok(value)
    } else {
        Err(ValueError::new(what, value, format!("use a number from {low} to {high}")))
    }
}
