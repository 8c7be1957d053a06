//! Grid distance: the fewest steps between two cells, found by unfolding the icosahedron.
//!
//! Each face of the icosahedron carries a flat lattice, so in a strip of faces unfolded into a plane the
//! distance is ordinary hex distance. A shortest path can always be pulled straight, because the angles around
//! a pentagon add up to less than a full turn. So the answer is the minimum over all strips that contain the
//! straight line from start to goal. A graph search would take billions of steps on level 16.

use super::{CellId, LatticePos, Level};
use crate::ValueError;

/// The most faces that a shortest line can cross. No distance exceeds three edges of the icosahedron.
const MAX_STRIP_FACES: u8 = 10;

/// Lattice coordinates in the unfolded plane. The neighbours of (0, 0) are at [`STEPS`](super::STEPS).
type PlanePoint = [i64; 2];

/// A vertex of the icosahedron and its position in the unfolded plane, in edge lengths.
#[derive(Clone, Copy)]
struct FaceVertex {
    id: CellId,
    at: PlanePoint,
}

/// A cell's barycentric coordinates: an integer weight for each vertex of a face that contains it.
struct FacePosition([(CellId, i64); 3]);

impl FacePosition {
    fn of(cell: CellId) -> Self {
        let (LatticePos { diamond, x, y }, n) = (cell.lattice_pos(), cell.level().side());
        let vertex = |x, y| LatticePos { diamond, x, y }.cell(Level::MIN);
        let beside = if x >= y { vertex(1, 0) } else { vertex(0, 1) };
        let weights =
            [(vertex(0, 0), n - x.max(y)), (beside, (x - y).abs()), (vertex(1, 1), x.min(y))];
        Self(weights.map(|(vertex, weight)| (vertex, weight.into())))
    }

    /// The cell's position in the unfolded plane, if it lies in `face` or on its border.
    fn in_face(&self, face: [FaceVertex; 3]) -> Option<PlanePoint> {
        let mut point = [0; 2];
        for &(id, weight) in self.0.iter().filter(|(_, weight)| *weight > 0) {
            let vertex = face.iter().find(|vertex| vertex.id == id)?;
            point = [0, 1].map(|k| point[k] + weight * vertex.at[k]);
        }
        Some(point)
    }
}

/// Positive if `b` is anticlockwise from `a`.
fn cross(a: PlanePoint, b: PlanePoint) -> i64 {
    a[0] * b[1] - a[1] * b[0]
}

fn flat_distance([x, y]: PlanePoint) -> i64 {
    x.abs().max(y.abs()).max((x - y).abs())
}

/// The third vertex of the face on the left of an edge.
fn left_of(from: CellId, to: CellId) -> CellId {
    let around = from.neighbours();
    around[(around.iter().position(|&vertex| vertex == to).unwrap_or(0) + 1) % around.len()]
}

struct StripSearch<'a> {
    start: PlanePoint,
    goal: &'a FacePosition,
    /// The number of steps along an edge of the icosahedron.
    edge_steps: i64,
}

impl StripSearch<'_> {
    fn toward(&self, vertex: FaceVertex) -> PlanePoint {
        [0, 1].map(|k| vertex.at[k] * self.edge_steps - self.start[k])
    }

    /// The vector from the start to the goal, if the goal lies in `face`.
    fn goal_in(&self, face: [FaceVertex; 3]) -> Option<PlanePoint> {
        self.goal.in_face(face).map(|goal| [0, 1].map(|k| goal[k] - self.start[k]))
    }

    /// The shortest distance among lines that leave a face through its edge from `right` to `left`. The lines
    /// lie in `cone`, which runs anticlockwise, and have already crossed `faces` faces.
    fn beyond(
        &self,
        [right, left, behind]: [FaceVertex; 3],
        cone: [PlanePoint; 2],
        faces: u8,
    ) -> Option<i64> {
        if faces == MAX_STRIP_FACES || cross(cone[0], cone[1]) <= 0 {
            return None;
        }
        let at = [0, 1].map(|k| right.at[k] + left.at[k] - behind.at[k]);
        let apex = FaceVertex { id: left_of(left.id, right.id), at };
        let in_cone = |&goal: &PlanePoint| cross(cone[0], goal) >= 0 && cross(goal, cone[1]) >= 0;
        if let Some(goal) = self.goal_in([right, left, apex]).filter(in_cone) {
            return Some(flat_distance(goal));
        }
        let split = self.toward(apex);
        let right_cone = [cone[0], if cross(split, cone[1]) > 0 { split } else { cone[1] }];
        let left_cone = [if cross(cone[0], split) > 0 { split } else { cone[0] }, cone[1]];
        let by_right = self.beyond([right, apex, left], right_cone, faces + 1);
        let by_left = self.beyond([apex, left, right], left_cone, faces + 1);
        by_right.into_iter().chain(by_left).min()
    }

    /// The shortest distance among lines that start in `face`.
    fn starting_in(&self, face @ [a, b, c]: [FaceVertex; 3]) -> Option<i64> {
        if let Some(goal) = self.goal_in(face) {
            return Some(flat_distance(goal));
        }
        let through = |edge: [FaceVertex; 3]| {
            self.beyond(edge, [self.toward(edge[0]), self.toward(edge[1])], 1)
        };
        [[a, b, c], [b, c, a], [c, a, b]].into_iter().filter_map(through).min()
    }
}

impl CellId {
    /// The fewest steps from neighbour to neighbour that lead to another cell of this level.
    ///
    /// The result is exact across seams and around pentagons, and takes microseconds at any distance.
    ///
    /// ```
    /// use hexorb::grid::CellId;
    ///
    /// let (north, south): (CellId, CellId) = ("L16-N".parse()?, "L16-S".parse()?);
    /// assert_eq!(north.steps_to(south)?, 3 * 65_536);
    /// assert_eq!(north.steps_to(north.neighbours()[0])?, 1);
    /// # Ok::<(), hexorb::ValueError>(())
    /// ```
    ///
    /// # Errors
    /// If the levels differ.
    pub fn steps_to(self, other: CellId) -> Result<u32, ValueError> {
        self.check_same_level(other)?;
        let (start, goal) = (FacePosition::of(self), &FacePosition::of(other));
        let edge_steps = self.level().side().into();
        // Every face that contains the start includes the vertex with the greatest weight.
        let (hub, _) = start.0.into_iter().max_by_key(|&(_, weight)| weight).unwrap_or(start.0[0]);
        let by_face = hub.neighbours().into_iter().filter_map(|next| {
            let face = [(hub, [0, 0]), (next, [1, 0]), (left_of(hub, next), [1, 1])]
                .map(|(id, at)| FaceVertex { id, at });
            StripSearch { start: start.in_face(face)?, goal, edge_steps }.starting_in(face)
        });
        Ok(by_face.min().expect("a straight line joins any two points") as u32)
    }

    pub(crate) fn check_same_level(self, goal: CellId) -> Result<(), ValueError> {
        if goal.level() == self.level() {
            return Ok(());
        }
        Err(ValueError::new("goal", goal, format!("use a cell of level {}", self.level())))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn steps_to_a_cell_equal_its_ring_number() {
        for (level, stride) in [(0, 1), (1, 1), (2, 1), (3, 13), (4, 211), (5, 3001)] {
            for from in Level::clamped(level).cells().step_by(stride) {
                for (steps, ring) in (0..).zip(from.rings()) {
                    for to in ring {
                        assert_eq!(from.steps_to(to), Ok(steps), "{from} {to}");
                    }
                }
            }
        }
        assert!(CellId::north_pole(Level::MIN).steps_to(CellId::north_pole(Level::MAX)).is_err());
    }
}
