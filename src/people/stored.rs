//! The stored people: everything that is generated once for the whole planet, on the base level, and saved.

use super::feature::{Feature, Site};
use super::names::{Language, NamingRules};
use super::{PlaceKind, RoadKind, TOWN_LEVEL};
use crate::grid::{CellId, Level};

/// A one-based index into the stored features. 0 means no feature.
pub(crate) type FeatureNumber = u16;

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Culture {
    pub name: String,
    pub language: Language,
}

/// A highway or a sea lane, or a lesser road of an imported map.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct StoredRoute {
    pub kind: RoadKind,
    /// The cities at the two ends.
    pub ends: [FeatureNumber; 2],
    /// A path of adjacent base-level cells.
    pub cells: Vec<CellId>,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct StoredPeople {
    pub naming: NamingRules,
    /// Whether some of the features came from another program's map, so that no seed would make them again.
    pub is_imported: bool,
    /// Never empty, since even an uninhabited world needs a language for its names.
    pub cultures: Vec<Culture>,
    pub features: Vec<Feature>,
    pub ways: Vec<StoredRoute>,
    /// The hashes of the names that a players' copy in format 2 left out. They stay reserved, so that no
    /// village's name changes.
    pub withheld: Vec<u64>,
    /// For each base cell, the index of the culture that lives or gives names there.
    pub culture_of: Vec<u8>,
    /// The realm of each base cell. Coastal sea cells have one too, for land that finer levels add there.
    pub realm_of: Vec<FeatureNumber>,
    /// The sea, lake, range, forest, marsh or desert of each base cell.
    pub area_of: Vec<FeatureNumber>,
    /// The continent or island of each base cell.
    pub land_of: Vec<FeatureNumber>,
    /// The river that flows out of each corner of the base level.
    pub river_of: Vec<FeatureNumber>,
}

impl StoredPeople {
    /// No features, and one culture whose language can suggest names to the owner.
    pub fn empty() -> Self {
        let cells = Level::BASE.cell_count() as usize;
        let culture = |language| Culture { name: String::new(), language };
        Self {
            cultures: Language::all().take(1).map(culture).collect(),
            culture_of: vec![0; cells],
            realm_of: vec![0; cells],
            area_of: vec![0; cells],
            land_of: vec![0; cells],
            river_of: vec![0; 2 * (cells - 2)],
            ..Self::default()
        }
    }

    pub fn feature(&self, number: FeatureNumber) -> Option<&Feature> {
        self.features.get(usize::from(number).checked_sub(1)?)
    }

    pub fn culture_at(&self, cell: CellId) -> &Culture {
        &self.cultures[usize::from(self.culture_of[cell.at_level(Level::BASE).index() as usize])]
    }

    /// Returns what is wrong with data read from a file. The per-cell lists must have the right lengths.
    pub fn defect(&self) -> Option<&'static str> {
        let is = |number: FeatureNumber, fits: fn(PlaceKind) -> bool| {
            self.feature(number).is_some_and(|feature| fits(feature.kind))
        };
        let holds = |column: &[FeatureNumber], fits: fn(PlaceKind) -> bool| {
            column.iter().all(|&number| number == 0 || is(number, fits))
        };
        let is_whole = |way: &StoredRoute| {
            way.ends.iter().all(|&end| {
                self.feature(end).is_some_and(|city| {
                    city.kind.is_settlement() && city.site.first_cell().level() == Level::BASE
                })
            }) && way.cells.iter().all(|cell| cell.level() == Level::BASE)
                && way.cells.windows(2).all(|step| step[0].neighbours().contains(&step[1]))
        };
        let is_placed = |feature: &Feature| match feature.site {
            Site::Fixed(_) => !feature.kind.is_point(),
            Site::Settled(cell, _) if self.is_imported && cell.level() == TOWN_LEVEL => true,
            site => site.first_cell().level() == Level::BASE,
        };
        if self.culture_of.iter().any(|&culture| usize::from(culture) >= self.cultures.len()) {
            Some("a cell's culture is missing")
        } else if !(holds(&self.realm_of, |kind| kind == PlaceKind::Realm)
            && holds(&self.area_of, |kind| !kind.is_point())
            && holds(&self.land_of, |kind| !kind.is_point())
            && holds(&self.river_of, |kind| kind == PlaceKind::River))
        {
            Some("a cell's realm, area or river is missing")
        } else if !self.features.iter().all(is_placed) {
            Some("a city or a river is not on level 7")
        } else if !self.ways.iter().all(is_whole) {
            Some("a highway or a sea lane is broken")
        } else {
            None
        }
    }
}
