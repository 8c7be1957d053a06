//! The names that places got when the owner gave a whole realm or region a style of names.
//!
//! They lie between the generated names and the owner's edits. Unlike an edit, a chosen name changes nothing else about
//! its place: it does not make a game map show the place, nor keep it when the people are regenerated.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use super::{Language, PlaceId};
use crate::ValueError;

/// The fewest and the most example names of a style.
const EXAMPLE_COUNTS: [usize; 2] = [5, 2000];
const MAX_EXAMPLE_CHARS: usize = 40;

/// What new names are modelled on.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum NameStyle {
    Language(Language),
    Examples(Vec<String>),
}

impl NameStyle {
    /// Reads a pasted list of names, separated by line breaks, commas, semicolons or tabs. Bullets, numbers and quotes
    /// around a name are dropped.
    pub fn from_examples(list: &str) -> Result<Self, ValueError> {
        let names = list.split(['\n', '\r', ',', ';', '\t', '、', '，']);
        let names = names.map(|name| name.trim_matches(|letter: char| !letter.is_alphabetic()));
        let (mut examples, [min, max]) = (BTreeSet::new(), EXAMPLE_COUNTS);
        for name in names.filter(|name| !name.is_empty()) {
            if name.chars().nth(MAX_EXAMPLE_CHARS).is_some() {
                let remedy = format!(
                    "use up to {MAX_EXAMPLE_CHARS} letters, and put commas or line breaks between the names"
                );
                return Err(ValueError::new("example name", name, remedy));
            }
            examples.insert(name);
        }
        if !(min..=max).contains(&examples.len()) {
            let remedy = format!(
                "give {min} to {max} different names, with commas or line breaks between them"
            );
            return Err(ValueError::new("number of example names", examples.len(), remedy));
        }
        Ok(Self::Examples(examples.into_iter().map(str::to_owned).collect()))
    }
}

/// The names that one style gave.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Renaming {
    pub style: NameStyle,
    pub names: BTreeMap<PlaceId, String>,
}

/// Every renaming that still names a place. No place is in two.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct ChosenNames(Vec<Arc<Renaming>>);

impl ChosenNames {
    pub fn renamings(&self) -> impl Iterator<Item = &Renaming> {
        self.0.iter().map(Arc::as_ref)
    }

    pub fn count(&self) -> usize {
        self.renamings().map(|renaming| renaming.names.len()).sum()
    }

    pub fn of(&self, id: PlaceId) -> Option<&str> {
        self.renamings().find_map(|renaming| renaming.names.get(&id)).map(String::as_str)
    }

    pub fn style_of(&self, id: PlaceId) -> Option<&NameStyle> {
        Some(&self.renamings().find(|renaming| renaming.names.contains_key(&id))?.style)
    }

    /// The names of these places, and no others.
    pub fn only_of(&self, ids: &BTreeSet<PlaceId>) -> Self {
        let mut kept = Self::default();
        for mut renaming in self.renamings().cloned() {
            renaming.names.retain(|id, _| ids.contains(id));
            kept.add(renaming);
        }
        kept
    }

    /// Adds names, which replace any earlier ones of the same places.
    pub fn add(&mut self, new: Renaming) {
        for old in &mut self.0 {
            if old.names.keys().any(|id| new.names.contains_key(id)) {
                Arc::make_mut(old).names.retain(|id, _| !new.names.contains_key(id));
            }
        }
        self.0.push(Arc::new(new));
        self.0.retain(|renaming| !renaming.names.is_empty());
    }
}
