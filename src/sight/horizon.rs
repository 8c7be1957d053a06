//! Bounds on the skyline around an eye on the sphere, which decide most lines without walking them.
//!
//! The compass is divided into narrow sectors. For each sector and distance there are two slopes: one that the
//! nearer ground certainly reaches, and one that it certainly stays under. Both allow for the curvature between
//! cell centres, so they never contradict the single-line test. Only a target between the two needs that test.

use std::f64::consts::{PI, TAU};

use glam::{DVec2, DVec3, Vec3Swizzles};
use rayon::prelude::*;

use super::sphere::SightOptions;
use super::sphere_patch::SpherePatch;

/// Sectors for each ring of the patch. At the rim this makes a cell two to three sectors wide.
const SECTORS_PER_RING: usize = 14;
/// Ground this far above a line blocks it despite any rounding error.
const BLOCKING_MARGIN_M: f64 = 0.005;
/// The rounding error allowed for in a bearing, in radians.
const BEARING_SLACK_RAD: f64 = 1e-7;

/// A cell centre in the eye's local frame.
#[derive(Clone, Copy)]
struct LocalCentre {
    /// The position relative to the eye, in metres, with z up.
    place: DVec3,
    /// In radians, anticlockwise from the frame's x axis.
    bearing: f64,
    /// The distance from the eye's cell on the unit sphere.
    chord: f64,
    /// The greatest difference in height to a neighbour.
    roughness_m: f64,
}

/// A slope for each row and sector.
struct SlopeTable {
    sectors: usize,
    slopes: Vec<f64>,
}

impl SlopeTable {
    fn at(&mut self, row: usize, sector: usize) -> &mut f64 {
        &mut self.slopes[row * self.sectors + sector]
    }

    /// Replaces each row by the running maximum of the rows up to it.
    fn accumulated(mut self) -> Self {
        for k in self.sectors..self.slopes.len() {
            self.slopes[k] = self.slopes[k].max(self.slopes[k - self.sectors]);
        }
        self
    }
}

pub(super) struct SphereHorizon<'a> {
    patch: &'a SpherePatch,
    options: SightOptions,
    cells: Vec<LocalCentre>,
    /// The direction in which each sector starts.
    borders: Vec<DVec2>,
    /// For each ring and sector, a slope that the ground reaches on every line by that ring.
    lower: Vec<f64>,
    /// For each distance in cells and each sector, a slope that no ground within that distance exceeds.
    upper: Vec<f64>,
}

/// The skyline bounds that apply to the line to one target.
pub(super) struct BoundedLine<'a> {
    horizon: &'a SphereHorizon<'a>,
    sector: usize,
    ring: usize,
    slope: f64,
}

impl<'a> SphereHorizon<'a> {
    /// The eye is at the patch's middle. The patch must lie within 90° of it.
    pub fn new(patch: &'a SpherePatch, options: SightOptions) -> Self {
        let (up, eye_m) = patch.centres[patch.middle as usize];
        let (axes, eye_m) = (patch.axes, options.radius_m + eye_m + options.eye_m);
        let local = |(&(point, height_m), around): (&(DVec3, f64), &crate::grid::Around<u32>)| {
            let place = axes * point * (options.radius_m + height_m) - DVec3::Z * eye_m;
            let rises = around.iter().map(|&other| patch.centres[other as usize].1 - height_m);
            LocalCentre {
                place,
                bearing: place.xy().to_angle(),
                chord: point.distance(up),
                roughness_m: rises.map(f64::abs).fold(0.0, f64::max),
            }
        };
        let cells = patch.centres.par_iter().zip(&patch.neighbours).map(local).collect();
        let sectors = SECTORS_PER_RING * patch.ring_count().max(8);
        let border = |k: usize| DVec2::from_angle(TAU * k as f64 / sectors as f64);
        let borders = (0..sectors).map(border).collect();
        let bare = Self { patch, options, cells, borders, lower: Vec::new(), upper: Vec::new() };
        let (lower, upper) = rayon::join(|| bare.lower_bounds(), || bare.upper_bounds());
        Self { lower: lower.slopes, upper: upper.slopes, ..bare }
    }

    fn table(&self, rows: usize, slope: f64) -> SlopeTable {
        SlopeTable { sectors: self.borders.len(), slopes: vec![slope; rows * self.borders.len()] }
    }

    /// The sector of a bearing, not wrapped, so it may be negative or past the last sector.
    fn sector_of(&self, bearing: f64) -> isize {
        (bearing / TAU * self.borders.len() as f64).floor() as isize
    }

    /// Each pair of neighbouring cells once, except pairs that include the eye's cell.
    fn edges(&self) -> impl Iterator<Item = [usize; 2]> {
        let cells = (0..).zip(&self.patch.neighbours);
        let edges = cells.flat_map(|(cell, around)| around.iter().map(move |&other| [cell, other]));
        edges
            .filter(|ends| ends[0] < ends[1] && !ends.contains(&self.patch.middle))
            .map(|ends| ends.map(|end| end as usize))
    }

    /// Reports each sector that an edge crosses, with the edge's minimum and maximum slope there. The bounds
    /// allow for a position error of `error_m`.
    #[inline]
    fn sweep(&self, ends: [usize; 2], error_m: f64, mut report: impl FnMut(usize, [f64; 2])) {
        let [mut from, mut to] = ends.map(|end| self.cells[end]);
        let mut turn = to.bearing - from.bearing;
        if turn.abs() > PI {
            turn -= TAU.copysign(turn);
        }
        if turn < 0.0 {
            (from, to, turn) = (to, from, -turn);
        }
        let (sectors, width) = (self.borders.len() as isize, TAU / self.borders.len() as f64);
        let bounds = |place: DVec3| {
            let run_m = place.xy().length();
            let slope = place.z / run_m;
            // A bound on the slope error that `error_m` can cause. It is unbounded very near the eye.
            let margin = match error_m < 0.25 * run_m {
                true => 1.5 * error_m / run_m * (1.0 + slope.abs()),
                false => f64::INFINITY,
            };
            // Within a sector a straight edge comes a little nearer than its ends.
            let margin = margin + slope.abs() * width * width / 4.0;
            [slope - margin, slope + margin]
        };
        let first = self.sector_of(from.bearing - BEARING_SLACK_RAD);
        let last = self.sector_of(from.bearing + turn + BEARING_SLACK_RAD);
        let (mut before, end) = (bounds(from.place), bounds(to.place));
        for sector in first..=last {
            let is_split = turn > width && sector < last;
            let after = if is_split {
                let border = self.borders[(sector + 1).rem_euclid(sectors) as usize];
                let [near, far] = [from, to].map(|end| end.place.xy().perp_dot(border));
                bounds(from.place.lerp(to.place, (near / (near - far)).clamp(0.0, 1.0)))
            } else {
                end
            };
            let both = [before[0].min(after[0]), before[1].max(after[1])];
            report(sector.rem_euclid(sectors) as usize, both);
            if is_split {
                before = after;
            }
        }
    }

    fn roughness_m(&self, [a, b]: [usize; 2]) -> f64 {
        self.cells[a].roughness_m.max(self.cells[b].roughness_m)
    }

    /// Computes the lower bounds. They hold because a line that leaves a ring crosses one of that ring's edges.
    fn lower_bounds(&self) -> SlopeTable {
        let (rings, mut table) = (&self.patch.rings, self.table(self.patch.ring_count(), f64::NAN));
        for ends in self.edges().filter(|&[a, b]| rings[a] == rings[b]) {
            let error_m =
                BLOCKING_MARGIN_M + self.roughness_m(ends).powi(2) / self.options.radius_m;
            self.sweep(ends, error_m, |sector, [min_slope, _]| {
                let known = table.at(rings[ends[0]].into(), sector);
                *known = known.min(min_slope);
            });
        }
        for slope in table.slopes.iter_mut().filter(|slope| slope.is_nan()) {
            *slope = f64::NEG_INFINITY;
        }
        table.accumulated()
    }

    fn band_of(&self, chord: f64) -> usize {
        (chord / self.patch.spacing_rad) as usize
    }

    /// Computes the upper bounds. They hold because, but for curvature, the ground is straight between edges.
    fn upper_bounds(&self) -> SlopeTable {
        let farthest = self.cells.iter().map(|cell| cell.chord).fold(0.0, f64::max);
        let mut table = self.table(self.band_of(farthest) + 2, f64::NEG_INFINITY);
        let (longest, radius_m) = (1.25 * self.patch.spacing_rad, self.options.radius_m);
        for ends @ [a, b] in self.edges() {
            // How far curvature and slope can lift the ground off a straight edge no longer than `longest`.
            let roughness_m = self.roughness_m(ends);
            let error_m =
                longest * (0.3 * longest * radius_m + roughness_m) + roughness_m.powi(2) / radius_m;
            let band = self.band_of(self.cells[a].chord.min(self.cells[b].chord) - longest / 2.0);
            self.sweep(ends, error_m, |sector, [_, max_slope]| {
                let known = table.at(band, sector);
                *known = known.max(max_slope);
            });
        }
        table.accumulated()
    }

    /// The bounds for the line to `target`, which must not be the eye's own cell.
    pub fn toward(&self, target: u32) -> BoundedLine<'_> {
        let (centre, point) = (self.cells[target as usize], self.patch.centres[target as usize].0);
        let top = centre.place + self.patch.axes * point * self.options.target_m;
        BoundedLine {
            horizon: self,
            sector: self.sector_of(centre.bearing).rem_euclid(self.borders.len() as isize) as usize,
            ring: self.patch.rings[target as usize].into(),
            slope: top.z / top.xy().length(),
        }
    }
}

impl BoundedLine<'_> {
    fn index(&self, row: usize) -> usize {
        row * self.horizon.borders.len() + self.sector
    }

    pub fn is_surely_blocked(&self) -> bool {
        self.slope < self.horizon.lower[self.index(self.ring.saturating_sub(2))]
    }

    /// Whether it is certain that no ground within `chord` of the eye blocks the line.
    pub fn is_surely_clear_within(&self, chord: f64) -> bool {
        let upper = self.horizon.upper.get(self.index(self.horizon.band_of(chord)));
        upper.is_some_and(|&upper| self.slope > upper)
    }
}
