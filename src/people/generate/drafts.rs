//! The list of generated features, before they are named.

use crate::people::names::Draft;
use crate::people::stored::FeatureNumber;

/// Unnamed features, in order of their numbers.
#[derive(Default)]
pub(super) struct Drafts(pub Vec<Draft>);

impl Drafts {
    /// Adds a feature and returns its number. Once the numbers run out, drops it and returns 0.
    pub fn add(&mut self, draft: Draft) -> FeatureNumber {
        let Ok(number) = FeatureNumber::try_from(self.0.len() + 1) else { return 0 };
        self.0.push(draft);
        number
    }
}
