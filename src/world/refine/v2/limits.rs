//! What bounds the ground at one cell: the old surface above it, the sea or a lake below it, and how
//! fast it may rise between the two.

use super::cell::Cell;
use super::scale::Scale;

/// Every step upstream rises by about this at least, which an `f32` still tells at 15 km, so that water never runs in a circle.
pub(super) const LEAST_RISE_M: f32 = 0.01;
/// The slope across a valley's floor: at most this share of the hillsides', and this much.
const FLOOR_RISE_SHARE: f32 = 0.06;
const FLOOR_SLOPE: f32 = 0.006;
/// The distance from a lake's shore over which the land gets back its full height.
const LAKE_SHORE_M: f32 = 5000.0;
/// Ground that is more than several cells from a lake may fall under its surface at this slope.
const LAKE_DAM_SLOPE: f32 = 0.03;
/// How far under the crests' surface the first finer level's streams stay, against the relief.
const DISSECTION: f32 = 1.2;
/// Land that is not drowned stays this high, or half as high as its envelope.
const LEAST_LAND_M: f32 = 0.6;

pub(super) struct Limits {
    /// What the crests approach on the finest level.
    pub top_m: f32,
    /// The same for this level's streams, which leave room for the finer levels' slopes above them.
    pub cap_m: f32,
    /// The ground is never lower.
    pub floor_m: f32,
    /// The most that the ground rises from one triangle to the next.
    pub rise_m: f32,
    /// From 0 on a valley's floor to 1 on its sides.
    pub hillside: f32,
}

/// How low a lake lets the ground around it be.
#[inline(always)]
pub(super) fn lake_dam_m(cell: &Cell, scale: &Scale) -> f32 {
    cell.lake_m - LAKE_DAM_SLOPE * (-cell.fields.in_lake_m - 7.0 * scale.spacing_m).max(0.0)
}

impl Limits {
    #[inline(always)]
    pub fn of(cell: &Cell, scale: &Scale) -> Self {
        let fields = &cell.fields;
        let (mut envelope_m, mut water_m) = (fields.envelope_m, 0.0);
        let mut floor_m = envelope_m.min(0.5 * envelope_m).min(LEAST_LAND_M) - fields.drowning_m;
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

        // On a tableland only the largest streams cut deep.
        let canyon = scale.incision * (0.1 + 0.9 * scale.incision * scale.incision);
        let incision = canyon + (scale.incision - canyon) * fields.weathering;

        let inside = |distance_m: f32| (0.5 + 1.2 * distance_m * scale.cells_per_m).clamp(0.0, 1.0);
        let hillside = 1.0 - inside(fields.in_floor_m);
        let wall_m = scale.rise_m.at(fields.steepness, fields.weathering);
        let plain_m = (FLOOR_RISE_SHARE * wall_m).min(FLOOR_SLOPE * 0.5 * scale.spacing_m);
        let rise_m =
            (plain_m + (wall_m - plain_m) * hillside) * (1.0 - inside(fields.in_channel_m));
        Self {
            top_m,
            cap_m: top_m - (DISSECTION * fields.relief_m * incision).min(room_m),
            floor_m,
            rise_m: rise_m.max(LEAST_RISE_M),
            hillside,
        }
    }
}
