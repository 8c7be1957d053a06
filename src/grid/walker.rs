//! Unfolds part of the sphere into a flat hex map, by walking from cell to cell while tracking orientation.

use std::collections::{HashSet, VecDeque};

use glam::DVec3;

use super::CellId;

/// The axial step across each side of a flat-topped hex, clockwise from the top.
const STEPS: [[i32; 2]; 6] = [[0, -1], [1, -1], [1, 0], [0, 1], [-1, 1], [-1, 0]];

/// A cell, with its position and orientation on the flat map.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct HexWalker {
    pub cell: CellId,
    /// Axial coordinates: columns east and rows south. Each column starts half a hex lower than the previous.
    pub place: [i32; 2],
    /// The orientation: one of the cell's sides, and the side of the flat hex that it maps to.
    anchor: (usize, usize),
}

/// The unit tangent that points north. At a pole it is screen-up for a camera over longitude 0.
pub(crate) fn north_at(point: DVec3) -> DVec3 {
    point.cross(DVec3::Y.cross(point).try_normalize().unwrap_or(DVec3::X))
}

/// The bearing of a point or a direction, seen from a point of the unit sphere, clockwise from north.
pub(crate) fn bearing_rad(from: DVec3, to: DVec3) -> f64 {
    let north = north_at(from);
    libm::atan2(to.dot(north.cross(from)), to.dot(north))
}

impl HexWalker {
    /// Puts a cell at the map's origin, with its most northerly side on top.
    pub fn start(cell: CellId) -> Self {
        let (centre, around) = (cell.point(), cell.neighbours());
        // A slight bias breaks ties the same way on every machine.
        let north = north_at(centre) + north_at(centre).cross(centre) * 1e-6;
        let northness = |side: &usize| (around[*side].point() - centre).normalize().dot(north);
        let top =
            (0..around.len()).max_by(|a, b| northness(a).total_cmp(&northness(b))).unwrap_or(0);
        Self { cell, place: [0, 0], anchor: (top, 0) }
    }

    /// The cell's side that maps to a side of the flat hex. A pentagon has none opposite the side it was
    /// entered by.
    pub fn side(self, flat_side: usize) -> Option<usize> {
        let (sides, turn) = (self.cell.neighbours().len(), (flat_side + 6 - self.anchor.1) % 6);
        match turn {
            3 if sides == 5 => None,
            ..=3 => Some((self.anchor.0 + sides - turn) % sides),
            _ => Some((self.anchor.0 + 6 - turn) % sides),
        }
    }

    pub fn step(self, flat_side: usize) -> Option<Self> {
        let cell = self.cell.neighbours()[self.side(flat_side)?];
        let back = cell.neighbours().iter().position(|&other| other == self.cell)?;
        Some(Self {
            cell,
            place: [0, 1].map(|k| self.place[k] + STEPS[flat_side][k]),
            anchor: (back, (flat_side + 3) % 6),
        })
    }

    /// Walks to a position on the flat map by a shortest path. Returns `None` if a pentagon blocks the path.
    pub fn to(mut self, goal: [i32; 2]) -> Option<Self> {
        let distance = |[q, r]: [i32; 2]| {
            (q - goal[0]).abs() + (r - goal[1]).abs() + (q + r - goal[0] - goal[1]).abs()
        };
        while self.place != goal {
            let after = |side: usize| [0, 1].map(|k| self.place[k] + STEPS[side][k]);
            let best_side = (0..6).min_by_key(|&side| distance(after(side)))?;
            self = self.step(best_side)?;
        }
        Some(self)
    }

    /// Flood-fills the flat map through the cells that `keep` accepts. Each cell and each position is used at
    /// most once, so a wedge of positions beyond a pentagon stays empty.
    pub fn unfold(self, keep: impl Fn(Self) -> bool) -> Vec<Self> {
        let (mut cells, mut places) = (HashSet::from([self.cell]), HashSet::from([self.place]));
        let (mut found, mut waiting) = (Vec::new(), VecDeque::from([self]));
        while let Some(walker) = waiting.pop_front() {
            let next = (0..6).filter_map(|side| walker.step(side));
            waiting.extend(next.filter(|&next| {
                !places.contains(&next.place)
                    && keep(next)
                    && cells.insert(next.cell)
                    && places.insert(next.place)
            }));
            found.push(walker);
        }
        found
    }

    /// The direction of north at this cell, clockwise from the top of the flat map.
    pub fn north_rad(self) -> f64 {
        let centre = self.cell.point();
        let up =
            self.side(0).map_or(DVec3::Y, |side| self.cell.neighbours()[side].point() - centre);
        libm::atan2(north_at(centre).dot(up.cross(centre)), north_at(centre).dot(up))
    }
}
