//! The climate, from the relief alone. No term knows any place on Earth.
//!
//! For July and for January, on a coarse level: winds blow in belts that follow the sun, into hot
//! continents and out of cold ones, and toward the pole along the eastern foot of a range. They
//! carry the sea's mildness and its moisture inland. Rain is that moisture times the lift: air
//! rises in the tropical belt, along the storm tracks, in the monsoon below a plateau and up
//! slopes, and sinks under the subtropical highs and in the lee of ranges. Ocean gyres warm and wet
//! the east coasts of the subtropics and cool and dry the west ones, and at high latitudes warm the
//! west coasts and chill the east ones.

use glam::DVec3;

use super::Settings;
use super::climate::Climate;
use super::field::{Field, bell, curve, ease};
use super::globe::Globe;
use crate::grid::Level;

/// Cells of 240 km on Earth.
const LEVEL: Level = Level::clamped(5);
/// How many cells the wind is followed.
const FETCH_CELLS: u32 = 36;
/// How many cells away a range or a plateau is felt.
const TRAIL_CELLS: u32 = 16;
/// `MIXING` for the steady winds that measure what lies to one side of a cell.
const STEADY_MIXING: f64 = 0.1;
/// The height in kilometres above which land counts as a plateau.
const PLAINS_KM: f64 = 0.5;
/// Air that is hotter than the tropical sea, in °C, is no moister for it.
const WARMEST_SEA_C: f64 = 27.0;

/// The year's mean temperature at sea level in °C, and half a continent's range over the year, by
/// latitude.
const MEAN_C: [(f64, f64); 7] = [
    (0.0, 28.0),
    (18.0, 26.7),
    (32.0, 19.8),
    (46.0, 10.3),
    (60.0, 0.0),
    (72.0, -7.6),
    (90.0, -16.6),
];
const SWING_C: [(f64, f64); 6] =
    [(0.0, 0.5), (15.0, 2.7), (30.0, 8.9), (45.0, 12.6), (62.0, 20.4), (90.0, 25.7)];
/// The wind toward the east and toward the pole, by degrees from the rain belt. 1 is a steady wind.
const EASTWARD: [(f64, f64); 6] =
    [(0.0, -0.45), (16.0, -0.57), (29.0, 0.0), (42.0, 0.79), (62.0, 0.64), (78.0, -0.38)];
const POLEWARD: [(f64, f64); 5] =
    [(0.0, 0.0), (14.0, -1.1), (29.0, 0.0), (45.0, 0.44), (75.0, -0.076)];

/// How far the rain belt follows the sun over the sea, in degrees of latitude.
const BELT_SHIFT_DEG: f64 = 3.9;
/// How many degrees further a continent draws it.
const BELT_PULL_DEG: f64 = 2.8;
/// How many degrees further each kilometre of a plateau on the poleward side draws it.
const PLATEAU_PULL_DEG: f64 = 15.8;
/// The rain belt's half width, in degrees.
const BELT_WIDTH_DEG: f64 = 12.1;
/// How many degrees wider it is over a continent that the trade winds reach from an open ocean.
const BELT_SPREAD_DEG: f64 = 7.5;
/// The lift over equatorial land from the belt's two crossings between the solstices.
const EQUINOX_RAIN: f64 = 0.16;
/// The wind into a continent in summer and out of it in winter, per unit of slope in its share of
/// land.
const MONSOON: f64 = 0.2;
/// The poleward wind along the eastern foot of a range, in the unit of `EASTWARD`.
const JET: f64 = 2.7;
/// The air that comes from every side whatever the wind, in the unit of `EASTWARD`.
const MIXING: f64 = 0.068;
/// The share of the sea's mildness that outlasts one cell of land.
const SEA_AIR_KEPT: f64 = 0.93;
/// How much the drift warms a west coast at high latitudes and chills an east one, in °C.
const WARM_DRIFT_C: f64 = 9.7;
/// The share by which that is weaker in summer and stronger in winter.
const DRIFT_SUMMER_LOSS: f64 = 0.67;
/// How much the current cools a west coast in the subtropics and warms an east one, in °C.
const COLD_CURRENT_C: f64 = 1.5;
/// The share of `SWING_C` that the open ocean has.
const SEA_SWING: f64 = 0.36;
/// The further share in air that has lost all the sea's mildness.
const INLAND_SWING: f64 = 0.2;
/// The further share in and around a continent.
const MASS_SWING: f64 = 0.6;
/// The further share where the westerlies have crossed a whole continent.
const EAST_SWING: f64 = 0.14;
/// How much colder still a snowy interior is in winter, in °C.
const WINTER_CHILL_C: f64 = 2.8;
/// How much hotter a dry subtropical interior is over the year, in °C. It all comes in summer.
const INLAND_HEAT_C: f64 = 3.1;
/// How much warmer a broad highland is than a lone peak, in °C per kilometre.
const PLATEAU_HEAT_C: f64 = 0.5;
/// How much colder a polar continent is in summer for its ice, in °C.
const ICE_CHILL_C: f64 = 27.7;
/// The lift along the storm tracks, where the rain belt's is 1.
const STORMS: f64 = 0.28;
/// The storm tracks' mean latitude, in degrees.
const STORM_TRACK_DEG: f64 = 52.3;
/// How far they follow the sun, in degrees.
const STORM_SHIFT_DEG: f64 = 3.5;
/// Their half width, in degrees.
const STORM_WIDTH_DEG: f64 = 28.8;
/// The share by which they are stronger in winter and weaker in summer.
const WINTER_STORMS: f64 = 0.54;
/// The further lift of the storms that form on a continent's eastern side.
const EAST_STORMS: f64 = 0.32;
/// The storms' lift lost just east of a range, as an exponent.
const SHELTER: f64 = 1.2;
/// The lift that there is everywhere.
const DRIZZLE: f64 = 0.047;
/// The lift in the subtropics with an open ocean to the east.
const EAST_COAST_RAIN: f64 = 0.22;
/// The latitude at which that is strongest, in degrees.
const EAST_COAST_DEG: f64 = 26.9;
/// Its half width, in degrees.
const EAST_COAST_WIDTH_DEG: f64 = 10.0;
/// The share by which it is stronger in summer and weaker in winter.
const EAST_COAST_SUMMER: f64 = 0.12;
/// The lift over a continent in a temperate summer.
const SUMMER_SHOWERS: f64 = 0.11;
/// The lift in a subtropical summer for each kilometre of a plateau on the poleward side.
const MONSOON_RAIN: f64 = 0.25;
/// The lift under the poleward wind at the foot of a range.
const JET_RAIN: f64 = 1.1;
/// The lift for each kilometre that the wind climbs.
const SLOPE_RAIN: f64 = 0.32;
/// The latitude of the subtropical highs, in degrees.
const HIGHS_DEG: f64 = 23.6;
/// Their half width, in degrees.
const HIGHS_WIDTH_DEG: f64 = 8.7;
/// The lift that a cold current takes away from a west coast, as an exponent.
const WEST_COAST_DROUGHT: f64 = 0.46;
/// The lift lost under the highs with a continent to the east, as an exponent.
const INLAND_DROUGHT: f64 = 2.3;
/// The lift lost in summer poleward of the highs, away from east coasts, as an exponent.
const SUMMER_DROUGHT: f64 = 1.1;
/// The lift lost where the trade winds spread out along an equatorial east coast, as an exponent.
const TRADE_COAST_DROUGHT: f64 = 1.1;
/// The lift lost for each kilometre that the wind has come down from a crest, as an exponent.
const FOEHN_PER_KM: f64 = 0.31;
/// The lift lost for each kilometre of a plateau on the western side in the tropics, as an
/// exponent.
const LEE_DROUGHT: f64 = 0.65;
/// How fast the moisture that air can hold grows, as an exponent per °C.
const CAPACITY_PER_C: f64 = 0.033;
/// The share of its moisture that sinking air loses over one cell of land.
const DRYING: f64 = 0.097;
/// The lift from which land is forest, over which air no longer dries.
const FOREST_LIFT: f64 = 0.25;
/// The share that any air loses over one cell of land.
const RAINING_OUT: f64 = 0.0054;
/// The share of its missing moisture that air takes up over one cell of rainforest.
const RECYCLING: f64 = 0.023;
/// The moisture lost in a climb, as an exponent per kilometre.
const SHADOW_PER_KM: f64 = 0.32;
/// Half a year's rain from saturated air at 27 °C under a lift of 1, in millimetres.
const RAIN_MM: f64 = 2490.0;
/// The share of its missing moisture that air takes up over one cell of sea.
const EVAPORATION: f64 = 0.14;
/// The share of the way to open ocean that one cell of sea counts for.
const FETCH_GAIN: f64 = 0.013;
/// The share of the ocean's reach that outlasts one cell of land.
const FETCH_KEPT: f64 = 0.947;
/// The rain gained by standing above the surroundings, as an exponent per kilometre.
const PROMINENCE_PER_KM: f64 = 0.27;

/// The coarse level's ground.
struct Ground {
    globe: Globe,
    latitudes_deg: Vec<f64>,
    /// The share of each cell that is land, and its mean height.
    land: Vec<f64>,
    heights_m: Vec<f64>,
    /// The height of the ridges that the wind has to cross in each cell.
    crests_km: Vec<f64>,
    /// The share of land within a couple of thousand kilometres.
    mass: Vec<f64>,
    /// From -1 along an east coast to 1 along a west coast.
    westness: Vec<f64>,
    /// From 0 to 1: how much open ocean lies to the east, and how much land to the west.
    ocean_to_east: Vec<f64>,
    land_to_west: Vec<f64>,
    /// The mean height of the land nearby, on the poleward side, and on the western side.
    plateau_km: Vec<f64>,
    plateau_poleward_km: Vec<f64>,
    plateau_to_west_km: Vec<f64>,
    /// From 0 to 1: how much this is lowland with a high range to its west.
    foot_of_range: Vec<f64>,
    /// From 0 to 1: how closely a range shields this from the westerlies.
    shelter: Vec<f64>,
}

/// One cell in one season.
#[derive(Clone, Copy)]
struct Season {
    temperature_c: f64,
    rain_mm: f64,
}

fn latitude_deg(point: DVec3) -> f64 {
    libm::asin(point.y.clamp(-1.0, 1.0)).to_degrees()
}

fn east_of(point: DVec3) -> DVec3 {
    DVec3::Y.cross(point).normalize_or_zero()
}

/// A wind, as the neighbours that each cell's air comes from and the share from each.
struct Flow<'a> {
    globe: &'a Globe,
    sources: Vec<[(u32, f32); 6]>,
}

impl<'a> Flow<'a> {
    fn new(globe: &'a Globe, mixing: f64, wind: impl Fn(usize) -> DVec3 + Sync) -> Self {
        let sources = globe.each(|cell| {
            let (mut sources, wind) = ([(0, 0.0); 6], wind(cell));
            for (source, other) in sources.iter_mut().zip(globe.neighbours(cell)) {
                let toward = (globe.centres[cell] - globe.centres[other]).normalize();
                *source = (other as u32, (mixing + wind.dot(toward).max(0.0)) as f32);
            }
            let total: f32 = sources.iter().map(|source| source.1).sum();
            sources.map(|(other, share)| (other, share / total))
        });
        Self { globe, sources }
    }

    fn upwind(&self, values: &[f64], cell: usize) -> f64 {
        self.sources[cell]
            .iter()
            .map(|&(other, share)| values[other as usize] * f64::from(share))
            .sum()
    }

    /// Blows something along for some cells. `change` gives the share of it that a cell keeps, and
    /// the amount that the cell adds.
    fn carry(
        &self,
        start: &[f64],
        cells: u32,
        change: impl Fn(usize) -> (f64, f64) + Sync,
    ) -> Vec<f64> {
        let changes = self.globe.each(&change);
        (0..cells).fold(start.to_vec(), |air, _| {
            self.globe.each(|cell| changes[cell].0 * self.upwind(&air, cell) + changes[cell].1)
        })
    }
}

/// From 0 to 1: how much open ocean lies to the east of each cell.
fn ocean_to_east(globe: &Globe, land: &[f64]) -> Vec<f64> {
    let wind = Flow::new(globe, STEADY_MIXING, |cell| -east_of(globe.centres[cell]));
    wind.carry(&vec![0.5; land.len()], FETCH_CELLS, |cell| {
        let sea = 1.0 - land[cell];
        (sea * (1.0 - FETCH_GAIN) + land[cell] * FETCH_KEPT, sea * FETCH_GAIN)
    })
}

impl Ground {
    fn new(base: &Globe, heights_m: &[f64]) -> Self {
        let globe = Globe::new(LEVEL);
        let mut sums = vec![DVec3::ZERO; globe.centres.len()];
        let mut crests_km = vec![0.0_f64; globe.centres.len()];
        for (cell, &height_m) in heights_m.iter().enumerate() {
            for (coarse, weight) in base.between(cell, LEVEL) {
                if weight >= 0.5 {
                    crests_km[coarse] = crests_km[coarse].max(height_m / 1000.0);
                }
                sums[coarse] +=
                    DVec3::new(f64::from(height_m >= 0.0), height_m.max(0.0), 1.0) * weight;
            }
        }
        let (land, heights_m): (Vec<f64>, Vec<f64>) =
            sums.iter().map(|sum| (sum.x / sum.z, sum.y / sum.z)).unzip();
        let east = |cell: usize| east_of(globe.centres[cell]);
        let nearby = globe.blurred(&land, 36);
        let plateau_km = globe.blurred(&globe.each(|cell| heights_m[cell] / 1000.0), 4);
        // Only ground that stands well above the plains steers the winds.
        let highland_km = globe.each(|cell| (plateau_km[cell] - PLAINS_KM).max(0.0));
        let equatorward = Flow::new(&globe, STEADY_MIXING, |cell| {
            east(cell).cross(globe.centres[cell]) * globe.centres[cell].y.signum()
        });
        let westerlies = Flow::new(&globe, STEADY_MIXING, east);
        // The mean of what lies upwind, the nearest counting most.
        let trail = |wind: &Flow, values: &[f64]| {
            wind.carry(values, TRAIL_CELLS, |cell| (0.88, 0.12 * values[cell]))
        };
        // 1 on crests of some height, and fading to the east of them.
        let wake = |low_km: f64, high_km: f64, kept: f64| {
            let walls = globe.each(|cell| ease(low_km, high_km, crests_km[cell]));
            westerlies.carry(&walls, TRAIL_CELLS, |cell| (kept * (1.0 - walls[cell]), walls[cell]))
        };
        let (range_to_west, behind_ridge) = (wake(1.5, 3.0, 0.92), wake(0.6, 1.8, 0.8));
        Self {
            shelter: globe.each(|cell| {
                westerlies.upwind(&behind_ridge, cell)
                    * ease(0.8, 0.0, crests_km[cell] - westerlies.upwind(&crests_km, cell))
            }),
            foot_of_range: globe
                .each(|cell| range_to_west[cell] * ease(1.5, 0.3, plateau_km[cell]) * land[cell]),
            latitudes_deg: globe.each(|cell| latitude_deg(globe.centres[cell])),
            mass: globe.blurred(&nearby, 30),
            westness: globe.each(|cell| {
                (0.55 * globe.gradient(&nearby, cell).dot(east(cell))).clamp(-1.0, 1.0)
            }),
            ocean_to_east: ocean_to_east(&globe, &land),
            land_to_west: trail(&westerlies, &land),
            plateau_poleward_km: trail(&equatorward, &highland_km),
            plateau_to_west_km: trail(&westerlies, &highland_km),
            plateau_km,
            crests_km,
            globe,
            land,
            heights_m,
        }
    }

    /// From -1 in winter to 1 in summer, and 0 on the equator. `sun` is 1 in July and -1 in
    /// January.
    fn summer(&self, sun: f64, cell: usize) -> f64 {
        (sun * self.latitudes_deg[cell] / 12.0).clamp(-1.0, 1.0)
    }

    /// How many degrees north of the rain belt a cell is.
    fn off_belt_deg(&self, sun: f64, cell: usize) -> f64 {
        let latitude = self.latitudes_deg[cell];
        let plateau_deg = PLATEAU_PULL_DEG
            * self.plateau_poleward_km[cell].min(1.5)
            * self.summer(sun, cell).max(0.0);
        let pull_deg =
            (BELT_PULL_DEG * self.mass[cell] + plateau_deg) * ease(50.0, 25.0, latitude.abs());
        latitude - sun * (BELT_SHIFT_DEG + pull_deg)
    }

    /// From 0 to 1: how far a range turns the trade winds toward the pole.
    fn jet(&self, cell: usize) -> f64 {
        self.foot_of_range[cell]
            * self.ocean_to_east[cell]
            * bell(self.latitudes_deg[cell].abs(), 26.0, 18.0)
    }

    fn wind(&self, sun: f64, cell: usize) -> DVec3 {
        let (point, off_deg) = (self.globe.centres[cell], self.off_belt_deg(sun, cell));
        let (east, poleward) = (east_of(point), point.cross(east_of(point)) * off_deg.signum());
        let monsoon =
            MONSOON * self.summer(sun, cell) * ease(62.0, 35.0, self.latitudes_deg[cell].abs());
        east * curve(&EASTWARD, off_deg.abs())
            + poleward * (curve(&POLEWARD, off_deg.abs()) + JET * self.jet(cell))
            + self.globe.gradient(&self.mass, cell) * monsoon
    }

    /// At sea level. `inland` is from 0 in sea air to 1 in air that has long been over land.
    fn temperature_c(&self, sun: f64, cell: usize, inland: f64) -> f64 {
        let (latitude, summer) = (self.latitudes_deg[cell].abs(), self.summer(sun, cell));
        let drift_c =
            WARM_DRIFT_C * bell(latitude, 58.0, 18.0) * (1.0 - DRIFT_SUMMER_LOSS * summer);
        let gyres_c = self.westness[cell] * (drift_c - COLD_CURRENT_C * bell(latitude, 24.0, 13.0));
        let swing = SEA_SWING
            + INLAND_SWING * inland
            + MASS_SWING * self.mass[cell]
            + EAST_SWING * self.land_to_west[cell];
        let swing_c = curve(&SWING_C, latitude) * swing * summer.signum();
        let chill_c = WINTER_CHILL_C * inland * ease(25.0, 60.0, latitude) * (1.0 - summer) / 2.0;
        let heat_c = INLAND_HEAT_C
            * inland
            * bell(latitude, 26.0, 14.0)
            * (1.0 + summer)
            * (1.0 - self.ocean_to_east[cell])
            + PLATEAU_HEAT_C * self.plateau_km[cell] * ease(65.0, 45.0, latitude);
        let ice_c = ICE_CHILL_C
            * self.mass[cell]
            * ease(62.0, 80.0, latitude)
            * summer.max(0.0)
            * ease(0.0, 1.0, self.plateau_km[cell] + ease(72.0, 80.0, latitude));
        curve(&MEAN_C, latitude) + gyres_c + swing_c + heat_c - chill_c - ice_c
    }

    /// How strongly the air rises, where the middle of the rain belt is 1.
    fn lift(&self, sun: f64, cell: usize, climb_km: f64) -> f64 {
        let (latitude, summer) = (self.latitudes_deg[cell].abs(), self.summer(sun, cell));
        let (ocean, highs) = (self.ocean_to_east[cell], bell(latitude, HIGHS_DEG, HIGHS_WIDTH_DEG));
        let lee = LEE_DROUGHT * self.plateau_to_west_km[cell].min(1.5);
        let spreading =
            TRADE_COAST_DROUGHT * (-self.westness[cell]).max(0.0) * bell(latitude, 0.0, 14.0);
        let width_deg = BELT_WIDTH_DEG + BELT_SPREAD_DEG * self.mass[cell] * ocean;
        let equinoxes = EQUINOX_RAIN * self.mass[cell] * bell(latitude, 0.0, 8.0);
        let belt = (bell(self.off_belt_deg(sun, cell), 0.0, width_deg) + equinoxes)
            * libm::exp(-lee * ease(25.0, 10.0, latitude) - spreading);
        let storms = STORMS
            * bell(latitude, STORM_TRACK_DEG + STORM_SHIFT_DEG * summer, STORM_WIDTH_DEG)
            * (1.0 - WINTER_STORMS * summer)
            * libm::exp(-SHELTER * self.shelter[cell]);
        let east_storms = EAST_STORMS
            * ocean
            * ocean
            * self.mass[cell]
            * (1.0 - self.shelter[cell])
            * bell(latitude, 44.0, 12.0);
        let west_side = (1.0 - ocean + self.westness[cell]).clamp(0.0, 1.0);
        let sinking =
            WEST_COAST_DROUGHT * self.westness[cell].max(0.0) * bell(latitude, 20.0, 14.0)
                + INLAND_DROUGHT * highs * (1.0 - ocean) * self.mass[cell]
                + SUMMER_DROUGHT * summer.max(0.0) * west_side * bell(latitude, 35.0, 9.0);
        let east_coast = EAST_COAST_RAIN
            * bell(latitude, EAST_COAST_DEG, EAST_COAST_WIDTH_DEG)
            * ocean
            * ocean
            * ease(0.0, 0.3, self.mass[cell])
            * (1.0 + EAST_COAST_SUMMER * summer);
        let jet = JET_RAIN * self.jet(cell) * (1.0 + EAST_COAST_SUMMER * summer);
        let showers = SUMMER_SHOWERS * ease(32.0, 52.0, latitude) * self.mass[cell];
        let monsoon =
            MONSOON_RAIN * self.plateau_poleward_km[cell].min(1.5) * bell(latitude, 20.0, 10.0);
        let eastern = east_coast * (1.0 - self.westness[cell].max(0.0)) + east_storms + jet;
        (belt + storms + DRIZZLE + SLOPE_RAIN * climb_km) * libm::exp(-sinking)
            + eastern
            + (showers + monsoon) * summer.max(0.0)
    }

    fn season(&self, sun: f64) -> Vec<Season> {
        let Self { globe, land, heights_m, crests_km, .. } = self;
        let winds = Flow::new(globe, MIXING, |cell| self.wind(sun, cell));
        let maritime = winds.carry(&globe.each(|cell| 1.0 - land[cell]), FETCH_CELLS, |cell| {
            (land[cell] * SEA_AIR_KEPT, 1.0 - land[cell])
        });
        let temperatures_c = globe.each(|cell| self.temperature_c(sun, cell, 1.0 - maritime[cell]));
        let climbs_km =
            globe.each(|cell| (heights_m[cell] - winds.upwind(heights_m, cell)).max(0.0) / 1000.0);
        let crossed_km = winds.carry(crests_km, 4, |cell| (0.6, 0.4 * crests_km[cell]));
        let lifts = globe.each(|cell| self.lift(sun, cell, climbs_km[cell]));
        let capacity = globe.each(|cell| {
            libm::exp(CAPACITY_PER_C * (temperatures_c[cell].min(WARMEST_SEA_C) - WARMEST_SEA_C))
        });
        // Forests give their rain back to the air; what is lifted over a range is lost.
        let moisture = winds.carry(&capacity, FETCH_CELLS, |cell| {
            let forest = ease(0.0, FOREST_LIFT, lifts[cell]);
            let lost = DRYING * (1.0 - forest) + RAINING_OUT;
            let kept = (1.0 - land[cell] * lost) * libm::exp(-SHADOW_PER_KM * climbs_km[cell]);
            let taken_up =
                EVAPORATION * (1.0 - land[cell]) + RECYCLING * forest * forest * land[cell];
            (kept * (1.0 - taken_up), taken_up * capacity[cell])
        });
        globe.each(|cell| {
            let foehn = libm::exp(
                -FOEHN_PER_KM * (winds.upwind(&crossed_km, cell) - crests_km[cell]).max(0.0),
            );
            Season {
                temperature_c: temperatures_c[cell],
                rain_mm: RAIN_MM * moisture[cell].min(capacity[cell]) * lifts[cell] * foehn,
            }
        })
    }
}

/// July's and January's weather at a place as its summer and its winter.
fn year([july, january]: [Season; 2]) -> Climate {
    let [summer, winter] =
        if july.temperature_c >= january.temperature_c { [july, january] } else { [january, july] };
    Climate {
        summer_c: summer.temperature_c,
        winter_c: winter.temperature_c,
        summer_rain_mm: summer.rain_mm,
        winter_rain_mm: winter.rain_mm,
    }
}

/// The climate at sea level of each cell of the base level.
pub(super) fn generate(settings: &Settings, base: &Globe, heights_m: &[f64]) -> Vec<Climate> {
    let ground = Ground::new(base, heights_m);
    let seasons = [1.0, -1.0].map(|sun| ground.season(sun));
    let (fray, damp) = (
        Field::new(settings.seed().mix(103), 6.0, 4, 0.7),
        Field::new(settings.seed().mix(102), 5.0, 3, 0.65),
    );
    base.each(|cell| {
        let (point, around) = (base.centres[cell], base.between(cell, LEVEL));
        let blend = |value: &dyn Fn(usize) -> f64| {
            around.iter().map(|&(coarse, weight)| value(coarse) * weight).sum::<f64>()
        };
        let here = seasons.each_ref().map(|season| Season {
            temperature_c: blend(&|k| season[k].temperature_c),
            rain_mm: blend(&|k| season[k].rain_mm),
        });
        // Ground that stands above its surroundings catches more rain, and chance frays the borders, most of all the ice's.
        let prominence_km = (heights_m[cell].max(0.0) - blend(&|k| ground.heights_m[k])) / 1000.0;
        let rain_factor = settings.wetness()
            * libm::exp(PROMINENCE_PER_KM * prominence_km.clamp(-1.5, 1.5) + 0.2 * damp.at(point));
        year(here).changed(
            settings.warmth_c() + fray.at(point) * (0.5 + 3.5 * ease(0.8, 0.97, point.y.abs())),
            rain_factor,
        )
    })
}
