//! The legend. It has the same room whatever the map holds, so a sheet's pages are known before it is drawn.

use glam::DVec2;

use super::labels::mark_point_mm;
use super::lines::draw_lines;
use super::ornaments::Ornament;
use super::setup::SMALL_TEXT;
use crate::board::{RiverDepth, WaterCrossing};
use crate::map::canvas::FlatCanvas;
use crate::map::drawing::Drawing;
use crate::map::drawing::shapes::ring;
use crate::map::features::LineKind;
use crate::map::game::{self, HexScale};
use crate::map::polyline::rectangle;
use crate::map::symbols::place_mark::PlaceMark;
use crate::map::symbols::symbol::Symbol;
use crate::map::text::font::Face;
use crate::map::text::line::{MIN_TEXT_MM, Text};
use crate::map::theme::game_map::{Country, Glyphs};
use crate::map::theme::legend::{LegendEntry, LegendKey};
use crate::map::theme::look::Style;
use crate::map::theme::{paper, print};
use crate::people::{PlaceKind, RoadKind};
use crate::value::colour::Rgba;
use crate::value::words::grouped;
use crate::world::{Seed, Terrain};

/// The size of one line of the legend. An item with a note takes two.
const LINE_SIZE: DVec2 = DVec2::new(27.0, 3.8);
/// The number of lines that the legend has room for. More are set smaller.
const TYPICAL_LINES: f64 = 54.0;
const MIN_ROWS: f64 = 6.0;
/// The factors by which a legend may shrink to fit. The last leaves its text at the smallest size that is printed.
const SHRINKS: [f64; 5] = [1.0, 0.92, 0.85, 0.78, 0.72];
/// The width that a swatch takes, with the gap after it.
const SWATCH_WIDTH: f64 = 8.8;
/// The swatches of a game map are drawn as for hexes of this size, in millimetres.
const SWATCH_SCALE: HexScale = HexScale { size: 9.0, mm: 9.0 };

pub(super) enum Swatch {
    /// A hex, with a symbol that fills it.
    Hex(Rgba, Option<Symbol>),
    /// A rectangle of ground, with a pattern and a terrain's small mark.
    Ground(Rgba, Option<Ornament>, Option<Symbol>),
    Mark(PlaceMark),
    Line(LineKind, Style),
    Stroke(Rgba),
    /// A hex of a game map. The swatches that follow are a game map's too.
    Country(Country, Glyphs),
    Road(RoadKind),
    River(RiverDepth),
    Crossing(WaterCrossing),
    Border,
    Place(PlaceKind),
    /// No swatch: the item stands for this many that the legend does not name.
    LeftOut(usize),
}

pub(super) struct LegendItem {
    pub swatch: Swatch,
    pub name: String,
    /// A second line, such as a speed.
    pub note: Option<String>,
}

impl LegendItem {
    pub fn new(swatch: Swatch, name: impl Into<String>) -> Self {
        Self { swatch, name: name.into(), note: None }
    }

    pub fn with_note(self, note: String) -> Self {
        Self { note: Some(note), ..self }
    }

    fn line_count(&self) -> usize {
        1 + usize::from(self.note.is_some())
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
        Self::new(swatch, name)
    }
}

/// The height of the legend of a sheet of this width.
pub(super) fn height(width: f64) -> f64 {
    let columns = (width / LINE_SIZE.x).floor().max(1.0);
    // An even number of rows wastes none under items of two lines.
    2.0 * (TYPICAL_LINES / columns / 2.0).ceil().max(MIN_ROWS / 2.0) * LINE_SIZE.y
}

/// The width of a legend that stands beside a map of this height.
pub(super) fn width(height: f64) -> f64 {
    (TYPICAL_LINES / (height / LINE_SIZE.y).floor().max(1.0)).ceil() * LINE_SIZE.x + 1e-6
}

/// The column and the first row of each item, in columns of `rows` lines.
fn positions(items: &[LegendItem], rows: usize) -> Vec<[usize; 2]> {
    let (mut column, mut row) = (0, 0);
    let position = |item: &LegendItem| {
        if row + item.line_count() > rows {
            (column, row) = (column + 1, 0);
        }
        row += item.line_count();
        [column, row - item.line_count()]
    };
    items.iter().map(position).collect()
}

fn column_count(items: &[LegendItem], rows: usize) -> usize {
    positions(items, rows).last().map_or(1, |[column, _]| column + 1)
}

/// The width that the items take at their full size, in a legend of this height.
pub(super) fn min_width(items: &[LegendItem], height: f64) -> f64 {
    column_count(items, (height / LINE_SIZE.y + 1e-6) as usize) as f64 * LINE_SIZE.x + 1e-6
}

/// Draws the items in columns from the origin. If they do not all fit, the last line counts the rest. Returns the
/// height that they take.
pub(super) fn draw(canvas: &mut Drawing, items: &[LegendItem], room: DVec2) -> f64 {
    let capacity = |shrink: f64| {
        (room / (LINE_SIZE * shrink) + 1e-6).max(DVec2::ONE).to_array().map(|count| count as usize)
    };
    let fits = |shrink: &f64| column_count(items, capacity(*shrink)[1]) <= capacity(*shrink)[0];
    let shrink = SHRINKS.into_iter().find(fits).unwrap_or(SHRINKS[SHRINKS.len() - 1]);
    let [columns, max_rows] = capacity(shrink);
    // A short legend is spread over the columns.
    let rows = (2..max_rows).find(|&rows| column_count(items, rows) <= columns).unwrap_or(max_rows);
    let mut positions = positions(items, rows);
    let fitting = positions.partition_point(|&[column, _]| column < columns);
    positions.truncate(fitting);
    let shown = if fitting < items.len() { fitting.saturating_sub(1) } else { fitting };
    let item_count =
        |item: &LegendItem| if let Swatch::LeftOut(count) = item.swatch { count } else { 1 };
    let count: usize = items[shown..].iter().map(item_count).sum();
    let rest =
        LegendItem::new(Swatch::LeftOut(count), format!("and {} more", grouped(count as i64)));
    let used_columns = positions.last().map_or(1, |[column, _]| column + 1);
    let step = LINE_SIZE.with_x((room.x / shrink / used_columns as f64).min(1.3 * LINE_SIZE.x));
    canvas.scaled(DVec2::ZERO, shrink, |canvas| {
        for (item, [column, row]) in items[..shown].iter().chain([&rest]).zip(positions) {
            item.draw(
                canvas,
                step * DVec2::new(column as f64, row as f64),
                step.x,
                MIN_TEXT_MM / shrink,
            );
        }
    });
    rows as f64 * LINE_SIZE.y * shrink
}

impl LegendItem {
    /// Draws the item from its top left corner. Its text is no smaller than `min_text`.
    fn draw(&self, canvas: &mut Drawing, corner: DVec2, width: f64, min_text: f64) {
        let middle = corner + DVec2::new(4.0, self.line_count() as f64 * LINE_SIZE.y / 2.0);
        // Swatches are made for lines 5 mm apart.
        let scale = if self.note.is_some() { 1.0 } else { LINE_SIZE.y / 5.0 };
        canvas.scaled(middle, scale, |canvas| self.swatch.draw(canvas));
        // A line with no swatch starts where the swatch would.
        let (face, indent) = match self.swatch {
            Swatch::LeftOut(_) => (Face::Italic, 1.0),
            _ => (if self.note.is_some() { Face::Bold } else { Face::Upright }, SWATCH_WIDTH),
        };
        let mut write = |words: &str, face: Face, drop: f64| {
            let text = Text::fitted(
                words,
                face,
                [SMALL_TEXT.max(min_text), min_text],
                width - indent - 0.6,
                paper::TEXT,
            );
            canvas.write(text.starting_at(DVec2::new(corner.x + indent, middle.y + drop)));
        };
        write(&self.name, face, if self.note.is_some() { -1.4 } else { 0.0 });
        if let Some(note) = &self.note {
            write(note, Face::Italic, 1.4);
        }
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
            Self::Country(country, glyphs) => {
                let hex = ring(DVec2::ZERO, 4.0, 6);
                canvas.fill(&hex, paper::opaque(country.colour()));
                game::draw_glyphs(canvas, glyphs, 7.2);
                canvas.line(&hex, 0.15, paper::TEXT);
            }
            Self::Road(kind) => game::draw_road_lines(canvas, [(kind, wave)].iter(), SWATCH_SCALE),
            Self::River(depth) => game::draw_river_line(canvas, wave, depth, SWATCH_SCALE),
            Self::Crossing(crossing) => {
                let depth = if crossing == WaterCrossing::Ford {
                    RiverDepth::Fordable
                } else {
                    RiverDepth::Deep
                };
                let road = vec![DVec2::X * -3.0, DVec2::X * 3.0];
                game::draw_river_line(
                    canvas,
                    wave.iter().map(|point| point.perp()).collect(),
                    depth,
                    SWATCH_SCALE,
                );
                game::draw_road_lines(canvas, [(RoadKind::Road, road)].iter(), SWATCH_SCALE);
                game::draw_crossing(canvas, crossing, DVec2::ZERO, DVec2::X, SWATCH_SCALE);
            }
            Self::Border => game::draw_border_line(canvas, wave, SWATCH_SCALE),
            Self::Place(kind) => game::draw_place(canvas, kind, DVec2::Y * 0.3, 9.6),
            Self::LeftOut(_) => {}
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::map::drawing::Shape;

    /// The text of a legend of `count` numbered items and then `last`, in a room that shrinks to two columns of nine rows.
    fn written(count: usize, last: Option<LegendItem>) -> Vec<String> {
        let item = |k: usize| LegendItem::new(Swatch::Stroke(paper::TEXT), k.to_string());
        let items: Vec<LegendItem> = (1..=count).map(item).chain(last).collect();
        let mut canvas = Drawing::new(1.0);
        draw(&mut canvas, &items, DVec2::new(50.0, 25.0));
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
