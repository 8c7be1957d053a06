//! The marks and names on a map of the planet, in the order of their ranks.

use std::collections::BTreeMap;

use glam::DVec2;

use super::chart::Sheet;
use super::landscape::Landscape;
use super::places::{Source, Spot};
use crate::map::drawing::Drawing;
use crate::map::features::{Label, LineKind, MapFeatures};
use crate::map::labels::area_names::AreaName;
use crate::map::labels::area_names::area_names;
use crate::map::labels::names::Names;
use crate::map::sheet::legend::{LegendItem, Swatch};
use crate::map::sheet::marks::{draw_mark, mark_radius};
use crate::map::text::line::LEAST_SIZE;
use crate::map::text::line::Text;
use crate::map::text::name_arc::NameArc;
use crate::map::theme::people::{Mark, NameKind};
use crate::people::geometry::km;
use crate::people::{PlaceId, PlaceKind};
use crate::value::words::sentence;

/// What a point of the screen's lettering comes to.
const POINT: f64 = 0.195;
/// The shortest thing that the owner's name for it is written on.
const LEAST_NAMED: f64 = 3.0;
/// Between two names of one river.
const RIVER_NAME_GAP: f64 = 110.0;
/// An area's name is spread over this share of its length, and grows with the area up to the second's times its size.
const AREA_SHARE: f64 = 0.72;
const MOST_GROWTH: f64 = 1.9;
/// An area's name also tries these places, in its own widths and heights.
const AREA_SHIFTS: [(f64, f64); 15] = [
    (0.0, 0.0),
    (0.02, 0.0),
    (-0.02, 0.0),
    (0.0, -0.6),
    (0.0, 0.6),
    (0.04, -0.6),
    (-0.04, 0.6),
    (0.0, -1.2),
    (0.0, 1.2),
    (0.07, 0.0),
    (-0.07, 0.0),
    (0.03, 1.8),
    (-0.03, -1.8),
    (0.11, 0.6),
    (-0.11, -0.6),
];
const RIVER_SHIFTS: [(f64, f64); 10] = [
    (0.0, -0.75),
    (0.0, 0.75),
    (0.3, -0.75),
    (-0.3, -0.75),
    (0.3, 0.75),
    (-0.3, 0.75),
    (0.0, -1.15),
    (0.0, 1.15),
    (0.6, -0.85),
    (-0.6, 0.85),
];

fn mark_of(spot: &Spot<'_>) -> Mark {
    spot.kind.map_or(Mark::None, Mark::of)
}

/// `growth` is its size against its kind's usual one.
fn set(sheet: Sheet<'_>, kind: NameKind, name: &str, growth: f64) -> Text {
    let own = kind.lettering(sheet.style());
    let size = (f64::from(own.size) * POINT * sheet.pen * growth).max(LEAST_SIZE);
    let text = Text::new(&own.spelled(name), own.face, size, own.ink).spaced(own.spacing.into());
    Text { halo: Some(own.halo), ..text }
}

/// Returns the spots that have room.
pub(super) fn take_marks<'a>(
    sheet: Sheet<'_>,
    spots: &'a [Spot<'a>],
    names: &mut Names<'_>,
) -> Vec<&'a Spot<'a>> {
    let [low, high] = sheet.frame.bounds();
    let has_room = |spot: &&Spot<'_>| {
        let radius = mark_radius(mark_of(spot), sheet.pen);
        let is_whole = (spot.place - low).min(high - spot.place).min_element() > radius - 0.3;
        spot.kind.is_none() || (is_whole && names.take_mark(spot.place, DVec2::splat(1.8 * radius)))
    };
    spots.iter().filter(has_room).collect()
}

/// Returns their legend.
pub(super) fn draw_marks(
    canvas: &mut Drawing,
    sheet: Sheet<'_>,
    spots: &[&Spot<'_>],
) -> Vec<LegendItem> {
    let mut kinds = BTreeMap::new();
    for spot in spots.iter().filter(|spot| !matches!(mark_of(spot), Mark::None)) {
        draw_mark(canvas, mark_of(spot), spot.place, sheet.pen);
        kinds.extend(spot.kind.map(|kind| (kind, mark_of(spot))));
    }
    let item = |(kind, mark): (PlaceKind, Mark)| LegendItem {
        swatch: Swatch::Mark(mark),
        name: sentence(kind),
    };
    kinds.into_iter().map(item).collect()
}

fn write_spot(sheet: Sheet<'_>, spot: &Spot<'_>, names: &mut Names<'_>) {
    let kind = NameKind {
        kind: spot.kind.unwrap_or(PlaceKind::Island),
        is_wide: true,
        secret: spot.secret,
        in_water: spot.in_water,
    };
    if spot.name.trim().is_empty() {
        return;
    }
    match spot.kind {
        Some(_) => {
            let radius = mark_radius(mark_of(spot), sheet.pen);
            [1.0, 0.86].into_iter().find_map(|growth| {
                names.write_beside(&set(sheet, kind, &spot.name, growth), spot.place, radius)
            });
        }
        None => write_level(&set(sheet, kind, &spot.name, 1.3), spot.place, names),
    }
}

fn write_level(text: &Text, place: DVec2, names: &mut Names<'_>) {
    let shifts = [&AREA_SHIFTS[..], &[(0.5, 0.0), (-0.5, 0.0), (0.5, 1.0), (-0.5, -1.0)]].concat();
    names.write_best(Names::candidates_along(
        text,
        NameArc::level(place, text.arc.size),
        &shifts,
        0.0,
    ));
}

/// Returns whether it had room.
fn write_area(sheet: Sheet<'_>, area: &AreaName, names: &mut Names<'_>) -> bool {
    let (label, kind) = (&area.label, NameKind { is_wide: true, ..NameKind::of(&area.label) });
    let usual = set(sheet, kind, &label.name, 1.0);
    let largest = (area.area_mm2.sqrt() / (42.0 * sheet.pen)).sqrt().clamp(0.8, MOST_GROWTH);
    for growth in [largest, 0.5 * largest + 0.37, 0.74] {
        let along = |(rank, spine): (usize, &[DVec2; 3])| {
            let (length, text) =
                (spine[0].distance(spine[2]), set(sheet, kind, &label.name, growth));
            let gaps = text.shaped.gap_count().max(1) as f64;
            let most =
                if label.kind.is_water() || text.shaped.text != text.shaped.text.to_uppercase() {
                    0.6
                } else {
                    1.25
                };
            let spacing = ((AREA_SHARE * length - text.width()) / (gaps * text.size)
                + text.spacing)
                .clamp(0.08, most);
            let text = text.spaced(spacing);
            // An island's or a lake's name may reach beyond it.
            let overhang =
                if matches!(label.kind, PlaceKind::Island | PlaceKind::Lake) && growth < 0.8 {
                    2.2
                } else {
                    1.05
                };
            let arc = match text.width() > length {
                true => NameArc::level(spine[1], text.arc.size),
                false => NameArc::through(*spine, text.arc.size),
            };
            let shifts = if text.width() < overhang * length { &AREA_SHIFTS[..] } else { &[] };
            Names::candidates_along(&text, arc, shifts, rank as f32 * (0.3 * usual.size) as f32)
        };
        if names.write_best(area.spines.iter().enumerate().flat_map(along)).is_some() {
            return true;
        }
    }
    false
}

/// A name of the owner's is written even if it is longer than what it names, until that is a mere dot.
fn write_own(sheet: Sheet<'_>, area: &AreaName, names: &mut Names<'_>) {
    let (label, spine) = (&area.label, area.spines[0]);
    let text = set(sheet, NameKind::of(label), &label.name, 0.9);
    if spine[0].distance(spine[2]) < LEAST_NAMED {
        return;
    }
    if label.kind.is_line() {
        let arc = NameArc::through(spine, text.arc.size);
        names.write_best(Names::candidates_along(&text, arc, &RIVER_SHIFTS, 0.0));
    } else if !write_area(sheet, area, names) {
        write_level(&text, spine[1], names);
    }
}

fn write_river(
    sheet: Sheet<'_>,
    label: &Label,
    written: &mut Vec<(PlaceId, DVec2)>,
    names: &mut Names<'_>,
) -> Option<()> {
    let [from, to] = label.spine?;
    let [from, middle, to] = [from, label.point, to].map(|point| sheet.frame.place_of(point));
    let (from, middle, to) = (from?, middle?, to?);
    let is_repeat = written
        .iter()
        .any(|&(id, place)| id == label.id && place.distance(middle) < RIVER_NAME_GAP * sheet.pen);
    let is_cut = from.distance(to)
        > 2.5 * label.spine?[0].distance(label.spine?[1]) / sheet.frame.rad_per_mm();
    (!is_repeat && !is_cut).then_some(())?;
    let text = set(sheet, NameKind::of(label), &label.name, 0.88);
    let arc = NameArc::through([from, middle, to], text.arc.size);
    written.push((
        label.id,
        names.write_best(Names::candidates_along(&text, arc, &RIVER_SHIFTS, 0.0))?,
    ));
    Some(())
}

/// Returns the name of the largest area that it shows.
pub(super) fn write(
    sheet: Sheet<'_>,
    spots: &[&Spot<'_>],
    features: Option<&MapFeatures>,
    landscape: Option<&Landscape<'_>>,
    names: &mut Names<'_>,
) -> Option<String> {
    let height_m = |place: DVec2| match landscape {
        Some(landscape) => landscape.height_m(place),
        None => {
            let ground = sheet.chart.hexes.as_ref()?.at(sheet.frame, place)?.ground;
            (!ground.terrain.is_water()).then_some(ground.elevation_m as f32)
        }
    };
    let people = sheet.chart.subject.colouring.people.zip(features);
    let mut areas = people.map_or_else(Vec::new, |(people, own)| {
        area_names(people, sheet.frame, own.area.level, height_m)
    });
    // Close up, a realm is named only beside its border.
    let is_inland = sheet.shows_rank(km(0.03))
        && features.is_some_and(|own| own.lines.iter().all(|line| line.kind != LineKind::Border));
    // A wood or a marsh is known only by base cells, which are too coarse there.
    let is_vague = |kind: PlaceKind| match kind {
        PlaceKind::Realm => is_inland,
        PlaceKind::Forest | PlaceKind::Marsh => sheet.shows_rank(km(0.05)),
        _ => false,
    };
    areas.retain(|area| sheet.shows_rank(area.label.farthest_scale) && !is_vague(area.label.kind));
    let is_great = |spot: &Spot<'_>, least: PlaceKind| {
        matches!(spot.source, Source::Marker(_)) || spot.kind.is_some_and(|kind| kind <= least)
    };
    // From afar the lands and seas come before the cities.
    let first = if sheet.shows_rank(km(1.5)) { Some(PlaceKind::Town) } else { None };
    let is_first = |spot: &Spot<'_>| {
        first.map_or(matches!(spot.source, Source::Marker(_)), |least| is_great(spot, least))
    };
    let own = features.iter().flat_map(|own| &own.labels).filter(|label| label.id.is_own());
    for area in own.filter_map(|label| AreaName::of_own(label, sheet.frame)) {
        if areas.iter().all(|other| other.label.id != area.label.id) {
            write_own(sheet, &area, names);
        }
    }
    for spot in spots.iter().filter(|spot| is_first(spot)) {
        write_spot(sheet, spot, names);
    }
    let (great, lesser): (Vec<&AreaName>, Vec<&AreaName>) = areas.iter().partition(|area| {
        use PlaceKind::*;
        first.is_some() || matches!(area.label.kind, Continent | Ocean | Sea | Range)
    });
    for area in great {
        write_area(sheet, area, names);
    }
    for spot in spots.iter().filter(|spot| !is_first(spot) && is_great(spot, PlaceKind::Town)) {
        write_spot(sheet, spot, names);
    }
    for area in lesser {
        write_area(sheet, area, names);
    }
    let labels = || {
        features
            .iter()
            .flat_map(|own| &own.labels)
            .filter(|label| sheet.shows_rank(label.farthest_scale))
    };
    let mut rivers = Vec::new();
    for label in labels().filter(|label| {
        label.kind == PlaceKind::River && !label.id.is_own() && sheet.look().shows_rivers()
    }) {
        write_river(sheet, label, &mut rivers, names);
    }
    for spot in spots.iter().filter(|spot| !is_great(spot, PlaceKind::Town)) {
        write_spot(sheet, spot, names);
    }
    for label in labels().filter(|label| !label.kind.is_point() && label.spine.is_none()) {
        if let Some(place) =
            sheet.frame.place_of(label.point).filter(|&place| sheet.frame.shows(place))
        {
            write_level(&set(sheet, NameKind::of(label), &label.name, 0.9), place, names);
        }
    }
    let known = areas.into_iter().filter(|area| !area.label.secret);
    let largest = known.max_by_key(|area| (!area.label.kind.is_water(), area.area_mm2 as u64));
    largest.map(|area| area.label.name)
}
