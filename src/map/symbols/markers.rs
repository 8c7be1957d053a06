//! Markers on any map: their symbols, and the places that they are like.

use super::symbol::Symbol;
use crate::campaign::MarkerKind;
use crate::people::PlaceKind;

pub(crate) fn symbol(kind: MarkerKind) -> Option<Symbol> {
    Symbol::of(kind.name(), 0)
}

/// The kind of place that it is marked and lettered as. A mere name has none.
pub(crate) fn place_kind(kind: MarkerKind) -> Option<PlaceKind> {
    PlaceKind::named(kind.name()).ok()
}
