//! The straight line or gentle circular arc along which a name runs.

use glam::DVec2;

/// The most that a name's direction turns from one end to the other.
const MAX_TURN_RAD: f64 = 0.55;

/// A name's box, which may be rotated and bent.
#[derive(Clone, Copy, Debug)]
pub(crate) struct NameArc {
    pub middle: DVec2,
    /// The direction of the text at its middle, clockwise from the x axis.
    pub angle_rad: f64,
    /// How far the direction turns clockwise from the left end to the right end.
    pub turn_rad: f64,
    /// The name's width along the arc, and its height.
    pub size: DVec2,
}

impl NameArc {
    /// A straight, horizontal name.
    pub fn level(middle: DVec2, size: DVec2) -> Self {
        Self { middle, angle_rad: 0.0, turn_rad: 0.0, size }
    }

    /// A name along the arc through three points, turned so that it is never upside down.
    pub fn through([first, middle, last]: [DVec2; 3], size: DVec2) -> Self {
        let (left, right) = if first.x <= last.x { (first, last) } else { (last, first) };
        let (chord, length) =
            ((right - left).normalize_or(DVec2::X), left.distance(right).max(1.0));
        let sag = (middle - left).dot(chord.perp());
        let turn_rad = (-8.0 * sag / (length * length) * size.x).clamp(-MAX_TURN_RAD, MAX_TURN_RAD);
        Self { middle, angle_rad: chord.to_angle(), turn_rad, size }
    }

    /// Moves the name `by.x` of its widths along the arc, and `by.y` of its heights down.
    pub fn shifted(self, by: DVec2) -> Self {
        Self { middle: self.at(by.x, by.y), angle_rad: self.angle_at(by.x), ..self }
    }

    /// The direction of the text at `along` widths from the middle.
    pub fn angle_at(&self, along: f64) -> f64 {
        self.angle_rad + self.turn_rad * along
    }

    /// The point that is `along` widths from the middle, and `down` heights below the centre line.
    pub fn at(&self, along: f64, down: f64) -> DVec2 {
        let [chord, tangent] = [along / 2.0, along].map(|at| DVec2::from_angle(self.angle_at(at)));
        self.middle + chord * (along * self.size.x) + tangent.perp() * (down * self.size.y)
    }

    /// Whether the name is straight and horizontal.
    pub fn is_level(&self) -> bool {
        self.angle_rad == 0.0 && self.turn_rad == 0.0
    }

    /// The bounding box, as a centre and a size, of the part between two distances in widths from the middle.
    pub fn box_between(&self, left: f64, right: f64) -> [DVec2; 2] {
        let corners = [left, right].map(|along| [-0.5, 0.5].map(|down| self.at(along, down)));
        let [low, high] = crate::map::polyline::bounds(corners.as_flattened());
        [low.midpoint(high), high - low]
    }

    /// Axis-aligned boxes that together cover the name, each as a centre and a size.
    pub fn boxes(&self) -> Vec<[DVec2; 2]> {
        let count = if self.is_level() { 1.0 } else { (self.size.x / (1.2 * self.size.y)).ceil() };
        let end = |k: u32| f64::from(k) / count - 0.5;
        (0..count as u32).map(|k| self.box_between(end(k), end(k + 1))).collect()
    }
}
