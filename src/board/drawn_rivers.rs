//! The hexsides that the owner's rivers follow. A river runs along the left of the cells that it was drawn through.

use std::collections::BTreeMap;

use crate::grid::{Around, CellId, Level};
use crate::people::geometry::{Cap, Edge};
use crate::people::{DrawnKind, Familiarity, Gazetteer};

/// The sides along the left of a path, each as its cell on the path and the cell beyond. They form an unbroken line.
/// `around` gives the cell across each side of a cell.
pub(super) fn left_sides<C: Copy + PartialEq>(
    path: &[C],
    around: impl Fn(C) -> Around<Option<C>>,
) -> Vec<[C; 2]> {
    let mut sides = Vec::new();
    for (k, &cell) in path.iter().enumerate() {
        let around = around(cell);
        let toward = |k: Option<usize>| {
            let other = *path.get(k?)?;
            around.iter().position(|&across| across == Some(other))
        };
        // At an end, the path is taken to run straight on.
        let (ahead, behind) = match (toward(Some(k + 1)), toward(k.checked_sub(1))) {
            (Some(ahead), behind) => (ahead, behind.unwrap_or(ahead + 3)),
            (None, Some(behind)) => (behind + around.len() - 3, behind),
            (None, None) => continue,
        };
        let left = (ahead + 1..).map(|side| side % around.len());
        let left =
            left.take_while(|&side| side != behind % around.len() && side != ahead % around.len());
        sides.extend(left.filter_map(|side| Some([cell, around[side]?])));
    }
    sides
}

/// A path without the steps that it takes straight back, as a line does that wavers along a hexside.
fn without_returns(path: Vec<CellId>) -> Vec<CellId> {
    let mut kept: Vec<CellId> = Vec::new();
    for cell in path {
        if kept.iter().nth_back(1) == Some(&cell) {
            kept.pop();
        } else {
            kept.push(cell);
        }
    }
    kept
}

/// The sides of one level that have a drawn river, and whether it flows anticlockwise along each. Both banks are land.
#[derive(Default)]
pub(crate) struct DrawnRivers(BTreeMap<Edge, bool>);

impl DrawnRivers {
    /// The drawn rivers that the audience knows, in `cap` and possibly beyond it.
    pub fn new(people: Option<&Gazetteer>, cap: Cap, level: Level) -> Self {
        let Some(people) = people else { return Self::default() };
        let (mut reader, mut sides) = (people.world().reader(), BTreeMap::new());
        let near = cap.grown(2.0 * level.spacing_rad());
        let rivers = people.owner.lines().filter(|line| line.kind == DrawnKind::River);
        for path in rivers.flat_map(|line| line.cells_on(near, level)) {
            let around = |cell: CellId| cell.neighbours().map(Some);
            for banks @ [right, left] in left_sides(&without_returns(path), around) {
                let is_bank = |bank: CellId| {
                    near.holds(bank.point())
                        && people.knows(bank.point(), Familiarity::Seen)
                        && !reader.ground(bank).terrain.is_water()
                };
                if banks.into_iter().all(is_bank) {
                    sides.insert(Edge::between(left, right), true);
                    sides.insert(Edge::between(right, left), false);
                }
            }
        }
        Self(sides)
    }

    pub fn has(&self, cell: CellId, side: usize) -> bool {
        self.0.contains_key(&Edge::new(cell, side))
    }

    /// Each side once, as an edge from the river's left bank to its right.
    pub fn edges(&self) -> impl Iterator<Item = Edge> {
        self.0.iter().filter(|(_, is_left)| **is_left).map(|(&edge, _)| edge)
    }
}
