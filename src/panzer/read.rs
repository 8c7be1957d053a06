//! Reading a map file. Whatever is not understood is kept, so that saving loses nothing.

use std::collections::{BTreeSet, HashMap};
use std::path::Path;
use std::sync::Arc;

use glam::DVec2;

use super::route::{MapRoute, RouteKind};
use super::terrain::{HIGHEST_LEVEL, TENTHS};
use super::tokens::Tokens;
use super::{Anchor, Army, Counter, Map, SideFeature, Status, Underlay};
use crate::ValueError;
use crate::hex::{Bounds, HexId, SIDE_NAMES, Side, Stagger};
use crate::io::text_file::{self, ParseError, ReadError, Text};
use crate::value::excerpt;

pub(super) const HEADER: &str = "# hexorb map ";
pub(super) const VERSION: u32 = 1;
/// The most hexes that all roads and streams together may pass.
const LONGEST_ROUTES: u64 = 3_000_000;

pub(crate) struct Loaded {
    pub map: Map,
    /// One line on all that was not understood.
    pub warning: Option<String>,
}

pub(crate) fn load(path: &Path) -> Result<Loaded, ReadError> {
    parse_file(path, &text_file::read(path)?)
}

pub(crate) fn parse_file(path: &Path, text: &Text) -> Result<Loaded, ReadError> {
    let whole = std::path::absolute(path).unwrap_or_else(|_| path.to_owned());
    let Loaded { map, warning } =
        parse(&text.text, whole.parent().unwrap_or(&whole)).map_err(|error| error.in_file(path))?;
    let warnings: Vec<String> = text
        .guessed_encoding
        .map(|encoding| format!("it is not Unicode, so it was read as {encoding}"))
        .into_iter()
        .chain(warning)
        .collect();
    Ok(Loaded {
        map,
        warning: (!warnings.is_empty())
            .then(|| format!("in {}, {}", path.display(), warnings.join("; "))),
    })
}

/// Whether a text is meant as a map, even a broken one: it has the header, or mostly a map's lines.
pub(crate) fn is_map(text: &str) -> bool {
    let (mut hex_lines, mut other_map_lines, mut foreign_lines) = (0, 0, 0);
    for line in text.lines().map(str::trim).filter(|line| !line.is_empty()) {
        match classify(line) {
            Ok(Line::Comment) if line.starts_with(HEADER) => return true,
            Ok(Line::Comment) => {}
            Ok(Line::Hex(_, tokens)) if tokens.rest().starts_with(char::is_alphabetic) => {
                hex_lines += 1
            }
            Ok(Line::Route(..) | Line::Keyword(..)) => other_map_lines += 1,
            _ => foreign_lines += 1,
        }
    }
    hex_lines > 0 && hex_lines + other_map_lines >= foreign_lines
}

/// What a line is, by how it starts.
enum Line<'a> {
    Comment,
    Hex(HexId, Tokens<'a>),
    Route(Vec<HexId>, Tokens<'a>),
    /// One of [`SETTINGS`], or else one of [`FEATURES`].
    Keyword(&'static str, Tokens<'a>),
    Unknown,
}

/// Lines that say how the others are to be read, wherever they stand.
const SETTINGS: [&str; 8] =
    ["north", "level-metres", "cut-from", "title", "hex-size", "columns", "terrain", "underlay"];
/// Lines that need the hexes to be there.
const FEATURES: [&str; 3] = ["side", "counter", "anchor"];

fn classify(line: &str) -> Result<Line<'_>, ValueError> {
    let mut tokens = Tokens(line);
    let Some(first) = tokens.word() else {
        return Ok(if line.starts_with('#') { Line::Comment } else { Line::Unknown });
    };
    if !first.trim_start_matches('-').starts_with(|letter: char| letter.is_ascii_digit()) {
        // Text Mapper styles any word with lines like `wall path attributes …`.
        let styling = { tokens }.word().is_some_and(|second| {
            ["attributes", "path", "xml", "lib"].contains(&second) && tokens.0.contains(['=', '<'])
        });
        // Prose such as "Side A sets up first" has no number where these lines need one.
        let mut after = tokens;
        let numbered = [(); 2].iter().any(|()| {
            after.word().is_some_and(|word| word.contains(|letter: char| letter.is_ascii_digit()))
        });
        let fits = |keyword: &str| {
            let bearing = || tokens.rest().parse::<f64>().is_ok();
            !styling
                && (keyword != "north" || bearing())
                && (numbered || ["title", "columns", "underlay"].contains(&keyword))
        };
        let keyword = SETTINGS
            .into_iter()
            .chain(FEATURES)
            .find(|keyword| keyword.eq_ignore_ascii_case(first) && fits(keyword));
        return Ok(keyword.map_or(Line::Unknown, |keyword| Line::Keyword(keyword, tokens)));
    }
    // An ordinal such as `2nd`, or a Text Mapper id with a third number, is unknown text and not an error.
    let digits = first.bytes().filter(u8::is_ascii_digit).count();
    if (digits <= 2 && first.ends_with(char::is_alphabetic)) || (digits == 6 && first.len() == 6) {
        return Ok(Line::Unknown);
    }
    let (id, mut rest) = HexId::take(first).ok_or_else(|| HexId::refuse(first))?;
    if rest.is_empty() {
        return Ok(Line::Hex(id, tokens));
    }
    let mut ids = vec![id];
    while !rest.is_empty() {
        let (id, after) =
            rest.strip_prefix('-').and_then(HexId::take).ok_or_else(|| HexId::refuse(first))?;
        ids.push(id);
        rest = after;
    }
    Ok(Line::Route(ids, tokens))
}

/// Calls `read` with each line that is not blank, and gives its errors the line's number.
fn each_line<'a>(
    text: &'a str,
    mut read: impl FnMut(&'a str, Line<'a>) -> Result<(), ValueError>,
) -> Result<(), ParseError> {
    let lines = (1..).zip(text.lines().map(|line| line.trim_start_matches('\u{feff}').trim()));
    lines.filter(|(_, line)| !line.is_empty()).try_for_each(|(number, line)| {
        classify(line)
            .and_then(|kind| read(line, kind))
            .map_err(|error| ParseError::on_line(number, error))
    })
}

/// `folder` is where the file is, which its underlay's path starts from.
pub(super) fn parse(text: &str, folder: &Path) -> Result<Loaded, ParseError> {
    let mut reader = Reader::new(folder);
    let mut bounds: Option<Bounds> = None;
    each_line(text, |line, kind| match kind {
        Line::Hex(id, _) => bounds
            .map_or(Bounds { first: id, last: id }, |bounds| bounds.including(id))
            .checked()
            .map(|grown| bounds = Some(grown)),
        Line::Keyword(keyword, tokens) if SETTINGS.contains(&keyword) => {
            reader.keyword(keyword, tokens)
        }
        Line::Comment => reader.comment(line),
        Line::Route(ids, tokens) if route_kind(tokens).is_some() => reader.route(ids, tokens),
        Line::Keyword(..) => Ok(()),
        Line::Route(..) | Line::Unknown => {
            reader.unknown_lines += 1;
            reader.keep(line);
            Ok(())
        }
    })?;
    let bounds =
        bounds.ok_or_else(|| ParseError::whole("it is neither a map, with lines like `0101 woods`, nor an arena, with rows like `#..P#`"))?;
    (reader.map.bounds, reader.map.columns) = (bounds, Map::empty(bounds).columns);
    each_line(text, |_, kind| {
        if let Line::Hex(id, tokens) = kind { reader.hex(id, tokens) } else { Ok(()) }
    })?;
    each_line(text, |_, kind| match kind {
        Line::Keyword(keyword, tokens) if FEATURES.contains(&keyword) => {
            reader.keyword(keyword, tokens)
        }
        _ => Ok(()),
    })?;
    reader.map.link_routes(true);
    Ok(Loaded { warning: reader.warning(), map: reader.map })
}

fn route_kind(mut tokens: Tokens<'_>) -> Option<RouteKind> {
    std::iter::from_fn(|| tokens.word()).find_map(|word| RouteKind::of(&word.to_lowercase()))
}

struct Reader<'a> {
    map: Map,
    folder: &'a Path,
    /// The terrain and the wording for each set of words met so far.
    wordings: HashMap<String, (u8, u32)>,
    route_length: u64,
    unknown_words: BTreeSet<String>,
    unknown_lines: usize,
}

impl<'a> Reader<'a> {
    fn new(folder: &'a Path) -> Self {
        let map = Map::empty(Bounds::of_size(1, 1));
        Self {
            map,
            folder,
            wordings: HashMap::new(),
            route_length: 0,
            unknown_words: BTreeSet::new(),
            unknown_lines: 0,
        }
    }

    fn keep(&mut self, line: &str) {
        Arc::make_mut(&mut self.map.kept_lines).push(line.to_owned());
    }

    fn comment(&mut self, line: &str) -> Result<(), ValueError> {
        let plain = line.split_whitespace().take(5).collect::<Vec<_>>().join(" ").to_lowercase();
        match plain.strip_prefix(HEADER).and_then(|version| version.parse::<u32>().ok()) {
            Some(..=VERSION) => {}
            Some(version) => {
                return Err(ValueError::new(
                    "map version",
                    version,
                    format!("this hexorb reads version {VERSION}; get a newer one"),
                ));
            }
            None => self.keep(line),
        }
        Ok(())
    }

    fn route(&mut self, waypoints: Vec<HexId>, tokens: Tokens<'_>) -> Result<(), ValueError> {
        self.route_length += waypoints
            .windows(2)
            .map(|leg| u64::from(self.map.hex(leg[0]).distance(self.map.hex(leg[1]))))
            .sum::<u64>();
        if self.route_length > LONGEST_ROUTES {
            return Err(ValueError::new(
                "length of roads and streams",
                self.route_length,
                format!("together they may pass {LONGEST_ROUTES} hexes"),
            ));
        }
        let route = route_kind(tokens).map(|kind| MapRoute {
            kind,
            waypoints,
            words: tokens.rest().to_owned(),
        });
        Arc::make_mut(&mut self.map.routes).extend(route);
        Ok(())
    }

    /// A hex that is named again keeps what it had, and gains what the new line says.
    fn hex(&mut self, id: HexId, mut tokens: Tokens<'_>) -> Result<(), ValueError> {
        let hex = self.map.hex(id);
        let old = self.map.cell(hex).copied();
        let mut cell = old.unwrap_or_default();
        let mut words = old.map_or("", |old| self.map.words(&old)).to_owned();
        let mut labels = Vec::new();
        let mut tail = Vec::new();
        loop {
            if let Some(word) = tokens.word() {
                if let Some(level) = height(word)? {
                    cell.level = level;
                } else if word.eq_ignore_ascii_case("smoke") {
                    cell.smoke = true;
                } else if !labels.is_empty() && word.parse::<f64>().is_ok() {
                    // Text Mapper's size for the label.
                    tail.push(word);
                } else {
                    words.extend([if words.is_empty() { "" } else { " " }, word]);
                }
            } else if let Some(label) = tokens.quoted()? {
                labels.push(label);
            } else {
                break;
            }
        }
        if words.len() > 1000 {
            return Err(ValueError::new(
                "terrain",
                words,
                "one hex holds up to 1000 letters of such words",
            ));
        }
        (cell.terrain, cell.wording) = self.wording(words);
        if let Some(slot) = self.map.slot(hex) {
            *slot = Some(cell);
        }
        if !tokens.rest().is_empty() {
            tail.push(tokens.rest());
        }
        if !labels.is_empty() || !tail.is_empty() {
            let note = Arc::make_mut(&mut self.map.notes).entry(id).or_default();
            append(&mut note.label, " / ", labels.iter().map(String::as_str));
            append(&mut note.tail, " ", tail);
        }
        Ok(())
    }

    /// Of several terrain words, the one that matters most to sight wins.
    fn wording(&mut self, words: String) -> (u8, u32) {
        if let Some(&known) = self.wordings.get(&words) {
            return known;
        }
        let lower = words.to_lowercase();
        let table = &self.map.table;
        let meanings = lower.split_whitespace().filter_map(|word| table.find(word));
        let weight = |&(row, named): &(u8, bool)| {
            (table.terrains[usize::from(row)].height.abs(), named && row > 0, row)
        };
        let terrain = meanings.max_by_key(weight).map_or(0, |(row, _)| row);
        self.unknown_words.extend(
            lower.split_whitespace().filter(|word| table.find(word).is_none()).map(excerpt),
        );
        let wordings = Arc::make_mut(&mut self.map.wordings);
        let plain = lower.is_empty() || lower == table.terrains[usize::from(terrain)].name;
        if !plain {
            wordings.push(words.clone());
        }
        *self
            .wordings
            .entry(words)
            .or_insert((terrain, if plain { 0 } else { wordings.len() as u32 - 1 }))
    }

    fn keyword(&mut self, keyword: &str, mut tokens: Tokens<'_>) -> Result<(), ValueError> {
        let map = &mut self.map;
        match keyword {
            "title" => {
                map.title = tokens
                    .quoted()?
                    .unwrap_or_else(|| std::mem::take(&mut tokens.0).trim().to_owned())
            }
            "hex-size" => map.hex_size_m = tokens.number("hex size in metres", 0.1, 1e6)?,
            "columns" => {
                map.stagger = tokens.one_of(
                    "stagger",
                    ["even-lower", "odd-lower"],
                    [Stagger::EvenLower, Stagger::OddLower],
                )?
            }
            "north" => map.north_deg = Some(tokens.number("bearing of north", -360.0, 360.0)?),
            "level-metres" => {
                map.levels_m = Some([
                    tokens.number("metres to a level", 0.01, 1e5)?,
                    tokens.number("height of level 0", -1e5, 1e5)?,
                ])
            }
            "cut-from" => {
                map.origin = Some(super::Origin {
                    hex: tokens.parsed()?,
                    cell: tokens.parsed()?,
                    seed: tokens.parsed()?,
                })
            }
            "terrain" => terrain(map, &mut tokens)?,
            "underlay" => {
                let path = tokens.quoted()?.ok_or_else(|| {
                    ValueError::new("underlay", tokens.rest(), "give the image's path in quotes")
                })?;
                let opacity_percent = if { tokens }.word().is_some() {
                    tokens.number("opacity", 0.0, 100.0)? as u8
                } else {
                    50
                };
                map.underlay = Some(Underlay {
                    image: self.folder.join(path.replace('\\', "/")),
                    anchors: Vec::new(),
                    opacity_percent,
                });
            }
            "anchor" => {
                let id = tokens.parsed()?;
                let pixel = DVec2::new(
                    tokens.number("pixel", -1e6, 1e6)?,
                    tokens.number("pixel", -1e6, 1e6)?,
                );
                let underlay = map
                    .underlay
                    .as_mut()
                    .ok_or_else(|| ValueError::new("anchor", id, "it needs an `underlay` line"))?;
                underlay.anchors.push(Anchor { id, pixel });
            }
            "side" => {
                let hex = map.on_map(tokens.parsed()?)?;
                let side = tokens.one_of("side", SIDE_NAMES, Side::ALL)?;
                map.set_side_feature(
                    hex,
                    side,
                    tokens.one_of("hexside feature", SideFeature::NAMES, SideFeature::ALL)?,
                    true,
                );
            }
            _ => {
                let counter = Counter {
                    at: map.id(map.on_map(tokens.parsed()?)?),
                    army: tokens.one_of("counter's side", Army::NAMES, Army::ALL)?,
                    facing: tokens.one_of("facing", SIDE_NAMES, Side::ALL)?,
                    status: tokens.one_of("status", Status::NAMES, Status::ALL)?,
                    name: tokens.quoted()?.unwrap_or_default(),
                };
                Arc::make_mut(&mut map.counters).push(counter);
            }
        }
        match tokens.rest() {
            "" => {}
            comment if comment.starts_with('#') => self.keep(comment),
            extra => {
                return Err(ValueError::new(
                    "ending",
                    extra,
                    format!("a `{keyword}` line ends before it; start a comment with #"),
                ));
            }
        }
        Ok(())
    }

    fn warning(&self) -> Option<String> {
        const NAMED: usize = 6;
        let mut parts = Vec::new();
        if !self.unknown_words.is_empty() {
            let named: Vec<&str> =
                self.unknown_words.iter().take(NAMED).map(String::as_str).collect();
            let more = if self.unknown_words.len() > NAMED {
                format!(" and {} more", self.unknown_words.len() - NAMED)
            } else {
                String::new()
            };
            parts.push(format!("unknown words ({}{more})", named.join(", ")));
        }
        if let Some(first) = self.map.kept_lines.iter().find(|line| !line.starts_with('#')) {
            parts.push(format!(
                "unknown lines ({}, from {:?})",
                self.unknown_lines,
                excerpt(first)
            ));
        }
        (!parts.is_empty()).then(|| {
            format!("{} have no effect, and are kept when it is saved", parts.join(" and "))
        })
    }
}

fn append<'a>(text: &mut String, between: &str, parts: impl IntoIterator<Item = &'a str>) {
    for part in parts {
        text.extend([if text.is_empty() { "" } else { between }, part]);
    }
}

/// The level, if the word is `heightN`. A near miss such as `height2.5` is an error, so that it is not taken for a terrain.
fn height(word: &str) -> Result<Option<i16>, ValueError> {
    let number = word
        .split_at_checked(6)
        .filter(|(name, _)| name.eq_ignore_ascii_case("height"))
        .map(|(_, number)| number);
    let Some(number) = number.filter(|&number| !number.eq_ignore_ascii_case("s")) else {
        return Ok(None);
    };
    let level = number
        .replace('−', "-")
        .parse()
        .ok()
        .filter(|level| (-HIGHEST_LEVEL..=HIGHEST_LEVEL).contains(level));
    level.map(Some).ok_or_else(|| {
        ValueError::new(
            "height",
            word,
            "use a whole level from -999 to 999 with no space, as in height2",
        )
    })
}

fn terrain(map: &mut Map, tokens: &mut Tokens<'_>) -> Result<(), ValueError> {
    let name = tokens.word().unwrap_or_default().to_lowercase();
    if !name.starts_with(char::is_alphabetic) || name.starts_with("height") {
        return Err(ValueError::new(
            "terrain",
            name,
            "name it with a word, as in `terrain orchard 1.5 like woods`",
        ));
    }
    let levels = tokens.number("height", -f64::from(HIGHEST_LEVEL), f64::from(HIGHEST_LEVEL))?;
    let tenths = levels * f64::from(TENTHS);
    if (tenths - tenths.round()).abs() > 1e-6 {
        return Err(ValueError::new("height", levels, "use whole tenths of a level, as in 1.5"));
    }
    let like = match { *tokens }.word() {
        Some(_) => Some(
            tokens
                .one_of("word", ["like"], [()])
                .map(|()| tokens.word().unwrap_or_default().to_lowercase())?,
        ),
        None => None,
    };
    Arc::make_mut(&mut map.table).define(&name, tenths.round() as i16, like.as_deref())
}
