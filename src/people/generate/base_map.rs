//! The land of every base-level cell, and the graph searches that run over the whole planet.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use glam::DVec3;
use rayon::prelude::*;

use crate::grid::{CellId, Level};
use crate::people::chunk::Chunk;
use crate::people::land::{self, Land, is_sea};
use crate::world::{LevelGraph, World};

pub(super) struct BaseMap {
    pub graph: &'static LevelGraph,
    pub lands: Vec<Land>,
    /// The cells of each continent and island, with its lakes.
    pub landmasses: Vec<Vec<usize>>,
    /// For each cell, its index in `landmasses`, or `None` for sea.
    pub landmass_of: Vec<Option<u32>>,
    /// For each cell, whether an imported map covers it, so that no city or realm is generated there.
    pub is_imported: Vec<bool>,
}

/// How [`BaseMap::spread`] reached a cell.
#[derive(Clone, Copy)]
pub(super) struct Reached {
    /// The index of the seed with the cheapest path to the cell.
    pub seed: u32,
    pub cost: f32,
    /// The previous cell on that path. For a seed, the seed itself.
    pub from: u32,
}

pub(super) fn cell_id(cell: usize) -> CellId {
    CellId::from_valid_index(Level::BASE, cell as u64)
}

/// For each of `cell_count` cells, the index of the group that it is in.
pub(super) fn group_of_cells(groups: &[Vec<usize>], cell_count: usize) -> Vec<Option<u32>> {
    let mut group_of = vec![None; cell_count];
    for (group, cells) in (0..).zip(groups) {
        for &cell in cells {
            group_of[cell] = Some(group);
        }
    }
    group_of
}

impl BaseMap {
    pub fn new(world: &World) -> Self {
        let graph = LevelGraph::base();
        let chunks: Vec<Chunk> = Chunk::all(Level::BASE).collect();
        let by_chunk: Vec<Vec<Land>> =
            chunks.par_iter().map(|&chunk| land::read(world, chunk.rect())).collect();
        let lands = graph.map_cells(|cell| {
            by_chunk[Chunk::holding(cell_id(cell)).index()][Chunk::index_of(cell_id(cell))]
        });
        let landmasses = graph.groups(|cell| !is_sea(lands[cell].terrain));
        let landmass_of = group_of_cells(&landmasses, lands.len());
        Self { is_imported: vec![false; lands.len()], graph, lands, landmasses, landmass_of }
    }

    pub fn cells(&self) -> std::ops::Range<usize> {
        0..self.lands.len()
    }

    pub fn point(&self, cell: usize) -> DVec3 {
        self.lands[cell].point
    }

    pub fn is_sea(&self, cell: usize) -> bool {
        self.landmass_of[cell].is_none()
    }

    /// Sorts the cells into `count` lists, by the index that `owner` gives each. `None` leaves a cell out.
    pub fn cells_by_owner(
        &self,
        count: usize,
        owner: impl Fn(usize) -> Option<u32>,
    ) -> Vec<Vec<usize>> {
        let mut members = vec![Vec::new(); count];
        for (cell, owner) in self.cells().filter_map(|cell| Some((cell, owner(cell)?))) {
            members[owner as usize].push(cell);
        }
        members
    }

    /// Multi-source Dijkstra search. `step(reached, cell, side, next)` returns the cost of stepping from `cell`
    /// to its neighbour `next`, or `None` to forbid the step.
    pub fn spread(
        &self,
        seeds: &[usize],
        step: impl Fn(Reached, usize, usize, usize) -> Option<f32>,
    ) -> Vec<Option<Reached>> {
        let mut reached: Vec<Option<Reached>> = vec![None; self.lands.len()];
        // A key is a cost's bits above a cell's index. Non-negative floats sort in the same order as their bits.
        let mut open = BinaryHeap::new();
        for (seed, &cell) in (0..).zip(seeds) {
            reached[cell] = Some(Reached { seed, cost: 0.0, from: cell as u32 });
            open.push(Reverse(cell as u64));
        }
        while let Some(Reverse(key)) = open.pop() {
            let cell = key as u32 as usize;
            let Some(here) = reached[cell].filter(|here| here.cost.to_bits() == (key >> 32) as u32)
            else {
                continue;
            };
            for (side, next) in self.graph.neighbours(cell).enumerate() {
                if reached[next].is_some_and(|known| known.cost <= here.cost) {
                    continue;
                }
                let Some(cost) = step(here, cell, side, next).map(|step| here.cost + step) else {
                    continue;
                };
                if reached[next].is_none_or(|known| cost < known.cost) {
                    reached[next] = Some(Reached { seed: here.seed, cost, from: cell as u32 });
                    open.push(Reverse(u64::from(cost.to_bits()) << 32 | next as u64));
                }
            }
        }
        reached
    }

    /// A distance transform: for each cell, 1 plus the steps to the nearest cell beside a different value.
    pub fn depths<T: PartialEq>(&self, owners: &[T]) -> Vec<u16> {
        let on_edge =
            |&cell: &usize| self.graph.neighbours(cell).any(|other| owners[other] != owners[cell]);
        let mut queue: Vec<usize> = self.cells().filter(on_edge).collect();
        let mut depths = vec![u16::MAX; owners.len()];
        for &cell in &queue {
            depths[cell] = 1;
        }
        let mut next = 0;
        while let Some(&cell) = queue.get(next) {
            for other in self.graph.neighbours(cell) {
                if depths[other] == u16::MAX {
                    depths[other] = depths[cell] + 1;
                    queue.push(other);
                }
            }
            next += 1;
        }
        depths
    }

    /// Picks `count` of the cells by farthest-point sampling.
    pub fn farthest_points(&self, cells: &[usize], count: usize) -> Vec<usize> {
        let mut gaps = vec![f64::MAX; cells.len()];
        let mut chosen = Vec::new();
        let mut next = 0;
        for _ in 0..count.min(cells.len()) {
            chosen.push(cells[next]);
            for (gap, &cell) in gaps.iter_mut().zip(cells) {
                *gap = gap.min(self.point(cell).distance_squared(self.point(cells[next])));
            }
            next = (0..cells.len()).max_by(|&a, &b| gaps[a].total_cmp(&gaps[b])).unwrap_or(0);
        }
        chosen
    }
}
