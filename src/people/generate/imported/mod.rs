//! Makes the stored people of a planet that has an imported map. The rest of the planet is settled as usual.

mod names;
mod routes;
mod towns;

use std::sync::Arc;

use super::base_map::{BaseMap, cell_id};
use super::cities::City;
use super::drafts::Drafts;
use super::spine::add_areas;
use super::{append_natural, cities, cultures, highways, natural, realms, with_names};
use crate::people::imported::{Arrivals, ImportedPeople};
use crate::people::land::LandCache;
use crate::people::local::PeopledWorld;
use crate::people::stored::{FeatureNumber, StoredPeople};
use crate::people::{PlaceId, PlaceKind, Rank};
use crate::world::{Seed, World};
use towns::TownSites;

pub(in crate::people) fn stored_people(
    world: &Arc<World>,
    density: f32,
    seed: Seed,
    imported: &ImportedPeople,
) -> (StoredPeople, Arrivals) {
    let map = BaseMap { is_imported: imported.is_covered.clone(), ..BaseMap::new(world) };
    let sites = TownSites::choose(&map, imported);
    let ((mut stored, mut drafts, mut arrivals), natural) =
        rayon::join(|| settled(&map, density, seed, imported, &sites), || natural(&map));
    append_natural(&mut stored, &mut drafts, natural);
    arrivals.names = names::give(&imported.names, &stored, &mut drafts);
    // Towns that share a base cell are placed on a finer level, around those that are stored so far.
    let features = Vec::from_iter(drafts.0.iter().map(|draft| draft.feature.clone()));
    let so_far = Arc::new(StoredPeople { features, ..stored.clone() });
    let so_far =
        PeopledWorld::new(so_far, Arc::new(LandCache::new(Arc::clone(world))), seed, density);
    sites.add_lesser(&so_far, imported, &mut drafts, &mut arrivals.towns);
    (StoredPeople { is_imported: true, ..with_names(stored, drafts, seed) }, arrivals)
}

/// Makes the cultures, realms, cities and routes: the map's own where it lies, and generated ones around it.
fn settled(
    map: &BaseMap,
    density: f32,
    seed: Seed,
    imported: &ImportedPeople,
    sites: &TownSites,
) -> (StoredPeople, Drafts, Arrivals) {
    let mut cities = cities::choose(map, density, seed, &[]);
    let generated = cities.len();
    cities.extend(sites.greatest().map(|(_, cell)| City {
        cell,
        hinterland: 0.0,
        is_capital: false,
    }));
    let (mut stored, mut drafts) = (StoredPeople::default(), Drafts::default());
    let ((mut links, routes), claims) = rayon::join(
        || {
            (
                highways::join(map, &cities, generated, seed),
                routes::lay(map, seed, &imported.routes, sites),
            )
        },
        || {
            (stored.cultures, stored.culture_of) = cultures::spread(map, &cities, seed);
            realms::grow(map, &cities[..generated], &stored.culture_of, seed, &[])
        },
    );
    let mut realm_of = realms::add(map, claims, &mut cities, &mut drafts);
    let mut arrivals = Arrivals {
        realms: add_realms(map, imported, sites, &mut realm_of, &mut drafts),
        routes: routes.iter().map(Option::is_some).collect(),
        towns: vec![None; imported.towns.len()],
        ..Arrivals::default()
    };
    stored.realm_of = realms::extended_to_sea(map, realm_of);
    let mut numbers = cities::add(map, &cities[..generated], seed, &mut drafts);
    numbers.extend(sites.add_greatest(map, imported, &mut drafts, &mut arrivals.towns));
    let city_in =
        rustc_hash::FxHashMap::from_iter(cities.iter().map(|city| cell_id(city.cell)).zip(0..));
    for (route, cells) in imported.routes.iter().zip(routes) {
        if let Some(cells) = cells.filter(|cells| cells.len() > 1) {
            let ends = [cells[0], cells[cells.len() - 1]].map(|end| city_in[&end]);
            links.push(highways::CityLink { kind: route.kind, ends, cells });
        }
    }
    stored.ways = links.into_iter().map(|link| link.between(&numbers)).collect();
    (stored, drafts, arrivals)
}

/// Adds the map's realms, and returns the id of each that has any land. A town's cell goes to the town's realm.
fn add_realms(
    map: &BaseMap,
    imported: &ImportedPeople,
    sites: &TownSites,
    realm_of: &mut [FeatureNumber],
    drafts: &mut Drafts,
) -> Vec<Option<PlaceId>> {
    let (mut owners, mut seats) = (imported.realm_of.clone(), vec![None; imported.realms.len()]);
    for (town, cell) in sites.greatest() {
        let town = &imported.towns[town];
        owners[cell] = town.realm;
        if let Some(realm) = town.realm.filter(|_| town.is_capital) {
            seats[realm] = Some(cell_id(cell));
        }
    }
    let owner = |cell: usize| owners[cell].filter(|_| !map.is_sea(cell)).map(|realm| realm as u32);
    let members = map.cells_by_owner(imported.realms.len(), owner);
    let (mut ids, first) = (vec![None; members.len()], drafts.0.len());
    add_areas(map, &members, realm_of, drafts, |realm, anchor| {
        let id = PlaceId::new(PlaceKind::Realm, seats[realm].unwrap_or(anchor));
        ids[realm] = Some(id);
        (id, Rank::Great, None)
    });
    let names = imported.realms.iter().zip(&ids).filter(|(_, id)| id.is_some());
    for (draft, (name, _)) in drafts.0[first..].iter_mut().zip(names) {
        draft.feature.name.clone_from(name);
    }
    ids
}
