//! Downsampling to the levels coarser than the base: each cell takes an area-weighted vote of its base cells.
//!
//! Cells are ranked by their fraction of land, and just enough stay land to keep the planet's land percentage.
//! A plain majority would drown all twelve cells of level 0.

use glam::DVec3;

use super::base_level::{BaseCell, BaseLevel};
use crate::grid::{CellId, Level, nearest_of};
use crate::world::base::{Climate, area_ranks};
use crate::world::refine::biome;
use crate::world::refine::climate::ClimateLanes;
use crate::world::refine::lanes::splat;
use crate::world::{Ground, Koppen, Terrain};

/// The weight of a vote for mountains. Ranges are narrow, and would vanish from coarse levels at a weight of 1.
const MOUNTAIN_VOTE: f64 = 1.6;

/// The area, means and terrain votes of the land, or of the water, in one coarse cell.
#[derive(Clone, Copy, Default)]
struct AreaSummary {
    area: f64,
    height_m: f64,
    lake_m: f64,
    climate: Climate,
    votes: [f32; Terrain::ALL.len()],
}

impl AreaSummary {
    fn add(&mut self, area: f64, base_cell: &BaseCell, climate: &Climate, terrain: Terrain) {
        self.area += area;
        let weight = area / self.area;
        self.height_m += (base_cell.height_m - self.height_m) * weight;
        self.lake_m = self.lake_m.max(base_cell.lake_m);
        self.climate = self.climate.blend(climate, weight);
        let vote = if matches!(terrain, Terrain::Mountains | Terrain::SnowyPeaks) {
            MOUNTAIN_VOTE
        } else {
            1.0
        };
        self.votes[terrain as usize] += (area * vote) as f32;
    }

    /// Returns the summary as ground, with the plate and basin of the base cell at the centre, `middle`.
    fn ground(&self, middle: &BaseCell, base: &dyn BaseLevel) -> Ground {
        let votes = |terrain: Terrain| self.votes[terrain as usize];
        let winner = Terrain::ALL
            .iter()
            .copied()
            .fold(Terrain::Water, |a, b| if votes(b) > votes(a) { b } else { a });
        let by_depth = winner.is_water()
            && !matches!(winner, Terrain::Water | Terrain::SeaIce | Terrain::Lake);
        let sea = Terrain::in_lane(biome::seas(splat(-self.height_m as f32)), 0);
        let lake_m = if self.height_m < 0.0 { 0.0 } else { self.lake_m };
        Ground {
            terrain: if by_depth { sea } else { winner },
            elevation_m: self.height_m,
            surface_m: if lake_m > 0.0 { lake_m } else { self.height_m.max(0.0) },
            temperature_c: self.climate.mean_c(),
            rain_mm: self.climate.rain_mm(),
            koppen: Koppen::in_lane(base.classes(&ClimateLanes::splat(&self.climate)), 0),
            basin: middle.basin,
            plate: middle.plate,
        }
    }
}

/// Returns the ground of every cell of a coarse level by dense index, given the base level's terrains.
/// No worker threads are used, because this runs under a lock that they may be waiting for.
pub(super) fn summarise(base: &dyn BaseLevel, terrains: &[Terrain], level: Level) -> Vec<Ground> {
    let middle = |cell: CellId| base.cell(cell.at_level(Level::BASE));
    let centres: Vec<DVec3> = level.cells().map(|cell| middle(cell).point).collect();
    let centre = |cell: CellId| centres[cell.index() as usize];
    let mut summaries = vec![[AreaSummary::default(); 2]; level.cell_count() as usize];
    let mut nearest_cells: Vec<CellId> = Vec::new();
    for (cell, terrain) in Level::BASE.cells().zip(terrains) {
        let base_cell = &base.cell(cell);
        let around = cell
            .lattice_pos()
            .coarse_triangle(Level::BASE.get() - level.get())
            .map(|pos| pos.cell(level));
        nearest_cells.clear();
        nearest_cells.extend(nearest_of(base_cell.point, around.map(|cell| (cell, centre(cell)))));
        nearest_cells.dedup();
        let climate = base_cell.climate.at_height(base_cell.ground_or_lake_m());
        let terrain = terrain.shown_at(level);
        for nearest in &nearest_cells {
            let summary = &mut summaries[nearest.index() as usize][usize::from(terrain.is_water())];
            summary.add(base_cell.area / nearest_cells.len() as f64, base_cell, &climate, terrain);
        }
    }

    let areas: Vec<f64> = level.cells().map(|cell| cell.area_among(centre)).collect();
    let land_fractions: Vec<f64> =
        summaries.iter().map(|[land, water]| land.area / (land.area + water.area)).collect();
    let water_area: f64 = summaries.iter().map(|[_, water]| water.area).sum();
    let water_fraction = water_area / areas.iter().sum::<f64>();
    let ranks = area_ranks(&land_fractions, &areas);
    let ground = |(([land, water], rank), cell): ((&[AreaSummary; 2], f64), CellId)| {
        let dry = water.area == 0.0 || (land.area > 0.0 && rank > water_fraction);
        if dry { land } else { water }.ground(&middle(cell), base)
    };
    summaries.iter().zip(ranks).zip(level.cells()).map(ground).collect()
}

impl Terrain {
    /// Returns the simpler terrain that stands for this one on a coarse level.
    fn shown_at(self, level: Level) -> Self {
        match (level.get(), self) {
            (5.., _) => self,
            _ if self.is_water() => Self::Water,
            (..=2, _) => Self::Land,
            (
                _,
                Self::Grassland
                | Self::Steppe
                | Self::Savanna
                | Self::Marsh
                | Self::Hills
                | Self::Scrub
                | Self::Beach,
            ) => Self::Plains,
            (_, Self::Rainforest | Self::Taiga | Self::Woods) => Self::Forest,
            (_, Self::SnowyPeaks | Self::Rock) => Self::Mountains,
            (_, Self::IceCap | Self::Snow) => Self::Tundra,
            _ => self,
        }
    }
}
