//! A board's cells raised to flat tops: their walls, and the cell that a ray hits.

use glam::DVec3;

use super::GameBoard;
use super::ReliefScale;
use crate::grid::{CellArray, CellIndex, Grid, Tiling};

/// A region's floor is this many cell spacings below its lowest top.
const FLOOR_DEPTH_SPACINGS: f64 = 0.4;

/// Each cell is a prism whose sides meet at the planet's centre. Lengths are in planet radii.
#[derive(Clone)]
pub(crate) struct Prisms {
    pub board: GameBoard,
    /// The height above sea level of each cell's corners.
    heights: CellArray<f32>,
    /// The radius of the floor under a region.
    floor_radius: f64,
    highest_radius: f64,
}

/// Where a ray meets a cell.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct RayHit {
    /// The cell whose top or side the ray meets first.
    pub cell: CellIndex,
    /// The distance from the ray's origin.
    pub distance: f64,
}

impl Prisms {
    pub fn new(board: &GameBoard, heights: CellArray<f32>) -> Self {
        let [lowest, highest] = [f32::min, f32::max].map(|pick| {
            1.0 + f64::from(heights.as_slice().iter().copied().reduce(pick).unwrap_or(0.0))
        });
        let floor_radius = lowest - FLOOR_DEPTH_SPACINGS * board.grid().spacing_rad();
        Self { board: board.clone(), heights, floor_radius, highest_radius: highest }
    }

    /// A multiple of each cell's true height: above the sea, or above a region's lowest cell.
    pub fn true_heights(board: &GameBoard, relief: ReliefScale) -> CellArray<f32> {
        let radii_per_m = relief.times() / (1000.0 * board.radius_km());
        let surfaces_m = board.grid().cells().map(|cell| board.ground(cell).surface_m);
        let datum_m =
            if board.grid().is_whole_planet() { 0.0 } else { surfaces_m.fold(f64::MAX, f64::min) };
        let height = |cell| ((board.ground(cell).surface_m - datum_m) * radii_per_m) as f32;
        CellArray::from_fn(board.grid(), height)
    }

    pub fn grid(&self) -> &Grid {
        self.board.grid()
    }

    /// The distance of a cell's corners from the planet's centre. Outside a region it is the floor's.
    #[inline]
    pub fn radius(&self, cell: CellIndex) -> f64 {
        self.grid().index(cell).map_or(self.floor_radius, |_| 1.0 + f64::from(self.heights[cell]))
    }

    pub fn floor_radius(&self) -> f64 {
        self.floor_radius
    }

    /// The greatest [`radius`](Self::radius).
    pub fn highest_radius(&self) -> f64 {
        self.highest_radius
    }

    /// The middle of a cell's top. The top is flat, so this is nearer to the planet's centre than its corners are.
    pub fn top_centre(&self, cell: CellIndex) -> DVec3 {
        let (centre, corners) = (self.grid().point(cell), self.grid().cell_corners(cell));
        centre * (centre.dot(corners.iter().sum()) / corners.len() as f64 * self.radius(cell))
    }

    /// The radii of the vertices at the two ends of the wall on a cell's side, each from the top down. `None` if the
    /// neighbour is not lower. An end has a third vertex where it passes a third cell's top, so no crack opens there.
    pub fn wall(&self, cell: CellIndex, side: usize) -> Option<[Vec<f64>; 2]> {
        let around = self.grid().around(cell);
        let (high, low) = (self.radius(cell), self.radius(around[side]));
        let column = |third: usize| {
            let passed = Some(self.radius(around[third % around.len()]))
                .filter(|&radius| low < radius && radius < high);
            [high].into_iter().chain(passed).chain([low]).collect()
        };
        (low < high).then(|| [column(side + around.len() - 1), column(side + 1)])
    }

    /// The first cell that a ray meets. This walks the ray from cell to cell until it is under a top. `direction` must
    /// have a length of 1.
    pub fn hit(&self, origin: DVec3, direction: DVec3) -> Option<RayHit> {
        let grid = self.grid();
        let closest = -origin.dot(direction);
        let half_chord = |radius: f64| {
            (radius * radius - (origin + direction * closest).length_squared()).sqrt()
        };
        let (mut from, leave) = (
            (closest - half_chord(self.highest_radius)).max(0.0),
            closest + half_chord(self.highest_radius),
        );
        // A ray that misses the highest sphere gives NaN.
        (leave > 0.0).then_some(())?;
        // Beside a region, a ray that has sunk well below the floor can meet nothing on this side of the planet.
        let lowest_radius = self.floor_radius * libm::cos(grid.spacing_rad());
        let mut key = grid.key_holding((origin + direction * from).normalize_or(DVec3::Y));
        // A line crosses fewer cells than this, even all the way round.
        for _ in 0..(16.0 / grid.spacing_rad()) as usize {
            let centre = grid.key_point(key);
            // The distance along the ray to each side through which it could leave the cell.
            let exits = grid.key_neighbours(key).into_iter().filter_map(|next| {
                let outward = grid.key_point(next) - centre;
                (outward.dot(direction) > 0.0)
                    .then(|| (-outward.dot(origin) / outward.dot(direction), next))
            });
            let (exit, next) = exits.min_by(|a, b| a.0.total_cmp(&b.0)).unwrap_or((leave, key));
            let [entry_height, exit_height] =
                [from, exit.min(leave)].map(|along| (origin + direction * along).dot(centre));
            if let Some(cell) = grid.of_key(key) {
                let top = self.top_centre(cell).length();
                let is_under_floor = !grid.is_whole_planet()
                    && entry_height.max(exit_height) < top / self.radius(cell) * self.floor_radius;
                if entry_height.min(exit_height) <= top && !is_under_floor {
                    let to_top = (top - origin.dot(centre)) / direction.dot(centre);
                    return Some(RayHit {
                        cell,
                        distance: if entry_height <= top { from } else { to_top },
                    });
                }
            }
            if exit >= leave || exit_height < lowest_radius {
                break;
            }
            (from, key) = (exit, next);
        }
        None
    }
}
