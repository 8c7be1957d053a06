//! Step 3: a new stream is kept for the next level if enough triangles drain through it.

use super::cell::CellState;
use super::drain::Drained;
use super::pass::{RefinePass, Refined};
use super::runoff::flow_m3s_per_km2;
use super::stream::{Stream, crossing_at};
use crate::grid::{LatticePos, LatticeRect, Patch};

/// How many steps a new stream may be from an old one or the deep sea. Fewer would leave more ground undrained.
pub(super) const REACH: i32 = 6;
/// The number of triangles, itself included, that must drain through a triangle for it to keep a stream.
const MIN_TRIANGLES: u8 = 4;
/// The catchment, in triangles, given to a stream whose count is above [`MIN_TRIANGLES`]. The count
/// saturates there, so a catchment never shrinks downstream.
const LARGE_TRIANGLES: f32 = 9.0;
/// How far from the middle of its edge a new stream may leave, as a fraction of the edge.
const JITTER: f32 = 0.27;

/// Where a triangle without a stream drains.
#[derive(Clone, Copy, Default)]
struct Outlet {
    /// The index of the next triangle, or 0 (a spare slot) if there is none.
    next: u32,
    edge: u8,
    /// The triangles that drain through this one, itself included, from at most [`MIN_TRIANGLES`] steps away.
    count: u8,
}

impl RefinePass {
    /// Returns the finished level over a rectangle of the first piece.
    pub fn keep_streams(&self, drained: &Drained, rect: LatticeRect) -> Refined {
        let mut outlets = vec![Outlet::default(); self.levels_m.len()];
        drained.each_exit(&self.levels_m, |triangle, edge| {
            let next = self.window.index(self.window.beyond(triangle, edge).0) as u32;
            outlets[self.window.index(triangle)] = Outlet { next, edge: edge as u8, count: 1 };
        });
        for first in 0..outlets.len() {
            let mut next = outlets[first].next as usize;
            for _ in 0..MIN_TRIANGLES {
                outlets[next].count = outlets[next].count.wrapping_add(1);
                next = outlets[next].next as usize;
            }
        }
        let piece = &self.window.pieces[0];
        let streams = Patch::from_fn(rect, |pos| {
            let slot = piece.slot(pos.x, pos.y);
            [self.kept(&outlets, slot, pos), self.kept(&outlets, slot + self.window.slots, pos)]
        });
        Refined { cells: self.cells_in(rect), streams }
    }

    pub fn cells_in(&self, rect: LatticeRect) -> Patch<CellState> {
        Patch::from_fn(rect, |pos| self.cells[self.window.pieces[0].slot(pos.x, pos.y)])
    }

    /// Returns the slot of the first cell of the triangle with this index.
    #[inline(always)]
    fn slot_of(&self, index: usize) -> usize {
        index.checked_sub(self.window.slots).unwrap_or(index)
    }

    /// Returns a triangle's inherited or new stream, or else an empty stream at the level of its ground.
    #[inline(always)]
    fn kept(&self, outlets: &[Outlet], index: usize, pos: LatticePos) -> Stream {
        let kept = self.stream_at(index).copied().or_else(|| self.new_stream(outlets, index, pos));
        kept.unwrap_or(Stream { level_m: self.levels_m[index], ..Stream::default() })
    }

    /// Returns a triangle's new stream. Catchment and flow are capped by those downstream, so no river dwindles.
    #[inline(always)]
    fn new_stream(&self, outlets: &[Outlet], index: usize, pos: LatticePos) -> Option<Stream> {
        let Outlet { next, edge, count } = outlets[index];
        if next == 0 || count < MIN_TRIANGLES {
            return None;
        }
        let (mut downstream, mut runoff) = (index, f32::MAX);
        for _ in 0..REACH {
            let cell = &self.cells[self.slot_of(downstream)];
            runoff = runoff.min(flow_m3s_per_km2(cell.fields.climate, self.levels_m[downstream]));
            downstream = outlets[downstream].next as usize;
            let deep_sea = || Stream {
                catchment_km2: f32::MAX,
                flow_m3s: f32::MAX,
                basin: cell.basin,
                ..Stream::default()
            };
            let old = match self.stream_at(downstream) {
                Some(old) => *old,
                None if self.cells[self.slot_of(downstream)].is_deep() => deep_sea(),
                None => continue,
            };
            let triangles = if count > MIN_TRIANGLES { LARGE_TRIANGLES } else { count.into() };
            let catchment_km2 = (triangles * self.scale.triangle_km2).min(old.catchment_km2);
            let id =
                pos.cell(self.scale.level).to_bits() << 1 | u64::from(index >= self.window.slots);
            return Some(Stream {
                level_m: self.levels_m[index],
                catchment_km2,
                flow_m3s: (runoff * catchment_km2).min(old.flow_m3s),
                along: crossing_at(
                    0.5 + JITTER * self.seed.mix(id).mix(2).signed_units()[0] as f32,
                ),
                basin: old.basin,
                exit: edge,
                ends: false,
            });
        }
        None
    }
}
