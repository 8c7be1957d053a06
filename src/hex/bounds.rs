//! A rectangle of numbered hexes.

use glam::DVec2;

use super::layout::ROOT_3;
use super::{Hex, HexId, Stagger};
use crate::ValueError;

/// An inclusive rectangle of hex ids.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct HexBounds {
    pub first: HexId,
    pub last: HexId,
}

impl HexBounds {
    /// The maximum number of columns or rows in a map.
    pub const MAX_SIDE_HEXES: i32 = 999;

    /// A rectangle whose first hex is `0101`.
    pub fn of_size(columns: i32, rows: i32) -> Self {
        Self { first: HexId { column: 1, row: 1 }, last: HexId { column: columns, row: rows } }
    }

    /// The number of columns and rows.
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
        let in_range = |id: HexId| id.column.abs().max(id.row.abs()) <= HexId::MAX_NUMBER;
        let size_fits = columns.min(rows) >= 1 && columns.max(rows) <= Self::MAX_SIDE_HEXES;
        if in_range(self.first) && in_range(self.last) && size_fits {
            return Ok(self);
        }
        let remedy = "a map holds up to 999 × 999 hexes";
        Err(ValueError::new("map size", format!("{columns} × {rows}"), remedy))
    }

    /// An id's column and row relative to `first`, or `None` if it is outside the rectangle.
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

    fn between(a: HexId, b: HexId) -> Self {
        Self { first: a, last: a }.including(b)
    }

    /// The rectangle in the sheet's columns and rows, which differ from the ids on a turned map.
    pub fn on_sheet(self, stagger: Stagger) -> Self {
        Self::between(stagger.to_sheet(self.first), stagger.to_sheet(self.last))
    }

    /// The hex in the sheet's first column and row, and the number of the sheet's columns and rows.
    pub fn top_left(self, stagger: Stagger) -> (Hex, [i32; 2]) {
        let on_sheet = self.on_sheet(stagger);
        (stagger.hex(stagger.to_id(on_sheet.first)), on_sheet.size())
    }

    /// The minimum and maximum corner of the hexes' bounding box on the sheet, in hex radii.
    pub fn extent(self, stagger: Stagger) -> [DVec2; 2] {
        let raised = if stagger.lowers_even() { 0.5 } else { 0.0 };
        let place = |id: HexId, rows: f64| {
            DVec2::new(1.5 * f64::from(id.column), ROOT_3 * (f64::from(id.row) + rows - raised))
        };
        let Self { first, last } = self.on_sheet(stagger);
        [place(first, -0.5) - DVec2::X, place(last, 1.0) + DVec2::X]
    }

    /// The part of this rectangle, grown by `margin` hexes, whose hexes may touch an area of the sheet.
    pub fn within(self, stagger: Stagger, [low, high]: [DVec2; 2], margin: i32) -> Self {
        let id = |place: DVec2, outward: i32| HexId {
            column: (place.x / 1.5).round().clamp(-1e6, 1e6) as i32 + outward,
            row: (place.y / ROOT_3).round().clamp(-1e6, 1e6) as i32 + outward,
        };
        let Self { first: low, last: high } =
            Self::between(stagger.to_id(id(low, -1)), stagger.to_id(id(high, 1)));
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
