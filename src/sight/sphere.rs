//! Line of sight on a sphere, allowing for the planet's curvature.
//!
//! The ground is interpolated between cell centres, since with plateaus an even slope would hide itself. The
//! calculation is in floats, in the plane of the great circle. To keep it symmetric, each line is computed from
//! the end with the lower id, and ground less than a millimetre above the line does not block.

use std::f64::consts::{PI, TAU};
use std::ops::ControlFlow;

use glam::{DVec2, DVec3};

use super::{Board, Fraction, Obstacle, Passage};
use crate::grid::Around;

/// Ground that rises no more than this above a line does not block it.
const GRAZE_M: f64 = 0.001;
/// Lengths on the unit sphere under this are rounding error.
const EPSILON: f64 = 1e-13;

/// Cells with centres and heights. Their keys must sort as their ids do.
pub(crate) trait SphereTerrain {
    type Key: Copy + Ord;

    fn point(&self, cell: Self::Key) -> DVec3;
    fn height_m(&self, cell: Self::Key) -> f64;
    /// The cell's neighbours, anticlockwise.
    fn neighbours(&self, cell: Self::Key) -> Around<Self::Key>;
}

/// The planet's size, and the heights of the eye and the target above the ground.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct SightOptions {
    pub radius_m: f64,
    pub eye_m: f64,
    pub target_m: f64,
}

impl SightOptions {
    /// The angle at the planet's centre between a point at this height and its sea-level horizon.
    pub fn horizon_rad(&self, height_m: f64) -> f64 {
        libm::acos(self.radius_m / (self.radius_m + height_m.max(0.0)))
    }
}

/// The ground at one place along a line.
#[derive(Clone, Copy)]
struct ProfilePoint {
    /// The unit direction from the planet's centre, in the line's plane.
    direction: DVec2,
    radius_m: f64,
}

impl ProfilePoint {
    fn angle(self) -> f64 {
        angle_of(self.direction)
    }
}

/// The angle of a direction, from -π/2 to 3π/2, so that there is no jump near 0 or π.
fn angle_of(direction: DVec2) -> f64 {
    (libm::atan2(direction.y, direction.x) + PI / 2.0).rem_euclid(TAU) - PI / 2.0
}

/// A cell that a line crosses.
pub(crate) struct CrossedCell<K> {
    pub(super) cell: K,
    /// The other cell of the pair, where the line runs along a side.
    pub(super) pair: Option<K>,
    /// The angles at which the line enters and leaves.
    pub(super) range_rad: [f64; 2],
}

/// A cell's centre in the frame of a line.
#[derive(Clone, Copy)]
struct Projected<K> {
    cell: K,
    /// The signed distance to the left of the line's plane.
    offset: f64,
    in_plane: DVec2,
    height_m: f64,
}

/// The line of sight between two different cells.
pub(crate) struct SightLine<'a, S: SphereTerrain> {
    surface: &'a S,
    ends: [S::Key; 2],
    radius_m: f64,
    /// The first centre, the direction forward from it, and the direction to the left.
    axes: [DVec3; 3],
    pub length_rad: f64,
    /// The line's upward normal, in its plane.
    normal: DVec2,
    /// The line's distance from the planet's centre.
    distance_m: f64,
}

impl<'a, S: SphereTerrain> SightLine<'a, S> {
    /// Computes the line from the lesser cell to the greater, so that both directions round alike.
    pub fn new(surface: &'a S, options: SightOptions, from: S::Key, to: S::Key) -> Self {
        let swapped = SightOptions { eye_m: options.target_m, target_m: options.eye_m, ..options };
        match from < to {
            true => Self::from_target(surface, swapped, to, from),
            false => Self::from_target(surface, options, from, to),
        }
    }

    /// Computes the line from the target to the eye, whichever cell is the lesser.
    pub fn from_target(surface: &'a S, options: SightOptions, eye: S::Key, target: S::Key) -> Self {
        let (ends, lifts_m) = ([target, eye], [options.target_m, options.eye_m]);
        let [first, last] = ends.map(|end| surface.point(end));
        // Between antipodes any great circle will do.
        let is_antipodal = first.distance(-last) < 1e-9;
        let toward =
            if is_antipodal { surface.point(surface.neighbours(ends[0])[0]) } else { last };
        let left = first.cross(toward - first).normalize();
        let axes = [first, left.cross(first), left];
        let last_direction = DVec2::new(last.dot(first), last.dot(axes[1]));
        let [start, end] = [(0, DVec2::X), (1, last_direction)].map(|(k, direction)| {
            direction * (options.radius_m + surface.height_m(ends[k]) + lifts_m[k])
        });
        let normal = (start - end).perp().normalize();
        Self {
            surface,
            ends,
            radius_m: options.radius_m,
            axes,
            length_rad: angle_of(last_direction),
            normal,
            distance_m: normal.dot(start),
        }
    }

    fn in_plane(&self, vector: DVec3) -> DVec2 {
        DVec2::new(vector.dot(self.axes[0]), vector.dot(self.axes[1]))
    }

    /// Reports the ground in order, at both ends and wherever the line crosses an edge between two centres.
    fn each_sample(
        &self,
        mut visit: impl FnMut(ProfilePoint) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        let surface = self.surface;
        let [first, last] = self.ends;
        let project = |cell: S::Key| {
            let point = surface.point(cell);
            let height_m = surface.height_m(cell);
            let offset = (point - self.axes[0]).dot(self.axes[2]);
            let offset = if offset.abs() < EPSILON || cell == last { 0.0 } else { offset };
            Projected { cell, offset, in_plane: self.in_plane(point), height_m }
        };
        let at_centre = |cell| ProfilePoint {
            direction: project(cell).in_plane,
            radius_m: self.radius_m + surface.height_m(cell),
        };
        visit(at_centre(first))?;
        let around = surface.neighbours(first).map(project);
        let ahead = (0..around.len())
            .find(|&k| around[k].offset <= 0.0 && around[(k + 1) % around.len()].offset > 0.0)
            .unwrap_or(0);
        let (mut right, mut left) = (around[ahead], around[(ahead + 1) % around.len()]);
        while right.cell != last {
            let blend = right.offset / (right.offset - left.offset);
            visit(ProfilePoint {
                direction: right.in_plane.lerp(left.in_plane, blend).normalize(),
                radius_m: self.radius_m + right.height_m + (left.height_m - right.height_m) * blend,
            })?;
            let around = surface.neighbours(right.cell);
            let index = around.iter().position(|&cell| cell == left.cell).unwrap_or(0);
            let next = project(around[(index + around.len() - 1) % around.len()]);
            if next.offset > 0.0 {
                left = next;
            } else {
                right = next;
            }
        }
        visit(at_centre(last))
    }

    /// The greatest height of the ground above the line between two samples, within a range of angles.
    fn excess_m(&self, [from, to]: [ProfilePoint; 2], [min_rad, max_rad]: [f64; 2]) -> f64 {
        let (start, end) = (from.angle(), to.angle());
        let (low, high) = (start.max(min_rad), end.min(max_rad));
        if high - low < EPSILON {
            return f64::MIN;
        }
        let slope = (to.radius_m - from.radius_m) / (end - start);
        let top = angle_of(self.normal);
        // The ground is highest above the line where the two are parallel, or else at the nearer limit.
        let angle = (top + libm::atan(slope / from.radius_m)).clamp(low, high);
        (from.radius_m + slope * (angle - start)) * libm::cos(angle - top) - self.distance_m
    }

    /// The angle at which the line crosses the bisector of two cells' centres, if that is ahead of `near_rad`.
    fn border_rad(&self, from: S::Key, to: S::Key, near_rad: f64) -> Option<f64> {
        let step = self.in_plane(self.surface.point(to) - self.surface.point(from));
        let ahead = (libm::atan2(-step.x, step.y) - near_rad + PI).rem_euclid(TAU) - PI;
        (step.length() > EPSILON && ahead > -1e-9 && ahead < 2.0).then_some(near_rad + ahead)
    }

    /// The angle at which the line leaves a cell, and the cell that it enters.
    fn exit(&self, cell: S::Key, entry_rad: f64) -> (f64, S::Key) {
        let neighbours = self.surface.neighbours(cell).into_iter();
        let exits =
            neighbours.filter_map(|next| Some((self.border_rad(cell, next, entry_rad)?, next)));
        exits.min_by(|a, b| a.0.total_cmp(&b.0)).unwrap_or((self.length_rad, self.ends[1]))
    }

    /// The cells between the line's ends, excluding any that it touches only at a corner.
    pub fn crossed_cells(&self) -> impl Iterator<Item = CrossedCell<S::Key>> {
        let (mut entry_rad, mut cell) = self.exit(self.ends[0], 0.0);
        let next = move || {
            (cell != self.ends[1]).then(|| {
                let beside = |other: &S::Key| {
                    self.in_plane(self.surface.point(*other) - self.surface.point(cell)).length()
                        <= EPSILON
                };
                let (exit_rad, next) = self.exit(cell, entry_rad);
                let crossed = CrossedCell {
                    cell,
                    pair: self.surface.neighbours(cell).into_iter().find(beside),
                    range_rad: [entry_rad, exit_rad],
                };
                (entry_rad, cell) = (exit_rad, next);
                crossed
            })
        };
        std::iter::from_fn(next)
            .filter(|crossed| crossed.range_rad[1] - crossed.range_rad[0] > 1e-10)
    }

    /// Whether nothing blocks the line. This skips listing the cells, and most of the trigonometry.
    pub fn is_clear(&self) -> bool {
        self.is_clear_up_to(|_| false)
    }

    /// Like [`is_clear`](Self::is_clear), but stops early once `is_rest_clear` returns true for the chord that
    /// remains to the line's far end.
    pub fn is_clear_up_to(&self, is_rest_clear: impl Fn(f64) -> bool) -> bool {
        let (last, mut is_blocked) = (self.ends[1], false);
        let end = self.in_plane(self.surface.point(last));
        // The range of angles outside the two end cells, which never block.
        let between = std::cell::LazyCell::new(|| {
            let entry_from = |before| self.border_rad(before, last, self.length_rad - 1.0);
            let entries = self.surface.neighbours(last).into_iter().filter_map(entry_from);
            let entry_rad = entries.filter(|&angle| angle < self.length_rad).fold(0.0, f64::max);
            [self.exit(self.ends[0], 0.0).0, entry_rad]
        });
        let mut previous: Option<ProfilePoint> = None;
        let over_m = |sample: ProfilePoint| {
            sample.radius_m * sample.direction.dot(self.normal) - self.distance_m
        };
        let _ = self.each_sample(|sample| {
            let Some(before) = previous.replace(sample) else { return ControlFlow::Continue(()) };
            let chord = before.direction.distance(sample.direction);
            let bulge_m =
                chord * (chord * self.radius_m + (before.radius_m - sample.radius_m).abs());
            is_blocked = over_m(before).max(over_m(sample)) + bulge_m > 0.0
                && self.excess_m([before, sample], *between) > GRAZE_M;
            let is_settled = is_blocked || is_rest_clear(sample.direction.distance(end));
            if is_settled { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        });
        !is_blocked
    }

    fn samples(&self) -> Vec<ProfilePoint> {
        let mut samples = Vec::new();
        let _ = self.each_sample(|sample| {
            samples.push(sample);
            ControlFlow::Continue(())
        });
        samples
    }

    /// The ground profile from the line's first end to its last, as angles in radians and heights in metres.
    pub fn profile(&self) -> Vec<[f64; 2]> {
        let angle_and_height =
            |sample: ProfilePoint| [sample.angle(), sample.radius_m - self.radius_m];
        self.samples().into_iter().map(angle_and_height).collect()
    }
}

/// The planet as a board. Heights are measured from the line itself, in micrometres beyond `GRAZE_M`.
pub(crate) struct SphereBoard<'a, S> {
    pub surface: &'a S,
    pub options: SightOptions,
}

impl<S: SphereTerrain> Board for SphereBoard<'_, S> {
    type Cell = S::Key;

    fn ends(&self, _: S::Key, _: S::Key) -> Option<[i64; 2]> {
        Some([0; 2])
    }

    fn walk(
        &self,
        from: S::Key,
        to: S::Key,
        mut visit: impl FnMut(Passage<'_, S::Key>) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        if from == to {
            return ControlFlow::Continue(());
        }
        let sight_line = SightLine::new(self.surface, self.options, from, to);
        let samples = sight_line.samples();
        let mut first = 0;
        let obstacles = |CrossedCell { cell, pair, range_rad }: CrossedCell<S::Key>| {
            let ahead = samples[first + 1..].iter();
            first += ahead.take_while(|sample| sample.angle() < range_rad[0]).count();
            let excess_m = (samples[first..].windows(2))
                .take_while(|piece| piece[0].angle() < range_rad[1])
                .map(|piece| sight_line.excess_m([piece[0], piece[1]], range_rad))
                .fold(-1e9, f64::max);
            let [entry, exit] = range_rad.map(|angle| angle / sight_line.length_rad);
            let along = if to < from { [1.0 - exit, 1.0 - entry] } else { [entry, exit] };
            let stretch =
                along.map(|at| Fraction::new((at * f64::from(u32::MAX)) as u32, u32::MAX));
            let top = ((excess_m - GRAZE_M) * 1e6).ceil() as i64;
            let obstacle = |cell| [Obstacle::cell(cell, top, stretch)];
            (obstacle(cell), pair.map(obstacle))
        };
        let mut crossed: Vec<_> = sight_line.crossed_cells().map(obstacles).collect();
        if to < from {
            crossed.reverse();
        }
        crossed.iter().try_for_each(|(cell, pair)| match pair {
            Some(pair) => visit(Passage::Between([Some(cell), Some(pair)])),
            None => visit(Passage::Over(&cell[0])),
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::grid::{CellId, LatLon, Level};
    use crate::sight::{PairRule, line};

    /// Ground whose height is a formula.
    struct Formula(fn(DVec3) -> f64);

    impl SphereTerrain for Formula {
        type Key = CellId;

        fn point(&self, cell: CellId) -> DVec3 {
            cell.point()
        }
        fn height_m(&self, cell: CellId) -> f64 {
            self.0(cell.point())
        }
        fn neighbours(&self, cell: CellId) -> Around<CellId> {
            cell.neighbours()
        }
    }

    const RADIUS_M: f64 = 6_371_000.0;
    /// A pentagon, a pole, a seam, the date line, and an ordinary place.
    const PLACES: [[f64; 2]; 5] =
        [[26.565, 0.0], [90.0, 0.0], [0.0, 18.0], [-12.0, 180.0], [41.3, 57.9]];

    fn cell([lat, lon]: [f64; 2], level: u8) -> CellId {
        CellId::at(LatLon::new(lat, lon).unwrap(), Level::clamped(level))
    }

    #[test]
    fn over_open_sea_the_horizon_is_within_a_cell_of_the_formula() {
        for ((eye_m, level), place) in [(2.0, 16), (100.0, 13), (9000.0, 10), (100_000.0, 8)]
            .into_iter()
            .flat_map(|case| PLACES.map(|place| (case, place)))
        {
            let from = cell(place, level);
            let options = SightOptions { radius_m: RADIUS_M, eye_m, target_m: 0.0 };
            let horizon_cells = (2.0 * RADIUS_M * eye_m).sqrt() / from.level().spacing_km(RADIUS_M)
                * (1.0 - eye_m / RADIUS_M * 5.0 / 12.0);
            for to in from.rings().take(70).flatten().skip(1).step_by(13) {
                let cells = from.point().angle_between(to.point()) / from.level().spacing_rad();
                let clear = SightLine::new(&Formula(|_| 0.0), options, from, to).is_clear();
                assert!(
                    clear == (cells < horizon_cells) || (cells - horizon_cells).abs() < 1.0,
                    "{from} {to}: {cells} of {horizon_cells}"
                );
            }
        }
    }

    #[test]
    fn an_even_slope_is_visible_from_on_it_up_to_the_horizon() {
        let slope = Formula(|point| 2000.0 + 0.1 * RADIUS_M * point.y);
        let from = cell([0.0, 18.0], 16);
        let options = SightOptions { radius_m: RADIUS_M, eye_m: 2.0, target_m: 2.0 };
        // Two eyes 2 m up see each other to 10.1 km.
        for to in from.rings().take(110).flatten().skip(1).step_by(29) {
            let km = from.point().angle_between(to.point()) * 6371.0;
            let clear = SightLine::new(&slope, options, from, to).is_clear();
            assert!(clear == (km < 10.0) || (km - 10.0).abs() < 0.3, "{to} at {km} km");
        }
    }

    #[test]
    fn lines_are_symmetric_and_cross_the_cells_that_hold_their_points() {
        let board = SphereBoard {
            surface: &Formula(|point| {
                900.0 * (1.0 + (point.x * 700.0).sin() * (point.z * 500.0 + point.y * 300.0).cos())
            }),
            options: SightOptions { radius_m: RADIUS_M, eye_m: 400.0, target_m: 400.0 },
        };
        let mut verdicts = [0; 2];
        let mut pairs = 0;
        for (place, level) in
            PLACES.into_iter().flat_map(|place| [0, 2, 10].map(|level| (place, level)))
        {
            let cells: Vec<CellId> = cell(place, level).rings().take(7).flatten().collect();
            let lines = (cells.iter().step_by(5))
                .flat_map(|from| cells.iter().step_by(2).map(move |to| (from, to)));
            for (&from, &to) in lines.filter(|(from, to)| from != to) {
                let [there, back] = [(from, to), (to, from)]
                    .map(|(from, to)| line(&board, from, to, PairRule::Both).unwrap());
                let sight_line = SightLine::new(board.surface, board.options, from, to);
                assert_eq!(
                    [back.visible, sight_line.is_clear()],
                    [there.visible; 2],
                    "{from} {to}"
                );
                assert_eq!(there.path.len(), back.path.len(), "{from} {to}");
                verdicts[usize::from(there.visible)] += 1;
                pairs +=
                    sight_line.crossed_cells().filter(|crossed| crossed.pair.is_some()).count();
                for k in (0..37).filter(|_| sight_line.length_rad < 3.0) {
                    let point = from.point().lerp(to.point(), (f64::from(k) + 0.317) / 37.0);
                    let cell = CellId::holding(point.normalize(), from.level());
                    assert!(there.path.contains(&cell), "{from} {to}");
                }
            }
        }
        assert!(verdicts[0] > 500 && verdicts[1] > 500 && pairs > 20, "{verdicts:?} {pairs}");
    }
}
