//! Finding the base level's triangles from positions in the lattice.

use crate::grid::{CellId, LatticePos, Level, STEPS};

/// Returns the triangles to the left and the right of the edge from `from` along `STEPS[step]`, each with the
/// edge's number in that triangle. `step` is 0, 1 or 2.
#[inline]
pub(super) fn triangles_beside(from: LatticePos, step: usize) -> [(usize, u8); 2] {
    let inside = [from.x, from.y].iter().all(|v| (1..Level::BASE.side()).contains(v));
    match step {
        _ if !inside => sides_on_seam(from, step),
        0 => [(first_triangle(from), 0), (first_triangle(from.step((0, -1))) + 1, 1)],
        1 => [(first_triangle(from) + 1, 0), (first_triangle(from), 2)],
        _ => [(first_triangle(from.step((-1, 0))), 1), (first_triangle(from) + 1, 2)],
    }
}

/// Returns the lower of the two triangles between a position (x, y) and (x + 1, y + 1). The upper one has the
/// next index. The position's diamond must own it.
#[inline]
pub(super) fn first_triangle(pos: LatticePos) -> usize {
    2 * (pos.cell(Level::BASE).index() as usize - 1)
}

fn sides_on_seam(from: LatticePos, step: usize) -> [(usize, u8); 2] {
    let [from, to] = [from, from.step(STEPS[step])].map(|pos| pos.cell(Level::BASE));
    let side = from.neighbours().iter().position(|&other| other == to).unwrap_or(0);
    let corners = from.corner_indices();
    [((side + 1) % corners.len(), from), (side, to)].map(|(corner, first)| {
        let cells = CellId::meeting_at(Level::BASE, corners[corner]);
        (corners[corner] as usize, cells.iter().position(|&cell| cell == first).unwrap_or(0) as u8)
    })
}
