//! The ground as one surface: each cell is a fan of triangles, from its own height at its centre to the mean of
//! three cells at each corner. Water stays level.

use glam::DVec3;
use rayon::prelude::*;

use crate::board::solid::Relief;
use crate::grid::{CellId, CellSet};
use crate::io::progress::Progress;
use crate::world::World;

/// In radii.
#[derive(Clone, Copy)]
pub(super) struct Vertex {
    pub point: DVec3,
    pub normal: DVec3,
}

#[derive(Clone, Copy)]
struct Top {
    /// In radii above the sea.
    lift: f32,
    is_water: bool,
}

/// It reads no cell outside its set, which may be all that the players know.
pub(super) struct SmoothGround<'a> {
    cells: &'a CellSet,
    tops: Vec<Top>,
}

impl<'a> SmoothGround<'a> {
    /// It is `None` if it was cancelled.
    pub fn new(
        world: &World,
        cells: &'a CellSet,
        relief: Relief,
        progress: &Progress,
    ) -> Option<Self> {
        let per_m = relief.times() / (world.settings().radius_km() * 1000.0);
        let mut tops = Vec::with_capacity(cells.cell_count() as usize);
        for chunks in cells.chunks().chunks(16) {
            (!progress.is_cancelled()).then_some(())?;
            let grounds = chunks.par_iter().flat_map_iter(|&chunk| world.grounds(chunk));
            tops.par_extend(grounds.map(|(_, ground)| Top {
                lift: (ground.surface_m * per_m) as f32,
                is_water: ground.terrain.is_water(),
            }));
        }
        Some(Self { cells, tops })
    }

    fn top(&self, cell: CellId) -> Option<Top> {
        self.cells.index_of(cell).map(|index| self.tops[index])
    }

    fn corner_point(&self, corner: u64, way: DVec3) -> DVec3 {
        let tops = CellId::meeting_at(self.cells.level(), corner).map(|cell| self.top(cell));
        let tops = || tops.iter().flatten();
        let water = tops().filter(|top| top.is_water).map(|top| top.lift).reduce(f32::min);
        let mean = || tops().map(|top| top.lift).sum::<f32>() / tops().count() as f32;
        raised(way, water.unwrap_or_else(mean))
    }

    /// A corner by its dense index, and the way to it from the planet's centre.
    pub fn corner(&self, corner: u64, way: DVec3) -> Vertex {
        let dry = CellId::meeting_at(self.cells.level(), corner).map(|cell| {
            self.top(cell).filter(|top| !top.is_water).map(|top| raised(cell.point(), top.lift))
        });
        let normal = match dry {
            [Some(a), Some(b), Some(c)] => (b - a).cross(c - a).normalize(),
            _ => way,
        };
        Vertex { point: self.corner_point(corner, way), normal: normal * normal.dot(way).signum() }
    }

    pub fn centre(&self, cell: CellId) -> Vertex {
        let point = raised(cell.point(), self.top(cell).map_or(0.0, |top| top.lift));
        let (corners, ways) = (cell.corner_indices(), cell.corner_points());
        let spokes: Vec<DVec3> =
            (0..corners.len()).map(|k| self.corner_point(corners[k], ways[k]) - point).collect();
        let normal: DVec3 =
            (0..spokes.len()).map(|k| spokes[k].cross(spokes[(k + 1) % spokes.len()])).sum();
        Vertex { point, normal: normal.normalize() }
    }
}

fn raised(way: DVec3, lift: f32) -> DVec3 {
    way * (1.0 + f64::from(lift))
}
