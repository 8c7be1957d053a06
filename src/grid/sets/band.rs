//! Runs of consecutive cells, for work that goes through a whole level in order.

use std::ops::Range;

use glam::DVec3;
use rayon::prelude::*;

use crate::grid::geometry::circumcentre;
use crate::grid::{CellId, LatticeRect, Level, Patch};

/// Whole rows of one diamond, or a pole alone. The bands of a level hold each cell once, in order.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Band {
    first: CellId,
    /// The number of rows, or zero for a pole.
    rows: i32,
}

impl Band {
    /// The rows in a full band: few enough that a band of level 10 fits in the CPU cache.
    const MAX_ROWS: i32 = 16;

    pub fn all(level: Level) -> impl Iterator<Item = Self> {
        let diamonds = (0..10).flat_map(move |diamond| Self::of_diamond(level, diamond));
        let [north, south] =
            [CellId::north_pole(level), CellId::south_pole(level)].map(Self::starting_at);
        std::iter::once(north).chain(diamonds).chain([south])
    }

    pub(crate) fn of_diamond(level: Level, diamond: u8) -> impl Iterator<Item = Self> {
        let starts = (0..level.side()).step_by(Self::MAX_ROWS as usize);
        starts.map(move |y| Self::starting_at(CellId::pack(level, diamond, 0, y)))
    }

    /// The band that has this first cell.
    pub(super) fn starting_at(first: CellId) -> Self {
        let rows = if first.is_pole() { 0 } else { first.level().side().min(Self::MAX_ROWS) };
        Self { first, rows }
    }

    /// The dense indices of the band's cells.
    pub fn indices(self) -> Range<u64> {
        let count = (self.rows as u64 * self.first.level().side() as u64).max(1);
        self.first.index()..self.first.index() + count
    }

    pub fn cells(self) -> impl Iterator<Item = CellId> {
        let level = self.first.level();
        self.indices().map(move |index| CellId::from_valid_index(level, index))
    }

    /// The rectangle of the band's lattice positions, including their far border.
    pub fn rect(self) -> LatticeRect {
        let first = LatticeRect::of_cell(self.first);
        match self.rows {
            0 => first,
            rows => LatticeRect { high: [first.level.side(), first.low[1] + rows], ..first },
        }
    }

    /// Pairs each of the band's cells with its value in `patch`, which must cover the band.
    pub fn pick<T: Copy>(self, patch: Patch<T>) -> impl Iterator<Item = (CellId, T)> {
        self.cells().map(move |cell| (cell, *patch.at(cell.lattice_pos().x, cell.lattice_pos().y)))
    }

    pub fn centres(self) -> impl Iterator<Item = DVec3> {
        self.pick(Patch::centres(self.rect())).map(|(_, centre)| centre)
    }

    /// The dense indices of the corners that the band's cells own: two each, and none for a pole.
    pub(super) fn corner_indices(self) -> Range<u64> {
        let Range { start, end } = self.indices();
        if self.rows == 0 { 0..0 } else { 2 * (start - 1)..2 * (end - 1) }
    }

    /// The positions of the corners that the band's cells own.
    pub fn corners(self) -> Vec<DVec3> {
        let (centres, LatticeRect { low, high, .. }) = (Patch::centres(self.rect()), self.rect());
        let mut corners = Vec::with_capacity(2 * self.indices().count());
        for y in low[1]..high[1] {
            for x in low[0]..high[0] {
                let at = |dx: i32, dy: i32| *centres.at(x + dx, y + dy);
                corners.push(circumcentre(at(0, 0), at(1, 0), at(1, 1)));
                corners.push(circumcentre(at(0, 0), at(1, 1), at(0, 1)));
            }
        }
        corners
    }
}

/// The centres of a whole level, by dense index.
pub(crate) fn all_centres(level: Level) -> Vec<DVec3> {
    let bands: Vec<Band> = Band::all(level).collect();
    bands.par_iter().flat_map_iter(|band| band.centres()).collect()
}
