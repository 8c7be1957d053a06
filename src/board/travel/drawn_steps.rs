//! The user's drawn roads and rivers, traced onto the cells of one level.

use glam::DVec3;
use rustc_hash::{FxHashMap, FxHashSet};

use crate::grid::{CellId, Level};
use crate::people::geometry::{Cap, apart};
use crate::people::{DrawnKind, DrawnLine, Gazetteer, RoadKind};

/// How far beyond the covered cap the lines are traced, so that steps leaving the cap are included.
const MARGIN_CELLS: f64 = 4.0;
/// The minimum radius of the covered cap.
const MIN_RADIUS_CELLS: f64 = 64.0;

/// The steps that follow drawn lines. A coarse line has millions of cells on a fine level, so lines are traced
/// only inside a spherical cap that grows with the search.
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

    /// Whether a road or a trail is drawn anywhere on the planet.
    pub fn has_roads(&self) -> bool {
        self.lines.iter().any(|line| line.kind.road_kind().is_some())
    }

    /// Grows the cap until `road` and `is_river` are valid for the cell at `point` and its neighbours.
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
                for step in
                    cells.windows(2).flat_map(|pair| [[pair[0], pair[1]], [pair[1], pair[0]]])
                {
                    let old: &mut RoadKind = self.roads.entry(step).or_insert(kind);
                    *old = kind.max(*old);
                }
            }
        }
    }

    /// The highest class of drawn road from a cell to its neighbour.
    #[inline]
    pub fn road(&self, step: [CellId; 2]) -> Option<RoadKind> {
        self.roads.get(&step).copied()
    }

    #[inline]
    pub fn is_river(&self, cell: CellId) -> bool {
        self.rivers.contains(&cell)
    }
}
