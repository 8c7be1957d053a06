//! The cells around an eye on the sphere, copied into flat arrays for computing its field of view.

use glam::{DMat3, DVec3};
use rayon::prelude::*;
use rustc_hash::FxHashMap;

use super::sphere::SphereTerrain;
use crate::grid::{Around, CellId};

/// The number of rings kept beyond the last target, so that every line's triangles are in the patch.
const MARGIN_RINGS: usize = 3;

/// The cells around an eye, sorted by id. A cell's index is its key in every array.
pub(crate) struct SpherePatch {
    pub(super) cells: Vec<CellId>,
    /// The index of the eye's cell.
    pub(super) middle: u32,
    pub(super) spacing_rad: f64,
    /// Each cell's centre on the unit sphere, and its height in metres.
    pub(super) centres: Vec<(DVec3, f64)>,
    /// Each cell's neighbours. A cell on the rim lists itself in place of those outside the patch.
    pub(super) neighbours: Vec<Around<u32>>,
    /// Each cell's grid distance from the middle.
    pub(super) rings: Vec<u16>,
    pub(super) reach_rad: f64,
    pub(super) range: Option<u32>,
    /// Rotates a point into the eye's local frame, where z is up.
    pub(super) axes: DMat3,
}

impl SphereTerrain for SpherePatch {
    type Key = u32;

    fn point(&self, cell: u32) -> DVec3 {
        self.centres[cell as usize].0
    }
    fn height_m(&self, cell: u32) -> f64 {
        self.centres[cell as usize].1
    }
    fn neighbours(&self, cell: u32) -> Around<u32> {
        self.neighbours[cell as usize]
    }
}

impl SpherePatch {
    /// Gathers the cells needed for targets within the chord `reach_rad` of `middle`, and within `range` steps
    /// along their lines. `read` returns the centres and heights of the cells that it is given.
    pub fn new(
        middle: CellId,
        reach_rad: f64,
        range: Option<u32>,
        read: impl FnOnce(&[CellId]) -> Vec<(DVec3, f64)> + Send,
    ) -> Self {
        let (up, spacing_rad) = (middle.point(), middle.level().spacing_rad());
        let wanted_rad = reach_rad + spacing_rad * MARGIN_RINGS as f64;
        let max_rings = range.map_or(usize::MAX, |range| range as usize + 1 + MARGIN_RINGS);
        let mut found: Vec<(CellId, u16)> = Vec::new();
        for (number, ring) in (0..).zip(middle.rings().take(max_rings)) {
            found.extend(ring.iter().map(|&cell| (cell, number)));
            if ring.iter().all(|cell| cell.point().distance(up) > wanted_rad) {
                break;
            }
        }
        found.par_sort_unstable();
        let (cells, rings): (Vec<CellId>, Vec<u16>) = found.into_iter().unzip();
        let (keys, centres): (FxHashMap<CellId, u32>, _) =
            rayon::join(|| cells.iter().copied().zip(0..).collect(), || read(&cells));
        let around = |(index, cell): (usize, &CellId)| {
            cell.neighbours().map(|other| keys.get(&other).copied().unwrap_or(index as u32))
        };
        let neighbours = cells.par_iter().enumerate().map(around).collect();
        let east = up.any_orthonormal_vector();
        let axes = DMat3::from_cols(east, up.cross(east), up).transpose();
        let middle = keys[&middle];
        Self { cells, middle, spacing_rad, centres, neighbours, rings, reach_rad, range, axes }
    }

    pub(super) fn ring_count(&self) -> usize {
        self.rings.iter().max().map_or(0, |&ring| usize::from(ring) + 1)
    }
}
