//! Lengths, edges and caps on the unit sphere. Lengths in kilometres assume a planet of Earth's size, so that
//! changing a world's radius moves no place.

use glam::DVec3;

use crate::grid::{CellId, Level, exact};
use crate::world::REFERENCE_RADIUS_M;

/// Converts kilometres on a planet of Earth's size to radians.
pub(crate) const fn km(kilometres: f64) -> f64 {
    kilometres * 1000.0 / REFERENCE_RADIUS_M
}

/// The straight-line (chord) distance between two points.
#[inline]
pub(crate) fn apart(a: DVec3, b: DVec3) -> f64 {
    exact::length(a - b)
}

/// The next finer level. `level` must not be the finest.
pub(crate) fn finer(level: Level) -> Level {
    Level::clamped(level.get() + 1)
}

pub(crate) fn coarser(level: Level) -> Level {
    Level::clamped(level.get() - 1)
}

/// A spherical cap: all points whose chord distance from `middle` is at most `radius`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Cap {
    pub middle: DVec3,
    pub radius: f64,
}

impl Cap {
    pub const PLANET: Self = Self { middle: DVec3::Z, radius: 2.1 };

    /// A cap that contains all the points, though not always the smallest. `points` must not be empty.
    pub fn around(points: &[DVec3]) -> Self {
        let sum = exact::sum(points.iter().copied());
        let middle = if exact::length(sum) > 0.0 { exact::normalize(sum) } else { points[0] };
        Self {
            middle,
            radius: points.iter().map(|&point| apart(point, middle)).fold(0.0, f64::max),
        }
    }

    pub fn grown(self, by: f64) -> Self {
        Self { radius: self.radius + by, ..self }
    }

    #[inline]
    pub fn holds(self, point: DVec3) -> bool {
        apart(point, self.middle) <= self.radius
    }
}

/// A directed edge from a cell to a neighbour. A river with positive flow crosses it with `cell` on its left.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Edge {
    pub cell: CellId,
    pub side: u8,
}

impl Edge {
    pub fn new(cell: CellId, side: usize) -> Self {
        Self { cell, side: side as u8 }
    }

    /// The edge from `cell` to `other`, which must be its neighbour.
    pub fn between(cell: CellId, other: CellId) -> Self {
        Self::new(cell, cell.neighbours().iter().position(|&next| next == other).unwrap_or(0))
    }

    pub fn all_from(cell: CellId) -> impl Iterator<Item = Self> {
        (0..cell.neighbours().len()).map(move |side| Self::new(cell, side))
    }

    pub fn other(self) -> CellId {
        self.cell.neighbours()[usize::from(self.side)]
    }

    pub fn reversed(self) -> Self {
        Self::between(self.other(), self.cell)
    }

    /// The edge of the same cell that is `by` sides anticlockwise from this one.
    pub fn turned(self, by: isize) -> Self {
        let sides = self.cell.neighbours().len() as isize;
        Self::new(self.cell, (isize::from(self.side) + by).rem_euclid(sides) as usize)
    }

    pub fn middle(self) -> DVec3 {
        crate::grid::midpoint(self.cell.point(), self.other().point())
    }

    /// The two edges that this edge splits into on the next finer level.
    pub fn halves(self) -> [Self; 2] {
        let level = finer(self.cell.level());
        let first = Self { cell: self.cell.at_level(level), ..self };
        [first, Self::between(first.other(), self.other().at_level(level))]
    }

    /// The index of the corner that a river with positive flow on this edge comes from.
    pub fn upstream_corner(self) -> usize {
        self.cell.corner_indices()[usize::from(self.side)] as usize
    }
}

/// Samples a Catmull-Rom spline through `points`, with `steps` segments from each point to the next.
pub(crate) fn catmull_rom(points: &[DVec3], steps: usize) -> Vec<DVec3> {
    let at = |k: usize| points[k.min(points.len() - 1)];
    let point = |k: usize| {
        let (first, t) = (k / steps, (k % steps) as f64 / steps as f64);
        let [a, b, c, d] = [at(first.saturating_sub(1)), at(first), at(first + 1), at(first + 2)];
        let bend = (a * 2.0 - b * 5.0 + c * 4.0 - d) + ((b - c) * 3.0 + d - a) * t;
        exact::normalize(b + ((c - a) + bend * t) * (0.5 * t))
    };
    (0..=(points.len() - 1) * steps).map(point).collect()
}

/// Smooths a polyline with `passes` passes of a 1-2-1 filter. The ends stay fixed.
pub(crate) fn smoothed(mut points: Vec<DVec3>, passes: u8) -> Vec<DVec3> {
    for _ in 0..passes {
        let inner: Vec<DVec3> =
            points.windows(3).map(|run| exact::normalize(run[0] + run[1] * 2.0 + run[2])).collect();
        for (point, smooth) in points.iter_mut().skip(1).zip(inner) {
            *point = smooth;
        }
    }
    points
}
