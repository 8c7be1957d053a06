//! The cells around one on the sphere, copied out so that all that it sees can be found quickly.

use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU32};

use glam::{DMat3, DVec3};
use rayon::prelude::*;
use rustc_hash::FxHashMap;

use super::horizon::Horizon;
use super::line_steps::crossed_counts;
use super::sphere::{SightLine, SightOptions, SphereTerrain};
use crate::grid::{Around, CellId};

/// The rings beyond the last target, which hold the lines' triangles.
const MARGIN_RINGS: usize = 3;
/// The shortcuts are for patches that are no wider than the first, of cells no wider than the second.
const WIDEST_RAD: [f64; 2] = [1.35, 0.02];

/// Each list is in the order of the cells' ids.
pub(crate) struct SpherePatch {
    cells: Vec<CellId>,
    pub(super) middle: u32,
    pub(super) spacing_rad: f64,
    /// With their heights in metres.
    pub(super) centres: Vec<(DVec3, f64)>,
    /// A cell on the rim stands in for its own missing neighbours.
    pub(super) neighbours: Vec<Around<u32>>,
    pub(super) rings: Vec<u16>,
    reach_rad: f64,
    range: Option<u32>,
    /// The middle's frame, with z up.
    axes: DMat3,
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
    /// For the targets within a chord of `middle`, and within `range` steps along their lines. `read` gives the
    /// centres and the heights of some cells.
    pub fn new(
        middle: CellId,
        reach_rad: f64,
        range: Option<u32>,
        read: impl FnOnce(&[CellId]) -> Vec<(DVec3, f64)> + Send,
    ) -> Self {
        let (up, spacing_rad) = (middle.point(), middle.level().spacing_rad());
        let wanted_rad = reach_rad + spacing_rad * MARGIN_RINGS as f64;
        let most_rings = range.map_or(usize::MAX, |range| range as usize + 1 + MARGIN_RINGS);
        let mut found: Vec<(CellId, u16)> = Vec::new();
        for (number, ring) in (0..).zip(middle.rings().take(most_rings)) {
            found.extend(ring.iter().map(|&cell| (cell, number)));
            if ring.iter().all(|cell| cell.point().distance(up) > wanted_rad) {
                break;
            }
        }
        found.par_sort_unstable();
        let (cells, rings): (Vec<CellId>, Vec<u16>) = found.into_iter().unzip();
        let (keys, centres): (FxHashMap<CellId, u32>, _) =
            rayon::join(|| cells.iter().copied().zip(0..).collect(), || read(&cells));
        let around = |(own, cell): (usize, &CellId)| {
            cell.neighbours().map(|other| keys.get(&other).copied().unwrap_or(own as u32))
        };
        let neighbours = cells.par_iter().enumerate().map(around).collect();
        let east = up.any_orthonormal_vector();
        let axes = DMat3::from_cols(east, up.cross(east), up).transpose();
        let middle = keys[&middle];
        Self { cells, middle, spacing_rad, centres, neighbours, rings, reach_rad, range, axes }
    }

    pub(super) fn axes(&self) -> DMat3 {
        self.axes
    }

    pub(super) fn ring_count(&self) -> usize {
        self.rings.iter().max().map_or(0, |&ring| usize::from(ring) + 1)
    }

    fn chord(&self, cell: u32) -> f64 {
        self.point(cell).distance(self.point(self.middle))
    }

    fn has_shortcuts(&self) -> bool {
        let farthest =
            (0..self.cells.len() as u32).map(|cell| self.chord(cell)).fold(0.0, f64::max);
        farthest < WIDEST_RAD[0] && self.spacing_rad < WIDEST_RAD[1]
    }

    /// The cells that the single line calls visible from the middle, in order.
    ///
    /// `go_on` is told the share that is done, and cuts the work short by returning false.
    pub fn field(&self, options: SightOptions, go_on: impl Fn(f32) -> bool + Sync) -> Vec<CellId> {
        let horizon = self.has_shortcuts().then(|| Horizon::new(self, options));
        let (count, done) = (self.cells.len() as u32, AtomicU32::new(0));
        let stopped = AtomicBool::new(false);
        let sees = |&to: &u32| {
            if to.is_multiple_of(1024)
                && !go_on(done.fetch_add(1024, Relaxed) as f32 / count as f32)
            {
                stopped.store(true, Relaxed);
            }
            let is_too_far = self.chord(to) > self.reach_rad
                || self.range.is_some_and(|range| u32::from(self.rings[to as usize]) > range);
            match &horizon {
                _ if to == self.middle || is_too_far || stopped.load(Relaxed) => to == self.middle,
                None => SightLine::new(self, options, self.middle, to).is_clear(),
                Some(horizon) => {
                    let bounded = horizon.toward(to);
                    !bounded.is_surely_blocked()
                        && SightLine::from_target(self, options, self.middle, to)
                            .is_clear_up_to(|chord| bounded.is_surely_clear_within(chord))
                }
            }
        };
        let mut seen: Vec<u32> = (0..count).into_par_iter().filter(sees).collect();
        if let Some(range) = self.range {
            seen = self.in_range(seen, options, range, horizon.is_some());
        }
        seen.into_iter().map(|cell| self.cells[cell as usize]).collect()
    }

    fn in_range(
        &self,
        cells: Vec<u32>,
        options: SightOptions,
        range: u32,
        has_shortcuts: bool,
    ) -> Vec<u32> {
        // A few short lines are walked sooner than the whole patch is swept.
        let steps: usize = cells.iter().map(|&cell| usize::from(self.rings[cell as usize])).sum();
        let counts =
            (has_shortcuts && steps > 2 * self.cells.len()).then(|| crossed_counts(self, &cells));
        let is_in_range = |&(k, to): &(usize, u32)| match counts.as_ref().map(|counts| counts[k]) {
            _ if to == self.middle => true,
            Some([least, _]) if least >= range => false,
            Some([_, most]) if most < range => true,
            _ => {
                let line = SightLine::new(self, options, self.middle, to);
                line.crossed_cells().count() < range as usize
            }
        };
        cells.into_par_iter().enumerate().filter(is_in_range).map(|(_, cell)| cell).collect()
    }
}
