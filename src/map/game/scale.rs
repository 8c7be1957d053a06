//! The size of a game map's hexes, and the widths of line that follow from it.

/// Line widths are given for hexes of this size. They grow more slowly than the hexes do.
const USUAL_HEX_MM: f64 = 10.0;

/// The size of a map's hexes.
#[derive(Clone, Copy)]
pub(crate) struct HexScale {
    /// The distance between centres, in the unit of the map's projection.
    pub size: f64,
    /// The distance between centres on paper.
    pub mm: f64,
}

impl HexScale {
    /// The width, in the map's unit, of a line that is `usual_mm` wide among hexes of the usual size.
    pub fn width(self, usual_mm: f64) -> f64 {
        usual_mm * (self.mm / USUAL_HEX_MM).powf(0.7) * self.size / self.mm
    }

    /// The number of segments in the curve of a hexside. Tree crowns need a multiple of 12.
    pub(super) fn segments(self) -> u32 {
        match self.mm {
            ..4.0 => 4,
            ..7.5 => 12,
            ..24.0 => 24,
            _ => 48,
        }
    }
}
