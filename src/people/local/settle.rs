//! Refines a place's position level by level, to the best finer cell that lies inside all its coarser cells.

use glam::DVec3;

use super::{PeopledWorld, VILLAGE_LEVEL};
use crate::grid::{Around, CellId, Level, exact};
use crate::people::feature::{Preference, Site};
use crate::people::geometry::{Edge, apart, coarser, finer};
use crate::people::land::Land;
use crate::world::{Crossing, Terrain};

/// If every candidate cell is water, a place moves to the nearest dry cell within this many rings.
const MAX_RINGS_TO_LAND: usize = 6;
/// Bridges are fixed on level 11, so on finer levels a place stays on its bank of a stream with this flow.
pub(super) const BARRIER_M3S: f32 = 5.0;

/// A cell as the intersection of half-spaces, one for each side.
pub(super) struct CellBounds {
    centre: DVec3,
    /// For each side, its outward unit normal and its distance from the centre.
    sides: Around<(DVec3, f64)>,
}

impl CellBounds {
    fn of(cell: CellId) -> Self {
        let centre = cell.point();
        let side = |other: CellId| {
            let outward = other.point() - centre;
            (exact::normalize(outward), exact::dot(exact::normalize(outward), outward) / 2.0)
        };
        Self { centre, sides: cell.neighbours().map(side) }
    }

    /// Whether a point is at least `margin` radians inside the cell.
    fn holds(&self, point: DVec3, margin: f64) -> bool {
        self.sides
            .iter()
            .all(|&(outward, reach)| exact::dot(point - self.centre, outward) < reach - margin)
    }
}

/// The water that a place in some cell could stand beside after further refinement.
#[derive(Clone, Copy, Default)]
struct Waterside {
    /// The river's size, as log2(1 + flow / smallest flow). It is reduced for a river outside the cell.
    river: f32,
    sea: bool,
}

/// How well a cell suits a place with some preference. Higher is better. For scale, a doubling of the river is
/// worth about one unit of steepness, and to a harbour the sea is worth more than any river.
fn suitability(preference: Preference, land: &Land, water: Waterside) -> f32 {
    let flooding = if land.terrain == Terrain::Marsh { 0.8 } else { 0.0 };
    // A spit or a hummock may be under water on the next level.
    let flooding = flooding + 4.0 * f32::from(land.wet_sides.saturating_sub(2));
    let habitability = 0.55 * water.river.min(12.0)
        - 0.5 * land.steepness.min(6.0)
        - if land.is_frozen() { 2.0 } else { 0.0 };
    let score = match preference {
        Preference::Water => {
            habitability + if land.wet_sides > 0 { 0.8 } else { 0.0 }
                - 0.3 * land.prominence.clamp(-1.0, 1.0)
        }
        Preference::Harbour => {
            habitability
                + if water.sea { 7.0 } else { 0.0 }
                + 0.8 * f32::from(land.sea_sides.min(2))
        }
        Preference::Knoll => 2.0 * land.prominence - 0.3 * land.steepness,
        Preference::Summit => return land.height_m,
        Preference::Cliff => land.steepness.min(6.0),
        Preference::Roadside => 0.0,
    };
    score - flooding
}

impl PeopledWorld {
    /// The cell that contains a site, on any level. It refines the position only as far as it must.
    pub fn cell_of(&self, site: Site, level: Level) -> CellId {
        let first = site.first_cell().level();
        if let Site::Fixed(cell) = site {
            return cell.at_level(level);
        }
        let is_settled =
            matches!(site, Site::Settled(..)) && level >= first && level != coarser(Level::MAX);
        if is_settled {
            return self.settled(site, level);
        }
        // Refine until the site can no longer move across a border of `level`.
        let mut refined = self.settled(site, level.max(first));
        while refined.level() < Level::MAX
            && !CellBounds::of(refined.at_level(level))
                .holds(refined.point(), site.reach(refined.level()))
        {
            refined = self.settled(site, finer(refined.level()));
        }
        refined.at_level(level)
    }

    /// The cell where a site's roads end, on the site's first level or a finer one.
    pub fn settled(&self, site: Site, level: Level) -> CellId {
        match site {
            Site::Fixed(cell) => cell.at_level(level),
            Site::OnRiver(edge) => self.river_edge(edge, level).cell,
            Site::Settled(cell, _) if level <= cell.level() => cell,
            Site::Settled(_, preference) => {
                *self.settled.get_or_make((site, level), || self.settle(site, preference, level))
            }
        }
    }

    /// The part of `edge` that its river crosses on `level`, which must not be coarser than the edge's level.
    pub fn river_edge(&self, mut edge: Edge, level: Level) -> Edge {
        while edge.cell.level() < level {
            let [near, far] = edge.halves();
            edge = if self.lands.flow_m3s(far).abs() > self.lands.flow_m3s(near).abs() {
                far
            } else {
                near
            };
        }
        edge
    }

    /// Chooses a site's cell on `level`: the parent's middle cell or one of the six around it. Those six straddle
    /// the parent's border, so one qualifies only if part of it is inside all the coarser cells. Water counts
    /// only there.
    fn settle(&self, site: Site, preference: Preference, level: Level) -> CellId {
        let coarser_cells: Vec<CellId> = (site.first_cell().level().get()..level.get())
            .map(|coarse| self.settled(site, Level::clamped(coarse)))
            .collect();
        let bounds_of =
            |&cell: &CellId| self.cell_bounds.get_or_make(cell, || CellBounds::of(cell));
        let bounds = Vec::from_iter(coarser_cells.iter().map(bounds_of));
        let is_inside = |point: DVec3| {
            bounds.iter().all(|bounds| bounds.holds(point, 0.02 * level.spacing_rad()))
        };
        let parent = coarser_cells[coarser_cells.len() - 1];
        let (middle, realm) = (parent.at_level(level), self.realm_at(parent));
        let min_m3s = Crossing::min_river_m3s(level.clamp(Level::clamped(10), Level::clamped(14)));
        // A port that is no longer on the shore moves towards the last sea cell that it was beside.
        let sea_beside = |&cell: &CellId| {
            let land = self.lands.around(cell)(cell);
            Edge::all_from(cell)
                .find(|edge| land.is_sea_at(edge.side.into()))
                .map(|edge| edge.other().point())
        };
        let last_sea = coarser_cells
            .iter()
            .rev()
            .filter(|_| preference == Preference::Harbour)
            .find_map(sea_beside);
        let land_at = self.lands.around(middle);
        let score = |(cell, flow_m3s): (CellId, f32)| {
            let land = Some(land_at(cell)).filter(|land| !land.is_wet())?;
            // Fractions run from this cell's centre (0), over its border (0.5), to the neighbour's centre (1).
            let (mut water, mut has_room) = (Waterside::default(), false);
            for (side, other) in cell.neighbours().into_iter().enumerate() {
                let (other, fraction) = (other.point(), f64::from(land.water_at[side]) / 256.0);
                let is_inside_at =
                    |fraction: f64| is_inside(land.point + (other - land.point) * fraction);
                has_room |= is_inside_at(0.25);
                if fraction > 0.0 && is_inside_at(fraction.min(0.45)) {
                    let size = libm::log2f(1.0 + land.flows_m3s[side].abs() / min_m3s);
                    water.river = water.river.max(size * if fraction < 0.5 { 1.0 } else { 0.55 });
                    water.sea |= land.is_sea_at(side);
                }
            }
            // On the finest level the cell's centre is final, so it must itself be inside the coarser cells.
            let is_on_border = level == Level::MAX
                && !bounds
                    .iter()
                    .rev()
                    .skip(1)
                    .all(|bounds| bounds.holds(land.point, 1e-3 * level.spacing_rad()));
            let changes_bank = flow_m3s.abs() >= BARRIER_M3S && level > VILLAGE_LEVEL;
            let strays =
                preference != Preference::Summit && (changes_bank || self.realm_at(cell) != realm);
            let noise = match preference {
                Preference::Roadside => f32::from(cell == middle),
                _ => 0.35 * self.ground_seed().mix(cell.to_bits()).unit(),
            };
            let inland = last_sea.map_or(0.0, |sea| {
                2.0 * (apart(sea, land.point) - apart(sea, bounds[bounds.len() - 1].centre))
                    / level.spacing_rad()
            });
            // Changing bank or realm is a last resort, and a final centre on a border is worse still.
            let penalty = 30.0 * f32::from(strays) + 1e4 * f32::from(is_on_border) + inland as f32;
            has_room.then(|| (cell, suitability(preference, &land, water) + noise - penalty))
        };
        let sides = middle.neighbours().into_iter().zip(land_at(middle).flows_m3s);
        let best = [(middle, 0.0)]
            .into_iter()
            .chain(sides)
            .filter_map(score)
            .max_by(|(_, a), (_, b)| a.total_cmp(b));
        let nearest_land = || {
            let driest = |ring: Vec<CellId>| {
                let dry = ring
                    .into_iter()
                    .map(|cell| (cell, self.lands.at(cell)))
                    .filter(|(_, land)| !land.is_wet());
                dry.min_by_key(|(_, land)| land.wet_sides).map(|(cell, _)| cell)
            };
            middle.rings().take(MAX_RINGS_TO_LAND + 1).find_map(driest)
        };
        best.map(|(cell, _)| cell).or_else(nearest_land).unwrap_or(middle)
    }
}
