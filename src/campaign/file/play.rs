//! The fields of `world.json` that format 2 added for drawing and play: lines, realms, shores, the campaign's
//! hexes, travel speeds and the party.
//!
//! A list of cells is stored as their ids, separated by spaces.

use std::collections::BTreeMap;
use std::sync::Arc;

use serde::de::IgnoredAny;
use serde::{Deserialize, Serialize};

use super::v1::count_ids;
use crate::ValueError;
use crate::board::travel::{TravelCondition, TravelMode, TravelTable};
use crate::campaign::{Campaign, CampaignHexes, ContentLimit, MAX_DAYS, Party};
use crate::grid::{CellId, CellLayer, Level};
use crate::io::text_file::ParseError;
use crate::people::{Drawings, DrawnLine, Familiarity, Knowledge, PlaceId, PlaceKind};
use crate::value::{Choice, within};
use crate::world::{Shore, Terrain, WaterEdits};

/// The key in `realms` for land that is painted as belonging to no realm.
const WILD_LAND: &str = "wild";

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub(super) struct PlayFields {
    #[serde(skip_serializing_if = "Option::is_none")]
    hexes: Option<StoredHexes>,
    /// Travel in a day, by travel condition and then by mode. It is empty if the world uses the default table.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    travel: BTreeMap<String, BTreeMap<String, f64>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    party: Option<StoredParty>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    lines: Vec<StoredLine>,
    #[serde(skip_serializing_if = "Option::is_none")]
    erased: Option<StoredErasures>,
    /// The painted cells of each realm, by the realm's id or [`WILD_LAND`].
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    realms: BTreeMap<String, String>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    shores: Vec<StoredShore>,
}

#[derive(Serialize, Deserialize)]
struct StoredHexes {
    level: u8,
    unit: String,
}

#[derive(Serialize, Deserialize)]
struct StoredParty {
    cell: String,
    days: f64,
    visited: String,
    seen: String,
    #[serde(flatten, skip_serializing)]
    unknown_fields: BTreeMap<String, IgnoredAny>,
}

#[derive(Serialize, Deserialize)]
struct StoredLine {
    kind: String,
    cells: String,
    #[serde(default)]
    anchors: [Option<String>; 2],
    #[serde(default)]
    secret: bool,
    #[serde(flatten, skip_serializing)]
    unknown_fields: BTreeMap<String, IgnoredAny>,
}

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
struct StoredErasures {
    roads: String,
    borders: String,
    rivers: String,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
enum StoredShore {
    Land { terrain: String, dams: bool, cells: String },
    Water { surface_m: f32, depth_m: f32, cells: String },
}

fn join_ids(cells: impl IntoIterator<Item = CellId>) -> String {
    cells.into_iter().map(|cell| cell.to_string()).collect::<Vec<_>>().join(" ")
}

/// Parses lists of cell ids into one layer, in which each cell has its list's value.
fn parse_lists<'a, T: Copy>(
    lists: impl IntoIterator<Item = (&'a String, T)>,
) -> Result<CellLayer<T>, ValueError> {
    let cells = |(ids, value): (&'a String, T)| {
        ids.split_whitespace().map(move |id| Ok((id.parse()?, value)))
    };
    lists.into_iter().flat_map(cells).collect()
}

impl StoredParty {
    fn of(party: &Party) -> Self {
        let [visited, seen] = [Familiarity::Visited, Familiarity::Seen].map(|wanted| {
            let cells = party.known.cells().iter();
            join_ids(cells.filter(|&(_, known)| known == wanted).map(|(cell, _)| cell))
        });
        let (cell, days) = (party.cell.to_string(), party.days);
        Self { cell, days, visited, seen, unknown_fields: BTreeMap::new() }
    }

    fn party(&self) -> Result<Party, ValueError> {
        let cell: CellId = self.cell.parse()?;
        let lists = [(&self.seen, Familiarity::Seen), (&self.visited, Familiarity::Visited)];
        let cells = parse_lists(lists)?;
        if let Some((other, _)) = cells.iter().find(|(known, _)| known.level() != cell.level()) {
            let remedy = format!("the party knows only hexes of its own level, {}", cell.level());
            return Err(ValueError::new("known hex", other, remedy));
        }
        let days = within("number of days", self.days, 0.0, MAX_DAYS)?;
        Ok(Party { cell, days, known: Arc::new(Knowledge::new(cell.level(), cells)) })
    }
}

impl StoredLine {
    fn of(line: &DrawnLine) -> Self {
        Self {
            kind: line.kind.name().to_owned(),
            cells: join_ids(line.cells.iter().copied()),
            anchors: line.anchors.map(|anchor| anchor.map(|cell| cell.to_string())),
            secret: line.secret,
            unknown_fields: BTreeMap::new(),
        }
    }

    fn line(&self) -> Result<DrawnLine, ValueError> {
        let cells: Vec<CellId> =
            self.cells.split_whitespace().map(str::parse).collect::<Result<_, _>>()?;
        if cells.len() < 2 || cells.windows(2).any(|step| !step[0].neighbours().contains(&step[1]))
        {
            let remedy = "use two cells or more, each a neighbour of the last";
            return Err(ValueError::new("line", &self.cells, remedy));
        }
        let mut anchors = [None; 2];
        for (k, end) in [cells[0], cells[cells.len() - 1]].into_iter().enumerate() {
            let anchor: Option<CellId> = self.anchors[k].as_deref().map(str::parse).transpose()?;
            let max_chord = 2.0 * end.level().spacing_rad();
            if let Some(far) = anchor.filter(|cell| cell.point().distance(end.point()) >= max_chord)
            {
                return Err(ValueError::new("anchor", far, format!("use a cell near {end}")));
            }
            anchors[k] = anchor;
        }
        let kind = choice("kind of line", &self.kind)?;
        Ok(DrawnLine { kind, cells: cells.into(), anchors, secret: self.secret })
    }
}

fn choice<T: Choice>(what: &'static str, name: &str) -> Result<T, ValueError> {
    T::named(name.trim()).ok_or_else(|| {
        let names: Vec<&str> = T::ALL.iter().map(|choice| choice.name()).collect();
        ValueError::new(what, name, format!("use one of {}", names.join(", ")))
    })
}

impl StoredShore {
    fn all(shores: &CellLayer<Shore>) -> Vec<Self> {
        let mut groups: BTreeMap<String, (Shore, Vec<CellId>)> = BTreeMap::new();
        for (cell, shore) in shores.iter() {
            groups.entry(format!("{shore:?}")).or_insert((shore, Vec::new())).1.push(cell);
        }
        let stored = |(shore, cells): (Shore, Vec<CellId>)| match shore {
            Shore::Land { terrain, dams } => {
                Self::Land { terrain: terrain.name().to_owned(), dams, cells: join_ids(cells) }
            }
            Shore::Water { surface_m, depth_m } => {
                Self::Water { surface_m, depth_m, cells: join_ids(cells) }
            }
        };
        groups.into_values().map(stored).collect()
    }

    fn shore(&self) -> Result<(&String, Shore), ValueError> {
        Ok(match self {
            Self::Land { terrain, dams, cells } => match terrain.parse::<Terrain>()? {
                wet if wet.is_water() => {
                    return Err(ValueError::new("terrain", wet, "use one of land"));
                }
                terrain => (cells, Shore::Land { terrain, dams: *dams }),
            },
            &Self::Water { surface_m, depth_m, ref cells } => {
                within("height of a lake in metres", surface_m.into(), 0.0, 100_000.0)?;
                within("depth in metres", depth_m.into(), 0.0, 11_000.0)?;
                (cells, Shore::Water { surface_m, depth_m })
            }
        })
    }
}

impl PlayFields {
    pub const NAMES: [&str; 7] =
        ["hexes", "travel", "party", "lines", "erased", "realms", "shores"];

    pub fn of(campaign: &Campaign) -> Self {
        let (drawings, water) = (&campaign.drawings, &campaign.recipe.water);
        let row = |&condition: &TravelCondition| {
            let amount = |&mode: &TravelMode| {
                (mode.name().to_owned(), campaign.travel.per_day(condition, mode))
            };
            (condition.name().to_owned(), TravelMode::ALL.iter().map(amount).collect())
        };
        let mut realms: BTreeMap<Option<PlaceId>, Vec<CellId>> = BTreeMap::new();
        for (cell, realm) in drawings.realms.iter() {
            realms.entry(realm).or_default().push(cell);
        }
        let realm = |(id, cells): (Option<PlaceId>, Vec<CellId>)| {
            (id.map_or(WILD_LAND.to_owned(), |id| id.to_string()), join_ids(cells))
        };
        let erased = [&drawings.erased_roads, &drawings.erased_borders, &water.dry];
        let has_erased = erased.iter().any(|layer| !layer.is_empty());
        let [roads, borders, rivers] =
            erased.map(|layer| join_ids(layer.iter().map(|(cell, _)| cell)));
        let has_own_table = *campaign.travel != TravelTable::default();
        Self {
            hexes: campaign.hexes.map(|CampaignHexes { level, unit }| StoredHexes {
                level: level.get(),
                unit: unit.name().to_owned(),
            }),
            travel: TravelCondition::ALL.iter().filter(|_| has_own_table).map(row).collect(),
            party: campaign.party.as_ref().map(StoredParty::of),
            lines: drawings.lines.iter().map(StoredLine::of).collect(),
            erased: has_erased.then_some(StoredErasures { roads, borders, rivers }),
            realms: realms.into_iter().map(realm).collect(),
            shores: StoredShore::all(&water.shores),
        }
    }

    fn table(&self) -> Result<TravelTable, ValueError> {
        let mut table = TravelTable::default();
        for (condition, row) in &self.travel {
            for (mode, &amount) in row {
                table.set(choice("going", condition)?, choice("way to travel", mode)?, amount)?;
            }
        }
        Ok(table)
    }

    pub fn check_limits(&self) -> Result<(), ParseError> {
        let known = self.party.iter().flat_map(|party| [&party.seen, &party.visited]);
        ContentLimit::KNOWN_HEXES.check_stored(count_ids(known))?;
        ContentLimit::LINE_HEXES
            .check_stored(count_ids(self.lines.iter().map(|line| &line.cells)))?;
        ContentLimit::REALM_HEXES.check_stored(count_ids(self.realms.values()))?;
        let shores = (self.shores.iter())
            .map(|(StoredShore::Land { cells, .. } | StoredShore::Water { cells, .. })| cells);
        ContentLimit::SHORE_HEXES.check_stored(count_ids(shores))?;
        let mut erased = self.erased.iter().flat_map(|ids| [&ids.roads, &ids.borders, &ids.rivers]);
        erased.try_for_each(|ids| ContentLimit::ERASED_HEXES.check_stored(count_ids([ids])))
    }

    pub fn add_to(self, campaign: &mut Campaign) -> Result<(), ValueError> {
        let realm = |name: &str| match name {
            WILD_LAND => Ok(None),
            _ => match name.parse::<PlaceId>()? {
                id if id.kind() == PlaceKind::Realm => Ok(Some(id)),
                _ => Err(ValueError::new("realm", name, "use a realm's id, or wild")),
            },
        };
        let realms = self.realms.iter().map(|(name, cells)| Ok((cells, realm(name)?)));
        let realms = realms.collect::<Result<Vec<_>, ValueError>>()?;
        let shores = self.shores.iter().map(StoredShore::shore).collect::<Result<Vec<_>, _>>()?;
        let (none, erased) = (StoredErasures::default(), |ids| parse_lists([(ids, ())]));
        let StoredErasures { roads, borders, rivers } = self.erased.as_ref().unwrap_or(&none);
        campaign.drawings = Arc::new(Drawings {
            lines: self.lines.iter().map(StoredLine::line).collect::<Result<_, _>>()?,
            erased_roads: erased(roads)?,
            erased_borders: erased(borders)?,
            realms: parse_lists(realms)?,
        });
        let shores = parse_lists(shores)?;
        campaign.recipe.water = Arc::new(WaterEdits { shores, dry: erased(rivers)? });
        campaign.travel = Arc::new(self.table()?);
        campaign.party = self.party.as_ref().map(StoredParty::party).transpose()?;
        if let Some(StoredHexes { level, unit }) = &self.hexes {
            campaign.hexes =
                Some(CampaignHexes { level: Level::new(*level)?, unit: choice("unit", unit)? });
        }
        let lines = self.lines.iter().map(|line| &line.unknown_fields);
        let party = self.party.iter().map(|party| &party.unknown_fields);
        campaign.has_unknown_content |= lines.chain(party).any(|fields| !fields.is_empty());
        Ok(())
    }
}
