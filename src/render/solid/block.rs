//! Blocks: compact groups of a solid's cells, which are built, culled and drawn together.

use std::collections::BTreeMap;

use bytemuck::Pod;
use glam::{DVec3, Vec3};
use rayon::prelude::*;
use rustc_hash::FxHashMap;

use crate::board::PieceShape;
use crate::board::model::PlacedPiece;
use crate::grid::{CellId, CellIndex, Grid, Level, Tiling};
use crate::render::CameraView;
use crate::render::gpu::wgsl::wgsl_struct;

/// A block is about this many cells across.
const BLOCK_WIDTH_CELLS: f64 = 20.0;
/// A block that lies within this many cell spacings of the picture may cast a shadow into it.
const SHADOW_REACH_SPACINGS: f64 = 1.5;

wgsl_struct! {
    pub(in crate::render) struct PieceInstance {
        position: Vec3,
        /// Where the shape's Y and Z axes point. Each is as long as its scale, and X is as long as Z.
        up: Vec3,
        ahead: Vec3,
        cell_index: u32,
    }
}

impl PieceInstance {
    /// `origin` is the point from which the solid's positions are measured.
    pub fn new(piece: &PlacedPiece, origin: DVec3) -> Self {
        Self {
            position: (piece.point - origin).as_vec3(),
            up: piece.rotation * Vec3::Y * piece.height,
            ahead: piece.rotation * Vec3::Z * piece.width,
            cell_index: piece.cell.index() as u32,
        }
    }
}

/// How fully a block's mesh shows its cells.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(in crate::render) enum BlockDetail {
    /// One vertex for several cells.
    Sparse,
    /// One vertex for each cell.
    Coarse,
    /// Each cell's shape, and its pieces.
    Full,
}

/// Triangles for the GPU, and the pieces that stand on them.
#[derive(Clone, Default)]
pub(in crate::render) struct BlockMesh {
    /// The bytes of either [`BoardVertex`](super::BoardVertex) or [`PrismVertex`](super::PrismVertex) values.
    pub vertices: Vec<u8>,
    pub indices: Vec<u32>,
    /// This many of the first indices belong to triangles that can cast a shadow.
    pub casting_indices: u32,
    pub pieces: Vec<(PieceShape, PieceInstance)>,
}

pub(in crate::render) struct CellBlock {
    pub cells: Vec<CellIndex>,
    /// The mesh that is always kept, in the solid's [kept detail](super::SolidModel::kept_detail).
    pub mesh: BlockMesh,
    middle: DVec3,
    /// The chord of the unit sphere from `middle` to the farthest corner, with a margin for shadows.
    reach: f64,
}

/// Divides a grid's cells into groups, by the cell of a coarser level that holds them. That level suits a solid whose
/// cells are `spacing_rad` apart.
pub(super) fn groups(grid: &Grid, spacing_rad: f64) -> BTreeMap<CellId, Vec<CellIndex>> {
    let level = Level::nearest(BLOCK_WIDTH_CELLS * spacing_rad, 1.0).max(Level::clamped(2));
    let mut keyed: Vec<_> =
        grid.cells().map(|cell| (CellId::holding(grid.point(cell), level), cell)).collect();
    keyed.par_sort_unstable();
    keyed
        .chunk_by(|a, b| a.0 == b.0)
        .map(|group| (group[0].0, group.iter().map(|&(_, cell)| cell).collect()))
        .collect()
}

/// A mesh with one vertex for each cell, at its centre, for cells that are too small to show their shape. It has the
/// triangles between neighbours of which the cell with the lowest index is in `cells`.
pub(super) fn coarse_mesh<V: Pod>(
    grid: &Grid,
    cells: &[CellIndex],
    vertex_of: impl Fn(CellIndex) -> V,
) -> BlockMesh {
    let (mut vertices, mut numbers, mut indices) = (Vec::new(), FxHashMap::default(), Vec::new());
    for &cell in cells {
        for triangle in grid.face(cell).map(|corner| grid.meeting_at(corner)) {
            if triangle.iter().all(|&other| other >= cell && other != CellIndex::OUTSIDE) {
                indices.extend(triangle.map(|cell| {
                    *numbers.entry(cell).or_insert_with(|| {
                        vertices.push(vertex_of(cell));
                        vertices.len() as u32 - 1
                    })
                }));
            }
        }
    }
    indices.shrink_to_fit();
    BlockMesh {
        vertices: bytemuck::cast_slice(&vertices).to_vec(),
        indices,
        ..BlockMesh::default()
    }
}

impl CellBlock {
    pub(super) fn new(grid: &Grid, cells: Vec<CellIndex>, mesh: BlockMesh) -> Self {
        let middle = cells.iter().map(|&cell| grid.point(cell)).sum::<DVec3>().normalize();
        let farthest =
            cells.iter().map(|&cell| grid.point(cell).distance(middle)).fold(0.0, f64::max);
        Self { cells, mesh, middle, reach: farthest + SHADOW_REACH_SPACINGS * grid.spacing_rad() }
    }

    /// The distance from the eye to the nearest that any part of the block can be.
    pub fn distance(&self, view: &CameraView) -> f64 {
        (self.middle.distance(view.eye) - self.reach).max(0.0)
    }

    /// Whether any of the block may be in view, if all of it lies between two radii.
    pub fn may_show(&self, view: &CameraView, [lowest, highest]: [f64; 2]) -> bool {
        let horizon_rad = |radius: f64| (lowest / radius).min(1.0).acos();
        let is_over_horizon = self.middle.angle_between(view.eye) - self.reach
            > horizon_rad(view.eye.length()) + horizon_rad(highest);
        let in_view = view.world_from_view.transpose() * (self.middle - view.eye);
        let (radius, slopes) =
            (self.reach * highest + highest - lowest, view.size / 2.0 / view.focal_length());
        let is_beside =
            |offset: f64, slope: f64| offset.abs() + in_view.z * slope > radius * slope.hypot(1.0);
        !(is_over_horizon || is_beside(in_view.x, slopes.x) || is_beside(in_view.y, slopes.y))
    }
}
