//! The base level: the steps that need the whole globe, in order.

use glam::DVec3;
use rayon::prelude::*;

use super::refine::Node;
use super::{BASE_LEVEL, Settings, relief, weather};
use crate::grid::{CellId, all_centres};

/// The finished base level. Both lists go by dense index.
pub(super) struct Base {
    pub nodes: Vec<Node>,
    /// In steradians.
    pub areas: Vec<f64>,
}

impl Base {
    pub fn generate(settings: &Settings) -> Self {
        let centres = all_centres(BASE_LEVEL);
        let cells = || {
            (0..centres.len())
                .into_par_iter()
                .map(|k| (k, CellId::from_valid_index(BASE_LEVEL, k as u64)))
        };
        let areas: Vec<f64> = cells()
            .map(|(_, cell)| cell.area_among(|cell| centres[cell.index() as usize]))
            .collect();
        let land = relief::generate(settings, &centres, &areas);
        let climates = weather::generate(settings.seed(), &centres, &land);
        let nodes = cells().map(|(k, cell)| {
            let neighbours = cell.neighbours().map(|neighbour| neighbour.index() as usize);
            let rises = neighbours.iter().map(|&n| {
                let step = centres[n] - centres[k];
                step * ((land[n].height_m - land[k].height_m) / step.length_squared())
            });
            Node {
                point: centres[k],
                height_m: land[k].height_m,
                slope: rises.sum::<DVec3>() * (2.0 / neighbours.len() as f64),
                roughness_m: land[k].roughness_m,
                climate: climates[k],
            }
        });
        Self { nodes: nodes.collect(), areas }
    }
}

/// For each item, the share of the whole area that lies in items of a lower key, its own counting half.
pub(super) fn area_ranks<K: PartialOrd>(keys: &[K], areas: &[f64]) -> Vec<f64> {
    let mut order: Vec<usize> = (0..keys.len()).collect();
    order.sort_by(|&a, &b| keys[a].partial_cmp(&keys[b]).unwrap_or(std::cmp::Ordering::Equal));
    let total: f64 = areas.iter().sum();
    let mut ranks = vec![0.0; keys.len()];
    let mut below = 0.0;
    for k in order {
        ranks[k] = (below + areas[k] / 2.0) / total;
        below += areas[k];
    }
    ranks
}
