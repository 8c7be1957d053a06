//! What a party knows of the planet, hex by hex.

use std::sync::OnceLock;
use std::sync::atomic::{AtomicU64, Ordering};

use rustc_hash::FxHashSet;

use super::{Feature, Gazetteer, PlaceId, PlaceKind};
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

    /// How well a cell of any level is known. A finer cell goes by its centre; a coarser one needs its corners
    /// too.
    pub fn of(&self, cell: CellId) -> Familiarity {
        self.cells.covering(cell).map_or(Familiarity::Unknown, |(_, known)| known)
    }

    pub fn at(&self, point: glam::DVec3) -> Familiarity {
        self.of(CellId::holding(point, self.level))
    }

    pub fn has(&self, cell: CellId) -> bool {
        self.of(cell) != Familiarity::Unknown
    }

    fn has_any_near(&self, cell: CellId) -> bool {
        let level = self.level.min(ROUGH_LEVEL);
        let rough = self.rough.get_or_init(|| {
            let own: FxHashSet<CellId> =
                self.cells.iter().map(|own| own.0.at_level(level)).collect();
            own.iter().flat_map(|cell| cell.rings().take(2).flatten()).collect()
        });
        rough.contains(&cell.at_level(level))
    }
}

impl Gazetteer {
    /// What the party knows, if the audience is limited to that.
    pub fn knowledge(&self) -> Option<&Knowledge> {
        self.owner.known.as_deref()
    }

    /// How well the party knows the hex that holds a place, or an area's label.
    pub(super) fn familiarity(&self, feature: &Feature) -> Familiarity {
        match self.knowledge() {
            None => Familiarity::Visited,
            Some(known) if !known.has_any_near(feature.site.first_cell()) => Familiarity::Unknown,
            Some(known) => known.of(self.cell_of(feature, known.level)),
        }
    }

    /// Whether the audience knows of a place. Without a party, the players know of all but the lone sites that
    /// have not been made public.
    pub(super) fn is_known(&self, feature: &Feature) -> bool {
        if !self.owner.audience.is_players() {
            return true;
        }
        let is_met = match self.knowledge() {
            Some(_) if self.is_public(feature.id) => self.familiarity(feature) >= Familiarity::Seen,
            Some(_) => self.familiarity(feature) >= Familiarity::needed_for(feature.kind),
            None => !feature.kind.is_lone_site() || self.is_public(feature.id),
        };
        is_met && !self.is_disused_crossing(feature)
    }

    /// Whether the owner has made a place public.
    pub(super) fn is_public(&self, id: PlaceId) -> bool {
        self.owner.edits.get(&id).is_some_and(|edit| edit.public)
    }

    /// A place's id, unless it would give something away. A realm's id holds the cell of its first capital, so the
    /// players get it only if they know that city.
    pub fn disclosed_id(&self, feature: &Feature) -> Option<PlaceId> {
        let id = feature.id;
        let knows_capital = || self.feature(PlaceId::new(PlaceKind::City, id.cell())).is_some();
        let is_made_realm = feature.kind == PlaceKind::Realm && !id.is_own();
        (!is_made_realm || !self.owner.audience.is_players() || knows_capital()).then_some(id)
    }

    /// Whether the audience knows the hex at `point` at least as well as `needed`.
    pub fn knows(&self, point: glam::DVec3, least: Familiarity) -> bool {
        self.knowledge().is_none_or(|known| known.at(point) >= least)
    }
}
