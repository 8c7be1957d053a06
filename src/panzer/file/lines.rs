//! Classifies each line of a map file by how it starts.

use super::text_mapper::Fenced;
use crate::ValueError;
use crate::hex::{HexId, IdStyle};
use crate::io::text_file::ParseError;
use crate::panzer::UnitKind;
use crate::panzer::map::Storey;
use crate::panzer::tokens::Tokens;
use crate::value::Choice;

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
pub(super) const SETTINGS: [&str; 11] = [
    "north",
    "level-metres",
    "cut-from",
    "title",
    "hex-size",
    "columns",
    "ids",
    "terrain",
    "unit",
    "hindrance-limit",
    "underlay",
];
/// The keywords that are applied after the hexes are read.
pub(super) const FEATURES: [&str; 3] = ["side", "counter", "anchor"];

/// Whether a text is meant as a map, even a broken one: it has the header, or most of its lines are map lines.
pub(in crate::panzer) fn is_map(text: &str) -> bool {
    let (mut hex_lines, mut other_map_lines, mut foreign_lines) = (0, 0, 0);
    let text = Fenced::of(text);
    let id_style = id_style(&text);
    for line in text.map.lines().map(str::trim).filter(|line| !line.is_empty()) {
        match classify(line, id_style) {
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

/// The style that the rest of an `ids` line names, if that is all that it holds.
fn named_id_style(mut rest: Tokens<'_>) -> Option<IdStyle> {
    IdStyle::named(rest.word()?).filter(|_| rest.is_at_end())
}

/// The style of a map's ids, wherever its `ids` line stands.
pub(super) fn id_style(text: &Fenced<'_>) -> IdStyle {
    let named = |line: &str| {
        let mut tokens = Tokens(line.trim_start_matches('\u{feff}'));
        tokens.word().filter(|first| first.eq_ignore_ascii_case("ids"))?;
        named_id_style(tokens)
    };
    text.map.lines().find_map(named).unwrap_or_default()
}

/// Whether a line means something only on a map with lettered ids, as "C2 is the objective" does.
pub(in crate::panzer) fn starts_with_lettered_id(line: &str) -> bool {
    let is_unknown = |style: IdStyle| matches!(classify(line, style), Ok(MapLine::Unknown));
    is_unknown(IdStyle::Numbered) && !is_unknown(IdStyle::Lettered)
}

/// Calls `read` with each non-blank line, and adds the line number to any error.
pub(super) fn each_line<'a>(
    text: &Fenced<'a>,
    id_style: IdStyle,
    mut read: impl FnMut(&'a str, MapLine<'a>) -> Result<(), ValueError>,
) -> Result<(), ParseError> {
    let lines = text.map.lines().map(|line| line.trim_start_matches('\u{feff}').trim());
    let numbered = (1 + text.before.lines().count()..).zip(lines);
    for (number, line) in numbered.filter(|(_, line)| !line.is_empty()) {
        let outcome = classify(line, id_style).and_then(|kind| read(line, kind));
        outcome.map_err(|error| ParseError::on_line(number, error))?;
    }
    Ok(())
}

fn classify(line: &str, id_style: IdStyle) -> Result<MapLine<'_>, ValueError> {
    let mut tokens = Tokens(line);
    let Some(first) = tokens.word() else {
        return Ok(if line.starts_with('#') { MapLine::Comment } else { MapLine::Unknown });
    };
    if is_styling(tokens) {
        return Ok(MapLine::Unknown);
    }
    let is_number = first.trim_start_matches('-').starts_with(|digit: char| digit.is_ascii_digit());
    let after_letters = first.trim_start_matches(|letter: char| letter.is_ascii_alphabetic());
    // A misspelt id such as `AB12` is an error, but a longer word with a number is unknown text.
    let is_lettered = id_style == IdStyle::Lettered
        && (id_style.take(first).is_some() || first.len() - after_letters.len() == 2)
        && after_letters.starts_with(|digit: char| digit.is_ascii_digit());
    if !is_number && !is_lettered {
        return Ok(
            keyword(first, tokens).map_or(MapLine::Unknown, |word| MapLine::Keyword(word, tokens))
        );
    }
    // An ordinal such as `2nd` is unknown text and not an error.
    if first.bytes().filter(u8::is_ascii_digit).count() <= 2 && first.ends_with(char::is_alphabetic)
    {
        return Ok(MapLine::Unknown);
    }
    let (id, storey, mut rest) = take_id(first, id_style).ok_or_else(|| id_style.refuse(first))?;
    if rest.is_empty() {
        return Ok(MapLine::Hex(id, storey, tokens));
    }
    let (mut ids, mut on_one_storey) = (vec![id], true);
    while !rest.is_empty() {
        let next = rest.strip_prefix('-').and_then(|rest| take_id(rest, id_style));
        let (id, its_storey, after) = next.ok_or_else(|| id_style.refuse(first))?;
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
        "ids" => named_id_style(rest).is_some(),
        "unit" => is_unit_height(rest),
        "title" | "columns" | "underlay" => true,
        _ => has_number,
    };
    fits.then_some(keyword)
}

/// Whether the rest of a line is all that a `unit` line needs, and so is not prose such as "Unit tank 213 moves first". A
/// tank's height is the `eye`'s, so no `unit` line can change the lines of sight of an older file.
fn is_unit_height(mut rest: Tokens<'_>) -> bool {
    rest.one_of("unit", UnitKind::NAMES, UnitKind::ALL).is_ok_and(|kind| kind != UnitKind::Tank)
        && rest.height(0).is_ok()
        && rest.is_at_end()
}

/// Reads an id and any storey from the start of `text`, and returns the rest.
fn take_id(text: &str, id_style: IdStyle) -> Option<(HexId, Storey, &str)> {
    let (id, rest) = id_style.take(text)?;
    let is_dotted = has_dotted_storey(&text[..text.len() - rest.len()]);
    let third = if is_dotted { rest.strip_prefix('.') } else { Some(rest) };
    let storey = third
        .and_then(|third| third.split_at_checked(2))
        .filter(|(digits, _)| digits.bytes().all(|digit| digit.is_ascii_digit()));
    match storey {
        Some((digits, rest)) => Some((id, digits.parse().ok()?, rest)),
        None => Some((id, 0, rest)),
    }
}

/// Whether a dot comes between this id and its storey.
fn has_dotted_storey(id: &str) -> bool {
    id.contains('.') || id.starts_with(char::is_alphabetic)
}

/// Formats an id in the form that [`take_id`] reads.
pub(super) fn written_id(id: HexId, storey: Storey, id_style: IdStyle) -> String {
    let id = id_style.text(id);
    match storey {
        0 => id,
        _ if has_dotted_storey(&id) => format!("{id}.{storey:02}"),
        _ => format!("{id}{storey:02}"),
    }
}
