//! The base level's heights, from plate tectonics, domain-warped noise and hypsometric matching.
//!
//! Plate buoyancy and noise place the continents. Plate boundaries then add ranges, arcs, ridges, trenches and
//! rifts, and rivers erode the land. Last, the land's heights are remapped to Earth's hypsometric curve, which
//! keeps their order and so every valley.

use glam::DVec3;

use super::erosion;
use super::noise_field::NoiseField;
use super::plates::{Plates, Stress};
use crate::value::curves::{curve, smoothstep};
use crate::world::Settings;
use crate::world::base::{LevelGraph, area_ranks};

/// The sea's hypsometric curve: height by area rank, from the coast (0) to the deepest (1), before tectonics.
const SEA_M: [(f64, f64); 7] = [
    (0.0, -8.0),
    (0.08, -180.0),
    (0.13, -1500.0),
    (0.2, -3500.0),
    (0.55, -4700.0),
    (0.96, -5600.0),
    (1.0, -6000.0),
];
/// The land's hypsometric curve: height by area rank, from the coast (0) to the highest (1), at ruggedness 1.
const LAND_M: [(f64, f64); 9] = [
    (0.0, 3.0),
    (0.28, 200.0),
    (0.52, 460.0),
    (0.73, 1000.0),
    (0.9, 1900.0),
    (0.96, 3000.0),
    (0.99, 4500.0),
    (0.999, 5700.0),
    (1.0, 6800.0),
];
/// How far an all-land or all-sea planet stays from sea level, so that finer levels gain no coast either.
const NO_COAST_M: f64 = 400.0;
/// How far the domain warp displaces plates and continents.
const WARP_RAD: f64 = 0.17;

/// The seed's plates and continents, before they have heights.
pub(super) struct Crust {
    /// Each cell's centre after the domain warp, and the stress of the plates there.
    places: Vec<(DVec3, Stress)>,
    /// Each cell's unitless score for being land. The cells that score highest become land.
    scores: Vec<f64>,
}

impl Crust {
    pub fn new(settings: &Settings, graph: &LevelGraph) -> Self {
        let seed = settings.seed();
        let field = |key: u64, frequency, octaves, gain| {
            NoiseField::new(seed.mix(key), frequency, octaves, gain)
        };
        // From 0, an archipelago, to 1, a supercontinent.
        let unity = (seed.mix(8).signed_units()[0] + 1.0) / 2.0;
        let plates = Plates::new(seed.mix(9), settings.plates());
        let heartland = seed.mix(10).direction() * DVec3::new(1.0, 0.5, 1.0);
        let warps = [1, 2, 3].map(|key| field(key, 2.1, 3, 0.5));
        // Only the large shapes are warped, since the warp would draw small ones out into streaks.
        let (continents, coasts) =
            (field(4, 2.7 - 1.4 * unity, 2, 0.55), field(6, 9.0 - 3.0 * unity, 4, 0.62));

        let places: Vec<(DVec3, Stress)> = graph.map_cells(|cell| {
            let point = graph.centres[cell];
            let shift = DVec3::from(warps.each_ref().map(|warp| warp.at(point)));
            let warped = (point + shift * WARP_RAD).normalize();
            (warped, plates.stress_at(warped))
        });
        let scores = graph.map_cells(|cell| {
            let (point, stress) = &places[cell];
            let drawn_together = 0.9 * smoothstep(0.55, 1.0, unity) * point.dot(heartland);
            continents.at(*point)
                + 0.3 * coasts.at(graph.centres[cell])
                + (0.2 + 0.4 * unity) * stress.buoyancy
                + drawn_together
                + 0.3 * stress.range
                + 0.25 * stress.plateau
                - 0.4 * stress.swell
        });
        Self { places, scores }
    }

    /// Returns each cell's score less that of the coast, on a planet with this much land.
    pub fn above_coast(&self, land_percent: f64, graph: &LevelGraph) -> Vec<f64> {
        if land_percent == 0.0 || land_percent == 100.0 {
            return vec![f64::INFINITY.copysign(land_percent - 50.0); self.scores.len()];
        }
        let mut ordered = self.scores.clone();
        let coast = ((1.0 - land_percent / 100.0) * (ordered.len() - 1) as f64) as usize;
        let coast_score = *ordered.select_nth_unstable_by(coast, f64::total_cmp).1;
        graph.map_cells(|cell| self.scores[cell] - coast_score)
    }

    /// Returns each cell's height and plate. `is_drawn_land` fixes the coast, and must match the land percentage.
    pub fn relief(
        self,
        settings: &Settings,
        graph: &LevelGraph,
        is_drawn_land: Option<&[bool]>,
    ) -> (Vec<f64>, Vec<u8>) {
        let Self { places, scores: mut crust } = self;
        let old_belts = NoiseField::new(settings.seed().mix(5), 2.0, 2, 0.4);
        let crests = NoiseField::new(settings.seed().mix(7), 13.0, 3, 0.8);
        if let Some(is_land) = is_drawn_land {
            let dry = graph.map_cells(|cell| u8::from(is_land[cell]).into());
            let inland = graph.blurred(&dry, 60);
            crust =
                graph.map_cells(|cell| 100.0 * dry[cell] + 6.0 * inland[cell] + 0.5 * crust[cell]);
        }
        let (ranks, coast_rank) =
            (area_ranks(&crust, &graph.areas), 1.0 - settings.land_percent() / 100.0);

        // Metres: the sea's curve with ridges, trenches and island arcs, or land that rises inland, with ranges.
        let mut heights = graph.map_cells(|cell| {
            let (point, stress) = &places[cell];
            let crest = || crests.ridges_at(graph.centres[cell]);
            if ranks[cell] < coast_rank {
                let floor_m = curve(&SEA_M, 1.0 - ranks[cell] / coast_rank);
                let deep_m = floor_m
                    + smoothstep(-500.0, -3500.0, floor_m)
                        * (2300.0 * stress.swell - 500.0 * stress.rift - 3600.0 * stress.trench);
                let arc = if stress.arc > 0.02 {
                    (stress.arc * (0.5 + 1.1 * crest())).min(1.0)
                } else {
                    0.0
                };
                let top_m = if is_drawn_land.is_some() { -200.0 } else { 350.0 };
                let raised_m = arc * (top_m - deep_m) * smoothstep(0.0, -300.0, floor_m);
                return deep_m.min(-8.0) + raised_m;
            }
            let (inland, crest) = ((ranks[cell] - coast_rank) / (1.0 - coast_rank), crest());
            let worn = smoothstep(0.13, 0.0, old_belts.at(*point).abs());
            let young_m = 5200.0 * stress.range * (0.12 + crest)
                + stress.plateau * (1200.0 + 1500.0 * crest)
                + 900.0 * stress.swell;
            let raised_m = smoothstep(0.0, 0.1, inland)
                * (young_m + 900.0 * worn * crest + 260.0 * crest * crest);
            (4.0 + 620.0 * inland + raised_m) * (1.0 - 0.9 * stress.rift.min(1.0))
        });
        set_coast(&mut heights, graph, settings.land_percent());
        erosion::erode(&mut heights, graph);

        let ranked = heights_by_rank(&heights, &graph.areas, settings);
        let heights =
            graph.map_cells(|cell| if heights[cell] < 0.0 { heights[cell] } else { ranked[cell] });
        (heights, places.iter().map(|(_, stress)| stress.plate).collect())
    }
}

/// Returns `settings` with the land percentage of the cells in `is_land`, among cells of these areas.
pub(super) fn with_land_of(is_land: &[bool], areas: &[f64], settings: &Settings) -> Settings {
    let land = areas.iter().zip(is_land).filter_map(|(area, is_land)| is_land.then_some(area));
    let percent = 100.0 * (land.sum::<f64>() / areas.iter().sum::<f64>()).min(1.0);
    settings.clone().with_land_percent(percent).expect("a percentage is from 0 to 100")
}

/// Returns heights in the same order as `keys`, on Earth's hypsometric curve, with the settings' land percentage.
pub(super) fn heights_by_rank(keys: &[f64], areas: &[f64], settings: &Settings) -> Vec<f64> {
    let coast_rank = 1.0 - settings.land_percent() / 100.0;
    let clearance_m = if coast_rank == 0.0 || coast_rank == 1.0 { NO_COAST_M } else { 0.0 };
    let height_m = |rank: f64| match rank < coast_rank {
        true => curve(&SEA_M, 1.0 - rank / coast_rank) - clearance_m,
        false => {
            let land_m =
                settings.ruggedness() * curve(&LAND_M, (rank - coast_rank) / (1.0 - coast_rank));
            clearance_m + 1.0 + land_m
        }
    };
    area_ranks(keys, areas).into_iter().map(height_m).collect()
}

/// Returns the percentage of the planet above `height_m`, for ground made by [`heights_by_rank`].
pub(super) fn percent_above(height_m: f64, land_percent: f64, ruggedness: f64) -> f64 {
    const RANKS: u32 = 10_000;
    let fraction = |is_above: &dyn Fn(f64) -> bool| {
        let ranks = (0..RANKS).map(|rank| (f64::from(rank) + 0.5) / f64::from(RANKS));
        ranks.filter(|&rank| is_above(rank)).count() as f64 / f64::from(RANKS)
    };
    land_percent * fraction(&|rank| 1.0 + ruggedness * curve(&LAND_M, rank) > height_m)
        + (100.0 - land_percent) * fraction(&|rank| curve(&SEA_M, rank) > height_m)
}

impl Settings {
    /// Returns the lowest and the highest height of the hypsometric curves, at this ruggedness.
    pub(crate) fn spread_m(&self) -> [f64; 2] {
        [curve(&SEA_M, 1.0), self.ruggedness() * curve(&LAND_M, 1.0)]
    }
}

/// Shifts all heights equally so that `land_percent` of the area is above 0.
fn set_coast(heights: &mut [f64], graph: &LevelGraph, land_percent: f64) {
    let (ranks, coast_rank) = (area_ranks(heights, &graph.areas), 1.0 - land_percent / 100.0);
    let side_m = |land: bool| {
        let on_side =
            heights.iter().zip(&ranks).filter(move |&(_, &rank)| (rank >= coast_rank) == land);
        on_side.map(|(&height, _)| height)
    };
    let sea_level_m = match (side_m(false).reduce(f64::max), side_m(true).reduce(f64::min)) {
        (Some(sea), Some(land)) => sea.midpoint(land),
        (Some(sea), None) => sea + NO_COAST_M,
        (None, land) => land.unwrap_or(0.0) - NO_COAST_M,
    };
    for (height, rank) in heights.iter_mut().zip(ranks) {
        // Cells that tie at sea level go to either side by their rank.
        let shifted_m = *height - sea_level_m;
        *height = if rank >= coast_rank { shifted_m.max(1.0) } else { shifted_m.min(-1.0) };
    }
}

/// Returns each cell's roughness: the size of the detail that finer levels add. High, uneven ground has more.
pub(super) fn roughness_m(heights: &[f64], graph: &LevelGraph) -> Vec<f64> {
    let unevenness = graph.map_cells(|cell| {
        let step_m = |other: usize| (heights[other].max(0.0) - heights[cell].max(0.0)).abs();
        graph.neighbours(cell).map(step_m).sum::<f64>() / graph.neighbours(cell).len() as f64
    });
    let unevenness = graph.blurred(&unevenness, 1);
    graph.map_cells(|cell| match heights[cell] {
        depth_m @ ..0.0 => 24.0 - 0.04 * depth_m,
        // Low ground stays smooth enough to stay mostly above the sea.
        height_m => {
            24.0 + (0.75 * unevenness[cell] + 0.07 * height_m).min(0.25 * height_m).min(800.0)
        }
    })
}
