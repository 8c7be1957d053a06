//! A name and a note on a cell.

use serde::{Deserialize, Serialize};

use crate::grid::CellId;

/// In the order in which they get room on a crowded map.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum MarkerKind {
    /// Just a name, for a sea or a range.
    Name,
    City,
    #[default]
    Town,
    Castle,
    Temple,
    Ruin,
    Village,
    Cave,
}

impl MarkerKind {
    pub const ALL: [Self; 8] = [
        Self::Name,
        Self::City,
        Self::Town,
        Self::Castle,
        Self::Temple,
        Self::Ruin,
        Self::Village,
        Self::Cave,
    ];

    pub fn name(self) -> &'static str {
        ["name", "city", "town", "castle", "temple", "ruin", "village", "cave"][self as usize]
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Marker {
    #[serde(with = "super::as_text")]
    pub cell: CellId,
    pub kind: MarkerKind,
    #[serde(default)]
    pub name: String,
    #[serde(default)]
    pub note: String,
    /// It is left out of the players' view and the players' copy.
    #[serde(default)]
    pub secret: bool,
}

impl Marker {
    /// Its name, or its kind's if it has none.
    pub fn title(&self) -> &str {
        if self.name.is_empty() { self.kind.name() } else { &self.name }
    }
}
