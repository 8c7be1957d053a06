//! The limits on the ground's height and slope at each cell.
//!
//! The upper limit comes from the envelope: the smooth surface, interpolated from the base level, into which
//! valleys are cut. The lower limit comes from the sea or a lake.

use super::cell::{CellFields, CellState};
use super::scale::Scale;
use crate::world::refine::lanes::{Lanes, WIDTH, gather, splat, within_unit};

/// The smallest rise of a step upstream, so that water never loops. An `f32` still resolves it 15 km high.
pub(super) const MIN_RISE_M: f32 = 0.01;
/// The greatest slope across a valley floor, as a fraction of the hillsides' slope.
const FLOOR_RISE_RATIO: f32 = 0.06;
/// The greatest slope across a valley floor, as rise over run.
const FLOOR_SLOPE: f32 = 0.006;
/// The distance from a lake's shore over which the land regains its full height.
const LAKE_SHORE_M: f32 = 5000.0;
/// The slope at which ground more than seven cells from a lake may fall below the lake's surface.
const LAKE_DAM_SLOPE: f32 = 0.03;
/// How far below the crests a fully incised stream stays, as a multiple of the local relief.
const DISSECTION: f32 = 1.2;
/// The height below which land is not cut, so that it stays out of the sea. Very low coasts get a lower limit.
const MIN_LAND_M: f32 = 0.6;

/// The limits of four cells, one in each lane.
pub(super) struct Limits {
    pub envelope_m: Lanes,
    /// The height that crests approach on the finest level.
    pub top_m: Lanes,
    /// The height that this level's streams approach, which leaves room for the finer levels' slopes.
    pub cap_m: Lanes,
    /// The lowest that the ground may be.
    pub floor_m: Lanes,
    /// The most that the ground rises from one triangle to the next.
    pub rise_m: Lanes,
}

/// Returns the lowest that the ground near a lake may be without draining it.
#[inline(always)]
pub(super) fn lake_dam_m(cell: &CellState, scale: &Scale) -> f32 {
    cell.lake_m - LAKE_DAM_SLOPE * (-cell.fields.in_lake_m - 7.0 * scale.spacing_m).max(0.0)
}

/// Returns how far cells lie outside a valley floor or a channel, from their signed distances into it. The value goes
/// from 0 to 1 over a little less than one cell.
#[inline(always)]
pub(super) fn outside(distance_m: Lanes, scale: &Scale) -> Lanes {
    1.0 - within_unit(0.5 + 1.2 * distance_m * scale.cells_per_m)
}

impl Limits {
    #[inline(always)]
    pub fn of(cells: [&CellState; WIDTH], scale: &Scale) -> Self {
        let (fields, lake_m) = (CellFields::of(cells), gather(|k| cells[k].lake_m));
        let (mut envelope_m, mut water_m) = (fields.envelope_m, Lanes::ZERO);
        // Land keeps at least half of a low envelope, and a sea bed is not cut at all.
        let mut floor_m =
            envelope_m.fast_min(0.5 * envelope_m).fast_min(splat(MIN_LAND_M)) - fields.drowning_m;
        // A low coast follows the envelope, and a drowned one has hills that stand in the sea.
        let mut inland = within_unit((envelope_m + fields.drowning_m) / (30.0 + fields.drowning_m));
        let has_lake = lake_m.simd_gt(0.0);
        if has_lake.any() {
            let ashore = within_unit(-fields.in_lake_m / LAKE_SHORE_M);
            envelope_m = has_lake.select(lake_m + (envelope_m - lake_m) * ashore, envelope_m);
            water_m = has_lake & (lake_m * (1.0 - ashore));
            let dam_m = gather(|k| lake_dam_m(cells[k], scale));
            floor_m = has_lake.select(dam_m.fast_max(floor_m), floor_m);
            inland = has_lake.select(inland * ashore, inland);
        }
        let top_m = envelope_m + fields.headroom_m * inland;
        let room_m = 0.7 * (top_m - water_m).fast_max(Lanes::ZERO) + fields.drowning_m;

        // Where weathering is low, as on a tableland, only the largest streams cut deep.
        let canyon = scale.incision * (0.1 + 0.9 * scale.incision * scale.incision);
        let incision = canyon + (scale.incision - canyon) * fields.weathering;

        let wall_m = scale.rise_m.at(fields.steepness, fields.weathering);
        let plain_m =
            (FLOOR_RISE_RATIO * wall_m).fast_min(splat(FLOOR_SLOPE * 0.5 * scale.spacing_m));
        let rise_m = (plain_m + (wall_m - plain_m) * outside(fields.in_floor_m, scale))
            * outside(fields.in_channel_m, scale);
        Self {
            envelope_m: fields.envelope_m,
            top_m,
            cap_m: top_m - room_m.fast_min(DISSECTION * fields.relief_m * incision),
            floor_m,
            rise_m: rise_m.fast_max(splat(MIN_RISE_M)),
        }
    }
}
