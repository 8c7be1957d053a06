//! The field of view on the sphere: skyline bounds decide most cells, and single lines decide the rest.

use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU32};

use rayon::prelude::*;

use super::horizon::SphereHorizon;
use super::line_steps::crossed_counts;
use super::sphere::{SightLine, SightOptions, SphereTerrain};
use super::sphere_patch::SpherePatch;
use crate::grid::CellId;

/// The skyline and step-count bounds hold only in a patch whose radius is a shorter chord than this.
const MAX_BOUNDED_CHORD: f64 = 1.35;
/// The skyline and step-count bounds hold only for cells with a smaller spacing than this.
const MAX_BOUNDED_SPACING_RAD: f64 = 0.02;
/// The number of cells between two progress reports.
const PROGRESS_CELLS: u32 = 1024;

impl SpherePatch {
    /// The cells to which a [`SightLine`] from the middle is clear, sorted by id.
    /// `go_on` receives the fraction done, and cancels the work by returning false.
    pub fn field(&self, options: SightOptions, go_on: impl Fn(f32) -> bool + Sync) -> Vec<CellId> {
        let (count, done) = (self.cells.len() as u32, AtomicU32::new(0));
        let chord_to = |cell: u32| self.point(cell).distance(self.point(self.middle));
        let has_bounds = self.spacing_rad < MAX_BOUNDED_SPACING_RAD
            && (0..count).all(|cell| chord_to(cell) < MAX_BOUNDED_CHORD);
        let horizon = has_bounds.then(|| SphereHorizon::new(self, options));
        let stopped = AtomicBool::new(false);
        let sees = |&to: &u32| {
            if to.is_multiple_of(PROGRESS_CELLS)
                && !go_on(done.fetch_add(PROGRESS_CELLS, Relaxed) as f32 / count as f32)
            {
                stopped.store(true, Relaxed);
            }
            let is_too_far = chord_to(to) > self.reach_rad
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
            seen = self.in_range(seen, options, range, has_bounds);
        }
        seen.into_iter().map(|cell| self.cells[cell as usize]).collect()
    }

    /// Keeps the cells whose line from the middle crosses fewer than `range` cells.
    fn in_range(
        &self,
        cells: Vec<u32>,
        options: SightOptions,
        range: u32,
        has_bounds: bool,
    ) -> Vec<u32> {
        // Walking a few short lines is quicker than sweeping the whole patch.
        let steps: usize = cells.iter().map(|&cell| usize::from(self.rings[cell as usize])).sum();
        let counts =
            (has_bounds && steps > 2 * self.cells.len()).then(|| crossed_counts(self, &cells));
        let is_in_range = |&(k, to): &(usize, u32)| match counts.as_ref().map(|counts| counts[k]) {
            _ if to == self.middle => true,
            Some([min, _]) if min >= range => false,
            Some([_, max]) if max < range => true,
            _ => {
                let line = SightLine::new(self, options, self.middle, to);
                line.crossed_cells().count() < range as usize
            }
        };
        cells.into_par_iter().enumerate().filter(is_in_range).map(|(_, cell)| cell).collect()
    }
}
