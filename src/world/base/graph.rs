//! One whole level as a graph of cells by dense index, for the steps that work on the whole globe.

use std::sync::OnceLock;

use glam::DVec3;
use rayon::prelude::*;

use crate::grid::{Around, CellId, Level, all_centres, exact};

pub(crate) struct LevelGraph {
    pub level: Level,
    pub centres: Vec<DVec3>,
    /// The area of each cell, in steradians.
    pub areas: Vec<f64>,
    neighbours: Vec<Around<u32>>,
}

impl LevelGraph {
    /// The base level's graph. It takes 10 MB, and is kept, because every new world and every people needs it.
    pub fn base() -> &'static Self {
        static BASE: OnceLock<LevelGraph> = OnceLock::new();
        BASE.get().unwrap_or_else(|| {
            // Making it waits for rayon, so that must happen outside the lock.
            let graph = Self::new(Level::BASE);
            BASE.get_or_init(|| graph)
        })
    }

    pub fn new(level: Level) -> Self {
        let centres = all_centres(level);
        let cells = || {
            (0..centres.len()).into_par_iter().map(|k| CellId::from_valid_index(level, k as u64))
        };
        let areas =
            cells().map(|cell| cell.area_among(|cell| centres[cell.index() as usize])).collect();
        let neighbours =
            cells().map(|cell| cell.neighbours().map(|other| other.index() as u32)).collect();
        Self { level, centres, areas, neighbours }
    }

    #[inline]
    pub fn neighbours(&self, cell: usize) -> impl ExactSizeIterator<Item = usize> + Clone {
        self.neighbours[cell].iter().map(|&other| other as usize)
    }

    /// Returns the connected components of the cells that `belong`. Each starts with its lowest index.
    pub fn groups(&self, belong: impl Fn(usize) -> bool) -> Vec<Vec<usize>> {
        let mut unvisited: Vec<bool> = (0..self.centres.len()).map(belong).collect();
        let mut groups = Vec::new();
        for first in 0..unvisited.len() {
            if !std::mem::take(&mut unvisited[first]) {
                continue;
            }
            let (mut group, mut next) = (vec![first], 0);
            while let Some(&cell) = group.get(next) {
                group.extend(
                    self.neighbours(cell).filter(|&other| std::mem::take(&mut unvisited[other])),
                );
                next += 1;
            }
            groups.push(group);
        }
        groups
    }

    /// Computes a value for each cell, on all cores.
    pub fn map_cells<T: Send>(&self, value: impl Fn(usize) -> T + Sync) -> Vec<T> {
        // Through `dyn`, rayon's code is compiled once for each value type and not once for each caller.
        self.map_cells_through(&value)
    }

    fn map_cells_through<T: Send>(&self, value: &(dyn Fn(usize) -> T + Sync)) -> Vec<T> {
        (0..self.centres.len()).into_par_iter().with_min_len(2048).map(value).collect()
    }

    /// Returns the gradient of `values` at a cell, in their unit per radian.
    pub fn gradient(&self, values: &[f64], cell: usize) -> DVec3 {
        let rises = self.neighbours(cell).map(|other| {
            let step = self.centres[other] - self.centres[cell];
            step * ((values[other] - values[cell]) / exact::dot(step, step))
        });
        exact::sum(rises) * (2.0 / self.neighbours(cell).len() as f64)
    }

    /// Blurs by averaging each value with its neighbours, `passes` times. The radius is about 0.65·√passes cells.
    pub fn blurred(&self, values: &[f64], passes: u32) -> Vec<f64> {
        (0..passes).fold(values.to_vec(), |values, _| {
            self.map_cells(|cell| {
                self.neighbours(cell).fold(values[cell], |sum, other| sum + values[other])
                    / (self.neighbours(cell).len() + 1) as f64
            })
        })
    }

    /// Returns the three cells of a coarser level around a cell, with their barycentric weights.
    pub fn coarse_weights(&self, cell: usize, coarse: Level) -> [(usize, f64); 3] {
        let (pos, levels_apart) = (
            CellId::from_valid_index(self.level, cell as u64).lattice_pos(),
            self.level.get() - coarse.get(),
        );
        let [x, y] = [pos.x, pos.y].map(|along| {
            f64::from(along & ((1 << levels_apart) - 1)) / f64::from(1 << levels_apart)
        });
        let cells = pos.coarse_triangle(levels_apart).map(|pos| pos.cell(coarse).index() as usize);
        [(cells[0], 1.0 - x.max(y)), (cells[1], (x - y).abs()), (cells[2], x.min(y))]
    }
}

/// Returns each item's area rank: the fraction of the total area in items with a lower key, plus half its own.
/// It uses no worker threads, because the coarse levels call it under a lock that workers may be waiting for.
pub(in crate::world) fn area_ranks(keys: &[f64], areas: &[f64]) -> Vec<f64> {
    let mut order: Vec<(f64, usize)> = keys.iter().copied().zip(0..).collect();
    order.sort_unstable_by(|a, b| a.0.total_cmp(&b.0).then(a.1.cmp(&b.1)));
    let total: f64 = areas.iter().sum();
    let (mut ranks, mut below) = (vec![0.0; keys.len()], 0.0);
    for (_, k) in order {
        ranks[k] = (below + areas[k] / 2.0) / total;
        below += areas[k];
    }
    ranks
}
