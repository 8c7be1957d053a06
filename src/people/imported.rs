//! The realms, towns, routes and names that another program's map gives to a part of the planet.

use glam::DVec3;

use super::{PlaceId, PlaceKind, RoadKind};

/// What takes the place of the generated stored people, in the base cells that a map covers.
pub(crate) struct ImportedPeople {
    /// For each base cell, whether the map covers it.
    pub is_covered: Vec<bool>,
    /// For each base cell, the index in `realms` of the realm that holds it.
    pub realm_of: Vec<Option<usize>>,
    /// The realms' names.
    pub realms: Vec<String>,
    pub towns: Vec<ImportedTown>,
    pub routes: Vec<ImportedRoute>,
    /// Rivers, lakes and islands, whose names go to the features of this planet that lie in the same cells.
    pub names: Vec<ImportedName>,
}

pub(crate) struct ImportedTown {
    pub name: String,
    pub point: DVec3,
    pub population: u32,
    /// The index of the town's realm.
    pub realm: Option<usize>,
    pub is_capital: bool,
    pub is_port: bool,
}

pub(crate) struct ImportedRoute {
    pub kind: RoadKind,
    /// The indices of the towns at its ends.
    pub ends: [usize; 2],
    /// Points on the unit sphere, from the first town to the second.
    pub course: Vec<DVec3>,
}

pub(crate) struct ImportedName {
    /// A river, a lake, or an island, which may also name a continent.
    pub kind: PlaceKind,
    pub name: String,
    /// The indices of the base cells that the feature runs through or covers.
    pub cells: Vec<usize>,
}

/// What became of each item of an [`ImportedPeople`], in its order. An item that found no place has no id.
#[derive(Default)]
pub(crate) struct Arrivals {
    pub towns: Vec<Option<PlaceId>>,
    pub realms: Vec<Option<PlaceId>>,
    pub names: Vec<Option<PlaceId>>,
    /// Whether each route found a way.
    pub routes: Vec<bool>,
}
