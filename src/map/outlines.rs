//! Contours of a field, by marching squares.
//!
//! The grid's rim counts as outside, so every outline closes. The inside is on an outline's right, with y down: an
//! area runs clockwise and a hole anticlockwise, as the non-zero fill rule needs.

use glam::{DVec2, IVec2};

use super::{Field, polyline};

/// An outline's corners are cut until its segments are this short.
const MAX_SEGMENT_MM: f64 = 0.3;
/// How far simplifying may then move the outline.
const TOLERANCE_MM: f64 = 0.025;

impl Field {
    /// The rings around the parts of the field above `threshold`. Rings smaller than `min_area` are left out.
    pub fn outlines(&self, threshold: f32, min_area: f64) -> Vec<Vec<DVec2>> {
        let size = self.grid.size.as_ivec2();
        let index = |node: IVec2| node.y as usize * size.x as usize + node.x as usize;
        let value = |node: IVec2| {
            let is_rim = node.min_element() == 0 || (size - node).min_element() == 1;
            let value = self.values[index(node)] - threshold;
            if is_rim { -value.abs() } else { value }
        };
        // Whether an outline has passed over the top of each node.
        let mut passed = vec![false; self.values.len()];
        let mut rings = Vec::new();
        for y in 1..size.y - 1 {
            let [above, row] = [y - 1, y].map(|y| &self.values[index(IVec2::Y * y)..]);
            for x in 1..size.x - 1 {
                let first = IVec2::new(x, y);
                let is_top =
                    row[x as usize] > threshold && (above[x as usize] <= threshold || y == 1);
                if !is_top || passed[index(first)] {
                    continue;
                }
                // The outline crosses between the node `inner` and its neighbour in the direction `out`.
                let (mut inner, mut out, mut ring) = (first, IVec2::NEG_Y, Vec::new());
                while ring.is_empty() || (inner, out) != (first, IVec2::NEG_Y) {
                    passed[index(inner)] |= out == IVec2::NEG_Y;
                    let ahead = out.perp();
                    let [inside, outer, next, across] =
                        [inner, inner + out, inner + ahead, inner + ahead + out].map(value);
                    let node =
                        inner.as_dvec2() + out.as_dvec2() * f64::from(inside / (inside - outer));
                    ring.push(self.grid.origin + node * self.grid.step);
                    // Turn left, go straight or turn right. At a saddle, the mean of the four nodes decides.
                    (inner, out) = match (next > 0.0, across > 0.0) {
                        (true, true) => (inner + ahead + out, -ahead),
                        (false, true) if (inside + across) + (outer + next) > 0.0 => {
                            (inner + ahead + out, -ahead)
                        }
                        (true, false) => (inner + ahead, out),
                        (false, _) => (inner, ahead),
                    };
                }
                if polyline::signed_area(&ring).abs() >= min_area {
                    ring.push(ring[0]);
                    rings.push(smooth(ring, self.grid.step));
                }
            }
        }
        rings
    }
}

/// Rounds and then simplifies a line whose segments are about `step` millimetres long.
pub(super) fn smooth(mut line: Vec<DVec2>, mut step: f64) -> Vec<DVec2> {
    while step > MAX_SEGMENT_MM {
        line = polyline::rounded(&line);
        step /= 2.0;
    }
    polyline::simplified(&line, TOLERANCE_MM)
}
