//! The fields of a cell that CSV, JSON and GeoJSON share.

use glam::DVec3;
use serde::Serialize;

use crate::board::{CellSummary, DrawnRivers, WaterCrossing};
use crate::grid::{CellId, LatLon, Tiling};
use crate::hex::HexId;
use crate::people::RoadKind;
use crate::value::words::rounded;
use crate::world::{Ground, Reader};

#[derive(Serialize)]
pub(super) struct CellRecord {
    pub id: String,
    pub lat: f64,
    pub lon: f64,
    pub sides: usize,
    pub area_km2: f64,
    pub terrain: &'static str,
    pub water: bool,
    pub elevation_m: f64,
    pub temperature_c: f64,
    pub rain_mm: f64,
    pub koppen: &'static str,
}

/// What a cell's summary adds to its record.
#[derive(Serialize)]
pub(crate) struct SummaryFields<'a> {
    pub relief: &'static str,
    pub cover: &'static str,
    pub place: Option<PlaceFields<'a>>,
    /// The indices of the sides that a road crosses.
    pub roads: Vec<usize>,
    /// For each side: the kind of its road, how that crosses water, and the size of its river.
    road_kinds: Vec<Option<&'static str>>,
    crossings: Vec<Option<&'static str>>,
    river_sizes: Vec<Option<&'static str>>,
    /// The indices of the sides that a border runs along.
    borders: Vec<usize>,
}

#[derive(Serialize)]
pub(crate) struct PlaceFields<'a> {
    pub name: &'a str,
    pub kind: &'static str,
}

impl<'a> From<CellSummary<'a>> for SummaryFields<'a> {
    fn from(summary: CellSummary<'a>) -> Self {
        let sides = summary.sides;
        Self {
            relief: summary.relief.name(),
            cover: summary.cover.name(),
            place: (summary.place)
                .map(|place| PlaceFields { name: place.name(), kind: place.kind().name() }),
            roads: summary.road_sides().collect(),
            road_kinds: sides.iter().map(|side| side.road.map(RoadKind::name)).collect(),
            crossings: sides.iter().map(|side| side.crossing().map(WaterCrossing::name)).collect(),
            river_sizes: sides
                .iter()
                .map(|side| side.river.map(|river| river.size.name()))
                .collect(),
            borders: (0..sides.len()).filter(|&side| sides[side].is_border).collect(),
        }
    }
}

/// The sides along which a table lists a river, for a cell of a level: the world's own rivers, and the owner's.
pub(crate) fn level_river_sides(
    reader: &mut Reader<'_>,
    drawn: &DrawnRivers,
    cell: CellId,
) -> Vec<usize> {
    let is_land = !reader.ground(cell).terrain.is_water();
    (0..cell.neighbours().len())
        .filter(|&side| is_land && (reader.river(cell, side).is_some() || drawn.has(cell, side)))
        .collect()
}

/// Formats a cell's column and row in a region as a hex number, such as `0712`.
pub(super) fn number([column, row]: [i32; 2]) -> String {
    HexId { column, row }.to_string()
}

pub(super) fn neighbour_ids<T: Tiling>(tiling: &T, cell: T::Cell) -> String {
    tiling.around(cell).into_iter().map(|other| tiling.name(other)).collect::<Vec<_>>().join(" ")
}

impl CellRecord {
    pub fn new<T: Tiling>(
        tiling: &T,
        radius_km: f64,
        cell: T::Cell,
        ground: &Ground,
        centre_of: impl Fn(T::Cell) -> DVec3,
    ) -> Self {
        let place = LatLon::of(centre_of(cell));
        Self {
            id: tiling.name(cell),
            lat: rounded(place.lat_deg(), 6),
            lon: rounded(place.lon_deg(), 6),
            sides: tiling.around(cell).len(),
            area_km2: rounded(tiling.area_sr(cell, centre_of) * radius_km * radius_km, 6),
            terrain: ground.terrain.name(),
            water: ground.terrain.is_water(),
            elevation_m: rounded(ground.elevation_m, 1),
            temperature_c: rounded(ground.temperature_c, 1),
            rain_mm: rounded(ground.rain_mm, 1),
            koppen: ground.koppen.code(),
        }
    }
}

/// Adds an item to a list that [`ChunkStream::list`](super::stream::ChunkStream::list) writes.
pub(super) fn push_item(out: &mut Vec<u8>, item: &impl Serialize) {
    out.extend_from_slice(b",\n");
    serde_json::to_writer(out, item).expect("plain values go into memory");
}
