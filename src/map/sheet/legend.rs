//! The legend. It has the same room whatever the map holds, so a sheet's pages are known before it is drawn.

use glam::DVec2;

use super::labels::mark_point_mm;
use super::lines::draw_lines;
use super::ornaments::Ornament;
use super::setup::SMALL_TEXT;
use crate::map::canvas::FlatCanvas;
use crate::map::drawing::Drawing;
use crate::map::drawing::shapes::ring;
use crate::map::features::LineKind;
use crate::map::polyline::rectangle;
use crate::map::symbols::place_mark::PlaceMark;
use crate::map::symbols::symbol::Symbol;
use crate::map::text::font::Face;
use crate::map::text::line::{MIN_TEXT_MM, Text};
use crate::map::theme::look::{LegendEntry, LegendKey, Style};
use crate::map::theme::{paper, print};
use crate::value::colour::Rgba;
use crate::value::words::grouped;
use crate::world::{Seed, Terrain};

const ITEM_SIZE: DVec2 = DVec2::new(25.0, 5.0);
/// The number of items that the legend has room for. More items are set closer together.
const TYPICAL_ITEMS: f64 = 34.0;
const MIN_ROWS: f64 = 4.0;

pub(super) enum Swatch {
    /// A hex, with a symbol that fills it.
    Hex(Rgba, Option<Symbol>),
    /// A rectangle of ground, with a pattern and a terrain's small mark.
    Ground(Rgba, Option<Ornament>, Option<Symbol>),
    Mark(PlaceMark),
    Line(LineKind, Style),
    Stroke(Rgba),
    /// No swatch: the item stands for this many that the legend does not name.
    LeftOut(usize),
}

pub(super) struct LegendItem {
    pub swatch: Swatch,
    pub name: String,
}

impl LegendItem {
    pub fn new(swatch: Swatch, name: impl Into<String>) -> Self {
        Self { swatch, name: name.into() }
    }

    /// The item for rivers that are drawn as lines. It is called a stream if `items` has a wide river already.
    pub fn river(ink: Rgba, items: &[Self]) -> Self {
        let has_wide_river = items.iter().any(|item| item.name == Terrain::River.title());
        Self::new(Swatch::Stroke(ink), if has_wide_river { "Stream" } else { "River" })
    }
}

impl From<LegendEntry> for LegendItem {
    fn from(LegendEntry { key, symbol, name }: LegendEntry) -> Self {
        let swatch = match key {
            LegendKey::Colour(colour) => Swatch::Hex(paper::opaque(colour), symbol),
            LegendKey::LeftOut(count) => Swatch::LeftOut(count),
        };
        Self { swatch, name }
    }
}

fn columns(width: f64) -> f64 {
    (width / ITEM_SIZE.x).floor().max(1.0)
}

pub(super) fn height(width: f64) -> f64 {
    (TYPICAL_ITEMS / columns(width)).ceil().max(MIN_ROWS) * ITEM_SIZE.y
}

pub(super) fn min_width(items: usize, height: f64) -> f64 {
    (items as f64 / (height / ITEM_SIZE.y).floor()).ceil().max(1.0) * ITEM_SIZE.x + 1e-6
}

/// Draws the items in columns from the origin. If they do not all fit, the last line counts the rest.
pub(super) fn draw(canvas: &mut Drawing, items: &[LegendItem], room: DVec2) {
    let rows = (items.len() as f64 / columns(room.x))
        .ceil()
        .clamp(MIN_ROWS, (room.y / (1.2 * MIN_TEXT_MM)).floor());
    let used_columns = (items.len() as f64 / rows).ceil().min(columns(room.x));
    let step = (room / DVec2::new(used_columns, rows)).min(ITEM_SIZE * DVec2::new(1.4, 1.0));
    let middle_of = |k: usize| {
        let k = k as f64;
        step * DVec2::new((k / rows).floor(), k % rows) + DVec2::new(3.4, step.y / 2.0)
    };
    let mut draw_item = |k: usize, item: &LegendItem| {
        canvas.scaled(middle_of(k), step.y / ITEM_SIZE.y, |canvas| item.swatch.draw(canvas));
        // A line with no swatch starts where the swatch would.
        let (face, indent) = match item.swatch {
            Swatch::LeftOut(_) => (Face::Italic, -2.6),
            _ => (Face::Upright, 4.2),
        };
        let sizes = [SMALL_TEXT.min(step.y), MIN_TEXT_MM];
        let text = Text::fitted(&item.name, face, sizes, step.x - 4.2 - indent, paper::TEXT);
        canvas.write(text.starting_at(middle_of(k) + DVec2::X * indent));
    };
    let slots = (used_columns * rows) as usize;
    let shown = if items.len() > slots { slots - 1 } else { items.len() };
    for (k, item) in items[..shown].iter().enumerate() {
        draw_item(k, item);
    }
    if shown < items.len() {
        let item_count = |item: &LegendItem| match item.swatch {
            Swatch::LeftOut(count) => count,
            _ => 1,
        };
        let count: usize = items[shown..].iter().map(item_count).sum();
        let name = format!("and {} more", grouped(count as i64));
        draw_item(shown, &LegendItem { swatch: Swatch::LeftOut(count), name });
    }
}

impl Swatch {
    /// Draws the swatch, centred on the origin. Sizes are in millimetres.
    fn draw(&self, canvas: &mut Drawing) {
        let half = DVec2::new(3.1, 2.05);
        let wave = |k: f64| DVec2::new(0.29 * k, 0.5 * (0.33 * k).sin());
        let wave: Vec<DVec2> = (-10..=10).map(f64::from).map(wave).collect();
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
                    let positions =
                        [(-2.0, -0.8), (-0.6, -0.3), (-1.7, 0.9), (0.9, 0.8), (1.9, -0.7)];
                    let positions = (0..).zip(positions).take(if mark.is_some() { 3 } else { 5 });
                    let positions: Vec<_> =
                        positions.map(|(k, at)| (at.into(), Seed::from(0).mix(k))).collect();
                    ornament.draw(canvas, &positions, 0.9);
                }
                if let Some(mark) = mark {
                    let x = if ornament.is_some() { 1.6 } else { 0.0 };
                    canvas.symbol(mark, DVec2::X * x, 2.8, 0.0);
                }
                canvas.line(&rectangle(-half, half), 0.12, paper::NUMBER);
            }
            Self::Mark(mark) => canvas.place_mark(mark, DVec2::ZERO, mark_point_mm(mark)),
            Self::Line(kind, style) => {
                if style == Style::Natural {
                    canvas.fill(&rectangle(-half, half), print::NATURAL_SWATCH);
                }
                draw_lines(canvas, &[(kind, wave)], style, 1.0, f64::MAX);
            }
            Self::Stroke(ink) => canvas.line(&wave, 0.4, ink),
            Self::LeftOut(_) => {}
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::map::drawing::Shape;

    /// The text of a legend of `count` numbered items and then `last`, in a room of two columns of nine rows.
    fn written(count: usize, last: Option<LegendItem>) -> Vec<String> {
        let item =
            |k: usize| LegendItem { swatch: Swatch::Stroke(paper::TEXT), name: k.to_string() };
        let items: Vec<LegendItem> = (1..=count).map(item).chain(last).collect();
        let mut canvas = Drawing::new(1.0);
        draw(&mut canvas, &items, DVec2::new(50.0, 21.0));
        let words = |shape: &Shape| match shape {
            Shape::Text(text) => Some(text.shaped.text.clone()),
            _ => None,
        };
        canvas.shapes().iter().filter_map(words).collect()
    }

    #[test]
    fn a_legend_that_overflows_says_how_much_is_left_out() {
        assert!(written(0, None).is_empty());
        assert_eq!(written(18, None)[16..], ["17", "18"]);
        assert_eq!(written(40, None)[16..], ["17", "and 23 more"]);
        let realms = || Some(LegendItem::new(Swatch::LeftOut(100), "and 100 more realms"));
        assert_eq!(written(17, realms())[16..], ["17", "and 100 more realms"]);
        assert_eq!(written(40, realms())[16..], ["17", "and 123 more"]);
    }
}
