//! Puts an export's states, towns, routes and names on the sphere.

use super::ground::LaidGround;
use super::map::{AzgaarMap, Landmark, Town, TownRoute};
use crate::people::imported::{ImportedName, ImportedPeople, ImportedRoute, ImportedTown};

pub(super) fn imported(map: &AzgaarMap, ground: &LaidGround) -> ImportedPeople {
    // Water belongs to no state, so a lake, or a coast that has moved, takes the state of the land beside it.
    let state_at = |cell: usize| {
        let cell = &map.cells[cell];
        let around = cell.neighbours.iter().map(|&other| &map.cells[other as usize]);
        [cell].into_iter().chain(around).find(|cell| cell.height_m().is_some())?.state
    };
    let town = |town: &Town| ImportedTown {
        name: town.named.name.clone(),
        point: ground.projection.point_at(town.position / map.size),
        population: town.population,
        realm: town.state,
        is_capital: town.is_capital,
        is_port: town.is_port,
    };
    let route = |route: &TownRoute| ImportedRoute {
        kind: route.kind,
        ends: route.ends,
        course: route.cells.iter().map(|&cell| ground.points[cell]).collect(),
    };
    let name = |landmark: &Landmark| ImportedName {
        kind: landmark.kind,
        name: landmark.named.name.clone(),
        cells: ground.cells_of(landmark),
    };
    ImportedPeople {
        is_covered: ground.sources.iter().map(Option::is_some).collect(),
        realm_of: ground.sources.iter().map(|&source| state_at(source?)).collect(),
        realms: map.states.iter().map(|state| state.name.clone()).collect(),
        towns: map.towns.iter().map(town).collect(),
        routes: map.routes.iter().map(route).collect(),
        names: map.landmarks.iter().map(name).collect(),
    }
}
