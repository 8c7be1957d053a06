//! The furniture in a sheet's margins: the title, the scale bars, the north arrow, the locator and the small print.

use glam::DVec2;

use super::PrintedMap;
use super::setup::SMALL_TEXT;
use crate::map::canvas::FlatCanvas;
use crate::map::drawing::Drawing;
use crate::map::polyline::rectangle;
use crate::map::text::font::Face;
use crate::map::text::line::{MIN_TEXT_MM, Text, wrapped};
use crate::map::theme::paper;
use crate::value::unit::Unit;
use crate::value::words::capitalised;

/// The largest and the smallest size of a title. A title that does not fit at the smallest takes two lines.
const TITLE_SIZES: [f64; 2] = [9.0, 4.6];
/// The width on each side of the title: for the scale bars on its left, and the north arrow and the locator on its right.
const FLANK_WIDTH: f64 = 38.0;
/// The height of the header, and the narrowest that it may be.
pub(super) const HEADER_SIZE: DVec2 = DVec2::new(170.0, 16.5);
/// The height of the line of small print under the legend.
pub(super) const SMALL_PRINT_HEIGHT: f64 = 3.2;

/// Draws the header below the origin: the title and the subtitle between the scale bars and the locator.
pub(super) fn header(
    canvas: &mut Drawing,
    printed: &PrintedMap,
    title: &str,
    width: f64,
    km_per_mm: f64,
    unit: Unit,
) {
    let (middle, [largest, smallest]) = (|y: f64| DVec2::new(width / 2.0, y), TITLE_SIZES);
    let (title, room) =
        (title.replace(char::is_control, " "), (width - 2.0 * FLANK_WIDTH).max(width / 3.0));
    let lines = wrapped(&title, Face::Upright, room / smallest);
    let mut write = |line: &str, size: f64, y: f64| {
        let text = Text::fitted(line, Face::Upright, [size, smallest], room, paper::TEXT);
        canvas.write(text.centred_on(middle(y)));
    };
    if lines.len() > 1 {
        write(&lines[0], smallest, 2.6);
        write(&lines[1..].join(" "), smallest, 7.6);
    } else {
        write(&title, largest, 5.2);
    }
    let subtitle =
        Text::fitted(&printed.subtitle, Face::Italic, [3.6, MIN_TEXT_MM], room, paper::TEXT);
    canvas.write(subtitle.centred_on(middle(12.8)));

    for (unit, y) in [(unit, 5.6), (unit.other(), 12.2)] {
        scale_bar(canvas, DVec2::new(1.0, y), FLANK_WIDTH - 9.0, km_per_mm, unit);
    }
    if let Some(locator) = &printed.locator {
        locator.draw(canvas, DVec2::new(width - 7.5, 7.6), 7.3);
    }
    if let Some(north_rad) = printed.north_rad {
        let middle = DVec2::new(width - if printed.locator.is_some() { 22.0 } else { 6.0 }, 8.2);
        canvas.scaled(middle, 0.68, |canvas| north_arrow(canvas, DVec2::ZERO, north_rad));
    }
}

/// Writes one line of small print below the origin, centred within `width`.
pub(super) fn small_print(canvas: &mut Drawing, parts: &[String], width: f64) {
    let line = capitalised(parts.join("  ·  "));
    let text = Text::fitted(&line, Face::Italic, [2.1, MIN_TEXT_MM], width, paper::NUMBER);
    canvas.write(text.centred_on(DVec2::new(width / 2.0, SMALL_PRINT_HEIGHT - 1.2)));
}

fn scale_bar(canvas: &mut Drawing, start: DVec2, longest: f64, km_per_mm: f64, unit: Unit) {
    let (km, name) = unit.round_length(longest * km_per_mm);
    let parts = if name.starts_with('2') { 4 } else { 5 };
    let at = |part: u32| start + DVec2::X * km / km_per_mm * f64::from(part) / f64::from(parts);
    for part in (0..parts).step_by(2) {
        canvas.fill(&rectangle(at(part), at(part + 1) + DVec2::Y), paper::TEXT);
    }
    canvas.line(&rectangle(start, at(parts) + DVec2::Y), 0.15, paper::TEXT);
    canvas.text("0", start - DVec2::Y * 1.7, SMALL_TEXT, paper::TEXT, None);
    canvas.text(&name, at(parts) - DVec2::Y * 1.7, SMALL_TEXT, paper::TEXT, None);
}

fn north_arrow(canvas: &mut Drawing, centre: DVec2, north_rad: f64) {
    let north = DVec2::from_angle(north_rad).rotate(DVec2::NEG_Y);
    let tip = centre + north * 6.0;
    let notch = centre - north * 4.5;
    let [left, right] = [-1.0, 1.0].map(|side| centre - north * 7.5 + north.perp() * 3.0 * side);
    canvas.fill(&[tip, left, notch], paper::TEXT);
    canvas.line(&[tip, left, notch, right, tip], 0.2, paper::TEXT);
    canvas.text("N", centre + north * 8.6, 4.0, paper::TEXT, None);
}
