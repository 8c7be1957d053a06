//! The legend. It has the same room whatever the map holds, so a sheet's pages are known before it is drawn.

use glam::DVec2;

use super::drawing::ring;
use super::margins::SMALL_TEXT;
use super::ornaments::Ornament;
use super::text::LEAST_SIZE;
use super::{Drawing, Text, marks};
use crate::map::LineKind;
use crate::map::polyline::rectangle;
use crate::style::flat::{FlatCanvas, Rgba};
use crate::style::font::Face;
use crate::style::look::{LegendEntry, Style};
use crate::style::paper;
use crate::style::people::Mark;
use crate::style::symbols::Symbol;
use crate::world::Seed;

const ITEM: DVec2 = DVec2::new(25.0, 5.0);
/// There is room for this many. More are set closer together.
const USUAL_ITEMS: f64 = 34.0;
const LEAST_ROWS: f64 = 4.0;

pub(super) enum Swatch {
    /// With a stamp that fills it.
    Hex(Rgba, Option<Symbol>),
    /// With a pattern, and a hex's small mark beside it.
    Ground(Rgba, Option<Ornament>, Option<Symbol>),
    Mark(Mark),
    Line(LineKind, Style),
    Stroke(Rgba),
}

pub(super) struct LegendItem {
    pub swatch: Swatch,
    pub name: String,
}

impl From<LegendEntry> for LegendItem {
    fn from(LegendEntry { colour, symbol, name }: LegendEntry) -> Self {
        Self { swatch: Swatch::Hex(paper::opaque(colour), symbol), name }
    }
}

fn columns(width: f64) -> f64 {
    (width / ITEM.x).floor().max(1.0)
}

pub(super) fn height(width: f64) -> f64 {
    (USUAL_ITEMS / columns(width)).ceil().max(LEAST_ROWS) * ITEM.y
}

pub(super) fn least_width(items: usize, height: f64) -> f64 {
    (items as f64 / (height / ITEM.y).floor()).ceil().max(1.0) * ITEM.x + 1e-6
}

/// From the origin, in columns. If not all fit, the last place says how many are left out.
pub(super) fn draw(canvas: &mut Drawing, items: &[LegendItem], room: DVec2) {
    let rows = (items.len() as f64 / columns(room.x))
        .ceil()
        .clamp(LEAST_ROWS, (room.y / (1.2 * LEAST_SIZE)).floor());
    let used = (items.len() as f64 / rows).ceil().min(columns(room.x));
    let step = (room / DVec2::new(used, rows)).min(ITEM * DVec2::new(1.4, 1.0));
    let middle_of = |k: usize| {
        let k = k as f64;
        step * DVec2::new((k / rows).floor(), k % rows) + DVec2::new(3.4, step.y / 2.0)
    };
    let label = |k: usize, name: &str, face: Face| {
        let sizes = [SMALL_TEXT.min(step.y), LEAST_SIZE];
        let text = Text::fitted(name, face, sizes, step.x - 8.4, paper::TEXT);
        text.starting_at(middle_of(k) + DVec2::X * 4.2)
    };
    let places = (used * rows) as usize;
    let shown = if items.len() > places { places - 1 } else { items.len() };
    for (k, item) in items[..shown].iter().enumerate() {
        canvas.scaled(middle_of(k), step.y / ITEM.y, |canvas| item.swatch.draw(canvas));
        canvas.write(label(k, &item.name, Face::Upright));
    }
    if shown < items.len() {
        canvas.write(label(shown, &format!("and {} more", items.len() - shown), Face::Italic));
    }
}

impl Swatch {
    /// Around the origin.
    fn draw(&self, canvas: &mut Drawing) {
        let half = DVec2::new(3.1, 2.05);
        let wave: Vec<DVec2> = (-10..=10)
            .map(f64::from)
            .map(|k| DVec2::new(0.29 * k, 0.5 * (0.33 * k).sin()))
            .collect();
        match *self {
            Self::Hex(ink, symbol) => {
                canvas.fill(&ring(DVec2::ZERO, 2.65, 6), ink);
                if let Some(symbol) = symbol {
                    canvas.symbol(symbol, DVec2::ZERO, 4.7, 0.0);
                }
                canvas.line(&ring(DVec2::ZERO, 2.65, 6), 0.12, paper::NUMBER);
            }
            Self::Ground(ink, ornament, mark) => {
                canvas.fill(&rectangle(-half, half), ink);
                if let Some(ornament) = ornament {
                    let spots = [(-2.0, -0.8), (-0.6, -0.3), (-1.7, 0.9), (0.9, 0.8), (1.9, -0.7)];
                    let spots = (0..).zip(spots).take(if mark.is_some() { 3 } else { 5 });
                    let spots: Vec<_> =
                        spots.map(|(k, spot)| (spot.into(), Seed::from(0).mix(k))).collect();
                    ornament.draw(canvas, &spots, 0.9);
                }
                if let Some(mark) = mark {
                    canvas.symbol(
                        mark,
                        DVec2::X * if ornament.is_some() { 1.6 } else { 0.0 },
                        2.8,
                        0.0,
                    );
                }
                canvas.line(&rectangle(-half, half), 0.12, paper::NUMBER);
            }
            Self::Mark(mark) => marks::draw_mark(canvas, mark, DVec2::ZERO, 1.0),
            Self::Line(kind, style) => {
                if style == Style::Natural {
                    canvas.fill(&rectangle(-half, half), [112, 140, 84, 255]);
                }
                marks::draw_lines(canvas, &[(kind, wave)], style, 1.0, f64::MAX);
            }
            Self::Stroke(ink) => canvas.line(&wave, 0.4, ink),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::print::Shape;

    /// What is written in a room of two columns of nine rows.
    fn written(count: usize) -> Vec<String> {
        let item =
            |k: usize| LegendItem { swatch: Swatch::Stroke(paper::TEXT), name: k.to_string() };
        let items: Vec<LegendItem> = (1..=count).map(item).collect();
        let mut canvas = Drawing::new(1.0);
        draw(&mut canvas, &items, DVec2::new(50.0, 21.0));
        let words = |shape: &Shape| match shape {
            Shape::Text(text) => Some(text.text.clone()),
            _ => None,
        };
        canvas.shapes().iter().filter_map(words).collect()
    }

    #[test]
    fn a_legend_that_overflows_says_how_much_is_left_out() {
        assert!(written(0).is_empty());
        assert_eq!(written(18)[16..], ["17", "18"]);
        assert_eq!(written(40)[16..], ["17", "and 23 more"]);
    }
}
