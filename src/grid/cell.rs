//! The cell id, and its conversions to bits, a dense index and a lattice position.

use super::{LatticePos, Level};
use crate::ValueError;

const Y_SHIFT: u32 = 16;
const PART_SHIFT: u32 = 32;
const LEVEL_SHIFT: u32 = 36;
const NORTH_PART: u64 = 0;
const SOUTH_PART: u64 = 11;

/// One cell of one level.
///
/// ```text
///  63        41 40   36 35  32 31       16 15        0
/// ┌────────────┬───────┬──────┬───────────┬───────────┐
/// │    zero    │ level │ part │     y     │     x     │
/// └────────────┴───────┴──────┴───────────┴───────────┘
/// ```
///
/// The part is 0 for the north pole, 1 to 10 for the diamonds A to J, and 11 for the south pole.
/// `x` and `y` are below 2^level, and zero at a pole. An id fits a double without loss.
/// As text it reads `L7-C-12-34` (level, diamond, x, y), `L7-N` or `L7-S`.
///
/// ```
/// use hexorb::grid::CellId;
///
/// let cell: CellId = "L7-C-12-34".parse()?;
/// assert_eq!(CellId::from_bits(cell.to_bits())?, cell);
/// assert_eq!(CellId::from_index(cell.level(), cell.index())?, cell);
/// # Ok::<(), hexorb::ValueError>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct CellId(u64);

impl CellId {
    #[inline]
    pub(super) fn pack(level: Level, diamond: u8, x: i32, y: i32) -> Self {
        let part = u64::from(diamond) + 1;
        Self(Self::north_pole(level).0 | part << PART_SHIFT | (y as u64) << Y_SHIFT | x as u64)
    }

    #[inline]
    pub(super) fn north_pole(level: Level) -> Self {
        Self(u64::from(level.get()) << LEVEL_SHIFT)
    }

    pub(super) fn south_pole(level: Level) -> Self {
        Self(Self::north_pole(level).0 | SOUTH_PART << PART_SHIFT)
    }

    /// Converts the result of [`to_bits`](Self::to_bits) back to a cell.
    ///
    /// # Errors
    /// If the bits are not a valid cell id.
    pub fn from_bits(bits: u64) -> Result<Self, ValueError> {
        let cell = Self(bits);
        let side = if cell.is_pole() { 1 } else { cell.level().side() };
        let valid = bits >> LEVEL_SHIFT <= u64::from(Level::MAX.get())
            && cell.part() <= SOUTH_PART
            && cell.x().max(cell.y()) < side;
        valid.then_some(cell).ok_or_else(|| {
            ValueError::new("cell id", bits, "use the bits that CellId::to_bits gave")
        })
    }

    /// The id as an integer, in the bit layout shown for [`CellId`].
    pub const fn to_bits(self) -> u64 {
        self.0
    }

    /// The cell with this [`index`](Self::index).
    ///
    /// # Errors
    /// If the index is not below the level's cell count.
    pub fn from_index(level: Level, index: u64) -> Result<Self, ValueError> {
        let count = level.cell_count();
        if index < count {
            Ok(Self::from_valid_index(level, index))
        } else {
            Err(ValueError::new("cell index", index, format!("level {level} has {count} cells")))
        }
    }

    #[inline]
    pub(crate) fn from_valid_index(level: Level, index: u64) -> Self {
        let Some(rest) = index.checked_sub(1) else { return Self::north_pole(level) };
        // The last index decodes as the first cell of an eleventh diamond, which is the south pole's id.
        let (bits, mask) = (level.get(), level.side() as u64 - 1);
        Self::pack(
            level,
            (rest >> (2 * bits)) as u8,
            (rest & mask) as i32,
            (rest >> bits & mask) as i32,
        )
    }

    /// The cell's dense index within its level: the north pole is 0, the diamonds follow row by row, and the
    /// south pole is last.
    #[inline]
    pub fn index(self) -> u64 {
        let Some(diamond) = self.part().checked_sub(1) else { return 0 };
        let bits = self.level().get();
        1 + (diamond << (2 * bits) | (self.y() as u64) << bits | self.x() as u64)
    }

    /// The cell's level.
    #[inline]
    pub fn level(self) -> Level {
        Level::clamped((self.0 >> LEVEL_SHIFT) as u8)
    }

    /// Whether this is one of the level's twelve pentagons.
    #[inline]
    pub fn is_pentagon(self) -> bool {
        self.0 as u32 == 0
    }

    #[inline]
    pub(super) fn is_pole(self) -> bool {
        matches!(self.part(), NORTH_PART | SOUTH_PART)
    }

    /// The cell's position in the diamond that owns it. The poles are placed in the first and the last diamond.
    #[inline]
    pub(crate) fn lattice_pos(self) -> LatticePos {
        let n = self.level().side();
        match self.part() {
            NORTH_PART => LatticePos { diamond: 0, x: 0, y: n },
            SOUTH_PART => LatticePos { diamond: 9, x: n, y: 0 },
            part => LatticePos { diamond: part as u8 - 1, x: self.x(), y: self.y() },
        }
    }

    /// The cell at an offset from this one. The caller must ensure that the offset stays inside the diamond.
    #[inline]
    pub(super) fn inner_step(self, (dx, dy): (i32, i32)) -> Self {
        Self(self.0.wrapping_add_signed(i64::from(dx) + (i64::from(dy) << Y_SHIFT)))
    }

    #[inline]
    fn part(self) -> u64 {
        self.0 >> PART_SHIFT & 0xf
    }

    #[inline]
    pub(super) fn x(self) -> i32 {
        i32::from(self.0 as u16)
    }

    #[inline]
    pub(super) fn y(self) -> i32 {
        i32::from((self.0 >> Y_SHIFT) as u16)
    }
}

impl LatticePos {
    /// The cell at this position. Both coordinates must be within `-1..=level.side()`.
    #[inline]
    pub fn cell(self, level: Level) -> CellId {
        let n = level.side();
        let Self { diamond, x, y } = self.unfolded(n);
        if x < n && y < n {
            return CellId::pack(level, diamond, x, y);
        }
        let next = (diamond + 1) % 5;
        match diamond < 5 {
            true if y == n && x == 0 => CellId::north_pole(level),
            true if y == n => CellId::pack(level, next, 0, n - x),
            true => CellId::pack(level, diamond + 5, 0, y),
            false if x == n && y == 0 => CellId::south_pole(level),
            false if x == n => CellId::pack(level, next + 5, n - y, 0),
            false => CellId::pack(level, next, x, 0),
        }
    }
}

impl Level {
    /// Every cell of the level, sorted by id, which is also the order of [`CellId::index`].
    pub fn cells(self) -> impl Iterator<Item = CellId> {
        (0..self.cell_count()).map(move |index| CellId::from_valid_index(self, index))
    }

    /// The level's twelve pentagons, sorted by id.
    pub fn pentagons(self) -> impl Iterator<Item = CellId> {
        Self::MIN.cells().map(move |cell| cell.at_level(self))
    }
}
