//! The working state of a window while it is refined by one level.

use super::cell::{CellState, EdgeSplit};
use super::limits::Limits;
use super::scale::Scale;
use super::stream::Stream;
use super::window::{SlotTriangle, Window};
use crate::grid::{LatticePos, Patch};
use crate::world::Seed;
use crate::world::base::DEEP_SEA_M;

/// A rectangle of a finished level, with everything that the next level needs.
pub(super) struct Refined {
    pub cells: Patch<CellState>,
    /// The streams of the lower and upper triangle at each position. Unspecified on the diamond's far border.
    pub streams: Patch<[Stream; 2]>,
}

/// [`Limits`] for each slot, with one array for each field so that four values can be read at once.
#[derive(Default)]
pub(super) struct LimitLists {
    pub envelope_m: Vec<f32>,
    pub cap_m: Vec<f32>,
    pub floor_m: Vec<f32>,
    pub rise_m: Vec<f32>,
}

/// A window's cells, limits and streams on one level. Each step of refining is a method that fills in a part.
pub(super) struct RefinePass {
    pub window: Window,
    pub scale: &'static Scale,
    /// The seed for this level.
    pub seed: Seed,
    /// The cell in each slot.
    pub cells: Vec<CellState>,
    pub limits: LimitLists,
    /// The streams that are inherited from the coarser level.
    pub inherited: Vec<(SlotTriangle, Stream)>,
    /// By triangle index: the stream's position in `inherited` plus 1, or 0 for none.
    pub places: Vec<u32>,
    /// By triangle index: the level at which water leaves the triangle.
    pub levels_m: Vec<f32>,
}

impl RefinePass {
    /// Makes the window's cells by splitting the edges of `parents`, which has one rectangle for each piece.
    pub fn new(window: Window, parents: &[Refined], seed: Seed) -> Self {
        let (level, scale) = (window.level(), Scale::of(window.level()));
        let seed = seed.mix(level.get().into());
        let (mut cells, mut splits) = (Vec::with_capacity(window.slots), Vec::new());
        for (piece, parent) in window.pieces.iter().zip(parents) {
            let (low, high, diamond) = (piece.rect.low, piece.rect.high, piece.rect.diamond);
            for y in low[1]..high[1] + 1 {
                cells.resize(piece.slot(low[0], y), CellState::default());
                let (near, far) = (parent.cells.row(y / 2), parent.cells.row((y + 1) / 2));
                let ends = |k: usize| (&near[k / 2], &far[k.div_ceil(2)]);
                let (count, is_old) =
                    ((high[0] - low[0] + 1) as usize, |k: usize| (k as i32 | y) & 1 == 0);
                splits.clear();
                for k in (0..count).filter(|&k| !is_old(k)) {
                    let cell = LatticePos { diamond, x: low[0] + k as i32, y }.cell(level);
                    splits.push(EdgeSplit::new(ends(k).0, ends(k).1, seed.mix(cell.to_bits())));
                }
                // On an even row only every other cell is new, so its index in `splits` is halved.
                cells.extend((0..count).map(|k| match is_old(k) {
                    true => near[k / 2].carried(scale),
                    false => {
                        CellState::between(ends(k).0, ends(k).1, &splits[k >> (!y & 1)], scale)
                    }
                }));
            }
        }
        cells.resize(window.slots, CellState::default());
        let (inherited, places, levels_m) = (Vec::new(), vec![0; 2 * window.slots], Vec::new());
        Self {
            window,
            scale,
            seed,
            cells,
            limits: LimitLists::default(),
            inherited,
            places,
            levels_m,
        }
    }

    pub fn find_limits(&mut self) {
        let list = || vec![0.0; self.cells.len()];
        let mut lists =
            LimitLists { envelope_m: list(), cap_m: list(), floor_m: list(), rise_m: list() };
        for (slot, cell) in self.cells.iter().enumerate() {
            let limits = Limits::of(cell, self.scale);
            lists.envelope_m[slot] = cell.fields.envelope_m;
            lists.cap_m[slot] = limits.cap_m;
            lists.floor_m[slot] = limits.floor_m;
            lists.rise_m[slot] = limits.rise_m;
        }
        self.limits = lists;
    }

    #[inline(always)]
    pub fn stream_in(&self, triangle: SlotTriangle) -> Option<&Stream> {
        self.stream_at(self.window.index(triangle))
    }

    #[inline(always)]
    pub fn stream_at(&self, index: usize) -> Option<&Stream> {
        let place = self.places[index].checked_sub(1)?;
        Some(&self.inherited[place as usize].1)
    }

    #[inline(always)]
    pub fn add_stream(&mut self, triangle: SlotTriangle, stream: Stream) {
        self.inherited.push((triangle, stream));
        self.places[self.window.index(triangle)] = self.inherited.len() as u32;
    }
}

impl CellState {
    /// Whether this is deep sea, where streams end and the ground is the envelope. Cells between two stay deep.
    #[inline(always)]
    pub fn is_deep(&self) -> bool {
        self.fields.envelope_m < DEEP_SEA_M
    }
}

/// Returns the mean over a triangle's cells of values that are indexed by slot.
#[inline(always)]
pub(super) fn mean_over(triangle: SlotTriangle, values: &[f32]) -> f32 {
    let [a, b, c] = triangle.cells();
    (values[a] + values[b] + values[c]) * (1.0 / 3.0)
}
