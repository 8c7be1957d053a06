//! What the owner has drawn on the map: new lines, erased stretches of generated ones, and painted realms.

use std::sync::Arc;

use glam::DVec3;

use super::geometry::{Cap, catmull_rom, smoothed};
use super::{PlaceId, RoadKind};
use crate::grid::{CellId, CellLayer, Level};
use crate::value::choices;

choices! {
    /// The kinds of line that the owner can draw, in drawing order.
    #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
    pub(crate) enum DrawnKind {
        River = "river",
        Border = "border",
        Trail = "trail",
        Road = "road",
    }
}

impl DrawnKind {
    pub fn road_kind(self) -> Option<RoadKind> {
        match self {
            Self::Road => Some(RoadKind::Road),
            Self::Trail => Some(RoadKind::Track),
            Self::River | Self::Border => None,
        }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct DrawnLine {
    pub kind: DrawnKind,
    /// A path of at least two adjacent cells.
    pub cells: Arc<[CellId]>,
    /// The level-16 cells at which the line starts and ends, for an end at a place that is off its hex's centre.
    pub anchors: [Option<CellId>; 2],
    pub secret: bool,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Drawings {
    pub lines: Vec<DrawnLine>,
    /// Cells in which generated roads are hidden.
    pub erased_roads: CellLayer<()>,
    /// Cells in which generated borders between realms are hidden.
    pub erased_borders: CellLayer<()>,
    /// The realm painted on each cell. `None` paints land that belongs to no realm.
    pub realms: CellLayer<Option<PlaceId>>,
}

/// Splits a polyline into its runs of two or more points that pass `keeps`.
pub(crate) fn kept_runs(points: &[DVec3], keeps: impl Fn(DVec3) -> bool) -> Vec<Vec<DVec3>> {
    points.split(|&point| !keeps(point)).filter(|run| run.len() > 1).map(<[_]>::to_vec).collect()
}

impl DrawnLine {
    pub fn level(&self) -> Level {
        self.cells[0].level()
    }

    /// The parts of the line's smooth curve near `cap`, sampled about as finely as the cells of `level`.
    pub fn courses(&self, cap: Cap, level: Level) -> Vec<Vec<DVec3>> {
        let mut spacing = self.level().spacing_rad();
        if !cap.grown(1.3 * spacing * self.cells.len() as f64).holds(self.cells[0].point()) {
            return Vec::new();
        }
        let mut points: Vec<DVec3> = self.cells.iter().map(|cell| cell.point()).collect();
        for (end, anchor) in [0, points.len() - 1].into_iter().zip(self.anchors) {
            points[end] = anchor.map_or(points[end], CellId::point);
        }
        let mut runs = vec![smoothed(points, 1)];
        loop {
            // Each halving looks two points ahead, so with this margin the curve is the same in any cap.
            let near = cap.grown(6.0 * spacing);
            runs = runs.iter().flat_map(|run| kept_runs(run, |point| near.holds(point))).collect();
            if spacing < 1.5 * level.spacing_rad() {
                return runs;
            }
            (runs, spacing) = (runs.iter().map(|run| catmull_rom(run, 2)).collect(), spacing / 2.0);
        }
    }

    /// The paths of adjacent cells, on any level, that the line follows near `cap`.
    pub fn cells_on(&self, cap: Cap, level: Level) -> Vec<Vec<CellId>> {
        if level == self.level() {
            return vec![self.cells.to_vec()];
        }
        let cells = |course: Vec<DVec3>| {
            let points = catmull_rom(&course, 4).into_iter();
            let mut cells: Vec<CellId> =
                points.map(|point| CellId::holding(point, level)).collect();
            cells.dedup();
            cells
        };
        self.courses(cap, level).into_iter().map(cells).collect()
    }

    /// The pieces of the line outside the `erased` cells, which must be sorted and of one level.
    fn without(&self, erased: &[CellId]) -> Vec<Self> {
        let level = erased[0].level().min(self.level());
        let mut erased: Vec<CellId> = erased.iter().map(|cell| cell.at_level(level)).collect();
        erased.sort_unstable();
        let runs = self.cells.split(|cell| erased.binary_search(&cell.at_level(level)).is_ok());
        // A piece keeps an anchor only if it shares that end with the whole line, which their addresses tell.
        let (whole, rest) = (self.cells.as_ptr_range(), runs.filter(|run| run.len() > 1));
        let part = |run: &[CellId]| {
            let [first, last] = self.anchors;
            let range = run.as_ptr_range();
            let anchors = [
                first.filter(|_| range.start == whole.start),
                last.filter(|_| range.end == whole.end),
            ];
            // The undo history shares a line that is left whole.
            let cells = if range == whole { Arc::clone(&self.cells) } else { run.into() };
            Self { cells, anchors, ..*self }
        };
        rest.map(part).collect()
    }
}

impl Drawings {
    pub fn is_empty(&self) -> bool {
        self.lines.is_empty()
            && self.erased_roads.is_empty()
            && self.erased_borders.is_empty()
            && self.realms.is_empty()
    }

    pub fn line_cell_count(&self) -> usize {
        self.lines.iter().map(|line| line.cells.len()).sum()
    }

    /// Erases the owner's lines of one kind from `cells`, which must be sorted and of one level. Roads and trails
    /// count as one kind. Returns whether anything was erased.
    pub fn erase_lines(&mut self, kind: DrawnKind, cells: &[CellId]) -> bool {
        let before = self.line_cell_count();
        let rest = |line: &DrawnLine| {
            let is_alike =
                line.kind == kind || line.kind.road_kind().and(kind.road_kind()).is_some();
            if is_alike { line.without(cells) } else { vec![line.clone()] }
        };
        self.lines = self.lines.iter().flat_map(rest).collect();
        self.line_cell_count() < before
    }
}

/// The straightest path of adjacent cells between two cells of one level, including both.
pub(crate) fn straight_line(from: CellId, to: CellId) -> Vec<CellId> {
    let left = from.point().cross(to.point() - from.point());
    let rank = |cell: &CellId| (cell.steps_to(to).ok(), cell.point().dot(left).abs().to_bits());
    let next =
        |cell: &CellId| cell.neighbours().into_iter().filter(|_| *cell != to).min_by_key(rank);
    std::iter::successors(Some(from), next).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn is_unbroken(cells: &[CellId]) -> bool {
        cells.windows(2).all(|step| step[0].neighbours().contains(&step[1]))
    }

    #[test]
    fn a_line_is_unbroken_on_every_level_over_seams_and_pentagons_and_can_be_cut() {
        for middle in ["L10-C-500-500", "L10-A-0-0", "L10-N", "L10-F-1023-500"] {
            let ring = middle.parse::<CellId>().unwrap().rings().nth(9).unwrap();
            let (from, to) =
                (ring[0], *ring.iter().max_by_key(|cell| cell.steps_to(ring[0]).ok()).unwrap());
            let cells = straight_line(from, to);
            assert!(is_unbroken(&cells) && cells.len() as u32 == from.steps_to(to).unwrap() + 1);
            let (kind, path) = (DrawnKind::Road, cells.as_slice().into());
            let line = DrawnLine { kind, cells: path, anchors: [None; 2], secret: false };
            for level in [6, 9, 11, 16].map(Level::clamped) {
                let [path] = &line.cells_on(Cap::PLANET, level)[..] else {
                    panic!("it is in parts")
                };
                let ends = [path[0], path[path.len() - 1]];
                assert!(is_unbroken(path), "{middle} {level}");
                assert_eq!(ends, [from, to].map(|end| CellId::holding(end.point(), level)));
            }
            let mut drawings = Drawings { lines: vec![line], ..Drawings::default() };
            assert!(!drawings.erase_lines(DrawnKind::River, &[cells[5]]));
            assert!(drawings.erase_lines(DrawnKind::Trail, &[cells[5].at_level(Level::MAX)]));
            let left: Vec<&[CellId]> = drawings.lines.iter().map(|line| &*line.cells).collect();
            assert_eq!(left, [&cells[..5], &cells[6..]]);
        }
    }
}
