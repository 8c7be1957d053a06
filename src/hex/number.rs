//! The numbers that are printed in hexes.

use std::fmt;
use std::str::FromStr;

use super::Hex;
use crate::ValueError;
use crate::value::choices;

/// A hex's number: its column and then its row, as in `1006`, `-01-01` or `100.100`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct HexId {
    pub column: i32,
    pub row: i32,
}

impl HexId {
    /// The largest absolute value of a column or row.
    pub const MAX_NUMBER: i32 = 9999;

    /// Reads one id from the start of `text`, and returns the rest.
    pub fn take(text: &str) -> Option<(Self, &str)> {
        fn number(text: &str, digits: Option<usize>) -> Option<(i32, &str)> {
            let sign = usize::from(text.starts_with('-'));
            let found = text[sign..].bytes().take_while(u8::is_ascii_digit).count();
            let count = digits.unwrap_or(found);
            if count > found {
                return None;
            }
            let (number, rest) = text.split_at(sign + count);
            let number = number.parse().ok()?;
            (-HexId::MAX_NUMBER..=HexId::MAX_NUMBER).contains(&number).then_some((number, rest))
        }
        let dotted = number(text, None)
            .and_then(|(column, rest)| Some((column, number(rest.strip_prefix('.')?, None)?)));
        let (column, (row, rest)) = dotted.or_else(|| {
            number(text, Some(2)).and_then(|(column, rest)| Some((column, number(rest, Some(2))?)))
        })?;
        Some((Self { column, row }, rest))
    }
}

impl FromStr for HexId {
    type Err = ValueError;

    fn from_str(text: &str) -> Result<Self, ValueError> {
        IdStyle::Numbered.parse(text)
    }
}

impl fmt::Display for HexId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let sign = |number: i32| if number < 0 { "-" } else { "" };
        let (column, row) = (self.column.abs(), self.row.abs());
        let dot = if column.max(row) > 99 { "." } else { "" };
        write!(f, "{}{column:02}{dot}{}{row:02}", sign(self.column), sign(self.row))
    }
}

choices! {
    /// How a map writes its hexes' ids.
    #[derive(Clone, Copy, Debug, PartialEq, Eq)]
    pub(crate) enum IdStyle {
        /// The column and then the row, as in 0302
        Numbered = "numbered",
        /// Columns A to Z, AA, BB to ZZ, and so on, and then the row, as in C2 or EE10
        Lettered = "lettered",
    }
}

impl IdStyle {
    /// The most times that a column's letter is repeated. Columns beyond `ZZZZ` keep their numbers.
    const MAX_LETTERS: usize = 4;

    /// A hex's id in this style. A hex that letters cannot name, such as one in column 0, keeps its number.
    pub fn text(self, id: HexId) -> String {
        let has_letters = (1..=26 * Self::MAX_LETTERS as i32).contains(&id.column) && id.row >= 0;
        if self == Self::Numbered || !has_letters {
            return id.to_string();
        }
        let letter = char::from(b'A' + ((id.column - 1) % 26) as u8);
        format!("{}{}", letter.to_string().repeat((id.column as usize).div_ceil(26)), id.row)
    }

    /// Reads one id from the start of `text`, and returns the rest. A number is an id in every style.
    pub fn take(self, text: &str) -> Option<(HexId, &str)> {
        let first = text.chars().next().filter(char::is_ascii_alphabetic);
        let Some(letter) = first.filter(|_| self == Self::Lettered) else {
            return HexId::take(text);
        };
        let digits = text.trim_start_matches(|other: char| other.eq_ignore_ascii_case(&letter));
        let rest = digits.trim_start_matches(|digit: char| digit.is_ascii_digit());
        let (repeats, row) = (text.len() - digits.len(), digits.strip_suffix(rest)?.parse().ok()?);
        (repeats <= Self::MAX_LETTERS && row <= HexId::MAX_NUMBER).then(|| {
            let in_alphabet = letter.to_ascii_uppercase() as i32 - 'A' as i32;
            (HexId { column: 26 * (repeats as i32 - 1) + in_alphabet + 1, row }, rest)
        })
    }

    pub fn parse(self, text: &str) -> Result<HexId, ValueError> {
        match self.take(text.trim()) {
            Some((id, "")) => Ok(id),
            _ => Err(self.refuse(text)),
        }
    }

    pub fn refuse(self, text: &str) -> ValueError {
        let remedy = match self {
            Self::Numbered => {
                "use the column and then the row, as in 1006, -01-01 or 100.100, up to 9999 each"
            }
            Self::Lettered => {
                "use the column's letter and then the row, as in C2; after Z come AA, BB and so on, up to ZZZZ"
            }
        };
        ValueError::new("hex id", text, remedy)
    }
}

/// The offset-coordinate layout: which columns sit half a hex lower. A map of pointy-topped hexes staggers its
/// rows instead, and is turned to lie on the sheet with its top at the left.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Stagger {
    #[default]
    EvenLower,
    OddLower,
    EvenRowsLeft,
    OddRowsLeft,
}

impl Stagger {
    #[inline]
    pub fn is_turned(self) -> bool {
        matches!(self, Self::EvenRowsLeft | Self::OddRowsLeft)
    }

    /// Whether the sheet's even columns are its lower ones.
    #[inline]
    pub(super) fn lowers_even(self) -> bool {
        matches!(self, Self::EvenLower | Self::EvenRowsLeft)
    }

    /// Whether a hex is in one of the sheet's lower columns.
    pub fn is_lower(self, hex: Hex) -> bool {
        (hex.q & 1 == 0) == self.lowers_even()
    }

    /// Converts an id to the sheet's column and row.
    #[inline]
    pub(super) fn to_sheet(self, id: HexId) -> HexId {
        if self.is_turned() { HexId { column: id.row, row: -id.column } } else { id }
    }

    /// Converts the sheet's column and row to an id.
    #[inline]
    pub(super) fn to_id(self, place: HexId) -> HexId {
        if self.is_turned() { HexId { column: -place.row, row: place.column } } else { place }
    }

    /// A hex's row minus its axial `r` in this column. It grows by one for every two columns.
    #[inline]
    fn row_offset(self, column: i32) -> i32 {
        (column + i32::from(self.lowers_even())) >> 1
    }

    #[inline]
    pub fn hex(self, id: HexId) -> Hex {
        let HexId { column, row } = self.to_sheet(id);
        Hex { q: column, r: row - self.row_offset(column) }
    }

    #[inline]
    pub fn id(self, hex: Hex) -> HexId {
        self.to_id(HexId { column: hex.q, row: hex.r + self.row_offset(hex.q) })
    }
}
