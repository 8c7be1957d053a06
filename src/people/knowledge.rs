//! What a party knows of the planet, hex by hex.

use std::sync::OnceLock;
use std::sync::atomic::{AtomicU64, Ordering};

use rustc_hash::FxHashSet;

use super::PlaceKind;
use crate::grid::{CellId, CellLayer, Level};

/// The level of the quick test for known cells near a place. No place moves a whole cell of this level.
const ROUGH_LEVEL: Level = Level::clamped(5);

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Familiarity {
    Unknown,
    /// Seen from afar: the terrain and large landmarks are known.
    Seen,
    Visited,
}

impl Familiarity {
    /// How well the party must know a cell to know of a place of this kind in it.
    pub fn needed_for(kind: PlaceKind) -> Self {
        use PlaceKind::*;
        match kind {
            Capital | City | Castle | Tower | Peak => Self::Seen,
            Realm | Road | Border => Self::Visited,
            kind if kind.is_point() => Self::Visited,
            _ => Self::Seen,
        }
    }
}

/// How well a party knows each cell of one level.
pub(crate) struct Knowledge {
    level: Level,
    /// The cells that have been seen or visited, all on `level`.
    cells: CellLayer<Familiarity>,
    /// Unique to this instance, for use in cache keys.
    revision: u64,
    /// The cells of `ROUGH_LEVEL` that contain a known cell, and their neighbours.
    rough: OnceLock<FxHashSet<CellId>>,
}

impl Knowledge {
    /// All of `cells` must be on `level`.
    pub fn new(level: Level, mut cells: CellLayer<Familiarity>) -> Self {
        static NEXT_REVISION: AtomicU64 = AtomicU64::new(0);
        cells.retain(|_, known| known != Familiarity::Unknown);
        let revision = NEXT_REVISION.fetch_add(1, Ordering::Relaxed);
        Self { level, cells, revision, rough: OnceLock::new() }
    }

    pub fn level(&self) -> Level {
        self.level
    }

    pub fn cells(&self) -> &CellLayer<Familiarity> {
        &self.cells
    }

    pub fn revision(&self) -> u64 {
        self.revision
    }

    /// A copy with some cells changed. `merge` combines a cell's old and new familiarity.
    pub fn changed(
        &self,
        cells: impl IntoIterator<Item = (CellId, Familiarity)>,
        merge: fn(Familiarity, Familiarity) -> Familiarity,
    ) -> Self {
        let mut all = self.cells.clone();
        for (cell, new) in cells {
            all.insert(cell, merge(all.get(cell).unwrap_or(Familiarity::Unknown), new));
        }
        Self::new(self.level, all)
    }

    /// How well a cell of any level is known. A finer cell goes by its centre; a coarser one also by its corners.
    pub fn of(&self, cell: CellId) -> Familiarity {
        self.cells.covering(cell).map_or(Familiarity::Unknown, |(_, known)| known)
    }

    pub fn at(&self, point: glam::DVec3) -> Familiarity {
        self.of(CellId::holding(point, self.level))
    }

    pub fn has(&self, cell: CellId) -> bool {
        self.of(cell) != Familiarity::Unknown
    }

    /// A quick test that is false only if no place that was chosen in `cell` can be in a known cell.
    pub(super) fn has_any_near(&self, cell: CellId) -> bool {
        let level = self.level.min(ROUGH_LEVEL);
        let rough = self.rough.get_or_init(|| {
            let known: FxHashSet<CellId> =
                self.cells.iter().map(|(cell, _)| cell.at_level(level)).collect();
            known.iter().flat_map(|cell| cell.rings().take(2).flatten()).collect()
        });
        rough.contains(&cell.at_level(level))
    }
}
