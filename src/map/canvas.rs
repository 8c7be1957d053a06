//! The drawing interface shared by the screen and the page. Lengths are in the map's own unit, with y down.

use glam::DVec2;

use super::symbols::place_mark::{MarkPart, PlaceMark};
use super::symbols::symbol::Symbol;
use crate::value::colour::Rgba;

/// A target for flat shapes. Later shapes cover earlier ones.
pub(crate) trait FlatCanvas {
    /// Fills a polygon as a triangle fan from its first corner. Edges are not anti-aliased, so that neighbours
    /// meet without a seam.
    fn fill(&mut self, points: &[DVec2], colour: Rgba);

    fn line(&mut self, points: &[DVec2], width: f64, colour: Rgba);

    fn disc(&mut self, centre: DVec2, radius: f64, colour: Rgba);

    /// Draws a symbol in a square of side `size`, turned clockwise by `turn_rad`.
    fn symbol(&mut self, symbol: Symbol, centre: DVec2, size: f64, turn_rad: f64);

    /// Draws one line of text centred on `centre`, with a halo or a backing in the colour `halo`.
    fn text(&mut self, text: &str, centre: DVec2, size: f64, colour: Rgba, halo: Option<Rgba>);

    /// The smallest length that shows, in the map's unit. On a screen this is one point.
    fn finest(&self) -> f64;

    /// Draws the mark of a place. `scale` is the length of one of the mark's points in the map's unit.
    fn place_mark(&mut self, mark: PlaceMark, centre: DVec2, scale: f64) {
        let placed = |points: [DVec2; 4]| points.map(|point| centre + point * scale);
        for part in mark.parts() {
            match part {
                MarkPart::Disc { radius, ink } => self.disc(centre, radius * scale, ink),
                MarkPart::Line { points, width, ink } => {
                    self.line(&placed(points), width * scale, ink)
                }
                MarkPart::Fill { points, ink } => self.fill(&placed(points), ink),
                MarkPart::Symbol { symbol, side } => self.symbol(symbol, centre, side * scale, 0.0),
            }
        }
    }
}

/// Points along the quadratic Bézier curve from `from` to `to`.
pub(crate) fn curve(
    from: DVec2,
    control: DVec2,
    to: DVec2,
    segments: u32,
) -> impl DoubleEndedIterator<Item = DVec2> {
    (0..segments + 1)
        .map(move |k| f64::from(k) / f64::from(segments))
        .map(move |t| from.lerp(control, t).lerp(control.lerp(to, t), t))
}
