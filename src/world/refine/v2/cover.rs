//! Land cover classification: a cell's biome, which from level 9 on is broken up by slope, soil and noise.
//!
//! The noise that places woods is the same field on every level, only more detailed. So a hex usually has the
//! terrain that covers most of the finer ground inside it.

use super::cell::CellState;
use super::koppen::classes;
use super::scale::Scale;
use super::surface::{Bed, CellSurface};
use crate::grid::Level;
use crate::world::Terrain::{self, *};
use crate::world::ground::CoverMargins;
use crate::world::refine::biome::{SNOW_C, biomes, vegetation};
use crate::world::refine::climate::ClimateLanes;
use crate::world::refine::lanes::{WIDTH, each_lane, gather};
use crate::world::{Ground, Koppen};

/// Tree vigour by the climate's wetness. Trees grow where vigour, noise and relief add up to more than 0.
const TREES: [(f32, f32); 6] =
    [(0.2, -2.0), (0.55, -1.2), (1.0, -0.6), (1.9, 0.0), (3.0, 0.25), (6.0, 0.45)];
/// Scrub grows where the score for trees falls short of 0 by less than this: in dry country, and in wet.
const SCRUB_MARGIN: [f32; 2] = [0.4, 0.1];
/// The first level whose cells are small enough to show scrub as a fringe of the woods in wet country.
const FIRST_FRINGE_LEVEL: u8 = 15;
/// Trees need a warmest month above this, and between it and the snow there is alpine grass.
const TREE_LINE_C: f32 = 9.5;
/// The slope of a cliff, on levels 8 to 16. Larger cells average out cliffs.
const ROCK_SLOPE: [f32; 9] = [0.02, 0.03, 0.06, 0.12, 0.24, 0.42, 0.52, 0.6, 0.66];
/// Slopes above this fraction of a cliff's count as equal, since the slopes of single cells would make speckle.
const STEEP_FACE: f32 = 0.7;
/// The fraction of a cliff's slope below which no rock shows.
const MIN_ROCK_FACE: f32 = 0.35;
/// The thinness of soil at which rock shows: on open ground, and under snow.
const ROCK_THINNESS: [f32; 2] = [0.62, 0.85];
/// The summer temperature's distance from the snow line at which the snow margin saturates.
const SNOW_MARGIN_C: f32 = 12.0;
/// The greatest height of a beach.
const BEACH_M: f32 = 2.4;
/// The first level whose cells are small enough to show beaches.
const FIRST_BEACH_LEVEL: u8 = 14;
/// The first level on which a biome breaks up.
const FIRST_LOCAL_LEVEL: u8 = 9;
/// The last level on which a cell is large enough to be hills or mountains.
const LAST_RANGE_LEVEL: u8 = 12;

/// One cell's climate at its height, and the terrain that the climate and height alone would give.
#[derive(Clone, Copy)]
struct Habitat {
    biome: Terrain,
    /// The terrain that grows on good ground.
    vegetation: Terrain,
    summer_c: f32,
    wetness: f32,
}

#[derive(Clone, Copy)]
pub(super) struct Classified {
    pub ground: Ground,
    #[cfg(test)]
    pub biome: Terrain,
    pub margins: Option<CoverMargins>,
}

/// Gives four cells their terrain and climate.
#[inline(always)]
pub(super) fn classify(
    cells: [&CellState; WIDTH],
    surfaces: [&CellSurface; WIDTH],
    level: Level,
    sea_level_m: f32,
) -> [Classified; WIDTH] {
    let heights_m = gather(|k| surfaces[k].height_m - sea_level_m);
    // A lake or a river that the sea has risen over becomes sea.
    let waters_m = gather(|k| match surfaces[k].bed {
        Bed::Lake(water_m) | Bed::River(water_m) => (water_m - sea_level_m).max(0.0),
        Bed::Ground | Bed::Dry => 0.0,
    });
    let surfaces_m = waters_m.fast_max(heights_m);
    let field = |k: usize| gather(|lane| cells[lane].fields.climate[k]);
    let climate = ClimateLanes::new([field(0), field(1)], [field(2), field(3)], surfaces_m);
    let plants = vegetation(&climate);
    let roughness_m = gather(|k| cells[k].fields.roughness_m);
    let (biomes, classes) =
        (biomes([heights_m, waters_m, roughness_m], &climate, plants), classes(&climate));
    each_lane(
        #[inline(always)]
        |k| {
            let habitat = Habitat {
                biome: Terrain::in_lane(biomes, k),
                vegetation: Terrain::in_lane(plants, k),
                summer_c: climate.summer_c.as_array()[k],
                wetness: climate.wetness.as_array()[k],
            };
            let (terrain, margins) = match (habitat.biome, surfaces[k].bed) {
                (Lake, Bed::River(_)) => (River, None),
                (biome, _) if biome.is_water() || level == Level::BASE => (biome, None),
                (biome, _) => {
                    let scores = CoverScores::of(cells[k], surfaces[k], &habitat, level);
                    let terrain = land_terrain(cells[k], surfaces[k], &habitat, &scores, level);
                    (
                        if level.get() < FIRST_LOCAL_LEVEL { biome } else { terrain },
                        Some(scores.packed(terrain)),
                    )
                }
            };
            let ground = Ground {
                terrain,
                elevation_m: (heights_m.as_array()[k] + 0.0).into(),
                surface_m: (surfaces_m.as_array()[k] + 0.0).into(),
                temperature_c: climate.mean_c.as_array()[k].into(),
                rain_mm: climate.rain_mm.as_array()[k].into(),
                koppen: Koppen::in_lane(classes, k),
                basin: cells[k].basin,
                plate: cells[k].plate,
            };
            Classified {
                ground,
                #[cfg(test)]
                biome: habitat.biome,
                margins,
            }
        },
    )
}

#[inline(always)]
fn tree_vigour(habitat: &Habitat) -> f32 {
    match habitat.vegetation {
        Rainforest => 0.8,
        Savanna => -0.4,
        _ => TREES.windows(2).fold(TREES[0].1, |sum, pair| {
            let ((from, low), (to, high)) = (pair[0], pair[1]);
            sum + (habitat.wetness.clamp(from, to) - from) * ((high - low) / (to - from))
        }),
    }
}

/// How far a cell is past the thresholds for woods, bare rock and lasting snow. Positive means present.
/// `trees` and `rock` are unitless sums with tuned weights. `summer_c` and `soil` are inputs, kept for reuse.
struct CoverScores {
    trees: f32,
    rock: f32,
    snow_c: f32,
    summer_c: f32,
    soil: f32,
}

impl CoverScores {
    #[inline(always)]
    fn of(cell: &CellState, surface: &CellSurface, habitat: &Habitat, level: Level) -> Self {
        let [cover, soil] = cell.smooth_noise(Scale::of(level));
        let cliff = surface.slope / ROCK_SLOPE[usize::from(level.get() - Level::BASE.get() - 1)];
        let summer_c = habitat.summer_c + 0.9 * cover;
        let snow_c = (SNOW_C - summer_c).max(if habitat.biome == IceCap { 1.0 } else { f32::MIN });
        // Thin soil lets rock through on gentler slopes: in the cold, and in deserts.
        let is_barren = summer_c < TREE_LINE_C - 2.0 || habitat.vegetation == Desert;
        let thinness = 0.36 * cliff.min(STEEP_FACE)
            + 0.7 * soil
            + 0.12 * surface.crest
            + if is_barren { 0.4 } else { 0.0 };
        let rock = (cliff - MIN_ROCK_FACE).min(thinness - ROCK_THINNESS[usize::from(snow_c > 0.0)]);
        // In dry country trees keep to the valleys. In wet country the floors are meadow and the slopes wooded.
        let valley = if habitat.wetness < 1.5 {
            0.35 * surface.floor - 0.25 * surface.crest
        } else {
            -0.3 * surface.floor
        };
        let cold = (TREE_LINE_C + 1.5 - summer_c).max(0.0);
        Self {
            trees: tree_vigour(habitat) + cover + valley - 0.45 * cold,
            rock,
            snow_c,
            summer_c,
            soil,
        }
    }

    #[inline(always)]
    fn packed(&self, terrain: Terrain) -> CoverMargins {
        let trees = if matches!(terrain, Desert | Beach | Marsh) {
            self.trees.min(-0.3)
        } else {
            self.trees.min(0.6)
        };
        let byte = |margin: f32| (127.0 * margin) as i8;
        CoverMargins {
            trees: byte(trees),
            rock: byte(2.5 * self.rock),
            snow: byte(self.snow_c * (1.0 / SNOW_MARGIN_C)),
        }
    }
}

#[inline(always)]
fn land_terrain(
    cell: &CellState,
    surface: &CellSurface,
    habitat: &Habitat,
    scores: &CoverScores,
    level: Level,
) -> Terrain {
    let (fields, &Habitat { biome, vegetation, wetness, .. }) = (&cell.fields, habitat);
    let (&CoverScores { trees, soil, summer_c, .. }, is_rock) = (scores, scores.rock > 0.0);
    let is_range = level.get() <= LAST_RANGE_LEVEL;
    match biome {
        IceCap if !is_rock => return IceCap,
        Hills | Mountains | SnowyPeaks
            if is_range && (surface.crest > -0.1 || summer_c < TREE_LINE_C) =>
        {
            return biome;
        }
        _ if is_rock => return Rock,
        _ if scores.snow_c > 0.0 => return Snow,
        _ if surface.bed == Bed::Dry || (surface.dunes > 0.5 && wetness < 1.0) => {
            return Desert;
        }
        _ => {}
    }
    let is_shore = surface.height_m.abs() < BEACH_M && near_sea(cell) && fields.drowning_m < 20.0;
    if is_shore && level.get() >= FIRST_BEACH_LEVEL && fields.delta < 0.3 {
        return Beach;
    }
    // Marsh lies on wide flood plains and in deltas, which are wet even where the rain is not.
    let plain = surface.floor * (0.25 * fields.floor_width).min(0.8) + fields.delta;
    let bogginess = plain - 0.6 * soil + if biome == Marsh { 0.9 } else { 0.0 };
    if bogginess > 0.8 && surface.slope < 0.05 && wetness + 2.0 * fields.delta > 1.2 {
        return Marsh;
    }
    let scrub = match wetness {
        ..1.3 => SCRUB_MARGIN[0],
        _ if level.get() >= FIRST_FRINGE_LEVEL => SCRUB_MARGIN[1],
        _ => 0.0,
    };
    match vegetation {
        Forest | Taiga | Rainforest if trees > 0.0 => vegetation,
        _ if trees > 0.0 => Woods,
        _ if trees > -scrub => Scrub,
        Desert if trees > -1.8 * scrub => Steppe,
        Rainforest => Savanna,
        Forest | Taiga => Grassland,
        _ => vegetation,
    }
}

/// Whether the envelope meets the generated sea level within about 200 m, or lies just below it.
fn near_sea(cell: &CellState) -> bool {
    const REACH_RAD: f32 = 200.0 / 6_371_000.0;
    let [x, y, z] = cell.fields.slope;
    cell.fields.envelope_m < REACH_RAD * (x * x + y * y + z * z).sqrt()
        && cell.fields.envelope_m > -20.0
}
