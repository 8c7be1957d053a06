//! Rectangles of a diamond's lattice, and arrays of values over them.

use glam::DVec3;

use super::icosahedron::diamond_vertices;
use super::{CellId, LatticePos, Level, midpoint};

/// A rectangle of positions in one diamond. It may include the diamond's far border.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct LatticeRect {
    pub level: Level,
    pub diamond: u8,
    /// The minimum x and y.
    pub low: [i32; 2],
    /// The maximum x and y, inclusive.
    pub high: [i32; 2],
}

impl LatticeRect {
    pub fn of_cell(cell: CellId) -> Self {
        let LatticePos { diamond, x, y } = cell.lattice_pos();
        Self { level: cell.level(), diamond, low: [x, y], high: [x, y] }
    }

    /// The aligned square that contains a position, including its far border. `side` must be a power of two
    /// that fits in the diamond.
    #[inline]
    pub fn block_at(level: Level, pos: LatticePos, side: i32) -> Self {
        let low = [pos.x, pos.y].map(|v| v.min(level.side() - 1) & -side);
        Self { level, diamond: pos.diamond, low, high: low.map(|v| v + side) }
    }

    /// This rectangle grown by one position on each side, clipped to the diamond.
    pub fn grown(self) -> Self {
        let n = self.level.side();
        Self {
            low: self.low.map(|v| (v - 1).max(0)),
            high: self.high.map(|v| (v + 1).min(n)),
            ..self
        }
    }

    /// The rectangle on the next coarser level from which this one is subdivided.
    pub fn coarser(self) -> Self {
        Self {
            level: Level::clamped(self.level.get() - 1),
            low: self.low.map(|v| v / 2),
            high: self.high.map(|v| (v + 1) / 2),
            ..self
        }
    }

    #[inline]
    pub fn holds(self, LatticePos { diamond, x, y }: LatticePos) -> bool {
        diamond == self.diamond
            && (self.low[0]..=self.high[0]).contains(&x)
            && (self.low[1]..=self.high[1]).contains(&y)
    }

    /// The smallest rectangle that contains this one and another of the same diamond.
    pub fn including(self, other: Self) -> Self {
        Self {
            low: [0, 1].map(|k| self.low[k].min(other.low[k])),
            high: [0, 1].map(|k| self.high[k].max(other.high[k])),
            ..self
        }
    }

    fn extent(self, axis: usize) -> usize {
        (self.high[axis] - self.low[axis] + 1) as usize
    }

    pub fn len(self) -> usize {
        self.extent(0) * self.extent(1)
    }

    /// The positions, row by row.
    pub fn positions(self) -> impl Iterator<Item = LatticePos> {
        let Self { diamond, low, high, .. } = self;
        (low[1]..high[1] + 1)
            .flat_map(move |y| (low[0]..high[0] + 1).map(move |x| LatticePos { diamond, x, y }))
    }

    /// The positions that lie on a border of the diamond, each once.
    pub fn on_seams(self) -> impl Iterator<Item = LatticePos> {
        let Self { level, diamond, low, high } = self;
        let row = move |y: i32| {
            // Inside the diamond, only the two ends of a row can lie on a border.
            let step =
                if y == 0 || y == level.side() { 1 } else { (high[0] - low[0]).max(1) as usize };
            (low[0]..high[0] + 1).step_by(step).map(move |x| LatticePos { diamond, x, y })
        };
        (low[1]..high[1] + 1).flat_map(row).filter(move |pos| pos.is_on_seam(level.side()))
    }
}

/// A value for each position of a rectangle.
pub(crate) struct Patch<T> {
    rect: LatticeRect,
    values: Vec<T>,
}

impl<T: Copy> Patch<T> {
    pub fn from_fn(rect: LatticeRect, mut value: impl FnMut(LatticePos) -> T) -> Self {
        let mut values = Vec::with_capacity(rect.len());
        for y in rect.low[1]..rect.high[1] + 1 {
            values.extend(
                (rect.low[0]..rect.high[0] + 1)
                    .map(|x| value(LatticePos { diamond: rect.diamond, x, y })),
            );
        }
        Self { rect, values }
    }

    pub fn from_rows(rect: LatticeRect, values: Vec<T>) -> Self {
        assert_eq!(values.len(), rect.len());
        Self { rect, values }
    }

    pub fn map<U>(&self, convert: impl FnMut(&T) -> U) -> Patch<U> {
        Patch { rect: self.rect, values: self.values.iter().map(convert).collect() }
    }

    #[inline]
    fn index(&self, x: i32, y: i32) -> usize {
        (y - self.rect.low[1]) as usize * self.rect.extent(0) + (x - self.rect.low[0]) as usize
    }

    #[inline]
    pub fn at(&self, x: i32, y: i32) -> &T {
        &self.values[self.index(x, y)]
    }

    pub fn rect(&self) -> LatticeRect {
        self.rect
    }

    pub fn at_mut(&mut self, x: i32, y: i32) -> &mut T {
        let index = self.index(x, y);
        &mut self.values[index]
    }

    /// The values, row by row.
    pub fn values(&self) -> &[T] {
        &self.values
    }

    #[inline]
    pub fn row(&self, y: i32) -> &[T] {
        &self.values[self.index(self.rect.low[0], y)..][..self.rect.extent(0)]
    }

    /// The values of a row, from column `x` on.
    #[inline]
    pub fn row_from(&self, x: i32, y: i32) -> &[T] {
        &self.row(y)[(x - self.rect.low[0]) as usize..]
    }

    /// Copies a rectangle that lies inside this patch.
    pub fn part(&self, rect: LatticeRect) -> Self {
        Self::joined(rect, &[self], 1, |patch| patch)
    }

    /// Copies a rectangle from a grid of patches that covers it, with `across` patches in each row. Where two
    /// patches share a border, the later one wins.
    pub fn joined<B>(
        rect: LatticeRect,
        grid: &[B],
        across: usize,
        patch_of: fn(&B) -> &Self,
    ) -> Self {
        let mut values = Vec::with_capacity(rect.len());
        let mut rows = grid.chunks(across).peekable();
        let mut start_y = rect.low[1];
        while let Some(row) = rows.next() {
            let end_y = rows.peek().map_or(rect.high[1] + 1, |next| patch_of(&next[0]).rect.low[1]);
            for y in std::mem::replace(&mut start_y, end_y)..end_y {
                for (k, patch) in row.iter().map(patch_of).enumerate() {
                    let first_x = patch.rect.low[0].max(rect.low[0]);
                    let end_x =
                        row.get(k + 1).map_or(rect.high[0] + 1, |next| patch_of(next).rect.low[0]);
                    values.extend_from_slice(
                        &patch.values[patch.index(first_x, y)..][..(end_x - first_x) as usize],
                    );
                }
            }
        }
        Self::from_rows(rect, values)
    }

    /// The value at a position, if the rectangle holds it.
    #[inline]
    pub fn get(&self, pos: LatticePos) -> Option<&T> {
        self.rect.holds(pos).then(|| self.at(pos.x, pos.y))
    }
}

impl Patch<DVec3> {
    /// The centres of a rectangle's cells.
    pub fn centres(rect: LatticeRect) -> Self {
        if rect.level == Level::MIN {
            let vertices = diamond_vertices(rect.diamond);
            return Self::from_fn(rect, |pos| vertices[(pos.x + 2 * pos.y) as usize]);
        }
        let coarse = Self::centres(rect.coarser());
        Self::from_fn(rect, |LatticePos { x, y, .. }| {
            let first = *coarse.at(x / 2, y / 2);
            if (x | y) & 1 == 0 {
                first
            } else {
                midpoint(first, *coarse.at((x + 1) / 2, (y + 1) / 2))
            }
        })
    }
}
