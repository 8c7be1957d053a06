//! Where the nodes of a flat map lie on the sphere and in the grid's lattice.

use std::ops::Range;

use glam::{DVec2, DVec3};
use rayon::prelude::*;

use crate::grid::{CellId, Level, Tile};
use crate::map::NodeGrid;
use crate::map::projection::MapFrame;

/// The nodes of a row are located in runs of this many. Most of a run is interpolated, since locating is slow.
const RUN_NODES: usize = 8;
/// A run is interpolated only if its middle node lies this near to the line between its ends.
const MAX_BEND_CELLS: f64 = 0.01;

#[derive(Clone, Copy)]
pub(super) struct NodePlace {
    /// A point on the unit sphere, or very nearly.
    pub point: DVec3,
    pub tile: Tile,
    /// The coordinates in the lattice of the tile's level.
    pub lattice: DVec2,
}

impl NodePlace {
    fn new(point: DVec3, level: Level, diamond: u8, lattice: DVec2) -> Self {
        let tile = Tile::holding(level, diamond, lattice / f64::from(level.side()));
        Self { point, tile, lattice }
    }

    fn toward(&self, other: &Self, fraction: f64) -> Self {
        let (point, Tile { level, diamond, .. }) =
            (self.point.lerp(other.point, fraction), self.tile);
        Self::new(point, level, diamond, self.lattice.lerp(other.lattice, fraction))
    }
}

/// Locates the nodes of some rows on a level. A node outside the projection has no place.
pub(super) fn locate(
    frame: MapFrame<'_>,
    grid: NodeGrid,
    rows: Range<usize>,
    level: Level,
) -> Vec<Option<NodePlace>> {
    let width = grid.size.x as usize;
    let exactly = |node: usize| {
        let point = frame.point_at(grid.place(node))?;
        let (diamond, place) = CellId::lattice_place(point);
        Some(NodePlace::new(point, level, diamond, place * f64::from(level.side())))
    };
    let mut places = vec![None; rows.len() * width];
    places.par_chunks_mut(width).zip(rows).for_each(|(places, row)| {
        let mut end = exactly(row * width);
        for (run, first) in places.chunks_mut(RUN_NODES).zip((row * width..).step_by(RUN_NODES)) {
            // After the row's last run comes the next row, which lies too far away to pass for straight.
            let start = std::mem::replace(&mut end, exactly(first + RUN_NODES));
            let is_straight = |(start, end): &(NodePlace, NodePlace)| {
                exactly(first + RUN_NODES / 2).is_some_and(|middle| {
                    [start, end].iter().all(|end| end.tile.diamond == middle.tile.diamond)
                        && start.lattice.midpoint(end.lattice).distance(middle.lattice)
                            < MAX_BEND_CELLS
                })
            };
            let ends = start.zip(end).filter(is_straight);
            for (k, place) in run.iter_mut().enumerate() {
                *place = match &ends {
                    Some((start, end)) => Some(start.toward(end, k as f64 / RUN_NODES as f64)),
                    None => exactly(first + k),
                };
            }
        }
    });
    places
}
