//! Lays an export's land, lakes, heights and river valleys on the base level.

use std::collections::BTreeMap;

use glam::{DVec2, DVec3};
use rayon::prelude::*;

use super::cell_finder::CellFinder;
use super::map::{AzgaarMap, CellSurface, Landmark, MapCell};
use crate::grid::{CellId, Level};
use crate::people::{PlaceKind, straight_line};
use crate::world::{Inset, LevelGraph, PlacedProjection, Placement, Resolution, World};

/// The number of points at which each base cell reads the map.
const SAMPLES_PER_CELL: u32 = 7;
/// The map keeps its shape only if this fraction of its cells keep their land or water.
const MIN_KEPT_FRACTION: f64 = 0.95;
/// A river's cells are lowered to this fraction of their height, so that the drainage finds the same course.
const VALLEY_FRACTION: f64 = 0.7;
/// The least fall of a river from one base cell to the next.
const MIN_FALL_M: f64 = 0.5;
/// The most base cells of one river that are followed, which is once round the planet.
const MAX_RIVER_CELLS: usize = 700;

pub(super) struct LaidGround {
    pub projection: PlacedProjection,
    pub inset: Inset,
    /// For each base cell that the map covers, the map's cell that it stands for.
    pub sources: Vec<Option<usize>>,
    /// For each of the map's cells, its centre on the unit sphere.
    pub points: Vec<DVec3>,
    /// For each of the map's cells, the base cell that holds its centre.
    holders: Vec<CellId>,
}

impl AzgaarMap {
    /// The height of the land, or `None` for water, at the centre of each pixel of a picture of this size.
    pub fn heights_m(&self, [width, height]: [usize; 2]) -> Vec<Option<f64>> {
        let (finder, size) = (CellFinder::new(self), DVec2::new(width as f64, height as f64));
        let height_m = |pixel: usize| {
            let position =
                (DVec2::new((pixel % width) as f64, (pixel / width) as f64) + 0.5) / size;
            self.cells[finder.at(position)].height_m()
        };
        (0..width * height).map(height_m).collect()
    }
}

impl LaidGround {
    pub fn new(map: &AzgaarMap, placement: Placement, graph: &LevelGraph) -> Self {
        let (finder, projection) = (CellFinder::new(map), placement.projection());
        let mut inset = Inset::sample(placement, graph, SAMPLES_PER_CELL, |position| {
            match map.cells[finder.at(position)].surface {
                CellSurface::Sea => (false, None),
                CellSurface::Lake => (true, None),
                CellSurface::Land { height_m } => (true, Some(height_m)),
            }
        });
        let mut sources = graph.map_cells(|cell| {
            inset.0[cell].map(|_| finder.at(projection.position_of(graph.centres[cell])))
        });
        let points: Vec<DVec3> = map
            .cells
            .par_iter()
            .map(|cell| projection.point_at(cell.position / map.size))
            .collect();
        let holders: Vec<CellId> =
            points.par_iter().map(|&point| CellId::holding(point, Level::BASE)).collect();

        // A base cell that holds the centres of some of the map's cells takes the surface of most of them. A town counts
        // for more, so that its island stays.
        let mut weights = vec![2; map.cells.len()];
        map.towns.iter().for_each(|town| weights[town.cell] = 3);
        let mut held: BTreeMap<usize, Vec<usize>> = BTreeMap::new();
        for (cell, holder) in holders.iter().enumerate() {
            held.entry(holder.index() as usize).or_default().push(cell);
        }
        let kind_of = |cell: usize| match map.cells[cell].surface {
            CellSurface::Sea => 0,
            CellSurface::Lake => 1,
            CellSurface::Land { .. } => 2,
        };
        for (&base, cells) in &held {
            let Some(nearest) = sources[base] else { continue };
            let mut votes = [0; 3];
            votes[kind_of(nearest)] += 1;
            cells.iter().for_each(|&cell| votes[kind_of(cell)] += weights[cell]);
            sources[base] =
                cells.iter().copied().chain([nearest]).max_by_key(|&cell| votes[kind_of(cell)]);
            inset.set_land(
                base,
                sources[base].is_some_and(|cell| map.cells[cell].surface != CellSurface::Sea),
            );
        }
        for (cell, source) in inset.0.iter_mut().zip(&sources) {
            let (Some(cell), Some(source)) = (cell, source) else {
                continue;
            };
            let source = &map.cells[*source];
            let around = [source]
                .into_iter()
                .chain(source.neighbours.iter().map(|&other| &map.cells[other as usize]));

            cell.rain_mm = around.clone().find_map(|cell| cell.rain_mm);
            if cell.is_land {
                cell.is_lake = source.surface == CellSurface::Lake;
                cell.height_m =
                    cell.height_m.or_else(|| around.clone().find_map(MapCell::height_m));
            }
        }
        Self { projection, inset, sources, points, holders }
    }

    /// How well the base cells hold the map's coasts, and whether they have room for its towns.
    pub fn resolution(&self, map: &AzgaarMap) -> Resolution {
        // The number of the map's cells, by whether each is land there, and by whether it is land here.
        let mut counts = [[0.0_f64; 2]; 2];
        for (cell, holder) in map.cells.iter().zip(&self.holders) {
            let was_land = cell.height_m().is_some();
            // At the map's edge, a cell may fall in the surroundings, which continue it.
            let is_land = self.inset.0[holder.index() as usize]
                .map_or(was_land, |cell| cell.is_land && !cell.is_lake);
            counts[usize::from(was_land)][usize::from(is_land)] += 1.0;
        }
        let [[water, _], [drowned, land]] = counts;
        let land_cells = self.inset.0.iter().flatten().filter(|cell| cell.is_land).count();
        Resolution {
            cells: self.inset.cell_count(),
            kept: if drowned > 0.0 { land / (land + drowned) } else { 1.0 },
            is_crowded: 2 * map.towns.len() > land_cells
                || water + land < MIN_KEPT_FRACTION * map.cells.len() as f64,
        }
    }

    /// The indices of the base cells that a river runs through, from its source down, or that a lake or an island covers.
    pub fn cells_of(&self, landmark: &Landmark) -> Vec<usize> {
        let holders = Vec::from_iter(landmark.cells.iter().map(|&cell| self.holders[cell]));
        let mut cells = match landmark.kind {
            PlaceKind::River => Vec::from_iter(
                holders
                    .windows(2)
                    .flat_map(|step| straight_line(step[0], step[1]))
                    .take(MAX_RIVER_CELLS),
            ),
            _ => holders,
        };
        cells.dedup();
        cells.into_iter().map(|cell| cell.index() as usize).collect()
    }

    /// Lowers the ground along each river, so that it falls all the way.
    pub fn carve_rivers(&mut self, map: &AzgaarMap) {
        let uncarved = self.inset.0.clone();
        for river in map.landmarks.iter().filter(|landmark| landmark.kind == PlaceKind::River) {
            let mut level_m = f64::MAX;
            for cell in self.cells_of(river) {
                let Some(ground_m) = uncarved[cell]
                    .filter(|cell| cell.is_land && !cell.is_lake)
                    .and_then(|cell| cell.height_m)
                else {
                    continue;
                };
                level_m =
                    (level_m - MIN_FALL_M).min(VALLEY_FRACTION * ground_m).max(ground_m.min(2.0));
                if let Some(carved) = &mut self.inset.0[cell] {
                    carved.height_m = carved.height_m.map(|height_m| height_m.min(level_m));
                }
            }
        }
    }

    /// The fraction of the map's cells that are land or water on a world's base level as they are on the map.
    pub fn kept_fraction(&self, map: &AzgaarMap, world: &World) -> f64 {
        let layer = world.base_layer();
        let is_kept = |(cell, holder): &(&MapCell, &CellId)| {
            let index = holder.index() as usize;
            (layer.heights_m[index] < 0.0 || layer.lakes_m[index] > 0.0)
                != cell.height_m().is_some()
        };
        map.cells.iter().zip(&self.holders).filter(is_kept).count() as f64 / map.cells.len() as f64
    }
}
