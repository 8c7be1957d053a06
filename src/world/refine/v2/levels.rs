//! Refining a rectangle from cached blocks of the next coarser level.

use std::sync::Arc;

use super::cover::{Classified, classify};
use super::drain::{Drained, ROUNDS};
use super::keep::REACH;
use super::pass::{RefinePass, Refined};
use super::prepared::ValleyBase;
use super::stream::Stream;
use super::surface::{Bed, CellSurface};
use super::window::Window;
use crate::grid::{CellId, LatticePos, LatticeRect, Level, Patch, STEPS};
use crate::value::avx2::with_avx2;
use crate::value::cache::Cache;
use crate::world::base::{BaseLayer, Crossing, LevelGraph};
use crate::world::refine::coarse::BaseLevel;
use crate::world::refine::lanes::{WIDTH, each_lane};
use crate::world::{CellSample, Ground, Seed};

/// The margin of cells on which a rectangle's ground depends. Inheriting a stream reads one triangle of the
/// coarser level (two cells), each round of draining reads half a cell further, and a cell needs its corners.
const GROUND_MARGIN: i32 = 2 + (ROUNDS + 1) / 2 + 1;
/// The margin on which a rectangle's new streams depend, since they also read the next `REACH` - 1 exits. It comes
/// to 8, exactly one block, and one cell more would nearly double the cost of an uncached cell.
const STREAM_MARGIN: i32 = 2 + (ROUNDS + REACH) / 2;

/// The side of a cached block of a finished level. Small blocks keep one uncached cell cheap, and missing
/// blocks are made together, so a tile does not pay for many margins.
const BLOCK_SIDE: i32 = 8;
/// The capacity of the cache of finished blocks: about 37 MB.
const MAX_BLOCKS: usize = 2400;
/// A rectangle this wide is taken for a band of a pass over a whole level, which reads each row of blocks once.
const MIN_BAND_WIDTH: i32 = 256;
/// The capacity of the bands' separate cache, which needs little memory and evicts no block that is on screen.
const MAX_BAND_BLOCKS: usize = 700;
/// The side of a cached block of ground that is read cell by cell.
const GROUND_BLOCK_SIDE: i32 = 32;
/// The capacity of the cache of ground blocks: about 20 MB.
const MAX_GROUND_BLOCKS: usize = 400;

/// A base level prepared for refinement 2, with caches of the finer levels.
pub(in crate::world::refine) struct ValleyRefiner {
    pub base: ValleyBase,
    pub(super) seed: Seed,
    blocks: Cache<LatticeRect, Refined>,
    band_blocks: Cache<LatticeRect, Refined>,
    grounds: Cache<LatticeRect, Patch<Ground>>,
}

impl Refined {
    fn part(&self, rect: LatticeRect) -> Self {
        Self { cells: self.cells.part(rect), streams: self.streams.part(rect) }
    }

    fn is_deep_over(&self, rect: LatticeRect) -> bool {
        rect.positions().all(|pos| self.cells.at(pos.x, pos.y).is_deep())
    }
}

impl ValleyRefiner {
    pub fn new(
        seed: Seed,
        layer: Arc<BaseLayer>,
        graph: &'static LevelGraph,
        sea_level_m: f32,
    ) -> Self {
        Self {
            base: ValleyBase::new(seed, layer, graph, sea_level_m),
            seed,
            blocks: Cache::new(MAX_BLOCKS),
            band_blocks: Cache::new(MAX_BAND_BLOCKS),
            grounds: Cache::new(MAX_GROUND_BLOCKS),
        }
    }

    /// Runs the steps that both the ground and the next level need. Deep sea needs none, and gives `None`.
    fn run_pass(
        &self,
        rect: LatticeRect,
        margin: i32,
        cache: &Cache<LatticeRect, Refined>,
    ) -> (RefinePass, Option<Drained>) {
        let window = Window::around(rect, margin);
        let parents: Vec<Refined> =
            window.pieces.iter().map(|piece| self.refined(piece.rect.coarser(), cache)).collect();
        let is_deep = (parents.iter().zip(&window.pieces))
            .all(|(parent, piece)| parent.is_deep_over(piece.rect.coarser()));
        let mut pass = RefinePass::new(window, &parents, self.seed);
        if is_deep {
            return (pass, None);
        }
        pass.find_limits();
        pass.inherit_streams(&parents);
        let drained = pass.drain(&parents);
        pass.measure_banks();
        (pass, Some(drained))
    }

    /// Returns a finished level over a rectangle, and perhaps beyond it, from the cache where possible.
    fn refined(&self, rect: LatticeRect, cache: &Cache<LatticeRect, Refined>) -> Refined {
        if rect.level == Level::BASE {
            return self.base.refined(rect);
        }
        let [columns, rows] = [0, 1]
            .map(|k| ((rect.low[k] & -BLOCK_SIDE)..rect.high[k]).step_by(BLOCK_SIDE as usize));
        let corners = rows
            .flat_map(|y| columns.clone().map(move |x| LatticePos { diamond: rect.diamond, x, y }));
        let keys = corners.map(|corner| LatticeRect::block_at(rect.level, corner, BLOCK_SIDE));
        let found: Vec<_> = keys.map(|key| (key, cache.get(key))).collect();
        let missing = found.iter().filter(|(_, block)| block.is_none()).map(|&(key, _)| key);
        let is_all_new = missing.clone().count() == found.len();
        let fresh =
            missing.reduce(LatticeRect::including).map(|bounds| self.compute(bounds, cache));
        let blocks: Vec<Arc<Refined>> = (found.into_iter())
            .map(|(key, block)| {
                let new = || Some(cache.insert(key, Arc::new(fresh.as_ref()?.part(key))));
                block.or_else(new).expect("the missing blocks were made")
            })
            .collect();
        if let Some(fresh) = fresh.filter(|_| is_all_new) {
            return fresh;
        }
        let across = columns.count();
        Refined {
            cells: Patch::joined(rect, &blocks, across, |block| &block.cells),
            streams: Patch::joined(rect, &blocks, across, |block| &block.streams),
        }
    }

    fn compute(&self, rect: LatticeRect, cache: &Cache<LatticeRect, Refined>) -> Refined {
        let (pass, drained) = self.run_pass(rect, STREAM_MARGIN, cache);
        let streams = match drained {
            Some(drained) => pass.keep_streams(&drained, rect),
            None => Patch::from_fn(rect, |_| [Stream::default(); 2]),
        };
        Refined { cells: pass.into_cells(), streams }
    }

    /// Returns the cells of a rectangle on the base level or a finer one, ignoring painted terrain.
    pub(super) fn unset_samples(&self, rect: LatticeRect) -> Patch<CellSample> {
        self.classified(rect, |Classified { ground, margins, .. }, point, crossings| CellSample {
            margins,
            point,
            ground,
            crossings,
        })
    }

    /// Classifies the cells of a rectangle, and maps each one's ground, centre and crossings to a value.
    pub(super) fn classified<T: Copy>(
        &self,
        rect: LatticeRect,
        value: impl Fn(Classified, glam::DVec3, [Crossing; 3]) -> T,
    ) -> Patch<T> {
        let mut values = Vec::with_capacity(rect.len());
        if rect.level == Level::BASE {
            let indices: Vec<usize> =
                rect.positions().map(|pos| pos.cell(rect.level).index() as usize).collect();
            for (pos, (cell, classified)) in rect.positions().zip(self.base.classified(&indices)) {
                let crossings = [0, 1, 2].map(|step| match rect.holds(pos.step(STEPS[step])) {
                    true => self.base.crossing(pos, step),
                    false => Crossing::default(),
                });
                values.push(value(classified, cell.point, crossings));
            }
            return Patch::from_rows(rect, values);
        }
        let is_band = rect.high[0] - rect.low[0] >= MIN_BAND_WIDTH;
        let cache = if is_band { &self.band_blocks } else { &self.blocks };
        let (pass, drained) = self.run_pass(rect, GROUND_MARGIN, cache);
        let (piece, crossings) = (&pass.window.pieces[0], pass.crossings(self.base.sea_level_m));
        let sea_bed = |pos: LatticePos| {
            CellSurface::level(pass.cells[piece.slot(pos.x, pos.y)].fields.envelope_m, Bed::Ground)
        };
        let surfaces =
            if drained.is_some() { pass.surfaces(rect) } else { Patch::from_fn(rect, sea_bed) };
        with_avx2(
            #[inline(always)]
            || {
                for y in rect.low[1]..rect.high[1] + 1 {
                    let first = piece.slot(rect.low[0], y);
                    for (slot, four) in (first..).step_by(WIDTH).zip(surfaces.row(y).chunks(WIDTH))
                    {
                        let last = four.len() - 1;
                        let cells = each_lane(|k| &pass.cells[slot + k.min(last)]);
                        let classified = classify(
                            cells,
                            each_lane(|k| &four[k.min(last)]),
                            rect.level,
                            self.base.sea_level_m,
                        );
                        values
                            .extend((0..four.len()).map(|k| {
                                value(classified[k], cells[k].point, crossings[slot + k])
                            }));
                    }
                }
            },
        );
        Patch::from_rows(rect, values)
    }

    /// Returns one cell of the base level or a finer one, ignoring painted terrain. Its whole block is cached.
    pub fn unset_ground(&self, cell: CellId) -> Ground {
        let pos = cell.lattice_pos();
        let key = LatticeRect::block_at(cell.level(), pos, GROUND_BLOCK_SIDE);
        let block =
            self.grounds.get_or_make(key, || self.classified(key, |cell, _, _| cell.ground));
        *block.at(pos.x, pos.y)
    }
}
