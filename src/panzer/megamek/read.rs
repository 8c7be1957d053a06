//! Reads a MegaMek board as a map.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use super::roads::{self, BoardRoad};
use super::terrain::{BoardTerrain, is_understood};
use super::{HEX_SIZE_M, KEPT_LINE_PREFIX, TERRAIN_KEY, THEME_KEY, id_text};
use crate::ValueError;
use crate::hex::{Hex, HexBounds, HexId};
use crate::io::text_file::ParseError;
use crate::panzer::note::Note;
use crate::panzer::tokens::Tokens;
use crate::panzer::{LoadedMap, MAX_LEVEL, MapHex, PanzerMap, RouteKind, TENTHS};
use crate::value::excerpt;
use crate::value::words::first_few;

/// The most terrains without effect that a warning names.
const MAX_LISTED_TERRAINS: usize = 8;
/// The longest line for one hex.
const MAX_HEX_LINE_BYTES: usize = 1000;

/// A line's first word in lower case, and the rest.
fn split(line: &str) -> (String, Tokens<'_>) {
    let mut tokens = Tokens(line);
    (tokens.word().unwrap_or_default().to_lowercase(), tokens)
}

/// Whether a text is meant as a board, even a broken one: a `size` line and a `hex` line are near its start.
pub(in crate::panzer) fn is_board(text: &str) -> bool {
    const LINES_READ: usize = 1000;
    let has_line = |wanted: &str| {
        text.lines().take(LINES_READ).map(split).any(|(keyword, rest)| {
            keyword == wanted && rest.rest().starts_with(|digit: char| digit.is_ascii_digit())
        })
    };
    has_line("size") && has_line("hex")
}

/// The lines of a board, sorted by what they hold.
#[derive(Default)]
struct BoardLines<'a> {
    bounds: Option<HexBounds>,
    /// Each hex's line number, and its line after the word `hex`.
    hexes: Vec<(usize, Tokens<'a>)>,
    /// The comments and the other lines, as the map keeps them.
    kept: Vec<String>,
    has_end: bool,
}

impl<'a> BoardLines<'a> {
    fn add(&mut self, number: usize, line: &'a str) -> Result<(), ValueError> {
        let (keyword, mut rest) = split(line);
        match (keyword.as_str(), self.bounds) {
            _ if line.starts_with('#') => self.kept.push(line.to_owned()),
            // MegaMek ignores whatever follows the end.
            _ if self.has_end => self.kept.push(format!("# {line}")),
            ("size", None) => {
                let mut side = || {
                    rest.whole_number("board size", 1, HexBounds::MAX_SIDE_HEXES as i16)
                        .map(i32::from)
                };
                self.bounds = Some(HexBounds::of_size(side()?, side()?));
                self.keep_comment(rest)?;
            }
            ("size", Some(_)) => return Err(ValueError::new("line", line, "a board has one size")),
            ("hex", None) => {
                let remedy = "a line such as `size 16 17` must come before the hexes";
                return Err(ValueError::new("line", line, remedy));
            }
            ("hex", Some(bounds)) => {
                let [columns, rows] = bounds.size();
                if self.hexes.len() == (columns * rows) as usize {
                    let remedy =
                        format!("the board already has all of its {columns} × {rows} hexes");
                    return Err(ValueError::new("line", line, remedy));
                }
                self.hexes.push((number, rest));
            }
            ("end", _) => {
                self.has_end = true;
                self.keep_comment(rest)?;
            }
            _ => self.kept.push(format!("{KEPT_LINE_PREFIX}{line}")),
        }
        Ok(())
    }

    fn keep_comment(&mut self, rest: Tokens<'_>) -> Result<(), ValueError> {
        self.kept.extend(final_comment(rest)?.map(str::to_owned));
        Ok(())
    }

    /// The hex that each line is for, and a warning if the lines' ids or their count are not as MegaMek writes them.
    ///
    /// MegaMek fills a board row by row, and ignores the ids. They count here only if the board lists some of its hexes.
    fn places(&self, bounds: HexBounds) -> (Vec<HexId>, Option<String>) {
        let ([columns, rows], count) = (bounds.size(), self.hexes.len() as i32);
        let in_order = Vec::from_iter(
            (0..count).map(|k| HexId { column: k % columns + 1, row: k / columns + 1 }),
        );
        let written = || self.hexes.iter().map(|(_, rest)| rest.peek_word().unwrap_or_default());
        let is_in_order = written().eq(in_order.iter().map(|&id| id_text(id)));
        let order = "its hexes' ids do not run row by row; as in MegaMek, the order counts and the ids do not";
        if count == columns * rows {
            return (in_order, (!is_in_order).then(|| order.to_owned()));
        }
        let ids = Vec::from_iter(
            written().filter_map(|id| id.parse().ok()).filter(|&id| bounds.contains(id)),
        );
        let has_ids = BTreeSet::from_iter(&ids).len() == self.hexes.len();
        let placed = if has_ids { "by their ids" } else { "row by row" };
        let warning = format!(
            "it lists {count} of its {} hexes, which are placed {placed}, and the rest are clear",
            columns * rows
        );
        (if has_ids { ids } else { in_order }, Some(warning))
    }
}

/// The comment that ends a line, if it has one. Anything else there is an error.
fn final_comment(rest: Tokens<'_>) -> Result<Option<&str>, ValueError> {
    if !rest.is_at_end() {
        return Err(ValueError::new(
            "ending",
            rest.rest(),
            "the line ends before it; start a comment with #",
        ));
    }
    Ok(Some(rest.rest()).filter(|comment| !comment.is_empty()))
}

struct BoardParser {
    map: PanzerMap,
    roads: BTreeMap<Hex, BoardRoad>,
    unknown_terrains: BTreeSet<String>,
}

impl BoardParser {
    /// Reads a hex's id, level, terrain and theme.
    fn hex(&mut self, id: HexId, mut tokens: Tokens<'_>) -> Result<(), ValueError> {
        if tokens.rest().len() > MAX_HEX_LINE_BYTES || tokens.word().is_none() {
            let remedy = format!(
                "write it as `hex 0101 0 \"woods:1\" \"\"`, in up to {MAX_HEX_LINE_BYTES} letters; MegaMek's first format, which has no ids, is not read"
            );
            return Err(ValueError::new("hex", tokens.rest(), remedy));
        }
        let level = tokens.whole_number("level", -MAX_LEVEL, MAX_LEVEL)?;
        let (spelling, theme) =
            (tokens.quoted()?.unwrap_or_default(), tokens.quoted()?.unwrap_or_default());
        let terrain = BoardTerrain::parse(&spelling)?;
        let (hex, cover) = (self.map.hex(id), terrain.cover());
        self.unknown_terrains
            .extend(terrain.names().filter(|name| !is_understood(name)).map(excerpt));
        self.roads.extend(BoardRoad::of(&terrain).map(|road| (hex, road)));

        let mut rewritten = BoardTerrain::default();
        rewritten.set_cover(&cover, (cover.height / TENTHS).into());
        let mut note = Note::default();
        if spelling != rewritten.text() {
            note.add_quoted(TERRAIN_KEY, spelling, false);
        }
        if !theme.is_empty() {
            note.add_quoted(THEME_KEY, theme, false);
        }
        note.comment.extend(final_comment(tokens)?);
        if note != Note::default() {
            Arc::make_mut(&mut self.map.notes).insert(id, note);
        }
        let row = Arc::make_mut(&mut self.map.table).put(cover)?;
        if let Some(cell) = self.map.cell_mut(hex) {
            *cell = MapHex { level, smoke: terrain.item("smoke").is_some(), ..MapHex::of(row) };
        }
        Ok(())
    }
}

pub(in crate::panzer) fn parse(text: &str) -> Result<LoadedMap, ParseError> {
    let mut lines = BoardLines::default();
    for (number, line) in
        (1..).zip(text.lines().map(str::trim)).filter(|(_, line)| !line.is_empty())
    {
        if line.contains('\0') {
            return Err(ParseError::on_line(
                number,
                "a board cannot hold a zero byte; save it as UTF-8",
            ));
        }
        lines.add(number, line).map_err(|error| ParseError::on_line(number, error))?;
    }
    let no_size =
        || ParseError::whole("it has no line such as `size 16 17`, as every MegaMek board has");
    let bounds = lines.bounds.ok_or_else(no_size)?;
    let ([columns, rows], count) = (bounds.size(), lines.hexes.len());
    if !lines.has_end && count < (columns * rows) as usize {
        let reason = format!(
            "it is cut short: it has {count} of its {} hexes, and no `end`",
            columns * rows
        );
        return Err(ParseError::whole(reason));
    }

    let (places, placing_warning) = lines.places(bounds);
    let map = PanzerMap {
        hex_size_m: HEX_SIZE_M,
        kept_lines: Arc::new(lines.kept),
        ..PanzerMap::blank(bounds)
    };
    let mut parser = BoardParser { map, roads: BTreeMap::new(), unknown_terrains: BTreeSet::new() };
    for (id, (number, tokens)) in places.into_iter().zip(lines.hexes) {
        parser.hex(id, tokens).map_err(|error| ParseError::on_line(number, error))?;
    }
    let BoardParser { mut map, roads, unknown_terrains } = parser;
    for (hex, sides) in roads::links(&roads) {
        for side in sides.iter() {
            map.draw_route(RouteKind::Road, hex, hex.neighbour(side));
        }
    }
    let unknown = (!unknown_terrains.is_empty()).then(|| {
        let names = first_few(unknown_terrains.into_iter(), MAX_LISTED_TERRAINS);
        format!("some terrains ({names}) have no effect, and are kept when it is saved")
    });
    let warning = placing_warning
        .into_iter()
        .chain(unknown)
        .reduce(|first, second| format!("{first}; {second}"));
    Ok(LoadedMap { map, warning })
}
