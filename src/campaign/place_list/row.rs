//! Reads one place from the values of a row or a feature.

use super::fields::{Column, Fields};
use crate::ValueError;
use crate::campaign::notes::{MAX_NOTE_CHARS, PRIVATE_LABEL, imported_text};
use crate::campaign::{MAX_NAME_CHARS, MarkerKind, Notes, clean_name};
use crate::grid::{CellId, LatLon, parse_degrees};
use crate::hex::HexId;
use crate::people::{PlaceId, PlaceKind};
use crate::value::words::grouped;

/// Other words for the kinds of marker.
const SYNONYMS: [(MarkerKind, &str); 10] = [
    (MarkerKind::Name, "label landmark area mountain mountains hills swamp"),
    (MarkerKind::City, "metropolis"),
    (MarkerKind::Town, "port settlement burg"),
    (MarkerKind::Village, "hamlet farm camp"),
    (MarkerKind::Castle, "fort fortress keep citadel stronghold"),
    (MarkerKind::Temple, "abbey monastery church cathedral"),
    (MarkerKind::Ruin, "ruins dungeon tomb crypt"),
    (MarkerKind::Cave, "caves cavern lair"),
    (MarkerKind::Tower, "lighthouse watchtower"),
    (MarkerKind::Inn, "tavern"),
];

/// The words for yes, with those that spreadsheets write for true in other languages.
const YES: &str =
    "yes y true 1 x secret hidden wahr vrai verdadero verdadeiro vero waar prawda sant истина";
/// The words for no, with those that spreadsheets write for false in other languages.
const NO: &str = "no n false 0 falsch faux falso onwaar fałsz falskt ложь";

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Position {
    At(LatLon),
    /// The centre of a cell that the list gives by its id.
    Cell(CellId),
    /// A hex's number, and the name of its region if the list gives one.
    Hex(HexId, Option<String>),
}

#[derive(Clone, Debug, PartialEq)]
pub(super) struct ListedPlace {
    /// The line of the file on which the place starts.
    pub line: usize,
    /// The id that the place had in the world that it was exported from.
    pub id: Option<PlaceId>,
    pub name: String,
    pub marker_kind: MarkerKind,
    /// The kind, if the list gives one that generated places have.
    pub place_kind: Option<PlaceKind>,
    pub position: Position,
    pub population: Option<u32>,
    pub notes: Notes,
    pub is_secret: bool,
}

impl ListedPlace {
    pub fn may_be_settlement(&self) -> bool {
        matches!(self.marker_kind, MarkerKind::City | MarkerKind::Town | MarkerKind::Village)
    }
}

/// Reads a row's place. A row of hexorb's own table of cells has one for each line of its markers.
pub(super) fn places(
    line: usize,
    fields: &Fields,
    is_cell_table: bool,
) -> Result<Vec<ListedPlace>, ValueError> {
    let pairs = match fields.lines(Column::Marker).nth(1) {
        Some(_) => Vec::from_iter(
            fields
                .lines(Column::Marker)
                .zip(fields.lines(Column::Name).chain(std::iter::repeat(""))),
        ),
        None => {
            let kind = fields.get(Column::Kind).or(fields.get(Column::Marker));
            vec![(kind.unwrap_or_default(), fields.get(Column::Name).unwrap_or_default())]
        }
    };
    let (position, mut notes) = (position(fields)?, notes(fields, is_cell_table)?);
    let place = |(kind, name): (&str, &str)| {
        let name = clean_name(name);
        if name.chars().count() > MAX_NAME_CHARS || (name.is_empty() && kind.is_empty()) {
            return Err(ValueError::new(
                "name",
                name,
                format!("use 1 to {MAX_NAME_CHARS} characters"),
            ));
        }
        Ok(ListedPlace {
            line,
            id: fields.get(Column::Id).and_then(|id| id.parse().ok()),
            name,
            marker_kind: marker_kind(kind)?,
            place_kind: PlaceKind::named(kind).ok(),
            position: position.clone(),
            population: fields.get(Column::Population).map(population).transpose()?,
            notes: std::mem::take(&mut notes),
            is_secret: fields.get(Column::Secret).map_or(Ok(false), is_yes)?,
        })
    };
    pairs.into_iter().map(place).collect()
}

/// Reads a kind. One of several words, such as `wizard tower`, is known by its last word.
fn marker_kind(text: &str) -> Result<MarkerKind, ValueError> {
    let known = |text: &str| match (MarkerKind::named(text), PlaceKind::named(text)) {
        (Some(kind), _) => Some(kind),
        (_, Ok(PlaceKind::Capital)) => Some(MarkerKind::City),
        (_, Ok(_)) => Some(MarkerKind::Name),
        _ if text.is_empty() => Some(MarkerKind::default()),
        _ => SYNONYMS
            .iter()
            .find(|(_, words)| words.split(' ').any(|word| word.eq_ignore_ascii_case(text)))
            .map(|&(kind, _)| kind),
    };
    known(text)
        .or_else(|| known(text.split_whitespace().next_back()?))
        .ok_or_else(|| MarkerKind::refuse(text))
}

/// Rewrites degrees, minutes and seconds, such as `45°12′N`, as `45.2N`. Any other text is returned as it is.
fn with_decimal_degrees(text: &str) -> String {
    let rewritten = || {
        let (degrees, rest) = text.split_once('°')?;
        let (minutes, rest) = rest.split_once(['′', '\'', '’'])?;
        let (seconds, letter) = rest.split_once(['″', '"', '”']).unwrap_or(("0", rest));
        let [minutes, seconds] = [minutes, seconds]
            .map(|part| part.trim().parse().ok().filter(|part: &f64| (0.0..60.0).contains(part)));
        let (sign, whole) = degrees.split_at(degrees.find(|digit: char| digit.is_ascii_digit())?);
        let sum = f64::from(whole.trim().parse::<u8>().ok()?) + minutes? / 60.0 + seconds? / 3600.0;
        Some(format!("{sign}{sum}{letter}"))
    };
    rewritten().unwrap_or_else(|| text.to_owned())
}

fn position(fields: &Fields) -> Result<Position, ValueError> {
    let pair = |columns: [Column; 2]| {
        Some(columns.map(|column| fields.get(column))).filter(|pair| *pair != [None; 2])
    };
    match (
        pair([Column::Lat, Column::Lon]).or(pair([Column::Y, Column::X])),
        fields.get(Column::Hex),
    ) {
        (Some([Some(lat), Some(lon)]), _) => {
            let degrees = |what: &'static str, text: &str, letters: [char; 2]| {
                parse_degrees(&with_decimal_degrees(&text.replace(',', ".")), letters)
                    .ok_or_else(|| ValueError::new(what, text, "use degrees, as in -33.9 or 33.9S"))
            };
            let place = LatLon::new(
                degrees("latitude", lat, ['N', 'S'])?,
                degrees("longitude", lon, ['E', 'W'])?,
            )?;
            let cell = fields.get(Column::Id).and_then(|id| id.parse::<CellId>().ok());
            Ok(cell
                .filter(|cell| CellId::at(place, cell.level()) == *cell)
                .map_or(Position::At(place), Position::Cell))
        }
        (_, Some(number)) => {
            // A spreadsheet takes 0712 for a number, and drops its zero.
            let number = format!("{:0>4}", number.trim_start_matches('\'').replace(',', "."));
            Ok(Position::Hex(
                number.parse()?,
                fields.get(Column::Region).map(|name| name.chars().take(MAX_NAME_CHARS).collect()),
            ))
        }
        (half, None) => {
            let given = half.into_iter().flatten().flatten().next().unwrap_or_default();
            Err(ValueError::new(
                "position",
                given,
                "give both a latitude and a longitude, or a hex number",
            ))
        }
    }
}

/// Reads a whole number, which may have its thousands set apart by any locale's mark.
fn population(text: &str) -> Result<u32, ValueError> {
    let whole = [".0", ",0", ".00", ",00"]
        .iter()
        .find_map(|zeros| text.strip_suffix(zeros))
        .unwrap_or(text);
    let groups = Vec::from_iter(whole.split([',', '.', ' ', '\'', '’', '\u{a0}', '\u{202f}']));
    let number =
        groups.concat().parse().ok().filter(|_| groups[1..].iter().all(|group| group.len() == 3));
    number.ok_or_else(|| ValueError::new("population", text, "use a whole number"))
}

fn is_yes(text: &str) -> Result<bool, ValueError> {
    let lower = text.to_lowercase();
    let is_among = |words: &str| words.split(' ').any(|word| word == lower);
    (is_among(YES) || is_among(NO))
        .then(|| is_among(YES))
        .ok_or_else(|| ValueError::new("value for secret", text, "use yes or no"))
}

fn notes(fields: &Fields, is_cell_table: bool) -> Result<Notes, ValueError> {
    let [description, public, private] =
        [Column::Description, Column::PublicNote, Column::PrivateNote].map(|column| {
            let text = fields.get(column).unwrap_or_default();
            // hexorb's own table holds Markdown, with a label before the private note.
            let text = match is_cell_table {
                true => text.strip_prefix(PRIVATE_LABEL).unwrap_or(text).to_owned(),
                false => imported_text(text),
            };
            match text.chars().count() > MAX_NOTE_CHARS {
                true => Err(ValueError::new(
                    "note",
                    text,
                    format!("use at most {} characters", grouped(MAX_NOTE_CHARS as i64)),
                )),
                false => Ok(text),
            }
        });
    Ok(Notes { description: description?, public: public?, private: private?, ..Notes::default() })
}
