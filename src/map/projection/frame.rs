//! A projection at its place and size on the paper, in millimetres.

use glam::{DVec2, DVec3};

use super::Projection;

/// A segment that is stretched more than this on paper is bisected, to find out whether it crosses a cut.
const MAX_STRETCH: f64 = 1.6;
/// The extra length that any segment may have on paper without being bisected.
const SHORT_STEP_MM: f64 = 0.3;
const MAX_SPLITS: u32 = 14;

#[derive(Clone, Copy)]
pub(crate) struct MapFrame<'a> {
    pub projection: &'a dyn Projection,
    /// The position of the projection's origin on paper.
    pub origin: DVec2,
    /// The length of the projection's unit on paper.
    pub scale: f64,
}

impl MapFrame<'_> {
    pub fn placed(self, place: DVec2) -> DVec2 {
        self.origin + place * self.scale
    }

    pub fn point_at(self, place: DVec2) -> Option<DVec3> {
        self.projection.point_at((place - self.origin) / self.scale)
    }

    pub fn place_of(self, point: DVec3) -> Option<DVec2> {
        self.projection.place_of(point).map(|place| self.placed(place))
    }

    pub fn shows(self, place: DVec2) -> bool {
        self.projection.shows((place - self.origin) / self.scale)
    }

    pub fn outline(self) -> Vec<Vec<DVec2>> {
        let placed = |ring: &Vec<DVec2>| ring.iter().map(|&place| self.placed(place)).collect();
        self.projection.outline().iter().map(placed).collect()
    }

    pub fn bounds(self) -> [DVec2; 2] {
        crate::map::polyline::bounds(self.outline().iter().flatten())
    }

    pub fn rad_per_mm(self) -> f64 {
        self.projection.unit_rad() / self.scale
    }

    /// Projects a line of the sphere, and splits it wherever it crosses an edge or a cut of the map.
    pub fn lines(self, points: impl IntoIterator<Item = DVec3>) -> Vec<Vec<DVec2>> {
        let (mut lines, mut last) = (Vec::<Vec<DVec2>>::new(), None);
        for point in points {
            let next = (point, self.place_of(point));
            match last.replace(next) {
                Some(last) => self.extend(&mut lines, last, next, MAX_SPLITS),
                None => lines.push(next.1.into_iter().collect()),
            }
        }
        lines.retain(|line| line.len() > 1);
        lines
    }

    /// Adds a segment to the last line, bisecting it up to `splits` times. At a cut it starts a new line.
    fn extend(
        self,
        lines: &mut Vec<Vec<DVec2>>,
        from: (DVec3, Option<DVec2>),
        to: (DVec3, Option<DVec2>),
        splits: u32,
    ) {
        let longest = MAX_STRETCH * from.0.distance(to.0) / self.rad_per_mm() + SHORT_STEP_MM;
        match (from.1, to.1, lines.last_mut()) {
            (None, None, _) => {}
            (Some(start), Some(end), Some(line)) if start.distance(end) < longest => line.push(end),
            _ if splits == 0 => lines.push(to.1.into_iter().collect()),
            _ => {
                let point = (from.0 + to.0).normalize_or(from.0);
                let middle = (point, self.place_of(point));
                self.extend(lines, from, middle, splits - 1);
                self.extend(lines, middle, to, splits - 1);
            }
        }
    }
}
