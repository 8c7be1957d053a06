//! Which marks and names a sheet of the planet has, in what sizes, and in what order they get room.

use std::collections::BTreeMap;

use glam::DVec2;

use super::landscape::Landscape;
use super::sites::{PlacedSite, SiteOrigin};
use super::spec::{OVERVIEW_SCALE, PlanetSheet};
use crate::map::canvas::FlatCanvas;
use crate::map::drawing::Drawing;
use crate::map::features::{LineKind, MapFeatures, MapLabel};
use crate::map::labels::area_names::{AreaName, area_names};
use crate::map::labels::placer::LabelAnchor;
use crate::map::labels::positions::{self, MIN_NAMED_LENGTH_PT};
use crate::map::sheet::labels::{POINT_MM, SheetLabels, mark_point_mm, text_at};
use crate::map::sheet::legend::{LegendItem, Swatch};
use crate::map::symbols::place_mark::PlaceMark;
use crate::map::text::line::{MIN_TEXT_MM, Text};
use crate::map::theme::people::NameKind;
use crate::people::PlaceKind;
use crate::people::geometry::km;
use crate::value::words::capitalised;

/// The size on paper of one point of the window's lettering.
const TEXT_POINT_MM: f64 = 0.195;
/// The spacing of the nodes at which the named areas are sampled.
const AREA_STEP_MM: f64 = 1.5;
/// An area's name is letter-spaced to span this fraction of the area's length.
const AREA_SPAN: f64 = 0.72;
/// The name of a large area grows to at most this many times its usual size.
const MAX_AREA_GROWTH: f64 = 1.9;

/// A site that the label placer found room for.
pub(super) struct MarkedSite<'a> {
    site: &'a PlacedSite<'a>,
    /// `None` for a marker that is only a name.
    anchor: Option<LabelAnchor>,
}

/// A name in the lettering of its kind, at `growth` times the usual size.
fn typeset(sheet: PlanetSheet<'_>, kind: NameKind, name: &str, growth: f64) -> Text {
    let lettering = kind.lettering(sheet.style());
    let size = (f64::from(lettering.size) * TEXT_POINT_MM * sheet.pen * growth).max(MIN_TEXT_MM);
    let text = Text::new(&lettering.spelled(name), lettering.face, size, lettering.ink);
    Text { halo: Some(lettering.halo), ..text.spaced(lettering.spacing.into()) }
}

/// Places the sites' marks in order, and returns the sites that have room.
pub(super) fn place_marks<'a>(
    sheet: PlanetSheet<'_>,
    sites: &'a [PlacedSite<'a>],
    labels: &mut SheetLabels<'_>,
) -> Vec<MarkedSite<'a>> {
    let [low, high] = sheet.frame.bounds();
    let place = |site: &'a PlacedSite<'a>| {
        let Some(mark) = site.kind.map(PlaceMark::of) else {
            return Some(MarkedSite { site, anchor: None });
        };
        let radius = mark.radius() * mark_point_mm(mark) * sheet.pen;
        let to_edge = (site.place - low).min(high - site.place).min_element();
        let anchor = match site.origin {
            _ if to_edge <= radius - 0.3 => None,
            SiteOrigin::Marker(_) => labels.placer.place_marker(site.place, radius),
            SiteOrigin::Place(_) => labels.placer.place_symbol(site.place, radius),
        };
        Some(MarkedSite { site, anchor: Some(anchor?) })
    };
    sites.iter().filter_map(place).collect()
}

/// Draws the marks, and returns their legend.
pub(super) fn draw_marks(
    canvas: &mut Drawing,
    sheet: PlanetSheet<'_>,
    sites: &[MarkedSite<'_>],
) -> Vec<LegendItem> {
    let mut legend = BTreeMap::new();
    for MarkedSite { site, anchor } in sites {
        if let Some(kind) = site.kind.filter(|_| anchor.is_some_and(|anchor| !anchor.is_marker))
            && let mark = PlaceMark::of(kind)
            && !matches!(mark, PlaceMark::None)
        {
            canvas.place_mark(mark, site.place, mark_point_mm(mark) * sheet.pen);
            legend.insert(kind, LegendItem::new(Swatch::Mark(mark), capitalised(kind)));
        }
    }
    legend.into_values().collect()
}

fn write_site(sheet: PlanetSheet<'_>, marked: &MarkedSite<'_>, labels: &mut SheetLabels<'_>) {
    let PlacedSite { kind, ref name, secret, in_water, place, .. } = *marked.site;
    let kind = NameKind { in_water, ..NameKind::of_point(kind, secret) };
    if name.trim().is_empty() {
        return;
    }
    let Some(LabelAnchor { middle, radius, .. }) = marked.anchor else {
        return write_around(&typeset(sheet, kind, name, 1.3), place, labels);
    };
    [1.0, 0.86].into_iter().find_map(|growth| {
        let text = typeset(sheet, kind, name, growth);
        labels.write(&text, positions::beside(middle, radius, text.arc.size, POINT_MM))
    });
}

fn write_around(text: &Text, place: DVec2, labels: &mut SheetLabels<'_>) {
    labels.write(text, positions::around(place, text.arc.size));
}

/// Writes an area's name at the largest of three sizes that has room. Returns whether any had.
fn write_area(sheet: PlanetSheet<'_>, area: &AreaName, labels: &mut SheetLabels<'_>) -> bool {
    let (label, kind) = (&area.label, NameKind { is_wide: true, ..NameKind::of(&area.label) });
    let penalty_per_spine = 0.3 * typeset(sheet, kind, &label.name, 1.0).size as f32;
    // The name grows with the fourth root of the area, and has its usual size on an area 42 mm square.
    let largest = (area.area_mm2.sqrt() / (42.0 * sheet.pen)).sqrt().clamp(0.8, MAX_AREA_GROWTH);
    [largest, 0.5 * largest + 0.37, 0.74].into_iter().any(|growth| {
        let text = typeset(sheet, kind, &label.name, growth);
        let is_capitals = text.shaped.text == text.shaped.text.to_uppercase();
        let max_spacing = if is_capitals && !label.kind.is_water() { 1.25 } else { 0.6 };
        let gaps = text.shaped.gap_count().max(1) as f64;
        // At its smallest size, an island's or a lake's name may reach well beyond it.
        let may_overhang =
            matches!(label.kind, PlaceKind::Island | PlaceKind::Lake) && growth < 0.8;
        let max_width_ratio = if may_overhang { 2.2 } else { 1.05 };
        let on_spine = |(rank, &spine): (usize, &[DVec2; 3])| {
            let length = spine[0].distance(spine[2]);
            let spacing = (AREA_SPAN * length - text.width()) / (gaps * text.size);
            let text = text.clone().spaced((text.spacing + spacing).clamp(0.08, max_spacing));
            if text.width() >= max_width_ratio * length {
                return Vec::new();
            }
            text_at(&text, positions::across(spine, text.arc.size), rank as f32 * penalty_per_spine)
        };
        labels.write_best(area.spines.iter().enumerate().flat_map(on_spine)).is_some()
    })
}

/// Writes the name of an area or a line that the owner has drawn, even if the name is the longer of the two.
fn write_owners_name(sheet: PlanetSheet<'_>, area: &AreaName, labels: &mut SheetLabels<'_>) {
    let (label, spine) = (&area.label, area.spines[0]);
    let text = typeset(sheet, NameKind::of(label), &label.name, 0.9);
    if spine[0].distance(spine[2]) < MIN_NAMED_LENGTH_PT * POINT_MM {
        return;
    }
    if label.kind.is_line() {
        labels.write(&text, positions::along(spine, text.arc.size));
    } else if !write_area(sheet, area, labels) {
        write_around(&text, spine[1], labels);
    }
}

fn write_river(
    sheet: PlanetSheet<'_>,
    label: &MapLabel,
    labels: &mut SheetLabels<'_>,
) -> Option<()> {
    let [start, end] = label.spine?;
    let [from, middle, to] = [start, label.point, end].map(|point| sheet.frame.place_of(point));
    let spine @ [from, middle, to] = [from?, middle?, to?];
    let crosses_cut = from.distance(to) > 2.5 * start.distance(end) / sheet.frame.rad_per_mm();
    if !crosses_cut && !labels.placer.is_named_near(label.id, middle) {
        let text = typeset(sheet, NameKind::of(label), &label.name, 0.88);
        let written_at = labels.write(&text, positions::along(spine, text.arc.size))?;
        labels.placer.record_name(label.id, written_at);
    }
    Some(())
}

/// The named areas that suit the sheet's scale, in order of rank.
fn shown_areas(
    sheet: PlanetSheet<'_>,
    features: Option<&MapFeatures>,
    landscape: &Landscape<'_>,
) -> Vec<AreaName> {
    let (Some(people), Some(features)) = (sheet.spec.source.colouring.people, features) else {
        return Vec::new();
    };
    let has_border = features.lines.iter().any(|line| line.kind == LineKind::Border);
    let is_too_close = |kind: PlaceKind| match kind {
        // Close up, a realm is named only beside its border.
        PlaceKind::Realm => sheet.shows_rank(km(0.03)) && !has_border,
        // The extent of a forest or a marsh is known only in base cells, which are too coarse close up.
        PlaceKind::Forest | PlaceKind::Marsh => sheet.shows_rank(km(0.05)),
        _ => false,
    };
    let mut areas = area_names(people, sheet.frame, features.area.level, AREA_STEP_MM, |place| {
        landscape.height_m(place)
    });
    areas.retain(|area| {
        sheet.shows_rank(area.label.farthest_scale) && !is_too_close(area.label.kind)
    });
    areas
}

/// Writes all the names, the most important first. Returns the name of the largest area, for the title.
pub(super) fn write_names(
    sheet: PlanetSheet<'_>,
    sites: &[MarkedSite<'_>],
    features: Option<&MapFeatures>,
    landscape: &Landscape<'_>,
    labels: &mut SheetLabels<'_>,
) -> Option<String> {
    use PlaceKind::*;
    let areas = shown_areas(sheet, features, landscape);
    let all_labels = features.map_or(&[][..], |features| &features.labels);
    let owners = all_labels.iter().filter(|label| label.id.is_owner_made());
    for area in owners.filter_map(|label| AreaName::along_spine(label, sheet.frame)) {
        if areas.iter().all(|other| other.label.id != area.label.id) {
            write_owners_name(sheet, &area, labels);
        }
    }
    // On a small-scale map, continents, seas and ranges get room before the cities do.
    let is_close = sheet.shows_rank(OVERVIEW_SCALE);
    let site_round = |site: &PlacedSite<'_>| match site.origin {
        SiteOrigin::Marker(_) => 0,
        SiteOrigin::Place(_) if site.kind <= Some(Town) => u8::from(!is_close),
        SiteOrigin::Place(_) => 2,
    };
    let area_round = |kind| u8::from(!is_close && !matches!(kind, Continent | Ocean | Sea | Range));
    let write_round = |round: u8, labels: &mut SheetLabels<'_>| {
        for site in sites.iter().filter(|marked| site_round(marked.site) == round) {
            write_site(sheet, site, labels);
        }
        for area in areas.iter().filter(|area| area_round(area.label.kind) == round) {
            write_area(sheet, area, labels);
        }
    };
    write_round(0, labels);
    write_round(1, labels);
    let shown = || all_labels.iter().filter(|label| sheet.shows_rank(label.farthest_scale));
    let rivers = shown().filter(|label| label.kind == River && !label.id.is_owner_made());
    for label in rivers.filter(|_| sheet.look().shows_rivers()) {
        write_river(sheet, label, labels);
    }
    write_round(2, labels);
    for label in shown().filter(|label| !label.kind.is_point() && label.spine.is_none()) {
        if let Some(place) = sheet.frame.place_of(label.point).filter(|&at| sheet.frame.shows(at)) {
            write_around(&typeset(sheet, NameKind::of(label), &label.name, 0.9), place, labels);
        }
    }
    let public = areas.into_iter().filter(|area| !area.label.secret);
    let largest = public.max_by_key(|area| (!area.label.kind.is_water(), area.area_mm2 as u64));
    largest.map(|area| area.label.name)
}
