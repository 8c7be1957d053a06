//! A* routing over land or sea, and the relative neighbourhood graph that decides which places roads join.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use glam::DVec3;
use rustc_hash::FxHashMap;

use crate::grid::{CellId, exact};
use crate::people::geometry::{Edge, apart};
use crate::people::land::{Land, hard_rise_m, is_sea};
use crate::world::{Crossing, Seed, Terrain};

/// The cost of a steep climb, scaled by the square of the gradient. A step over open, level ground costs 1.
const CLIMB_COST: f32 = 2.2;
/// The cost of a cell for each unit of its steepness, in any direction.
const HILLSIDE_COST: f32 = 0.16;
/// The cost of crossing the smallest river that a level shows. Each doubling of the flow adds about as much.
const BRIDGE_COST: f32 = 1.25;
/// The cost of each side of a cell that is not of the route's medium: water on land, or land at sea.
const SHORE_COST: f32 = 0.3;
/// The largest random cost of a step, on land and at sea. Without it, routes would follow the lattice.
const NOISE_COSTS: [f32; 2] = [0.9, 0.05];
/// The cost of a step for each cell's width between it and the straight line.
const STRAY_COST: f32 = 0.02;
/// The cost of a water cell on a land route, or of a land cell on a sea route.
const PORTAGE_COST: f32 = 30.0;
/// The cost of a cell of a river that is wider than one cell.
const CHANNEL_COST: f32 = 7.0;
/// The factor on the cost of a step along an existing road.
const PAVED_SHARE: f32 = 0.5;
/// The A* heuristic's cost for each remaining step.
const HEURISTIC_COST: f32 = 0.85;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Travel {
    Land,
    Sea,
}

impl Travel {
    /// Whether a cell is dry, for travel by land, or sea, for travel by sea.
    pub fn suits(self, land: &Land) -> bool {
        match self {
            Self::Land => !land.is_wet(),
            Self::Sea => is_sea(land.terrain),
        }
    }

    /// The cost of a cell's terrain, which is added to the cost of the step into it.
    pub(super) fn toll(self, land: &Land) -> f32 {
        match (self, land.terrain) {
            (Self::Land, Terrain::River) => CHANNEL_COST,
            _ if !self.suits(land) => PORTAGE_COST,
            (Self::Sea, _) => SHORE_COST * f32::from(6 - land.sea_sides),
            (Self::Land, terrain) => {
                let cover = match terrain {
                    _ if land.is_frozen() => 2.5,
                    _ if land.is_wooded() => 0.2,
                    Terrain::Marsh => 1.2,
                    Terrain::Rock => 0.8,
                    Terrain::Desert | Terrain::Beach => 0.3,
                    _ => 0.0,
                };
                cover
                    + SHORE_COST * f32::from(land.wet_sides)
                    + HILLSIDE_COST * land.steepness.min(6.0)
            }
        }
    }
}

#[derive(Clone, Copy)]
pub(crate) struct Router {
    pub travel: Travel,
    pub seed: Seed,
}

struct Visit {
    /// The index of the cell's land among those that the search has read, unless the path may not enter the cell.
    land: Option<u32>,
    cost: f32,
    from: CellId,
    is_done: bool,
}

impl Router {
    /// Finds a cheap path of cells by A*. `land_at` returns `None` for cells that the path may not enter.
    pub fn route(
        self,
        from: CellId,
        to: CellId,
        land_at: impl Fn(CellId) -> Option<Land>,
        is_paved: impl Fn(Edge) -> bool,
    ) -> Option<Vec<CellId>> {
        let (level, start, goal) = (from.level(), land_at(from)?, land_at(to)?.point);
        let cells_per_rad = 1.0 / level.spacing_rad();
        let (per_rise_m, per_river_m3s) =
            (1.0 / hard_rise_m(level), 1.0 / Crossing::min_river_m3s(level));
        // The normal of the straight line's plane, scaled so that a dot product gives cells off that line.
        let across = exact::cross(start.point, goal - start.point);
        let across = across * (cells_per_rad / exact::length(across).max(1e-12));
        let step_cost = |here: &Land, side: usize, next: CellId, there: &Land| {
            let mut cost = (apart(here.point, there.point) * cells_per_rad) as f32
                + self.travel.toll(there)
                + STRAY_COST * exact::dot(across, there.point).abs() as f32
                + NOISE_COSTS[self.travel as usize] * self.seed.mix(next.to_bits()).unit();
            if self.travel == Travel::Land {
                let (climb, river) =
                    ((there.height_m - here.height_m) * per_rise_m, here.flows_m3s[side].abs());
                cost += CLIMB_COST * climb * climb;
                if river > 0.0 {
                    cost += BRIDGE_COST * libm::log2f(1.0 + river * per_river_m3s);
                }
            }
            cost
        };

        let mut visits: FxHashMap<CellId, Visit> =
            FxHashMap::with_capacity_and_hasher(128, Default::default());
        let mut lands = vec![start];
        visits.insert(from, Visit { land: Some(0), cost: 0.0, from, is_done: false });
        // Non-negative floats sort in the same order as their bits.
        let mut open = BinaryHeap::from([Reverse((0_u32, from))]);
        while let Some(Reverse((_, cell))) = open.pop() {
            if cell == to {
                let back = |cell: &CellId| (*cell != from).then(|| visits[cell].from);
                let mut cells: Vec<CellId> = std::iter::successors(Some(to), back).collect();
                cells.reverse();
                return Some(cells);
            }
            let visit = visits.get_mut(&cell)?;
            if std::mem::replace(&mut visit.is_done, true) {
                continue;
            }
            let (here, so_far) = (lands[visit.land? as usize], visit.cost);
            for (side, next) in cell.neighbours().into_iter().enumerate() {
                let visit = visits.entry(next).or_insert_with(|| {
                    let land = land_at(next).map(|land| {
                        lands.push(land);
                        lands.len() as u32 - 1
                    });
                    Visit { land, cost: f32::MAX, from: cell, is_done: false }
                });
                let Some(land) = visit.land.filter(|_| !visit.is_done) else { continue };
                let there = &lands[land as usize];
                let factor = if is_paved(Edge::new(cell, side)) { PAVED_SHARE } else { 1.0 };
                let cost = so_far + factor * step_cost(&here, side, next, there);
                if cost < visit.cost {
                    let remaining =
                        HEURISTIC_COST * (apart(there.point, goal) * cells_per_rad) as f32;
                    (visit.cost, visit.from) = (cost, cell);
                    open.push(Reverse(((cost + remaining).to_bits(), next)));
                }
            }
        }
        None
    }
}

/// The indices of the neighbours of `origin` in the relative neighbourhood graph: the points within `reach` for
/// which no third point is nearer to both. Its edges never cross, and they connect all that `reach` can connect.
pub(crate) fn relative_neighbours(origin: DVec3, points: &[DVec3], reach: f64) -> Vec<usize> {
    let mut near: Vec<(f64, usize)> = (points.iter().enumerate())
        .map(|(k, &point)| (apart(origin, point), k))
        .filter(|&(distance, _)| distance > 0.0 && distance <= reach)
        .collect();
    near.sort_by(|(a, _), (b, _)| a.total_cmp(b));
    let is_clear = |&&(distance, k): &&(f64, usize)| {
        let mut nearer = near.iter().take_while(|other| other.0 < distance);
        !nearer.any(|&(_, other)| apart(points[other], points[k]) < distance)
    };
    near.iter().filter(is_clear).map(|&(_, k)| k).collect()
}
