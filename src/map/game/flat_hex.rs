//! A cell laid on a flat map.

use glam::{DVec2, DVec3};

use crate::grid::{Around, CellId};
use crate::hex::HexId;

/// One side of a [`FlatHex`].
#[derive(Clone, Copy)]
pub(crate) struct FlatSide {
    /// The side's index in the cell. A pentagon that is laid as a regular hexagon has none for one side.
    pub index: Option<usize>,
    /// The corner at which the side starts. It ends at the next side's.
    pub start: DVec2,
    /// The centre of the hex across the side.
    pub beyond: DVec2,
}

/// A cell's position and shape, in the unit of the map's projection.
#[derive(Clone)]
pub(crate) struct FlatHex {
    pub cell: CellId,
    pub centre: DVec2,
    /// Anticlockwise as the map shows them.
    pub sides: Around<FlatSide>,
    pub number: Option<HexId>,
    /// Whether the hex only borders the map. Its ground is drawn, so that coasts and woods run on to the map's edge.
    pub is_margin: bool,
    /// Whether no cut of the map runs through the hex.
    pub is_whole: bool,
}

impl FlatHex {
    /// An unnumbered cell in its true shape.
    pub fn projected(cell: CellId, project: impl Fn(DVec3) -> DVec2) -> Self {
        let (corners, around) = (cell.corner_points(), cell.neighbours());
        let side = |k: usize| FlatSide {
            index: Some(k),
            start: project(corners[k]),
            beyond: project(around[k].point()),
        };
        let (centre, sides) = (project(cell.point()), Around::from_fn(around.len(), side));
        Self { cell, centre, sides, number: None, is_margin: false, is_whole: true }
    }

    pub fn corners(&self) -> Around<DVec2> {
        self.sides.map(|side| side.start)
    }

    /// The two ends of the side at an index of [`sides`](Self::sides).
    pub fn ends(&self, k: usize) -> [DVec2; 2] {
        [k, (k + 1) % self.sides.len()].map(|k| self.sides[k].start)
    }

    /// The mean distance between opposite sides.
    pub fn size(&self) -> f64 {
        let inradius = |k: usize| self.ends(k)[0].midpoint(self.ends(k)[1]).distance(self.centre);
        2.0 * (0..self.sides.len()).map(inradius).sum::<f64>() / self.sides.len() as f64
    }
}
