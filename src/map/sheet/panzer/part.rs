//! The part of a Panzer map that is drawn.

use glam::DVec2;

use crate::hex::{HexBounds, ROOT_3};
use crate::map::drawing::Drawing;
use crate::map::sheet::printed_map::finest_for;
use crate::panzer::{Contours, PanzerMap};

/// A part of more hexes than this is drawn without trees and terrain symbols.
const MAX_ORNAMENTED_HEXES: i32 = 40_000;
const MAX_PREVIEW_ORNAMENTED_HEXES: i32 = 4000;

/// A part of a map, at its place and size on the paper.
#[derive(Clone, Copy)]
pub(crate) struct MapPart<'a> {
    pub map: &'a PanzerMap,
    /// The part's corners, in hex radii.
    pub area: [DVec2; 2],
    /// The position of the map's origin on paper.
    pub origin: DVec2,
    /// The length of a hex's radius on paper.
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
        self.hex_count()
            <= if self.is_preview { MAX_PREVIEW_ORNAMENTED_HEXES } else { MAX_ORNAMENTED_HEXES }
    }

    pub(super) fn placed(self, place: DVec2) -> DVec2 {
        self.origin + place * self.scale
    }

    /// The hexes within `margin` hexes of the part, including any that lie beyond the map's edge.
    pub(super) fn hexes(self, margin: i32) -> HexBounds {
        let reach = ROOT_3 * f64::from(margin);
        let area = [self.area[0] - reach, self.area[1] + reach];
        self.map.bounds().within(self.map.stagger(), area, margin)
    }
}
