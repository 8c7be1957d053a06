//! Tuning constants of the climate model. *Lift* is how strongly air rises, and is 1 in the middle of the tropical
//! rain belt. A *damping* d multiplies a value by exp(-d). Wind speeds are relative: 1 is a steady wind.

use crate::grid::Level;

/// The level that the model runs on: cells of 240 km on Earth.
pub const LEVEL: Level = Level::clamped(5);
/// The distance over which the wind carries heat and moisture.
pub const FETCH_CELLS: u32 = 36;
/// The distance over which a range or a plateau affects the weather downwind.
pub const TRAIL_CELLS: u32 = 16;
/// The value that replaces [`MIXING`] in the steady winds that measure what lies to one side of a cell.
pub const STEADY_MIXING: f64 = 0.1;
/// The height above which land counts as a plateau.
pub const PLAINS_KM: f64 = 0.5;
/// The temperature of the tropical sea. Hotter air holds no more moisture in this model.
pub const WARMEST_SEA_C: f64 = 27.0;

/// The eastward wind, by degrees of latitude from the rain belt.
pub const EASTWARD: [(f64, f64); 6] =
    [(0.0, -0.45), (16.0, -0.57), (29.0, 0.0), (42.0, 0.79), (62.0, 0.64), (78.0, -0.38)];
/// The poleward wind, by degrees of latitude from the rain belt.
pub const POLEWARD: [(f64, f64); 5] =
    [(0.0, 0.0), (14.0, -1.1), (29.0, 0.0), (45.0, 0.44), (75.0, -0.076)];

/// How far the rain belt follows the sun over the sea.
pub const BELT_SHIFT_DEG: f64 = 3.9;
/// The rain belt's extra shift for each kilometre of plateau on its poleward side.
pub const PLATEAU_PULL_DEG: f64 = 15.8;
/// The rain belt's extra width over a continent that the trade winds reach from the ocean.
pub const BELT_SPREAD_DEG: f64 = 7.5;
/// The lift over equatorial land, from the rain belt's two crossings each year.
pub const EQUINOX_RAIN: f64 = 0.16;
/// The wind into a continent in summer and out of it in winter, per unit gradient of the land fraction.
pub const MONSOON: f64 = 0.2;
/// The poleward low-level jet along the eastern foot of a range.
pub const JET: f64 = 2.7;
/// The diffusive wind that reaches a cell from every side.
pub const MIXING: f64 = 0.068;
/// The fraction of the sea's moderating effect that is left after one cell of land.
pub const SEA_AIR_KEPT: f64 = 0.93;
/// How much the ocean drift warms a west coast at high latitudes, and chills an east coast.
pub const WARM_DRIFT_C: f64 = 9.7;
/// How much the ocean current cools a west coast in the subtropics, and warms an east coast.
pub const COLD_CURRENT_C: f64 = 1.5;
/// The extra fraction of [`SWING_C`] where the westerlies have crossed a whole continent.
pub const EAST_SWING: f64 = 0.14;
/// The extra winter cold of a snowy continental interior.
pub const WINTER_CHILL_C: f64 = 2.8;
/// How much warmer a broad highland is than a lone peak, per kilometre of height.
pub const PLATEAU_HEAT_C: f64 = 0.5;
/// The summer cooling of a polar continent by its ice sheet.
pub const ICE_CHILL_C: f64 = 27.7;
/// The mean latitude of the storm tracks.
pub const STORM_TRACK_DEG: f64 = 52.3;
/// How far the storm tracks follow the sun.
pub const STORM_SHIFT_DEG: f64 = 3.5;
/// The half width of the storm tracks.
pub const STORM_WIDTH_DEG: f64 = 28.8;
/// The lift of the storms that form on a continent's eastern side.
pub const EAST_STORMS: f64 = 0.32;
/// The damping of the storms' lift just east of a range.
pub const SHELTER: f64 = 1.2;
/// The background lift, present everywhere.
pub const DRIZZLE: f64 = 0.047;
/// The latitude at which the rain on subtropical east coasts is strongest.
pub const EAST_COAST_DEG: f64 = 26.9;
/// The half width of the band of east-coast rain.
pub const EAST_COAST_WIDTH_DEG: f64 = 10.0;
/// The fraction by which east-coast rain is stronger in summer and weaker in winter.
pub const EAST_COAST_SUMMER: f64 = 0.12;
/// The lift under the low-level jet at the foot of a range.
pub const JET_RAIN: f64 = 1.1;
/// The orographic lift for each kilometre that the wind climbs.
pub const SLOPE_RAIN: f64 = 0.32;
/// The latitude of the subtropical highs.
pub const HIGHS_DEG: f64 = 23.6;
/// The half width of the subtropical highs.
pub const HIGHS_WIDTH_DEG: f64 = 8.7;
/// The damping of lift by the cold current off a west coast.
pub const WEST_COAST_DROUGHT: f64 = 0.46;
/// The damping of summer lift poleward of the subtropical highs, away from east coasts.
pub const SUMMER_DROUGHT: f64 = 1.1;
/// The damping of lift where the trade winds diverge along an equatorial east coast.
pub const TRADE_COAST_DROUGHT: f64 = 1.1;
/// The damping of rain for each kilometre that the wind has descended from a crest.
pub const FOEHN_PER_KM: f64 = 0.31;
/// The damping of tropical lift for each kilometre of plateau to the west.
pub const LEE_DROUGHT: f64 = 0.65;
/// The fraction of its moisture that sinking air loses over one cell of land.
pub const DRYING: f64 = 0.097;
/// The lift above which land is forest, over which air no longer dries.
pub const FOREST_LIFT: f64 = 0.25;
/// The fraction of its moisture that any air loses over one cell of land.
pub const RAINING_OUT: f64 = 0.0054;
/// The fraction of its moisture deficit that air regains over one cell of rainforest.
pub const RECYCLING: f64 = 0.023;
/// The damping of moisture for each kilometre of climb, which makes rain shadows.
pub const SHADOW_PER_KM: f64 = 0.32;
/// Half a year's rain from saturated air at 27 °C under a lift of 1.
pub const RAIN_MM: f64 = 2490.0;
/// The fraction of its moisture deficit that air regains over one cell of sea.
pub const EVAPORATION: f64 = 0.14;
/// The fraction by which one cell of sea brings the ocean fetch nearer to that of open ocean.
pub const FETCH_GAIN: f64 = 0.013;
/// The fraction of the ocean fetch that is left after one cell of land.
pub const FETCH_KEPT: f64 = 0.947;
/// The exponential gain in rain for each kilometre that a cell stands above its surroundings.
pub const PROMINENCE_PER_KM: f64 = 0.27;
/// How far noise moves the climate belts north or south.
pub const BEND_DEG: f64 = 11.0;
/// The mean annual temperature at sea level, by latitude in degrees.
pub const MEAN_C: [(f64, f64); 7] = [
    (0.0, 27.7),
    (18.0, 26.4),
    (32.0, 20.6),
    (46.0, 10.1),
    (60.0, -1.0),
    (72.0, -6.1),
    (90.0, -16.6),
];
/// Half the annual temperature range of a continent, by latitude in degrees.
pub const SWING_C: [(f64, f64); 6] =
    [(0.0, 0.5), (15.0, 2.7), (30.0, 9.3), (45.0, 12.4), (62.0, 19.7), (90.0, 28.0)];
/// How much further the rain belt follows the sun over a continent than over the sea.
pub const BELT_PULL_DEG: f64 = 3.5;
/// The half width of the rain belt.
pub const BELT_WIDTH_DEG: f64 = 11.2;
/// The fraction by which the warm drift is weaker in summer and stronger in winter.
pub const DRIFT_SUMMER_LOSS: f64 = 0.85;
/// The fraction of [`SWING_C`] that the open ocean has.
pub const SEA_SWING: f64 = 0.45;
/// The extra fraction of [`SWING_C`] in and around a continent.
pub const MASS_SWING: f64 = 0.53;
/// The lift along the storm tracks.
pub const STORMS: f64 = 0.31;
/// The fraction by which the storm tracks are stronger in winter and weaker in summer.
pub const WINTER_STORMS: f64 = 0.4;
/// The lift in the subtropics with an open ocean to the east.
pub const EAST_COAST_RAIN: f64 = 0.16;
/// The lift over a continent in a temperate summer.
pub const SUMMER_SHOWERS: f64 = 0.155;
/// The lift in a subtropical summer for each kilometre of plateau on the poleward side.
pub const MONSOON_RAIN: f64 = 0.3;
/// The damping of lift under the subtropical highs, with a continent to the east.
pub const INLAND_DROUGHT: f64 = 2.45;
/// The exponential growth, per °C, of the moisture that air can hold.
pub const CAPACITY_PER_C: f64 = 0.021;
/// How much hotter parched ground is than wet ground under a tropical sun.
pub const DRY_GROUND_HEAT_C: f64 = 2.4;
/// The damping of lift in a continent's winter for each kilometre of plateau to the west.
pub const WINTER_HIGH: f64 = 1.0;
