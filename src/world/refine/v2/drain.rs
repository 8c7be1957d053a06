//! Step 2, by relaxation: every triangle without a stream drains to the neighbour that leaves it lowest. So
//! the ground rises from the streams, and ridges stand where two slopes meet.
//!
//! Each round reads only the previous round's water levels of a triangle's three neighbours. So a triangle depends
//! on nothing more than [`ROUNDS`] steps away, and levels only ever fall.

use wide::{i32x4, u32x4};

use super::limits::MIN_RISE_M;
use super::pass::{RefinePass, Refined};
use super::window::{Piece, SlotTriangle};
use crate::grid::LatticeRect;
use crate::world::base::DEEP_SEA_M;
use crate::world::refine::lanes::{Lanes, WIDTH, cases, gather, splat, three};

pub(super) const ROUNDS: i32 = 7;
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
const LANE_NUMBERS: Lanes = Lanes::from_array([0.0, 1.0, 2.0, 3.0]);

/// The limits on the rise into four adjacent triangles.
#[derive(Clone, Copy)]
struct Slopes {
    cap_m: Lanes,
    floor_m: Lanes,
    rise_m: Lanes,
    /// The random factor on the rise over each edge.
    noise: [Lanes; 3],
}

impl Slopes {
    /// Returns the levels that result from draining over an edge to neighbours at `below_m`.
    #[inline(always)]
    fn over(&self, edge: usize, below_m: Lanes) -> Lanes {
        let wanted_m = APPROACH * (self.cap_m - below_m);
        below_m + self.noise[edge] * wanted_m.fast_max(splat(MIN_RISE_M)).fast_min(self.rise_m)
    }
}

/// Four lower or four upper triangles in a row of a piece. A row's last run may extend past its end.
struct DrainRun {
    first: SlotTriangle,
    /// The indices of the first triangle and of its three neighbours.
    index: usize,
    neighbours: [usize; 3],
    slopes: Slopes,
}

#[inline(always)]
fn load(values: &[f32], first: usize) -> Lanes {
    Lanes::from_array(*values[first..].first_chunk().expect("the lists are padded"))
}

/// Returns three random factors for each of four triangles, from the `lowbias32` hash of their positions.
#[inline(always)]
fn rise_noise(key: u32, x: i32, y: i32) -> [Lanes; 3] {
    let first = (y as u32) << 16 | x as u32;
    let mut bits = (u32x4::splat(first) + u32x4::from_array([0, 1, 2, 3])) ^ u32x4::splat(key);
    for (shift, factor) in [(16, 0x7feb_352d), (15, 0x846c_a68b)] {
        bits = (bits ^ (bits >> shift as u32)) * u32x4::splat(factor);
    }
    let bits: i32x4 = bytemuck::cast(bits ^ (bits >> 16_u32));
    let factor = |top: i32x4| 1.0 + Lanes::from_i32x4(top >> 22) * (RISE_NOISE / 512.0);
    [factor(bits), factor(bits << 10), factor(bits << 20)]
}

/// The water levels before the last round, from which each triangle's exit can be worked out.
pub(super) struct Drained {
    runs: Vec<DrainRun>,
    before_m: Vec<f32>,
}

impl RefinePass {
    pub fn drain(&mut self, parents: &[Refined]) -> Drained {
        let mut levels_m = vec![UNREACHED_M; 2 * self.window.slots];
        for (triangle, stream) in &self.inherited {
            levels_m[self.window.index(*triangle)] = stream.level_m;
        }
        let mut runs = Vec::with_capacity(self.window.slots / 2);
        for (piece, parent) in self.window.pieces.iter().zip(parents) {
            for upper in [false, true] {
                self.start(piece, parent, upper, &mut levels_m, &mut runs);
            }
        }
        let mut before_m = levels_m.clone();
        for _ in 0..ROUNDS {
            std::mem::swap(&mut before_m, &mut levels_m);
            for &[ghost, real] in &self.window.ghosts {
                before_m[ghost] = before_m[real];
            }
            for DrainRun { index, neighbours, slopes, .. } in &runs {
                let over = |edge: usize| slopes.over(edge, load(&before_m, neighbours[edge]));
                let lowest_m = over(0).fast_min(over(1)).fast_min(over(2)).fast_max(slopes.floor_m);
                let level_m = lowest_m.fast_min(load(&before_m, *index));
                levels_m[*index..][..WIDTH].copy_from_slice(level_m.as_array());
            }
        }
        self.levels_m = levels_m;
        Drained { runs, before_m }
    }

    /// Sets the initial levels of a piece's lower or upper triangles, and lists the runs whose levels may fall.
    fn start(
        &self,
        piece: &Piece,
        parent: &Refined,
        upper: bool,
        levels_m: &mut [f32],
        runs: &mut Vec<DrainRun>,
    ) {
        let LatticeRect { low, high, diamond, .. } = piece.rect;
        let key = self.seed.mix(2 * u64::from(diamond) + u64::from(upper)).bits() as u32;
        for y in low[1]..high[1] {
            let old_row = parent.streams.row(y / 2);
            for x in (low[0]..high[0]).step_by(WIDTH) {
                let first = SlotTriangle { slot: piece.slot(x, y), upper, stride: piece.stride };
                let (index, [a, b, c]) = (self.window.index(first), first.cells());
                let mean =
                    |list: &[f32]| (load(list, a) + load(list, b) + load(list, c)) * (1.0 / 3.0);
                let mut slopes = Slopes {
                    cap_m: mean(&self.limits.cap_m),
                    floor_m: mean(&self.limits.floor_m),
                    rise_m: mean(&self.limits.rise_m),
                    noise: rise_noise(key, x, y),
                };
                // A triangle that no stream reaches stays near the height of the coarser triangle around it.
                let old_m = gather(|lane| {
                    let x = x + lane as i32;
                    let in_upper = if (x ^ y) & 1 == 0 { upper } else { y & 1 == 1 };
                    old_row[((x - low[0]) as usize / 2).min(old_row.len() - 1)]
                        [usize::from(in_upper)]
                    .level_m
                });
                let spare_m = (old_m + SPARE_STEPS * slopes.rise_m)
                    .fast_min(old_m.fast_max(slopes.cap_m))
                    + old_m.simd_lt(0.0).select(
                        (-SPARE_DEPTH_RATIO * old_m).fast_min(splat(SPARE_M)),
                        splat(SPARE_M),
                    );
                let envelope_m = &self.limits.envelope_m;
                let deep = load(envelope_m, a)
                    .fast_max(load(envelope_m, b))
                    .fast_max(load(envelope_m, c))
                    .simd_lt(DEEP_SEA_M);
                let outside = LANE_NUMBERS.simd_ge((high[0] - x) as f32);
                let inherited_m = load(levels_m, index);
                let is_stream = inherited_m.simd_lt(UNREACHED_M);
                let level_m = cases! {
                    outside | is_stream => inherited_m,
                    deep => slopes.floor_m,
                    _ => spare_m.fast_max(slopes.floor_m),
                };
                levels_m[index..][..WIDTH].copy_from_slice(level_m.as_array());
                let fixed = outside | is_stream | deep;
                slopes.floor_m = fixed.select(splat(UNREACHED_M), slopes.floor_m);
                if !fixed.all() {
                    let neighbours = three(|edge| self.window.index(first.next(edge).0));
                    runs.push(DrainRun { first, index, neighbours, slopes });
                }
            }
        }
    }
}

impl Drained {
    /// Calls `visit` with each triangle that has drained, and the edge that it drains over.
    pub fn each_exit(&self, levels_m: &[f32], mut visit: impl FnMut(SlotTriangle, usize)) {
        for DrainRun { first, index, neighbours, slopes } in &self.runs {
            let [a, b, c] = three(|edge| slopes.over(edge, load(&self.before_m, neighbours[edge])));
            let lowest_m = a.fast_min(b).fast_min(c);
            let drained = lowest_m.fast_max(slopes.floor_m).simd_le(load(levels_m, *index))
                & slopes.floor_m.simd_lt(UNREACHED_M);
            let edges = a
                .simd_eq(lowest_m)
                .select(splat(0.0), b.simd_eq(lowest_m).select(splat(1.0), splat(2.0)));
            let (drained, edges) = (drained.to_bitmask(), edges.fast_trunc_int());
            for lane in (0..WIDTH).filter(|lane| drained >> lane & 1 == 1) {
                visit(
                    SlotTriangle { slot: first.slot + lane, ..*first },
                    edges.as_array()[lane] as usize,
                );
            }
        }
    }
}
