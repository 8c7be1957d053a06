//! The symbol of each kind of marker, and the kind of place that it resembles.

use super::symbol::Symbol;
use crate::campaign::MarkerKind;

pub(crate) fn symbol(kind: MarkerKind) -> Option<Symbol> {
    Symbol::of(kind.name(), 0)
}
