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
    pub fn grown(self) -> Self {
        let n = self.level.side();
        Self {
            low: self.low.map(|v| (v - 1).max(0)),
            high: self.high.map(|v| (v + 1).min(n)),
            ..self
        }
    }

    /// The sites one level up that this window's are made from.
    pub fn coarser(self) -> Self {
        Self {
            level: Level::clamped(self.level.get() - 1),
            low: self.low.map(|v| v / 2),
            high: self.high.map(|v| (v + 1) / 2),
            ..self
        }
    }

    #[inline]
    pub fn holds(self, Site { diamond, x, y }: Site) -> bool {
        diamond == self.diamond
            && (self.low[0]..=self.high[0]).contains(&x)
            && (self.low[1]..=self.high[1]).contains(&y)
    }

    fn extent(self, axis: usize) -> usize {
        (self.high[axis] - self.low[axis] + 1) as usize
    }

    pub fn site_count(self) -> usize {
        self.extent(0) * self.extent(1)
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
        let mut values = Vec::with_capacity(window.site_count());
        for y in window.low[1]..window.high[1] + 1 {
            values.extend(
                (window.low[0]..window.high[0] + 1)
                    .map(|x| value(Site { diamond: window.diamond, x, y })),
            );
        }
        Self { window, values }
    }

    pub fn from_rows(window: Window, values: Vec<T>) -> Self {
        debug_assert_eq!(values.len(), window.site_count());
        Self { window, values }
    }

    pub fn map<U>(&self, convert: impl FnMut(&T) -> U) -> Patch<U> {
        Patch { window: self.window, values: self.values.iter().map(convert).collect() }
    }

    #[inline]
    fn index(&self, x: i32, y: i32) -> usize {
        (y - self.window.low[1]) as usize * self.window.extent(0)
            + (x - self.window.low[0]) as usize
    }

    #[inline]
    pub fn at(&self, x: i32, y: i32) -> &T {
        &self.values[self.index(x, y)]
    }

    /// The value at a site, if the window holds it.
    #[inline]
    pub fn get(&self, site: Site) -> Option<&T> {
        self.window.holds(site).then(|| self.at(site.x, site.y))
    }
}

impl Patch<DVec3> {
    /// The centres of a window's cells.
    pub fn centres(window: Window) -> Self {
        if window.level == Level::MIN {
            let vertices = diamond_vertices(window.diamond);
            return Self::from_fn(window, |site| vertices[(site.x + 2 * site.y) as usize]);
        }
        let coarse = Self::centres(window.coarser());
        Self::from_fn(window, |Site { x, y, .. }| {
            let first = *coarse.at(x / 2, y / 2);
            if (x | y) & 1 == 0 {
                first
            } else {
                midpoint(first, *coarse.at((x + 1) / 2, (y + 1) / 2))
            }
        })
    }
}
