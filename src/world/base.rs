//! The base level ready for refining: a survey, with the slopes, flows and water levels that follow from it.

use std::sync::{Arc, OnceLock};

use super::crossing::Crossing;

use super::globe::Globe;
use super::node::{Node, TABLE_DEPTH, Texture};
use super::survey::{Survey, cells_of, downstream_order};
use super::{Ground, Seed};
use crate::grid::{CellId, Level, Site};

/// How far water stands from the level downstream of it toward the water table of its banks, and
/// at least toward the lowest bank itself.
const RISE_TO_BANK: f64 = 0.7;
const LEAST_RISE: f64 = 0.1;

pub(super) struct Base {
    pub survey: Arc<Survey>,
    pub nodes: Vec<Node>,
    /// In steradians.
    pub areas: Vec<f64>,
    /// Nothing on any level is higher.
    #[cfg_attr(
        not(feature = "viewer"),
        allow(dead_code, reason = "only the camera and sight need it")
    )]
    pub ceiling_m: f64,
    /// The water that leaves each triangle, seen along its exit edge.
    outflows: Vec<Crossing>,
    /// The levels above, each made when it is first asked for.
    pub summaries: [OnceLock<Vec<Ground>>; Level::BASE.get() as usize],
}

impl Base {
    pub fn new(seed: Seed, survey: Arc<Survey>, globe: Globe) -> Self {
        let outflows = outflows(seed, &survey, &globe);
        let stands_m = globe.each(|cell| survey.stand_m(cell));
        let nodes = globe.each(|cell| {
            let corners = CellId::from_valid_index(Level::BASE, cell as u64).corner_indices();
            let lowest = corners
                .iter()
                .map(|&corner| &outflows[corner as usize])
                .min_by(|a, b| a.level_m.total_cmp(&b.level_m));
            let around_m = globe.neighbours(cell).map(|other| stands_m[other]).sum::<f64>()
                / corners.len() as f64;
            let (slope, roughness_m) =
                (globe.gradient(&stands_m, cell), f64::from(survey.roughness_m[cell]).max(1.0));
            Node {
                point: globe.centres[cell],
                height_m: survey.heights_m[cell].into(),
                lake_m: survey.lakes_m[cell].into(),
                table_m: corners
                    .iter()
                    .map(|&corner| outflows[corner as usize].level_m)
                    .fold(stands_m[cell] - TABLE_DEPTH * roughness_m, f64::max)
                    .min(stands_m[cell]),
                slope,
                roughness_m,
                climate: survey.climate(cell),
                texture: Texture::on_base(
                    seed.mix(cell as u64),
                    (stands_m[cell] - around_m) / roughness_m,
                    roughness_m,
                ),
                basin: lowest.map_or(0, |outflow| outflow.basin),
                plate: survey.plates[cell],
                painted: None,
                margin: 1.0,
            }
        });
        let ceiling_m = nodes.iter().map(Node::ceiling_m).fold(0.0, f64::max);
        Self {
            survey,
            nodes,
            ceiling_m,
            areas: globe.areas,
            outflows,
            summaries: Default::default(),
        }
    }

    pub fn node(&self, site: Site) -> &Node {
        &self.nodes[site.cell(Level::BASE).index() as usize]
    }

    /// The water that crosses the edge between two neighbouring sites.
    pub fn crossing(&self, from: Site, to: Site) -> Crossing {
        let [from, to] = [from, to].map(|site| site.cell(Level::BASE));
        let side = from.neighbours().iter().position(|&other| other == to).unwrap_or(0);
        let corners = from.corner_indices();
        let [right, left] = [side, (side + 1) % corners.len()].map(|k| corners[k] as usize);
        let leaves = |triangle: usize, first: CellId| {
            cells_of(triangle).get(usize::from(self.survey.exits[triangle]))
                == Some(&(first.index() as usize))
        };
        if leaves(left, from) {
            self.outflows[left]
        } else if leaves(right, to) {
            self.outflows[right].reversed()
        } else {
            Crossing::NONE
        }
    }
}

fn outflows(seed: Seed, survey: &Survey, globe: &Globe) -> Vec<Crossing> {
    let lowest = |triangle: usize| {
        cells_of(triangle)
            .into_iter()
            .min_by(|&a, &b| survey.heights_m[a].total_cmp(&survey.heights_m[b]))
            .unwrap_or(0)
    };
    let sink = |triangle: usize| {
        let end = lowest(triangle);
        Crossing { level_m: survey.stand_m(end).max(0.0), basin: end as u32, ..Crossing::NONE }
    };
    let mut outflows: Vec<Crossing> = (0..survey.exits.len()).map(sink).collect();
    let order = downstream_order(&survey.exits);
    for &(triangle, outlet) in &order {
        // Water leaves to the right of its edge.
        outflows[triangle].flow_m3s -=
            cells_of(triangle).iter().map(|&cell| survey.runoff_m3s(cell, globe)).sum::<f64>();
        outflows[triangle].catchment += 1.0;
        outflows[outlet].flow_m3s += outflows[triangle].flow_m3s;
        outflows[outlet].catchment += outflows[triangle].catchment;
    }
    for &(triangle, outlet) in order.iter().rev() {
        let (cells, below, edge) =
            (cells_of(triangle), outflows[outlet], usize::from(survey.exits[triangle]));
        let own = &mut outflows[triangle];
        if !cells.iter().any(|&cell| survey.is_wet(cell)) {
            let table_m = cells
                .iter()
                .map(|&cell| {
                    survey.stand_m(cell) - TABLE_DEPTH * f64::from(survey.roughness_m[cell])
                })
                .fold(f64::MAX, f64::min);
            own.level_m = below.level_m
                + (RISE_TO_BANK * (table_m - below.level_m))
                    .max(LEAST_RISE * (own.level_m - below.level_m));
        }
        own.basin = below.basin;
        // The water keeps nearer to the lower bank.
        let [first_m, second_m] =
            [edge, (edge + 1) % 3].map(|k| survey.stand_m(cells[k]) - own.level_m + 1.0);
        let chance = seed.mix(triangle as u64).mix(2).signed_units()[0];
        own.set_place(
            (0.5 + 0.16 * (first_m - second_m) / (first_m + second_m) + 0.2 * chance) as f32,
        );
    }
    outflows
}
