//! Checks an export, and evens out the differences between the generator's versions.

use std::collections::BTreeMap;

use glam::DVec2;

use super::json::{self, Export, NOT_FULL_EXPORT, Unread};
use super::json_values::{Number, Slot};
use super::map::{AzgaarMap, Landmark, MapCell, MapMarker, Named, Surface, Town};
use super::routes;
use crate::campaign::notes::imported_text;
use crate::campaign::{MAX_NAME_CHARS, clean_name};
use crate::io::html::plain_text;
use crate::io::text_file::ParseError;
use crate::people::PlaceKind;
use crate::world::{MapFrame, Placement};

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
    MapFrame::Degrees { lons, lats }.own_placement().filter(|_| is_on_planet)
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

        let (mut states, mut state_by_id, mut regiments) =
            (Vec::new(), BTreeMap::new(), Vec::new());
        for (id, state) in in_use(pack.states.0, |state| state.removed) {
            state_by_id.insert(id, states.len());
            states.push(notes.named(
                state.name,
                state.note,
                &[format!("state{id}"), format!("stateLabel{id}")],
            ));
            regiments.extend(state.military.0);
        }

        let exponent = settings.height_exponent.0.unwrap_or(2.0).clamp(0.5, 4.0);
        let (mut cells, mut road_scores) = (Vec::new(), Vec::new());
        let mut feature_cells = vec![Vec::new(); pack.features.0.len()];
        let cell_count = pack.cells.0.len();
        for (index, cell) in pack.cells.0.into_iter().enumerate() {
            let is_whole = cell.neighbours.0.iter().all(|&other| (other as usize) < cell_count);
            let position = cell
                .position
                .filter(|_| is_whole && !cell.neighbours.0.is_empty())
                .ok_or_else(|| {
                    ParseError::whole(format!(
                        "its cell {index} lacks its position or its neighbours"
                    ))
                })?;
            let feature = pack.features.0.get(cell.feature).and_then(|slot| slot.0.as_ref());
            let surface = match cell.height {
                SHORE.. => Surface::Land {
                    height_m: libm::pow(cell.height - 18.0, exponent).min(MAX_HEIGHT_M),
                },
                _ if feature.is_some_and(|feature| feature.kind == "lake") => Surface::Lake,
                _ => Surface::Sea,
            };
            feature_cells.get_mut(cell.feature).into_iter().for_each(|cells| cells.push(index));
            road_scores.push(cell.road);
            let state = state_by_id.get(&cell.state).copied();
            cells.push(MapCell {
                position: DVec2::from(position).clamp(DVec2::ZERO, size),
                neighbours: cell.neighbours.0,
                surface,
                rain_mm: cell
                    .biome
                    .checked_sub(1)
                    .and_then(|land| BIOME_RAIN_MM.get(land))
                    .copied(),
                state,
            });
        }

        let people_per_point =
            settings.population_rate.0.unwrap_or(1000.0) * settings.urbanization.0.unwrap_or(1.0);
        let mut towns = Vec::new();
        for (id, burg) in in_use(pack.burgs.0, |burg| burg.removed) {
            let cell = burg.cell.filter(|&cell| cell < cell_count);
            let cell =
                cell.ok_or_else(|| ParseError::whole(format!("its burg {id} is in no cell")))?;
            let state = state_by_id.get(&burg.state).copied();
            towns.push(Town {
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
            });
        }

        let mut landmarks = Vec::new();
        for river in pack.rivers.0 {
            let name = river.name.filter(|name| !name.is_empty()).map(|name| {
                match river.kind.as_deref() {
                    None | Some("River" | "") => format!("River {name}"),
                    Some(kind) => format!("{name} {kind}"),
                }
            });
            let course = river.cells.0.into_iter().filter_map(|cell| usize::try_from(cell).ok());
            landmarks.push(Landmark {
                named: notes.named(name, river.note, &[format!("river{}", river.id)]),
                kind: PlaceKind::River,
                cells: course.filter(|&cell| cell < cell_count).collect(),
            });
        }
        let mut unread_notes = 0;
        for (id, feature) in in_use(pack.features.0, |_| Number::default()) {
            let (kind, name) =
                match (feature.kind.as_str(), feature.name.filter(|name| !name.is_empty())) {
                    ("lake", Some(name)) if !name.to_lowercase().contains("lake") => {
                        (PlaceKind::Lake, format!("Lake {name}"))
                    }
                    ("lake", Some(name)) => (PlaceKind::Lake, name),
                    ("island", Some(name)) => (PlaceKind::Island, name),
                    _ => {
                        unread_notes += usize::from(feature.note.is_some());
                        continue;
                    }
                };
            let named = notes.named(
                Some(name),
                feature.note,
                &[format!("lake_{id}"), format!("feature_{id}")],
            );
            landmarks.push(Landmark { named, kind, cells: std::mem::take(&mut feature_cells[id]) });
        }

        let mut markers = Vec::new();
        for marker in pack.markers.0 {
            let position = position(marker.x, marker.y).ok_or_else(|| {
                ParseError::whole(format!("its marker {} has no position", marker.id))
            })?;
            let named = notes.named(marker.name, marker.note, &[format!("marker{}", marker.id)]);
            markers.push(MapMarker {
                named,
                kind: marker.kind.unwrap_or_default(),
                position,
                is_hidden: marker.hidden.is_set(),
            });
        }
        for label in pack.added_labels.0 {
            let position = position(label.x, label.y)
                .ok_or_else(|| ParseError::whole("one of its labels has no position"))?;
            let named = notes.named(Some(label.label.text.replace('|', " ")), label.note, &[]);
            markers.push(MapMarker { named, kind: String::new(), position, is_hidden: false });
        }

        let lists = [
            (pack.cultures.0, 1, "culture"),
            (pack.religions.0, 1, "religion"),
            (pack.provinces.0, 1, "province"),
            (pack.zones.0, 0, "zone"),
            (regiments, 0, "regiment"),
        ];
        let mut unread = Vec::new();
        for (slots, placeholders, name) in lists {
            let things = slots.into_iter().skip(placeholders).filter_map(|slot| slot.0);
            let things: Vec<Unread> = things.filter(|thing| !thing.removed.is_set()).collect();
            unread_notes += things.iter().filter(|thing| thing.note.is_some()).count();
            unread.push((things.len(), name));
        }
        let listed_routes = pack.routes.map(|routes| routes.0);
        unread_notes += notes.0.len()
            + listed_routes.iter().flatten().filter(|route| route.note.is_some()).count();
        let routes = routes::between_towns(&cells, &towns, listed_routes.as_deref(), &road_scores);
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
