//! A two-season climate model that advects heat and moisture over the relief. No term is specific to a place.
//!
//! July and January are run on a coarse level. Winds blow in belts that follow the sun, into hot
//! continents and out of cold ones, and poleward along the eastern foot of a range. They carry mild, moist sea
//! air inland. Rain is that moisture times the *lift*: air rises in the tropical rain belt, along the storm
//! tracks, in the monsoon below a plateau and up slopes, and sinks under the subtropical highs and in the lee
//! of ranges. Ocean gyres warm and wet subtropical east coasts and cool and dry the west ones; at high
//! latitudes they warm the west coasts and chill the east ones.
//!
//! Ground with too little rain to evaporate heats the air instead. In winter a high settles over a continent
//! behind a plateau that blocks the westerlies. A `sun` argument is 1 in July and -1 in January.

mod constants;
mod wind;

use glam::DVec3;

use super::noise_field::NoiseField;
use crate::value::curves::{bell, curve, smoothstep};
use crate::world::Settings;
use crate::world::base::{Climate, LevelGraph};
use constants::*;
use wind::Wind;

/// The geography that the model uses, for each cell of the coarse level.
struct CoarseRelief {
    graph: LevelGraph,
    latitudes_deg: Vec<f64>,
    /// The fraction of the cell that is land.
    land: Vec<f64>,
    heights_m: Vec<f64>,
    /// The height of the ridges that the wind has to cross in each cell.
    crests_km: Vec<f64>,
    /// The fraction of land within about two thousand kilometres.
    mass: Vec<f64>,
    /// From -1 along an east coast to 1 along a west coast.
    westness: Vec<f64>,
    /// How much open ocean lies to the east, from 0 to 1.
    ocean_to_east: Vec<f64>,
    /// How much land lies to the west, from 0 to 1.
    land_to_west: Vec<f64>,
    /// The mean height of the land nearby.
    plateau_km: Vec<f64>,
    /// The mean height above [`PLAINS_KM`] on the poleward side.
    plateau_poleward_km: Vec<f64>,
    /// The mean height above [`PLAINS_KM`] on the western side.
    plateau_to_west_km: Vec<f64>,
    /// From 0 to 1: how far the cell is lowland with a high range to its west.
    foot_of_range: Vec<f64>,
    /// From 0 to 1: how closely a range shields the cell from the westerlies.
    shelter: Vec<f64>,
}

/// The weather of one cell in one half of the year.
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

/// Returns each cell's ocean fetch to the east, from 0 to 1 for open ocean.
fn ocean_to_east(graph: &LevelGraph, land: &[f64]) -> Vec<f64> {
    let wind = Wind::new(graph, STEADY_MIXING, |cell| -east_of(graph.centres[cell]));
    wind.carry(&vec![0.5; land.len()], FETCH_CELLS, |cell| {
        let sea = 1.0 - land[cell];
        (sea * (1.0 - FETCH_GAIN) + land[cell] * FETCH_KEPT, sea * FETCH_GAIN)
    })
}

impl CoarseRelief {
    fn new(base: &LevelGraph, heights_m: &[f64], bend_deg: impl Fn(DVec3) -> f64 + Sync) -> Self {
        let graph = LevelGraph::new(LEVEL);
        // For each coarse cell, weighted sums over its base cells: x of land, y of height, and z of 1.
        let mut sums = vec![DVec3::ZERO; graph.centres.len()];
        let mut crests_km = vec![0.0_f64; graph.centres.len()];
        for (cell, &height_m) in heights_m.iter().enumerate() {
            for (coarse, weight) in base.coarse_weights(cell, LEVEL) {
                if weight >= 0.5 {
                    crests_km[coarse] = crests_km[coarse].max(height_m / 1000.0);
                }
                sums[coarse] +=
                    DVec3::new(f64::from(height_m >= 0.0), height_m.max(0.0), 1.0) * weight;
            }
        }
        let (land, heights_m): (Vec<f64>, Vec<f64>) =
            sums.iter().map(|sum| (sum.x / sum.z, sum.y / sum.z)).unzip();
        let east = |cell: usize| east_of(graph.centres[cell]);
        let nearby = graph.blurred(&land, 36);
        let plateau_km = graph.blurred(&graph.map_cells(|cell| heights_m[cell] / 1000.0), 4);
        // Only ground that stands well above the plains steers the winds.
        let highland_km = graph.map_cells(|cell| (plateau_km[cell] - PLAINS_KM).max(0.0));
        let equatorward = Wind::new(&graph, STEADY_MIXING, |cell| {
            east(cell).cross(graph.centres[cell]) * graph.centres[cell].y.signum()
        });
        let westerlies = Wind::new(&graph, STEADY_MIXING, east);
        // A mean of the values upwind, weighted toward the nearest cells.
        let trail = |wind: &Wind, values: &[f64]| {
            wind.carry(values, TRAIL_CELLS, |cell| (0.88, 0.12 * values[cell]))
        };
        // 1 on crests above `high_km`, fading to the east of them.
        let wake = |low_km: f64, high_km: f64, kept: f64| {
            let walls = graph.map_cells(|cell| smoothstep(low_km, high_km, crests_km[cell]));
            westerlies.carry(&walls, TRAIL_CELLS, |cell| (kept * (1.0 - walls[cell]), walls[cell]))
        };
        let bent_latitude_deg = |point: DVec3| latitude_deg(point) + bend_deg(point);
        let (range_to_west, behind_ridge) = (wake(1.5, 3.0, 0.92), wake(0.6, 1.8, 0.8));
        Self {
            shelter: graph.map_cells(|cell| {
                westerlies.upwind(&behind_ridge, cell)
                    * smoothstep(0.8, 0.0, crests_km[cell] - westerlies.upwind(&crests_km, cell))
            }),
            foot_of_range: graph.map_cells(|cell| {
                range_to_west[cell] * smoothstep(1.5, 0.3, plateau_km[cell]) * land[cell]
            }),
            latitudes_deg: graph.map_cells(|cell| bent_latitude_deg(graph.centres[cell])),
            mass: graph.blurred(&nearby, 30),
            westness: graph.map_cells(|cell| {
                (0.55 * graph.gradient(&nearby, cell).dot(east(cell))).clamp(-1.0, 1.0)
            }),
            ocean_to_east: ocean_to_east(&graph, &land),
            land_to_west: trail(&westerlies, &land),
            plateau_poleward_km: trail(&equatorward, &highland_km),
            plateau_to_west_km: trail(&westerlies, &highland_km),
            plateau_km,
            crests_km,
            graph,
            land,
            heights_m,
        }
    }

    /// Returns a cell's season, from -1 in winter to 1 in summer. It is 0 on the equator.
    fn summer(&self, sun: f64, cell: usize) -> f64 {
        (sun * self.latitudes_deg[cell] / 12.0).clamp(-1.0, 1.0)
    }

    /// Returns how far north of the rain belt a cell is.
    fn off_belt_deg(&self, sun: f64, cell: usize) -> f64 {
        let latitude = self.latitudes_deg[cell];
        let plateau_km = self.plateau_poleward_km[cell].min(1.5);
        let plateau_deg = PLATEAU_PULL_DEG * plateau_km * self.summer(sun, cell).max(0.0);
        let pull_deg = (BELT_PULL_DEG * self.mass[cell] + plateau_deg)
            * smoothstep(50.0, 25.0, latitude.abs());
        latitude - sun * (BELT_SHIFT_DEG + pull_deg)
    }

    /// Returns how strongly a range turns the trade winds poleward at a cell, from 0 to 1.
    fn jet(&self, cell: usize) -> f64 {
        let latitude = self.latitudes_deg[cell].abs();
        self.foot_of_range[cell] * self.ocean_to_east[cell] * bell(latitude, 26.0, 18.0)
    }

    fn wind(&self, sun: f64, cell: usize) -> DVec3 {
        let (point, off_deg) = (self.graph.centres[cell], self.off_belt_deg(sun, cell));
        let (east, poleward) = (east_of(point), point.cross(east_of(point)) * off_deg.signum());
        let latitude = self.latitudes_deg[cell].abs();
        let monsoon = MONSOON * self.summer(sun, cell) * smoothstep(62.0, 35.0, latitude);
        east * curve(&EASTWARD, off_deg.abs())
            + poleward * (curve(&POLEWARD, off_deg.abs()) + JET * self.jet(cell))
            + self.graph.gradient(&self.mass, cell) * monsoon
    }

    /// Returns the temperature at sea level. `inland` is from 0 in maritime air to 1 in continental air.
    fn temperature_c(&self, sun: f64, cell: usize, inland: f64) -> f64 {
        let (latitude, summer) = (self.latitudes_deg[cell].abs(), self.summer(sun, cell));
        let drift_c =
            WARM_DRIFT_C * bell(latitude, 58.0, 18.0) * (1.0 - DRIFT_SUMMER_LOSS * summer);
        let gyres_c = self.westness[cell] * (drift_c - COLD_CURRENT_C * bell(latitude, 24.0, 13.0));
        let swing = SEA_SWING + MASS_SWING * self.mass[cell] + EAST_SWING * self.land_to_west[cell];
        let swing_c = curve(&SWING_C, latitude) * swing * summer.signum();
        let chill_c =
            WINTER_CHILL_C * inland * smoothstep(25.0, 60.0, latitude) * (1.0 - summer) / 2.0;
        let heat_c = PLATEAU_HEAT_C * self.plateau_km[cell] * smoothstep(65.0, 45.0, latitude);
        let ice_c = ICE_CHILL_C
            * self.mass[cell]
            * smoothstep(62.0, 80.0, latitude)
            * summer.max(0.0)
            * smoothstep(0.0, 1.0, self.plateau_km[cell] + smoothstep(72.0, 80.0, latitude));
        curve(&MEAN_C, latitude) + gyres_c + swing_c + heat_c - chill_c - ice_c
    }

    /// Returns how strongly the air rises, where the middle of the rain belt is 1. Most causes of rain or drought
    /// act in a band of latitude, `bell(latitude, middle, half width)`, in degrees.
    fn lift(&self, sun: f64, cell: usize, climb_km: f64) -> f64 {
        let (latitude, summer) = (self.latitudes_deg[cell].abs(), self.summer(sun, cell));
        let (ocean, highs) = (self.ocean_to_east[cell], bell(latitude, HIGHS_DEG, HIGHS_WIDTH_DEG));
        let lee = LEE_DROUGHT * self.plateau_to_west_km[cell].min(1.5);
        let spreading =
            TRADE_COAST_DROUGHT * (-self.westness[cell]).max(0.0) * bell(latitude, 0.0, 14.0);
        let width_deg = BELT_WIDTH_DEG + BELT_SPREAD_DEG * self.mass[cell] * ocean;
        let equinoxes = EQUINOX_RAIN * self.mass[cell] * bell(latitude, 0.0, 8.0);
        let belt = (bell(self.off_belt_deg(sun, cell), 0.0, width_deg) + equinoxes)
            * libm::exp(-lee * smoothstep(25.0, 10.0, latitude) - spreading);
        let storms = STORMS
            * bell(latitude, STORM_TRACK_DEG + STORM_SHIFT_DEG * summer, STORM_WIDTH_DEG)
            * (1.0 - WINTER_STORMS * summer)
            * libm::exp(-SHELTER * self.shelter[cell]);
        let exposed = 1.0 - self.shelter[cell];
        let east_storms =
            EAST_STORMS * ocean * ocean * self.mass[cell] * exposed * bell(latitude, 44.0, 12.0);
        let west_side = (1.0 - ocean + self.westness[cell]).clamp(0.0, 1.0);
        let sinking =
            WEST_COAST_DROUGHT * self.westness[cell].max(0.0) * bell(latitude, 20.0, 14.0)
                + INLAND_DROUGHT * highs * (1.0 - ocean) * self.mass[cell]
                + SUMMER_DROUGHT * summer.max(0.0) * west_side * bell(latitude, 35.0, 9.0);
        let east_coast = EAST_COAST_RAIN
            * bell(latitude, EAST_COAST_DEG, EAST_COAST_WIDTH_DEG)
            * ocean
            * ocean
            * smoothstep(0.0, 0.3, self.mass[cell])
            * (1.0 + EAST_COAST_SUMMER * summer);
        let jet = JET_RAIN * self.jet(cell) * (1.0 + EAST_COAST_SUMMER * summer);
        let showers = SUMMER_SHOWERS * smoothstep(32.0, 52.0, latitude) * self.mass[cell];
        let monsoon =
            MONSOON_RAIN * self.plateau_poleward_km[cell].min(1.5) * bell(latitude, 20.0, 10.0);
        let eastern = east_coast * (1.0 - self.westness[cell].max(0.0)) + east_storms + jet;
        let lift = (belt + storms + DRIZZLE + SLOPE_RAIN * climb_km) * libm::exp(-sinking)
            + eastern
            + (showers + monsoon) * summer.max(0.0);
        let plateau_km = self.plateau_to_west_km[cell].min(1.5);
        let winter_high = WINTER_HIGH * plateau_km * self.mass[cell] * (-summer).max(0.0);
        lift * libm::exp(-winter_high)
    }

    /// Returns the warming of the air by sunshine that has no rain to evaporate.
    fn dry_ground_heat_c(&self, cell: usize, temperature_c: f64, rain_mm: f64) -> f64 {
        let all_year =
            Climate { summer_c: temperature_c, winter_c: temperature_c, ..Climate::default() };
        let potential_mm = all_year.potential_evaporation_mm() / 2.0;
        // Pike's formula for actual evaporation as a fraction of potential evaporation.
        let evaporated = rain_mm / (rain_mm * rain_mm + potential_mm * potential_mm).sqrt();
        let sunshine = smoothstep(0.0, WARMEST_SEA_C, temperature_c);
        DRY_GROUND_HEAT_C * self.land[cell] * sunshine * (1.0 - evaporated)
    }

    fn season(&self, sun: f64) -> Vec<Season> {
        let Self { graph, land, heights_m, crests_km, .. } = self;
        let winds = Wind::new(graph, MIXING, |cell| self.wind(sun, cell));
        let sea = graph.map_cells(|cell| 1.0 - land[cell]);
        let maritime =
            winds.carry(&sea, FETCH_CELLS, |cell| (land[cell] * SEA_AIR_KEPT, sea[cell]));
        let temperatures_c =
            graph.map_cells(|cell| self.temperature_c(sun, cell, 1.0 - maritime[cell]));
        let climbs_km = graph
            .map_cells(|cell| (heights_m[cell] - winds.upwind(heights_m, cell)).max(0.0) / 1000.0);
        let crossed_km = winds.carry(crests_km, 4, |cell| (0.6, 0.4 * crests_km[cell]));
        let lifts = graph.map_cells(|cell| self.lift(sun, cell, climbs_km[cell]));
        let capacity = graph.map_cells(|cell| {
            libm::exp(CAPACITY_PER_C * (temperatures_c[cell].min(WARMEST_SEA_C) - WARMEST_SEA_C))
        });
        // Forests return their rain to the air. Moisture that is lifted over a range is lost.
        let moisture = winds.carry(&capacity, FETCH_CELLS, |cell| {
            let forest = smoothstep(0.0, FOREST_LIFT, lifts[cell]);
            let lost = DRYING * (1.0 - forest) + RAINING_OUT;
            let kept = (1.0 - land[cell] * lost) * libm::exp(-SHADOW_PER_KM * climbs_km[cell]);
            let taken_up = EVAPORATION * sea[cell] + RECYCLING * forest * forest * land[cell];
            (kept * (1.0 - taken_up), taken_up * capacity[cell])
        });
        graph.map_cells(|cell| {
            let descent_km = (winds.upwind(&crossed_km, cell) - crests_km[cell]).max(0.0);
            let foehn = libm::exp(-FOEHN_PER_KM * descent_km);
            let rain_mm = RAIN_MM * moisture[cell].min(capacity[cell]) * lifts[cell] * foehn;
            let heat_c = self.dry_ground_heat_c(cell, temperatures_c[cell], rain_mm);
            Season { temperature_c: temperatures_c[cell] + heat_c, rain_mm }
        })
    }
}

/// Combines July and January into a climate, with the warmer of them as summer.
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

/// The sea-level climate of each base cell, before the warmth and wetness settings are applied.
pub(super) struct Weather(Vec<LocalWeather>);

/// The coarse model's climate at one base cell, and that cell's local corrections.
struct LocalWeather {
    climate: Climate,
    warmer_c: f64,
    rain_factor: f64,
}

impl Weather {
    pub fn climates(&self, settings: &Settings) -> impl Iterator<Item = Climate> {
        let [warmth_c, wetness] = settings.weather();
        self.0.iter().map(move |local| {
            local.climate.changed(warmth_c + local.warmer_c, wetness * local.rain_factor)
        })
    }
}

/// For each base cell, the noise in its warmth and in its rain, which roughens the borders of climates.
pub(super) struct WeatherNoise(Vec<[f64; 2]>);

impl WeatherNoise {
    pub fn new(settings: &Settings, base: &LevelGraph) -> Self {
        let warmth = NoiseField::new(settings.seed().mix(103), 6.0, 4, 0.7);
        let rain = NoiseField::new(settings.seed().mix(102), 5.0, 3, 0.65);
        Self(base.map_cells(|cell| [warmth.at(base.centres[cell]), rain.at(base.centres[cell])]))
    }
}

/// Runs the model. Of the settings, it uses only the seed and whether there is a heightmap.
pub(super) fn generate(
    settings: &Settings,
    base: &LevelGraph,
    heights_m: &[f64],
    noise: &WeatherNoise,
) -> Weather {
    // On generated relief, noise bends the climate belts as ocean currents would. A heightmap gets no bend.
    let waves = NoiseField::new(settings.seed().mix(104), 2.7, 2, 0.55);
    let amplitude_deg = if settings.heightmap.is_none() { BEND_DEG } else { 0.0 };
    let ground = CoarseRelief::new(base, heights_m, |point| {
        amplitude_deg * waves.at(point) * (1.0 - point.y.abs() * point.y * point.y)
    });
    let seasons = [1.0, -1.0].map(|sun| ground.season(sun));
    Weather(base.map_cells(|cell| {
        let (point, around) = (base.centres[cell], base.coarse_weights(cell, LEVEL));
        let blend = |value: &dyn Fn(usize) -> f64| {
            around.iter().map(|&(coarse, weight)| value(coarse) * weight).sum::<f64>()
        };
        let here = seasons.each_ref().map(|season| Season {
            temperature_c: blend(&|k| season[k].temperature_c),
            rain_mm: blend(&|k| season[k].rain_mm),
        });
        // Prominent ground catches more rain. The noise is strongest at the border of the ice.
        let [warmth_noise, rain_noise] = noise.0[cell];
        let prominence_km = (heights_m[cell].max(0.0) - blend(&|k| ground.heights_m[k])) / 1000.0;
        let prominence = PROMINENCE_PER_KM * prominence_km.clamp(-1.5, 1.5);
        LocalWeather {
            climate: year(here),
            warmer_c: warmth_noise * (0.5 + 3.5 * smoothstep(0.8, 0.97, point.y.abs())),
            rain_factor: libm::exp(prominence + 0.2 * rain_noise),
        }
    }))
}
