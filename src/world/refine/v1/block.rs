//! The levels from the base down, for a whole window, four sites of a row at a time.

use super::crossing::{Course, Crossings};
use super::node::Nodes;
use super::prepared::PreparedBase;
use super::samples::SampleLanes;
use super::splitting::{Step, between, kept};
use super::tributaries::inner_crossings;
use crate::grid::{LatticePos, LatticeRect, Level, Patch, STEPS};
use crate::world::CellSample;
use crate::world::refine::lanes::{
    Laned, Lanes, NEXT, WIDTH, WOVEN_HIGH, WOVEN_LOW, each, gather, laned, three,
};

laned! {
    /// Four sites of a row: their cells, the water over their edges, and their rhombuses' two triangles.
    struct Run {
        nodes: Nodes,
        along_x: Crossings,
        diagonal: Crossings,
        along_y: Crossings,
        /// That of the base triangle which each lies in.
        lower_runoff_m3s: Lanes,
        upper_runoff_m3s: Lanes,
    }
}

/// Rows of runs that cover a window. Sites beyond it, and edges that leave it, hold nothing of use.
pub(super) struct RefineBlock {
    /// The first run's first site. Its x is a multiple of the width.
    low: [i32; 2],
    runs_per_row: usize,
    runs: Vec<Run>,
}

/// The four cells that each site of a run becomes.
#[derive(Clone, Copy, Default)]
struct Split {
    kept: Nodes,
    along_x: Nodes,
    diagonal: Nodes,
    along_y: Nodes,
}

/// The first x of the runs that cover a window, and how many there are to a row.
fn span(rect: LatticeRect) -> (i32, usize) {
    let (first, last) = (rect.low[0] / WIDTH as i32, rect.high[0] / WIDTH as i32);
    (first * WIDTH as i32, (last - first + 1) as usize)
}

/// The item after one, which the last of a row has no use for.
#[inline(always)]
fn after<T>(row: &[T], k: usize) -> &T {
    &row[(k + 1).min(row.len() - 1)]
}

impl RefineBlock {
    pub fn on_base(base: &PreparedBase, rect: LatticeRect) -> Self {
        let ((low_x, runs_per_row), rows) = (span(rect), rect.low[1]..rect.high[1] + 1);
        let mut runs = Vec::with_capacity(runs_per_row * rows.len());
        for (y, k) in rows.flat_map(|y| (0..runs_per_row).map(move |k| (y, k))) {
            let positions = each(|lane| {
                let x = (low_x + (k * WIDTH + lane) as i32).min(Level::BASE.side());
                LatticePos { diamond: rect.diamond, x, y }
            });
            let reaches = |pos: LatticePos, step| rect.holds(pos) && rect.holds(pos.step(step));
            let [along_x, diagonal, along_y] = three(|edge| {
                Crossings::of(positions.map(|pos| match reaches(pos, STEPS[edge]) {
                    true => base.course(pos, edge),
                    false => Course::default(),
                }))
            });
            let runoff_m3s = |half: usize| {
                gather(|lane| match reaches(positions[lane], STEPS[1]) {
                    true => base.runoff_m3s(positions[lane], half),
                    false => 0.0,
                })
            };
            runs.push(Run {
                nodes: Nodes::of(positions.map(|pos| base.node(pos))),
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
    fn place(&self, x: i32, y: i32) -> (usize, usize) {
        let (x, y) = ((x - self.low[0]) as usize, (y - self.low[1]) as usize);
        (y * self.runs_per_row + x / WIDTH, x % WIDTH)
    }

    pub fn nodes_mut(&mut self, pos: LatticePos) -> (&mut Nodes, usize) {
        let (run, lane) = self.place(pos.x, pos.y);
        (&mut self.runs[run].nodes, lane)
    }

    /// The part that `rect` covers, one level down.
    pub fn refined(&self, rect: LatticeRect, step: &Step) -> Self {
        let ((low_x, count), [low_y, high_y]) = (span(rect), [rect.low[1], rect.high[1]]);
        let mut runs = Vec::with_capacity(2 * count * (2 * (high_y - low_y) + 1) as usize);
        self.finer_rows(rect, step, &mut |row| {
            for k in 0..count {
                let [even, odd] = row.parts(k);
                let (even, odd) = (even.run(), odd.run());
                runs.push(even.mixed(&odd, WOVEN_LOW));
                runs.push(even.mixed(&odd, WOVEN_HIGH));
            }
        });
        Self { low: [2 * low_x, 2 * low_y], runs_per_row: 2 * count, runs }
    }

    /// The plots of the window that it covers.
    pub fn samples(&self, rect: LatticeRect) -> Patch<CellSample> {
        let classified: Vec<SampleLanes<'_>> = (self.runs.iter())
            .map(|run| {
                SampleLanes::new(&run.nodes, [run.along_x, run.diagonal, run.along_y], rect.level)
            })
            .collect();
        Patch::from_fn(rect, |pos| {
            let (run, lane) = self.place(pos.x, pos.y);
            classified[run].get(lane)
        })
    }

    /// The plots of a window one level down. They are read only once, so weaving them would be wasted.
    pub fn finer_samples(&self, rect: LatticeRect, step: &Step) -> Patch<CellSample> {
        let (LatticeRect { level, low, high, .. }, above) = (rect, rect.coarser());
        let ((low_x, count), mut samples) = (span(above), Vec::with_capacity(rect.len()));
        self.finer_rows(above, step, &mut |row| {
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

    /// Goes through the rows, one level down, of the part that `rect` covers.
    fn finer_rows(&self, rect: LatticeRect, step: &Step, take: &mut dyn FnMut(FinerRow<'_>)) {
        let ((low_x, count), [low_y, high_y]) = (span(rect), [rect.low[1], rect.high[1]]);
        let row = |y: i32| &self.runs[self.place(low_x, y).0..][..count];
        let onward = count - usize::from(rect.high[0] % WIDTH as i32 == 0);
        let split_row = |y: i32, splits: &mut [Split]| {
            split(step, row(y), (y < high_y).then(|| row(y + 1)), onward, splits);
        };
        let [mut here, mut beyond] = [(); 2].map(|()| vec![Split::default(); count]);
        let mut inners = vec![[Crossings::default(); 6]; count];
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

#[inline(always)]
fn ahead(row: &[Run], k: usize) -> Nodes {
    row[k].nodes.mixed(&after(row, k).nodes, NEXT)
}

/// Makes a row's new cells. Only its first `onward` runs have edges that go on along x.
fn split(step: &Step, row: &[Run], next_row: Option<&[Run]>, onward: usize, splits: &mut [Split]) {
    for (k, (Run { nodes, along_x, diagonal, along_y, .. }, split)) in
        row.iter().zip(splits).enumerate()
    {
        split.kept = kept(step, nodes);
        if k < onward {
            between(step, nodes, &ahead(row, k), along_x, &mut split.along_x);
        }
        let Some(next_row) = next_row else { continue };
        if k < onward {
            between(step, nodes, &ahead(next_row, k), diagonal, &mut split.diagonal);
        }
        between(step, nodes, &next_row[k].nodes, along_y, &mut split.along_y);
    }
}

/// Finds the water on the inner edges of a row's rhombuses: the lower triangle's three, then the upper's.
fn drain(step: &Step, rows: [&[Run]; 2], splits: [&[Split]; 2], inners: &mut [[Crossings; 6]]) {
    for (k, inner) in inners.iter_mut().enumerate() {
        let (run, own, above) = (&rows[0][k], &splits[0][k], &splits[1][k]);
        let far = above.kept.mixed(&after(splits[1], k).kept, NEXT);
        let beside = after(splits[0], k);
        let [a, b, c] = inner_crossings(
            step,
            [&own.kept, &own.kept.mixed(&beside.kept, NEXT), &far],
            [&own.along_x, &own.along_y.mixed(&beside.along_y, NEXT), &own.diagonal],
            &[
                run.along_x,
                run.along_y.mixed(&after(rows[0], k).along_y, NEXT),
                run.diagonal.reversed(),
            ],
            run.lower_runoff_m3s,
        );
        let [d, e, f] = inner_crossings(
            step,
            [&own.kept, &far, &above.kept],
            [&own.diagonal, &above.along_x, &own.along_y],
            &[run.diagonal, rows[1][k].along_x.reversed(), run.along_y.reversed()],
            run.upper_runoff_m3s,
        );
        *inner = [a, b.reversed(), c, d.reversed(), e.reversed(), f];
    }
}

/// A row of the next level, as it comes from the row that it lies on or after.
struct FinerRow<'a> {
    y: i32,
    runs: &'a [Run],
    splits: &'a [Split],
    inners: &'a [[Crossings; 6]],
}

/// What a [`Run`] holds, for four sites that are two steps apart.
struct Part<'a> {
    nodes: &'a Nodes,
    edges: [Crossings; 3],
    runoffs_m3s: [Lanes; 2],
}

impl<'a> FinerRow<'a> {
    /// The even and the odd sites that a run becomes.
    #[inline(always)]
    fn parts(&self, k: usize) -> [Part<'a>; 2] {
        let (run, split, inner) = (&self.runs[k], &self.splits[k], &self.inners[k]);
        let (lower, upper) = (run.lower_runoff_m3s, run.upper_runoff_m3s);
        let [along_x, diagonal, along_y] =
            [run.along_x.halves(), run.diagonal.halves(), run.along_y.halves()];
        let part = |nodes, edges, runoffs_m3s| Part { nodes, edges, runoffs_m3s };
        if self.y % 2 == 0 {
            [
                part(&split.kept, [along_x[0], diagonal[0], along_y[0]], [lower, upper]),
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

impl Part<'_> {
    #[inline(always)]
    fn run(&self) -> Run {
        let ([along_x, diagonal, along_y], [lower_runoff_m3s, upper_runoff_m3s]) =
            (self.edges, self.runoffs_m3s);
        Run { nodes: *self.nodes, along_x, diagonal, along_y, lower_runoff_m3s, upper_runoff_m3s }
    }
}
