//! The owner's edits to places: a layer over the generated places, keyed by their stable ids.

use std::collections::BTreeMap;

use super::PlaceKind;
use super::feature::{Feature, PlaceId, Rank, Site};
use crate::grid::{CellId, Level};

/// A base cell that keeps its city when the people are regenerated, because the owner edited it or its realm.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct KeptCity {
    pub cell: CellId,
    pub is_capital: bool,
}

/// An edited place. It holds every property, so that it survives if the generated original disappears.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct PlaceEdit {
    pub kind: PlaceKind,
    pub name: String,
    /// The place's cell on level 16.
    pub cell: CellId,
    pub population: Option<u32>,
    /// The ends of the label's arc, for an area or a line that the owner has named.
    pub spine: Option<[CellId; 2]>,
    /// Whether the place is always hidden from the players.
    pub secret: bool,
    /// Whether the players know of this lone site without visiting it.
    pub public: bool,
    pub removed: bool,
}

pub(crate) type PlaceEdits = BTreeMap<PlaceId, PlaceEdit>;

/// For a capital, a city, a town and a village: the populations that a place keeps when it is changed to that
/// kind, and the population that it gets otherwise.
const POPULATIONS: [(std::ops::Range<u32>, u32); 4] =
    [(15_000..u32::MAX, 60_000), (8000..u32::MAX, 20_000), (800..10_000, 2500), (1..1000, 250)];

impl PlaceEdit {
    /// An edit that only removes a place, and records none of its properties.
    pub fn blank(id: PlaceId) -> Self {
        Self {
            kind: id.kind(),
            name: String::new(),
            cell: id.cell().at_level(Level::MAX),
            population: None,
            spine: None,
            secret: false,
            public: false,
            removed: true,
        }
    }

    /// Whether the place is removed and this edit has the properties to restore it.
    pub fn is_restorable(&self, id: PlaceId) -> bool {
        self.removed && *self != Self::blank(id)
    }

    /// Gives a site another kind, and a population to match.
    pub fn rerank(&mut self, kind: PlaceKind) {
        let fitted = |(range, usual): &(std::ops::Range<u32>, u32)| {
            self.population.filter(|people| range.contains(people)).unwrap_or(*usual)
        };
        self.population = POPULATIONS.get(kind as usize).map(fitted);
        self.kind = kind;
    }

    /// The feature with this edit applied. An area or a river keeps its original's shape, if that still exists.
    pub(super) fn applied(&self, id: PlaceId, original: Option<&Feature>) -> Feature {
        let shape = original.filter(|_| !self.kind.is_point());
        let rank = match self.kind {
            PlaceKind::Capital | PlaceKind::City | PlaceKind::Realm => Rank::Great,
            _ if id.is_owner_made() => Rank::Great,
            PlaceKind::Town => Rank::Towns,
            kind if kind.is_crossing() => Rank::Crossings,
            kind if kind.is_point() || id.cell().level() > Level::BASE => Rank::Villages,
            _ => shape.map_or(Rank::Towns, |shape| shape.rank),
        };
        Feature {
            id,
            kind: self.kind,
            name: self.name.clone(),
            site: shape.map_or(Site::Fixed(self.cell), |shape| shape.site),
            rank,
            population: self.population,
            spine: shape.map_or(self.spine, |shape| shape.spine),
            secret: self.secret,
        }
    }
}

/// The cities that regeneration must keep, so that edited cities keep their highways and realms their names.
pub(crate) fn kept_cities(edits: &PlaceEdits) -> Vec<KeptCity> {
    let mut kept: BTreeMap<CellId, bool> = BTreeMap::new();
    for (id, edit) in edits {
        let is_seat = matches!(id.kind(), PlaceKind::Realm | PlaceKind::City);
        if is_seat && id.cell().level() == Level::BASE && !edit.removed {
            *kept.entry(id.cell()).or_default() |=
                matches!(edit.kind, PlaceKind::Realm | PlaceKind::Capital);
        }
    }
    kept.into_iter().map(|(cell, is_capital)| KeptCity { cell, is_capital }).collect()
}
