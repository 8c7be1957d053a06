//! The levels above the base: each cell sums up the base cells that it covers.
//!
//! Cells are ranked by their share of land and as many stay land as keeps the planet's own share.
//! A plain majority would drown all twelve cells of level 0.

use super::base::{Base, area_ranks};
use super::climate::Climate;
use super::{BASE_LEVEL, Ground, Terrain};
use crate::grid::{CellId, Level, nearest_of};

/// Ranges are narrow, and would vanish from coarse levels if their vote counted no more than others.
const MOUNTAIN_VOTE: f64 = 1.6;

/// The land, or the water, of one coarse cell.
#[derive(Clone, Copy, Default)]
struct Tally {
    area: f64,
    height_m: f64,
    climate: Climate,
    votes: [f32; Terrain::ALL.len()],
}

impl Tally {
    fn add(&mut self, area: f64, height_m: f64, climate: &Climate, terrain: Terrain) {
        self.area += area;
        let share = area / self.area;
        self.height_m += (height_m - self.height_m) * share;
        self.climate = self.climate.blend(climate, share);
        let vote = if matches!(terrain, Terrain::Mountains | Terrain::SnowyPeaks) {
            MOUNTAIN_VOTE
        } else {
            1.0
        };
        self.votes[terrain as usize] += (area * vote) as f32;
    }

    fn ground(&self) -> Ground {
        let votes = |terrain: Terrain| self.votes[terrain as usize];
        let winner = Terrain::ALL
            .into_iter()
            .fold(Terrain::Water, |a, b| if votes(b) > votes(a) { b } else { a });
        let by_depth = winner.is_water() && !matches!(winner, Terrain::Water | Terrain::SeaIce);
        Ground::new(
            if by_depth { Terrain::of_depth(-self.height_m) } else { winner },
            self.height_m,
            &self.climate,
        )
    }
}

/// The ground of every cell of a level coarser than the base, by dense index.
///
/// It uses no worker threads: it runs under a lock that they may be waiting for.
pub(super) fn summarise(base: &Base, level: Level) -> Vec<Ground> {
    let centre = |cell: CellId| base.nodes[cell.at_level(BASE_LEVEL).index() as usize].point;
    let mut tallies = vec![[Tally::default(); 2]; level.cell_count() as usize];
    for ((cell, node), area) in BASE_LEVEL.cells().zip(&base.nodes).zip(&base.areas) {
        let around = cell
            .site()
            .coarse_triangle(BASE_LEVEL.get() - level.get())
            .map(|site| site.cell(level));
        let mut owners: Vec<CellId> =
            nearest_of(node.point, around.map(|cell| (cell, centre(cell)))).collect();
        owners.dedup();
        let climate = node.climate.at_height(node.height_m);
        let terrain = Terrain::of(node.height_m, node.roughness_m, &climate).shown_at(level);
        for owner in &owners {
            let tally = &mut tallies[owner.index() as usize][usize::from(terrain.is_water())];
            tally.add(area / owners.len() as f64, node.height_m, &climate, terrain);
        }
    }

    let areas: Vec<f64> = level.cells().map(|cell| cell.area_among(centre)).collect();
    let shares: Vec<f64> =
        tallies.iter().map(|[land, water]| land.area / (land.area + water.area)).collect();
    let water_area: f64 = tallies.iter().map(|[_, water]| water.area).sum();
    let water_share = water_area / areas.iter().sum::<f64>();
    let ranks = area_ranks(&shares, &areas);
    let ground = |([land, water], rank): (&[Tally; 2], f64)| {
        let dry = water.area == 0.0 || (land.area > 0.0 && rank > water_share);
        if dry { land.ground() } else { water.ground() }
    };
    tallies.iter().zip(ranks).map(ground).collect()
}
