//! GeoJSON of the people: places as points, roads as lines, and realms as polygons.

use std::collections::BTreeMap;
use std::io::Write;

use geojson::GeometryValue;
use glam::DVec2;
use rayon::prelude::*;
use serde::Serialize;
use serde_json::json;

use super::annotations::{listed_area, listed_places};
use super::geojson::{lon_lat, position, push_feature, write_listed};
use super::outlines::{lines, union};
use crate::export::error::{ExportError, advance};
use crate::grid::{CellId, CellSet, Level, Tiling};
use crate::io::progress::Progress;
use crate::people::{FeatureNumber, Gazetteer, People, Place, Rank};
use crate::value::words::rounded;
use crate::world::World;

/// How many places are located and described between checks for cancellation.
const BATCH: usize = 64;

/// A place as `hexorb places` and the GeoJSON layer list it.
#[derive(Serialize)]
pub(crate) struct PlaceRecord<'a> {
    id: Option<String>,
    kind: &'static str,
    name: &'a str,
    lat: f64,
    lon: f64,
    realm: Option<&'a str>,
    culture: Option<&'a str>,
    population: Option<u32>,
    in_water: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    description: Option<String>,
}

impl<'a> PlaceRecord<'a> {
    pub fn of(place: &'a Place) -> Self {
        Self {
            id: place.disclosed_id.map(|id| id.to_string()),
            kind: place.kind().name(),
            name: place.name(),
            lat: rounded(place.lat_lon().lat_deg(), 6),
            lon: rounded(place.lat_lon().lon_deg(), 6),
            realm: place.realm(),
            culture: place.culture(),
            population: place.population(),
            in_water: place.is_in_water(),
            description: None,
        }
    }

    pub fn with_description(self, description: Option<String>) -> Self {
        Self { description, ..self }
    }
}

/// Writes the places as points. On an uninhabited world the collection is empty.
pub(crate) fn write_places(
    output: &mut dyn Write,
    people: Option<&Gazetteer>,
    cells: &CellSet,
    progress: &Progress,
) -> Result<(), ExportError> {
    let Some(people) = people.cloned().map(People) else { return write_listed(output, &[]) };
    let (_, rank) = listed_area(cells);
    let located = listed_places(&people.0, cells, progress)?;
    let features: Vec<_> = located.into_iter().map(|(feature, _)| feature).collect();
    let mut listed = Vec::new();
    for (k, batch) in features.chunks(BATCH).enumerate() {
        advance(progress, k * BATCH, features.len())?;
        let places = people.placed(batch.to_vec());
        let describe = |place: &Place| (rank > Rank::Towns).then(|| people.describe(place));
        let descriptions: Vec<_> = places.par_iter().map(describe).collect();
        for (place, description) in places.iter().zip(descriptions) {
            let coordinates = position(lon_lat(place.cell().point()));
            let properties = json!(PlaceRecord::of(place).with_description(description));
            push_feature(&mut listed, GeometryValue::Point { coordinates }, properties);
        }
    }
    write_listed(output, &listed)
}

/// Writes the roads as lines through cell centres. A region uses its own level, or level 7 if that is finer.
/// The whole planet uses level 7.
pub(crate) fn write_roads(
    output: &mut dyn Write,
    people: Option<&Gazetteer>,
    cells: &CellSet,
    progress: &Progress,
) -> Result<(), ExportError> {
    let Some(people) = people else { return write_listed(output, &[]) };
    // The margin of 0.7 cells reaches past the outermost cells' corners.
    let cap = listed_area(cells).0.grown(0.7 * cells.level().spacing_rad());
    // A region has already been checked against this limit, but a party's hexes may lie far apart.
    let fits = |level: &Level| {
        let max_hexes = f64::from(Gazetteer::max_region_hexes(*level));
        cells.region().is_some() || cap.radius / level.spacing_rad() <= max_hexes
    };
    let finest = if cells.is_whole_planet() { Level::BASE } else { cells.level() };
    let mut levels = (Level::BASE.get()..=finest.get()).rev().map(Level::clamped);
    let level = levels.find(fits).unwrap_or(Level::BASE);
    // Building the network cannot be interrupted, but after a cancel no more roads are traced through it.
    let is_wanted = |cell: CellId| {
        !progress.is_cancelled() && cells.index_of(cell.at_level(cells.level())).is_some()
    };
    advance(progress, 0, 1)?;
    let roads = people.roads(cap, level, is_wanted);
    advance(progress, 0, 1)?;
    let mut listed = Vec::new();
    for (k, road) in roads.iter().enumerate() {
        advance(progress, k, roads.len())?;
        let properties = json!({"kind": road.kind.name(), "name": people.road_name(road)});
        for line in lines(road.cells.iter().map(|cell| cell.point())) {
            let coordinates = line.into_iter().map(position).collect();
            let geometry = GeometryValue::LineString { coordinates };
            push_feature(&mut listed, geometry, properties.clone());
        }
    }
    write_listed(output, &listed)
}

/// Writes each realm as the union of its land cells.
pub(crate) fn write_realms(
    output: &mut dyn Write,
    world: &World,
    people: Option<&Gazetteer>,
    cells: &CellSet,
    progress: &Progress,
) -> Result<(), ExportError> {
    let Some(people) = people else { return write_listed(output, &[]) };
    let (chunks, mut members) = (cells.chunks(), BTreeMap::<FeatureNumber, Vec<CellId>>::new());
    for (k, &chunk) in chunks.iter().enumerate() {
        advance(progress, k, chunks.len())?;
        for (cell, ground) in cells.cells_in(chunk).zip(world.grounds(cells, chunk)) {
            let realm = people.realm_number(cell, ground.terrain.is_water());
            members.entry(realm).or_default().push(cell);
        }
    }
    let mut listed = Vec::new();
    for (&number, cells) in &members {
        let Some(realm) = people.feature_by_number(number) else { continue };
        let ring = |ring: Vec<DVec2>| ring.into_iter().map(position).collect();
        let coordinates =
            union(cells).into_iter().map(|rings| rings.into_iter().map(ring).collect()).collect();
        let id = people.disclosed_id(&realm).map(|id| id.to_string());
        let properties = json!({"id": id, "kind": "realm", "name": realm.name, "culture": people.culture_of(&realm)});
        push_feature(&mut listed, GeometryValue::MultiPolygon { coordinates }, properties);
    }
    write_listed(output, &listed)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::campaign::tests::play::PLAYED;

    #[test]
    fn cancelled_roads_are_not_written() {
        let (mut bytes, progress) = (Vec::<u8>::new(), Progress::default());
        progress.cancel();
        let cells = CellSet::planet(Level::BASE);
        let result = write_roads(&mut bytes, Some(&PLAYED.2), &cells, &progress);
        assert!(matches!(result, Err(ExportError::Cancelled)) && bytes.is_empty());
    }
}
