//! The line or the gentle arc along which a name runs.

use glam::DVec2;

/// A name turns by no more than this from one end to the other.
const MOST_TURN_RAD: f64 = 0.55;

#[derive(Clone, Copy, Debug)]
pub(crate) struct NameArc {
    pub middle: DVec2,
    /// Of its middle, clockwise from the right.
    pub angle_rad: f64,
    /// How much that grows from its left end to its right.
    pub turn_rad: f64,
    pub size: DVec2,
}

impl NameArc {
    pub fn level(middle: DVec2, size: DVec2) -> Self {
        Self { middle, angle_rad: 0.0, turn_rad: 0.0, size }
    }

    /// Along the arc through three points, and never upside down.
    pub fn through([first, middle, last]: [DVec2; 3], size: DVec2) -> Self {
        let (left, right) = if first.x <= last.x { (first, last) } else { (last, first) };
        let (chord, length) =
            ((right - left).normalize_or(DVec2::X), left.distance(right).max(1.0));
        let below = (middle - left).dot(chord.perp());
        let turn_rad =
            (-8.0 * below / (length * length) * size.x).clamp(-MOST_TURN_RAD, MOST_TURN_RAD);
        Self { middle, angle_rad: chord.to_angle(), turn_rad, size }
    }

    /// Moved along itself and down, in its own widths and heights.
    pub fn shifted(self, by: DVec2) -> Self {
        Self { middle: self.at(by.x, by.y), angle_rad: self.angle_at(by.x), ..self }
    }

    /// At some widths from its middle.
    pub fn angle_at(&self, along: f64) -> f64 {
        self.angle_rad + self.turn_rad * along
    }

    /// The point at some widths from its middle, and some heights under its middle line.
    pub fn at(&self, along: f64, down: f64) -> DVec2 {
        let [chord, way] = [0.5, 1.0].map(|share| DVec2::from_angle(self.angle_at(along * share)));
        self.middle + chord * (along * self.size.x) + way.perp() * (down * self.size.y)
    }

    pub fn is_level(&self) -> bool {
        self.angle_rad == 0.0 && self.turn_rad == 0.0
    }

    /// The rectangle around a stretch of it, as a middle and a size. Its ends are in widths from the middle.
    pub fn box_between(&self, left: f64, right: f64) -> [DVec2; 2] {
        let corners = [left, right].map(|along| [-0.5, 0.5].map(|down| self.at(along, down)));
        let [low, high] = crate::map::polyline::bounds(corners.as_flattened());
        [low.midpoint(high), high - low]
    }

    /// Rectangles that cover it.
    pub fn boxes(&self) -> Vec<[DVec2; 2]> {
        let count = if self.is_level() { 1.0 } else { (self.size.x / (1.2 * self.size.y)).ceil() };
        let end = |k: u32| f64::from(k) / count - 0.5;
        (0..count as u32).map(|k| self.box_between(end(k), end(k + 1))).collect()
    }
}
