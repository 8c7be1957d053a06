//! The fields of `world.json` that every format has: the settings, markers, regions and painted terrain.
//!
//! These types serve only the file, so that no change to the program's own types can alter the format.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use serde::de::IgnoredAny;
use serde::{Deserialize, Serialize};

use super::notes::StoredNotes;
use crate::ValueError;
use crate::campaign::{Campaign, ContentLimit, Marker, MarkerId, MarkerKind};
use crate::grid::{LatLon, Region, RegionExtent};
use crate::io::text_file::ParseError;
use crate::value::within;
use crate::world::{BaseLayer, Recipe, ReliefSource, SavedBase, SetCells, Settings};

#[derive(Serialize, Deserialize)]
pub(super) struct V1Fields {
    format: u32,
    refinement: u32,
    seed: String,
    land_percent: f64,
    radius_km: f64,
    plates: u8,
    ruggedness: f64,
    warmth_c: f64,
    wetness: f64,
    /// Whether brush strokes are in the base level. A file that does not say may have some.
    brushed: Option<bool>,
    markers: Vec<StoredMarker>,
    /// The id that the next marker gets. The default is one more than the highest in use.
    next_marker_id: Option<u32>,
    regions: BTreeMap<String, StoredRegion>,
    /// The painted cells of each terrain, as ids separated by spaces.
    terrain: BTreeMap<String, String>,
    #[serde(flatten, skip_serializing)]
    pub unknown_fields: BTreeMap<String, IgnoredAny>,
}

#[derive(Serialize, Deserialize)]
struct StoredMarker {
    /// The default is the marker's index in the list.
    id: Option<u32>,
    cell: String,
    /// The position within `cell`, in degrees, from format 3 on. The default is the cell's centre.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    lat_lon: Option<[f64; 2]>,
    kind: String,
    #[serde(default)]
    name: String,
    #[serde(flatten)]
    notes: StoredNotes,
    #[serde(default)]
    secret: bool,
    /// Added in format 3.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    rumour: bool,
    #[serde(flatten, skip_serializing)]
    unknown_fields: BTreeMap<String, IgnoredAny>,
}

#[derive(Serialize, Deserialize)]
pub(super) struct StoredRegion {
    middle: String,
    #[serde(flatten)]
    extent: StoredExtent,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
enum StoredExtent {
    Rings(u32),
    Hexes([u32; 2]),
}

impl V1Fields {
    pub fn of(format: u32, campaign: &Campaign, layer: &BaseLayer) -> Self {
        let Campaign { recipe, markers, regions, next_marker_id, .. } = campaign;
        let settings = &recipe.settings;
        Self {
            format,
            refinement: layer.refinement.number(),
            seed: campaign.seed_name(),
            land_percent: settings.land_percent(),
            radius_km: settings.radius_km(),
            plates: settings.plates(),
            ruggedness: settings.ruggedness(),
            warmth_c: settings.warmth_c(),
            wetness: settings.wetness(),
            brushed: Some(recipe.is_brushed()),
            markers: markers.iter().map(StoredMarker::of).collect(),
            next_marker_id: Some(next_marker_id.0),
            regions: (regions.iter())
                .map(|(name, &region)| (name.clone(), StoredRegion::of(region)))
                .collect(),
            terrain: store_set_cells(&recipe.set_cells),
            unknown_fields: BTreeMap::new(),
        }
    }

    pub fn check_limits(&self) -> Result<(), ParseError> {
        ContentLimit::MARKERS.check_stored(self.markers.len())?;
        ContentLimit::SET_CELLS.check_stored(count_ids(self.terrain.values()))
    }

    pub fn into_campaign(
        self,
        layer: BaseLayer,
        sea_level_m: f64,
        source: Option<ReliefSource>,
    ) -> Result<Campaign, ValueError> {
        let settings = Settings::default()
            .with_refinement(layer.refinement)
            .with_seed(self.seed.parse()?)
            .with_land_percent(self.land_percent)?
            .with_radius_km(self.radius_km)?
            .with_plates(self.plates)?
            .with_ruggedness(self.ruggedness)?
            .with_warmth_c(self.warmth_c)?
            .with_wetness(self.wetness)?
            .with_sea_level_m(sea_level_m)?;
        let has_unknown_content = !self.unknown_fields.is_empty()
            || self.markers.iter().any(|marker| !marker.unknown_fields.is_empty());
        let (markers, next_marker_id) =
            read_markers(self.markers, self.next_marker_id, self.format)?;
        let regions = self.regions.into_iter().map(|(name, stored)| Ok((name, stored.region()?)));
        let saved = SavedBase {
            layer: Arc::new(layer),
            settings: settings.clone(),
            brushed: self.brushed.unwrap_or(true),
            source,
        };
        Ok(Campaign {
            recipe: Recipe {
                settings,
                saved: Some(saved),
                strokes: Arc::default(),
                set_cells: Arc::new(read_set_cells(&self.terrain)?),
                water: Arc::default(),
            },
            seed_text: Some(self.seed),
            markers: Arc::new(markers),
            next_marker_id,
            regions: Arc::new(regions.collect::<Result<_, ValueError>>()?),
            has_unknown_content,
            ..Campaign::default()
        })
    }
}

impl StoredMarker {
    fn of(marker: &Marker) -> Self {
        Self {
            id: Some(marker.id.0),
            cell: marker.cell.to_string(),
            lat_lon: marker.position.map(|position| [position.lat_deg(), position.lon_deg()]),
            kind: marker.kind.name().to_owned(),
            name: marker.name.clone(),
            notes: StoredNotes::of(&marker.notes),
            rumour: marker.rumour,
            secret: marker.secret,
            unknown_fields: BTreeMap::new(),
        }
    }
}

/// Returns the markers and the next free id. A duplicate id, as after copying by hand, is replaced.
fn read_markers(
    stored: Vec<StoredMarker>,
    next_id: Option<u32>,
    format: u32,
) -> Result<(Vec<Marker>, MarkerId), ValueError> {
    let ids: Vec<u32> = (0..).zip(&stored).map(|(k, marker)| marker.id.unwrap_or(k)).collect();
    let unused = ids.iter().map(|id| id.saturating_add(1)).chain(next_id).max().unwrap_or(0);
    let mut next_id = MarkerId(within("marker id", unused.into(), 0.0, 2e9)? as u32);
    let (mut markers, mut taken) = (Vec::new(), BTreeSet::new());
    for (StoredMarker { cell, lat_lon, kind, name, notes, secret, rumour, .. }, id) in
        stored.into_iter().zip(ids)
    {
        let cell = cell.parse()?;
        let marker = markers.push_mut(Marker {
            id: if taken.insert(id) { MarkerId(id) } else { next_id.take() },
            cell,
            position: None,
            kind: MarkerKind::named(&kind).ok_or_else(|| MarkerKind::refuse(&kind))?,
            name,
            notes: notes.into_notes(format),
            secret,
            rumour,
            is_unconfirmed: false,
        });
        marker.move_to(cell, lat_lon.map(|[lat, lon]| LatLon::new(lat, lon)).transpose()?);
    }
    Ok((markers, next_id))
}

impl StoredRegion {
    pub fn of(region: Region) -> Self {
        let extent = match region.extent() {
            RegionExtent::Rings(rings) => StoredExtent::Rings(rings),
            RegionExtent::Hexes(size) => StoredExtent::Hexes(size),
        };
        Self { middle: region.middle().to_string(), extent }
    }

    pub fn region(&self) -> Result<Region, ValueError> {
        let extent = match self.extent {
            StoredExtent::Rings(rings) => RegionExtent::Rings(rings),
            StoredExtent::Hexes(size) => RegionExtent::Hexes(size),
        };
        Region::new(self.middle.parse()?, extent)
    }
}

/// The total number of ids in some space-separated lists.
pub(super) fn count_ids<'a>(lists: impl IntoIterator<Item = &'a String>) -> usize {
    lists.into_iter().map(|ids| ids.split_whitespace().count()).sum()
}

fn store_set_cells(set_cells: &SetCells) -> BTreeMap<String, String> {
    let mut stored: BTreeMap<String, String> = BTreeMap::new();
    for (cell, terrain) in set_cells {
        let ids = stored.entry(terrain.name().to_owned()).or_default();
        ids.extend([if ids.is_empty() { "" } else { " " }, &cell.to_string()]);
    }
    stored
}

fn read_set_cells(stored: &BTreeMap<String, String>) -> Result<SetCells, ValueError> {
    let mut set_cells = SetCells::new();
    for (name, ids) in stored {
        let terrain = name.parse()?;
        for id in ids.split_whitespace() {
            set_cells.insert(id.parse()?, terrain);
        }
    }
    Ok(set_cells)
}
