//! Step 1: each stream of the coarser level is routed through the quarters of its triangle that lie between
//! its inflows and its exit. Nothing else of the coarser drainage is kept, not even its divides.
//!
//! ```text
//!            V2
//!           /  \            The quarter at Vk has the whole triangle's orientation. Its edges k and
//!         M2────M1          k - 1 are halves of the whole's, and its edge k + 1 faces the middle quarter.
//!         / \  / \
//!       V0───M0───V1
//! ```

use std::hint::select_unpredictable;

use super::pass::{RefinePass, Refined, mean_over};
use super::stream::{Barycentric, Stream, crossing_at};
use super::window::{Piece, SlotTriangle};
use crate::grid::LatticePos;
use crate::value::avx2::with_avx2;
use crate::value::indices::indices_where;
use crate::world::Seed;
use crate::world::refine::lanes::{larger, smaller, three};

/// How far a crossing strays from the straight line, as a fraction of its edge.
const JITTER: f32 = 0.26;
/// [`JITTER`] for a meandering river on a wide valley floor.
const MEANDER_JITTER: f32 = 0.4;
/// The cell spacings, in channel widths, at which a river meanders.
const MEANDER_WIDTHS: std::ops::Range<f32> = 2.0..16.0;
/// [`JITTER`] where cells are smaller still. The river then runs straight, since its banks are already drawn.
const CHANNEL_JITTER: f32 = 0.02;

/// The four triangles into which a triangle of the coarser level splits.
#[derive(Clone, Copy)]
struct Quarters {
    corners: [SlotTriangle; 3],
    middle: SlotTriangle,
}

impl Quarters {
    /// `x` and `y` are coordinates on the coarser level.
    #[inline(always)]
    fn of(piece: &Piece, x: i32, y: i32, upper: bool) -> Self {
        let (origin, stride) = (piece.slot(2 * x, 2 * y), piece.stride);
        let whole = SlotTriangle { slot: origin, upper, stride };
        let middle = SlotTriangle {
            slot: origin + select_unpredictable(upper, stride, 1),
            upper: !upper,
            stride,
        };
        Self { corners: three(|k| SlotTriangle { slot: whole.cells()[k], ..whole }), middle }
    }
}

/// A triangle of the coarser level whose stream has its exit in the corner quarter `last`, and no reaches yet.
struct Unrouted {
    quarters: Quarters,
    last: usize,
    /// The position of that exit in [`RefinePass::inherited`].
    place: usize,
    id: u64,
}

/// The water that enters a corner quarter from outside.
#[derive(Clone, Copy)]
struct Inflow {
    corner: usize,
    /// Where the largest stream enters, in the coordinates of the whole triangle.
    entry: Barycentric,
    /// The lowest level of the streams, and the sums of their catchments and flows.
    water: Stream,
}

/// One end of a reach of a stream.
#[derive(Clone, Copy)]
struct ReachEnd {
    place: Barycentric,
    level_m: f32,
    triangle: SlotTriangle,
}

#[inline(always)]
fn joined(a: Stream, b: Stream) -> Stream {
    Stream {
        level_m: smaller(b.level_m, a.level_m),
        catchment_km2: a.catchment_km2 + b.catchment_km2,
        flow_m3s: a.flow_m3s + b.flow_m3s,
        ..a
    }
}

impl RefinePass {
    pub fn inherit_streams(&mut self, parents: &[Refined]) {
        with_avx2(
            #[inline(always)]
            || {
                let mut unrouted = Vec::with_capacity(self.window.slots / 4);
                for (piece, parent) in self.window.pieces.clone().iter().zip(parents) {
                    self.add_exits(piece, parent, &mut unrouted);
                }
                // Triangles whose water enters by the same edges are routed in a row, so that branches are predictable.
                let mut by_edges: [Vec<&Unrouted>; 16] = Default::default();
                for triangle in &unrouted {
                    by_edges[usize::from(self.inflow_edges(triangle))].push(triangle);
                }
                for Unrouted { quarters, last, place, id } in by_edges[1..].iter().flatten() {
                    self.add_reaches(quarters, *last, self.inherited[*place].1, self.seed.mix(!id));
                }
            },
        );
    }

    /// Adds the exit of each of the coarser level's streams in a piece, and lists those that need reaches.
    #[inline(always)]
    fn add_exits(&mut self, piece: &Piece, parent: &Refined, unrouted: &mut Vec<Unrouted>) {
        let (rect, inner) = (piece.rect.coarser(), piece.inner.coarser());
        let width = (rect.high[0] - rect.low[0]) as usize;
        for y in rect.low[1]..rect.high[1] {
            let streams = parent.streams.row_from(rect.low[0], y)[..width].as_flattened();
            for k in indices_where(streams, Stream::is_kept) {
                let (x, half) = (rect.low[0] + k as i32 / 2, k % 2);
                let is_deep = |x: i32, y: i32| parent.cells.at(x, y).is_deep();
                // Whether deep sea is refined at all depends on the window, so no stream may survive there.
                if is_deep(x, y)
                    && is_deep(x + 1, y + 1)
                    && is_deep(x + 1 - half as i32, y + half as i32)
                {
                    continue;
                }
                let (quarters, place) =
                    (Quarters::of(piece, x, y, half == 1), self.inherited.len());
                let last = self.add_exit(&quarters, &streams[k]);
                let pos = LatticePos { diamond: rect.diamond, x, y };
                if inner.holds(pos) && inner.holds(pos.step((1, 1))) {
                    let id = u64::from(rect.diamond) << 33 | (y as u64) << 17 | (x as u64) << 1;
                    unrouted.push(Unrouted { quarters, last, place, id: id | half as u64 });
                }
            }
        }
    }

    /// Returns four bits, which say by which outer edges of the other two corner quarters water enters.
    #[inline(always)]
    fn inflow_edges(&self, &Unrouted { ref quarters, last, .. }: &Unrouted) -> u8 {
        let mut edges = 0;
        for corner in [(last + 1) % 3, (last + 2) % 3] {
            for edge in [corner, (corner + 2) % 3] {
                let (other, back) = self.window.beyond(quarters.corners[corner], edge);
                let stream = self.stream_at(self.window.index(other));
                let enters = stream.is_kept() & !stream.ends & (usize::from(stream.exit) == back);
                edges = edges << 1 | u8::from(enters);
            }
        }
        edges
    }

    /// Puts a stream in the corner quarter by which it leaves, and returns that corner's number.
    #[inline(always)]
    fn add_exit(&mut self, quarters: &Quarters, stream: &Stream) -> usize {
        let far_half = !stream.ends & (stream.along > 0.5);
        let last = (usize::from(stream.exit) + usize::from(far_half)) % 3;
        let along = 2.0 * stream.along - f32::from(u8::from(far_half));
        self.add_stream(quarters.corners[last], Stream { along, ..*stream });
        last
    }

    #[inline(always)]
    fn inflow_over(&self, quarters: &Quarters, corner: usize, edge: usize) -> Option<Inflow> {
        let (other, back) = self.window.beyond(quarters.corners[corner], edge);
        let water = *self.stream_in(other).filter(|s| !s.ends && usize::from(s.exit) == back)?;
        let entry = Barycentric::on_edge(edge, 1.0 - water.along).in_parent(corner);
        Some(Inflow { corner, entry, water })
    }

    #[inline(always)]
    fn inflow(&self, quarters: &Quarters, corner: usize) -> Option<Inflow> {
        let before = (corner + 2) % 3;
        match (
            self.inflow_over(quarters, corner, corner),
            self.inflow_over(quarters, corner, before),
        ) {
            (Some(a), Some(b)) => {
                let entry =
                    if a.water.catchment_km2 >= b.water.catchment_km2 { a.entry } else { b.entry };
                Some(Inflow { corner, entry, water: joined(a.water, b.water) })
            }
            (a, b) => a.or(b),
        }
    }

    /// Routes the inflows of the other two corners through the middle to corner `last`, where `out` leaves.
    #[inline(always)]
    fn add_reaches(&mut self, quarters: &Quarters, last: usize, out: Stream, hash: Seed) {
        let (main, side) =
            match [self.inflow(quarters, (last + 1) % 3), self.inflow(quarters, (last + 2) % 3)] {
                [Some(a), Some(b)] if b.water.catchment_km2 > a.water.catchment_km2 => (b, Some(a)),
                [Some(a), b] => (a, b),
                [None, Some(b)] => (b, None),
                [None, None] => return,
            };
        let jitters = hash.signed_units().map(|unit| unit as f32);
        // Nothing upstream is larger than the stream that it feeds.
        let limited = |water: Stream| Stream {
            catchment_km2: smaller(out.catchment_km2, water.catchment_km2),
            flow_m3s: smaller(out.flow_m3s, water.flow_m3s),
            ends: false,
            ..out
        };
        let source = |inflow: &Inflow, level_m: f32| ReachEnd {
            place: inflow.entry,
            level_m,
            triangle: quarters.corners[inflow.corner],
        };
        let goal = ReachEnd {
            place: Barycentric::of_exit(&out).in_parent(last),
            level_m: out.level_m,
            triangle: quarters.corners[last],
        };
        let all = side.map_or(main.water, |side| joined(main.water, side.water));
        let (along, hub) = self.cross(last, source(&main, all.level_m), goal, &all, jitters[last]);
        let exit = quarters.corners[last].next((last + 1) % 3).1 as u8;
        let hub = ReachEnd { triangle: quarters.middle, ..hub };
        self.add_stream(
            quarters.middle,
            Stream { level_m: hub.level_m, exit, along: 1.0 - along, ..limited(all) },
        );
        for inflow in [main].into_iter().chain(side) {
            let Inflow { corner, water, .. } = inflow;
            let (along, ReachEnd { level_m, .. }) =
                self.cross(corner, source(&inflow, water.level_m), hub, &water, jitters[corner]);
            let exit = ((corner + 1) % 3) as u8;
            self.add_stream(
                quarters.corners[corner],
                Stream { level_m, exit, along, ..limited(water) },
            );
        }
    }

    /// Returns where a reach crosses a corner quarter's inner edge: the fraction along it, and the point and level.
    #[inline(always)]
    fn cross(
        &self,
        corner: usize,
        from: ReachEnd,
        to: ReachEnd,
        water: &Stream,
        jitter: f32,
    ) -> (f32, ReachEnd) {
        let (a, b, previous) = (from.place.weights(), to.place.weights(), (corner + 2) % 3);
        let gap = b[corner] - a[corner];
        let t = if gap == 0.0 { 0.5 } else { (0.5 - a[corner]) / gap };
        let straight = 2.0 * (a[previous] + (b[previous] - a[previous]) * t);
        let widths = self.scale.spacing_m / water.channel_width_m();
        let has_room = self.cells[to.triangle.slot].fields.floor_width > 1.7;
        let stray = match widths {
            _ if widths < MEANDER_WIDTHS.start => CHANNEL_JITTER * jitter,
            _ if widths < MEANDER_WIDTHS.end && has_room => {
                MEANDER_JITTER * (jitter + 0.6_f32.copysign(jitter))
            }
            _ => JITTER * jitter,
        };
        let along = crossing_at(straight + stray);
        let place = Barycentric::on_edge((corner + 1) % 3, along).in_parent(corner);

        // A small stream falls where the ground is steep, so it crosses a larger river's floor at the floor's
        // level. A river that has its own floor falls evenly.
        let fall_weight = |end: &ReachEnd| {
            let steepness = if widths < MEANDER_WIDTHS.end {
                1.0
            } else {
                mean_over(end.triangle, &self.limits.rise_m)
            };
            place.distance(end.place) * steepness
        };
        let (lower, upper) = (fall_weight(&to), fall_weight(&from));
        let even_m = to.level_m + (from.level_m - to.level_m) * (lower / (lower + upper + 1e-12));
        let here =
            |list: &[f32]| (mean_over(from.triangle, list) + mean_over(to.triangle, list)) * 0.5;
        let wanted_m =
            larger(here(&self.limits.floor_m), smaller(here(&self.limits.cap_m), even_m));
        let level_m = larger(to.level_m, smaller(from.level_m, wanted_m));
        (along, ReachEnd { place, level_m, ..to })
    }
}
