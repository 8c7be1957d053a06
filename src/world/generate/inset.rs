//! Generating a planet around a map of part of it, with no seam at the map's edge.
//!
//! What lies at the edge is carried outward, and fades over a band of cells. The coast in that band is a contour of
//! that value, the seed's crust and noise, so land that runs off the map ends in a natural shore.

use super::noise_field::NoiseField;
use super::relief::{Crust, with_land_of};
use crate::value::curves::smoothstep;
use crate::world::base::{BaseLayer, LevelGraph};
use crate::world::{Inset, Settings};

/// The band's width, as a fraction of the map's.
const BAND_FRACTION: f64 = 0.4;
/// The narrowest band and the widest, in cells.
const BAND_CELLS: [f64; 2] = [6.0, 30.0];
/// The most that the seed's crust counts for land or for sea. The map's edge counts for 1.
const MAX_CRUST: f64 = 0.4;
/// The strength of the noise in the middle of the band, on the scale of [`MAX_CRUST`].
const COAST_NOISE: f64 = 0.9;
/// The least height of a coastal cell that is all land. With less, finer levels would move the coast far inland.
const SHORE_HEIGHT_M: f64 = 60.0;
/// The shallowest and the deepest sea that is generated beside a drawn coast.
const SHORE_DEPTHS_M: [f64; 2] = [10.0, 400.0];
/// How deep a map's lakes are, where their surface is high enough.
const LAKE_DEPTH_M: f32 = 40.0;
/// The lowest surface of a map's lake.
const MIN_LAKE_M: f32 = 4.0;

/// The cells around a map, in rings from its edge outward.
struct Band {
    rings: Vec<Vec<usize>>,
    /// For each cell, how far across the band it is: 0 on the map, and 1 beyond the band.
    across: Vec<f64>,
}

impl Band {
    fn around(inset: &Inset, graph: &LevelGraph) -> Self {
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

/// Returns each cell's height and plate. Beyond the band, `land_percent` of the planet is land.
pub(super) fn relief(
    inset: &Inset,
    land_percent: f64,
    settings: &Settings,
    graph: &LevelGraph,
) -> (Vec<f64>, Vec<u8>) {
    let (band, crust) = (Band::around(inset, graph), Crust::new(settings, graph));
    let above_coast = crust.above_coast(land_percent, graph);
    let sides = graph
        .map_cells(|cell| inset.0[cell].map_or(0.0, |cell| if cell.is_land { 1.0 } else { -1.0 }));
    let sides = band.extended(sides, graph);
    let band_rad = band.rings.len() as f64 * graph.level.spacing_rad();
    let noise = NoiseField::new(settings.seed().mix(41), 0.9 / band_rad, 4, 0.62);
    // Positive on land, and 0 on the coast.
    let scores = graph.map_cells(|cell| {
        let across = band.across[cell];
        let own = above_coast[cell].clamp(-MAX_CRUST, MAX_CRUST);
        if across == 0.0 || across == 1.0 {
            return if across == 0.0 { sides[cell] } else { own };
        }
        let carried = sides[cell] * (1.0 - across) * (1.0 - across);
        let score = carried + own * smoothstep(0.0, 0.7, across);
        let wander = COAST_NOISE * 4.0 * across * (1.0 - across) * noise.at(graph.centres[cell]);
        // Noise only moves coasts, and raises no islands where the map and the seed both have sea.
        if (sides[cell] < -0.9 && own < 0.0) || (sides[cell] > 0.9 && own > 0.0) {
            score
        } else {
            score + wander
        }
    });
    let is_land = graph.map_cells(|cell| scores[cell] > 0.0);
    let (generated_m, plates) =
        crust.relief(&with_land_of(&is_land, &graph.areas, settings), graph, Some(&is_land));

    // The map's heights are carried outward as their difference from the generated ones.
    let differences_m = graph.map_cells(|cell| {
        inset.0[cell].and_then(|cell| cell.height_m).map_or(0.0, |own_m| own_m - generated_m[cell])
    });
    let differences_m = band.extended(differences_m, graph);
    let heights_m = graph.map_cells(|cell| {
        let kept = smoothstep(1.0, 0.0, band.across[cell])
            * smoothstep(0.0, 0.6, scores[cell] * sides[cell]);
        let height_m = generated_m[cell] + kept * differences_m[cell];
        if is_land[cell] { height_m.max(1.0) } else { height_m.min(-1.0) }
    });
    (with_firm_coast(&heights_m, inset, graph), plates)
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
