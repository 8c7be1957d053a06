//! Finds dry land for an imported map's towns.
//!
//! The greatest town of each base cell is stored there, as a generated city is. The lesser ones that share the cell are
//! stored in nearby cells of the towns' level.

use std::cmp::Reverse;

use rustc_hash::FxHashSet;

use crate::grid::{CellId, Level};
use crate::people::generate::base_map::{BaseMap, cell_id};
use crate::people::generate::drafts::Drafts;
use crate::people::imported::{ImportedPeople, ImportedTown};
use crate::people::land::Land;
use crate::people::local::PeopledWorld;
use crate::people::names::Draft;
use crate::people::stored::FeatureNumber;
use crate::people::{Feature, PlaceId, PlaceKind, Preference, Rank, Site, TOWN_LEVEL};

/// How many rings of cells are searched for dry land that no other town has taken.
const MAX_RINGS: usize = 12;
/// A port moves to the coast if that is at most this many base cells farther away.
const PORT_DETOUR_CELLS: f64 = 1.0;

pub(super) struct TownSites {
    /// For each town, the dry base cell that it stands in, if there is one nearby.
    pub cells: Vec<Option<usize>>,
    /// For each town, whether it is the greatest in its cell.
    is_greatest: Vec<bool>,
    /// The towns' indices, capitals first and then by population.
    order: Vec<usize>,
}

/// The cell with the least `cost`, in the first three rings around `middle` that have any. A cell with no cost is unfit.
fn best_near(middle: CellId, cost: impl Fn(CellId) -> Option<f64>) -> Option<CellId> {
    let rings = middle
        .rings()
        .take(MAX_RINGS)
        .map(|ring| Vec::from_iter(ring.into_iter().filter_map(|cell| Some((cost(cell)?, cell)))));
    let fit = rings.skip_while(Vec::is_empty).take(3).flatten();
    fit.min_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, cell)| cell)
}

fn feature(town: &ImportedTown, id: PlaceId, land: &Land) -> Feature {
    let kind = match town.population {
        _ if town.is_capital => PlaceKind::Capital,
        8000.. => PlaceKind::City,
        800.. => PlaceKind::Town,
        _ => PlaceKind::Village,
    };
    let preference =
        if town.is_port && land.sea_sides > 0 { Preference::Harbour } else { Preference::Water };
    Feature {
        kind,
        name: town.name.clone(),
        population: Some(town.population).filter(|&people| people > 0),
        ..Feature::new(id, Site::Settled(id.cell(), preference), Rank::Great)
    }
}

impl TownSites {
    /// Chooses each town's base cell. A capital always gets a cell of its own, which its realm then holds.
    pub fn choose(map: &BaseMap, imported: &ImportedPeople) -> Self {
        let towns = &imported.towns;
        let mut order = Vec::from_iter(0..towns.len());
        order.sort_by_key(|&town| Reverse((towns[town].is_capital, towns[town].population)));
        let (mut cells, mut is_greatest) = (vec![None; towns.len()], vec![false; towns.len()]);
        let mut is_taken = vec![false; map.lands.len()];
        for &index in &order {
            let town = &towns[index];
            let cost = |cell: CellId| {
                let (cell, land) = (cell.index() as usize, &map.lands[cell.index() as usize]);
                let is_fit =
                    map.is_imported[cell] && !land.is_wet() && !(town.is_capital && is_taken[cell]);
                let detour =
                    if town.is_port && land.wet_sides == 0 { PORT_DETOUR_CELLS } else { 0.0 };
                is_fit.then(|| land.point.distance(town.point) / Level::BASE.spacing_rad() + detour)
            };
            cells[index] = best_near(CellId::holding(town.point, Level::BASE), cost)
                .map(|cell| cell.index() as usize);
            is_greatest[index] =
                cells[index].is_some_and(|cell| !std::mem::replace(&mut is_taken[cell], true));
        }
        Self { cells, is_greatest, order }
    }

    /// The greatest town of each base cell, with that cell.
    pub fn greatest(&self) -> impl Iterator<Item = (usize, usize)> {
        let greatest = self.order.iter().filter(|&&town| self.is_greatest[town]);
        greatest.filter_map(|&town| Some((town, self.cells[town]?)))
    }

    /// Adds the [greatest](Self::greatest) towns, records their ids, and returns their numbers.
    pub fn add_greatest(
        &self,
        map: &BaseMap,
        imported: &ImportedPeople,
        drafts: &mut Drafts,
        ids: &mut [Option<PlaceId>],
    ) -> Vec<FeatureNumber> {
        let add = |(town, cell): (usize, usize)| {
            let id = *ids[town].insert(PlaceId::new(PlaceKind::City, cell_id(cell)));
            drafts.add(Draft::new(feature(&imported.towns[town], id, &map.lands[cell])))
        };
        self.greatest().map(add).collect()
    }

    /// Adds the towns that share a base cell with a greater one, and records their ids. `people` has the greater ones.
    pub fn add_lesser(
        &self,
        people: &PeopledWorld,
        imported: &ImportedPeople,
        drafts: &mut Drafts,
        ids: &mut [Option<PlaceId>],
    ) {
        let mut taken = FxHashSet::default();
        for &index in self.order.iter().filter(|&&town| !self.is_greatest[town]) {
            let (town, Some(base_cell)) = (&imported.towns[index], self.cells[index]) else {
                continue;
            };
            let greatest_in = |cell: CellId| {
                let city =
                    people.feature(PlaceId::new(PlaceKind::City, cell.at_level(Level::BASE)))?;
                Some(people.settled(city.site, TOWN_LEVEL))
            };
            let realm = people.stored.realm_of[base_cell];
            let cost = |cell: CellId| {
                let land = people.lands.at(cell);
                let is_free =
                    !land.is_wet() && !taken.contains(&cell) && greatest_in(cell) != Some(cell);
                // Ground that is almost all shore may be under water on finer levels.
                let detour =
                    2.0 * f64::from(land.wet_sides > 3) + f64::from(people.realm_at(cell) != realm);
                is_free.then(|| land.point.distance(town.point) / TOWN_LEVEL.spacing_rad() + detour)
            };
            let start = [town.point, cell_id(base_cell).point()]
                .map(|point| CellId::holding(point, TOWN_LEVEL));
            let Some(cell) = start.into_iter().find_map(|start| best_near(start, cost)) else {
                continue;
            };
            taken.insert(cell);
            let id = PlaceId::new(PlaceKind::Town, cell);
            let number = drafts.add(Draft::new(feature(town, id, &people.lands.at(cell))));
            ids[index] = (number > 0).then_some(id);
        }
    }
}
