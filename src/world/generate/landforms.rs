//! Landforms for refinement 2: young ranges, tablelands, glaciated ground, dunes, salt pans and deltas. They
//! use the `neutral` climate, at warmth 0 and wetness 1, so that those settings move no ground.

use super::drainage::DrainageOrder;
use super::noise_field::NoiseField;
use crate::grid::{CellId, Level};
use crate::value::curves::smoothstep;
use crate::world::Seed;
use crate::world::base::{BaseLayer, Climate, DEEP_SEA_M, Landform, LevelGraph, SINK, cells_of};

/// A lake silts up into a pan where the rain is less than this fraction of the potential evaporation.
const DRY_LAKE_RAIN: f64 = 0.45;
/// The fraction of such desert lakes that are kept anyway.
const DRY_LAKES_KEPT: f64 = 0.05;
/// Mean temperatures below which rough high-latitude ground was fully glaciated, and above which it never was.
const ICE_AGE_C: [f64; 2] = [4.0, 9.0];
/// The runoff that builds a delta, in millimetres a year summed over triangles: about the Danube's.
const DELTA_RUNOFF: f64 = 60_000.0;
/// The deepest sea that a delta can fill.
const DELTA_DEPTH_M: f32 = 400.0;
/// The height of a new delta above sea level.
const DELTA_HEIGHT_M: f32 = 2.0;
/// The height below which the land of a heightmap can be a delta.
const LOW_LAND_M: f32 = 12.0;

/// Flat, weathered ground with no other landform.
const WEATHERED: Landform = Landform { age: u8::MAX, tableland: 0, ice: 0, sand: 0, delta: 0 };

fn to_byte(fraction: f64) -> u8 {
    (255.0 * fraction).round() as u8
}

/// Returns a cell's aridity index: annual rain over potential evaporation.
fn aridity_index(layer: &BaseLayer, neutral: &[Climate], cell: usize) -> f64 {
    let climate = neutral[cell].at_height(layer.ground_or_lake_m(cell));
    climate.rain_mm() / climate.potential_evaporation_mm()
}

/// Chooses the landform of every cell in `is_new`. Other cells keep their landforms from `old`.
pub(super) fn choose(
    layer: &mut BaseLayer,
    seed: Seed,
    graph: &LevelGraph,
    neutral: &[Climate],
    old: Option<&BaseLayer>,
    is_new: &[bool],
) {
    let pans = dry_up_lakes(layer, seed, graph, neutral, is_new);
    let provinces = [50, 51, 52].map(|key| NoiseField::new(seed.mix(key), 9.0, 2, 0.5));
    // Each strength is a product of soft thresholds on height, roughness, climate, latitude and regional noise.
    let on_land = |cell: usize| {
        let noise = |k: usize| provinces[k].at(graph.centres[cell]);
        let height_m = layer.ground_or_lake_m(cell);
        let roughness_m = f64::from(layer.roughness_m[cell]);
        let climate = neutral[cell].at_height(height_m);
        let dry = smoothstep(0.55, 0.2, aridity_index(layer, neutral, cell));
        let young = smoothstep(130.0, 330.0, roughness_m + 130.0 * noise(0));
        let even = smoothstep(0.2, 0.11, (roughness_m - 24.0) / (height_m + 100.0));
        let tableland = smoothstep(0.55, 0.85, 0.45 * dry + 0.45 * even + 0.9 * noise(1))
            * smoothstep(250.0, 700.0, height_m);
        let ice = smoothstep(ICE_AGE_C[1], ICE_AGE_C[0], climate.mean_c())
            * smoothstep(0.45, 0.7, graph.centres[cell].y.abs())
            * smoothstep(45.0, 130.0, roughness_m)
            * (1.0 - dry);
        let sand = smoothstep(0.16, 0.08, aridity_index(layer, neutral, cell))
            * smoothstep(-0.1, 0.15, noise(2))
            * (1.0 - young)
            * (1.0 - tableland);
        Landform {
            age: to_byte(1.0 - young),
            tableland: to_byte(tableland * (1.0 - ice)),
            ice: to_byte(ice),
            sand: to_byte(sand),
            delta: 0,
        }
    };
    let land = graph.map_cells(|cell| match old {
        Some(old) if !is_new[cell] => Some(old.landforms[cell]),
        _ if pans[cell] => Some(Landform { tableland: u8::MAX, ..WEATHERED }),
        _ => (layer.heights_m[cell] >= 0.0).then(|| on_land(cell)),
    });
    // Coastal sea copies the landform of the highest land beside it, so that fjords reach open water.
    let by_height = |&a: &usize, &b: &usize| layer.heights_m[a].total_cmp(&layer.heights_m[b]);
    layer.landforms = graph.map_cells(|cell| {
        land[cell].or_else(|| land[graph.neighbours(cell).max_by(by_height)?]).unwrap_or(WEATHERED)
    });
}

/// Fills most desert lakes with level ground, and returns for each cell whether it became such a pan.
fn dry_up_lakes(
    layer: &mut BaseLayer,
    seed: Seed,
    graph: &LevelGraph,
    neutral: &[Climate],
    is_new: &[bool],
) -> Vec<bool> {
    let mut pans = vec![false; is_new.len()];
    // With no sea, rivers need a lake to end in.
    if layer.heights_m.iter().all(|&height_m| height_m >= 0.0) {
        return pans;
    }
    for lake in graph.groups(|cell| layer.is_lake(cell)) {
        let mean_index = lake.iter().map(|&cell| aridity_index(layer, neutral, cell)).sum::<f64>()
            / lake.len() as f64;
        let is_spared = seed.mix(53).mix(lake[0] as u64).signed_units()[0].abs() < DRY_LAKES_KEPT;
        if mean_index < DRY_LAKE_RAIN && !is_spared && lake.iter().all(|&cell| is_new[cell]) {
            for cell in lake {
                layer.heights_m[cell] = std::mem::take(&mut layer.lakes_m[cell]);
                pans[cell] = true;
            }
        }
    }
    pans
}

/// Turns the first cell of shallow sea at a great river's mouth into land. Returns whether any height changed.
pub(super) fn build_deltas(
    layer: &mut BaseLayer,
    graph: &LevelGraph,
    neutral: &[Climate],
    order: &DrainageOrder,
    is_new: &[bool],
) -> bool {
    let runoff_mm =
        graph.map_cells(|cell| neutral[cell].at_height(layer.heights_m[cell].into()).runoff_mm());
    let (mut runoffs, mut mouths) = (vec![0.0; layer.exits.len()], Vec::new());
    for &(triangle, outlet) in order.iter().rev() {
        let cells = cells_of(triangle);
        match cells.into_iter().find(|&cell| layer.heights_m[cell] < 0.0) {
            Some(sea) => mouths.extend((runoffs[triangle] > DELTA_RUNOFF).then_some(sea)),
            None => runoffs[outlet] += runoffs[triangle] + runoff_mm[cells[0]],
        }
    }
    // A heightmap's coast must stay as drawn, so its delta is the low land beside the mouth.
    if !layer.has_plates() {
        for cell in mouths.into_iter().flat_map(|mouth| graph.neighbours(mouth)) {
            if is_new[cell] && (0.0..LOW_LAND_M).contains(&layer.heights_m[cell]) {
                layer.landforms[cell] = Landform { delta: u8::MAX, ..WEATHERED };
            }
        }
        return false;
    }
    let mut built = false;
    for cell in mouths {
        let corners = CellId::from_valid_index(Level::BASE, cell as u64).corner_indices();
        let drains_on = corners.iter().all(|&corner| layer.exits[corner as usize] != SINK);
        if is_new[cell]
            && drains_on
            && layer.heights_m[cell] > -DELTA_DEPTH_M
            && layer.landforms[cell].ice < 60
        {
            built = true;
            layer.heights_m[cell] = DELTA_HEIGHT_M;
            layer.roughness_m[cell] = 4;
            layer.landforms[cell] = Landform { delta: u8::MAX, ..WEATHERED };
            // The river has silted up the sea around the delta too.
            for other in graph.neighbours(cell) {
                if layer.heights_m[other] < 0.0 {
                    layer.landforms[other] = Landform { delta: 120, ..WEATHERED };
                }
                if (DEEP_SEA_M..0.0).contains(&layer.heights_m[other]) {
                    layer.heights_m[other] = layer.heights_m[other].max(-4.0);
                }
            }
        }
    }
    built
}
