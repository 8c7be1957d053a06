//! The owner's roads and rivers as cells of one level.

use glam::DVec3;
use rustc_hash::{FxHashMap, FxHashSet};

use crate::grid::{CellId, Level};
use crate::people::geometry::{Cap, apart};
use crate::people::{DrawnKind, DrawnLine, Gazetteer, RoadKind};

/// How far beyond the covered cap the lines are traced, in cells, so that no step out of it is missed.
const MARGIN_CELLS: f64 = 4.0;
/// The least radius of the covered cap, in cells.
const MIN_RADIUS_CELLS: f64 = 64.0;

/// A coarse line has millions of cells on a fine level, so the lines are traced only in a cap that grows with the search.
pub(super) struct DrawnSteps<'a> {
    lines: Vec<&'a DrawnLine>,
    level: Level,
    covered: Option<Cap>,
    roads: FxHashMap<[CellId; 2], RoadKind>,
    rivers: FxHashSet<CellId>,
}

impl<'a> DrawnSteps<'a> {
    pub fn new(people: Option<&'a Gazetteer>, level: Level) -> Self {
        let lines = people.into_iter().flat_map(|people| people.owner.lines());
        Self {
            lines: lines.filter(|line| line.kind != DrawnKind::Border).collect(),
            level,
            covered: None,
            roads: FxHashMap::default(),
            rivers: FxHashSet::default(),
        }
    }

    /// Whether there is a road or a trail anywhere on the planet.
    pub fn has_roads(&self) -> bool {
        self.lines.iter().any(|line| line.kind.road_kind().is_some())
    }

    /// Makes `road` and `is_river` right for the cell with this centre and for its neighbours.
    #[inline]
    pub fn cover(&mut self, point: DVec3) {
        if !self.lines.is_empty() && !self.covered.is_some_and(|cap| cap.holds(point)) {
            self.trace_as_far_as(point);
        }
    }

    fn trace_as_far_as(&mut self, point: DVec3) {
        let (middle, spacing) =
            (self.covered.map_or(point, |cap| cap.middle), self.level.spacing_rad());
        let cap =
            Cap { middle, radius: (2.0 * apart(middle, point)).max(MIN_RADIUS_CELLS * spacing) };
        self.covered = Some(cap);
        self.roads.clear();
        self.rivers.clear();
        for line in &self.lines {
            for cells in line.cells_on(cap.grown(MARGIN_CELLS * spacing), self.level) {
                let Some(kind) = line.kind.road_kind() else {
                    self.rivers.extend(cells);
                    continue;
                };
                for step in cells.windows(2).flat_map(|own| [[own[0], own[1]], [own[1], own[0]]]) {
                    let old: &mut RoadKind = self.roads.entry(step).or_insert(kind);
                    *old = kind.max(*old);
                }
            }
        }
    }

    /// The greatest drawn road from a cell to its neighbour.
    #[inline]
    pub fn road(&self, step: [CellId; 2]) -> Option<RoadKind> {
        self.roads.get(&step).copied()
    }

    #[inline]
    pub fn is_river(&self, cell: CellId) -> bool {
        self.rivers.contains(&cell)
    }
}
