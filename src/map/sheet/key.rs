//! The key: each place by its hex's number, with its description and notes, in columns on pages of their own.
//! Lengths are in millimetres.

use glam::DVec2;

use super::pages::MARGIN;
use crate::map::canvas::FlatCanvas;
use crate::map::drawing::Drawing;
use crate::map::text::font::Face;
use crate::map::text::line::{Text, wrapped};
use crate::map::theme::paper;
use crate::value::colour::Rgba;

const TEXT_SIZE: f64 = 2.75;
const LEADING: f64 = 3.2;
const BETWEEN_ENTRIES: f64 = 1.1;
const MIN_COLUMN_WIDTH: f64 = 62.0;
const GUTTER: f64 = 4.0;
const HEADER_HEIGHT: f64 = 13.0;
/// An entry of more lines than this may be split between two columns.
const MAX_UNBROKEN_LINES: usize = 8;
/// A short key is balanced over the columns, but a column is never limited to less than this height.
const MIN_COLUMN_HEIGHT: f64 = 60.0;

pub(super) struct KeyEntry {
    /// The number of the place's hex, or else its coordinates.
    pub place: String,
    pub name: String,
    pub kind: &'static str,
    pub secret: bool,
    pub text: String,
}

/// The texts on one line, each with its distance from the column's left edge.
type KeyLine = Vec<(f64, Text)>;

fn lines(entry: &KeyEntry, indent: f64, width: f64) -> Vec<KeyLine> {
    let ink = if entry.secret { paper::ARMIES[1] } else { paper::TEXT };
    let typeset = |text: &str, face: Face, ink: Rgba| -> Vec<KeyLine> {
        let lines = wrapped(text, face, (width - indent) / TEXT_SIZE);
        let lines = lines.iter().filter(|line| !line.is_empty());
        lines.map(|line| vec![(indent, Text::new(line, face, TEXT_SIZE, ink))]).collect()
    };
    let mut lines = typeset(&entry.name.replace('\n', " "), Face::Bold, ink);
    let kind = format!("{}{}", entry.kind, if entry.secret { ", secret" } else { "" });
    let kind = Text::new(&kind, Face::Italic, TEXT_SIZE, paper::NUMBER);
    let end = lines.last().map_or(width, |line| indent + line[0].1.width() + 1.4);
    match lines.last_mut().filter(|_| end + kind.width() <= width) {
        Some(line) => line.push((end, kind)),
        None => lines.push(vec![(indent, kind)]),
    }
    lines[0].insert(0, (0.0, Text::new(&entry.place, Face::Bold, TEXT_SIZE, paper::ROAD_EDGE)));
    lines.extend(typeset(&entry.text, Face::Upright, paper::TEXT));
    lines
}

/// Lays out the key on pages of size `page`. Returns each page with the height that it uses.
pub(super) fn pages(entries: &[KeyEntry], title: &str, page: DVec2) -> Vec<(Drawing, f64)> {
    let inner = page - 2.0 * MARGIN - DVec2::Y * HEADER_HEIGHT;
    let indent = entries
        .iter()
        .map(|entry| Face::Bold.width(&entry.place) * TEXT_SIZE + 1.8)
        .fold(0.0, f64::max);
    let columns =
        ((inner.x + GUTTER) / (MIN_COLUMN_WIDTH.max(indent + 50.0) + GUTTER)).floor().max(1.0);
    let width = (inner.x + GUTTER) / columns - GUTTER;
    let entries: Vec<Vec<KeyLine>> =
        entries.iter().map(|entry| lines(entry, indent, width)).collect();
    let length: f64 =
        entries.iter().map(|lines| lines.len() as f64 * LEADING + BETWEEN_ENTRIES).sum();
    let height = (length / columns + MAX_UNBROKEN_LINES as f64 * LEADING)
        .max(MIN_COLUMN_HEIGHT)
        .min(inner.y);

    let mut pages: Vec<(Drawing, f64)> = Vec::new();
    let (mut column, mut y) = (columns - 1.0, height);
    for lines in entries {
        let unbroken = if lines.len() > MAX_UNBROKEN_LINES { 2 } else { lines.len() };
        for (k, line) in lines.into_iter().enumerate() {
            if y + LEADING * if k == 0 { unbroken as f64 } else { 1.0 } > height {
                (column, y) = ((column + 1.0) % columns, 0.0);
                if column == 0.0 {
                    pages.push((page_with_header(title, pages.len() + 1, inner.x), 0.0));
                }
            }
            let last = pages.len() - 1;
            let (canvas, used) = &mut pages[last];
            let left =
                MARGIN + DVec2::new(column * (width + GUTTER), HEADER_HEIGHT + y + LEADING / 2.0);
            for (x, text) in line {
                canvas.write(text.starting_at(left + DVec2::X * x));
            }
            *used = used.max(left.y + LEADING + MARGIN);
            y += LEADING;
        }
        y += BETWEEN_ENTRIES;
    }
    pages
}

fn page_with_header(title: &str, number: usize, width: f64) -> Drawing {
    let (mut canvas, left) = (Drawing::new(1.0), DVec2::new(MARGIN, MARGIN + 4.5));
    let name = Text::new(&format!("Key, page {number}"), Face::Italic, 3.4, paper::NUMBER);
    let title =
        Text::fitted(title, Face::Upright, [6.0, 4.0], width - name.width() - 6.0, paper::TEXT);
    canvas.write(title.starting_at(left));
    let start = left + DVec2::new(width - name.width(), 0.6);
    canvas.write(name.starting_at(start));
    canvas.line(&[0.0, width].map(|x| left + DVec2::new(x, 5.0)), 0.25, paper::TEXT);
    canvas
}
