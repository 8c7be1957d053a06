//! Who lives on a world, and what everything on it is called.
//!
//! Every place has one position and one name on all levels. Cities, realms and large natural features are
//! generated once for the whole planet, and the million villages only on demand. Start with [`People`].

mod audience;
mod chosen_names;
pub(crate) mod chunk;
mod describe;
mod drawings;
mod edits;
mod feature;
mod find;
mod founding;
mod gazetteer;
mod generate;
pub(crate) mod geometry;
pub(crate) mod imported;
mod kind;
mod knowledge;
pub(crate) mod land;
mod land_use;
pub(crate) mod local;
mod names;
mod owner;
mod place_density;
mod public;
mod recipe;
mod rename;
mod roads;
mod stored;
#[cfg(test)]
pub(crate) mod tests;
mod town_plan;
mod town_planner;
mod word_maker;

pub use kind::{PlaceKind, RoadKind};
pub use public::{People, Place};

pub(crate) use audience::Audience;
pub(crate) use chosen_names::{ChosenNames, NameStyle, Renaming};
pub(crate) use drawings::{Drawings, DrawnKind, DrawnLine, kept_runs, straight_line};
pub(crate) use edits::{PlaceEdit, PlaceEdits, kept_cities};
pub(crate) use feature::{Feature, PlaceId, Preference, Rank, Site};
pub(crate) use find::fold_for_search;
pub(crate) use gazetteer::Gazetteer;
pub(crate) use geometry::{catmull_rom, smoothed};
pub(crate) use knowledge::{Familiarity, Knowledge};
pub(crate) use land_use::LandUse;
pub(crate) use local::{TOWN_LEVEL, VILLAGE_LEVEL};
pub(crate) use names::{Language, NamingRules};
pub(crate) use owner::{MAX_OWNER_REALMS, OwnerLayer};
pub(crate) use place_density::PlaceDensity;
pub(crate) use recipe::{Density, PeopleRecipe};
pub(crate) use rename::{NewName, RenameArea};
pub(crate) use stored::{Culture, FeatureNumber, StoredPeople, StoredRoute};
pub(crate) use town_plan::{Building, BuildingKind};
pub(crate) use word_maker::WordMaker;
