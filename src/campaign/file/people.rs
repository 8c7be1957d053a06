//! The archive's `people` folder, from format 2 on: the stored realms, places and roads, and the ground as it
//! was when they were generated.

use std::io::{Read, Seek};
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::archive::{Archive, ArchiveEntry, damaged, unusable};
use super::columns::{self, CELLS, CORNERS, decode, encode};
use crate::ValueError;
use crate::grid::{CellId, Level};
use crate::io::text_file::ParseError;
use crate::people::geometry::Edge;
use crate::people::{
    Culture, Density, Feature, FeatureNumber, Gazetteer, Language, NamingRules, PeopleRecipe,
    PlaceId, PlaceKind, Preference, Rank, RoadKind, Site, StoredPeople, StoredRoute,
};
use crate::value::within;
use crate::world::{Recipe, SavedBase};

const JSON_NAME: &str = "people/people.json";
const MAX_JSON_BYTES: usize = 32 << 20;
const CULTURES: &str = "people/cultures.u8";
const REALMS: &str = "people/realms.u16";
const AREAS: &str = "people/areas.u16";
const LANDS: &str = "people/lands.u16";
const RIVERS: &str = "people/rivers.u16";
const FOLDER: &str = "people/";
/// For each base column that has changed since the people were generated, the exclusive or of old and new.
const CHANGES_FOLDER: &str = "people/base/";

#[derive(Deserialize)]
struct Version {
    rules: u32,
}

#[derive(Serialize, Deserialize)]
struct PeopleJson {
    rules: u32,
    density: f64,
    /// How many times the people have been regenerated, which varies their seed.
    roll: u32,
    sea_level_m: f64,
    cultures: Vec<StoredCulture>,
    features: Vec<StoredFeature>,
    ways: Vec<StoredWay>,
    /// Hashes of the names that a players' copy left out, in hexadecimal since JSON readers round large numbers.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    withheld: Vec<String>,
    /// Whether some of the features came from another program's map. Added in format 3.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    imported: bool,
}

#[derive(Serialize, Deserialize)]
struct StoredCulture {
    name: String,
    language: String,
}

#[derive(Serialize, Deserialize)]
struct StoredFeature {
    id: String,
    kind: String,
    name: String,
    cell: String,
    /// For a river, the side of `cell` along which it runs.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    side: Option<u8>,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    port: bool,
    /// Whether the feature has the highest rank, and so shows from orbit.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    great: bool,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    population: Option<u32>,
    /// For an area, the cells at the ends of the arc that its name follows.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    spine: Option<[String; 2]>,
}

#[derive(Serialize, Deserialize)]
struct StoredWay {
    /// Whether the route is a sea lane, and not a highway.
    lane: bool,
    /// Whether a route on land is a lesser road. Added in format 3.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    minor: bool,
    ends: [FeatureNumber; 2],
    /// The dense indices of base cells.
    cells: Vec<u32>,
}

impl StoredFeature {
    fn of(feature: &Feature) -> Self {
        Self {
            id: feature.id.to_string(),
            kind: feature.kind.to_string(),
            name: feature.name.clone(),
            cell: feature.site.first_cell().to_string(),
            side: if let Site::OnRiver(edge) = feature.site { Some(edge.side) } else { None },
            port: matches!(feature.site, Site::Settled(_, Preference::Harbour)),
            great: feature.rank == Rank::Great,
            population: feature.population,
            spine: feature.spine.map(|ends| ends.map(|cell| cell.to_string())),
        }
    }

    fn into_feature(self) -> Result<Feature, ValueError> {
        let (id, kind, cell): (PlaceId, _, CellId) =
            (self.id.parse()?, PlaceKind::named(&self.kind)?, self.cell.parse()?);
        let last_side = cell.neighbours().len() as f64 - 1.0;
        let site = match self.side {
            Some(side) => {
                within("side", side.into(), 0.0, last_side)?;
                Site::OnRiver(Edge::new(cell, side.into()))
            }
            None if kind.is_point() => {
                Site::Settled(cell, if self.port { Preference::Harbour } else { Preference::Water })
            }
            None => Site::Fixed(cell),
        };
        let ends = |[from, to]: [String; 2]| Ok::<_, ValueError>([from.parse()?, to.parse()?]);
        let spine = self.spine.map(ends).transpose()?;
        let rank = if self.great { Rank::Great } else { Rank::Towns };
        let Self { name, population, .. } = self;
        Ok(Feature { kind, name, population, spine, ..Feature::new(id, site, rank) })
    }
}

/// The entries of the `people` folder. `base` holds the columns of the current ground.
pub(super) fn write(
    people: &Gazetteer,
    base: &[ArchiveEntry],
) -> serde_json::Result<Vec<ArchiveEntry>> {
    let (people_recipe, stored, world) =
        (people.recipe(), &people.generated.stored, &people.generated.lands.world);
    let culture = |culture: &Culture| StoredCulture {
        name: culture.name.clone(),
        language: culture.language.name().to_owned(),
    };
    let way = |way: &StoredRoute| StoredWay {
        lane: way.kind == RoadKind::Lane,
        minor: way.kind == RoadKind::Road,
        ends: way.ends,
        cells: way.cells.iter().map(|cell| cell.index() as u32).collect(),
    };
    let json = PeopleJson {
        withheld: stored.withheld.iter().map(|hash| format!("{hash:016x}")).collect(),
        rules: stored.naming as u32,
        imported: stored.is_imported,
        density: people_recipe.density.get(),
        roll: people_recipe.roll,
        sea_level_m: world.settings().sea_level_m(),
        cultures: stored.cultures.iter().map(culture).collect(),
        features: stored.features.iter().map(StoredFeature::of).collect(),
        ways: stored.ways.iter().map(way).collect(),
    };
    let numbers = [
        (REALMS, &stored.realm_of),
        (AREAS, &stored.area_of),
        (LANDS, &stored.land_of),
        (RIVERS, &stored.river_of),
    ];
    let mut entries = vec![
        (JSON_NAME.to_owned(), serde_json::to_vec(&json)?),
        (CULTURES.to_owned(), stored.culture_of.clone()),
    ];
    entries
        .extend(numbers.map(|(name, column)| (name.to_owned(), encode(column, u16::to_le_bytes))));
    for ((name, old), (_, new)) in columns::write(world.base_layer()).iter().zip(base) {
        if old != new {
            entries.push((format!("{FOLDER}{name}"), columns::exclusive_or(old, new)));
        }
    }
    Ok(entries)
}

/// Reads the `people` folder, if there is one. `recipe` is the world that was read from the same archive.
pub(super) fn read(
    archive: &mut Archive<impl Read + Seek>,
    recipe: &Recipe,
) -> Result<Option<PeopleRecipe>, ParseError> {
    if !archive.has(JSON_NAME) {
        return Ok(None);
    }
    let text = &archive.unpack_json(JSON_NAME, MAX_JSON_BYTES)?;
    let Version { rules } = serde_json::from_slice(text).map_err(damaged)?;
    let naming = NamingRules::numbered(rules).ok_or_else(|| {
        let latest = NamingRules::LATEST as u32;
        ParseError::whole(format!(
            "it is from a newer hexorb (people's rules {rules}; this one reads {latest})"
        ))
    })?;
    let json: PeopleJson = serde_json::from_slice(text).map_err(damaged)?;
    let mut numbers =
        |name: &str, count: usize| decode(archive, (name, None), count, u16::from_le_bytes);
    let columns = StoredPeople {
        naming,
        realm_of: numbers(REALMS, CELLS)?,
        area_of: numbers(AREAS, CELLS)?,
        land_of: numbers(LANDS, CELLS)?,
        river_of: numbers(RIVERS, CORNERS)?,
        culture_of: decode(archive, (CULTURES, None), CELLS, u8::from_le_bytes)?,
        ..StoredPeople::default()
    };
    let mut ground = recipe.clone();
    if archive.has_folder(CHANGES_FOLDER) {
        let layer = Arc::new(columns::read(archive, recipe.settings.refinement, Some(FOLDER))?);
        ground.saved = recipe.saved.clone().map(|saved| SavedBase { layer, ..saved });
    }
    let people_recipe = json.into_recipe(ground, columns).map_err(unusable)?;
    match people_recipe.as_ref().and_then(|people_recipe| people_recipe.stored.as_ref()?.defect()) {
        Some(defect) => Err(damaged(defect)),
        None => Ok(people_recipe),
    }
}

impl PeopleJson {
    fn into_recipe(
        self,
        mut ground: Recipe,
        columns: StoredPeople,
    ) -> Result<Option<PeopleRecipe>, ValueError> {
        ground.settings = ground.settings.with_sea_level_m(self.sea_level_m)?;
        within("number of names", self.features.len() as f64, 0.0, FeatureNumber::MAX.into())?;
        let culture = |culture: StoredCulture| {
            Ok(Culture { language: Language::named(&culture.language)?, name: culture.name })
        };
        let way = |way: StoredWay| {
            let cells =
                way.cells.iter().map(|&index| CellId::from_index(Level::BASE, index.into()));
            let on_land = if way.minor { RoadKind::Road } else { RoadKind::Highway };
            let kind = if way.lane { RoadKind::Lane } else { on_land };
            Ok(StoredRoute {
                kind,
                ends: way.ends,
                cells: cells.collect::<Result<_, ValueError>>()?,
            })
        };
        let hash = |text: &String| {
            u64::from_str_radix(text, 16)
                .map_err(|_| ValueError::new("withheld name", text, "use 16 hexadecimal digits"))
        };
        let features = self.features.into_iter().map(StoredFeature::into_feature);
        let stored = Some(Arc::new(StoredPeople {
            is_imported: self.imported,
            cultures: self.cultures.into_iter().map(culture).collect::<Result<_, ValueError>>()?,
            features: features.collect::<Result<_, _>>()?,
            ways: self.ways.into_iter().map(way).collect::<Result<_, ValueError>>()?,
            withheld: self.withheld.iter().map(hash).collect::<Result<_, _>>()?,
            ..columns
        }));
        Ok(PeopleRecipe::new(Density::new(self.density)?, self.roll, &ground)
            .map(|people_recipe| PeopleRecipe { stored, ..people_recipe }))
    }
}
