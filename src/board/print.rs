//! A board as one watertight solid for a 3D printer, in millimetres with Z up.
//!
//! Each cell is a prism with a chamfered top, so a V-groove runs along every side and shows without paint. Mountains,
//! hills and places are embossed on the tops. Faces meet only at whole edges, whose ends have the same bits.

use glam::{DVec3, Vec3};

use super::ReliefScale;
use super::model::heights_in_steps;
use super::prisms::Prisms;
use super::{CellSummary, GameBoard, Relief};
use crate::ValueError;
use crate::grid::{Around, CellArray, CellIndex, Grid, Region, Tiling, inset};
use crate::value::within;

/// A planet's highest peaks stand this many radii above the sea.
const PLANET_RELIEF_RADII: f64 = 0.1;
/// Nothing that is embossed on a planet's cell is higher than this many radii.
const MAX_EMBOSS_RADII: f64 = 0.035;
/// A planet's relief is shared among at least this many steps, so that a flat world stays low.
const MIN_PLANET_STEPS: f32 = 5.0;
/// The height of one step of a region's land, in cell spacings.
const REGION_STEP_SPACINGS: f64 = 0.1;
/// The height of a mountain, in cell spacings.
const EMBOSS_SPACINGS: f64 = 0.42;
/// Land is raised by this many steps more than in the board game, since no colour shows the coast.
const EXTRA_COAST_STEPS: f32 = 1.2;
/// The thickness of a region's floor, under its deepest groove.
const FLOOR_MM: f64 = 2.0;
/// Heights are multiples of this, so that distinct ones stay distinct in a file.
const HEIGHT_STEP_MM: f64 = 0.01;
/// A groove's depth, which is also its half width, in cell spacings: what it usually is, and the most.
const GROOVE_SPACINGS: [f64; 2] = [0.06, 0.14];
/// The least depth that a common 0.4 mm nozzle shows, and the most that a groove needs.
const GROOVE_MM: [f64; 2] = [0.35, 1.2];
/// A river's groove is this much wider on each side, in cell spacings, up to the second number in all.
const RIVER_SPACINGS: [f64; 2] = [0.09, 0.16];
/// A river's groove is this many times as deep as the others.
const RIVER_GROOVES: f64 = 2.4;
/// A region's longer side, unless the size of its hexes is given or would be over [`MAX_FITTED_HEX_MM`].
const FITTED_REGION_MM: f64 = 160.0;
const MAX_FITTED_HEX_MM: f64 = 25.0;

/// The size and the heights of a print.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct PrintSize {
    /// A planet's diameter at sea level.
    pub diameter_mm: Option<f64>,
    /// The distance between the centres of a region's hexes.
    pub hex_mm: Option<f64>,
    /// The factor on the true heights. Without it the land rises in the board game's steps.
    pub relief: Option<ReliefScale>,
}

impl PrintSize {
    pub const DEFAULT_DIAMETER_MM: f64 = 120.0;

    pub fn checked_diameter_mm(mm: f64) -> Result<f64, ValueError> {
        within("diameter in mm", mm, 10.0, 2000.0)
    }

    pub fn checked_hex_mm(mm: f64) -> Result<f64, ValueError> {
        within("hex size in mm", mm, 0.5, 200.0)
    }

    /// The distance between the centres of printed cells that are this far apart on the unit sphere.
    pub fn spacing_mm(self, spacing_rad: f64, region: Option<Region>) -> f64 {
        let fitted = |[columns, rows]: [i32; 2]| {
            let hexes = (0.866 * f64::from(columns)).max(rows.into()) + 0.5;
            (FITTED_REGION_MM / hexes).clamp(0.5, MAX_FITTED_HEX_MM)
        };
        match region {
            Some(region) => self.hex_mm.unwrap_or(fitted(region.size())),
            None => spacing_rad * self.diameter_mm.unwrap_or(Self::DEFAULT_DIAMETER_MM) / 2.0,
        }
    }
}

/// Lengths are in planet radii, until [`place`](Self::place) turns them into millimetres.
pub(crate) struct PrintedSolid {
    prisms: Prisms,
    mm_per_radius: f64,
    groove: f64,
    /// The height of a mountain above its cell's top. It is 0 where the heights are true to scale.
    emboss: f64,
    /// No groove is nearer to the planet's centre than this.
    lowest: f64,
}

impl PrintedSolid {
    /// # Errors
    /// If the board is neither a whole planet nor a region that can lie flat.
    pub fn new(board: &GameBoard, size: PrintSize) -> Result<Self, ValueError> {
        let (grid, spacing) = (board.grid(), board.grid().spacing_rad());
        let region = grid.region();
        match region {
            Some(region) => Self::check_region(region)?,
            None if grid.is_whole_planet() => {}
            None => {
                return Err(ValueError::new(
                    "area to print",
                    "a part of the planet",
                    "give a region",
                ));
            }
        }
        let mm_per_radius = size.spacing_mm(spacing, region) / spacing;
        let emboss = match (size.relief, region) {
            (Some(_), _) => 0.0,
            (None, Some(_)) => EMBOSS_SPACINGS * spacing,
            (None, None) => (EMBOSS_SPACINGS * spacing).min(MAX_EMBOSS_RADII),
        };
        let mut heights = match size.relief {
            Some(relief) => Prisms::true_heights(board, relief),
            None => stepped_heights(board, emboss),
        };
        let unit = (HEIGHT_STEP_MM / mm_per_radius) as f32;
        heights
            .as_mut_slice()
            .iter_mut()
            .for_each(|height| *height = (*height / unit).round() * unit);
        let prisms = Prisms::new(board, heights);
        let [least, most] = GROOVE_MM.map(|mm| mm / mm_per_radius);
        let groove =
            (GROOVE_SPACINGS[0] * spacing).clamp(least, most).min(GROOVE_SPACINGS[1] * spacing);
        let lowest = grid.cells().map(|cell| prisms.radius(cell)).fold(f64::MAX, f64::min)
            - RIVER_GROOVES * groove;
        Ok(Self { prisms, mm_per_radius, groove, emboss, lowest })
    }

    /// Refuses a region that curves too much to be laid flat.
    pub fn check_region(region: Region) -> Result<(), ValueError> {
        let [columns, rows] = region.size();
        let remedy =
            "it reaches over 60° from its middle, too far to lie flat; use fewer or finer hexes";
        (region.reach_rad() <= 60.0_f64.to_radians())
            .then_some(())
            .ok_or_else(|| ValueError::new("region to print", format!("{columns}x{rows}"), remedy))
    }

    pub fn grid(&self) -> &Grid {
        self.prisms.grid()
    }

    /// Places a point near the unit sphere, scaled to a radius. A planet has its north pole up. A region is laid flat
    /// in the azimuthal equidistant projection, with X east and Y north.
    fn place(&self, point: DVec3, radius: f64) -> Vec3 {
        let Some(middle) = self.grid().region().map(|region| region.middle().point()) else {
            return (DVec3::new(point.x, -point.z, point.y) * (radius * self.mm_per_radius))
                .as_vec3();
        };
        let local = self.prisms.board.frame().direction(point);
        let angle = libm::atan2(point.cross(middle).length(), point.dot(middle));
        let flat = DVec3::new(local.x, -local.z, 0.0).normalize_or_zero() * angle;
        let is_floor = radius <= self.prisms.floor_radius();
        let height_mm =
            if is_floor { 0.0 } else { FLOOR_MM + (radius - self.lowest) * self.mm_per_radius };
        (flat * self.mm_per_radius).with_z(height_mm).as_vec3()
    }

    /// The depth of the grooves where they meet at a corner.
    fn groove_at(&self, corner: usize) -> f64 {
        let has_river = |cell: &CellIndex| {
            let (face, sides) = (self.grid().face(*cell), self.prisms.board.summary(*cell).sides);
            (0..face.len()).any(|k| {
                sides[k].river.is_some()
                    && (face[k] == corner || face[(k + 1) % face.len()] == corner)
            })
        };
        let cells = self.grid().meeting_at(corner);
        self.groove
            * if cells.iter().filter(|&&cell| cell != CellIndex::OUTSIDE).any(has_river) {
                RIVER_GROOVES
            } else {
                1.0
            }
    }

    /// Visits the triangles of a cell's top, walls and floor. Each is anticlockwise seen from outside.
    pub fn each_triangle(&self, cell: CellIndex, visit: &mut dyn FnMut([Vec3; 3])) {
        let (grid, summary) = (self.grid(), self.prisms.board.summary(cell));
        let (corners, radius, spacing) =
            (grid.cell_corners(cell), self.prisms.radius(cell), grid.spacing_rad());
        let sides = || (0..corners.len()).map(|k| (k, (k + 1) % corners.len()));
        let half_width = |side: usize| match summary.sides[side].river {
            Some(_) => (self.groove + RIVER_SPACINGS[0] * spacing).min(RIVER_SPACINGS[1] * spacing),
            None => self.groove,
        };
        let top = inset(corners, half_width).map(DVec3::normalize);
        let middle = top.iter().sum::<DVec3>() / top.len() as f64;
        let (rings, peak) = emboss_profile(&summary);
        let depths = grid.face(cell).map(|corner| self.groove_at(corner));
        let mut outer =
            Around::from_fn(corners.len(), |k| self.place(corners[k], radius - depths[k]));
        for &(width, height) in
            [(1.0, 0.0)].iter().chain(rings.iter().filter(|_| self.emboss > 0.0))
        {
            let inner = top
                .map(|point| self.place(middle.lerp(point, width), radius + height * self.emboss));
            for (k, next) in sides() {
                visit([outer[k], outer[next], inner[next]]);
                visit([outer[k], inner[next], inner[k]]);
            }
            outer = inner;
        }
        let hub = self.place(middle, radius + peak * self.emboss);
        sides().for_each(|(k, next)| visit([outer[k], outer[next], hub]));

        for (side, next) in sides() {
            let Some(ends) = self.prisms.wall(cell, side) else { continue };
            let column = |radii: &[f64], k: usize| {
                Vec::from_iter(
                    radii.iter().map(|radius| self.place(corners[k], radius - depths[k])),
                )
            };
            let (left, right) = (column(&ends[0], side), column(&ends[1], next));
            left.windows(2).for_each(|edge| visit([edge[0], edge[1], right[0]]));
            right.windows(2).for_each(|edge| visit([edge[1], edge[0], left[left.len() - 1]]));
        }
        if !grid.is_whole_planet() {
            let floor = corners.map(|corner| self.place(corner, self.prisms.floor_radius()));
            (2..floor.len()).for_each(|k| visit([floor[0], floor[k], floor[k - 1]]));
        }
    }
}

/// The heights of the board game's steps, in planet radii. A planet's leave room for its mountains.
fn stepped_heights(board: &GameBoard, emboss: f64) -> CellArray<f32> {
    let steps = heights_in_steps(board);
    let mut heights = CellArray::from_fn(board.grid(), |cell| {
        steps[cell]
            + if board.ground(cell).surface_m > 0.0 || !board.ground(cell).terrain.is_water() {
                EXTRA_COAST_STEPS
            } else {
                0.0
            }
    });
    let step = match board.grid().region() {
        Some(_) => REGION_STEP_SPACINGS * board.grid().spacing_rad(),
        None => {
            let most_steps = heights.as_slice().iter().copied().fold(MIN_PLANET_STEPS, f32::max);
            (PLANET_RELIEF_RADII - emboss) / f64::from(most_steps)
        }
    };
    heights.as_mut_slice().iter_mut().for_each(|height| *height *= step as f32);
    heights
}

/// What is embossed on a top: rings from the outside in, each as a fraction of the top's width and of a mountain's
/// height, and then the height of the middle.
fn emboss_profile(summary: &CellSummary<'_>) -> (&'static [(f64, f64)], f64) {
    match (summary.place, summary.relief) {
        (Some(_), _) => (&[(0.5, 0.0), (0.45, 0.55)], 0.8),
        (None, Relief::Mountains) => (&[(0.85, 0.05)], 1.0),
        (None, Relief::Hills) => (&[(0.55, 0.28)], 0.36),
        (None, Relief::Flat) => (&[], 0.0),
    }
}
