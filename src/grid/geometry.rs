//! Where cells are: centres, corners and areas on the unit sphere.

use std::sync::OnceLock;

use glam::DVec3;

use super::exact::{cross, dot, midpoint, normalize};
use super::{Around, CellId, LatLon, LatticePos, LatticeRect, Level, Patch};

/// The level whose centres are cached, at 100 kB per diamond. Finer centres are subdivided from them.
const CACHED_LEVEL: Level = Level::clamped(6);
static CACHED_CENTRES: [OnceLock<Patch<DVec3>>; 10] = [const { OnceLock::new() }; 10];

/// The point on the unit sphere that is equidistant from three points given anticlockwise.
#[inline]
pub(super) fn circumcentre(a: DVec3, b: DVec3, c: DVec3) -> DVec3 {
    normalize(cross(b - a, c - a))
}

impl CellId {
    /// The cell's centre, as a point on the unit sphere.
    pub fn centre(self) -> [f64; 3] {
        self.point().into()
    }

    /// The latitude and longitude of the cell's centre.
    pub fn lat_lon(self) -> LatLon {
        LatLon::of(self.point())
    }

    /// The cell's corners on the unit sphere, anticlockwise seen from outside.
    pub fn corners(self) -> Around<[f64; 3]> {
        self.corner_points().map(Into::into)
    }

    /// The cell's area on a planet of this radius. A radius of 1 gives steradians.
    pub fn area_km2(self, radius_km: f64) -> f64 {
        solid_angle(self.point(), &self.corner_points()) * radius_km * radius_km
    }

    /// The distance between the centres of regular hexagons that have this cell's area.
    pub(crate) fn spacing_km(self, radius_km: f64) -> f64 {
        (self.area_km2(radius_km) * 2.0 / 3.0_f64.sqrt()).sqrt()
    }

    /// The cell's [spacing](Self::spacing_km) as an angle.
    pub(crate) fn spacing_rad(self) -> f64 {
        self.spacing_km(1.0)
    }

    /// The cell's centre. It is found by repeatedly quartering a lattice square of four cached centres,
    /// until the square's origin is the cell.
    pub(crate) fn point(self) -> DVec3 {
        let (LatticePos { diamond, x, y }, level) = (self.lattice_pos(), self.level().get());
        let cached = CACHED_CENTRES[usize::from(diamond)].get_or_init(|| {
            let high = [CACHED_LEVEL.side(); 2];
            Patch::centres(LatticeRect { level: CACHED_LEVEL, diamond, low: [0; 2], high })
        });
        let levels_finer = level.saturating_sub(CACHED_LEVEL.get());
        let [column, row] = [x, y].map(|v| v << CACHED_LEVEL.get() >> level);
        let last_bit = (x | y).trailing_zeros();
        if last_bit >= levels_finer.into() {
            return *cached.at(column, row);
        }
        let at = |dx: i32, dy: i32| *cached.at(column + dx, row + dy);
        let [mut origin, mut along_x, mut along_y, mut far] =
            [at(0, 0), at(1, 0), at(0, 1), at(1, 1)];
        for bit in (last_bit..levels_finer.into()).rev() {
            let middle = midpoint(origin, far);
            [origin, along_x, along_y, far] = match (x >> bit & 1, y >> bit & 1) {
                (0, 0) => [origin, midpoint(origin, along_x), midpoint(origin, along_y), middle],
                (_, 0) => [midpoint(origin, along_x), along_x, middle, midpoint(along_x, far)],
                (0, _) => [midpoint(origin, along_y), middle, along_y, midpoint(along_y, far)],
                _ => [middle, midpoint(along_x, far), midpoint(along_y, far), far],
            };
        }
        origin
    }

    pub(crate) fn corner_points(self) -> Around<DVec3> {
        self.corners_among(Self::point)
    }

    /// The cell's corners, computed from centres that `centre_of` looks up.
    pub(crate) fn corners_among(self, centre_of: impl Fn(CellId) -> DVec3) -> Around<DVec3> {
        corners_between(centre_of(self), self.neighbours().map(centre_of))
    }

    /// The cell's area in steradians, computed from centres that `centre_of` looks up.
    pub(crate) fn area_among(self, centre_of: impl Fn(CellId) -> DVec3) -> f64 {
        let centre = centre_of(self);
        solid_angle(centre, &corners_between(centre, self.neighbours().map(centre_of)))
    }
}

pub(super) fn corners_between(centre: DVec3, neighbours: Around<DVec3>) -> Around<DVec3> {
    let sides = neighbours.len();
    Around::from_fn(sides, |k| {
        circumcentre(centre, neighbours[(k + sides - 1) % sides], neighbours[k])
    })
}

/// A polygon's area by Van Oosterom and Strackee's formula, summed over a triangle fan. It works on differences
/// from the centre to keep precision for small cells.
pub(super) fn solid_angle(centre: DVec3, corners: &[DVec3]) -> f64 {
    let sides = corners.iter().zip(corners.iter().cycle().skip(1));
    sides
        .map(|(&a, &b)| {
            let volume = dot(centre, cross(a - centre, b - centre));
            2.0 * libm::atan2(volume, 1.0 + dot(centre, a) + dot(a, b) + dot(b, centre))
        })
        .sum()
}

/// Moves each side of a convex polygon inward by its own distance.
pub(crate) fn inset(corners: Around<DVec3>, distance_of: impl Fn(usize) -> f64) -> Around<DVec3> {
    let count = corners.len();
    Around::from_fn(count, |k| {
        let before = (k + count - 1) % count;
        let [back, on] =
            [before, (k + 1) % count].map(|other| (corners[other] - corners[k]).normalize());
        corners[k] + (on * distance_of(before) + back * distance_of(k)) / back.cross(on).length()
    })
}
