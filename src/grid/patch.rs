//! Rectangles of a diamond, filled level by level.

use glam::DVec3;

use super::icosahedron::diamond_vertices;
use super::{CellId, Level, Site, midpoint};

/// A rectangle of sites in one diamond. It may include the diamond's far border.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Window {
    pub level: Level,
    pub diamond: u8,
    /// The least x and y.
    pub low: [i32; 2],
    /// The greatest x and y.
    pub high: [i32; 2],
}

impl Window {
    pub fn of_cell(cell: CellId) -> Self {
        let Site { diamond, x, y } = cell.site();
        Self { level: cell.level(), diamond, low: [x, y], high: [x, y] }
    }

    /// This window and the sites around it, as far as the diamond reaches.
    #[cfg(feature = "viewer")]
    pub fn grown(self) -> Self {
        let n = self.level.side();
        Self {
            low: self.low.map(|v| (v - 1).max(0)),
            high: self.high.map(|v| (v + 1).min(n)),
            ..self
        }
    }

    /// The sites one level up that this window's are made from.
    fn coarser(self) -> Self {
        Self {
            level: Level::clamped(self.level.get() - 1),
            low: self.low.map(|v| v / 2),
            high: self.high.map(|v| (v + 1) / 2),
            ..self
        }
    }

    fn extent(self, axis: usize) -> usize {
        (self.high[axis] - self.low[axis] + 1) as usize
    }

    /// The sites, row by row.
    pub fn sites(self) -> impl Iterator<Item = Site> {
        let Self { diamond, low, high, .. } = self;
        (low[1]..high[1] + 1)
            .flat_map(move |y| (low[0]..high[0] + 1).map(move |x| Site { diamond, x, y }))
    }
}

/// A value for each site of a window.
pub(crate) struct Patch<T> {
    window: Window,
    values: Vec<T>,
}

impl<T: Copy> Patch<T> {
    pub fn from_fn(window: Window, mut value: impl FnMut(Site) -> T) -> Self {
        let mut values = Vec::with_capacity(window.extent(0) * window.extent(1));
        window.sites().for_each(|site| values.push(value(site)));
        Self { window, values }
    }

    /// Takes the values of level `from` from `known`, and makes each finer level's new sites by
    /// calling `split` with that level and the two ends of the edge.
    pub fn refined(
        window: Window,
        from: Level,
        known: &impl Fn(Site) -> T,
        split: &impl Fn(Level, &T, &T) -> T,
    ) -> Self {
        if window.level <= from {
            return Self::from_fn(window, known);
        }
        let coarse = Self::refined(window.coarser(), from, known, split);
        Self::from_fn(window, |Site { x, y, .. }| {
            let first = coarse.at(x / 2, y / 2);
            if (x | y) & 1 == 0 {
                *first
            } else {
                split(window.level, first, coarse.at((x + 1) / 2, (y + 1) / 2))
            }
        })
    }

    pub fn map<U>(&self, convert: impl FnMut(&T) -> U) -> Patch<U> {
        Patch { window: self.window, values: self.values.iter().map(convert).collect() }
    }

    #[inline]
    pub fn at(&self, x: i32, y: i32) -> &T {
        let Window { low, .. } = self.window;
        &self.values[(y - low[1]) as usize * self.window.extent(0) + (x - low[0]) as usize]
    }

    /// The value at a site, if the window holds it.
    #[cfg(feature = "viewer")]
    #[inline]
    pub fn get(&self, Site { diamond, x, y }: Site) -> Option<&T> {
        let Window { low, high, .. } = self.window;
        let inside = (low[0]..=high[0]).contains(&x) && (low[1]..=high[1]).contains(&y);
        (inside && diamond == self.window.diamond).then(|| self.at(x, y))
    }
}

impl Patch<DVec3> {
    /// The centres of a window's cells.
    pub fn centres(window: Window) -> Self {
        let vertices = diamond_vertices(window.diamond);
        let known = |site: Site| vertices[(site.x + 2 * site.y) as usize];
        Self::refined(window, Level::MIN, &known, &|_, &a, &b| midpoint(a, b))
    }
}
