//! Reading a map file. Whatever is not understood is kept, so that saving loses nothing.

use std::collections::{BTreeSet, HashMap};
use std::path::Path;
use std::sync::Arc;

use super::lines::{
    FEATURES, HEADER, MapLine, SETTINGS, each_line, id_style, starts_with_lettered_id,
};
use super::text_mapper::{Fenced, LayoutOption, implied_stagger};
use super::{keywords, version_1, version_2};
use crate::ValueError;
use crate::hex::{HexBounds, HexId};
use crate::io::text_file::ParseError;
use crate::panzer::map::Storey;
use crate::panzer::route::{MapRoute, RouteKind};
use crate::panzer::terrain::MAX_LEVEL;
use crate::panzer::tokens::Tokens;
use crate::panzer::{MapHex, PanzerMap};
use crate::value::excerpt;
use crate::value::words::first_few;

/// The format version that is written.
pub(super) const VERSION: u32 = 3;
/// The version of a file that states none, such as Text Mapper's.
const UNSTATED_VERSION: u32 = 2;
/// The most unknown words that a warning names.
const MAX_LISTED_WORDS: usize = 6;
/// The greatest total length of a map's roads and streams.
const MAX_ROUTE_HEXES: u64 = 3_000_000;

pub(crate) struct LoadedMap {
    pub map: PanzerMap,
    /// A one-line summary of anything in the file that was not understood or may surprise the user.
    pub warning: Option<String>,
}

/// Parses a map's text. The underlay's path is resolved against `folder`, the file's folder.
pub(crate) fn parse(text: &str, folder: &Path) -> Result<LoadedMap, ParseError> {
    if is_tiled(text) {
        return Err(ParseError::whole(
            "it is a map from Tiled, which hexorb does not read; export it as a picture, and trace that under Scan",
        ));
    }
    if let Some(line) = text.lines().position(|line| line.contains('\0')) {
        let reason = "a map cannot hold a zero byte; if this is a map in UTF-16 with no byte order mark, save it as UTF-8";
        return Err(ParseError::on_line(line + 1, reason));
    }
    let text = &Fenced::of(text);
    let id_style = id_style(text);
    let mut parser = MapParser::new(folder);
    // Of several stacked maps, only the top one is read: the storey with the lowest number.
    let mut top: Option<Storey> = None;
    each_line(text, id_style, |line, kind| {
        let words = match kind {
            MapLine::Hex(_, storey, words) => {
                top = Some(top.map_or(storey, |top| top.min(storey)));
                words
            }
            MapLine::Keyword("terrain", words) => words,
            MapLine::Comment => return parser.read_version(line),
            _ => return Ok(()),
        };
        parser.named_woods.extend(version_2::hindering_woods_in(words));
        Ok(())
    })?;
    let top = top.unwrap_or_default();
    (parser.map.storey, parser.map.id_style) = (top, id_style);
    parser.map.around = Arc::new([text.before, text.after].map(str::to_owned));
    if parser.file_version < 3 {
        parser.map.table = Arc::new(version_2::starting_table(&parser.named_woods));
    }
    // Three more passes: the settings, routes and bounds; then the hexes; then the features that stand on them.
    let mut bounds: Option<HexBounds> = None;
    each_line(text, id_style, |line, kind| match kind {
        MapLine::Hex(id, storey, _) if storey == top => bounds
            .map_or(HexBounds { first: id, last: id }, |bounds| bounds.including(id))
            .checked()
            .map(|grown| bounds = Some(grown)),
        MapLine::Keyword(keyword, tokens) if SETTINGS.contains(&keyword) => {
            parser.keyword(keyword, tokens)
        }
        MapLine::Comment => {
            if stated_version(line).is_none() {
                parser.keep(line);
            }
            Ok(())
        }
        MapLine::Route(ids, storey, tokens) if storey == top && route_kind(tokens).is_some() => {
            parser.route(ids, tokens)
        }
        MapLine::Keyword(..) => Ok(()),
        MapLine::Hex(..) | MapLine::Route(..) | MapLine::Unknown => {
            parser.unknown(line);
            Ok(())
        }
    })?;
    if !parser.has_columns_line {
        parser.map.stagger = implied_stagger(&parser.map.kept_lines);
    }
    if parser.file_version < 3 {
        let (has_metres, table) =
            (parser.map.levels_m.is_some(), Arc::make_mut(&mut parser.map.table));
        version_2::complete_table(table, &parser.named_woods, &parser.defined_rows, has_metres);
    }
    let bounds = bounds.ok_or_else(|| {
        ParseError::whole(if text.map.lines().any(starts_with_lettered_id) {
            "it has no numbered hexes; if it is a map with ids such as C2, add the line `ids lettered`"
        } else {
            "it is neither a map, with lines like `0101 woods`, nor an arena, with rows like `#..P#`"
        })
    })?;
    (parser.map.bounds, parser.map.columns) = (bounds, PanzerMap::empty(bounds).columns);
    each_line(text, id_style, |_, kind| match kind {
        MapLine::Hex(id, storey, tokens) if storey == top => parser.hex(id, tokens),
        _ => Ok(()),
    })?;
    each_line(text, id_style, |_, kind| match kind {
        MapLine::Keyword(keyword, tokens) if FEATURES.contains(&keyword) => {
            parser.keyword(keyword, tokens)
        }
        _ => Ok(()),
    })?;
    if parser.file_version < 2 {
        version_1::pin_routes(&mut parser.map);
    }
    parser.map.link_routes(true);
    Ok(LoadedMap { warning: parser.warning(), map: parser.map })
}

/// Whether a text is a map from the Tiled editor, in XML or JSON.
fn is_tiled(text: &str) -> bool {
    let text = text.trim_start();
    (text.starts_with('<') && text.contains("<map ") && text.contains("orientation="))
        || (text.starts_with('{') && text.contains("\"tilewidth\""))
}

/// The format's version, if a comment is the header that states it.
fn stated_version(comment: &str) -> Option<u32> {
    let plain = comment.split_whitespace().take(5).collect::<Vec<_>>().join(" ").to_lowercase();
    plain.strip_prefix(HEADER)?.parse().ok()
}

fn route_kind(mut tokens: Tokens<'_>) -> Option<RouteKind> {
    std::iter::from_fn(|| tokens.word()).find_map(|word| RouteKind::of(&word.to_lowercase()))
}

/// What the terrain words of a hex mean.
#[derive(Clone, Copy)]
struct Wording {
    terrain_row: u8,
    /// The index into the map's wordings.
    index: u32,
    /// The level of the hex unless its line states one.
    implied_level: i16,
}

struct MapParser<'a> {
    map: PanzerMap,
    folder: &'a Path,
    /// A cache of the meaning of each set of terrain words met so far.
    wordings: HashMap<String, Wording>,
    route_length: u64,
    unknown_words: BTreeSet<String>,
    unknown_lines: usize,
    first_unknown_line: String,
    has_columns_line: bool,
    file_version: u32,
    /// The names of light and heavy woods that the file's hexes and `terrain` lines use.
    named_woods: BTreeSet<&'static str>,
    /// The names in the file's `terrain` and `unit` lines.
    defined_rows: BTreeSet<String>,
}

impl<'a> MapParser<'a> {
    fn new(folder: &'a Path) -> Self {
        let map = PanzerMap::empty(HexBounds::of_size(1, 1));
        Self {
            map,
            folder,
            wordings: HashMap::new(),
            route_length: 0,
            unknown_words: BTreeSet::new(),
            unknown_lines: 0,
            first_unknown_line: String::new(),
            has_columns_line: false,
            file_version: UNSTATED_VERSION,
            named_woods: BTreeSet::new(),
            defined_rows: BTreeSet::new(),
        }
    }

    fn keep(&mut self, line: &str) {
        Arc::make_mut(&mut self.map.kept_lines).push(line.to_owned());
    }

    fn unknown(&mut self, line: &str) {
        self.keep(line);
        if LayoutOption::of(line).is_none() {
            if self.unknown_lines == 0 {
                self.first_unknown_line = excerpt(line);
            }
            self.unknown_lines += 1;
        }
    }

    fn read_version(&mut self, comment: &str) -> Result<(), ValueError> {
        match stated_version(comment) {
            Some(version @ ..=VERSION) => self.file_version = version,
            Some(version) => {
                let remedy = format!("this hexorb reads up to version {VERSION}; get a newer one");
                return Err(ValueError::new("map version", version, remedy));
            }
            None => {}
        }
        Ok(())
    }

    fn route(&mut self, waypoints: Vec<HexId>, tokens: Tokens<'_>) -> Result<(), ValueError> {
        let length = |leg: &[HexId]| u64::from(self.map.hex(leg[0]).distance(self.map.hex(leg[1])));
        self.route_length += waypoints.windows(2).map(length).sum::<u64>();
        if self.route_length > MAX_ROUTE_HEXES {
            let remedy = format!("together they may pass {MAX_ROUTE_HEXES} hexes");
            return Err(ValueError::new("length of roads and streams", self.route_length, remedy));
        }
        let words = tokens.rest().to_owned();
        let route = route_kind(tokens).map(|kind| MapRoute { kind, waypoints, words });
        Arc::make_mut(&mut self.map.routes).extend(route);
        Ok(())
    }

    /// Reads a hex's line. A second line for the same hex adds to the first.
    fn hex(&mut self, id: HexId, mut tokens: Tokens<'_>) -> Result<(), ValueError> {
        let hex = self.map.hex(id);
        let old = self.map.cell(hex).copied();
        let mut cell = old.unwrap_or_default();
        let mut words = old.map_or("", |old| self.map.words(&old)).to_owned();
        let is_stated = |old: &MapHex| {
            let implied_level = self.map.table.implied_level(&words);
            old.states_implied_level
                || old.level != if self.file_version < 2 { 0 } else { implied_level }
        };
        let mut stated_level = old.filter(is_stated).map(|old| old.level);
        let is_obsidian_note = !self.map.around[0].is_empty();
        let notes = Arc::make_mut(&mut self.map.notes);
        let mut after_quote = false;
        loop {
            let key = tokens.key();
            if let Some(text) = tokens.quoted()? {
                notes.entry(id).or_default().add_quoted(key, text, is_obsidian_note);
                after_quote = true;
            } else if let Some(setting) = after_quote.then(|| tokens.label_setting()).flatten() {
                notes.entry(id).or_default().add_setting(setting);
            } else if let Some(word) = tokens.word() {
                if let Some(level) = parse_height_word(word)? {
                    stated_level = Some(level);
                } else if word.eq_ignore_ascii_case("smoke") {
                    cell.smoke = true;
                } else {
                    words.extend([if words.is_empty() { "" } else { " " }, word]);
                }
            } else {
                break;
            }
        }
        if !tokens.rest().is_empty() {
            notes.entry(id).or_default().add_comment(tokens.rest());
        }
        if words.len() > 1000 {
            let remedy = "one hex holds up to 1000 letters of such words";
            return Err(ValueError::new("terrain", words, remedy));
        }
        let Wording { terrain_row, index, implied_level } = self.interpret(words);
        (cell.terrain, cell.wording) = (terrain_row, index);
        // Version 1 leaves hills and mountains flat.
        cell.level = stated_level.unwrap_or(if self.file_version < 2 { 0 } else { implied_level });
        cell.states_implied_level = stated_level == Some(implied_level);
        if let Some(slot) = self.map.slot(hex) {
            *slot = Some(cell);
        }
        Ok(())
    }

    /// Interprets a hex's terrain words, and notes those that are unknown.
    fn interpret(&mut self, words: String) -> Wording {
        if let Some(&known) = self.wordings.get(&words) {
            return known;
        }
        let lower = words.to_lowercase();
        let table = &self.map.table;
        let terrain_row = table.meaning(&words);
        self.unknown_words.extend(
            lower.split_whitespace().filter(|word| table.find(word).is_none()).map(excerpt),
        );
        let implied_level = table.implied_level(&words);
        let wordings = Arc::make_mut(&mut self.map.wordings);
        // The words are kept with their case, since Text Mapper is case-sensitive.
        let plain = words.is_empty() || words == table.terrains[usize::from(terrain_row)].name;
        if !plain {
            wordings.push(words.clone());
        }
        let index = if plain { 0 } else { wordings.len() as u32 - 1 };
        *self.wordings.entry(words).or_insert(Wording { terrain_row, index, implied_level })
    }

    fn keyword(&mut self, keyword: &str, tokens: Tokens<'_>) -> Result<(), ValueError> {
        self.has_columns_line |= keyword == "columns";
        if matches!(keyword, "terrain" | "unit") {
            self.defined_rows.extend(tokens.peek_word().map(str::to_lowercase));
        }
        let comment = keywords::apply(&mut self.map, self.folder, keyword, tokens)?;
        if !comment.is_empty() {
            self.keep(comment);
        }
        Ok(())
    }

    fn warning(&self) -> Option<String> {
        let mut parts = Vec::new();
        if !self.unknown_words.is_empty() {
            parts.push(format!(
                "unknown words ({})",
                first_few(self.unknown_words.iter().cloned(), MAX_LISTED_WORDS)
            ));
        }
        if self.unknown_lines > 0 {
            let (count, first) = (self.unknown_lines, &self.first_unknown_line);
            parts.push(format!("unknown lines ({count}, from {first:?})"));
        }
        let mut warnings = Vec::new();
        if !parts.is_empty() {
            let parts = parts.join(" and ");
            warnings.push(format!("{parts} have no effect, and are kept when it is saved"));
        }
        let is_plain_woods =
            |name: &&str| self.file_version < 3 && !self.defined_rows.contains(*name);
        let plain_woods = Vec::from_iter(self.named_woods.iter().copied().filter(is_plain_woods));
        if !plain_woods.is_empty() {
            let names = plain_woods.join(" and ");
            warnings.push(format!("{names} block like other woods, since the file has no line `{HEADER}{VERSION}`; they can be made to hinder in the table of heights"));
        }
        if self.map.stagger.is_turned() {
            let turned =
                "the hexes are pointed at the top, so the map is shown with its top at the left";
            warnings.push(turned.to_owned());
        }
        (!warnings.is_empty()).then(|| warnings.join("; "))
    }
}

/// The level in a word of the form `heightN`. A near miss such as `height2.5` is an error, not a terrain.
fn parse_height_word(word: &str) -> Result<Option<i16>, ValueError> {
    let Some((name, number)) = word.split_at_checked("height".len()) else { return Ok(None) };
    if !name.eq_ignore_ascii_case("height") || number.eq_ignore_ascii_case("s") {
        return Ok(None);
    }
    match number.replace('−', "-").parse::<i16>() {
        Ok(level) if (-MAX_LEVEL..=MAX_LEVEL).contains(&level) => Ok(Some(level)),
        _ => {
            let remedy = "use a whole level from -999 to 999 with no space, as in height2";
            Err(ValueError::new("height", word, remedy))
        }
    }
}
