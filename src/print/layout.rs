//! A map on paper: its title above, its legend, scale and key below, and the pages that it takes. Sizes are in millimetres.

use glam::DVec2;

use super::drawing::rectangle;
use super::margins::{self, LEGEND_ENTRY, SMALL_TEXT, size_to_fit};
use super::{Drawing, PrintedMap};
use crate::ValueError;
use crate::style::flat::FlatCanvas;
use crate::style::{font, paper};
use crate::value::choices;

/// What a printer leaves bare.
const MARGIN: f64 = 10.0;
/// How much neighbouring pages share.
const OVERLAP: f64 = 10.0;
const HEADER: f64 = 21.0;
/// Between the map and its frame.
const PADDING: f64 = 3.0;
/// The scale, the arrow and the locator.
const DECORATIONS: DVec2 = DVec2::new(86.0, 30.0);
const KEY_LINE: DVec2 = DVec2::new(90.0, 3.7);
/// A longer note is cut short in the key.
const MOST_KEY_LINES: usize = 4;
/// A key of more lines than this gets pages of its own, so that it does not crowd the map.
const MOST_KEY_LINES_BELOW: usize = 12;
const MOST_PAGES: u32 = 400;
/// The thinnest thing that a printer is asked for.
const FINEST: f64 = 0.26;
/// Small hexes go finer, to keep their numbers.
const FINEST_OF_SMALL_HEXES: f64 = 0.19;

choices! {
    #[derive(Clone, Copy, Debug, PartialEq, Eq)]
    pub(crate) enum Paper {
        A4 = "a4",
        Letter = "letter",
        A3 = "a3",
    }
}

impl Paper {
    /// Upright.
    fn size(self) -> DVec2 {
        [[210.0, 297.0], [215.9, 279.4], [297.0, 420.0]][self as usize].into()
    }
}

#[derive(Clone, Default)]
pub(crate) struct PageSetup {
    pub paper: Paper,
    /// From a hex's top to its bottom. Without it the map fills one page, unless that makes its hexes too small.
    pub hex_mm: Option<f64>,
    pub title: Option<String>,
    pub glue_tabs: bool,
}

/// The whole sheet, which may be larger than a page.
pub(crate) struct Poster {
    pub title: String,
    pub drawing: Drawing,
    pub size_mm: DVec2,
    pub page_mm: DVec2,
    /// The pages of a long key, which lie one under another at the bottom.
    key_pages: u32,
    hex_mm: f64,
}

pub(crate) struct Page {
    /// Its part of the poster, and what to add to put that on the page.
    pub area: [DVec2; 2],
    pub shift: DVec2,
    /// Its crop marks and its name.
    pub trim: Drawing,
}

/// The columns and rows of pages that a poster takes.
fn page_counts(size: DVec2, page: DVec2) -> DVec2 {
    ((size - 2.0 * MARGIN - OVERLAP) / (page - 2.0 * MARGIN - OVERLAP) - 1e-6)
        .ceil()
        .max(DVec2::ONE)
}

/// A note in lines that fit the key's column.
fn wrapped(text: &str) -> Vec<String> {
    let mut lines = vec![String::new()];
    for word in text.split_whitespace() {
        let full = lines.len() == MOST_KEY_LINES;
        match lines.last_mut().filter(|line| {
            line.is_empty()
                || font::width(&format!("{line} {word}")) * SMALL_TEXT < KEY_LINE.x - 8.0
        }) {
            Some(line) => line.extend([if line.is_empty() { "" } else { " " }, word]),
            None if full => {
                lines[MOST_KEY_LINES - 1].push('…');
                break;
            }
            None => lines.push(word.to_owned()),
        }
    }
    lines
}

/// How many rows the legend and the key take across some width, and the height of all below the map.
fn footer(printed: &PrintedMap, key_lines: usize, width: f64) -> ([usize; 2], f64) {
    let rows = [
        printed.legend.len().div_ceil(((width - DECORATIONS.x) / LEGEND_ENTRY.x) as usize),
        key_lines.div_ceil((width / KEY_LINE.x) as usize),
    ];
    (
        rows,
        3.0 + DECORATIONS.y.max(rows[0] as f64 * LEGEND_ENTRY.y)
            + if key_lines > 0 { 3.0 + rows[1] as f64 * KEY_LINE.y } else { 0.0 },
    )
}

pub(crate) fn lay_out(printed: &PrintedMap, setup: &PageSetup) -> Result<Poster, ValueError> {
    let key: Vec<(bool, String)> = printed
        .key
        .iter()
        .flat_map(|entry| wrapped(entry).into_iter().enumerate().map(|(k, line)| (k > 0, line)))
        .collect();
    let (key, long_key) =
        if key.len() > MOST_KEY_LINES_BELOW { (&[][..], &key[..]) } else { (&key[..], &[][..]) };
    let around = |width: f64| {
        DVec2::new(0.0, HEADER + footer(printed, key.len(), width - 2.0 * MARGIN).1)
            + 2.0 * (MARGIN + PADDING)
    };
    let pages = [setup.paper.size(), DVec2::new(setup.paper.size().y, setup.paper.size().x)];
    let fitting = pages.map(|page| ((page - around(page.x)) / printed.size()).min_element());
    let largest = fitting[0].max(fitting[1]).min(40.0);
    let hex_mm = setup.hex_mm.unwrap_or(if largest > printed.least_hex_mm {
        largest
    } else {
        1.2 * printed.least_hex_mm
    });
    let map = printed.size() * hex_mm;
    let size_on = |page: DVec2| {
        let width = page.x.max(map.x + 2.0 * (MARGIN + PADDING));
        DVec2::new(width, page.y.max(map.y + around(width).y))
    };
    let count = |page: DVec2| page_counts(size_on(page), page).element_product();
    let page = if count(pages[1]) < count(pages[0])
        || (count(pages[1]) == count(pages[0]) && fitting[1] > fitting[0])
    {
        pages[1]
    } else {
        pages[0]
    };
    if count(page) > MOST_PAGES.into() {
        return Err(ValueError::new(
            "hex size in mm",
            format!("{hex_mm:.1}"),
            format!(
                "that takes {} pages, and the limit is {MOST_PAGES}; use smaller hexes or a smaller region",
                count(page)
            ),
        ));
    }

    let size = size_on(page);
    let mut canvas = Drawing::new((hex_mm / 29.0).clamp(FINEST_OF_SMALL_HEXES, FINEST));
    let title = setup.title.clone().unwrap_or_else(|| printed.title.clone());
    let width = size.x - 2.0 * MARGIN;
    let left = |y: f64| DVec2::new(MARGIN + 0.5, y);
    let ([legend_rows, key_rows], footer_height) = footer(printed, key.len(), width);
    let frame =
        [left(MARGIN + HEADER), DVec2::new(size.x - MARGIN - 0.5, size.y - MARGIN - footer_height)];
    printed.draw(&mut canvas, (frame[0] + frame[1] - map) / 2.0, hex_mm);
    // A Panzer map blanks the paper around it, so it goes on first.
    canvas.text_from(
        &title,
        left(MARGIN + 5.5),
        size_to_fit(&title, 9.5, width - 1.0),
        paper::TEXT,
    );
    canvas.text_from(
        &printed.subtitle,
        left(MARGIN + 15.0),
        size_to_fit(&printed.subtitle, 3.3, width - 1.0),
        paper::NUMBER,
    );
    canvas.line(&rectangle(frame[0], frame[1]), 0.5, paper::TEXT);
    canvas.line(&rectangle(frame[0] + 1.0, frame[1] - 1.0), 0.15, paper::TEXT);

    let top = frame[1].y + 3.0;
    for (k, entry) in printed.legend.iter().enumerate() {
        margins::legend_entry(
            &mut canvas,
            entry,
            left(top)
                + LEGEND_ENTRY * DVec2::new((k / legend_rows) as f64, (k % legend_rows) as f64),
        );
    }
    let corner = DVec2::new(
        frame[1].x - DECORATIONS.x + if printed.locator.is_some() { 3.0 } else { 30.0 },
        top,
    );
    margins::scale(&mut canvas, corner + DVec2::Y * 3.0, 32.0, printed.hex_km / hex_mm);
    if let Some(north_rad) = printed.north_rad {
        margins::north_arrow(&mut canvas, corner + DVec2::new(46.0, 15.0), north_rad);
    }
    if let Some(locator) = &printed.locator {
        locator.draw(&mut canvas, corner + DVec2::new(69.0, 14.5), 13.5);
    }
    draw_key(&mut canvas, key, left(size.y - MARGIN - key_rows as f64 * KEY_LINE.y), key_rows);
    let [columns, rows] = ((page - 2.0 * MARGIN - DVec2::Y * HEADER) / KEY_LINE)
        .to_array()
        .map(|count| count as usize);
    let mut key_pages = 0;
    for lines in long_key.chunks(columns * rows) {
        let top = size.y + f64::from(key_pages) * page.y + MARGIN;
        canvas.text_from("Key", left(top + 5.5), 7.0, paper::TEXT);
        draw_key(&mut canvas, lines, left(top + HEADER), rows);
        key_pages += 1;
    }
    Ok(Poster {
        title,
        drawing: canvas,
        size_mm: size + DVec2::Y * f64::from(key_pages) * page.y,
        page_mm: page,
        key_pages,
        hex_mm,
    })
}

/// In columns of some rows. Each line says whether it goes on from the one before.
fn draw_key(canvas: &mut Drawing, lines: &[(bool, String)], corner: DVec2, rows: usize) {
    for (k, (continued, line)) in lines.iter().enumerate() {
        let place = corner
            + KEY_LINE * DVec2::new((k / rows) as f64, (k % rows) as f64 + 0.5)
            + DVec2::X * if *continued { 4.0 } else { 0.0 };
        canvas.text_from(line, place, size_to_fit(line, SMALL_TEXT, KEY_LINE.x - 5.0), paper::TEXT);
    }
}

impl Poster {
    /// Without the pages of a long key.
    fn map_size(&self) -> DVec2 {
        self.size_mm - DVec2::Y * f64::from(self.key_pages) * self.page_mm.y
    }

    /// Row by row. Crop marks stand in the middle of each overlap, so that trimmed pages meet edge to edge.
    pub fn pages(&self) -> Vec<Page> {
        let page = self.page_mm;
        let [columns, rows] = page_counts(self.map_size(), self.page_mm).as_uvec2().to_array();
        let page_at = |place: [u32; 2]| {
            let shift = -(page - 2.0 * MARGIN - OVERLAP) * DVec2::from(place.map(f64::from));
            let mut trim = Drawing::new(FINEST);
            for (axis, count) in [columns, rows].into_iter().enumerate() {
                let cuts = [
                    (place[axis] > 0, MARGIN + OVERLAP / 2.0),
                    (place[axis] + 1 < count, page[axis] - MARGIN - OVERLAP / 2.0),
                ];
                for (cut, start) in cuts.into_iter().filter(|cut| cut.0).flat_map(|(_, cut)| {
                    [(cut, MARGIN - 6.0), (cut, page[1 - axis] - MARGIN + 1.0)]
                }) {
                    trim.line(
                        &[start, start + 5.0]
                            .map(|along| DVec2::AXES[axis] * cut + DVec2::AXES[1 - axis] * along),
                        0.2,
                        paper::TEXT,
                    );
                }
            }
            if columns * rows > 1 {
                let name = format!(
                    "Row {} of {rows}, column {} of {columns}. Print at 100%, and trim at the marks.",
                    place[1] + 1,
                    place[0] + 1
                );
                trim.text(
                    &name,
                    DVec2::new(page.x / 2.0, page.y - MARGIN + 3.0),
                    SMALL_TEXT,
                    paper::NUMBER,
                    None,
                );
            }
            Page {
                area: [MARGIN - shift, (page - MARGIN - shift).min(self.map_size())],
                shift,
                trim,
            }
        };
        let key_page = |k: u32| {
            let corner = DVec2::Y * (self.map_size().y + f64::from(k) * page.y);
            Page { area: [corner, corner + page], shift: -corner, trim: Drawing::new(FINEST) }
        };
        (0..rows)
            .flat_map(|row| (0..columns).map(move |column| [column, row]))
            .map(page_at)
            .chain((0..self.key_pages).map(key_page))
            .collect()
    }

    pub fn summary(&self, in_pages: bool) -> String {
        let count = page_counts(self.map_size(), self.page_mm).element_product()
            + f64::from(self.key_pages);
        let size = if in_pages { self.map_size() } else { self.size_mm };
        let pages = if in_pages {
            format!(" on {count} page{}", if count == 1.0 { "" } else { "s" })
        } else {
            String::new()
        };
        format!("{:.0} x {:.0} mm{pages}, with hexes of {:.1} mm", size.x, size.y, self.hex_mm)
    }
}
