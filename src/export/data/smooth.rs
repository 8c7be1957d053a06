//! The ground as one surface: each cell is a fan of triangles, from its own height at its centre to the mean of
//! three cells at each corner. Water stays level.

use glam::DVec3;
use rayon::prelude::*;

use super::ExportedCells;
use crate::board::ReliefScale;
use crate::grid::Tiling;
use crate::io::progress::Progress;

/// A vertex of a mesh. Its point is in planet radii, from the planet's centre.
#[derive(Clone, Copy)]
pub(super) struct MeshVertex {
    pub point: DVec3,
    pub normal: DVec3,
}

#[derive(Clone, Copy)]
struct CellHeight {
    /// The height above sea level, in planet radii.
    height: f32,
    is_water: bool,
}

/// The heights of a set of cells. It reads no cell outside the set, which may be all that the players know.
pub(super) struct SmoothGround<'a, T> {
    tiling: &'a T,
    tops: Vec<CellHeight>,
}

impl<'a, T: Tiling> SmoothGround<'a, T> {
    /// Reads the heights of `cells`. Returns `None` if cancelled.
    pub fn new(
        cells: ExportedCells<'a, T>,
        relief: ReliefScale,
        progress: &Progress,
    ) -> Option<Self> {
        let per_m = relief.times() / (cells.radius_km() * 1000.0);
        let mut tops = Vec::with_capacity(cells.origin.count() as usize);
        for chunks in cells.tiling.chunks().chunks(16) {
            (!progress.is_cancelled()).then_some(())?;
            let grounds = chunks.par_iter().flat_map_iter(|&chunk| cells.grounds(chunk));
            tops.par_extend(grounds.map(|ground| CellHeight {
                height: (ground.surface_m * per_m) as f32,
                is_water: ground.terrain.is_water(),
            }));
        }
        Some(Self { tiling: cells.tiling, tops })
    }

    fn top(&self, cell: T::Cell) -> Option<CellHeight> {
        self.tiling.index(cell).map(|index| self.tops[index])
    }

    fn corner_point(&self, corner: usize, direction: DVec3) -> DVec3 {
        let tops = self.tiling.meeting_at(corner).map(|cell| self.top(cell));
        let tops = || tops.iter().flatten();
        let water = tops().filter(|top| top.is_water).map(|top| top.height).reduce(f32::min);
        let mean = || tops().map(|top| top.height).sum::<f32>() / tops().count() as f32;
        raised(direction, water.unwrap_or_else(mean))
    }

    /// The vertex at a corner, given its index and its direction from the planet's centre.
    pub fn corner(&self, corner: usize, direction: DVec3) -> MeshVertex {
        let dry = self.tiling.meeting_at(corner).map(|cell| {
            self.top(cell)
                .filter(|top| !top.is_water)
                .map(|top| raised(self.tiling.point(cell), top.height))
        });
        let normal = match dry {
            [Some(a), Some(b), Some(c)] => (b - a).cross(c - a).normalize(),
            _ => direction,
        };
        MeshVertex {
            point: self.corner_point(corner, direction),
            normal: normal * normal.dot(direction).signum(),
        }
    }

    pub fn centre(&self, cell: T::Cell) -> MeshVertex {
        let point = raised(self.tiling.point(cell), self.top(cell).map_or(0.0, |top| top.height));
        let (corners, directions) =
            (self.tiling.face(cell), self.tiling.outline(cell, |cell| self.tiling.point(cell)));
        let spokes: Vec<DVec3> = (0..corners.len())
            .map(|k| self.corner_point(corners[k], directions[k]) - point)
            .collect();
        let normal: DVec3 =
            (0..spokes.len()).map(|k| spokes[k].cross(spokes[(k + 1) % spokes.len()])).sum();
        MeshVertex { point, normal: normal.normalize() }
    }
}

fn raised(direction: DVec3, height: f32) -> DVec3 {
    direction * (1.0 + f64::from(height))
}
