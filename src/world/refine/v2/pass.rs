//! The working state of a window while it is refined by one level.

use super::cell::CellState;
use super::limits::Limits;
use super::scale::Scale;
use super::split::subdivide;
use super::stream::Stream;
use super::window::{SlotTriangle, Window};
use crate::grid::{LatticeRect, Patch};
use crate::value::avx2::with_avx2;
use crate::world::Seed;
use crate::world::refine::lanes::{Lanes, WIDTH};

/// A rectangle of a finished level, with everything that the next level needs.
pub(super) struct Refined {
    /// The cells of the streams' rectangle. Any beyond it are unspecified.
    pub cells: Patch<CellState>,
    /// The streams of the lower and upper triangle at each position. Unspecified on the diamond's far border.
    pub streams: Patch<[Stream; 2]>,
}

/// [`Limits`] for each slot, with one array for each field so that loops over them are vectorised.
#[derive(Default)]
pub(super) struct LimitLists {
    pub envelope_m: Vec<f32>,
    pub top_m: Vec<f32>,
    pub cap_m: Vec<f32>,
    pub floor_m: Vec<f32>,
    pub rise_m: Vec<f32>,
}

impl LimitLists {
    /// Sets the limits of the four slots from `first`.
    #[inline(always)]
    fn set(&mut self, first: usize, limits: &Limits) {
        let set = |list: &mut [f32], values: Lanes| {
            list[first..][..WIDTH].copy_from_slice(values.as_array())
        };
        set(&mut self.envelope_m, limits.envelope_m);
        set(&mut self.top_m, limits.top_m);
        set(&mut self.cap_m, limits.cap_m);
        set(&mut self.floor_m, limits.floor_m);
        set(&mut self.rise_m, limits.rise_m);
    }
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
    /// The streams that are inherited from the coarser level. The first is an empty one, which stands for none.
    pub inherited: Vec<(SlotTriangle, Stream)>,
    /// By triangle index: the stream's position in `inherited`.
    pub places: Vec<u32>,
    /// By triangle index: the level at which water leaves the triangle.
    pub levels_m: Vec<f32>,
}

impl RefinePass {
    /// Makes the window's cells by splitting the edges of `parents`, which has one rectangle for each piece.
    pub fn new(window: Window, parents: &[Refined], seed: Seed) -> Self {
        let (level, scale) = (window.level(), Scale::of(window.level()));
        let seed = seed.mix(level.get().into());
        let mut cells = Vec::with_capacity(window.slots);
        for (piece, parent) in window.pieces.iter().zip(parents) {
            with_avx2(
                #[inline(always)]
                || subdivide(piece, &parent.cells, seed, &mut cells),
            );
        }
        cells.resize(window.slots, CellState::default());
        let mut inherited = Vec::with_capacity(window.slots);
        inherited.push((SlotTriangle { slot: 0, upper: false, stride: 0 }, Stream::default()));
        let (limits, places, levels_m) =
            (Default::default(), vec![0; 2 * window.slots], Vec::new());
        Self { window, scale, seed, cells, limits, inherited, places, levels_m }
    }

    pub fn find_limits(&mut self) {
        let list = || vec![0.0; self.cells.len()];
        let mut lists = LimitLists {
            envelope_m: list(),
            top_m: list(),
            cap_m: list(),
            floor_m: list(),
            rise_m: list(),
        };
        with_avx2(
            #[inline(always)]
            || {
                for piece in &self.window.pieces {
                    let LatticeRect { low, high, .. } = piece.inner;
                    for y in low[1]..high[1] + 1 {
                        let (first, end) = (piece.slot(low[0], y), piece.slot(high[0], y) + 1);
                        for slot in (first..end).step_by(WIDTH) {
                            // The last four of a row overlap the four before them.
                            let slot = slot.min(end - WIDTH);
                            let cells =
                                self.cells[slot..].first_chunk().expect("a row has four cells");
                            lists.set(slot, &Limits::of(cells.each_ref(), self.scale));
                        }
                    }
                }
            },
        );
        self.limits = lists;
    }

    /// Returns the slots of the first piece, whose cells are valid inside the window's margin.
    pub fn into_cells(mut self) -> Patch<CellState> {
        let rect = self.window.pieces[0].rect;
        let slots = LatticeRect { low: rect.low.map(|v| v - 1), ..rect };
        self.cells.truncate(slots.len());
        Patch::from_rows(slots, self.cells)
    }

    #[inline(always)]
    pub fn stream_in(&self, triangle: SlotTriangle) -> Option<&Stream> {
        let index = self.window.index(triangle);
        (self.places[index] > 0).then(|| self.stream_at(index))
    }

    /// Returns the stream in the triangle with this index, which is an empty one if there is none.
    #[inline(always)]
    pub fn stream_at(&self, index: usize) -> &Stream {
        &self.inherited[self.places[index] as usize].1
    }

    #[inline(always)]
    pub fn add_stream(&mut self, triangle: SlotTriangle, stream: Stream) {
        self.places[self.window.index(triangle)] = self.inherited.len() as u32;
        self.inherited.push((triangle, stream));
    }
}

/// Returns the mean over a triangle's cells of values that are indexed by slot.
#[inline(always)]
pub(super) fn mean_over(triangle: SlotTriangle, values: &[f32]) -> f32 {
    let [a, b, c] = triangle.cells();
    (values[a] + values[b] + values[c]) * (1.0 / 3.0)
}
