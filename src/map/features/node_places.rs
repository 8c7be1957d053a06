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
            // A run ends where the next one starts, so a row's last run has no end.
            let next = Some(first + RUN_NODES).filter(|&next| next < (row + 1) * width);
            let start = std::mem::replace(&mut end, next.and_then(exactly));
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

#[cfg(test)]
mod tests {
    use super::*;
    use crate::map::projection::{Net, Projection, ProjectionKind, WorldProjection};

    #[test]
    fn interpolated_nodes_lie_within_a_small_fraction_of_a_cell_of_their_exact_places() {
        let level = Level::clamped(6);
        let [equal_earth, robinson] = [ProjectionKind::EqualEarth, ProjectionKind::Robinson]
            .map(|kind| WorldProjection::new(kind, 0.0, &[]));
        for projection in [&equal_earth as &dyn Projection, &robinson, &Net::new()] {
            let frame = MapFrame { projection, origin: DVec2::ZERO, scale: 1.0 };
            let [low, high] = frame.bounds();
            let grid = NodeGrid::over([low, high], (high - low).x / 601.5, 0);
            let mut interpolated = 0;
            for (node, place) in
                locate(frame, grid, 0..grid.size.y as usize, level).iter().enumerate()
            {
                let exact = frame.point_at(grid.place(node));
                assert!(place.is_some() || exact.is_none(), "node {node} is missing");
                if let Some((place, exact)) = place.zip(exact) {
                    let error_cells = place.point.normalize().distance(exact) / level.spacing_rad();
                    assert!(error_cells < 0.25, "node {node} is {error_cells} cells off");
                    // The ground is read at the position in the lattice, so that must be closer.
                    let (diamond, within) = CellId::lattice_place(exact);
                    let error_cells = place.lattice.distance(within * f64::from(level.side()));
                    assert!(diamond != place.tile.diamond || error_cells < 0.1, "node {node}");
                    interpolated += usize::from(place.point != exact);
                }
            }
            assert!(interpolated > 1000, "{interpolated}");
        }
    }
}
