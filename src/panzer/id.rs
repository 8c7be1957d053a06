//! Hex numbers, and where hexes lie on the sheet.
//!
//! Places on the sheet are in hex radii (centre to corner), with x to the right and y down.

use std::fmt;
use std::str::FromStr;

use glam::DVec2;

use crate::ValueError;
use crate::sight::{Hex, Side};

const ROOT_3: f64 = 1.732_050_807_568_877_2;
/// In the order of [`Side::ALL`].
pub(crate) const SIDE_NAMES: [&str; 6] = ["n", "ne", "se", "s", "sw", "nw"];

/// A hex's number: its column and then its row, as in `1006`, `-01-01` or `100.100`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct HexId {
    pub column: i32,
    pub row: i32,
}

impl HexId {
    /// The largest column or row, either side of zero.
    pub const LARGEST: i32 = 9999;

    /// Reads one id from the start of `text`, and returns the rest.
    pub(super) fn take(text: &str) -> Option<(Self, &str)> {
        fn number(text: &str, digits: Option<usize>) -> Option<(i32, &str)> {
            let sign = usize::from(text.starts_with('-'));
            let found = text[sign..].bytes().take_while(u8::is_ascii_digit).count();
            let (number, rest) = text.split_at(
                sign + digits.map_or(Some(found), |digits| (digits <= found).then_some(digits))?,
            );
            Some((
                number
                    .parse()
                    .ok()
                    .filter(|number| (-HexId::LARGEST..=HexId::LARGEST).contains(number))?,
                rest,
            ))
        }
        let dotted = number(text, None)
            .and_then(|(column, rest)| Some((column, number(rest.strip_prefix('.')?, None)?)));
        let (column, (row, rest)) = dotted.or_else(|| {
            number(text, Some(2)).and_then(|(column, rest)| Some((column, number(rest, Some(2))?)))
        })?;
        Some((Self { column, row }, rest))
    }

    pub(super) fn refuse(text: &str) -> ValueError {
        ValueError::new(
            "hex id",
            text,
            "use the column and then the row, as in 1006, -01-01 or 100.100, up to 9999 each",
        )
    }
}

impl FromStr for HexId {
    type Err = ValueError;

    fn from_str(text: &str) -> Result<Self, ValueError> {
        Self::take(text.trim())
            .filter(|(_, rest)| rest.is_empty())
            .map(|(id, _)| id)
            .ok_or_else(|| Self::refuse(text))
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

/// Which columns sit half a hex lower.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Stagger {
    #[default]
    EvenLower,
    OddLower,
}

impl Stagger {
    #[inline]
    fn rows_dropped(self, column: i32) -> i32 {
        (column + i32::from(self == Self::EvenLower)) >> 1
    }

    #[inline]
    pub fn hex(self, id: HexId) -> Hex {
        Hex { q: id.column, r: id.row - self.rows_dropped(id.column) }
    }

    #[inline]
    pub fn id(self, hex: Hex) -> HexId {
        HexId { column: hex.q, row: hex.r + self.rows_dropped(hex.q) }
    }
}

/// A rectangle of ids, with both corners in it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Bounds {
    pub first: HexId,
    pub last: HexId,
}

impl Bounds {
    /// The most columns, and the most rows, of a map.
    pub const LONGEST: i32 = 999;

    /// From `0101`.
    pub fn of_size(columns: i32, rows: i32) -> Self {
        Self { first: HexId { column: 1, row: 1 }, last: HexId { column: columns, row: rows } }
    }

    /// The columns and the rows.
    pub fn size(self) -> [i32; 2] {
        [self.last.column - self.first.column + 1, self.last.row - self.first.row + 1]
    }

    pub fn including(self, id: HexId) -> Self {
        let both = |a: HexId, pick: fn(i32, i32) -> i32| HexId {
            column: pick(a.column, id.column),
            row: pick(a.row, id.row),
        };
        Self { first: both(self.first, i32::min), last: both(self.last, i32::max) }
    }

    pub fn contains(self, id: HexId) -> bool {
        self.including(id) == self
    }

    pub fn checked(self) -> Result<Self, ValueError> {
        let [columns, rows] = self.size();
        let numbered = [self.first, self.last]
            .iter()
            .all(|id| id.column.abs().max(id.row.abs()) <= HexId::LARGEST);
        if numbered && columns.min(rows) >= 1 && columns.max(rows) <= Self::LONGEST {
            return Ok(self);
        }
        Err(ValueError::new(
            "map size",
            format!("{columns} × {rows}"),
            "a map holds up to 999 × 999 hexes",
        ))
    }

    /// The place of an id in a list that goes column by column.
    #[inline]
    pub fn place(self, id: HexId) -> Option<[usize; 2]> {
        let place =
            [id.column - self.first.column, id.row - self.first.row].map(|offset| offset as usize);
        let [columns, rows] = self.size();
        (place[0] < columns as usize && place[1] < rows as usize).then_some(place)
    }

    pub fn ids(self) -> impl Iterator<Item = HexId> {
        (self.first.column..self.last.column + 1).flat_map(move |column| {
            (self.first.row..self.last.row + 1).map(move |row| HexId { column, row })
        })
    }

    /// The least and the greatest place on the sheet that its hexes can cover.
    pub fn extent(self, stagger: Stagger) -> [DVec2; 2] {
        let raised = if stagger == Stagger::EvenLower { 0.5 } else { 0.0 };
        let place = |id: HexId, rows: f64| {
            DVec2::new(1.5 * f64::from(id.column), ROOT_3 * (f64::from(id.row) + rows - raised))
        };
        [place(self.first, -0.5) - DVec2::X, place(self.last, 1.0) + DVec2::X]
    }

    /// The part of this rectangle, grown by `margin` hexes, whose hexes may touch an area of the sheet.
    pub fn within(self, [low, high]: [DVec2; 2], margin: i32) -> Self {
        let id = |place: DVec2, out: i32| HexId {
            column: (place.x / 1.5).round().clamp(-1e6, 1e6) as i32 + out,
            row: (place.y / ROOT_3).round().clamp(-1e6, 1e6) as i32 + out,
        };
        let (low, high) = (id(low, -1), id(high, 1));
        Self {
            first: HexId {
                column: low.column.max(self.first.column - margin),
                row: low.row.max(self.first.row - margin),
            },
            last: HexId {
                column: high.column.min(self.last.column + margin),
                row: high.row.min(self.last.row + margin),
            },
        }
    }
}

pub(crate) fn centre(hex: Hex) -> DVec2 {
    DVec2::new(1.5 * f64::from(hex.q), ROOT_3 * (f64::from(hex.r) + f64::from(hex.q) / 2.0))
}

/// The corner at the clockwise end of a side.
pub(crate) fn corner(hex: Hex, side: Side) -> DVec2 {
    centre(hex) + centre(side.step().plus(side.turned(1).step(), 1)) / 3.0
}

pub(crate) fn side_middle(hex: Hex, side: Side) -> DVec2 {
    centre(hex) + centre(side.step()) / 2.0
}

/// The hex under a place on the sheet.
pub(crate) fn hex_at(place: DVec2) -> Hex {
    let place = place.clamp(DVec2::splat(-1e5), DVec2::splat(1e5));
    let in_column = |q: i32| Hex { q, r: (place.y / ROOT_3 - f64::from(q) / 2.0).round() as i32 };
    let [left, right] = [0, 1].map(|step| in_column((place.x / 1.5).floor() as i32 + step));
    if centre(left).distance_squared(place) <= centre(right).distance_squared(place) {
        left
    } else {
        right
    }
}
