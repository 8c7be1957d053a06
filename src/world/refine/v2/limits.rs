//! The limits on the ground's height and slope at one cell.
//!
//! The upper limit comes from the envelope: the smooth surface, interpolated from the base level, into which
//! valleys are cut. The lower limit comes from the sea or a lake.

use super::cell::CellState;
use super::scale::Scale;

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

pub(super) struct Limits {
    /// The height that crests approach on the finest level.
    pub top_m: f32,
    /// The height that this level's streams approach, which leaves room for the finer levels' slopes.
    pub cap_m: f32,
    /// The lowest that the ground may be.
    pub floor_m: f32,
    /// The most that the ground rises from one triangle to the next.
    pub rise_m: f32,
    /// From 0 on a valley's floor to 1 on its sides.
    pub hillside: f32,
}

/// Returns the lowest that the ground near a lake may be without draining it.
#[inline(always)]
pub(super) fn lake_dam_m(cell: &CellState, scale: &Scale) -> f32 {
    cell.lake_m - LAKE_DAM_SLOPE * (-cell.fields.in_lake_m - 7.0 * scale.spacing_m).max(0.0)
}

impl Limits {
    #[inline(always)]
    pub fn of(cell: &CellState, scale: &Scale) -> Self {
        let fields = &cell.fields;
        let (mut envelope_m, mut water_m) = (fields.envelope_m, 0.0);
        // Land keeps at least half of a low envelope, and a sea bed is not cut at all.
        let mut floor_m = envelope_m.min(0.5 * envelope_m).min(MIN_LAND_M) - fields.drowning_m;
        // A low coast follows the envelope, and a drowned one has hills that stand in the sea.
        let mut inland =
            ((envelope_m + fields.drowning_m) / (30.0 + fields.drowning_m)).clamp(0.0, 1.0);
        if cell.lake_m > 0.0 {
            let ashore = (-fields.in_lake_m / LAKE_SHORE_M).clamp(0.0, 1.0);
            envelope_m = cell.lake_m + (envelope_m - cell.lake_m) * ashore;
            water_m = cell.lake_m * (1.0 - ashore);
            floor_m = floor_m.max(lake_dam_m(cell, scale));
            inland *= ashore;
        }
        let top_m = envelope_m + fields.headroom_m * inland;
        let room_m = 0.7 * (top_m - water_m).max(0.0) + fields.drowning_m;

        // Where weathering is low, as on a tableland, only the largest streams cut deep.
        let canyon = scale.incision * (0.1 + 0.9 * scale.incision * scale.incision);
        let incision = canyon + (scale.incision - canyon) * fields.weathering;

        // Turns a signed distance into a coverage from 0 to 1, over a little less than one cell.
        let inside = |distance_m: f32| (0.5 + 1.2 * distance_m * scale.cells_per_m).clamp(0.0, 1.0);
        let hillside = 1.0 - inside(fields.in_floor_m);
        let wall_m = scale.rise_m.at(fields.steepness, fields.weathering);
        let plain_m = (FLOOR_RISE_RATIO * wall_m).min(FLOOR_SLOPE * 0.5 * scale.spacing_m);
        let rise_m =
            (plain_m + (wall_m - plain_m) * hillside) * (1.0 - inside(fields.in_channel_m));
        Self {
            top_m,
            cap_m: top_m - (DISSECTION * fields.relief_m * incision).min(room_m),
            floor_m,
            rise_m: rise_m.max(MIN_RISE_M),
            hillside,
        }
    }
}
