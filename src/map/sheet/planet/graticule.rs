//! A wall map's parallels and meridians, with their degrees.

use glam::DVec2;

use crate::map::drawing::Drawing;
use crate::map::projection::{MapFrame, WorldProjection};
use crate::map::sheet::labels::SheetLabels;
use crate::map::text::font::Face;
use crate::map::text::line::Text;
use crate::map::theme::look::Style;
use crate::map::theme::{paper, print};

/// The possible intervals between the lines. The first that leaves them far enough apart is used.
const STEPS_DEG: [f64; 12] = [0.01, 0.02, 0.05, 0.1, 0.2, 0.5, 1.0, 2.0, 5.0, 10.0, 15.0, 30.0];
const MIN_SPACING_MM: f64 = 30.0;

fn degrees(value: f64, [positive, negative]: [&str; 2]) -> String {
    let value = crate::value::words::rounded(value, 2);
    let side = if value > 0.0 { positive } else { negative };
    let side = if value == 0.0 || value.abs() == 180.0 { "" } else { side };
    format!("{}°{side}", value.abs())
}

pub(super) fn draw(
    canvas: &mut Drawing,
    projection: &WorldProjection,
    frame: MapFrame<'_>,
    style: Style,
    pen: f64,
    labels: &mut SheetLabels<'_>,
) {
    let is_roomy = |step: &f64| step.to_radians() * frame.scale > MIN_SPACING_MM * pen;
    let step = STEPS_DEG.into_iter().find(is_roomy).unwrap_or(30.0);
    let ([low, high], count) = (frame.bounds(), (90.0 / step).round() as i32);
    let at = |lat: f64, lon: f64| frame.placed(projection.place_at(lat, lon));
    let [south, north] =
        [high.y, low.y].map(|y| projection.lat_deg_at((y - frame.origin.y) / frame.scale));
    let (ink, halo) = match style {
        Style::Paper => (print::PAPER_GRATICULE, paper::faded(paper::HALO, 120)),
        Style::Natural => (print::NATURAL_GRATICULE, print::NATURAL_GRATICULE_HALO),
    };
    let mut write = |words: String, line: &[DVec2], direction: DVec2| {
        let text = Text { halo: Some(halo), ..Text::new(&words, Face::Italic, 2.5 * pen, ink) };
        let inside =
            crate::map::polyline::along(line, 0.5).filter(|&place| frame.shows(place)).take(40);
        let shift = direction * (text.arc.size / 2.0 + 0.4);
        let position =
            |(place, k): (DVec2, u16)| (text.clone().centred_on(place + shift), 9.0 * f32::from(k));
        labels.write_best(inside.zip(0..).map(position));
    };
    let mut lines = Vec::new();
    for lat in
        (1 - count..count).map(|k| f64::from(k) * step).filter(|lat| (south..north).contains(lat))
    {
        let line = [-180.0, 180.0].map(|lon| at(lat, lon).clamp(low, high));
        write(degrees(lat, ["N", "S"]), &line, DVec2::new(1.0, -1.0));
        write(degrees(lat, ["N", "S"]), &[line[1], line[0]], DVec2::new(-1.0, -1.0));
        lines.push(line.to_vec());
    }
    for lon in (1 - 2 * count..=2 * count).map(|k| f64::from(k) * step) {
        let relative_lon = projection.off_middle_deg(lon);
        let line: Vec<DVec2> = (0..=90)
            .map(|k| at(south + (north - south) * f64::from(k) / 90.0, relative_lon))
            .collect();
        if relative_lon.abs() < 179.999 && line.iter().any(|&place| frame.shows(place)) {
            write(degrees(lon, ["E", "W"]), &line, DVec2::new(1.0, -1.0));
            lines.push(line);
        }
    }
    canvas
        .clipped(frame.outline(), |canvas| canvas.lines(lines, 0.12 * pen, paper::faded(ink, 110)));
    canvas.lines(frame.outline(), 0.3 * pen, paper::COAST);
}
