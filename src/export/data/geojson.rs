//! GeoJSON (RFC 7946): cells as polygons, or rivers as lines.
//!
//! GeoJSON edges are straight in longitude and latitude, so long sides are subdivided. The two cells of a side
//! compute the same points, and the same cut at the date line, so the polygons have no gaps or overlaps.

use std::io::Write;

use geojson::{Feature, Geometry, GeometryValue, Position};
use glam::{DVec2, DVec3};
use serde_json::{Value, json};

use super::annotations::{Annotations, MarkerFields, drawn_rivers_in};
use super::record::{CellRecord, neighbour_ids, push_item};
use super::stream::ChunkStream;
use super::{CellOrigin, ExportedCells};
use crate::board::{DrawnRivers, GameBoard};
use crate::export::error::ExportError;
use crate::grid::{CellId, CellSet, CornerId, LatLon, Tiling, TilingChunk};
use crate::io::progress::Progress;
use crate::people::Gazetteer;
use crate::value::words::rounded;
use crate::world::World;

/// The decimals of a coordinate in degrees, which resolve about a centimetre.
const DECIMALS: u32 = 7;

const START: &[u8] = br#"{"type":"FeatureCollection","features":["#;
const END: &[u8] = b"\n]}\n";

pub(crate) fn write_cells(
    output: &mut dyn Write,
    cells: ExportedCells<'_, impl Tiling>,
    annotations: &Annotations<'_>,
    progress: &Progress,
) -> Result<(), ExportError> {
    write(output, cells.tiling, progress, |chunk, out| push_cells(out, cells, annotations, chunk))
}

pub(crate) fn write_rivers(
    output: &mut dyn Write,
    world: &World,
    people: Option<&Gazetteer>,
    origin: CellOrigin<'_>,
    progress: &Progress,
) -> Result<(), ExportError> {
    match origin {
        CellOrigin::Level(cells) => {
            let drawn = drawn_rivers_in(people, cells);
            write(output, cells, progress, |chunk, out| {
                push_level_rivers(out, world, cells, chunk);
                if chunk.cells().start == 0 {
                    push_drawn_rivers(out, world, cells, &drawn);
                }
            })
        }
        CellOrigin::Goldberg(board) => {
            write(output, board.grid(), progress, |chunk, out| push_board_rivers(out, board, chunk))
        }
    }
}

fn write(
    output: &mut dyn Write,
    tiling: &impl Tiling,
    progress: &Progress,
    features_of: impl Fn(TilingChunk, &mut Vec<u8>) + Sync,
) -> Result<(), ExportError> {
    let mut stream = ChunkStream::new(output, tiling, 1, progress);
    stream.output.write_all(START)?;
    stream.list(features_of)?;
    Ok(stream.output.write_all(END)?)
}

/// Writes a feature collection from the bytes that [`push_feature`] has accumulated, less their first comma.
pub(super) fn write_listed(output: &mut dyn Write, features: &[u8]) -> Result<(), ExportError> {
    Ok(output.write_all(&[START, features.get(1..).unwrap_or_default(), END].concat())?)
}

pub(super) fn position(place: DVec2) -> Position {
    Position::from(place.to_array().map(|v| rounded(v, DECIMALS)))
}

pub(super) fn push_feature(out: &mut Vec<u8>, geometry: GeometryValue, properties: Value) {
    let properties = if let Value::Object(fields) = properties { Some(fields) } else { None };
    let geometry = Some(Geometry::new(geometry));
    push_item(out, &Feature { geometry, properties, ..Default::default() });
}

pub(super) fn lon_lat(point: DVec3) -> DVec2 {
    let place = LatLon::of(point);
    DVec2::new(rounded(place.lon_deg(), DECIMALS), rounded(place.lat_deg(), DECIMALS))
}

/// Shifts a position by whole turns, so that its longitude is within 180° of `lon`.
pub(super) fn near(place: DVec2, lon: f64) -> DVec2 {
    DVec2::new(place.x + 360.0 * ((lon - place.x) / 360.0).round(), place.y)
}

/// The latitude at which a side crosses a meridian.
pub(super) fn crossing(from: DVec2, to: DVec2, lon: f64) -> f64 {
    let (west, east) = if from.x < to.x { (from, to) } else { (to, from) };
    west.y + (east.y - west.y) * (lon - west.x) / (east.x - west.x)
}

/// Clips a ring to the east of a meridian, or to the west if `side` is -1 (Sutherland–Hodgman).
fn clipped(ring: &[DVec2], lon: f64, side: f64) -> Vec<DVec2> {
    let mut kept = Vec::new();
    for (&from, &to) in ring.iter().zip(ring.iter().cycle().skip(1)) {
        kept.extend(((from.x - lon) * side >= 0.0).then_some(from));
        kept.extend(
            ((from.x - lon) * (to.x - lon) < 0.0).then(|| DVec2::new(lon, crossing(from, to, lon))),
        );
    }
    kept
}

/// A cell's outline in degrees: one anticlockwise ring, or one on each side of the date line.
pub(super) fn rings(corners: &[DVec3], centre: DVec3) -> Vec<Vec<DVec2>> {
    let mut ring: Vec<DVec2> = Vec::new();
    for (&from, &to) in corners.iter().zip(corners.iter().cycle().skip(1)) {
        // A side is cut into at most 24 steps, each about 1/15.3 radian (3.75°) around the planet's axis.
        let from_axis = DVec2::new(from.x + to.x, from.z + to.z).length() / 2.0;
        let steps = (from.distance(to) / from_axis * 15.3).ceil().min(24.0);
        for k in (0..steps as u32).map(f64::from) {
            let point = (from * (steps - k) + to * k).normalize();
            ring.push(near(lon_lat(point), ring.last().map_or(lon_lat(centre).x, |last| last.x)));
        }
    }
    let on_map = |ring: &[DVec2]| clipped(&clipped(ring, -180.0, 1.0), 180.0, -1.0);
    let shifted = |degrees: f64| ring.iter().map(move |&place| place + DVec2::X * degrees);
    if centre.y.abs() == 1.0 {
        // A pole's outline circles the globe. Repeated, it spans the map, and is closed along the map's edge.
        let turns = [-2.0, -1.0, 0.0, 1.0, 2.0].map(|turn| 360.0 * turn * centre.y);
        let mut repeated: Vec<DVec2> = turns.into_iter().flat_map(shifted).collect();
        let end_lons = [repeated[repeated.len() - 1].x, repeated[0].x];
        repeated.extend(end_lons.map(|lon| DVec2::new(lon, 90.0 * centre.y)));
        return vec![on_map(&repeated)];
    }
    let parts = [0.0, -360.0, 360.0].map(|degrees| on_map(&Vec::from_iter(shifted(degrees))));
    parts.into_iter().filter(|part| part.iter().any(|place| place.x.abs() < 180.0 - 1e-8)).collect()
}

fn push_cells(
    out: &mut Vec<u8>,
    cells: ExportedCells<'_, impl Tiling>,
    annotations: &Annotations<'_>,
    chunk: TilingChunk,
) {
    let centre_of = cells.tiling.centre_finder(chunk);
    for (index, cell, ground) in cells.rows(chunk) {
        let polygon = |ring: Vec<DVec2>| {
            vec![ring.iter().chain(ring.first()).map(|&place| position(place)).collect()]
        };
        let rings = rings(&cells.tiling.outline(cell, &centre_of), centre_of(cell));
        let mut polygons: Vec<_> = rings.into_iter().map(polygon).collect();
        let geometry = if polygons.len() == 1 {
            GeometryValue::Polygon { coordinates: polygons.remove(0) }
        } else {
            GeometryValue::MultiPolygon { coordinates: polygons }
        };
        let mut properties =
            json!(CellRecord::new(cells.tiling, cells.radius_km(), cell, &ground, &centre_of));
        properties["neighbours"] = neighbour_ids(cells.tiling, cell).into();
        if let Some(number) = cells.origin.number(index) {
            properties["number"] = number.into();
        }
        if let Some(MarkerFields { marker, name, note }) = annotations.any_markers(index) {
            [properties["marker"], properties["name"], properties["note"]] =
                [marker, name, note].map(Value::from);
        }
        if let Some(people) = annotations.people(cells.origin, index, ground.terrain.is_water()) {
            properties["realm"] = people.realm.into();
            properties["places"] = people.places.join("\n").into();
        }
        if let Some(summary) = annotations.summary(index) {
            properties["relief"] = summary.relief.name().into();
            properties["cover"] = summary.cover.name().into();
            properties["place"] = summary.place.map(|place| place.name()).into();
        }
        push_feature(out, geometry, properties);
    }
}

/// Appends a line for each side with a river. Each line starts where the one upstream ends.
fn push_level_rivers(out: &mut Vec<u8>, world: &World, cell_set: &CellSet, chunk: TilingChunk) {
    let (level, mut reader) = (cell_set.level(), world.reader());
    for corner in chunk.corners().map(|corner| cell_set.level_corner(corner)) {
        let cells = CellId::meeting_at(level, corner);
        let edges = reader.crossings_at(level, corner);
        // The side by which a river that this level shows leaves the corner.
        let Some(exit) =
            edges.iter().position(|edge| edge.flow_m3s < 0.0 && edge.size_on(level) >= 1.0)
        else {
            continue;
        };
        let banks = [cells[exit], cells[(exit + 1) % 3]];
        if banks.iter().any(|&bank| reader.sample(bank).ground.terrain.is_water())
            || banks.iter().all(|&bank| cell_set.index_of(bank).is_none())
        {
            continue;
        }
        let (water, next) = (edges[exit], CellId::corner_beyond(level, corner, exit));
        let mouth_m = CellId::meeting_at(level, next)
            .map(|cell| reader.sample(cell).ground.surface_m)
            .into_iter()
            .fold(water.level_m.into(), f64::min);
        let onward = reader.crossings_at(level, next).into_iter().find(|edge| edge.flow_m3s < 0.0);
        let end_m = onward.map_or(mouth_m, |edge| edge.level_m.into());
        let [from, to] = [corner, next].map(|k| CornerId::from_valid_index(level, k).point());
        let [right, left] = banks.map(|bank| bank.to_string());
        let properties = json!({"flow_m3s": world.flow_m3s(&water), "left": left, "right": right});
        push_river(out, [(from, water.level_m.into()), (to, end_m)], &properties);
    }
}

/// Appends a line for each side that has a river of the owner's and none of the world's. Its flow is 0.
fn push_drawn_rivers(out: &mut Vec<u8>, world: &World, cell_set: &CellSet, drawn: &DrawnRivers) {
    let mut reader = world.reader();
    for edge in drawn.edges() {
        let (banks, side) = ([edge.cell, edge.other()], usize::from(edge.side));
        if banks.iter().any(|&bank| cell_set.index_of(bank).is_some())
            && reader.river(edge.cell, side).is_none()
        {
            let corners = edge.cell.corner_ids();
            let ends = [side, (side + 1) % corners.len()].map(|k| {
                let heights_m = corners[k].cells().map(|cell| reader.ground(cell).surface_m);
                (corners[k].point(), heights_m.into_iter().fold(f64::MAX, f64::min))
            });
            let [left, right] = banks.map(|bank| bank.to_string());
            push_river(out, ends, &json!({"flow_m3s": 0.0, "left": left, "right": right}));
        }
    }
}

/// Appends a line for each side with a river, on a board that covers the planet.
fn push_board_rivers(out: &mut Vec<u8>, board: &GameBoard, chunk: TilingChunk) {
    let grid = board.grid();
    // The river that flows anticlockwise along a cell's side has that cell on its left.
    let on_right_of = |cell, side: usize| {
        board.summary(cell).sides[side].river.filter(|river| river.is_anticlockwise)
    };
    for cell in grid.cells_in(chunk) {
        let (face, around) = (grid.face(cell), grid.around(cell));
        for side in 0..face.len() {
            let Some(river) = on_right_of(cell, side) else { continue };
            let [from, to] = [side, (side + 1) % face.len()].map(|k| face[k]);
            let onward_m = grid.meeting_at(to).into_iter().filter_map(|bank| {
                let side = grid.face(bank).iter().position(|&corner| corner == to)?;
                let ground = board.ground(bank);
                let mouth_m = ground.terrain.is_water().then_some(ground.surface_m);
                mouth_m.or(on_right_of(bank, side).map(|river| river.surface_m.into()))
            });
            let start_m = f64::from(river.surface_m);
            let ends = [(from, start_m), (to, onward_m.fold(start_m, f64::min))];
            let (left, right) = (grid.name(cell), grid.name(around[side]));
            let properties = json!({"flow_m3s": rounded(river.flow_m3s.into(), 1), "left": left, "right": right});
            push_river(
                out,
                ends.map(|(corner, height_m)| (grid.all_corners()[corner], height_m)),
                &properties,
            );
        }
    }
}

/// Appends a line between two points of the unit sphere, each with its height in metres. It is cut at the date line.
fn push_river(
    out: &mut Vec<u8>,
    [(from, from_m), (to, to_m)]: [(DVec3, f64); 2],
    properties: &Value,
) {
    let start = lon_lat(from).extend(from_m.max(0.0));
    let end = near(lon_lat(to), start.x).extend(to_m.max(0.0));
    let pieces = if end.x.abs() > 180.0 {
        let (date_line, turn) = (180.0_f64.copysign(end.x), DVec3::X * 360.0_f64.copysign(end.x));
        let cut = start.lerp(end, (date_line - start.x) / (end.x - start.x));
        vec![[start, cut], [cut - turn, end - turn]]
    } else {
        vec![[start, end]]
    };
    let position = |DVec3 { x, y, z }| {
        Position::from([rounded(x, DECIMALS), rounded(y, DECIMALS), rounded(z, 3)])
    };
    for ends in pieces.into_iter().filter(|[from, to]| from != to) {
        let coordinates = ends.map(position).into();
        push_feature(out, GeometryValue::LineString { coordinates }, properties.clone());
    }
}
