//! Step 3: a new stream is kept for the next level if enough triangles drain through it.

use super::drain::{Drained, NO_EXIT, TriangleRun};
use super::pass::RefinePass;
use super::runoff::flow_m3s_per_km2;
use super::stream::{Stream, crossing_at};
use super::window::SlotTriangle;
use crate::grid::{LatticePos, LatticeRect, Patch};
use crate::value::avx2::with_avx2;
use crate::value::indices::indices_where;
use crate::world::refine::lanes::three;

/// How many steps a new stream may be from an old one or the deep sea. Fewer would leave more ground undrained.
pub(super) const REACH: i32 = 6;
/// The number of triangles, itself included, that must drain through a triangle for it to keep a stream.
const MIN_TRIANGLES: u8 = 4;
/// The catchment, in triangles, given to a stream whose count is above [`MIN_TRIANGLES`]. The count
/// saturates there, so a catchment never shrinks downstream.
const LARGE_TRIANGLES: f32 = 9.0;
/// How far from the middle of its edge a new stream may leave, as a fraction of the edge.
const JITTER: f32 = 0.27;

impl RefinePass {
    /// Returns the finished streams over a rectangle of the first piece.
    pub fn keep_streams(&self, drained: &Drained, rect: LatticeRect) -> Patch<[Stream; 2]> {
        with_avx2(
            #[inline(always)]
            || self.finished_streams(drained, rect),
        )
    }

    #[inline(always)]
    fn finished_streams(&self, drained: &Drained, rect: LatticeRect) -> Patch<[Stream; 2]> {
        let (piece, runs) = (&self.window.pieces[0], self.triangle_runs());
        let mut exits = self.exits(drained, &runs);
        let counts = self.upstream_counts(&mut exits, &runs);
        // A triangle with no stream gets an empty one, at the level of its ground.
        let mut streams = Patch::from_fn(rect, |pos| {
            let slot = piece.slot(pos.x, pos.y);
            let old =
                |index: usize| Stream { level_m: self.levels_m[index], ..*self.stream_at(index) };
            [old(slot), old(slot + self.window.slots)]
        });
        let (LatticeRect { low, high, diamond, .. }, stride) = (rect, piece.stride);
        for y in low[1]..=high[1] {
            for upper in [false, true] {
                let first = SlotTriangle { slot: piece.slot(low[0], y), upper, stride };
                let row = &counts[self.window.index(first)..][..=(high[0] - low[0]) as usize];
                for k in indices_where(row, |&count| count >= MIN_TRIANGLES) {
                    let triangle = SlotTriangle { slot: first.slot + k, ..first };
                    let pos = LatticePos { diamond, x: low[0] + k as i32, y };
                    if let Some(stream) = self.new_stream(&exits, triangle, row[k], pos) {
                        streams.at_mut(pos.x, y)[usize::from(upper)] = stream;
                    }
                }
            }
        }
        streams
    }

    /// Returns, by triangle index, how many triangles drain through each one from at most [`MIN_TRIANGLES`] steps
    /// away, itself included. It is 0 for a triangle that has not drained. The ghosts get their exits on the way.
    #[inline(always)]
    fn upstream_counts(&self, exits: &mut [u8], runs: &[TriangleRun]) -> Vec<u8> {
        let mut counts = Vec::from_iter(exits.iter().map(|&exit| u8::from(exit != NO_EXIT)));
        let mut before = counts.clone();
        for _ in 0..MIN_TRIANGLES {
            std::mem::swap(&mut before, &mut counts);
            for ghost in &self.window.ghosts {
                let real = self.window.index(ghost.real);
                let crosses = usize::from(exits[real]) == ghost.real_edge;
                exits[ghost.index] = if crosses { ghost.edge as u8 } else { NO_EXIT };
                before[ghost.index] = before[real];
            }
            for run in runs {
                let (own_exits, out) =
                    (&exits[run.indices.clone()], &mut counts[run.indices.clone()]);
                let their_exits = three(|edge| &exits[run.neighbours[edge]..][..out.len()]);
                let their_counts = three(|edge| &before[run.neighbours[edge]..][..out.len()]);
                for k in 0..out.len() {
                    let inflow = |edge: usize| {
                        u8::from(their_exits[edge][k] == run.their_edges[edge])
                            * their_counts[edge][k]
                    };
                    let count =
                        inflow(0).wrapping_add(inflow(1)).wrapping_add(inflow(2)).wrapping_add(1);
                    out[k] = if own_exits[k] == NO_EXIT { 0 } else { count };
                }
            }
        }
        counts
    }

    /// Returns a triangle's new stream. Catchment and flow are capped by those downstream, so no river dwindles.
    #[inline(always)]
    fn new_stream(
        &self,
        exits: &[u8],
        first: SlotTriangle,
        count: u8,
        pos: LatticePos,
    ) -> Option<Stream> {
        let (mut triangle, mut runoff) = (first, f32::MAX);
        for _ in 0..REACH {
            let (cell, index) = (&self.cells[triangle.slot], self.window.index(triangle));
            if exits[index] == NO_EXIT {
                return None;
            }
            runoff = runoff.min(flow_m3s_per_km2(cell.fields.climate, self.levels_m[index]));
            triangle = self.window.beyond(triangle, exits[index].into()).0;
            let deep_sea = || Stream {
                catchment_km2: f32::MAX,
                flow_m3s: f32::MAX,
                basin: cell.basin,
                ..Stream::default()
            };
            let old = match self.stream_in(triangle) {
                Some(old) => *old,
                None if self.cells[triangle.slot].is_deep() => deep_sea(),
                None => continue,
            };
            let triangles = if count > MIN_TRIANGLES { LARGE_TRIANGLES } else { count.into() };
            let catchment_km2 = (triangles * self.scale.triangle_km2).min(old.catchment_km2);
            let id = pos.cell(self.scale.level).to_bits() << 1 | u64::from(first.upper);
            let index = self.window.index(first);
            return Some(Stream {
                level_m: self.levels_m[index],
                catchment_km2,
                flow_m3s: (runoff * catchment_km2).min(old.flow_m3s),
                along: crossing_at(
                    0.5 + JITTER * self.seed.mix(id).mix(2).signed_units()[0] as f32,
                ),
                basin: old.basin,
                exit: exits[index],
                ends: false,
            });
        }
        None
    }
}
