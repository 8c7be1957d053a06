//! Generating a planet around a map of part of it, with no seam at the map's edge.
//!
//! What lies at the edge is carried outward, and fades over a band of cells. The coast in that band is a contour of that
//! value and the seed's crust, under a domain warp, so land that runs off the map ends in a natural shore.

use glam::DVec3;

use super::noise_field::NoiseField;
use super::relief::{Crust, with_land_of};
use crate::grid::{CellId, exact};
use crate::value::curves::smoothstep;
use crate::world::base::{BaseLayer, Climate, LevelGraph};
use crate::world::{Inset, Settings};

/// The band's width, as a fraction of the map's.
const BAND_FRACTION: f64 = 0.55;
/// The narrowest band and the widest, in cells.
const BAND_CELLS: [f64; 2] = [8.0, 36.0];
/// The limit on the generated crust's score for being land, where the map's edge scores ±1.
const MAX_CRUST: f64 = 0.4;
/// How far the domain warp moves a cell, as a multiple of its distance from the map.
const WARP: f64 = 1.1;
/// How much noise stretches the reach of the map's edge: up to about this power of two, either way.
const REACH_OCTAVES: f64 = 2.6;
/// On a planet with less land than this percentage, the sea is deepened away from the coasts. Its shelves would
/// otherwise take their usual share of the sea, and be far wider than the land.
const SPARSE_LAND_PERCENT: f64 = 10.0;
/// The least depth of the shelves on a planet with little land. In shallower sea, finer levels would raise islets.
const SHELF_M: f64 = 70.0;
/// How much deeper than its shelves the open sea of a planet with little land is, at least.
const OPEN_SEA_M: f64 = 3300.0;
/// The least height of a coastal cell that is all land. With less, finer levels would move the coast far inland.
const SHORE_HEIGHT_M: f64 = 60.0;
/// The shallowest and the deepest sea that is generated beside a drawn coast.
const SHORE_DEPTHS_M: [f64; 2] = [10.0, 400.0];
/// How deep a map's lakes are, where their surface is high enough.
const LAKE_DEPTH_M: f32 = 40.0;
/// The lowest surface of a map's lake.
const MIN_LAKE_M: f32 = 4.0;

/// The cells around a map, in rings from its edge outward.
pub(super) struct SurroundingBand {
    rings: Vec<Vec<usize>>,
    /// For each cell, how far across the band it is: 0 on the map, and 1 beyond the band.
    across: Vec<f64>,
}

impl SurroundingBand {
    pub fn around(inset: &Inset, graph: &LevelGraph) -> Self {
        let width_cells = (BAND_FRACTION * (inset.cell_count() as f64).sqrt())
            .clamp(BAND_CELLS[0], BAND_CELLS[1])
            .round();
        let mut across = graph.map_cells(|cell| f64::from(inset.0[cell].is_none()));
        let mut rings = vec![Vec::from_iter((0..across.len()).filter(|&cell| across[cell] == 0.0))];
        while (rings.len() as f64) < width_cells {
            let mut ring = Vec::new();
            for cell in rings[rings.len() - 1].iter().flat_map(|&cell| graph.neighbours(cell)) {
                if across[cell] == 1.0 {
                    across[cell] = rings.len() as f64 / width_cells;
                    ring.push(cell);
                }
            }
            rings.push(ring);
        }
        Self { rings, across }
    }

    /// Carries the values of the map's cells outward. Each cell of a ring gets the mean of its inner neighbours.
    fn extended(&self, mut values: Vec<f64>, graph: &LevelGraph) -> Vec<f64> {
        for &cell in self.rings[1..].iter().flatten() {
            let inner =
                graph.neighbours(cell).filter(|&other| self.across[other] < self.across[cell]);
            values[cell] =
                inner.clone().map(|other| values[other]).sum::<f64>() / inner.count() as f64;
        }
        values
    }
}

/// Returns each cell's score for being land, which is 0 on the coast, and how much that follows the map and not the seed.
fn land_scores(
    inset: &Inset,
    band: &SurroundingBand,
    above_coast: &[f64],
    settings: &Settings,
    graph: &LevelGraph,
) -> Vec<(f64, f64)> {
    let sides = graph
        .map_cells(|cell| inset.0[cell].map_or(0.0, |cell| if cell.is_land { 1.0 } else { -1.0 }));
    let sharp = band.extended(sides, graph);
    // Farther out the edge is blurred, so that a narrow strip of land or sea tapers.
    let blurred = graph.blurred(&sharp, (band.rings.len().pow(2) / 10).min(60) as u32);
    let band_rad = band.rings.len() as f64 * graph.level.spacing_rad();
    let [x, y, z, reach] = [41, 42, 43, 44]
        .map(|key| NoiseField::new(settings.seed().mix(key), 0.8 / band_rad, 4, 0.55));
    graph.map_cells(|cell| {
        let (across, point) = (band.across[cell], graph.centres[cell]);
        let own = above_coast[cell].clamp(-MAX_CRUST, MAX_CRUST);
        if across == 0.0 || across == 1.0 {
            return if across == 0.0 { (sharp[cell], 1.0) } else { (own, 0.0) };
        }
        let shift = DVec3::new(x.at(point), y.at(point), z.at(point))
            * (WARP * band_rad * across * (1.0 - 0.5 * across));
        let warped = CellId::holding(exact::normalize(point + shift), graph.level).index() as usize;
        let side =
            sharp[warped] + (blurred[warped] - sharp[warped]) * smoothstep(0.0, 0.35, across);
        // The noise sets in gradually, so that high ground at the edge has room to come down to the sea.
        let octaves = REACH_OCTAVES * reach.at(point) * smoothstep(0.0, 0.25, across);
        let faded = libm::pow(1.0 - across, 2.0 * libm::exp2(octaves));
        let score = side * faded + own * (1.0 - faded);
        (score, smoothstep(0.0, 0.6, score * sharp[cell]))
    })
}

/// Returns each cell's height and plate. Beyond the band, `land_percent` of the planet is land.
pub(super) fn relief(
    inset: &Inset,
    band: &SurroundingBand,
    land_percent: f64,
    settings: &Settings,
    graph: &LevelGraph,
) -> (Vec<f64>, Vec<u8>) {
    let crust = Crust::new(settings, graph);
    let scores = land_scores(inset, band, &crust.above_coast(land_percent, graph), settings, graph);
    let is_land = graph.map_cells(|cell| scores[cell].0 > 0.0);
    let settings = with_land_of(&is_land, &graph.areas, settings);
    let (mut generated_m, plates) = crust.relief(&settings, graph, Some(&is_land));
    if settings.land_percent() < SPARSE_LAND_PERCENT {
        let near_land = graph.blurred(&graph.map_cells(|cell| is_land[cell].into()), 24);
        generated_m = graph.map_cells(|cell| match is_land[cell] {
            true => generated_m[cell],
            false => {
                let openness = smoothstep(0.38, 0.0, near_land[cell]).powi(3);
                generated_m[cell].min(-SHELF_M - OPEN_SEA_M * openness)
            }
        });
    }

    // The map's heights, where it has any, are carried outward and cross-faded with the generated ones.
    let own_m = |cell: usize| inset.0[cell]?.height_m;
    let carried_m =
        band.extended(graph.map_cells(|cell| own_m(cell).unwrap_or(generated_m[cell])), graph);
    let has_height = band.extended(graph.map_cells(|cell| own_m(cell).is_some().into()), graph);
    let heights_m = graph.map_cells(|cell| {
        let kept = has_height[cell] * smoothstep(0.6, 0.0, band.across[cell]) * scores[cell].1;
        let height_m = generated_m[cell] + kept * (carried_m[cell] - generated_m[cell]);
        if is_land[cell] { height_m.max(1.0) } else { height_m.min(-1.0) }
    });
    (with_firm_coast(&heights_m, inset, graph), plates)
}

/// Returns each cell's rain on the map less that of `climates`, in mm a year, carried across the band and smoothed.
pub(super) fn extra_rain_mm(
    inset: &Inset,
    band: &SurroundingBand,
    climates: &[Climate],
    graph: &LevelGraph,
) -> Vec<f64> {
    let own_mm = |cell: usize| inset.0[cell]?.rain_mm;
    if (0..climates.len()).all(|cell| own_mm(cell).is_none()) {
        return vec![0.0; climates.len()];
    }
    let extra_mm = graph
        .map_cells(|cell| own_mm(cell).map_or(0.0, |own_mm| own_mm - climates[cell].rain_mm()));
    let extra_mm = band.extended(extra_mm, graph);
    graph.blurred(
        &graph.map_cells(|cell| extra_mm[cell] * smoothstep(0.5, 0.0, band.across[cell])),
        1,
    )
}

/// Sets the heights beside the map's coast, so that finer levels find sea level about where the map has it.
fn with_firm_coast(heights_m: &[f64], inset: &Inset, graph: &LevelGraph) -> Vec<f64> {
    let facing = |cell: usize| {
        graph
            .neighbours(cell)
            .filter(move |&other| (heights_m[other] < 0.0) != (heights_m[cell] < 0.0))
    };
    // How far a cell's centre is from the coast, from 0.2 if the coast halves the cell to 1 if it misses it.
    let clearance = |cell: usize| {
        inset.0[cell].map_or(1.0, |cell| {
            ((2.0 * cell.land_fraction - 1.0) * if cell.is_land { 1.0 } else { -1.0 }).max(0.2)
        })
    };
    let land_m = |cell: usize| match inset.0[cell].and_then(|own| own.height_m) {
        Some(_) => heights_m[cell],
        None => heights_m[cell].max(SHORE_HEIGHT_M * clearance(cell)),
    };
    graph.map_cells(|cell| match inset.0[cell] {
        Some(own) if own.height_m.is_none() && facing(cell).next().is_some() => {
            if own.is_land {
                return land_m(cell);
            }
            let slope_m = facing(cell).map(|land| land_m(land) / clearance(land)).sum::<f64>()
                / facing(cell).count() as f64;
            -(slope_m * clearance(cell)).clamp(SHORE_DEPTHS_M[0], SHORE_DEPTHS_M[1])
        }
        _ => heights_m[cell],
    })
}

/// Replaces the generated lakes on the map with the map's own. Each fills to the lowest cell of its shore, and one that
/// touches the sea becomes part of it.
pub(super) fn set_lakes(layer: &mut BaseLayer, inset: &Inset, graph: &LevelGraph) {
    for lake in graph.groups(|cell| layer.is_lake(cell)) {
        if lake.iter().any(|&cell| inset.0[cell].is_some()) {
            for cell in lake {
                layer.heights_m[cell] = std::mem::take(&mut layer.lakes_m[cell]);
            }
        }
    }
    let is_lake = |cell: usize| inset.0[cell].is_some_and(|cell| cell.is_lake);
    for lake in graph.groups(is_lake) {
        let shore =
            lake.iter().flat_map(|&cell| graph.neighbours(cell)).filter(|&cell| !is_lake(cell));
        let lowest_m = shore.clone().map(|cell| layer.heights_m[cell]).reduce(f32::min);
        let Some(surface_m) = lowest_m.filter(|&m| m >= 0.0).map(|m| m.max(MIN_LAKE_M)) else {
            lake.iter().for_each(|&cell| layer.heights_m[cell] = -LAKE_DEPTH_M);
            continue;
        };
        for cell in shore {
            layer.heights_m[cell] = layer.heights_m[cell].max(surface_m);
        }
        for &cell in &lake {
            layer.lakes_m[cell] = surface_m;
            layer.heights_m[cell] = (surface_m - LAKE_DEPTH_M).max(1.0);
        }
    }
}
