//! A cell's height: the mean of the triangles around it, plus what finer levels will still add, and then the
//! features that are not valleys: lake and river beds, dunes and barrier beaches.

use glam::DVec3;

use super::cell::{CellFields, CellState};
use super::limits::{lake_dam_m, outside};
use super::pass::RefinePass;
use super::scale::Scale;
use super::stream::Stream;
use super::window::SlotTriangle;
use crate::grid::{LatticePos, LatticeRect, Patch, exact};
use crate::value::avx2::with_avx2;
use crate::value::indices::indices_where;
use crate::world::base::{Crossing, DEEP_SEA_M, REFERENCE_RADIUS_M};
use crate::world::refine::lanes::{
    Lanes, WIDTH, cases, each_lane, gather, splat, three, within_unit,
};

/// The catchment, in triangles, from which a stream gives a [`Crossing`] and is sure to lie below its banks.
const MIN_TRIANGLES: f32 = 100.0;
/// Between this depth and the deep sea, the valleys fade into the envelope.
const SHELF_EDGE_M: f32 = -60.0;
/// The height of a valley floor above its river, and of a shore above its lake.
const BANK_M: f32 = 1.2;
/// An inland cell that is below sea level by less than this fraction of its width counts as land.
const POOL_DEPTH_PER_CELL: f32 = 0.03;
/// The slope of a lake's bed, as rise over run.
const LAKE_BED_SLOPE: f32 = 0.012;
/// A lake's greatest depth beyond 20 m, as a fraction of the relief around it.
const LAKE_DEPTH_RATIO: f32 = 0.25;
/// A channel's depth beyond 1.5 m, as a fraction of its width.
const CHANNEL_DEPTH_RATIO: f32 = 0.008;
/// The share of sand at which dunes begin, and at which they have their full height.
const DUNE_SAND: [f32; 2] = [0.35, 0.6];
const DUNE_SPACING_M: f32 = 1700.0;
const DUNE_HEIGHT_M: f32 = 60.0;
/// Dune ridges lie across this direction, bent by noise.
const DUNE_AXIS: DVec3 = DVec3::new(0.36, 0.8, 0.48);
/// The depth of sea in which the barrier beach of a low coast stands.
const BARRIER_DEPTH_M: f32 = 5.0;
/// How much deeper or shallower the sea is at the barrier's feet.
const BARRIER_SPREAD_M: f32 = 1.0;
const BARRIER_HEIGHT_M: f32 = 3.0;
/// Creeks cut the ground of a delta where it is lower than this.
const CREEK_BELOW_M: f32 = 7.0;
const CREEK_DEPTH_M: f32 = 2.0;
/// The cell spacing below which creeks show.
const CREEK_CELL_M: f32 = 1000.0;
/// The cell spacing below which barrier beaches show.
const BARRIER_CELL_M: f32 = 1000.0;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Bed {
    Ground,
    /// The bed of a lake, or of a river, whose surface is at this height in metres.
    Lake(f32),
    River(f32),
    /// The bed of a lake or a river that has no water.
    Dry,
}

/// The shape of the ground at one cell. Heights are measured from the generated sea level.
#[derive(Clone, Copy)]
pub(super) struct CellSurface {
    pub height_m: f32,
    pub bed: Bed,
    /// Rise over run.
    pub slope: f32,
    /// From about -1 at the bottom of a great valley to 1 on a high crest.
    pub crest: f32,
    /// How far the cell lies on a valley floor, and among dunes, each from 0 to 1.
    pub floor: f32,
    pub dunes: f32,
}

impl CellSurface {
    pub fn level(height_m: f32, bed: Bed) -> Self {
        Self { height_m, bed, slope: 0.0, crest: 0.0, floor: 0.0, dunes: 0.0 }
    }
}

/// The water levels of the triangles around four cells, one in each lane.
struct CornerRings {
    mean_m: Lanes,
    lowest_m: Lanes,
    /// The highest level among the streams of [`RefinePass::large_streams`].
    stream_m: Lanes,
    slope: Lanes,
}

/// The ground of one cell as the valleys alone would shape it.
struct Valleys {
    height_m: f32,
    /// The lowest level of the triangles around the cell.
    lowest_m: f32,
    slope: f32,
    /// From 0 on a valley's floor to 1 on its sides.
    hillside: f32,
}

#[inline(always)]
fn ramp(from: f32, to: f32, value: f32) -> f32 {
    ((value - from) / (to - from)).clamp(0.0, 1.0)
}

impl RefinePass {
    /// Returns the water that crosses each slot's edges along the first three of the lattice's `STEPS`.
    pub fn crossings(&self, sea_level_m: f32) -> Vec<[Crossing; 3]> {
        let mut crossings = vec![[Crossing::default(); 3]; self.cells.len()];
        for (from, stream) in self.large_streams().filter(|(_, stream)| !stream.ends) {
            let (exit, leaving) = (usize::from(stream.exit), stream.leaving(sea_level_m));
            let (to, entry) = self.window.beyond(*from, exit);
            for (triangle, edge, water) in [(*from, exit, leaving), (to, entry, leaving.reversed())]
            {
                // Each edge of a triangle is a step of the lattice from one of its cells, or back to it.
                let (cell, step, forward) = match triangle.upper {
                    false => [(0, 0, true), (1, 2, true), (0, 1, false)][edge],
                    true => [(0, 1, true), (2, 0, false), (0, 2, false)][edge],
                };
                crossings[triangle.cells()[cell]][step] =
                    if forward { water } else { water.reversed() };
            }
        }
        crossings
    }

    fn large_streams(&self) -> impl Iterator<Item = &(SlotTriangle, Stream)> {
        // The cap makes the coarsest levels include every stream of the base level.
        let min_km2 = (MIN_TRIANGLES * self.scale.triangle_km2).min(1000.0);
        indices_where(&self.inherited, move |(_, stream)| stream.catchment_km2 >= min_km2)
            .map(|k| &self.inherited[k])
    }

    pub fn surfaces(&self, rect: LatticeRect) -> Patch<CellSurface> {
        let mut streams_m = vec![f32::MIN; self.levels_m.len()];
        for (triangle, stream) in self.large_streams() {
            streams_m[self.window.index(*triangle)] = stream.level_m;
        }
        let mut surfaces = Vec::with_capacity(rect.len());
        with_avx2(
            #[inline(always)]
            || {
                for y in rect.low[1]..rect.high[1] + 1 {
                    for x in (rect.low[0]..rect.high[0] + 1).step_by(WIDTH) {
                        let first = LatticePos { diamond: rect.diamond, x, y };
                        let count = WIDTH.min((rect.high[0] + 1 - x) as usize);
                        let cells = &self.cells[self.window.pieces[0].slot(x, y)..][..count];
                        for (cell, valleys) in
                            cells.iter().zip(self.valleys(first, count, &streams_m))
                        {
                            surfaces.push(surface(cell, &valleys, self.scale));
                        }
                    }
                }
            },
        );
        Patch::from_rows(rect, surfaces)
    }

    /// Returns the valleys' ground at `count` cells in a row. Any further lanes repeat the last cell.
    #[inline(always)]
    fn valleys(&self, first: LatticePos, count: usize, streams_m: &[f32]) -> [Valleys; WIDTH] {
        let slots = each_lane(|k| self.window.pieces[0].slot(first.x, first.y) + k.min(count - 1));
        let (fields, scale) = (CellFields::of(each_lane(|k| &self.cells[slots[k]])), self.scale);
        let (rings, hillside) =
            (self.rings(first, count, streams_m), outside(fields.in_floor_m, scale));
        let to_rise_m = scale.still_to_rise_m.at(fields.steepness, fields.weathering) * hillside;
        let room_m = (gather(|k| self.limits.top_m[slots[k]]) - rings.mean_m).fast_max(Lanes::ZERO);
        let bank_m = BANK_M * within_unit(rings.mean_m / 3.0);
        let height_m =
            rings.stream_m.fast_max(rings.mean_m + (0.75 * room_m).fast_min(to_rise_m)) + bank_m;
        // A drowned valley that is narrower than a cell would show as a string of pools, so it stays a river.
        let is_pool =
            height_m.simd_lt(0.0) & height_m.simd_gt(-POOL_DEPTH_PER_CELL * scale.spacing_m);
        let height_m = cases! {
            is_pool & fields.envelope_m.simd_gt(0.0) & hillside.simd_gt(0.2) => fields.envelope_m.fast_min(splat(BANK_M)),
            _ => height_m,
        };
        each_lane(|k| Valleys {
            height_m: height_m.as_array()[k],
            lowest_m: rings.lowest_m.as_array()[k],
            slope: rings.slope.as_array()[k],
            hillside: hillside.as_array()[k],
        })
    }

    #[inline(always)]
    fn rings(&self, first: LatticePos, count: usize, streams_m: &[f32]) -> CornerRings {
        let around = each_lane(
            #[inline(always)]
            |k| self.window.around_cell(first.step((k.min(count - 1) as i32, 0))),
        );
        let corners = gather(|k| around[k].len() as f32);
        let (mut sum_m, mut lowest_m, mut stream_m) =
            (Lanes::ZERO, splat(f32::MAX), splat(f32::MIN));
        let mut levels_m = [Lanes::ZERO; 6];
        for (corner, level_m) in levels_m.iter_mut().enumerate() {
            let indices = each_lane(|k| around[k].padded()[corner]);
            *level_m = gather(|k| self.levels_m[indices[k]]);
            // A pentagon's sixth corner repeats its fifth, and counts only for the slope.
            sum_m += corners.simd_gt(corner as f32) & *level_m;
            lowest_m = level_m.fast_min(lowest_m);
            stream_m = gather(|k| streams_m[indices[k]]).fast_max(stream_m);
        }
        // Opposite corners are 2 / √3 cells apart.
        let [a, b, c] = three(|k| levels_m[k] - levels_m[k + 3]);
        let slope = (0.5 * (a * a + b * b + c * c)).sqrt() * self.scale.cells_per_m;
        CornerRings { mean_m: sum_m / corners, lowest_m, stream_m, slope }
    }
}

#[inline(always)]
fn surface(cell: &CellState, valleys: &Valleys, scale: &Scale) -> CellSurface {
    let (fields, &Valleys { mut height_m, lowest_m, slope, hillside }) = (&cell.fields, valleys);
    if cell.is_deep() {
        return CellSurface::level(fields.envelope_m, Bed::Ground);
    }
    if cell.lake_m > 0.0 && fields.in_lake_m > 0.0 {
        let depth_m =
            (LAKE_BED_SLOPE * fields.in_lake_m).min(20.0 + LAKE_DEPTH_RATIO * fields.relief_m);
        let bed = if cell.lake_is_dry { Bed::Dry } else { Bed::Lake(cell.lake_m) };
        return CellSurface::level(cell.lake_m - 0.5 - depth_m, bed);
    }
    if fields.in_channel_m > 0.0 && cell.channel_width_m >= scale.spacing_m {
        let inward = ramp(-0.1, 0.3, fields.in_channel_m / cell.channel_width_m);
        let depth_m = inward * (1.5 + CHANNEL_DEPTH_RATIO * cell.channel_width_m);
        // A lake backs up into any channel beside it.
        let water_m =
            if cell.lake_m > 0.0 { lowest_m.max(lake_dam_m(cell, scale)) } else { lowest_m };
        let is_full = cell.river_width_m >= scale.spacing_m
            || (cell.lake_m > 0.0
                && !cell.lake_is_dry
                && water_m - depth_m < cell.lake_m
                && lake_dam_m(cell, scale) == cell.lake_m);
        let bed = if is_full { Bed::River(water_m) } else { Bed::Dry };
        return CellSurface::level(water_m - depth_m, bed);
    }

    if cell.lake_m > 0.0 {
        height_m = height_m.max(lake_dam_m(cell, scale) + BANK_M);
    }
    let (sandiness, mut dunes) = (fields.sand + 0.3 * fields.broad_noise, 0.0);
    if sandiness > DUNE_SAND[0] {
        dunes = ramp(DUNE_SAND[0], DUNE_SAND[1], sandiness)
            * hillside
            * ramp(400.0, 200.0, fields.relief_m)
            * ramp(2.0, 25.0, height_m);
    }
    if dunes > 0.0 {
        height_m += dunes * dune_m(cell, scale);
    }
    if fields.envelope_m < 0.0 {
        let depth = ramp(SHELF_EDGE_M, DEEP_SEA_M, fields.envelope_m);
        height_m = (height_m + (fields.envelope_m - height_m) * depth).max(barrier_m(cell, scale));
    }
    if fields.delta > 0.0 && height_m < CREEK_BELOW_M && is_creek(cell, scale) {
        height_m = height_m.min(-CREEK_DEPTH_M);
    }
    let crest = ((height_m - fields.envelope_m) / (30.0 + 0.8 * fields.relief_m)).clamp(-1.0, 1.0);
    CellSurface { height_m, bed: Bed::Ground, slope, crest, floor: 1.0 - hillside, dunes }
}

/// Returns the height of dunes: long ridges with a gentle windward side, or their mean on coarse levels.
fn dune_m(cell: &CellState, scale: &Scale) -> f32 {
    let fields = &cell.fields;
    let across =
        exact::dot(cell.point, DUNE_AXIS) * (REFERENCE_RADIUS_M / f64::from(DUNE_SPACING_M));
    let phase = across + f64::from(5.0 * fields.broad_noise + 0.55 * fields.soil);
    let phase = (phase - phase.floor()) as f32;
    let up = (phase / 0.7).min((1.0 - phase) / 0.3);
    let shown = ramp(0.45, 0.25, scale.spacing_m / DUNE_SPACING_M);
    let size = (1.0 + 0.6 * fields.cover).clamp(0.3, 1.6);
    DUNE_HEIGHT_M * size * (0.4 + shown * (up * (0.4 + 0.6 * up) - 0.4))
}

/// Whether a cell is in one of a delta's side channels, which follow the contours of a noise field.
fn is_creek(cell: &CellState, scale: &Scale) -> bool {
    let contour = 3.0 * cell.fields.broad_noise + 0.35 * cell.fields.soil;
    let off_contour = (contour - contour.floor() - 0.5).abs();
    scale.spacing_m < CREEK_CELL_M && off_contour < 0.09 * (cell.fields.delta - 0.3)
}

/// Returns the height of the sand bar off a low coast, which has gaps in it and a lagoon behind it.
fn barrier_m(cell: &CellState, scale: &Scale) -> f32 {
    let fields = &cell.fields;
    let strength = ramp(0.05, 0.25, fields.broad_noise) * ramp(6.0, 2.0, fields.drowning_m);
    if strength == 0.0 || fields.envelope_m < -20.0 || scale.spacing_m > BARRIER_CELL_M {
        return f32::MIN;
    }
    let off_bar_m = (fields.broad_envelope_m + BARRIER_DEPTH_M).abs();
    BARRIER_HEIGHT_M * (strength + 0.5 * fields.soil.min(0.0) - off_bar_m / BARRIER_SPREAD_M)
}
