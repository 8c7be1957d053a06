//! The numbers that are printed in hexes.

use std::fmt;
use std::str::FromStr;

use super::Hex;
use crate::ValueError;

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

    pub fn refuse(text: &str) -> ValueError {
        let remedy =
            "use the column and then the row, as in 1006, -01-01 or 100.100, up to 9999 each";
        ValueError::new("hex id", text, remedy)
    }
}

impl FromStr for HexId {
    type Err = ValueError;

    fn from_str(text: &str) -> Result<Self, ValueError> {
        match Self::take(text.trim()) {
            Some((id, "")) => Ok(id),
            _ => Err(Self::refuse(text)),
        }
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
