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

use super::pass::{RefinePass, Refined, mean_over};
use super::stream::{Barycentric, Stream, crossing_at};
use super::window::{Piece, SlotTriangle};
use crate::world::Seed;
use crate::world::refine::lanes::three;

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
        let middle =
            SlotTriangle { slot: origin + if upper { stride } else { 1 }, upper: !upper, stride };
        Self { corners: three(|k| SlotTriangle { slot: whole.cells()[k], ..whole }), middle }
    }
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

fn joined(a: Stream, b: Stream) -> Stream {
    Stream {
        level_m: a.level_m.min(b.level_m),
        catchment_km2: a.catchment_km2 + b.catchment_km2,
        flow_m3s: a.flow_m3s + b.flow_m3s,
        ..a
    }
}

impl RefinePass {
    pub fn inherit_streams(&mut self, parents: &[Refined]) {
        let mut kept = Vec::new();
        for (piece, parent) in self.window.pieces.clone().iter().zip(parents) {
            let rect = piece.rect.coarser();
            for y in rect.low[1]..rect.high[1] {
                for (x, streams) in (rect.low[0]..rect.high[0]).zip(parent.streams.row(y)) {
                    for (half, stream) in streams.iter().enumerate().filter(|(_, s)| s.is_kept()) {
                        let quarters = Quarters::of(piece, x, y, half == 1);
                        // Whether deep sea is refined at all depends on the window, so no stream may survive there.
                        if quarters
                            .corners
                            .iter()
                            .zip(0..3)
                            .all(|(quarter, k)| self.cells[quarter.cells()[k]].is_deep())
                        {
                            continue;
                        }
                        let id = u64::from(rect.diamond) << 33 | (y as u64) << 17 | (x as u64) << 1;
                        let last = self.add_exit(&quarters, stream);
                        kept.push((quarters, last, id | half as u64));
                    }
                }
            }
        }
        for (k, (quarters, last, id)) in kept.into_iter().enumerate() {
            self.add_reaches(&quarters, last, self.inherited[k].1, self.seed.mix(!id));
        }
    }

    /// Puts a stream in the corner quarter by which it leaves, and returns that corner's number.
    #[inline(always)]
    fn add_exit(&mut self, quarters: &Quarters, stream: &Stream) -> usize {
        let far_half = !stream.ends && stream.along > 0.5;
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
            catchment_km2: water.catchment_km2.min(out.catchment_km2),
            flow_m3s: water.flow_m3s.min(out.flow_m3s),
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
        let (a, b, previous) = (from.place.0, to.place.0, (corner + 2) % 3);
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
        let wanted_m = even_m.min(here(&self.limits.cap_m)).max(here(&self.limits.floor_m));
        (along, ReachEnd { place, level_m: wanted_m.min(from.level_m).max(to.level_m), ..to })
    }
}
