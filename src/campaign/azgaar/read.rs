//! Checks an export, and evens out the differences between the generator's versions.

use std::collections::BTreeMap;

use glam::DVec2;

use super::json::{self, Export, ExportSettings, NOT_FULL_EXPORT, Unread};
use super::json_values::{Number, Slot};
use super::map::{AzgaarMap, CellSurface, Landmark, MapCell, MapMarker, Named, Town};
use super::routes;
use crate::campaign::notes::imported_text;
use crate::campaign::{MAX_NAME_CHARS, clean_name};
use crate::io::html::plain_text;
use crate::io::text_file::ParseError;
use crate::people::PlaceKind;
use crate::world::{Placement, PlacementFrame};

/// The least height of land, on the generator's scale of 0 to 100.
const SHORE: f64 = 20.0;
/// The rain in a year for each of the generator's biomes on land, in their order: hot desert, cold desert, savanna,
/// grassland, tropical seasonal forest, temperate deciduous forest, tropical rainforest, temperate rainforest, taiga,
/// tundra, glacier and wetland.
const BIOME_RAIN_MM: [f64; 12] =
    [110.0, 120.0, 750.0, 520.0, 1500.0, 1150.0, 2500.0, 1900.0, 750.0, 350.0, 400.0, 1500.0];
/// No ground is imported as higher than this.
const MAX_HEIGHT_M: f64 = 12_000.0;

/// The notes that an older export lists by id. Each is taken by the thing that it is on.
struct ListedNotes(BTreeMap<String, json::Note>);

impl ListedNotes {
    /// A thing's name and note, from its own fields and from the notes with any of `ids`.
    fn named(&mut self, name: Option<String>, note: Option<String>, ids: &[String]) -> Named {
        let listed = Vec::from_iter(ids.iter().filter_map(|id| self.0.remove(id)));
        let name = name.or_else(|| listed.first()?.name.clone()).unwrap_or_default();
        let texts = note.into_iter().chain(listed.into_iter().filter_map(|note| note.legend));
        Named {
            name: clean_name(&plain_text(&name)).chars().take(MAX_NAME_CHARS).collect(),
            note: Vec::from_iter(texts.map(|text| imported_text(&text))).join("\n"),
        }
    }
}

fn position(x: Number, y: Number) -> Option<DVec2> {
    Some(DVec2::new(x.0?, y.0?))
}

/// The map's size in pixels: as the export states it, or within its boundary, or else just large enough for its cells.
fn size(export: &Export, aspect: f64) -> DVec2 {
    let boundary = export.grid.boundary.0.iter().map(|&point| DVec2::from(point));
    let bounded = boundary.clone().reduce(DVec2::min).zip(boundary.reduce(DVec2::max));
    position(export.info.width, export.info.height)
        .or(bounded.map(|(min, max)| min + max))
        .unwrap_or_else(|| {
            let positions =
                export.pack.cells.0.iter().filter_map(|cell| cell.position.map(DVec2::from));
            let max = positions.fold(DVec2::ONE, DVec2::max);
            max.max(DVec2::new(max.y / aspect, max.x * aspect))
        })
}

fn own_placement(coordinates: &json::Coordinates) -> Option<Placement> {
    let (lons, lats) = (
        [coordinates.lon_w.0?, coordinates.lon_e.0?],
        [coordinates.lat_n.0?, coordinates.lat_s.0?],
    );
    let is_on_planet = lats[0] > lats[1]
        && lats.iter().all(|lat| lat.abs() <= 90.5)
        && (0.0..=360.5).contains(&(lons[1] - lons[0]));
    PlacementFrame::Degrees { lons, lats }.own_placement().filter(|_| is_on_planet)
}

/// The things of a list that are in use, with their ids. Index 0 is never one.
fn in_use<T>(
    slots: Vec<Slot<T>>,
    removed: impl Fn(&T) -> Number,
) -> impl Iterator<Item = (usize, T)> {
    let things = slots.into_iter().enumerate().skip(1).filter_map(|(id, slot)| Some((id, slot.0?)));
    things.filter(move |(_, thing)| !removed(thing).is_set())
}

impl AzgaarMap {
    pub fn parse(text: &str, file_name: String) -> Result<Self, ParseError> {
        let export: Export = serde_json::from_str(text).map_err(ParseError::json)?;
        let coordinates =
            export.map_coordinates.as_ref().filter(|_| !export.pack.cells.0.is_empty());
        let own_placement =
            own_placement(coordinates.ok_or_else(|| ParseError::whole(NOT_FULL_EXPORT))?)
                .ok_or_else(|| ParseError::whole("its mapCoordinates are not on a planet"))?;
        let size = size(&export, own_placement.frame.aspect());
        if !(size.min_element() >= 1.0 && size.max_element() <= 1e6) {
            return Err(ParseError::whole(
                "its width and height are not from 1 to 1,000,000 pixels",
            ));
        }
        let Export { settings, pack, notes, .. } = export;
        let mut notes =
            ListedNotes(notes.0.into_iter().map(|note| (note.id.clone(), note)).collect());
        let (unread, unread_notes) = unread(&pack);
        let (ids, states): (Vec<usize>, Vec<Named>) = in_use(pack.states.0, |state| state.removed)
            .map(|(id, state)| {
                (
                    id,
                    notes.named(
                        state.name,
                        state.note,
                        &[format!("state{id}"), format!("stateLabel{id}")],
                    ),
                )
            })
            .unzip();
        let state_of = |id: usize| ids.binary_search(&id).ok();
        let cells = cells(&pack.cells.0, &pack.features.0, &settings, size, state_of)?;
        let towns = towns(pack.burgs.0, &cells, &settings, size, state_of, &mut notes)?;
        let mut landmarks = rivers(pack.rivers.0, cells.len(), &mut notes);
        landmarks.extend(areas(pack.features.0, &pack.cells.0, &mut notes));
        let markers = markers(pack.markers.0, pack.added_labels.0, &mut notes)?;
        let road_scores = Vec::from_iter(pack.cells.0.iter().map(|cell| cell.road));
        let routes = routes::between_towns(
            &cells,
            &towns,
            pack.routes.as_ref().map(|routes| &routes.0[..]),
            &road_scores,
        );
        let unread_notes = unread_notes + notes.0.len();
        Ok(Self {
            file_name,
            size,
            own_placement,
            cells,
            states,
            towns,
            routes,
            landmarks,
            markers,
            unread,
            unread_notes,
        })
    }
}

fn cells(
    listed: &[json::Cell],
    features: &[Slot<json::Feature>],
    settings: &ExportSettings,
    size: DVec2,
    state_of: impl Fn(usize) -> Option<usize>,
) -> Result<Vec<MapCell>, ParseError> {
    let exponent = settings.height_exponent.0.unwrap_or(2.0).clamp(0.5, 4.0);
    let cell = |(index, cell): (usize, &json::Cell)| {
        let neighbours = cell.neighbours.0.clone();
        let is_joined = !neighbours.is_empty()
            && neighbours.iter().all(|&other| (other as usize) < listed.len());
        let position = cell.position.filter(|_| is_joined).ok_or_else(|| {
            ParseError::whole(format!("its cell {index} lacks its position or its neighbours"))
        })?;
        let feature = features.get(cell.feature).and_then(|slot| slot.0.as_ref());
        let surface = match cell.height {
            SHORE.. => CellSurface::Land {
                height_m: libm::pow(cell.height - 18.0, exponent).min(MAX_HEIGHT_M),
            },
            _ if feature.is_some_and(|feature| feature.kind == "lake") => CellSurface::Lake,
            _ => CellSurface::Sea,
        };
        Ok(MapCell {
            position: DVec2::from(position).clamp(DVec2::ZERO, size),
            neighbours,
            surface,
            rain_mm: cell.biome.checked_sub(1).and_then(|land| BIOME_RAIN_MM.get(land)).copied(),
            state: state_of(cell.state),
        })
    };
    listed.iter().enumerate().map(cell).collect()
}

fn towns(
    burgs: Vec<Slot<json::Burg>>,
    cells: &[MapCell],
    settings: &ExportSettings,
    size: DVec2,
    state_of: impl Fn(usize) -> Option<usize>,
    notes: &mut ListedNotes,
) -> Result<Vec<Town>, ParseError> {
    let people_per_point =
        settings.population_rate.0.unwrap_or(1000.0) * settings.urbanization.0.unwrap_or(1.0);
    let town = |(id, burg): (usize, json::Burg)| {
        let cell = burg.cell.filter(|&cell| cell < cells.len());
        let cell = cell.ok_or_else(|| ParseError::whole(format!("its burg {id} is in no cell")))?;
        let state = state_of(burg.state);
        Ok(Town {
            named: notes.named(
                burg.name,
                burg.note,
                &[format!("burg{id}"), format!("burgLabel{id}")],
            ),
            cell,
            position: position(burg.x, burg.y)
                .unwrap_or(cells[cell].position)
                .clamp(DVec2::ZERO, size),
            population: (burg.population.0.unwrap_or(0.0) * people_per_point).round() as u32,
            state,
            is_capital: burg.capital.is_set() && state.is_some(),
            is_port: burg.port.is_set(),
        })
    };
    in_use(burgs, |burg| burg.removed).map(town).collect()
}

fn rivers(listed: Vec<json::River>, cell_count: usize, notes: &mut ListedNotes) -> Vec<Landmark> {
    let river = |river: json::River| {
        let name =
            river.name.filter(|name| !name.is_empty()).map(|name| match river.kind.as_deref() {
                None | Some("River" | "") => format!("River {name}"),
                Some(kind) => format!("{name} {kind}"),
            });
        let course = river.cells.0.into_iter().filter_map(|cell| usize::try_from(cell).ok());
        Landmark {
            named: notes.named(name, river.note, &[format!("river{}", river.id)]),
            kind: PlaceKind::River,
            cells: course.filter(|&cell| cell < cell_count).collect(),
        }
    };
    listed.into_iter().map(river).collect()
}

/// The kind and the name of a lake or an island that has a name.
fn area_name(feature: &json::Feature) -> Option<(PlaceKind, String)> {
    let name = feature.name.clone().filter(|name| !name.is_empty())?;
    match feature.kind.as_str() {
        "lake" if name.to_lowercase().contains("lake") => Some((PlaceKind::Lake, name)),
        "lake" => Some((PlaceKind::Lake, format!("Lake {name}"))),
        "island" => Some((PlaceKind::Island, name)),
        _ => None,
    }
}

/// The lakes and the islands that have names.
fn areas(
    features: Vec<Slot<json::Feature>>,
    cells: &[json::Cell],
    notes: &mut ListedNotes,
) -> Vec<Landmark> {
    let mut members: BTreeMap<usize, Vec<usize>> = BTreeMap::new();
    for (index, cell) in cells.iter().enumerate() {
        members.entry(cell.feature).or_default().push(index);
    }
    let area = |(id, feature): (usize, json::Feature)| {
        let (kind, name) = area_name(&feature)?;
        let named =
            notes.named(Some(name), feature.note, &[format!("lake_{id}"), format!("feature_{id}")]);
        Some(Landmark { named, kind, cells: members.remove(&id).unwrap_or_default() })
    };
    in_use(features, |_| Number::default()).filter_map(area).collect()
}

fn markers(
    listed: Vec<json::Marker>,
    labels: Vec<json::Label>,
    notes: &mut ListedNotes,
) -> Result<Vec<MapMarker>, ParseError> {
    let mut markers = Vec::new();
    for marker in listed {
        let position = position(marker.x, marker.y).ok_or_else(|| {
            ParseError::whole(format!("its marker {} has no position", marker.id))
        })?;
        let (named, kind) = (
            notes.named(marker.name, marker.note, &[format!("marker{}", marker.id)]),
            marker.kind.unwrap_or_default(),
        );
        let is_danger = kind.ends_with("-monsters")
            || ["brigands", "pirates", "encounters"].contains(&kind.as_str());
        markers.push(MapMarker {
            named,
            kind,
            position,
            is_secret: is_danger || marker.hidden.is_set(),
        });
    }
    for label in labels {
        let position = position(label.x, label.y)
            .ok_or_else(|| ParseError::whole("one of its labels has no position"))?;
        let named = notes.named(Some(label.label.text.replace('|', " ")), label.note, &[]);
        markers.push(MapMarker { named, kind: String::new(), position, is_secret: false });
    }
    Ok(markers)
}

/// Counts each kind of thing that is not imported, and the notes that such things hold.
fn unread(pack: &json::Pack) -> (Vec<(usize, &'static str)>, usize) {
    let regiments =
        pack.states.0.iter().flat_map(|state| &state.0).flat_map(|state| &state.military.0);
    // The first culture, religion and province stand for none.
    let lists: [(Vec<&Slot<Unread>>, &str); 5] = [
        (pack.cultures.0.iter().skip(1).collect(), "culture"),
        (pack.religions.0.iter().skip(1).collect(), "religion"),
        (pack.provinces.0.iter().skip(1).collect(), "province"),
        (pack.zones.0.iter().collect(), "zone"),
        (regiments.collect(), "regiment"),
    ];
    let unnamed = pack
        .features
        .0
        .iter()
        .flat_map(|slot| &slot.0)
        .filter(|feature| area_name(feature).is_none());
    let routes = pack.routes.iter().flat_map(|routes| &routes.0);
    let mut notes = unnamed
        .flat_map(|feature| &feature.note)
        .chain(routes.flat_map(|route| &route.note))
        .count();
    let counts = lists.map(|(slots, name)| {
        let things =
            slots.into_iter().flat_map(|slot| &slot.0).filter(|thing| !thing.removed.is_set());
        notes += things.clone().flat_map(|thing| &thing.note).count();
        (things.count(), name)
    });
    (counts.into(), notes)
}
