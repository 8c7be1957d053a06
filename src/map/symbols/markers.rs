//! The symbol of each kind of marker, and the kind of place that it resembles.

use super::symbol::Symbol;
use crate::campaign::MarkerKind;
use crate::people::PlaceKind;

pub(crate) fn symbol(kind: MarkerKind) -> Option<Symbol> {
    Symbol::of(kind.name(), 0)
}

/// The kind of place whose mark and lettering a marker has. A marker that is only a name has none.
pub(crate) fn place_kind(kind: MarkerKind) -> Option<PlaceKind> {
    PlaceKind::named(kind.name()).ok()
}
