//! Step 2, by relaxation: every triangle without a stream drains to the neighbour that leaves it lowest. So
//! the ground rises from the streams, and ridges stand where two slopes meet.
//!
//! Each round reads only the previous round's water levels of a triangle's three neighbours. So a triangle depends
//! on nothing more than [`ROUNDS`] steps away, and levels only ever fall.
//!
//! Each loop here runs over slices of one length and has no branch, so that the compiler vectorises it.

use std::ops::Range;

use super::limits::MIN_RISE_M;
use super::pass::{RefinePass, Refined};
use super::window::{Piece, SlotTriangle};
use crate::grid::LatticeRect;
use crate::value::avx2::with_avx2;
use crate::world::base::DEEP_SEA_M;
use crate::world::refine::lanes::{larger, smaller, three};

pub(super) const ROUNDS: i32 = 7;
/// In place of an edge's number, for a triangle that has not drained.
pub(super) const NO_EXIT: u8 = 3;
/// The random variation in a step's rise, as a fraction of it. With less, slopes align with the lattice.
const RISE_NOISE: f32 = 0.88;
/// The greatest fraction of the height left below the cap that one step climbs. It rounds off the crests.
const APPROACH: f32 = 0.42;
/// The water level outside the window, and the floor of a triangle that is not to change.
const UNREACHED_M: f32 = 1e9;
/// A triangle that no stream reaches stands up to this many steps' rise above the coarser triangle's height.
const SPARE_STEPS: f32 = 6.0;
/// The height added to that of [`SPARE_STEPS`].
const SPARE_M: f32 = 0.5;
/// The cap on [`SPARE_M`] under the sea, as a fraction of the depth, so that shallow lagoons do not dry out.
const SPARE_DEPTH_RATIO: f32 = 0.1;

/// The limits on the rise into each triangle, by triangle index.
struct Slopes {
    cap_m: Vec<f32>,
    floor_m: Vec<f32>,
    rise_m: Vec<f32>,
    /// A hash, with ten bits for the random factor on the rise over each edge.
    noise: Vec<u32>,
}

/// The slopes and the water levels before the last round, from which each triangle's exit can be worked out.
pub(super) struct Drained {
    slopes: Slopes,
    before_m: Vec<f32>,
}

/// All the lower or all the upper triangles of a piece, with the spare ones between its rows.
pub(super) struct TriangleRun {
    pub indices: Range<usize>,
    /// The indices of the first triangle's three neighbours. Those of each later triangle are one higher.
    pub neighbours: [usize; 3],
    /// The number that each of a triangle's edges has in the neighbour across it.
    pub their_edges: [u8; 3],
}

/// Returns the `lowbias32` hash of a triangle's position.
#[inline(always)]
fn rise_noise(key: u32, x: i32, y: i32) -> u32 {
    let mut bits = ((y as u32) << 16 | x as u32) ^ key;
    bits = (bits ^ bits >> 16).wrapping_mul(0x7feb_352d);
    bits = (bits ^ bits >> 15).wrapping_mul(0x846c_a68b);
    bits ^ bits >> 16
}

impl Drained {
    /// Writes a value for each triangle of a run. `value` gets the triangle's place in the run, the level that it would
    /// have if it drained over each edge, and its floor.
    #[inline(always)]
    fn map_run<T>(
        &self,
        run: &TriangleRun,
        out: &mut [T],
        value: impl Fn(usize, [f32; 3], f32) -> T,
    ) {
        let (Slopes { cap_m, floor_m, rise_m, noise }, first) = (&self.slopes, run.indices.start);
        let count = out.len();
        let [cap_m, floor_m, rise_m] = three(|k| &[cap_m, floor_m, rise_m][k][first..][..count]);
        let noise = &noise[first..][..count];
        let below_m = three(|edge| &self.before_m[run.neighbours[edge]..][..count]);
        for k in 0..count {
            let over = |edge: usize| {
                let random = ((noise[k] << (10 * edge)) as i32 >> 22) as f32;
                let wanted_m = larger(APPROACH * (cap_m[k] - below_m[edge][k]), MIN_RISE_M);
                below_m[edge][k]
                    + (1.0 + random * (RISE_NOISE / 512.0)) * smaller(wanted_m, rise_m[k])
            };
            out[k] = value(k, three(over), floor_m[k]);
        }
    }
}

impl RefinePass {
    pub fn drain(&mut self, parents: &[Refined]) -> Drained {
        let count = 2 * self.window.slots;
        let mut levels_m = vec![UNREACHED_M; count];
        let mut slopes = Slopes {
            cap_m: vec![0.0; count],
            floor_m: vec![UNREACHED_M; count],
            rise_m: vec![0.0; count],
            noise: vec![0; count],
        };
        for (triangle, stream) in &self.inherited[1..] {
            levels_m[self.window.index(*triangle)] = stream.level_m;
        }
        let runs = self.triangle_runs();
        with_avx2(
            #[inline(always)]
            || {
                for (piece, parent) in self.window.pieces.iter().zip(parents) {
                    for upper in [false, true] {
                        self.start(piece, parent, upper, &mut levels_m, &mut slopes);
                    }
                }
                let mut drained = Drained { slopes, before_m: levels_m.clone() };
                for _ in 0..ROUNDS {
                    std::mem::swap(&mut drained.before_m, &mut levels_m);
                    for ghost in &self.window.ghosts {
                        drained.before_m[ghost.index] =
                            drained.before_m[self.window.index(ghost.real)];
                    }
                    for run in &runs {
                        let own_m = &drained.before_m[run.indices.clone()];
                        drained.map_run(
                            run,
                            &mut levels_m[run.indices.clone()],
                            |k, [a, b, c], floor_m| {
                                smaller(larger(smaller(smaller(a, b), c), floor_m), own_m[k])
                            },
                        );
                    }
                }
                self.levels_m = levels_m;
                drained
            },
        )
    }

    pub fn triangle_runs(&self) -> Vec<TriangleRun> {
        let run = |piece: &Piece, upper: bool| {
            let LatticeRect { low, high, .. } = piece.inner;
            let first =
                SlotTriangle { slot: piece.slot(low[0], low[1]), upper, stride: piece.stride };
            let (start, count) =
                (self.window.index(first), piece.slot(high[0], high[1] - 1) - first.slot);
            let neighbours = three(|edge| self.window.index(first.next(edge).0));
            let their_edges = three(|edge| first.next(edge).1 as u8);
            TriangleRun { indices: start..start + count, neighbours, their_edges }
        };
        self.window.pieces.iter().flat_map(|piece| [run(piece, false), run(piece, true)]).collect()
    }

    /// Sets the initial levels and the slopes of a piece's lower or upper triangles.
    #[inline(always)]
    fn start(
        &self,
        piece: &Piece,
        parent: &Refined,
        upper: bool,
        levels_m: &mut [f32],
        slopes: &mut Slopes,
    ) {
        let LatticeRect { low, high, diamond, .. } = piece.inner;
        let key = self.seed.mix(2 * u64::from(diamond) + u64::from(upper)).bits() as u32;
        let count = (high[0] - low[0]) as usize;
        let mut old_m = vec![0.0; count];
        for y in low[1]..high[1] {
            let first = SlotTriangle { slot: piece.slot(low[0], y), upper, stride: piece.stride };
            let (row, cells) =
                (self.window.index(first)..self.window.index(first) + count, first.cells());
            let corners = |list| three(|k| &<[f32]>::split_at(list, cells[k]).1[..count]);
            let lists = &self.limits;
            for (means, list) in [
                (&mut slopes.cap_m, &lists.cap_m),
                (&mut slopes.floor_m, &lists.floor_m),
                (&mut slopes.rise_m, &lists.rise_m),
            ] {
                let ([a, b, c], means) = (corners(list), &mut means[row.clone()]);
                for k in 0..count {
                    means[k] = (a[k] + b[k] + c[k]) * (1.0 / 3.0);
                }
            }
            for (noise, x) in slopes.noise[row.clone()].iter_mut().zip(low[0]..high[0]) {
                *noise = rise_noise(key, x, y);
            }
            // The level of the coarser triangle around each of this row's, which alternate between two kinds.
            let halves = if y & 1 == 0 { [upper, false] } else { [true, upper] }.map(usize::from);
            let old_row = parent.streams.row_from(low[0] / 2, y / 2);
            for (pair, old) in old_m.as_chunks_mut().0.iter_mut().zip(old_row) {
                *pair = [old[halves[0]].level_m, old[halves[1]].level_m];
            }
            start_row(
                &mut levels_m[row.clone()],
                &mut slopes.floor_m[row.clone()],
                [&slopes.cap_m[row.clone()], &slopes.rise_m[row], &old_m],
                corners(&lists.envelope_m),
            );
        }
    }

    /// Returns, by triangle index, the edge over which each triangle has drained, or [`NO_EXIT`].
    #[inline(always)]
    pub fn exits(&self, drained: &Drained, runs: &[TriangleRun]) -> Vec<u8> {
        let mut exits = vec![NO_EXIT; self.levels_m.len()];
        for run in runs {
            let levels_m = &self.levels_m[run.indices.clone()];
            drained.map_run(run, &mut exits[run.indices.clone()], |k, [a, b, c], floor_m| {
                let lowest_m = smaller(smaller(a, b), c);
                let has_drained =
                    (larger(lowest_m, floor_m) <= levels_m[k]) & (floor_m < UNREACHED_M);
                let edge = u8::from(a != lowest_m) + u8::from((a != lowest_m) & (b != lowest_m));
                if has_drained { edge } else { NO_EXIT }
            });
        }
        exits
    }
}

/// Sets the initial levels of a row of triangles. Those of streams and of the deep sea are fixed, by raising their
/// floors. Any other triangle starts near `old_m`, the height of the coarser triangle around it.
#[inline(always)]
fn start_row(
    levels_m: &mut [f32],
    floors_m: &mut [f32],
    [cap_m, rise_m, old_m]: [&[f32]; 3],
    [a, b, c]: [&[f32]; 3],
) {
    for k in 0..levels_m.len() {
        let (old_m, inherited_m, floor_m) = (old_m[k], levels_m[k], floors_m[k]);
        let spare_m = smaller(old_m + SPARE_STEPS * rise_m[k], larger(old_m, cap_m[k]))
            + if old_m < 0.0 { smaller(-SPARE_DEPTH_RATIO * old_m, SPARE_M) } else { SPARE_M };
        let is_deep = larger(larger(a[k], b[k]), c[k]) < DEEP_SEA_M;
        let is_stream = inherited_m < UNREACHED_M;
        let new_m = if is_deep { floor_m } else { larger(spare_m, floor_m) };
        levels_m[k] = if is_stream { inherited_m } else { new_m };
        floors_m[k] = if is_stream | is_deep { UNREACHED_M } else { floor_m };
    }
}
