//! The parts of the Full JSON that are read, in the forms that the generator's versions give them.
//!
//! | Older exports | Newer exports |
//! | --- | --- |
//! | `coords` and `cells`, and no `grid` | `mapCoordinates`, `pack` and `grid` |
//! | The map's size follows from `grid.boundary` | `info` has the size |
//! | Each cell has a `road` score | `pack.routes` lists the routes |
//! | `notes` lists all the notes, by id | Each thing has its own `note` |
//! | Settings are text | Most settings are numbers |

use serde::Deserialize;
use serde::de::IgnoredAny;

use super::json_values::{List, Number, Slot};

/// The reason for refusing any other file.
pub(super) const NOT_FULL_EXPORT: &str = "it is not the Full JSON of Azgaar's Fantasy Map Generator; load the map there, choose Export, and under Export to JSON choose Full";

/// The generator makes at most 100,000 cells, and then divides those on the coasts.
const MAX_CELLS: usize = 300_000;
const MAX_TOWNS: usize = 20_000;
const MAX_STATES: usize = 2000;
/// The limit for each other list: of features, rivers, routes, markers, labels and notes, and of a line's points.
const MAX_ITEMS: usize = 50_000;
const MAX_REGIMENTS: usize = 2000;
const MAX_NEIGHBOURS: usize = 1000;

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(super) struct Export {
    pub info: Info,
    pub settings: ExportSettings,
    #[serde(alias = "coords")]
    pub map_coordinates: Option<Coordinates>,
    #[serde(alias = "cells")]
    pub pack: Pack,
    pub grid: Grid,
    pub notes: List<Note, MAX_ITEMS>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct Info {
    pub width: Number,
    pub height: Number,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(super) struct ExportSettings {
    pub height_exponent: Number,
    pub population_rate: Number,
    pub urbanization: Number,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Coordinates {
    pub lat_n: Number,
    pub lat_s: Number,
    pub lon_w: Number,
    pub lon_e: Number,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct Grid {
    /// Points that surround the map, equally far outside each edge.
    pub boundary: List<[f64; 2], MAX_ITEMS>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(super) struct Pack {
    pub cells: List<Cell, MAX_CELLS>,
    pub features: List<Slot<Feature>, MAX_ITEMS>,
    pub burgs: List<Slot<Burg>, MAX_TOWNS>,
    pub states: List<Slot<State>, MAX_STATES>,
    pub rivers: List<River, MAX_ITEMS>,
    pub routes: Option<List<Route, MAX_ITEMS>>,
    pub markers: List<Marker, MAX_ITEMS>,
    pub added_labels: List<Label, MAX_ITEMS>,
    pub cultures: List<Slot<Unread>, MAX_ITEMS>,
    pub religions: List<Slot<Unread>, MAX_ITEMS>,
    pub provinces: List<Slot<Unread>, MAX_ITEMS>,
    pub zones: List<Slot<Unread>, MAX_ITEMS>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct Cell {
    #[serde(rename = "p")]
    pub position: Option<[f64; 2]>,
    #[serde(rename = "c")]
    pub neighbours: List<u32, MAX_NEIGHBOURS>,
    /// From 0 to 100. Land starts at 20.
    #[serde(rename = "h")]
    pub height: f64,
    /// The index of the ocean, lake or island that the cell is part of.
    #[serde(rename = "f")]
    pub feature: usize,
    pub state: usize,
    pub biome: usize,
    /// A main road through the cell adds 5, and a trail or a sea route adds 1.
    pub road: u32,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct Feature {
    #[serde(rename = "type")]
    pub kind: String,
    pub name: Option<String>,
    pub note: Option<String>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct Burg {
    pub name: Option<String>,
    pub cell: Option<usize>,
    pub x: Number,
    pub y: Number,
    pub state: usize,
    /// In population points, which the settings convert to people.
    pub population: Number,
    pub capital: Number,
    pub port: Number,
    pub removed: Number,
    pub note: Option<String>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct State {
    pub name: Option<String>,
    pub removed: Number,
    pub note: Option<String>,
    pub military: List<Slot<Unread>, MAX_REGIMENTS>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct River {
    #[serde(rename = "i")]
    pub id: u32,
    pub name: Option<String>,
    #[serde(rename = "type")]
    pub kind: Option<String>,
    /// From the source down. A river that leaves the map ends with -1.
    pub cells: List<i64, MAX_ITEMS>,
    pub note: Option<String>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct Route {
    /// `roads`, `trails`, `searoutes`, or a group of the user's.
    pub group: String,
    /// Each point's x, y and cell.
    pub points: List<(IgnoredAny, IgnoredAny, usize), MAX_ITEMS>,
    pub note: Option<String>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct Marker {
    #[serde(rename = "i")]
    pub id: u32,
    #[serde(rename = "type")]
    pub kind: Option<String>,
    pub x: Number,
    pub y: Number,
    pub hidden: Number,
    pub name: Option<String>,
    pub note: Option<String>,
}

/// A name that the user has put on the map.
#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct Label {
    pub x: Number,
    pub y: Number,
    pub label: LabelText,
    pub note: Option<String>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct LabelText {
    /// A `|` separates its lines.
    pub text: String,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct Note {
    /// What the note is on, such as `marker12` or `burg3`.
    pub id: String,
    pub name: Option<String>,
    pub legend: Option<String>,
}

/// Something that is not imported, but is counted for the report.
#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct Unread {
    pub removed: Number,
    pub note: Option<String>,
}
