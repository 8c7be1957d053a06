//! The names of a Panzer map's hexes, roads and streams, and its hexes' levels and heights.

use glam::DVec2;

use super::MapPart;
use super::courses::{self, Courses};
use crate::hex::{HexId, centre};
use crate::map::drawing::Drawing;
use crate::map::labels::placer::LabelPlacer;
use crate::map::labels::positions;
use crate::map::polyline;
use crate::map::sheet::labels::{SheetLabels, text_at};
use crate::map::text::font::Face;
use crate::map::text::line::shortened;
use crate::map::text::line::{MIN_TEXT_MM, Text};
use crate::map::text::name_arc::NameArc;
use crate::map::theme::paper;
use crate::panzer::{RouteKind, format_levels};

/// Labels are placed for this many hexes around, so that they stay put as the part that is drawn moves.
const MARGIN_HEXES: i32 = 12;
/// The smallest hexes that show their levels.
const MIN_LEVEL_HEX_MM: f64 = 8.0;
/// The smallest hexes that show their terrain's height.
const MIN_HEIGHT_HEX_MM: f64 = 6.0;
/// A route is named once in this many hexes.
const ROUTE_NAME_HEXES: usize = 24;

fn typeset(label: &str, face: Face, size: f64, ink: crate::value::colour::Rgba) -> Text {
    // In Text Mapper's format, a label may end with `|` and a link.
    let name = shortened(label.split('|').next().unwrap_or_default());
    let text = Text::new(&name, face, size.max(MIN_TEXT_MM), ink).spaced(0.02);
    Text { halo: Some(paper::faded(paper::HALO, 235)), ..text }
}

pub(super) fn write(part: MapPart<'_>, courses: &Courses, labels: &mut SheetLabels<'_>) {
    let (map, near) = (part.map, part.hexes(MARGIN_HEXES));
    let size = (0.3 * part.hex_mm()).clamp(2.7, 3.4).max((0.16 * part.hex_mm()).min(5.5));
    for line in courses.roads.iter().chain(&courses.streams) {
        labels
            .placer
            .avoid_line(&line.iter().map(|&place| part.placed(place)).collect::<Vec<_>>(), 0.25);
    }
    let [low, high] = map.bounds().extent(map.stagger()).map(|corner| part.placed(corner));
    let columns =
        (near.first.column..=near.last.column).filter(|_| near.first.row <= near.last.row);
    let notes = columns.flat_map(|column| {
        map.notes.range(HexId { column, ..near.first }..=HexId { column, ..near.last })
    });
    for (&id, note) in notes.filter(|(_, note)| !note.label.is_empty()) {
        let middle = part.placed(centre(map.hex(id)));
        [1.0, 0.8, 0.6].into_iter().find_map(|growth| {
            let text = typeset(&note.label, Face::Bold, size * growth, paper::TEXT);
            // A name near the map's edge moves inward.
            let reach = text.width() / 2.0 + 0.6 + 0.2 * part.scale;
            let x = middle.x.min(high.x - reach).max(low.x + reach);
            let rows = [0.0, 0.6, -0.6, 1.15, -1.15, 1.7, -1.7, 2.3, -2.3];
            let shifts: Vec<(f64, f64)> =
                [0.0, 0.2, -0.2, 0.4, -0.4].iter().flat_map(|&x| rows.map(|y| (x, y))).collect();
            let arc = NameArc::level(DVec2::new(x, middle.y), text.arc.size);
            labels.write(&text, positions::shifted(arc, &shifts))
        });
    }
    for (kind, label, course) in map.named_routes() {
        let ink = if kind == RouteKind::Stream { paper::WATER_NAME } else { paper::ROAD_EDGE };
        let text = typeset(&label, Face::Italic, size, ink).spaced(0.05);
        let stretches =
            course.chunks(course.len().div_ceil(course.len().div_ceil(ROUTE_NAME_HEXES)));
        for hexes in stretches.filter(|hexes| hexes.iter().any(|&hex| near.contains(map.id(hex)))) {
            let line =
                courses::through(&hexes.iter().map(|&hex| centre(hex)).collect::<Vec<_>>(), kind);
            let line: Vec<DVec2> = line.into_iter().map(|place| part.placed(place)).collect();
            write_along(&text, &line, 0.16 * part.scale, labels);
        }
    }
}

/// Writes `text` beside a line. Each twentieth of the line is tried, with a penalty for leaving the middle.
fn write_along(text: &Text, line: &[DVec2], half_width: f64, labels: &mut SheetLabels<'_>) {
    let points: Vec<DVec2> = polyline::along(line, 0.5).collect();
    let half_span = (text.width() / 2.0 / polyline::length(line).max(1e-6) * points.len() as f64)
        .min(1e6) as usize
        + 1;
    let down = 0.62 + half_width / text.arc.size.y;
    let beside = |twentieth: usize| {
        let middle = points.len() * twentieth / 20;
        let ends =
            [middle.saturating_sub(half_span), middle, (middle + half_span).min(points.len() - 1)];
        let arc = NameArc::through(ends.map(|k| points[k]), text.arc.size);
        let shifts = [1.0, -1.0, 1.6, -1.6].map(|side| (0.0, -side * down));
        text_at(text, positions::shifted(arc, &shifts), 0.4 * twentieth.abs_diff(10) as f32)
    };
    labels.write_best((1..20).flat_map(beside));
}

/// Writes the height in the middle of each hex whose terrain comes in several heights that look alike, as a board's
/// buildings do.
pub(super) fn draw_terrain_heights(canvas: &mut Drawing, part: MapPart<'_>, placer: &LabelPlacer) {
    let size = (0.22 * part.hex_mm()).clamp(MIN_TEXT_MM, 4.5);
    for (hex, cell) in
        part.map.cells_in(part.hexes(0)).filter(|_| part.hex_mm() >= MIN_HEIGHT_HEX_MM)
    {
        let (terrain, place) = (part.map.terrain(cell), part.placed(centre(hex)));
        if terrain.name_before_height().is_some() && placer.is_clear(place, DVec2::splat(size)) {
            canvas.write(
                typeset(&format_levels(terrain.height), Face::Bold, size, paper::TEXT)
                    .centred_on(place),
            );
        }
    }
}

pub(super) fn draw_levels(canvas: &mut Drawing, part: MapPart<'_>, placer: &LabelPlacer) {
    let size = (0.15 * part.hex_mm()).clamp(MIN_TEXT_MM, 3.2);
    let hexes = part.map.cells_in(part.hexes(0));
    let raised = hexes.filter(|(_, cell)| cell.level != 0 && part.hex_mm() >= MIN_LEVEL_HEX_MM);
    for (hex, cell) in raised {
        let place = part.placed(centre(hex)) + DVec2::Y * (0.5 * part.hex_mm() - 0.7 * size);
        let text = Text::new(&format!("{:+}", cell.level), Face::Bold, size, paper::ROAD_EDGE)
            .centred_on(place);
        if placer.is_clear(place, text.arc.size) {
            let is_wooded = part.map.cover(cell) == crate::panzer::PanzerCover::Woods;
            canvas.write(Text { halo: is_wooded.then_some(paper::HALO), ..text });
        }
    }
}
