//! The part of a Panzer map that is drawn.

use glam::DVec2;

use crate::hex::{Bounds, ROOT_3};
use crate::map::drawing::Drawing;
use crate::map::sheet::printed_map::finest_for;
use crate::panzer::{Contours, Map};

/// Trees and stamps are drawn in up to so many hexes, and in a preview in up to the second.
const MOST_ORNAMENTED: [i32; 2] = [40_000, 4000];

/// A part of a map, at its place and size on the paper.
#[derive(Clone, Copy)]
pub(crate) struct MapPart<'a> {
    pub map: &'a Map,
    /// In the map's own unit.
    pub area: [DVec2; 2],
    /// Where its origin is, and the length of its unit.
    pub origin: DVec2,
    pub scale: f64,
    pub contours: Contours,
    pub is_preview: bool,
}

impl MapPart<'_> {
    pub fn blank_drawing(self) -> Drawing {
        Drawing::new(finest_for(self.hex_mm()))
    }

    pub(super) fn hex_mm(self) -> f64 {
        ROOT_3 * self.scale
    }

    pub(super) fn hex_count(self) -> i32 {
        self.hexes(0).size().iter().product()
    }

    pub(super) fn has_ornaments(self) -> bool {
        self.hex_count() <= MOST_ORNAMENTED[usize::from(self.is_preview)]
    }

    pub(super) fn placed(self, place: DVec2) -> DVec2 {
        self.origin + place * self.scale
    }

    /// The hexes that are this near to it, and as far beyond the map's edge.
    pub(super) fn hexes(self, margin: i32) -> Bounds {
        let reach = ROOT_3 * f64::from(margin);
        self.map.bounds().within(
            self.map.stagger(),
            [self.area[0] - reach, self.area[1] + reach],
            margin,
        )
    }
}
