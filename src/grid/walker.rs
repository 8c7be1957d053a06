//! Walking from cell to cell while keeping a direction, which lays a flat hex map over the sphere.

use std::collections::{HashSet, VecDeque};

use glam::DVec3;

use super::CellId;

/// The steps over a flat-topped hex's sides, clockwise from the top, as columns east and rows south.
/// Each column starts half a hex lower than the one before.
const STEPS: [[i32; 2]; 6] = [[0, -1], [1, -1], [1, 0], [0, 1], [-1, 1], [-1, 0]];

/// A cell, and its place on the flat map.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct HexWalker {
    pub cell: CellId,
    pub place: [i32; 2],
    /// One of the cell's sides, and the flat hex's side that it is.
    anchor: (usize, usize),
}

/// The direction of north along the ground. At a pole it is up for a camera over longitude 0.
pub(crate) fn north_at(point: DVec3) -> DVec3 {
    point.cross(DVec3::Y.cross(point).try_normalize().unwrap_or(DVec3::X))
}

impl HexWalker {
    /// At the map's origin, with the side that is nearest to north on top.
    pub fn start(cell: CellId) -> Self {
        let (centre, around) = (cell.point(), cell.neighbours());
        // The slight lean settles a tie the same way on every machine.
        let north = north_at(centre) + north_at(centre).cross(centre) * 1e-6;
        let northness = |side: &usize| (around[*side].point() - centre).normalize().dot(north);
        let top =
            (0..around.len()).max_by(|a, b| northness(a).total_cmp(&northness(b))).unwrap_or(0);
        Self { cell, place: [0, 0], anchor: (top, 0) }
    }

    /// The cell's side that is one of the flat hex's. A pentagon lacks the one opposite the way in.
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

    /// Goes to a place by a shortest way, unless a pentagon is in it.
    pub fn to(mut self, goal: [i32; 2]) -> Option<Self> {
        let distance = |[q, r]: [i32; 2]| {
            (q - goal[0]).abs() + (r - goal[1]).abs() + (q + r - goal[0] - goal[1]).abs()
        };
        while self.place != goal {
            self = self
                .step((0..6).min_by_key(|&side| {
                    distance([0, 1].map(|k| self.place[k] + STEPS[side][k]))
                })?)?;
        }
        Some(self)
    }

    /// The cells that can be reached through places that `keep` allows, each once and in a place of its
    /// own. Beyond a pentagon a wedge of places stays empty.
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

    /// How far clockwise from the top of the flat map north lies here.
    pub fn north_rad(self) -> f64 {
        let centre = self.cell.point();
        let up =
            self.side(0).map_or(DVec3::Y, |side| self.cell.neighbours()[side].point() - centre);
        libm::atan2(north_at(centre).dot(up.cross(centre)), north_at(centre).dot(up))
    }
}
