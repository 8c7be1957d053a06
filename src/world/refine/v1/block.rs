//! Refining a whole rectangle from the base level down, a *run* of four adjacent positions at a time.

use super::crossing::{CrossingLanes, StreamCrossing};
use super::node::CellLanes;
use super::prepared::MidpointBase;
use super::samples::SampleLanes;
use super::splitting::{LevelStep, carry_down, split_edges};
use super::tributaries::inner_crossings;
use crate::grid::{LatticePos, LatticeRect, Level, Patch, STEPS};
use crate::world::CellSample;
use crate::world::refine::lanes::{
    INTERLEAVED_HIGH, INTERLEAVED_LOW, Lanes, NEXT, PerLane, WIDTH, each_lane, gather, per_lane,
    three,
};

per_lane! {
    /// Four positions of a row: their cells, the water over their edges, and the two triangles at each.
    struct LaneRun {
        nodes: CellLanes,
        along_x: CrossingLanes,
        diagonal: CrossingLanes,
        along_y: CrossingLanes,
        /// The runoff of the base triangles that contain the lower and the upper triangle.
        lower_runoff_m3s: Lanes,
        upper_runoff_m3s: Lanes,
    }
}

/// Rows of runs that cover a rectangle. Values outside the rectangle, or on edges that leave it, are unspecified.
pub(super) struct RefineBlock {
    /// The first position of the first run. Its x is a multiple of `WIDTH`.
    low: [i32; 2],
    runs_per_row: usize,
    runs: Vec<LaneRun>,
}

/// The four cells that each position of a run becomes on the next level: the old cell, and one on each edge.
#[derive(Clone, Copy, Default)]
struct SplitRun {
    carried: CellLanes,
    along_x: CellLanes,
    diagonal: CellLanes,
    along_y: CellLanes,
}

/// Returns the first x of the runs that cover a rectangle, and the number of runs in a row.
fn span(rect: LatticeRect) -> (i32, usize) {
    let (first, last) = (rect.low[0] / WIDTH as i32, rect.high[0] / WIDTH as i32);
    (first * WIDTH as i32, (last - first + 1) as usize)
}

/// Returns the item after `k` in a row. The last item stands in for its own successor, whose result is unused.
#[inline(always)]
fn after<T>(row: &[T], k: usize) -> &T {
    &row[(k + 1).min(row.len() - 1)]
}

impl RefineBlock {
    pub fn on_base(base: &MidpointBase, rect: LatticeRect) -> Self {
        let ((low_x, runs_per_row), rows) = (span(rect), rect.low[1]..rect.high[1] + 1);
        let mut runs = Vec::with_capacity(runs_per_row * rows.len());
        for (y, k) in rows.flat_map(|y| (0..runs_per_row).map(move |k| (y, k))) {
            let positions = each_lane(|lane| {
                let x = (low_x + (k * WIDTH + lane) as i32).min(Level::BASE.side());
                LatticePos { diamond: rect.diamond, x, y }
            });
            let reaches = |pos: LatticePos, step| rect.holds(pos) && rect.holds(pos.step(step));
            let [along_x, diagonal, along_y] = three(|edge| {
                CrossingLanes::of(positions.map(|pos| match reaches(pos, STEPS[edge]) {
                    true => base.stream_crossing(pos, edge),
                    false => StreamCrossing::default(),
                }))
            });
            let runoff_m3s = |half: usize| {
                gather(|lane| match reaches(positions[lane], STEPS[1]) {
                    true => base.runoff_m3s(positions[lane], half),
                    false => 0.0,
                })
            };
            runs.push(LaneRun {
                nodes: CellLanes::of(positions.map(|pos| base.node(pos))),
                along_x,
                diagonal,
                along_y,
                lower_runoff_m3s: runoff_m3s(0),
                upper_runoff_m3s: runoff_m3s(1),
            });
        }
        Self { low: [low_x, rect.low[1]], runs_per_row, runs }
    }

    #[inline(always)]
    fn run_and_lane(&self, x: i32, y: i32) -> (usize, usize) {
        let (x, y) = ((x - self.low[0]) as usize, (y - self.low[1]) as usize);
        (y * self.runs_per_row + x / WIDTH, x % WIDTH)
    }

    pub fn nodes_mut(&mut self, pos: LatticePos) -> (&mut CellLanes, usize) {
        let (run, lane) = self.run_and_lane(pos.x, pos.y);
        (&mut self.runs[run].nodes, lane)
    }

    /// Refines the part that `rect` covers to the next level.
    pub fn refined(&self, rect: LatticeRect, step: &LevelStep) -> Self {
        let ((low_x, count), [low_y, high_y]) = (span(rect), [rect.low[1], rect.high[1]]);
        let mut runs = Vec::with_capacity(2 * count * (2 * (high_y - low_y) + 1) as usize);
        self.finer_rows(rect, step, &mut |row| {
            for k in 0..count {
                let [even, odd] = row.parts(k);
                let (even, odd) = (even.run(), odd.run());
                runs.push(even.shuffled(&odd, INTERLEAVED_LOW));
                runs.push(even.shuffled(&odd, INTERLEAVED_HIGH));
            }
        });
        Self { low: [2 * low_x, 2 * low_y], runs_per_row: 2 * count, runs }
    }

    /// Classifies the cells of `rect`, which is on this block's level.
    pub fn samples(&self, rect: LatticeRect) -> Patch<CellSample> {
        let classified: Vec<SampleLanes<'_>> = (self.runs.iter())
            .map(|run| {
                SampleLanes::new(&run.nodes, [run.along_x, run.diagonal, run.along_y], rect.level)
            })
            .collect();
        Patch::from_fn(rect, |pos| {
            let (run, lane) = self.run_and_lane(pos.x, pos.y);
            classified[run].get(lane)
        })
    }

    /// Refines and classifies `rect`, which is one level finer. It skips the interleaving that `refined` does.
    pub fn finer_samples(&self, rect: LatticeRect, step: &LevelStep) -> Patch<CellSample> {
        let (LatticeRect { level, low, high, .. }, coarser) = (rect, rect.coarser());
        let ((low_x, count), mut samples) = (span(coarser), Vec::with_capacity(rect.len()));
        self.finer_rows(coarser, step, &mut |row| {
            for k in (0..count).filter(|_| (low[1]..=high[1]).contains(&row.y)) {
                let ([even, odd], first) = (row.parts(k), 2 * (low_x + (k * WIDTH) as i32));
                let both = [
                    SampleLanes::new(even.nodes, even.edges, level),
                    SampleLanes::new(odd.nodes, odd.edges, level),
                ];
                let wanted = first.max(low[0])..(first + 2 * WIDTH as i32).min(high[0] + 1);
                samples.extend(wanted.map(|x| both[x as usize % 2].get(x as usize / 2 % WIDTH)));
            }
        });
        Patch::from_rows(rect, samples)
    }

    /// Refines the part that `rect` covers, and passes each row of the next level to `take`.
    fn finer_rows(&self, rect: LatticeRect, step: &LevelStep, take: &mut dyn FnMut(FinerRow<'_>)) {
        let ((low_x, count), [low_y, high_y]) = (span(rect), [rect.low[1], rect.high[1]]);
        let row = |y: i32| &self.runs[self.run_and_lane(low_x, y).0..][..count];
        let onward = count - usize::from(rect.high[0] % WIDTH as i32 == 0);
        let split_row = |y: i32, splits: &mut [SplitRun]| {
            split(step, row(y), (y < high_y).then(|| row(y + 1)), onward, splits);
        };
        let [mut here, mut beyond] = [(); 2].map(|()| vec![SplitRun::default(); count]);
        let mut inners = vec![[CrossingLanes::default(); 6]; count];
        split_row(low_y, &mut here);
        for y in low_y..high_y + 1 {
            if y < high_y {
                split_row(y + 1, &mut beyond);
                drain(step, [row(y), row(y + 1)], [&here, &beyond], &mut inners[..onward]);
            }
            for finer_y in 2 * y..(2 * y + 2).min(2 * high_y + 1) {
                take(FinerRow { y: finer_y, runs: row(y), splits: &here, inners: &inners });
            }
            std::mem::swap(&mut here, &mut beyond);
        }
    }
}

/// Returns the cells that lie one step along x from those of run `k`.
#[inline(always)]
fn ahead(row: &[LaneRun], k: usize) -> CellLanes {
    row[k].nodes.shuffled(&after(row, k).nodes, NEXT)
}

/// Makes a row's new cells. Only its first `onward` runs have edges that continue along x.
fn split(
    step: &LevelStep,
    row: &[LaneRun],
    next_row: Option<&[LaneRun]>,
    onward: usize,
    splits: &mut [SplitRun],
) {
    for (k, (LaneRun { nodes, along_x, diagonal, along_y, .. }, split)) in
        row.iter().zip(splits).enumerate()
    {
        split.carried = carry_down(step, nodes);
        if k < onward {
            split_edges(step, nodes, &ahead(row, k), along_x, &mut split.along_x);
        }
        let Some(next_row) = next_row else { continue };
        if k < onward {
            split_edges(step, nodes, &ahead(next_row, k), diagonal, &mut split.diagonal);
        }
        split_edges(step, nodes, &next_row[k].nodes, along_y, &mut split.along_y);
    }
}

/// Finds the water on the inner edges of a row's triangles: each lower one's three, then the upper's.
fn drain(
    step: &LevelStep,
    rows: [&[LaneRun]; 2],
    splits: [&[SplitRun]; 2],
    inners: &mut [[CrossingLanes; 6]],
) {
    for (k, inner) in inners.iter_mut().enumerate() {
        let (run, here, next_row) = (&rows[0][k], &splits[0][k], &splits[1][k]);
        let far = next_row.carried.shuffled(&after(splits[1], k).carried, NEXT);
        let beside = after(splits[0], k);
        let [a, b, c] = inner_crossings(
            step,
            [&here.carried, &here.carried.shuffled(&beside.carried, NEXT), &far],
            [&here.along_x, &here.along_y.shuffled(&beside.along_y, NEXT), &here.diagonal],
            &[
                run.along_x,
                run.along_y.shuffled(&after(rows[0], k).along_y, NEXT),
                run.diagonal.reversed(),
            ],
            run.lower_runoff_m3s,
        );
        let [d, e, f] = inner_crossings(
            step,
            [&here.carried, &far, &next_row.carried],
            [&here.diagonal, &next_row.along_x, &here.along_y],
            &[run.diagonal, rows[1][k].along_x.reversed(), run.along_y.reversed()],
            run.upper_runoff_m3s,
        );
        *inner = [a, b.reversed(), c, d.reversed(), e.reversed(), f];
    }
}

/// A row of the next level, as a view of the coarser row that it lies on or just after.
struct FinerRow<'a> {
    y: i32,
    runs: &'a [LaneRun],
    splits: &'a [SplitRun],
    inners: &'a [[CrossingLanes; 6]],
}

/// The contents of a [`LaneRun`], for four positions that are two steps apart.
struct FinerRun<'a> {
    nodes: &'a CellLanes,
    edges: [CrossingLanes; 3],
    runoffs_m3s: [Lanes; 2],
}

impl<'a> FinerRow<'a> {
    /// Returns the even and the odd positions that run `k` becomes.
    #[inline(always)]
    fn parts(&self, k: usize) -> [FinerRun<'a>; 2] {
        let (run, split, inner) = (&self.runs[k], &self.splits[k], &self.inners[k]);
        let (lower, upper) = (run.lower_runoff_m3s, run.upper_runoff_m3s);
        let [along_x, diagonal, along_y] =
            [run.along_x.halves(), run.diagonal.halves(), run.along_y.halves()];
        let part = |nodes, edges, runoffs_m3s| FinerRun { nodes, edges, runoffs_m3s };
        if self.y % 2 == 0 {
            [
                part(&split.carried, [along_x[0], diagonal[0], along_y[0]], [lower, upper]),
                part(&split.along_x, [along_x[1], inner[1], inner[0]], [lower; 2]),
            ]
        } else {
            [
                part(&split.along_y, [inner[3], inner[5], along_y[1]], [upper; 2]),
                part(&split.diagonal, [inner[2], diagonal[1], inner[4]], [lower, upper]),
            ]
        }
    }
}

impl FinerRun<'_> {
    #[inline(always)]
    fn run(&self) -> LaneRun {
        let ([along_x, diagonal, along_y], [lower_runoff_m3s, upper_runoff_m3s]) =
            (self.edges, self.runoffs_m3s);
        LaneRun {
            nodes: *self.nodes,
            along_x,
            diagonal,
            along_y,
            lower_runoff_m3s,
            upper_runoff_m3s,
        }
    }
}
