//! The base level prepared for refinement 2: each cell's valley parameters, and a stream in every triangle.

use std::sync::Arc;

use rayon::prelude::*;

use super::cell::{CellFields, CellState, LAKE_REACH_M};
use super::cover::{Classified, classify};
use super::dry_lakes;
use super::pass::Refined;
use super::runoff::flow_m3s_per_km2;
use super::scale::MAX_STEEPNESS;
use super::stream::{Stream, crossing_at};
use super::surface::{Bed, CellSurface};
use crate::grid::{CellId, LatticePos, LatticeRect, Level, Patch};
use crate::world::base::{
    BaseLayer, Crossing, DEEP_SEA_M, LevelGraph, REFERENCE_RADIUS_M, SINK, cells_of,
    downstream_order,
};
use crate::world::refine::base_triangles::triangles_beside;
use crate::world::refine::climate::ClimateLanes;
use crate::world::refine::coarse::{BaseCell, BaseLevel};
use crate::world::refine::lanes::{Lanes, WIDTH, each_lane};
use crate::world::{Seed, Terrain};

/// The metres that all finer levels add to the mean height, for each unit of steepness.
const GAIN_M: f32 = 4.6;
/// The smallest relief, as a multiple of the roughness. It gives hills to lake shores, where rivers lie high.
const MIN_RELIEF: f32 = 0.4;
/// The steepness index of ground with no relief.
const MIN_STEEPNESS: f32 = 2.5;
/// Flows are whole multiples of this, so that their sums are exact up to two million m³/s.
const FLOW_STEP_M3S: f32 = 0.125;

pub(in crate::world::refine) struct ValleyBase {
    layer: Arc<BaseLayer>,
    cells: Vec<CellState>,
    /// The stream of each triangle, by the dense index of its corner.
    streams: Vec<Stream>,
    /// The area of each cell, in steradians.
    areas: &'static [f64],
    pub(super) sea_level_m: f32,
}

fn mix(from: f32, to: f32, t: f32) -> f32 {
    from + (to - from) * t
}

fn climate_of(layer: &BaseLayer, cell: usize) -> [f32; 4] {
    let climate = layer.climate(cell);
    [climate.summer_c, climate.winter_c, climate.summer_rain_mm, climate.winter_rain_mm]
        .map(|v| v as f32)
}

/// Converts a cell's landform, and its height above the rivers around it, to the parameters of its valleys.
fn fields(layer: &BaseLayer, cell: usize, relief_m: f32, hash: Seed) -> CellFields {
    let landform = layer.landforms[cell];
    let [age, tableland, ice, sand, delta] = landform.shares();
    let [cover, soil, broad, _] = hash.signed_units().map(|unit| unit as f32);
    // Where crests are capped by the envelope, the slopes below are steeper, to keep the same mean height.
    let steepening = 1.0 + 0.22 * age + 3.0 * tableland;
    let planed = 1.0 - (1.0 - age) * (1.0 - age);
    CellFields {
        envelope_m: layer.ground_or_lake_m(cell) as f32,
        slope: [0.0; 3],
        climate: climate_of(layer, cell),
        steepness: (MIN_STEEPNESS + relief_m / GAIN_M * steepening).min(MAX_STEEPNESS),
        headroom_m: relief_m * mix(mix(4.0, 1.3, planed), 0.22, tableland),
        weathering: age * (1.0 - tableland) * (1.0 - ice),
        floor_width: mix(1.0 + 1.3 * age * age, 0.5, tableland) + 7.0 * ice + 3.0 * delta,
        drowning_m: landform.drowning_m(layer.roughness_m[cell]),
        sand,
        delta,
        // Not measured yet: far outside, but with room to add two of them without overflow.
        in_floor_m: f32::MIN / 4.0,
        in_channel_m: f32::MIN / 4.0,
        in_lake_m: if layer.is_lake(cell) { LAKE_REACH_M } else { -LAKE_REACH_M },
        roughness_m: layer.roughness_m[cell].into(),
        cover: 0.3 * cover,
        soil: 0.3 * soil,
        broad_noise: 0.6 * broad,
        broad_envelope_m: layer.heights_m[cell],
        relief_m,
    }
}

/// Returns the stream of every base triangle, with catchments and flows accumulated downstream.
fn streams(seed: Seed, layer: &BaseLayer, graph: &LevelGraph) -> Vec<Stream> {
    let km2_per_steradian = REFERENCE_RADIUS_M * REFERENCE_RADIUS_M / 1e6;
    // The catchment and flow that a cell gives each of its six triangles. Sea gives no flow and little area.
    let shed = graph.map_cells(|cell| {
        let (km2, height_m) =
            ((graph.areas[cell] * km2_per_steradian / 6.0) as f32, layer.heights_m[cell]);
        let runoff = flow_m3s_per_km2(climate_of(layer, cell), height_m);
        if height_m < 0.0 { [0.05 * km2, 0.0] } else { [km2, km2 * runoff] }
    });
    let local_stream = |triangle: usize| {
        let (cells, exit) = (cells_of(triangle), layer.exits[triangle]);
        let heights_m = cells.map(|cell| layer.heights_m[cell]);
        let lowest = (0..3).min_by(|&a, &b| heights_m[a].total_cmp(&heights_m[b])).unwrap_or(0);
        let mut stream = Stream {
            level_m: layer.water_m[triangle],
            basin: cells[lowest] as u32,
            ..Stream::default()
        };
        if heights_m.iter().all(|&height_m| height_m < DEEP_SEA_M) {
            return stream;
        }
        [stream.catchment_km2, stream.flow_m3s] =
            [0, 1].map(|k| cells.iter().map(|&cell| shed[cell][k]).sum());
        stream.flow_m3s = (stream.flow_m3s / FLOW_STEP_M3S).round() * FLOW_STEP_M3S;
        if exit == SINK {
            return Stream { exit: lowest as u8, ends: true, ..stream };
        }
        // The water keeps nearer to the lower bank.
        let [first_m, second_m] = [exit, (exit + 1) % 3]
            .map(|k| (heights_m[usize::from(k)] - stream.level_m).max(0.0) + 1.0);
        let jitter = seed.mix(triangle as u64).mix(2).signed_units()[0] as f32;
        let fraction = 0.5 + 0.16 * (first_m - second_m) / (first_m + second_m) + 0.22 * jitter;
        Stream { exit, along: crossing_at(fraction), ..stream }
    };
    let mut streams: Vec<Stream> =
        (0..layer.exits.len()).into_par_iter().map(local_stream).collect();
    let order = downstream_order(&layer.exits);
    for &(triangle, outlet) in &order {
        if streams[outlet].is_kept() {
            streams[outlet].catchment_km2 += streams[triangle].catchment_km2;
            streams[outlet].flow_m3s += streams[triangle].flow_m3s;
        }
    }
    for &(triangle, outlet) in order.iter().rev() {
        if layer.heights_m[streams[triangle].basin as usize] >= 0.0 {
            streams[triangle].basin = streams[outlet].basin;
        }
    }
    streams
}

impl ValleyBase {
    pub(super) fn new(
        seed: Seed,
        layer: Arc<BaseLayer>,
        graph: &'static LevelGraph,
        sea_level_m: f32,
    ) -> Self {
        let streams = streams(seed, &layer, graph);
        let dry_lakes = dry_lakes::find(&layer, graph, &streams);
        let envelope_m = graph.map_cells(|cell| layer.ground_or_lake_m(cell));
        let cells = graph.map_cells(|cell| {
            let corners = CellId::from_valid_index(Level::BASE, cell as u64).corner_indices();
            let around = corners.iter().map(|&corner| &streams[corner as usize]);
            let water_m =
                around.clone().map(|stream| stream.level_m).sum::<f32>() / corners.len() as f32;
            let relief_m = if envelope_m[cell] < 0.0 {
                0.0
            } else {
                (envelope_m[cell] as f32 - water_m)
                    .max(MIN_RELIEF * f32::from(layer.roughness_m[cell]))
            };
            let lowest = around.min_by(|a, b| a.level_m.total_cmp(&b.level_m));
            let slope = graph.gradient(&envelope_m, cell).as_vec3().into();
            CellState {
                point: graph.centres[cell],
                fields: CellFields {
                    slope,
                    ..fields(&layer, cell, relief_m, seed.mix(cell as u64))
                },
                lake_m: layer.lakes_m[cell],
                lake_is_dry: dry_lakes[cell],
                channel_width_m: 0.0,
                river_width_m: 0.0,
                basin: lowest.map_or(0, |stream| stream.basin),
                plate: layer.plates[cell],
                fresh_noise: [0; 2],
            }
        });
        Self { layer, cells, streams, areas: &graph.areas, sea_level_m }
    }

    pub(super) fn refined(&self, rect: LatticeRect) -> Refined {
        let index = |pos: LatticePos| pos.cell(Level::BASE).index() as usize;
        let streams = |pos: LatticePos| match pos.x.max(pos.y) < Level::BASE.side() {
            true => [0, 1].map(|half| self.streams[2 * (index(pos) - 1) + half]),
            false => Default::default(),
        };
        Refined {
            cells: Patch::from_fn(rect, |pos| self.cells[index(pos)]),
            streams: Patch::from_fn(rect, streams),
        }
    }

    /// Returns the cells with these dense indices, each with its ground.
    pub(super) fn classified(
        &self,
        indices: &[usize],
    ) -> impl Iterator<Item = (&CellState, Classified)> {
        indices.chunks(WIDTH).flat_map(|four| {
            let indices = each_lane(|k| four[k % four.len()]);
            let cells = indices.map(|index| &self.cells[index]);
            let surfaces = indices.map(|index| {
                let bed = if self.layer.is_lake(index) && !self.cells[index].lake_is_dry {
                    Bed::Lake(self.layer.lakes_m[index])
                } else {
                    Bed::Ground
                };
                CellSurface::level(self.layer.heights_m[index], bed)
            });
            let classified = classify(cells, surfaces.each_ref(), Level::BASE, self.sea_level_m);
            cells.into_iter().zip(classified).take(four.len())
        })
    }
}

impl BaseLevel for ValleyBase {
    fn cell(&self, cell: CellId) -> BaseCell {
        let index = cell.index() as usize;
        let CellState { point, fields, lake_m, lake_is_dry, basin, plate, .. } = &self.cells[index];
        let above_sea = |height_m: f32| f64::from(height_m - self.sea_level_m);
        let crests_m = fields.envelope_m + 2.5 * fields.relief_m + 2.0 * fields.roughness_m + 150.0;
        BaseCell {
            point: *point,
            area: self.areas[index],
            height_m: above_sea(self.layer.heights_m[index]),
            lake_m: if *lake_m > 0.0 && !lake_is_dry { above_sea(*lake_m).max(0.0) } else { 0.0 },
            ceiling_m: above_sea(crests_m),
            climate: self.layer.climate(index),
            basin: *basin,
            plate: *plate,
        }
    }

    fn terrains(&self) -> Vec<Terrain> {
        let indices: Vec<usize> = (0..self.cells.len()).collect();
        self.classified(&indices).map(|(_, cell)| cell.ground.terrain).collect()
    }

    fn crossing(&self, from: LatticePos, step: usize) -> Crossing {
        let [left, right] = triangles_beside(from, step);
        let leaving = |(triangle, edge): (usize, u8)| {
            let stream = &self.streams[triangle];
            (stream.is_kept() && !stream.ends && stream.exit == edge)
                .then(|| stream.leaving(self.sea_level_m))
        };
        leaving(left).or_else(|| Some(leaving(right)?.reversed())).unwrap_or_default()
    }

    fn classes(&self, climate: &ClimateLanes) -> Lanes {
        super::koppen::classes(climate)
    }
}
