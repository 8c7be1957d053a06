//! The furniture in a sheet's margins: the title, the scale bars, the north arrow and the locator.

use glam::DVec2;

use super::PrintedMap;
use super::setup::SMALL_TEXT;
use crate::map::canvas::FlatCanvas;
use crate::map::drawing::Drawing;
use crate::map::polyline::rectangle;
use crate::map::text::font::Face;
use crate::map::text::line::{MIN_TEXT_MM, Text, wrapped};
use crate::map::theme::paper;
use crate::value::words::Unit;

/// The largest and the smallest size of a title. A title that does not fit at the smallest takes two lines.
const TITLE_SIZES: [f64; 2] = [10.0, 5.0];
/// The widths of the scale bars, the north arrow and the locator, each with its padding.
const DECORATION_WIDTHS: [f64; 3] = [47.0, 9.0, 22.0];
const DECORATION_HEIGHT: f64 = 21.0;

/// Draws the title and the subtitle below the origin, centred within `width`.
pub(super) fn header(canvas: &mut Drawing, title: &str, subtitle: &str, width: f64) {
    let (middle, [largest, smallest]) = (|y: f64| DVec2::new(width / 2.0, y), TITLE_SIZES);
    let title = title.replace(char::is_control, " ");
    let lines = wrapped(&title, Face::Upright, width / smallest);
    let mut write = |line: &str, size: f64, y: f64| {
        let text = Text::fitted(line, Face::Upright, [size, smallest], width, paper::TEXT);
        canvas.write(text.centred_on(middle(y)));
    };
    if lines.len() > 1 {
        write(&lines[0], smallest, 3.2);
        write(&lines[1..].join(" "), smallest, 8.8);
    } else {
        write(&title, largest, 6.2);
    }
    let subtitle = Text::fitted(subtitle, Face::Italic, [3.4, MIN_TEXT_MM], width, paper::NUMBER);
    canvas.write(subtitle.centred_on(middle(14.6)));
}

/// The size that the scale bars, the north arrow and the locator take together.
pub(super) fn decorations(printed: &PrintedMap) -> DVec2 {
    let shown = [true, printed.north_rad.is_some(), printed.locator.is_some()];
    let widths = DECORATION_WIDTHS.into_iter().zip(shown).filter(|(_, is_shown)| *is_shown);
    DVec2::new(widths.map(|(width, _)| width).sum(), DECORATION_HEIGHT)
}

pub(super) fn draw_decorations(
    canvas: &mut Drawing,
    printed: &PrintedMap,
    corner: DVec2,
    km_per_mm: f64,
    unit: Unit,
) {
    let [scale_width, arrow_width, locator_width] = DECORATION_WIDTHS;
    let longest = scale_width - 11.0;
    for (unit, y) in [(unit, 4.6), (unit.other(), 12.4)] {
        scale_bar(canvas, corner + DVec2::new(3.0, y), longest, km_per_mm, unit);
    }
    let (sizes, width) = ([2.3, MIN_TEXT_MM], scale_width - 4.0);
    let note = Text::fitted(&printed.scale_note, Face::Italic, sizes, width, paper::NUMBER);
    canvas.write(note.starting_at(corner + DVec2::new(3.0, 17.0)));
    if let Some(north_rad) = printed.north_rad {
        let middle = corner + DVec2::new(scale_width + arrow_width / 2.0 - 0.5, 11.0);
        canvas.scaled(middle, 0.75, |canvas| north_arrow(canvas, DVec2::ZERO, north_rad));
    }
    if let Some(locator) = &printed.locator {
        let middle =
            DVec2::new(decorations(printed).x - locator_width / 2.0 + 0.5, DECORATION_HEIGHT / 2.0);
        locator.draw(canvas, corner + middle, 10.0);
    }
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
