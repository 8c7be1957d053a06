//! Builds highways along the cities' relative neighbourhood graph, and sea lanes between ports.

use std::collections::BTreeMap;

use rayon::prelude::*;
use rustc_hash::FxHashSet;

use super::base_map::{BaseMap, Reached, cell_id};
use super::cities::City;
use crate::grid::CellId;
use crate::people::RoadKind;
use crate::people::geometry::{Edge, apart, km};
use crate::people::local::{Router, Travel, relative_neighbours};
use crate::people::stored::{FeatureNumber, StoredRoute};
use crate::world::{Seed, Terrain};

/// Cities that are farther apart get a highway only if they would otherwise be disconnected.
const MAX_HIGHWAY_RAD: f64 = km(900.0);
/// A detour through any cell of a highway is at most this many times the straight line, plus the margin.
const MAX_DETOUR: f64 = 2.0;
const DETOUR_MARGIN_CELLS: f64 = 3.0;
/// The range of lengths, in cells, of an optional sea lane: one between ports that are already connected.
const SPARE_LANE_CELLS: std::ops::Range<usize> = 5..30;
/// The probability that an optional sea lane is built.
const SPARE_LANE_SHARE: f32 = 0.4;
const SPARE_LANE_SALT: u64 = 6;

/// A highway or a sea lane whose ends are still indices into the list of cities.
pub(super) struct CityLink {
    pub kind: RoadKind,
    pub ends: [usize; 2],
    pub cells: Vec<CellId>,
}

impl CityLink {
    pub fn between(self, numbers: &[FeatureNumber]) -> StoredRoute {
        StoredRoute { kind: self.kind, ends: self.ends.map(|end| numbers[end]), cells: self.cells }
    }
}

/// The edges between the successive cells of a path, in both directions.
pub(super) fn edges_along(path: &[CellId]) -> impl Iterator<Item = Edge> {
    path.windows(2)
        .flat_map(|step| [Edge::between(step[0], step[1]), Edge::between(step[1], step[0])])
}

/// A union-find structure that records which cities are connected.
struct CityGroups(Vec<usize>);

impl CityGroups {
    fn root(&mut self, mut city: usize) -> usize {
        while self.0[city] != city {
            self.0[city] = self.0[self.0[city]];
            city = self.0[city];
        }
        city
    }

    /// Connects two cities, and returns whether they were disconnected before.
    fn join(&mut self, ends: [usize; 2]) -> bool {
        let [a, b] = ends.map(|end| self.root(end));
        self.0[a] = b;
        a != b
    }
}

/// Joins the cities. Those after the first `generated` are imported, and bring their own links to one another.
pub(super) fn join(map: &BaseMap, cities: &[City], generated: usize, seed: Seed) -> Vec<CityLink> {
    let mut groups = CityGroups((0..cities.len()).map(|city| city.min(generated)).collect());
    let mut links = highways(map, cities, generated, seed, &mut groups);
    links.extend(lanes(map, cities, seed, &mut groups));
    links.retain(|link| link.ends.iter().any(|&end| end < generated));
    links
}

fn highways(
    map: &BaseMap,
    cities: &[City],
    generated: usize,
    seed: Seed,
    groups: &mut CityGroups,
) -> Vec<CityLink> {
    let points: Vec<_> = cities.iter().map(|city| map.point(city.cell)).collect();
    let landmass = |city: usize| map.landmass_of[cities[city].cell];
    let neighbours_of = |city: usize| {
        let is_in_reach = |&other: &usize| {
            landmass(other) == landmass(city)
                && apart(points[city], points[other]) < MAX_HIGHWAY_RAD
        };
        let others: Vec<usize> = (0..cities.len()).filter(is_in_reach).collect();
        let near: Vec<_> = others.iter().map(|&other| points[other]).collect();
        let found = relative_neighbours(points[city], &near, MAX_HIGHWAY_RAD);
        found.into_iter().map(|k| [city, others[k]]).filter(|[a, b]| a < b).collect::<Vec<_>>()
    };
    let mut pairs: Vec<[usize; 2]> =
        (0..generated).into_par_iter().flat_map_iter(neighbours_of).collect();
    let length = |[a, b]: [usize; 2]| apart(points[a], points[b]);
    pairs.sort_by(|&a, &b| length(a).total_cmp(&length(b)));

    let (mut links, mut paved) = (Vec::new(), FxHashSet::<Edge>::default());
    let mut build = |ends: [usize; 2], detour: f64, links: &mut Vec<CityLink>| {
        let [from, to] = ends.map(|end| cell_id(cities[end].cell));
        let reach = detour * length(ends) + DETOUR_MARGIN_CELLS * map.graph.level.spacing_rad();
        let land_at = |cell: CellId| {
            let land = map.lands[cell.index() as usize];
            let via = apart(land.point, points[ends[0]]) + apart(land.point, points[ends[1]]);
            (!map.is_sea(cell.index() as usize) && via < reach).then_some(land)
        };
        let router = Router { travel: Travel::Land, seed };
        let Some(cells) = router.route(from, to, land_at, |edge| paved.contains(&edge)) else {
            return false;
        };
        paved.extend(edges_along(&cells));
        links.push(CityLink { kind: RoadKind::Highway, ends, cells });
        true
    };
    for ends in pairs {
        if build(ends, MAX_DETOUR, &mut links) {
            groups.join(ends);
        }
    }
    // Groups that are still disconnected are joined at their nearest cities, however long the detour.
    let city_cells: Vec<usize> = cities.iter().map(|city| city.cell).collect();
    let over_land = map.spread(&city_cells, |_, _, _, next| (!map.is_sea(next)).then_some(1.0));
    for (ends, _) in touching_seeds(map, &over_land) {
        let has_other_way =
            ends.iter().all(|&end| cities[end].is_port(map)) && length(ends) > MAX_HIGHWAY_RAD;
        if !has_other_way && groups.join(ends) {
            build(ends, f64::MAX.sqrt(), &mut links);
        }
    }
    links
}

/// The pairs of seeds whose regions touch, cheapest first, each with the two cells where their best path crosses.
fn touching_seeds(map: &BaseMap, reached: &[Option<Reached>]) -> Vec<([usize; 2], [usize; 2])> {
    let mut best: BTreeMap<[usize; 2], (f32, [usize; 2])> = BTreeMap::new();
    for cell in map.cells() {
        for other in map.graph.neighbours(cell) {
            if let (Some(near), Some(far)) = (reached[cell], reached[other])
                && near.seed < far.seed
            {
                let path = (near.cost + far.cost, [cell, other]);
                let known = best.entry([near.seed as usize, far.seed as usize]).or_insert(path);
                if path.0 < known.0 {
                    *known = path;
                }
            }
        }
    }
    let mut touching_seeds: Vec<_> = best.into_iter().collect();
    touching_seeds.sort_by(|(_, (a, _)), (_, (b, _))| a.total_cmp(b));
    touching_seeds.into_iter().map(|(ends, (_, cells))| (ends, cells)).collect()
}

fn lanes(map: &BaseMap, cities: &[City], seed: Seed, groups: &mut CityGroups) -> Vec<CityLink> {
    let ports: Vec<usize> = (0..cities.len()).filter(|&city| cities[city].is_port(map)).collect();
    let city_cells: Vec<usize> = ports.iter().map(|&port| cities[port].cell).collect();
    // A step over open sea costs 1. Shores and ice cost more.
    let cost = |cell: usize| {
        let land = &map.lands[cell];
        1.0 + 0.25 * f32::from(6 - land.sea_sides)
            + if land.terrain == Terrain::SeaIce { 6.0 } else { 0.0 }
    };
    let reached = map.spread(&city_cells, |_, _, _, next| map.is_sea(next).then(|| cost(next)));
    let mut wanted = |(ends, meeting): ([usize; 2], [usize; 2])| {
        let ends = ends.map(|end| ports[end]);
        let path_to_port = |cell: usize| {
            std::iter::successors(Some(cell), |&cell| {
                Some(reached[cell]?.from as usize).filter(|&from| from != cell)
            })
        };
        let length_cells = path_to_port(meeting[0]).count() + path_to_port(meeting[1]).count();
        let is_spare = SPARE_LANE_CELLS.contains(&length_cells)
            && seed.mix(meeting[0] as u64).mix(SPARE_LANE_SALT).unit() < SPARE_LANE_SHARE;
        (length_cells >= 3 && (groups.join(ends) || is_spare)).then_some(ends)
    };
    let pairs = Vec::from_iter(touching_seeds(map, &reached).into_iter().filter_map(&mut wanted));
    // The search's path follows the lattice directions, so route each lane again near the straight line.
    let lane = |ends: [usize; 2]| {
        let [from, to] = ends.map(|end| cell_id(cities[end].cell));
        let land_at = |cell: CellId| {
            (map.is_sea(cell.index() as usize) || [from, to].contains(&cell))
                .then(|| map.lands[cell.index() as usize])
        };
        let cells = Router { travel: Travel::Sea, seed }.route(from, to, land_at, |_| false)?;
        Some(CityLink { kind: RoadKind::Lane, ends, cells })
    };
    pairs.into_par_iter().filter_map(lane).collect()
}
