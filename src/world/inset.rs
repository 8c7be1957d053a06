//! An inset: the base cells that a map of part of a world covers, and what the map shows in each.

use glam::DVec2;

use super::{LevelGraph, Placement, Resolution};
use crate::grid::{exact, north_at};
use crate::value::choices;

/// An island that fills this much of a cell is kept, as one cell.
const MIN_ISLAND_CELLS: f64 = 0.1;
/// The radius of a disc with a cell's area, in distances between cells.
const CELL_RADIUS: f64 = 0.525;
/// The angle between successive points of a sunflower spiral, which fills a disc evenly.
const GOLDEN_ANGLE_RAD: f64 = 2.399_963_229_728_653;

choices! {
    /// What lies around a map of part of a world.
    #[derive(Clone, Copy, Debug, PartialEq, Eq)]
    pub(crate) enum Surroundings {
        /// Continents from the seed
        Generated = "generated",
        /// Nothing but sea
        Ocean = "ocean",
    }
}

/// What a map shows in one base cell.
#[derive(Clone, Copy)]
pub(crate) struct InsetCell {
    /// The fraction of the cell's area that the map shows above the sea, lakes included.
    pub land_fraction: f64,
    /// Whether the cell is to be above the sea.
    pub is_land: bool,
    pub is_lake: bool,
    /// The height in metres, or `None` if it is to be generated.
    pub height_m: Option<f64>,
    /// The rain in a year, or `None` if the weather decides it.
    pub rain_mm: Option<f64>,
}

/// For each base cell, what a map shows there, or `None` if the map does not cover it.
pub(crate) struct Inset(pub Vec<Option<InsetCell>>);

impl Inset {
    /// Reads a map at `samples` points in each cell. `read` takes a position on the map, and returns whether that is land
    /// and any height there. A cell is land if most of it is, or if it holds the most of an island that would be lost.
    pub fn sample(
        placement: Placement,
        graph: &LevelGraph,
        samples: u32,
        read: impl Fn(DVec2) -> (bool, Option<f64>) + Sync,
    ) -> Self {
        let spiral = Vec::from_iter((0..samples).map(f64::from).map(|k| {
            let (sin, cos) = libm::sincos(k * GOLDEN_ANGLE_RAD);
            let radius = CELL_RADIUS * ((k + 0.5) / f64::from(samples)).sqrt();
            DVec2::new(cos, sin) * radius * graph.level.spacing_rad()
        }));
        let map = placement.projection();
        let mut inset = Self(graph.map_cells(|cell| {
            let centre = Some(graph.centres[cell]).filter(|&centre| map.covers(centre))?;
            let north = north_at(centre);
            let east = exact::cross(north, centre);
            // For the sea and then the land: the number of samples, and the sum of their heights.
            let mut sides = [(0.0, Some(0.0)); 2];
            for offset in &spiral {
                let point = exact::normalize(centre + east * offset.x + north * offset.y);
                let (is_land, height_m) =
                    read(map.position_of(point).clamp(DVec2::ZERO, DVec2::ONE));
                let (count, sum_m) = &mut sides[usize::from(is_land)];
                *count += 1.0;
                *sum_m = sum_m.zip(height_m).map(|(sum_m, height_m)| sum_m + height_m);
            }
            let land_fraction = sides[1].0 / f64::from(samples);
            let is_land = land_fraction >= 0.5;
            let (count, sum_m) = sides[usize::from(is_land)];
            let height_m = sum_m.map(|sum_m| sum_m / count);
            Some(InsetCell { land_fraction, is_land, is_lake: false, height_m, rain_mm: None })
        }));
        inset.keep_small_islands(graph);
        inset
    }

    fn keep_small_islands(&mut self, graph: &LevelGraph) {
        let fraction = |cell: usize| self.0[cell].map_or(0.0, |cell| cell.land_fraction);
        let kept = graph.groups(|cell| fraction(cell) > 0.0).into_iter().filter_map(|island| {
            let fullest = *island.iter().max_by(|&&a, &&b| fraction(a).total_cmp(&fraction(b)))?;
            let cells: f64 = island.into_iter().map(fraction).sum();
            (cells >= MIN_ISLAND_CELLS).then_some(fullest)
        });
        for cell in Vec::from_iter(kept) {
            self.set_land(cell, true);
        }
    }

    /// Makes a covered cell land or sea. If that changes it, its height is generated.
    pub fn set_land(&mut self, cell: usize, is_land: bool) {
        if let Some(cell) = self.0[cell].as_mut().filter(|cell| cell.is_land != is_land) {
            *cell = InsetCell { is_land, is_lake: false, height_m: None, ..*cell };
        }
    }

    pub fn cell_count(&self) -> usize {
        self.0.iter().flatten().count()
    }

    /// How well the cells hold the map's land. `has_land` says whether the map has any, which sampling may have missed.
    pub fn resolution(&self, has_land: bool) -> Resolution {
        let land = |is_kept: bool| -> f64 {
            let cells = self.0.iter().flatten().filter(|cell| cell.is_land == is_kept);
            cells.map(|cell| cell.land_fraction).sum()
        };
        let kept = if has_land { land(true) / (land(true) + land(false)).max(1e-9) } else { 1.0 };
        Resolution { cells: self.cell_count(), kept, is_crowded: false }
    }
}
