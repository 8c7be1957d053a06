//! The base level prepared for refinement 1, with the slopes, flows and water levels that follow from it.

use std::sync::Arc;

use rayon::prelude::*;

use super::crossing::{StreamCrossing, offset_at};
use super::local;
use super::node::{CellLanes, LocalRelief, MidpointCell, TABLE_DEPTH};
use crate::grid::{CellId, LatticePos, Level};
use crate::world::base::{BaseLayer, Crossing, LevelGraph, cells_of, downstream_order};
use crate::world::refine::base_triangles::{first_triangle, triangles_beside};
use crate::world::refine::climate::{ClimateLanes, classes};
use crate::world::refine::coarse::{BaseCell, BaseLevel};
use crate::world::refine::lanes::{Lanes, WIDTH, each_lane, splat};
use crate::world::{Seed, Terrain};

/// The fraction of the way from the downstream water level to the banks' water table at which a river stands.
const RISE_TO_BANK: f64 = 0.7;
/// The smallest fraction of the way from the downstream water level to the lowest bank.
const MIN_RISE: f64 = 0.1;

pub(in crate::world::refine) struct MidpointBase {
    pub(super) seed: Seed,
    layer: Arc<BaseLayer>,
    nodes: Vec<MidpointCell>,
    /// The area of each cell, in steradians.
    areas: &'static [f64],
    /// The water that leaves each triangle, seen along its exit edge.
    outflows: Vec<StreamCrossing>,
    /// The runoff that each triangle adds to its outflow.
    runoffs_m3s: Vec<f32>,
}

impl MidpointBase {
    pub fn new(seed: Seed, layer: Arc<BaseLayer>, graph: &'static LevelGraph) -> Self {
        let shed_m3s = graph.map_cells(|cell| layer.runoff_m3s(cell, graph));
        let runoffs_m3s: Vec<f32> = (0..layer.exits.len())
            .into_par_iter()
            .map(|triangle| {
                cells_of(triangle).iter().map(|&cell| shed_m3s[cell]).sum::<f64>() as f32
            })
            .collect();
        let outflows = outflows(seed, &layer, &runoffs_m3s);
        let levels_m = graph.map_cells(|cell| layer.ground_or_lake_m(cell));
        let nodes = graph.map_cells(|cell| {
            let corners = CellId::from_valid_index(Level::BASE, cell as u64).corner_indices();
            let lowest = corners
                .iter()
                .map(|&corner| &outflows[corner as usize])
                .min_by(|a, b| a.crossing.level_m.total_cmp(&b.crossing.level_m));
            let around_m = graph.neighbours(cell).map(|other| levels_m[other]).sum::<f64>()
                / corners.len() as f64;
            let (slope, roughness_m) =
                (graph.gradient(&levels_m, cell), f64::from(layer.roughness_m[cell]).max(1.0));
            MidpointCell {
                point: graph.centres[cell],
                height_m: layer.heights_m[cell].into(),
                lake_m: layer.lakes_m[cell].into(),
                table_m: corners
                    .iter()
                    .map(|&corner| f64::from(outflows[corner as usize].crossing.level_m))
                    .fold(levels_m[cell] - TABLE_DEPTH * roughness_m, f64::max)
                    .min(levels_m[cell]) as f32,
                slope: slope.as_vec3().into(),
                roughness_m,
                climate: layer.climate(cell),
                local: LocalRelief::on_base(
                    seed.mix(cell as u64),
                    (levels_m[cell] - around_m) / roughness_m,
                    roughness_m,
                ),
                basin: lowest.map_or(0, |outflow| outflow.basin),
                plate: layer.plates[cell],
            }
        });

        Self { layer, nodes, areas: &graph.areas, outflows, runoffs_m3s, seed }
    }

    pub(super) fn node(&self, pos: LatticePos) -> &MidpointCell {
        &self.nodes[pos.cell(Level::BASE).index() as usize]
    }

    /// Returns the runoff of the lower (0) or upper (1) triangle of the rhombus that starts at a position.
    pub(super) fn runoff_m3s(&self, pos: LatticePos, half: usize) -> f32 {
        self.runoffs_m3s[first_triangle(pos) + half]
    }

    /// Returns the water that crosses the edge from `from` along `STEPS[step]`, where `step` is 0, 1 or 2.
    #[inline]
    pub(super) fn stream_crossing(&self, from: LatticePos, step: usize) -> StreamCrossing {
        let [left, right] = triangles_beside(from, step);
        let leaves = |(triangle, edge): (usize, u8)| self.layer.exits[triangle] == edge;
        if leaves(left) {
            self.outflows[left.0]
        } else if leaves(right) {
            self.outflows[right.0].reversed()
        } else {
            StreamCrossing::default()
        }
    }
}

impl BaseLevel for MidpointBase {
    fn cell(&self, cell: CellId) -> BaseCell {
        let index = cell.index() as usize;
        let node @ &MidpointCell { point, height_m, lake_m, climate, basin, plate, .. } =
            &self.nodes[index];
        let (area, ceiling_m) = (self.areas[index], node.ceiling_m());
        BaseCell { point, area, height_m, lake_m, ceiling_m, climate, basin, plate }
    }

    fn terrains(&self) -> Vec<Terrain> {
        let fours = self.nodes.chunks(WIDTH).flat_map(|four| {
            let nodes = CellLanes::of(each_lane(|k| &four[k % four.len()]));
            let terrains = local::terrains(&nodes, &nodes.climates(), Level::BASE);
            each_lane(|lane| Terrain::in_lane(terrains, lane))
        });
        fours.take(self.nodes.len()).collect()
    }

    fn crossing(&self, from: LatticePos, step: usize) -> Crossing {
        self.stream_crossing(from, step).crossing
    }

    fn classes(&self, climate: &ClimateLanes) -> Lanes {
        classes(climate)
    }
}

/// Accumulates flow downstream, then sets water levels upstream. Returns the water that leaves each triangle.
fn outflows(seed: Seed, layer: &BaseLayer, runoffs_m3s: &[f32]) -> Vec<StreamCrossing> {
    let sink = |triangle: usize| {
        let by_height = |&a: &usize, &b: &usize| layer.heights_m[a].total_cmp(&layer.heights_m[b]);
        let end = cells_of(triangle).into_iter().min_by(by_height).unwrap_or(0);
        let crossing = Crossing {
            level_m: layer.ground_or_lake_m(end).max(0.0) as f32,
            ..Crossing::default()
        };
        StreamCrossing { crossing, basin: end as u32, ..StreamCrossing::default() }
    };
    let mut outflows: Vec<StreamCrossing> =
        (0..layer.exits.len()).into_par_iter().map(sink).collect();
    let order = downstream_order(&layer.exits);
    for &(triangle, outlet) in &order {
        // Water leaves to the right of its edge.
        outflows[triangle].crossing.flow_m3s -= runoffs_m3s[triangle];
        outflows[triangle].catchment += 1.0;
        outflows[outlet].crossing.flow_m3s += outflows[triangle].crossing.flow_m3s;
        outflows[outlet].catchment += outflows[triangle].catchment;
    }
    for &(triangle, outlet) in order.iter().rev() {
        let (cells, below, edge) =
            (cells_of(triangle), outflows[outlet], usize::from(layer.exits[triangle]));
        let outflow = &mut outflows[triangle];
        let [mut level_m, below_m] =
            [*outflow, below].map(|stream_crossing| f64::from(stream_crossing.crossing.level_m));
        if !cells.iter().any(|&cell| layer.is_wet(cell)) {
            let table_m = cells
                .iter()
                .map(|&cell| {
                    layer.ground_or_lake_m(cell) - TABLE_DEPTH * f64::from(layer.roughness_m[cell])
                })
                .fold(f64::MAX, f64::min);
            level_m =
                below_m + (RISE_TO_BANK * (table_m - below_m)).max(MIN_RISE * (level_m - below_m));
        }
        // The water keeps nearer to the lower bank.
        let [first_m, second_m] =
            [edge, (edge + 1) % 3].map(|k| layer.ground_or_lake_m(cells[k]) - level_m + 1.0);
        let hash = seed.mix(triangle as u64).mix(2).signed_units()[0];
        let fraction = 0.5 + 0.16 * (first_m - second_m) / (first_m + second_m) + 0.2 * hash;
        outflow.offset = offset_at(splat(fraction as f32)).as_array()[0];
        (outflow.crossing.level_m, outflow.basin) = (level_m as f32, below.basin);
    }
    outflows
}
