//! Markers: the names and notes that the owner pins to cells.

use glam::DVec3;

use super::Notes;
use crate::ValueError;
use crate::board::BoardMarker;
use crate::grid::{CellId, LatLon, Level};
use crate::people::PlaceKind;

/// The maximum length of a name for a place or a marker.
pub(crate) const MAX_NAME_CHARS: usize = 200;

/// An imported name on one line, with single spaces and no control characters.
pub(crate) fn clean_name(name: &str) -> String {
    let words = name.split(|letter: char| letter.is_whitespace() || letter.is_control());
    Vec::from_iter(words.filter(|word| !word.is_empty())).join(" ")
}

/// A marker's symbol. On a crowded map, earlier kinds get room first.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum MarkerKind {
    /// A label with no symbol, as for a sea or a mountain range.
    Name,
    City,
    #[default]
    Town,
    Castle,
    Temple,
    Ruin,
    Village,
    Cave,
    Tower,
    Mine,
    Inn,
    Shrine,
}

impl MarkerKind {
    pub const ALL: [Self; 12] = [
        Self::Name,
        Self::City,
        Self::Town,
        Self::Castle,
        Self::Temple,
        Self::Ruin,
        Self::Village,
        Self::Cave,
        Self::Tower,
        Self::Mine,
        Self::Inn,
        Self::Shrine,
    ];

    /// The name that files and exports use.
    pub fn name(self) -> &'static str {
        [
            "name", "city", "town", "castle", "temple", "ruin", "village", "cave", "tower", "mine",
            "inn", "shrine",
        ][self as usize]
    }

    /// The kind with this name, ignoring case.
    pub fn named(name: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|kind| kind.name().eq_ignore_ascii_case(name.trim()))
    }

    /// The error for a name that no kind has.
    pub fn refuse(name: &str) -> ValueError {
        ValueError::new(
            "kind of marker",
            name,
            format!("use one of {}", Self::ALL.map(Self::name).join(", ")),
        )
    }

    /// The kind of place that a marker of this kind stands for. A marker that is only a name stands for none.
    pub fn place_kind(self) -> Option<PlaceKind> {
        PlaceKind::named(self.name()).ok()
    }
}

/// Identifies a marker through edits, undo and saving. An id is never reused within a world.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct MarkerId(pub(super) u32);

impl MarkerId {
    /// Returns this id, and advances `self` to the next.
    pub(super) fn take(&mut self) -> Self {
        std::mem::replace(self, Self(self.0 + 1))
    }
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Marker {
    pub id: MarkerId,
    /// The cell that the marker was placed on. Its level sets the zoom from which the marker shows.
    pub cell: CellId,
    /// The position within `cell`, if not at the centre. Set it with [`move_to`](Self::move_to).
    pub position: Option<LatLon>,
    pub kind: MarkerKind,
    pub name: String,
    pub notes: Notes,
    /// Whether the marker is left out of the players' view and the players' copy.
    pub secret: bool,
    /// Whether the players see the marker before their party has found it.
    pub rumour: bool,
    /// Set only in the players' view, on a rumour that the party has not found.
    pub is_unconfirmed: bool,
}

impl Marker {
    /// Moves the marker to a cell. A position that lies outside that cell is ignored.
    pub fn move_to(&mut self, cell: CellId, position: Option<LatLon>) {
        self.cell = cell;
        self.position = position.filter(|&position| CellId::at(position, cell.level()) == cell);
    }

    /// The marker's position on the unit sphere.
    pub fn point(&self) -> DVec3 {
        self.position.map_or_else(|| self.cell.point(), LatLon::point)
    }

    /// The cell of `level` that contains the marker.
    pub fn cell_on(&self, level: Level) -> CellId {
        self.position.map_or_else(|| self.cell.at_level(level), |exact| CellId::at(exact, level))
    }

    /// The marker as the cell summaries take it, unless it is only a name or a rumour. `index` is its index among the markers.
    pub fn on_board(&self, index: usize) -> Option<BoardMarker> {
        let (&Self { cell, position, secret, .. }, name) = (self, self.name.clone());
        let kind = self.kind.place_kind().filter(|_| !self.is_unconfirmed)?;
        Some(BoardMarker { index, name, kind, cell, position, is_secret: secret })
    }

    /// The marker's name, or the name of its kind if it has none.
    pub fn title(&self) -> &str {
        if self.name.is_empty() { self.kind.name() } else { &self.name }
    }
}
