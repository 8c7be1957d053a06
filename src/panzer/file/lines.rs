//! Classifies each line of a map file by how it starts.

use super::text_mapper::Fenced;
use crate::ValueError;
use crate::hex::HexId;
use crate::io::text_file::ParseError;
use crate::panzer::map::Storey;
use crate::panzer::tokens::Tokens;

pub(super) const HEADER: &str = "# hexorb map ";

pub(super) enum MapLine<'a> {
    Comment,
    Hex(HexId, Storey, Tokens<'a>),
    Route(Vec<HexId>, Storey, Tokens<'a>),
    /// A line that starts with one of [`SETTINGS`] or [`FEATURES`].
    Keyword(&'static str, Tokens<'a>),
    Unknown,
}

/// The keywords that are applied before the hexes are read, wherever they stand in the file.
pub(super) const SETTINGS: [&str; 8] =
    ["north", "level-metres", "cut-from", "title", "hex-size", "columns", "terrain", "underlay"];
/// The keywords that are applied after the hexes are read.
pub(super) const FEATURES: [&str; 3] = ["side", "counter", "anchor"];

/// Whether a text is meant as a map, even a broken one: it has the header, or most of its lines are map lines.
pub(crate) fn is_map(text: &str) -> bool {
    let (mut hex_lines, mut other_map_lines, mut foreign_lines) = (0, 0, 0);
    for line in Fenced::of(text).map.lines().map(str::trim).filter(|line| !line.is_empty()) {
        match classify(line) {
            Ok(MapLine::Comment) if line.starts_with(HEADER) => return true,
            Ok(MapLine::Comment) => {}
            Ok(MapLine::Hex(_, _, tokens)) if tokens.rest().starts_with(char::is_alphabetic) => {
                hex_lines += 1
            }
            Ok(MapLine::Route(..) | MapLine::Keyword(..)) => other_map_lines += 1,
            _ => foreign_lines += 1,
        }
    }
    hex_lines > 0 && hex_lines + other_map_lines >= foreign_lines
}

/// Calls `read` with each non-blank line, and adds the line number to any error.
pub(super) fn each_line<'a>(
    text: &Fenced<'a>,
    mut read: impl FnMut(&'a str, MapLine<'a>) -> Result<(), ValueError>,
) -> Result<(), ParseError> {
    let lines = text.map.lines().map(|line| line.trim_start_matches('\u{feff}').trim());
    let numbered = (1 + text.before.lines().count()..).zip(lines);
    for (number, line) in numbered.filter(|(_, line)| !line.is_empty()) {
        let outcome = classify(line).and_then(|kind| read(line, kind));
        outcome.map_err(|error| ParseError::on_line(number, error))?;
    }
    Ok(())
}

fn classify(line: &str) -> Result<MapLine<'_>, ValueError> {
    let mut tokens = Tokens(line);
    let Some(first) = tokens.word() else {
        return Ok(if line.starts_with('#') { MapLine::Comment } else { MapLine::Unknown });
    };
    if is_styling(tokens) {
        return Ok(MapLine::Unknown);
    }
    if !first.trim_start_matches('-').starts_with(|letter: char| letter.is_ascii_digit()) {
        return Ok(
            keyword(first, tokens).map_or(MapLine::Unknown, |word| MapLine::Keyword(word, tokens))
        );
    }
    // An ordinal such as `2nd` is unknown text and not an error.
    if first.bytes().filter(u8::is_ascii_digit).count() <= 2 && first.ends_with(char::is_alphabetic)
    {
        return Ok(MapLine::Unknown);
    }
    let (id, storey, mut rest) = take_id(first).ok_or_else(|| HexId::refuse(first))?;
    if rest.is_empty() {
        return Ok(MapLine::Hex(id, storey, tokens));
    }
    let (mut ids, mut on_one_storey) = (vec![id], true);
    while !rest.is_empty() {
        let (id, its_storey, after) =
            rest.strip_prefix('-').and_then(take_id).ok_or_else(|| HexId::refuse(first))?;
        ids.push(id);
        on_one_storey &= its_storey == storey;
        rest = after;
    }
    Ok(if on_one_storey { MapLine::Route(ids, storey, tokens) } else { MapLine::Unknown })
}

/// Whether the text after a line's first word is Text Mapper styling, as in `wall path attributes …`.
fn is_styling(mut rest: Tokens<'_>) -> bool {
    let Some(second) = rest.word() else { return false };
    let rest = rest.rest();
    let is_outline = rest.strip_prefix(['M', 'm']).is_some_and(|numbers| {
        numbers.trim_start().starts_with(|letter: char| letter.is_ascii_digit() || letter == '-')
    });
    match second {
        "attributes" => rest.contains('='),
        "xml" | "lib" => rest.contains('<'),
        "path" => is_outline || rest.starts_with("attributes"),
        _ => false,
    }
}

fn keyword(first: &str, rest: Tokens<'_>) -> Option<&'static str> {
    let keyword =
        SETTINGS.into_iter().chain(FEATURES).find(|keyword| keyword.eq_ignore_ascii_case(first))?;
    // Prose such as "Side A sets up first" is told apart by having no number in the next two words.
    let mut after = rest;
    let has_number = (0..2).any(|_| {
        after.word().is_some_and(|word| word.contains(|letter: char| letter.is_ascii_digit()))
    });
    let fits = match keyword {
        "north" => rest.rest().parse::<f64>().is_ok(),
        "title" | "columns" | "underlay" => true,
        _ => has_number,
    };
    fits.then_some(keyword)
}

/// Reads an id of two or three numbers from the start of `text`, and returns the rest.
fn take_id(text: &str) -> Option<(HexId, Storey, &str)> {
    let (id, rest) = HexId::take(text)?;
    let is_dotted = text[..text.len() - rest.len()].contains('.');
    let third = if is_dotted { rest.strip_prefix('.') } else { Some(rest) };
    let storey = third
        .and_then(|third| third.split_at_checked(2))
        .filter(|(digits, _)| digits.bytes().all(|digit| digit.is_ascii_digit()));
    match storey {
        Some((digits, rest)) => Some((id, digits.parse().ok()?, rest)),
        None => Some((id, 0, rest)),
    }
}

/// Formats an id in the form that [`take_id`] reads.
pub(super) fn written_id(id: HexId, storey: Storey) -> String {
    let id = id.to_string();
    match storey {
        0 => id,
        _ if id.contains('.') => format!("{id}.{storey:02}"),
        _ => format!("{id}{storey:02}"),
    }
}
