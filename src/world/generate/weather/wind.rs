//! Upwind advection of heat or moisture over the cells of the coarse level.

use glam::DVec3;

use crate::world::base::LevelGraph;

/// A wind field: for each cell, the neighbours that its air comes from and the weight of each.
pub(super) struct Wind<'a> {
    graph: &'a LevelGraph,
    sources: Vec<[(u32, f32); 6]>,
}

impl<'a> Wind<'a> {
    pub fn new(graph: &'a LevelGraph, mixing: f64, wind: impl Fn(usize) -> DVec3 + Sync) -> Self {
        let sources = graph.map_cells(|cell| {
            let (mut sources, wind) = ([(0, 0.0); 6], wind(cell));
            for (source, other) in sources.iter_mut().zip(graph.neighbours(cell)) {
                let toward = (graph.centres[cell] - graph.centres[other]).normalize();
                *source = (other as u32, (mixing + wind.dot(toward).max(0.0)) as f32);
            }
            let total: f32 = sources.iter().map(|source| source.1).sum();
            sources.map(|(other, weight)| (other, weight / total))
        });
        Self { graph, sources }
    }

    /// Returns the weighted mean of `values` over the neighbours that a cell's air comes from.
    pub fn upwind(&self, values: &[f64], cell: usize) -> f64 {
        let sources = self.sources[cell].iter();
        sources.map(|&(other, weight)| values[other as usize] * f64::from(weight)).sum()
    }

    /// Advects a quantity for `cells` steps. `change` gives the fraction that a cell keeps and the amount it adds.
    pub fn carry(
        &self,
        start: &[f64],
        cells: u32,
        change: impl Fn(usize) -> (f64, f64) + Sync,
    ) -> Vec<f64> {
        let changes = self.graph.map_cells(&change);
        (0..cells).fold(start.to_vec(), |air, _| {
            self.graph.map_cells(|cell| changes[cell].0 * self.upwind(&air, cell) + changes[cell].1)
        })
    }
}
